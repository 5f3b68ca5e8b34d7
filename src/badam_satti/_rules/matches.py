"""Matches: their terms, dealing their games, and keeping the totals."""

from collections.abc import Iterable, Mapping
from typing import Generic, TypeAlias, TypeVar

from badam_satti._model.cards import PACK, card_set
from badam_satti._model.errors import (
    MOST_POINTS,
    BadamSattiError,
    between,
    instance,
    ordered,
    seat_at,
    several,
)
from badam_satti._model.options import OnPass
from badam_satti._model.rows import rows_of
from badam_satti._model.scoreboard import Match, NextDealer, Scoreboard, Sheet, ends_at, sides
from badam_satti._model.scores import Score, ScoreLine, Source, new_score, places_by_points
from badam_satti._model.state import State, dealt_hands
from badam_satti._model.values import built, changed, fields_of
from badam_satti._model.variant import Variant, play_order, prices_of
from badam_satti._rules.dealing import check_seats, check_seed, deal, game_seed
from badam_satti._rules.scoring import score

S = TypeVar("S", bound=Sheet)
BySeat: TypeAlias = Iterable[int] | Mapping[int, int] | None


def start_match(
    variant: Variant,
    *,
    players: int,
    seed: int,
    games: int | None = None,
    target: int | None = None,
    dealer: int = 0,
    next_dealer: NextDealer = NextDealer.ROTATE,
    floor: int | None = None,
    teams: Iterable[Iterable[int]] | None = None,
    totals: Iterable[int] | Mapping[int, int] | None = None,
) -> Match:
    """Begin a match. It ends after `games` games, or when a total reaches `target` or `floor`.

    Args:
        variant: The rules.
        players: How many seats there are.
        seed: The number from which every deal comes, in every release. Keep it secret.
        games: How many games to play.
        target: The total that ends the match when any seat reaches it.
        dealer: The seat that deals first.
        next_dealer: How the deal moves on.
        floor: The total, below 0, that ends the match when any seat falls to it.
        teams: The seats of each partnership, like `[(0, 2), (1, 3)]`. The standings, the target
            and the floor then go by their sums.
        totals: Points to start with, such as those from an earlier match, or a handicap. Give a
            number for each seat, or a mapping from some seats. They belong to no game.

    Raises:
        BadamSattiError: The match could never end, `totals` would end it at once, `teams` does
            not hold each seat once, or as in `deal`.

    Examples:
        >>> bs.start_match(bs.CLASSIC, players=3, seed=7, target=100)
        <Match: 0 games played, totals (0, 0, 0)>
    """
    sheet = blank_sheet(
        variant,
        players=players,
        games=games,
        target=target,
        floor=floor,
        teams=teams,
        next_dealer=next_dealer,
        first_dealer=dealer,
        carried=totals,
    )
    check_can_end(sheet)
    return seeded(sheet, seed)


def seeded(blank: Scoreboard, seed: int) -> Match:
    return built(Match, **fields_of(blank), seed=check_seed(seed), played=(), redeals=(0,))


def _check_open(match: Match) -> None:
    if instance("match", match, Match).is_over:
        raise match_is_over()


def next_game(match: Match, *, starter: int | None = None) -> State:
    """Deal the match's next game. Asking again gives the same deal.

    Args:
        match: A match that is not over.
        starter: As in `deal`.

    Raises:
        BadamSattiError: The match is over, or `starter` can't begin.

    Examples:
        >>> bs.next_game(bs.start_match(bs.CLASSIC, players=3, seed=7, games=3)).hand_sizes
        (17, 18, 17)
    """
    _check_open(match)
    seed = game_seed(match.seed, len(match.played), match.redeals[-1])
    return deal(
        match.variant, players=match.players, seed=seed, dealer=match.dealer, starter=starter
    )


def redeal(match: Match) -> Match:
    """Cancel the next deal. The same seat deals again, and the new deal also comes from the seed.

    Args:
        match: A match that is not over.

    Raises:
        BadamSattiError: The match is over.

    Examples:
        >>> match = bs.start_match(bs.CLASSIC, players=3, seed=7, games=3)
        >>> bs.next_game(bs.redeal(match)) == bs.next_game(match)
        False
    """
    _check_open(match)
    return changed(match, redeals=(*match.redeals[:-1], match.redeals[-1] + 1))


def add_game(
    match: Match, game: State, *, adjust: Iterable[int] | Mapping[int, int] | None = None
) -> Match:
    """Score a finished game and add it to the match.

    Args:
        match: A match that is not over.
        game: The finished game, from `next_game` or, for cards dealt by hand, `from_hands`.
        adjust: Extra points for this game, such as a bonus or a fine. Give a number for each seat,
            or a mapping from some seats. They count in the totals, but change no `Score`.

    Raises:
        BadamSattiError: This game was just added, the match is over, or the game is unfinished or
            has other rules, players or dealer.

    Examples:
        >>> match = bs.start_match(bs.CLASSIC, players=3, seed=7, games=3)
        >>> game = bs.next_game(match)
        >>> while moves := bs.legal_moves(game):
        ...     game = bs.apply_move(game, moves[0])
        >>> bs.add_game(match, game).dealer
        1
    """
    tally = Tally(instance("match", match, Match))
    if match.played[-1:] == (game,) and not _is_dealt_again(match, game):
        raise BadamSattiError("this game was just added, and a game counts once; play the next one")
    count_game(tally, match, game, adjust)
    return tally.sheet(played=(*match.played, game), redeals=(*match.redeals, 0))


