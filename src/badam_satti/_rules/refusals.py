"""Explaining an illegal move. Whether it is illegal is decided in `legal`."""

from badam_satti._model.cards import PASS, SUIT_BITS, Card, Move, card_set, check_move
from badam_satti._model.errors import BadamSattiError, seat_at
from badam_satti._model.layout import Shape, next_in_row
from badam_satti._model.options import Opening, Wrap
from badam_satti._model.refusal import Reason, Refusal
from badam_satti._model.state import Position, State, View, held
from badam_satti._model.turn import Step
from badam_satti._model.words import listed, one
from badam_satti._rules.legal import legal_bits, not_a_position
from badam_satti._rules.passing import awaits_lead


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
        raise not_a_position(position)
    check_move(move)
    mover = position.turn if seat is None else seat_at("seat", seat, position.players)
    if isinstance(position, View):
        if seat is not None and mover != position.seat:
            raise BadamSattiError(f"this view is not seat {mover}'s; leave seat out")
        mover = position.seat
    if refusal := out_of_turn(position, mover):
        return refusal
    return against_the_rules(position, held(position, position._turn), move)


def out_of_turn(position: State | View, mover: int | None) -> Refusal | None:
    if position.is_over:
        return Refusal(Reason.GAME_OVER, "The game is over.")
    if mover != position.turn:
        return Refusal(Reason.NOT_YOUR_TURN, "It is not your turn.")
    return None


def against_the_rules(position: Position, hand: int, move: Move) -> Refusal | None:
    if legal_bits(position, hand) & move._bit:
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
    if position._layout.forced_play:
        return Refusal(Reason.MUST_PLAY, "You have a card that fits, so you must play.")
    if position._roster.passes_left is None:
        return Refusal(Reason.ALL_PASSED, "Everyone has passed, so you must play a card that fits.")
    return Refusal(Reason.NO_PASSES_LEFT, "You have no passes left, so you must play.")


def _does_not_fit(position: Position, card: Card) -> Refusal:
    shape, suit = position._layout.shape, card.suit.value
    row = position.table._bits >> card._shift & SUIT_BITS
    wanted = card_set(position._open & card._suit)
    if not row & shape.seven:
        message = f"{suit.capitalize()} are not open yet: {wanted} starts that row."
        return Refusal(Reason.SUIT_NOT_OPEN, message, wanted)
    plainly_next = next_in_row(Shape(shape.seven, shape.low, shape.high), row) << card._shift
    if not plainly_next & card._bit:
        verb = "is" if len(wanted) == 1 else "are"
        message = f"{card} is not next in {suit}: {listed(wanted)} {verb}."
        return Refusal(Reason.NOT_NEXT, message, wanted)
    if shape.wrap is Wrap.TUNNEL:
        message = f"{suit.capitalize()} now build from the far end only: {wanted} is next."
        return Refusal(Reason.FAR_END_ONLY, message, wanted)
    return Refusal(Reason.MUST_WAIT, f"{card} must wait for {wanted}.", wanted)
