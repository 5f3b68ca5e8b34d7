"""The choices that a variant's fields offer, and the way in which a field is declared.

A title and its help are written once, in `Choice(...)` or `rule(...)`. The form, its errors, the
reference and the translators' template all take them from there.
"""

from typing import NamedTuple

import attrs

from badam_satti._model.cards import Rank, Suit
from badam_satti._model.errors import BadamSattiError, between, blaming, instance
from badam_satti._model.values import Named
from badam_satti._words.messages import Message, message, term


def _in_form(text: str) -> Message:
    return term("form", text)


@attrs.frozen
class Choice:
    """What a form calls one choice, and the first format of record that holds it."""

    title: Message = attrs.field(converter=_in_form)
    help: Message = attrs.field(converter=_in_form)
    since: int = 1


CHOICES: dict[object, Choice] = {
    Suit.CLUBS: Choice("Clubs", "The opening card is a ♣."),
    Suit.DIAMONDS: Choice("Diamonds", "The opening card is a ♦."),
    Suit.HEARTS: Choice("Hearts", "The opening card is a ♥."),
    Suit.SPADES: Choice("Spades", "The opening card is a ♠."),
}


class Opening(Named):
    """How a game begins. "Seven" means a card of the start rank.

    Under `ANY_HOLDER` and `LAID_OUT`, you can choose who begins with `deal(..., starter=)`.
    """

    NAMED_CARD = "named_card"
    ANY_HOLDER = "any_holder"
    AFTER_DEALER = "after_dealer"
    LAID_OUT = "laid_out"
    DEALER = "dealer"


CHOICES |= {
    Opening.NAMED_CARD: Choice(
        "Player with the opening card",
        "The player who has the opening card starts, and must play it.",
    ),
    Opening.ANY_HOLDER: Choice(
        "Anyone with a seven", "Any player who has a seven may start, and must play a seven."
    ),
    Opening.AFTER_DEALER: Choice(
        "Player after the dealer", "The player after the dealer starts, with a seven or a pass."
    ),
    Opening.LAID_OUT: Choice(
        "Sevens on the table",
        "All the sevens are put on the table. Then the player who had the opening card starts.",
    ),
    Opening.DEALER: Choice("The dealer", "The dealer starts, with a seven or a pass.", since=2),
}


class End(Named):
    """When a game stops."""

    FIRST_OUT = "first_out"
    PLAY_OUT = "play_out"


CHOICES |= {
    End.FIRST_OUT: Choice(
        "When one finishes", "The game ends when one player finishes all their cards."
    ),
    End.PLAY_OUT: Choice("When all finish", "The game goes on until nobody has cards left."),
}


class Direction(Named):
    """Which way the deal and the play go round. Seats are numbered clockwise, from 0."""

    CLOCKWISE = "clockwise"
    ANTICLOCKWISE = "anticlockwise"


CHOICES |= {
    Direction.CLOCKWISE: Choice("Clockwise", "The player on your left plays after you."),
    Direction.ANTICLOCKWISE: Choice("Anticlockwise", "The player on your right plays after you."),
}


class BuildOrder(Named):
    """Whether one side of a row waits for the other. 6 and 8 are the ranks next to the start."""

    FREE = "free"
    LOW_FIRST = "low_first"
    HIGH_FIRST = "high_first"
    BOTH_FIRST = "both_first"
    LOW_THEN_HIGH = "low_then_high"


CHOICES |= {
    BuildOrder.FREE: Choice("Any order", "You may play on either side of a row."),
    BuildOrder.LOW_FIRST: Choice("6 before 8", "In each row, 6 must be played before 8."),
    BuildOrder.HIGH_FIRST: Choice("8 before 6", "In each row, 8 must be played before 6."),
    BuildOrder.BOTH_FIRST: Choice(
        "6 and 8 first", "In each row, both 6 and 8 must be played before 5 or 9."
    ),
    BuildOrder.LOW_THEN_HIGH: Choice(
        "6, then 8, then the rest", "In each row, 6 is played, then 8, and then 5 or 9.", since=2
    ),
}


