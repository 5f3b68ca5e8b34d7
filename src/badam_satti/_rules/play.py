"""Playing: a card, a pass and what it costs, a resignation, and whose turn comes next.

Each rule takes a state, and returns a new one through `next_state`. `legal` says which moves may
be made, and `refusals` explains the others. Three things help in reading this file:

- A set of cards is a mask, so `&`, `|` and `~` are set operations.
- A card stays in its seat's `_held_or_laid` when it is laid. A hand is those cards without the
  table's, so laying a card changes only the table.
- The history is public. It hides a discard, a gift or a draw, whose card goes in `_face_down`.
"""

from collections.abc import Iterable
from functools import lru_cache
from types import EllipsisType

import attrs

from badam_satti._model.cards import (
    BY_BIT,
    PASS,
    Card,
    Move,
    both_twins,
    card_set,
    check_move,
    faces,
    swapped_by_laying,
    twins_swapped,
)
from badam_satti._model.errors import instance, wrong_type
from badam_satti._model.names import seat_of
from badam_satti._model.options import End, OnPass
from badam_satti._model.state import (
    Passes,
    Position,
    Seating,
    State,
    Step,
    Turn,
    UnfrozenState,
    hand_of,
    hidden_turn,
)
from badam_satti._model.values import remembered, replaced
from badam_satti._model.variant import Variant, play_order
from badam_satti._rules.legal import PLAY, all_have_passed, legal_mask, may_pass_at_will
from badam_satti._rules.refusals import allowed_move, check_may_resign

_NOTHING = OnPass.NOTHING  # looked up once, for the same reason as `PLAY`


def apply_move(state: State, move: Move, *, seat: int | str | EllipsisType | None = ...) -> State:
    """Check a move and make it. The state passed in stays as it was.

    Args:
        state: The game.
        move: A card, or `PASS`. The state's `step` says whether it is laid, discarded or given.
            With two packs, either twin stands for the one that the player holds.
        seat: Who sent the move, by seat or by name. It is refused if it is not their turn, and
            `None` is a spectator, whose turn it never is. Without it, the seat to move makes it.

    Raises:
        IllegalMoveError: The rules refuse the move; its `refusal` says why.
        BadamSattiError: There is no such seat.

    Examples:
        >>> state = bs.deal(bs.CLASSIC, players=4, seed=7)
        >>> bs.apply_move(state, bs.Card.parse("7H")).table
        CardSet.parse('7H')
    """
    if not isinstance(state, State):
        raise wrong_type("state", "a State", state)
    if type(move) is not Card and move is not PASS:
        check_move(move)
    if not state._legal & move._bit or seat is not ...:
        move = allowed_move(state, move, seat)

    mover = state._turn
    assert mover is not None
    if move is PASS:
        return _pass(state, mover)
    if state._step is PLAY:
        return _lay(state, mover, move)
    return _put_face_down(state, mover, move)


# A card


def _lay(state: State, seat: int, card: Card) -> State:
    rows, seating, passes = state._rows, state._seating, state._passes
    turns = _extra_turns(seat) if state._extra_turn else _ordinary_turns(seat)
    table, swapped, shown = state._table | card._bit, state._swapped, card
    if card.second_pack:
        swapped |= swapped_by_laying(card._bit, state._table)
    if swapped and faces(card._bit) & swapped:  # the history names twins as a spectator does
        shown = card.twin

    # Only this card's row changes. Asking every row would cost a quarter of the speed.
    row = rows.by_card[card._index]
    was_open = state._open if state._table else rows.sevens  # after the lead, every seven fits
    open_cards = (was_open & row.other_suits) | row.fitting(table & row.cards)

    if passes.in_a_row or rows.priority_cards:  # in any other case they stay as they are
        passes = _passes_after_a_card(state, seat, card)
    cards, again = state._held_or_laid[seat], False
    if cards & table == cards:  # none is left in the hand
        seating = _go_out(state, seating, seat)
    elif card._bit & rows.extra_turn_cards:
        again = True
    return next_state(
        state,
        history=state._history + turns[shown._index],
        swapped=swapped,
        turn=seat if again else seating.next_seat[seat],
        extra_turn=again,
        table=table,
        open_cards=open_cards,
        seating=seating,
        passes=passes,
    )


def _passes_after_a_card(state: State, seat: int, card: Card) -> Passes:
    """A card ends a run of passes. Under `sevens_first`, other cards show a lack of sevens."""
    passes, sevens = state._passes, state._rows.priority_cards
    lacks = passes.lacks
    if not card._bit & sevens:
        lacks = _known_to_lack(lacks, seat, sevens)
    return Passes(passes.left, in_a_row=0, last=passes.last, lacks=lacks)


@remembered  # a new `Turn` for each move would cost 40% of the speed
def _ordinary_turns(seat: int) -> list[tuple[Turn]]:
    """What each move of this seat adds to the history."""
    return [(Turn(seat, move),) for move in BY_BIT]


