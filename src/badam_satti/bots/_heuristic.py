"""A fast player that weighs what each card opens for itself against what it opens for others."""

from random import Random

from badam_satti import Move, View
from badam_satti._model.rows import rows_of
from badam_satti._rules.internals import legal_now, move_at
from badam_satti.bots._game import choices
from badam_satti.bots._policy import policy_for


def heuristic_bot(view: View, rng: Random) -> Move:
    """Open the arms in which you have cards to come, and keep shut those in which you have none.

    Where passing is free, it passes rather than help only the others, while it has a card that
    still needs their help. It gives away the card that would wait longest, and keeps a card that
    fits where being stuck is dear. In a discard game it plays for points, not to go out.

    Args:
        view: The mover's view.
        rng: Not used: the same view always gives the same move.

    Raises:
        BadamSattiError: It is not the view's turn.

    Examples:
        >>> state = bs.deal(bs.CLASSIC, players=4, seed=7)
        >>> bots.heuristic_bot(bs.view(state, state.turn), random.Random(1))
        Card.parse('7H')
    """
    moves = choices(view)
    if len(moves) == 1:
        return moves[0]
    return move_at(policy_for(rows_of(view.variant)).best(view, legal_now(view)))
