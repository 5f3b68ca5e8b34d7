"""A record is written in the oldest format that can hold it."""

import pytest

import badam_satti as bs
from tests.helpers import card, finished, play
from tests.rules.examples import END, MATCH, RESIGNED, STUCK


def fan_tan_match(**terms):
    return bs.start_match(bs.FAN_TAN, players=3, seed=1, games=1, **terms)


OLDEST_FORMAT = {
    "rules that 1.0 could state": (bs.DEVYATKA, 1),
    "rules with gifts": (bs.SJUAN, 2),
    "rules in which the dealer starts": (bs.TREX, 2),
    "a later build order": (bs.Variant(build_order=bs.BuildOrder.LOW_THEN_HIGH), 2),
    "an elimination": (play(STUCK, "-"), 1),
    "a view of a resignation": (bs.view(RESIGNED, 0), 2),
    "a score by places": (bs.score(finished(bs.SJUAN)), 1),
    "a score by discards": (bs.score(finished(bs.PAI_QI)), 2),
    "a plain match": (MATCH, 1),
    "a redeal": (bs.redeal(MATCH), 2),
    "an adjustment of nothing": (bs.add_game(MATCH, END, adjust=[0, 0, 0]), 1),
    "an adjustment": (bs.add_game(MATCH, END, adjust={1: 1}), 2),
    "a match with resignations": (bs.add_game(MATCH, play(RESIGNED, "!2")), 2),
    "a match with gifts": (bs.start_match(bs.SJUAN, players=3, seed=1, games=1), 2),
    "a floor": (fan_tan_match(floor=-1), 2),
    "teams": (fan_tan_match(teams=[[0], [1, 2]]), 2),
    "the loser deals": (fan_tan_match(next_dealer=bs.NextDealer.LOSER), 2),
}


@pytest.mark.parametrize("case", OLDEST_FORMAT)
def test_the_format_of_a_record(case):
    value, number = OLDEST_FORMAT[case]
    assert bs.to_dict(value)["format"] == number


def test_a_record_on_one_line():
    assert bs.dumps(bs.Turn(1, card("7H")), one_line=True) == (
        '{"format": 2, "kind": "turn", "seat": 1, "move": "7H", "extra": false, "laid_down": [], '
        '"resigned": false, "step": "play", "to": null, "hidden": false}'
    )
