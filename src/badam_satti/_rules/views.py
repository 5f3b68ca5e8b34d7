"""Taking one seat's view of a game."""

from badam_satti._model.by_seat import EVERY_SEAT
from badam_satti._model.cards import PACK, PACK_BITS
from badam_satti._model.draft import new_view
from badam_satti._model.errors import seat_at, wrong_type
from badam_satti._model.secrets import seen_by
from badam_satti._model.state import State, View


def view(state: State, seat: int | None) -> View:
    """Take all that one seat may know, and nothing more.

    Args:
        state: The game.
        seat: Whose view to take; `None` for a spectator.

    Raises:
        BadamSattiError: There is no such seat.

    Examples:
        >>> state = bs.deal(bs.CLASSIC, players=4, seed=7)
        >>> bs.view(state, 2).hand == state.hands[2]
        True
    """
    if not isinstance(state, State):
        raise wrong_type("state", "a State", state)
    players = len(state._roster.next_seat)
    visible = (state._layout.pack - state._unplayed) * EVERY_SEAT[players]
    if seat is not None:
        if type(seat) is not int or not 0 <= seat < players:  # spares most calls the check
            seat = seat_at("seat", seat, players)
        visible |= PACK_BITS << seat * PACK
    legal = state._legal if seat == state._turn else 0
    secrets = state._secrets and seen_by(state._secrets, seat)
    return new_view(state, seat, state._cards & visible, secrets, legal)
