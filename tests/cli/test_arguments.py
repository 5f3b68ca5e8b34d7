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


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("", "required"),
        ("watch --players four", "invalid int"),
        ("watch --players 9", "from 3 to 8"),
        ("watch --variant nope\x1b", r"'nope\x1b' is neither"),
        ("watch --variant notes.txt", "notes.txt: the text is not TOML"),
        ("replay missing.json", "missing.json: No such file"),
        ("replay .", "Is a directory"),
        ("replay notes.txt", "not JSON"),
        ("replay rules.json", "this is a rules file"),
        ("play --seat 4", "from 0 to 3"),
        ("play --games 0", "games must be"),
        ("play --save notes.txt", "notes.txt exists"),
        ("play --save . --overwrite", "not an ordinary file"),
        ("play --save no/such.json", "can't save to"),
        ("play --overwrite", "goes with --save"),
        ("play --resume record.json", "add --save"),
        ("play --resume record.json --seed 1", "already sets --seed"),
        ("simulate --bots clever", "not a bot"),
        ("simulate --bots nowhere:bot", "can't load"),
        ("simulate --bots os:sep", "not a bot"),
        ("simulate --bots random tips", "number of bots must be from 3 to 8"),
        ("simulate --bots tips tips tips tips --players 3", "names 4 bots"),
        ("simulate --bots operator:add --players 3", "add in seat"),
        ("simulate --jobs 0", "--jobs must be"),
        ("simulate --bots sys:exit --players 3", "exit in seat"),
        ("simulate --record notes.txt", "notes.txt exists"),
        ("simulate --record new.jsonl --deals 1", "deals must be"),
        ("simulate --duel tips random --bots tips", "from --against"),
        ("simulate --against tips", "goes with --duel"),
        ("play --teams 0,2 1,3", "are for a match"),
        ("play --games 2 --teams 0,2 1", "each seat from 0 to 3 exactly once"),
        ("play --games 2 --teams 0, 2 1, 3", "'0,' is not a team"),
        ("replay record.json --game 2", "there is no game 2"),
        ("play --floor -5", "no total can fall"),
        ("replay record.json --mistakes 4", "from 0 to 3"),
    ],
)
def test_errors_are_one_line_and_change_nothing(run, line, words):
    files = {"notes.txt": "milk, eggs", "rules.json": bs.dumps(bs.SHORT)}
    files["record.json"] = bs.dumps(finished(bs.SHORT))
    for name, text in files.items():
        Path(name).write_text(text)
    status, out, err = run(line)
    assert (bool(status), out, err.count("\n")) == (True, "", 1)
    assert words in err
    assert {path.name: path.read_text() for path in Path().iterdir()} == files


def test_help_and_version(run):
    assert run("--version")[1].startswith("badam-satti 1.")
    assert "--resume FILE" in run("play --help")[1]


def test_a_vendored_copy_needs_no_metadata():
    for package in (bs, attr, attrs):
        shutil.copytree(Path(package.__file__).parent, package.__name__)
    printed = subprocess.check_output([sys.executable, "-S", *COMMAND[1:], "--version"], text=True)
    assert printed == f"badam-satti {bs.__version__}\n"
    assert version("badam-satti") == bs.__version__
