"""Drawing a whole game from a view."""

from random import Random

from badam_satti._inference.clues import count_for
from badam_satti._model.cards import PACK
from badam_satti._model.draft import draft_of
from badam_satti._model.errors import instance
from badam_satti._model.state import State, View
from badam_satti._rules.turns import frozen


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
    new, secrets, players = draft_of(view), bytearray(view._secrets), view.players
    for card, place in count.draw(instance("rng", rng, Random)):
        if place < players:
            new._cards |= 1 << place * PACK + card
        else:
            secrets[3 * (place - players) + 2] = card
    new._secrets = bytes(secrets)
    return frozen(new)
