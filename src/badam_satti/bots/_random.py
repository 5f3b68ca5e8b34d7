"""The baseline player."""

from random import Random

from badam_satti import Move, View
from badam_satti.bots._game import check_rng, choices


def random_bot(view: View, rng: Random) -> Move:
    """Pick any legal move with equal chance, a free pass included.

    Args:
        view: The mover's view.
        rng: The source of chance.

    Raises:
        BadamSattiError: It is not the view's turn.

    Examples:
        >>> state = bs.deal(bs.CLASSIC, players=4, seed=7)
        >>> bots.random_bot(bs.view(state, state.turn), random.Random(1))
        Card.parse('7H')
    """
    moves = choices(view)
    return check_rng(rng).choice(moves)
