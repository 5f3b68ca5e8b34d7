"""Making moves, and going back through them."""

from collections import deque
from collections.abc import Iterator
from itertools import accumulate

from badam_satti._model.cards import Move
from badam_satti._model.errors import BadamSattiError, instance
from badam_satti._model.refusal import IllegalMoveError
from badam_satti._model.state import State, dealt_hands
from badam_satti._model.turn import Turn
from badam_satti._rules.dealing import at_the_deal
from badam_satti._rules.refusals import why_illegal
from badam_satti._rules.resigning import leave
from badam_satti._rules.turns import advance


def apply_move(state: State, move: Move, *, seat: int | None = None) -> State:
    """Check a move and make it. The state passed in stays as it was.

    Args:
        state: The game.
        move: A card, or `PASS`. The state's `step` says whether it is laid, discarded or given.
        seat: Who sent the move. A server passes it, to refuse a move out of turn.

    Raises:
        IllegalMoveError: The rules refuse the move; its `refusal` says why.
        BadamSattiError: There is no such seat.

    Examples:
        >>> state = bs.deal(bs.CLASSIC, players=4, seed=7)
        >>> bs.apply_move(state, bs.Card.parse("7H")).table
        CardSet.parse('7H')
    """
    try:
        if type(state) is State and state._legal & move._bit and seat is None:
            return advance(state, move)
    except AttributeError:
        pass  # a wrong type, which the checks below will name
    if refusal := why_illegal(instance("state", state, State), move, seat=seat):
        raise IllegalMoveError(refusal)
    return advance(state, move)


def steps(state: State) -> Iterator[State]:
    """The deal, then the state after each move. Only what the caller keeps stays in memory."""
    start = at_the_deal(state._layout, state._roster.setup, dealt_hands(state))
    return accumulate(state.history, repeat, initial=start)


def repeat(state: State, turn: Turn) -> State:
    return leave(state, turn.seat) if turn.resigned else advance(state, turn.move)


def undo(state: State) -> State:
    """Take back a move or a resignation. It replays the game, so a search should keep its states.

    Args:
        state: A game in which a move has been made.

    Raises:
        BadamSattiError: No move has been made.

    Examples:
        >>> start = bs.deal(bs.CLASSIC, players=4, seed=7)
        >>> bs.undo(bs.apply_move(start, bs.Card.parse("7H"))) == start
        True
    """
    if not instance("state", state, State)._log:
        raise BadamSattiError("there is nothing to undo: no move has been made since the deal")
    return deque(steps(state), maxlen=2)[0]


def replay(state: State) -> tuple[State, ...]:
    """List a game's states: the deal, then the state after each move.

    Args:
        state: A game, finished or not. It is the last in the list.

    Raises:
        TypeError: `state` is not a `State`.

    Examples:
        >>> state = bs.apply_move(bs.deal(bs.CLASSIC, players=4, seed=7), bs.Card.parse("7H"))
        >>> [len(step.table) for step in bs.replay(state)]
        [0, 1]
    """
    return tuple(steps(instance("state", state, State)))
