"""Players' names: checking them, finding their seats, and making them safe to show.

A number is always a seat, and a name is always a person.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from unicodedata import bidirectional, category

from badam_satti._model.cards import PACK
from badam_satti._model.errors import (
    BadamSattiError,
    instance,
    ordered,
    quote,
    seat_at,
    told,
    words_in,
)
from badam_satti._words.languages import Language
from badam_satti._words.messages import message

NUMBERED = tuple(map(str, range(PACK)))  # the names of players who were only counted
_LONGEST = 100

# Unicode's marks around text that has a direction of its own. They are invisible.
NAME_START, NAME_END = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"

# Copying a name often brings these along. They are left out, because they could reach the text
# around the name, or because terminals disagree on their width. U+202E is not among them: it shows
# letters backwards, so it gets an escape.
_STRAY = re.compile("[\xad\u202a-\u202d\u2066-\u2069\ufeff]")
# These are part of a name's look, and reach no further than a letter does.
_HARMLESS = re.compile(
    "([\u061c\u180e\u200b\u200e\u200f\u2060-\u2064]"  # invisible letters, spaces and signs
    "|\U0001f3f4[\U000e0030-\U000e0039\U000e0061-\U000e007a]{3,7}\U000e007f)"  # a region's flag
)


def distinct_names(label: str, names: Iterable[str]) -> tuple[str, ...]:
    """Check the names that a caller gives to people."""
    given, seen = ordered(label, names), set()
    for name in given:
        instance(f"each name in {label}", name, str)
        if not 1 <= len(name) <= _LONGEST or any(category(char) == "Cs" for char in name):
            # Translators: An error: a name is empty, or too long. {most} is 100.
            sentence = message("A name must have 1 to {most} characters.", most=_LONGEST)
            wrong = f"a name must have 1 to {_LONGEST} whole characters, and {quote(name)} does not"
            raise told(wrong, sentence)
        if name in seen:
            # Translators: An error in the list of those who will play.
            sentence = message("The same player is in the list twice.")
            raise told(
                f"{label} has {quote(name)} twice; give each person their own name", sentence
            )
        seen.add(name)
    return given


def is_numbered(names: Sequence[str]) -> bool:
    """Whether these are only the seats' numbers, and so say nothing of who sits there."""
    return names == NUMBERED[: len(names)]


def seat_of(label: str, who: object, names: Sequence[str]) -> int:
    """The seat that a caller means, by its number or by the name of the person in it."""
    if not isinstance(who, str):
        return seat_at(label, who, len(names))
    if who not in names:
        raise not_playing(label, who, names)
    return names.index(who)


def not_playing(label: str, name: str, table: Sequence[str]) -> BadamSattiError:
    known = ", ".join(map(quote, table))
    # Translators: An error. {name} is in quotes, and may be mistyped or may be sitting out.
    sentence = message("This game has no player called {name}.", name=quote(name))
    return told(f"{label} is {quote(name)}, who is not playing; choose from {known}", sentence)


def shown_names(
    own: Sequence[str], names: Iterable[str] | Mapping[str, str] | None, language: Language
) -> list[str]:
    """A value's own names as players read them, unless the caller's `names=` has other words."""
    if names is not None and not isinstance(names, Mapping):
        if len(given := ordered("names", names)) != len(own):
            raise BadamSattiError(f"names must have one name for each of the {len(own)} seats")
        own, names = given, None
    for name in (other := names or {}):
        instance("each key of names", name, str)
    return [_as_pasted(other[name]) if name in other else _shown(name, language) for name in own]


def _shown(name: str, language: Language) -> str:
    if name not in NUMBERED:
        return _as_pasted(name)
    # Translators: The name of a player who has none: a person, not a chair. {seat} is from 0.
    return words_in(language).say(message("Seat {seat}", seat=name))


def _as_pasted(name: str) -> str:
    """Like `printable`, but without escapes for the invisible marks that come with a paste."""
    instance("each of names", name, str)
    if all(category(char) == "Cf" for char in name):  # without escapes, there would be no name
        return printable(name)
    parts = _HARMLESS.split(_STRAY.sub("", name))
    parts[::2] = map(printable, parts[::2])
    return "".join(parts)


def isolated(name: str) -> str:
    """Mark off a right-to-left name, which would otherwise reorder the names and numbers by it."""
    right_to_left = any(bidirectional(char) in ("R", "AL", "AN") for char in name)
    return f"{NAME_START}{name}{NAME_END}" if right_to_left else name


def printable(text: str) -> str:
    """A user's text, with an escape for each character that can steer a terminal or break XML."""
    return "".join(map(_visible, text))


def _visible(char: str) -> str:
    joiner = char in "\u200c\u200d"  # Indic scripts and emoji need these
    noncharacter = "\ufdd0" <= char <= "\ufdef" or ord(char) & 0xFFFE == 0xFFFE
    steering = category(char) in ("Cc", "Cf", "Cs", "Zl", "Zp") and not joiner
    return ascii(char)[1:-1] if steering or noncharacter else char
