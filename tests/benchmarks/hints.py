"""How good and how quick the hints are: python -m tests.benchmarks.hints [games]

One player follows every hint in classic games against three heuristic bots.
"""

import sys
import time
from statistics import median

from scipy.stats import binomtest

import badam_satti as bs
from badam_satti import bots

SEARCH = bots.SearchBot(budget=50_000)  # as in docs/bots.md


def main(games=200):
    seconds = []

    def follows_hints(view, rng):
        began = time.process_time()
        hint = bots.explain(view, SEARCH(view, rng))
        if len(bs.legal_moves(view)) > 1:
            seconds.append(time.process_time() - began)
        return hint.move

    blamed = 0
    for seed in range(games):
        start = bs.deal(bs.CLASSIC, players=4, seed=seed)
        end = bots.play_game(start, [follows_hints] + [bots.heuristic_bot] * 3, seed=seed)
        blamed += bool(bots.mistakes(end, 0, seed=seed))
    low, high = binomtest(blamed, games).proportion_ci()
    print(f"`mistakes` blames the player in {blamed} of {games} games ({low:.1%} to {high:.1%})")
    print(f"Seconds for a hint: median {median(seconds):.2f}, slowest {max(seconds):.2f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
