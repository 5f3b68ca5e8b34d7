import copy
import os
import pickle
import shutil
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import attrs
import numpy as np
import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

import badam_satti as bs
from badam_satti import adapters, bots, testing
from badam_satti._model.variant import longest_game
from badam_satti._rules.internals import mask_of
from badam_satti.adapters._rewards import bounds, rewards
from badam_satti.batch import Games, _choosing, _playing
from docs.examples import search
from tests.adapters.twins import stock_twins
from tests.helpers import finished, game


def one_pack_states(*, max_ranks=13, over):
    rules = testing.variants(max_ranks=max_ranks, two_packs=False)
    return testing.states(rules, over=over, resignations=True)


def random_actions(games, rng):
    return (rng.random(games.masks.shape) * games.masks).argmax(axis=1)


def assert_hands(games, states):
    masks = games.hands() @ (1 << np.arange(52))
    assert masks.tolist() == [list(map(mask_of, state.hands)) for state in states]


def all_states(games):
    return [games.state(i) for i in range(len(games.turn))]


def assert_in_step(games, reward, steps, pick=random_actions):
    """Step the core beside the engine, and return how many games ended."""
    rng, ended = np.random.default_rng(1), 0
    states = all_states(games)
    for _ in range(steps):
        views = [bs.view(state, state.turn) for state in states]
        assert games.turn.tolist() == [state.turn for state in states]
        assert games.masks.tolist() == [list(adapters.action_mask(seen)) for seen in views]
        assert games.observations.tolist() == [list(adapters.observation(seen)) for seen in views]
        assert_hands(games, states)
        actions = pick(games, rng)
        paid, done = games.step(actions)
        assert games.done.tolist() == done.tolist()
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
    assert states == all_states(games)
    return ended


def engine(variant, players, size, reward=adapters.Reward.WIN, **options):
    try:
        return Games(variant, players=players, size=size, seed=1, reward=reward, **options)
    except bs.BadamSattiError as error:
        assert "ends every such game" in str(error)  # noqa: PT017
        assert all(bs.deal(variant, players=players, seed=seed).is_over for seed in range(20))
        reject()


@given(testing.variants(two_packs=False), st.integers(0, 10), st.sampled_from(adapters.Reward))
@settings(max_examples=2 * settings.default.max_examples)
def test_generated_variants_step_as_in_the_core(variant, more, reward):
    players = min(variant.min_players + more, variant.max_players)
    assert_in_step(engine(variant, players, 2, reward), reward, 12 * len(variant.ranks))


@pytest.mark.parametrize("name", bs.PRESETS)
@pytest.mark.parametrize("reward", adapters.Reward)
def test_presets_step_as_in_the_core(name, reward):
    variant = bs.PRESETS[name]
    assert assert_in_step(engine(variant, min(4, variant.max_players), 4, reward), reward, 160) >= 4


@given(one_pack_states(max_ranks=7, over=False), st.sampled_from(adapters.Reward))
def test_games_go_on_from_given_states(state, reward):
    games = engine(state.variant, state.players, 3, reward)
    untouched = games.state(1)
    games.reset({0: state, 2: state})
    assert [games.state(i) for i in range(3)] == [state, untouched, state]
    assert_in_step(games, reward, 60)


@pytest.mark.parametrize("variant", bs.PRESETS.values(), ids=bs.PRESETS)
def test_many_states_are_loaded_at_once(variant):
    played = [bs.replay(finished(variant, seed=seed))[:-1] for seed in (1, 2)]
    states = [*played[0][::3], *played[1][::-3], *played[0][:9]]
    games = engine(variant, states[0].players, len(states), adapters.Reward.POINTS)
    games.reset(states)
    games.reset({})
    assert all_states(games) == states
    assert assert_in_step(games, adapters.Reward.POINTS, 8)


