"""A game as the referee knows it, and as one seat knows it."""

from collections.abc import Hashable, Mapping
from typing import Self

import attrs

from badam_satti._model import history as turns
from badam_satti._model.by_seat import each_seat
from badam_satti._model.cards import CARDS, PACK, SHIFTS, Card, CardSet, Suit, card_set
from badam_satti._model.layout import Layout
from badam_satti._model.roster import NOBODY, Roster
from badam_satti._model.schemes import CardPoints, Pot, Scheme
from badam_satti._model.secrets import PILE, UNSEEN, each_secret, put_down_by
from badam_satti._model.turn import Step, Turn
from badam_satti._model.values import ReadOnly, made_by
from badam_satti._model.variant import Variant
from badam_satti._model.words import counted

# The phases of a turn, and the step that each shows as.
ORDINARY, EXTRA_TURN, DISCARDING, GIVING = range(4)
_STEPS = Step.PLAY, Step.PLAY, Step.DISCARD, Step.GIVE


@attrs.frozen(init=False, repr=False, weakref_slot=False, match_args=False)
class Position:
    """What `State` and `View` have in common. A view has only the cards that its seat may see."""

    # Sets of cards and of moves are bits.
    _layout: Layout
    _roster: Roster
    _cards: int  # by seat: each card is with its latest holder, even once it is on the table
    _secrets: bytes  # the cards that have moved face down
    _unplayed: int
    _open: int  # the cards that fit, the opening rule aside
    _log: bytes
    _lacks: int  # by seat: the cards that its moves have shown it does not hold
    _passes_in_row: int  # counted only where a full circle of them matters
    _phase: int
    _turn: int
    _legal: int

    @property
    def variant(self) -> Variant:
        """The rules in force."""
        return self._layout.variant

    @property
    def players(self) -> int:
        """The number of seats."""
        return len(self._roster.next_seat)

    @property
    def dealer(self) -> int:
        """The seat that dealt."""
        return self._roster.setup.dealer

    @property
    def starter(self) -> int:
        """The seat that the opening rule chose to begin."""
        return self._roster.setup.starter

    @property
    def turn(self) -> int | None:
        """The seat to act, or `None` when the game is over."""
        return None if self._turn == NOBODY else self._turn

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self._turn == NOBODY

    @property
    def is_extra_turn(self) -> bool:
        """Whether the seat to move has just earned another move, which it may decline."""
        return self._phase == EXTRA_TURN

    @property
    def step(self) -> Step:
        """What the seat to act is asked for."""
        return _STEPS[self._phase]

    @property
    def receiver(self) -> int | None:
        """The seat that is to get a card, while the step is `GIVE`; otherwise `None`."""
        return self._roster.next_seat[self._turn] if self._phase == GIVING else None

    @property
    def blocked(self) -> int | None:
        """The seat that has the block, and so misses its turns; otherwise `None`."""
        if not self._layout.blocks or self._roster.still_in < 2:
            return None
        stuck = turns.last_passer(self._log)
        return None if self._roster.eliminated and stuck in self.eliminated else stuck

    @property
    def discard_counts(self) -> tuple[int, ...]:
        """How many cards each seat has discarded."""
        return tuple(map(_discarded(self)[::3].count, range(self.players)))

    @property
    def table(self) -> CardSet:
        """Every card that lies face up, stranded ones included."""
        return card_set(self._layout.pack - self._unplayed)

    @property
    def rows(self) -> Mapping[Suit, tuple[Card, ...]]:
        """Each suit's row in the variant's order of ranks, without stranded cards."""
        joined = self.table - self.stranded
        rows = {
            suit: tuple(c for rank in self.variant.ranks if (c := CARDS[at + rank - 1]) in joined)
            for suit, at in zip(Suit, SHIFTS, strict=True)
        }
        return ReadOnly(rows)

    @property
    def open_cards(self) -> CardSet:
        """The cards that the table would take next, whoever holds them."""
        return card_set(self._layout.open_cards(self.table._bits))

    @property
    def stranded(self) -> CardSet:
        """Cards laid down on elimination or resigning that their rows have not reached yet."""
        return card_set(self._layout.stranded(self.table._bits))

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        had = zip(cards_received(self), laid(self), strict=True)
        return tuple([size - cards.bit_count() for size, cards in had])

    @property
    def history(self) -> tuple[Turn, ...]:
        """Every turn so far. It is decoded on each use, so keep it if you loop over it."""
        return turns.decode(self._log, self._secrets, self._roster)

    @property
    def laid_out(self) -> tuple[CardSet, ...]:
        """The sevens that each seat put down before play: none, except under `LAID_OUT`."""
        return tuple(map(card_set, self._roster.setup.laid_out))

    @property
    def laid_by(self) -> tuple[CardSet, ...]:
        """The cards on the table that came from each seat's hand."""
        return tuple(map(card_set, laid(self)))

    @property
    def passes_left(self) -> tuple[int, ...] | None:
        """How many passes each seat has left, or `None` without a pass limit."""
        return self._roster.passes_left

    @property
    def gone_out(self) -> tuple[int, ...]:
        """The seats that have got rid of all their cards, earliest first."""
        return self._roster.gone_out

    @property
    def eliminated(self) -> tuple[int, ...]:
        """The seats that ran out of passes or resigned, earliest first."""
        return tuple(seat for seat, _ in self._roster.eliminated)

    def _summary(self) -> str:
        now = "over" if self.is_over else f"seat {self.turn} to move"
        return f"{self.players} players, {counted(len(self._log) // 2, 'move')} made, {now}"

    def __deepcopy__(self, memo: object) -> Self:
        return self


