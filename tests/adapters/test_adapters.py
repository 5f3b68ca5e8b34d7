import copy
import json
import pickle
import random
from collections import Counter
from functools import partial
from operator import le
from pathlib import Path

import attrs
import numpy as np
import pyspiel
import pytest
from absl import flags
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from hypothesis import given, settings
from open_spiel.python.algorithms import generate_playthrough, ismcts, mcts
from pettingzoo.test import api_test, render_test, seed_test
from pettingzoo.test.state_test import test_state_space as check_state_space

import badam_satti as bs
from badam_satti import adapters, bots
from badam_satti.adapters import gymnasium, openspiel, pettingzoo
from badam_satti.adapters._encoding import highest
from badam_satti.testing import states
from tests.helpers import ALL_MOVES, RELEASED, any_states, finished, game, play

HOUSE = bs.Variant(ranks=range(5, 10), opening=bs.Opening.ANY_HOLDER, forced_play=False)
GIFTS = bs.Variant(ranks=range(5, 10), on_pass=bs.OnPass.GIFT)
TINY = bs.Variant(ranks=[7, 8], min_players=2)
HERE = Path(__file__).parent


def ismcts_bot(view, rng, simulations=100):
    """OpenSpiel's own Python ISMCTS, with random roll-outs, as one of our bots."""
    moves = bs.legal_moves(view)
    if len(moves) == 1:
        return moves[0]
    state = openspiel.to_spiel(bs.sample(view, rng))
    luck = np.random.RandomState(rng.getrandbits(32))
    evaluator = mcts.RandomRolloutEvaluator(random_state=luck)
    bot = ismcts.ISMCTSBot(state.get_game(), evaluator, 1.4, simulations, random_state=luck)
    sampler = pyspiel.UniformProbabilitySampler(rng.getrandbits(31), 0.0, 1.0)
    bot.set_resampler(lambda state, player: state.resample_from_infostate(player, sampler))
    return adapters.move_of(bot.step(state))


def test_actions_round_trip():
    assert [adapters.action_of(move) for move in ALL_MOVES] == list(range(53))
    assert tuple(map(adapters.move_of, np.arange(53))) == ALL_MOVES
    with pytest.raises(bs.BadamSattiError, match="from 0 to 52"):
        adapters.move_of(-1)


def test_the_observation_has_the_documented_layout():
    state = game(bs.Variant(pass_limit=2), "7H AC", "2C", ..., moves="7H -")
    numbers = adapters.observation(bs.view(state, 1))
    assert {at: n for at, n in enumerate(numbers) if n} == {
        1: 1,  # the hand
        52 + 32: 1,  # the table
        **{156 + at: 1 for at in (6, 19, 31, 33, 45)},  # the open cards
        **{210 + 52 + at: 1 for at in (6, 19, 31, 33, 45)},  # what seat 1 has shown it lacks
        314: 1,
        315: 1,
        320: 1,  # seat 1: a card, a pass left, passed last
        425: 49,
        426: 2,
        427: 1,  # seat 2: to move
        432 + 32: 1,
        536: 1,
        537: 2,
        539: 1,  # seat 0: laid 7H, dealt
    }


def plain_observation(state, seat):
    """The documented layout, slowly, from the public API."""
    seen, seats = bs.view(state, seat), range(state.players)
    step = 1 if state.variant.direction is bs.Direction.CLOCKWISE else -1
    order, lacks = [(seat + step * k) % state.players for k in seats], [set() for _ in seats]
    passer, in_row = None, 0
    for before, turn in zip(bs.replay(state), state.history, strict=False):
        still_in, rules = sum(map(bool, before.hand_sizes)), state.variant
        sevens = {c for c in before.open_cards if c.rank == rules.start_rank and rules.sevens_first}
        if turn.to is not None:
            lacks[turn.to] &= lacks[turn.seat]
        elif turn.resigned or (turn.step is bs.Step.PLAY and turn.move is not bs.PASS):
            in_row = 0
        elif turn.move is bs.PASS and not turn.extra:
            left, passer = before.passes_left, turn.seat
            free = not rules.forced_play and (left[passer] if left else in_row < still_in)
            lacks[passer] |= set() if free else set(before.open_cards)
            in_row += (free and not left) or (rules.on_pass is bs.OnPass.GIFT and in_row < still_in)
        if turn.step is bs.Step.PLAY and turn.move in before.variant.pack - sevens:
            lacks[turn.seat] |= sevens

    def marks(*sets):
        return [int(each in cards) for cards in sets for each in bs.CLASSIC.pack]

    numbers = [
        *marks(seen.hand, seen.table, seen.stranded, seen.open_cards),
        seen.is_extra_turn,
        in_row,
    ]
    for s in order:
        numbers += marks(seen.laid_by[s], lacks[s] - seen.table)
        numbers += [seen.hand_sizes[s], (seen.passes_left or [0] * 52)[s], s == seen.turn]
        numbers += [s == seen.dealer, s in seen.gone_out, s in seen.eliminated, s == passer]
    if state.variant.on_pass is not bs.OnPass.NOTHING:
        down = {t.move for t in seen.history if t.seat == seat and t.step is not bs.Step.PLAY}
        numbers += marks(down - seen.table - seen.hand)
        numbers += [seen.step is bs.Step.DISCARD, seen.step is bs.Step.GIVE]
        numbers += [n for s in order for n in (seen.discard_counts[s], s == seen.blocked)]
    return numbers


