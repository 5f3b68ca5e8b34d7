"""Deals and moves that cannot be followed, and arguments of the wrong type."""

from functools import partial
from random import Random

import pytest

import badam_satti as bs
from tests.helpers import cards, game
from tests.rules.examples import END, GIFT, SECOND, START, STUCK, refused, wrong_type

HAND = cards("4C 5C 7H 8H 9D 10D 6S")
SEVENS = cards("7C 7D 7H 7S")


def follow_deal(**changes):
    return bs.follow_deal(**{"variant": bs.SHORT, "players": 4, "seat": 0, "hand": HAND} | changes)


def test_seat_0_deals_unless_a_dealer_is_named():
    assert follow_deal().dealer == 0


@pytest.mark.parametrize(
    ("slip", "sentence"),
    [
        (lambda: follow_deal(starter=1), "That player cannot start this game."),
        (
            lambda: follow_deal(hand=HAND ^ cards("7H 7S"), starter=0),
            "That player cannot start this game.",
        ),
        (
            lambda: game(bs.Variant(opening=bs.Opening.ANY_HOLDER), "2C", "3C", ..., starter=0),
            "That player cannot start this game.",
        ),
        (
            lambda: follow_deal(laid_out=[cards("7H"), [], [], []]),
            "Check the cards that were put down before the first move.",
        ),
        (
            lambda: bs.follow_move(bs.view(STUCK, 0), bs.PASS, laid_down=cards("KS")),
            "The number of cards in that hand should be 2.",
        ),
    ],
)
def test_a_slip_at_a_real_table_has_a_sentence_for_players(slip, sentence):
    with pytest.raises(bs.BadamSattiError) as caught:
        slip()
    assert caught.value.text() == sentence != caught.value.text(language="hi")


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"seat": None, "hand": ()}, "these cards don't show who begins; give starter"),
        ({"seat": None}, "a spectator has no hand; leave it out, or give a seat"),
        ({"seat": 4}, "seat must be from 0 to 3, not 4"),
        ({"hand": cards("7H")}, "seat 0 was dealt a hand of 7, but hand has 1 ... give hand_sizes"),
        ({"hand": cards("KH")}, "hand has K♥, but this variant's pack does not"),
        ({"starter": 1}, "seat 0 begins, not starter 1; leave starter out"),
        ({"starter": 4}, "starter must be from 0 to 3, not 4"),
        ({"hand": HAND ^ cards("7H 7S"), "starter": 0}, "starter 0 can't hold a card to lead"),
        ({"hand_sizes": [7, 7, 14]}, "hand_sizes must be 4 numbers that add up to 28"),
        ({"hand_sizes": [7, 7, 7, 8]}, "hand_sizes must be 4 numbers that add up to 28"),
        ({"hand_sizes": [7, 7, 14, 0]}, "each of hand_sizes must be from 1 to 28, not 0"),
        ({"laid_out": [cards("7H"), [], [], []]}, "laid_out must list ... 4 seats ... are none"),
        ({"laid_out": [[]]}, "laid_out must list ... 4 seats ... are none"),
    ],
)
def test_a_deal_that_could_not_be(changes, words):
    with refused(words):
        follow_deal(**changes)


def test_the_sevens_that_were_laid_out_must_fit_the_hands():
    with refused("laid_out must list ... 4 seats ... are 7♣ 7♦ 7♥ 7♠"):
        bs.follow_deal(bs.SHICHINARABE, players=4, seat=None)
    follow = partial(bs.follow_deal, bs.SHICHINARABE, players=3, laid_out=[SEVENS, [], []])
    with refused("laid_out has a seat put down more cards than it was dealt"):
        follow(seat=None, hand_sizes=[3, 1, 48])
    with refused("hand and laid_out disagree about what seat 1 was dealt"):
        follow(seat=1, hand=cards("7C"), hand_sizes=[4, 1, 47])


def test_nobody_else_can_start_when_you_hold_every_seven():
    anyone = bs.Variant(opening=bs.Opening.ANY_HOLDER)
    with refused("starter 1 can't hold a card to lead; check it and hand"):
        bs.follow_deal(anyone, players=3, seat=0, hand=SEVENS, hand_sizes=[4, 1, 47], starter=1)


# Seat 1 has passed while 8♥ fitted, and it is seat 1's turn again.
HAS_PASSED = game(bs.CLASSIC, "7H 7S 2C", "KS", ..., moves="7H - 7C 7S")


