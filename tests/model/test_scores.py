"""The four schemes of scoring, as plain data."""

import itertools

import pytest

import badam_satti as bs
from tests.rules.examples import refused, wrong_type


def test_card_values_may_name_only_the_ranks_that_change():
    assert bs.CardPoints(values={1: 15}).values == (15, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10)


@pytest.mark.parametrize(
    ("scheme", "fields", "words"),
    [
        (bs.CardPoints, {"values": [1, 2]}, "values must list all 13 ranks ... not 2 ... map"),
        (bs.CardPoints, {"values": {14: 1}}, "each key of values must be from 1 to 13, not 14"),
        (bs.CardPoints, {"values": {1: -1}}, "each of values must be from 0 to 1000000, not -1"),
        (bs.CardPoints, {"values": itertools.repeat(1)}, "values goes on past 100,000 items"),
        (bs.PlacePoints, {"table": [3, 2, 1]}, "high_wins=False, table must run from low to high"),
        (bs.PlacePoints, {"high_wins": True}, "high_wins=True, table must run from high to low"),
        (bs.PlacePoints, {"table": [-1000001, 0]}, "table must be from -1000000 to 1000000"),
        (bs.PlacePoints, {"table": itertools.count()}, "table goes on past 100,000 items"),
        (bs.Pot, {"ante": -1}, "ante must be from 0 to 1000000, not -1"),
    ],
)
def test_a_scheme_that_could_not_work(scheme, fields, words):
    with refused(words):
        scheme(**fields)


def test_a_scheme_with_a_field_of_the_wrong_type():
    with wrong_type("each of table must be a whole number, not 0.5"):
        bs.PlacePoints(table=[0, 0.5])
    with wrong_type("table must be a list ... not 3"):
        bs.PlacePoints(table=3)
    with wrong_type("values must be a list ... not None"):
        bs.CardPoints(values=None)