@given(states() | any_states())
@settings(max_examples=60)
def test_observations_are_as_documented_and_masks_are_the_legal_moves(state):
    for seat in range(state.players):
        seen = bs.view(state, seat)
        assert list(adapters.observation(seen)) == plain_observation(state, seat)
        assert all(map(le, adapters.observation(seen), highest(state.variant, state.players)))
        assert adapters.action_mask(seen) == tuple(m in bs.legal_moves(seen) for m in ALL_MOVES)


@pytest.mark.parametrize("name", bs.PRESETS)
def test_pettingzoos_own_tests_pass_without_warnings(name, capsys):
    api_test(pettingzoo.env(bs.PRESETS[name]), num_cycles=200)
    seed_test(lambda: pettingzoo.env(bs.PRESETS[name]))
    render_test(partial(pettingzoo.env, bs.PRESETS[name]))
    check_state_space(env := pettingzoo.env(bs.PRESETS[name]))
    env.reset(seed=1)
    assert env.state() in env.state_space
    assert env.state()[-4 * 52 :].sum() == sum(env.game_state.hand_sizes)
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


def test_a_game_that_ends_at_the_deal_is_an_episode_too():
    env = pettingzoo.env(bs.Variant(ranks=[7], opening=bs.Opening.LAID_OUT, max_players=4))
    env.reset(seed=1)
    assert all(env.terminations.values())


@pytest.mark.parametrize("variant", [*bs.PRESETS.values(), HOUSE], ids=[*bs.PRESETS, "house"])
def test_openspiel_simulates_and_converts(variant):
    pyspiel.random_sim_test(openspiel.game(variant), num_sims=1, serialize=True, verbose=False)
    state = bs.replay(finished(variant))[9]
    theirs = openspiel.to_spiel(state)
    assert openspiel.from_spiel(theirs.clone()) == state
    other = theirs.resample_from_infostate(1, random.Random(1).random)
    assert openspiel.from_spiel(other) != state
    assert other.information_state_string(1) == theirs.information_state_string(1)
    assert other.observation_tensor(1) == list(adapters.observation(bs.view(state, 1)))


@pytest.mark.parametrize("variant", [bs.SHORT, HOUSE, GIFTS], ids=["short", "house", "gifts"])
def test_openspiels_ismcts_plays_whole_games(variant):
    table = [lambda view, rng: ismcts_bot(view, rng, simulations=8)] * 4
    assert bots.play_game(bs.deal(variant, players=4, seed=1), table, seed=1).is_over


def test_openspiel_refuses_what_it_cannot_hold():
    with pytest.raises(bs.BadamSattiError, match="deals singly"):
        openspiel.to_spiel(game(bs.CLASSIC, "7H", "2C", ...))
    with pytest.raises(bs.BadamSattiError, match="no action for resigning"):
        openspiel.to_spiel(play(bs.deal(bs.CLASSIC, players=4, seed=1), "7H !0"))
    with pytest.raises(bs.BadamSattiError, match="still being dealt"):
        openspiel.from_spiel(openspiel.game().new_initial_state())


def paid_at(end, reward):
    env = pettingzoo.env(end.variant, end.players, reward=reward)
    env.reset(options={"state": bs.undo(end)})
    env.step(adapters.action_of(end.history[-1].move))
    assert env.game_state == end
    return list(env.rewards.values())


def test_rewards():
    end = game(bs.CLASSIC, "KC", "7H", "4C 6C", ..., moves="7H")
    assert [paid_at(end, reward) for reward in adapters.Reward] == [
        [-1 / 3, 1, -1 / 3, -1 / 3],
        [0, 1, 0, -1],
        [-10, 0, -10, -313],
    ]
    chips = finished(bs.FAN_TAN)
    assert paid_at(chips, adapters.Reward.POINTS) == list(bs.score(chips).points)
    rules = attrs.evolve(bs.PAI_QI, ranks=[7, 8], max_players=3)
    tied = game(rules, "7S 7H 7C", "7D 8S 8H 8C", "8D", moves="7S 8S - 8D 7H 8H 7C 8C 7D")
    assert paid_at(tied, adapters.Reward.WIN) == [0.25, 0.25, -0.5]


ENVIRONMENTS = pettingzoo.env, partial(gymnasium.env, opponents=bots.random_bot)


