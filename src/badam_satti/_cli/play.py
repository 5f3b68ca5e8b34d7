"""The play command. It starts or resumes a sitting, and makes sure that no game is lost."""

import os
import secrets
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

import attrs

import badam_satti as bs
from badam_satti._cli import console, inputs
from badam_satti._cli.choices import UsageError, from_options, usual_players, variant_named
from badam_satti._cli.saving import DRAFTS, SaveFile
from badam_satti._cli.sitting import Sitting, as_bytes, people_in
from badam_satti._cli.table import Host
from badam_satti._words.languages import Words
from badam_satti._words.messages import message

_DEALING = "variant", "players", "seed", "games", "target", "floor", "next_dealer", "teams"


def play(arguments: Namespace) -> None:
    words = arguments.language
    seed = secrets.randbits(128) if arguments.seed is None else arguments.seed
    sitting, read = _resumed(arguments) if arguments.resume else (_new(arguments, seed), None)
    file = _where_to_save(arguments, read)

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
                "To make partners, join their seats with commas: --teams 0,2 1,3"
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
    """Save for the last time, in a new file if the usual one fails, and say how to resume."""
    with console.undisturbed():
        try:
            file.write(data)
        except bs.BadamSattiError as error:
            try:
                file.start_another(data)
            except bs.BadamSattiError:
                last = file.last_good and f"; the last good save is {file.last_good}"
                raise bs.BadamSattiError(f"{error}{last or ''}") from None
        assert file.path
        command = f"badam-satti play --resume {console.as_argument(file.path)}"
        # Translators: Shown when the reader leaves an unfinished game. A command follows it.
        how = words.say(message("To continue, run this command:"))
        try:
            console.say(f"\n{how}")
            print(command, flush=True)  # a line break would spoil it for copying
        except OSError:  # the terminal may be gone
            console.aside(f"{how}\n{command}\n")


def _new(arguments: Namespace, seed: int) -> Sitting:
    variant = variant_named(arguments.variant)
    players = usual_players(variant) if arguments.players is None else arguments.players
    ends = {name: getattr(arguments, name) for name in ("games", "target", "floor")}
    with from_options():
        if any(end is not None for end in ends.values()):
            ends["next_dealer"] = bs.NextDealer(arguments.next_dealer or "rotate")
            match = bs.start_match(
                variant, players=players, seed=seed, teams=arguments.teams, **ends
            )
            return _seated(arguments, match)
        if arguments.teams or arguments.next_dealer:
            raise UsageError("--teams and --next-dealer need --games, --target or --floor")
        return _seated(arguments, bs.deal(variant, players=players, seed=seed))


def _seated(arguments: Namespace, start: bs.State | bs.Match) -> Sitting:
    person = arguments.seat or 0
    if isinstance(start, bs.State):
        return Sitting(person, arguments.bot or "heuristic", start, None)
    game = start.played[-1] if start.is_over else bs.next_game(start)
    if person not in (people := people_in(game, start)):
        raise bs.BadamSattiError(f"--seat must be one of {', '.join(map(str, people))}")
    return Sitting(people.index(person), arguments.bot or "points", game, start)


def _resumed(arguments: Namespace) -> tuple[Sitting, bytes]:
    saved, read = inputs.saved_game(arguments.resume)
    for name in _DEALING + (("seat",) if isinstance(saved, Sitting) else ()):
        if getattr(arguments, name) is not None:
            raise UsageError(f"the saved game sets --{name.replace('_', '-')}; leave it out")
    if isinstance(saved, Sitting):
        return attrs.evolve(saved, bot=arguments.bot or saved.bot), read
    if not arguments.save or _same_file(arguments.save, arguments.resume):
        raise UsageError(
            f"a save must not replace the record {arguments.resume}; add --save NEW_FILE"
        )
    with from_options():
        return _seated(arguments, saved), read


def _same_file(one: Path, other: Path | None) -> bool:
    return other is not None and os.path.realpath(one) == os.path.realpath(other)


def _where_to_save(arguments: Namespace, read: bytes | None) -> SaveFile:
    path: Path | None = arguments.save
    if path is None and arguments.overwrite:
        raise UsageError("--overwrite goes with --save FILE")
    if (used := path or arguments.resume) and used.match(DRAFTS):
        raise UsageError(
            f"{used} has the name of a draft, and drafts are removed; use another name"
        )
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
