"""Output fits a narrow terminal, and loses nothing."""

import re
import sys

import pytest

from tests.cli.helpers import ONES, terminal


def without_colour(text):
    return re.sub("\x1b.*?m", "", text)


@pytest.mark.parametrize("columns", [32, 80])
@pytest.mark.parametrize(
    "line",
    [
        "play --seed 1 --games 1 --players 8 --teams 0,2,4,6 1,3,5,7",
        "play --seed 1 --variant pai-qi --players 3 --no-mistakes",
        "watch --seed 1 --variant shichi-narabe",
        "simulate --deals 2",
        "variants",
        "variants nothing",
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
    assert {"♣  .", "♠  [7♠]", "These cards are open: 7♣ 7♦ 7♥ 6♠ 8♠"} <= set(lines)


@pytest.mark.parametrize("command", ["play", "replay", "simulate"])
def test_the_help_fits_in_40_columns(run, monkeypatch, command):
    monkeypatch.setenv("COLUMNS", "40")
    assert 20 < max(map(len, run(f"{command} --help")[1].splitlines())) <= 40


def test_a_narrow_terminal_gets_each_figure_of_a_duel_under_its_bot(run, monkeypatch):
    line = "simulate --variant short --duel tips random --deals 2 --seed 1"
    name, wins, place, points = re.split("  +", run(line)[1].splitlines()[3])
    monkeypatch.setenv("COLUMNS", "32")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert f"bot    {name}\nwins   {wins}\nplace  {place}\npoints {points}\n" in run(line)[1]
