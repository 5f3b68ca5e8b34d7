"""Players' names, made safe to show."""

import re
from collections.abc import Iterable
from unicodedata import bidirectional, category

from badam_satti._model.errors import BadamSattiError, instance, ordered, words_in
from badam_satti._words.languages import Language
from badam_satti._words.messages import message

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


def seat_names(
    names: Iterable[str] | None, players: int, *, or_more: bool = False, language: Language = "en"
) -> list[str]:
    """A name for each seat, ready to put into a sentence or a table."""
    return list(map(isolated, checked_names(names, players, or_more=or_more, language=language)))


def checked_names(
    names: Iterable[str] | None, players: int, *, or_more: bool = False, language: Language = "en"
) -> list[str]:
    """A printable name for each seat, to keep or to pass on. It is not yet isolated."""
    if names is None:
        words = words_in(language)
        # Translators: The name of a player who has none: a person, not a chair. {seat} is from 0.
        return [words.say(message("Seat {seat}", seat=seat)) for seat in range(players)]
    given = ordered("names", names)
    if len(given) < players or (len(given) > players and not or_more):
        raise BadamSattiError(
            f"names must have one name for each {'seat' if or_more else f'of the {players} seats'}"
        )
    return [_as_pasted(instance("each of names", name, str)) for name in given[:players]]


def _as_pasted(name: str) -> str:
    """Like `printable`, but without escapes for the invisible marks that come with a paste."""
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
