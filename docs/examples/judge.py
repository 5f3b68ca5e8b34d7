import numpy as np

import badam_satti as bs
from badam_satti import batch, bots


def far_from_seven(observations, masks):
    """Play the legal card that is farthest from its seven."""
    liking = 1 + abs(np.arange(53, dtype=np.int8) % 13 - 6)
    return (masks * liking).argmax(axis=1)


def judge(policy, deals):
    """The share of games that the policy wins, and its 95% margin."""
    games = batch.Games(bs.CLASSIC, players=4, size=4 * deals, seed=1, autoreset=False)
    number = np.arange(4 * deals)
    games.copy_from(number // 4)  # four copies of each deal
    seat = number % 4  # the policy has another seat in each copy
    won = np.zeros(4 * deals, bool)
    while not games.done.all():
        ours = policy(games.observations, games.masks)
        theirs = games.choose(bots.heuristic_bot)
        rewards, _ = games.step(np.where(games.turn == seat, ours, theirs))
        won |= rewards[number, seat] > 0
    by_deal = won.reshape(deals, 4).mean(axis=1)
    return by_deal.mean(), 1.96 * by_deal.std(ddof=1) / np.sqrt(deals)
