"""Comparing two moments of one game."""

from typing import overload

from badam_satti._model.cards import Suit
from badam_satti._model.effects import Effects
from badam_satti._model.errors import BadamSattiError, instance, wrong_type
from badam_satti._model.history import decode
from badam_satti._model.secrets import seen_by
from badam_satti._model.state import State, View, dealt_hands
from badam_satti._model.values import built


@overload
def effects(before: State, after: State) -> Effects: ...
@overload
def effects(before: View, after: View) -> Effects: ...
def effects(before: State | View, after: State | View) -> Effects:
    """Find what happened between two moments of a game, in public facts only.

    Args:
        before: A state, or a view.
        after: The same game, any number of turns later: a state, or a view from the same seat.

    Raises:
        BadamSattiError: `after` does not follow from `before`.

    Examples:
        >>> before = bs.deal(bs.CLASSIC, players=4, seed=7)
        >>> after = bs.apply_move(before, bs.Card.parse("7H"))
        >>> print(bs.effects(before, after).opened)
        7♣ 7♦ 6♥ 8♥ 7♠
    """
    if not isinstance(before, State | View):
        raise wrong_type("before", "a State or a View", before)
    instance("after", after, type(before))
    if _deal(before) != _deal(after) or after.history[: len(before._log) // 2] != before.history:
        raise BadamSattiError(
            "after does not follow from before; pass two moments of one game, the earlier first, "
            "and views from one seat"
        )
    turns = decode(after._log, seen_by(after._secrets, None), after._roster)[
        len(before._log) // 2 :
    ]
    return built(
        Effects,
        turns=turns,
        laid=after.table - before.table,
        joined=before.stranded - after.stranded,
        opened=after.open_cards - before.open_cards,
        completed=tuple(s for s in Suit if _is_complete(after, s) and not _is_complete(before, s)),
        gone_out=after.gone_out[len(before.gone_out) :],
        eliminated=after.eliminated[len(before.eliminated) :],
        extra_turn=after.is_extra_turn and not all(turn.resigned for turn in turns),
        ended=after.is_over and not before.is_over,
    )


def _deal(position: State | View) -> object:
    hands = dealt_hands(position)
    if isinstance(position, View):
        hands = [] if position.seat is None else [position.seat, hands[position.seat]]
    return position.variant, position._roster.setup, hands


def _is_complete(position: State | View, suit: Suit) -> bool:
    return len(position.rows[suit]) == len(position.variant.ranks)
