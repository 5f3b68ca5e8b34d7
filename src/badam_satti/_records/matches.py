"""Scores, matches and scoreboards as data. Reading a sheet adds its games up again."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

from badam_satti._model.cards import PACK
from badam_satti._model.errors import BadamSattiError, between, seat_at
from badam_satti._model.names import NUMBERED
from badam_satti._model.scoreboard import (
    Entry,
    Match,
    Missed,
    NextDealer,
    OpenDeal,
    Scoreboard,
    Sheet,
    dealers,
    gains_in,
)
from badam_satti._model.scores import Score, ScoreLine, Source, new_score, ranked
from badam_satti._model.values import built, changed, fields_of
from badam_satti._records import numbered
from badam_satti._records import reading as read
from badam_satti._records.formats import attributes, in_format, plain
from badam_satti._records.games import play_keys, read_play, write_play
from badam_satti._records.reading import NUMBERS, Fields, Reader
from badam_satti._records.variants import read_scheme, read_variant, write_scheme, write_variant
from badam_satti._rules.dealing import check_seed, seated
from badam_satti._rules.matches import blank_sheet, with_names
from badam_satti._rules.scoring import score as score_of
from badam_satti._rules.sheets import adjustment, by_name, match_is_over, with_columns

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
    **dict.fromkeys(["games", "target", "floor"], read.optional(read.number)),
    "teams": read.optional(read.list_of(NUMBERS)),
    "next_dealer": read.member(NextDealer),
    "missed": read.member(Missed),
}
_PEOPLE = "names", "players", "playing", "played_by", "first_dealer", "adjustments"
_SHEET = dict.fromkeys(["variant", *_TERMS, *_PEOPLE, "first_table", "carried", "handed_to"])
# Attributes of a sheet that follow from the rest.
_WORKED_OUT: dict[str, Reader[object]] = {
    **dict.fromkeys(["totals", "team_totals", "standings", "leaders"], NUMBERS),
    **dict.fromkeys(["wins", "last_places"], NUMBERS),
    "dealer": read.number,
    "is_over": read.flag,
}


def _write_sheet(sheet: Sheet) -> dict[str, object]:
    return {
        "variant": write_variant(sheet.variant),
        **attributes(sheet, [*_TERMS, *_PEOPLE]),
        "first_table": list(sheet._first_table),
        "carried": list(map(dict(sheet._starts).get, sheet.names)),
        "handed_to": [e.handed_to and sheet.names.index(e.handed_to) for e in sheet._entries],
        **attributes(sheet, ["points", *_WORKED_OUT]),
    }


def write_scoreboard(board: Scoreboard) -> dict[str, object]:
    return {**_write_sheet(board), "scores": list(map(write_score, board.scores))}


def write_match(match: Match) -> dict[str, object]:
    return {
        **_write_sheet(match),
        "seed": str(match.seed),  # JavaScript would round a number this long
        "redeals": list(match.redeals),
        "earlier_deals": plain(match._earlier_deals),
        "played": list(map(write_play, match.played)),
    }


def _one_each(fields: Fields, key: str, reader: Reader[read.T], count: int) -> tuple[read.T, ...]:
    found = fields.read(key, read.list_of(reader, most=count))
    if len(found) != count:
        raise BadamSattiError(f"{key}: expected a list of {count}, to go with the rest")
    return found


def _table(sheet: Sheet, names: Sequence[str]) -> tuple[str, ...]:
    """Check the people at one game."""
    if not set(names) <= set(sheet.names):
        raise BadamSattiError("someone here is not on the sheet")
    if sheet.teams and tuple(names) != sheet.names:
        raise BadamSattiError("the players of a match with teams can't change")
    return seated(sheet.variant, names, "the list")


def _blank(fields: Fields, version: int) -> Scoreboard:
    """The terms, and the columns in the record's order. A target may be out of reach, as in 1.0."""
    variant = fields.read("variant", partial(read_variant, version=version))
    players = between("players", fields.read("players", read.number), 2, PACK)
    names = fields.read("names", read.names) if version >= 5 else NUMBERED[:players]
    first = seat_at("first_dealer", fields.read("first_dealer", read.number), len(names))
    terms: dict[str, Any] = {k: fields.read(k, r) for k, r in in_format(version, _TERMS).items()}
    return blank_sheet(variant, names, first_dealer=names[first], **terms)


