"""How strong the bots are: python -m tests.benchmarks.strength [TABLE ...]

The tables are `presets`, `two-packs`, `search` and `mistakes`.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from statistics import fmean, stdev

import badam_satti as bs
from badam_satti import bots

SEED = 2026


BOTS = {
    "random": bots.random_bot,
    "tips": bots.tips_bot,
    "heuristic": bots.heuristic_bot,
    "points": bots.points_bot,
    "search": bots.SearchBot(),
    "search for points": bots.SearchBot(aim=bots.Aim.POINTS),
}


def percent(estimate, sign=""):
    return f"{100 * estimate.mean:{sign}.1f} ± {100 * estimate.margin:.1f}"


def duels(pool, a, b, rows):
    print(f"\n| Rules | Against three | `{a}` | `{b}` | Difference |\n{'|---' * 5}|")
    for preset, against, deals in rows:
        table = {"against": BOTS[against], "players": 4, "deals": deals, "seed": SEED}
        found = bots.duel(bs.PRESETS[preset], BOTS[a], BOTS[b], **table, executor=pool)
        cells = [percent(each.wins) for each in found.standings] + [percent(found.wins, "+")]
        print(f"| {preset} | {against} | {' | '.join(cells)} |", flush=True)
        if bs.PRESETS[preset].on_pass is bs.OnPass.DISCARD:
            print(f"Its points, minus `{b}`'s: {found.points.mean:.2f} ± {found.points.margin:.2f}")


def presets(pool):
    print("\n| Rules | Bot | Wins | Mean place |\n|---|---|---|---|")
    for preset, name in [("classic", "tips"), *((preset, "heuristic") for preset in bs.PRESETS)]:
        variant = bs.PRESETS[preset]
        table = [BOTS[name]] + [bots.random_bot] * (1 if variant.hand_size else 3)
        found = bots.compare(variant, table, deals=5000, seed=SEED, executor=pool)
        wins, place = found.standings[0].wins, found.standings[0].place
        print(f"| {preset} | {name} | {percent(wins)} | {place.mean:.2f} ± {place.margin:.2f} |")


def two_packs(pool, deals=1000):
    print("\n| Bot, against five random players | Wins | Points |\n|---|---|---|")
    for name in "tips", "heuristic", "points":
        table, rules = [BOTS[name]] + [bots.random_bot] * 5, bs.Variant(two_packs=True)
        ours = bots.compare(rules, table, deals=deals, seed=SEED, executor=pool).standings[0]
        points = f"{ours.points.mean:.1f} ± {ours.points.margin:.1f}"
        print(f"| {name} | {percent(ours.wins)} | {points} |", flush=True)


def search(pool):
    rows = [("classic", against, 1500) for against in ("heuristic", "tips", "random")]
    rows += [("pai-qi", "heuristic", 800), ("pai-qi", "random", 200)]
    rows += [("ristiseiska", against, 200) for against in ("heuristic", "random")]
    duels(pool, "search", "heuristic", rows)


def judged_twice(name, seed):
    start = bs.deal(bs.CLASSIC, players=4, seed=seed)
    end = bots.play_game(start, [BOTS[name]] + [bots.heuristic_bot] * 3, seed=seed)
    return [{each.move_number for each in bots.mistakes(end, 0, seed=luck)} for luck in (1, 2)]


def mistakes(pool, games=60):
    print("\n| Player | Mistakes in a game | Games with the same list | Mistakes in both lists |")
    print("|---" * 4 + "|")
    for name in ("random", "heuristic"):
        lists = list(pool.map(judged_twice, [name] * games, range(games)))
        counts = [len(one) for one, _ in lists]
        again = sum(len(one & other) for one, other in lists)
        print(
            f"| {name} | {fmean(counts):.2f} ± {1.96 * stdev(counts) / games**0.5:.2f} "
            f"| {sum(one == other for one, other in lists)} of {games} "
            f"| {again} of {sum(counts)} |",
            flush=True,
        )


TABLES = {
    "presets": presets,
    "two-packs": two_packs,
    "search": search,
    "mistakes": mistakes,
}

if __name__ == "__main__":
    with ProcessPoolExecutor() as executor:
        for wanted in sys.argv[1:] or TABLES:
            TABLES[wanted](executor)
