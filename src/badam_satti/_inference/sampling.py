"""Drawing a whole game from a view."""

from random import Random

import attrs

from badam_satti._inference.counting import count_for
from badam_satti._model.errors import instance
from badam_satti._model.state import State, View
from badam_satti._rules.play import with_cards


def sample(view: View, rng: Random) -> State:
    """Draw a state that the view could have come from.

    Every deal, with every choice of hidden discards and gifts, in which all that the view saw was
    legal is equally likely; or nearly so, where `Odds.exact` is false. Nothing is inferred from
    the players' style. The state has the view's history, so it undoes and saves like any.

    Args:
        view: A seat's view, or a spectator's.
        rng: The source of chance.

    Raises:
        TypeError: `view` is a `State`, or `rng` is not a `random.Random`.

    Examples:
        >>> seen = bs.view(bs.deal(bs.CLASSIC, players=4, seed=7), 0)
        >>> bs.view(bs.sample(seen, random.Random(1)), 0) == seen
        True
    """
    count = count_for(instance("view", view, View))
    cards, face_down, players = list(view._held_or_laid), list(view._face_down), view.players
    for card, place in count.draw(instance("rng", rng, Random)):
        if place < players:
            cards[place] |= card._bit
        else:
            hidden = face_down[place - players]
            face_down[place - players] = attrs.evolve(hidden, move=card, hidden=False)
    return with_cards(view, cards, face_down)
