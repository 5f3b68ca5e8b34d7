"""The vocabulary that the leaves use says what the public API does."""

from functools import reduce
from operator import and_

import attrs
from hypothesis import assume, given
from hypothesis import strategies as st

import badam_satti as bs
from badam_satti._model.by_seat import by_seat
from badam_satti._model.cards import card_set
from badam_satti._model.variant import longest_game
from badam_satti._records.formats import LATEST
from badam_satti._rules import internals as core
from badam_satti.testing import variants
from tests.helpers import any_states, cards, dealt_hands, face_down_states, game, play


@given(any_states())
def test_the_words_for_a_position(state):
    history, seats = state.history, range(state.players)
    passes = [t.seat for t in history if t.move is bs.PASS and not (t.extra or t.resigned)]
    assert core.moves_made(state) == len(history) <= longest_game(state.variant, state.players)
    assert core.passes_made(state) == list(map(passes.count, seats))
    assert [core.passed_last(state)] == (passes[-1:] or [None])
    assert [core.first_out(state)] == (list(state.gone_out[:1]) or [None])
    assert list(map(card_set, core.dealt_hands(state))) == dealt_hands(state)
    assert core.layout_in(state).variant == state.variant
    assert card_set(core.unplayed(state)) == state.variant.pack - state.table
    assert card_set(core.fitting(state)) >= state.open_cards
    assert (core.phase(state) > 0) == (state.is_extra_turn or state.step is not bs.Step.PLAY)
    moves = bs.legal_moves(state)
    assert core.legal_now(state) == sum(map(core.bit_of, moves))
    assert [core.move_at(1 << core.index_of(move)) for move in moves] == list(moves)
    others = (lacks for seat, lacks in enumerate(core.known_lacks(state)) if seat != state.turn)
    assert core.others_lack(state) == reduce(and_, others)
    for seat, lacks in enumerate(core.known_lacks(state)):
        assert not lacks & core.bits_of(state.hands[seat])
        down = {t.move for t in history if t.seat == seat and t.step is not bs.Step.PLAY}
        assert card_set(core.put_down(state, seat)) == down


def test_a_seat_that_gets_a_gift_still_lacks_what_its_giver_lacked():
    rules = attrs.evolve(bs.SJUAN, sevens_first=True)
    state = game(rules, "7H 6H 2C 3C", "8H KS", ..., moves="7H 8H 7C 6H -")
    assert card_set(core.known_lacks(state)[1]) == cards("6C 8C 7D 5H 9H 7S")
    assert card_set(core.known_lacks(play(state, "2C"))[1]) == cards("7D 7S")


@given(variants(format=LATEST) | st.just(bs.Variant(forced_play=False, pass_limit=200)))
def test_players_who_stall_stay_within_the_longest_game(variant):
    """The batch engine's log has only that much room."""
    state = bs.deal(variant, players=variant.max_players, seed=1)
    while moves := bs.legal_moves(state):
        fitting = [move for move in moves if move in state.open_cards or move is bs.PASS]
        state = bs.apply_move(state, (fitting or moves)[-1])
    assert core.moves_made(state) <= longest_game(variant, state.players)


def test_what_all_the_others_lack():
    state = game(bs.PAI_QI, "7S 2C 3C", "KS QS", ..., moves="7S - KS 8S - 2C - QS")
    assert (state.turn, card_set(core.others_lack(state))) == (2, cards("7C 7D 7H 6S 9S"))


@given(any_states(), st.integers(0, 11))
def test_the_cards_in_sight_are_the_views_own(state, seat):
    seen = bs.view(state, seat % state.players)
    public = seen.hand, seen.table, seen.stranded, seen.open_cards, *seen.laid_by
    sets = [*map(core.bits_of, public), *core.known_lacks(seen)]
    assert core.cards_in_sight(seen) == by_seat(sets)


@given(any_states() | face_down_states())
def test_two_cards_can_change_places(state):
    unplayed = list(state.variant.pack - state.table)
    assume(len(unplayed) > 1)
    one, other = unplayed[0], unplayed[-1]
    swap = {one: other, other: one}
    twin = core.swapped(state, core.bit_of(one), core.bit_of(other))
    assert list(twin.hands) == [{swap.get(card, card) for card in hand} for hand in state.hands]
    assert [t.move for t in twin.history] == [swap.get(t.move, t.move) for t in state.history]