def _read_sheet(fields: Fields, version: int, blank: Scoreboard, scores: list[Score]) -> Scoreboard:
    names, count = blank.names, len(scores)

    def table(value: object) -> tuple[str, ...]:
        return _table(blank, read.names(value) if version >= 5 else numbered.table(value))

    def person(value: object) -> str:
        return names[seat_at("each column", read.number(value), len(names))]

    playing = fields.read("playing", table) if version >= 4 else _table(blank, names)
    tables = _one_each(fields, "played_by", table, count) if version >= 4 else [names] * count
    extra = _one_each(fields, "adjustments", NUMBERS, count) if version >= 2 else [None] * count
    handed = _one_each(fields, "handed_to", read.optional(person), count) if version >= 5 else ()
    entries = []
    for game, (score, people) in enumerate(zip(scores, tables, strict=True)):
        with read.at(f"game {game + 1}"):
            if game == blank.games:
                raise match_is_over()
            if score.names != (people if version >= 5 else NUMBERED[: len(people)]):
                raise BadamSattiError("this game is not for the people who played it")
            adjust = adjustment(extra[game], names, names)
        entries.append(Entry(changed(score, names=people), adjust, *handed[game : game + 1]))

    start = read.optional(read.number) if version >= 5 else lambda n: read.number(n) or None
    carried = _one_each(fields, "carried", start, len(names)) if version >= 3 else ()
    given = {name: each for name, each in zip(names, carried, strict=False) if each is not None}
    columns = (*playing, *(name for name in names if name not in playing))
    sheet = changed(blank, _entries=tuple(entries), names=columns, players=len(playing))
    if version < 5:
        sheet = numbered.as_it_was(sheet)
    else:
        sheet = changed(sheet, _first_table=fields.read("first_table", read.names))
        if not {sheet._first_dealer} <= set(sheet._first_table) <= set(names):
            raise read.does_not_follow("first_table")
    sheet = with_columns(sheet, columns, len(playing), by_name("carried", given, names, names))
    if version >= 5:
        stated = {"names": read.names, "players": read.number, **_WORKED_OUT}
        for key, reader in (stated | {"points": read.list_of(NUMBERS, most=None)}).items():
            fields.confirm(key, reader, getattr(sheet, key))
    return sheet


def read_scoreboard(data: object, version: int) -> Scoreboard:
    points = ["points"] if version >= 5 else []
    fields = Fields(data).only(*in_format(version, _SHEET), *_WORKED_OUT, *points, "scores")
    blank, scores = _blank(fields, version), []
    for place, item in fields.numbered("scores", "game"):
        with read.at(place):
            scores.append(read_score(item, version))
    board = _read_sheet(fields, version, blank, scores)
    if version < 5:
        # From format 4, a correction may have left games after a target or a floor.
        numbered.check_no_game_after_the_end(board, board._entries if version < 4 else ())
        for key, reader in _WORKED_OUT.items():
            fields.confirm(key, reader, numbered.by_number(board, key))
    return board


def read_match(data: object, version: int) -> Match:
    own = dict.fromkeys(["seed", "redeals", "earlier_deals", "played"])
    stated = [*_WORKED_OUT, "points"] if version >= 5 else []
    fields = Fields(data).only(*in_format(version, _SHEET | own), *stated)
    blank, seed, played, scores = _blank(fields, version), fields.read("seed", _seed), [], []
    for place, item in fields.numbered("played", "game"):
        with read.at(place):
            played.append(read_play(blank.variant, Fields(item).only(*play_keys(version)), version))
            scores.append(score_of(played[-1]))
    sheet, count = _read_sheet(fields, version, blank, scores), len(played) + 1
    played = list(map(with_names, played, sheet.played_by))
    for number, (game, dealer) in enumerate(zip(played, dealers(sheet), strict=False), 1):
        if game.names[game.dealer] != dealer:
            raise BadamSattiError(f"game {number}: this game differs from the match in its dealer")
    redeals = _one_each(fields, "redeals", _redeals, count) if version >= 2 else (0,) * count
    match = built(
        Match,
        **fields_of(sheet),
        seed=check_seed(seed),
        played=tuple(played),
        redeals=redeals,
        _earlier_deals=(),
    )
    if version < 5:
        numbered.check_no_game_after_the_end(match, match._entries)
        return changed(match, _earlier_deals=numbered.earlier_deals(match))
    earlier = read.list_of(partial(_open_deal, match), most=None)
    return changed(match, _earlier_deals=fields.read("earlier_deals", earlier))


def _open_deal(match: Match, data: object) -> OpenDeal:
    readers = {"names": read.names, "players": read.number, "redeals": _redeals}
    dealt = OpenDeal(**Fields(data).each(readers))
    _table(match, dealt.names[: between("players", dealt.players, 2, len(dealt.names))])
    known = {*match._first_table, *(name for entry in match._entries for name in gains_in(entry))}
    if not known <= set(dealt.names) <= set(match.names) or dealt.redeals > match.redeals[-1]:
        raise BadamSattiError("this deal does not go with the rest of the record")
    return dealt


def _seed(value: object) -> int:
    if not isinstance(value, str) or not re.fullmatch("-?[0-9]{1,400}", value):
        # The value is not quoted, as a seed is a secret.
        raise BadamSattiError('expected a whole number written as text, like "7"')
    return int(value)


def _redeals(value: object) -> int:
    return between("each count", read.number(value), 0, EXACT)
