"""Release 1.3, taken from this clone's history, as a peer to measure against."""

import importlib
import io
import subprocess
import sys
import tarfile
import tempfile
from functools import cache
from pathlib import Path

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
