import itertools
import multiprocessing
import random
import re
import statistics
import sys
import threading
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial

import attrs
import pytest
from scipy import stats

import badam_satti as bs
from badam_satti import bots
from badam_satti._rules.dealing import game_seed
from badam_satti.bots._arena import outcomes
from badam_satti.bots._stats import Sums

TABLE = [bots.heuristic_bot, bots.tips_bot, bots.random_bot]


def compare(table=TABLE, deals=40, **options):
    return bots.compare(bs.CLASSIC, table, deals=deals, seed=3, **options)


def processes():
    return ProcessPoolExecutor(2, mp_context=multiprocessing.get_context("spawn"))


def always_passes(view, rng):
    return bs.PASS


def trips_late(view, rng):
    return 1 / 0 if len(view.table) > 20 and rng.random() < 0.1 else bots.random_bot(view, rng)


def fails_with_a_lock(view, rng):
    raise ValueError(threading.Lock())


def leaves(view, rng):
    sys.exit(0)


def talks(view, rng):
    return "7H"


@pytest.mark.parametrize("deals", [2, 6, 7, 40])
def test_intervals_are_students_t_over_deals_with_three_unseen_swings(deals):
    by_deal = []
    for seed in (game_seed(3, number) for number in range(deals)):
        start = bs.deal(bs.CLASSIC, players=3, seed=seed)
        ends = [bots.play_game(start, TABLE[-s:] + TABLE[:-s], seed=seed) for s in range(3)]
        by_deal.append([bs.score(end).points[s] for s, end in enumerate(ends)])
    means, swing = (
        list(map(statistics.mean, by_deal)),
        (max(map(max, by_deal)) - min(map(min, by_deal))) / 3,
    )
    error = ((statistics.variance(means) + 3 * swing**2 / (deals - 1)) / deals) ** 0.5
    points = compare(deals=deals).standings[0].points
    assert points.mean == pytest.approx(statistics.mean(means))
    assert points.margin == pytest.approx(stats.t.ppf(0.975, deals - 1) * error, rel=1e-3)


def test_an_interval_lies_on_both_sides_of_its_mean():
    assert (bots.Estimate(5, 2).low, bots.Estimate(5, 2).high) == (3, 7)


@pytest.mark.parametrize(("spread", "margin"), [(0, 3**0.5), (4, (2 * 2**2 + 3 * 4**2) ** 0.5)])
def test_the_width_of_an_interval_depends_on_how_far_the_results_differ(spread, margin):
    sums = Sums()
    sums.add([100])
    sums.add([100 + spread])
    expected = 100 + spread / 2, stats.t.ppf(0.975, 1) * margin / 2**0.5
    assert attrs.astuple(sums.estimate()) == pytest.approx(expected, rel=1e-4)


def test_rotation_takes_the_luck_out_of_the_deal():
    result = compare([bots.heuristic_bot] * 4, names=["a", "b", "c", "\x1b"])
    assert [each.wins.mean for each in result.standings] == [0.25] * 4
    assert str(result).splitlines()[4].startswith("\\x1b  25.0% ± 2.2")


def test_a_few_deals_that_agree_still_get_an_interval():
    table = [bots.heuristic_bot] + [bots.tips_bot] * 3
    wins = bots.compare(bs.CLASSIC, table, deals=5, seed=10).standings[0].wins
    assert wins.mean == 0.25
    assert wins.high > 0.291


def slips_now_and_then(view, rng):
    return (bots.random_bot if rng.random() < 0.05 else bots.heuristic_bot)(view, rng)


