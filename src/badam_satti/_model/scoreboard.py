"""A score sheet: its terms, who sits at the table, and a row for each game.

Everything else follows from those, and `added_up` works it out.
"""

from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

import attrs

from badam_satti._model.scores import Score, costs, ranked, seats_in
from badam_satti._model.state import State
from badam_satti._model.values import Named, Secretive, changed, made_by
from badam_satti._model.variant import Variant, play_order


class NextDealer(Named):
    """Who deals the next game of a match. In a tie, it is the first such seat after the dealer."""

    ROTATE = "rotate"
    """The next seat in the direction of play."""
    LOSER = "loser"
    """Whoever came last."""
    WINNER = "winner"
    """Whoever came first."""


class Missed(Named):
    """The points for a game that a person missed. They are charged once that person plays again."""

    AVERAGE = "average"
    """The average of what that game's players got, rounded against the person."""
    WORST = "worst"
    """The worst that any of its players got."""
    NOTHING = "nothing"
    """No points. Where the lowest total wins, it then pays to miss games."""


ByName = tuple[tuple[str, int], ...]  # sorted, so that equal sheets compare equal


@attrs.frozen
class Entry:
    """One game's row of a sheet."""

    score: Score
    adjust: ByName
    # Who dealt next, at another table, where a sheet of format 4 differs from today's rule.
    handed_to: str | None = None


@attrs.frozen
class OpenDeal:
    """A deal that may still be added, with the sheet's columns as they were when it was dealt."""

    names: tuple[str, ...]
    players: int
    redeals: int


@attrs.frozen(init=False, repr=False, eq=False, match_args=False)
class Sheet(Secretive):
    """What `Match` and `Scoreboard` have in common: all that anyone may see."""

    variant: Variant
    """The rules of every game."""
    names: tuple[str, ...]
    """The person in each column: first those who are playing, by seat, and then the others."""
    players: int
    """How many people play the next game."""
    games: int | None
    """The match ends after this many games."""
    target: int | None
    """The match ends after a game in which a player's total reaches this, or goes above it."""
    floor: int | None
    """The match ends after a game in which a player's total falls to this, or goes below it."""
    teams: tuple[tuple[int, ...], ...] | None
    """The seats of each partnership, or `None` where everyone plays alone."""
    next_dealer: NextDealer
    """How the deal moves on."""
    missed: Missed
    """What a person is charged for a game that they missed."""
    dealer: int
    """The seat that deals the next game."""
    points: tuple[tuple[int, ...], ...]
    """For each finished game, what it adds to each column, with adjustments and charges."""
    totals: tuple[int, ...]
    """Each column's total. It is the sum of its `carried` and its `points`."""
    _first_table: tuple[str, ...]
    _first_dealer: str
    _starts: ByName  # of those who were given a starting total
    _entries: tuple[Entry, ...]

    @property
    def playing(self) -> tuple[str, ...]:
        """Who sits in each seat for the next game."""
        return self.names[: self.players]

    @property
    def scores(self) -> tuple[Score, ...]:
        """The scores of the finished games, in order."""
        return tuple(entry.score for entry in self._entries)

    @property
    def played_by(self) -> tuple[tuple[str, ...], ...]:
        """Who sat in each seat, for each finished game."""
        return tuple(entry.score.names for entry in self._entries)

    @property
    def adjustments(self) -> tuple[tuple[int, ...], ...]:
        """For each finished game, the points that `adjust` gave to each column."""
        return tuple(self._by_column(dict(entry.adjust)) for entry in self._entries)

    @property
    def carried(self) -> tuple[int, ...]:
        """Each column's starting total."""
        return self._by_column(dict(self._starts))

    @property
    def first_dealer(self) -> int:
        """The column of the person who was due to deal the first game."""
        return self.names.index(self._first_dealer)

    @property
    def team_totals(self) -> tuple[int, ...]:
        """The total of each of `teams`. Without teams, it is the same as `totals`."""
        return _by_team(self, self.totals)

    @property
    def is_over(self) -> bool:
        """Whether the last game has been played, or a player has reached the target or floor."""
        return ends_at(self, len(self._entries), self.totals[: self.players])

    @property
    def standings(self) -> tuple[int, ...]:
        """Each column's place by total, or its team's place among the teams. Ties share a place.

        Those who are not playing now come after those who are.
        """
        teams = sides(self, len(self.names))
        cost = costs(self.team_totals, high_wins=self.variant.scheme.high_wins)
        places = ranked([(team[0] >= self.players, cost[at]) for at, team in enumerate(teams)])
        return self._by_column(
            {self.names[column]: places[at] for at, team in enumerate(teams) for column in team}
        )

    @property
    def leaders(self) -> tuple[int, ...]:
        """The seats in first place. When the match is over, they are the winners."""
        return seats_in(self.standings, 1)

    @property
    def wins(self) -> tuple[int, ...]:
        """How many games each column has won, alone or in a tie."""
        return self._by_column(Counter(s.names[seat] for s in self.scores for seat in s.winners))

    @property
    def last_places(self) -> tuple[int, ...]:
        """How often each column has come last, alone or in a tie."""
        return self._by_column(Counter(s.names[seat] for s in self.scores for seat in s.last))

    def _by_column(self, by_name: dict[str, int]) -> tuple[int, ...]:
        return tuple([by_name.get(name, 0) for name in self.names])

    def __repr__(self) -> str:
        played = "1 game" if len(self._entries) == 1 else f"{len(self._entries)} games"
        over = ", over" if self.is_over else ""
        return f"<{type(self).__name__}: {played} played, totals {self.totals}{over}>"


