"""A narrow picture keeps to its width, and has all the facts of a wide one."""

import re
from collections import defaultdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import badam_satti as bs
from badam_satti import render
from badam_satti._display import width as columns_of
from badam_satti.render._scene import called
from tests.helpers import any_states, cards, finish, finished_match, game
from tests.render.test_table import STATE

BIG = bs.Variant(two_packs=True, max_players=12, pass_limit=2)
LONG = [
    *("Priyadarshini Venkataraman Rao", "Priyadarshini Venkataraman Roy", "W" * 100, "Jo"),
    *("श्रीकृष्ण चंद्रशेखर लक्ष्मीनारायण त्रिपाठी", "ક્ષિતિજ ત્રિવેદી", "山田太郎" * 5, "👩🏽‍🚀" * 14),
    *("عبد الرحمن بن عبد العزيز", "Z" + "\u0301" * 60, "+919876543210", "+919876543211"),
]
TWELVE = bs.replay(finish(bs.deal(BIG, players=12, seed=1)))
CARD = r"[*\[(]?(?:10|[2-9AJQK])[♣♦♥♠]"
widths, languages = st.integers(24, 70), st.sampled_from(bs.LANGUAGES)
all_names = st.permutations(LONG) | st.none()
games = any_states() | st.sampled_from(TWELVE)


def both(value, width, **options):
    """The picture with no limit, and with one. Colour must not change where lines end."""
    narrow = render.text(value, width=width, **options)
    for line in narrow.splitlines():
        assert max(len(line), columns_of(line)) <= width
        assert re.fullmatch("(?:[^\u2068\u2069]|\u2068[^\u2068\u2069]*\u2069)*", line)
    coloured = render.text(value, width=width, color=True, **options)
    assert re.sub("\x1b.*?m", "", coloured) == narrow
    return render.text(value, **options), narrow


def ink(text):
    """The text without what a layout may add to it."""
    return re.sub(r"[\s|:\u2068\u2069]", "", text)


@given(games, st.sampled_from([None, 0, "all"]), widths, all_names, languages)
@settings(max_examples=60, derandomize=True)
def test_a_table(state, seat, width, names, language):
    value = state if seat == "all" else bs.view(state, seat)
    options = {"names": names and names[: state.players], "reveal": seat == "all"}
    wide, narrow = both(value, width, language=language, **options)
    (grid, below), (rows, narrow_below) = wide.split("\n\n", 1), narrow.split("\n\n", 1)
    assert ink(narrow_below) == ink(below)
    laid, listed = re.findall(CARD, grid), re.findall(CARD, rows)
    assert listed[: len(laid)] == laid
    if "__" not in rows:
        assert set(listed[len(laid) :]) == set(map(str, () if state.is_over else state.open_cards))
    for meaning in grid.splitlines()[9 if state.variant.two_packs else 5 :]:
        assert ink(re.sub("__.*?(   |$)", "", meaning)) in ink(rows)


@given(games, widths, all_names, languages)
@settings(max_examples=30, derandomize=True)
def test_a_score_and_a_hand(state, width, names, language):
    score = bs.score(finish(state))
    _, narrow = both(score, width, names=names and names[: state.players], language=language)
    spoken = render.svg(score, names=names and names[: state.players], language=language)
    facts = re.search("(?s)<desc>(.*)</desc>", spoken)[1]
    assert re.sub("[.()]", "", ink(narrow)).endswith(re.sub("[.()]", "", ink(facts)))
    wide, narrow = both(state.variant.pack - state.table, width, language=language)
    assert narrow.split() == wide.split()


@st.composite
def sheets(draw):
    """Up to twelve people, who come and go."""
    people, most = draw(st.integers(4, 12)), draw(st.sampled_from([30, 500_000]))
    names, points = list("abcdefghijkl"[:people]), st.integers(-most, most)
    totals = [draw(points) for _ in names]
    board = bs.scoreboard(bs.start_match(BIG, players=names, games=4, totals=totals))
    for _ in range(draw(st.integers(0, 3))):
        row, adjust = [draw(points) for _ in board.playing], {1: draw(st.integers(-9, 9))}
        board = bs.add_score(board, row, adjust=adjust, check=False)
        board = bs.change_players(board, draw(st.permutations(names))[draw(st.integers(0, 1)) :])
    return board


@given(sheets(), widths, all_names, languages, st.none() | st.integers(0, 4))
@settings(max_examples=60, derandomize=True)
def test_a_sheet(board, width, names, language, last):
    names = names and dict(zip(board.names, names, strict=False))
    options = {"names": names, "language": language}
    _, narrow = both(board, width, last=last, **options)
    *bands, notes = narrow.split("\n\n")
    *_, wide_notes = render.text(board, width=9999, last=last, **options).split("\n\n")
    assert ink(notes) == ink(wide_notes)
    # A name that is wrapped may end a line with some digits, so cells are read without names.
    plain = [render.text(board, width=w, last=last, language=language) for w in (width, 9999)]
    assert cells_by_person(plain[0]) == cells_by_person(plain[1])
    assert len(cells_by_person(plain[0])) == len(board.names)
    for name in called(board, names, language):
        assert ink(name) in ink("".join(bands))


