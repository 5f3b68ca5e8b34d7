import copy

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import badam_satti as bs
from badam_satti.testing import states, variants
from tests import naive
from tests.helpers import (
    any_states,
    dealt_hands,
    dealt_stock,
    finish,
    finished,
    named_starter,
    repeat,
)


def naive_start(state, named=None):
    if state.variant.opening is bs.Opening.ANY_HOLDER:
        named = state.starter
    return naive.Game(state.variant, dealt_hands(state), state.dealer, named, dealt_stock(state))


def assert_same(state, twin):
    assert state.turn == twin.turn
    assert naive.plain_set(bs.legal_moves(state)) == naive.as_listed(twin.legal())
    assert [naive.plain_set(hand) for hand in state.hands] == twin.hands
    assert list(state.hand_sizes) == [len(hand) for hand in twin.hands]
    assert naive.plain_set(state.table) == twin.joined | twin.stranded
    assert naive.plain_set(state.stranded) == twin.stranded
    for suit in bs.Suit:
        rows = [list(map(naive.plain, each[suit])) for each in (state.rows, state.second_rows)]
        assert rows == [*map(twin.joined_in, twin.rows[suit.value]), []][:2]
    assert (list(state.gone_out), list(state.eliminated)) == (twin.out, twin.eliminated)
    assert state.is_extra_turn == twin.extra
    assert (list(map(naive.plain, state.stock)), state.stock_size) == (twin.stock, len(twin.stock))
    assert (state.step.value, state.blocked) == (twin.asked, twin.blocked)
    assert state.receiver == (twin.stuck if twin.asked == "give" else None)
    assert [naive.plain_set(pile) for pile in state.discards] == twin.discards
    assert list(state.discard_counts) == list(map(len, twin.discards))
    if state.variant.pass_limit is not None:
        assert state.passes_left == tuple(map(twin.passes_left, range(twin.n)))


def compare_game(end, named=None):
    twin = naive_start(end, named)
    state = bs.from_hands(
        end.variant,
        dealt_hands(end),
        dealer=end.dealer,
        starter=named_starter(end),
        stock=dealt_stock(end),
    )
    assert_same(state, twin)
    for turn in end.history:
        if turn.resigned:
            twin.resign(turn.seat)
        else:
            assert (turn.seat, turn.extra, turn.step.value) == (twin.turn, twin.extra, twin.asked)
            assert turn.to == state.receiver
            twin.play(naive.plain(turn.move))
        state = repeat(state, turn)
        assert_same(state, twin)
    assert [naive.plain_set(cards) for cards in state.laid_by] == twin.laid
    assert {
        t.seat: naive.plain_set(t.laid_down) for t in end.history if t.laid_down
    } == twin.laid_down
    result = bs.score(state)
    assert (list(result.points), list(result.places)) == twin.result()


@given(states(over=True))
def test_generated_games_agree_move_by_move(end):
    compare_game(end)


@given(any_states(over=True))
@settings(max_examples=2 * settings.default.max_examples)
def test_games_with_every_rule_and_resignations_agree_move_by_move(end):
    compare_game(end)


@given(any_states())
def test_anyone_may_resign_just_when_the_rules_say(state):
    twin = naive_start(state)
    for turn in state.history:
        twin.resign(turn.seat) if turn.resigned else twin.play(naive.plain(turn.move))
    for seat in range(state.players):
        if twin.may_resign(seat):
            after = copy.deepcopy(twin, {id(twin.v): twin.v})
            after.resign(seat)
            assert_same(bs.resign(state, seat), after)
        else:
            with pytest.raises(bs.IllegalMoveError):
                bs.resign(state, seat)


