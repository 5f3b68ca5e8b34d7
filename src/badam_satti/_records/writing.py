"""From typed values to plain data."""

from collections.abc import Iterable, Mapping
from enum import Enum

import attrs

from badam_satti._model.cards import Card, CardSet, Rank
from badam_satti._model.values import fields_of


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
