"""How good and how quick the hints are: python -m tests.benchmarks.hints [TABLE] [GAMES]

One player follows every hint, and the heuristic has the other seats. The tables are `win`, `points`
and `twelve`.
"""

import sys
import time
from statistics import median

from scipy.stats import binomtest

import badam_satti as bs
from badam_satti import bots

BUDGET = 50_000  # as in docs/bots.md


def with_hints(variant, players, aim, games):
    """Give each finished game, and then print how long the hints took."""
    search, seconds = bots.SearchBot(budget=BUDGET, aim=aim), []

    def follows_hints(view, rng):
        began = time.process_time()
        hint = bots.explain(view, search(view, rng))
        if len({str(move) for move in bs.legal_moves(view)}) > 1:  # twins are one choice
            seconds.append(time.process_time() - began)
        return hint.move

    table = [follows_hints] + [bots.heuristic_bot] * (players - 1)
    for seed in range(games):
        yield bots.play_game(bs.deal(variant, players=players, seed=seed), table, seed=seed)
    print(f"{len(seconds)} hints: median {median(seconds):.2f} s, slowest {max(seconds):.2f} s")


def blame(variant, aim, games):
    ends = enumerate(with_hints(variant, 4, aim, games))
    blamed = sum(bool(bots.mistakes(end, 0, seed=seed, aim=aim)) for seed, end in ends)
    low, high = binomtest(blamed, games).proportion_ci()
    print(f"`mistakes` blames the player in {blamed} of {games} games ({low:.1%} to {high:.1%})")


def win(games=200):
    blame(bs.CLASSIC, bots.Aim.WIN, games)


def points(games=100):
    blame(bs.BADAM_SAAT, bots.Aim.POINTS, games)


def twelve(games=20):
    for aim in bots.Aim:
        list(with_hints(bs.Variant(two_packs=True, max_players=12), 12, aim, games))


TABLES = {"win": win, "points": points, "twelve": twelve}

if __name__ == "__main__":
    for wanted in sys.argv[1:2] or TABLES:
        print(wanted)
        TABLES[wanted](*map(int, sys.argv[2:]))
