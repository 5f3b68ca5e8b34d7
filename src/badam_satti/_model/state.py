"""A game at one moment: as the referee knows it (`State`), and as one seat knows it (`View`).

Each `int` that stands for cards is a mask, so `&`, `|` and `~` are set operations.

With two packs, nobody can see which twin is which, so a view names them by what its seat knows.
For a spectator, the first to be laid is the plain one, and the other is the `b`.
"""

from collections.abc import Hashable, Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple, Self

import attrs

from badam_satti._model.cards import (
    PASS,
    Card,
    CardSet,
    Move,
    Suit,
    card_set,
    faces,
    later_twins,
    swapped_for,
    twins_swapped,
)
from badam_satti._model.errors import BadamSattiError, instance, ordered, words_in, wrong_type
from badam_satti._model.names import NUMBERED, isolated, seat_of, shown_names
from badam_satti._model.options import OnPass
from badam_satti._model.rows import Rows
from badam_satti._model.values import Named, ReadOnly, Secretive, made_by
from badam_satti._model.variant import Variant, prices_of
from badam_satti._words import turns
from badam_satti._words.languages import Language
from badam_satti._words.messages import Message


class Step(Named):
    """The kind of move that the next player must make."""

    PLAY = "play"
    """Play a card to the table, or pass."""
    DISCARD = "discard"
    """Put any card of the hand aside, face down. It never comes back."""
    GIVE = "give"
    """Give any card of the hand to the player who is stuck."""


@attrs.frozen(repr=False, cache_hash=True)
class Turn:
    """One entry in a game's history. Later releases may add fields."""

    seat: int
    """Who moved."""
    move: Move
    """The card played, discarded or given. It is `PASS` if there was none, or if it is hidden."""
    extra: bool = attrs.field(default=False, kw_only=True)
    """Whether it was an extra turn. A pass then declines it, and has no other effect."""
    laid_down: CardSet = attrs.field(default=CardSet(), kw_only=True)
    """The hand that went face up, if the player resigned or this pass eliminated them."""
    resigned: bool = attrs.field(default=False, kw_only=True)
    """Whether the player resigned. This does not count as a pass, and may come out of turn."""
    step: Step = attrs.field(default=Step.PLAY, kw_only=True)
    """Whether the card was for the table, a discard or a gift."""
    to: int | None = attrs.field(default=None, kw_only=True)
    """Who got the gift."""
    hidden: bool = attrs.field(default=False, kw_only=True)
    """Whether a card was discarded, given or drawn that the viewer did not see."""
    drawn: Card | None = attrs.field(default=None, kw_only=True)
    """The card that this pass took from the stock, if there was one and the viewer saw it."""

    def text(
        self, names: Iterable[str] | None = None, *, past: bool = False, language: Language = "en"
    ) -> str:
        """Put the turn into words.

        A state's turns name the hidden cards too. So show a player the turns of their view.

        Args:
            names: What to call each seat, such as the game's `names`. Control characters are
                escaped. A name is not changed to fit its sentence, so "You" gives "You plays 7♥".
            past: Whether to use the past tense. Our translations are the same in both tenses.
            language: One of `LANGUAGES`, or a gettext catalogue of your own.

        Raises:
            BadamSattiError: A seat has no name, or the language is unknown.

        Examples:
            >>> bs.Turn(1, bs.Card.parse("7H")).text(["Asha", "Ravi"])
            'Ravi plays 7♥'
            >>> bs.Turn(0, bs.PASS, extra=True).text(["Asha", "Ravi"], past=True)
            'Asha declined the extra turn'
        """
        given = NUMBERED if names is None else ordered("names", names)
        if len(given) <= max(self.seat, self.to or 0):
            raise BadamSattiError("names must have one name for each seat")
        pair = given[self.seat], given[self.to or 0]
        name, other = map(isolated, shown_names(pair, None, language))
        sentence = self._tenses()[instance("past", past, bool)].filled(
            name=name, other=other, card=face_down_card(self), cards=self.laid_down
        )
        return words_in(language).say(sentence)

    def _tenses(self) -> tuple[Message, Message]:
        if self.step is Step.DISCARD:
            return turns.DISCARDS_UNSEEN if self.hidden else turns.DISCARDS
        if self.step is Step.GIVE:
            return turns.GIVES_UNSEEN if self.hidden else turns.GIVES
        if self.resigned:
            return turns.RESIGNS
        if self.laid_down:
            return turns.IS_ELIMINATED
        if self.move is not PASS:
            return turns.PLAYS
        if is_draw(self):
            return turns.DRAWS_UNSEEN if self.hidden else turns.DRAWS
        return turns.DECLINES if self.extra else turns.PASSES

    def __repr__(self) -> str:
        changed = (
            f", {field.name}={value!r}"
            for field in attrs.fields(Turn)
            if field.kw_only and (value := getattr(self, field.name)) != field.default
        )
        return f"Turn({self.seat}, {self.move!r}{''.join(changed)})"


