"""Programs written against a release keep checking and running, and its files keep loading."""

import ast
import hashlib
import json
import re
import subprocess
import sys
from importlib.resources import files

import pytest

import badam_satti as bs
from tests.helpers import RELEASED
from tests.test_api import api_lines

RELEASES = ["1_0", "1_1", "1_2"]
RECORDS = [
    line for path in sorted(RELEASED.glob("records_*")) for line in path.read_text().splitlines()
]
# Of each released format's schema and sample records.
CHECKSUMS = {1: "047d9816a084f479", 2: "51e7df08ed81161b", 3: "82ea412c5c209274"}
every_release = pytest.mark.parametrize("release", RELEASES)


def names_in(release):
    return (RELEASED / f"api_{release}.txt").read_text(encoding="utf-8").splitlines()


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True)


@every_release
def test_the_program_runs(release):
    done = python(RELEASED / f"program_{release}.py")
    assert done.stdout == f"{release.replace('_', '.')} still works\n", done.stderr


@pytest.mark.slow
def test_the_programs_check():
    programs = [RELEASED / f"program_{release}.py" for release in RELEASES]
    report = python("-m", "mypy", "--strict", *programs).stdout
    assert report.startswith("Success"), report


def test_the_programs_touch_every_released_name():
    # Enum members are held by the test below.
    lines = [line for line in names_in(RELEASES[-1]) if " = " not in line]
    names = {line.split("(")[0].split(".")[-1] for line in lines}
    programs = "".join(path.read_text() for path in RELEASED.glob("program_*.py"))
    assert names - set(re.findall(r"\w+", programs)) == {"__call__"}


def arguments(line):
    """The positional arguments, and the keyword-only ones, each with its default."""
    signature = re.sub(r"<class '(.*?)'>", r"\1", "(" + (line.partition("(")[2] or ")"))
    found = ast.parse(f"def f{signature}: pass").body[0].args
    keywords = zip(found.kwonlyargs, found.kw_defaults, strict=True)
    positional = [each.arg for each in found.args], list(map(ast.unparse, found.defaults))
    return positional, {name.arg: default and ast.unparse(default) for name, default in keywords}


@every_release
def test_released_names_gain_nothing_but_defaults_and_optional_keywords(release):
    today = {line.split("(")[0]: line for line in api_lines()}
    for line in names_in(release):
        (was, keywords), (now, more) = arguments(line), arguments(today[line.split("(")[0]])
        assert now[0] == was[0], line
        # An argument that was required may become optional, but no default may change or go.
        assert now[1][len(now[1]) - len(was[1]) :] == was[1], line
        assert keywords.items() <= more.items(), line
        assert all(more[name] for name in more.keys() - keywords.keys()), line


@pytest.mark.parametrize("number", CHECKSUMS)
def test_a_released_format_never_changes(number):
    schema = files("badam_satti") / f"schemas/format-{number}.json"
    fixed = [schema, *sorted((RELEASED / f"format-{number}").iterdir())]
    digest = hashlib.sha256("".join(path.read_text("utf-8") for path in fixed).encode())
    assert digest.hexdigest()[:16] == CHECKSUMS[number]


@pytest.mark.parametrize("line", RECORDS, ids=len)
def test_a_stored_record_loads_and_is_written_as_it_was(line):
    kind = getattr(bs, json.loads(line)["kind"].title())
    assert bs.dumps(bs.loads(line, kind), one_line=True) == line


@pytest.mark.parametrize("path", sorted(RELEASED.glob("sitting-*")), ids=lambda path: path.stem)
def test_a_stored_save_replays_and_resumes(path, tmp_path):
    stored, save = path.read_bytes(), tmp_path / "game.json"
    save.write_bytes(stored)
    assert python("-m", "badam_satti", "replay", save).returncode == 0
    command = [sys.executable, "-m", "badam_satti", "play", "--resume", save]
    subprocess.run(command, input=b"quit\n", capture_output=True, check=True)
    assert json.loads(save.read_bytes()) == json.loads(stored)
