"""Which cards wait behind an open card."""

from badam_satti import Card
from badam_satti._model.rows import Arm, Row, Rows, rows_of
from badam_satti._model.state import Position
from badam_satti._rules.internals import mask_of, unplayed


def fitting_in_row(row: Row, left: int) -> int:
    """The cards that fit a row, if these are still unplayed."""
    return row.fitting(row.cards & ~left)


def arms_behind(rows: Rows, left: int, card: int) -> list[Arm]:
    """The cards `left` that an open card leads to, as one line for each arm, nearest first."""
    row = rows.row_of(card)
    arms = [tuple(each for each in arm if each & left) for arm in (row.low, row.high)]
    open_cards = fitting_in_row(row, left)
    lines = []
    for arm in arms:
        if card in arm:
            # An open card is at one end of what is left of its arm: the far end, after a wrap.
            lines.append(arm[1:] if arm[0] == card else arm[-2::-1])
        elif not sum(arm) & open_cards:  # it waits for this seven, or on the build order
            lines.append(arm)
    return [line for line in lines if line]


def cards_behind(position: Position, card: Card) -> int:
    return sum(map(sum, arms_behind(rows_of(position.variant), unplayed(position), mask_of(card))))


def way_to(rows: Rows, left: int, card: int) -> tuple[Arm, Arm]:
    """The cards `left` that any card waits for, and those that wait for it. Wraps are left out."""
    row = rows.row_of(card)
    low, high = (row.seven, *row.low), (row.seven, *row.high)
    whole = low + row.high if card == row.seven else low if card in low else high
    line = tuple(each for each in whole if each & left)
    return line[: line.index(card)], line[line.index(card) + 1 :]
