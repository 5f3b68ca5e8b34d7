"""Our catalogues, and how a message becomes text in one language."""

import gettext
import re
from functools import cache
from typing import Final, TypeAlias

import attrs

from badam_satti._words.messages import Message

LANGUAGES: Final[tuple[str, ...]] = ("en", "hi", "mr", "gu")
"""The languages that we provide: English, Hindi, Marathi and Gujarati."""

Language: TypeAlias = str | gettext.NullTranslations


@cache
def catalogue_of(code: str) -> gettext.NullTranslations:
    """Read the catalogue of one of `LANGUAGES`. English needs none."""
    if code == "en":
        return gettext.NullTranslations()
    from importlib.resources import files  # noqa: PLC0415 - it is slow to import

    with (files("badam_satti") / "catalogues" / f"{code}.mo").open("rb") as file:
        return gettext.GNUTranslations(file)


def places_in(text: str) -> set[str]:
    """The places of a text with their braces, and any brace that belongs to no place."""
    return set(re.findall(r"\{[^{}]*\}|[{}]", text))


@attrs.frozen
class Words:
    """Says messages in one language. `words_in` makes one."""

    catalogue: gettext.NullTranslations
    error: type[Exception]
    """What a faulty translation raises. Our own error is defined in a later layer."""

    def say(self, message: Message) -> str:
        """Translate a message and fill its places."""
        values = {name: self.show(value) for name, value in message.places}
        return self._wording(message).format_map(values)

    def show(self, value: object) -> object:
        """Say a message. Any other value, such as a player's name, stays as it is."""
        return self.say(value) if isinstance(value, Message) else value

    def translates(self, message: Message) -> bool:
        """Whether the catalogue has words of its own for a message."""
        return self._wording(message) not in (message.text, message.plural)

    def _wording(self, message: Message) -> str:
        if message.plural:
            wording = self.catalogue.ngettext(message.text, message.plural, message.count)
        elif message.context:
            wording = self.catalogue.pgettext(message.context, message.text)
        else:
            wording = self.catalogue.gettext(message.text)
        english = message.plural or message.text
        if wording not in (message.text, english):
            self._check(wording, english)
        return wording

    def _check(self, wording: str, english: str) -> None:
        """Allow only our own places, as `format` would follow a place like `{card.__class__}`."""
        wanted, found = places_in(english), places_in(wording)
        # A plural form may leave its number out, as in "one card".
        if not wanted - {"{n}"} <= found <= wanted:
            raise self.error(
                f"the catalogue translates {english!r} as {wording[:300]!r}; a translation must "
                "have the same places in braces as the English, and no other braces"
            )