def test_a_game_goes_on_from_the_starter_that_was_named():
    games = engine(bs.SHICHINARABE, 4, 4)
    games.reset([bs.deal(bs.SHICHINARABE, players=4, seed=1, starter=seat) for seat in range(4)])
    assert games.turn.tolist() == [0, 1, 2, 3]
    assert assert_in_step(games, adapters.Reward.WIN, 100) >= 4


def test_the_stock_and_another_seats_draw_reach_no_output():
    games = engine(bs.CINQUILLO_STOCK, 2, 2)
    games.reset(stock_twins())
    assert games.turn.tolist() == [0, 0]
    choices = map(games.choose, [bots.heuristic_bot, bots.points_bot])
    for array in games.observations, games.masks, *choices:
        assert np.array_equal(array[0], array[1])
    assert not np.array_equal(*games.hands())


@given(one_pack_states(max_ranks=5, over=False), st.sampled_from(adapters.Reward))
def test_without_autoreset_a_finished_game_stays_and_is_paid_once(state, reward):
    games = engine(state.variant, state.players, 3, reward, autoreset=False)
    games.reset({1: state})
    paid = np.zeros((3, state.players), np.float32)
    while not games.done.all():
        paid += games.step(games.choose(bots.random_bot))[0]
    ends = all_states(games)
    for bot in bots.heuristic_bot, bots.random_bot:
        again, done = games.step(games.choose(bot))
        assert (again.any(), done.all(), all_states(games)) == (False, True, ends)
    for i, end in enumerate(ends):
        last = end.history[-1].seat
        assert paid[i].tolist() == np.float32(rewards(end, reward)).tolist()
        assert (games.turn[i], games.masks[i].nonzero()[0].tolist()) == (last, [52])
        assert tuple(games.observations[i]) == adapters.observation(bs.view(end, last))
    assert_hands(games, ends)


@pytest.mark.parametrize("variant", [bs.SHORT, bs.SHICHINARABE, bs.CINQUILLO_STOCK])
def test_reset_with_no_states_deals_every_game_afresh(variant):
    def after_reset(**options):
        games = engine(variant, variant.min_players, 4, **options)
        games.reset({0: bs.deal(variant, players=variant.min_players, seed=1)})
        before = all_states(games)
        while not games.done[1:].any():
            games.step(games.choose(bots.points_bot))
        games.reset()
        fresh = all_states(games)
        assert len({*before, *fresh}) == 8
        assert not games.done.any()
        assert not any(state.history for state in fresh)
        return games

    assert all_states(after_reset(autoreset=False)) == all_states(after_reset(autoreset=False))
    assert assert_in_step(after_reset(), adapters.Reward.WIN, 100) >= 4


@pytest.mark.parametrize("copies", [True, False])
def test_a_finished_game_refuses_a_card_and_can_be_replaced(copies):
    games = engine(bs.SHORT, 4, 3, autoreset=False, copy=copies)
    start = games.state(0)
    while not games.done.all():
        _, done = games.step(games.choose(bots.heuristic_bot))
    with pytest.raises(bs.IllegalMoveError, match=r"game 1: action 32 .* over.* Send the pass"):
        games.step([52, 32, 52])
    games.reset({0: start})
    assert games.done.tolist() == [False, True, True]
    games.copy_from([1, 0, 2])
    assert games.done.tolist() == copy.copy(games).done.tolist() == [True, False, True]
    assert done.all()  # what `step` returned lasts at least until the next step


