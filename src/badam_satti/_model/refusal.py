"""Why a move is illegal."""

from typing import Self

import attrs

from badam_satti._model.cards import CardSet
from badam_satti._model.errors import BadamSattiError
from badam_satti._model.values import Named


class Reason(Named):
    """Why a move is refused. Names and values never change, so translations can key on them."""

    GAME_OVER = "game_over"
    """The game has ended."""
    NOT_YOUR_TURN = "not_your_turn"
    """Another seat is to move."""
    CARD_NOT_HELD = "card_not_held"
    """The card is not in the mover's hand."""
    MUST_OPEN = "must_open"
    """The game opens with the card in `Refusal.cards`."""
    SUIT_NOT_OPEN = "suit_not_open"
    """The suit's row has not been started by the card in `Refusal.cards`."""
    NOT_NEXT = "not_next"
    """The card is not next in its row; those in `Refusal.cards` are."""
    MUST_WAIT = "must_wait"
    """The build order holds the card back until the one in `Refusal.cards` is down."""
    FAR_END_ONLY = "far_end_only"
    """A tunnel has closed this side; the row goes on with the card in `Refusal.cards`."""
    MUST_PLAY_SEVEN = "must_play_seven"
    """Only a card of the start rank will do."""
    MUST_PLAY = "must_play"
    """Play is forced, and the mover has a card that fits."""
    ALL_PASSED = "all_passed"
    """Everyone has passed in a row, and the mover has a card that fits."""
    NO_PASSES_LEFT = "no_passes_left"
    """The mover has used every pass, and has a card that fits."""
    IMPOSSIBLE = "impossible"
    """From `follow_move` only: no deal could give this move after the earlier ones."""
    MUST_DISCARD = "must_discard"
    """The mover is stuck and must discard a card, so a pass will not do."""
    MUST_GIVE = "must_give"
    """The mover must give a card to the player who is stuck, so a pass will not do."""
    CANNOT_RESIGN = "cannot_resign"
    """The table is empty, or the seat holds no cards, or nobody else does."""


@attrs.frozen
class Refusal:
    """The answer to a move that is not allowed. It names no card that is still hidden."""

    reason: Reason
    """The cause, for code."""
    message: str
    """A sentence that a UI can show to the mover as it is."""
    cards: CardSet = CardSet()  # noqa: RUF009 - a CardSet is immutable
    """The cards that the table needs instead, where the reason has any."""


class IllegalMoveError(BadamSattiError):
    """A move broke the rules. The error's text is the refusal's message."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.message)
        self.refusal: Refusal = refusal
        """Why the move was refused."""

    def __reduce__(self) -> tuple[type[Self], tuple[Refusal], dict[str, object]]:
        return type(self), (self.refusal,), {**vars(self), "args": self.args}
