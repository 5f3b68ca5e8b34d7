"""Odds, samples and following in games with a stock."""

import pickle
import random
from contextlib import suppress
from itertools import combinations, islice

import attrs
import pytest

import badam_satti as bs
from badam_satti import render
from tests.helpers import (
    ALL_MOVES,
    card,
    cards,
    finished,
    follow,
    follow_from_the_deal,
    game,
    repeat,
)
from tests.inference.brute_force import assert_exact_odds, assert_uniform, every_fitting_state


def with_stock(ranks, hand_size, players=2, **rules):
    table = {"min_players": players, "max_players": players, "hand_size": hand_size}
    return bs.Variant(ranks=ranks, on_pass=bs.OnPass.DRAW, **table, **rules)


OPTIONS = {
    "plain": {},
    "sevens first": {"sevens_first": True},
    "after the dealer": {"opening": bs.Opening.AFTER_DEALER, "end": bs.End.PLAY_OUT},
    "extra turns": {"extra_turn": True, "sevens_first": True, "opening": bs.Opening.DEALER},
    "several cards": {"several_cards": True, "direction": bs.Direction.ANTICLOCKWISE},
}


def random_game(variant, sizes, seed):
    """The states of a game in which, now and then, someone resigns."""
    rng, players = random.Random(seed), len(sizes)
    pack = iter(rng.sample(list(variant.pack), len(variant.pack)))
    hands = [list(islice(pack, size)) for size in sizes]
    state = bs.from_hands(variant, hands, dealer=seed % players, stock=list(pack))
    while moves := bs.legal_moves(state):
        state = bs.apply_move(state, rng.choice(moves))
        if players > 2 and rng.random() < 0.06:
            with suppress(bs.IllegalMoveError):
                state = bs.resign(state, rng.randrange(players))
    return bs.replay(state)


def views_with_their_games(variant, sizes, seed, seat):
    """Each view of one game, with every state that gives it. Both come from the rules alone."""
    start, *later = random_game(variant, sizes, seed)
    fitting = every_fitting_state(bs.view(start, seat))
    yield bs.view(start, seat), fitting
    for state in later:
        seen, turn, fitted, fitting = bs.view(state, seat), state.history[-1], fitting, []
        for other in fitted:
            with suppress(bs.IllegalMoveError):
                after = repeat(other, turn)
                fitting += [after] * (bs.view(after, seat) == seen)
        yield seen, fitting


def assert_follows_only_what_some_game_allows(seen, fitting):
    # One move can't show the order of the stock below its top card.
    differing = {(state.hands, state.stock[:1]): state for state in fitting}.values()
    after = {bs.apply_move(state, move) for state in differing for move in bs.legal_moves(state)}
    for seat in range(seen.players):
        with suppress(bs.IllegalMoveError):
            after |= {bs.resign(state, seat) for state in differing}
    possible = {bs.view(state, seen.seat) for state in after}

    pack, unseen = seen.variant.pack, seen.variant.pack - seen.table - seen.hand
    tries = [{"move": move} for move in (*pack, bs.PASS)]
    tries += [{"move": bs.PASS, "drawn": drawn} for drawn in pack]
    for seat, size in enumerate(seen.hand_sizes):
        hands = [seen.hand] if seat == seen.seat else combinations(unseen, size)
        tries += [{"move": bs.PASS, "seat": seat, "resigned": True, "laid_down": h} for h in hands]
    followed = set()
    for arguments in tries:
        with suppress(bs.BadamSattiError):
            followed.add(bs.follow_move(seen, **arguments))
    assert followed == possible