@given(
    one_pack_states(max_ranks=6, over=False), st.lists(st.integers(0, 3), min_size=4, max_size=4)
)
@settings(max_examples=settings.default.max_examples // 2)
def test_copies_are_of_the_games_as_they_were(state, sources):
    games = engine(state.variant, state.players, 4)
    games.reset({1: state})
    run(games, 5)
    before = all_states(games)
    games.copy_from(np.array(sources, np.uint64))
    assert all_states(games) == [before[source] for source in sources]
    assert_in_step(games, adapters.Reward.WIN, 20)


def test_copies_have_their_own_later_deals_and_the_random_bot_does_not_change_those():
    def next_deals(ask):
        games = engine(bs.SHORT, 4, 3)
        games.copy_from([0, 0, 0])
        while not games.step(games.choose(bots.heuristic_bot))[1].all():
            ask(games)
        return all_states(games)

    deals = next_deals(lambda games: None)
    assert len(set(deals)) == 3
    assert next_deals(lambda games: games.choose(bots.random_bot)) == deals


@pytest.mark.parametrize(
    ("sources", "words"),
    [
        ([1, 3, 0], r"sources\[1\] must be from 0 to 2, not 3"),
        ([1, 0, -1], r"sources\[2\] must be from 0 to 2, not -1"),
        (np.array([2**64 - 1, 0, 0], np.uint64), r"sources\[0\] must be from 0 to 2"),
        ([1, 0], "sources must be 3 whole numbers.*there are 2"),
        ([[1], [0], [0]], r"shape \(3, 1\)"),
        ([True, False, True], "bool"),
        ([1.0, 0.0, 0.0], "float64"),
        (1, "sources must be 3 whole numbers"),
    ],
)
def test_bad_sources_change_no_game(sources, words):
    games = engine(bs.SHORT, 4, 3)
    before = all_states(games)
    with pytest.raises(bs.BadamSattiError, match=words):
        games.copy_from(sources)
    assert all_states(games) == before


def assert_chooses_as_the_heuristic(games, steps):
    """Random moves come in between, to reach positions that the heuristic would avoid."""
    rng, states = np.random.default_rng(1), all_states(games)
    for _ in range(steps):
        views = [bs.view(state, state.turn) for state in states]
        for bot in bots.points_bot, bots.heuristic_bot:
            chosen = games.choose(bot)
            assert list(map(adapters.move_of, chosen)) == [bot(seen, None) for seen in views]
        actions = np.where(rng.random(len(states)) < 0.5, chosen, random_actions(games, rng))
        done = games.step(actions)[1]
        for i, move in enumerate(map(adapters.move_of, actions)):
            states[i] = games.state(i) if done[i] else bs.apply_move(states[i], move)


@given(one_pack_states(over=False))
@settings(max_examples=2 * settings.default.max_examples)
def test_the_compiled_heuristic_picks_the_heuristics_move(state):
    games = engine(state.variant, state.players, 3)
    games.reset({0: state})
    assert_chooses_as_the_heuristic(games, 40)


RARE_RULES = {
    "discard-link": attrs.evolve(bs.PAI_QI, wrap=bs.Wrap.LINK, start_rank=3),
    "discard-order": attrs.evolve(bs.PAI_QI, build_order=bs.BuildOrder.BOTH_FIRST),
    "gift-tunnel": attrs.evolve(bs.SJUAN, wrap=bs.Wrap.TUNNEL, ranks=[*range(2, 14), 1]),
    "stranded-link": attrs.evolve(bs.SHICHINARABE, wrap=bs.Wrap.LINK, pass_limit=1),
}


@pytest.mark.parametrize("name", [*bs.PRESETS, *RARE_RULES])
def test_the_compiled_heuristic_picks_the_heuristics_move_in_whole_games(name):
    variant = RARE_RULES.get(name) or bs.PRESETS[name]
    assert_chooses_as_the_heuristic(engine(variant, variant.min_players, 30), 90)


def test_the_compiled_random_bot_gives_each_legal_move_an_equal_chance():
    state = game(bs.Variant(forced_play=False), "7H 2C", "6H 8H 7C 3C", ..., moves="7H")
    games = engine(state.variant, 3, 4000)
    games.reset([state] * 4000)
    first, second = games.choose(bots.random_bot), games.choose(bots.random_bot)
    counts = Counter(zip(map(adapters.move_of, first), second, strict=True))
    assert {move for move, _ in counts} == set(bs.legal_moves(state))
    assert len(counts) == 16
    assert sum((n - 250) ** 2 / 250 for n in counts.values()) < 37.7  # chi-squared, p = 0.001


def test_the_search_example_gives_the_same_result_in_threads(monkeypatch):
    monkeypatch.setattr(search, "GUESSES", 10)
    table, options = [search.search_bot] + [bots.heuristic_bot] * 3, {"deals": 4, "seed": 1}
    with ThreadPoolExecutor(4) as pool:
        threaded = bots.compare(bs.SHORT, table, executor=pool, **options)
    assert threaded == bots.compare(bs.SHORT, table, **options)


def test_other_bots_are_refused():
    games = engine(bs.SHORT, 4, 1)
    with pytest.raises(bs.BadamSattiError, match=r"only bots.heuristic_bot, .*not SearchBot"):
        games.choose(bots.SearchBot())
    with pytest.raises(TypeError, match=r"bot must be bots.heuristic_bot, .*not 'heuristic'"):
        games.choose("heuristic")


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


# Add a field here when the engine can play it. Until then, `rules_of` must refuse it.
COMPILED = (
    {"ranks", "start_rank", "opening", "opening_suit", "forced_play", "sevens_first", "end"}
    | {"direction", "min_players", "max_players", "scoring", "build_order", "wrap", "pass_limit"}
    | {"extra_turn", "several_cards", "on_pass", "hand_size"}
)


def test_every_field_is_compiled_or_refused():
    assert set(attrs.fields_dict(bs.Variant)) == COMPILED | {"two_packs"}
    with pytest.raises(bs.BadamSattiError, match="52 cards"):
        Games(bs.Variant(two_packs=True), players=4, size=1, seed=1)


def test_all_rules_share_one_compiled_engine():
    for variant in *bs.PRESETS.values(), *RARE_RULES.values():
        games = engine(variant, variant.max_players, 2, adapters.Reward.POINTS)
        for bot in bots.heuristic_bot, bots.points_bot:
            games.step(games.choose(bot))
    for loop in _playing.step, _choosing.choose_by_heuristic:
        assert len(loop.__wrapped__.signatures) == 1


def run(games, steps=150):
    rng, outputs = np.random.default_rng(1), []
    for _ in range(steps):
        arrays = *games.step(random_actions(games, rng)), games.turn, games.masks
        arrays += games.choose(bots.random_bot), games.choose(bots.heuristic_bot)
        outputs.append(b"".join(array.tobytes() for array in arrays))
    return outputs, games.observations.tobytes()


def test_a_seed_gives_the_same_games_with_any_threads_and_in_any_copy():
    def fresh(**options):
        return Games(bs.SJUAN, players=5, size=50, **{"seed": 1} | options)

    games = fresh()
    copies = pickle.loads(pickle.dumps(games)), copy.copy(games)
    expected = run(games)
    assert all(run(each) == expected for each in (*copies, fresh(threads=3), fresh(threads=64)))
    assert run(fresh(copy=False)) == run(fresh(copy=False, threads=2)) == expected
    assert run(fresh(observations=False)) == (expected[0], b"")
    assert run(fresh(seed=2)) != expected
    assert (
        str(Games(bs.SHORT, players=4, size=1, seed=1).state(0).hands[0]) == "6♣ 8♣ 5♦ 9♦ 5♥ 7♥ 10♥"
    )


@pytest.mark.slow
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
        ([good, bs.deal(bs.CLASSIC, players=4, seed=1)], "game 1 must have these rules"),
    ]:
        with pytest.raises(bs.BadamSattiError, match=words):
            games.reset(states)
        assert games.state(0) == before
    with pytest.raises(bs.BadamSattiError, match="size, under these rules, must be"):
        Games(bs.Variant(max_players=52, pass_limit=1000), players=52, size=10**7, seed=1)


