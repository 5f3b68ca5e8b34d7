import numpy as np

import badam_satti as bs
from badam_satti import adapters, batch, bots

GUESSES = 200


def search_bot(view, rng):
    moves = bs.legal_moves(view)
    if len(moves) == 1:
        return moves[0]
    # There is one game for each move and each guess of the hidden cards.
    size = len(moves) * GUESSES
    # Each call has its own engine, so that several threads can use this bot at once.
    games = batch.Games(
        view.variant,
        players=view.players,
        size=size,
        reward=adapters.Reward.POINTS,
        observations=False,
        autoreset=False,
    )
    games.reset({i: bs.sample(view, rng) for i in range(GUESSES)})
    games.copy_from(np.arange(size) % GUESSES)
    actions = np.repeat([adapters.action_of(move) for move in moves], GUESSES)
    totals = np.zeros((size, view.players))
    while not games.done.all():
        rewards, _ = games.step(actions)
        totals += rewards
        actions = games.choose(bots.heuristic_bot)
    leads = totals[:, view.seat] - np.delete(totals, view.seat, axis=1).mean(axis=1)
    return moves[leads.reshape(len(moves), GUESSES).sum(axis=1).argmax()]
