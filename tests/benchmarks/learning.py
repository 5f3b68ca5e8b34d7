"""The examples of "Train a bot", at full size: python -m tests.benchmarks.learning"""

import time

import badam_satti as bs
from badam_satti import bots
from docs.examples import judge, search, self_play


def print_self_play(rounds=300, deals=5000):
    self_play.train(1)  # compiling is not timed
    began = time.process_time()
    weights = self_play.train(rounds)
    seconds, steps = time.process_time() - began, rounds * self_play.SIZE * self_play.STEPS
    wins = self_play.wins(weights, deals)
    print(f"Self-play: {steps:,} steps in {seconds:.0f} s; {wins.mean:.1%} ± {wins.margin:.1%}")


def print_judge(deals=5000):
    judge.judge(judge.far_from_seven, 2)
    began = time.process_time()
    share, margin = judge.judge(judge.far_from_seven, deals)
    rate = 4 * deals / (time.process_time() - began)
    print(f"Judging: {rate:,.0f} games a second; {share:.1%} ± {margin:.1%}")


def print_search(deals=1000):
    times, playouts = [], []

    def timed_bot(view, rng):
        began, move = time.process_time(), search.search_bot(view, rng)
        if (choices := len(bs.legal_moves(view))) > 1:
            times.append(time.process_time() - began)
            playouts.append(choices * search.GUESSES)
        return move

    table = [timed_bot] + [bots.heuristic_bot] * 3
    wins = bots.compare(bs.CLASSIC, table, deals=deals, seed=1).standings[0].wins
    print(
        f"Search: {1000 * sum(times) / len(times):.0f} ms a choice, and "
        f"{sum(playouts) / sum(times):,.0f} games played out a second; "
        f"{wins.mean:.1%} ± {wins.margin:.1%}"
    )


if __name__ == "__main__":
    print_self_play()
    print_judge()
    print_search()
