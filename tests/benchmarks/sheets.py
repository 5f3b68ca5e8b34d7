"""Measures score sheets: python -m tests.benchmarks.sheets

It prints how fair each charge for a missed game is, how many typing mistakes `score_hands`
catches, and how the time to load a sheet grows.
"""

import math
import random
import time
from collections import Counter

import badam_satti as bs
from badam_satti import bots

NAMES = ["late", "a", "b", "c", "d"]
MATCHES = 3000


def played(start, seed):
    return bots.play_game(start, [bots.heuristic_bot] * start.players, seed=seed)


def won_by_the_latecomer(games_missed):
    wins = Counter()
    for seed in range(MATCHES):
        tables = [NAMES[game < games_missed :] for game in range(7)]
        deals = [
            bs.deal(
                bs.CLASSIC, players=table, seed=7 * seed + game, dealer=(seed + game) % len(table)
            )
            for game, table in enumerate(tables)
        ]
        scores = [bs.score(played(start, seed)) for start in deals]
        for missed in bs.Missed:
            board = bs.scoreboard(bs.start_match(bs.CLASSIC, players=NAMES, games=7, missed=missed))
            for score in scores:
                board = bs.add_score(bs.change_players(board, score.names), score)
            wins[missed] += (0 in board.leaders) / len(board.leaders)
    return {missed: count / MATCHES for missed, count in wins.items()}


def percent(share):
    return f"{share:.1%} ± {196 * math.sqrt(share * (1 - share) / MATCHES):.1f}"


def is_refused(hands):
    try:
        bs.score_hands(bs.CLASSIC, hands)
    except bs.BadamSattiError:
        return True
    return False


def mistakes_caught(games=1000):
    """One card of a finished game is typed as a card that nobody holds, or is left out."""
    rng, caught = random.Random(1), Counter()
    for seed in range(games):
        end = played(bs.deal(bs.CLASSIC, players=4, seed=seed), seed)
        card = rng.choice(list(bs.CLASSIC.pack - end.table))
        wrong = rng.choice(list(end.table))
        caught["false alarms"] += is_refused(end.hands)
        caught["mistyped"] += is_refused(
            [[wrong if c == card else c for c in h] for h in end.hands]
        )
        caught["forgotten"] += is_refused([hand - {card} for hand in end.hands])
    return caught


def seconds_to_load(match):
    text, times = bs.dumps(match), []
    for _ in range(3):
        began = time.process_time()
        bs.loads(text, bs.Match)
        times.append(time.process_time() - began)
    return min(times)


def loading():
    match, seconds = bs.start_match(bs.CLASSIC, players=NAMES, seed=1, games=701), {}
    for game in range(1, 701):
        match = bs.change_players(match, NAMES[game % 2 :])
        match = bs.add_game(match, played(bs.next_game(match), game))
        if game in (70, 700):
            seconds[game] = seconds_to_load(match)
    return f"{seconds[700]:.2f} s, which is {seconds[700] / seconds[70]:.1f} times as long as 70"


def main():
    print("Loading 700 games:", loading())
    print("Refused, of 1,000 classic games:", dict(mistakes_caught()))
    first, three = won_by_the_latecomer(1), won_by_the_latecomer(3)
    for missed in bs.Missed:
        print(f"| {missed.value} | {percent(first[missed])} | {percent(three[missed])} |")


if __name__ == "__main__":
    main()
