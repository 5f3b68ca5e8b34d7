import copy
import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import attrs
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

import badam_satti as bs
from badam_satti.testing import states, variants
from tests.helpers import (
    ALL_MOVES,
    any_states,
    dealt_hands,
    face_up_states,
    finish,
    finished,
    named_starter,
)


def assert_cards_conserved(state):
    everywhere = [*state.table, *state.stock, *(card for hand in state.hands for card in hand)]
    everywhere += [card for pile in state.discards for card in pile]
    assert sorted(everywhere) == list(state.variant.pack)
    assert sorted(card for laid in state.laid_by for card in laid) == list(state.table)


def assert_rows_unbroken(state):
    ranks = state.variant.ranks
    rows = [*state.rows.items(), *state.second_rows.items()]
    for suit, row in rows:
        assert all(card.suit is suit for card in row)
        places = [ranks.index(card.rank) for card in row]
        assert places == sorted(places)
        assert not row or state.variant.start_rank in [card.rank for card in row]
        before = [
            at - 1 if state.variant.wrap is bs.Wrap.NONE else (at - 1) % len(ranks) for at in places
        ]
        assert sum(at not in places for at in before) <= 1
    assert {card for _, row in rows for card in row} == state.table - state.stranded


@given(any_states())
def test_cards_are_conserved_and_rows_unbroken(state):
    assert_cards_conserved(state)
    assert_rows_unbroken(state)


def is_true(reason, state, move):
    if state.is_over:
        return reason is bs.Reason.GAME_OVER
    rules, hand = state.variant, state.hands[state.turn]
    fitting, sevens = hand & state.open_cards, {c for c in hand if c.rank == rules.start_rank}
    if move is bs.PASS and state.step is not bs.Step.PLAY:
        return reason.name == f"MUST_{state.step.name}"
    leading = not state.table and rules.opening.name in ("NAMED_CARD", "ANY_HOLDER")
    misfit = move in hand - fitting
    return {
        "CARD_NOT_HELD": move is not bs.PASS and move not in hand,
        "MUST_OPEN": leading,
        "MUST_PLAY_SEVEN": sevens and (leading or rules.sevens_first),
        "SUIT_NOT_OPEN": misfit and not state.rows[move.suit],
        "NOT_NEXT": misfit and move.twin not in state.table - state.stranded,
        "SECOND_ROW": misfit and move.twin in state.table,
        "MUST_WAIT": misfit and rules.build_order is not bs.BuildOrder.FREE,
        "FAR_END_ONLY": misfit and rules.wrap is bs.Wrap.TUNNEL,
        "MUST_PLAY": fitting and rules.forced_play,
        "ALL_PASSED": fitting and [turn.move for turn in state.history[-1:]] == [bs.PASS],
        "NO_PASSES_LEFT": fitting and state.passes_left and not state.passes_left[state.turn],
    }[reason.name]


@given(any_states())
def test_listing_explaining_and_applying_agree_on_every_move(state):
    moves = bs.legal_moves(state)
    seen = bs.view(state, state.turn)
    two_packs, hand = state.variant.two_packs, seen.hand
    every_move = sorted([*ALL_MOVES[:-1], *(card.twin for card in ALL_MOVES[:-1] if two_packs)])
    every_move.append(bs.PASS)
    assert moves == tuple(move for move in every_move if move in moves) == bs.legal_moves(seen)
    assert bool(moves) != state.is_over
    for move in every_move:
        refusal = bs.why_illegal(state, move)
        assert refusal == bs.why_illegal(seen, move)
        meant = move.twin if two_packs and move is not bs.PASS and move.twin in hand else move
        assert (refusal is None) == (meant in moves)
        if refusal is None:
            assert bs.undo(bs.apply_move(state, move, seat=state.turn)) == state
        else:
            with pytest.raises(bs.IllegalMoveError) as caught:
                bs.apply_move(state, move)
            assert caught.value.refusal == refusal
            assert refusal.cards <= seen.open_cards
            held = state.hands[state.turn or 0]
            truly = move.twin if two_packs and move is not bs.PASS and move.twin in held else move
            assert is_true(refusal.reason, state, truly)


@given(states(over=False) | states(variants(two_packs=True), over=False))
def test_playable_cards_needs_no_state(state):
    assume(state.step is bs.Step.PLAY)  # any card may be discarded or given
    seen = bs.view(state, state.turn)
    playable = bs.playable_cards(state.variant, seen.table, seen.hand)
    assert playable == set(bs.legal_moves(state)) - {bs.PASS}
    assert playable <= seen.open_cards


@given(any_states(), st.sampled_from([0, -1]))
def test_every_game_ends_even_if_everyone_always_passes(state, pick):
    cards, players = len(state.variant.pack), state.players
    for _ in range(cards * (2 * players + 1) + players * ((state.variant.pass_limit or 0) + 1)):
        if not state.is_over:
            state = bs.apply_move(state, bs.legal_moves(state)[pick])
    assert state.is_over
    assert bs.score(state).winner == state.gone_out[0] or state.variant.on_pass is bs.OnPass.DISCARD


