"""Names are kept where a game is kept, and take no part in any number."""

import pytest

import badam_satti as bs
from badam_satti import adapters, bots
from badam_satti.adapters import gymnasium, openspiel, pettingzoo

NAMES = "Asha", "Ravi", "Meena", "Kabir"
NAMED, PLAIN = (bs.deal(bs.SJUAN, players=players, seed=1) for players in (NAMES, 4))


def test_an_observation_and_a_policy_do_not_depend_on_names():
    assert adapters.observation(bs.view(NAMED, "Ravi")) == adapters.observation(bs.view(PLAIN, 1))
    table = [adapters.policy_bot(lambda observation, mask: mask.index(1))] * 4
    assert bots.play_game(NAMED, table).history == bots.play_game(PLAIN, table).history


def test_the_environments_play_a_named_game_and_show_its_names():
    alone = gymnasium.env(bs.SJUAN, opponents="heuristic", render_mode="ansi")
    together = pettingzoo.env(bs.SJUAN, render_mode="ansi")
    seen = []
    for start in PLAIN, NAMED:
        together.reset(options={"state": start})
        seen.append((alone.reset(options={"state": start})[0].tolist(), together.state().tolist()))
    assert seen[0] == seen[1]
    for env in alone, together:
        assert env.game_state.names == NAMES
        assert "Kabir" in env.render()


def test_openspiel_holds_a_named_game_by_its_seats():
    assert openspiel.from_spiel(openspiel.to_spiel(NAMED)) == PLAIN


@pytest.mark.parametrize(
    "make",
    [pettingzoo.env, openspiel.game, lambda *rules: gymnasium.env(*rules, opponents="random")],
)
def test_names_in_place_of_the_number_of_players_are_refused_and_not_dropped(make):
    with pytest.raises(TypeError, match="players must be a whole number"):
        make(bs.CLASSIC, NAMES)
