"""`parse_rules`: changes to a preset, from a file or from a form."""

import attrs
import pytest

import badam_satti as bs
from tests.rules.examples import START, refused


@pytest.mark.parametrize(
    ("rules", "preset", "changes"),
    [
        ({}, bs.CLASSIC, {}),
        (
            {"max_players": " 6 ", "min_players": "4.0"},
            bs.CLASSIC,
            {"max_players": 6, "min_players": 4},
        ),
        ({"extra_turn": "True"}, bs.CLASSIC, {"extra_turn": True}),
        ({"sevens_first": "on"}, bs.CLASSIC, {"sevens_first": True}),
        ({"forced_play": "off"}, bs.CLASSIC, {"forced_play": False}),
        ({"forced_play": "false"}, bs.CLASSIC, {"forced_play": False}),
        ({"preset": "shichinarabe", "pass_limit": "null"}, bs.SHICHINARABE, {"pass_limit": None}),
        ('preset = "shichinarabe"\npass_limit = "none"', bs.SHICHINARABE, {"pass_limit": None}),
        ('preset = "fan-tan"\nscoring.ante = 5', bs.FAN_TAN, {"scoring": bs.Pot(ante=5)}),
        ('preset = "seises"\nscoring.kind = "pot"', bs.SEISES, {"scoring": bs.Pot()}),
    ],
)
def test_house_rules_change_only_what_they_name(rules, preset, changes):
    assert bs.parse_rules(rules) == attrs.evolve(preset, **changes)


BY_PLACE, LAST_PASS = bs.PlacePoints(table=[1, 2, 3]), bs.CardPoints(last_pass=5)


@pytest.mark.parametrize(
    ("rules", "scoring"),
    [
        ('preset = "parliament"\nscoring.last_pass = 5', attrs.evolve(LAST_PASS, values=[1] * 13)),
        ('preset = "shichinarabe"\nmax_players = 3\nscoring.table = [1, 2, 3]', BY_PLACE),
        ('end = "play out"\nmax_players = 3\nscoring.table = [1, 2, 3]', BY_PLACE),
        ({"end": "play_out", "max_players": 3, "scoring": {"table": [1, 2, 3]}}, BY_PLACE),
        ('on_pass = "discard"\nend = "play out"\nscoring.last_pass = 5', LAST_PASS),
        ({"end": "play_out", "on_pass": "discard", "scoring": {"last_pass": 5}}, LAST_PASS),
    ],
)
def test_scoring_without_a_kind_changes_the_scheme_that_the_other_rules_give(rules, scoring):
    assert bs.parse_rules(rules).scoring == scoring


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ('preset = "clasic"', "preset: unknown preset 'clasic'; did you mean 'classic'?"),
        ("forced = false", "unknown key 'forced'; did you mean 'forced_play'?"),
        ('preset = "parliament"\nend = "play out"', "end=PLAY_OUT none are left; set scoring"),
        ({"max_players": "6.5"}, "max_players: expected a whole number, not '6.5'"),
        ({"extra_turn": "maybe"}, "extra_turn: expected true or false, not 'maybe'"),
        ({"ranks": [7] * 1_000_000}, "ranks: expected a list of at most 13, not of 1,000,000"),
        ({str(n): 1 for n in range(101)}, "101 keys, and the limit is 100"),
    ],
)
def test_house_rules_that_are_refused(rules, words):
    with refused(words):
        bs.parse_rules(rules)


def test_the_record_of_a_game_is_not_house_rules():
    with refused("record of a State, not of a Variant; load it with kind=State"):
        bs.parse_rules(bs.dumps(START))
