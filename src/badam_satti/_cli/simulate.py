"""The simulate command. It compares bots over many deals."""

import json
import multiprocessing
import os
import pickle
import re
import signal
import sys
import threading
from argparse import Namespace
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from pkgutil import resolve_name

import attrs

import badam_satti as bs
from badam_satti import bots
from badam_satti._cli import choices, console
from badam_satti._cli.choices import UsageError
from badam_satti._model.errors import MOST_POINTS, between
from badam_satti.bots._names import BOTS

_Result = bots.Comparison | bots.Duel


def _bot_named(name: str, jobs: int) -> bots.Bot:
    if name in BOTS:
        return BOTS[name]
    if ":" not in name:
        raise bs.BadamSattiError(f"{name!r} is not a bot; use {', '.join(BOTS)} or module:name")
    if os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())
    try:
        found = resolve_name(name)
        bot: bots.Bot = found() if isinstance(found, type) else found
        if jobs > 1:
            pickle.dumps(bot)  # a bot is sent to each worker as a pickle
    except (Exception, SystemExit) as error:
        raise bs.BadamSattiError(f"can't load {name}: {type(error).__name__}: {error}") from None
    if not callable(bot):
        raise bs.BadamSattiError(f"{name} is not a bot; name a function of (view, rng)")
    return bot


def _begin_work() -> None:
    # Ctrl-C reaches every process of the job, but only the main process should act on it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for number in console.STOP_SIGNALS:
        if callable(signal.getsignal(number)):
            signal.signal(number, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """End this worker when the main process ends. If that is killed, it cannot tell us."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def _recording(path: Path | None) -> Iterator[Callable[[bs.State], object] | None]:
    if path is None:
        yield None
        return
    is_pipe = path.exists() and not path.is_file()  # or a device, such as /dev/stdout
    try:
        file = path.open("a" if is_pipe else "x", encoding="ascii", newline="\n")
    except FileExistsError:
        raise bs.BadamSattiError(f"{path} exists; give --record a new name") from None
    try:
        with file:
            yield lambda game: file.write(bs.dumps(game, one_line=True) + "\n")
    finally:
        if not is_pipe and not path.stat().st_size:  # so that the same name can be tried again
            path.unlink()


@contextmanager
def _workers(jobs: int) -> Iterator[Executor | None]:
    if jobs == 1:
        yield None
        return
    with ProcessPoolExecutor(jobs, initializer=_begin_work) as pool:
        try:
            yield pool
        except BrokenExecutor:
            raise bs.BadamSattiError("a worker died; run with --jobs 1 to see why") from None
        except BaseException:
            # Python 3.11's pool reports each cancelled task of a stopped worker as a crash.
            threading.excepthook = lambda _: None
            for worker in multiprocessing.active_children():
                worker.terminate()
            raise


def _contest(arguments: Namespace, variant: bs.Variant, seed: int) -> Callable[..., _Result]:
    players = choices.usual_players(variant) if arguments.players is None else arguments.players
    if arguments.bots and arguments.players is None and not arguments.duel:
        players = len(arguments.bots)
        between("the number of bots", players, variant.min_players, variant.max_players)
    bs.deal(variant, players=players, seed=seed)  # refuses a wrong count or seed
    between("--deals", arguments.deals, 2, 10**12)
    between("--games", arguments.games, 1, MOST_POINTS)
    # Windows can't wait for more processes.
    jobs = between("--jobs", arguments.jobs, 1, 61 if sys.platform == "win32" else 256)
    if names := arguments.duel:
        if arguments.bots:
            raise UsageError("--duel takes its other seats from --against, not --bots")
        a, b, rest = (_bot_named(name, jobs) for name in (*names, arguments.against or "heuristic"))
        return partial(bots.duel, variant, a, b, against=rest, players=players, names=names)
    if arguments.against:
        raise UsageError("--against goes with --duel A B")
    names = arguments.bots or ["heuristic", "random"]
    if players < len(names):
        raise UsageError(f"--bots names {len(names)} bots, but --players is {players}")
    names += names[-1:] * (players - len(names))
    return partial(bots.compare, variant, [_bot_named(name, jobs) for name in names], names=names)


def simulate(arguments: Namespace) -> None:
    variant, seed = choices.variant_named(arguments.variant), choices.seed_for_bots(arguments.seed)
    deals, games = arguments.deals, arguments.games
    with choices.from_options():
        contest = partial(_contest(arguments, variant, seed), deals=deals, games=games, seed=seed)

    def counted(done: int) -> str:
        return f"{done:,} of {deals:,} deals"[: console.width()]

    def progress(done: int) -> None:
        if sys.stderr.isatty():
            console.aside("\r" + counted(done))

    try:
        with _recording(arguments.record) as record, _workers(arguments.jobs) as executor:
            progress(0)
            result = contest(executor=executor, progress=progress, on_game=record)
    finally:
        if sys.stderr.isatty():
            console.aside("\r" + " " * len(counted(deals)) + "\r")
    if arguments.json:
        about = {"variant": bs.to_dict(variant), "seed": str(seed)}
        print(json.dumps(attrs.asdict(result) | about, indent=2))
    else:
        *rows, caption = str(result).split("\n")
        if len(rows[0]) > (console.width() or len(rows[0])):  # so each figure gets its own line
            headings, *cells = (re.split("  +", row) for row in rows)
            rows = [f"{h:<7}{c}" for row in cells for h, c in zip(headings, row, strict=True)]
        console.say("\n".join([*rows, f"{caption}, seed {seed}"]))
