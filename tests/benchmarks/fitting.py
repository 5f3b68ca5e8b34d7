"""Fits the weights of `points_bot`: python -m tests.benchmarks.fitting RULES [ROUNDS]

RULES is a preset or a key of `HOUSE_RULES`. The weights in use come from `badam-saat`, `pai-qi` and
`ristiseiska`. The first has no pass by choice, so its two weights for passing were picked from a
few trials under `free-passes`.

It starts from today's weights, and prints new ones for `bots/_weights.py`. The method is an
evolution strategy. In each round, pairs of players change the weights by opposite random amounts,
and play the same new deals against `heuristic_bot`. The weights then move towards the player of
each pair who had more lead. `strength` measures the result on other deals.
"""

import sys

import attrs
import numpy as np

import badam_satti as bs
from badam_satti import adapters, batch, bots
from badam_satti.batch._choosing import choose_by_heuristic, heuristic_record
from badam_satti.bots._weights import weights_for

SEED = 1
PAIRS, DEALS = 16, 1024
NUDGE = 5  # the standard deviation of the change in a weight
HOUSE_RULES = {
    "several-cards": attrs.evolve(bs.BADAM_SAAT, several_cards=True),
    "free-passes": attrs.evolve(bs.BADAM_SAAT, forced_play=False),
}


def worth_fitting(variant, weights):
    """The names of the weights that can change a move under these rules."""
    may_pass = not variant.forced_play or variant.extra_turn or variant.several_cards
    used = {
        "stop": may_pass,
        "last": may_pass,
        "discard": variant.on_pass is bs.OnPass.DISCARD,
        "give": variant.on_pass is bs.OnPass.GIFT,
    }
    priced = not isinstance(variant.scheme, bs.PlacePoints)
    names = [name for name in weights._fields if used.get(name.split("_")[0], True)]
    return [name for name in names if priced or "points" not in name]


def leads(games, variant, players, candidates):
    """Each candidate's mean lead in new deals. Each two candidates in a row get the same deals."""
    number = np.arange(len(candidates) * DEALS)
    games.reset()
    games.copy_from(number // (2 * DEALS) * (2 * DEALS) + number % DEALS)
    seat, gains = number % DEALS % players, np.zeros((len(number), players))
    records = [heuristic_record(variant, weights) for weights in candidates]
    ours = np.zeros(len(number), np.int64)
    while not games.done.all():
        for at, record in enumerate(records):
            part = slice(at * DEALS, (at + 1) * DEALS)
            arrays = games._games[part], games._seats[part], ours[part]
            choose_by_heuristic(games._rules, record, *arrays)
        gains += games.step(np.where(games.turn == seat, ours, games.choose(bots.heuristic_bot)))[0]
    own = gains[number, seat]
    return (own - (gains.sum(axis=1) - own) / (players - 1)).reshape(-1, DEALS).mean(axis=1)


def fit(variant, weights, rounds):
    players, rng = min(4, variant.max_players), np.random.default_rng(SEED)
    options = {"reward": adapters.Reward.POINTS, "observations": False, "autoreset": False}
    games = batch.Games(
        variant, players=players, size=2 * PAIRS * DEALS, seed=SEED, threads=1, **options
    )
    names = worth_fitting(variant, weights)
    values = np.array([getattr(weights, name) for name in names], float)

    def with_values(values):
        return weights._replace(**dict(zip(names, values.tolist(), strict=True)))

    for done in range(rounds):
        changes = rng.normal(0, NUDGE, (PAIRS, len(names)))
        pairs = [with_values(values + sign * change) for change in changes for sign in (1, -1)]
        gaps = leads(games, variant, players, pairs).reshape(PAIRS, 2) @ [1, -1]
        pace = 1.5 * (1 - done / rounds)  # it slows down, so that luck moves the last rounds less
        values += pace * gaps @ changes / (PAIRS * np.sqrt(np.mean(gaps**2)) or 1)
    return with_values(values.round().astype(int))


def main(name, rounds=60):
    variant = HOUSE_RULES.get(name) or bs.PRESETS[name]
    print(fit(variant, weights_for(variant, bots.Aim.POINTS), int(rounds)))


if __name__ == "__main__":
    main(*sys.argv[1:])
