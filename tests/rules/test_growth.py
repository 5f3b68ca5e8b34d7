"""Time and memory grow no faster than the job. Work is counted in calls, never timed."""

import subprocess
import sys
import tracemalloc
from functools import cache

import pytest

import badam_satti as bs
from badam_satti import adapters
from badam_satti._model.values import Remembered
from badam_satti._rules import legal
from tests.helpers import finish

ENDLESS = bs.Variant(max_players=52, forced_play=False, pass_limit=1000, end=bs.End.PLAY_OUT)


@cache
def everyone_passes(players, moves):
    state = bs.deal(ENDLESS, players=players, seed=1)
    for _ in range(moves):
        state = bs.apply_move(state, bs.legal_moves(state)[-1])
    return state


def peak_bytes(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def calls(work):
    """How many functions, built-in ones too, the work calls."""
    made = [0]

    def count(*_):
        made[0] += 1

    sys.setprofile(count)
    try:
        work()
    finally:
        sys.setprofile(None)
    return made[0]


LOOKING_BACK = {
    "undo": bs.undo,
    "odds": lambda state: bs.odds(bs.view(state, 0)),
    "follow_move": lambda state: bs.follow_move(bs.view(state, 0), bs.PASS),
    "observation": lambda state: adapters.observation(bs.view(state, 0)),
}


@pytest.mark.parametrize("name", LOOKING_BACK)
def test_looking_back_takes_memory_in_line_with_the_record(name):
    short, long = everyone_passes(8, 8000), everyone_passes(32, 32_000)
    assert peak_bytes(lambda: LOOKING_BACK[name](short)) < 1 << 20
    assert peak_bytes(lambda: LOOKING_BACK[name](long)) < 4 << 20


def test_the_lists_of_moves_stay_bounded(monkeypatch):
    monkeypatch.setattr(Remembered, "_MOST", 10)
    legal._listed.__self__.clear()
    for seed in range(3):
        state = bs.deal(bs.CLASSIC, players=3, seed=seed)
        while moves := bs.legal_moves(state):
            assert len(legal._listed.__self__) <= 10
            state = bs.apply_move(state, moves[0])


def test_a_long_view_loads_in_line_with_its_size():
    def work(players):
        text = bs.dumps(bs.view(everyone_passes(players, 100 * players), 0))
        return calls(lambda: bs.loads(text, bs.View)) / len(text)

    assert work(32) < 1.2 * work(8)


@pytest.mark.parametrize("kind", [bs.Match, bs.Scoreboard])
def test_a_long_sheet_loads_in_line_with_its_games(kind):
    def work(games):
        sheet = evening_of(games)
        text = bs.dumps(sheet if kind is bs.Match else bs.scoreboard(sheet))
        return calls(lambda: bs.loads(text, kind)) / games

    assert work(120) < 1.05 * work(30)


@cache
def evening_of(games):
    tiny = bs.Variant(ranks=[7], min_players=2, max_players=2)
    match = bs.start_match(tiny, players=["a", "b"], seed=1, games=games + 1)
    for game in range(games):
        table = ["a", "bcd"[game % 3]]
        match = bs.change_players(match, table, joining=table)
        match = bs.add_game(match, finish(bs.next_game(match)))
    return match


@pytest.mark.parametrize("filler", ["[],", "[[[[]]]],", '{"":0},', "True,", '"]]",'])
@pytest.mark.slow
def test_the_largest_junk_is_refused_in_modest_memory(filler):
    text = "[" + filler * ((16 << 20) // len(filler) - 1) + "0]"
    code = (
        "import resource, sys; resource.setrlimit(resource.RLIMIT_AS, (512 << 20,) * 2)\n"
        "import badam_satti; badam_satti.loads(sys.stdin.read())"
    )
    done = subprocess.run([sys.executable, "-c", code], input=text, text=True, capture_output=True)
    assert "BadamSattiError" in done.stderr.splitlines()[-1]


def test_an_observation_does_no_more_late_in_a_game_than_early():
    early, late = (bs.view(everyone_passes(8, moves), 0) for moves in (8, 8000))
    adapters.observation(early)
    assert calls(lambda: adapters.observation(late)) == calls(lambda: adapters.observation(early))
