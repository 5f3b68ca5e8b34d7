"""The result of a game, and the four schemes that can score it.

Each scheme turns itself into one `Prices` object. All other code reads only that object.

Translators: A line of a score. {points} is a number.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, NamedTuple, TypeAlias

import attrs

from badam_satti._model.cards import PACK, RANKS, Card, Rank, to_rank
from badam_satti._model.errors import (
    MOST_POINTS,
    BadamSattiError,
    Readable,
    between,
    blaming,
    ordered,
    several,
)
from badam_satti._model.options import Choice, Several, check_rules, rule, rules_in
from badam_satti._model.values import Named, built, made_by
from badam_satti._words.languages import Words
from badam_satti._words.messages import Message, by_count, message


class Source(Named):
    """Where some of a seat's points came from."""

    CARDS_LEFT = "cards_left"
    """The seat's own cards, held at the end or laid down on elimination or resigning."""
    LAST_PASS = "last_pass"
    """Being the last to pass."""
    PLACE = "place"
    """The seat's place."""
    BONUS = "bonus"
    """Being the first to go out."""
    OTHERS_CARDS = "others_cards"
    """The cards that the others were left with."""
    ANTE = "ante"
    """The stake that the seat put into the pot before the deal."""
    PASSES = "passes"
    """The seat's passes."""
    POT = "pot"
    """Winning the pot."""
    DISCARDS = "discards"
    """The cards that the seat put face down."""
    WRITTEN_DOWN = "written_down"
    """Points that were given to `add_score` as a number, with no cards behind them."""


@attrs.frozen
class ScoreLine(Readable):
    """One line of a results screen. Its `str` is its `text`, such as "12 for 2 cards left"."""

    source: Source
    """What the points are for."""
    points: int
    """What it adds to the seat's points. It is below 0 if the seat loses points."""
    count: int = 1
    """How many cards or passes there were. For `Source.PLACE` it is the place. Otherwise 1."""

    def _said(self, words: Words) -> str:
        return words.say(_line(self.source, self.count).filled(points=self.points))

    def __str__(self) -> str:
        return self.text()


def _line(source: Source, n: int) -> Message:
    return {
        # Translators: A line of a score. {points} is a number. The cards are still in the hand.
        Source.CARDS_LEFT: by_count("{points} for {n} card left", "{points} for {n} cards left", n),
        # Translators: A line of a score, for the last player who passed. {points} is a number.
        Source.LAST_PASS: message("{points} for passing last"),
        # Translators: A line of a score. {points} is a number. {place} is 1 for the winner.
        Source.PLACE: message("{points} for place {place}", place=n),
        # Translators: A line of a score: the winner's bonus. {points} is a number.
        Source.BONUS: message("{points} for finishing first"),
        # Translators: A line of the winner's score. The other players still have these cards.
        Source.OTHERS_CARDS: by_count(
            "{points} for the others' {n} card", "{points} for the others' {n} cards", n
        ),
        Source.ANTE: message("{points} for the stake"),
        Source.PASSES: by_count("{points} for {n} pass", "{points} for {n} passes", n),
        # Translators: A line of the winner's score. The pot has the points that everyone lost.
        Source.POT: message("{points} for the pot"),
        Source.DISCARDS: by_count("{points} for {n} discard", "{points} for {n} discards", n),
        # Translators: A line of a score, when only the number of points is known.
        Source.WRITTEN_DOWN: message("{points} for this game"),
    }[source]


@attrs.frozen(init=False, repr=False, match_args=False)
class Score:
    """The result of a finished game, from `score`. It counts cards, but names none."""

    places: tuple[int, ...]
    """Each seat's place, from 1. Ties share a place: 1, 2, 2, 4."""
    breakdown: tuple[tuple[ScoreLine, ...], ...]
    """For each seat, the lines that add up to its points."""
    names: tuple[str, ...]
    """Who sat in each seat."""
    # These two guard a score sheet. A score from a record of format 4 or less knows neither.
    _scheme: "Scheme | None" = attrs.field(eq=False)
    _eliminated: tuple[int, ...] = attrs.field(eq=False)

    def __init__(self) -> None:
        made_by(self, "score")

    @property
    def points(self) -> tuple[int, ...]:
        """Each seat's points. The variant's `scheme.high_wins` says which way is better."""
        return tuple(sum(line.points for line in lines) for lines in self.breakdown)

    @property
    def winner(self) -> int:
        """The seat that won. If several seats share first place, it is the lowest of `winners`."""
        return self.places.index(1)

    @property
    def winners(self) -> tuple[int, ...]:
        """Every seat in first place."""
        return seats_in(self.places, 1)

    @property
    def last(self) -> tuple[int, ...]:
        """The seat that came last, or all those that tied for it."""
        return seats_in(self.places, max(self.places))

    def __repr__(self) -> str:
        return f"<Score: points {self.points}, places {self.places}>"


