"""The examples of "Train a bot", at full size: python -m tests.benchmarks.learning"""

import time

import badam_satti as bs
from badam_satti import bots
from docs.examples import judge, search, self_play
from tests.benchmarks.matches import figure, in_a_duel, leads, wins


def print_self_play(rounds=300, deals=5000):
    self_play.train(1)  # compiling is not timed
    began = time.process_time()
    weights = self_play.train(rounds)
    seconds, steps = time.process_time() - began, rounds * self_play.SIZE * self_play.STEPS
    won = self_play.wins(weights, deals)
    print(f"Self-play: {steps:,} steps in {seconds:.0f} s; {won.mean:.1%} ± {won.margin:.1%}")


def print_judge(deals=5000):
    judge.judge(judge.far_from_seven, 2)
    began = time.process_time()
    share, margin = judge.judge(judge.far_from_seven, deals)
    rate = 4 * deals / (time.process_time() - began)
    print(f"Judging: {rate:,.0f} games a second; {share:.1%} ± {margin:.1%}")


def print_search(deals=500):
    times, playouts, start = [], [], bs.deal(bs.CLASSIC, players=4, seed=1)
    bots.play_game(start, [search.search_bot] * 4, seed=1)  # compiling is not timed

    def timed_bot(view, rng):
        began, move = time.process_time(), search.search_bot(view, rng)
        if (choices := len(bs.legal_moves(view))) > 1:
            times.append(time.process_time() - began)
            playouts.append(choices * search.GUESSES)
        return move

    rewards, _ = in_a_duel(bs.CLASSIC, timed_bot, bots.heuristic_bot, bots.heuristic_bot, deals)
    print(
        f"Search: {1000 * sum(times) / len(times):.0f} ms a choice, and "
        f"{sum(playouts) / sum(times):,.0f} games played out a second; "
        f"wins {figure(100 * wins(rewards), '.1f')} in 100; lead {figure(leads(rewards))}"
    )


if __name__ == "__main__":
    print_self_play()
    print_judge()
    print_search()
