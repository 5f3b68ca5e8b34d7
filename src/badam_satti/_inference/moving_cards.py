"""Counting the games that agree with a view, in a game where hidden cards change hands.

There are far too many such games to list. But the rest of a game depends only on how many cards of
each kind each place holds, and not on how they got there. We call those numbers a *case*. The count
starts with one case, which is the deal. It goes through the game a card at a time, and keeps every
case that the clues allow, with the number of ways to reach it.

`clues` reads the turns, and `shifts` turns the clues into the steps of the count. Read `shifts`
first: it explains slots, loose and tied cards, groups and cells. A case is the size of each cell.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count, islice, product
from random import Random
from typing import TypeVar

from badam_satti._inference.cases import (
    MOST_CASES,
    Cases,
    Packing,
    cases_to_keep,
    count_with_limit,
    weighted,
)
from badam_satti._inference.clues import STOCK, clues
from badam_satti._inference.onlooker import unseen_cards
from badam_satti._inference.shifts import LOOSE, Cell, Route, Shift, shifts
from badam_satti._model.cards import PACK, Card, card_set
from badam_satti._model.state import View

# How many cases are kept after each shift. A large table keeps fewer, so that it stays quick.
_SMALL_TABLE = 5  # players
_CASES_TIMES_PLAYERS = 48_000  # at a larger table

_T = TypeVar("_T")


class MovingCards:
    """The count for a view. See `counting`."""

    def __init__(self, seen: View) -> None:
        self._players, self._dealt = seen.players, _hidden_at_the_deal(seen)
        self._shifts, self._group_of = shifts(list(clues(seen)), self._dealt)
        self._loose = [card for card in card_set(unseen_cards(seen)) if card not in self._group_of]
        self._cells = Packing(largest=PACK)
        small = seen.players <= _SMALL_TABLE
        count_with_limit(self._count, MOST_CASES if small else _CASES_TIMES_PLAYERS // seen.players)
        # The loose cards will share each slot equally. Scaling keeps their shares whole numbers.
        self._scale = len(self._loose) or 1
        self.total = sum(self._cases[-1].values()) * self._scale

    # Counting

    def _count(self, most: int) -> bool:
        deal = sum(size * self._cells.one(Cell(LOOSE, p)) for p, size in self._dealt.items())
        self._cases: list[Cases] = [{deal: 1}]  # before each shift, and after the last one
        self._weights: dict[int, dict[int, int]] = {}  # for the shifts at which cases were dropped
        rng = Random(0)  # so that a view always gets the same odds
        for position, shift in enumerate(self._shifts):
            cases = self._after(shift, self._cases[-1])
            if len(cases) > most:
                weights = self._weights[position] = cases_to_keep(cases, most, rng)
                cases = weighted(cases, weights)
            self._cases.append(cases)
        self.exact = not self._weights
        return self.exact or bool(self._cases[-1])

    def _after(self, shift: Shift, before: Cases) -> Cases:
        after: Cases = defaultdict(int)
        for route in shift.routes:
            change = self._change(route)
            for case, ways in before.items():
                if choices := self._choices(route, case):
                    after[case + change] += ways * choices
        for cell in shift.emptied:
            after = {case: ways for case, ways in after.items() if not self._cells.read(case, cell)}
        return dict(after)

    def _choices(self, route: Route, case: int) -> int:
        """How many cards could take the route."""
        return self._cells.read(case, route.source) if route.source else 1

    def _change(self, route: Route) -> int:
        """What the route adds to a case."""
        leaves = self._cells.one(route.source) if route.source else 0
        joins = self._cells.one(route.goal) if route.goal else 0
        return joins - leaves

    # Picking one game

    def draw(self, rng: Random) -> Iterator[tuple[Card, int]]:
        """Pick a route for each shift. Then move numbered slots along those routes."""
        new_slots = count()
        slots_in: dict[Cell, list[int]] = defaultdict(list)
        for place, size in self._dealt.items():
            slots_in[Cell(LOOSE, place)] += islice(new_slots, size)
        card_in: dict[int, Card] = {}
        handed_over: dict[int, int] = {}  # the slot that each face-down turn moved
        for shift, (source, goal) in zip(self._shifts, self._pick_routes(rng), strict=True):
            if source:
                slot = slots_in[source].pop(rng.randrange(len(slots_in[source])))
            else:
                slot = next(new_slots)
            if goal:
                slots_in[goal].append(slot)
            if shift.card:
                card_in[slot] = shift.card
            if shift.number is not None:
                handed_over[shift.number] = slot
        empty = [slot for place in self._dealt for slot in slots_in[Cell(LOOSE, place)]]
        card_in.update(zip(empty, rng.sample(self._loose, len(empty)), strict=True))
        for cell, slots in slots_in.items():
            yield from ((card_in[slot], cell.place) for slot in slots)
        for number, slot in handed_over.items():
            yield card_in[slot], self._players + number

    def _pick_routes(self, rng: Random) -> list[Route]:
        """Pick the last case, and go back from it. Each pick goes by the number of ways."""
        case = _pick(self._cases[-1], rng)
        picked = []
        for shift, before in zip(self._shifts[::-1], self._cases[-2::-1], strict=True):
            route = shift.routes[0]
            if len(shift.routes) > 1:
                came_from = {route: case - self._change(route) for route in shift.routes}
                ways = {r: before.get(c, 0) * self._choices(r, c) for r, c in came_from.items()}
                route = _pick(ways, rng)
            picked.append(route)
            case -= self._change(route)
        return picked[::-1]

    # Where each card is

    def tally(self) -> Counter[tuple[Card, int]]:
        tally = Counter({key: ways * self._scale for key, ways in self._tally_tied().items()})
        for place in self._dealt:
            cell = Cell(LOOSE, place)
            share = sum(ways * self._cells.read(c, cell) for c, ways in self._cases[-1].items())
            tally.update({(card, place): share for card in self._loose})
        return tally

    def _tally_tied(self) -> dict[tuple[Card, int], int]:
        """Find where the cards are that are still tied at the end.

        A case does not say which card of a group is where. So we go through the shifts again, and
        keep *notes* for each case: how many of its ways have each of these cards in each place.
        """
        packing = Packing(largest=max(sum(cases.values()) for cases in self._cases))
        last_named_at = {shift.card: position for position, shift in enumerate(self._shifts)}
        tied_at = {last_named_at[card]: card for card in self._group_of}
        first = min(tied_at, default=len(self._shifts))
        notes = dict.fromkeys(self._cases[first], 0)
        for position in range(first, len(self._shifts)):
            notes = self._notes_after(position, notes, tied_at.get(position), packing)
        in_all = sum(notes.values())
        return {key: packing.read(in_all, key) for key in product(self._group_of, self._dealt)}

    def _notes_after(
        self, position: int, before: dict[int, int], newly_tied: Card | None, packing: Packing
    ) -> dict[int, int]:
        shift, ways = self._shifts[position], self._cases[position]
        after = dict.fromkeys(self._cases[position + 1], 0)
        for route in shift.routes:
            change, (source, goal) = self._change(route), route
            new_note = packing.one((newly_tied, goal.place)) if newly_tied and goal else 0
            moves = {}  # for each noted card that may be the hidden one, what its move adds
            if shift.card is None and source and goal:
                for card in (c for c, group in self._group_of.items() if group == source.group):
                    here, there = (card, source.place), (card, goal.place)
                    moves[here] = packing.one(there) - packing.one(here)
            for case, notes in before.items():
                if case + change in after and (choices := self._choices(route, case)):
                    carried = (notes + ways[case] * new_note) * choices
                    # In each way that has the card here, exactly one of the choices moves it.
                    for here, move in moves.items():
                        carried += packing.read(notes, here) * move
                    after[case + change] += carried
        weights = self._weights.get(position)
        return weighted(after, weights) if weights else after


def _hidden_at_the_deal(seen: View) -> dict[int, int]:
    """How many unseen cards each place began with."""
    deal = seen._deal
    sizes = {
        seat: 0 if seat == seen.seat else size - deal.laid_out[seat].bit_count()
        for seat, size in enumerate(deal.sizes)
    }
    if seen.variant.hand_size is not None:
        sizes[STOCK] = len(seen.variant.pack) - sum(deal.sizes)
    return sizes


def _pick(ways: dict[_T, int], rng: Random) -> _T:
    total = sum(ways.values())  # this may be too large for a float, so we divide by it first
    return rng.choices(list(ways), [each / total for each in ways.values()])[0]
