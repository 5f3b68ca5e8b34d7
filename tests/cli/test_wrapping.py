"""Output fits a narrow terminal, and loses nothing."""

import re
import sys

import pytest

from badam_satti._cli import wrapping
from tests.cli.helpers import ONES, terminal


def without_colour(text):
    return re.sub("\x1b.*?m", "", text)


@pytest.mark.parametrize("columns", [40, 60, 80])
@pytest.mark.parametrize(
    "line",
    [
        "play --seed 1 --games 1 --players 8 --teams 0,2,4,6 1,3,5,7",
        "play --seed 1 --variant pai-qi --players 3 --no-mistakes",
        "watch --seed 1 --variant shichi-narabe",
        "simulate --deals 2",
        "variants",
        "variants nothing",
        "play --help",
        "replay --help",
    ],
)
def test_no_line_is_wider_than_the_terminal(run, monkeypatch, line, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    monkeypatch.setenv("FORCE_COLOR", "1")
    for stream in (sys.stdout, sys.stderr):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    _, out, err = run(line, "help\nrules\nbanana\npass\n" + ONES)
    shown = re.sub("(Your move|a card): ", "\\g<0>\n", without_colour(out + "\n" + err))
    assert 20 < max(map(len, shown.splitlines())) <= columns


def test_a_real_narrow_terminal_gets_the_rows_as_lists():
    with terminal("play --seed 1 --variant pai-qi", columns=40) as screen:
        screen.expect_exact("Your move: ")
    lines = without_colour(screen.before).splitlines()
    assert max(map(len, lines)) <= 40
    assert {"♣  .", "♠  7♠", "These cards are open: 7♣ 7♦ 7♥ 6♠ 8♠"} <= set(lines)


def test_colour_takes_no_room_and_stays_on_its_word():
    red = "\x1b[31m7♥\x1b[0m"
    assert wrapping.wrapped(f"   {red} {red} {red}", 8) == f"   {red} {red}\n   {red}"


def test_a_wide_table_is_cut_between_its_columns():
    rows = ["       Seat 0  Seat 1  Seat 2", "Total      10       2      33"]
    assert list(wrapping.in_parts(rows, 21)) == [
        "       Seat 0  Seat 1",
        "Total      10       2",
        "",
        "       Seat 2",
        "Total      33",
    ]
