"""The play command. It starts or resumes a sitting, and makes sure that no game is lost."""

import os
import secrets
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

import attrs

import badam_satti as bs
from badam_satti._cli import choices, console, inputs
from badam_satti._cli.choices import UsageError
from badam_satti._cli.saving import DRAFTS, SaveFile
from badam_satti._cli.sitting import Sitting, as_bytes, current_game
from badam_satti._cli.table import Host
from badam_satti._model.names import seat_of
from badam_satti._words.languages import Words
from badam_satti._words.messages import message

_DEALING = "variant", "players", "seed", "games", "target", "floor", "next_dealer", "teams"


def play(arguments: Namespace) -> None:
    words = arguments.language
    seed = secrets.randbits(128) if arguments.seed is None else arguments.seed
    start, read = _resumed(arguments) if arguments.resume else (_new(arguments, seed), None)
    sitting, file = _seated(arguments, start), _where_to_save(arguments, read)

    def save(sitting: Sitting) -> None:
        # Save each move even without --save, because the program may be killed at any time.
        if file.path or host.has_moved:
            file.write(as_bytes(sitting))

    host = Host(sitting, save, words, list_mistakes=not arguments.no_mistakes)
    save(sitting)
    try:
        if not arguments.resume:
            console.say(bs.describe(sitting.game.variant, language=words.catalogue) + "\n")
            host.tell.settings(arguments.variant)
        if arguments.teams and all(len(team) == 1 for team in arguments.teams):
            console.complain(
                "each seat plays alone, because a space starts a new team. "
                "To make partners, join them with commas: --teams 0,2 1,3"
            )
        with suppress(EOFError):
            host.run()
            if not arguments.resume:
                host.tell.seed(seed)  # until now, it would have given away every hand
    finally:
        if host.finished and not (arguments.save or arguments.resume):
            file.remove()
        elif not host.finished and (file.path or host.has_moved):
            _keep(as_bytes(host.sitting), file, words)


def _keep(data: bytes, file: SaveFile, words: Words) -> None:
    """Save for the last time, and say how to resume."""
    with console.undisturbed():
        file.write(data)
        assert file.path
        command = f"badam-satti play --resume {console.as_argument(file.path)}"
        # Translators: Shown when the reader leaves an unfinished game. A command follows it.
        how = words.say(message("To continue, run this command:"))
        try:
            console.say(f"\n{how}")
            print(command, flush=True)  # a line break would spoil it for copying
        except OSError:  # the terminal may be gone
            console.aside(f"{how}\n{command}\n")


def _new(arguments: Namespace, seed: int) -> bs.State | bs.Match:
    variant = choices.variant_named(arguments.variant)
    players = choices.players_named(arguments.players, variant)
    terms = {name: getattr(arguments, name) for name in ("games", "target", "floor")}
    with choices.from_options():
        if all(end is None for end in terms.values()):
            if arguments.teams or arguments.next_dealer:
                raise UsageError("--teams and --next-dealer need --games, --target or --floor")
            return bs.deal(variant, players=players, seed=seed)
        if teams := arguments.teams:
            names = () if isinstance(players, int) else players
            terms["teams"] = [[choices.seat_named(who, names) for who in team] for team in teams]
        next_dealer = bs.NextDealer(arguments.next_dealer or "rotate")
        return bs.start_match(variant, players=players, seed=seed, next_dealer=next_dealer, **terms)


def _seated(arguments: Namespace, start: Sitting | bs.State | bs.Match) -> Sitting:
    if isinstance(start, Sitting):
        return attrs.evolve(start, bot=arguments.bot or start.bot)
    game, match = (current_game(start), start) if isinstance(start, bs.Match) else (start, None)
    who = 0 if arguments.seat is None else choices.seat_named(arguments.seat, start.names)
    with choices.from_options():
        seat = seat_of("--seat", who, game.names)
    return Sitting(seat, arguments.bot or ("points" if match else "heuristic"), game, match)


def _resumed(arguments: Namespace) -> tuple[Sitting | bs.State | bs.Match, bytes]:
    saved, read = inputs.saved_game(arguments.resume)
    for name in _DEALING + (("seat",) if isinstance(saved, Sitting) else ()):
        if getattr(arguments, name) is not None:
            raise UsageError(f"the saved game sets --{name.replace('_', '-')}; leave it out")
    is_replaced = not arguments.save or _same_file(arguments.save, arguments.resume)
    if is_replaced and not isinstance(saved, Sitting):
        raise UsageError(f"{arguments.resume} is a record, so it must stay; add --save NEW_FILE")
    return saved, read


def _same_file(one: Path, other: Path | None) -> bool:
    return other is not None and os.path.realpath(one) == os.path.realpath(other)


def _where_to_save(arguments: Namespace, read: bytes | None) -> SaveFile:
    path: Path | None = arguments.save
    if path is None and arguments.overwrite:
        raise UsageError("--overwrite goes with --save FILE")
    if (used := path or arguments.resume) and used.match(DRAFTS):
        raise UsageError(f"{used} has the name of a draft, which we would remove; rename it")
    if path is None or _same_file(path, arguments.resume):
        return SaveFile(path or arguments.resume, read)
    if not path.exists():
        return SaveFile(path)
    if not path.is_file():
        raise bs.BadamSattiError(f"{path} is not an ordinary file; choose another name")
    if not arguments.overwrite:
        raise bs.BadamSattiError(
            f"{path} exists. Choose another name, or add --overwrite to replace it. "
            "If it is a saved game, --resume continues it"
        )
    return SaveFile(path, inputs.contents(path))
