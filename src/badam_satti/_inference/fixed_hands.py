"""Counting the deals that agree with a view, in a game where no card has changed hands.

All that we know then is how many cards each seat holds, and some cards that it lacks. Think of a
hand as a row of numbered *slots*. Every deal can fill the slots in the same number of ways, so we
may count the fillings in place of the deals.

A card that some seat lacks is *tied*. The other cards are *loose*, and fit any slot. We count the
ways to place the tied cards one by one, and let the loose cards fill the slots that are left.
A *place* is a hand, or a hidden discard.
"""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, product
from math import factorial
from random import Random
from typing import NamedTuple

from badam_satti._inference.cases import Cases, Packing, cases_to_keep, count_with_limit, weighted
from badam_satti._inference.onlooker import unseen_cards, views_so_far
from badam_satti._model.cards import PACK, Card, card_set
from badam_satti._model.state import Step, View
from badam_satti._rules.legal import awaits_lead

_MOST_CASES = 2000  # after each card. The slowest count at twelve seats then takes about 0.25 s


class FixedHands:
    """The count for a view. See `counting`."""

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
        each = _by_lowest_lead(seen) if another_seat_leads else [lacks]
        self._parts = [_Fillings(unseen, sizes, lacked) for lacked in each]
        self.total = sum(part.total for part in self._parts)
        self.exact = all(part.exact for part in self._parts)

    def tally(self) -> Counter[tuple[Card, int]]:
        return sum((part.tally() for part in self._parts), Counter())

    def draw(self, rng: Random) -> Iterator[tuple[Card, int]]:
        ticket, parts = rng.randrange(self.total), iter(self._parts)
        while ticket >= (part := next(parts)).total:
            ticket -= part.total
        return part.draw(rng)


def _by_lowest_lead(seen: View) -> Iterator[list[int]]:
    """The starter holds a card to lead. Yield what each seat lacks, for each lowest such card."""
    lower = 0
    for lead in card_set(seen._rows.leads & unseen_cards(seen)):
        known = enumerate(seen._passes.lacks)
        yield [lacks | (lower if seat == seen.turn else lead._bit) for seat, lacks in known]
        lower |= lead._bit


class _Choice(NamedTuple):
    """A pool that can take the next tied card."""

    pool: int
    slots: int  # how many of its slots are free
    case: int  # after it has taken the card


