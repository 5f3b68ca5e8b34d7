"""Counting and drawing the deals in which each seat lacks some given cards.

Think of a hand as so many numbered slots. Every deal fills the slots in the same number of ways,
so a uniform filling is a uniform deal. Only *tied* cards, which some seat lacks, need counting:
they were open when the seat showed that, so there are at most eight. *Loose* cards go anywhere.
Seats that lack the same cards form a *group*, which keeps the count small at a large table.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import factorial
from random import Random

from badam_satti._model.cards import indexes

_Rooms = tuple[int, ...]  # the free slots in each group


class Deals:
    def __init__(self, unseen: int, sizes: Sequence[int], lacks: Sequence[int]) -> None:
        groups: dict[int, list[int]] = {}
        for seat, size in enumerate(sizes):
            if size:
                groups.setdefault(lacks[seat] & unseen, []).extend([seat] * size)
        self._lacks = list(groups)
        self._slots = list(groups.values())
        self._rooms = tuple(map(len, self._slots))
        self._tied = [card for card in indexes(unseen) if any(g >> card & 1 for g in groups)]
        self._loose = [card for card in indexes(unseen) if card not in self._tied]
        # For each way of having placed the first tied cards: how the rest can go.
        self._ways: dict[_Rooms, int] = {}
        self._branches: dict[_Rooms, list[tuple[int, _Rooms]]] = {}
        self.fillings = self._count(0, self._rooms) * factorial(len(self._loose))

    def _count(self, placed: int, rooms: _Rooms) -> int:
        if rooms not in self._ways:
            ways = 1
            if placed < len(self._tied):
                branches = self._branches[rooms] = [
                    (group, (*rooms[:group], room - 1, *rooms[group + 1 :]))
                    for group, room in enumerate(rooms)
                    if room and not self._lacks[group] >> self._tied[placed] & 1
                ]
                ways = sum(rooms[group] * self._count(placed + 1, rest) for group, rest in branches)
            self._ways[rooms] = ways
        return self._ways[rooms]

    def draw(self, rng: Random) -> Iterator[tuple[int, int]]:
        """One filling, uniformly, as pairs of a card's index and a seat."""
        slots = [group.copy() for group in self._slots]
        rooms = self._rooms
        ticket = rng.randrange(self._ways[rooms])
        for card in self._tied:
            branches = iter(self._branches[rooms])
            group, rest = next(branches)
            while ticket >= (share := rooms[group] * self._ways[rest]):
                ticket -= share
                group, rest = next(branches)
            ticket, slot = divmod(ticket, rooms[group])
            yield card, slots[group].pop(slot)
            rooms = rest
        free = [seat for group in slots for seat in group]
        rng.shuffle(free)
        yield from zip(self._loose, free, strict=True)

    def tally(self) -> Counter[tuple[int, int]]:
        """How many of the fillings give each card's index to each seat."""
        tally: Counter[tuple[int, int]] = Counter()
        # Fillings that put a loose card in one given slot of each group.
        loose = [self.fillings] * len(self._slots)
        rest_of_pack = factorial(len(self._loose))
        reached = Counter([self._rooms])
        for card in self._tied:
            in_group = [0] * len(self._slots)
            following: Counter[_Rooms] = Counter()
            for rooms, ways_here in reached.items():
                for group, rest in self._branches[rooms]:
                    following[rest] += ways_here * rooms[group]
                    in_group[group] += ways_here * rooms[group] * self._ways[rest]
            for group, slots in enumerate(self._slots):
                in_slot = in_group[group] * rest_of_pack // len(slots)
                loose[group] -= in_slot
                for seat in slots:
                    tally[card, seat] += in_slot
            reached = following
        for group, slots in enumerate(self._slots):
            for seat, size in Counter(slots).items():
                for card in self._loose:
                    tally[card, seat] = loose[group] // len(self._loose) * size
        return tally
