"""The simulate command."""

import json
import signal
import subprocess
from pathlib import Path

import pytest

import badam_satti as bs
from badam_satti import bots
from tests.cli.helpers import COMMAND, terminal


def test_simulate_shows_progress_and_stops_cleanly():
    with terminal("simulate --deals 100000000 --jobs 2") as screen:
        screen.expect_exact("100 of 100,000,000 deals")
        screen.sendintr()
        rest = screen.read()
    assert (screen.signalstatus, "Traceback" in rest) == (signal.SIGINT, False)


def test_simulate_runs_a_users_bot_alike_on_any_number_of_jobs():
    Path("mine.py").write_text(
        "import badam_satti\ndef bot(v, r): return badam_satti.legal_moves(v)[0]"
    )
    line = "simulate --bots mine:bot tips --players 3 --deals 20 --seed 1 --json --jobs"
    one, two = (subprocess.check_output([*COMMAND, *line.split(), jobs]) for jobs in "12")
    assert one == two
    assert [each["name"] for each in json.loads(one)["standings"]] == ["mine:bot", "tips", "tips"]


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_workers_end_with_the_command(number):
    Path("mine.py").write_text("import os, time\ndef bot(v, r): os.write(1, b'.'); time.sleep(600)")
    line = "simulate --bots mine:bot --players 3 --jobs 2"
    with subprocess.Popen([*COMMAND, *line.split()], stdout=subprocess.PIPE) as command:
        assert command.stdout.read(2) == b".."
        command.send_signal(number)
        # The pipe closes only once every worker has gone.
        assert command.communicate(timeout=60)[0] == b""


def test_a_second_run_cannot_take_the_name_of_a_record_that_has_no_game_yet(run):
    Path("mine.py").write_text("import os, time\ndef bot(v, r): os.write(1, b'.'); time.sleep(600)")
    line = "simulate --bots mine:bot --players 3 --record games.jsonl"
    with subprocess.Popen([*COMMAND, *line.split()], stdout=subprocess.PIPE) as first:
        assert first.stdout.read(1) == b"."
        status, _, err = run("simulate --deals 2 --record games.jsonl")
        first.terminate()
    assert (status, "games.jsonl exists" in err) == (1, True)
    assert not Path("games.jsonl").exists()


def test_games_can_be_recorded_into_a_pipe():
    line = "simulate --variant short --deals 2 --record /dev/stdout"
    assert subprocess.check_output([*COMMAND, *line.split()]).count(b'"kind": "state"') == 8


def test_with_games_each_deal_is_a_match_as_in_the_library(run):
    out = run("simulate --variant short --duel tips random --deals 2 --games 3 --seed 1")[1]
    pair, names = (bots.tips_bot, bots.random_bot), ["tips", "random"]
    same = {"players": 4, "deals": 2, "games": 3, "seed": 1, "names": names}
    assert out == f"{bots.duel(bs.SHORT, *pair, against=bots.heuristic_bot, **same)}, seed 1\n"


def test_a_duel_and_its_games(run):
    out = run("simulate --duel heuristic tips --deals 3 --seed 1 --record games.jsonl --json")[1]
    assert set(json.loads(out)) >= {"wins", "standings"}
    games = list(map(bs.loads, Path("games.jsonl").read_text().splitlines()))
    assert (len(games), all(game.is_over for game in games)) == (24, True)