@attrs.frozen(init=False, repr=False, eq=False, match_args=False)
class Scoreboard(Sheet):
    """A match's score sheet, from `scoreboard`. It has no seed or hands, so all may see it."""

    def __init__(self) -> None:
        made_by(self, "scoreboard")


@attrs.frozen(init=False, repr=False, eq=False, match_args=False)
class Match(Sheet):  # type: ignore[override]
    """A series of games at one table, from `start_match`.

    It holds the seed of the deals to come, so send the players its `scoreboard` instead. Its
    `repr` leaves the seed out.
    """

    seed: int
    """The seed from which each game's deal comes."""
    played: tuple[State, ...]
    """The finished games, in order."""
    redeals: tuple[int, ...]
    """How many deals were given up before each finished game, and then before the next one."""
    _earlier_deals: tuple[OpenDeal, ...]  # of the next game, for tables that have changed since

    def __init__(self) -> None:
        made_by(self, "start_match")


S = TypeVar("S", bound=Match | Scoreboard)


def added_up(sheet: S, **changes: object) -> S:
    """The sheet with these changes, and with its points, totals and dealer worked out again."""
    sheet = changed(sheet, **changes)
    points = []
    for entry, charged in zip(sheet._entries, charges(sheet), strict=True):
        own = sheet._by_column(gains_in(entry))
        points.append(tuple([a + (b or 0) for a, b in zip(own, charged, strict=True)]))
    totals = tuple(map(sum, zip(sheet.carried, *points, strict=True)))
    dealer = sheet.playing.index(dealers(sheet)[-1])
    return changed(sheet, points=tuple(points), totals=totals, dealer=dealer)


def gains_in(entry: Entry) -> dict[str, int]:
    """What a game and its adjustment give to each person."""
    gains = dict(zip(entry.score.names, entry.score.points, strict=True))
    return gains | {name: gains.get(name, 0) + extra for name, extra in entry.adjust}


def charges(sheet: Sheet) -> list[list[int | None]]:
    """For each game and column, the charge for missing that game, or `None` if there is none."""
    tables = list(enumerate([*sheet.played_by, sheet.playing]))
    first = {name: game for game, table in reversed(tables) for name in table}
    last = {name: game for game, table in tables for name in table}
    # A starting total stands in place of the games before a person's first.
    since = {name: first.get(name, 0) for name, _ in sheet._starts}
    return [
        [
            _charge(sheet, entry)
            if name not in entry.score.names and since.get(name, 0) <= game < last.get(name, 0)
            else None
            for name in sheet.names
        ]
        for game, entry in enumerate(sheet._entries)
    ]


def _charge(sheet: Sheet, entry: Entry) -> int | None:
    if sheet.missed is Missed.NOTHING:
        return None
    sign, gains = -1 if sheet.variant.scheme.high_wins else 1, gains_in(entry)
    cost = [sign * gains[name] for name in entry.score.names]
    rounded_up = -(-sum(cost) // len(cost))
    return sign * (max(cost) if sheet.missed is Missed.WORST else rounded_up)


def dealers(sheet: Sheet) -> list[str]:
    """Who dealt each game, and then who deals the next."""
    first, *later = *sheet.played_by, sheet.playing
    found = [handed_on(sheet, sheet._first_dealer, sheet._first_table, first)]
    for entry, table in zip(sheet._entries, later, strict=True):
        found.append(dealer_after(sheet, entry, found[-1], table))
    return found


def dealer_after(sheet: Sheet, entry: Entry, dealer: str, table: tuple[str, ...]) -> str:
    """Who deals at this table, after a game that `dealer` dealt."""
    score, old = entry.score, entry.score.names
    if entry.handed_to and entry.handed_to in table and table != old:
        return entry.handed_to
    if sheet.next_dealer is not NextDealer.ROTATE:
        seats = score.last if sheet.next_dealer is NextDealer.LOSER else score.winners
        dealer = next(name for name in _after(sheet, dealer, old) if old.index(name) in seats)
    elif dealer in table:
        return _after(sheet, dealer, table)[0]
    return handed_on(sheet, dealer, old, table)


def handed_on(sheet: Sheet, due: str, old: Sequence[str], table: Sequence[str]) -> str:
    """The person who is due to deal, or else the first after them who is still playing."""
    return next((name for name in (due, *_after(sheet, due, old)) if name in table), table[0])


def _after(sheet: Sheet, name: str, table: Sequence[str]) -> list[str]:
    return [table[seat] for seat in play_order(sheet.variant, len(table), table.index(name))]


def has_changed(sheet: Sheet) -> bool:
    """Whether anyone has left, joined or moved to another seat."""
    return {sheet.names, sheet.playing, *sheet.played_by} != {sheet._first_table}


def sides(sheet: Sheet, people: int) -> Sequence[tuple[int, ...]]:
    return sheet.teams or [(column,) for column in range(people)]


def _by_team(sheet: Sheet, totals: Sequence[int]) -> tuple[int, ...]:
    return tuple(sum(totals[seat] for seat in team) for team in sides(sheet, len(totals)))


def ends_at(sheet: Sheet, games: int, totals: Sequence[int]) -> bool:
    """Whether the match ends after this many games, if those who are playing have these totals."""
    sums = _by_team(sheet, totals)
    return (
        games == sheet.games
        or (sheet.target is not None and max(sums) >= sheet.target)
        or (sheet.floor is not None and min(sums) <= sheet.floor)
    )
