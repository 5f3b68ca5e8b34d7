"""Speed and memory, each beside its peer: python -m tests.benchmarks.speed

A timed figure is the median, over 21 rounds, of the ratio of two runs made back to back.
"""

import gc
import os
import platform
import random
import subprocess
import sys
import tempfile
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from statistics import median

import pyspiel

import badam_satti as bs
from badam_satti import adapters, bots
from tests.benchmarks.release import released, replayed
from tests.helpers import finished, finished_match

CHOOSE = random.Random(1).choice


def each(function, calls):
    """A measure: the seconds that one of these calls takes."""

    def measure():
        began = time.perf_counter()
        for arguments in calls:
            function(*arguments)
        return (time.perf_counter() - began) / len(calls)

    return measure


def ratio(top, bottom, rounds=21):
    top(), bottom()
    return median(top() / bottom() for _ in range(rounds))


def best(measure):
    return min(measure() for _ in range(5))


def random_games(starts, legal, step):
    """A measure: the seconds for one move of these games, with new choices on each run."""
    choose = CHOOSE

    def measure():
        made, began = 0, time.perf_counter()
        for state in starts:
            while moves := legal(state):
                state = step(state, choose(moves))
                made += 1
        return (time.perf_counter() - began) / made

    return measure


def moves_of(preset, library=bs):
    variant = library.PRESETS[preset]
    players = min(4, variant.max_players)
    starts = [library.deal(variant, players=players, seed=seed) for seed in range(400)]
    return random_games(starts, library.legal_moves, library.apply_move)


def through_views(library, **rules):
    """A measure: the seconds for one move at a table of six, chosen from the mover's view."""
    starts = [library.deal(library.Variant(**rules), players=6, seed=seed) for seed in range(200)]
    view, legal = library.view, library.legal_moves
    return random_games(starts, lambda s: legal(view(s, s.turn)), library.apply_move)


def decisions_of(library, their_bots):
    """A measure: the seconds for one search, at the same moments of two classic games."""
    games = [replayed(library, finished(bs.CLASSIC, seed=seed), seed) for seed in range(2)]
    states = [s for game in games for s in game if len(library.legal_moves(s)) > 1]
    choices = [(library.view(s, s.turn), random.Random(1)) for s in states]
    return each(their_bots.SearchBot(), choices[::4])


def in_place(state, action):
    state.apply_action(action)
    return state


def hearts(step=pyspiel.State.child):
    game, rng, starts = pyspiel.load_game("hearts"), random.Random(1), []
    for _ in range(400):
        state = game.new_initial_state()
        while state.is_chance_node():
            state.apply_action(rng.choice(state.legal_actions()))
        starts.append(state)
    return lambda: random_games([s.clone() for s in starts], pyspiel.State.legal_actions, step)()


def turns_of(end):
    return [(s, turn.move) for s, turn in zip(bs.replay(end), end.history, strict=False)]


def longest_game():
    """Eight players who pass whenever they may."""
    state = bs.deal(bs.Variant(forced_play=False, end=bs.End.PLAY_OUT), players=8, seed=1)
    while moves := bs.legal_moves(state):
        state = bs.apply_move(state, moves[-1])
    return turns_of(state)


def observing(states):
    return each(lambda s: adapters.observation(bs.view(s, s.turn)), [(s,) for s in states])


