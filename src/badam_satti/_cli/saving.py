"""Writes a save without losing this game, or the game that the file already holds."""

import os
import secrets
import stat
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import badam_satti as bs
from badam_satti._cli import console

DRAFTS = ".badam-satti-????????.json"  # a save is written under such a name, and then renamed


class SaveFile:
    def __init__(self, path: Path | None, known: bytes | None = None) -> None:
        """`known` holds the bytes that we last read from the file, or wrote to it."""
        self.path, self._known = path, known

    def write(self, data: bytes) -> None:
        """Replace our file. If we have none, or it cannot be replaced, start a new one."""
        problem = None
        with console.undisturbed():
            for path in _places(self.path):
                try:
                    _replace(path, self._known if path == self.path else None, data)
                except OSError as error:
                    problem = problem or f"can't save to {path}: {error.strerror or error}"
                    if path == self.path and self._known is None:  # the user's name is wrong
                        break
                else:
                    if self.path and problem:
                        console.complain(f"{problem}. This game is now saved in {path}")
                    self.path, self._known = path, data
                    return
        last = f"; the last good save is {self.path}" if self._known else ""
        raise bs.BadamSattiError(f"{problem}{last}")

    def remove(self) -> None:
        """Remove the file, unless someone has changed it or made it read-only."""
        with suppress(OSError):
            if self.path and not _is_read_only(self.path) and self.path.read_bytes() == self._known:
                self.path.unlink()


def _places(usual: Path | None) -> Iterator[Path]:
    if usual:
        yield usual
    yield (new := Path(f"badam-satti-{secrets.token_hex(4)}.json"))
    with suppress(FileNotFoundError):
        yield tempfile.gettempdir() / new


def _is_read_only(path: Path) -> bool:
    """Look at the mode too, because the system lets root write to any file."""
    return path.exists() and not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK))


def _replace(path: Path, known: bytes | None, data: bytes) -> None:
    """Write a file in one step. If it exists, it must still hold the bytes that we know."""
    target = Path(os.path.realpath(path))
    if _is_read_only(target):
        raise OSError("it is read-only, so it stays as it is")
    with _locked(target.parent):
        mode = 0o600  # a save holds every hand
        with suppress(FileNotFoundError), target.open("rb") as file:
            if file.read(len(known or b"") + 1) != known:
                raise OSError("it has changed since this game last used it, so it stays as it is")
            if data == known:
                return
            mode = stat.S_IMODE(target.stat().st_mode)
        handle, draft = tempfile.mkstemp(prefix=".badam-satti-", suffix=".json", dir=target.parent)
        try:
            with open(handle, "wb") as new:
                new.write(data)
                new.flush()
                os.fsync(handle)
            with suppress(PermissionError):  # some file systems have no modes
                os.chmod(draft, mode)
            os.replace(draft, target)
        finally:
            Path(draft).unlink(missing_ok=True)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Make other games wait while we write in a folder. Then remove the drafts of killed games.

    Windows and some file systems cannot lock a folder. A save is still never left half written.
    """
    with ExitStack() as afterwards:
        alone = False
        if sys.platform != "win32" and os.access(folder, os.R_OK):
            import fcntl  # noqa: PLC0415

            handle = os.open(folder, os.O_RDONLY)
            afterwards.callback(os.close, handle)
            with suppress(OSError):
                fcntl.flock(handle, fcntl.LOCK_EX)
                alone = True
        yield
        if alone:
            with suppress(OSError):
                os.fsync(handle)
        # A running game has a draft only while it holds the lock. With no lock, we go by age.
        for draft in folder.glob(DRAFTS):
            with suppress(OSError):
                if alone or time.time() - draft.stat().st_mtime > 60:
                    draft.unlink()
