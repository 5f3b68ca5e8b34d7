"""Defines the commands and their options, and turns each failure into one short message."""

import argparse
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

import badam_satti as bs
from badam_satti._cli import console, play, show, simulate
from badam_satti.bots._names import BOTS


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        console.complain(f"{message} (see {self.prog} --help)")
        sys.exit(2)

    def print_help(self, file: object = None) -> None:
        print(self.format_help(), end="")  # argparse's own would hide a failure to write it


def seats(text: str) -> list[int]:
    try:
        return [int(seat) for seat in text.split(",")]
    except ValueError:
        raise argparse.ArgumentTypeError(
            f"{text!r} is not a team; join its seats with commas and no spaces, as in 0,2 1,3"
        ) from None


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="badam-satti", description="Play and study Badam Satti (Sevens) and related games."
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {bs.__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(
        name: str,
        run: Callable[[argparse.Namespace], None],
        what: str,
        *,
        deals: bool = False,
        speaks: bool = True,
        takes: str = "[options]",
    ) -> Callable[..., object]:
        description = f"{what[0].upper()}{what[1:]}."
        sub = commands.add_parser(name, help=what, description=description, allow_abbrev=False)
        sub.usage = f"%(prog)s {takes}"  # the usual list of every option is too wide to wrap
        sub.set_defaults(run=run)
        add = sub.add_argument
        if speaks:
            add(
                "--language",
                metavar="CODE",
                help=f"one of {', '.join(bs.LANGUAGES)} (default: your system's language)",
            )
        if deals:
            add(
                "--variant",
                metavar="NAME",
                help="the name of built-in rules, or a rules file (default: classic)",
            )
            add(
                "--players",
                type=int,
                metavar="N",
                help="the number of players (default: 4, or the nearest that the rules allow)",
            )
            add(
                "--seed",
                type=int,
                metavar="N",
                help="a number that chooses the shuffle (default: a random one)",
            )
        return add

    command("watch", show.watch, "watch bots play one game", deals=True)

    add = command("play", play.play, "play against bots", deals=True)
    add("--seat", type=int, metavar="N", help="your seat, counted from 0 (default: 0)")
    add(
        "--bot",
        choices=BOTS,
        metavar="BOT",
        help=f"the bot that plays the other seats: {', '.join(BOTS)} "
        "(default: heuristic, or points in a match)",
    )
    add("--games", type=int, metavar="N", help="play a match of N games")
    add("--target", type=int, metavar="N", help="play a match until someone has N points or more")
    add("--floor", type=int, metavar="N", help="play a match until someone has N points or fewer")
    dealers = [each.value for each in bs.NextDealer]
    add(
        "--next-dealer",
        choices=dealers,
        metavar="WHO",
        help=f"who deals next in a match: {', '.join(dealers)} (default: rotate)",
    )
    add(
        "--teams",
        type=seats,
        nargs="+",
        metavar="SEATS",
        help="the seats of each team in a match, such as 0,2 1,3",
    )
    add("--save", type=Path, metavar="FILE", help="save to this file after each move")
    add("--resume", type=Path, metavar="FILE", help="continue a saved game, and keep saving it")
    add("--overwrite", action="store_true", help="let --save replace a file that exists")
    add("--no-mistakes", action="store_true", help="do not look for your mistakes after each game")

    add = command(
        "replay",
        show.replay,
        "check saved games, and show them move by move",
        takes="FILE [options]",
    )
    add(
        "file",
        type=Path,
        metavar="FILE",
        help="a record, or a file from play --save or simulate --record",
    )
    add("--game", type=int, metavar="N", help="show only this game, counted from 1 (default: all)")
    add("--mistakes", type=int, metavar="SEAT", help="list the clear mistakes of this seat")

    add = command(
        "variants",
        show.variants,
        "list the presets (the built-in rules), or describe a variant",
        takes="[NAME] [options]",
    )
    add("variant", nargs="?", metavar="NAME", help="the name of a preset, or a rules file")

    add = command(
        "simulate", simulate.simulate, "compare bots over many deals", deals=True, speaks=False
    )
    add(
        "--bots",
        nargs="+",
        metavar="BOT",
        help=f"a bot for each seat: {', '.join(BOTS)}, or your own as module:name. With --players, "
        "the last bot also takes the other seats (default: heuristic against random)",
    )
    add("--duel", nargs=2, metavar=("A", "B"), help="compare bots A and B on the same deals")
    add(
        "--against",
        metavar="BOT",
        help="the other players in a duel (default: heuristic)",
    )
    add("--record", type=Path, metavar="FILE", help="write each game as one line of a new file")
    add("--deals", type=int, default=1000, metavar="N", help="the number of deals (default: 1000)")
    add("--jobs", type=int, default=1, metavar="N", help="the number of processes (default: 1)")
    add("--json", action="store_true", help="print the result as JSON")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    try:
        with console.stoppable():
            console.prepare_streams()
            try:
                arguments = _parser().parse_args(argv)
                arguments.run(arguments)
            finally:
                console.flush(sys.stdout)
    except BrokenPipeError:
        return 141
    except KeyboardInterrupt:
        console.complain("interrupted")
        return 130
    except console.Stopped as stop:
        return 128 + stop.number
    except bs.BadamSattiError as error:
        console.complain(str(error))
        return 1
    except OSError as error:
        console.complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return 1
    return 0
