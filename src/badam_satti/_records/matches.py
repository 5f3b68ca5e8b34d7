"""Matches and scoreboards as data. Reading one adds its games up again."""

import re
from functools import partial

from badam_satti._model.errors import BadamSattiError, between
from badam_satti._model.match import Match, NextDealer, Scoreboard
from badam_satti._records import reading as read
from badam_satti._records.games import PLAY_KEYS, read_play, write_play
from badam_satti._records.reading import NUMBERS, Fields, Reader
from badam_satti._records.scores import EXACT, read_score, write_score
from badam_satti._records.variants import read_variant, write_variant
from badam_satti._records.writing import attributes
from badam_satti._rules.matches import count_game, seeded
from badam_satti._rules.sheets import Tally, blank_sheet

_TERMS_1 = "games", "target", "first_dealer"
_TERMS = {1: _TERMS_1, 2: (*_TERMS_1, "floor", "teams", "next_dealer", "adjustments")}
_REDEALS = {1: (), 2: ("redeals",)}
# Attributes of a scoreboard that follow from the rest.
_WORKED_OUT: dict[str, Reader[object]] = {
    **dict.fromkeys(["totals", "team_totals", "standings", "leaders"], NUMBERS),
    **dict.fromkeys(["wins", "last_places"], NUMBERS),
    "dealer": read.number,
    "is_over": read.flag,
}


def _blank(fields: Fields, version: int) -> Scoreboard:
    # Unlike start_match, this lets a target be out of reach, as format 1 did.
    limit, new = read.optional(read.number), version > 1
    return blank_sheet(
        fields.read("variant", partial(read_variant, version=version)),
        players=fields.read("players", read.number),
        games=fields.read("games", limit),
        target=fields.read("target", limit),
        dealer=fields.read("first_dealer", read.number),
        floor=fields.read("floor", limit) if new else None,
        teams=fields.read("teams", read.optional(read.list_of(NUMBERS))) if new else None,
        next_dealer=fields.read("next_dealer", read.member(NextDealer))
        if new
        else NextDealer.ROTATE,
    )


def _one_each(fields: Fields, key: str, reader: Reader[read.T], count: int) -> tuple[read.T, ...]:
    found = fields.read(key, read.list_of(reader, most=count))
    if len(found) != count:
        raise BadamSattiError(f"{key}: expected a list of {count}, to go with the games")
    return found


def write_match(match: Match, version: int) -> dict[str, object]:
    return {
        "variant": write_variant(match.variant, version),
        "players": match.players,
        "seed": str(match.seed),  # JavaScript would round a number this long
        **attributes(match, _TERMS[version] + _REDEALS[version]),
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
    keys = "variant", "players", "seed", *_TERMS[version], *_REDEALS[version], "played"
    fields = Fields(data).only(*keys)
    match = seeded(_blank(fields, version), fields.read("seed", _seed))
    count = len(fields.read("played", read.items))
    adjustments = (
        _one_each(fields, "adjustments", NUMBERS, count) if version > 1 else [None] * count
    )
    redeals = (
        _one_each(fields, "redeals", _redeals, count + 1) if version > 1 else [0] * (count + 1)
    )
    tally, played = Tally(match), []
    for (place, item), adjust in zip(fields.numbered("played", "game"), adjustments, strict=True):
        with read.at(place):
            played.append(read_play(match.variant, Fields(item).only(*PLAY_KEYS)))
            count_game(tally, match, played[-1], adjust)
    return tally.sheet(played=tuple(played), redeals=tuple(redeals))


def write_scoreboard(board: Scoreboard, version: int) -> dict[str, object]:
    return {
        "variant": write_variant(board.variant, version),
        **attributes(board, ("players", *_TERMS[version], *_WORKED_OUT)),
        "scores": [write_score(score, version) for score in board.scores],
    }


def read_scoreboard(data: object, version: int) -> Scoreboard:
    fields = Fields(data).only("variant", "players", *_TERMS[version], *_WORKED_OUT, "scores")
    tally = Tally(blank := _blank(fields, version))
    adjustments = _one_each(fields, "adjustments", NUMBERS, len(fields.read("scores", read.items)))
    for (place, item), adjust in zip(fields.numbered("scores", "game"), adjustments, strict=True):
        with read.at(place):
            tally.check_open()
            result = read_score(item, version)
            between("the number of places", len(result.places), blank.players, blank.players)
            tally.add(result, adjust)
    board = tally.sheet()
    for key, reader in _WORKED_OUT.items():
        fields.confirm(key, reader, getattr(board, key))
    return board
