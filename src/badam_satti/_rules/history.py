"""Going back through a game: undo, replay, and what happened between two moments."""

from collections import deque
from collections.abc import Iterator
from itertools import accumulate
from typing import overload

import attrs

from badam_satti._model.cards import CardSet, Suit
from badam_satti._model.errors import BadamSattiError, instance, told, wrong_type
from badam_satti._model.state import State, Turn, View, dealt_hands, dealt_stock, own_names, view
from badam_satti._model.values import built, made_by
from badam_satti._rules.dealing import at_the_deal
from badam_satti._rules.play import apply_move, resign
from badam_satti._words.messages import message


def steps(state: State) -> Iterator[State]:
    """The deal, then the state after each move. Only what the caller keeps stays in memory."""
    start = at_the_deal(state._rows, state._deal, dealt_hands(state), dealt_stock(state))
    return accumulate(state.history, apply_turn, initial=start)


def apply_turn(state: State, turn: Turn) -> State:
    return resign(state, turn.seat) if turn.resigned else apply_move(state, turn.move)


def undo(state: State) -> State:
    """Take back a move or a resignation. It replays the game, so it is too slow for a search.

    Args:
        state: A game in which a move has been made.

    Raises:
        BadamSattiError: No move has been made.

    Examples:
        >>> start = bs.deal(bs.CLASSIC, players=4, seed=7)
        >>> bs.undo(bs.apply_move(start, bs.Card.parse("7H"))) == start
        True
    """
    if not instance("state", state, State)._history:
        # Translators: An error: someone asked to take back a move at the start of a game.
        sentence = message("There is no move to undo.")
        raise told("there is nothing to undo: no move has been made since the deal", sentence)
    return deque(steps(state), maxlen=2)[0]


def replay(state: State) -> tuple[State, ...]:
    """List a game's states: the deal, then the state after each move.

    Args:
        state: A game, finished or not. It is the last in the list.

    Examples:
        >>> state = bs.apply_move(bs.deal(bs.CLASSIC, players=4, seed=7), bs.Card.parse("7H"))
        >>> [len(step.table) for step in bs.replay(state)]
        [0, 1]
    """
    return tuple(steps(instance("state", state, State)))


@attrs.frozen(init=False, match_args=False)
class Effects:
    """What changed in a game, for a UI to animate. Get one from `effects`."""

    turns: tuple[Turn, ...]
    """The turns made, with every face-down card hidden."""
    laid: CardSet
    """The cards that reached the table, including the stranded ones."""
    joined: CardSet
    """The cards that lay stranded before, and that their rows have now reached."""
    opened: CardSet
    """The cards that fit now, and did not fit before."""
    completed: tuple[Suit, ...]
    """The suits that became complete. With two packs, that takes both rows."""
    gone_out: tuple[int, ...]
    """Who went out, earliest first."""
    eliminated: tuple[int, ...]
    """Who ran out of passes or resigned, earliest first."""
    extra_turn: bool
    """Whether the last of these turns earned its player an extra turn."""
    ended: bool
    """Whether the game ended."""

    def __init__(self) -> None:
        made_by(self, "effects")


@overload
def effects(before: State, after: State) -> Effects: ...
@overload
def effects(before: View, after: View) -> Effects: ...
def effects(before: State | View, after: State | View) -> Effects:
    """Find what happened between two moments of a game, using only what all players see.

    The effects of two states are a spectator's, so you can send them to everyone. Those of two
    views are for that seat, because with two packs they name twins as its views do.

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
    made = len(before._history)
    if _beginning(before) != _beginning(after) or after.history[:made] != before.history:
        raise BadamSattiError(
            "after does not follow from before; pass two moments of one game, the earlier first, "
            "and views from one seat"
        )
    before, after = (view(at, None) if isinstance(at, State) else at for at in (before, after))
    turns, complete_before = own_names(after, after._history[made:]), _complete_suits(before)
    return built(
        Effects,
        turns=turns,
        laid=after.table - before.table,
        joined=before.stranded - after.stranded,
        opened=after.open_cards - before.open_cards,
        completed=tuple(s for s in _complete_suits(after) if s not in complete_before),
        gone_out=after.gone_out[len(before.gone_out) :],
        eliminated=after.eliminated[len(before.eliminated) :],
        extra_turn=after.is_extra_turn and any(not turn.resigned for turn in turns[-1:]),
        ended=after.is_over and not before.is_over,
    )


def _beginning(position: State | View) -> object:
    """What two moments of one game have in common."""
    facts, hands = (position.variant, position._deal), dealt_hands(position)
    if isinstance(position, State):
        return facts, hands, dealt_stock(position)
    return facts, position.seat, position.seat is not None and hands[position.seat]


def _complete_suits(position: State | View) -> list[Suit]:
    rows = zip(Suit, position._rows.each, strict=True)
    return [suit for suit, row in rows if not row.cards & ~position._table]
