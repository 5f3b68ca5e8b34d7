"""Explaining why a move or a resignation is refused. `legal` decides which moves are allowed.

Translators: Why a card or a pass is refused.
"""

from types import EllipsisType
from typing import Self

import attrs

from badam_satti._model.cards import (
    PASS,
    CardSet,
    Move,
    both_twins,
    card_set,
    check_move,
    each_face,
    faces_twice,
)
from badam_satti._model.errors import BadamSattiError, Readable, words_in, wrong_type
from badam_satti._model.names import seat_of
from badam_satti._model.options import Opening, Wrap
from badam_satti._model.rows import Row, first_gaps
from badam_satti._model.state import Position, State, Step, View, hand_of, view
from badam_satti._model.values import Named
from badam_satti._rules.legal import awaits_lead, legal_mask
from badam_satti._words.languages import Words
from badam_satti._words.messages import Message, either, message


class Reason(Named):
    """Why a move is refused. The names and values never change, so your code can rely on them."""

    GAME_OVER = "game_over"
    """The game has ended."""
    NOT_YOUR_TURN = "not_your_turn"
    """It is another seat's turn."""
    CARD_NOT_HELD = "card_not_held"
    """The card is not in the mover's hand."""
    MUST_OPEN = "must_open"
    """The game opens with the card in `Refusal.cards`."""
    SUIT_NOT_OPEN = "suit_not_open"
    """The suit's row has not been started by the card in `Refusal.cards`."""
    NOT_NEXT = "not_next"
    """The card is not next in its row. The next cards are in `Refusal.cards`."""
    MUST_WAIT = "must_wait"
    """The build order says that the card in `Refusal.cards` must be played first."""
    FAR_END_ONLY = "far_end_only"
    """Under `Wrap.TUNNEL`, this side is closed. The row's next card is in `Refusal.cards`."""
    MUST_PLAY_SEVEN = "must_play_seven"
    """A card of the start rank must be played before any other card."""
    MUST_PLAY = "must_play"
    """Play is forced, and the mover has a card that fits."""
    ALL_PASSED = "all_passed"
    """Everyone has passed in a row, and the mover has a card that fits."""
    NO_PASSES_LEFT = "no_passes_left"
    """The mover has used every pass, and has a card that fits."""
    IMPOSSIBLE = "impossible"
    """No deal allows this move after the earlier ones. Only `follow_move` gives this reason."""
    MUST_DISCARD = "must_discard"
    """The mover is stuck and must discard a card, so they may not pass."""
    MUST_GIVE = "must_give"
    """The mover must give a card to the player who is stuck, so they may not pass."""
    CANNOT_RESIGN = "cannot_resign"
    """The table is empty, or the seat holds no cards, or nobody else does."""
    SECOND_ROW = "second_row"
    """The card's twin is on the table. The second row first needs a card in `Refusal.cards`."""


# A sentence uses only the reason and the cards, so a refusal from a record can be translated too.
_SENTENCES = {
    Reason.GAME_OVER: message("The game is over."),
    Reason.NOT_YOUR_TURN: message("It is not your turn."),
    Reason.CARD_NOT_HELD: message("You do not have that card."),
    # Translators: Why a move is refused. {card} must be the first card of the game, like 7♥.
    Reason.MUST_OPEN: message("The game must open with {card}."),
    # Translators: Why a card is refused. {card} is a card like 7♣.
    Reason.SUIT_NOT_OPEN: message("That suit has no row yet. Its row starts with {card}."),
    # Translators: Why a card is refused. {card} is like "6♥", or like "6♥ or 8♥".
    Reason.NOT_NEXT: message("That card does not fit yet. The next card in its row is {card}."),
    # Translators: Why a card is refused. {card} is a card like 6♣.
    Reason.MUST_WAIT: message("You cannot play that card until {card} is on the table."),
    # Translators: Why a card is refused. Backwards is from the last card: A, then 2, and so on.
    Reason.FAR_END_ONLY: message("That row must now be played backwards. Its next card is {card}."),
    # Translators: Why a move is refused. In the classic game, a seven starts a row. Do not say
    # that the player must play, as they may be allowed to pass.
    Reason.MUST_PLAY_SEVEN: message("A card that starts a row must be played before other cards."),
    # Translators: Why a card is refused, with two packs. The first 8♠ is on the table, so the
    # second 8♠ waits for the second 7♠. {card} is that 7♠.
    Reason.SECOND_ROW: message("That card goes in the second row. It waits for the second {card}."),
    Reason.MUST_PLAY: message("You have a card that fits, so you must play."),
    # Translators: Why a pass is refused. The card fits the table; it is not one that you need.
    Reason.ALL_PASSED: message("Everyone has passed, so you must play a card that fits."),
    Reason.NO_PASSES_LEFT: message("You have no passes left, so you must play."),
    # Translators: Why a move is refused, when no more exact reason can be given.
    Reason.IMPOSSIBLE: message("That move is not possible now."),
    Reason.MUST_DISCARD: message("None of your cards fits, so you must discard a card."),
    Reason.MUST_GIVE: message("You must give a card to the player who passed."),
    # Translators: Why a player may not resign, which means to give up the game.
    Reason.CANNOT_RESIGN: message(
        "You can resign only when a card is on the table, "
        "and you and another player still have cards."
    ),
}


def _sentence(reason: Reason, cards: CardSet) -> Message:
    sentence = _SENTENCES[reason]
    if cards:
        return sentence.filled(card=either(each_face(cards._bits)))
    # A refusal that a caller built may lack its cards.
    return _SENTENCES[Reason.IMPOSSIBLE] if "{card}" in sentence.text else sentence


