"""The batch engine, beside OpenSpiel and beside pure Python: python -m tests.benchmarks.batch

All times are CPU time, except in the rows about threads.
"""

import random
import time
from itertools import cycle

import numpy as np
import pyspiel

import badam_satti as bs
from badam_satti import batch, bots
from badam_satti.adapters import pettingzoo
from tests.benchmarks.release import released
from tests.benchmarks.speed import best, ratio

SIZE = 1024


def timed(job, items, repeats=1):
    """A measure: the seconds for one of the items that a job deals with."""

    def measure():
        began = time.process_time()
        for _ in range(repeats):
            job()
        return (time.process_time() - began) / repeats / items

    return measure


def engine(variant, size=SIZE, steps=150, module=batch, clock=time.process_time, **options):
    """A measure: the seconds for one move. Picking the random actions is not timed."""
    games = module.Games(variant, players=min(4, variant.max_players), size=size, seed=1, **options)
    rng = np.random.default_rng(1)
    liking = [rng.integers(1, 256, (size, 53), np.uint8) for _ in range(7)]

    def measure():
        spent = 0
        for step in range(steps):
            actions = (games.masks * liking[step % 7]).argmax(axis=1)
            began = clock()
            games.step(actions)
            spent += clock() - began
        return spent / steps / size

    return measure


def crazy_eights():
    """A measure: the seconds for one move with its tensor. Picking the actions is not timed."""
    game, rng, scripts = pyspiel.load_game("crazy_eights"), random.Random(1), []
    for _ in range(25):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
        scripts.append([(each.player >= 0, each.action) for each in state.full_history()])

    def replay():
        for script in scripts:
            state = game.new_initial_state()
            for is_move, action in script:
                if is_move:
                    state.observation_tensor()
                    state.legal_actions()
                state.apply_action(action)

    return timed(replay, sum(is_move for script in scripts for is_move, _ in script))


def environment():
    env, rng = pettingzoo.env(), random.Random(1)

    def measure():
        steps, began = 0, time.process_time()
        for seed in range(20):
            env.reset(seed=seed)
            while not (last := env.last())[2]:
                env.step(rng.choice(last[0]["action_mask"].nonzero()[0]))
                steps += 1
        return (time.process_time() - began) / steps

    return measure


def heuristic_games(**options):
    """A measure: the seconds for one whole game on the engine."""
    games = batch.Games(bs.CLASSIC, players=4, size=SIZE, seed=1, **options)

    def measure():
        ended, began = 0, time.process_time()
        for _ in range(300):
            ended += np.count_nonzero(games.step(games.choose(bots.heuristic_bot))[1])
        return (time.process_time() - began) / ended

    return measure


def rate(measure):
    return f"{float(f'{1 / best(measure):.2g}'):,.0f}"


def print_stepping():
    peer, classic = crazy_eights(), engine(bs.CLASSIC)
    presets = {name: ratio(peer, engine(variant), 5) for name, variant in bs.PRESETS.items()}
    slowest = min(presets, key=presets.get)
    large = {"size": 65_536, "steps": 10, "clock": time.perf_counter}
    rows = {
        "OpenSpiel's C++ `crazy_eights`, with its tensor": peer,
        "Our PettingZoo environment": environment(),
        "`batch.Games`, classic": classic,
        "`batch.Games`, classic, with `copy=False`": engine(bs.CLASSIC, copy=False),
        f"`batch.Games`, the slowest preset ({slowest})": engine(bs.PRESETS[slowest]),
        "`batch.Games`, classic, with no observations": engine(bs.CLASSIC, observations=False),
        "The same, with `copy=False`": engine(bs.CLASSIC, observations=False, copy=False),
        "65,536 classic games, one thread": engine(bs.CLASSIC, threads=1, **large),
        "65,536 classic games, two threads": engine(bs.CLASSIC, threads=2, **large),
        "The same two threads, with `copy=False`": engine(
            bs.CLASSIC, threads=2, copy=False, **large
        ),
    }
    print("| What steps | Steps a second | Times `crazy_eights` |\n|---|---|---|")
    for name, measure in rows.items():
        times = 1 if measure is peer else ratio(peer, measure)
        print(f"| {name} | {rate(measure)} | {times:.3g} |", flush=True)


def print_jobs():
    table = [bots.heuristic_bot] * 4
    starts = [bs.deal(bs.CLASSIC, players=4, seed=seed) for seed in range(SIZE)]
    next_start = cycle(starts).__next__
    peer = timed(lambda: bots.play_game(next_start(), table, seed=1), 1, 30)
    middles = [bs.replay(bots.play_game(start, table, seed=1))[25] for start in starts]
    games = batch.Games(bs.CLASSIC, players=4, size=SIZE, seed=1)
    games.reset(middles)
    for _ in range(5):
        games.step(games.choose(bots.heuristic_bot))
    sources = np.random.default_rng(1).permutation(SIZE)
    rows = {
        "Heuristic games, by `play_game`": ("", peer),
        "Heuristic games, by `choose` and `step`": ("60", heuristic_games()),
        "The same, with no observations": ("", heuristic_games(observations=False)),
        "Games copied by `copy_from`": ("1,000", timed(lambda: games.copy_from(sources), SIZE, 99)),
        "Different mid-game states, by `reset`": ("50", timed(lambda: games.reset(middles), SIZE)),
    }
    print("\n| Job | A second | Times `play_game` | Target |\n|---|---|---|---|")
    for name, (target, measure) in rows.items():
        times = 1 if measure is peer else ratio(peer, measure)
        print(f"| {name} | {rate(measure)} | {times:,.0f} | {target} |", flush=True)

    classic = engine(bs.CLASSIC)
    print(f"\n`hands()` costs {ratio(timed(games.hands, SIZE, 150), classic):.2f} steps.")


def print_release():
    # Numba is slower with a dtype that equals one it has met but is another object. That would
    # count against whichever engine came second, so both get the same objects.
    for name in "GAME", "SEAT", "GENERATOR":
        setattr(released(".batch._games"), name, getattr(batch._games, name))
    old, version = engine(released().CLASSIC, module=released(".batch")), released().__version__
    for copy in False, True:
        share = ratio(old, engine(bs.CLASSIC, copy=copy))
        print(f"With copy={copy}, classic steps at {share:.2f} of the rate of release {version}.")


if __name__ == "__main__":
    print_stepping()
    print_jobs()
    print_release()
