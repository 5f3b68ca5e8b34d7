import copy
import os
import pickle
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import attrs
import numpy as np
import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

import badam_satti as bs
from badam_satti import adapters
from badam_satti._model.variant import longest_game
from badam_satti.adapters._rewards import bounds, rewards
from badam_satti.batch import Games, _tables
from badam_satti.testing import variants
from tests.helpers import any_states, finished


def random_actions(games, rng):
    return (rng.random(games.masks.shape) * games.masks).argmax(axis=1)


def assert_in_step(games, reward, steps, pick=random_actions):
    """Step the core beside the engine, and return how many games ended."""
    rng, ended = np.random.default_rng(1), 0
    states = [games.state(i) for i in range(len(games.turn))]
    for _ in range(steps):
        views = [bs.view(state, state.turn) for state in states]
        assert games.turn.tolist() == [state.turn for state in states]
        assert games.masks.tolist() == [list(adapters.action_mask(seen)) for seen in views]
        assert games.observations.tolist() == [list(adapters.observation(seen)) for seen in views]
        actions = pick(games, rng)
        paid, done = games.step(actions)
        for i, action in enumerate(actions):
            state = states[i] = bs.apply_move(states[i], adapters.move_of(action))
            assert done[i] == state.is_over
            expected = rewards(state, reward) if done[i] else [0] * state.players
            assert paid[i].tolist() == np.float32(expected).tolist()
            if done[i]:
                lowest, highest = bounds(reward, state.variant, state.players)
                assert lowest <= min(expected) <= max(expected) <= highest
                assert len(state.history) <= longest_game(state.variant, state.players)
                ended, states[i] = ended + 1, games.state(i)
                assert not states[i].history
    assert states == [games.state(i) for i in range(len(states))]
    return ended


def engine(variant, players, size, reward):
    try:
        return Games(variant, players=players, size=size, seed=1, reward=reward)
    except bs.BadamSattiError as error:
        assert "ends every such game" in str(error)  # noqa: PT017
        assert all(bs.deal(variant, players=players, seed=seed).is_over for seed in range(20))
        reject()


@given(variants(format=2), st.integers(0, 10), st.sampled_from(adapters.Reward))
@settings(max_examples=2 * settings.default.max_examples)
def test_generated_variants_step_as_in_the_core(variant, more, reward):
    players = min(variant.min_players + more, variant.max_players)
    assert_in_step(engine(variant, players, 2, reward), reward, 12 * len(variant.ranks))


@pytest.mark.parametrize("name", bs.PRESETS)
@pytest.mark.parametrize("reward", adapters.Reward)
def test_presets_step_as_in_the_core(name, reward):
    assert assert_in_step(engine(bs.PRESETS[name], 4, 4, reward), reward, 160) >= 4


@given(any_states(max_ranks=7, over=False), st.sampled_from(adapters.Reward))
def test_games_go_on_from_given_states(state, reward):
    games = engine(state.variant, state.players, 3, reward)
    untouched = games.state(1)
    games.reset({0: state, 2: state})
    assert [games.state(i) for i in range(3)] == [state, untouched, state]
    assert_in_step(games, reward, 60)


@pytest.mark.parametrize(
    "rules", [{"pass_limit": 300}, {}, {"forced_play": True, "on_pass": bs.OnPass.GIFT}], ids=str
)
def test_the_longest_games_fit(rules):
    def pass_or_give_what_fits(games, _):
        liking = np.c_[1 + games.observations[:, 156:208], np.full(len(games.turn), 3)]
        return (games.masks * liking).argmax(axis=1)

    variant = bs.Variant(ranks=[6, 7, 8], end=bs.End.PLAY_OUT, **{"forced_play": False} | rules)
    games = Games(variant, players=3, size=2, seed=1)
    assert assert_in_step(games, adapters.Reward.WIN, 950, pass_or_give_what_fits) >= 2


def test_every_field_is_compiled_or_refused_by_name(monkeypatch):
    assert set(attrs.fields_dict(bs.Variant)) == _tables.COMPILED
    monkeypatch.setattr(_tables, "COMPILED", _tables.COMPILED - {"extra_turn"})
    with pytest.raises(bs.BadamSattiError, match="can't play extra_turn"):
        Games(bs.SJUAN, players=4, size=1, seed=1)


def run(games, steps=150):
    rng, outputs = np.random.default_rng(1), []
    for _ in range(steps):
        arrays = *games.step(random_actions(games, rng)), games.turn, games.masks
        outputs.append(b"".join(array.tobytes() for array in arrays))
    return outputs, games.observations.tobytes()


