"""Counting the deals that agree with a view, in a game where no card has changed hands.

All that we know then is how many cards each seat holds, and some cards that it lacks. Think of a
hand as a row of numbered *slots*. Every deal can fill the slots in the same number of ways, so we
may count the fillings in place of the deals.

A card that some seat lacks is *tied*. The other cards are *loose*, and fit any slot. Few cards are
tied, because a seat can show that it lacks a card only while the table would take it. So we count
the ways to place the tied cards one by one, and let the loose cards fill the slots that are left.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from math import factorial
from operator import or_
from random import Random

from badam_satti._inference.onlooker import unseen_cards, views_so_far
from badam_satti._model.cards import Card, card_set
from badam_satti._model.state import Step, View
from badam_satti._model.values import replaced
from badam_satti._rules.legal import awaits_lead


class FixedHands:
    """The count for a view. See `counting.Count`."""

    exact = True

    def __init__(self, seen: View) -> None:
        unseen = unseen_cards(seen)
        sizes = [0 if seat == seen.seat else size for seat, size in enumerate(seen.hand_sizes)]
        lacks = list(seen._passes.lacks)
        # A discard is like a hand of one card, which lacks what its seat lacked at that time.
        if seen._face_down:
            for before, turn in zip(views_so_far(seen), seen.history, strict=False):
                if before.step is Step.DISCARD and not turn.resigned:
                    sizes.append(1 if turn.hidden else 0)
                    lacks.append(before._passes.lacks[turn.seat])
        another_seat_leads = awaits_lead(seen) and seen.seat != seen.turn
        cases = _by_lowest_lead(seen) if another_seat_leads else [lacks]
        self._cases = [_Fillings(unseen, sizes, case) for case in cases]
        self.total = sum(case.total for case in self._cases)

    def tally(self) -> Counter[tuple[Card, int]]:
        return sum((case.tally() for case in self._cases), Counter())

    def draw(self, rng: Random) -> Iterator[tuple[Card, int]]:
        ticket, cases = rng.randrange(self.total), iter(self._cases)
        while ticket >= (case := next(cases)).total:
            ticket -= case.total
        return case.draw(rng)


def _by_lowest_lead(seen: View) -> Iterator[list[int]]:
    """The starter holds a card to lead. Yield what each seat lacks, for each lowest such card."""
    lower = 0
    for lead in card_set(seen._rows.leads & unseen_cards(seen)):
        yield [lower if seat == seen.turn else lead._bit for seat in range(seen.players)]
        lower |= lead._bit


_Free = tuple[int, ...]  # how many slots are still free in each pool


class _Fillings:
    """The ways to put the unseen cards into the slots, so that no place gets a card that it lacks.

    Places that lack the same cards share one *pool* of slots. That keeps the count quick at a large
    table.
    """

    def __init__(self, unseen: int, sizes: Sequence[int], lacks: Sequence[int]) -> None:
        pools: dict[int, list[int]] = defaultdict(list)
        for place, size in enumerate(sizes):
            if size:
                pools[lacks[place] & unseen] += [place] * size
        self._lacks = list(pools)
        self._slots = list(pools.values())  # by pool, the place that each slot belongs to
        self._all_free = tuple(map(len, self._slots))
        tied = card_set(reduce(or_, pools, 0))
        self._tied, self._loose = list(tied), list(card_set(unseen) - tied)
        # Both are looked up by the slots that are free after some tied cards have been placed.
        self._ways: dict[_Free, int] = {}  # to place the other tied cards
        self._choices: dict[_Free, list[tuple[int, _Free]]] = {}  # a pool, and what is free then
        self.total = self._count(0, self._all_free) * factorial(len(self._loose))

    def _count(self, placed: int, free: _Free) -> int:
        if placed == len(self._tied):
            self._ways[free] = 1
        elif free not in self._ways:
            choices = self._choices[free] = [
                (pool, replaced(free, pool, slots - 1))
                for pool, slots in enumerate(free)
                if slots and not self._lacks[pool] & self._tied[placed]._bit
            ]
            self._ways[free] = sum(
                free[pool] * self._count(placed + 1, left) for pool, left in choices
            )
        return self._ways[free]

    def draw(self, rng: Random) -> Iterator[tuple[Card, int]]:
        """Each way to place the tied cards has a number. Pick a ticket, and follow its way."""
        slots = [pool.copy() for pool in self._slots]
        free = self._all_free
        ticket = rng.randrange(self._ways[free])
        for card in self._tied:
            choices = iter(self._choices[free])
            pool, left = next(choices)
            while ticket >= (ways := free[pool] * self._ways[left]):
                ticket -= ways
                pool, left = next(choices)
            ticket, slot = divmod(ticket, free[pool])
            yield card, slots[pool].pop(slot)
            free = left
        places = [place for pool in slots for place in pool]
        rng.shuffle(places)
        yield from zip(self._loose, places, strict=True)

    def tally(self) -> Counter[tuple[Card, int]]:
        """The slots of a pool are alike, so we count for one slot and multiply."""
        tally: Counter[tuple[Card, int]] = Counter()
        tied_in_pools = list(self._tied_in_pools())
        for pool, slots in enumerate(self._slots):
            in_slot = [in_pools[pool] // len(slots) for in_pools in tied_in_pools]
            # The loose cards share the fillings that have no tied card in the slot.
            no_tied_card = self.total - sum(in_slot)
            in_slot += [no_tied_card // len(self._loose) for _ in self._loose]
            for place, size in Counter(slots).items():
                for card, fillings in zip(self._tied + self._loose, in_slot, strict=True):
                    tally[card, place] = fillings * size
        return tally

    def _tied_in_pools(self) -> Iterator[list[int]]:
        """For each tied card, how many fillings put it in each pool."""
        reached = {self._all_free: factorial(len(self._loose))}
        for _ in self._tied:
            in_pools = [0] * len(self._slots)
            reached_next: dict[_Free, int] = defaultdict(int)
            for free, ways in reached.items():
                for pool, left in self._choices[free]:
                    reached_next[left] += ways * free[pool]
                    in_pools[pool] += ways * free[pool] * self._ways[left]
            yield in_pools
            reached = reached_next