@pytest.mark.parametrize("make", ENVIRONMENTS)
def test_copies_of_an_environment_differ_unless_it_was_seeded(make):
    def next_deals(env):
        copies = [pickle.loads(pickle.dumps(env)) for _ in range(3)]
        return {(each.reset(), each.unwrapped.game_state)[1] for each in copies}

    env = make()
    assert len(next_deals(env)) == 3
    env.reset()
    assert len(next_deals(env)) == 3
    env.reset(seed=1)
    assert len(next_deals(env)) == 1
    with pytest.warns(UserWarning, match="render_mode"):
        assert env.render() is None
    with pytest.raises(bs.BadamSattiError, match="these rules and 4 players"):
        env.reset(options={"state": finished(bs.SHORT)})


def test_truncated_agents_leave_by_dead_steps():
    env = pettingzoo.env()
    env.reset(seed=1)
    env.unwrapped.truncations = dict.fromkeys(env.agents, True)
    for _ in env.agent_iter(4):
        env.step(None)
    assert (env.agents, env.game_state.history) == ([], ())
    assert Counter(env.observation_space("player_0")["observation"].high) == {1: 649, 4: 1, 52: 4}


@pytest.mark.parametrize("name", bs.PRESETS)
def test_gymnasiums_checker_passes_without_warnings(name):
    check_env(gymnasium.env(bs.PRESETS[name], 4, opponents=bots.heuristic_bot))


def test_a_learner_has_only_real_choices_from_each_seat_in_turn():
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
        assert (info["seat"], reward) == (
            (2 + episode) % 4,
            bs.score(env.game_state).points[info["seat"]],
        )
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


def lowest(observation, mask):
    return np.argmax(mask)


def test_a_policy_is_a_bot_with_its_name():
    bot = pickle.loads(pickle.dumps(adapters.policy_bot(lowest)))
    assert bots.compare(bs.SJUAN, [bot] * 3, deals=2, seed=1).standings[0].name == "lowest"


@pytest.mark.parametrize("reward", adapters.Reward)
@pytest.mark.parametrize("variant", [bs.SHORT, bs.DEVYATKA, GIFTS], ids=["short", "pot", "gifts"])
def test_openspiel_pays_every_reward(variant, reward):
    pyspiel.random_sim_test(
        openspiel.game(variant, reward=reward), 1, serialize=False, verbose=False
    )
    end = finished(variant)
    assert openspiel.to_spiel(end, reward=reward).returns() == paid_at(end, reward)


def leaves(state, chance=1.0):
    if not state.is_chance_node():
        yield state, chance
    else:
        for action, share in state.chance_outcomes():
            yield from leaves(state.child(action), chance * share)


@pytest.mark.parametrize(("players", "deals"), [(2, 70), (3, 560)])
def test_each_deal_has_one_path_and_an_equal_chance(players, deals):
    found = list(leaves(openspiel.game(TINY, players, dealer=1).new_initial_state()))
    assert len(found) == len({openspiel.from_spiel(state) for state, _ in found}) == deals
    assert [chance for _, chance in found] == pytest.approx([1 / deals] * deals)
    assert all(
        openspiel.to_spiel(openspiel.from_spiel(s)).history() == s.history() for s, _ in found
    )


@pytest.mark.parametrize(
    "stored",
    [s for path in sorted(RELEASED.glob("openspiel_*")) for s in json.loads(path.read_text())],
)
def test_states_that_a_release_serialised_keep_their_meaning(stored):
    loaded, state = pyspiel.deserialize_game_and_state(stored["serialised"])
    assert (str(state.clone()), state.history()) == (stored["text"], stored["history"])
    assert not stored["record"] or bs.to_dict(openspiel.from_spiel(state)) == stored["record"]
    while not state.is_terminal():
        state.apply_action(state.legal_actions()[0])
    assert loaded.deserialize_state(state.serialize()).returns() == state.returns()


@pytest.mark.parametrize(
    "again", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_copies_of_openspiel_games_and_states_live(again):
    loaded = again(openspiel.game(HOUSE, 3, reward=adapters.Reward.PLACE))
    assert loaded.new_initial_state().legal_actions()
    state = bs.replay(finished(HOUSE))[5]
    assert openspiel.from_spiel(again(openspiel.to_spiel(state))) == state


@pytest.mark.parametrize(
    "rules",
    [
        {"pass_limit": 1},
        {"forced_play": False},
        {"on_pass": bs.OnPass.GIFT},
        {"on_pass": bs.OnPass.DISCARD},
    ],
    ids=str,
)
def test_the_information_state_tensor_recalls_as_much_as_the_string(rules):
    variant, pairs = attrs.evolve(TINY, end=bs.End.PLAY_OUT, **rules), set()
    for seed in range(150):
        for state in map(openspiel.to_spiel, bs.replay(finished(variant, 3, seed))):
            pairs.add((state.information_state_string(0), tuple(state.information_state_tensor(0))))
    strings, tensors = map(set, zip(*pairs, strict=True))
    assert len(strings) == len(tensors) == len(pairs) > 300


def test_the_playthrough_is_the_golden_one():
    golden = HERE / "playthrough.txt"
    flags.FLAGS.mark_as_parsed()
    played = generate_playthrough.replay(str(golden))[1]
    assert played == golden.read_text(encoding="utf-8")
