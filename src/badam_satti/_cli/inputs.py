"""Reads the files that a user names. If a file is of the wrong kind, the error says what it is."""

import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, islice
from pathlib import Path
from typing import TypeVar

import attrs

import badam_satti as bs
from badam_satti._cli import sitting
from badam_satti._cli.sitting import Sitting
from badam_satti._records import reading as read
from badam_satti._records import text

T = TypeVar("T")

_MOST = 2 * text.MOST_RECORD  # a save holds a match and a game

_REPLAY = "'badam-satti replay' shows it, and 'badam-satti play --resume' continues it"
_NO_COMMAND = "No command reads that"
_WHAT_IT_IS = {
    "variant": "this is a rules file. 'badam-satti variants' describes it, "
    "and 'badam-satti play --variant' uses it",
    "sitting": f"this is a saved game. {_REPLAY}",
    "state": f"this is the record of a game. {_REPLAY}",
    "match": f"this is the record of a match. {_REPLAY}",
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
    with path.open("rb") as file, read.at(str(path)):
        yield file


def contents(path: Path) -> bytes:
    with opened(path) as file:
        if len(data := file.read(_MOST + 1)) > _MOST:
            raise bs.BadamSattiError("this file is far too large to hold rules or a game")
    return data


def rules(path: Path) -> bs.Variant:
    data = contents(path)
    with read.at(str(path)):
        return bs.parse_rules(_of_kind(_only_record(data), "variant"))


def saved_game(path: Path) -> tuple[Sitting | bs.State | bs.Match, bytes]:
    """Return what a save or a record holds, and its bytes."""
    data = contents(path)
    with read.at(str(path)):
        return _saved(_only_record(data)), data


def games(
    file: io.BufferedReader, only: int | None
) -> tuple[Iterator[tuple[int | None, bs.State]], bs.Match | None]:
    """Return a file's games, or just game number `only`, and the match that they belong to.

    Each game comes with its number, which is `None` if the file holds just that game.
    """
    records = _records(file)
    first, *more = islice(records, 2)
    if more:
        chosen = _chosen(map(_whole, chain([first], more, records)), only)
        return ((number, _game_on(*record)) for number, record in chosen), None
    match saved := _saved(first[1]):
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


def _records(file: io.BufferedReader) -> Iterator[tuple[int, str]]:
    """Each record's first line number and its text. Only one is held, so a file may be of any size.

    Inside a record, { never follows }. So the next record starts there.
    """
    start, record, closed = 1, io.StringIO(), False
    with text.as_text(file) as stream:
        for number, line in enumerate(iter(lambda: stream.readline(_MOST + 1), ""), 1):
            line = line.removeprefix("\ufeff")  # files that were joined keep their byte-order marks
            bare = line.strip()
            if closed and bare.startswith("{"):
                yield start, record.getvalue()
                start, record = number, io.StringIO()
            closed = bare.endswith("}") if bare else closed
            record.write(line)
            text.check_size(record.tell(), _MOST)
    yield start, record.getvalue()


def _only_record(data: bytes) -> str:
    (_, source), *more = islice(_records(io.BufferedReader(io.BytesIO(data))), 2)
    if more:
        raise bs.BadamSattiError(
            "this file holds several games. 'badam-satti replay' shows them, "
            "and its --game option chooses one"
        )
    return source


def _whole(record: tuple[int, str]) -> tuple[int, str]:
    """Refuse a cut line. It runs into the next one, so later games would get wrong numbers."""
    line, source = record
    if "\n" in source.strip():
        with read.at(f"line {line}"):
            text.from_json(source)
    return record


def _game_on(line: int, source: str) -> bs.State:
    with read.at(f"line {line}"):
        if (kind := _kind(source)) in _WHAT_IT_IS.keys() - {"state"}:
            raise bs.BadamSattiError(f"each line must be the record of a game, not a {kind!r}")
        return bs.loads(source.strip())


def _of_kind(source: str, *wanted: str) -> str:
    if (kind := _kind(source)) in _WHAT_IT_IS.keys() - wanted:
        raise bs.BadamSattiError(_WHAT_IT_IS[kind])
    return source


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
    fields = read.Fields(text.from_json(_of_kind(source, "sitting", "state", "match")))
    if "kind" not in fields:
        raise bs.BadamSattiError("this is not a saved game or a record, as it has no key 'kind'")
    kind = read.folded(fields.read("kind", read.text))
    if kind == "sitting":
        return sitting.from_fields(fields)
    record = fields.without()
    return bs.from_dict(record, bs.Match) if kind == "match" else bs.from_dict(record)
