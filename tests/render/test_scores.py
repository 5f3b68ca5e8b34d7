"""The pictures of a score and a scoreboard name the right winner, beside the right points."""

import pytest
from hypothesis import given, settings

import badam_satti as bs
from badam_satti import render
from badam_satti.render._shapes import GOLD
from tests.helpers import any_states, game
from tests.render.reading import inside, lines, parts

NAMES = ["Asha", "Ravi", "Meena"]
RAVI_WINS = game(bs.CLASSIC, ..., "7H", "2H", moves="7H")


def on_gold(picture):
    plates = [box for box in parts(picture, "rect") if box.element.get("fill") == GOLD]
    texts = parts(picture, "text")
    return [text.element.text for text in texts if any(inside(text, box) for box in plates)]


def test_a_score_lists_the_winner_first_and_on_gold():
    score = bs.score(RAVI_WINS)
    assert render.text(score, names=NAMES).splitlines() == [
        "Place  Player  Points",
        "    1  Ravi         0",
        "    2  Meena        2  2 for 1 card left",
        "    3  Asha       331  331 for 50 cards left",
    ]
    picture = render.svg(score, names=NAMES)
    assert lines(picture) == [
        ["1", "Ravi", "0"],
        ["2", "Meena", "2"],
        ["2 for 1 card left"],
        ["3", "Asha", "331"],
        ["331 for 50 cards left"],
    ]
    assert on_gold(picture) == ["1", "Ravi", "0"]


@given(any_states(max_ranks=5, over=True))
@settings(max_examples=25)
def test_a_score_agrees_with_the_places_under_every_rule(state):
    score = bs.score(state)
    picture = render.svg(score)
    by_place = sorted(zip(score.places, range(state.players), score.points, strict=True))
    expected = [[str(place), f"Seat {seat}", str(points)] for place, seat, points in by_place]
    assert [line for line in lines(picture) if len(line) == 3] == expected
    winners = [name for place, name, _ in expected if place == "1"]
    assert [text for text in on_gold(picture) if text.startswith("Seat")] == winners


def test_a_scoreboard():
    match = bs.start_match(bs.CLASSIC, players=3, seed=1, games=2, teams=[(0, 2), (1,)])
    score = bs.score(game(bs.CLASSIC, "7H", "2H", ..., moves="7H"))
    board = bs.add_score(bs.scoreboard(match), score, adjust={0: -10})
    text = render.text(board, names=NAMES)
    assert text.splitlines() == [
        "             Asha  Ravi  Meena",
        "Game 1          0     2    331",
        "  adjusted    -10",
        "Total         -10     2    331",
        "Team            1     2      1",
        "Team total    321     2    321",
        "Place           2     1      2",
        "Times first     1     0      0",
        "Times last      0     0      1",
        "",
        "Ravi leads. Ravi deals next.",
    ]
    picture = render.svg(board, names=NAMES)
    drawn = [" ".join(line).split() for line in lines(picture)]
    assert drawn == [line.split() for line in text.splitlines() if line]
    texts = parts(picture, "text")
    (ravi,) = (each for each in texts if each.element.text == "Ravi")
    column = [each.element.text for each in texts if abs(each.right - ravi.right) < 0.01]
    assert column == ["Ravi", "2", "2", "2", "2", "1", "0", "0"]
    golden = [each.element.text for each in texts if each.element.get("fill") == GOLD]
    assert golden == ["Ravi", "2", "2", "2", "1", "0", "0"]


def test_nobody_leads_before_the_first_game():
    assert GOLD not in render.svg(
        bs.scoreboard(bs.start_match(bs.CLASSIC, players=3, games=1, seed=1))
    )


@pytest.mark.parametrize(
    ("adjust", "winners"),
    [({}, "Ravi"), ({1: 5}, "Meena"), ({0: -400}, "Asha"), ({1: 2}, "Ravi and Meena")],
)
def test_the_match_is_won_by_the_best_total_whoever_deals(adjust, winners):
    match = bs.start_match(bs.CLASSIC, players=3, seed=1, games=1)
    board = bs.add_score(bs.scoreboard(match), bs.score(RAVI_WINS), adjust=adjust)
    caption = f"Winner{'s' * (' and ' in winners)} of the match: {winners}."
    assert render.text(board, names=NAMES).endswith(f"\n{caption}")
    assert lines(render.svg(board, names=NAMES))[-1] == [caption]


def test_points_that_were_carried_over_have_a_row_and_count_for_the_lead():
    match = bs.start_match(bs.CLASSIC, players=3, seed=1, games=2, totals=[30, 12, 0])
    picture = render.svg(bs.scoreboard(match), names=NAMES)
    assert lines(picture)[1:3] == [["Starting total", "30", "12", "0"], ["Total", "30", "12", "0"]]
    assert (
        next(t for t in parts(picture, "text") if t.element.get("fill") == GOLD).element.text
        == "Meena"
    )
    after = bs.add_score(bs.scoreboard(match), [0, 5, 7])
    assert render.text(after, names=NAMES).splitlines()[1:4] == [
        "Starting total    30    12      0",
        "Game 1             0     5      7",
        "Total             30    17      7",
    ]


def test_bare_points_give_no_reason_and_may_have_two_winners():
    board = bs.scoreboard(bs.start_match(bs.CLASSIC, players=3, seed=1, games=1))
    (score,) = bs.add_score(board, [3, 8, 3], check=False).scores
    assert render.text(score, names=NAMES).splitlines()[1:] == [
        "    1  Asha         3",
        "    1  Meena        3",
        "    3  Ravi         8",
    ]
    assert on_gold(render.svg(score, names=NAMES)) == ["1", "Asha", "3", "1", "Meena", "3"]


def test_players_who_share_a_place_are_listed_in_the_order_of_their_seats():
    board = bs.scoreboard(bs.start_match(bs.CLASSIC, players=3, seed=1, games=1))
    (score,) = bs.add_score(board, [3, 8, 3], check=False).scores
    assert lines(render.svg(score, names=["Ravi", "Meena", "Asha"])) == [
        ["1", "Ravi", "3"],
        ["1", "Asha", "3"],
        ["3", "Meena", "8"],
    ]