def given_out(games):
    return games.turn, games.masks, games.observations, games.done


@pytest.mark.parametrize("threads", [1, 2])
def test_an_array_that_was_given_out_never_changes(threads):
    games, kept = engine(bs.SHORT, 4, 6, threads=threads), []
    changes = [lambda: games.step(games.choose(bots.random_bot))] * 40 + [
        lambda: games.copy_from([5, 4, 3, 2, 1, 0]),
        lambda: games.reset({0: bs.deal(bs.SHORT, players=4, seed=1)}),
        games.reset,
    ]
    for change in changes * 2:
        arrays = *(change() or ()), *given_out(games), games.hands()
        kept += [(array, array.copy()) for array in arrays]
    assert all(np.array_equal(*pair) for pair in kept)


def test_without_copies_the_arrays_are_used_again():
    games = engine(bs.SHORT, 4, 3, copy=False)
    first, second = (
        (*games.step(games.choose(bots.random_bot)), *given_out(games)) for _ in range(2)
    )
    assert all(map(np.shares_memory, first, second))
    with pytest.raises(TypeError, match="copy must be True or False"):
        engine(bs.SHORT, 4, 3, copy=None)


def test_engines_with_no_seed_have_their_own_deals():
    assert len({Games(bs.CLASSIC, players=4, size=1).state(0) for _ in range(3)}) == 3


