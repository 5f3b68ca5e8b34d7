"""What holds for the checks on every value."""

import pickle
import re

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


def typed(*hands):
    return [bs.CardSet.parse(hand) for hand in hands]


TWO_PACKS = bs.Variant(two_packs=True)
START = bs.deal(bs.CLASSIC, players=3, seed=1)
OVER = bs.add_score(
    bs.scoreboard(bs.start_match(bs.CLASSIC, players=3, seed=1, games=1)), [0, 1, 2]
)
BY_A_PLAYER = {
    "no card": lambda: bs.Card.parse("?"),
    "no move": lambda: bs.parse_move("?"),
    "no card in a list": lambda: bs.CardSet.parse("7H ?"),
    "a doubtful suit": lambda: bs.CardSet.parse("♠ 7 2 ♥"),
    "a card twice": lambda: bs.CardSet.parse("7H 7H"),
    "a card three times": lambda: bs.CardSet.parse("7H 7H 7H", two_packs=True),
    "a card in two hands": lambda: bs.score_hands(bs.CLASSIC, typed("2C", "", "2C")),
    "a card in three hands": lambda: bs.score_hands(TWO_PACKS, typed("2C", "", "2C", "2C")),
    "not in the pack": lambda: bs.score_hands(bs.SHORT, typed("KC", "", "5C", "4C")),
    "from a second pack": lambda: bs.score_hands(bs.CLASSIC, typed("2Cb", "", "3C")),
    "nobody out": lambda: bs.score_hands(bs.CLASSIC, typed("2C", "3C", "4C")),
    "two out": lambda: bs.score_hands(bs.CLASSIC, typed("2C", "", "")),
    "not played out": lambda: bs.score_hands(bs.SJUAN, typed("2C", "3C", "")),
    "resigned with nothing": lambda: bs.score_hands(
        bs.CLASSIC, typed("", "2C", "3C"), eliminated=[0]
    ),
    "an empty hand": lambda: bs.from_hands(bs.CLASSIC, typed("2C", "3C", "")),
    "missing cards": lambda: bs.from_hands(bs.CLASSIC, typed("2C", "3C", "4C")),
    "held and laid": lambda: bs.playable_cards(bs.CLASSIC, *typed("7H", "7H")),
    "a gap in a row": lambda: bs.playable_cards(bs.CLASSIC, *typed("7H 9H", "2C")),
    "too many players": lambda: bs.deal(bs.CLASSIC, players=12, seed=1),
    "too few players": lambda: bs.start_match(bs.CLASSIC, players=1, seed=1, games=1),
    "a card too few": lambda: bs.follow_deal(bs.SHORT, players=4, seat=0, hand=typed("4C")[0]),
    "far too many points": lambda: bs.correct_score(OVER, 0, [0, 1, 10**9]),
    "nothing to undo": lambda: bs.undo(START),
    "no score yet": lambda: bs.score(START),
    "the match is over": lambda: bs.add_score(OVER, [0, 1, 2]),
}


@pytest.mark.parametrize("case", BY_A_PLAYER)
def test_an_error_that_a_player_causes_is_told_in_their_language(case):
    with pytest.raises(bs.BadamSattiError) as caught:
        BY_A_PLAYER[case]()
    error = pickle.loads(pickle.dumps(caught.value))
    for language in bs.LANGUAGES[1:]:
        assert not re.search("[a-z]{2}", error.text(language=language))