def held(position: Position, seat: int) -> int:
    """A seat's hand. In another seat's view it is empty."""
    return position._cards >> seat * PACK & position._unplayed


def laid(position: Position) -> list[int]:
    """The cards that each seat has put on the table, in any way."""
    table = position._layout.pack - position._unplayed
    return [cards & table for cards in each_seat(position._cards, position.players)]


def cards_received(position: Position) -> tuple[int, ...]:
    """How many cards each seat holds or has laid."""
    dealt, secrets = position._roster.setup.sizes, position._secrets
    if not secrets:
        return dealt
    lost, got = secrets[::3].count, secrets[1::3].count
    return tuple([size - lost(seat) + got(seat) for seat, size in enumerate(dealt)])


def dealt_hands(position: Position) -> list[int]:
    """The hands as dealt. In a view, only its own seat's is whole."""
    hands = each_seat(position._cards, position.players)
    for giver, taker, card in reversed(list(each_secret(position._secrets))):
        if card != UNSEEN:
            hands[giver] |= 1 << card
            if taker != PILE:
                hands[taker] &= ~(1 << card)
    return hands


def all_have_passed(position: Position) -> bool:
    return position._passes_in_row >= position._roster.still_in


def _discarded(position: Position) -> bytes:
    return position._secrets if position._layout.discards else b""


@attrs.frozen(init=False, repr=False, weakref_slot=False, match_args=False)
class State(Position):
    """A whole game at one moment, with every hand. Show players a `View` instead.

    Get one from `deal` or `from_hands`. States are equal when their rules, deals and histories
    are. The `repr` shows no cards, so it is safe to log.

    Examples:
        >>> bs.deal(bs.CLASSIC, players=3, seed=7).hand_sizes
        (17, 18, 17)
    """

    def __init__(self) -> None:
        made_by(self, "deal or from_hands")

    @property
    def hands(self) -> tuple[CardSet, ...]:
        """The cards that each seat holds."""
        return tuple(card_set(held(self, seat)) for seat in range(self.players))

    @property
    def discards(self) -> tuple[CardSet, ...]:
        """The cards that each seat has discarded."""
        return tuple(card_set(put_down_by(_discarded(self), seat)) for seat in range(self.players))

    @property
    def position_key(self) -> Hashable:
        """A key for transposition tables, whatever the order of the moves that led here.

        States with equal keys have the same moves from here on, and the same scores.
        """
        roster = self._roster
        return (
            self.variant,
            tuple(held(self, seat) for seat in range(self.players)),
            (self._turn, self._phase, self._passes_in_row, self.blocked),
            self._layout.discards and self.discards,
            (roster.gone_out, roster.eliminated, roster.passes_left),
            _passes_that_score(self.variant.scheme, self._log),
        )

    def __repr__(self) -> str:
        return f"<State: {self._summary()}>"


def _passes_that_score(scheme: Scheme, log: bytes) -> tuple[int, ...]:
    if isinstance(scheme, Pot) and scheme.per_pass:
        return tuple(sorted(turns.passers(log)))
    if isinstance(scheme, CardPoints) and scheme.last_pass:
        return tuple(turns.passers(log)[-1:])
    return ()


@attrs.frozen(init=False, repr=False, weakref_slot=False, match_args=False)
class View(Position):  # type: ignore[override]
    """All that one seat, or a spectator, may know. Safe to give to a bot or to send to a client.

    Get one from `view`, or from `follow_deal` when you have no `State`.

    Examples:
        >>> bs.view(bs.deal(bs.CLASSIC, players=3, seed=7), None).hand
        CardSet()
    """

    _seat: int | None

    def __init__(self) -> None:
        made_by(self, "view or follow_deal")

    @property
    def seat(self) -> int | None:
        """Whose view this is; `None` for a spectator."""
        return self._seat

    @property
    def hand(self) -> CardSet:
        """That seat's cards; none for a spectator."""
        return card_set(own_hand(self))

    @property
    def discards(self) -> CardSet:
        """The cards that this seat has discarded."""
        return card_set(put_down_by(_discarded(self), self._seat))

    def __repr__(self) -> str:
        who = "a spectator" if self.seat is None else f"seat {self.seat}"
        return f"<View of {who}: {self._summary()}>"


def own_hand(seen: View) -> int:
    return 0 if seen._seat is None else held(seen, seen._seat)
