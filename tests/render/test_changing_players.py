"""A sheet shows what was charged for missed games, and who is not playing."""

from xml.etree import ElementTree

import pytest

import badam_satti as bs
from badam_satti import render
from tests.render.reading import lines


def evening(people=("Asha", "Ravi", "Meena", "Kabir", "Isha"), **terms):
    """Isha joins late, Ravi sits out a game, and Kabir leaves."""
    asha, ravi, meena, kabir, isha = people
    board = bs.scoreboard(bs.start_match(bs.CLASSIC, players=people[:4], target=100, **terms))
    board = bs.add_score(board, [0, 19, 8, 12])
    board = bs.change_players(board, [asha, isha, meena, kabir], joining=[isha])
    board = bs.add_score(board, [5, 11, 0, 30])
    board = bs.change_players(board, [asha, ravi, meena, isha])
    return bs.add_score(board, [7, 0, 21, 4])


BOARD = evening()


def test_charges_and_a_leaver_in_text_and_svg():
    text = render.text(BOARD).splitlines()
    assert text == [
        "             Asha    Ravi  Meena    Isha  Kabir",
        "Game 1          0      19      8  - (10)     12",
        "Game 2          5  - (12)      0      11     30",
        "Game 3          7       0     21       4      -",
        "Total          12      31     29      25     42",
        "Place           1       4      3       2     *5",
        "Times first     1       1      1       0      0",
        "Times last      0       1      1       0      1",
        "",
        "( ) Points for a missed game.",
        "* Not playing now: Kabir.",
        "Asha leads. Ravi deals next.",
    ]
    drawn = [" ".join(line).split() for line in lines(render.svg(BOARD))]
    assert drawn == [line.split() for line in text if line]


def test_a_screen_reader_is_told_the_same():
    spoken = ElementTree.fromstring(render.svg(BOARD)).findtext("{*}desc").splitlines()
    assert spoken[0] == "Game 1: Asha 0; Ravi 19; Meena 8; Isha did not play, and gets 10; Kabir 12"
    assert spoken[2] == "Game 3: Asha 7; Ravi 0; Meena 21; Isha 4; Kabir did not play"
    assert "* Not playing now: Kabir." in spoken


def test_the_row_for_earlier_games_has_their_charges():
    text = render.text(BOARD, last=1)
    assert text.splitlines()[1].split() == ["Games", "1-2", "5", "31", "8", "21", "42"]
    assert "missed" not in text
    assert render.text(BOARD, last=2) == render.text(BOARD)


def test_a_starting_total_stands_in_place_of_a_latecomer_s_charges():
    board = bs.change_players(BOARD, BOARD.playing, totals={"Isha": 15})
    assert lines(render.svg(board))[1:3] == [
        ["Starting total", "0", "0", "0", "15", "0"],
        ["Game 1", "0", "19", "8", "-", "12"],
    ]


def test_a_game_that_costs_nothing_is_a_dash():
    assert "(" not in render.text(evening(missed=bs.Missed.NOTHING))


@pytest.mark.parametrize("draw", [render.text, render.svg, render.status])
def test_a_list_of_names_is_refused_once_the_players_have_changed(draw):
    with pytest.raises(bs.BadamSattiError, match=r"have changed.*give a mapping"):
        draw(BOARD, names=BOARD.names)
    assert draw(BOARD, names={"Asha": "Usha"}) == draw(BOARD).replace("Asha", "Usha")
