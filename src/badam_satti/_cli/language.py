"""Chooses the language in which a command speaks to a player."""

import os
from contextlib import suppress

import badam_satti as bs
from badam_satti._model.errors import quote, words_in
from badam_satti._words.languages import Words

_VARIABLES = "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"  # in gettext's order


def chosen(option: str | None) -> Words:
    """The language of `--language`, or else of the environment."""
    code = _from_environment() if option is None else option
    try:
        return words_in(code)
    except bs.BadamSattiError:  # the library's error also offers a catalogue, which no option takes
        raise bs.BadamSattiError(
            f"unknown language {quote(code)}; choose from {', '.join(bs.LANGUAGES)}"
        ) from None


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
