"""How well the bots play for a match: python -m tests.benchmarks.matches [TABLE] [DEALS]

The tables are `fast`, `search` and `presets`. None uses the deals that `fitting` uses.
"""

import sys
from concurrent.futures import ProcessPoolExecutor

import numpy as np

import badam_satti as bs
from badam_satti import adapters, batch, bots
from tests.benchmarks.strength import BOTS, SEED, percent

GAMES_IN_A_MATCH = 7

# Each `rewards` here is by deal, game and seat, and more is better. In game `s` of a deal, the bot
# that we measure has seat `s`.


def in_the_engine(variant, bot, against, players, deals):
    options = {"reward": adapters.Reward.POINTS, "observations": False, "autoreset": False}
    games = batch.Games(variant, players=players, size=deals * players, seed=SEED, **options)
    number = np.arange(deals * players)
    games.copy_from(number // players)
    rewards = np.zeros((len(number), players))
    while not games.done.all():
        ours = games.turn == number % players
        rewards += games.step(np.where(ours, games.choose(bot), games.choose(against)))[0]
    return rewards.reshape(deals, players, players)


def in_a_duel(variant, a, b, against, deals):
    """The rewards in the games of `a`, and in those of `b`, with four players."""
    ends, table = [], {"against": against, "players": 4, "deals": deals, "seed": SEED}
    bots.duel(variant, a, b, **table, on_game=ends.append)
    points = np.array([bs.score(end).points for end in ends]).reshape(deals, 2, 4, 4)
    return (points if variant.scheme.high_wins else -points).swapaxes(0, 1)


def leads(rewards):
    """The bot's mean lead in each deal."""
    own = rewards.diagonal(axis1=1, axis2=2)
    return (own - (rewards.sum(axis=2) - own) / (rewards.shape[1] - 1)).mean(axis=1)


def wins(rewards):
    """The bot's share of the wins in each deal. Those who tie share the win."""
    best = rewards == rewards.max(axis=2, keepdims=True)
    return (best.diagonal(axis1=1, axis2=2) / best.sum(axis=2)).mean(axis=1)


def figure(values, form=".2f"):
    margin = 1.96 * np.std(values, ddof=1) / np.sqrt(len(values))
    return f"{np.mean(values):{form}} ± {margin:{form.lstrip('+')}}"


def print_wins(bot, against, deals):
    """A row of the guide's table: the bot, its opponents, games won, matches won, and deals."""
    table, cells = [BOTS[bot]] + [BOTS[against]] * 3, []
    with ProcessPoolExecutor() as pool:
        for games in 1, GAMES_IN_A_MATCH:
            options = {"deals": deals, "seed": SEED, "games": games, "executor": pool}
            cells.append(percent(bots.compare(bs.BADAM_SAAT, table, **options).standings[0].wins))
    print(f"| {bot} | {against} | {' | '.join(cells)} | {deals:,} |", flush=True)


def fast(deals=3000):
    for bot, against in ("points", "heuristic"), ("heuristic", "random"), ("points", "random"):
        print_wins(bot, against, deals)


def search(deals=80):
    print_wins("search for points", "heuristic", deals)


def presets(deals=10_000):
    print("| Rules | Against the heuristic | Against random players |\n|---|---|---|")
    for name, variant in bs.PRESETS.items():
        players, gains = min(4, variant.max_players), []
        for against in bots.heuristic_bot, bots.random_bot:
            ours, theirs = (
                leads(in_the_engine(variant, bot, against, players, deals))
                for bot in (bots.points_bot, bots.heuristic_bot)
            )
            gains.append(figure(ours - theirs, "+.2f"))
        print(f"| {name} | {' | '.join(gains)} |", flush=True)


TABLES = {"fast": fast, "search": search, "presets": presets}

if __name__ == "__main__":
    for wanted in sys.argv[1:2] or TABLES:
        TABLES[wanted](*map(int, sys.argv[2:]))
