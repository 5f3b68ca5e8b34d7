"""The status says how things stand, and no picture shows a hidden card unless it is asked to."""

import re

import pytest
from hypothesis import given, settings

import badam_satti as bs
from badam_satti import render
from tests.helpers import any_states, cards, finished_match, game

NAMES = ["Asha", "Ravi", "Meena"]
WON = game(bs.CLASSIC, ..., "7H", "2H", moves="7H")
BOARD = bs.scoreboard(bs.start_match(bs.CLASSIC, players=3, seed=1, games=2))


@pytest.mark.parametrize(
    ("value", "said"),
    [
        (bs.undo(WON), "Next to play: Ravi."),
        (game(bs.SJUAN, "KS", ..., "7H 2C 8H", moves="7H -"), "Meena must give a card to Asha."),
        (game(bs.PAI_QI, "7S 2C", "KS QS", ..., moves="7S -"), "Ravi must discard a card."),
        (WON, "The game is over. Winner: Ravi."),
        (bs.view(WON, None), "The game is over. Winner: Ravi."),
        (bs.score(WON), "Winner: Ravi."),
        (BOARD, "Asha deals next."),
        (bs.add_score(BOARD, [9, 5, 0]), "Meena leads. Ravi deals next."),
        (bs.add_score(BOARD, [9, 5, 0], adjust={2: 5}), "Ravi and Meena lead. Ravi deals next."),
        (bs.add_score(bs.add_score(BOARD, [9, 5, 0]), [0, 5, 20]), "Winner of the match: Asha."),
    ],
)
def test_each_sentence(value, said):
    assert render.status(value, names=NAMES) == said
    assert not re.search("[a-z]", render.status(value, language="hi"))


@given(any_states(max_ranks=5, over=True))
@settings(max_examples=40, derandomize=True)
def test_the_winner_is_the_one_of_the_score(state):
    over = render.status(state)
    assert over == f"The game is over. {render.status(bs.score(state))}"
    hidden = state.variant.on_pass is bs.OnPass.DISCARD
    assert render.status(bs.view(state, 0)) == ("The game is over." if hidden else over)
    assert render.text(state) == render.text(state, reveal=True)


@given(any_states(over=False))
@settings(max_examples=40, derandomize=True)
def test_a_game_that_goes_on_is_drawn_as_a_spectator_sees_it(state):
    spectator = bs.view(state, None)
    assert (render.text(state), render.svg(state)) == (
        render.text(spectator),
        render.svg(spectator),
    )
    assert state._repr_svg_() == render.svg(spectator)
    said = render.status(state)
    assert said == render.status(bs.view(state, state.turn))
    assert render.text(state).endswith(said)
    assert not re.search("[♣♦♥♠]", said)


def test_a_match_is_shown_as_its_scoreboard():
    match = finished_match(games=2)
    for show in (render.text, render.svg, render.status):
        assert show(match) == show(bs.scoreboard(match))


def test_a_hand_has_no_status():
    with pytest.raises(TypeError, match="a State, View, Score, Scoreboard or Match"):
        render.status(cards("7H"))
