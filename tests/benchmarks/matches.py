"""How well the bots play for a match: python -m tests.benchmarks.matches [TABLE] [DEALS]

The tables are `fast`, `search`, `presets` and `speed`. None uses the deals that `fitting` uses.
"""

import random
import sys
from concurrent.futures import ProcessPoolExecutor

import numpy as np

import badam_satti as bs
from badam_satti import adapters, batch, bots
from tests.benchmarks import speed as timing
from tests.helpers import finished

SEED = 2026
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


def in_a_duel(variant, a, b, against, deals, executor=None):
    """The rewards in the games of `a`, and in those of `b`, with four players."""
    ends, table = [], {"against": against, "players": 4, "deals": deals, "seed": SEED}
    bots.duel(variant, a, b, **table, executor=executor, on_game=ends.append)
    points = np.array([bs.score(end).points for end in ends]).reshape(deals, 2, 4, 4)
    return (points if variant.scheme.high_wins else -points).swapaxes(0, 1)


def leads(rewards):
    """The bot's mean lead in each deal."""
    own = rewards.diagonal(axis1=1, axis2=2)
    return (own - (rewards.sum(axis=2) - own) / (rewards.shape[1] - 1)).mean(axis=1)


def wins(rewards):
    """The bot's share of the wins in each deal or match. Those who tie share the win."""
    best = rewards == rewards.max(axis=2, keepdims=True)
    return (best.diagonal(axis1=1, axis2=2) / best.sum(axis=2)).mean(axis=1)


def matches_won(rewards):
    """For each deal, the share won of many matches that are made of it and six random others.

    A deal has a part in seven times as many matches as it begins. So the margin of the mean is
    seven times the usual one.
    """
    rng, won = np.random.default_rng(SEED), []
    for _ in range(max(1, 2_000_000 // len(rewards))):
        others = rng.integers(len(rewards), size=(GAMES_IN_A_MATCH - 1, len(rewards)))
        won.append(wins(rewards + rewards[others].sum(axis=0)))
    return np.mean(won, axis=0)


def whole_matches_won(rewards):
    """The share won of each match, where each deal is in only one."""
    whole = len(rewards) // GAMES_IN_A_MATCH * GAMES_IN_A_MATCH
    return wins(rewards[:whole].reshape(GAMES_IN_A_MATCH, -1, *rewards.shape[1:]).sum(axis=0))


def figure(values, form=".2f", widen=1):
    margin = widen * 1.96 * np.std(values, ddof=1) / np.sqrt(len(values))
    return f"{np.mean(values):{form}} ± {margin:{form.lstrip('+')}}"


def fast(deals=140_000):
    print("| Bot | Opponents | Games won | Matches won | Lead |\n|---|---|---|---|---|")
    for against in bots.heuristic_bot, bots.random_bot:
        for bot in bots.heuristic_bot, bots.points_bot:
            rewards = in_the_engine(bs.BADAM_SAAT, bot, against, 4, deals)
            won = [figure(100 * each(rewards), ".1f") for each in (wins, whole_matches_won)]
            cells = [bot.__name__, against.__name__, *won, figure(leads(rewards), "+.2f")]
            print(f"| {' | '.join(cells)} |", flush=True)


def search(deals=400):
    rivals = bots.SearchBot(aim=bots.Aim.POINTS), bots.points_bot
    with ProcessPoolExecutor() as pool:
        rewards = in_a_duel(bs.BADAM_SAAT, *rivals, bots.heuristic_bot, deals, pool)
    print("| Bot | Games won | Matches won | Lead |\n|---|---|---|---|")
    rows = [np.array([100 * wins(each), 100 * matches_won(each), leads(each)]) for each in rewards]
    for name, row in ("search", rows[0]), ("points", rows[1]), ("difference", rows[0] - rows[1]):
        won = figure(row[0], ".1f"), figure(row[1], ".1f", widen=GAMES_IN_A_MATCH)
        print(f"| {name} | {' | '.join(won)} | {figure(row[2], '+.2f')} |")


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


def speed(deals=200):
    states = [s for seed in range(deals) for s in bs.replay(finished(bs.BADAM_SAAT, seed=seed))]
    calls = [(bs.view(s, s.turn), random.Random(1)) for s in states if not s.is_over]
    found = timing.ratio(
        *(timing.each(bot, calls) for bot in (bots.heuristic_bot, bots.points_bot))
    )
    print(f"Moves a second by points_bot ÷ heuristic_bot's: {found:.2f}")


TABLES = {"fast": fast, "search": search, "presets": presets, "speed": speed}

if __name__ == "__main__":
    for wanted in sys.argv[1:2] or TABLES:
        TABLES[wanted](*map(int, sys.argv[2:]))