def new_score(
    names: tuple[str, ...],
    places: Sequence[int],
    breakdown: Iterable[Iterable[ScoreLine]],
    scheme: "Scheme | None",
    eliminated: Iterable[int] = (),
) -> Score:
    return built(
        Score,
        names=names,
        places=tuple(places),
        breakdown=tuple(map(tuple, breakdown)),
        _scheme=scheme,
        _eliminated=tuple(eliminated),
    )


def seats_in(places: Sequence[int], place: int) -> tuple[int, ...]:
    return tuple(seat for seat, theirs in enumerate(places) if theirs == place)


def ranked(keys: Sequence[tuple[int, ...]]) -> tuple[int, ...]:
    """Places from sort keys, lowest first, with equal keys sharing a place."""
    order = sorted(keys)
    return tuple(order.index(key) + 1 for key in keys)


def places_by_points(points: Sequence[int], *, high_wins: bool) -> tuple[int, ...]:
    return ranked([(cost,) for cost in costs(points, high_wins=high_wins)])


def costs(points: Sequence[int], *, high_wins: bool) -> list[int]:
    """Negate the points if high wins, so that lower is always better."""
    return [-value if high_wins else value for value in points]


_CLASSIC_VALUES = tuple(min(rank.value, 10) for rank in Rank)
_PRICE, _GAIN_OR_LOSS = range(MOST_POINTS + 1), range(-MOST_POINTS, MOST_POINTS + 1)


class Prices(NamedTuple):
    """A scoring scheme as a price list. A seat's *charges* are its ante, passes and cards."""

    ante: int = 0
    per_pass: int = 0
    last_pass: int = 0
    cards: tuple[int, ...] | None = None  # by rank, from ace to king; None if cards do not count
    sign: int = 0  # 1 if a seat's charges add to its points, -1 if they are taken off
    bonus: int = 0  # for the winner
    collects: Source | None = None  # the line in which the winner gets everyone's charges
    places: Sequence[int] | None = None  # the points for each place, where only places score

    def of_cards(self, cards: Iterable[Card]) -> int:
        return sum(self.cards[card.rank - 1] for card in cards) if self.cards else 0


def _to_values(values: Mapping[Rank, int] | Mapping[int, int] | Iterable[int]) -> tuple[int, ...]:
    with blaming("scoring", sentence=rules_in(CardPoints)["values"].if_wrong):
        if isinstance(values, Mapping):
            items = several("values", values.items())
            changed = {to_rank(rank, "each key of values"): value for rank, value in items}
            values = [changed.get(rank, _CLASSIC_VALUES[rank - 1]) for rank in Rank]
        given = ordered("values", values)
        if len(given) != RANKS:
            raise BadamSattiError(
                f"values must list all 13 ranks from ace to king, not {len(given)}; "
                "to change a few, map those ranks to their values"
            )
        return tuple(between("each of values", value, 0, MOST_POINTS) for value in given)


def _to_table(table: Iterable[int] | None) -> tuple[int, ...] | None:
    with blaming("scoring", sentence=rules_in(PlacePoints)["table"].if_wrong):
        if table is None:
            return None
        given = ordered("table", table)
        return tuple(
            between("each of table", points, -MOST_POINTS, MOST_POINTS) for points in given
        )


class _Checked:
    __slots__ = ()

    def __attrs_post_init__(self) -> None:
        check_rules(self, part_of="scoring")


@attrs.frozen(kw_only=True)
class CardPoints(_Checked):
    """Each player gets points for the cards left in hand, and for any discards. Low wins.

    For `values`, give all 13, or map only the ranks that differ from the classic values. Those are
    1 for an ace, 10 for a jack, queen or king, and the number on any other card.

    Examples:
        >>> bs.CardPoints(values={bs.Rank.ACE: 15}).values
        (15, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10)
    """

    values: tuple[int, ...] = attrs.field(
        default=_CLASSIC_VALUES,
        converter=_to_values,
        metadata=rule(
            "Card values", "The points for a card of each rank, from A to K.", Several(_PRICE)
        ),
    )
    last_pass: int = attrs.field(
        default=0,
        metadata=rule(
            "Last to pass",
            "Extra points against the last player who passed, even if that player wins.",
            _PRICE,
        ),
    )

    high_wins: ClassVar[bool] = False
    """Always false."""

    def _prices(self) -> Prices:
        return Prices(cards=self.values, last_pass=self.last_pass, sign=1)


