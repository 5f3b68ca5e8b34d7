"""Odds and samples with two packs, where the count may have to be cut short."""

import random
from functools import cache

import attrs
import pytest

import badam_satti as bs
from badam_satti import render
from badam_satti._inference import fixed_hands
from badam_satti._inference.counting import count_for
from tests.helpers import finished
from tests.inference.brute_force import (
    assert_exact_odds,
    assert_samples_fit,
    assert_uniform,
    every_fitting_state,
)

TINY = bs.Variant(two_packs=True, ranks=[7, 8], min_players=2)
BIG = bs.Variant(two_packs=True, max_players=12)


@pytest.mark.parametrize(
    "rules",
    [{}, {"opening": bs.Opening.LAID_OUT, "pass_limit": 1}, {"sevens_first": True}],
    ids=str,
)
def test_odds_agree_with_trying_every_deal(rules):
    checked = 0
    for seed in range(4):
        for state in bs.replay(finished(attrs.evolve(TINY, **rules), 4, seed))[1::2]:
            seen = bs.view(state, seed)
            if len(TINY.pack - seen.table - seen.hand) <= 7:
                fitting = every_fitting_state(seen)
                assert_exact_odds(seen, fitting)
                assert_samples_fit(seen, fitting)
                checked += len(fitting) > 1
    assert checked >= 4


@pytest.mark.parametrize("opening", [bs.Opening.NAMED_CARD, bs.Opening.ANY_HOLDER])
def test_before_the_lead_every_fitting_deal_is_as_likely(opening):
    sevens = bs.Variant(two_packs=True, ranks=[7], opening=opening)
    starts = (bs.deal(sevens, players=4, seed=seed) for seed in range(99))
    state = next(s for s in starts if s.turn == 2 or opening is bs.Opening.ANY_HOLDER)
    assert_uniform(bs.view(state, 0))


@cache
def hard_view():
    """A moment at twelve seats whose count has a few hundred cases at its widest."""
    views = (bs.view(state, 0) for seed in range(9) for state in bs.replay(finished(BIG, 12, seed)))
    exact = (view for view in views if count_for(view).exact)
    seen = next(v for v in exact if any(len(c) > 200 for c in count_for(v)._parts[0]._choices))
    return seen, bs.odds(seen)


@pytest.mark.parametrize("most", [1, 60])
def test_a_count_that_is_cut_short_says_so_and_stays_true(monkeypatch, request, most):
    seen, exact = hard_view()
    total = count_for(seen).total
    monkeypatch.setattr(fixed_hands, "_MOST_CASES", most)
    count_for.cache_clear()
    request.addfinalizer(count_for.cache_clear)
    close = bs.odds(seen)
    assert (exact.exact, close.exact) == (True, False)
    assert all(sum(chances) == pytest.approx(1) for chances in close.values())
    held = [sum(by_seat) for by_seat in zip(*close.values(), strict=True)]
    assert held == pytest.approx(seen.hand_sizes)
    assert all(ours <= true for ours, true in zip(close.lacks, exact.lacks, strict=True))
    errors = [abs(a - b) for card in exact for a, b in zip(close[card], exact[card], strict=True)]
    assert most == 1 or sum(errors) / len(errors) < 0.01
    assert most == 1 or count_for(seen).total / total == pytest.approx(1, abs=0.3)
    state = bs.sample(seen, random.Random(1))
    assert bs.view(bs.loads(bs.dumps(state)), 0) == seen


def test_states_that_differ_only_in_hidden_cards_look_the_same():
    for state in bs.replay(finished(BIG, 6, seed=2))[:-1:9]:
        seen = bs.view(state, state.turn)
        other = bs.sample(seen, random.Random(1))
        assert other.hands != state.hands
        also_seen = bs.view(bs.loads(bs.dumps(other)), state.turn)
        assert (bs.dumps(also_seen), render.svg(also_seen)) == (bs.dumps(seen), render.svg(seen))
        for move in (*BIG.pack, bs.PASS):
            assert bs.why_illegal(other, move) == bs.why_illegal(state, move)