class _Fillings:
    """The ways to put the unseen cards into the slots, so that no place gets a card that it lacks.

    Places that lack the same of the cards still to come share one *pool* of slots. A case is the
    number of free slots in each pool. The cards that most places lack go first, so that the pools
    soon merge. One pack then needs only a few cases. Two packs can need very many.
    """

    def __init__(self, unseen: int, sizes: Sequence[int], lacks: Sequence[int]) -> None:
        self._sizes = {place: size for place, size in enumerate(sizes) if size}
        self._lacks, self._slots = lacks, Packing(largest=2 * PACK)
        lacking = {c: [p for p in self._sizes if lacks[p] & c._bit] for c in card_set(unseen)}
        self._loose = [card for card, places in lacking.items() if not places]
        self._tied = [card for card, places in lacking.items() if places]
        self._tied.sort(key=lambda card: (-len(lacking[card]), lacking[card]))
        # Before each tied card, and after the last one.
        self._pools = [self._pools_for(self._tied[at:]) for at in range(len(self._tied) + 1)]
        self._start = sum(n * self._slots.one(self._pools[0][p]) for p, n in self._sizes.items())
        count_with_limit(self._count, _MOST_CASES)
        self.total = self._ways_on[0][self._start] * factorial(len(self._loose))

    def _pools_for(self, to_come: list[Card]) -> dict[int, int]:
        """The pool of each place. A pool has the number of its first place."""
        cards, first = sum(card._bit for card in to_come), dict[int, int]()
        return {place: first.setdefault(self._lacks[place] & cards, place) for place in self._sizes}

    def _count(self, most: int) -> bool:
        """Go forwards to find the cases. Then go backwards, and count the ways on from each."""
        self._choices: list[dict[int, list[_Choice]]] = []  # by tied card, and then by case
        self._weights: list[dict[int, int]] = []  # of the cases that were kept after each card
        self.exact, cases, rng = True, {self._start: 1}, Random(0)  # the same odds every time
        for at in range(len(self._tied)):
            self._choices.append(self._choices_in(at, cases))
            after: Cases = defaultdict(int)
            for case, choices in self._choices[at].items():
                for _, slots, reached in choices:
                    after[reached] += cases[case] * slots
            weights = dict.fromkeys(after, 1)
            if len(after) > most:
                self.exact, weights = False, cases_to_keep(after, most, rng)
            self._weights.append(weights)
            cases = weighted(after, weights)
        self._ways_on = [dict.fromkeys(cases, 1)]
        for choices_in, weights in zip(self._choices[::-1], self._weights[::-1], strict=True):
            later = self._ways_on[0] = weighted(self._ways_on[0], weights)
            ways = {
                case: sum([slots * later.get(reached, 0) for _, slots, reached in choices])
                for case, choices in choices_in.items()
            }
            self._ways_on.insert(0, ways)
        return self.exact or bool(self._ways_on[0][self._start])

    def _choices_in(self, at: int, cases: Cases) -> dict[int, list[_Choice]]:
        """For each case, the pools that can take the tied card with this number."""
        read, one, card = self._slots.read, self._slots.one, self._tied[at]._bit
        becomes = {pool: self._pools[at + 1][pool] for pool in self._pools[at].values()}
        merging = [(pool, one(new) - one(pool)) for pool, new in becomes.items() if new != pool]
        takers = [(pool, one(new)) for pool, new in becomes.items() if not self._lacks[pool] & card]
        found = {}
        for case in cases:
            # A pool that merges gives all its free slots to the pool that it becomes part of.
            merged = case + sum([read(case, pool) * move for pool, move in merging])
            found[case] = [
                _Choice(pool, slots, merged - taken)
                for pool, taken in takers
                if (slots := read(case, pool))
            ]
        return found

    def draw(self, rng: Random) -> Iterator[tuple[Card, int]]:
        """Pick a pool for each tied card by its share of the ways, and then one of its slots."""
        free = [place for place, size in self._sizes.items() for _ in range(size)]
        case = self._start
        for at, card in enumerate(self._tied):
            choices, later, pools = self._choices[at][case], self._ways_on[at + 1], self._pools[at]
            shares = [slots * later.get(reached, 0) for _, slots, reached in choices]
            ends = list(accumulate(shares))
            pool, _, case = choices[bisect(ends, rng.randrange(ends[-1]))]
            place = rng.choice([place for place in free if pools[place] == pool])
            free.remove(place)
            yield card, place
        rng.shuffle(free)
        yield from zip(self._loose, free, strict=True)

    def tally(self) -> Counter[tuple[Card, int]]:
        """A place's slots are alike, so we follow one slot of each place, and multiply.

        We keep *notes* for each case: in how many of its ways each of those slots is still free.
        """
        tally: Counter[tuple[Card, int]] = Counter()
        if not self.total:
            return tally
        packing, loose = Packing(largest=self._ways_on[0][self._start]), len(self._loose)
        notes = {self._start: sum(map(packing.one, self._sizes))}
        for at, card in enumerate(self._tied):
            in_pool: dict[int, int] = defaultdict(int)
            for place, pool in self._pools[at].items():
                in_pool[pool] |= packing.whole(place)
            later, after, has_card = self._ways_on[at + 1], defaultdict[int, int](int), 0
            for case, free in notes.items():
                for pool, slots, reached in self._choices[at][case]:
                    if ways_on := later.get(reached):
                        # Of this pool's `slots` choices, just one takes a slot that we follow.
                        taken = free & in_pool[pool]
                        after[reached] += free * slots - taken
                        has_card += taken * ways_on
            notes = {case: free * self._weights[at][case] for case, free in after.items()}
            for place, size in self._sizes.items():
                tally[card, place] = packing.read(has_card, place) * size * factorial(loose)
        still_free = sum(notes.values())
        for card, (place, size) in product(self._loose, self._sizes.items()):
            tally[card, place] = packing.read(still_free, place) * size * factorial(loose - 1)
        return tally
