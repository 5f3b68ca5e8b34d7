"""A record is written in the latest format. An older format holds only what it could."""

import pytest

import badam_satti as bs
from tests.helpers import card, finished, play
from tests.records.older import as_format
from tests.rules.examples import RESIGNED, STUCK

OLDEST_FORMAT = {
    "rules that 1.0 could state": (bs.DEVYATKA, 1),
    "rules with gifts": (bs.SJUAN, 2),
    "rules in which the dealer starts": (bs.TREX, 2),
    "a later build order": (bs.Variant(build_order=bs.BuildOrder.LOW_THEN_HIGH), 2),
    "an elimination": (play(STUCK, "-"), 1),
    "a resignation": (RESIGNED, 2),
    "a score by places": (bs.score(finished(bs.SJUAN)), 1),
    "a score by discards": (bs.score(finished(bs.PAI_QI)), 2),
}


@pytest.mark.parametrize("case", OLDEST_FORMAT)
def test_the_format_of_a_record(case):
    value, oldest = OLDEST_FORMAT[case]
    assert bs.to_dict(value)["format"] == 5
    for version in range(oldest, 5):
        assert bs.from_dict(as_format(version, value), type(value)) == value


def test_a_record_on_one_line():
    assert bs.dumps(bs.Turn(1, card("7H")), one_line=True) == (
        '{"format": 5, "kind": "turn", "seat": 1, "move": "7H", "extra": false, "laid_down": [], '
        '"resigned": false, "step": "play", "to": null, "hidden": false, "drawn": null}'
    )