@given(any_states())
def test_inputs_never_change(state):
    before = pickle.dumps(state)
    bs.score(finish(state))
    bs.odds(bs.view(state, 0))
    assert pickle.dumps(state) == before


@given(any_states())
def test_values_are_hashable_picklable_and_frozen(state):
    end = finish(state)
    seen = bs.view(state, 1)
    values = [
        state,
        seen,
        state.variant,
        state.table,
        bs.score(end),
        bs.odds(seen),
        bs.effects(state, end),
        *end.history[-1:],
    ]
    for value in values:
        twin = pickle.loads(pickle.dumps(value))
        assert twin == value == copy.deepcopy(value) == copy.copy(value)
        assert hash(twin) == hash(value)
        with pytest.raises(AttributeError):
            setattr(value, attrs.fields(type(value))[0].name, None)
    assert finish(pickle.loads(pickle.dumps(state))) == end


@given(face_up_states(), st.randoms(use_true_random=False))
def test_swapping_hidden_cards_leaves_a_view_and_its_pickle_the_same(state, rng):
    holding = [seat for seat in range(1, state.players) if state.hands[seat]]
    assume(len(holding) >= 2)
    one, other = rng.sample(holding, 2)
    swapped = {rng.choice(list(state.hands[one])), rng.choice(list(state.hands[other]))}
    hands = [h ^ swapped if s in (one, other) else h for s, h in enumerate(dealt_hands(state))]
    try:
        twin = bs.from_hands(
            state.variant, hands, dealer=state.dealer, starter=named_starter(state)
        )
        for turn in state.history:
            twin = bs.apply_move(twin, turn.move, seat=turn.seat)
    except bs.BadamSattiError:
        assume(False)  # the table would have noticed this swap
    assume(twin.starter == state.starter)
    assert twin != state
    for seat in (0, None):
        assert bs.view(twin, seat) == bs.view(state, seat)
        assert pickle.dumps(bs.view(twin, seat)) == pickle.dumps(bs.view(state, seat))
        assert bs.dumps(bs.view(twin, seat)) == bs.dumps(bs.view(state, seat))


@given(states(variants(max_ranks=2)) | any_states(max_ranks=3))
@settings(max_examples=60)
def test_equal_position_keys_mean_the_same_future(state):
    futures, frontier = {}, [state]
    for _ in range(4):
        frontier = [bs.apply_move(s, move) for s in frontier for move in bs.legal_moves(s)][:40]
        for each in frontier:
            future = each.hands, each.stock, bs.legal_moves(each), bs.score(finish(each))
            assert futures.setdefault(each.position_key, future) == future


def test_the_global_generator_is_neither_read_nor_changed():
    def everything():
        end = finished(bs.SHICHINARABE)
        return end, bs.sample(bs.view(bs.replay(end)[9], 0), random.Random(1))

    results = []
    for seed in (1, 2):
        random.seed(seed)
        before = random.getstate()
        results.append(everything())
        assert random.getstate() == before
    assert results[0] == results[1]


def test_threads_that_share_states_agree_with_one_thread():
    starts = [bs.deal(bs.Variant(pass_limit=n), players=4, seed=n) for n in range(40)] * 3

    def work(start):
        end = finish(start)
        seen = bs.view(bs.replay(end)[12], 0)
        return end, bs.score(end), bs.sample(seen, random.Random(1))

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, starts)) == list(map(work, starts))


class Table(RuleBasedStateMachine):
    """Moves, refused moves, undos and reloads in any order."""

    @initialize(state=any_states())
    def start(self, state):
        self.steps = list(bs.replay(state))

    @precondition(lambda self: not self.steps[-1].is_over)
    @rule(pick=st.integers(0, 8))
    def move(self, pick):
        moves = bs.legal_moves(self.steps[-1])
        self.steps.append(bs.apply_move(self.steps[-1], moves[pick % len(moves)]))

    @rule(move=st.sampled_from(ALL_MOVES))
    def try_out_of_turn(self, move):
        state = self.steps[-1]
        with pytest.raises(bs.IllegalMoveError):
            bs.apply_move(state, move, seat=1 if state.turn == 0 else 0)

    @precondition(lambda self: len(self.steps) > 1)
    @rule()
    def undo(self):
        assert bs.undo(self.steps.pop()) == self.steps[-1]

    @rule()
    def reload(self):
        self.steps[-1] = bs.loads(bs.dumps(self.steps[-1]))

    @invariant()
    def is_sound(self):
        assert_cards_conserved(self.steps[-1])
        assert_rows_unbroken(self.steps[-1])
        assert bs.replay(self.steps[-1]) == tuple(self.steps)


def test_any_sequence_of_operations_keeps_the_table_sound():
    few = settings(max_examples=settings.default.max_examples // 5, stateful_step_count=20)
    run_state_machine_as_test(Table, settings=few)
