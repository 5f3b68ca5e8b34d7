"""Variants as plain data."""

from contextlib import suppress

import attrs
import pytest
from hypothesis import given, settings

import badam_satti as bs
from badam_satti.testing import variants
from tests.helpers import card, cards, finished


def test_cards_sort_in_row_order():
    assert bs.TREX.in_row_order(cards("AS KS 2S AC")) == tuple(map(card, ["AC", "2S", "KS", "AS"]))


def one_change_each():
    """For each field, variants that differ from the classic game in it alone."""
    found = {}

    @given(variants(format=3))
    @settings(max_examples=300)
    def collect(variant):
        for name in attrs.fields_dict(bs.Variant):
            with suppress(bs.BadamSattiError):
                names = [name, "on_pass"] if name == "hand_size" else [name]  # they go together
                other = attrs.evolve(bs.CLASSIC, **{n: getattr(variant, n) for n in names})
                if other.scoring != bs.CardPoints():
                    found.setdefault(name, set()).add(other)

    collect()
    return {name: others - {bs.CLASSIC} for name, others in found.items()}


def test_each_field_changes_the_description_and_some_game():
    def games(variant):
        ends = [finished(variant, variant.min_players, seed) for seed in range(3)]
        return variant.max_players, [(end.history, bs.score(end)) for end in ends]

    changes, classic = one_change_each(), games(bs.CLASSIC)
    for name in attrs.fields_dict(bs.Variant):
        assert any(games(other) != classic for other in changes[name]), name
        assert all(bs.describe(other) != bs.describe(bs.CLASSIC) for other in changes[name]), name


def test_presets_are_read_only():
    with pytest.raises(TypeError):
        bs.PRESETS["mine"] = bs.CLASSIC
