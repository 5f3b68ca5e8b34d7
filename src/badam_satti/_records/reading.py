"""Readers that turn untrusted plain data into typed values, or say where and why they can't."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import Enum
from typing import Any, TypeVar

from badam_satti._model import spelling
from badam_satti._model.cards import (
    PACK,
    Card,
    CardSet,
    Move,
    Rank,
    Suit,
    card_set,
    distinct_bits,
    parse_move,
    to_rank,
)
from badam_satti._model.errors import BadamSattiError, between, quote
from badam_satti._model.names import NUMBERED, distinct_names
from badam_satti._records.text import Repeated, check_keys

T = TypeVar("T")
E = TypeVar("E", bound=Enum)
Reader = Callable[[object], T]


@contextmanager
def at(place: str) -> Iterator[None]:
    """Say where in the data an error arose."""
    try:
        yield
    except BadamSattiError as error:
        placed = BadamSattiError(f"{place}: {error}")
        placed.fields, placed._sentence = error.fields, error._sentence
        raise placed from None


def expected(wanted: str, value: object) -> BadamSattiError:
    if isinstance(value, Repeated | Mapping):
        found = "an object"
    else:
        found = "a list" if isinstance(value, list | tuple) else quote(value)
    return BadamSattiError(f"expected {wanted}, not {found}")


def folded(name: str) -> str:
    """A name without its letter case or its choice of separator."""
    return "_".join(spelling.words(name.replace("-", " ")))


def unknown(what: str, name: str, known: Collection[str]) -> BadamSattiError:
    from difflib import get_close_matches  # noqa: PLC0415 - only errors need it

    near = get_close_matches(name[:60].lower(), list(known), n=1)
    mend = f"did you mean {near[0]!r}?" if near else f"choose from {', '.join(known)}"
    return BadamSattiError(f"unknown {what} {quote(name)}; {mend}")


class Fields:
    """The keys of one object, in any letter case."""

    def __init__(self, data: object) -> None:
        if isinstance(data, Repeated):
            raise _repeated(data.key)
        if not isinstance(data, Mapping):
            raise expected("an object", data)
        check_keys(len(data))
        self._values: dict[str, object] = {}
        for key, value in data.items():
            name = folded(text(key))
            if name in self._values:
                raise _repeated(key)
            self._values[name] = value

    def only(self, *known: str) -> "Fields":
        for key in self._values:
            if key not in known:
                raise unknown("key", key, known)
        return self

    def keys(self) -> list[str]:
        return list(self._values)

    def without(self, *keys: str) -> dict[str, object]:
        return {key: value for key, value in self._values.items() if key not in keys}

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def read(self, key: str, reader: Reader[T]) -> T:
        if key not in self._values:
            raise BadamSattiError(f"the key {key!r} is missing")
        with at(key):
            return reader(self._values[key])

    def each(self, readers: Mapping[str, Reader[object]]) -> dict[str, Any]:
        """Read these keys, and allow no other."""
        self.only(*readers)
        return {key: self.read(key, reader) for key, reader in readers.items()}

    def numbered(self, key: str, label: str) -> Iterator[tuple[str, object]]:
        """A list's items, each with its place as people count moves and games: from 1."""
        return ((f"{label} {number}", item) for number, item in enumerate(self.read(key, items), 1))

    def confirm(self, key: str, reader: Reader[T], worked_out: T) -> None:
        """Check a value that the record states only for the ease of thin clients."""
        if self.read(key, reader) != worked_out:
            raise does_not_follow(key)


def does_not_follow(key: str) -> BadamSattiError:
    return BadamSattiError(f"{key}: this does not follow from the rest of the record")


def _repeated(key: str) -> BadamSattiError:
    return BadamSattiError(f"the key {quote(key)} is there twice; keep one")


def text(value: object) -> str:
    if not isinstance(value, str):
        raise expected("text", value)
    return value


def number(value: object) -> int:
    if isinstance(value, float) and value.is_integer():  # to JSON, 0.0 is 0
        return int(value)
    if type(value) is not int:
        raise expected("a whole number", value)
    return value


def seat(value: object) -> int:
    return between("a seat", number(value), 0, PACK - 1)


def typed_number(value: object) -> int:
    """A form sends even its numbers as text."""
    digits = isinstance(value, str) and re.fullmatch(r"\s*([-+]?\d{1,20})(\.0+)?\s*", value)
    return int(digits[1]) if digits else number(value)


def flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise expected("true or false", value)
    return value


def typed_flag(value: object) -> bool:
    words = {"true": True, "on": True, "false": False, "off": False}
    return flag(words.get(folded(value), value) if isinstance(value, str) else value)


def blank_or(reader: Reader[T]) -> Reader[T | None]:
    """Like `optional`, for a form's empty box too."""
    return lambda value: (
        None
        if isinstance(value, str) and value.lower() in ("", "null")
        else optional(reader)(value)
    )


def optional(reader: Reader[T]) -> Reader[T | None]:
    def read(value: object) -> T | None:
        # TOML has no null, so the word stands in for it.
        absent = value is None or (isinstance(value, str) and folded(value) == "none")
        return None if absent else reader(value)

    return read


def items(value: object) -> Sequence[object]:
    if not isinstance(value, list | tuple):
        raise expected("a list", value)
    return value


def list_of(reader: Reader[T], *, most: int | None = PACK) -> Reader[tuple[T, ...]]:
    """Most lists go by card or by seat, so a longer one is refused unread."""

    def read(value: object) -> tuple[T, ...]:
        found = items(value)
        if most is not None and len(found) > most:
            raise BadamSattiError(f"expected a list of at most {most:,}, not of {len(found):,}")
        return tuple(map(reader, found))

    return read


NUMBERS = list_of(number)


def names(value: object) -> tuple[str, ...]:
    return distinct_names("the list", list_of(text)(value))


def names_of(fields: Fields, version: int, players: int) -> tuple[str, ...]:
    """The name in each seat. Before format 5, players had only numbers."""
    if version < 5:
        return NUMBERED[:players]
    if len(found := fields.read("names", names)) != players:
        raise BadamSattiError(f"names: expected a name for each of the {players} seats")
    return found


def one_of(what: str, choices: Mapping[str, T]) -> Reader[T]:
    def read(value: object) -> T:
        name = text(value)
        for known, choice in choices.items():
            if folded(known) == folded(name):
                return choice
        raise unknown(what, name, choices)

    return read


def member(kind: type[E]) -> Reader[E]:
    return one_of("choice", {choice.value: choice for choice in kind})


def rank(value: object) -> Rank:
    if type(value) in (int, float):
        return to_rank(number(value))
    if not isinstance(value, str) or folded(value) not in spelling.RANK_INDEX:
        raise expected("a rank: A, 2 to 10, J, Q or K", value)
    return Rank(spelling.RANK_INDEX[folded(value)] + 1)


def suit(value: object) -> Suit:
    at = spelling.SUIT_INDEX.get(folded(text(value)))
    return member(Suit)(value) if at is None else Suit(spelling.SUITS[at])


def card(value: object) -> Card:
    return Card.parse(text(value))


def move(value: object) -> Move:
    return parse_move(text(value))


def cards(value: object) -> CardSet:
    return card_set(distinct_bits("the list", list_of(card, most=2 * PACK)(value)))
