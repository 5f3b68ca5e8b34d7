"""Counting the games that agree with a view. `odds`, `sample` and `follow_move` all start here.

There are two methods. `FixedHands` is for games in which every card is still with the seat that it
was dealt to. `MovingCards` is for games with gifts or a stock, in which hidden cards change hands.

Both say where a card is by its *place*, which is a number: a seat, or `STOCK`. The numbers after
the last seat stand for the turns in which a card moved face down, in the order of the game.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from random import Random
from typing import Protocol

from badam_satti._inference.fixed_hands import FixedHands
from badam_satti._inference.moving_cards import MovingCards
from badam_satti._model.cards import Card
from badam_satti._model.options import OnPass
from badam_satti._model.state import View


class Count(Protocol):
    total: int  # in proportion to the number of games, and 0 if no game agrees with the view
    exact: bool

    def tally(self) -> Counter[tuple[Card, int]]:
        """For each unseen card and each place, how much of `total` has the card there now."""

    def draw(self, rng: Random) -> Iterator[tuple[Card, int]]:
        """Pick one of the games, each as likely as any other. Yield its cards and their places."""


@lru_cache(maxsize=8)  # a search samples one view many times
def count_for(seen: View) -> Count:
    on_pass = seen.variant.on_pass
    cards_move = on_pass is OnPass.DRAW or (on_pass is OnPass.GIFT and seen._face_down)
    return MovingCards(seen) if cards_move else FixedHands(seen)
