"""Counting and drawing the games that fit a view in which cards have been given.

A *case* is how many cards each cell of `trail` holds, as six bits a cell. The count goes forwards
through the shifts, keeping each case with the number of ways to reach it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from random import Random

from badam_satti._inference.onlooker import unseen_cards
from badam_satti._inference.trail import Shift, shifts
from badam_satti._model.cards import indexes
from badam_satti._model.errors import BadamSattiError
from badam_satti._model.state import View

_BITS, _CELL = 6, 63
_ALWAYS_EXACT = 5  # players
_MOST_CASES = 250_000
_WORK = 48_000  # at a larger table, the cases kept times the players

_Cases = dict[int, int]
_Route = tuple[int | None, int | None]


def _change(route: _Route) -> int:
    gone, come = (0 if cell is None else 1 << cell * _BITS for cell in route)
    return come - gone


def _ways_along(route: _Route, case: int) -> int:
    return 1 if route[0] is None else case >> route[0] * _BITS & _CELL


def _after(shift: Shift, cases: _Cases) -> _Cases:
    found: _Cases = defaultdict(int)
    emptied = sum(_CELL << cell * _BITS for cell in shift.emptied)
    for route in shift.routes:
        change = _change(route)
        for case, ways in cases.items():
            if (cards := _ways_along(route, case)) and not case + change & emptied:
                found[case + change] += ways * cards
    return dict(found)


def _thinned(cases: _Cases, most: int, rng: Random) -> _Cases:
    """The cases that stay, each with how many times over it counts. Light ones stay by lot."""
    bar = sum(cases.values()) // most + 1
    odds = {case: -(-bar // ways) for case, ways in cases.items()}
    return {case: times for case, times in odds.items() if rng.random() * times < 1}


class Journeys:
    def __init__(self, seen: View) -> None:
        self._players = seen.players
        self._shifts, self._group_of = shifts(seen)
        self._loose = [card for card in indexes(unseen_cards(seen)) if card not in self._group_of]
        setup = seen._deal
        self._dealt = [
            0 if seat == seen.seat else size - setup.laid_out[seat].bit_count()
            for seat, size in enumerate(setup.sizes)
        ]
        most = _MOST_CASES if seen.players <= _ALWAYS_EXACT else _WORK // seen.players
        while not self._count(most) and not self.exact:  # thinning lost every case that lasts
            if (most := most * 4) > _MOST_CASES:
                raise BadamSattiError("this view has too many hidden gifts to work through")
        self.total = sum(self._cases[-1].values()) * max(len(self._loose), 1)

    def _count(self, most: int) -> bool:
        cases = {sum(size << seat * _BITS for seat, size in enumerate(self._dealt)): 1}
        self._cases, self._times, rng = [cases], {}, Random(0)
        for number, shift in enumerate(self._shifts):
            cases = _after(shift, cases)
            if len(cases) > most:
                times = self._times[number] = _thinned(cases, most, rng)
                cases = {case: cases[case] * over for case, over in times.items()}
            self._cases.append(cases)
        self.exact = not self._times
        return bool(cases)

    def draw(self, rng: Random) -> Iterator[tuple[int, int]]:
        # Each unseen card is a slot, which learns its name when a shift has one for it.
        slots = iter(range(sum(self._dealt) + len(self._shifts)))
        cells = defaultdict(
            list, {s: [next(slots) for _ in range(n)] for s, n in enumerate(self._dealt)}
        )
        names, given = {}, {}
        for shift, (source, goal) in zip(self._shifts, self._routes_taken(rng), strict=True):
            slot = (
                next(slots)
                if source is None
                else cells[source].pop(rng.randrange(len(cells[source])))
            )
            if goal is not None:
                cells[goal].append(slot)
            if shift.secret is not None:
                given[self._players + shift.secret] = slot
            elif source is None or source < self._players:
                names[slot] = shift.card or 0
        loose = [slot for seat in range(self._players) for slot in cells[seat]]
        names.update(zip(loose, rng.sample(self._loose, len(loose)), strict=True))
        yield from ((names[s], cell % self._players) for cell, held in cells.items() for s in held)
        yield from ((names[slot], place) for place, slot in given.items())

    def _routes_taken(self, rng: Random) -> list[_Route]:
        """One route for each shift, picked from the last one back."""
        (case,) = rng.choices(list(self._cases[-1]), _as_floats(list(self._cases[-1].values())))
        taken = []
        for shift, before in zip(self._shifts[::-1], self._cases[-2::-1], strict=True):
            routes = shift.routes
            if len(routes) > 1:
                earlier = [(route, case - _change(route)) for route in routes]
                ways = [before.get(was, 0) * _ways_along(route, was) for route, was in earlier]
                routes = rng.choices(routes, _as_floats(ways))
            taken.append(routes[0])
            case -= _change(routes[0])
        return taken[::-1]

    def tally(self) -> Counter[tuple[int, int]]:
        tally: Counter[tuple[int, int]] = Counter()
        for (card, seat), ways in self._tally_tied():
            tally[card, seat] = ways * max(len(self._loose), 1)
        for seat in range(self._players):
            slots = sum(ways * _ways_along((seat, None), c) for c, ways in self._cases[-1].items())
            tally.update({(card, seat): slots for card in self._loose})
        return tally

    def _tally_tied(self) -> Iterator[tuple[tuple[int, int], int]]:
        """Count again, noting with each case how many of its ways have each card at each seat.

        Those numbers lie side by side in one int, so that one operation carries them all.
        """
        players, width = self._players, max(sum(c.values()) for c in self._cases).bit_length()
        full, row = (1 << width) - 1, width * len(self._group_of)
        column = {card: at * width for at, card in enumerate(self._group_of)}
        members: Counter[int] = Counter()
        for card, group in self._group_of.items():
            members[group] += full << column[card]
        tied_at = {shift.card: number for number, shift in enumerate(self._shifts)}
        first = min((tied_at[card] for card in column), default=len(self._shifts))
        notes = dict.fromkeys(self._cases[first], 0)
        for number, shift in list(enumerate(self._shifts))[first:]:
            before, after = self._cases[number], dict.fromkeys(self._cases[number + 1], 0)
            tying = column.get(shift.card or 0) if tied_at[shift.card] == number else None
            for route in shift.routes:
                change, (group, giver) = _change(route), divmod(route[0] or 0, players)
                here, there = giver * row, (route[1] or 0) % players * row
                for case, noted in notes.items():
                    if case + change in after and (cards := _ways_along(route, case)):
                        carried = noted * cards
                        if shift.secret is not None:  # one of the ways takes each member along
                            moved = noted >> here & members[group]
                            carried += (moved << there) - (moved << here)
                        elif tying is not None:
                            carried += before[case] * cards << there + tying
                        after[case + change] += carried
            times = self._times.get(number)
            notes = {case: noted * times[case] for case, noted in after.items()} if times else after
        noted = sum(notes.values())
        for card, at in column.items():
            yield from (((card, s), noted >> s * row + at & full) for s in range(players))


def _as_floats(ways: list[int]) -> list[float]:
    total = sum(ways)  # which may be too large for a float
    return [each / total for each in ways]
