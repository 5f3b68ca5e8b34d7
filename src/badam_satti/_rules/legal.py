"""Which moves are legal."""

from collections.abc import Iterable

from badam_satti._model.cards import (
    CARDS,
    PACK_BITS,
    PASS,
    PASS_BIT,
    Card,
    CardSet,
    Move,
    Suit,
    both_twins,
    card_set,
    distinct_bits,
    each_face,
    faces,
    later_twins,
)
from badam_satti._model.errors import instance, told, wrong_type
from badam_satti._model.rows import Rows, rows_of
from badam_satti._model.state import Position, State, Step, View
from badam_satti._model.values import remembered
from badam_satti._model.variant import Variant, not_in_pack
from badam_satti._words.messages import message

PLAY = Step.PLAY  # Python 3.11 finds an enum's member slowly. Doing it once saves 10% of the time


def legal_mask(position: Position, hand: int) -> int:
    """The moves that the seat to act may make, if it holds this hand."""
    if position._step is not PLAY:  # any card may be discarded or given
        return hand & ~position._table
    rows, cards = position._rows, hand & position._open
    if not cards:
        return PASS_BIT
    if rows.priority_cards:
        cards = _sevens_first(rows, cards)
    if position._extra_turn or (not rows.variant.forced_play and may_pass_at_will(position)):
        return cards | PASS_BIT
    return cards


def _sevens_first(rows: Rows, cards: int) -> int:
    return cards & rows.priority_cards or cards


def may_pass_at_will(position: Position) -> bool:
    """Whether the player may pass with a card that fits. Ask only if `forced_play` is off."""
    return not (awaits_lead(position) or all_have_passed(position) or pass_eliminates(position))


def awaits_lead(position: Position) -> bool:
    """Whether the opening rule says that a seven must be led now."""
    return not position._table and position._rows.must_lead


def all_have_passed(position: Position) -> bool:
    return position._passes.in_a_row >= position._seating.still_in


def pass_eliminates(position: Position) -> bool:
    """Whether the seat to act has no passes left. Declining an extra turn needs none."""
    left, seat = position._passes.left, position._turn
    return left is not None and seat is not None and not left[seat] and not position._extra_turn


# Moves are listed two suits at a time, because such halves repeat far more often than whole sets
# do. If we remembered whole sets, a game would run at 0.85 of the speed.
_TWO_SUITS = both_twins(sum(c._bit for c in CARDS if c.suit in (Suit.CLUBS, Suit.DIAMONDS)))
_THE_REST = both_twins(PACK_BITS) & ~_TWO_SUITS | PASS_BIT


def moves_in(moves: int) -> tuple[Move, ...]:
    cards = tuple(card_set(moves & ~PASS_BIT))
    return (*cards, PASS) if moves & PASS_BIT else cards


@remembered
def _listed(moves: int) -> tuple[Move, ...]:
    return moves_in(faces(moves) | later_twins(moves) | moves & PASS_BIT)


def legal_moves(position: State | View) -> tuple[Move, ...]:
    """List the moves that may be made now: cards in their sort order, then `PASS`.

    Args:
        position: A state, or a view.

    Returns:
        The moves. For a discard or a gift, they are the whole hand. The result is empty only when
            the game is over, or it is not the view's turn. With two packs, a card has its plain
            code, as in the mover's view. Its twin is there too only if the mover holds both.

    Examples:
        >>> bs.legal_moves(bs.deal(bs.CLASSIC, players=4, seed=7))
        (Card.parse('7H'),)
    """
    try:
        moves = position._legal
    except AttributeError:
        raise wrong_type("position", "a State or a View", position) from None
    return _listed(moves & _TWO_SUITS) + _listed(moves & _THE_REST)


def cards_of_pack(name: str, cards: Iterable[Card], rows: Rows, taken: int = 0) -> int:
    """A caller's cards, checked. With two packs, a card that is `taken` stands for its twin."""
    bits = distinct_bits(name, cards, rows.variant.two_packs, taken)
    if foreign := bits & ~rows.pack:
        raise not_in_pack(name, card_set(foreign), rows.variant)
    return bits


def playable_cards(
    variant: Variant, table: Iterable[Card], hand: Iterable[Card], *, resigned: bool = False
) -> CardSet:
    """Find the cards of a hand that may be played, for callers who keep their own state.

    Args:
        variant: The rules. The result follows their opening card and `sevens_first`.
        table: Every card that lies face up, including the stranded ones.
        hand: The cards of the player to move.
        resigned: Whether anyone has resigned. If so, the rows may have gaps under any rules.

    Raises:
        BadamSattiError: A card is not in the pack or is in both places, or a row has a gap that
            these rules can't produce.

    Examples:
        >>> table, hand = bs.CardSet.parse("6S 7S 8S 7D"), bs.CardSet.parse("9S 6D KC")
        >>> print(bs.playable_cards(bs.CLASSIC, table, hand))
        6♦ 9♠
    """
    rows = rows_of(instance("variant", variant, Variant))
    in_hand = cards_of_pack("hand", hand, rows)
    down = cards_of_pack("table", table, rows, taken=in_hand)
    if both := down & in_hand:
        cards = each_face(both)
        # Translators: An error in cards that a person typed. {cards} is one or more, like 7♥.
        sentence = message("The hand and the table together have too many of {cards}.", cards=cards)
        have = "together have more than two of" if variant.two_packs else "both have"
        raise told(f"table and hand {have} {cards}; take it out of one", sentence)
    may_strand = instance("resigned", resigned, bool) or variant.pass_limit is not None
    if not may_strand and (adrift := rows.stranded(down, later_twins(down))):
        cards = each_face(adrift)
        # Translators: An error in cards that a person typed. {cards} is one or more, like 9♥.
        sentence = message("No row reaches {cards}. List every card on the table.", cards=cards)
        wrong = f"table has {cards}, which no row reaches; list every card that is down"
        raise told(wrong, sentence)
    return card_set(_sevens_first(rows, in_hand & rows.open_cards(down)))
