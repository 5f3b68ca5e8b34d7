"""Help, and the errors that wrong arguments get."""

import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import attr
import attrs
import pytest

import badam_satti as bs
from tests.cli.helpers import COMMAND
from tests.helpers import finished

WRONG_ARGUMENTS = {
    "": "required",
    "watch --players 9": "from 3 to 8",
    "watch --variant nope\x1b": r"'nope\x1b' is neither",
    "watch --players four": "a number, or all the names",
    "watch --players Asha Ravi Asha": "'Asha' twice",
    "play --players Asha Ravi Meena --seat asha": "'asha', who is not playing",
    "watch --language xx": "unknown language 'xx'",
    "play --seat 4": "from 0 to 3",
    "play --games 0": "games must be",
    "play --floor -5": "no total can fall",
    "play --overwrite": "goes with --save",
    "play --save .badam-satti-saturday.json": "the name of a draft",
    "play --resume record.json": "add --save",
    "play --resume record.json --seed 1": "sets --seed",
    "play --resume record.json --save new.json --seat 4": "from 0 to 3",
    "play --teams 0,2 1,3": "need --games",
    "play --games 2 --teams 0,2 1": "each seat from 0 to 3 exactly once",
    "play --games 2 --teams 0, 2 1, 3": "'0,' is not a team",
    "simulate --players four": "invalid int",
    "simulate --bots clever --players 3": "not a bot",
    "simulate --bots nowhere:bot --players 3": "can't load",
    "simulate --bots os:sep --players 3": "not a bot",
    "simulate --bots random tips": "number of bots must be from 3 to 8",
    "simulate --bots tips tips tips tips --players 3": "names 4 bots",
    "simulate --jobs 0": "--jobs must be",
    "simulate --games 0": "--games must be",
    "simulate --record new.jsonl --deals 1": "--deals must be",
    "simulate --duel tips random --bots tips": "from --against",
    "simulate --against tips": "goes with --duel",
}
WRONG_INPUT = {
    "watch --variant notes.txt": "notes.txt: the text is not TOML",
    "replay missing.json": "missing.json: No such file",
    "replay .": "Is a directory",
    "replay notes.txt": "not JSON",
    "replay rules.json": "this is a rules file",
    "replay record.json --game 2": "there is no game 2",
    "replay record.json --mistakes 4": "from 0 to 3",
    "replay record.json --mistakes Asha": "'Asha', who is not playing",
    "play --save notes.txt": "notes.txt exists",
    "play --save . --overwrite": "not an ordinary file",
    "play --save no/such.json": "can't save to",
    "simulate --bots operator:add --players 3 --record new.jsonl": "add in seat",
    "simulate --bots sys:exit --players 3": "exit in seat",
    "simulate --record notes.txt": "notes.txt exists",
}


@pytest.mark.parametrize(("line", "words"), (WRONG_ARGUMENTS | WRONG_INPUT).items())
def test_errors_are_one_line_and_change_nothing(run, line, words):
    files = {"notes.txt": "milk, eggs", "rules.json": bs.dumps(bs.SHORT)}
    files["record.json"] = bs.dumps(finished(bs.SHORT))
    for name, text in files.items():
        Path(name).write_text(text)
    status, out, err = run(line)
    assert (status, out, err.count("\n")) == (2 if line in WRONG_ARGUMENTS else 1, "", 1)
    assert words in err
    assert {path.name: path.read_text() for path in Path().iterdir()} == files


def test_help_and_version(run):
    assert run("--version")[1] == f"badam-satti {bs.__version__}\n"
    assert "--resume FILE" in run("play --help")[1]


def test_a_vendored_copy_needs_no_metadata():
    for package in (bs, attr, attrs):
        shutil.copytree(Path(package.__file__).parent, package.__name__)
    printed = subprocess.check_output([sys.executable, "-S", *COMMAND[1:], "--version"], text=True)
    assert printed == f"badam-satti {bs.__version__}\n"
    assert version("badam-satti") == bs.__version__
