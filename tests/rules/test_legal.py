"""What `legal_moves` and `playable_cards` accept. test_play.py has the moves themselves."""

import pytest

import badam_satti as bs
from tests.helpers import cards
from tests.rules.examples import START, refused, wrong_type


@pytest.mark.parametrize(
    ("variant", "table", "hand", "words"),
    [
        (bs.SHORT, "KS", "", "table has K♠, but this variant's pack does not"),
        (bs.SHORT, "", "KS", "hand has K♠, but this variant's pack does not"),
        (bs.CLASSIC, "7H 8H", "7H 9H", "table and hand both have 7♥; take it out of one"),
        (bs.CLASSIC, "7H 9H 2S", "", "table has 9♥ 2♠, which no row reaches; list every card"),
    ],
)
def test_a_table_and_a_hand_that_could_not_be(variant, table, hand, words):
    with refused(words):
        bs.playable_cards(variant, cards(table), cards(hand))


def test_after_a_resignation_a_row_may_have_gaps():
    playable = bs.playable_cards(bs.CLASSIC, cards("7H 9H"), cards("8H 10H"), resigned=True)
    assert playable == cards("8H")


def test_an_argument_of_the_wrong_type():
    with wrong_type("variant must be a Variant, not None"):
        bs.playable_cards(None, [], [])
    with wrong_type("resigned must be True or False, not 1"):
        bs.playable_cards(bs.CLASSIC, [], [], resigned=1)
    with wrong_type("position must be a State or a View, not a value of type tuple"):
        bs.legal_moves(START.hands)
