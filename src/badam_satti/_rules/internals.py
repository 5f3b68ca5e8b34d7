"""What bots, adapters and the batch engine can't get quickly from a state's public attributes.

Cards and moves here are masks, in which a move's action number is its bit. Nothing is checked.
"""

from badam_satti._model.cards import BY_BIT, PASS_BIT, Card, CardSet, Move, card_at
from badam_satti._model.state import Position, State, face_down_card, with_face_down_card
from badam_satti._rules.play import with_cards


def index_of(move: Move) -> int:
    return move._index


def mask_of(cards: Move | CardSet) -> int:
    return cards._bits if isinstance(cards, CardSet) else cards._bit


def move_at(mask: int) -> Move:
    return BY_BIT[mask.bit_length() - 1]


def legal_now(position: Position) -> int:
    return position._legal


def open_now(position: Position) -> int:
    return position._open


def unplayed(position: Position) -> int:
    return position._rows.pack & ~position._table


def laid_by(position: Position) -> list[int]:
    return [cards & position._table for cards in position._held_or_laid]


def known_lacks(position: Position) -> list[int]:
    """For each seat, the unplayed cards that its moves have shown everyone it does not hold."""
    return [cards & ~position._table for cards in position._passes.lacks]


def put_down(position: Position, seat: int | None) -> int:
    """The cards that a seat has discarded or given. In a view, ask only for its own seat."""
    return sum({turn.move._bit for turn in position._face_down if turn.seat == seat}) & ~PASS_BIT


def passes_in_a_row(position: Position) -> int:
    return position._passes.in_a_row


def last_to_pass(position: Position) -> int | None:
    return position._passes.last


def swapped(state: State, one: int, other: int) -> State:
    """The same game, with two unplayed cards exchanged from the start.

    The caller must know that the moves so far are still legal.
    """
    pair = one | other
    first, second = card_at(one.bit_length() - 1), card_at(other.bit_length() - 1)
    swap: dict[Move, Card] = {first: second, second: first}
    cards = [hand ^ pair if hand & pair in (one, other) else hand for hand in state._held_or_laid]
    face_down = [
        with_face_down_card(turn, swap[card]) if (card := face_down_card(turn)) in swap else turn
        for turn in state._face_down
    ]
    return with_cards(state, cards, face_down, [swap.get(card, card) for card in state._stock])
