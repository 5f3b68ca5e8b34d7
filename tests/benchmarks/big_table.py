"""The odds with two packs, by the size of the table: python -m tests.benchmarks.big_table

Where the count is cut short, it is made again with no limit, to see how far off the odds were.
"""

from statistics import mean, median
from unittest.mock import patch

import badam_satti as bs
from badam_satti._inference import cases, fixed_hands
from badam_satti._inference.counting import count_for
from tests.benchmarks.odds import moments, timed_odds

BIG = bs.Variant(two_packs=True, max_players=16)
CHECKED = 20  # inexact views at each table, as an exact count can take many seconds


def errors(seen, close):
    """How far each chance of each unseen card is from the exact one."""
    count_for.cache_clear()
    with patch.object(fixed_hands, "_MOST_CASES", cases.MOST_CASES):
        exact = bs.odds(seen)
    count_for.cache_clear()
    pairs = (zip(close[card], exact[card], strict=True) for card in exact if card not in seen.hand)
    return [abs(ours - true) for pair in pairs for ours, true in pair] if exact.exact else []


def main():
    print("| Players | Median, ms | Slowest, ms | Exact | Mean error | Largest error |")
    print("|---|---|---|---|---|---|")
    for players in (6, 9, 12, 16):
        views = [bs.view(state, seat) for _, state, seat in moments(BIG, players)]
        times, found = zip(*(timed_odds(bs, seen) for seen in views), strict=True)
        inexact = [(seen, odds) for seen, odds in zip(views, found, strict=True) if not odds.exact]
        off = [error for pair in inexact[:CHECKED] for error in errors(*pair)]
        far = f"{mean(off):.4f} | {max(off):.3f}" if off else " | "
        share = 1 - len(inexact) / len(views)
        print(f"| {players} | {median(times):.1f} | {max(times):.0f} | {share:.1%} | {far} |")


if __name__ == "__main__":
    main()
