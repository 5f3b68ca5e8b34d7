"""The choices that a variant's fields offer. "Seven" means a card of the start rank."""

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
    """All four sevens go down before play; whoever had the opening card moves first."""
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
