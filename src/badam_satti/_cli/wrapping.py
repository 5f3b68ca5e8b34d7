"""Fits text into a terminal's width. A width of `None` means that there is no limit.

Each character counts as one column. Most terminals need fewer than that for Indian scripts, so
such a line may be broken a little early.
"""

import re
import textwrap
from collections.abc import Iterator
from itertools import pairwise, zip_longest

from badam_satti._display import has_sure_width

_COLOUR = re.compile("\x1b\\[[0-9;]*m")


def fits(text: str, width: int | None) -> bool:
    return width is None or all(len(line) <= width for line in _COLOUR.sub("", text).split("\n"))


def wrapped(text: str, width: int | None) -> str:
    """Break long lines between words. A long word, such as a file's name, stays whole."""
    if width is None:
        return text
    return "\n".join(
        line if fits(line, width) else _broken(line, width) for line in text.split("\n")
    )


def _broken(line: str, width: int) -> str:
    indent = " " * max(2, len(line) - len(line.lstrip(" ")))
    plain = textwrap.fill(
        _COLOUR.sub("", line),
        width,
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )
    # textwrap would count colour codes as letters, so each word gets its colour back afterwards.
    coloured = iter(re.findall(r"(?a)\S+", line))
    return re.sub(r"(?a)\S+", lambda _: next(coloured), plain)


def in_parts(rows: list[str], width: int | None) -> Iterator[str]:
    """Cut a wide table between its columns. Each part starts with the first column.

    A picture in an Indian script ends each line with its words, so it is wrapped and not cut.
    """
    whole = "\n".join(rows)
    if width is None or fits(whole, width) or not has_sure_width(whole):
        yield from rows
        return
    ink = "".join("x" if "".join(at).strip() else " " for at in zip_longest(*rows, fillvalue=" "))
    first, *ends = (column.end() for column in re.finditer("x+( x+)*", ink))
    cuts = [first]
    for before, end in pairwise(ends):
        if first + end - cuts[-1] > width:
            cuts.append(before)
    for start, end in pairwise([*cuts, len(ink)]):
        if start > first:
            yield ""
        yield from ((row[:first] + row[start:end]).rstrip() for row in rows)
