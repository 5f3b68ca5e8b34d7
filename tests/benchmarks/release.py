"""Release 1.3, taken from this clone's history, as a peer to measure against."""

import importlib
import io
import json
import subprocess
import sys
import tarfile
import tempfile
from functools import cache
from pathlib import Path

import badam_satti as bs

COMMIT, NAME = "4e1e20c", "badam_satti_1_3"
FOLDER = tempfile.TemporaryDirectory()


@cache
def _unpack():
    command = ["git", "archive", f"{COMMIT}:src/badam_satti"]
    archive = subprocess.check_output(command, cwd=Path(__file__).parents[2])
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(Path(FOLDER.name, NAME), filter="data")
    for path in Path(FOLDER.name).rglob("*.py"):  # under another name, so that both can be loaded
        path.write_bytes(path.read_bytes().replace(b"badam_satti", NAME.encode()))
    sys.path.append(FOLDER.name)


def released(leaf=""):
    """The released package, or one of its leaves, such as `".bots"`."""
    _unpack()
    return importlib.import_module(NAME + leaf)


def replayed(library, state, seed):
    """The states of this game so far, as that library plays it. A seed keeps its deal."""
    record = json.loads(bs.dumps(state.variant)) | {"format": 4}  # a variant has the same keys
    variant = library.loads(json.dumps(record), library.Variant)
    states = [library.deal(variant, players=state.players, seed=seed)]
    for turn in state.history:
        states.append(library.apply_move(states[-1], library.parse_move(turn.move.code)))
    return states
