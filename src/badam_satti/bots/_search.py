"""The search: try each move in many possible deals, and play each game to its end.

This is a Monte Carlo method. `Worlds` supplies the deals. Every move is tried in the same deals and
with the same luck, so a difference in the results comes from the move. Work is counted in moves
and not in seconds, so a search gives the same answer on every machine.
"""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from itertools import count
from math import ceil, sqrt
from random import Random

import attrs

from badam_satti import End, Move, OnPass, State, Step, View, apply_move, legal_moves, score
from badam_satti._model.errors import between, instance
from badam_satti._model.rows import rows_of
from badam_satti._model.state import dealt_hands, hand_of
from badam_satti._model.values import ReadOnly
from badam_satti._rules.internals import legal_now, move_at
from badam_satti.bots._game import choices, face_of, options
from badam_satti.bots._heuristic import Heuristic, heuristic_for, heuristic_move
from badam_satti.bots._stats import Estimate, Number, Sums, win_share
from badam_satti.bots._weights import Aim
from badam_satti.bots._worlds import Worlds

# Another move must beat the heuristic's move by this many standard errors. If we took the best
# average, luck would often pick the move, and the search would be weaker than the heuristic.
_EVIDENCE = 1.25
_MOST_FACE_DOWN = 4  # how many cards are tried as a discard or a gift
_DEALS_IN_A_RUN = 30  # no swap can take back a gift, so `Worlds` must often start again
_DICE = 61  # how many random bytes the random seats use in one deal
_BATCHES = 10
# The work of choosing and making a move, of starting a trial game, and of scoring one.
_MOVE_COST, _START_COST, _SCORE_COST = 2, 16, 25

_Worth = Callable[[State, int], Number]


@attrs.frozen(kw_only=True)
class SearchBot:
    """A bot that tries each move in many possible deals, and plays each game to its end.

    It learns from each seat's moves whether that seat plays sensibly or at random. It prefers the
    deals that explain those moves, and lets each seat play on in the same way. It makes
    `heuristic_bot`'s move, unless another move does clearly better in the same deals. With
    `Aim.POINTS` it starts from `points_bot`'s move, and the better move is the one with more lead.

    Examples:
        >>> state = bs.deal(bs.CLASSIC, players=4, seed=7)
        >>> bots.SearchBot(budget=1000)(bs.view(state, state.turn), random.Random(1))
        Card.parse('7H')
    """

    budget: int = 24_000
    """How much work it does for one decision, counted in moves. A discard game gets twice as much.
    The budget is not a time, so a game repeats exactly on any machine."""
    aim: Aim = Aim.WIN
    """What to play for."""

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "budget", between("budget", self.budget, 1, 10**9))
        instance("aim", self.aim, Aim)

    def __call__(self, view: View, rng: Random) -> Move:
        moves = options(view)
        if len(moves) == 1:
            return moves[0]
        usual = heuristic_move(view, self.aim)
        if view.step is not Step.PLAY:
            moves = _best_few(view, self.aim)
        with_discards = view.variant.on_pass is OnPass.DISCARD
        worth = lead if self.aim is Aim.POINTS else _near_win if with_discards else wins
        results = trials(view, moves, self.aim, worth, self.budget, rng)
        gains = {
            move: _sure_gain([a - b for a, b in zip(theirs, results[usual], strict=True)])
            for move, theirs in results.items()
        }
        best = max(gains, key=gains.__getitem__)
        return best if gains[best] > 0 else usual

    def estimates(self, view: View, rng: Random) -> Mapping[Move, Estimate]:
        """Estimate each legal move's value: the chance of winning, or the seat's own mean points.

        Args:
            view: The mover's view.
            rng: Draws the deals.

        Raises:
            IllegalMoveError: It is not the view's turn.

        Examples:
            >>> state = bs.deal(bs.CLASSIC, players=4, seed=7)
            >>> found = bots.SearchBot().estimates(bs.view(state, state.turn), random.Random(1))
            >>> 0 < found[bs.Card.parse("7H")].margin < 0.2
            True
        """
        worth = _points if self.aim is Aim.POINTS else wins
        results = trials(view, options(view), self.aim, worth, self.budget, rng)
        return ReadOnly({move: estimate(results[face_of(move)]) for move in choices(view)})


