"""All that code outside the core may ask of it, beyond the public API.

A set of cards here is the bits of an int, with a move's action number as its bit. Nothing is
checked: the caller has done that.
"""

from badam_satti._model.by_seat import EVERY_SEAT, by_seat, each_seat
from badam_satti._model.cards import MOVES, PACK, CardSet, Move, indexes
from badam_satti._model.draft import draft_of
from badam_satti._model.history import last_passer, passers
from badam_satti._model.layout import Layout
from badam_satti._model.secrets import put_down_by
from badam_satti._model.state import (
    Position,
    State,
    View,
    cards_received,
    dealt_hands,
    held,
    own_hand,
)
from badam_satti._rules.legal import legal_bits
from badam_satti._rules.moves import steps
from badam_satti._rules.turns import advance, frozen

__all__ = ["advance", "cards_received", "dealt_hands", "held", "legal_bits", "steps"]


def index_of(move: Move) -> int:
    return move._index


def bit_of(move: Move) -> int:
    return move._bit


def move_at(bit: int) -> Move:
    return MOVES[bit.bit_length() - 1]


def bits_of(cards: CardSet) -> int:
    return cards._bits


def layout_in(position: Position) -> Layout:
    return position._layout


def unplayed(position: Position) -> int:
    return position._unplayed


def fitting(position: Position) -> int:
    """The cards that fit, the opening rule aside."""
    return position._open


def legal_now(position: Position) -> int:
    return position._legal


def moves_made(position: Position) -> int:
    return len(position._log) // 2


def first_out(position: Position) -> int | None:
    return position._roster.gone_out[0] if position._roster.gone_out else None


def passes_in_row(position: Position) -> int:
    return position._passes_in_row


def passed_last(position: Position) -> int | None:
    return last_passer(position._log)


def dealt_sizes(position: Position) -> tuple[int, ...]:
    return position._roster.setup.sizes


def known_lacks(position: Position) -> list[int]:
    """For each seat, the unplayed cards that its moves have shown everyone it does not hold."""
    return [cards & position._unplayed for cards in each_seat(position._lacks, position.players)]


def others_lack(position: Position) -> int:
    """The cards that every seat but the mover is known to lack."""
    lacks, cards = position._lacks, position._unplayed
    for seat in range(len(position._roster.next_seat)):
        if seat != position._turn:
            cards &= lacks >> seat * PACK
    return cards


def put_down(position: Position, seat: int | None) -> int:
    """The cards that a seat has discarded or given. In a view, ask only for its own seat."""
    return put_down_by(position._secrets, seat)


def phase(position: Position) -> int:
    return position._phase


def passes_made(position: Position) -> list[int]:
    return list(map(passers(position._log).count, range(position.players)))


def cards_in_sight(seen: View) -> int:
    """Sets side by side, 52 bits each: the hand, the table, the stranded and the open cards, then
    what each seat has laid, then what each is known to lack."""
    layout, players = seen._layout, len(seen._roster.next_seat)
    table = layout.pack - seen._unplayed
    stranded = layout.stranded(table) if seen._roster.eliminated else 0
    own = own_hand(seen) | table << PACK | stranded << 2 * PACK
    down = table * EVERY_SEAT[players]
    seats = seen._cards & down | (seen._lacks & ~down) << players * PACK
    return own | (seats << PACK | (seen._open if table else layout.leads)) << 3 * PACK


def swapped(state: State, one: int, other: int) -> State:
    """This position with other hands: two cards have been in each other's places all along.

    Neither may be on the table, and the caller answers for the moves so far still being legal.
    """
    new, pair = draft_of(state), one | other
    hands = each_seat(state._cards, state.players)
    new._cards = by_seat([hand ^ pair if 0 < hand & pair < pair else hand for hand in hands])
    if state._secrets:
        both, secrets = bytes(indexes(pair)), bytearray(state._secrets)
        secrets[2::3] = secrets[2::3].translate(bytes.maketrans(both, both[::-1]))
        new._secrets = bytes(secrets)
    return frozen(new)