@attrs.frozen
class Refusal(Readable):
    """The answer to a move that is not allowed. It names no card that is still hidden.

    In English its `text` is `message`. A translation is made from `reason` and `cards` alone.
    """

    reason: Reason
    """The cause, for code."""
    message: str
    """An English sentence that a UI can show to the mover as it is."""
    cards: CardSet = CardSet()  # noqa: RUF009 - a CardSet is immutable
    """The cards that the table needs instead, if any. Twins are as in the mover's view."""

    def _said(self, words: Words) -> str:
        sentence = _sentence(self.reason, self.cards)
        return words.say(sentence) if words.translates(sentence) else self.message


def _refusal(reason: Reason, cards: int = 0) -> Refusal:
    wanted = card_set(cards)
    return Refusal(reason, words_in("en").say(_sentence(reason, wanted)), wanted)


class IllegalMoveError(BadamSattiError):
    """A move broke the rules. The error's text is the refusal's message."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.message)
        self.refusal: Refusal = refusal
        """Why the move was refused."""

    def _said(self, words: Words) -> str:
        return self.refusal._said(words)

    def __reduce__(self) -> tuple[type[Self], tuple[Refusal], dict[str, object]]:
        return type(self), (self.refusal,), {**vars(self), "args": self.args}


def why_illegal(
    position: State | View, move: Move, *, seat: int | str | EllipsisType | None = ...
) -> Refusal | None:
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
    mover = mover_of(position, seat)
    seen = view(position, mover) if isinstance(position, State) else position
    if seat is ...:
        mover = seen.seat
    elif mover not in (None, seen.seat):
        raise BadamSattiError(f"this view is not seat {mover}'s; leave seat out")
    hand = hand_of(seen, mover)
    return out_of_turn(seen, mover) or against_the_rules(seen, hand, meant(seen, move, among=hand))


def mover_of(position: Position, seat: int | str | EllipsisType | None) -> int | None:
    """Who a caller says is moving. `None` is a spectator, and `...` is whoever has the turn."""
    if seat is ...:
        return position.turn
    return None if seat is None else seat_of("seat", seat, position.names)


def allowed_move(state: State, move: Move, seat: int | str | EllipsisType | None) -> Move:
    """The move that the player means, or else an error. The caller has checked its type."""
    move = meant(state, move, among=state._legal)
    is_legal = move._bit & state._legal and (seat is ... or mover_of(state, seat) == state._turn)
    if not is_legal and (refusal := why_illegal(state, move, seat=seat)):
        raise IllegalMoveError(refusal)
    return move


def meant(position: Position, move: Move, *, among: int) -> Move:
    """People name faces. So with two packs, a card that is not among these stands for its twin."""
    if move is PASS or move._bit & among or not position._rows.variant.two_packs:
        return move
    return move.twin


def out_of_turn(position: State | View, mover: int | None) -> Refusal | None:
    if position.is_over:
        return _refusal(Reason.GAME_OVER)
    if mover != position.turn:
        return _refusal(Reason.NOT_YOUR_TURN)
    return None


def against_the_rules(position: Position, hand: int, move: Move) -> Refusal | None:
    if legal_mask(position, hand) & move._bit:
        return None
    if move is not PASS and not hand & move._bit:
        return _refusal(Reason.CARD_NOT_HELD)
    if awaits_lead(position):
        if position.variant.opening is Opening.ANY_HOLDER:
            return _refusal(Reason.MUST_PLAY_SEVEN)
        return _refusal(Reason.MUST_OPEN, position._open)
    if move is PASS:
        return _refusal(_why_no_pass(position))
    if position._open & move._bit:
        return _refusal(Reason.MUST_PLAY_SEVEN)
    row, table = position._rows.row_of(move._bit), position._table
    if table & move.twin._bit and (needed := _second_row_needs(row, table, move._bit)) & table:
        return _refusal(Reason.SECOND_ROW, needed & ~table)
    # The first row is not far enough yet, so a card that fits only the second row would not help.
    next_cards = position._open & row.cards & ~both_twins(table)
    return _refusal(_why_no_fit(position, row, move._bit), next_cards)


def _second_row_needs(row: Row, table: int, card: int) -> int:
    """The first gap in the second row, on the way to this card."""
    arm = row.low if card & sum(row.low) else row.high
    return first_gaps([(row.seven, *arm)], faces_twice(table))


def _why_no_pass(position: Position) -> Reason:
    if position.step is Step.DISCARD:
        return Reason.MUST_DISCARD
    if position.step is Step.GIVE:
        return Reason.MUST_GIVE
    if position.variant.forced_play:
        return Reason.MUST_PLAY
    return Reason.ALL_PASSED if position.passes_left is None else Reason.NO_PASSES_LEFT


def _why_no_fit(position: Position, row: Row, card: int) -> Reason:
    if not position._table & row.seven:
        return Reason.SUIT_NOT_OPEN
    if not first_gaps([row.low, row.high], position._table) & card:
        return Reason.NOT_NEXT
    return Reason.FAR_END_ONLY if position.variant.wrap is Wrap.TUNNEL else Reason.MUST_WAIT


def check_may_resign(position: Position, seat: int) -> None:
    if position.is_over:
        raise IllegalMoveError(_refusal(Reason.GAME_OVER))
    if not position.table or not position.hand_sizes[seat] or position._seating.still_in == 1:
        raise IllegalMoveError(_refusal(Reason.CANNOT_RESIGN))