def ordinary(turns, passes):
    """The passes, or else the cards that leave their player in the game, many times over."""
    kept = [(s, move) for s, move in turns if (move is bs.PASS) == passes]
    kept = [(s, move) for s, move in kept if passes or len(s.hands[s.turn]) > 1]
    return each(bs.apply_move, kept * (5000 // len(kept)))


def bytes_for_each(make):
    make()  # fill the caches first
    gc.collect()
    tracemalloc.start()
    kept = make()
    gc.collect()
    size = tracemalloc.get_traced_memory()[0] - sys.getsizeof(kept)
    tracemalloc.stop()
    return size / len(kept)


def python(code, cache):
    env = os.environ | {"PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}
    return each(lambda: subprocess.run([sys.executable, "-c", code], check=True, env=env), [()])


def figures():
    classic, before = moves_of("classic"), moves_of("classic", released())
    yield "Classic moves a second ÷ release 1.3's", "at least 0.95", ratio(before, classic)
    search, before = decisions_of(bs, bots), decisions_of(released(), released(".bots"))
    yield "Search decisions a second ÷ release 1.3's", "at least 0.95", ratio(before, search)
    for packs, target in ("one pack", "at least 0.95"), ("two packs", "at least 0.7"):
        now, before = (through_views(lib, two_packs="two" in packs) for lib in (bs, released()))
        yield f"Moves through views, {packs} ÷ release 1.3's", target, ratio(before, now)
    yield "Classic moves ÷ `hearts` with `child()`", "", ratio(hearts(), classic)
    yield "Classic moves ÷ `hearts` with `apply_action`", "", ratio(hearts(in_place), classic)
    yield "Classic moves a second", "", round(1 / best(classic), -4)
    games = each(lambda seed: bs.score(finished(bs.CLASSIC, seed=seed)), [(s,) for s in range(400)])
    yield "Random classic games a second, dealt and scored", "", round(1 / best(games), -2)
    speeds = {name: ratio(classic, moves_of(name)) for name in bs.PRESETS if name != "classic"}
    slowest = min(speeds, key=speeds.get)
    yield f"The slowest preset ({slowest}) ÷ classic", "at least 0.5", speeds[slowest]

    long = longest_game()
    quarter = len(long) // 4
    for kind in ("card", "pass"):
        early, late = (
            ordinary(part, kind == "pass") for part in (long[1:quarter], long[-quarter:])
        )
        name = f"A late {kind} in a {len(long)}-move game ÷ an early {kind}"
        yield name, "at most 2", ratio(late, early)

    def mid_games():
        return [bs.replay(finished(bs.CLASSIC, seed=seed))[30] for seed in range(1000)]

    yield (
        "Bytes for each mid-game state, one from each game",
        "at most 1,000",
        bytes_for_each(mid_games),
    )
    with tempfile.TemporaryDirectory() as cache:
        imports = ratio(python("import badam_satti", cache), python("import attrs", cache))
    yield "Starting Python with badam_satti ÷ attrs alone", "at most 2", imports

    a_move = each(
        bs.apply_move, [t for seed in range(200) for t in turns_of(finished(bs.CLASSIC, seed=seed))]
    )
    views = each(bs.view, [(state, state.turn) for state, _ in long[-quarter:]] * 80)
    yield "A view late in that long game, in classic moves", "at most 2", ratio(views, a_move)
    states = [s for seed in range(100) for s, _ in turns_of(finished(bs.CLASSIC, seed=seed))]
    yield (
        "An observation with its view, in classic moves",
        "at most 12",
        ratio(observing(states), a_move),
    )
    early, late = ([s for s, _ in part] * 20 for part in (long[1:quarter], long[-quarter:]))
    yield (
        "A late observation in that long game ÷ an early one",
        "about 1",
        ratio(observing(late), observing(early)),
    )
    for players in (4, 8):
        rng = random.Random(1)
        seen = [bs.view(bs.replay(finished(bs.CLASSIC, players, s))[12], 0) for s in range(10)]
        draws = each(bs.sample, [(view, rng) for view in seen for _ in range(100)])
        deals = each(
            lambda n, seed: bs.deal(bs.CLASSIC, players=n, seed=seed),
            [(players, s) for s in range(500)],
        )
        yield f"A repeated sample at {players} players, in deals", "at most 3", ratio(draws, deals)

    usual, tenfold = ([(bs.dumps(finished_match(players=4, games=n)), bs.Match)] for n in (10, 100))
    yield (
        "Loading a 100-game match ÷ a 10-game one",
        "about 10",
        ratio(each(bs.loads, tenfold), each(bs.loads, usual * 10)),
    )

    def arena(pool):
        table = [bots.heuristic_bot] * 4
        return each(
            lambda: bots.compare(bs.CLASSIC, table, deals=1500, seed=1, executor=pool), [()]
        )

    with ProcessPoolExecutor(2) as pool:
        yield (
            "Arena games a second, two processes ÷ one",
            "at least 1.7",
            ratio(arena(None), arena(pool)),
        )


def main():
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores\n")
    print("| Figure | Target | Measured |\n|---|---|---|")
    for name, target, value in figures():
        print(f"| {name} | {target} | {value:,.{0 if value > 100 else 2}f} |", flush=True)


if __name__ == "__main__":
    main()