def _best_few(seen: View, aim: Aim) -> tuple[Move, ...]:
    """The cards that the heuristic would most like to discard or give, the best one first."""
    heuristic, others = heuristic_for(rows_of(seen.variant), aim), legal_now(seen)
    best: list[int] = []
    while others and len(best) < _MOST_FACE_DOWN:
        best.append(heuristic.best(seen, others))
        others &= ~best[-1]
    return tuple(map(move_at, best))


def _sure_gain(gains: list[Number]) -> float:
    """The mean gain, less what luck may have added to it."""
    deals, total = len(gains), float(sum(gains))
    spread = sum(float(gain) ** 2 for gain in gains) - total * total / deals
    return (total - _EVIDENCE * sqrt(max(spread, 1))) / deals


# Trying the moves


def trials(
    seen: View, moves: Iterable[Move], aim: Aim, worth: _Worth, budget: int, rng: Random
) -> dict[Move, list[Number]]:
    """What each move is worth in each deal, if the seat then plays on for this aim."""
    results: dict[Move, list[Number]] = {move: [] for move in moves}
    seat, spent = seen.seat or 0, 0
    with_discards = seen.variant.on_pass is OnPass.DISCARD
    first_out_wins = aim is Aim.WIN and not with_discards
    own = heuristic_for(rows_of(seen.variant), aim)
    # A discard game hides more cards. So it needs more work, and all of it in one run of deals.
    budget *= 2 if with_discards else 1
    while spent < budget:
        worlds = Worlds(seen, rng, aim)
        for _ in count() if with_discards else range(_DEALS_IN_A_RUN):
            world = worlds.draw()
            styles = [own if s == seat else worlds.style(s) for s in range(seen.players)]
            table = _Table(dealt_hands(world), styles, rng.randbytes(_DICE))
            for move, theirs in results.items():
                end, made = table.play_out(world, move, until_first_out=first_out_wins)
                spent += _START_COST + _MOVE_COST * made
                if first_out_wins:
                    theirs.append(int(end.gone_out[0] == seat))
                else:
                    spent += _SCORE_COST
                    theirs.append(worth(end, seat))
            if spent + worlds.cost >= budget:
                break
        spent += worlds.cost
    return results


@attrs.define
class _Table:
    """How the seats play on in one deal. It is the same for every move that is tried."""

    dealt: list[int]
    styles: list[Heuristic | None]  # a seat with none follows the dice
    dice: bytes

    def play_out(self, state: State, move: Move, *, until_first_out: bool) -> tuple[State, int]:
        """Make the move and play on. Give the end, and how many moves it took."""
        stop_early = until_first_out and state.variant.end is End.PLAY_OUT
        made = throws = 0
        while True:
            state, made = apply_move(state, move), made + 1
            legal, seat = legal_now(state), state.turn
            if seat is None or (stop_early and state.gone_out):
                return state, made
            if legal.bit_count() == 1:
                move = move_at(legal)
            elif style := self.styles[seat]:
                move = move_at(style.choose(state, hand_of(state, seat), legal, self.dealt[seat]))
            else:
                moves, throws = legal_moves(state), throws + 1
                move = moves[self.dice[throws % _DICE] * len(moves) // 256]


# What a finished game is worth to a seat


def wins(end: State, seat: int) -> Number:
    return win_share(score(end).places, seat)


def _points(end: State, seat: int) -> Number:
    return score(end).points[seat]


def lead(end: State, seat: int) -> Number:
    """How many points better than the others' mean the seat's score is."""
    points = score(end).points
    below = Fraction(sum(points) - len(points) * points[seat], len(points) - 1)
    return -below if end.variant.scheme.high_wins else below


def _near_win(end: State, seat: int) -> Number:
    """From 0 for a heavy loss to 1 for a clear win. It varies far less than winning or losing."""
    others = list(score(end).points)
    own = others.pop(seat)
    clear = (own + sum(others)) // (2 * len(others)) + 1  # a lead of this many points counts as 1
    return Fraction(max(0, min(2 * clear, clear + min(others) - own)), 2 * clear)


def estimate(results: list[Number]) -> Estimate:
    """The mean result. Deals that follow each other are alike, so the interval counts batches."""
    sums, size = Sums(), ceil(len(results) / _BATCHES)
    for start in range(0, len(results) - size + 1, size):
        sums.add(results[start : start + size])
    return Estimate(float(sum(results) / len(results)), sums.estimate().margin)
