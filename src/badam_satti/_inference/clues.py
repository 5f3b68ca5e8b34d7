"""What the turns so far give away, and the games that still fit.

Each way of counting puts a card in a *place*: a seat's hand, or else one of the face-down moves,
numbered on from the seats.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from random import Random
from typing import Protocol

from badam_satti._inference.counting import Deals
from badam_satti._inference.gifts import Journeys
from badam_satti._inference.onlooker import unseen_cards, views_so_far
from badam_satti._model.cards import indexes
from badam_satti._model.options import OnPass
from badam_satti._model.state import Step, View
from badam_satti._rules.legal import awaits_lead


class Count(Protocol):
    total: int  # 0 for an impossible view
    exact: bool

    def tally(self) -> Counter[tuple[int, int]]:
        """How much of `total` has each card's index in each place."""

    def draw(self, rng: Random) -> Iterator[tuple[int, int]]:
        """One game, uniformly, as pairs of an unseen card's index and a place."""


class _WithoutGifts:
    """Each card stays where it was dealt. A discard is a hand of one, that learns nothing more."""

    exact = True

    def __init__(self, seen: View) -> None:
        unseen = unseen_cards(seen)
        sizes = [0 if seat == seen.seat else size for seat, size in enumerate(seen.hand_sizes)]
        cases = [list(seen._passes.lacks)]
        if awaits_lead(seen) and seen.seat != seen.turn:
            # The starter holds a card to lead. Split by which is the lowest that they hold.
            leads = seen._rows.leads & unseen
            cases = [
                [
                    leads & (1 << lead) - 1 if s == seen.turn else 1 << lead
                    for s in range(len(sizes))
                ]
                for lead in indexes(leads)
            ]
        if seen._face_down:
            for before, turn in zip(views_so_far(seen), seen.history, strict=False):
                if before.step is Step.DISCARD and not turn.resigned:
                    sizes.append(turn.hidden)
                    cases[0].append(before._passes.lacks[turn.seat])
        self._cases = [deals for case in cases if (deals := Deals(unseen, sizes, case)).fillings]
        self.total = sum(case.fillings for case in self._cases)

    def tally(self) -> Counter[tuple[int, int]]:
        return sum((case.tally() for case in self._cases), Counter())

    def draw(self, rng: Random) -> Iterator[tuple[int, int]]:
        ticket, remaining = rng.randrange(self.total), iter(self._cases)
        while ticket >= (case := next(remaining)).fillings:
            ticket -= case.fillings
        return case.draw(rng)


@lru_cache(maxsize=8)  # a search draws from one view many times
def count_for(seen: View) -> Count:
    gifts = seen._face_down and seen.variant.on_pass is OnPass.GIFT
    return Journeys(seen) if gifts else _WithoutGifts(seen)
