"""Means with 95% intervals."""

from collections.abc import Sequence
from fractions import Fraction
from math import inf, sqrt

import attrs

_Z = 1.959964
_T_FOR_FEW = {1: 12.7062, 2: 4.3027, 3: 3.1824, 4: 2.7764, 5: 2.5706}
# The rule of three: if n deals never showed a result, up to 3 in every n deals may still show it.
_UNSEEN = 3

Number = int | Fraction  # exact, so a long run gathers no rounding errors


@attrs.frozen
class Estimate:
    """A mean with its 95% interval.

    The interval is Student's t, with each deal as one observation. It is made wider when there are
    few deals, because those may have missed a rare result.
    """

    mean: float
    """The mean for one game or match."""
    margin: float
    """Half the width of the interval."""

    @property
    def low(self) -> float:
        """The bottom of the interval."""
        return self.mean - self.margin

    @property
    def high(self) -> float:
        """The top of the interval."""
        return self.mean + self.margin


def win_share(places: Sequence[int], seat: int) -> Number:
    """1 for a win and 0 for a loss. Seats that share first place share the win."""
    winners = places.count(1)
    return 0 if places[seat] > 1 else 1 if winners == 1 else Fraction(1, winners)


def _t(freedom: int) -> float:
    """The 97.5th percentile of Student's t, from the table or else from a series in 1/freedom."""
    terms = _Z, (_Z**3 + _Z) / 4, (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96
    last = (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384
    return _T_FOR_FEW.get(freedom) or sum(t / freedom**n for n, t in enumerate((*terms, last)))


@attrs.define
class Sums:
    """Running sums for one measure. The games of one deal are alike, so they are added together."""

    deals: int = 0
    games: int = 0
    total: Number = 0
    squares: Number = 0
    lowest: Number | float = inf
    highest: Number | float = -inf

    def add(self, games: Sequence[Number]) -> None:
        self.deals += 1
        self.games += len(games)
        self.total += sum(games)
        self.squares += sum(games) ** 2
        self.lowest, self.highest = min(self.lowest, *games), max(self.highest, *games)

    def estimate(self) -> Estimate:
        """The mean and its interval.

        If a few deals happen to agree, Student's t gives an interval with no width. So we widen it
        as if there were three more deals, each with one game that changed from the worst result to
        the best. This matters less and less as the number of deals grows.
        """
        deals, unseen = self.deals, _UNSEEN * max(1, self.highest - self.lowest) ** 2
        freedom = max(deals - 1, 1)
        spread = self.squares - Fraction(self.total**2, deals) + unseen
        margin = _t(freedom) * sqrt(spread / freedom * deals) / self.games
        return Estimate(float(self.total / self.games), margin)
