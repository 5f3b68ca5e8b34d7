"""Reads the files that a user names. If a file is of the wrong kind, the error says what it is."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

import attrs

import badam_satti as bs
from badam_satti._cli import sitting
from badam_satti._cli.sitting import Sitting
from badam_satti._records import reading as read
from badam_satti._records import text

T = TypeVar("T")

_MOST_BYTES = 32 * 1024 * 1024
_START = 1024 * 1024  # how much of a file is looked at, to tell JSON Lines from JSON
_TWO_RECORDS = re.compile(r"(?m)^[ \t]*+\{.*\}[ \t]*+\n\s*+\{")

_REPLAY = "'badam-satti replay' shows it, and 'badam-satti play --resume' continues it"
_NO_COMMAND = "No command reads that"
_WHAT_IT_IS = {
    "variant": "this is a rules file. 'badam-satti variants' describes it, "
    "and 'badam-satti play --variant' uses it",
    "sitting": f"this is a saved game. {_REPLAY}",
    "state": f"this is the record of a game. {_REPLAY}",
    "match": f"this is the record of a match. {_REPLAY}",
    "lines": "this file holds several games. 'badam-satti replay' shows them, "
    "and its --game option chooses one",
    "standings": f"this is a result from 'simulate --json'. {_NO_COMMAND}; "
    "'simulate --record' writes the games",
    **{
        kind: f"this is a record of the kind {kind!r}, which holds no whole game. {_NO_COMMAND}"
        for kind in ("view", "score", "scoreboard", "turn", "effects", "refusal")
    },
}


@contextmanager
def opened(path: Path) -> Iterator[io.BufferedReader]:
    """Open a file, and put its name in front of each of our errors."""
    with path.open("rb", buffering=_START) as file, read.at(str(path)):
        assert isinstance(file, io.BufferedReader)
        yield file


def all_bytes(file: io.BufferedReader) -> bytes:
    data = file.read(_MOST_BYTES + 1)
    if len(data) > _MOST_BYTES:
        raise bs.BadamSattiError("this file is far too large to hold rules or a game")
    return data


def rules(path: Path) -> bs.Variant:
    with opened(path) as file:
        return bs.parse_rules(_one_record(file, "variant"))


def saved_game(file: io.BufferedReader) -> tuple[Sitting | bs.State | bs.Match, bytes]:
    """Return what a save or a record holds, and its bytes."""
    data = _one_record(file, "sitting", "state", "match")
    return _saved(text.decode(data, len(data))), data


def games(
    file: io.BufferedReader, only: int | None
) -> tuple[Iterator[tuple[int | None, bs.State]], bs.Match | None]:
    """Return a file's games, or just game number `only`, and the match that they belong to.

    Each game comes with its number, which is `None` if the file holds just that game.
    """
    if _is_json_lines(file):
        return ((n, _game_on(*line)) for n, line in _chosen(_lines(file), only)), None
    match saved := saved_game(file)[0]:
        case bs.Match():
            return _chosen(saved.played, only), saved
        case Sitting(match=bs.Match() as match):
            return _chosen(match.played + (() if match.is_over else (saved.game,)), only), match
    game = saved.game if isinstance(saved, Sitting) else saved
    return ((None, each) for _, each in _chosen([game], only)), None


def _chosen(items: Iterable[T], only: int | None) -> Iterator[tuple[int, T]]:
    number = 0
    for number, item in enumerate(items, 1):
        if only in (None, number):
            yield number, item
        if only == number:
            return
    if only is not None:
        raise bs.BadamSattiError(
            f"there is no game {only}; the games here are numbered from 1 to {number}"
            if number
            else "this match has no finished game to choose"
        )


def _is_json_lines(file: io.BufferedReader) -> bool:
    start = file.peek()
    source = start.decode(json.detect_encoding(start), errors="replace")
    return bool(_TWO_RECORDS.search(source.replace("\r", "\n")))


def _lines(file: io.BufferedReader) -> Iterator[tuple[int, str]]:
    """Read one line at a time, because `simulate --record` can write a file of any size."""
    encoding = json.detect_encoding(file.peek())
    with io.TextIOWrapper(file, encoding, errors="backslashreplace") as stream:
        for number, line in enumerate(iter(partial(stream.readline, text.MOST_RECORD + 1), ""), 1):
            with read.at(f"line {number}"):
                text.check_size(len(line), text.MOST_RECORD)
            if line.strip():
                yield number, line.rstrip()


def _game_on(number: int, line: str) -> bs.State:
    with read.at(f"line {number}"):
        if (kind := _kind(line)) in _WHAT_IT_IS.keys() - {"state"}:
            raise bs.BadamSattiError(f"each line must be the record of a game, not a {kind!r}")
        return bs.loads(line)


def _one_record(file: io.BufferedReader, *wanted: str) -> bytes:
    if _is_json_lines(file):
        raise bs.BadamSattiError(_WHAT_IT_IS["lines"])
    data = all_bytes(file)
    kind = _kind(text.decode(data, len(data)))
    if kind in _WHAT_IT_IS and kind not in wanted:
        raise bs.BadamSattiError(_WHAT_IT_IS[kind])
    return data


def _kind(source: str) -> str:
    """Tell what the text is meant to be. If it is damaged, its own reader will say how."""
    with suppress(bs.BadamSattiError):
        fields = read.Fields(text.from_json_or_toml(source))
        if "kind" in fields:
            return read.folded(fields.read("kind", read.text))
        if "standings" in fields:
            return "standings"
        if "format" not in fields and {"preset", *attrs.fields_dict(bs.Variant)} & {*fields.keys()}:
            return "variant"
    return "unknown"


def _saved(source: str) -> Sitting | bs.State | bs.Match:
    if not source.strip():
        raise bs.BadamSattiError("this file is empty")
    fields = read.Fields(text.from_json(source))
    if "kind" not in fields:
        raise bs.BadamSattiError("this is not a saved game or a record, as it has no key 'kind'")
    kind = read.folded(fields.read("kind", read.text))
    if kind == "sitting":
        return sitting.from_fields(fields)
    record = fields.without()
    return bs.from_dict(record, bs.Match) if kind == "match" else bs.from_dict(record)