@remembered
def _extra_turns(seat: int) -> list[tuple[Turn]]:
    return [(Turn(seat, move, extra=True),) for move in BY_BIT]


# A pass


def _pass(state: State, seat: int) -> State:
    variant, next_seat = state._rows.variant, state._seating.next_seat[seat]
    if state._extra_turn:  # declining it is recorded as a pass, but has no other effect
        history = state._history + _extra_turns(seat)[PASS._index]
        return next_state(state, history=history, turn=next_seat)

    left, in_a_row, _, lacks = state._passes
    if variant.forced_play or not may_pass_at_will(state):  # so this player has no card that fits
        lacked = both_twins(state._open) if variant.two_packs else state._open  # it names no twin
        lacks = _known_to_lack(lacks, seat, lacked)
    elif left is None:  # with no limit, only a full circle of passes can force play
        in_a_row += 1
    if left is not None:
        if not left[seat]:
            return _eliminate(state, Turn(seat, PASS), Passes(left, in_a_row, seat, lacks))
        left = replaced(left, seat, left[seat] - 1)
    history = state._history + _ordinary_turns(seat)[PASS._index]
    passes = Passes(left, in_a_row, seat, lacks)
    passed = next_state(state, history=history, turn=next_seat, passes=passes)
    return passed if variant.on_pass is _NOTHING else _after_a_pass(passed, seat)


def _after_a_pass(state: State, stuck: int) -> State:
    """What being stuck costs."""
    seating, passes = state._seating, state._passes
    match state.variant.on_pass:
        case OnPass.DISCARD:
            return next_state(state, turn=stuck, step=Step.DISCARD)
        # Gifts stop after a circle of passes, or the one card that fits could go round for ever.
        case OnPass.GIFT if not all_have_passed(state):
            gone = seating.gone_out + seating.eliminated
            earlier = (seat for seat, after in enumerate(seating.next_seat) if after == stuck)
            giver = next(seat for seat in earlier if seat not in gone)
            passes = passes._replace(in_a_row=passes.in_a_row + 1)
            return next_state(state, turn=giver, step=Step.GIVE, passes=passes)
        case OnPass.BLOCK:
            seating = seating_for(
                state.variant, state.players, seating.gone_out, seating.eliminated, stuck
            )
            return next_state(state, turn=seating.next_seat[stuck], seating=seating)
        case OnPass.DRAW if state._stock:
            return _draw(state, stuck)
    return state


def _draw(state: State, seat: int) -> State:
    """The player takes the top card of the stock. It is part of the pass that they just made."""
    card, cards = state._stock[0], state._held_or_laid
    return next_state(
        state,
        history=(*state._history[:-1], hidden_turn(seat, PLAY, None)),
        face_down=(*state._face_down, Turn(seat, PASS, drawn=card)),
        held_or_laid=replaced(cards, seat, cards[seat] | card._bit),
        stock=state._stock[1:],
        passes=_after_taking_a_card(state._passes, seat, source_lacked=0),  # it may be any card
    )


def _put_face_down(state: State, seat: int, card: Card) -> State:
    """A discard, or a gift to the player who is stuck. Play goes on after the stuck player."""
    receiver, seating, passes = state.receiver, state._seating, state._passes
    cards = replaced(state._held_or_laid, seat, state._held_or_laid[seat] & ~card._bit)
    if receiver is not None:
        cards = replaced(cards, receiver, cards[receiver] | card._bit)
        passes = _after_taking_a_card(passes, receiver, source_lacked=passes.lacks[seat])
    if not cards[seat] & ~state._table:
        seating = _go_out(state, seating, seat)
    return next_state(
        state,
        history=(*state._history, hidden_turn(seat, state._step, receiver)),
        face_down=(*state._face_down, Turn(seat, card, step=state._step, to=receiver)),
        turn=seating.next_seat[seat if receiver is None else receiver],
        seating=seating,
        passes=passes,
        held_or_laid=cards,
    )


# What the table has learnt about a hand


def _known_to_lack(lacks: tuple[int, ...], seat: int, cards: int) -> tuple[int, ...]:
    """The seat has shown that it holds none of these cards."""
    by_seat = list(lacks)
    by_seat[seat] |= cards
    return tuple(by_seat)


def _after_taking_a_card(passes: Passes, seat: int, *, source_lacked: int) -> Passes:
    """The seat took a hidden card, so it may now hold any card that its source could have held."""
    lacks = replaced(passes.lacks, seat, passes.lacks[seat] & source_lacked)
    return passes._replace(lacks=lacks)


# Whose turn it is


@lru_cache(maxsize=1024)  # this saves 6% of a game's time
def seating_for(
    variant: Variant,
    players: int,
    gone_out: tuple[int, ...],
    eliminated: tuple[int, ...],
    blocked: int | None,
) -> Seating:
    """Work out who moves after whom. Seats that have left are skipped, and so is a blocked one."""
    still_in = set(range(players)) - {*gone_out, *eliminated}
    if blocked not in still_in or len(still_in) == 1:
        blocked = None
    movers = set() if gone_out and variant.end is End.FIRST_OUT else still_in - {blocked}
    orders = (play_order(variant, players, seat) for seat in range(players))
    next_seat = tuple(next((seat for seat in order if seat in movers), None) for order in orders)
    return Seating(gone_out, eliminated, blocked, len(still_in), next_seat)


