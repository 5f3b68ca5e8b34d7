"""Facts about a position that the bots and their hints rely on: which cards wait for which.

An *arm* is one side of a row, from the seven outwards. A card is *behind* another card if it comes
later in the same arm. Each `int` that stands for cards is a mask.
"""

from collections.abc import Set
from functools import lru_cache

from badam_satti import PASS, Card, CardSet, Move, Step, View
from badam_satti._model.cards import card_set
from badam_satti._model.rows import Arm, Row, Rows, rows_of
from badam_satti._model.state import Position
from badam_satti._rules.internals import known_lacks, mask_of, unplayed
from badam_satti._rules.legal import pass_eliminates


@lru_cache(maxsize=16_384)
def one_by_one(cards: int) -> tuple[int, ...]:
    """Each card of a set, in order. A search meets the same sets again and again."""
    lowest = cards & -cards
    return (lowest, *one_by_one(cards - lowest)) if cards else ()


def fitting_in_row(row: Row, left: int) -> int:
    """The cards that fit a row, if the cards `left` are still unplayed."""
    return row.fitting[row.cards & ~left]


@lru_cache(maxsize=1024)
def arms_behind(rows: Rows, left: int, card: int) -> tuple[Arm, ...]:
    """The cards `left` that are behind an open card: one line for each arm, nearest first."""
    row = rows.row_of(card)
    arms = [tuple(each for each in arm if each & left) for arm in (row.low, row.high)]
    open_cards = fitting_in_row(row, left)
    lines = []
    for arm in arms:
        if card in arm:
            # An open card is at one end of what is left of its arm. After a wrap it is the far end.
            lines.append(arm[1:] if arm[0] == card else arm[-2::-1])
        elif not sum(arm) & open_cards:  # this arm waits for the seven, or for the build order
            lines.append(arm)
    return tuple(filter(None, lines))


def cards_behind(position: Position, card: Card) -> CardSet:
    """The cards that wait for an open card, even if they wait for another open card too."""
    rows, left, bit = rows_of(position.variant), unplayed(position), mask_of(card)
    # Under a build order, the five may wait for both the six and the eight.
    later = left & ~fitting_in_row(rows.row_of(bit), left) | bit
    arms = arms_behind(rows, left, bit) + arms_behind(rows, later, bit)
    return card_set(sum({each for arm in arms for each in arm}))


@lru_cache(maxsize=1024)
def way_to(rows: Rows, left: int, card: int) -> tuple[Arm, Arm]:
    """The cards `left` that come before any card, and those behind it. This ignores wraps."""
    row = rows.row_of(card)
    low, high = (row.seven, *row.low), (row.seven, *row.high)
    whole = low + row.high if card == row.seven else low if card in low else high
    line = tuple(each for each in whole if each & left)
    return line[: line.index(card)], line[line.index(card) + 1 :]


def holds_up_only_others(seen: View, card: Card) -> bool:
    """Whether this is a six or an eight with cards behind it, and the seat holds none of them."""
    row, behind = rows_of(seen.variant).row_of(mask_of(card)), cards_behind(seen, card)
    return mask_of(card) in row.low[:1] + row.high[:1] and bool(behind) and not behind & seen.hand


def someone_is_stuck(seen: View) -> bool:
    """Whether the moves of another player have shown that they hold no card that fits now."""
    theirs = seen.open_cards - seen.hand
    for seat, lacks in enumerate(map(card_set, known_lacks(seen))):
        still_in = seat != seen.seat and seen.hand_sizes[seat]
        if still_in and lacks & seen.open_cards and theirs <= lacks:
            return True
    return False


def opened_by(seen: View, move: Move) -> CardSet:
    """The cards that would fit after a move, and do not fit now."""
    if seen.step is not Step.PLAY or (move is PASS and not pass_eliminates(seen)):
        return CardSet()
    table = mask_of(seen.table) | mask_of(seen.hand if move is PASS else move)
    return card_set(rows_of(seen.variant).open_cards(table)) - seen.open_cards


def within_reach(seen: View, card: Card, without: Set[Card] = frozenset()) -> CardSet:
    """The cards of this card's suit that could still be played, if those `without` never are.

    It tries every order of play by the rules, so it is exact under wraps and build orders too.
    """
    row, never = rows_of(seen.variant).row_of(mask_of(card)), seen.discards | without
    found, tables = CardSet(), {mask_of(seen.table) & row.cards}
    while tables:
        plays = [(down, each) for down in tables for each in card_set(row.fitting[down]) - never]
        found |= {each for _, each in plays}
        tables = {down | mask_of(each) for down, each in plays}
    return found