@pytest.mark.parametrize("options", OPTIONS)
@pytest.mark.parametrize(
    ("ranks", "sizes", "seat"),
    [
        ([6, 7, 8], (4, 4), 0),
        ([6, 7, 8], (4, 4), 1),
        ([7, 8], (3, 2), None),
        ([7, 8], (2, 2, 2), None),
        pytest.param([6, 7, 8], (3, 3, 3), 0, marks=pytest.mark.slow),
        pytest.param([6, 7, 8], (5, 5), None, marks=pytest.mark.slow),
        pytest.param([6, 7, 8], (1, 1, 8), None, marks=pytest.mark.slow),
    ],
    ids=str,
)
def test_odds_and_following_match_brute_force_all_through_a_game(options, ranks, sizes, seat):
    variant = with_stock(ranks, min(sizes), len(sizes), **OPTIONS[options])
    for seen, fitting in views_with_their_games(variant, sizes, list(OPTIONS).index(options), seat):
        assert_exact_odds(seen, fitting)
        assert_follows_only_what_some_game_allows(seen, fitting)


@pytest.mark.parametrize("hand_size", [1, 2])  # four hands of two leave no stock
@pytest.mark.parametrize("dealer", range(4))
def test_following_a_deal_accepts_only_the_starters_that_some_deal_has(hand_size, dealer):
    variant = with_stock([7, 8], hand_size, 4)
    deals = [bs.deal(variant, players=4, seed=seed, dealer=dealer) for seed in range(1500)]
    followed = set()
    for hand in combinations(variant.pack, hand_size):
        for starter in range(4):
            with suppress(bs.BadamSattiError):
                facts = {"hand": hand, "dealer": dealer, "starter": starter}
                followed.add(bs.follow_deal(variant, players=4, seat=0, **facts))
    assert followed == {bs.view(state, 0) for state in deals}


THREE = with_stock([7, 8], 2, 3)
TELLING_POSITIONS = {
    "no draw yet": (game(THREE, "8C 8D", "7H 7C", "7D 8H", stock="7S 8S"), 0),
    "the opening card is drawn": (
        game(with_stock([7, 8], 2), "8C 8D", "7C 7D", stock="7H 8S 8H 7S", moves="- - 7H"),
        0,
    ),
    "the viewer draws too": (
        game(
            with_stock([6, 7, 8], 3),
            *("7H 6C 6D 8C", "8D 8S"),
            stock="6S 7C 6H 8H 7D 7S",
            moves="7H - - - 7C",
            dealer=1,
        ),
        0,
    ),
}


@pytest.mark.parametrize("name", TELLING_POSITIONS)
def test_samples_are_uniform_over_deals_and_orders_of_the_stock(name):
    assert_uniform(bs.view(*TELLING_POSITIONS[name]))


def test_who_starts_shows_where_the_opening_card_may_be():
    def chances(starter):
        seen = bs.follow_deal(THREE, players=3, seat=None, starter=starter)
        return bs.odds(seen)[card("7H")]

    # Seat 1 comes after the dealer. It has two cards, and so has the stock.
    assert [chances(starter) for starter in range(3)] == [(1, 0, 0), (0, 0.5, 0), (0, 0, 1)]


def test_a_pass_speaks_of_the_hand_before_the_draw():
    state = game(with_stock([7, 8], 3), "7H 7C 7D", "8C 8D 8S", stock="7S 8H", moves="7H -")
    chances = bs.odds(bs.view(state, 0))
    assert (chances[card("7S")], chances[card("8H")]) == ((0, 0.5), (0, 0.5))
    assert chances.holds[1] == cards("8C 8D 8S")


def test_a_pass_with_an_empty_stock_shows_what_the_hand_lacks():
    state = game(THREE, "7H 7C 7D", "7S 8H", "8C 8D", stock="8S", moves="7H 8H -")
    assert bs.odds(bs.view(state, None)).lacks[2] == set()  # it may have drawn any card
    state = game(THREE, "7H 7C 7D 7S", "8C", "8D 8S", stock="8H", moves="7H - -")
    assert bs.odds(bs.view(state, None)).lacks[2] == cards("7C 7D 7S 8H")


