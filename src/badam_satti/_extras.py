"""Telling users which extra an import needs, and which rules the tools for learning refuse."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from badam_satti import BadamSattiError, Variant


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


def check_one_pack(variant: Variant) -> Variant:
    if variant.two_packs:
        raise BadamSattiError(
            "the tools for learning can't play with two_packs=True, because their actions and "
            "observations have a place for only 52 cards; use one pack, or bots.play_game"
        )
    return variant
