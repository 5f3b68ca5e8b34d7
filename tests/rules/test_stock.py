"""Games with a stock. The naive twin checks them move by move; these are the edges."""

import pickle

import attrs
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import badam_satti as bs
from badam_satti.testing import states, variants
from tests.helpers import card, cards, dealt_hands, dealt_stock, game, legal, play, repeat

TINY = bs.Variant(
    ranks=[6, 7, 8], min_players=2, max_players=3, hand_size=3, on_pass=bs.OnPass.DRAW
)
WITH_A_STOCK = variants(max_ranks=5, two_packs=False).filter(lambda variant: variant.hand_size)


def test_the_deal_is_the_usual_one_stopped_early():
    whole_pack = attrs.evolve(TINY, max_players=12, hand_size=None, on_pass=bs.OnPass.NOTHING)
    in_order = [next(iter(h)) for h in bs.deal(whole_pack, players=12, seed=3, dealer=11).hands]
    state = bs.deal(TINY, players=2, seed=3, dealer=1)
    assert state.hands == (bs.CardSet(in_order[0:6:2]), bs.CardSet(in_order[1:6:2]))
    assert (state.stock, state.stock_size) == (tuple(in_order[6:]), 6)


def test_a_pass_draws_the_top_card_and_ends_the_turn_even_if_it_fits():
    state = game(TINY, ..., "6S", stock="8H 7S", moves="7H -")
    assert (state.hands[1], state.stock, state.turn) == (cards("6S 8H"), (card("7S"),), 0)
    assert state.history[-1] == bs.Turn(1, bs.PASS, drawn=card("8H"))
    assert bs.view(state, 1).history[-1] == state.history[-1]
    for seat in (0, None):
        assert bs.view(state, seat).history[-1] == bs.Turn(1, bs.PASS, hidden=True)
        assert bs.view(state, seat).hand_sizes == (8, 2)


def test_with_an_empty_stock_a_pass_is_only_a_pass():
    state = game(TINY, ..., "6S", stock="8S", moves="7H - 7C -")
    assert (state.history[-1], state.stock_size) == (bs.Turn(1, bs.PASS), 0)


def test_declining_an_extra_turn_draws_nothing():
    state = game(attrs.evolve(TINY, several_cards=True), ..., "6S", stock="8S", moves="7H -")
    assert (state.stock_size, state.history[-1].drawn) == (1, None)


def test_players_draw_until_the_holder_of_the_opening_card_has_a_turn():
    state = game(TINY, "7S 6C", ..., stock="8C 7H 6H")
    assert (state.starter, legal(state)) == (1, "pass")
    state = play(state, "- -")
    assert (card("7H") in state.hands[0], legal(state)) == (True, "pass")
    assert bs.why_illegal(state, card("7C")).reason is bs.Reason.MUST_OPEN
    assert legal(play(state, "-")) == "7H"


def test_cards_left_in_the_stock_count_for_nobody():
    end = game(TINY, "7H", "6S", stock="6C 7C 8C 6D 7D 8D 6H 8H 7S 8S", moves="7H")
    assert bs.score(end).points == (0, 6)


def test_the_position_key_and_effects_know_the_order_of_the_stock():
    one, other = (game(TINY, ..., "6S", stock=order) for order in ("8S 8C", "8C 8S"))
    assert one.position_key != other.position_key
    with pytest.raises(bs.BadamSattiError, match="does not follow"):
        bs.effects(one, play(other, "7H"))


@given(states(WITH_A_STOCK, resignations=True), st.randoms(use_true_random=False))
def test_the_stock_and_the_cards_that_others_drew_stay_hidden(state, rng):
    stock = list(dealt_stock(state))
    seen = state.table | {turn.drawn for turn in state.history if turn.seat == 0 and turn.drawn}
    unseen = [at for at, each in enumerate(stock) if each not in seen]
    assume(len(unseen) > 1)
    one, other = rng.sample(unseen, 2)
    stock[one], stock[other] = stock[other], stock[one]
    start = twin = bs.from_hands(
        state.variant, dealt_hands(state), dealer=state.dealer, stock=stock
    )
    try:
        for turn in state.history:
            twin = repeat(twin, turn)
    except bs.BadamSattiError:
        assume(False)  # the table would have noticed this swap
    assume(twin.table == state.table)
    assert twin != state
    assert bs.effects(start, twin) == bs.effects(bs.replay(state)[0], state)
    for seat in (0, None):
        mine, theirs = bs.view(state, seat), bs.view(twin, seat)
        assert (mine, bs.dumps(mine), repr(mine)) == (theirs, bs.dumps(theirs), repr(theirs))
        assert pickle.loads(pickle.dumps(mine))._stock == ()


@pytest.mark.parametrize(
    ("change", "fields"),
    [
        ({"hand_size": None}, {"hand_size", "on_pass"}),
        ({"on_pass": bs.OnPass.GIFT}, {"hand_size", "on_pass"}),
        ({"hand_size": 0}, {"hand_size"}),
        ({"hand_size": 5}, {"hand_size", "max_players", "ranks"}),
        ({"opening": bs.Opening.ANY_HOLDER}, {"opening", "hand_size"}),
        ({"opening": bs.Opening.LAID_OUT}, {"opening", "hand_size"}),
        ({"forced_play": False}, {"on_pass", "forced_play"}),
        ({"pass_limit": 3}, {"on_pass", "pass_limit"}),
    ],
)
def test_a_stock_that_could_not_work_is_refused_with_its_fields(change, fields):
    with pytest.raises(bs.BadamSattiError) as caught:
        attrs.evolve(TINY, **change)
    assert set(caught.value.fields) == fields


def test_the_hands_may_take_the_whole_pack():
    assert bs.deal(attrs.evolve(TINY, hand_size=4), players=3, seed=1).stock == ()


@pytest.mark.parametrize(
    ("variant", "stock", "cause"),
    [
        (TINY, "", "no hand has 8♥ 8♠; put the other cards in stock"),
        (TINY, "8S 8H 8S", "8♠"),
        (TINY, "8S 8H 6S", "6♠ is in a hand and in stock"),
        (TINY, "8S 8H KS", "stock has K♠, but this variant's pack does not"),
        (bs.Variant(ranks=[6, 7, 8], min_players=2), "8S 8H", "this variant has no stock"),
    ],
)
def test_the_hands_and_the_stock_must_be_the_pack(variant, stock, cause):
    hands = [cards("6S"), TINY.pack - cards("6S 8S 8H")]
    with pytest.raises(bs.BadamSattiError, match=cause):
        bs.from_hands(variant, hands, stock=map(card, stock.split()))


def test_a_stock_needs_an_order():
    with pytest.raises(TypeError, match="stock must be a list"):
        bs.from_hands(TINY, [cards("6S"), TINY.pack - cards("6S 8S 8H")], stock=cards("8S 8H"))
