"""The study page. Run this file to measure again. The site's build draws the stored results."""

import csv
import re
from collections import defaultdict
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

import badam_satti as bs
from badam_satti import bots

RESULTS = Path(__file__).parents[1] / "study/results.csv"
GAMES = 20_000
SEED = 2026
Rows = dict[str, bots.Estimate]


class Table(NamedTuple):
    heading: str
    digits: int
    fair: float
    ticks: tuple[float, ...]


TABLES = {
    "deal": Table("Wins ÷ fair share", 2, fair=1, ticks=(0.8, 1, 1.2, 1.4, 1.6)),
    "tips": Table("Wins, %", 1, fair=25, ticks=(10, 15, 20, 25, 30)),
    "free": Table("Wins, %", 1, fair=25, ticks=(0, 25, 50, 75)),
}


def mean_of(values: list[float]) -> bots.Estimate:
    return bots.Estimate(fmean(values), 1.96 * stdev(values) / len(values) ** 0.5)


def shares(players: int, seed: int) -> dict[str, float]:
    """For one game: each kind of seat's wins, over the share that chance alone would give it."""
    start = bs.deal(bs.CLASSIC, players=players, seed=seed)
    winner = bs.score(bots.play_game(start, [bots.heuristic_bot] * players, seed=seed)).winner
    short = [seat for seat, size in enumerate(start.hand_sizes) if size < max(start.hand_sizes)]
    kinds = {"The opener": [start.starter], "A short hand": short}
    return {
        kind: (winner in seats) * players / len(seats) for kind, seats in kinds.items() if seats
    }


def luck_of_the_deal(pool: Executor) -> Rows:
    found = defaultdict(list)
    for players in range(3, 9):
        for game in pool.map(partial(shares, players), range(GAMES), chunksize=500):
            for kind, share in game.items():
                found[f"{kind}, {players} players"].append(share)
    return {name: mean_of(found[name]) for name in sorted(found, key=lambda name: name[0] == "A")}


def without(left_out: bots.Tip | None, view: bs.View, rng: Random) -> bs.Move:
    return bots.advise(view, rng, tips=[tip for tip in bots.Tip if tip is not left_out]).move


def eager(view: bs.View, rng: Random) -> bs.Move:
    """The tips player, but never passing with a card that fits."""
    move = bots.tips_bot(view, rng)
    return bs.legal_moves(view)[0] if move is bs.PASS else move


def wins(variant: bs.Variant, one: bots.Bot, three: bots.Bot, pool: Executor) -> bots.Estimate:
    result = bots.compare(
        variant, [one, three, three, three], deals=GAMES // 4, seed=SEED, executor=pool
    )
    share = result.standings[0].wins
    return bots.Estimate(100 * share.mean, 100 * share.margin)


def worth_of_tips(pool: Executor) -> Rows:
    names = {
        "Without tip 1: lead to your own cards": bots.Tip.LEAD_TO_OWN,
        "Without tip 2: keep a 6 or an 8": bots.Tip.SIT_ON_SIX_OR_EIGHT,
        "Without tip 3: play a king or an ace early": bots.Tip.SHED_ENDS,
        "Without tip 4: watch the passes": bots.Tip.READ_PASSES,
    }
    rows = {
        name: wins(bs.CLASSIC, partial(without, tip), bots.tips_bot, pool)
        for name, tip in names.items()
    }
    return rows | {"Without any tip": wins(bs.CLASSIC, bots.random_bot, bots.tips_bot, pool)}


def free_play(pool: Executor) -> Rows:
    free = bs.Variant(forced_play=False)
    return {
        "Forced play: heuristic against tips": wins(
            bs.CLASSIC, bots.heuristic_bot, bots.tips_bot, pool
        ),
        "Free passing: heuristic against tips": wins(free, bots.heuristic_bot, bots.tips_bot, pool),
        "Free passing: tips against eager": wins(free, bots.tips_bot, eager, pool),
        "Free passing: eager against tips": wins(free, eager, bots.tips_bot, pool),
    }


def measure() -> None:
    with ProcessPoolExecutor() as pool:
        found = {
            "deal": luck_of_the_deal(pool),
            "tips": worth_of_tips(pool),
            "free": free_play(pool),
        }
    with RESULTS.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["table", "row", "mean", "margin"])
        for name, rows in found.items():
            digits = TABLES[name].digits
            for row, each in rows.items():
                writer.writerow([name, row, f"{each.mean:.{digits}f}", f"{each.margin:.{digits}f}"])


def draw(name: str) -> str:
    """A table in Markdown, with a small plot in each row and the plots' scale in its head."""
    table = TABLES[name]

    def x(value: float) -> str:
        return f"{(value - table.ticks[0]) / (table.ticks[-1] - table.ticks[0]):.1%}"

    def plot(height: int, *parts: str) -> str:
        return f'<svg class="plot" height="{height}" aria-hidden="true">{"".join(parts)}</svg>'

    scale = plot(
        32,
        f'<text x="{x(table.fair)}" y="12">fair share</text>',
        *(f'<text x="{x(tick)}" y="30">{tick}</text>' for tick in table.ticks),
    )
    grid = [
        f'<line class="{"fair" if tick == table.fair else "tick"}" '
        f'x1="{x(tick)}" x2="{x(tick)}" y1="-6" y2="30"/>'
        for tick in table.ticks
    ]
    lines = [f"| Who | {table.heading} | {scale} |", "|---|---|---|"]
    for row in csv.DictReader(RESULTS.read_text(encoding="utf-8").splitlines()):
        if row["table"] == name:
            each = bots.Estimate(float(row["mean"]), float(row["margin"]))
            mark = (
                '<g class="estimate">'
                f'<line x1="{x(each.low)}" x2="{x(each.high)}" y1="12" y2="12"/>'
                f'<circle cx="{x(each.mean)}" cy="12" r="2"/></g>'
            )
            figure = f"{row['mean']}&nbsp;±&nbsp;{row['margin']}"
            lines.append(f"| {row['row']} | {figure} | {plot(24, *grid, mark)} |")
    return "\n".join(lines)


def on_page_markdown(markdown: str, **_: object) -> str:
    return re.sub(r"<!-- study: (\w+) -->", lambda marker: draw(marker[1]), markdown)


if __name__ == "__main__":
    measure()
