"""The base error, and the checks on callers' arguments, worded alike everywhere."""

import gettext
import operator
import re
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Set
from contextlib import contextmanager
from enum import Enum
from itertools import islice
from typing import SupportsIndex, TypeVar

from badam_satti._words.languages import LANGUAGES, Language, Words, catalogue_of
from badam_satti._words.messages import Message


class Readable:
    """A base for the values that players read."""

    __slots__ = ()

    def text(self, *, language: Language = "en") -> str:
        """Put it into words for a player.

        Args:
            language: One of `LANGUAGES`, or a gettext catalogue of your own.

        Raises:
            BadamSattiError: The language is unknown, or its catalogue has a wrong placeholder.

        Examples:
            >>> bs.Card.parse("QS").text(), bs.Suit.HEARTS.text(language="mr")
            ('queen of spades', 'बदाम')
        """
        return self._said(words_in(language))

    @abstractmethod
    def _said(self, words: Words) -> str:
        """The same, in the words of one language."""


class BadamSattiError(Readable, ValueError):
    """The base of every error that a bad value raises. A wrong type raises `TypeError`.

    If the error is meant only for programmers, its `text` is its English `str` in every language.
    """

    fields: tuple[str, ...] = ()
    """The `Variant` fields that caused the error, if any did. A form can mark them."""

    _sentence: Message | None = None

    def _said(self, words: Words) -> str:
        return words.say(self._sentence) if self._sentence else str(self)


@contextmanager
def blaming(*fields: str, sentence: Message | None = None) -> Iterator[None]:
    """Give an error its fields, and a sentence for players unless it has a more exact one."""
    try:
        yield
    except BadamSattiError as error:
        error.fields = fields
        error._sentence = error._sentence or sentence
        raise


def told(text: str, sentence: Message) -> BadamSattiError:
    """An error that a player can cause. Programmers get the text, and players the sentence."""
    error = BadamSattiError(text)
    error._sentence = sentence
    return error


def quote(value: object) -> str:
    """Show a caller's value in a message: short, and with control characters escaped."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a very large number"
    if isinstance(value, str):
        return repr(value if len(value) <= 60 else value[:60] + "...")
    if isinstance(value, int | float | Enum | type | None):
        return repr(value)
    # Anything else may hold hidden cards, so only its type is named.
    return f"a value of type {type(value).__name__}"


T = TypeVar("T")

MOST_POINTS = 1_000_000
"""This limit keeps every total exact in JavaScript, whose numbers are floats."""
MOST_ITEMS = 100_000
"""The most items that we take from an iterator, as it may have no end."""


def wrong_type(name: str, wanted: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {wanted}, not {quote(value)}")


def instance(name: str, value: object, kind: type[T]) -> T:
    if isinstance(value, kind):
        return value
    if kind is bool:
        raise wrong_type(name, "True or False", value)
    if issubclass(kind, Enum):
        raise wrong_type(name, "one of " + ", ".join(map(repr, kind)), value)
    raise wrong_type(name, f"a {kind.__name__}", value)


def whole(name: str, value: object) -> int:
    """Take an int or a NumPy integer, but neither `True` nor `4.0`."""
    if type(value) is int:
        return value
    if isinstance(value, bool) or not isinstance(value, SupportsIndex):
        raise wrong_type(name, "a whole number", value)
    return operator.index(value)


def between(name: str, value: object, low: int, high: int) -> int:
    number = whole(name, value)
    if not low <= number <= high:
        wanted = low if low == high else f"from {low} to {high}"
        raise BadamSattiError(f"{name} must be {wanted}, not {quote(number)}")
    return number


def seat_at(name: str, value: object, players: int) -> int:
    return between(name, value, 0, players - 1)


def several(name: str, values: Iterable[T]) -> tuple[T, ...]:
    """Copy a collection, so that the caller can't change it later. An endless one is refused."""
    if isinstance(values, str | bytes | bytearray | memoryview) or not isinstance(values, Iterable):
        raise wrong_type(name, "a list or other sequence", values)
    if isinstance(values, list | tuple):
        return tuple(values)
    items = tuple(islice(values, MOST_ITEMS + 1))
    if len(items) > MOST_ITEMS:
        raise BadamSattiError(f"{name} goes on past {MOST_ITEMS:,} items; give a short list")
    return items


def ordered(name: str, values: Iterable[T]) -> tuple[T, ...]:
    """Like `several`, where the order matters."""
    if isinstance(values, Set | Mapping):
        raise wrong_type(name, "a list or other sequence", values)
    return several(name, values)


def words_in(language: Language) -> Words:
    """Check a caller's `language=`, and return the translator for that language."""
    if isinstance(language, gettext.NullTranslations):
        return Words(language, BadamSattiError)
    if not isinstance(language, str):
        raise wrong_type("language", "a code like 'hi', or a gettext catalogue", language)
    # A tag like hi-Deva-IN, or a locale like hi_IN.UTF-8@euro. A file like hi.mo is neither.
    tag = re.fullmatch(r"(?ia)([a-z]{2})(?:[-_@][a-z\d]++|\.[a-z\d]{3,}+)*+", language)
    if not tag or (code := tag[1].lower()) not in LANGUAGES:
        raise BadamSattiError(
            f"unknown language {quote(language)}; choose from {', '.join(LANGUAGES)}, "
            "or pass a gettext catalogue of your own"
        )
    return Words(catalogue_of(code), BadamSattiError)
