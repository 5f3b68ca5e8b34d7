"""Sheets of formats 1 to 4, on which people had numbers. Person 3 gets the name "3"."""

from collections import Counter
from collections.abc import Sequence

from badam_satti._model.errors import BadamSattiError
from badam_satti._model.names import NUMBERED
from badam_satti._model.scoreboard import (
    Entry,
    Match,
    Missed,
    OpenDeal,
    Scoreboard,
    Sheet,
    dealer_after,
    dealers,
    ends_at,
    gains_in,
    handed_on,
    has_changed,
)
from badam_satti._model.values import changed
from badam_satti._records import reading as read
from badam_satti._rules.matches import dealer_of
from badam_satti._rules.sheets import match_is_over


def table(value: object) -> list[str]:
    people = read.list_of(read.seat)(value)
    if list(people) != sorted(people):
        raise BadamSattiError("those who play must be listed in ascending order")
    return [NUMBERED[person] for person in people]


def as_it_was(sheet: Scoreboard) -> Scoreboard:
    """Keep the totals and the dealers. The deal went on by number, and a missed game was free."""
    entries, dealer, everyone = [], dealers(sheet)[0], sheet._first_table
    for entry, after in zip(sheet._entries, [*sheet.played_by, sheet.playing][1:], strict=True):
        today = dealer_after(sheet, entry, dealer, after)
        due = dealer_after(sheet, entry, dealer, entry.score.names)
        dealer = handed_on(sheet, due, everyone, after)
        entries.append(entry if dealer == today else changed(entry, handed_to=dealer))
    missed = Missed.AVERAGE if set(sheet.played_by) <= {everyone} else Missed.NOTHING
    return changed(sheet, _entries=tuple(entries), missed=missed)


def earlier_deals(match: Match) -> tuple[OpenDeal, ...]:
    """A change of players brought no new shuffle, so a game in hand may be for the table before.

    If both tables would get the same hands, nothing tells them apart, and those playing get it.
    """
    people = match._first_table
    fewest = max(match.variant.min_players, int(match._first_dealer) + 1)
    sizes = range(fewest, min(len(people), match.variant.max_players) + 1)
    tables = match.played_by[-1:] or [people[:size] for size in sizes if has_changed(match)]
    deals = [
        OpenDeal((*old, *(name for name in people if name not in old)), len(old), match.redeals[-1])
        for old in tables
    ]
    now = match.players, match.dealer
    return tuple(dealt for dealt in deals if (dealt.players, dealer_of(match, dealt)) != now)


def check_no_game_after_the_end(sheet: Sheet, entries: Sequence[Entry]) -> None:
    totals = Counter(dict(sheet._starts))
    if ends_at(sheet, 0, [totals[name] for name in sheet._first_table]):
        raise BadamSattiError("carried: these totals would end the match before it starts")
    for game, entry in enumerate(entries):
        if ends_at(sheet, game, [totals[name] for name in entry.score.names]):
            with read.at(f"game {game + 1}"):
                raise match_is_over()
        totals.update(gains_in(entry))


def by_number(board: Scoreboard, key: str) -> object:
    """An attribute of the board, as these formats state it."""
    value = getattr(board, key)
    if key == "dealer":
        return int(board.names[value])
    if key == "leaders":
        return tuple(sorted(int(board.names[seat]) for seat in value))
    if key == "is_over" or board.teams:
        return value
    return tuple(value[board.names.index(name)] for name in board._first_table)