@pytest.mark.parametrize(
    ("state", "viewer", "move", "facts", "words"),
    [
        (START, 1, "pass", {}, "The game must open with 7♥."),
        (START, 1, "7S", {}, "The game must open with 7♥."),
        (START, 1, "7H", {"seat": 2}, "It is not your turn."),
        (START, 0, "pass", {"seat": 0, "resigned": True}, "You can resign only when"),
        (END, 1, "pass", {}, "The game is over."),
        (SECOND, 0, "2C", {}, "Seat 1 can't be holding 2♣."),
        (SECOND, 0, "7H", {}, "Seat 1 can't be holding 7♥."),
        (HAS_PASSED, 0, "8H", {}, "Seat 1 can't be holding 8♥."),
        (SECOND, 0, "9H", {}, "That card does not fit yet ... 6♥ or 8♥."),
        (SECOND, 1, "pass", {}, "You have a card that fits"),
        (STUCK, 0, "pass", {"laid_down": cards("KS 8H")}, "You have a card that fits"),
        (bs.undo(GIFT), 1, "pass", {}, "You must give a card"),
    ],
)
def test_an_illegal_move(state, viewer, move, facts, words):
    with refused(words, bs.IllegalMoveError):
        bs.follow_move(bs.view(state, viewer), bs.parse_move(move), **facts)


def test_the_others_cannot_all_pass_while_one_of_them_holds_a_card_that_fits():
    seen = bs.follow_move(bs.view(SECOND, 0), bs.PASS)
    with refused("No deal lets seat 2 make this move", bs.IllegalMoveError) as caught:
        bs.follow_move(seen, bs.PASS)
    assert caught.value.refusal.reason is bs.Reason.IMPOSSIBLE


@pytest.mark.parametrize(
    ("state", "viewer", "move", "facts", "words"),
    [
        (START, 1, "7H", {"seat": 3}, "seat must be from 0 to 2, not 3"),
        (
            SECOND,
            0,
            "pass",
            {"laid_down": cards("KC")},
            "eliminates nobody, so leave laid_down out",
        ),
        (STUCK, 0, "pass", {}, "eliminates seat 1; give its hand of 2 as laid_down"),
        (STUCK, 0, "pass", {"laid_down": cards("KS")}, "give its hand of 2 as laid_down"),
        (
            STUCK,
            1,
            "pass",
            {"laid_down": cards("KS JS")},
            "laid_down is not your hand; leave it out",
        ),
        (SECOND, 0, "pass", {"resigned": True}, "for a resignation, give the seat"),
        (SECOND, 0, "8H", {"seat": 1, "resigned": True}, "resignation ... PASS as the move"),
        (SECOND, 0, "pass", {"seat": 1, "resigned": True}, "seat 1 resigns; give its hand of 3"),
        (bs.undo(GIFT), 2, "2C", {}, "does not see that card go face down; give PASS"),
    ],
)
def test_a_move_with_a_fact_that_is_missing_or_wrong(state, viewer, move, facts, words):
    with refused(words):
        bs.follow_move(bs.view(state, viewer), bs.parse_move(move), **facts)


def test_your_own_resignation_needs_no_list_of_your_cards():
    seen = bs.follow_move(bs.view(SECOND, 0), bs.PASS, seat=0, resigned=True)
    assert seen.history[-1] == bs.Turn(0, bs.PASS, laid_down=cards("2C"), resigned=True)


def test_a_state_is_not_a_view():
    for use in (bs.odds, partial(bs.sample, rng=Random(1)), partial(bs.follow_move, move=bs.PASS)):
        with wrong_type("view must be a View, not a value of type State"):
            use(START)


def test_an_argument_of_the_wrong_type():
    seen = bs.view(SECOND, 0)
    with wrong_type("hand_sizes must be a list ... not 7"):
        follow_deal(hand_sizes=7)
    with wrong_type("laid_out must be a list ... not '7H'"):
        follow_deal(laid_out="7H")
    with wrong_type("laid_out must be a collection of cards ... not '7H'"):
        follow_deal(laid_out=["7H"])
    with wrong_type("move must be a Card or PASS (parse_move ... not '7H'"):
        bs.follow_move(seen, "7H")
    with wrong_type("laid_down must be a collection of cards ... not 'KC'"):
        bs.follow_move(seen, bs.PASS, laid_down="KC")
    with wrong_type("resigned must be True or False, not 'yes'"):
        bs.follow_move(seen, bs.PASS, seat=1, resigned="yes")
    with wrong_type("rng must be a Random, not 1"):
        bs.sample(seen, 1)
    with wrong_type("card must be a Card, not '7H'"):
        bs.odds(seen)["7H"]
