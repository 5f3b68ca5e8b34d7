from functools import cache

import numpy as np

import badam_satti as bs
from badam_satti import adapters, batch, bots

GUESSES = 200


@cache
def engine(variant, players, size):
    return batch.Games(
        variant, players=players, size=size, seed=1, observations=False, autoreset=False
    )


def search_bot(view, rng):
    moves = bs.legal_moves(view)
    if len(moves) == 1:
        return moves[0]
    # There is one game for each move and each guess of the hidden cards.
    size = len(moves) * GUESSES
    games = engine(view.variant, view.players, size)
    games.reset({i: bs.sample(view, rng) for i in range(GUESSES)})
    games.copy_from(np.arange(size) % GUESSES)
    actions = np.repeat([adapters.action_of(move) for move in moves], GUESSES)
    results = np.zeros(size)
    while not games.done.all():
        rewards, _ = games.step(actions)
        results += rewards[:, view.seat]
        actions = games.choose(bots.heuristic_bot)
    return moves[results.reshape(len(moves), GUESSES).sum(axis=1).argmax()]
