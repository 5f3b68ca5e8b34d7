"""What holds for the checks on every value."""

import pickle

import attrs
import pytest

import badam_satti as bs
from tests.rules.examples import refused, wrong_type


def fields_at_fault(make, *arguments, **options):
    """The fields that an error blames, once it has been sent to another process."""
    with pytest.raises(bs.BadamSattiError) as caught:
        make(*arguments, **options)
    return pickle.loads(pickle.dumps(caught.value)).fields


@pytest.mark.parametrize(
    ("rules", "fields"),
    [
        ({"start_rank": 2, "ranks": [7, 8]}, "start_rank ranks"),
        ({"wrap": "link", "build_order": "low_first"}, "wrap build_order"),
        ({"start_rank": 1, "build_order": "low_first"}, "build_order start_rank ranks"),
        ({"min_players": 9}, "min_players max_players"),
        ({"ranks": [7]}, "max_players ranks"),
        ({"preset": "pai-qi", "forced_play": False}, "on_pass forced_play"),
        ({"preset": "pai-qi", "pass_limit": 1}, "on_pass pass_limit"),
        ({"preset": "pai-qi", "end": "first_out"}, "on_pass end"),
        ({"preset": "pai-qi", "scoring": {"kind": "pot"}}, "on_pass scoring"),
        ({"preset": "pai-qi", "on_pass": "gift"}, "scoring end"),
        ({"preset": "trex", "max_players": 5}, "scoring max_players"),
        ({"pass_limit": -1}, "pass_limit"),
        ({"wrap": "x"}, "wrap"),
        ({"ranks": [7, 7]}, "ranks"),
        ({"start_rank": 0}, "start_rank"),
        ({"scoring": {"last_pass": -1}}, "scoring"),
        ({"x": 1}, ""),
    ],
)
def test_an_error_in_house_rules_lists_the_fields_at_fault(rules, fields):
    assert fields_at_fault(bs.parse_rules, rules) == tuple(fields.split())


def test_an_error_from_a_class_lists_the_field_of_the_variant():
    assert fields_at_fault(bs.Variant, start_rank=0) == ("start_rank",)
    assert fields_at_fault(bs.Pot, ante=-1) == ("scoring",)
    assert fields_at_fault(bs.CardPoints, values=[1]) == ("scoring",)
    assert fields_at_fault(bs.PlacePoints, table=[2, 1]) == ("scoring",)
    assert fields_at_fault(bs.PlacePoints, table=[10**7]) == ("scoring",)
    assert fields_at_fault(bs.Card, 0, bs.Suit.CLUBS) == ()


def test_the_checks_stay_on_when_a_program_turns_off_the_validators_of_attrs():
    with attrs.validators.disabled():
        with refused("pass_limit must be from 0 to 1000, not -5"):
            bs.parse_rules("pass_limit=-5")
        with refused("ante must be from 0 to 1000000, not -1"):
            bs.Pot(ante=-1)
        with wrong_type("suit must be one of"):
            bs.Card(7, "H")
