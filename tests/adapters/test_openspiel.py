import copy
import json
import pickle
import pprint
import random
from operator import ne

import attrs
import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import ismcts, mcts
from open_spiel.python.observation import INFO_STATE_OBS_TYPE, make_observation
from rich.pretty import pretty_repr

import badam_satti as bs
from badam_satti import adapters, bots
from badam_satti.adapters import openspiel
from tests.adapters.twins import stock_twins
from tests.helpers import RELEASED, finish, finished, game, play

HOUSE = bs.Variant(ranks=range(5, 10), opening=bs.Opening.ANY_HOLDER, forced_play=False)
GIFTS = bs.Variant(ranks=range(5, 10), on_pass=bs.OnPass.GIFT)
TINY = bs.Variant(ranks=[7, 8], min_players=2)
STOCK = {"on_pass": bs.OnPass.DRAW, "hand_size": 2, "max_players": 3}
STORED = [s for path in sorted(RELEASED.glob("openspiel_*")) for s in json.loads(path.read_text())]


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


@pytest.mark.parametrize("variant", [*bs.PRESETS.values(), HOUSE], ids=[*bs.PRESETS, "house"])
def test_openspiel_simulates_and_converts(variant):
    state = bs.replay(finished(variant))[9]
    loaded = openspiel.game(variant, state.players)
    pyspiel.random_sim_test(loaded, num_sims=1, serialize=True, verbose=False)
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


@pytest.mark.parametrize("stored", STORED)
def test_states_that_a_release_serialised_keep_their_meaning(stored):
    loaded, state = pyspiel.deserialize_game_and_state(stored["serialised"])
    assert (str(state.clone()), state.history()) == (stored["text"], stored["history"])
    assert not stored["record"] or openspiel.from_spiel(state) == bs.from_dict(stored["record"])
    while not state.is_terminal():
        state.apply_action(state.legal_actions()[0])
    assert loaded.deserialize_state(state.serialize()).returns() == state.returns()


@pytest.mark.parametrize("stored", STORED)
def test_a_stored_state_can_at_once_be_cloned_or_stored_again(stored):
    def load():
        return pyspiel.deserialize_game_and_state(stored["serialised"])

    assert set(vars(load()[1])) == {"kept"}  # nothing is left of 1.0's own attributes
    assert str(load()[1].clone()) == stored["text"]
    again = pyspiel.serialize_game_and_state(*load())
    assert str(pyspiel.deserialize_game_and_state(again)[1]) == stored["text"]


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
        STOCK,
    ],
    ids=str,
)
def test_the_information_state_tensor_recalls_as_much_as_the_string(rules):
    variant, pairs = attrs.evolve(TINY, end=bs.End.PLAY_OUT, **rules), set()
    for seed in range(150):
        end = finished(variant, 3, seed)
        state = openspiel.to_spiel(bs.replay(end)[0])
        for action in [None, *openspiel.to_spiel(end).history()[len(state.history()) :]]:
            if action is not None:
                state.apply_action(action)
            pairs.add((state.information_state_string(0), tuple(state.information_state_tensor(0))))
    strings, tensors = map(set, zip(*pairs, strict=True))
    assert len(strings) == len(tensors) == len(pairs) > 300


@pytest.mark.parametrize("rules", [{"pass_limit": 1}, {"on_pass": bs.OnPass.GIFT}, STOCK], ids=str)
def test_the_observation_string_tells_just_what_the_tensor_does(rules):
    variant, pairs, histories = attrs.evolve(TINY, end=bs.End.PLAY_OUT, **rules), set(), set()
    for seed in range(100):
        state = openspiel.game(variant, 2).new_initial_state()
        for action in openspiel.to_spiel(finished(variant, 2, seed)).history():
            state.apply_action(action)
            for seat in 0, 1:
                pairs.add((state.observation_string(seat), tuple(state.observation_tensor(seat))))
                histories.add(state.information_state_string(seat))
    strings, tensors = map(set, zip(*pairs, strict=True))
    assert 300 < len(strings) == len(tensors) == len(pairs) < len(histories)


def all_that_is_seen(state, seat):
    names = "observation", "information_state"
    return [getattr(state, f"{n}_{form}")(seat) for n in names for form in ("string", "tensor")]


def test_the_stock_and_another_seats_draw_reach_no_observer():
    one, other = map(openspiel.to_spiel, stock_twins())
    assert all_that_is_seen(one, 0) == all_that_is_seen(other, 0)
    assert all(map(ne, all_that_is_seen(one, 1), all_that_is_seen(other, 1)))
    assert one.information_state_string(0).endswith("; 5♦ ?")
    assert one.information_state_string(1).endswith("; 5♦ pass(6♣)")
    assert "; stock 6♣ 7♣ J♣ " in str(one)

    dealing = [one.get_game().new_initial_state() for _ in range(2)]
    for actions in zip(one.history()[:40], other.history()[:40], strict=True):
        for state, action in zip(dealing, actions, strict=True):
            state.apply_action(action)
        assert all(
            all_that_is_seen(dealing[0], s) == all_that_is_seen(dealing[1], s) for s in (0, 1)
        )


@pytest.mark.parametrize("printed", [repr, pprint.pformat, pretty_repr, lambda s: str(vars(s))])
def test_only_str_shows_the_hands(printed):
    one, other = (openspiel.to_spiel(bs.deal(bs.SHORT, players=4, seed=seed)) for seed in (1, 2))
    assert printed(one) == printed(other)
    assert str(one) != str(other)


