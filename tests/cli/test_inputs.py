"""The files that a user names, and the error for a file of the wrong kind."""

import json
from pathlib import Path

import pytest

import badam_satti as bs
from tests.cli.helpers import ONES
from tests.helpers import RELEASED, finished, finished_match


def test_a_rules_file_saved_on_windows(run):
    Path("house.toml").write_text('preset = "short"\r\nextra_turn = true', encoding="utf-16")
    assert "extra turn" in run("variants house.toml")[1]
    assert "Rules: house.toml. Players: 4." in run("watch --variant house.toml")[1]


def test_a_save_of_format_1_opens_for_good(run):
    Path("game.json").write_bytes((RELEASED / "sitting-format-1.json").read_bytes())
    assert "deals next" in run("replay game.json")[1]
    assert "of the match: " in run("play --resume game.json", ONES)[1]


@pytest.mark.parametrize(
    "change",
    [
        {"format": 2},
        {"seat": 9},
        {"seat": "0"},
        {"bot": "os:system"},
        {"game": 1},
        {"more": 1},
        {"SEAT": 1},
        {"match": bs.to_dict(finished_match(games=1))},
    ],
    ids=lambda change: next(iter(change)),
)
def test_a_damaged_save_is_refused_and_left_alone(run, change):
    run("play --seed 1 --save game.json")
    damaged = json.dumps(json.loads(Path("game.json").read_text()) | change)
    Path("game.json").write_text(damaged)
    status, _, err = run("play --resume game.json")
    assert (status, err.startswith("badam-satti: game.json: ")) == (1, True)
    assert Path("game.json").read_text() == damaged


@pytest.fixture
def files(run):
    run("play --seed 1 --save save.json")
    run("simulate --deals 2 --record games.jsonl")
    for name, text in {
        "rules.toml": 'preset = "short"',
        "rules.json": '{"Extra turn": true}',
        "variant.json": bs.dumps(bs.SHORT),
        "state.json": bs.dumps(finished(bs.SHORT)),
        "match.json": bs.dumps(finished_match(games=1)) + " " * 70_000,  # too long for rules
        "score.json": bs.dumps(bs.score(finished(bs.SHORT))),
        "result.json": run("simulate --deals 2 --json")[1],
    }.items():
        Path(name).write_text(text)


@pytest.mark.usefixtures("files")
def test_a_file_of_the_wrong_kind_is_told_what_it_is_and_which_command_takes_it(run):
    for_rules, for_a_game = ["variants", "watch --variant"], ["play --resume", "replay"]
    for name, commands, words in [
        ("rules.toml", for_a_game, "this is a rules file. 'badam-satti variants'"),
        ("rules.json", for_a_game, "this is a rules file. 'badam-satti variants'"),
        ("variant.json", for_a_game, "this is a rules file. 'badam-satti variants'"),
        ("save.json", for_rules, "this is a saved game. 'badam-satti replay'"),
        ("state.json", for_rules, "this is the record of a game. 'badam-satti replay'"),
        ("match.json", for_rules, "this is the record of a match. 'badam-satti replay'"),
        ("games.jsonl", [*for_rules, "play --resume"], "this file holds several games. 'badam"),
        ("score.json", for_rules + for_a_game, "this is a record of the kind 'score'"),
        ("result.json", for_rules + for_a_game, "this is a result from 'simulate --json'"),
    ]:
        for command in commands:
            status, out, err = run(f"{command} {name}")
            assert (status, out) == (1, "")
            assert err.startswith(f"badam-satti: {name}: {words}")


@pytest.mark.parametrize(
    ("command", "text", "words"),
    [
        ("variants", '// ours\n{"preset": "short"}', "remove the comment on line 1"),
        ("replay", "# ours\n" + bs.dumps(finished(bs.SHORT)), "remove the comment on line 1"),
        ("replay", "\n", "this file is empty"),
        ("replay", '{"name": "ours"}', "this is not a saved game or a record"),
    ],
    ids=["rules", "record", "empty", "other"],
)
def test_a_file_that_cannot_be_read_is_told_why(run, command, text, words):
    Path("file.json").write_text(text)
    assert words in run(f"{command} file.json")[2]
