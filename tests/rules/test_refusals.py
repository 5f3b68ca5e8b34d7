"""Each reason to refuse a move: the sentence that a player reads, and the cards that it names."""

import pytest

import badam_satti as bs
from tests.helpers import card, cards, game
from tests.rules.examples import END, GIFT, SECOND, START, refused, wrong_type

EIGHTS = bs.Variant(opening=bs.Opening.ANY_HOLDER, start_rank=8)
ACES_FIRST = bs.Variant(sevens_first=True, start_rank=1)
TUNNEL = bs.Variant(ranks=range(5, 9), wrap=bs.Wrap.TUNNEL)
FREE = bs.Variant(forced_play=False)
NO_PASSES = bs.Variant(forced_play=False, pass_limit=0)
SIX_FIRST = game(bs.RISTISEISKA_TOKEN, "7C 2C", "8C 9C", ..., moves="7C")

SENTENCES = {
    "GAME_OVER": "The game is over.",
    "NOT_YOUR_TURN": "It is not your turn.",
    "CARD_NOT_HELD": "You do not have that card.",
    "MUST_OPEN": "The game must open with {}.",
    "SUIT_NOT_OPEN": "That suit has no row yet. Its row starts with {}.",
    "NOT_NEXT": "That card does not fit yet. The next card in its row is {}.",
    "MUST_WAIT": "You cannot play that card until {} is on the table.",
    "FAR_END_ONLY": "That row must now be played backwards. Its next card is {}.",
    "MUST_PLAY": "You have a card that fits, so you must play.",
    "MUST_PLAY_SEVEN": "A card that starts a row must be played before other cards.",
    "ALL_PASSED": "Everyone has passed, so you must play a card that fits.",
    "NO_PASSES_LEFT": "You have no passes left, so you must play.",
    "MUST_GIVE": "You must give a card to the player who passed.",
    "MUST_DISCARD": "None of your cards fits, so you must discard a card.",
}


@pytest.mark.parametrize(
    ("reason", "position", "move", "named"),
    [
        ("GAME_OVER", END, "pass", ""),
        ("NOT_YOUR_TURN", bs.view(START, 1), "7H", ""),
        ("NOT_YOUR_TURN", bs.view(START, None), "7H", ""),
        ("CARD_NOT_HELD", START, "KS", ""),
        ("CARD_NOT_HELD", bs.undo(GIFT), "KS", ""),
        ("MUST_OPEN", START, "2C", "7♥"),
        ("MUST_OPEN", START, "pass", "7♥"),
        ("SUIT_NOT_OPEN", SECOND, "KC", "7♣"),
        ("NOT_NEXT", SECOND, "10H", "6♥ 8♥"),
        ("NOT_NEXT", SIX_FIRST, "9C", "6♣"),
        ("MUST_WAIT", SIX_FIRST, "8C", "6♣"),
        (
            "MUST_WAIT",
            game(bs.RISTISEISKA, "7C 8C", "6C 2D", "5C 3D", ..., moves="7C 6C"),
            "5C",
            "8♣",
        ),
        ("FAR_END_ONLY", game(TUNNEL, "7H 5C", "8H 6C", ..., moves="7H 8H"), "6H", "5♥"),
        ("MUST_PLAY", SECOND, "pass", ""),
        ("MUST_PLAY_SEVEN", game(EIGHTS, "2C", "8S 3C", ...), "3C", ""),
        ("MUST_PLAY_SEVEN", game(ACES_FIRST, "AH 2C", "2H AS", ..., moves="AH"), "2H", ""),
        ("MUST_PLAY_SEVEN", game(bs.SATTE_PE_SATTA, "7H 2C", "8H 7S", ..., moves="7H"), "8H", ""),
        ("ALL_PASSED", game(FREE, "7H 2C", "8H", ..., moves="7H - - -"), "pass", ""),
        ("NO_PASSES_LEFT", game(NO_PASSES, "7H 2C", "8H", ..., moves="7H"), "pass", ""),
        ("MUST_GIVE", bs.undo(GIFT), "pass", ""),
        ("MUST_DISCARD", game(bs.PAI_QI, "7S 2C", "KS", ..., moves="7S -"), "pass", ""),
    ],
)
def test_each_reason(reason, position, move, named):
    refusal = bs.why_illegal(position, bs.parse_move(move))
    assert (refusal.reason, refusal.cards) == (bs.Reason[reason], cards(named))
    assert refusal.message == SENTENCES[reason].format(" or ".join(named.split()))


def test_a_seat_may_be_named():
    not_yours = bs.Refusal(bs.Reason.NOT_YOUR_TURN, SENTENCES["NOT_YOUR_TURN"], cards(""))
    assert bs.why_illegal(START, card("8H"), seat=1) == not_yours
    assert bs.why_illegal(bs.view(START, 0), card("7H"), seat=0) is None
    with refused("this view is not seat 1's; leave seat out"):
        bs.why_illegal(bs.view(START, 0), bs.PASS, seat=1)


def test_an_argument_of_the_wrong_type():
    for position in (None, "7H"):
        with wrong_type(f"position must be a State or a View, not {position!r}"):
            bs.why_illegal(position, bs.PASS)
    with wrong_type("move must be a Card or PASS, not None"):
        bs.why_illegal(START, None)
