"""Keeping score over a match: its terms, and each game's effect on the totals and the deal."""

from collections.abc import Iterable, Mapping
from typing import Generic, TypeAlias, TypeVar

from badam_satti._model.cards import PACK
from badam_satti._model.errors import (
    MOST_POINTS,
    BadamSattiError,
    between,
    instance,
    ordered,
    seat_at,
    several,
)
from badam_satti._model.layout import layout_of
from badam_satti._model.match import NextDealer, Scoreboard, Sheet, ends_at, sides
from badam_satti._model.options import Opening
from badam_satti._model.schemes import CardPoints, PlacePoints, WinnerCollects
from badam_satti._model.score import Score
from badam_satti._model.values import built, changed
from badam_satti._model.variant import Variant, play_order
from badam_satti._rules.dealing import check_table

S = TypeVar("S", bound=Sheet)
Adjust: TypeAlias = Iterable[int] | Mapping[int, int] | None


def blank_sheet(
    variant: Variant,
    *,
    players: int,
    games: int | None,
    target: int | None,
    floor: int | None,
    teams: Iterable[Iterable[int]] | None,
    next_dealer: NextDealer,
    dealer: int,
) -> Scoreboard:
    _, players, dealer = check_table(variant, players, dealer)
    if games is None and target is None and floor is None:
        raise BadamSattiError("a match needs an end: give games, or a target total")
    return built(
        Scoreboard,
        variant=variant,
        players=players,
        games=None if games is None else between("games", games, 1, MOST_POINTS),
        target=None if target is None else between("target", target, 1, MOST_POINTS),
        floor=None if floor is None else between("floor", floor, -MOST_POINTS, -1),
        teams=None if teams is None else _teams(teams, players),
        next_dealer=instance("next_dealer", next_dealer, NextDealer),
        first_dealer=dealer,
        dealer=dealer,
        scores=(),
        adjustments=(),
        totals=(0,) * players,
    )


def _teams(given: Iterable[Iterable[int]], players: int) -> tuple[tuple[int, ...], ...]:
    teams = tuple(
        tuple(seat_at("each seat of teams", seat, players) for seat in several("each team", team))
        for team in ordered("teams", given)[: PACK + 1]
    )
    if sorted(seat for team in teams for seat in team) != list(range(players)):
        raise BadamSattiError(f"teams must hold each seat from 0 to {players - 1} exactly once")
    if len(teams) < 2 or not all(teams):
        raise BadamSattiError("teams must be two or more, and none of them empty")
    return teams


def check_can_end(sheet: Sheet) -> None:
    rise, fall = _ways_totals_move(sheet)
    if sheet.games is None and not (sheet.target and rise) and not (sheet.floor and fall):
        how = "rise to a target" if sheet.target else "fall to a floor"
        raise BadamSattiError(f"no total can {how} under this scoring; give games")


def _ways_totals_move(sheet: Sheet) -> tuple[bool, bool]:
    """Whether a game can raise a total, and whether one can lower it."""
    variant, scheme, layout = sheet.variant, sheet.variant.scheme, layout_of(sheet.variant)
    laid_out = variant.opening is Opening.LAID_OUT
    held = [rank for rank in variant.ranks if rank != variant.start_rank or not laid_out]
    # Only a card that does not fit at once can leave its holder stuck.
    table = layout.sevens if laid_out else 0
    passes = bool(held) and (
        not variant.forced_play or layout.fitting(table) + table != layout.pack
    )
    if isinstance(scheme, CardPoints):
        return any([scheme.last_pass and passes, *(scheme.values[r - 1] for r in held)]), False
    if isinstance(scheme, WinnerCollects):
        return bool(scheme.bonus or held), bool(scheme.others_lose and held)
    if isinstance(scheme, PlacePoints):
        first, *rest = (scheme.table or range(sheet.players))[: sheet.players]
        # Partners may tie for any place but the first.
        sums = [
            own + (len(team) - 1) * other
            for team in sides(sheet)
            for other in rest
            for own in (first, other)
        ]
        return max(sums) > 0, min(sums) < 0
    paid = any([scheme.ante, scheme.per_pass and passes, scheme.per_card and held])
    return paid, paid


class Tally(Generic[S]):
    """A sheet being added to. It copies nothing until the end, however many games come."""

    def __init__(self, sheet: S) -> None:
        self._sheet, self._totals, self.dealer = sheet, sheet.totals, sheet.dealer
        self._scores, self._adjustments = list(sheet.scores), list(sheet.adjustments)

    def check_open(self) -> None:
        if ends_at(self._sheet, len(self._scores), self._totals):
            raise match_is_over()

    def add(self, result: Score, adjust: Adjust) -> None:
        sheet = self._sheet
        own = _adjustment(adjust, sheet.players)
        self._scores.append(result)
        self._adjustments.append(own)
        self._totals = tuple(map(sum, zip(self._totals, result.points, own, strict=True)))
        order = play_order(sheet.variant, sheet.players, self.dealer)
        due = {NextDealer.LOSER: result.last, NextDealer.WINNER: result.winners}
        self.dealer = next(seat for seat in order if seat in due.get(sheet.next_dealer, order))

    def sheet(self, **more: object) -> S:
        return changed(
            self._sheet,
            scores=tuple(self._scores),
            adjustments=tuple(self._adjustments),
            totals=self._totals,
            dealer=self.dealer,
            **more,
        )


def match_is_over() -> BadamSattiError:
    return BadamSattiError("the match is over; start another to play on")


def _adjustment(adjust: Adjust, players: int) -> tuple[int, ...]:
    if adjust is None:
        return (0,) * players
    if isinstance(adjust, Mapping):
        items = several("adjust", adjust.items())
        named = {seat_at("each key of adjust", seat, players): points for seat, points in items}
        adjust = [named.get(seat, 0) for seat in range(players)]
    given = ordered("adjust", adjust)
    if len(given) != players:
        raise BadamSattiError(
            f"adjust must have a number for each of the {players} seats, or map seats to numbers"
        )
    return tuple(between("each of adjust", points, -MOST_POINTS, MOST_POINTS) for points in given)
