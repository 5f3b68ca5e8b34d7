"""Picking a whole game that a view could have come from."""

from random import Random

from badam_satti._inference.clues import STOCK
from badam_satti._inference.counting import count_for
from badam_satti._model.cards import faces_twice
from badam_satti._model.errors import instance
from badam_satti._model.state import State, View, shown_by, with_face_down_card
from badam_satti._model.values import changed
from badam_satti._rules.play import with_cards


def sample(view: View, rng: Random) -> State:
    """Pick at random a state that the view could have come from.

    It picks from the games in which every move that the view saw is legal. They differ in their
    deal, the order of their stock, and their hidden discards and gifts. Each of these games is
    equally likely, or nearly so where `Odds.exact` is false. The players' style plays no part.
    The state has the view's history, so you can undo, replay and save it like any other.

    Args:
        view: A seat's view, or a spectator's.
        rng: The source of chance.

    Examples:
        >>> seen = bs.view(bs.deal(bs.CLASSIC, players=4, seed=7), 0)
        >>> bs.view(bs.sample(seen, random.Random(1)), 0) == seen
        True
    """
    count = count_for(instance("view", view, View))
    hands, face_down, stock = list(view._held_or_laid), list(view._face_down), []
    players = view.players
    for card, place in count.draw(instance("rng", rng, Random)):
        if place == STOCK:
            stock.append(card)
        elif place < players:
            hands[place] |= card._bit
        else:
            face_down[place - players] = with_face_down_card(face_down[place - players], card)
    rng.shuffle(stock)  # nothing has shown the order of the cards that are left
    if view._swapped:  # in a state, a pair that went down at once has its plain twin first
        pairs = sum(map(faces_twice, (*view._deal.laid_out, *map(shown_by, view._history))))
        view = changed(view, _swapped=view._swapped & ~pairs)
    return with_cards(view, hands, face_down, stock)
