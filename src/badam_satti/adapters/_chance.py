"""The chance of each next card, when OpenSpiel deals one card at a time.

Each seat gets its cards from the highest down, so only one order of cards leads to each deal.
That keeps the game tree small. A card's chance is the share of the remaining deals in which it
comes next, so all deals are equally likely.
"""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from math import comb
from typing import TypeAlias

# How many of the cards left are low enough for a seat (its room), and how many it still needs.
_Seat: TypeAlias = tuple[int, int]


def next_cards(pack: Sequence[int], sizes: Sequence[int], dealt: bytes) -> list[tuple[int, float]]:
    """The cards that may come next, from low to high, each with its chance.

    `pack` is sorted, and `sizes` has the size of each hand in the order of dealing.
    """
    players, left = len(sizes), bytes(pack).translate(None, dealt)
    piles = [dealt[at::players] for at in range(players)]
    deals = {}
    if len(dealt) < sum(sizes) and all(pile == bytes(sorted(pile))[::-1] for pile in piles):
        seats = [
            (bisect_left(left, pile[-1]) if pile else len(left), size - len(pile))
            for pile, size in zip(piles, sizes, strict=True)
        ]
        own = seats.pop(len(dealt) % players)
        deals = _deals_by_card(left, own, sorted(seats))
    # In the stock, all cards left are equally likely. The same is true if a caller has dealt in
    # another order, as stored games do.
    deals = deals or dict.fromkeys(left, 1)
    total = sum(deals.values())
    return [(card, count / total) for card, count in deals.items()]


def _deals_by_card(left: bytes, own: _Seat, others: list[_Seat]) -> dict[int, int]:
    """For each card that a seat could get next, count the deals that would remain.

    The seats fill their hands one by one, and the seat with the fewest cards to pick from goes
    first. The next card sets this seat's place in that order. Cards that give it the same place
    leave the other seats the same number of ways, so we count those ways only once.
    """
    room, needed = own
    edges = [0, *(min(other_room, room) for other_room, _ in others), room]
    deals = {}
    for before, (low, high) in enumerate(pairwise(edges)):
        if low < high:
            taken = sum(cards for _, cards in others[:before])
            rest = _ways(others[:before], 0) * _ways(others[before:], taken + needed)
            if rest:
                for at in range(max(low, taken + needed - 1), high):
                    deals[left[at]] = rest * comb(at - taken, needed - 1)
    return deals


def _ways(seats: list[_Seat], taken: int) -> int:
    """Count the ways for these seats to fill their hands, after `taken` of their cards are gone."""
    ways = 1
    for room, needed in seats:
        if room < taken + needed:
            return 0
        ways *= comb(room - taken, needed)
        taken += needed
    return ways
