"""Players' names, made safe to show."""

from collections.abc import Iterable
from unicodedata import category

from badam_satti._model.errors import BadamSattiError, instance, ordered


def seat_names(names: Iterable[str] | None, players: int, *, or_more: bool = False) -> list[str]:
    if names is None:
        return [f"Seat {seat}" for seat in range(players)]
    given = ordered("names", names)
    if len(given) < players or (len(given) > players and not or_more):
        raise BadamSattiError(
            f"names must have one name for each {'seat' if or_more else f'of the {players} seats'}"
        )
    return [printable(instance("each of names", name, str)) for name in given[:players]]


def printable(text: str) -> str:
    """Users' text with every character that could steer a terminal or break XML made visible."""
    return "".join(map(_visible, text))


def _visible(char: str) -> str:
    joiner = char in "\u200c\u200d"  # Indic scripts and emoji need these
    noncharacter = "\ufdd0" <= char <= "\ufdef" or ord(char) & 0xFFFE == 0xFFFE
    steering = category(char) in ("Cc", "Cf", "Cs", "Zl", "Zp") and not joiner
    return ascii(char)[1:-1] if steering or noncharacter else char
