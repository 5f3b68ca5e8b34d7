"""Playing many deals in batches, here or on an executor, with the same result either way."""

from collections import defaultdict, deque
from collections.abc import Callable, Generator, Hashable, Iterator
from concurrent.futures import Executor, Future
from contextlib import closing
from copy import copy
from fractions import Fraction
from functools import partial
from itertools import islice
from traceback import format_exception
from typing import NamedTuple

from badam_satti import Score, State
from badam_satti._model.errors import between, wrong_type
from badam_satti._rules.dealing import check_seed, game_seed
from badam_satti.bots._game import BotError
from badam_satti.bots._stats import Estimate, Number, Sums

_MOST_DEALS_IN_A_TASK = 50
_MOST_TASKS_WAITING = 128

Outcome = tuple[Number, Number, Number]  # a seat's share of the win, its place and its points
# From a deal's seed to each entrant's outcomes in that deal's games, and the games.
PlayDeal = Callable[[int], tuple[list[list[Outcome]], list[State]]]


class _Batch(NamedTuple):
    sums: dict[Hashable, Sums]
    games: list[State]
    failure: BotError | None = None


def win_share(result: Score, seat: int) -> Number:
    winners = result.places.count(1)
    return 0 if result.places[seat] > 1 else 1 if winners == 1 else Fraction(1, winners)


def outcomes(result: Score) -> list[Outcome]:
    seats = enumerate(zip(result.places, result.points, strict=True))
    return [(win_share(result, seat), place, points) for seat, (place, points) in seats]


def play_series(
    play: PlayDeal,
    deals: int,
    seed: int,
    executor: Executor | None,
    progress: Callable[[int], object] | None,
    on_game: Callable[[State], object] | None,
) -> list[list[Estimate]]:
    """For each entrant, its estimates in the order of an `Outcome`."""
    if executor is not None and not callable(getattr(executor, "submit", None)):
        raise wrong_type("executor", "an Executor, like ProcessPoolExecutor(4)", executor)
    for name, callback in (("progress", progress), ("on_game", on_game)):
        if callback is not None and not callable(callback):
            raise wrong_type(name, "a function", callback)
    deals = between("deals", deals, 2, 10**12)
    size = max(1, min(_MOST_DEALS_IN_A_TASK, deals // 50))
    batches = (range(start, min(start + size, deals)) for start in range(0, deals, size))
    task = partial(_play_batch, play, check_seed(seed), on_game is not None)
    sums: dict[Hashable, Sums] = defaultdict(Sums)
    with closing(_run(executor, task, batches)) as results:
        for done, batch in enumerate(results, 1):
            if batch.failure:
                raise batch.failure
            for key, more in batch.sums.items():
                sums[key].merge(more)
            for game in batch.games:
                assert on_game is not None
                on_game(game)
            if progress is not None:
                progress(min(done * size, deals))
    return [[sums[at, measure].estimate() for measure in range(3)] for at in range(len(sums) // 3)]


def _run(
    executor: Executor | None, task: Callable[[range], _Batch], batches: Iterator[range]
) -> Generator[_Batch, None, None]:
    """Like `Executor.map`, which would hold a future for every batch at once."""
    if executor is None:
        yield from map(task, batches)
        return
    waiting: deque[Future[_Batch]] = deque()
    try:
        while True:
            for batch in islice(batches, _MOST_TASKS_WAITING - len(waiting)):
                waiting.append(executor.submit(_far_away, task, batch))
            if not waiting:
                return
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()


def _far_away(task: Callable[[range], _Batch], numbers: range) -> _Batch:
    """A bot's own error may not pickle, so only its traceback comes home, as a note."""
    try:
        return task(numbers)
    except BotError as error:
        failure = copy(error)
        failure.add_note("".join(format_exception(error.__cause__)))
        return _Batch({}, [], failure)


def _play_batch(play: PlayDeal, seed: int, keep_games: bool, numbers: range) -> _Batch:
    batch = _Batch(defaultdict(Sums), [])
    for number in numbers:
        entrants, games = play(game_seed(seed, number))
        batch.games.extend(games if keep_games else ())
        for at, theirs in enumerate(entrants):
            for measure, values in enumerate(zip(*theirs, strict=True)):
                batch.sums[at, measure].add(values)
    return batch