def _is_dealt_again(match: Match, game: State) -> bool:
    """With a tiny pack, the next game can truly be the same as the last."""
    return not match.is_over and dealt_hands(next_game(match)) == dealt_hands(game)


def add_score(
    board: Scoreboard,
    score: Score | Iterable[int],
    *,
    adjust: Iterable[int] | Mapping[int, int] | None = None,
) -> Scoreboard:
    """Add a game that was played with real cards to a scoreboard.

    Args:
        board: The scoreboard of a match that is not over.
        score: A `Score`, such as one from `score_hands`. Or give only each seat's points. The best
            points then come first, and equal points share a place.
        adjust: As in `add_game`.

    Raises:
        BadamSattiError: The match is over, or the score is for another number of seats.

    Examples:
        >>> board = bs.scoreboard(bs.start_match(bs.CLASSIC, players=3, seed=0, target=100))
        >>> bs.add_score(board, [13, 0, 20])
        <Scoreboard: 1 game played, totals (13, 0, 20)>
    """
    tally = Tally(instance("board", board, Scoreboard))
    tally.check_open()
    if not isinstance(score, Score):
        points = _by_seat("score", ordered("score", score), board.players)
        places = places_by_points(points, high_wins=board.variant.scheme.high_wins)
        score = new_score(places, [[ScoreLine(Source.WRITTEN_DOWN, each)] for each in points])
    tally.add(score, adjust)
    return tally.sheet()


def scoreboard(match: Match) -> Scoreboard:
    """Take the part of a match that anyone may see.

    Args:
        match: A match, at any stage.

    Raises:
        TypeError: `match` is not a `Match`.

    Examples:
        >>> bs.scoreboard(bs.start_match(bs.CLASSIC, players=3, seed=7, games=3))
        <Scoreboard: 0 games played, totals (0, 0, 0)>
    """
    return built(Scoreboard, **fields_of(instance("match", match, Match), Scoreboard))


def blank_sheet(
    variant: Variant,
    *,
    players: int,
    games: int | None,
    target: int | None,
    first_dealer: int,
    floor: int | None = None,
    teams: Iterable[Iterable[int]] | None = None,
    next_dealer: NextDealer = NextDealer.ROTATE,
    carried: BySeat = None,
) -> Scoreboard:
    _, players, dealer = check_seats(variant, players, first_dealer)
    if games is None and target is None and floor is None:
        raise BadamSattiError("a match needs an end: give games, or a target total")
    sheet = built(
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
        totals=_by_seat("totals", carried, players),
    )
    if sheet.is_over:
        raise BadamSattiError("totals would end the match before it starts; move target or floor")
    return sheet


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
    rows, prices = rows_of(sheet.variant), prices_of(sheet.variant)
    if prices.places is not None:
        first, *rest = prices.places[: sheet.players]
        # Partners may tie for any place but the first.
        sums = [
            own + (len(team) - 1) * other
            for team in sides(sheet)
            for other in rest
            for own in (first, other)
        ]
        return max(sums) > 0, min(sums) < 0
    in_hand = rows.pack & ~rows.laid_out
    # Only a card that does not fit at once can leave its holder stuck.
    waiting = in_hand & ~rows.sevens & ~rows.open_cards(rows.laid_out)
    may_pass = bool(waiting if sheet.variant.forced_play else in_hand)
    for_passes = may_pass and (prices.per_pass or prices.last_pass)
    at_risk = waiting if sheet.variant.on_pass is OnPass.DISCARD else in_hand
    charged = bool(prices.ante or for_passes or prices.of_cards(card_set(at_risk)))
    gains = prices.sign > 0 or prices.collects is not None
    return bool(prices.bonus) or (charged and gains), charged and prices.sign < 0


class Tally(Generic[S]):
    """Adds games to a sheet. It makes only one new sheet, so a long record loads quickly."""

    def __init__(self, sheet: S) -> None:
        self._sheet, self._totals, self.dealer = sheet, sheet.totals, sheet.dealer
        self._scores, self._adjustments = list(sheet.scores), list(sheet.adjustments)

    def check_open(self) -> None:
        if ends_at(self._sheet, len(self._scores), self._totals):
            raise match_is_over()

    def add(self, result: Score, adjust: BySeat) -> None:
        sheet = self._sheet
        if len(result.places) != sheet.players:
            raise BadamSattiError(
                f"this score is for {len(result.places)} seats, but the match has {sheet.players}"
            )
        own = _by_seat("adjust", adjust, sheet.players)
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


def _by_seat(name: str, points: BySeat, players: int) -> tuple[int, ...]:
    if points is None:
        return (0,) * players
    if isinstance(points, Mapping):
        items = several(name, points.items())
        named = {seat_at(f"each key of {name}", seat, players): each for seat, each in items}
        points = [named.get(seat, 0) for seat in range(players)]
    given = ordered(name, points)
    if len(given) != players:
        raise BadamSattiError(f"{name} must have a number for each of the {players} seats")
    return tuple(between(f"each of {name}", each, -MOST_POINTS, MOST_POINTS) for each in given)


def count_game(tally: Tally[Match], match: Match, game: State, adjust: BySeat) -> None:
    tally.check_open()
    instance("game", game, State)
    due = {"variant": match.variant, "players": match.players, "dealer": tally.dealer}
    if differing := [name for name, value in due.items() if getattr(game, name) != value]:
        raise BadamSattiError(
            f"this game differs from the match in its {' and '.join(differing)}; "
            "get it from next_game"
        )
    tally.add(score(game), adjust)
