import pickle
from collections import Counter
from functools import partial
from itertools import pairwise

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env

import badam_satti as bs
from badam_satti import adapters, bots
from badam_satti.adapters import gymnasium
from badam_satti.bots._names import BOTS
from tests.adapters.twins import stock_twins
from tests.helpers import finished


@pytest.mark.parametrize("name", bs.PRESETS)
def test_gymnasiums_checker_passes_without_warnings(name):
    variant = bs.PRESETS[name]
    check_env(gymnasium.env(variant, min(4, variant.max_players), opponents=bots.heuristic_bot))


def test_the_stock_and_another_seats_draw_do_not_reach_the_learner():
    def seen(state):
        env = gymnasium.env(state.variant, 2, opponents=bots.random_bot, render_mode="ansi")
        observation, info = env.reset(options={"state": state})
        return observation.tolist(), str(info), env.render()

    assert seen(stock_twins()[0]) == seen(stock_twins()[1])


def test_the_learner_takes_the_seat_of_a_named_starter():
    env = gymnasium.env(bs.SHICHINARABE, opponents=bots.random_bot)
    starts = [bs.deal(bs.SHICHINARABE, players=4, seed=1, starter=seat) for seat in range(4)]
    assert [env.reset(options={"state": start})[1]["seat"] for start in starts] == [0, 1, 2, 3]


def test_a_learner_has_only_real_choices_from_any_seat():
    seated = set()

    def first(view, rng):
        seated.add((view.seat - env.unwrapped._seat) % 4)
        return bs.legal_moves(view)[0]

    others = [bots.random_bot, first, bots.random_bot]
    env = gymnasium.env(bs.FAN_TAN, 4, opponents=others, reward=adapters.Reward.POINTS)
    for episode in range(5):
        (seen, info), done = env.reset(seed=None if episode else 2), False
        while not done:
            assert env.action_masks().sum() > 1
            assert tuple(seen) == adapters.observation(bs.view(env.game_state, info["seat"]))
            seen, reward, done, _, info = env.step(env.action_masks().argmax())
        assert reward == bs.score(env.game_state).points[info["seat"]]
    assert seated == {2}


def test_a_learner_can_start_anywhere_and_forfeits_by_an_illegal_action(caplog):
    start = bs.deal(bs.CLASSIC, players=4, seed=7)
    env = gymnasium.env(opponents=bots.random_bot, skip_forced=False)
    assert (env.reset(options={"state": start})[1]["seat"], env.game_state) == (2, start)
    _, reward, done, _, info = env.step(0)
    assert (reward, done, info["illegal"].reason) == (-1 / 3, True, bs.Reason.MUST_OPEN)
    assert ("forfeits" in caplog.text, env.game_state) == (True, start)
    with pytest.raises(ResetNeeded):
        env.step(32)
    with pytest.raises(bs.BadamSattiError, match=r"before seat [0-3] has a choice"):
        gymnasium.env(bs.Variant(ranks=[7], max_players=4), opponents=bots.random_bot).reset()


def make(**settings):
    return gymnasium.env(bs.SHORT, opponents=bots.random_bot, **settings)


def episode(env, seed=None):
    """The seat and the whole game, which shows the deal and what the bots chose."""
    (_, info), done = env.reset(seed=seed), False
    while not done:
        _, _, done, _, info = env.step(info["action_mask"].argmax())
    return info["seat"], env.unwrapped.game_state


def test_a_seed_keeps_its_released_episode_and_fixes_the_later_ones():
    def five(env):
        return [episode(env, seed) for seed in (7, None, None, None, None)]

    played = five(make())
    seat, end = played[0]
    assert (seat, bs.replay(end)[0]) == (3, bs.deal(bs.SHORT, players=4, seed=7))
    assert (played, len(set(played))) == (five(make()), 5)


