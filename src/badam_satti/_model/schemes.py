"""The scoring schemes that a variant can choose, as plain data."""

from collections.abc import Iterable, Mapping
from typing import ClassVar, TypeAlias

import attrs

from badam_satti._model.cards import RANKS, Rank, to_rank
from badam_satti._model.errors import (
    MOST_POINTS,
    BadamSattiError,
    between,
    blaming,
    check_fields,
    is_a,
    is_between,
    ordered,
    several,
)

_CLASSIC_VALUES = tuple(min(rank.value, 10) for rank in Rank)
_is_price = is_between(0, MOST_POINTS)


def _to_values(values: Mapping[Rank, int] | Mapping[int, int] | Iterable[int]) -> tuple[int, ...]:
    with blaming("scoring"):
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
    with blaming("scoring"):
        if table is None:
            return None
        given = ordered("table", table)
        return tuple(
            between("each of table", points, -MOST_POINTS, MOST_POINTS) for points in given
        )


class _Checked:
    __slots__ = ()

    def __attrs_post_init__(self: attrs.AttrsInstance) -> None:
        with blaming("scoring"):
            check_fields(self)


@attrs.frozen(kw_only=True)
class CardPoints(_Checked):
    """Each player is charged for the cards left in hand, and for any discards. Low wins.

    Examples:
        >>> bs.CardPoints(values={bs.Rank.ACE: 15}).values
        (15, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10)
    """

    values: tuple[int, ...] = attrs.field(default=_CLASSIC_VALUES, converter=_to_values)
    """The cost of each rank, from ace to king.

    Give all 13, or map just the ranks that differ from the classic values: ace 1, 2 to 10 their
    number, J, Q and K 10.
    """
    last_pass: int = attrs.field(default=0, metadata=_is_price)
    """A penalty for whoever passed last, even if they went on to win."""

    high_wins: ClassVar[bool] = False
    """Always false."""


@attrs.frozen(kw_only=True)
class PlacePoints:
    """Each player scores for their place: 0, 1, 2 and so on, or from the house's own table.

    Examples:
        >>> medals = bs.PlacePoints(table=[5, 3, 1, 0], high_wins=True)
        >>> bs.Variant(max_players=4, scoring=medals).scheme.high_wins
        True
    """

    table: tuple[int, ...] | None = attrs.field(default=None, converter=_to_table)
    """Points for first place, second and so on, with an entry for every seat allowed."""
    high_wins: bool = attrs.field(default=False, metadata=is_a(bool))
    """Whether the highest total wins a match. The table must run the same way."""

    @blaming("scoring")
    def __attrs_post_init__(self) -> None:
        check_fields(self)
        table = [0, 1] if self.table is None else list(self.table)
        if table != sorted(table, reverse=self.high_wins):
            order = "high to low" if self.high_wins else "low to high"
            raise BadamSattiError(
                f"with high_wins={self.high_wins}, table must run from {order}, "
                "so that a better place never scores worse; change one of them"
            )


@attrs.frozen(kw_only=True)
class WinnerCollects(_Checked):
    """The winner scores a bonus, and 1 for each card that the others hold. High wins."""

    bonus: int = attrs.field(default=0, metadata=_is_price)
    """Points for going out."""
    others_lose: bool = attrs.field(default=False, metadata=is_a(bool))
    """Whether the others each lose 1 a card as well."""

    high_wins: ClassVar[bool] = True
    """Always true."""


@attrs.frozen(kw_only=True)
class Pot(_Checked):
    """Everyone pays chips into a pot, and the winner takes it. Points add up to 0. High wins."""

    ante: int = attrs.field(default=1, metadata=_is_price)
    """What each player pays before the deal."""
    per_pass: int = attrs.field(default=1, metadata=_is_price)
    """The price of a pass."""
    per_card: int = attrs.field(default=1, metadata=_is_price)
    """The price of each card left at the end."""

    high_wins: ClassVar[bool] = True
    """Always true."""


Scheme: TypeAlias = CardPoints | PlacePoints | WinnerCollects | Pot
"""Any of the four scoring schemes."""
