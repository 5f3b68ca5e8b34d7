"""A Monte Carlo player: try each move in many possible deals, and play them out."""

from collections.abc import Mapping
from math import sqrt
from random import Random

import attrs

from badam_satti import Move, Step, View
from badam_satti._model.errors import check_fields, is_a, is_between
from badam_satti._model.rows import rows_of
from badam_satti._model.values import ReadOnly
from badam_satti._rules.internals import mask_of, move_at
from badam_satti.bots._game import choices
from badam_satti.bots._heuristic import heuristic_bot
from badam_satti.bots._policy import policy_for
from badam_satti.bots._stats import Estimate, Number
from badam_satti.bots._trials import Aim, estimate, sign, trials

# The heuristic's move stands unless another beats it by this many standard errors. A plain
# average would chase noise, and play worse than the heuristic alone.
_EVIDENCE = 1.25
_MOST_MOVES = 4  # of a whole hand that could be discarded or given, the heuristic's best


@attrs.frozen(kw_only=True)
class SearchBot:
    """A bot that plays each move out in many possible deals.

    It learns from each seat's moves whether that seat plays sensibly or at random. That weighs the
    deals, and sets how the seat plays on in them. Every move is tried in the same deals, and
    `heuristic_bot`'s move stands unless another does clearly better.

    Examples:
        >>> state = bs.deal(bs.CLASSIC, players=4, seed=7)
        >>> bots.SearchBot(budget=1000)(bs.view(state, state.turn), random.Random(1))
        Card.parse('7H')
    """

    budget: int = attrs.field(default=24_000, metadata=is_between(1, 10**9))
    """The work for one decision, counted in moves, and twice that in a discard game. It is not a
    time, so games repeat exactly."""
    aim: Aim = attrs.field(default=Aim.WIN, metadata=is_a(Aim))
    """What to play for."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)

    def __call__(self, view: View, rng: Random) -> Move:
        moves = choices(view)
        if len(moves) == 1:
            return moves[0]
        usual = heuristic_bot(view, rng)
        if view.step is not Step.PLAY:
            moves = _shortlist(view)
        results = trials(view, moves, self.aim, self.budget, rng, soft=True)
        better = sign(view, self.aim)
        gains = {
            move: _sure_gain(
                [better * (a - b) for a, b in zip(theirs, results[usual], strict=True)]
            )
            for move, theirs in results.items()
        }
        best = max(gains, key=gains.__getitem__)
        return best if gains[best] > 0 else usual

    def values(self, view: View, rng: Random) -> Mapping[Move, float]:
        """Estimate each legal move's value: the chance of winning, or the mean points.

        Args:
            view: The mover's view.
            rng: Draws the deals.

        Raises:
            BadamSattiError: It is not the view's turn.

        Examples:
            >>> state = bs.deal(bs.CLASSIC, players=4, seed=7)
            >>> values = bots.SearchBot().values(bs.view(state, state.turn), random.Random(1))
            >>> 0 <= values[bs.Card.parse("7H")] <= 1
            True
        """
        return ReadOnly({move: each.mean for move, each in self.estimates(view, rng).items()})

    def estimates(self, view: View, rng: Random) -> Mapping[Move, Estimate]:
        """Give `values` with their intervals, which say how far another generator might move them.

        Args:
            view: The mover's view.
            rng: Draws the deals.

        Raises:
            BadamSattiError: It is not the view's turn.

        Examples:
            >>> state = bs.deal(bs.CLASSIC, players=4, seed=7)
            >>> found = bots.SearchBot().estimates(bs.view(state, state.turn), random.Random(1))
            >>> 0 < found[bs.Card.parse("7H")].margin < 0.2
            True
        """
        results = trials(view, choices(view), self.aim, self.budget, rng)
        return ReadOnly({move: estimate(theirs) for move, theirs in results.items()})


def _shortlist(seen: View) -> tuple[Move, ...]:
    policy, hand, best = policy_for(rows_of(seen.variant)), mask_of(seen.hand), [0]
    for _ in range(min(_MOST_MOVES, len(seen.hand))):
        best.append(policy.best(seen, hand - sum(best)))
    return tuple(map(move_at, best[1:]))


def _sure_gain(gains: list[Number]) -> float:
    count, total = len(gains), float(sum(gains))
    variance = sum(float(gain) ** 2 for gain in gains) - total * total / count
    return (total - _EVIDENCE * sqrt(max(variance, 1))) / count
