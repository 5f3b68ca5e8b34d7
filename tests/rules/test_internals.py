"""The vocabulary that the leaves use says what the public API does."""

import attrs
from hypothesis import assume, given
from hypothesis import strategies as st

import badam_satti as bs
from badam_satti._model import state as model
from badam_satti._model.cards import card_set
from badam_satti._model.variant import longest_game
from badam_satti._rules import internals as core
from badam_satti.testing import variants
from tests.helpers import any_states, cards, dealt_hands, face_down_states, game, play


@given(any_states())
def test_the_words_for_a_position(state):
    history, seats = state.history, range(state.players)
    passes = [t.seat for t in history if t.move is bs.PASS and not (t.extra or t.resigned)]
    assert len(history) <= longest_game(state.variant, state.players)
    assert model.passes_made(state) == tuple(map(passes.count, seats))
    assert [core.last_to_pass(state)] == (passes[-1:] or [None])
    assert list(map(card_set, model.dealt_hands(state))) == dealt_hands(state)
    assert tuple(map(card_set, core.laid_by(state))) == state.laid_by
    assert card_set(core.unplayed(state)) == state.variant.pack - state.table
    assert card_set(core.open_now(state)) == state.open_cards
    moves = bs.legal_moves(state)
    assert core.legal_now(bs.view(state, state.turn)) == sum(map(core.mask_of, moves))
    assert core.legal_now(state).bit_count() == len(moves)
    assert [core.move_at(1 << core.index_of(move)) for move in moves] == list(moves)
    for seat, lacks in enumerate(core.known_lacks(state)):
        assert not lacks & core.mask_of(state.hands[seat])
        down = {t.move for t in history if t.seat == seat and t.step is not bs.Step.PLAY}
        assert card_set(core.put_down(state, seat)) == down


def test_a_seat_that_gets_a_gift_still_lacks_what_its_giver_lacked():
    rules = attrs.evolve(bs.SJUAN, sevens_first=True)
    state = game(rules, "7H 6H 2C 3C", "8H KS", ..., moves="7H 8H 7C 6H -")
    assert card_set(core.known_lacks(state)[1]) == cards("6C 8C 7D 5H 9H 7S")
    assert card_set(core.known_lacks(play(state, "2C"))[1]) == cards("7D 7S")


@given(variants() | st.just(bs.Variant(forced_play=False, pass_limit=200)))
def test_players_who_stall_stay_within_the_longest_game(variant):
    """The batch engine's log has only that much room."""
    state = bs.deal(variant, players=variant.max_players, seed=1)
    while moves := bs.legal_moves(state):
        fitting = [move for move in moves if move in state.open_cards or move is bs.PASS]
        state = bs.apply_move(state, (fitting or moves)[-1])
    assert len(state.history) <= longest_game(variant, state.players)


def test_a_discard_changes_nothing_that_its_seat_lacked():
    state = game(bs.PAI_QI, "7S 2C 3C", "KS QS", ..., moves="7S - KS 8S - 2C - QS")
    first, second, _ = map(card_set, core.known_lacks(state))
    assert first == second == cards("7C 7D 7H 6S 9S")


def test_a_seat_that_draws_is_no_longer_known_to_lack_anything():
    state = game(bs.CINQUILLO_STOCK, ..., "KS", stock="4D", moves="5D -")
    assert (state.hands[1], core.known_lacks(state)[1]) == (cards("KS 4D"), 0)
    with_no_stock_left = play(state, "5C 4D 5H -")
    assert card_set(core.known_lacks(with_no_stock_left)[1]) == with_no_stock_left.open_cards


def test_passes_in_a_row_are_counted_until_a_card_is_laid():
    state = game(bs.Variant(forced_play=False), "7H 2C", "8H KS", ..., moves="7H - -")
    assert [core.passes_in_a_row(each) for each in (state, play(state, "- 8H"))] == [2, 0]


@given(any_states() | face_down_states())
def test_two_cards_can_change_places(state):
    unplayed = list(state.variant.pack - state.table)
    assume(len(unplayed) > 1)
    one, other = unplayed[0], unplayed[-1]
    swap = {one: other, other: one}
    twin = core.swapped(state, core.mask_of(one), core.mask_of(other))
    assert list(twin.hands) == [{swap.get(card, card) for card in hand} for hand in state.hands]
    assert [t.move for t in twin.history] == [swap.get(t.move, t.move) for t in state.history]
