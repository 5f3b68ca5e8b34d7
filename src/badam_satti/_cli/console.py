"""Handles signals, and prints in a way that suits a terminal, a pipe or a file."""

import io
import os
import shlex
import shutil
import signal
import sys
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NoReturn, TextIO

import badam_satti as bs
from badam_satti._model.names import printable

_NARROWEST = 24  # that render can draw
STOP_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


class Stopped(BaseException):
    """A signal asked the program to stop. Like `KeyboardInterrupt`, it lets each `finally` run."""


@contextmanager
def handling(numbers: list[int], handler: "signal._HANDLER") -> Iterator[None]:
    # A signal that was ignored at the start stays ignored, so that nohup works.
    wanted = [number for number in numbers if signal.getsignal(number) is not signal.SIG_IGN]
    before = {number: signal.signal(number, handler) for number in wanted}
    try:
        yield
    finally:
        for number, earlier in before.items():
            signal.signal(number, earlier)


def stop(number: int, _: object) -> NoReturn:
    raise Stopped(number)


@contextmanager
def undisturbed() -> Iterator[None]:
    """Make signals wait until the block has ended."""
    held: list[int] = []
    with handling([signal.SIGINT, *STOP_SIGNALS], lambda number, _: held.append(number)):
        yield
    for number in held[:1]:
        signal.raise_signal(number)


def prepare_streams() -> None:
    # A stream is None if it was closed when the program started.
    sys.stdin, sys.stderr = sys.stdin or io.StringIO(), sys.stderr or io.StringIO()
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if not sys.stdout:
        raise bs.BadamSattiError(
            "standard output is closed; to hide it, send it to /dev/null or NUL"
        )


def flush(stream: TextIO) -> None:
    try:
        stream.flush()
    except OSError:
        # Python flushes again on the way out, and would change the exit status if that failed.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        raise


def width() -> int | None:
    """The columns to fit the output into, or `None` if it goes to a pipe or a file."""
    return max(_NARROWEST, shutil.get_terminal_size().columns) if sys.stdout.isatty() else None


def _fitted(text: str, room: int | None) -> str:
    """Break long lines between words. A long word, such as a file's name, stays whole."""
    if room is None:
        return text
    lines = textwrap.TextWrapper(room, subsequent_indent="  ")
    lines.break_long_words = lines.break_on_hyphens = False
    return "\n".join(map(lines.fill, text.split("\n")))


def say(text: str) -> None:
    print(_fitted(text, width()))


def ask(prompt: str, most: int) -> str | None:
    """The next line that is typed, or `None` if it has more than `most` characters."""
    print(_fitted(prompt, width()), end=" ", flush=True)
    if not (line := sys.stdin.readline(most + 1)):
        raise EOFError
    if len(line.removesuffix("\n")) <= most:
        return line.strip()
    while line and not line.endswith("\n"):  # the rest must not be taken for the next move
        line = sys.stdin.readline(most)
    return None


def aside(text: str) -> None:
    """Write to standard error, if it can be written to."""
    with suppress(OSError):
        sys.stderr.write(text)
    with suppress(OSError):
        flush(sys.stderr)


def complain(message: str) -> None:
    room = width() if sys.stdout and sys.stderr.isatty() else None
    aside(_fitted(f"badam-satti: {printable(message)}", room) + "\n")


def as_argument(path: Path) -> str:
    """Quote a file's name so that it can be typed in a shell, or in cmd.exe."""
    name = os.path.join(os.curdir, path) if str(path).startswith("-") else str(path)
    quoted = shlex.quote(name)
    return printable(f'"{name}"' if sys.platform == "win32" and quoted != name else quoted)


def wants_color() -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    shown = sys.stdout.isatty() and os.environ.get("TERM") != "dumb" and _takes_escapes()
    return shown or bool(os.environ.get("FORCE_COLOR"))


def _takes_escapes() -> bool:
    """A Windows console shows colour codes only after a program turns them on."""
    if sys.platform == "win32":
        import ctypes  # noqa: PLC0415
        import msvcrt  # noqa: PLC0415

        kernel, mode, virtual_terminal = ctypes.windll.kernel32, ctypes.c_ulong(), 4
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdout.fileno()))
        known = kernel.GetConsoleMode(handle, ctypes.byref(mode))
        return bool(known and kernel.SetConsoleMode(handle, mode.value | virtual_terminal))
    return True