def face_down_card(turn: Turn) -> Move:
    """The card that was drawn, discarded or given. It is `PASS` if the turn hides it."""
    return turn.drawn or turn.move


def is_draw(turn: Turn) -> bool:
    """A discard and a gift are steps of their own. A draw is part of a pass."""
    return turn.step is Step.PLAY and (turn.hidden or turn.drawn is not None)


def with_face_down_card(turn: Turn, card: Card) -> Turn:
    """The same draw, discard or gift, made with this card."""
    if is_draw(turn):
        return Turn(turn.seat, PASS, drawn=card)
    return Turn(turn.seat, card, step=turn.step, to=turn.to)


def from_and_to(turn: Turn) -> tuple[int | None, int | None]:
    """The hand that a face-down card left, and the hand that it joined. `None` is a pile."""
    return (None, turn.seat) if is_draw(turn) else (turn.seat, turn.to)


def sees(seat: int | None, turn: Turn) -> bool:
    """A face-down card is seen by the seats that it moves between, and by nobody else."""
    return seat is not None and seat in (turn.seat, turn.to)


@lru_cache(maxsize=1024)  # without it, a game with discards runs at 0.7 of the speed
def hidden_turn(seat: int, step: Step, to: int | None) -> Turn:
    """A turn with a face-down card, as the rest of the table sees it."""
    return Turn(seat, PASS, step=step, to=to, hidden=True)


@attrs.frozen
class Deal:
    """What everyone knows of the deal."""

    names: tuple[str, ...]
    dealer: int
    starter: int
    sizes: tuple[int, ...]  # of the hands as dealt
    laid_out: tuple[int, ...]  # the sevens that each seat put down before play


@attrs.frozen
class Seating:
    """Who is still in the game, and whose turn follows whose."""

    gone_out: tuple[int, ...]
    eliminated: tuple[int, ...]
    blocked: int | None
    still_in: int  # how many seats
    next_seat: tuple[int | None, ...]  # who moves after each seat; None when the game is over


class Passes(NamedTuple):
    """What the passes so far have used up, and what they have shown."""

    left: tuple[int, ...] | None  # by seat, under a pass limit
    in_a_row: int  # counts only passes at will with no limit, and passes that bring a gift
    last: int | None  # the seat that passed last
    lacks: tuple[int, ...]  # by seat, cards that it cannot hold. Only odds and bots read this


