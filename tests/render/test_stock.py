"""A picture shows the size of the stock. Only a state that is revealed shows its cards."""

from random import Random

import pytest

import badam_satti as bs
from badam_satti import render
from tests.helpers import cards, play
from tests.render.reading import lines, tagged

SMALL = bs.Variant(
    ranks=range(6, 9), min_players=2, max_players=3, hand_size=2, on_pass=bs.OnPass.DRAW
)
NAMES = ["Asha", "Ravi", "Meena"]


def after_a_draw(third, stock):
    """Asha leads. Ravi is stuck, and draws."""
    hands = [cards("7H 6H"), cards("6C 8C"), cards(third)]
    stock = [bs.Card.parse(code) for code in stock.split()]
    return play(bs.from_hands(SMALL, hands, stock=stock), "7H -")


STATE = after_a_draw("6D 8D", "8S 7C 6S 7S 7D 8H")


def test_a_player_sees_the_size_of_the_stock_and_their_own_drawn_card():
    assert render.text(bs.view(STATE, 1), names=NAMES).split("\n\n", 1)[1].splitlines() == [
        "   Asha   1 card",
        "   Ravi   3 cards",
        "     6♣ 8♣ 8♠",
        "     Last card drawn: 8♠",
        ">  Meena  2 cards",
        "   Stock  5 cards",
        "",
        "Ravi passed, and drew 8♠. Next to play: Meena.",
    ]
    picture = render.svg(bs.view(STATE, 1), names=NAMES)
    assert lines(picture)[:2] == [[*NAMES, "Stock"], ["1 card", "3 cards", "2 cards", "5 cards"]]
    assert (lines(picture)[-1], tagged(picture, "bs-stock")) == (["Last card drawn: 8♠"], [])
    assert "Stock: 5 cards</desc>" in picture


def test_a_state_shows_the_stock_from_its_top_card():
    assert tagged(render.svg(STATE, reveal=True), "bs-stock") == ["7C", "6S", "7S", "7D", "8H"]
    assert "Stock   5 cards\n     7♣ 6♠ 7♠ 7♦ 8♥\n" in render.text(STATE, reveal=True)


def test_an_empty_stock_is_shown_and_a_game_without_one_shows_none():
    assert "Stock   0 cards" in render.text(
        bs.deal(bs.Variant(max_players=4, hand_size=13, on_pass=bs.OnPass.DRAW), players=4, seed=1)
    )
    assert "Stock" not in render.text(bs.deal(bs.CLASSIC, players=4, seed=1))


@pytest.mark.parametrize("seat", [0, 1, None])
def test_games_that_differ_only_in_hidden_cards_look_the_same(seat):
    def pictures(state):
        return render.text(bs.view(state, seat), color=True), render.svg(bs.view(state, seat))

    rng, hidden = Random(1), ["6D", "8D", "8S", "7C", "6S", "7S", "7D", "8H"]
    for _ in range(20):
        rng.shuffle(hidden)
        twin = after_a_draw(" ".join(hidden[:2]), " ".join(hidden[2:]))
        drew_another = seat == 1 and hidden[2] != "8S"
        assert (pictures(twin) != pictures(STATE)) == drew_another


def test_colour_reaches_the_stock():
    assert "7♣ 6♠ 7♠ \x1b[31m7♦\x1b[0m \x1b[31m8♥\x1b[0m" in render.text(
        STATE, color=True, reveal=True
    )
