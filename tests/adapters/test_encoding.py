import pickle
from operator import le

import numpy as np
import pytest
from hypothesis import given, settings

import badam_satti as bs
from badam_satti import adapters, bots
from badam_satti.adapters._encoding import highest
from badam_satti.testing import states, variants
from tests.adapters.twins import stock_twins
from tests.helpers import ALL_MOVES, game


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
        if turn.drawn:
            lacks[turn.seat] = set()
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
    if state.variant.hand_size:
        numbers += [len(state.stock)]
    return numbers


@pytest.mark.slow
@given(states(variants(two_packs=False), resignations=True))
@settings(max_examples=60)
def test_observations_are_as_documented_and_masks_are_the_legal_moves(state):
    for seat in range(state.players):
        seen = bs.view(state, seat)
        assert list(adapters.observation(seen)) == plain_observation(state, seat)
        assert all(map(le, adapters.observation(seen), highest(state.variant, state.players)))
        assert adapters.action_mask(seen) == tuple(m in bs.legal_moves(seen) for m in ALL_MOVES)


def test_the_stock_and_another_seats_draw_reach_no_observation():
    for seat, same in (0, True), (None, True), (1, False):
        one, other = (adapters.observation(bs.view(state, seat)) for state in stock_twins())
        assert (one == other, len(one), one[-1]) == (same, 210 + 222 + 58 + 1, 19)


def lowest(observation, mask):
    return np.argmax(mask)


def test_a_policy_is_a_bot_with_its_name():
    bot = pickle.loads(pickle.dumps(adapters.policy_bot(lowest)))
    assert bots.compare(bs.SJUAN, [bot] * 3, deals=2, seed=1).standings[0].name == "lowest"