@attrs.frozen(init=False, repr=False, eq=False, weakref_slot=False, match_args=False)
class Position(Secretive):
    """What `State` and `View` have in common. A view has only the cards that its seat may see."""

    _rows: Rows  # and through it, the variant
    _deal: Deal
    _seating: Seating
    # Each seat's hand, and the cards that it has laid. The hand is these without the table's.
    _held_or_laid: tuple[int, ...]
    _stock: tuple[Card, ...]  # the top card first
    _table: int
    _open: int  # the cards that the table would take next
    _history: tuple[Turn, ...]  # as a spectator saw it, with each face-down card hidden
    _swapped: int  # the faces on the table whose twins a spectator names the other way round
    _face_down: tuple[Turn, ...]  # those hidden turns again, with their cards
    _turn: int | None
    _step: Step
    _extra_turn: bool
    _passes: Passes
    _legal: int  # the moves that may be made now; in a view, only on its own turn

    @property
    def variant(self) -> Variant:
        """The rules in force."""
        return self._rows.variant

    @property
    def players(self) -> int:
        """The number of seats."""
        return len(self._held_or_laid)

    @property
    def names(self) -> tuple[str, ...]:
        """Who sits in each seat. If you gave only a number of players, they are "0", "1", ..."""
        return self._deal.names

    @property
    def dealer(self) -> int:
        """The seat that dealt."""
        return self._deal.dealer

    @property
    def starter(self) -> int:
        """The seat that began the game."""
        return self._deal.starter

    @property
    def turn(self) -> int | None:
        """The seat that must move now, or `None` when the game is over."""
        return self._turn

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self._turn is None

    @property
    def is_extra_turn(self) -> bool:
        """Whether the seat to move has just earned another move, which it may decline."""
        return self._extra_turn

    @property
    def step(self) -> Step:
        """Whether the next move is an ordinary turn, a discard or a gift."""
        return self._step

    @property
    def receiver(self) -> int | None:
        """The seat that will get a card, while the step is `GIVE`. Otherwise it is `None`."""
        giver = self._turn if self._step is Step.GIVE else None  # just before the stuck player
        return None if giver is None else self._seating.next_seat[giver]

    @property
    def blocked(self) -> int | None:
        """The seat that has the block, and so misses its turns. It is `None` if no seat has it."""
        return self._seating.blocked

    @property
    def discard_counts(self) -> tuple[int, ...]:
        """How many cards each seat has discarded."""
        discarders = [turn.seat for turn in self._face_down if turn.step is Step.DISCARD]
        return tuple(map(discarders.count, range(self.players)))

    @property
    def table(self) -> CardSet:
        """Every card that lies face up, including the stranded ones."""
        return card_set(self._table)

    @property
    def rows(self) -> Mapping[Suit, tuple[Card, ...]]:
        """Each suit's row in the variant's order of ranks, without stranded cards.

        With two packs, these are the first rows. They have the first copy of each card to be laid.
        """
        return self._in_rows(self._table & ~in_second_rows(self))

    @property
    def second_rows(self) -> Mapping[Suit, tuple[Card, ...]]:
        """Like `rows`, for each suit's second row. With one pack, these rows are empty."""
        return self._in_rows(in_second_rows(self))

    def _in_rows(self, cards: int) -> Mapping[Suit, tuple[Card, ...]]:
        joined = self.variant.in_row_order(card_set(cards) - self.stranded)
        return ReadOnly({suit: tuple(c for c in joined if c.suit is suit) for suit in Suit})

    @property
    def open_cards(self) -> CardSet:
        """The cards that fit on the table now, whoever holds them."""
        return card_set(self._open)

    @property
    def stranded(self) -> CardSet:
        """The cards that a player left on the table, and that their rows have not reached yet.

        A player leaves their cards there when they resign or are eliminated.
        """
        cards = self._rows.stranded(self._table, in_second_rows(self)) if self.eliminated else 0
        return card_set(cards)

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        had = zip(self._deal.sizes, self._held_or_laid, strict=True)
        sizes = [dealt - (cards & self._table).bit_count() for dealt, cards in had]
        for giver, taker in map(from_and_to, self._face_down):
            if giver is not None:
                sizes[giver] -= 1
            if taker is not None:
                sizes[taker] += 1
        return tuple(sizes)

    @property
    def stock_size(self) -> int:
        """How many cards are left in the stock. It is 0 in a game without one."""
        draws = sum(map(is_draw, self._face_down))
        return self._rows.pack.bit_count() - sum(self._deal.sizes) - draws

    @property
    def history(self) -> tuple[Turn, ...]:
        """Every turn so far."""
        if not self._face_down:
            return own_names(self, self._history)
        known = iter(self._face_down)
        return tuple([next(known) if turn.hidden else turn for turn in self._history])

    @property
    def laid_out(self) -> tuple[CardSet, ...]:
        """The sevens that each seat put down before play. Only `Opening.LAID_OUT` has any."""
        return tuple(map(card_set, self._deal.laid_out))

    @property
    def laid_by(self) -> tuple[CardSet, ...]:
        """The cards on the table that came from each seat's hand."""
        return tuple([card_set(cards & self._table) for cards in self._held_or_laid])

    @property
    def passes_left(self) -> tuple[int, ...] | None:
        """How many passes each seat has left, or `None` without a pass limit."""
        return self._passes.left

    @property
    def gone_out(self) -> tuple[int, ...]:
        """The seats that have got rid of all their cards, earliest first."""
        return self._seating.gone_out

    @property
    def eliminated(self) -> tuple[int, ...]:
        """The seats that ran out of passes or resigned, earliest first."""
        return self._seating.eliminated

    def _summary(self) -> str:
        now = "over" if self.is_over else f"seat {self.turn} to move"
        moves = "1 move" if len(self._history) == 1 else f"{len(self._history)} moves"
        return f"{self.players} players, {moves} made, {now}"

    def __deepcopy__(self, memo: object) -> Self:
        return self