def cells_by_person(text):
    """Each person's column, from top to bottom. The cells of a column end at one place."""
    found = []
    for band in text.split("\n\n")[:-1]:
        by_end = defaultdict(list)
        for line in band.splitlines():
            for cell in re.finditer(r"(?:^ *|  )(- \(-?\d+\)|[-+*]?\d+|-)(?=  |$)", line):
                by_end[cell.end()].append(cell[1])
        found += [by_end[end] for end in sorted(by_end)]
    return found


def test_a_narrow_table_lists_its_rows():
    assert render.text(bs.view(STATE, 0), names=["Asha", "Ravi", "Meena"], width=24) == (
        "♣  .\n♦  .\n♥  7♥ (10♥)\n♠  [7♠]\n"
        "These cards are open:\n7♣ 7♦ 6♥ 8♥ 6♠ 8♠\n"
        "  [ ] last move\n  ( ) not joined yet\n  * playable\n\n"
        ">  Asha: 2 cards,\n     0 passes left\n     5♣ *8♥\n"
        "   Ravi: eliminated\n"
        "   Meena: 19 cards,\n     0 passes left\n\n"
        "Meena played 7♠.\nNext to play: Asha."
    )


def test_a_narrow_sheet_moves_its_names_up_before_it_is_cut_into_bands():
    board = bs.scoreboard(bs.start_match(bs.CLASSIC, players=4, seed=1, games=2))
    board, names = bs.add_score(board, [0, 19, 8, 12]), ["Asha", "Ravi", "Meena", "Kabir"]
    assert render.text(board, names=names, width=32).splitlines()[:6] == [
        "Asha",
        "|   Ravi",
        "|   |  Meena",
        "|   |  |   Kabir",
        "|   |  |   |",
        "0  19  8  12  Game 1",
    ]
    board = bs.add_score(board, [100, 100, 100, 0], check=False)
    first, second, _ = render.text(board, names=names, width=24, last=0).split("\n\n")
    assert first.splitlines()[:2] == ["             Asha  Ravi", "Games 1-2     100   119"]
    assert second.splitlines()[:2] == ["            Meena  Kabir", "Games 1-2     108     12"]


def test_numbers_that_fit_no_column_are_listed():
    dear = bs.Variant(scoring=bs.Pot(per_card=1_000_000))
    match = bs.start_match(dear, players=list("abc"), seed=1, games=2, missed=bs.Missed.WORST)
    score = bs.score(game(dear, "7H", "2H", ..., moves="7H"))
    board = bs.add_score(bs.scoreboard(match), score)
    board = bs.change_players(board, list("abcd"), joining=["d"])
    first, *_ = both(board, 24)[1].partition("Total")
    (a, b, c) = score.points
    assert ink(first) == ink(f"Game 1: a {a}; b {b}; c {c}; d did not play, and gets {c}")


FIFTY = finished_match(players=4, games=50)


def test_last_adds_up_the_other_games_in_one_row():
    rows = [line.rsplit(maxsplit=4) for line in render.text(FIFTY, last=2).splitlines()[1:5]]
    earlier = map(sum, zip(*(score.points for score in FIFTY.scores[:48]), strict=True))
    assert [(label, *map(int, cells)) for label, *cells in rows] == [
        ("Games 1-48", *earlier),
        ("Game 49", *FIFTY.scores[48].points),
        ("Game 50", *FIFTY.scores[49].points),
        ("Total", *FIFTY.totals),
    ]
    assert render.text(FIFTY, last=49) == render.text(FIFTY, last=10**9) == render.text(FIFTY)
    assert re.findall(">(Game.*?)<", render.svg(FIFTY, last=1))[-2:] == ["Games 1-49", "Game 50"]


@pytest.mark.parametrize("language", bs.LANGUAGES)
@pytest.mark.parametrize("width", [None, 24, 32])
def test_fifty_games_of_eight_fit_a_chat_message(language, width):
    board = bs.scoreboard(bs.start_match(bs.CLASSIC, players=8, seed=1, games=51))
    for _ in range(50):
        board = bs.add_score(board, [0, 30, 25, 20, 25, 20, 22, 23])
    assert len(render.text(board, last=5, width=width, language=language)) < 2000


@pytest.mark.parametrize(
    ("value", "options", "error", "why"),
    [
        (STATE, {"width": 23}, bs.BadamSattiError, "width must be 24 or more, not 23"),
        (STATE, {"width": 32.0}, TypeError, "width must be a whole number"),
        (FIFTY, {"last": -1}, bs.BadamSattiError, "last must be 0 or more, not -1"),
        (FIFTY, {"last": True}, TypeError, "last must be a whole number"),
        (STATE, {"last": 3}, bs.BadamSattiError, "leave last out"),
        (cards("7H"), {"reveal": True}, bs.BadamSattiError, "leave reveal out"),
        (STATE, {"reveal": "no"}, TypeError, "reveal must be True or False"),
    ],
)
def test_bad_options(value, options, error, why):
    with pytest.raises(error, match=why):
        render.text(value, **options)
