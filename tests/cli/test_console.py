"""Output to terminals, pipes and closed streams."""

import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import badam_satti as bs
from badam_satti._cli import console
from tests.cli.helpers import COMMAND


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_pipe_carries_utf_8_whatever_the_locale(encoding):
    line = [*COMMAND, "play", "--seed", "1", "--language", "hi"]
    env = os.environ | {"PYTHONIOENCODING": encoding}
    out = subprocess.check_output(line, env=env, input="नियम\n".encode() + b"\xff\n").decode()
    assert "7♥" in out
    assert out.count(bs.describe(bs.CLASSIC, language="hi")) == 2


def test_a_closed_pipe_is_no_error_to_report():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "watch"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_windows_gets_double_quotes_and_fewer_workers(run, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert console.as_argument(Path("my game.json")) == '"my game.json"'
    assert "from 1 to 61" in run("simulate --jobs 62")[2]


def test_colour_can_be_forced(run, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    for no_color, coloured in (("", True), ("1", False)):
        monkeypatch.setenv("NO_COLOR", no_color)
        assert ("\x1b[" in run("watch")[1]) == coloured


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("watch >&-", 1),
        ("play <&-", 0),
        ("simulate --deals 2 2>&-", 0),
        ("watch --players 1 2>&-", 2),
        ("watch --players 1 2>/dev/full", 2),
        ("variants >/dev/full", 1),
        ("--help >/dev/full", 1),
    ],
)
def test_closed_and_full_streams(line, status):
    env = os.environ | {"PYTHONUNBUFFERED": "1" if "help" in line else ""}
    done = subprocess.run(f"{shlex.join(COMMAND)} {line}", shell=True, env=env, capture_output=True)
    assert (done.returncode, done.stderr.count(b"\n")) == (status, status and "2>" not in line)


def test_a_ctrl_c_while_the_command_line_loads_is_quiet():
    Path("shlex.py").write_text("raise KeyboardInterrupt")
    code = "import sys, badam_satti.__main__ as start; sys.exit(start.main())"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True)
    assert (done.returncode, done.stderr) == (-signal.SIGINT, b"")
