"""Comparing bots fairly: each bot plays every deal from every seat.

The deals are played in batches, in this process or on an executor. The result is the same.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future
from contextlib import closing
from copy import copy
from fractions import Fraction
from functools import partial
from itertools import islice
from traceback import format_exception

import attrs

from badam_satti import State, Variant, add_game, deal, next_game, score, start_match
from badam_satti._display import columns
from badam_satti._model.errors import MOST_POINTS, between, wrong_type
from badam_satti._model.names import checked_names, isolated
from badam_satti._rules.dealing import check_seats, check_seed, game_seed
from badam_satti.bots._game import Bot, BotError, check_bots, name_of, play_game
from badam_satti.bots._stats import Estimate, Number, Sums, win_share

_MOST_DEALS_IN_A_TASK = 50
_MOST_TASKS_WAITING = 128

Outcome = tuple[Number, Number, Number]  # a seat's share of the win, its place and its points
_Played = tuple[list[list[Outcome]], list[State]]  # in one deal: each bot's outcomes, and the games
_PlayDeal = Callable[[int], _Played]  # it takes the deal's seed


@attrs.frozen
class Standing:
    """How one bot did."""

    name: str
    """The bot's name."""
    wins: Estimate
    """The share of games or matches won, from 0 to 1. A shared win counts as a part of one."""
    place: Estimate
    """The mean place in a game, or in a match."""
    points: Estimate
    """The mean points in one game. For a match's total, multiply by its number of games."""


@attrs.frozen
class Comparison:
    """The result of `compare`. Its `str` is a table, and `attrs.asdict` makes it plain data."""

    deals: int
    """How many deals were played, each once for every seat."""
    standings: tuple[Standing, ...]
    """One for each bot, in the order given."""
    games: int = 1
    """How many games each match had. With 1, single games were counted."""

    def __str__(self) -> str:
        return _table(self.standings, self.deals, len(self.standings), self.games)


@attrs.frozen
class Duel:
    """The result of `duel`. Its `str` is a table, and `attrs.asdict` makes it plain data."""

    deals: int
    """How many deals were played, each by both bots from every seat."""
    players: int
    """The number of seats."""
    wins: Estimate
    """The first bot's share of wins minus the second's. The first is better if `low` is above 0."""
    place: Estimate
    """The first bot's mean place minus the second's."""
    points: Estimate
    """The first bot's mean points minus the second's."""
    standings: tuple[Standing, Standing]
    """Each bot's own results."""
    games: int = 1
    """As in `Comparison`."""

    def __str__(self) -> str:
        gap = Standing("difference", self.wins, self.place, self.points)
        return _table((*self.standings, gap), self.deals, 2 * self.players, self.games)


def _table(standings: Iterable[Standing], deals: int, seatings: int, games: int) -> str:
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
    kind = "games" if games == 1 else f"matches of {games:,} games, points per game"
    return "\n".join([*table, f"{deals:,} deals, {deals * seatings:,} {kind}, 95% intervals"])


def compare(
    variant: Variant,
    bots: Iterable[Bot],
    *,
    deals: int,
    seed: int,
    games: int = 1,
    names: Iterable[str] | None = None,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
    on_game: Callable[[State], object] | None = None,
) -> Comparison:
    """Play bots against each other over many deals. Each bot plays each deal from every seat.

    Args:
        variant: The rules.
        bots: One bot for each seat; repeat a bot to give it several.
        deals: How many deals, at least 2. A deal's games count as one observation.
        seed: Gives the deals and the bots' generators.
        games: Above 1, each deal becomes a match of this many games, in which the bots keep their
            seats. Wins and places are then those of the match.
        names: What to call each bot. By default, its function's or class's name.
        executor: Runs the games: a process pool, or Dask's `client.get_executor()`. The result
            is the same without one, if the bots remember nothing between calls.
        progress: Called now and then with the number of deals done.
        on_game: Called in this process with each finished game, in order. In game or match `k`,
            counted from 0, seat `s` is `bots[(s + k) % len(bots)]`.

    Raises:
        BotError: A bot raised an error or played illegally.
        BadamSattiError: The variant does not allow that many players, or `deals` is below 2.

    Examples:
        >>> table = [bots.heuristic_bot] + [bots.random_bot] * 3
        >>> bots.compare(bs.CLASSIC, table, deals=50, seed=1).standings[0].wins.low > 0.25
        True
    """
    entrants = check_bots(bots)
    check_seats(variant, len(entrants), 0, "the number of bots")
    labels = checked_names(list(map(name_of, entrants)) if names is None else names, len(entrants))
    games = between("games", games, 1, MOST_POINTS)
    play = partial(_every_rotation, variant, entrants, games)
    found = zip(labels, _play_series(play, deals, seed, executor, progress, on_game), strict=True)
    return Comparison(int(deals), tuple(Standing(name, *each) for name, each in found), games)


def _every_rotation(variant: Variant, entrants: tuple[Bot, ...], games: int, seed: int) -> _Played:
    seats = range(len(entrants))
    tables = [entrants[turned:] + entrants[:turned] for turned in seats]
    results, ends = _play_tables(variant, tables, games, seed)
    return [[results[turned][at - turned] for turned in seats] for at in seats], ends


