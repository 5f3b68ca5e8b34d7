import attrs
import pytest

import badam_satti as bs
from badam_satti import bots
from badam_satti.bots._worlds import Worlds
from badam_satti.testing import states, variants


def face(move):
    return move if move is bs.PASS or not move.second_pack else move.twin


def with_two_packs(variant):
    return attrs.evolve(variant, two_packs=True, wrap=bs.Wrap.NONE, build_order=bs.BuildOrder.FREE)


def two_pack_states(*, over):
    return states(variants(max_ranks=7, two_packs=True), over=over, resignations=True)


def mover(state):
    return bs.view(state, state.turn)


def means(search, seen, rng):
    return {move: each.mean for move, each in search.estimates(seen, rng).items()}


def played_out(state, move, own=bots.heuristic_bot):
    """The score if `own` plays on after this move, with the heuristic in the other seats."""
    table = [own if seat == state.turn else bots.heuristic_bot for seat in range(state.players)]
    return bs.score(bots.play_game(bs.apply_move(state, move), table, seed=0))


def lead_after(state, move):
    """The mover's lead in a game for two, if `points_bot` plays on against the heuristic."""
    points = played_out(state, move, bots.points_bot).points
    ahead = points[state.turn] - points[1 - state.turn]
    return ahead if state.variant.scheme.high_wins else -ahead


@pytest.fixture
def sensible_opponents(monkeypatch):
    """With two players no card is hidden, so the search then knows the result of each move."""
    monkeypatch.setattr(Worlds, "style", lambda worlds, _: worlds._styles[0])
