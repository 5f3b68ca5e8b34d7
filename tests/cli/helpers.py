"""Ways to start the command line, and to read what it saved."""

import json
import os
import signal
import sys
from pathlib import Path

import pexpect

import badam_satti as bs

COMMAND = [sys.executable, "-m", "badam_satti"]
ONES = "1\n" * 400


def heed_signals():
    # Tests run in the background, or under nohup, ignore these, and their children would too.
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


def terminal(line, columns=80, **env):
    env = (
        os.environ
        | {"COLUMNS": "", "TERM": "xterm", "NO_COLOR": "", "PYTHONIOENCODING": "utf-8"}
        | env
    )
    program, *arguments = *COMMAND, *line.split()
    return pexpect.spawn(
        program,
        arguments,
        env=env,
        encoding="utf-8",
        timeout=60,
        dimensions=(24, columns),
        preexec_fn=heed_signals,
    )


def saved_game(name="game.json"):
    return bs.from_dict(json.loads(Path(name).read_text())["game"])