@pytest.mark.parametrize("bot", [slips_now_and_then, bots.random_bot])
@pytest.mark.slow
def test_intervals_cover_at_any_size(bot):
    """Draw many small runs from the deals of a large one, whose mean is then the truth."""
    games = []
    fast = bots.heuristic_bot
    bots.duel(bs.SHORT, bot, fast, against=fast, players=4, deals=600, seed=1, on_game=games.append)
    scores = enumerate(map(bs.score, games))
    results = [outcomes(each.places, each.points)[at % 4] for at, each in scores]
    rng = random.Random(1)
    for measure in range(3):
        values = [each[measure] for each in results]
        own = [values[at : at + 4] for at in range(0, len(values), 8)]
        gaps = [
            [values[s] - values[s + 4] for s in range(at, at + 4)]
            for at in range(0, len(values), 8)
        ]
        for deals, size in itertools.product((own, gaps), (2, 5, 10, 30, 100)):
            truth, missed = statistics.fmean(map(statistics.fmean, deals)), 0
            for _ in range(200):
                sums = Sums()
                for deal in rng.choices(deals, k=size):
                    sums.add(deal)
                missed += abs(sums.estimate().mean - truth) > sums.estimate().margin
            assert missed <= 16, (measure, size)  # 10 in 200, and what chance adds to that


def test_a_duel_pairs_the_deals():
    table = {"against": bots.heuristic_bot, "players": 3, "deals": 30, "seed": 3}
    found = bots.duel(bs.CLASSIC, bots.heuristic_bot, bots.random_bot, **table)
    first, second = found.standings
    assert (first.wins.mean, second.name) == (pytest.approx(1 / 3), "random_bot")
    assert found.points.mean == pytest.approx(first.points.mean - second.points.mean)
    assert found.wins.low > 0 > found.place.high
    assert str(found).splitlines()[3].startswith("difference")
    assert bots.duel(bs.CLASSIC, bots.tips_bot, bots.tips_bot, **table).points.mean == 0


