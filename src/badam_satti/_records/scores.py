"""Scores as data."""

from badam_satti._model.cards import PACK
from badam_satti._model.errors import BadamSattiError, between
from badam_satti._model.score import Score, ScoreLine, Source, new_score, ranked
from badam_satti._records import reading as read
from badam_satti._records.reading import NUMBERS, Fields, Reader
from badam_satti._records.writing import attributes

EXACT = 2**53  # what a JSON client can hold
_KEYS = {
    1: ("points", "places", "winner", "last"),
    2: ("points", "places", "winner", "winners", "last"),
}


def write_score(score: Score, version: int) -> dict[str, object]:
    return attributes(score, (*_KEYS[version], "breakdown"))


def _line(data: object) -> ScoreLine:
    fields = Fields(data).only("source", "points", "count")
    return ScoreLine(
        fields.read("source", read.member(Source)),
        between("points", fields.read("points", read.number), -EXACT, EXACT),
        between("count", fields.read("count", read.number), 1, EXACT),
    )


def read_score(data: object, version: int) -> Score:
    fields = Fields(data).only(*_KEYS[version], "breakdown")
    places = fields.read("places", NUMBERS)
    between("the number of places", len(places), 2, PACK)
    if (version == 1 and places.count(1) != 1) or ranked([(place,) for place in places]) != places:
        first = "one winner" if version == 1 else "a winner"
        raise BadamSattiError(f"places: expected {first}, and ties sharing a place (1, 2, 2, 4)")
    breakdown = fields.read("breakdown", read.list_of(read.list_of(_line, most=None)))
    if len(breakdown) != len(places):
        raise BadamSattiError(f"breakdown: expected a list for each of the {len(places)} seats")
    score = new_score(places, breakdown)
    for key in _KEYS[version]:
        reader: Reader[object] = read.number if key == "winner" else NUMBERS
        fields.confirm(key, reader, getattr(score, key))
    return score