@pytest.mark.parametrize("kind", [np.random.PCG64, np.random.MT19937, np.random.Philox])
def test_setting_np_random_decides_the_episodes(kind):
    def three(env, seed):
        env.np_random = np.random.Generator(kind(seed))
        assert env.np_random_seed == -1
        return [episode(env) for _ in range(3)]

    env = make()
    first = three(env, 1)
    assert first == three(env, 1) == three(make(), 1) != three(env, 2)
    assert len(set(first)) == 3


@pytest.mark.parametrize("seeds", [[], [None], [7], [7, None, None]], ids=str)
def test_restoring_np_random_repeats_the_episodes_in_any_environment(seeds):
    env, other = make(), make()
    for seed in seeds:
        episode(env, seed)
    saved = env.np_random.bit_generator.state
    expected = [episode(env) for _ in range(3)]
    for each in env, other:
        each.np_random.bit_generator.state = saved
        assert [episode(each) for _ in range(3)] == expected


@pytest.mark.parametrize("seed", [None, 7, 2**200])
def test_np_random_seed_repeats_the_episodes(seed):
    env = make()
    first = episode(env, seed), episode(env)
    assert (episode(env, env.np_random_seed), episode(env)) == first


def test_each_seat_is_equally_likely_whatever_the_last_one_was():
    env = make(skip_forced=False)
    seats = [env.reset(seed=None if at else 1)[1]["seat"] for at in range(801)]
    counts = Counter(pairwise(seats))
    assert len(counts) == 16
    assert sum((n - 50) ** 2 / 50 for n in counts.values()) < 37.7  # chi-squared, p = 0.001


def test_copies_differ_until_the_first_reset_as_in_cartpole():
    def next_episodes(env):
        return {episode(pickle.loads(pickle.dumps(env))) for _ in range(3)}

    env = make()
    assert len(next_episodes(env)) == 3
    env.reset()
    assert len(next_episodes(env)) == 1


def test_the_id_is_registered_with_defaults():
    env = gym.make("BadamSatti-v0")
    check_env(env.unwrapped)
    assert episode(env, 1) == episode(gymnasium.env(opponents=bots.heuristic_bot), 1)
    again = gym.make(gym.envs.registration.EnvSpec.from_json(env.spec.to_json()))
    assert episode(again, 1) == episode(env, 1)


def through_json(env):
    return gym.make(gym.envs.registration.EnvSpec.from_json(env.spec.to_json()))


def outcome(env):
    """The whole game, and what it paid."""
    (_, info), done = env.reset(seed=1), False
    while not done:
        _, reward, done, _, info = env.step(info["action_mask"].argmax())
    return env.unwrapped.game_state, reward


@pytest.mark.parametrize(
    ("plain", "values"),
    [
        (
            {"variant": "cinquillo-stock", "players": 2, "reward": "points", "opponents": "tips"},
            {"variant": bs.PRESETS["cinquillo-stock"], "reward": adapters.Reward.POINTS}
            | {"opponents": bots.tips_bot},
        ),
        (
            {"variant": {"preset": "classic", "forced_play": False}, "players": 3, "seat": 1}
            | {"opponents": ["random", "heuristic"]},
            {"variant": bs.Variant(forced_play=False)}
            | {"opponents": (bots.random_bot, bots.heuristic_bot)},
        ),
    ],
)
def test_settings_can_come_from_a_file_and_a_spec_can_go_to_one(plain, values):
    built = gymnasium.env(**plain | values | {"opponents": plain["opponents"]})
    made = gym.make("BadamSatti-v0", **plain)
    expected = outcome(gym.make("BadamSatti-v0", **plain | values))
    assert expected[0].variant == values["variant"]
    for env in made, built, gymnasium.env(**plain):
        assert outcome(env) == outcome(through_json(env)) == expected
    assert through_json(built).spec.to_json() == built.spec.to_json()


@pytest.mark.parametrize("name", BOTS)
def test_each_of_our_bots_has_its_name_in_a_spec(name):
    env = gymnasium.env(opponents=name)
    assert env.spec.kwargs["opponents"] == name
    assert through_json(env).unwrapped._opponents == (BOTS[name],) * 3


