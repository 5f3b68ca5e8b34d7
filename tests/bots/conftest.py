import pytest

import badam_satti as bs
from badam_satti import bots
from badam_satti.bots._worlds import Worlds


def mover(state):
    return bs.view(state, state.turn)


def played_out(state, move):
    """The score if the heuristic plays every seat after this move."""
    table = [bots.heuristic_bot] * state.players
    return bs.score(bots.play_game(bs.apply_move(state, move), table, seed=0))


@pytest.fixture
def sensible_opponents(monkeypatch):
    """With two players no card is hidden, so the search then knows the result of each move."""
    monkeypatch.setattr(Worlds, "sense", lambda *_: 1)
