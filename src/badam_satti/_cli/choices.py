"""Turns the options that several commands share into variants, players, seeds and languages."""

import os
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import badam_satti as bs
from badam_satti._cli import inputs
from badam_satti._model.errors import words_in


class UsageError(bs.BadamSattiError):
    """The arguments are wrong, and not a file or a bot that they name."""


@contextmanager
def from_options() -> Iterator[None]:
    """Where the library is given nothing but options, what it refuses is a usage error."""
    try:
        yield
    except bs.BadamSattiError as error:
        raise UsageError(str(error)) from None


def preset_named(name: str | None) -> str:
    """The option `--variant`, spelt as the name of a preset."""
    return "classic" if name is None else name.lower().replace("_", "-")


def variant_named(name: str | None) -> bs.Variant:
    if preset := bs.PRESETS.get(preset_named(name)):
        return preset
    if not name or not Path(name).exists():
        presets = ", ".join(bs.PRESETS)
        raise UsageError(f"{name!r} is neither a file nor a preset; the presets are {presets}")
    return inputs.rules(Path(name))


def players_named(words: list[str] | None, variant: bs.Variant) -> int | list[str]:
    """The option `--players`, which is one number or several names."""
    if words is None:
        return usual_players(variant)
    if len(words) > 1:
        return words
    if isinstance(count := seat_named(words[0], ()), str):
        raise UsageError("--players takes a number, or all the names with spaces between them")
    return count


def usual_players(variant: bs.Variant) -> int:
    return min(max(4, variant.min_players), variant.max_players)


def seat_named(word: str, names: Sequence[str]) -> int | str:
    """A word is a name, unless it is a number that is nobody's name."""
    return int(word) if word.isdecimal() and len(word) < 9 and word not in names else word


def seed_for_bots(seed: int | None) -> int:
    """Where only bots play, no hand is secret. So the seed may be short enough to type again."""
    return secrets.randbelow(10**9) if seed is None else seed


def system_language() -> str:
    """As in gettext, the first variable that is set lists the languages: mr_IN.UTF-8:hi."""
    values = map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    for name in next(filter(None, values), "").split(":"):
        if name.partition(".")[0].upper() in ("C", "POSIX"):  # these ask for no translation
            break
        with suppress(bs.BadamSattiError):
            words_in(name)
            return name
    return "en"
