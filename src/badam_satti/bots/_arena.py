"""Comparing bots fairly: every deal is played from every rotation of the seats."""

from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from functools import partial

import attrs

from badam_satti import State, Variant, deal, score
from badam_satti._display import columns
from badam_satti._model.names import checked_names, isolated
from badam_satti._rules.dealing import check_table
from badam_satti.bots._game import Bot, check_bots, name_of, play_game
from badam_satti.bots._series import Outcome, outcomes, play_series
from badam_satti.bots._stats import Estimate


@attrs.frozen
class Standing:
    """How one entrant did."""

    name: str
    """The entrant's name."""
    wins: Estimate
    """The share of games won, from 0 to 1. A shared win counts as a part of one."""
    place: Estimate
    """The mean place."""
    points: Estimate
    """The mean points a game."""


@attrs.frozen
class Comparison:
    """The result of `compare`. Its `str` is a table, and `attrs.asdict` makes it plain data."""

    deals: int
    """How many deals were played, each once for every seat."""
    standings: tuple[Standing, ...]
    """One for each bot, in the order given."""

    def __str__(self) -> str:
        return _table(self.standings, self.deals, self.deals * len(self.standings))


@attrs.frozen
class Duel:
    """The result of `duel`. Its `str` is a table, and `attrs.asdict` makes it plain data."""

    deals: int
    """How many deals were played, each by both bots from every seat."""
    players: int
    """The number of seats."""
    wins: Estimate
    """The first bot's share of wins less the second's. It is the better if `low` is above 0."""
    place: Estimate
    """Its mean place less the second's."""
    points: Estimate
    """Its mean points less the second's."""
    standings: tuple[Standing, Standing]
    """How each did by itself."""

    def __str__(self) -> str:
        gap = Standing("difference", self.wins, self.place, self.points)
        return _table((*self.standings, gap), self.deals, 2 * self.deals * self.players)


def _table(standings: Iterable[Standing], deals: int, games: int) -> str:
    rows = [
        [
            isolated(each.name),
            f"{each.wins.mean:.1%} ± {each.wins.margin * 100:.1f}",
            f"{each.place.mean:.2f} ± {each.place.margin:.2f}",
            f"{each.points.mean:.2f} ± {each.points.margin:.2f}",
        ]
        for each in standings
    ]
    table = columns([["bot", "wins", "place", "points"], *rows], "<>>>")
    return "\n".join([*table, f"{deals:,} deals, {games:,} games, 95% intervals"])


def compare(
    variant: Variant,
    bots: Iterable[Bot],
    *,
    deals: int,
    seed: int,
    names: Iterable[str] | None = None,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
    on_game: Callable[[State], object] | None = None,
) -> Comparison:
    """Play bots against each other over many deals, each from every rotation of the seats.

    Args:
        variant: The rules.
        bots: One bot for each seat; repeat a bot to give it several.
        deals: How many deals, at least 2. A deal's games count as one observation.
        seed: Gives the deals and the bots' generators.
        names: What to call each bot. By default, its function's or class's name.
        executor: Runs the games: a process pool, or Dask's `client.get_executor()`. The result
            is the same with any workers or none, as long as the bots keep nothing between calls.
        progress: Called now and then with the number of deals done.
        on_game: Called in this process with each finished game, in order. In game `k`, counted
            from 0, seat `s` is `bots[(s + k) % len(bots)]`.

    Raises:
        BotError: A bot raised an error or played illegally.
        BadamSattiError: The variant does not allow that many players, or `deals` is below 2.

    Examples:
        >>> table = [bots.heuristic_bot] + [bots.random_bot] * 3
        >>> bots.compare(bs.CLASSIC, table, deals=50, seed=1).standings[0].wins.low > 0.25
        True
    """
    entrants = check_bots(bots)
    check_table(variant, len(entrants), 0, "the number of bots")
    labels = checked_names(list(map(name_of, entrants)) if names is None else names, len(entrants))
    play = partial(_every_rotation, variant, entrants)
    found = zip(labels, play_series(play, deals, seed, executor, progress, on_game), strict=True)
    return Comparison(int(deals), tuple(Standing(name, *figures) for name, figures in found))


def _every_rotation(
    variant: Variant, entrants: tuple[Bot, ...], seed: int
) -> tuple[list[list[Outcome]], list[State]]:
    seats = range(len(entrants))
    start = deal(variant, players=len(seats), seed=seed)
    games = [play_game(start, entrants[turned:] + entrants[:turned], seed=seed) for turned in seats]
    results = [outcomes(score(game)) for game in games]
    return [[results[turned][at - turned] for turned in seats] for at in seats], games


def duel(
    variant: Variant,
    a: Bot,
    b: Bot,
    *,
    against: Bot,
    players: int,
    deals: int,
    seed: int,
    names: Iterable[str] | None = None,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
    on_game: Callable[[State], object] | None = None,
) -> Duel:
    """Find whether one bot is better than another, on the same deals and against the same table.

    Args:
        variant: The rules.
        a: The first bot. It plays each deal from every seat, among copies of `against`.
        b: The second bot, which then does the same.
        against: The bot in the other seats.
        players: How many seats there are.
        deals: How many deals, at least 2.
        seed: Gives the deals and the bots' generators.
        names: What to call `a` and `b`.
        executor: As in `compare`.
        progress: As in `compare`.
        on_game: Called with each finished game: for each deal, `a`'s by seat, then `b`'s.

    Raises:
        BotError: A bot raised an error or played illegally.
        BadamSattiError: The variant does not allow that many players, or `deals` is below 2.

    Examples:
        >>> fast, chance = bots.heuristic_bot, bots.random_bot
        >>> found = bots.duel(bs.CLASSIC, fast, chance, against=chance, players=4, deals=50, seed=1)
        >>> found.wins.low > 0
        True
    """
    *rivals, others = check_bots([a, b, against])
    _, players, _ = check_table(variant, players, 0)
    labels = checked_names(list(map(name_of, rivals)) if names is None else names, len(rivals))
    play = partial(_each_in_every_seat, variant, rivals, others, players)
    first, second, (wins, place, points) = play_series(
        play, deals, seed, executor, progress, on_game
    )
    standings = Standing(labels[0], *first), Standing(labels[1], *second)
    return Duel(int(deals), players, wins, place, points, standings)


def _each_in_every_seat(
    variant: Variant, rivals: list[Bot], others: Bot, players: int, seed: int
) -> tuple[list[list[Outcome]], list[State]]:
    start, seats = deal(variant, players=players, seed=seed), range(players)
    tables = [[bot if s == seat else others for s in seats] for bot in rivals for seat in seats]
    games = [play_game(start, table, seed=seed) for table in tables]
    results = [outcomes(score(game))[at % players] for at, game in enumerate(games)]
    first, second = results[:players], results[players:]
    gaps = [(a[0] - b[0], a[1] - b[1], a[2] - b[2]) for a, b in zip(first, second, strict=True)]
    return [first, second, gaps], games
