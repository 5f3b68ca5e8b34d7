"""Trying moves out: each in the same possible deals, with the same luck."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import count
from random import Random

from badam_satti import End, Move, OnPass, Score, State, View, apply_move, legal_moves, score
from badam_satti._model.rows import rows_of
from badam_satti._model.state import dealt_hands, hand_of
from badam_satti._model.values import Named
from badam_satti._rules.internals import legal_now, move_at
from badam_satti.bots._policy import policy_for
from badam_satti.bots._series import win_share
from badam_satti.bots._stats import Estimate, Number, Sums
from badam_satti.bots._worlds import Worlds

# What it costs to choose and make a move, to set a play-out up and to score it, counted in moves.
_MOVE_COST = 2
_SET_UP_COST = 16
_SCORE_COST = 25
_LUCKS = 61
_RUN = 30  # deals from one walk. No swap undoes a gift, so walks must start afresh
_BATCHES = 10


class Aim(Named):
    """What `SearchBot` plays for."""

    WIN = "win"
    """First place. A shared one counts as a part."""
    POINTS = "points"
    """The best points under the variant's scheme, as in a match."""


def sign(seen: View, aim: Aim) -> int:
    """What turns a result so that more is better."""
    return 1 if aim is Aim.WIN or seen.variant.scheme.high_wins else -1


def trials(
    seen: View, moves: Iterable[Move], aim: Aim, budget: int, rng: Random, *, soft: bool = False
) -> dict[Move, list[Number]]:
    """Each move's result in each deal. If `soft`, a narrow win on points counts for less."""
    results: dict[Move, list[Number]] = {move: [] for move in moves}
    seat, spent = seen.seat or 0, 0
    discards = seen.variant.on_pass is OnPass.DISCARD
    race = aim is Aim.WIN and not discards
    # A discard game hides more, so it needs more work, and all of it in one walk.
    budget *= 2 if discards else 1
    run = count() if discards else range(_RUN)
    worth = _points if aim is Aim.POINTS else _lead if soft else win_share
    while spent < budget:
        worlds = Worlds(seen, rng)
        for _ in run:
            world = worlds.draw()
            sensible = [s == seat or rng.random() < worlds.sense(s) for s in range(seen.players)]
            luck, dealt = rng.randbytes(_LUCKS), dealt_hands(world)
            for move, theirs in results.items():
                end = _play_out(apply_move(world, move), dealt, sensible, luck, race)
                spent += _MOVE_COST * (len(end.history) - len(world.history)) + _SET_UP_COST
                if race:
                    theirs.append(int(end.gone_out[0] == seat))
                else:
                    spent, result = spent + _SCORE_COST, score(end)
                    theirs.append(worth(result, seat))
            if spent + worlds.cost >= budget:
                break
        spent += worlds.cost
    return results


def _points(result: Score, seat: int) -> Number:
    return result.points[seat]


def _lead(result: Score, seat: int) -> Number:
    """From 0 for a heavy loss to 1 for a clear win. It varies far less than the win itself."""
    points = list(result.points)
    own, close = points.pop(seat), sum(result.points) // (2 * len(points)) + 1
    return Fraction(max(0, min(2 * close, close + min(points) - own)), 2 * close)


def _play_out(
    state: State, dealt: list[int], sensible: list[bool], luck: bytes, race: bool
) -> State:
    choose, choices = policy_for(rows_of(state.variant)).choose, 0
    stop_early = race and state.variant.end is End.PLAY_OUT
    while (legal := legal_now(state)) and not (stop_early and state.gone_out):
        if not legal & legal - 1:
            move = move_at(legal)
        elif sensible[seat := state.turn or 0]:
            move = move_at(choose(state, hand_of(state, seat), legal, dealt[seat]))
        else:
            moves, choices = legal_moves(state), choices + 1
            move = moves[luck[choices % _LUCKS] * len(moves) >> 8]
        state = apply_move(state, move)
    return state


def estimate(results: list[Number]) -> Estimate:
    """Deals that follow each other are alike, so they count in batches."""
    sums, size = Sums(), -(-len(results) // _BATCHES)
    whole = len(results) - len(results) % size
    for start in range(0, whole, size):
        sums.add(results[start : start + size])
    return Estimate(float(sum(results) / len(results)), sums.estimate().margin)