@pytest.mark.parametrize("player", [-1, 4, None])
def test_an_observer_shows_nothing_to_one_who_has_no_seat(player):
    dealt = openspiel.to_spiel(bs.deal(bs.SHORT, players=4, seed=1))
    observer = make_observation(dealt.get_game(), INFO_STATE_OBS_TYPE)
    for state in dealt, dealt.get_game().new_initial_state():
        for look in observer.string_from, observer.set_from:
            with pytest.raises((bs.BadamSattiError, TypeError), match="player must be"):
                look(state, player)


def test_a_seat_recalls_the_order_of_its_own_draws():
    def seen(top):
        rules = attrs.evolve(TINY, ranks=[6, 7, 8], **STOCK | {"hand_size": 3})
        hands, stock = ("7H 6H 8H", "6C 6D 6S"), f"{top} 8D 7C 7D 7S"
        state = game(rules, *hands, stock=stock, moves="7H - 8H -")
        return all_that_is_seen(openspiel.to_spiel(state), 1)

    assert list(map(ne, seen("8C 8S"), seen("8S 8C"))) == [False, False, True, True]


def test_a_named_starter_is_a_parameter_of_the_game():
    usual = bs.deal(bs.SHICHINARABE, players=4, seed=1).starter
    for seat in range(4):
        state = finish(bs.deal(bs.SHICHINARABE, players=4, seed=1, starter=seat))
        theirs = openspiel.to_spiel(state)
        assert (f"starter={seat}" in str(theirs.get_game())) == (seat != usual)
        stored = pyspiel.serialize_game_and_state(theirs.get_game(), theirs)
        assert openspiel.from_spiel(pyspiel.deserialize_game_and_state(stored)[1]) == state
    loaded = openspiel.game(bs.SHICHINARABE, starter=3)
    pyspiel.random_sim_test(loaded, num_sims=1, serialize=True, verbose=False)
    with pytest.raises(bs.BadamSattiError, match=r"starter is only for Opening\.LAID_OUT"):
        openspiel.game(HOUSE, starter=0)
    with pytest.raises(bs.BadamSattiError, match="starter must be from 0 to 3"):
        openspiel.game(bs.SHICHINARABE, starter=-1)


def test_the_game_describes_itself():
    loaded = pyspiel.load_game("python_badam_satti")
    kind = loaded.get_type()
    assert str(loaded) == "python_badam_satti(dealer=0,players=4,variant=classic)"
    assert (kind.chance_mode.name, kind.dynamics.name) == ("EXPLICIT_STOCHASTIC", "SEQUENTIAL")
    assert (kind.information.name, kind.utility.name) == ("IMPERFECT_INFORMATION", "ZERO_SUM")
    assert (loaded.num_distinct_actions(), loaded.max_chance_outcomes()) == (53, 52)
    assert (loaded.min_utility(), loaded.max_utility(), loaded.utility_sum()) == (-1 / 3, 1, 0)
    assert loaded.observation_tensor_shape() == [654]
    assert loaded.information_state_tensor_shape() == [654 + 4 + 4 + 52 + 53]


def test_a_small_game_from_the_deal_to_the_returns():
    state, told = openspiel.game(TINY, 2).new_initial_state(), []

    def act(codes):
        for action in (adapters.action_of(bs.parse_move(code)) for code in codes.split()):
            assert action in state.legal_actions()
            told.append(state.action_to_string(action))
            state.apply_action(action)

    act("8S 7S")
    assert state.information_state_string(0) == "seat 0; dealt 7♠"
    assert (state.observation_string(0), any(state.observation_tensor(0))) == ("dealing", False)
    act("7H 8H 8D 7D 8C 7C 7H 7D")
    assert told[-3:] == ["deal 7C", "7H", "7D"]
    assert str(state) == "dealt 7♣ 7♦ 8♥ 7♠ | 8♣ 8♦ 7♥ 8♠; history [32, 19]"
    assert state.information_state_string(0) == "seat 0; hand 7♣ 8♥ 7♠; starter 1; out |; 7♥ 7♦"
    assert state.observation_string(0) == (
        "hand 7♣ 8♥ 7♠; table 7♦ 7♥; stranded ; open 7♣ 8♦ 8♥ 7♠; extra turn 0; passes in a row 0; "
        "seat +0 laid 7♦; lacks ; facts 3 0 0 1 0 0 0; "
        "seat +1 laid 7♥; lacks ; facts 3 0 1 0 0 0 0"
    )
    times = state.information_state_tensor(0)[-53:]
    assert {at: time for at, time in enumerate(times) if time} == {32: 1 / 8, 19: 2 / 8, 52: 2 / 8}
    act("8D 8H pass 7C 8C 7S")
    assert (state.is_terminal(), state.returns()) == (True, [1, -1])


@pytest.mark.slow
def test_openspiels_cpp_cfr_plus_solves_a_small_game():
    loaded = openspiel.game(TINY, 2)
    solver = pyspiel.CFRPlusSolver(loaded)
    for _ in range(20):
        solver.evaluate_and_update_policy()
    assert pyspiel.exploitability(loaded, solver.average_policy()) < 0.01
