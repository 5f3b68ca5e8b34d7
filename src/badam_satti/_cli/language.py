"""Chooses the language in which a command speaks to a player."""

import os
import sys
from contextlib import suppress

import badam_satti as bs
from badam_satti._cli import console
from badam_satti._model.errors import quote, words_in
from badam_satti._words.languages import Words

_VARIABLES = "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"  # in gettext's order
_USE_UTF8 = "use a UTF-8 terminal and set PYTHONIOENCODING=utf-8"


def chosen(option: str | None) -> Words:
    """The language of `--language`, or else of the environment, if the output can show it."""
    code = _from_environment() if option is None else option
    try:
        words = words_in(code)
    except bs.BadamSattiError:  # the library's error also offers a catalogue, which no option takes
        raise bs.BadamSattiError(
            f"unknown language {quote(code)}; choose from {', '.join(bs.LANGUAGES)}"
        ) from None
    if _can_write(words):
        return words
    problem = f"the output's encoding, {sys.stdout.encoding}, cannot write the language {code}"
    if option is not None:
        raise bs.BadamSattiError(f"{problem}; {_USE_UTF8}, or choose --language en")
    console.complain(f"{problem}, so this is in English; to change that, {_USE_UTF8}")
    return words_in("en")


def _from_environment() -> str:
    """The first variable that is set lists the languages, as in mr_IN.UTF-8:hi."""
    wanted = next(filter(None, map(os.environ.get, _VARIABLES)), "")
    for name in wanted.split(":"):
        if name.partition(".")[0].upper() in ("C", "POSIX"):  # these ask for no translation
            break
        with suppress(bs.BadamSattiError):
            words_in(name)
            return name
    return "en"


def _can_write(words: Words) -> bool:
    sample = bs.Suit.HEARTS.text(language=words.catalogue)
    try:
        sample.encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        return False
    return True
