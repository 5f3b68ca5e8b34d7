"""Leaving a game before its end."""

import pytest

import badam_satti as bs
from tests.helpers import cards, game, legal, play


def test_a_resigned_seven_opens_its_row_and_the_turn_stays():
    state = game(bs.CLASSIC, "7H 2C", "8S 3C", "7S 9S", ..., moves="7H !2")
    assert (state.turn, legal(state), state.stranded) == (1, "8S", cards("9S"))
    assert state.history[-1] == bs.Turn(2, bs.PASS, laid_down=cards("7S 9S"), resigned=True)


def test_the_last_one_left_by_resignations_pays_nothing():
    end = game(bs.CLASSIC, "7H 2C", "KS", ..., moves="7H !2 !0")
    assert (end.gone_out, end.hands[1]) == ((1,), cards("KS"))
    assert (bs.score(end).points, bs.score(end).places) == ((2, 0, 321), (2, 1, 3))


def test_resignations_end_a_game_in_which_passes_have_been_spent():
    end = game(bs.Variant(pass_limit=2), "7H 2C", "KS", ..., moves="7H - !2 !0")
    assert (end.is_over, end.gone_out) == (True, (1,))


def test_a_resignation_starts_the_circle_of_passes_afresh():
    rules = bs.Variant(forced_play=False)
    state = game(rules, "7H 2C", "8H KS", "6H QS", ..., moves="7H - !0 - -")
    assert (legal(state), legal(play(state, "-"))) == ("8H pass", "6H")


@pytest.mark.parametrize(
    ("leaver", "turn", "step"), [(0, 2, bs.Step.PLAY), (1, 2, bs.Step.PLAY), (2, 0, bs.Step.GIVE)]
)
def test_a_gift_is_off_if_either_of_its_seats_resigns(leaver, turn, step):
    state = game(bs.SJUAN, "7H 2C", "KS", "QS", ..., moves=f"7H - !{leaver}")
    assert (state.turn, state.step) == (turn, step)
