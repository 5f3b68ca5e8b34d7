"""Retelling the clues as shifts, which are the steps that `moving_cards` counts.

Think of each hidden card as lying face down in a *slot*. We don't decide which card is in a slot
until a clue needs it. A card is *loose* until then, and may be in any slot that is not taken. A
clue about a card *ties* it to one slot, and it stays tied until it comes into sight.

Tied cards that have the same clues still to come can stand in for each other, so they form a
*group*. The loose cards are a group too. A *cell* is the part of one group that is in one place.
Whatever happens to the hidden cards is then a *shift*, in which one card goes from cell to cell.
"""

from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

from badam_satti._inference.clues import Clue, Gets, HandsOver, Lacks, Shows
from badam_satti._model.cards import CARDS, Card, CardSet

LOOSE = 0  # the group of the loose cards


class Cell(NamedTuple):
    """The cards of one group that are in one place."""

    group: int
    place: int


class Route(NamedTuple):
    """A card leaves one cell and joins another. `None` stands for the cards that are in sight."""

    source: Cell | None
    goal: Cell | None


class Shift(NamedTuple):
    """One card takes one of these routes."""

    routes: list[Route]
    card: Card | None = None  # which card it is, if the viewer knows
    number: int | None = None  # otherwise, which of the face-down turns moved it
    emptied: tuple[Cell, ...] = ()  # these cells must be empty afterwards


class _Future(NamedTuple):
    """What the clues that are still to come say about one card."""

    places: frozenset[int]  # where it may be now
    clues: tuple[int, ...]  # the positions of the clues that name it


def shifts(clues: list[Clue], places: Iterable[int]) -> tuple[list[Shift], dict[Card, int]]:
    """Turn clues into shifts. Also return the group of each card that is still tied at the end."""
    found: list[Shift] = []
    group_of: dict[Card, int] = {}
    for clue, future in _with_futures(clues, frozenset(places)):
        match clue:
            case Lacks(place, cards):
                # A card that is tied already has kept away from this place, by its future.
                for card in [card for card in cards if card not in group_of]:
                    group = group_of[card] = _group_for(card, group_of, future)
                    others = sorted(future[card].places - {place})
                    found.append(
                        Shift([Route(Cell(LOOSE, p), Cell(group, p)) for p in others], card)
                    )
            case Gets(place, card):
                group = group_of[card] = _group_for(card, group_of, future)
                allowed = place in future[card].places
                found.append(Shift([Route(None, Cell(group, place))] if allowed else [], card))
            case Shows(place, card):
                found.append(Shift([Route(Cell(group_of.pop(card, LOOSE), place), None)], card))
            case _:
                found.append(_hidden_shift(clue, group_of, future))
    return found, group_of


def _group_for(card: Card, group_of: dict[Card, int], future: dict[Card, _Future]) -> int:
    """The group whose cards have the same clues to come as this card, or else a new group."""
    for other, group in group_of.items():
        if future[other].clues == future[card].clues:
            return group
    return next(group for group in count(LOOSE + 1) if group not in group_of.values())


def _hidden_shift(clue: HandsOver, group_of: dict[Card, int], future: dict[Card, _Future]) -> Shift:
    """The card may be a loose one, or of any group that the later clues let the receiver hold."""
    giver, receiver, number = clue
    places_of = {group: future[card].places for card, group in group_of.items()}
    may_go = [LOOSE, *(group for group, places in places_of.items() if receiver in places)]
    must_go = [group for group, places in places_of.items() if giver not in places]
    return Shift(
        [Route(Cell(group, giver), Cell(group, receiver)) for group in may_go],
        number=number,
        emptied=tuple(Cell(group, giver) for group in must_go),
    )


def _with_futures(
    clues: list[Clue], anywhere: frozenset[int]
) -> list[tuple[Clue, dict[Card, _Future]]]:
    """Pair each clue with every card's future just after it, by reading the clues backwards."""
    future, found = dict.fromkeys(CARDS, _Future(anywhere, ())), []
    for position, clue in reversed(list(enumerate(clues))):
        after, future = future, future.copy()
        match clue:
            case Lacks(place, cards):
                # Leave out what the later clues imply, so that those cards can stay loose.
                clue = Lacks(place, CardSet(c for c in cards if place in after[c].places))
                for card in clue.cards:
                    places, later = after[card]
                    future[card] = _Future(places - {place}, (position, *later))
            case Shows(place, card) | Gets(place, card):
                future[card] = _Future(frozenset([place]), (position, *after[card].clues))
            case _:
                for card, (places, later) in after.items():
                    if clue.receiver in places and clue.giver not in places:
                        future[card] = _Future(places | {clue.giver}, later)
        found.append((clue, after))
    return found[::-1]
