"""What each format can hold, and how values become plain data. A released format never changes."""

from collections.abc import Iterable, Iterator, Mapping
from enum import Enum

import attrs

from badam_satti._model.cards import Card, CardSet, Rank
from badam_satti._model.errors import T
from badam_satti._model.options import CHOICES, Opening, rules_in
from badam_satti._model.scoreboard import Match, Scoreboard
from badam_satti._model.scores import Score, Source
from badam_satti._model.state import State, Turn, View, is_draw
from badam_satti._model.values import fields_of
from badam_satti._model.variant import Variant, changed_fields
from badam_satti._rules.dealing import named_starter
from badam_satti._rules.history import Effects
from badam_satti._rules.refusals import Reason, Refusal

LATEST = 5

# The format that added each key. A variant's rules and choices say this for themselves.
_ADDED = {
    **dict.fromkeys(["resigned", "step", "to", "hidden"], 2),  # turns
    **dict.fromkeys(["receiver", "discards", "discard_counts", "blocked"], 2),  # views
    **dict.fromkeys(["winners"], 2),  # scores
    **dict.fromkeys(["floor", "teams", "next_dealer", "adjustments", "redeals"], 2),  # matches
    **dict.fromkeys(["stock", "stock_size", "drawn", "carried"], 3),
    **dict.fromkeys(["second_rows", "playing", "played_by"], 4),
    **dict.fromkeys(["names", "missed", "first_table", "handed_to", "earlier_deals"], 5),
    **{name: rule.since for name, rule in rules_in(Variant).items()},
}


def in_format(version: int, keys: Mapping[str, T]) -> dict[str, T]:
    """Those of these keys that a format has."""
    return {key: each for key, each in keys.items() if _ADDED.get(key, 1) <= version}


def lowest_format(value: object) -> int:
    """The first format that could hold these contents. No true record has an older one."""
    return max(_formats_needed(value), default=1)


def _formats_needed(value: object) -> Iterator[int]:
    match value:
        case Variant():
            rules = changed_fields(value).values()
            yield from (CHOICES[rule].since for rule in rules if rule in CHOICES)
        case State() | View():
            yield lowest_format(value.variant)
            if value.eliminated and any(turn.resigned for turn in value.history):
                yield 2
            if value.variant.opening is Opening.LAID_OUT and named_starter(value) is not None:
                yield 3
        case Score():
            sources = {line.source for lines in value.breakdown for line in lines}
            if len(value.winners) > 1 or Source.DISCARDS in sources:
                yield 2
            if Source.WRITTEN_DOWN in sources:
                yield 3
        case Match():
            yield from map(lowest_format, (value.variant, *value.played))
        case Scoreboard():
            yield from map(lowest_format, (value.variant, *value.scores))
        case Turn():
            yield 3 if is_draw(value) else 1
            yield from map(lowest_format, (value.move, value.drawn, *value.laid_down))
        case Effects():
            parts = (*value.turns, *value.laid, *value.joined, *value.opened)
            yield from map(lowest_format, parts)
        case Refusal():
            yield 4 if value.reason is Reason.SECOND_ROW else 1
            yield from map(lowest_format, value.cards)
        case Card() if value.second_pack:
            yield 4


def plain(value: object) -> object:
    if isinstance(value, Card | Rank):
        return value.code
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, tuple | list | CardSet):
        return list(map(plain, value))
    if isinstance(value, Mapping):
        return {plain(key): plain(item) for key, item in value.items()}
    return plain(fields_of(value)) if attrs.has(type(value)) else value


def attributes(value: object, names: Iterable[str]) -> dict[str, object]:
    return {name: plain(getattr(value, name)) for name in names}
