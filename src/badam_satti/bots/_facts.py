"""Facts about a position that the bots and their hints rely on: which cards wait for which.

An *arm* is one side of a row, from the seven outwards. A card is *behind* another card if it comes
later in the same arm. Each `int` that stands for cards is a mask.

With two packs we judge by faces, and look at one of a suit's two rows at a time.
"""

from collections.abc import Set
from functools import lru_cache

from badam_satti import PASS, Card, CardSet, Move, Step, Suit, View
from badam_satti._model.cards import both_twins, card_set, each_face, faces, faces_twice
from badam_satti._model.rows import Arm, Row, Rows, rows_of
from badam_satti._model.state import Position
from badam_satti._rules.internals import known_lacks, mask_of, unplayed
from badam_satti._rules.legal import pass_eliminates


@lru_cache(maxsize=16_384)  # without it, a search runs at 0.95 of the speed
def one_by_one(cards: int) -> tuple[int, ...]:
    """Each card of a set, in order."""
    lowest = cards & -cards
    return (lowest, *one_by_one(cards - lowest)) if cards else ()


def faces_of(cards: CardSet) -> CardSet:
    return each_face(mask_of(cards))


@lru_cache(maxsize=128)  # without it, `tips_bot` runs at 0.08 of the speed
def one_row(rows: Rows, suit: Suit) -> Row:
    """A suit's row of faces. It is the same with one pack or two."""
    return Row(rows.variant, suit)


def in_its_row(face: int, left: int, hand: int) -> tuple[int, int]:
    """For the row that this face goes on: the faces that it still lacks, and ours among them."""
    if faces_twice(left) & face:
        return faces_twice(left), faces(hand) & faces_twice(left)
    # A card whose twin is with someone else can still go on the first row.
    return faces(left), faces(hand) & ~faces(left & ~hand)


def fitting_in_row(row: Row, left: int) -> int:
    """The cards that fit a row, if the cards `left` are still unplayed."""
    return row.fitting(row.cards & ~left)


@lru_cache(maxsize=1024)  # without it, a search runs at 0.88 of the speed
def arms_behind(row: Row, left: int, card: int) -> tuple[Arm, ...]:
    """The cards `left` that are behind an open card: one line for each arm, nearest first."""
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
    row, left = one_row(rows_of(position.variant), card.suit), unplayed(position)
    face = faces(mask_of(card))
    if position.variant.two_packs:  # there is no wrap or build order
        return card_set(both_twins(sum(way_to(row, faces(left), face)[1])) & left)
    # Under a build order, the five may wait for both the six and the eight.
    later = left & ~fitting_in_row(row, left) | face
    arms = arms_behind(row, left, face) + arms_behind(row, later, face)
    return card_set(sum({each for arm in arms for each in arm}))


def own_behind(position: Position, card: Card, hand: CardSet) -> CardSet:
    """The cards of a hand that are behind an open card, and can't take another row instead."""
    behind, left = cards_behind(position, card) & hand, unplayed(position)
    if faces_twice(left) & faces(mask_of(card)):  # for the first row, which all later cards need
        return behind
    return behind - card_set(both_twins(left & ~mask_of(hand)))


def leads_to(seen: View, card: Card) -> CardSet:
    """The seat's cards that can't be played now, and that this card brings nearer."""
    if seen.variant.two_packs:
        return own_behind(seen, card, seen.hand) - seen.open_cards
    return seen.hand & within_reach(seen, card, without=seen.open_cards - {card}) - {card}


def way_to(row: Row, left: int, card: int) -> tuple[Arm, Arm]:
    """The cards `left` that come before any card, and those behind it. This ignores wraps."""
    low, high = (row.seven, *row.low), (row.seven, *row.high)
    whole = low + row.high if card == row.seven else low if card in low else high
    line = tuple(each for each in whole if each & left)
    return line[: line.index(card)], line[line.index(card) + 1 :]


def holds_up_only_others(seen: View, card: Card) -> bool:
    """Whether this is a six or an eight with cards behind it, and the seat holds none of them."""
    row, behind = one_row(rows_of(seen.variant), card.suit), cards_behind(seen, card)
    is_six_or_eight = faces(mask_of(card)) in row.low[:1] + row.high[:1]
    return is_six_or_eight and bool(behind) and not behind & seen.hand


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


def second_places(seen: View, card: Card) -> CardSet:
    """The faces that fit one row now, and would fit both rows after this card."""
    row, left = one_row(rows_of(seen.variant), card.suit), unplayed(seen)
    before, after = (
        fitting_in_row(row, faces_twice(cards)) & fitting_in_row(row, faces(cards))
        for cards in (left, left & ~mask_of(card))
    )
    return card_set(after & ~before) & seen.open_cards


def within_reach(seen: View, card: Card, without: Set[Card] = frozenset()) -> CardSet:
    """The cards of this card's suit that could still be played, if those `without` never are.

    It tries every order of play by the rules, so it is exact under wraps and build orders too.
    Two packs have too many orders for that.
    """
    row, never = rows_of(seen.variant).row_of(mask_of(card)), seen.discards | without
    found, tables = CardSet(), {mask_of(seen.table) & row.cards}
    while tables:
        plays = [(down, each) for down in tables for each in card_set(row.fitting(down)) - never]
        found |= {each for _, each in plays}
        tables = {down | mask_of(each) for down, each in plays}
    return found
