"""Messages for players. A message is written in English, and translated only when it is shown.

Babel finds each call of `message`, `term` and `by_count` whose text is written out in the call.
The comment above the call, which starts with "Translators:", goes into the catalogues. A message
with no such comment gets the paragraph of its file's docstring that starts with that word.
"""

from collections.abc import Iterable
from functools import reduce

import attrs


@attrs.frozen
class Message:
    """An English text, and the values for its named places. A value may be a message too."""

    text: str
    places: tuple[tuple[str, object], ...] = ()
    context: str | None = None
    plural: str | None = None
    count: int = 1

    def filled(self, **places: object) -> "Message":
        """This message with more values, for one that is kept in a table."""
        return attrs.evolve(self, places=(*self.places, *places.items()))


def message(text: str, /, **places: object) -> Message:
    """A whole sentence or a label, such as `message("Play {card}.", card=card)`."""
    return Message(text, tuple(places.items()))


def term(context: str, text: str, /, **places: object) -> Message:
    """A message with a context, which tells it from another that has the same English."""
    return Message(text, tuple(places.items()), context)


def by_count(singular: str, plural: str, n: int, /, **places: object) -> Message:
    """A message whose form depends on a number. The number fills the place `{n}`."""
    return Message(singular, (("n", n), *places.items()), plural=plural, count=n)


def listed(things: Iterable[object]) -> object:
    """A value for a place: one or more things, as in "a, b and c"."""
    # Translators: The end of a list, as in "Asha, Ravi and Meena". {others} may be one thing.
    return _joined(things, term("list", "{others} and {last}"))


def either(things: Iterable[object]) -> object:
    """A value for a place: one or more choices, as in "a, b or c"."""
    # Translators: The end of a list of choices, as in "6♥, 8♥ or 7♠". {others} may be one thing.
    return _joined(things, term("list", "{others} or {last}"))


def _joined(things: Iterable[object], end: Message) -> object:
    *others, last = things
    if not others:
        return last
    return end.filled(others=reduce(_comma, others), last=last)


def _comma(earlier: object, later: object) -> Message:
    # Translators: What stands between the things of a list, except between the last two.
    return term("list", "{earlier}, {later}", earlier=earlier, later=later)
