"""Scores, matches and scoreboards as data. Reading a match adds its games up again."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from badam_satti._model.cards import PACK
from badam_satti._model.errors import BadamSattiError, between
from badam_satti._model.scoreboard import Match, NextDealer, Scoreboard, Sheet, carried_over
from badam_satti._model.scores import Score, ScoreLine, Source, new_score, ranked
from badam_satti._model.values import fields_of
from badam_satti._records import reading as read
from badam_satti._records.formats import attributes, in_format, plain
from badam_satti._records.games import play_keys, read_play, write_play
from badam_satti._records.reading import NUMBERS, Fields, Reader
from badam_satti._records.variants import read_scheme, read_variant, write_scheme, write_variant
from badam_satti._rules.matches import blank_sheet, count_game, seeded
from badam_satti._rules.sheets import S, Tally

_Game = tuple[str, object, tuple[int, ...] | None]  # where it is, its data, and its adjustment

EXACT = 2**53  # what a JSON client can hold
_SCORE: dict[str, Reader[object]] = {
    "points": NUMBERS,
    "places": NUMBERS,
    "winner": read.number,
    "winners": NUMBERS,
    "last": NUMBERS,
}


def write_score(score: Score) -> dict[str, object]:
    return {
        **attributes(score, ("names", *_SCORE, "breakdown")),
        "scheme": score._scheme and write_scheme(score._scheme),
        "eliminated": list(score._eliminated),
    }


def _line(data: object) -> ScoreLine:
    fields = Fields(data).only("source", "points", "count")
    return ScoreLine(
        fields.read("source", read.member(Source)),
        between("points", fields.read("points", read.number), -EXACT, EXACT),
        between("count", fields.read("count", read.number), 1, EXACT),
    )


def read_score(data: object, version: int) -> Score:
    added = ("names", "scheme", "eliminated") if version >= 5 else ()
    fields = Fields(data).only(*in_format(version, _SCORE), "breakdown", *added)
    places = fields.read("places", NUMBERS)
    between("the number of places", len(places), 2, PACK)
    if (version == 1 and places.count(1) != 1) or ranked([(place,) for place in places]) != places:
        first = "one winner" if version == 1 else "a winner"
        raise BadamSattiError(f"places: expected {first}, and ties sharing a place (1, 2, 2, 4)")
    breakdown = fields.read("breakdown", read.list_of(read.list_of(_line, most=None)))
    if len(breakdown) != len(places):
        raise BadamSattiError(f"breakdown: expected a list for each of the {len(places)} seats")
    scheme = fields.read("scheme", read.optional(read_scheme)) if added else None
    eliminated = fields.read("eliminated", NUMBERS) if added else ()
    from_the_bottom = sorted(range(len(places)), key=places.__getitem__, reverse=True)
    if list(eliminated) != from_the_bottom[: len(eliminated)]:
        raise read.does_not_follow("eliminated")
    names = read.names_of(fields, version, len(places))
    score = new_score(names, places, breakdown, scheme, eliminated)
    for key, reader in in_format(version, _SCORE).items():
        fields.confirm(key, reader, getattr(score, key))
    return score


_TERMS: dict[str, Reader[object]] = {
    "games": read.optional(read.number),
    "target": read.optional(read.number),
    "first_dealer": read.number,
    "floor": read.optional(read.number),
    "teams": read.optional(read.list_of(NUMBERS)),
    "next_dealer": read.member(NextDealer),
    "carried": NUMBERS,
}
_BY_GAME = dict.fromkeys(["adjustments", "redeals"])
_PEOPLE = dict.fromkeys(["playing", "played_by"])
# Attributes of a scoreboard that follow from the rest.
_WORKED_OUT: dict[str, Reader[object]] = {
    **dict.fromkeys(["totals", "team_totals", "standings", "leaders"], NUMBERS),
    **dict.fromkeys(["wins", "last_places"], NUMBERS),
    "dealer": read.number,
    "is_over": read.flag,
}


def _write_terms(sheet: Sheet) -> dict[str, object]:
    terms = fields_of(sheet) | {"carried": carried_over(sheet)}
    return {key: plain(terms[key]) for key in _TERMS | _PEOPLE}


def _blank(fields: Fields, version: int) -> Scoreboard:
    # Unlike start_match, this lets a target be out of reach, as format 1 did.
    variant = fields.read("variant", partial(read_variant, version=version))
    readers = {"players": read.number, **in_format(version, _TERMS)}
    terms: dict[str, Any] = {key: fields.read(key, reader) for key, reader in readers.items()}
    return blank_sheet(variant, **terms, players_may_change=version >= 4)


def _one_each(fields: Fields, key: str, reader: Reader[read.T], count: int) -> tuple[read.T, ...]:
    found = fields.read(key, read.list_of(reader, most=count))
    if len(found) != count:
        raise BadamSattiError(f"{key}: expected a list of {count}, to go with the games")
    return found


def _games(fields: Fields, version: int, key: str, tally: Tally[S]) -> Iterator[_Game]:
    """Yield each game under this key, once the tally knows who played it."""
    count = len(fields.read(key, read.items))
    adjustments = (
        _one_each(fields, "adjustments", NUMBERS, count) if version > 1 else [None] * count
    )
    people = _one_each(fields, "played_by", NUMBERS, count) if version >= 4 else ()
    for number, (place, item) in enumerate(fields.numbered(key, "game")):
        if people:  # in the earlier formats, everyone plays every game
            with read.at(f"{place}: played_by"):
                tally.set_playing(people[number])
        yield place, item, adjustments[number]
    if version >= 4:
        fields.read("playing", lambda value: tally.set_playing(NUMBERS(value)))


def write_match(match: Match) -> dict[str, object]:
    return {
        "variant": write_variant(match.variant),
        "players": match.players,
        "seed": str(match.seed),  # JavaScript would round a number this long
        **_write_terms(match),
        **attributes(match, _BY_GAME),
        "played": [write_play(game) for game in match.played],
    }


def _seed(value: object) -> int:
    if not isinstance(value, str) or not re.fullmatch("-?[0-9]{1,400}", value):
        # The value is not quoted, as a seed is a secret.
        raise BadamSattiError('expected a whole number written as text, like "7"')
    return int(value)


def _redeals(value: object) -> int:
    return between("each count", read.number(value), 0, EXACT)


def read_match(data: object, version: int) -> Match:
    keys = (
        "variant",
        "players",
        "seed",
        *in_format(version, _TERMS | _PEOPLE | _BY_GAME),
        "played",
    )
    fields = Fields(data).only(*keys)
    match = seeded(_blank(fields, version), fields.read("seed", _seed))
    count = len(fields.read("played", read.items))
    redeals = (
        _one_each(fields, "redeals", _redeals, count + 1) if version > 1 else [0] * (count + 1)
    )
    tally, played = Tally(match), []
    for place, item, adjust in _games(fields, version, "played", tally):
        with read.at(place):
            played.append(read_play(match.variant, Fields(item).only(*play_keys(version)), version))
            count_game(tally, match, played[-1], adjust)
    return tally.sheet(played=tuple(played), redeals=tuple(redeals))


def write_scoreboard(board: Scoreboard) -> dict[str, object]:
    return {
        "variant": write_variant(board.variant),
        "players": board.players,
        **_write_terms(board),
        **attributes(board, ("adjustments", *_WORKED_OUT)),
        "scores": [write_score(score) for score in board.scores],
    }


def read_scoreboard(data: object, version: int) -> Scoreboard:
    terms = in_format(version, _TERMS | _PEOPLE)
    fields = Fields(data).only("variant", "players", *terms, "adjustments", *_WORKED_OUT, "scores")
    tally = Tally(blank := _blank(fields, version))
    for number, (place, item, adjust) in enumerate(_games(fields, version, "scores", tally)):
        with read.at(place):
            # From format 4, a correction may have left games after a target or a floor.
            if version < 4 or number == blank.games:
                tally.check_open()
            tally.add(read_score(item, version), adjust)
    board = tally.sheet()
    for key, reader in _WORKED_OUT.items():
        fields.confirm(key, reader, getattr(board, key))
    return board
