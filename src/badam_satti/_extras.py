"""Telling users which extra an import needs."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Add the name of the extra to the error, if a package from the extra is missing."""
    try:
        yield
    except ModuleNotFoundError as error:
        package = (error.name or "").partition(".")[0]
        if package in sys.stdlib_module_names or package == __package__:
            raise  # no extra would bring this module
        raise ModuleNotFoundError(
            f"{error}. This part of badam-satti needs its {extra!r} extra: "
            f"install badam-satti[{extra}]",
            name=error.name,
        ) from error