class Wrap(Named):
    """How one side of a row is played, once the other side is complete.

    Under `LINK`, that side may also be played backwards, from its last card. Under `TUNNEL`, it
    must be played backwards.
    """

    NONE = "none"
    LINK = "link"
    TUNNEL = "tunnel"


CHOICES |= {
    Wrap.NONE: Choice("Never", "Both sides of a row always grow outwards from the seven."),
    Wrap.LINK: Choice("Allowed", "For example, when 7 to K are on the table, both 6 and A fit."),
    Wrap.TUNNEL: Choice(
        "Required", "For example, when 7 to K are on the table, A fits but 6 does not."
    ),
}


class OnPass(Named):
    """What happens to a player who passes. All but `NOTHING` need forced play and no pass limit."""

    NOTHING = "nothing"
    DISCARD = "discard"
    GIFT = "gift"
    BLOCK = "block"
    DRAW = "draw"


CHOICES |= {
    OnPass.NOTHING: Choice("Nothing", "The turn goes to the next player."),
    OnPass.DISCARD: Choice(
        "Discard a card", "You put a card aside, face down. Its points count against you."
    ),
    OnPass.GIFT: Choice("Be given a card", "The player before you gives you a card, face down."),
    OnPass.BLOCK: Choice("Be blocked", "You miss your turns until another player passes."),
    OnPass.DRAW: Choice("Draw a card", "You take the top card of the stock.", since=3),
}


class NumberOrNone(NamedTuple):
    """A rule that is either off, or set to a number. A form offers the two by these titles."""

    numbers: range
    off: Message
    on: Message
    suggested: int


class Several(NamedTuple):
    """A rule that is a list or a table of ranks or numbers. The field's converter checks it."""

    each: range | type[Rank]


Takes = type | range | NumberOrNone | Several | None  # None is for the scoring scheme


@attrs.frozen(kw_only=True)
class Rule(Choice):
    """One field of a variant or a scheme. Its check, its reader and its form come from this."""

    takes: Takes

    def check(self, name: str, value: object) -> object:
        takes = self.takes
        if isinstance(takes, NumberOrNone):
            takes = None if value is None else takes.numbers
        if isinstance(takes, range):
            return between(name, value, takes[0], takes[-1])
        return instance(name, value, takes) if isinstance(takes, type) else value

    @property
    def if_wrong(self) -> Message:
        """What to tell a player whose value this rule does not take."""
        match self.takes:
            case (range() as numbers) | NumberOrNone(numbers):
                # Translators: An error in the form. {title} is the title of a field.
                wanted = message("“{title}” must be a whole number from {low} to {high}.")
            case Several(range() as numbers):
                # Translators: An error in the form. {title} is the title of a list of numbers.
                wanted = message("“{title}” must have only whole numbers from {low} to {high}.")
            case Several():
                # Translators: An error in the form. {title} is the title of the list of ranks.
                return message(
                    "“{title}” may have only A, 2 to 10, J, Q and K, and no rank twice.",
                    title=self.title,
                )
            case _:
                # Translators: An error in the form. {title} is the title of a field.
                return message("For “{title}”, pick one of the choices.", title=self.title)
        return wanted.filled(title=self.title, low=numbers[0], high=numbers[-1])


def rule(title: str, help: str, takes: Takes, *, since: int = 1) -> dict[str, Rule]:
    """The metadata that declares an attrs field as a rule."""
    return {"rule": Rule(title=title, help=help, since=since, takes=takes)}


def rules_in(kind: type) -> dict[str, Rule]:
    """The rules of `Variant`, or of a scheme, by name."""
    return {f.name: f.metadata["rule"] for f in attrs.fields(kind) if "rule" in f.metadata}


def check_rules(owner: object, *, part_of: str | None = None) -> None:
    """Check each rule's value. We avoid attrs' validators, as any package can turn them off."""
    for name, each in rules_in(type(owner)).items():
        try:
            object.__setattr__(owner, name, each.check(name, getattr(owner, name)))
        except BadamSattiError:  # `blaming` round every rule would make a Variant 1.6 times slower
            with blaming(part_of or name, sentence=each.if_wrong):
                raise
