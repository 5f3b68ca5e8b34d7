"""Which moves are legal."""

from collections.abc import Iterable

from badam_satti._model.cards import (
    MOVES,
    PASS_BIT,
    RANKS,
    Card,
    CardSet,
    Move,
    card_set,
    distinct_bits,
    indexes,
)
from badam_satti._model.errors import BadamSattiError, instance, wrong_type
from badam_satti._model.layout import Layout, layout_of
from badam_satti._model.state import EXTRA_TURN, Position, State, View
from badam_satti._model.variant import Variant
from badam_satti._rules.passing import pass_is_free

_TWO_SUITS = (1 << 2 * RANKS) - 1
_THE_REST = (PASS_BIT << 1) - 1 - _TWO_SUITS


def _sevens_first(layout: Layout, cards: int) -> int:
    return cards & layout.go_first or cards


def legal_bits(position: Position, hand: int) -> int:
    """The mover's moves. Cards in `hand` that are already down make no difference."""
    if position._phase > EXTRA_TURN:  # any card may go face down
        return hand & position._unplayed
    layout = position._layout
    cards = hand & (position._open if position._log else position.open_cards._bits)
    if not cards:
        return PASS_BIT
    if layout.go_first:
        cards = _sevens_first(layout, cards)
    return cards | PASS_BIT if pass_is_free(position) else cards


def not_a_position(value: object) -> TypeError:
    return wrong_type("position", "a State or a View", value)


# From the bits of two suits' moves to those moves: such halves repeat far more often than wholes.
_LISTED: dict[int, tuple[Move, ...]] = {}
_MOST_LISTED = 10_000


def _list_afresh(legal: int) -> tuple[Move, ...]:
    if len(_LISTED) >= _MOST_LISTED:  # any hand may be legal, so nothing else bounds it
        _LISTED.clear()
    moves: tuple[Move, ...] = ()
    for half in (legal & _TWO_SUITS, legal & _THE_REST):
        listed = _LISTED[half] = tuple([MOVES[index] for index in indexes(half)])
        moves += listed
    return moves


def legal_moves(position: State | View) -> tuple[Move, ...]:
    """List the moves that may be made now: cards in their sort order, then `PASS`.

    Args:
        position: A state, or a view.

    Returns:
        The moves: for a discard or a gift, the whole hand. There are none only when the game is
            over or it is not the view's turn.

    Raises:
        TypeError: `position` is neither a state nor a view.

    Examples:
        >>> bs.legal_moves(bs.deal(bs.CLASSIC, players=4, seed=7))
        (Card.parse('7H'),)
    """
    try:
        return _LISTED[position._legal & _TWO_SUITS] + _LISTED[position._legal & _THE_REST]
    except KeyError:
        return _list_afresh(position._legal)
    except AttributeError:
        raise not_a_position(position) from None


def pack_bits(name: str, cards: Iterable[Card], layout: Layout) -> int:
    bits = distinct_bits(name, cards)
    if foreign := bits & ~layout.pack:
        raise BadamSattiError(f"{name} has {card_set(foreign)}, but this variant's pack does not")
    return bits


def playable_cards(
    variant: Variant, table: Iterable[Card], hand: Iterable[Card], *, resigned: bool = False
) -> CardSet:
    """Find the cards of a hand that may be played, for callers who keep their own state.

    Args:
        variant: The rules. The opening card and `sevens_first` are honoured.
        table: Every card that lies face up, stranded ones included.
        hand: The cards of the player to move.
        resigned: Whether anyone has resigned, which can strand cards under any rules.

    Raises:
        BadamSattiError: A card is not in the pack or is in both places, or a row has a gap that
            these rules can't produce.

    Examples:
        >>> table, hand = bs.CardSet.parse("6S 7S 8S 7D"), bs.CardSet.parse("9S 6D KC")
        >>> print(bs.playable_cards(bs.CLASSIC, table, hand))
        6♦ 9♠
    """
    layout = layout_of(instance("variant", variant, Variant))
    down, in_hand = pack_bits("table", table, layout), pack_bits("hand", hand, layout)
    if both := down & in_hand:
        raise BadamSattiError(f"table and hand both have {card_set(both)}; take it out of one")
    may_strand = instance("resigned", resigned, bool) or variant.pass_limit is not None
    if not may_strand and (adrift := layout.stranded(down)):
        raise BadamSattiError(
            f"table has {card_set(adrift)}, which no row reaches; list every card that is down"
        )
    return card_set(_sevens_first(layout, in_hand & layout.open_cards(down)))
