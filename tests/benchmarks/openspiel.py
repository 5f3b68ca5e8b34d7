"""Dealing in OpenSpiel, beside its own hearts: python -m tests.benchmarks.openspiel"""

import random
import time
from statistics import median

import pyspiel

import badam_satti as bs
from badam_satti.adapters import openspiel

DEALS, ROUNDS = 20, 21


def dealing(game, rng):
    """The CPU seconds for one deal, with each card drawn from `chance_outcomes`."""
    began = time.process_time()
    for _ in range(DEALS):
        state = game.new_initial_state()
        while state.is_chance_node():
            cards, chances = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(rng.choices(cards, chances)[0])
    return (time.process_time() - began) / DEALS


def main():
    hearts, rng = pyspiel.load_game("hearts"), random.Random(1)
    games = {
        "OpenSpiel's C++ `hearts`": hearts,
        "Classic, 4 players": openspiel.game(bs.CLASSIC, 4),
        "Classic, 8 players": openspiel.game(bs.CLASSIC, 8),
    }
    print("| Game | One deal, ms | ÷ `hearts` |\n|---|---|---|")
    for name, game in games.items():
        rounds = [(dealing(game, rng), dealing(hearts, rng)) for _ in range(ROUNDS)]
        times = 1 if game is hearts else median(ours / peer for ours, peer in rounds)
        print(f"| {name} | {1000 * median(ours for ours, _ in rounds):.1f} | {times:.2g} |")


if __name__ == "__main__":
    main()
