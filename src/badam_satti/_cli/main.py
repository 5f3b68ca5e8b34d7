"""Defines the commands and their options, and turns each failure into one short message."""

import argparse
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

import badam_satti as bs
from badam_satti._cli import console, play, show, simulate
from badam_satti._cli.choices import UsageError, system_language
from badam_satti._model.errors import quote, words_in
from badam_satti._words.languages import Words
from badam_satti.bots._names import BOTS

_BOTS, _LANGUAGES = ", ".join(BOTS), ", ".join(bs.LANGUAGES)
_DEALERS = [each.value for each in bs.NextDealer]


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see {self.prog} --help)")

    def print_help(self, file: object = None) -> None:
        print(self.format_help(), end="")  # argparse's own would hide a failure to write it


def _language(code: str) -> Words:
    try:
        return words_in(code)
    except bs.BadamSattiError:  # the library's error also offers a catalogue, which no option takes
        problem = f"unknown language {quote(code)}; choose from {_LANGUAGES}"
        raise argparse.ArgumentTypeError(problem) from None


def _team(text: str) -> list[str]:
    if not all(members := text.split(",")):
        raise argparse.ArgumentTypeError(
            f"{text!r} is not a team; leave out the space after a comma"
        )
    return members


def _parser() -> argparse.ArgumentParser:
    speaking = _Parser(add_help=False)
    speaking.add_argument(
        "--language",
        type=_language,
        default=system_language(),
        metavar="CODE",
        help=f"one of {_LANGUAGES} (default: your system's language)",
    )
    dealing = _Parser(add_help=False)
    add: Callable[..., object] = dealing.add_argument
    add("--variant", metavar="NAME", help="built-in rules, or a rules file (default: classic)")
    add("--seed", type=int, metavar="N", help="a number that always gives the same cards")

    about = "Play and study Badam Satti (Sevens) and related games."
    parser = _Parser(prog="badam-satti", description=about)
    parser.add_argument("--version", action="version", version=f"%(prog)s {bs.__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(
        run: Callable[..., None], takes: str, what: str, *shared: _Parser
    ) -> Callable[..., object]:
        sub = commands.add_parser(run.__name__, help=what, parents=shared, allow_abbrev=False)
        sub.description = f"{what.capitalize()}."
        sub.usage = f"%(prog)s {takes}[options]"  # a list of every option is too wide to wrap
        sub.set_defaults(run=run)
        return sub.add_argument

    seated = "how many play (default: 4, if allowed), or their names in the order of the seats"
    add = command(show.watch, "", "watch bots play one game", speaking, dealing)
    add("--players", nargs="+", metavar="WHO", help=seated)

    add = command(play.play, "", "play against bots", speaking, dealing)
    add("--players", nargs="+", metavar="WHO", help=seated)
    add("--seat", metavar="WHO", help="your name, or your seat counted from 0 (default: seat 0)")
    add(
        "--bot",
        choices=BOTS,
        metavar="BOT",
        help=f"the bot in the other seats: {_BOTS} (default: heuristic, or points in a match)",
    )
    add("--games", type=int, metavar="N", help="play a match of N games")
    add("--target", type=int, metavar="N", help="play a match until someone has N points or more")
    add("--floor", type=int, metavar="N", help="play a match until someone has N points or fewer")
    add("--next-dealer", choices=_DEALERS, metavar="WHO", help="%(choices)s (default: rotate)")
    add("--teams", type=_team, nargs="+", metavar="TEAM", help="a match's teams, such as 0,2 1,3")
    add("--save", type=Path, metavar="FILE", help="save to this file after each move")
    add("--resume", type=Path, metavar="FILE", help="continue a saved game, and keep saving it")
    add("--overwrite", action="store_true", help="let --save replace a file that exists")
    add("--no-mistakes", action="store_true", help="do not look for your mistakes after each game")

    add = command(show.replay, "FILE ", "check saved games, and show them move by move", speaking)
    add("file", type=Path, metavar="FILE", help="a save, a record, or a file of simulate --record")
    add("--game", type=int, metavar="N", help="show only this game, counted from 1 (default: all)")
    add("--mistakes", metavar="WHO", help="list the clear mistakes of this name or seat")

    add = command(show.variants, "[NAME] ", "list the built-in rules, or describe one", speaking)
    add("variant", nargs="?", metavar="NAME", help="the name of a preset, or a rules file")

    add = command(simulate.simulate, "", "compare bots over many deals", dealing)
    add("--players", type=int, metavar="N", help="how many play (default: 4, if allowed)")
    add(
        "--bots",
        nargs="+",
        metavar="BOT",
        help=f"a bot for each seat: {_BOTS}, or your own as module:name. With --players, "
        "the last bot also takes the other seats (default: heuristic against random)",
    )
    add("--duel", nargs=2, metavar=("A", "B"), help="compare bots A and B on the same deals")
    add("--against", metavar="BOT", help="the other players in a duel (default: heuristic)")
    add("--record", type=Path, metavar="FILE", help="write each game as one line of a new file")
    add("--deals", type=int, default=1000, metavar="N", help="the number of deals (default: 1000)")
    add("--games", type=int, default=1, metavar="N", help="play each deal as a match of N games")
    add("--jobs", type=int, default=1, metavar="N", help="the number of processes (default: 1)")
    add("--json", action="store_true", help="print the result as JSON")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    try:
        with console.handling(console.STOP_SIGNALS, console.stop):
            console.prepare_streams()
            try:
                arguments = _parser().parse_args(argv)
                arguments.run(arguments)
            finally:
                console.flush(sys.stdout)
    except BrokenPipeError:
        return 141
    except console.Stopped as stop:
        return 128 + int(stop.args[0])
    except bs.BadamSattiError as error:
        console.complain(str(error))
        return 2 if isinstance(error, UsageError) else 1
    except OSError as error:
        console.complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return 1
    return 0