def test_a_spec_with_a_bot_in_it_keeps_the_values_that_were_given():
    mine = bots.SearchBot(budget=1)
    env = gymnasium.env(players=3, opponents=iter([mine, "random"]), seat=np.int64(1))
    assert env.spec.kwargs["opponents"] == (mine, "random")
    assert (env.spec.kwargs["variant"], env.spec.kwargs["reward"]) == (
        bs.CLASSIC,
        adapters.Reward.WIN,
    )
    assert type(env.spec.kwargs["seat"]) is int


def test_make_can_change_a_spec():
    spec = gymnasium.env(opponents=bots.random_bot).spec
    assert episode(gym.make(spec, players=5), 1)[1].players == 5
    assert episode(gym.make(spec.id, variant=bs.SJUAN), 1)[1].variant == bs.SJUAN


def test_a_spec_as_release_1_1_stored_it_still_loads():
    kwargs = {"variant": bs.CLASSIC, "opponents": (bots.random_bot,) * 2, "seat": None}
    kwargs |= {"skip_forced": True, "reward": adapters.Reward.WIN, "render_mode": None}
    entry_point = "badam_satti.adapters.gymnasium:_Learner"
    env = gym.make(gym.envs.registration.EnvSpec("BadamSatti-v0", entry_point, kwargs=kwargs))
    assert episode(env, 1) == episode(gymnasium.env(players=3, opponents=bots.random_bot), 1)


@pytest.mark.filterwarnings("ignore:.*not in the possible render_modes")
@pytest.mark.parametrize("build", [gymnasium.env, partial(gym.make, "BadamSatti-v0")])
@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"reward": 1}, "reward must be one of Reward.WIN"),
        ({"reward": "point"}, "unknown reward 'point'; did you mean 'points'"),
        ({"variant": 7}, "variant must be a Variant"),
        ({"variant": "clasic"}, "unknown preset 'clasic'; did you mean 'classic'"),
        ({"variant": {"forced": False}}, "did you mean 'forced_play'"),
        ({"opponents": "x"}, "unknown bot 'x'; choose from random, tips, heuristic"),
        ({"opponents": ["tips", "tips", "tip"]}, "unknown bot 'tip'; did you mean 'tips'"),
        ({"opponents": {"tips", "random", "search"}}, "opponents must be"),
        ({"players": 9}, "players must be from 3 to 8"),
        ({"seat": 4}, "seat must be from 0 to 3"),
        ({"skip_forced": "no"}, "skip_forced must be True or False"),
        ({"render_mode": "svg"}, "render_mode must be"),
        ({"opponents": bots.SearchBot}, "a function or an instance"),
        ({"opponents": [bots.random_bot], "players": 4}, "one for each of 3 seats"),
    ],
)
def test_make_checks_its_arguments_as_env_does(build, wrong, message):
    with pytest.raises((TypeError, bs.BadamSattiError), match=message):
        build(**{"opponents": bots.random_bot} | wrong)


def test_misuse_is_explained():
    with pytest.warns(UserWarning, match="render_mode"):
        assert make().render() is None
    with pytest.raises(bs.BadamSattiError, match="these rules and 4 players"):
        make().reset(options={"state": finished(bs.CLASSIC)})


def test_the_last_mask_allows_the_pass_so_a_vector_environment_can_sample_from_it():
    envs, ended = gym.make_vec("BadamSatti-v0", 2, variant=bs.SHORT), 0
    _, info = envs.reset(seed=1)
    for _ in range(30):
        _, _, done, _, info = envs.step(info["action_mask"].argmax(axis=1))
        assert "illegal" not in info
        assert np.array_equal(envs.call("action_masks"), info["action_mask"])
        for mask in info["action_mask"][done]:
            assert mask.nonzero()[0].tolist() == [52]
            ended += 1
    assert ended > 4
