"""A series of games with running totals."""

from collections import Counter
from collections.abc import Iterator, Sequence

import attrs

from badam_satti._model.scores import Score, costs, ranked, seats_in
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
    """What `Match` and `Scoreboard` have in common: all that anyone may see.

    A sheet goes by people's numbers, and a game goes by seats. Seat `i` is person `playing[i]`, so
    the two are the same until the players change.
    """

    variant: Variant
    """The rules of every game."""
    players: int
    """How many people are on the sheet, including those who are not playing now."""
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
    first_dealer: int
    """Who was due to deal the first game."""
    dealer: int
    """Who deals the next game."""
    scores: tuple[Score, ...]
    """The scores of the finished games, in order."""
    adjustments: tuple[tuple[int, ...], ...]
    """For each finished game, the points that `adjust` gave to each person."""
    totals: tuple[int, ...]
    """Each person's points so far, with their adjustments and any points that they began with."""
    playing: tuple[int, ...]
    """Who plays the next game, in ascending order."""
    played_by: tuple[tuple[int, ...], ...]
    """Who played each finished game, in ascending order."""

    @property
    def team_totals(self) -> tuple[int, ...]:
        """The total of each of `teams`. Without teams, it is the same as `totals`."""
        return _by_team(self, self.totals)

    @property
    def is_over(self) -> bool:
        """Whether the last game has been played, or the target or the floor reached."""
        return ends_at(self, len(self.scores), self.totals, self.playing)

    @property
    def standings(self) -> tuple[int, ...]:
        """Each person's place by total, or their team's place among the teams. Ties share a place.

        Those who are not playing now come after those who are.
        """
        teams, high_wins = sides(self), self.variant.scheme.high_wins
        cost = costs(self.team_totals, high_wins=high_wins)
        places = ranked([(team[0] not in self.playing, cost[at]) for at, team in enumerate(teams)])
        by_person = {person: places[at] for at, team in enumerate(teams) for person in team}
        return tuple(by_person[person] for person in range(self.players))

    @property
    def leaders(self) -> tuple[int, ...]:
        """The people in first place. When the match is over, they are the winners."""
        return seats_in(self.standings, 1)

    @property
    def wins(self) -> tuple[int, ...]:
        """How many games each person has won, alone or in a tie."""
        return self._times_among([score.winners for score in self.scores])

    @property
    def last_places(self) -> tuple[int, ...]:
        """How often each person has come last, alone or in a tie."""
        return self._times_among([score.last for score in self.scores])

    def _times_among(self, seats_by_game: list[tuple[int, ...]]) -> tuple[int, ...]:
        games = zip(self.played_by, seats_by_game, strict=True)
        times = Counter(people[seat] for people, seats in games for seat in seats)
        return tuple(times[person] for person in range(self.players))

    def __repr__(self) -> str:
        played = "1 game" if len(self.scores) == 1 else f"{len(self.scores)} games"
        over = ", over" if self.is_over else ""
        return f"<{type(self).__name__}: {played} played, totals {self.totals}{over}>"


def sides(sheet: Sheet) -> Sequence[tuple[int, ...]]:
    return sheet.teams or [(seat,) for seat in range(sheet.players)]


def summed(*rows: Sequence[int]) -> tuple[int, ...]:
    return tuple(map(sum, zip(*rows, strict=True)))


def gains_in(score: Score, people: Sequence[int], adjust: Sequence[int]) -> tuple[int, ...]:
    """What one game adds to each person's total."""
    points = dict(zip(people, score.points, strict=True))
    return tuple(points.get(person, 0) + extra for person, extra in enumerate(adjust))


def gains_by_game(sheet: Sheet) -> Iterator[tuple[int, ...]]:
    return map(gains_in, sheet.scores, sheet.played_by, sheet.adjustments)


def carried_over(sheet: Sheet) -> tuple[int, ...]:
    """The points that each person began with."""
    earned = summed([0] * sheet.players, *gains_by_game(sheet))
    return tuple(total - own for total, own in zip(sheet.totals, earned, strict=True))


def _by_team(sheet: Sheet, totals: Sequence[int]) -> tuple[int, ...]:
    return tuple(sum(totals[seat] for seat in team) for team in sides(sheet))


def ends_at(sheet: Sheet, games: int, totals: Sequence[int], playing: Sequence[int]) -> bool:
    sums = _by_team(sheet, totals) if sheet.teams else [totals[person] for person in playing]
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