@attrs.frozen(kw_only=True)
class PlacePoints(_Checked):
    """Each player scores for their place: 0, 1, 2 and so on, or from a table of your own.

    Examples:
        >>> medals = bs.PlacePoints(table=[5, 3, 1, 0], high_wins=True)
        >>> bs.Variant(max_players=4, scoring=medals).scheme.high_wins
        True
    """

    table: tuple[int, ...] | None = attrs.field(
        default=None,
        converter=_to_table,
        metadata=rule(
            "Points by place",
            "The points for first place, second place and so on. Without them, 0, 1, 2 and so on.",
            Several(_GAIN_OR_LOSS),
        ),
    )
    high_wins: bool = attrs.field(
        default=False,
        metadata=rule(
            "Highest total wins",
            "More points are better, so first place must get the most points.",
            bool,
        ),
    )

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        table = [0, 1] if self.table is None else list(self.table)
        if table == sorted(table, reverse=self.high_wins):
            return
        # Translators: An error in the form. Each place is the title of a field.
        sentence = message(
            "“{table}” must go from high to low when “{high_wins}” is turned on, "
            "and from low to high when it is turned off.",
            **{name: each.title for name, each in rules_in(PlacePoints).items()},
        )
        order = "high to low" if self.high_wins else "low to high"
        with blaming("scoring", sentence=sentence):
            raise BadamSattiError(
                f"with high_wins={self.high_wins}, table must run from {order}, "
                "so that a better place never scores worse; change one of them"
            )

    def _prices(self) -> Prices:
        return Prices(places=range(PACK) if self.table is None else self.table)


@attrs.frozen(kw_only=True)
class WinnerCollects(_Checked):
    """The winner scores a bonus, and 1 for each card that the others hold. High wins."""

    bonus: int = attrs.field(
        default=0, metadata=rule("Bonus", "Extra points for the winner.", _PRICE)
    )
    others_lose: bool = attrs.field(
        default=False,
        metadata=rule(
            "Others lose points", "Each other player also loses 1 point for each card left.", bool
        ),
    )

    high_wins: ClassVar[bool] = True
    """Always true."""

    def _prices(self) -> Prices:
        sign = -1 if self.others_lose else 0
        return Prices(cards=(1,) * RANKS, sign=sign, bonus=self.bonus, collects=Source.OTHERS_CARDS)


@attrs.frozen(kw_only=True)
class Pot(_Checked):
    """Everyone puts points into a pot, and the winner takes it. Points add up to 0. High wins."""

    ante: int = attrs.field(
        default=1,
        metadata=rule(
            "Stake", "The points that each player puts into the pot before the deal.", _PRICE
        ),
    )
    per_pass: int = attrs.field(
        default=1,
        metadata=rule(
            "Points for a pass",
            "The points that you put into the pot each time that you pass.",
            _PRICE,
        ),
    )
    per_card: int = attrs.field(
        default=1,
        metadata=rule(
            "Points for a card",
            "The points that you put into the pot for each card left at the end.",
            _PRICE,
        ),
    )

    high_wins: ClassVar[bool] = True
    """Always true."""

    def _prices(self) -> Prices:
        cards = (self.per_card,) * RANKS if self.per_card else None
        return Prices(
            ante=self.ante, per_pass=self.per_pass, cards=cards, sign=-1, collects=Source.POT
        )


Scheme: TypeAlias = CardPoints | PlacePoints | WinnerCollects | Pot
"""Any of the four scoring schemes."""


SCHEMES: dict[str, tuple[type[Scheme], Choice]] = {
    "card_points": (
        CardPoints,
        Choice("Card points", "You get points for cards left or discarded. The lowest total wins."),
    ),
    "place_points": (
        PlacePoints,
        Choice("Place points", "You get points for finishing first, second and so on."),
    ),
    "winner_collects": (
        WinnerCollects,
        Choice("Winner collects", "The winner gets 1 point for each card that the others have."),
    ),
    "pot": (Pot, Choice("Pot", "All the players put points into a pot, and the winner gets it.")),
}
"""Each scheme by its name in records, with what a form calls it."""
