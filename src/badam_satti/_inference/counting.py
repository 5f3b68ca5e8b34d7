"""Counting the games that agree with a view. `odds`, `sample` and `follow_move` all start here.

There are two methods. `FixedHands` is for games in which every card is still with the seat that it
was dealt to. `MovingCards` is for games with gifts or a stock, in which hidden cards change hands.

Both say where a card is by its *place*, which is a number: a seat, or `STOCK`. The numbers after
the last seat stand for the turns in which a card moved face down, in the order of the game.

A count's `total` is in proportion to the number of games, and is 0 if no game agrees with the view.
Its `tally` says how much of that has each unseen card in each place now. Its `draw` picks one of
the games, each as likely as any other, and yields its cards with their places.
"""

from functools import lru_cache

from badam_satti._inference.fixed_hands import FixedHands
from badam_satti._inference.moving_cards import MovingCards
from badam_satti._model.options import OnPass
from badam_satti._model.state import View


@lru_cache(maxsize=8)  # a search samples one view many times
def count_for(seen: View) -> FixedHands | MovingCards:
    on_pass = seen.variant.on_pass
    cards_move = on_pass is OnPass.DRAW or (on_pass is OnPass.GIFT and seen._face_down)
    return MovingCards(seen) if cards_move else FixedHands(seen)
