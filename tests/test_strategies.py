from collections import Counter
from enum import Enum
from random import Random

import attrs
import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st

import badam_satti as bs
from badam_satti import testing
from tests.helpers import any_states


def test_every_field_and_scheme_is_generated():
    drawn = []

    @given(testing.variants())
    @settings(max_examples=300)
    def collect(variant):
        drawn.append(variant)

    collect()
    for field in attrs.fields(bs.Variant):
        values = {getattr(variant, field.name) for variant in drawn}
        assert len(values) > 1
        if isinstance(field.default, Enum) and field.name != "start_rank":
            assert values == set(type(field.default))
    assert len({type(variant.scheme) for variant in drawn}) == 4


@pytest.mark.slow
def test_states_are_spread_over_the_whole_game():
    drawn = []

    @given(any_states())
    @settings(max_examples=600)
    def collect(state):
        drawn.append(state)

    collect()
    going = [state for state in drawn if not state.is_over]
    thirds = Counter(3 * len(state.table) // len(state.variant.pack) for state in going)
    assert min(thirds[third] for third in range(3)) > 50
    assert 50 < len(drawn) - len(going) < 220
    assert 0 < sum(not state.history for state in drawn) < 100
    assert sum(len(state.history) >= 20 for state in drawn) > 150
    assert sum(any(turn.drawn for turn in state.history) for state in drawn) > 60


def test_a_failure_late_in_a_game_shrinks_to_its_first_stage():
    found = find(testing.states(bs.CLASSIC), lambda state: len(state.table) >= 30, random=Random(0))
    assert (len(found.table), found.players, found.dealer) == (30, 3, 0)


@pytest.mark.slow
@pytest.mark.parametrize("luck", range(4))
def test_states_shrink_to_the_plainest_game(luck):
    found = find(testing.states(), lambda state: len(state.table) == 3, random=Random(luck))
    assert (found.variant, found.players, found.dealer, len(found.history)) == (bs.CLASSIC, 3, 0, 3)


@pytest.mark.parametrize("over", [True, False])
def test_states_come_at_the_stage_asked_for(over):
    @given(testing.states(bs.SHORT, over=over), testing.cards(bs.SHORT))
    @settings(max_examples=20)
    def check(state, card):
        assert (state.is_over, state.variant, card in bs.SHORT.pack) == (over, bs.SHORT, True)

    check()


@pytest.mark.parametrize("two_packs", [True, False])
def test_variants_have_the_packs_asked_for(two_packs):
    @given(testing.variants(two_packs=two_packs))
    @settings(max_examples=50)
    def check(variant):
        assert variant.two_packs is two_packs

    check()


@pytest.mark.slow
@pytest.mark.parametrize("name", ["short", "cheettukali", "trex"])
def test_presets_are_among_the_variants(name):
    drawn = testing.variants()
    many = settings(max_examples=5000, phases=[Phase.generate])
    assert find(drawn, bs.PRESETS[name].__eq__, settings=many, random=Random(1)) == bs.PRESETS[name]


def test_resignations_come_when_asked_for():
    state = find(testing.states(bs.SHORT, resignations=True), lambda state: state.eliminated)
    assert state.history[-1].resigned


@pytest.mark.parametrize("kind", [bs.Card, bs.CardSet, bs.Variant, bs.State, bs.View, bs.Score])
def test_from_type_knows_our_types(kind):
    assert type(find(st.from_type(kind), lambda _: True)) is kind