def test_a_given_game_keeps_its_names_and_they_reach_no_output():
    named = bs.deal(bs.SHORT, players=["Asha", "Ravi", "Meena", "Kabir"], seed=1)
    games = engine(bs.SHORT, 4, 2, autoreset=False)
    games.reset([named, bs.deal(bs.SHORT, players=4, seed=1)])
    while not games.done.all():
        arrays = *games.step(games.choose(bots.heuristic_bot)), *given_out(games)
        assert all(np.array_equal(*array) for array in arrays)
    assert bs.replay(games.state(0))[0] == named


@pytest.mark.parametrize("copies", [True, False])
def test_the_arrays_can_be_shared_without_a_copy(copies):
    games = Games(bs.CLASSIC, players=4, size=5, seed=1, copy=copies)
    arrays = *games.step([32] * 5), *given_out(games)
    assert all(
        a.ctypes.data % 64 == 0 and a.flags.c_contiguous and a.flags.writeable for a in arrays
    )
    assert np.shares_memory(np.from_dlpack(arrays[4]), games.observations)


@pytest.mark.parametrize(("cores", "size", "threads"), [(1, 50_000, 1), (8, 50_000, 3), (8, 99, 1)])
def test_the_default_threads_follow_the_cpu_affinity(monkeypatch, cores, size, threads):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(cores)), raising=False)
    assert len(engine(bs.SHORT, 4, size, observations=False)._parts) == threads


def test_it_says_so_when_numba_is_turned_off():
    code = "import badam_satti.batch as b, badam_satti as bs; "
    code += "b.Games(bs.SHORT, players=4, size=1, seed=1)"
    env = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    failed = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, text=True)
    assert failed.stderr.endswith("runs only when compiled; unset NUMBA_DISABLE_JIT\n")


PLAY = """
import badam_satti as bs
from badam_satti import bots
from badam_satti.batch import Games, _playing
for variant in bs.PRESETS.values():
    games = Games(variant, players=variant.max_players, size=20, seed=1)
    for bot in [bots.heuristic_bot, bots.points_bot, bots.random_bot] * 70:
        games.step(games.choose(bot))
        games.hands()
print(len(_playing.step.__wrapped__.stats.cache_hits))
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
        env = {k: v for k, v in os.environ.items() if k != "NUMBA_CACHE_DIR"} | env
        return int(subprocess.check_output([sys.executable, "-c", PLAY], cwd=tmp_path, env=env))

    assert [hits(tmp_path / home) for home in ("file", "home", "home")] == [0, 0, 1]
    with (tmp_path / "badam_satti/batch/_records.py").open("a") as other_file:
        other_file.write("# A change in any file must not leave old code in use.\n")
    assert hits(tmp_path / "home") == 0