def test_a_duel_reports_the_games_that_each_bot_played_from_each_seat():
    a, b, other = TABLE
    games, done, expected = [], [], []
    table = {"against": other, "players": 3, "deals": 3, "seed": 3, "names": ["a", "b"]}
    found = bots.duel(bs.CLASSIC, a, b, **table, on_game=games.append, progress=done.append)
    for seed, bot, seat in itertools.product(map(game_seed, [3] * 3, range(3)), (a, b), range(3)):
        seated = [bot if each == seat else other for each in range(3)]
        expected.append(
            bots.play_game(bs.deal(bs.CLASSIC, players=3, seed=seed), seated, seed=seed)
        )
    assert (games, done, found.deals, found.players) == (expected, [1, 2, 3], 3, 3)
    assert [each.name for each in found.standings] == ["a", "b"]
    by_game = [
        (result.places[k % 3] == 1, result.places[k % 3], result.points[k % 3])
        for k, result in enumerate(map(bs.score, games))
    ]
    for at, measure in enumerate(["wins", "place", "points"]):
        first, second = (
            statistics.mean(game[at] for k, game in enumerate(by_game) if k // 3 % 2 == bot)
            for bot in (0, 1)
        )
        means = [getattr(each, measure).mean for each in (*found.standings, found)]
        assert means == pytest.approx([first, second, first - second])


def by_totals(variant, ends, seat):
    """A seat's share of the win, its place and its points in one game, as on a paper sheet."""
    totals = [sum(column) for column in zip(*(bs.score(end).points for end in ends), strict=True)]
    order = sorted(totals, reverse=variant.scheme.high_wins)
    place = order.index(totals[seat]) + 1
    return (place == 1) / totals.count(order[0]), place, totals[seat] / len(ends)


def means_of(standing):
    return [standing.wins.mean, standing.place.mean, standing.points.mean]


@pytest.mark.parametrize("scoring", [bs.CardPoints(values=[1] * 13), bs.WinnerCollects()])
def test_with_several_games_each_deal_is_a_match_that_goes_by_totals(scoring):
    rules, ends, done = bs.Variant(ranks=range(5, 10), scoring=scoring), [], []
    options = {"deals": 8, "seed": 3, "games": 3, "on_game": ends.append}
    found = bots.compare(rules, TABLE, **options, progress=done.append)
    matches = [ends[at : at + 3] for at in range(0, len(ends), 3)]
    assert (len(matches), done, found.games) == (24, list(range(1, 9)), 3)
    assert str(found).endswith("8 deals, 24 matches of 3 games, points per game, 95% intervals")
    for bot, standing in enumerate(found.standings):
        rows = [by_totals(rules, match, (bot - k) % 3) for k, match in enumerate(matches)]
        assert means_of(standing) == pytest.approx(
            list(map(statistics.mean, zip(*rows, strict=True)))
        )
    starts = [tuple(bs.replay(end)[0] for end in match) for match in matches]
    assert starts[0::3] == starts[1::3] == starts[2::3]
    assert len({start.hands for match in starts for start in match}) == 24
    assert [start.dealer for start in starts[0]] == [0, 1, 2]

    ends.clear()
    found = bots.duel(rules, *TABLE[::2], against=bots.heuristic_bot, players=3, **options)
    rows = [by_totals(rules, ends[3 * k : 3 * k + 3], k % 3) for k in range(48)]
    for bot, standing in enumerate(found.standings):
        own = [row for k, row in enumerate(rows) if k // 3 % 2 == bot]
        assert means_of(standing) == pytest.approx(
            list(map(statistics.mean, zip(*own, strict=True)))
        )
    assert found.standings[0].wins.mean == pytest.approx(1 / 3)


def test_a_failure_late_in_a_match_can_be_repeated_from_its_error():
    def fails_under_another_dealer(view, rng):
        return (trips_late if view.dealer else bots.random_bot)(view, rng)

    table = [fails_under_another_dealer] * 3
    with pytest.raises(bots.BotError) as caught:
        compare(table, games=3)
    seed, dealer = caught.value.seed, int(re.search(r"dealer (\d) and", str(caught.value))[1])
    with pytest.raises(bots.BotError) as again:
        bots.play_game(bs.deal(bs.CLASSIC, players=3, seed=seed, dealer=dealer), table, seed=seed)
    assert str(again.value) == str(caught.value)


def test_the_tables_put_each_figure_under_its_heading():
    def figures(*means):
        return [bots.Estimate(mean, abs(mean) / 2) for mean in means]

    standings = bots.Standing("a", *figures(0.6, 2, 10)), bots.Standing("b", *figures(0.2, 3, 14))
    assert str(bots.Duel(500, 3, *figures(0.4, -1, -4), standings)).splitlines() == [
        "bot                 wins         place        points",
        "a           60.0% ± 30.0   2.00 ± 1.00  10.00 ± 5.00",
        "b           20.0% ± 10.0   3.00 ± 1.50  14.00 ± 7.00",
        "difference  40.0% ± 20.0  -1.00 ± 0.50  -4.00 ± 2.00",
        "500 deals, 3,000 games, 95% intervals",
    ]
    assert str(bots.Comparison(1500, standings)).endswith("1,500 deals, 3,000 games, 95% intervals")


def test_a_shared_win_is_a_part_of_one_and_every_game_is_handed_over():
    games, table = [], [bots.random_bot, bots.heuristic_bot, bots.random_bot]
    rules = attrs.evolve(bs.PAI_QI, ranks=[6, 7, 8, 9])
    result = bots.compare(rules, table, deals=30, seed=1, on_game=games.append)
    assert [each.name for each in result.standings] == [bot.__name__ for bot in table]
    winners = [bs.score(game).winners for game in games]
    assert (len(games), max(map(len, winners)) > 1) == (90, True)
    shares = [((1 - k) % 3 in seats) / len(seats) for k, seats in enumerate(winners)]
    assert result.standings[1].wins.mean == pytest.approx(statistics.mean(shares))
    assert sum(each.wins.mean for each in result.standings) == pytest.approx(1)


@pytest.mark.slow
def test_a_process_pool_gives_the_same_result():
    done = []
    with processes() as pool:
        assert compare(deals=301, executor=pool, progress=done.append) == compare(deals=301)
        table = {"against": bots.heuristic_bot, "players": 3, "deals": 30, "seed": 3}
        duel = partial(bots.duel, bs.CLASSIC, *TABLE[::2], **table)
        assert duel(executor=pool) == duel()
        assert duel(executor=pool, games=2) == duel(games=2) != duel()
    assert (done == sorted(done), done[-1]) == (True, 301)


def test_no_deal_is_lost_or_repeated_when_the_deals_are_shared_out():
    rules, games, done = bs.Variant(ranks=[6, 7], min_players=2), [], []
    duel = partial(
        bots.duel, rules, *TABLE[::2], against=bots.random_bot, players=2, deals=101, seed=3
    )
    with ThreadPoolExecutor(1) as threads:
        found = duel(executor=threads, on_game=games.append, progress=done.append)
    starts = [bs.deal(rules, players=2, seed=game_seed(3, number)) for number in range(101)]
    assert [bs.replay(game)[0] for game in games[::4]] == starts
    assert (found, done) == (duel(), [*range(2, 101, 2), 101])


@pytest.mark.filterwarnings("ignore::ResourceWarning", "ignore::DeprecationWarning")
@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_result():
    from distributed import Client, LocalCluster  # noqa: PLC0415 - only CI's steps install it

    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        assert compare(executor=client.get_executor()) == compare()
        with pytest.raises(bots.BotError, match="raised ValueError") as caught:
            compare([fails_with_a_lock] * 3, executor=client.get_executor())
    assert "in fails_with_a_lock" in caught.value.__notes__[0]


def test_tasks_are_sent_a_few_at_a_time_and_cancelled_after_a_failure():
    class Recording(Executor):
        def __init__(self):
            self.futures = []

        def submit(self, function, /, *arguments):
            self.futures.append(Future())
            self.futures[0].done() or self.futures[0].set_exception(OSError("no workers"))
            return self.futures[-1]

    executor = Recording()
    with pytest.raises(OSError, match="no workers"):
        compare(deals=10**9, executor=executor)
    assert len(executor.futures) <= 128
    assert all(future.cancelled() for future in executor.futures[1:])


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        (always_passes, "played pass, which is illegal"),
        (trips_late, "raised Zero"),
        (talks, "no move"),
        (leaves, "raised SystemExit"),
    ],
)
def test_a_failure_can_be_repeated_from_its_error(bot, words):
    table = [bots.random_bot, bot, bots.random_bot]
    with pytest.raises(bots.BotError, match=words) as caught:
        compare(table)
    error = caught.value
    assert f"seat {error.seat}, at move {error.move_number} with seed {error.seed}" in str(error)
    seated = [bot if seat == error.seat else bots.random_bot for seat in range(3)]
    with pytest.raises(bots.BotError) as again:
        bots.play_game(bs.deal(bs.CLASSIC, players=3, seed=error.seed), seated, seed=error.seed)
    assert str(again.value) == str(error)