@given(variants(max_ranks=4), st.data())
def test_matches_with_every_option_agree(variant, data):
    def draw(*choices):
        return data.draw(st.one_of(choices))

    players = draw(st.integers(variant.min_players, variant.max_players))
    seats, cut = draw(st.permutations(range(players))), draw(st.integers(1, players - 1))
    terms = {
        "games": draw(st.integers(1, 5)),
        "target": draw(st.none(), st.integers(1, 40)),
        "floor": draw(st.none(), st.integers(-40, -1)),
        "teams": draw(st.none(), st.just([seats[:cut], seats[cut:]])),
        "next_dealer": draw(st.sampled_from(bs.NextDealer)),
        "dealer": draw(st.integers(0, players - 1)),
    }
    match = bs.start_match(variant, players=players, seed=1, **terms)
    twin = naive.Match(variant, players, **terms)
    while not twin.is_over():
        match = bs.redeal(match) if draw(st.booleans()) else match
        end = finish(bs.next_game(match))
        adjust = draw(st.none(), st.lists(st.integers(-20, 20), min_size=players, max_size=players))
        match = bs.add_game(match, end, adjust=adjust)
        twin.add(bs.score(end).points, bs.score(end).places, adjust or [0] * players)
        for sheet in (match, bs.scoreboard(match)):
            assert (list(sheet.totals), list(sheet.team_totals)) == (twin.totals, twin.sums())
            assert (sheet.dealer, sheet.is_over) == (twin.dealer, twin.is_over())
            assert sheet.standings == tuple(map(twin.standing, range(players)))
            assert bs.loads(bs.dumps(sheet), type(sheet)) == sheet


@pytest.mark.parametrize("name", bs.PRESETS)
def test_presets_agree_move_by_move(name):
    for seed in range(3):
        compare_game(finished(bs.PRESETS[name], seed=seed))


@given(
    variants(max_ranks=3).filter(lambda v: not v.hand_size), st.integers(0, 11), st.integers(0, 99)
)
def test_any_seat_may_be_named_to_start_once_the_sevens_are_laid_out(variant, seat, seed):
    variant = attrs.evolve(variant, opening=bs.Opening.LAID_OUT)
    starter = seat % variant.max_players
    end = finish(bs.deal(variant, players=variant.max_players, seed=seed, starter=starter))
    assert end.starter == starter
    compare_game(end, starter)
    for value in (end, bs.view(end, 0)):
        assert bs.loads(bs.dumps(value), type(value)) == value


@pytest.mark.parametrize(
    "change",
    [{"wrap": wrap} for wrap in bs.Wrap] + [{"build_order": order} for order in bs.BuildOrder],
    ids=str,
)
def test_stranded_cards_agree_under_every_shape_of_row(change):
    variant = attrs.evolve(bs.SHICHINARABE, pass_limit=1, extra_turn=True, **change)
    for seed in range(6):
        compare_game(finished(variant, players=6, seed=seed))


def perft(state, depth):
    moves = bs.legal_moves(state)
    if depth == 0 or not moves:
        return 1
    return sum(perft(bs.apply_move(state, move), depth - 1) for move in moves)


def naive_perft(twin, depth):
    if depth == 0 or twin.turn is None:
        return 1
    total = 0
    for move in twin.legal():
        child = copy.deepcopy(twin, {id(twin.v): twin.v})
        child.play(move)
        total += naive_perft(child, depth - 1)
    return total


@pytest.mark.parametrize(
    ("rules", "depth"),
    [
        ({}, 9),
        ({"forced_play": False, "end": bs.End.PLAY_OUT}, 6),
        ({"sevens_first": True, "opening": bs.Opening.ANY_HOLDER, "extra_turn": True}, 7),
        ({"opening": bs.Opening.LAID_OUT, "pass_limit": 0, "wrap": bs.Wrap.TUNNEL}, 5),
        ({"opening": bs.Opening.AFTER_DEALER, "build_order": bs.BuildOrder.BOTH_FIRST}, 7),
        ({"on_pass": bs.OnPass.GIFT, "build_order": bs.BuildOrder.LOW_THEN_HIGH}, 8),
        ({"on_pass": bs.OnPass.DISCARD, "end": bs.End.PLAY_OUT, "opening": bs.Opening.DEALER}, 7),
        ({"two_packs": True, "extra_turn": True}, 5),
        ({"on_pass": bs.OnPass.BLOCK, "several_cards": True}, 8),
        ({"on_pass": bs.OnPass.DRAW, "hand_size": 4, "max_players": 3, "extra_turn": True}, 12),
    ],
    ids=str,
)
def test_perft_counts_agree(rules, depth):
    state = bs.deal(bs.Variant(ranks=range(6, 10), **rules), players=3, seed=2)
    count = perft(state, depth)
    assert count > 20
    assert count == naive_perft(naive_start(state), depth)
