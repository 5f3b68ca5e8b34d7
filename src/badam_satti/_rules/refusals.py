"""Explaining an illegal move. Whether it is illegal is decided in `legal`."""

from typing import Self

import attrs

from badam_satti._model.cards import PASS, Card, CardSet, Move, card_set, check_move
from badam_satti._model.errors import BadamSattiError, seat_at, wrong_type
from badam_satti._model.options import Opening, Wrap
from badam_satti._model.rows import first_gaps
from badam_satti._model.state import Position, State, Step, View, hand_of
from badam_satti._model.values import Named
from badam_satti._model.words import listed, one
from badam_satti._rules.legal import awaits_lead, legal_mask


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


def why_illegal(position: State | View, move: Move, *, seat: int | None = None) -> Refusal | None:
    """Ask whether a move is allowed, without making it. It uses only what the mover can see.

    Args:
        position: A state, or the mover's view.
        move: A card, or `PASS`.
        seat: Who is asking, as in `apply_move`. A view knows that already.

    Returns:
        `None` if the move is legal, otherwise why not.

    Raises:
        BadamSattiError: There is no such seat, or it is not the view's.

    Examples:
        >>> state = bs.deal(bs.CLASSIC, players=4, seed=7)
        >>> bs.why_illegal(state, bs.PASS).message
        'The game must open with 7♥.'
    """
    if not isinstance(position, State | View):
        raise wrong_type("position", "a State or a View", position)
    check_move(move)
    mover = position.turn if seat is None else seat_at("seat", seat, position.players)
    if isinstance(position, View):
        if seat is not None and mover != position.seat:
            raise BadamSattiError(f"this view is not seat {mover}'s; leave seat out")
        mover = position.seat
    if refusal := out_of_turn(position, mover):
        return refusal
    return against_the_rules(position, hand_of(position, mover), move)


def out_of_turn(position: State | View, mover: int | None) -> Refusal | None:
    if position.is_over:
        return Refusal(Reason.GAME_OVER, "The game is over.")
    if mover != position.turn:
        return Refusal(Reason.NOT_YOUR_TURN, "It is not your turn.")
    return None


def against_the_rules(position: Position, hand: int, move: Move) -> Refusal | None:
    if legal_mask(position, hand) & move._bit:
        return None
    if move is not PASS and not hand & move._bit:
        return Refusal(Reason.CARD_NOT_HELD, f"You do not hold {move}.")
    if awaits_lead(position):
        return _wrong_lead(position)
    if move is PASS:
        return _wrong_pass(position)
    if position._open & move._bit:
        return Refusal(Reason.MUST_PLAY_SEVEN, f"You must play {_a_seven(position)} first.")
    return _does_not_fit(position, move)


def _a_seven(position: Position) -> str:
    return one(position.variant.start_rank.name.lower())


def _wrong_lead(position: Position) -> Refusal:
    if position.variant.opening is Opening.ANY_HOLDER:
        return Refusal(Reason.MUST_PLAY_SEVEN, f"The game must open with {_a_seven(position)}.")
    lead = position.open_cards
    return Refusal(Reason.MUST_OPEN, f"The game must open with {lead}.", lead)


def _wrong_pass(position: Position) -> Refusal:
    if position.step is Step.DISCARD:
        return Refusal(Reason.MUST_DISCARD, "You are stuck, so you must discard a card.")
    if position.step is Step.GIVE:
        return Refusal(Reason.MUST_GIVE, "You must give a card to the player who is stuck.")
    if position.variant.forced_play:
        return Refusal(Reason.MUST_PLAY, "You have a card that fits, so you must play.")
    if position.passes_left is None:
        return Refusal(Reason.ALL_PASSED, "Everyone has passed, so you must play a card that fits.")
    return Refusal(Reason.NO_PASSES_LEFT, "You have no passes left, so you must play.")


def _does_not_fit(position: Position, card: Card) -> Refusal:
    row, suit = position._rows.row_of(card._bit), card.suit.value
    wanted = card_set(position._open & row.cards)
    if not position._table & row.seven:
        message = f"{suit.capitalize()} are not open yet: {wanted} starts that row."
        return Refusal(Reason.SUIT_NOT_OPEN, message, wanted)
    if not first_gaps([row.low, row.high], position._table) & card._bit:
        verb = "is" if len(wanted) == 1 else "are"
        message = f"{card} is not next in {suit}: {listed(wanted)} {verb}."
        return Refusal(Reason.NOT_NEXT, message, wanted)
    if position.variant.wrap is Wrap.TUNNEL:
        message = f"{suit.capitalize()} now build from the far end only: {wanted} is next."
        return Refusal(Reason.FAR_END_ONLY, message, wanted)
    return Refusal(Reason.MUST_WAIT, f"{card} must wait for {wanted}.", wanted)


def check_may_resign(position: Position, seat: int) -> None:
    if position.is_over:
        refusal = Refusal(Reason.GAME_OVER, "The game is over.")
    elif not position.table:
        refusal = Refusal(Reason.CANNOT_RESIGN, "Nobody can resign until a card is on the table.")
    elif not position.hand_sizes[seat]:
        refusal = Refusal(Reason.CANNOT_RESIGN, "You are out of this game already.")
    elif position._seating.still_in == 1:
        refusal = Refusal(Reason.CANNOT_RESIGN, "Nobody else has cards, so play yours out.")
    else:
        return
    raise IllegalMoveError(refusal)