def test_a_failure_on_an_executor_keeps_the_traceback_of_the_bot():
    with ThreadPoolExecutor(1) as threads, pytest.raises(bots.BotError) as caught:
        compare([fails_with_a_lock] * 3, executor=threads)
    assert "in fails_with_a_lock" in caught.value.__notes__[0]


@pytest.mark.slow
def test_a_failure_comes_back_from_a_worker():
    with processes() as pool, pytest.raises(bots.BotError, match="always_passes in seat 0"):
        compare([always_passes, *TABLE], executor=pool)


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"deals": 1}, bs.BadamSattiError, "deals must be from 2"),
        ({"games": 0}, bs.BadamSattiError, "games must be from 1"),
        ({"games": None}, TypeError, "games must be a whole number"),
        ({"table": TABLE[:2]}, bs.BadamSattiError, "from 3 to 8"),
        ({"table": [bots.SearchBot] * 3}, TypeError, r"like SearchBot\(\)"),
        ({"executor": 4}, TypeError, "must be an Executor"),
        ({"progress": 4}, TypeError, "progress must be a function"),
        ({"table": itertools.repeat(bots.random_bot)}, bs.BadamSattiError, "goes on past"),
        ({"names": itertools.repeat("a")}, bs.BadamSattiError, "goes on past"),
        ({"names": ["one"]}, bs.BadamSattiError, "one name for each"),
    ],
)
def test_bad_arguments(options, error, words):
    with pytest.raises(error, match=words):
        compare(**options)
