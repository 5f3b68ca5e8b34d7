"""How long `odds` takes in games with face-down cards: python -m tests.benchmarks.odds

It also checks that the odds are those of the last release, and compares the time with it.
"""

import random
import time
from statistics import median

import attrs

import badam_satti as bs
from tests.benchmarks.release import released, replayed
from tests.helpers import finished

GAMES = 1000
TWO_HANDS_OF_7 = bs.Variant(min_players=2, max_players=2, hand_size=7, on_pass=bs.OnPass.DRAW)
TABLES = [
    *(
        (name, attrs.evolve(bs.PRESETS[name], max_players=8), players)
        for name in ("pai-qi", "ristiseiska", "sjuan")
        for players in (5, 8)
    ),
    ("cinquillo-stock", bs.CINQUILLO_STOCK, 2),
    ("cinquillo-stock", bs.CINQUILLO_STOCK, 3),
    ("52 cards, two hands of 7", TWO_HANDS_OF_7, 2),
]


def moments(variant, players):
    """From each random game: a random moment, and a random seat or a spectator."""
    rng = random.Random(1)
    for seed in range(GAMES):
        state = rng.choice(bs.replay(finished(variant, players, seed)))
        yield seed, state, rng.choice([None, *range(players)])


def timed_odds(library, seen):
    began = time.process_time()
    chances = library.odds(seen)
    return 1000 * (time.process_time() - began), chances


def main():
    old = released()
    print("| Rules | Players | Median, ms | Slowest, ms | Exact | Time ÷ release 1.3's |")
    print("|---|---|---|---|---|---|")
    for name, variant, players in TABLES:
        times, old_times, exact = [], [], 0
        for seed, state, seat in moments(variant, players):
            seen = bs.view(state, seat)
            took, chances = timed_odds(bs, seen)
            times.append(took)
            exact += chances.exact
            old_took, old_chances = timed_odds(old, old.view(replayed(old, state, seed)[-1], seat))
            old_times.append(old_took)
            assert [*chances.values(), chances.exact] == [*old_chances.values(), old_chances.exact]
        ratio = f"{sum(times) / sum(old_times):.2f}"
        figures = f"{median(times):.1f} | {max(times):.0f} | {exact / GAMES:.1%} | {ratio}"
        print(f"| {name} | {players} | {figures} |")


if __name__ == "__main__":
    main()