def test_a_seed_gives_the_same_games_with_any_threads_and_in_any_copy():
    def fresh(**options):
        return Games(bs.SJUAN, players=5, size=50, **{"seed": 1} | options)

    games = fresh()
    copies = pickle.loads(pickle.dumps(games)), copy.copy(games)
    expected = run(games)
    assert all(run(each) == expected for each in (*copies, fresh(threads=3), fresh(threads=64)))
    assert run(fresh(observations=False)) == (expected[0], b"")
    assert run(fresh(seed=2)) != expected
    assert (
        str(Games(bs.SHORT, players=4, size=1, seed=1).state(0).hands[0]) == "6♣ 8♣ 5♦ 9♦ 5♥ 7♥ 10♥"
    )


def test_every_deal_of_a_small_pack_is_equally_likely():
    games = Games(bs.Variant(ranks=[7, 8], min_players=2), players=2, size=7000, seed=1)
    for _ in range(2):  # the first deals, and then some that follow games
        counts = Counter(bs.replay(games.state(i))[0].hands for i in range(7000))
        assert len(counts) == 70
        assert sum((n - 100) ** 2 / 100 for n in counts.values()) < 111  # chi-squared, p = 0.001
        run(games, 200)


@pytest.mark.parametrize(
    ("actions", "words"),
    [
        ([32, 0, 32], "game 1: action 0 is illegal"),
        ([32, 32, 53], "game 2: an action must be from 0 to 52"),
        ([-1, 32, 32], "game 0: an action"),
        (np.array([32, 2**63 + 32, 32], np.uint64), "game 1"),
        ([32, 32], "must be 3 whole numbers.*there are 2"),
        (range(10**12), "must be 3 whole numbers"),
        (np.full((3, 1), 32), r"shape \(3, 1\)"),
        (np.full(3, 32.0), "float64"),
        (np.ones(3, bool), "bool"),
        ([32, [32], 32], "must be 3 whole numbers"),
        ([32, 2**70, 32], "object"),
        (None, "must be 3 whole numbers"),
        (np.array(32), "must be 3 whole numbers"),
    ],
)
def test_a_bad_action_moves_no_game(actions, words):
    games = Games(bs.CLASSIC, players=4, size=3, seed=1)
    games.masks[:], games.turn[:] = True, 99  # neither is read back
    with pytest.raises(bs.BadamSattiError, match=words) as caught:
        games.step(actions)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
    assert not any(games.state(i).history for i in range(3))
    games.step(np.full(6, 32, ">i2")[::2])
    assert all(len(games.state(i).history) == 1 for i in range(3))


def test_a_bad_start_changes_no_game():
    games, good = Games(bs.SHORT, players=4, size=2, seed=1), bs.deal(bs.SHORT, players=4, seed=1)
    before = games.state(0)
    for states, words in [
        ([good], "one for each of the 2"),
        ({2: good}, "from 0 to 1"),
        ([good, finished(bs.SHORT)], "game 1 is over"),
        ([good, bs.deal(bs.CLASSIC, players=4, seed=1)], "these rules"),
    ]:
        with pytest.raises(bs.BadamSattiError, match=words):
            games.reset(states)
        assert games.state(0) == before
    with pytest.raises(bs.BadamSattiError, match="size, under these rules, must be"):
        Games(bs.Variant(max_players=52, pass_limit=1000), players=52, size=10**7, seed=1)


def test_the_arrays_can_be_shared_without_a_copy():
    games = Games(bs.CLASSIC, players=4, size=5, seed=1)
    arrays = games.turn, games.masks, games.observations, *games.step([32] * 5)
    assert all(
        a.ctypes.data % 64 == 0 and a.flags.c_contiguous and a.flags.writeable for a in arrays
    )
    assert np.shares_memory(np.from_dlpack(arrays[2]), games.observations)


PLAY = """
import badam_satti as bs, numpy as np
from badam_satti.batch import Games, _kernel
for variant in bs.PRESETS.values():
    games = Games(variant, players=4, size=20, seed=1)
    for _ in range(200):
        games.step(games.masks.argmax(1))
print(len(_kernel.step.stats.cache_hits))
"""


@pytest.mark.slow
def test_it_is_cached_stays_in_bounds_and_runs_where_nothing_can_be_written(tmp_path):
    shutil.copytree(
        Path(bs.__file__).parent, tmp_path / "badam_satti", ignore=lambda *_: ["__pycache__"]
    )
    (tmp_path / "badam_satti/batch/__pycache__").touch()  # so that even root can't write there
    (tmp_path / "file").touch()

    def hits(home):
        env = {"HOME": str(home), "XDG_CACHE_HOME": str(home), "NUMBA_BOUNDSCHECK": "1"}
        return subprocess.check_output(
            [sys.executable, "-c", PLAY], cwd=tmp_path, env=os.environ | env
        )

    assert [int(hits(tmp_path / home)) for home in ("file", "home", "home")] == [0, 0, 1]
