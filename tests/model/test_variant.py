"""Variants as plain data."""

from contextlib import suppress

import attrs
import pytest
from hypothesis import given, settings

import badam_satti as bs
from badam_satti.testing import variants
from tests.helpers import card, cards, finished
from tests.rules.examples import refused, wrong_type


def test_cards_sort_in_row_order():
    assert bs.TREX.in_row_order(cards("AS KS 2S AC")) == tuple(map(card, ["AC", "2S", "KS", "AS"]))


def one_change_each():
    """For each field, variants that differ from the classic game in it alone."""
    found = {}

    @given(variants())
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


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({"ranks": [6, 7, 7]}, "ranks repeats 7; list each rank once"),
        ({"ranks": [7, 14]}, "each of ranks must be from 1 to 13, not 14"),
        ({"ranks": [0, 7]}, "each of ranks must be from 1 to 13, not 0"),
        ({"ranks": range(10**12)}, "ranks goes on past 100,000 items; give a short list"),
        ({"min_players": 1}, "min_players must be from 2 to 52, not 1"),
        ({"pass_limit": -1}, "pass_limit must be from 0 to 1000, not -1"),
        ({"pass_limit": 2**128 - 1}, f"pass_limit ... not {2**128 - 1}"),
        ({"pass_limit": 2**128}, "pass_limit ... not a very large number"),
        ({"pass_limit": 10**5000}, "pass_limit ... not a very large number"),
    ],
)
def test_a_field_out_of_range(rules, words):
    with refused(words):
        bs.Variant(**rules)


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({"ranks": {6, 7, 8}}, "ranks must be a list or other sequence, not a value of type set"),
        ({"ranks": "678"}, "ranks must be a list ... not '678'"),
        ({"ranks": 7}, "ranks must be a list ... not 7"),
        ({"start_rank": "7"}, "start_rank must be a whole number, not '7'"),
        ({"min_players": True}, "min_players must be a whole number, not True"),
        ({"max_players": 4.0}, "max_players must be a whole number, not 4.0"),
        ({"forced_play": "no"}, "forced_play must be True or False, not 'no'"),
        ({"end": "play_out"}, "end must be one of End.FIRST_OUT, End.PLAY_OUT, not 'play_out'"),
        (
            {"scoring": bs.Pot},
            "CardPoints, PlacePoints, WinnerCollects or Pot, or None, not <class",
        ),
        ({"scoring": type("Mine", (bs.CardPoints,), {})()}, "scoring ... not a subclass ... Mine"),
    ],
)
def test_a_field_of_the_wrong_type(rules, words):
    with wrong_type(words):
        bs.Variant(**rules)


LOW_FIRST, HIGH_FIRST = bs.BuildOrder.LOW_FIRST, bs.BuildOrder.HIGH_FIRST
NONE_LEFT = "counts the cards left, but with end=PLAY_OUT none are left; set scoring to None"


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({"ranks": range(8, 14)}, "start_rank 7 is not in ranks; add it"),
        ({"ranks": [7]}, "max_players is 8, but ranks gives only 4 cards ... lower max_players"),
        ({"min_players": 5, "max_players": 4}, "min_players (5) is above max_players (4); change"),
        ({"wrap": bs.Wrap.LINK, "build_order": LOW_FIRST}, "wrap and build_order ... drop one"),
        ({"start_rank": 13, "build_order": LOW_FIRST}, "each side of start_rank; widen ranks"),
        ({"start_rank": 1, "build_order": HIGH_FIRST}, "each side of start_rank; widen ranks"),
        ({"end": bs.End.PLAY_OUT, "scoring": bs.CardPoints()}, NONE_LEFT),
        ({"end": bs.End.PLAY_OUT, "scoring": bs.Pot()}, NONE_LEFT),
        ({"scoring": bs.PlacePoints(table=[0, 1, 2])}, "3 places, but max_players is 8; lengthen"),
        ({"on_pass": bs.OnPass.GIFT, "forced_play": False}, "on_pass=GIFT ... turn forced_play on"),
        (
            {"on_pass": bs.OnPass.BLOCK, "pass_limit": 3},
            "on_pass=BLOCK and pass_limit ... drop one",
        ),
        ({"on_pass": bs.OnPass.DISCARD}, "on_pass=DISCARD ... set end to PLAY_OUT"),
    ],
)
def test_rules_that_do_not_go_together(rules, words):
    with refused(words):
        bs.Variant(**rules)


def test_a_changed_preset_is_checked_again():
    with refused(NONE_LEFT):
        attrs.evolve(bs.FAN_TAN, end=bs.End.PLAY_OUT)
    with refused(
        "on_pass=DISCARD is scored on the discards; set scoring to None or to card points"
    ):
        attrs.evolve(bs.PAI_QI, scoring=bs.PlacePoints())


def test_discards_are_scored_by_card_points_unless_the_rules_say_how():
    assert bs.Variant(on_pass=bs.OnPass.DISCARD, end=bs.End.PLAY_OUT).scheme == bs.CardPoints()


def test_only_cards_of_the_pack_have_a_row_order():
    with refused("cards has K♠, but this variant's pack does not"):
        bs.SHORT.in_row_order(cards("KS 7H"))
    with refused("cards has K♠, but this variant's pack does not"):
        bs.SHORT.in_row_order([card("KS"), card("KS")])
    with wrong_type("cards must be a collection of cards (CardSet.parse ... not '7H'"):
        bs.SHORT.in_row_order("7H")


def test_the_repr_shows_only_what_differs_from_the_classic_game():
    assert repr(bs.CLASSIC) == "Variant()"
    assert repr(bs.SEISES) == (
        "Variant(ranks=(1, 2, 3, 4, 5, 6, 7, 11, 12, 13), start_rank=Rank.SIX, "
        "opening_suit=Suit.DIAMONDS, direction=Direction.ANTICLOCKWISE, max_players=6, "
        "scoring=WinnerCollects(bonus=5, others_lose=True))"
    )
