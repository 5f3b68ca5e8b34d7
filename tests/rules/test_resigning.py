"""Leaving a game before its end."""

import pytest

import badam_satti as bs
from tests.helpers import cards, game, legal, play
from tests.rules.examples import END, RESIGNED, SECOND, START, refused, wrong_type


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


CANNOT_RESIGN = bs.Refusal(
    bs.Reason.CANNOT_RESIGN,
    "You can resign only when a card is on the table, and you and another player still have cards.",
    cards(""),
)
ONE_LEFT = game(bs.Variant(end=bs.End.PLAY_OUT), "7H", "8H", ..., moves="7H 8H")


@pytest.mark.parametrize(
    ("state", "seat", "refusal"),
    [
        (START, 0, CANNOT_RESIGN),
        (RESIGNED, 1, CANNOT_RESIGN),
        (ONE_LEFT, 2, CANNOT_RESIGN),
        (END, 1, bs.Refusal(bs.Reason.GAME_OVER, "The game is over.", cards(""))),
    ],
    ids=["before the first card", "twice", "the last player", "after the end"],
)
def test_when_a_seat_cannot_resign(state, seat, refusal):
    with pytest.raises(bs.IllegalMoveError) as caught:
        bs.resign(state, seat)
    assert caught.value.refusal == refusal


def test_a_resignation_needs_a_state_and_one_of_its_seats():
    with refused("seat must be from 0 to 2, not 3"):
        bs.resign(SECOND, 3)
    with wrong_type("state must be a State, not a value of type View"):
        bs.resign(bs.view(SECOND, 0), 0)
