"""The games that fit a view, found by trying every one with the rules alone."""

import random
from collections import Counter
from contextlib import suppress
from itertools import combinations, permutations

import attrs

import badam_satti as bs
from tests.helpers import named_starter, repeat


def splits(unseen, sizes):
    if not sizes:
        yield ()
        return
    for hand in combinations(sorted(unseen), sizes[0]):
        for rest in splits(unseen - set(hand), sizes[1:]):
            yield (set(hand), *rest)


def every_fitting_state(seen):
    """Try each deal, each order of the stock and each hidden choice, and replay the game."""
    history, found = seen.history, []
    start = bs.view(bs.replay(bs.sample(seen, random.Random(0)))[0], seen.seat)
    # Unless cards changed hands, a card that is down was dealt to the seat that laid it.
    moved = start.stock_size or any(turn.to is not None for turn in history)
    known = seen.laid_out if moved else seen.laid_by
    known = [laid | start.hand if s == seen.seat else laid for s, laid in enumerate(known)]
    dealt = [
        size + len(sevens) for size, sevens in zip(start.hand_sizes, seen.laid_out, strict=True)
    ]
    sizes = [size - len(laid) for size, laid in zip(dealt, known, strict=True)]

    def play_on(state, number):
        if number == len(history):
            found.extend([state] * (bs.view(state, seen.seat) == seen))
            return
        turn = history[number]
        chosen_unseen = turn.hidden and turn.step is not bs.Step.PLAY
        for move in bs.legal_moves(state) if chosen_unseen else [turn.move]:
            try:
                after = repeat(state, attrs.evolve(turn, move=move))
            except bs.BadamSattiError:
                continue
            play_on(after, number + 1)

    for split in splits(set(seen.variant.pack).difference(*known), sizes):
        hands = [laid | hand for laid, hand in zip(known, split, strict=True)]
        for stock in permutations(set(seen.variant.pack).difference(*hands)):
            with suppress(bs.BadamSattiError):  # the starter holds no seven
                facts = {"dealer": seen.dealer, "starter": named_starter(seen), "stock": stock}
                play_on(bs.from_hands(seen.variant, hands, **facts), 0)
    return found


def assert_exact_odds(seen, fitting):
    chances, seats = bs.odds(seen), range(seen.players)
    held = Counter((c, s) for state in fitting for s, hand in enumerate(state.hands) for c in hand)
    unplayed = seen.variant.pack - seen.table
    assert chances.exact
    assert (list(chances), len(chances)) == (list(unplayed), len(unplayed))
    assert dict(chances) == {c: tuple(held[c, s] / len(fitting) for s in seats) for c in unplayed}
    assert list(chances.holds) == [
        {c for c in unplayed if held[c, s] == len(fitting)} for s in seats
    ]
    assert list(chances.lacks) == [{c for c in unplayed if not held[c, s]} for s in seats]


def assert_samples_fit(seen, fitting):
    rng = random.Random(0)
    drawn = {bs.sample(seen, rng) for _ in range(20 * min(len(fitting), 12))}
    assert drawn == set(fitting) if len(fitting) <= 12 else drawn <= set(fitting)


def assert_uniform(seen):
    fitting = every_fitting_state(seen)
    assert_exact_odds(seen, fitting)
    rng = random.Random(1)
    counts = Counter(bs.sample(seen, rng) for _ in range(40 * len(fitting)))
    assert set(counts) == set(fitting)
    freedom = len(fitting) - 1
    assert freedom > 5
    assert sum((n - 40) ** 2 / 40 for n in counts.values()) < freedom + 4 * (2 * freedom) ** 0.5
