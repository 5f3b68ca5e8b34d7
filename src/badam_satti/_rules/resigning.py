"""Leaving a game before its end."""

from badam_satti._model.draft import draft_of
from badam_satti._model.errors import instance, seat_at
from badam_satti._model.history import RESIGNED, entry
from badam_satti._model.refusal import IllegalMoveError, Reason, Refusal
from badam_satti._model.state import ORDINARY, Position, State
from badam_satti._rules.seating import eliminate, go_out
from badam_satti._rules.turns import frozen, hand_on


def resign(state: State, seat: int) -> State:
    """Take a player out of the game, in or out of turn, under any variant.

    Their cards go face up and are charged for, and they rank from the bottom. If that leaves one
    player with cards, the game ends, and that player pays nothing for their hand.

    Args:
        state: A game in which a card is on the table.
        seat: Who resigns. They must hold cards, and so must someone else.

    Raises:
        IllegalMoveError: The seat can't resign now; its `refusal` says why.
        BadamSattiError: There is no such seat.

    Examples:
        >>> state = bs.apply_move(bs.deal(bs.CLASSIC, players=4, seed=7), bs.Card.parse("7H"))
        >>> bs.resign(state, 0).hand_sizes
        (0, 13, 12, 13)
    """
    seat = seat_at("seat", seat, instance("state", state, State).players)
    check_may_resign(state, seat)
    return leave(state, seat)


def check_may_resign(position: Position, seat: int) -> None:
    if position.is_over:
        refusal = Refusal(Reason.GAME_OVER, "The game is over.")
    elif not position.table:
        refusal = Refusal(Reason.CANNOT_RESIGN, "Nobody can resign until a card is on the table.")
    elif not position.hand_sizes[seat]:
        refusal = Refusal(Reason.CANNOT_RESIGN, "You are out of this game already.")
    elif position._roster.still_in == 1:
        refusal = Refusal(Reason.CANNOT_RESIGN, "Nobody else has cards, so play yours out.")
    else:
        return
    raise IllegalMoveError(refusal)


def leave(state: State, seat: int) -> State:
    new = draft_of(state)
    new._log += entry(seat, RESIGNED)
    new._passes_in_row = 0
    eliminate(new, seat)
    if new._roster.still_in == 1:
        new._roster = go_out(new._layout, new._roster, new._roster.next_seat[seat])
    elif seat not in (state.turn, state.receiver):
        return frozen(new)
    # Whatever was being asked for is off. After a gift, play would have gone on from its receiver.
    new._phase = ORDINARY
    new._turn = state._turn if state.receiver is None else state.receiver
    return hand_on(new)