@attrs.frozen(init=False, repr=False, eq=False, weakref_slot=False, match_args=False)
class State(Position):
    """A whole game at one moment, with every hand. Show players a `View` instead.

    Get one from `deal` or `from_hands`. Two states are equal if they have the same rules, names,
    deal and history. The `repr` shows no cards, so it is safe to log.

    Examples:
        >>> bs.deal(bs.CLASSIC, players=3, seed=7).hand_sizes
        (17, 18, 17)
    """

    def __init__(self) -> None:
        made_by(self, "deal or from_hands")

    @property
    def hands(self) -> tuple[CardSet, ...]:
        """The cards that each seat holds."""
        return tuple(card_set(hand_of(self, seat)) for seat in range(self.players))

    @property
    def discards(self) -> tuple[CardSet, ...]:
        """The cards that each seat has discarded."""
        return tuple(card_set(discards_of(self, seat)) for seat in range(self.players))

    @property
    def stock(self) -> tuple[Card, ...]:
        """The cards that are left to draw, with the top card first."""
        return self._stock

    @property
    def position_key(self) -> Hashable:
        """A key with which a search can notice that it has met this position before.

        It does not depend on the order of the earlier moves. States with equal keys have the same
        moves from here on, and the same scores.
        """
        prices, leavers = prices_of(self.variant), self._history if self.eliminated else ()
        return (
            self.variant,
            tuple(hand_of(self, seat) for seat in range(self.players)),
            self._stock,
            (self._turn, self._step, self._extra_turn, self._passes.in_a_row, self.blocked),
            (self.gone_out, self._passes.left),
            tuple((turn.seat, turn.laid_down) for turn in leavers if turn.laid_down),
            self.variant.on_pass is OnPass.DISCARD and self.discards,
            prices.per_pass and passes_made(self),
            prices.last_pass and self._passes.last,
        )

    def __repr__(self) -> str:
        return f"<State: {self._summary()}>"


