"""Writes a save without losing this game, or the game that the file already holds."""

import os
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
        """Replace the file in one step. If we have no file that we may replace, start a new one."""
        with console.undisturbed():
            old = self.path
            try:
                read_only = old is not None and _is_read_only(old)
                if old and not read_only and self._replace(Path(os.path.realpath(old)), data):
                    return
            except OSError as error:
                raise bs.BadamSattiError(f"can't save to {old}: {error.strerror}") from None
            self.start_another(data)
            if old:
                why = "is read-only" if read_only else "has changed since this game last used it"
                console.complain(
                    f"{old} {why}, so it stays as it is. This game is now saved in {self.path}"
                )

    def _replace(self, target: Path, data: bytes) -> bool:
        with _locked(target.parent):
            mode = None
            with suppress(FileNotFoundError), target.open("rb") as file:
                if file.read(len(self._known or b"") + 1) != self._known:
                    return False
                mode = stat.S_IMODE(os.fstat(file.fileno()).st_mode)
            if mode is None or data != self._known:
                draft = _new_file(target.parent, ".badam-satti-", data)
                try:
                    if mode is not None:
                        draft.chmod(mode)
                    draft.replace(target)
                finally:
                    draft.unlink(missing_ok=True)
            self._known = data
        return True

    def start_another(self, data: bytes) -> None:
        for folder in (Path(), Path(tempfile.gettempdir())):
            try:
                with _locked(folder):
                    self.path = folder / _new_file(folder, "badam-satti-", data).name
                self._known = data
                return
            except OSError as error:
                problem = error.strerror
        raise bs.BadamSattiError(f"can't save to a new file: {problem}")

    def remove(self) -> None:
        """Remove the file, unless someone has changed it or made it read-only."""
        with suppress(OSError):
            if self.path and not _is_read_only(self.path) and self.path.read_bytes() == self._known:
                self.path.unlink()

    @property
    def last_good(self) -> Path | None:
        return self.path if self._known is not None else None


def _is_read_only(path: Path) -> bool:
    """Look at the mode too, because the system lets root write to any file."""
    return path.exists() and not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK))


def _new_file(folder: Path, prefix: str, data: bytes) -> Path:
    """Write a whole file, or none. Only its owner can read it, as a save holds every hand."""
    handle, name = tempfile.mkstemp(prefix=prefix, suffix=".json", dir=folder)
    try:
        with open(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except BaseException:
        os.unlink(name)
        raise
    return Path(name)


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