@pytest.mark.parametrize(
    ("seat", "drawn", "words"),
    [
        (1, None, "give that card as drawn"),
        (1, card("8C"), "8♣ can't be in the stock"),
        (1, card("KC"), "K♣ can't be in the stock"),
        (0, card("7S"), "leave drawn out"),
    ],
)
def test_following_asks_for_the_card_that_you_drew_and_for_no_other(seat, drawn, words):
    state = game(with_stock([7, 8], 3), "7H 7C 7D", "8C 8D 8S", stock="7S 8H", moves="7H")
    with pytest.raises(bs.BadamSattiError, match=words):
        bs.follow_move(bs.view(state, seat), bs.PASS, drawn=drawn)


HANDS_OF_7 = with_stock(range(1, 14), 7)
FULL_SIZE = [
    (bs.CINQUILLO_STOCK, 2),
    (bs.CINQUILLO_STOCK, 3),
    (HANDS_OF_7, 2),
    (attrs.evolve(HANDS_OF_7, sevens_first=True, max_players=6), 6),
]


@pytest.mark.parametrize(("variant", "players"), FULL_SIZE)
@pytest.mark.parametrize("seat", [0, 1, None])
def test_a_whole_game_is_followed_and_its_samples_undo_and_save(variant, players, seat):
    end, rng = finished(variant, players, seed=seat or 2), random.Random(1)
    seen = follow_from_the_deal(end, seat)
    for state in bs.replay(end)[1:]:
        before, seen = seen, follow(seen, bs.view(state, seat).history[-1])
        assert seen == bs.view(state, seat)
        drawn, chances = bs.sample(seen, rng), bs.odds(seen)
        assert (bs.view(drawn, seat), bs.view(bs.undo(drawn), seat)) == (seen, before)
        assert bs.loads(bs.dumps(drawn)) == drawn
        assert chances.exact
        assert all(chances[each][s] for s, hand in enumerate(state.hands) for each in hand)
        assert sum(map(sum, chances.values())) == pytest.approx(sum(state.hand_sizes))
    assert bs.loads(bs.dumps(seen), kind=bs.View) == seen


def all_that_is_told(state, seat):
    seen, start = bs.view(state, seat), bs.replay(state)[0]
    told = [seen, hash(seen), bs.dumps(seen), repr(seen), render.svg(seen), render.text(seen)]
    told += [pickle.dumps(bs.view(bs.loads(bs.dumps(state)), seat)), repr(state), bs.odds(seen)]
    told += [bs.effects(start, state), bs.effects(bs.view(start, seat), seen)]
    told += [bs.dumps(bs.effects(start, state)), [turn.text() for turn in seen.history]]
    for move in ALL_MOVES:
        told.append(bs.why_illegal(seen if seat is None else state, move, seat=seat))
        try:
            told.append(bs.follow_move(seen, move))
        except bs.BadamSattiError as error:
            told.append(str(error))
    return told


@pytest.mark.parametrize("seat", [0, None])
def test_nothing_tells_the_order_of_the_stock_or_the_card_that_another_seat_drew(seat):
    def after_a_draw(stock):
        return game(with_stock([7, 8], 2), "7H 7C", "8C 8D", stock=stock, moves="7H -")

    state, twin = after_a_draw("7D 7S 8H 8S"), after_a_draw("8S 8H 7S 7D")
    assert all_that_is_told(state, seat) == all_that_is_told(twin, seat)
    assert bs.view(state, 1) != bs.view(twin, 1)
    assert all_that_is_told(state, 1) == all_that_is_told(after_a_draw("7D 8S 8H 7S"), 1)


@pytest.mark.parametrize(("variant", "players"), FULL_SIZE)
@pytest.mark.parametrize("seat", [0, None])
def test_nothing_tells_a_long_game_from_its_twin(variant, players, seat):
    state = bs.replay(finished(variant, players, seed=3))[16]
    twin = bs.sample(bs.view(state, seat), random.Random(0))
    assert twin.stock != state.stock
    assert all_that_is_told(twin, seat) == all_that_is_told(state, seat)