@attrs.frozen(init=False, repr=False, eq=False, weakref_slot=False, match_args=False)
class View(Position):  # type: ignore[override]
    """All that one seat, or a spectator, may know. You can safely give it to a bot or a client.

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
        """The seat whose view this is, or `None` for a spectator."""
        return self._seat

    @property
    def hand(self) -> CardSet:
        """The cards that this seat holds. A spectator has none."""
        return card_set(hand_of(self, self._seat))

    @property
    def discards(self) -> CardSet:
        """The cards that this seat has discarded."""
        return card_set(discards_of(self, self._seat))

    def __repr__(self) -> str:
        who = "a spectator" if self.seat is None else f"seat {self.seat}"
        return f"<View of {who}: {self._summary()}>"


class _Unfrozen:
    """Twins of `State` and `View` whose slots can be filled. Setting `__class__` freezes one."""

    __slots__ = ()
    __init__, __setattr__, __delattr__ = object.__init__, object.__setattr__, object.__delattr__


UnfrozenState = type("UnfrozenState", (_Unfrozen, State), {"__slots__": ()})
_UnfrozenView = type("UnfrozenView", (_Unfrozen, View), {"__slots__": ()})


def view(state: State, seat: int | str | None) -> View:
    """Take all that one seat may know, and nothing more.

    Args:
        state: The game.
        seat: Whose view you want, by seat or by name, or `None` for a spectator.

    Raises:
        BadamSattiError: There is no such seat.

    Examples:
        >>> state = bs.deal(bs.CLASSIC, players=4, seed=7)
        >>> bs.view(state, 2).hand == state.hands[2]
        True
    """
    if not isinstance(state, State):
        raise wrong_type("state", "a State", state)
    # A good seat number skips `seat_of`, which would cost a tenth of a game through views.
    if seat is not None and (type(seat) is not int or not 0 <= seat < len(state._held_or_laid)):
        seat = seat_of("seat", seat, state._deal.names)
    swap = state._swapped
    if seat is not None and state._rows.variant.two_packs:
        swap = swapped_for(state._held_or_laid[seat], swap)
    return seen_by(state, seat, swap)


def seen_by(state: Position, seat: int | None, swap: int) -> View:
    """The seat's view, in which the twins of the faces in `swap` have each other's names."""
    deal, table, fits, swapped = state._deal, state._table, state._open, state._swapped
    legal = state._legal if seat == state._turn else 0
    own = 0 if seat is None else state._held_or_laid[seat]
    if swap:
        swapped ^= swap & faces(table)
        table, fits = twins_swapped(swap, table), twins_swapped(swap, fits)
        own, legal = twins_swapped(swap, own), twins_swapped(swap, legal)
        in_sight = [twins_swapped(swap, cards) & table for cards in state._held_or_laid]
        if sevens := state._rows.laid_out:  # a seat's laid-out cards are its sevens
            deal = attrs.evolve(deal, laid_out=tuple([cards & sevens for cards in in_sight]))
    else:
        in_sight = [cards & table for cards in state._held_or_laid]
    if seat is not None:
        in_sight[seat] = own

    # A view is built from what is allowed, so there is no secret to remove from it.
    new: Any = _UnfrozenView()
    new._seat, new._held_or_laid, new._stock = seat, tuple(in_sight), ()
    new._face_down = state._face_down and tuple(
        [t if sees(seat, t) else hidden_turn(t.seat, t.step, t.to) for t in state._face_down]
    )
    new._rows, new._deal, new._seating = state._rows, deal, state._seating
    new._table, new._open, new._history = table, fits, state._history
    new._turn, new._step, new._extra_turn = state._turn, state._step, state._extra_turn
    new._passes, new._legal, new._swapped = state._passes, legal, swapped
    new.__class__ = View
    return new  # type: ignore[no-any-return]


# Reading a position. A view can answer only for its own seat's hidden cards.


def hand_of(position: Position, seat: int | None) -> int:
    return 0 if seat is None else position._held_or_laid[seat] & ~position._table


def in_second_rows(position: Position) -> int:
    """The cards that reached the table after their twins."""
    swapped = position._swapped & ~position._rows.laid_out  # those sevens went down together
    return twins_swapped(swapped, later_twins(position._table))


def own_names(position: Position, turns: tuple[Turn, ...]) -> tuple[Turn, ...]:
    """Turns of the public history, with twins named as they are in this position."""
    swap = position._swapped
    return tuple([_renamed(turn, swap) for turn in turns]) if swap else turns


def shown_by(turn: Turn) -> int:
    return turn.laid_down._bits if turn.move is PASS else turn.move._bit


def _renamed(turn: Turn, swap: int) -> Turn:
    if not faces(shown_by(turn)) & swap:
        return turn
    if turn.move is PASS:
        return attrs.evolve(turn, laid_down=card_set(twins_swapped(swap, shown_by(turn))))
    return Turn(turn.seat, turn.move.twin, extra=turn.extra)


def discards_of(position: Position, seat: int | None) -> int:
    theirs = [turn for turn in position._face_down if turn.seat == seat]
    return sum(turn.move._bit for turn in theirs if turn.step is Step.DISCARD)


def dealt_hands(position: Position) -> list[int]:
    """The hands as dealt, found by taking back each card that moved face down."""
    hands = list(position._held_or_laid)
    for turn in reversed(position._face_down):
        giver, taker = from_and_to(turn)
        card = 0 if turn.hidden else face_down_card(turn)._bit
        if giver is not None:
            hands[giver] |= card
        if taker is not None:
            hands[taker] &= ~card
    return hands


def dealt_stock(position: Position) -> tuple[Card, ...]:
    """The stock as it was before any card was drawn."""
    return (*(turn.drawn for turn in position._face_down if turn.drawn), *position._stock)


def passes_made(position: Position) -> tuple[int, ...]:
    """How often each seat has passed. Resigning, and declining an extra turn, are not passes."""
    no_card = [turn for turn in position._history if turn.move is PASS and turn.step is Step.PLAY]
    passers = [turn.seat for turn in no_card if not turn.extra and not turn.resigned]
    return tuple(map(passers.count, range(position.players)))
