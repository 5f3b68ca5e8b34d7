import copy
import pickle
from collections import Counter
from functools import partial

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test
from pettingzoo.test.state_test import test_state_space as check_state_space

import badam_satti as bs
from badam_satti import adapters
from badam_satti.adapters import pettingzoo
from tests.adapters.twins import stock_twins
from tests.helpers import finished


@pytest.mark.parametrize("name", bs.PRESETS)
def test_pettingzoos_own_tests_pass_without_warnings(name, capsys):
    make = partial(pettingzoo.env, bs.PRESETS[name], min(4, bs.PRESETS[name].max_players))
    api_test(make(), num_cycles=200)
    seed_test(make)
    render_test(make)
    check_state_space(env := make())
    env.reset(seed=1)
    assert env.state() in env.state_space
    assert "Passed API test" in capsys.readouterr().out


def test_an_episode_is_the_game_of_its_seed():
    env, end = (
        pettingzoo.env(bs.SHICHINARABE, render_mode="ansi"),
        finished(bs.SHICHINARABE, seed=5),
    )
    env.reset(seed=5)
    with pytest.raises(bs.IllegalMoveError):
        env.step(0)
    for turn in end.history:
        assert env.agent_selection == f"player_{turn.seat}"
        for waiting in set(env.agents) - {env.agent_selection}:
            assert env.observe(waiting)["action_mask"].nonzero()[0].tolist() == [52]
        env.step(np.int64(adapters.action_of(turn.move)))
    assert "The game is over." in env.render()
    for agent in env.agent_iter():
        _, reward, done, _, info = env.last()
        place = bs.score(end).places[int(agent[-1])]
        assert (done, info["place"], reward) == (True, place, 1 if place == 1 else -1 / 3)
        env.step(None)


@pytest.mark.parametrize("variant", ["fan-tan", {"preset": "fan-tan"}, bs.to_dict(bs.FAN_TAN)])
def test_the_variant_and_the_reward_can_come_from_a_file(variant):
    env, end = pettingzoo.env(variant, reward="points"), finished(bs.FAN_TAN)
    env.reset(options={"state": end})
    assert tuple(env.rewards.values()) == bs.score(end).points


def test_a_game_that_ends_at_the_deal_is_an_episode_too():
    env = pettingzoo.env(bs.Variant(ranks=[7], opening=bs.Opening.LAID_OUT, max_players=4))
    env.reset(seed=1)
    assert all(env.terminations.values())


def test_truncated_agents_leave_by_dead_steps():
    env = pettingzoo.env()
    env.reset(seed=1)
    env.unwrapped.truncations = dict.fromkeys(env.agents, True)
    for _ in env.agent_iter(4):
        env.step(None)
    assert (env.agents, env.game_state.history) == ([], ())
    assert Counter(env.observation_space("player_0")["observation"].high) == {1: 649, 4: 1, 52: 4}


def test_what_the_caller_kept_from_the_last_move_stays_as_it_was():
    env = pettingzoo.env(bs.SHORT)
    env.reset(options={"state": finished(bs.SHORT)})
    kept = env.agents, env.rewards, env.terminations, env.truncations, env.infos
    before = copy.deepcopy(kept)
    for _ in env.agent_iter():
        env.step(None)
    assert (env.agents, kept) == ([], before)


def next_deals(env):
    copies = [pickle.loads(pickle.dumps(env)) for _ in range(3)]
    return {(each.reset(), each.game_state)[1] for each in copies}


def test_copies_differ_unless_the_environment_was_seeded():
    env = pettingzoo.env()
    assert len(next_deals(env)) == 3
    env.reset()
    assert len(next_deals(env)) == 3
    env.reset(seed=1)
    assert len(next_deals(env)) == 1


def test_misuse_is_explained():
    env = pettingzoo.env()
    env.reset()
    with pytest.warns(UserWarning, match="render_mode"):
        assert env.render() is None
    with pytest.raises(bs.BadamSattiError, match="these rules and 4 players"):
        env.reset(options={"state": finished(bs.SHORT)})
    with pytest.raises(bs.BadamSattiError, match="render_mode must be"):
        pettingzoo.env(render_mode="rgb_array")
    with pytest.raises(bs.BadamSattiError, match="unknown preset 'shor'; did you mean 'short'"):
        pettingzoo.env("shor")
    with pytest.raises(bs.BadamSattiError, match="unknown reward 'x'; choose from win, place"):
        pettingzoo.env(reward="x")


def test_a_seed_is_followed_by_the_released_deals():
    env, hands = pettingzoo.env(bs.SHORT), []
    for seed in 7, None, None:
        env.reset(seed=seed)
        hands.append(str(env.game_state.hands[0]))
    assert hands == ["10♣ 4♦ 7♦ 5♥ 5♠ 6♠ 7♠", "5♣ 6♣ 4♦ 6♦ 10♦ 4♥ 5♠", "5♣ 4♦ 7♦ 5♥ 4♠ 6♠ 8♠"]


def critic_sees(state):
    env = pettingzoo.env(state.variant, state.players)
    env.reset(options={"state": state})
    assert env.state() in env.state_space
    return env.state().tolist()


@pytest.mark.parametrize("variant", [bs.CLASSIC, bs.SJUAN, bs.PAI_QI], ids=["-", "gift", "discard"])
def test_the_state_is_a_spectators_observation_and_then_the_hidden_cards(variant):
    state = bs.replay(finished(variant))[-8]
    assert any(state.discards) == (variant is bs.PAI_QI)
    piles = state.hands + (state.discards if variant is bs.PAI_QI else ())
    hidden = [card in pile for pile in piles for card in bs.CLASSIC.pack]
    assert critic_sees(state) == [*adapters.observation(bs.view(state, None)), *hidden]


def test_only_the_state_shows_the_stock():
    def seen(state):
        env = pettingzoo.env(state.variant, 2, render_mode="ansi")
        env.reset(options={"state": state})
        return [array.tolist() for array in env.observe("player_0").values()], env.render()

    one, other = stock_twins()
    assert seen(one) == seen(other)
    places = dict(zip(bs.CLASSIC.pack, critic_sees(one)[-52:], strict=True))
    assert [places.pop(card) for card in one.stock] == list(range(1, 20))
    assert not any(places.values())


def test_a_named_starter_acts_first():
    env = pettingzoo.env(bs.SHICHINARABE)
    for seat in range(4):
        env.reset(options={"state": bs.deal(bs.SHICHINARABE, players=4, seed=1, starter=seat)})
        assert env.agent_selection == f"player_{seat}"
