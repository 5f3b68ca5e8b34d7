"""Which cards wait behind an open card."""

from badam_satti import Card
from badam_satti._model.cards import RANKS, SUIT_BITS
from badam_satti._model.layout import Arm, Layout
from badam_satti._model.state import Position
from badam_satti._rules.internals import bit_of, layout_in, unplayed


def shift_of(card: int) -> int:
    return (card.bit_length() - 1) // RANKS * RANKS


def suit_of(card: int) -> int:
    return SUIT_BITS << shift_of(card)


def arms_behind(layout: Layout, left: int, card: int) -> list[Arm]:
    """The cards `left` that an open card leads to, as one line for each arm, nearest first."""
    shape, shift = layout.shape, shift_of(card)
    arms = [
        tuple(bit for rank in arm if (bit := rank << shift) & left)
        for arm in (shape.low, shape.high)
    ]
    open_cards = layout.fitting_suit(left & suit_of(card))
    lines = []
    for arm in arms:
        if card in arm:
            # An open card is at one end of what is left of its arm: the far end, after a wrap.
            lines.append(arm[1:] if arm[0] == card else arm[-2::-1])
        elif not sum(arm) & open_cards:  # it waits for this seven, or on the build order
            lines.append(arm)
    return [line for line in lines if line]


def cards_behind(position: Position, card: Card) -> int:
    return sum(map(sum, arms_behind(layout_in(position), unplayed(position), bit_of(card))))


def way_to(layout: Layout, left: int, card: int) -> tuple[Arm, Arm]:
    """The cards `left` that any card waits for, and those that wait for it. Wraps are left out."""
    shape, shift = layout.shape, shift_of(card)
    low, high = ([rank << shift for rank in (shape.seven, *arm)] for arm in (shape.low, shape.high))
    line = low + high[1:] if card in low[:1] else low if card in low else high
    line = [each for each in line if each & left]
    return tuple(line[: line.index(card)]), tuple(line[line.index(card) + 1 :])
