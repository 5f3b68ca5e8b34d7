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
from badam_satti._model.names import isolated, shown_names
from badam_satti._rules.dealing import check_players, check_seed, game_seed
from badam_satti.bots._game import Bot, BotError, check_bots, name_of, play_game
from badam_satti.bots._stats import Estimate, Number, Sums, win_share

_MOST_DEALS_IN_A_TASK = 50
_MOST_TASKS_WAITING = 128

Outcome = tuple[Number, Number, Number]  # a seat's share of the win, its place and its points
_Tables = Sequence[Sequence[Bot]]  # each way of seating the bots
_Outcomes = list[list[Outcome]]  # in one deal: by table and seat, or else by bot and table
_Played = tuple[_Outcomes, list[State]]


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
    check_players(variant, len(entrants), "the number of bots")
    labels = shown_names(list(map(name_of, entrants)), names, "en")
    seats = range(len(entrants))
    tables = [entrants[turned:] + entrants[:turned] for turned in seats]

    def by_bot(by_table: _Outcomes) -> _Outcomes:
        return [[by_table[turned][bot - turned] for turned in seats] for bot in seats]

    found = _measure(variant, tables, by_bot, deals, seed, games, executor, progress, on_game)
    standings = tuple(Standing(name, *each) for name, each in zip(labels, found, strict=True))
    return Comparison(int(deals), standings, int(games))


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
    players = check_players(variant, players)
    labels = shown_names(list(map(name_of, rivals)), names, "en")
    seats = range(players)
    tables = [[bot if s == seat else others for s in seats] for bot in rivals for seat in seats]

    def by_bot(by_table: _Outcomes) -> _Outcomes:
        first, second = ([by_table[start + seat][seat] for seat in seats] for start in (0, players))
        gaps = [(x[0] - y[0], x[1] - y[1], x[2] - y[2]) for x, y in zip(first, second, strict=True)]
        return [first, second, gaps]

    found = _measure(variant, tables, by_bot, deals, seed, games, executor, progress, on_game)
    standings = Standing(labels[0], *found[0]), Standing(labels[1], *found[1])
    wins, place, points = found[2]
    return Duel(int(deals), players, wins, place, points, standings, int(games))


def _play_deal(variant: Variant, tables: _Tables, games: int, keep: bool, seed: int) -> _Played:
    """Give every table the same cards, for one game or for a match."""
    if games == 1:  # a game's places may differ from the order of its points
        start = deal(variant, players=len(tables[0]), seed=seed)
        ends = [play_game(start, table, seed=seed) for table in tables]
        by_table = [outcomes(result.places, result.points) for result in map(score, ends)]
        return by_table, ends if keep else []
    by_table, ends = [], []
    for table in tables:
        match = start_match(variant, players=len(table), seed=seed, games=games)
        for number in range(games):
            ends.append(play_game(next_game(match), table, seed=game_seed(seed, number)))
            match = add_game(match, ends[-1])
        by_table.append(outcomes(match.standings, [Fraction(each, games) for each in match.totals]))
    return by_table, ends if keep else []


def outcomes(places: Sequence[int], points: Sequence[Number]) -> list[Outcome]:
    return [(win_share(places, seat), place, points[seat]) for seat, place in enumerate(places)]


def _measure(
    variant: Variant,
    tables: _Tables,
    by_bot: Callable[[_Outcomes], _Outcomes],
    deals: int,
    seed: int,
    games: int,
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
    deals, games = between("deals", deals, 2, 10**12), between("games", games, 1, MOST_POINTS)
    size = max(1, min(_MOST_DEALS_IN_A_TASK // games, deals // 50))
    play = partial(_play_deal, variant, tables, games, on_game is not None)
    seeds = map(partial(game_seed, check_seed(seed)), range(deals))
    batches = (list(islice(seeds, size)) for _ in range(0, deals, size))
    sums: dict[int, list[Sums]] = defaultdict(lambda: [Sums(), Sums(), Sums()])
    with closing(_run(executor, play, batches)) as results:
        for done, batch in enumerate(results, 1):
            for by_table, ends in batch:
                for bot, theirs in enumerate(by_bot(by_table)):
                    for measure, values in zip(sums[bot], zip(*theirs, strict=True), strict=True):
                        measure.add(values)
                if on_game is not None:
                    for end in ends:
                        on_game(end)
            if progress is not None:
                progress(min(done * size, deals))
    return [[measure.estimate() for measure in theirs] for theirs in sums.values()]


def _run(
    executor: Executor | None, play: Callable[[int], _Played], batches: Iterator[list[int]]
) -> Generator[list[_Played], None, None]:
    """Like `Executor.map`, but it sends only a few batches ahead, which saves memory."""
    if executor is None:
        yield from (list(map(play, seeds)) for seeds in batches)
        return
    waiting: deque[Future[list[_Played]]] = deque()
    try:
        while True:
            for seeds in islice(batches, _MOST_TASKS_WAITING - len(waiting)):
                waiting.append(executor.submit(_in_a_worker, play, seeds))
            if not waiting:
                return
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()


def _in_a_worker(play: Callable[[int], _Played], seeds: list[int]) -> list[_Played]:
    """A bot's own error may not pickle. So the worker sends back only its traceback, as a note."""
    try:
        return list(map(play, seeds))
    except BotError as error:
        failure = copy(error)
        failure.add_note("".join(format_exception(error.__cause__)))
    raise failure  # out here, it has no link to the bot's error
