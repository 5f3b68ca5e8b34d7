import numpy as np

import badam_satti as bs
from badam_satti import adapters, batch, bots

SIZE, STEPS = 512, 160


def by_suit(observations):
    """For each suit, its 13 cards in the hand and then its 13 on the table."""
    blocks = np.asarray(observations, np.float32).reshape(-1, 2, 4, 13)
    return blocks.transpose(0, 2, 1, 3).reshape(-1, 26)


def scores(weights, seen, masks):
    """One linear policy serves every suit. A pass is never a choice in the classic game."""
    cards = (seen @ weights).reshape(-1, 52)
    return np.where(masks, np.pad(cards, [(0, 0), (0, 1)]), -np.inf)


def train(rounds):
    """The policy plays every seat, and learns by REINFORCE."""
    games, rng = batch.Games(bs.CLASSIC, players=4, size=SIZE, seed=1), np.random.default_rng(1)
    weights = np.zeros((26, 13), np.float32)
    for _ in range(rounds):
        steps = []
        for _ in range(STEPS):
            seen, seat = by_suit(games.observations[:, :104]), games.turn
            liking = np.exp(scores(weights, seen, games.masks))
            running = liking.cumsum(axis=1)
            actions = (running >= (1 - rng.random((SIZE, 1))) * running[:, -1:]).argmax(axis=1)
            nudge = -liking / running[:, -1:]
            nudge[np.arange(SIZE), actions] += 1
            rewards, done = games.step(actions)
            steps.append((seen, seat, nudge[:, :52], rewards, done))
        result = np.zeros((SIZE, 4), np.float32)
        for seen, seat, nudge, rewards, done in reversed(steps):  # each game's end pays its moves
            result[done] = rewards[done]
            weights += (
                0.003 * seen.T @ (nudge * result[np.arange(SIZE), seat, None]).reshape(-1, 13)
            )
    return weights


def wins(weights, deals):
    def choose(observation, mask):
        return scores(weights, by_suit(observation[:104]), mask).argmax()

    table = [adapters.policy_bot(choose)] + [bots.random_bot] * 3
    return bots.compare(bs.CLASSIC, table, deals=deals, seed=1).standings[0].wins
