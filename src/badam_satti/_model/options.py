"""The choices that a variant's fields offer, and the way in which a field is declared.

"Seven" means a card of the start rank.
"""

import attrs

from badam_satti._model.cards import Suit
from badam_satti._model.errors import between, instance
from badam_satti._model.values import Named


class Opening(Named):
    """How a game begins."""

    NAMED_CARD = "named_card"
    """The holder of the opening card must lead it."""
    ANY_HOLDER = "any_holder"
    """Anyone with a seven may start, and must lead a seven."""
    AFTER_DEALER = "after_dealer"
    """The seat after the dealer has an ordinary turn at the empty table."""
    LAID_OUT = "laid_out"
    """All four sevens go down first. Whoever had the opening card starts, or a seat you name."""
    DEALER = "dealer"
    """The dealer has an ordinary turn at the empty table."""


class End(Named):
    """When a game stops."""

    FIRST_OUT = "first_out"
    """As soon as one player goes out."""
    PLAY_OUT = "play_out"
    """When every hand is empty."""


class Direction(Named):
    """Which way the deal and the play go round. Seats are numbered clockwise."""

    CLOCKWISE = "clockwise"
    """Seats 0, 1, 2 and so on."""
    ANTICLOCKWISE = "anticlockwise"
    """Seats 0, n-1, n-2 and so on."""


class BuildOrder(Named):
    """Whether one side of a row waits for the other."""

    FREE = "free"
    """Neither waits."""
    LOW_FIRST = "low_first"
    """The 8 waits for its 6."""
    HIGH_FIRST = "high_first"
    """The 6 waits for its 8."""
    BOTH_FIRST = "both_first"
    """The 5 and the 9 wait for both the 6 and the 8."""
    LOW_THEN_HIGH = "low_then_high"
    """First the 6, then the 8, and only then the 5 or the 9."""


class Wrap(Named):
    """What happens to one arm of a row once the other is complete."""

    NONE = "none"
    """Nothing: it goes on from the seven outwards."""
    LINK = "link"
    """It can be built from its far end inwards too."""
    TUNNEL = "tunnel"
    """It can be built only from its far end inwards."""


class OnPass(Named):
    """What being stuck costs. Any cost needs forced play, and no pass limit."""

    NOTHING = "nothing"
    """Only the turn."""
    DISCARD = "discard"
    """The stuck player puts a card face down for good, and pays for it at the end."""
    GIFT = "gift"
    """The nearest earlier player who has cards hands the stuck player one, face down."""
    BLOCK = "block"
    """The stuck player misses their turns until someone else is stuck."""
    DRAW = "draw"
    """The stuck player takes the top card of the stock. It needs a `hand_size`."""


@attrs.frozen
class Choice:
    """What a form calls one choice, and the first format of record that holds it."""

    title: str
    help: str
    since: int = 1


CHOICES: dict[object, Choice] = {
    **{suit: Choice(suit.name.title(), f"The seven of {suit.value}.") for suit in Suit},
    Opening.NAMED_CARD: Choice(
        "Holder of the opening card",
        "The holder of the opening card must lead it.",
    ),
    Opening.ANY_HOLDER: Choice(
        "Anyone with a seven",
        "Anyone with a seven may start, and must lead a seven.",
    ),
    Opening.AFTER_DEALER: Choice(
        "After the dealer",
        "The seat after the dealer has an ordinary turn at the empty table.",
    ),
    Opening.LAID_OUT: Choice(
        "Sevens laid out",
        "All four sevens go down before play; whoever had the opening card moves first.",
    ),
    Opening.DEALER: Choice(
        "The dealer", "The dealer has an ordinary turn at the empty table.", since=2
    ),
    End.FIRST_OUT: Choice("First out", "As soon as one player goes out."),
    End.PLAY_OUT: Choice("Play it out", "When every hand is empty."),
    Direction.CLOCKWISE: Choice("Clockwise", "Seats 0, 1, 2 and so on."),
    Direction.ANTICLOCKWISE: Choice("Anticlockwise", "Seats 0, n-1, n-2 and so on."),
    BuildOrder.FREE: Choice("Free", "Neither waits."),
    BuildOrder.LOW_FIRST: Choice("6 before 8", "The 8 waits for its 6."),
    BuildOrder.HIGH_FIRST: Choice("8 before 6", "The 6 waits for its 8."),
    BuildOrder.BOTH_FIRST: Choice(
        "6 and 8 first", "The 5 and the 9 wait for both the 6 and the 8."
    ),
    BuildOrder.LOW_THEN_HIGH: Choice(
        "6, then 8, first", "First the 6, then the 8, and only then the 5 or the 9.", since=2
    ),
    Wrap.NONE: Choice("No", "Nothing: it goes on from the seven outwards."),
    Wrap.LINK: Choice("From either end", "It can be built from its far end inwards too."),
    Wrap.TUNNEL: Choice("From the far end only", "It can be built only from its far end inwards."),
    OnPass.NOTHING: Choice("Just pass", "Only the turn."),
    OnPass.DISCARD: Choice(
        "Discard a card",
        "The stuck player puts a card face down for good, and pays for it at the end.",
    ),
    OnPass.GIFT: Choice(
        "Be given a card",
        "The nearest earlier player who has cards hands the stuck player one, face down.",
    ),
    OnPass.BLOCK: Choice(
        "Take the block",
        "The stuck player misses their turns until someone else is stuck.",
    ),
    OnPass.DRAW: Choice(
        "Draw a card", "The stuck player takes the top card of the stock.", since=3
    ),
}


@attrs.frozen
class NumberOrNone:
    """A rule that is either off, or set to a number. A form offers the two by these titles."""

    numbers: range
    off: str
    on: str
    suggested: int


@attrs.frozen
class Rule:
    """One field of a variant or a scheme. Its check, its reader and its form come from this."""

    title: str
    help: str
    takes: type | range | NumberOrNone | None  # None for a list or a table, which has its own check
    since: int  # the first format of record that holds it

    def check(self, name: str, value: object) -> object:
        takes = self.takes
        if isinstance(takes, NumberOrNone):
            takes = None if value is None else takes.numbers
        if isinstance(takes, range):
            return between(name, value, takes[0], takes[-1])
        return value if takes is None else instance(name, value, takes)


def rule(
    title: str, help: str, takes: type | range | NumberOrNone | None, *, since: int = 1
) -> dict[str, object]:
    """The metadata that declares an attrs field as a rule."""
    declared = Rule(title, help, takes, since)
    return {"rule": declared, "check": declared.check}


def rules_in(kind: type) -> dict[str, Rule]:
    """The rules of `Variant`, or of a scheme, by name."""
    return {field.name: field.metadata["rule"] for field in attrs.fields(kind)}
