"""The commands watch, replay and variants."""

import json
import re
import subprocess
from pathlib import Path

import pytest

import badam_satti as bs
from tests.cli.helpers import COMMAND, ONES, saved_game
from tests.helpers import finished, finished_match


@pytest.mark.parametrize("name", bs.PRESETS)
def test_watch_play_and_describe_every_preset(run, name):
    status, out, err = run(f"watch --variant {name} --seed 1")
    assert (status, err, "The game is over." in out, "Place  Player" in out) == (0, "", True, True)
    assert "The game is over." in run(f"play --variant {name} --seed 1 --bot tips", ONES)[1]
    assert run(f"variants {name}")[1] == bs.describe(bs.PRESETS[name]) + "\n"
    assert name in run("variants")[1]


def test_records_replay_and_resume(run):
    state = bs.replay(finished(bs.CLASSIC))[10]
    Path("record.json").write_text(bs.dumps(state).upper(), encoding="utf-16")
    shown = run("replay record.json")[1]
    assert not [card for hand in state.hands for card in hand if str(card) in shown]
    run(f"play --resume record.json --save game.json --seat {state.turn}")
    assert saved_game() == state


def test_any_record_that_loads_takes_can_be_replayed(run):
    Path("match.json").write_text(bs.dumps(finished_match(games=1)).replace("true", "True"))
    assert "Winner of the match" in run("replay match.json")[1]
    assert re.search(
        "moves for Seat 1.*\n(Move|No other move)", run("replay match.json --mistakes 1")[1]
    )


GAMES = [finished(bs.SHORT, seed=seed) for seed in range(3)]
LINES = [bs.dumps(game, one_line=True) for game in GAMES]


def test_replay_shows_every_game_that_simulate_recorded(run):
    run("simulate --deals 2 --variant short --record games.jsonl")
    status, out, _ = run("replay games.jsonl")
    assert (status, re.findall("Game (.)", out)) == (0, list("12345678"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", " \n\n"])
def test_a_game_is_chosen_from_json_lines_however_they_were_saved(run, encoding, line_end):
    Path("games.jsonl").write_bytes(line_end.join(LINES).encode(encoding))
    Path("one.json").write_text(LINES[1])
    assert run("replay games.jsonl --game 2")[1] == "\nGame 2\n" + run("replay one.json")[1]
    for number in (0, 4):
        assert "numbered from 1 to 3" in run(f"replay games.jsonl --game {number}")[2]


def test_json_lines_may_be_larger_than_any_one_record(run):
    Path("games.jsonl").write_text(f"{LINES[0]}{' ' * 100_000}\n" * 400)
    assert run("replay games.jsonl --game 400")[1].count("The game is over.") == 1


@pytest.mark.parametrize(
    ("last", "words"),
    [(LINES[2][:99], "or is cut off"), (bs.dumps(bs.SHORT, one_line=True), "not a 'variant'")],
    ids=["cut off", "rules"],
)
def test_a_bad_line_is_named_and_the_games_before_it_are_shown(run, last, words):
    Path("games.jsonl").write_text("\n".join([*LINES[:2], "", last]))
    status, out, err = run("replay games.jsonl")
    assert (status, out.count("The game is over.")) == (1, 2)
    assert ("games.jsonl: line 4: " in err, words in err) == (True, True)


@pytest.mark.parametrize("cut", [98, 99, LINES[1].index(",") + 1])
def test_a_line_that_was_cut_off_never_gives_a_later_game_its_number(run, cut):
    Path("games.jsonl").write_text("\n".join([LINES[0], LINES[1][:cut], *LINES]))
    status, out, err = run("replay games.jsonl --game 3")
    assert (status, out, "games.jsonl: line 2: " in err) == (1, "", True)


def test_files_that_were_joined_are_replayed_however_each_is_laid_out(run):
    texts = LINES[0], bs.dumps(GAMES[1]), json.dumps(bs.to_dict(GAMES[2]), indent=0)
    Path("all.json").write_bytes(b"".join(f"{text}\n".encode("utf-8-sig") for text in texts))
    Path("games.jsonl").write_text("\n".join(LINES))
    assert run("replay all.json") == run("replay games.jsonl")


def test_a_game_is_shown_before_the_rest_of_its_file_exists():
    line = [*COMMAND, "replay", "/dev/stdin", "--game", "2"]
    with subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as command:
        command.stdin.write("\n".join(LINES * 2).encode())
        command.stdin.flush()
        assert command.wait(timeout=60) == 0
        assert b"Game 2" in command.stdout.read()


def test_a_game_is_chosen_from_a_match(run):
    Path("match.json").write_text(bs.dumps(finished_match(bs.SHORT, 4, games=3)))
    one = run("replay match.json --game 2")[1]
    assert (re.findall("Game (.)", one), one in run("replay match.json")[1]) == (["2"], True)


def test_replay_says_why_an_unfinished_game_has_no_list_of_mistakes(run):
    run("play --seed 1 --save game.json")
    assert "can be listed only when the game is over" in run("replay game.json --mistakes 0")[1]
    assert "Mistakes" not in run("replay game.json")[1]