def duel(
    variant: Variant,
    a: Bot,
    b: Bot,
    *,
    against: Bot,
    players: int,
    deals: int,
    seed: int,
    games: int = 1,
    names: Iterable[str] | None = None,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
    on_game: Callable[[State], object] | None = None,
) -> Duel:
    """Find whether one bot is better than another, on the same deals and against the same table.

    Args:
        variant: The rules.
        a: The first bot. It plays each deal from every seat, with `against` in the other seats.
        b: The second bot, which then does the same.
        against: The bot in the other seats.
        players: How many seats there are.
        deals: How many deals, at least 2.
        seed: Gives the deals and the bots' generators.
        games: As in `compare`.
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
    _, players, _ = check_seats(variant, players, 0)
    labels = checked_names(list(map(name_of, rivals)) if names is None else names, len(rivals))
    games = between("games", games, 1, MOST_POINTS)
    play = partial(_each_in_every_seat, variant, rivals, others, players, games)
    first, second, (wins, place, points) = _play_series(
        play, deals, seed, executor, progress, on_game
    )
    standings = Standing(labels[0], *first), Standing(labels[1], *second)
    return Duel(int(deals), players, wins, place, points, standings, games)


def _each_in_every_seat(
    variant: Variant, rivals: list[Bot], others: Bot, players: int, games: int, seed: int
) -> _Played:
    seats = range(players)
    tables = [[bot if s == seat else others for s in seats] for bot in rivals for seat in seats]
    results, ends = _play_tables(variant, tables, games, seed)
    own = [by_seat[at % players] for at, by_seat in enumerate(results)]
    first, second = own[:players], own[players:]
    gaps = [(a[0] - b[0], a[1] - b[1], a[2] - b[2]) for a, b in zip(first, second, strict=True)]
    return [first, second, gaps], ends


def _play_tables(
    variant: Variant, tables: Iterable[Sequence[Bot]], games: int, seed: int
) -> tuple[list[list[Outcome]], list[State]]:
    """Give every table the same cards. Return the outcomes by table and seat, and the games."""
    results, ends = [], []
    for table in tables:
        if games == 1:  # a game's places may differ from the order of its points
            ends.append(play_game(deal(variant, players=len(table), seed=seed), table, seed=seed))
            result = score(ends[-1])
            results.append(outcomes(result.places, result.points))
            continue
        match = start_match(variant, players=len(table), seed=seed, games=games)
        for number in range(games):
            ends.append(play_game(next_game(match), table, seed=game_seed(seed, number)))
            match = add_game(match, ends[-1])
        results.append(outcomes(match.standings, [Fraction(each, games) for each in match.totals]))
    return results, ends


def outcomes(places: Sequence[int], points: Sequence[Number]) -> list[Outcome]:
    return [(win_share(places, seat), place, points[seat]) for seat, place in enumerate(places)]


# Playing many deals


def _play_series(
    play: _PlayDeal,
    deals: int,
    seed: int,
    executor: Executor | None,
    progress: Callable[[int], object] | None,
    on_game: Callable[[State], object] | None,
) -> list[list[Estimate]]:
    """For each bot, its estimates in the same order as in an `Outcome`."""
    if executor is not None and not callable(getattr(executor, "submit", None)):
        raise wrong_type("executor", "an Executor, like ProcessPoolExecutor(4)", executor)
    for name, callback in (("progress", progress), ("on_game", on_game)):
        if callback is not None and not callable(callback):
            raise wrong_type(name, "a function", callback)
    deals = between("deals", deals, 2, 10**12)
    size = max(1, min(_MOST_DEALS_IN_A_TASK, deals // 50))
    batches = (range(start, min(start + size, deals)) for start in range(0, deals, size))
    task = partial(_play_batch, play, check_seed(seed), on_game is not None)
    sums: dict[int, list[Sums]] = defaultdict(lambda: [Sums(), Sums(), Sums()])
    with closing(_run(executor, task, batches)) as results:
        for done, batch in enumerate(results, 1):
            for by_bot, ends in batch:
                for bot, theirs in enumerate(by_bot):
                    for measure, values in zip(sums[bot], zip(*theirs, strict=True), strict=True):
                        measure.add(values)
                if on_game is not None:
                    for end in ends:
                        on_game(end)
            if progress is not None:
                progress(min(done * size, deals))
    return [[measure.estimate() for measure in theirs] for theirs in sums.values()]


def _run(
    executor: Executor | None, task: Callable[[range], list[_Played]], batches: Iterator[range]
) -> Generator[list[_Played], None, None]:
    """Like `Executor.map`, but it sends only a few batches ahead, which saves memory."""
    if executor is None:
        yield from map(task, batches)
        return
    waiting: deque[Future[list[_Played]]] = deque()
    try:
        while True:
            for batch in islice(batches, _MOST_TASKS_WAITING - len(waiting)):
                waiting.append(executor.submit(_in_a_worker, task, batch))
            if not waiting:
                return
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()


def _in_a_worker(task: Callable[[range], list[_Played]], numbers: range) -> list[_Played]:
    """A bot's own error may not pickle. So the worker sends back only its traceback, as a note."""
    try:
        return task(numbers)
    except BotError as error:
        failure = copy(error)
        failure.add_note("".join(format_exception(error.__cause__)))
    raise failure  # out here, it has no link to the bot's error


def _play_batch(play: _PlayDeal, seed: int, keep_games: bool, numbers: range) -> list[_Played]:
    played = (play(game_seed(seed, number)) for number in numbers)
    return [(by_bot, ends if keep_games else []) for by_bot, ends in played]
