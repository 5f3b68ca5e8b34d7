"""Pictures of two packs, and of a score sheet for many people."""

import re
from xml.etree.ElementTree import fromstring

import pytest

import badam_satti as bs
from badam_satti import render
from tests.helpers import game
from tests.render.reading import tagged
from tests.rules.test_twins import two_games

SMALL = bs.Variant(two_packs=True, ranks=range(6, 10), min_players=2, forced_play=False)
BIG = bs.Variant(two_packs=True, max_players=16)


def sheet(players):
    board = bs.scoreboard(bs.start_match(BIG, players=players, seed=1, games=3))
    return bs.add_score(board, range(100, 100 + players), check=False)


def test_each_suit_has_two_rows_and_an_open_card_has_one_place():
    state = game(SMALL, "9H 9Hb", "6C", ..., moves="7H - - 7H - - 7S - - 8H !0")
    assert render.text(state).splitlines()[:9] == [
        "    6    7    8    9",
        "♣   .   __    .    .",
        "♣   .    .    .    .",
        "♦   .   __    .    .",
        "♦   .    .    .    .",
        "♥  __   7♥   8♥   9♥",
        "♥   .   7♥   __  (9♥)",
        "♠  __   7♠   __    .",
        "♠   .   __    .    .",
    ]
    drawn = re.findall('data-card="(.*?)"', render.svg(bs.view(state, None)))
    assert sorted(map(bs.Card.parse, drawn)) == list(state.table)


@pytest.mark.parametrize(("rules", "seed"), [({}, 1), ({"pass_limit": 1}, 2)])
def test_no_attribute_tells_which_twin_is_where(rules, seed):
    differed = 0
    for one, other in two_games(rules, seed):
        differed += one.hands != other.hands
        assert render.svg(bs.view(one, 0)) == render.svg(bs.view(other, 0))
        assert one.is_over or render.svg(one) == render.svg(other)
    assert differed


def test_a_revealed_state_marks_the_twin_of_the_mover_alone():
    state = game(SMALL, "7H 7Hb", "8Hb 6Cb", ..., moves="7H")
    assert tagged(render.svg(state, reveal=True), "bs-playable") == ["8Hb"]


@pytest.mark.parametrize("language", bs.LANGUAGES)
@pytest.mark.parametrize("players", [9, 12, 16])
def test_a_big_sheet_is_no_wider_than_a_small_one_and_has_every_score(players, language):
    board = sheet(players)
    picture, text = (draw(board, language=language) for draw in (render.svg, render.text))
    assert fromstring(picture).get("width") == fromstring(render.svg(sheet(3))).get("width")
    assert max(map(len, text.splitlines())) <= 80
    for shown in (" ".join(re.findall(r">(\d+)</text>", picture)), text):
        assert sorted(map(int, re.findall(r"1\d\d", shown))) == sorted(board.totals * 2)
