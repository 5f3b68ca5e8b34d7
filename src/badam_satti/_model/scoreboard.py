"""A series of games with running totals."""

from collections.abc import Sequence

import attrs

from badam_satti._model.scores import Score, places_by_points, seats_in
from badam_satti._model.state import State
from badam_satti._model.values import Named, made_by
from badam_satti._model.variant import Variant


class NextDealer(Named):
    """Who deals the next game of a match. In a tie, it is the first such seat after the dealer."""

    ROTATE = "rotate"
    """The next seat in the direction of play."""
    LOSER = "loser"
    """Whoever came last."""
    WINNER = "winner"
    """Whoever came first."""


@attrs.frozen(init=False, repr=False, match_args=False)
class Sheet:
    """What `Match` and `Scoreboard` have in common: all that anyone may see."""

    variant: Variant
    """The rules of every game."""
    players: int
    """The number of seats."""
    games: int | None
    """The match ends after this many games."""
    target: int | None
    """The match ends after a game in which any total reaches this, or goes above it."""
    floor: int | None
    """The match ends after a game in which any total falls to this, or goes below it."""
    teams: tuple[tuple[int, ...], ...] | None
    """The seats of each partnership, or `None` where everyone plays alone."""
    next_dealer: NextDealer
    """How the deal moves on."""
    first_dealer: int
    """The seat that deals the first game."""
    dealer: int
    """The seat that deals the next game."""
    scores: tuple[Score, ...]
    """The scores of the finished games, in order."""
    adjustments: tuple[tuple[int, ...], ...]
    """For each finished game, the points that `adjust` gave to each seat."""
    totals: tuple[int, ...]
    """Each seat's points so far, with its adjustments and any points that were carried over."""

    @property
    def team_totals(self) -> tuple[int, ...]:
        """The total of each of `teams`. Without teams, it is the same as `totals`."""
        return _by_team(self, self.totals)

    @property
    def is_over(self) -> bool:
        """Whether the last game has been played, or the target or the floor reached."""
        return ends_at(self, len(self.scores), self.totals)

    @property
    def standings(self) -> tuple[int, ...]:
        """Each seat's place by total, or its team's place among the teams. Ties share a place."""
        places = places_by_points(self.team_totals, high_wins=self.variant.scheme.high_wins)
        by_seat = {s: place for team, place in zip(sides(self), places, strict=True) for s in team}
        return tuple(by_seat[seat] for seat in range(self.players))

    @property
    def leaders(self) -> tuple[int, ...]:
        """The seats in first place. When the match is over, they are the winners."""
        return seats_in(self.standings, 1)

    @property
    def wins(self) -> tuple[int, ...]:
        """How many games each seat has won, alone or in a tie."""
        return tuple(sum(seat in s.winners for s in self.scores) for seat in range(self.players))

    @property
    def last_places(self) -> tuple[int, ...]:
        """How often each seat has come last, alone or in a tie."""
        return tuple(sum(seat in s.last for s in self.scores) for seat in range(self.players))

    def __repr__(self) -> str:
        played = "1 game" if len(self.scores) == 1 else f"{len(self.scores)} games"
        over = ", over" if self.is_over else ""
        return f"<{type(self).__name__}: {played} played, totals {self.totals}{over}>"


def sides(sheet: Sheet) -> Sequence[tuple[int, ...]]:
    return sheet.teams or [(seat,) for seat in range(sheet.players)]


def carried_over(sheet: Sheet) -> tuple[int, ...]:
    """The points that each seat had before the first game."""
    earned = [*(score.points for score in sheet.scores), *sheet.adjustments]
    return tuple(
        total - sum(row[seat] for row in earned) for seat, total in enumerate(sheet.totals)
    )


def _by_team(sheet: Sheet, totals: Sequence[int]) -> tuple[int, ...]:
    return tuple(sum(totals[seat] for seat in team) for team in sides(sheet))


def ends_at(sheet: Sheet, games: int, totals: Sequence[int]) -> bool:
    sums = _by_team(sheet, totals)
    return (
        games == sheet.games
        or (sheet.target is not None and max(sums) >= sheet.target)
        or (sheet.floor is not None and min(sums) <= sheet.floor)
    )


@attrs.frozen(init=False, repr=False, match_args=False)
class Scoreboard(Sheet):
    """A match's score sheet, from `scoreboard`. It has no seed or hands, so all may see it."""

    def __init__(self) -> None:
        made_by(self, "scoreboard")


@attrs.frozen(init=False, repr=False, match_args=False)
class Match(Sheet):  # type: ignore[override]
    """A series of games at one table, from `start_match`.

    It holds the seed of the deals to come, so show the players its `scoreboard` instead. Its
    `repr` leaves the seed out.
    """

    seed: int
    """The seed from which each game's deal comes."""
    played: tuple[State, ...]
    """The finished games, in order."""
    redeals: tuple[int, ...]
    """How many deals were cancelled before each finished game, and then before the next one."""

    def __init__(self) -> None:
        made_by(self, "start_match")
