"""How our values are made and shown."""

import copy
import pickle

import pytest

import badam_satti as bs
from tests.helpers import card, cards
from tests.rules.examples import END, GIFT, MATCH, MATCH_OVER, SECOND, START, wrong_type


@pytest.mark.parametrize(
    ("kind", "source"),
    [
        (bs.State, "deal or from_hands"),
        (bs.View, "view or follow_deal"),
        (bs.Score, "score"),
        (bs.Match, "start_match"),
        (bs.Scoreboard, "scoreboard"),
        (bs.Effects, "effects"),
        (bs.Odds, "odds"),
    ],
)
def test_a_value_that_only_the_rules_can_make_says_where_to_get_one(kind, source):
    with wrong_type(f"{kind.__name__} can't be built directly; get one from {source}"):
        kind()


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (card("10♠"), "Card.parse('10S')"),
        (bs.PASS, "PASS"),
        (bs.Rank.ACE, "Rank.ACE"),
        (cards(""), "CardSet()"),
        (cards("KC 7H"), "CardSet.parse('KC 7H')"),
        (bs.Turn(0, bs.PASS), "Turn(0, PASS)"),
        (bs.Turn(1, card("7H"), extra=True), "Turn(1, Card.parse('7H'), extra=True)"),
        (
            bs.Turn(2, bs.PASS, laid_down=cards("KC")),
            "Turn(2, PASS, laid_down=CardSet.parse('KC'))",
        ),
        (GIFT.history[-1], "Turn(0, Card.parse('2C'), step=Step.GIVE, to=1)"),
        (bs.view(GIFT, 2).history[-1], "Turn(0, PASS, step=Step.GIVE, to=1, hidden=True)"),
        (START, "<State: 3 players, 0 moves made, seat 0 to move>"),
        (SECOND, "<State: 3 players, 1 move made, seat 1 to move>"),
        (END, "<State: 3 players, 1 move made, over>"),
        (bs.view(START, 0), "<View of seat 0: 3 players, 0 moves made, seat 0 to move>"),
        (bs.view(END, None), "<View of a spectator: 3 players, 1 move made, over>"),
        (bs.odds(bs.view(SECOND, 0)), "<Odds of 51 unplayed cards>"),
        (bs.score(END), "<Score: points (0, 12, 321), places (1, 2, 3)>"),
        (MATCH, "<Match: 0 games played, totals (0, 0, 0)>"),
        (MATCH_OVER, "<Match: 1 game played, totals (0, 2, 1), over>"),
        (bs.scoreboard(MATCH_OVER), "<Scoreboard: 1 game played, totals (0, 2, 1), over>"),
        (
            bs.why_illegal(END, bs.PASS),
            "Refusal(reason=Reason.GAME_OVER, message='The game is over.', cards=CardSet())",
        ),
    ],
)
def test_the_repr(value, shown):
    assert repr(value) == shown


def test_the_rows_are_read_only_and_can_be_copied():
    rows = SECOND.rows
    assert pickle.loads(pickle.dumps(rows)) == copy.deepcopy(rows) == rows
    with wrong_type("read-only; change a copy made with dict()"):
        rows.clear()