# Leaving the game


def _go_out(state: State, old: Seating, seat: int) -> Seating:
    return seating_for(
        state.variant, state.players, (*old.gone_out, seat), old.eliminated, old.blocked
    )


def _eliminate(state: State, turn: Turn, passes: Passes) -> State:
    """The turn's seat leaves the game, and its cards go face up on the table."""
    seat, old = turn.seat, state._seating
    hand = hand_of(state, seat)
    swapped = state._swapped | swapped_by_laying(hand, state._table)
    shown = card_set(twins_swapped(swapped, hand))
    seating = seating_for(
        state.variant, state.players, old.gone_out, (*old.eliminated, seat), old.blocked
    )
    return next_state(
        state,
        history=(*state._history, attrs.evolve(turn, laid_down=shown)),
        swapped=swapped,
        turn=seating.next_seat[seat],
        table=state._table | hand,
        open_cards=state._rows.open_cards(state._table | hand),
        seating=seating,
        passes=passes,
    )


def resign(state: State, seat: int | str) -> State:
    """Take a player out of the game, in or out of turn, under any variant.

    Their cards go face up on the table, and count against them. They take the lowest place that
    is free. If only one player still has cards, the game ends, and those cards cost nothing.

    Args:
        state: A game in which a card is on the table.
        seat: Who resigns, by seat or by name. They must hold cards, and so must someone else.

    Raises:
        IllegalMoveError: The seat can't resign now; its `refusal` says why.
        BadamSattiError: There is no such seat.

    Examples:
        >>> state = bs.apply_move(bs.deal(bs.CLASSIC, players=4, seed=7), bs.Card.parse("7H"))
        >>> bs.resign(state, 0).hand_sizes
        (0, 13, 12, 13)
    """
    seat = seat_of("seat", seat, instance("state", state, State).names)
    check_may_resign(state, seat)
    mover, receiver = state._turn, state.receiver
    assert mover is not None
    after = _eliminate(state, Turn(seat, PASS, resigned=True), state._passes._replace(in_a_row=0))
    seating = after._seating
    if seating.still_in == 1:  # the last player with cards has gone out
        assert after._turn is not None
        return next_state(after, turn=None, seating=_go_out(state, seating, after._turn))
    if seat in (mover, receiver):  # their move, discard or gift is cancelled
        return next_state(after, turn=seating.next_seat[mover if receiver is None else receiver])
    return next_state(after, turn=mover, step=state._step, extra_turn=state._extra_turn)


# The new state


def next_state(
    old: Position,
    history: tuple[Turn, ...] | None = None,
    turn: int | EllipsisType | None = ...,  # `...` is no change; `None` ends the game
    passes: Passes | None = None,
    extra_turn: bool = False,
    table: int | None = None,
    open_cards: int | None = None,
    seating: Seating | None = None,
    held_or_laid: tuple[int, ...] | None = None,
    face_down: tuple[Turn, ...] | None = None,
    stock: tuple[Card, ...] | None = None,
    step: Step = PLAY,
    swapped: int = 0,
) -> State:
    """A state with these fields changed. Its turn is an ordinary one, unless you say otherwise.

    It sets the slots and then freezes them. If it set them as a frozen attrs class does, a game
    would run at 0.65 of the speed.
    """
    new = UnfrozenState()
    new._rows = old._rows
    new._deal = old._deal
    new._step = step
    new._extra_turn = extra_turn
    new._history = old._history if history is None else history
    new._swapped = swapped or old._swapped
    new._turn = turn = old._turn if turn is ... else turn
    new._passes = old._passes if passes is None else passes
    new._table = old._table if table is None else table
    new._open = old._open if open_cards is None else open_cards
    new._seating = old._seating if seating is None else seating
    new._held_or_laid = old._held_or_laid if held_or_laid is None else held_or_laid
    new._face_down = old._face_down if face_down is None else face_down
    new._stock = old._stock if stock is None else stock
    new._legal = 0 if turn is None else legal_mask(new, new._held_or_laid[turn])
    new.__class__ = State
    return new  # type: ignore[no-any-return]


def with_cards(
    position: Position,
    held_or_laid: Iterable[int],
    face_down: Iterable[Turn] | None = None,
    stock: Iterable[Card] | None = None,
) -> State:
    """The same moment of the game, with other hidden cards."""
    return next_state(
        position,
        held_or_laid=tuple(held_or_laid),
        face_down=None if face_down is None else tuple(face_down),
        stock=None if stock is None else tuple(stock),
        step=position._step,
        extra_turn=position._extra_turn,
    )
