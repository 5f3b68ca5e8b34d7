"""Keeping score at a table with real cards: `score_hands` and `add_score`."""

import attrs
import pytest
from hypothesis import assume, given

import badam_satti as bs
from badam_satti.testing import states, variants
from tests.helpers import cards, finished_match

LAID_OUT = bs.Variant(opening=bs.Opening.LAID_OUT)


def scored(variant, *hands, **facts):
    return bs.score_hands(variant, map(cards, hands), **facts)


def board_for(variant=bs.CLASSIC, players=3, **terms):
    return bs.scoreboard(bs.start_match(variant, players=players, seed=0, **{"games": 9} | terms))


@given(states(variants(format=4), over=True))
def test_the_hands_give_the_score_that_the_moves_give(end):
    assume(not end.eliminated)
    passers = [
        turn.seat
        for turn in end.history
        if turn.move is bs.PASS and turn.step is bs.Step.PLAY and not turn.extra
    ]
    assert bs.score(end) == bs.score_hands(
        end.variant,
        end.discards if end.variant.on_pass is bs.OnPass.DISCARD else end.hands,
        gone_out=end.gone_out,
        passes=map(passers.count, range(end.players)),
        last_pass=passers[-1] if passers else None,
    )


@pytest.mark.parametrize(
    ("variant", "hands", "facts", "points", "places"),
    [
        (bs.CLASSIC, ["KH AS", "", "JC"], {}, (11, 0, 10), (3, 1, 2)),
        (bs.BADAM_SAAT, ["KH QS JC", ""], {}, (36, 0), (2, 1)),
        (
            bs.CLASSIC,
            ["KH", "", "JC"],
            {"passes": [1, 0, 2], "last_pass": 0},
            (10, 0, 10),
            (2, 1, 2),
        ),
        (bs.FAN_TAN, ["KH", "", "JC QC"], {"passes": [3, 0, 0]}, (-5, 8, -3), (3, 1, 2)),
        (bs.RISTISEISKA_TOKEN, ["AH", "", "2C"], {"last_pass": 2}, (14, 0, 27), (2, 1, 3)),
        (bs.RISTISEISKA_TOKEN, ["AH", "", "2C"], {"last_pass": 0}, (39, 0, 2), (3, 1, 2)),
        (bs.RISTISEISKA_TOKEN, ["AH", "", "2C"], {"passes": [0] * 3}, (14, 0, 2), (3, 1, 2)),
        (bs.PAI_QI, ["KH", "2C AD", "3S"], {}, (13, 3, 3), (3, 1, 1)),
        (bs.SJUAN, ["", "", ""], {"gone_out": [2, 0, 1]}, (1, 2, 0), (2, 3, 1)),
        (bs.SJUAN, ["", "KS", ""], {"gone_out": [2, 0]}, (1, 2, 0), (2, 3, 1)),
        (LAID_OUT, ["", "KS", ""], {"gone_out": [2, 0]}, (0, 10, 0), (2, 3, 1)),
        (bs.CINQUILLO_STOCK, ["KS AS", ""], {}, (0, 7), (2, 1)),
    ],
)
def test_a_score_worked_out_by_hand(variant, hands, facts, points, places):
    result = scored(variant, *hands, **facts)
    assert (result.points, result.places) == (points, places)


@pytest.mark.parametrize(
    ("variant", "hands", "facts", "cause"),
    [
        (bs.CLASSIC, ["KH", "", "KH 2C"], {}, "K♥ is in two hands"),
        (bs.SHORT, ["KH", "", "4C", "4D"], {}, "hand 0 has K♥, but this variant's pack does not"),
        (bs.CLASSIC, ["KH", "QH", "2C"], {}, "nobody has gone out"),
        (bs.CLASSIC, ["KH", "", ""], {}, "2 hands are empty"),
        (bs.CLASSIC, ["KH", ""], {}, "the number of hands must be from 3 to 8"),
        (bs.CLASSIC, ["KH", "", "2C"], {"gone_out": [0]}, "gone_out must list each seat"),
        (bs.CLASSIC, ["KH", "", "2C"], {"gone_out": []}, "gone_out must list each seat"),
        (bs.CLASSIC, ["KH", "", "2C"], {"gone_out": [3]}, "each of gone_out must be from 0 to 2"),
        (bs.CLASSIC, ["KH", "", "2C"], {"passes": [1, 1]}, "each of the 3 seats"),
        (bs.CLASSIC, ["KH", "", "2C"], {"passes": [1, 1, -1]}, "each of passes must be from 0"),
        (bs.CLASSIC, ["KH", "", "2C"], {"passes": [1, 0, 0], "last_pass": 1}, "never passed"),
        (bs.CLASSIC, ["KH", "", "2C"], {"passes": [0, 1, 0], "last_pass": 0}, "never passed"),
        (bs.FAN_TAN, ["KH", "", "2C"], {}, "give passes"),
        (bs.RISTISEISKA_TOKEN, ["KH", "", "2C"], {}, "as last_pass"),
        (bs.RISTISEISKA_TOKEN, ["KH", "", "2C"], {"passes": [1, 0, 0]}, "as last_pass"),
        (bs.SJUAN, ["", "", ""], {}, "give gone_out"),
        (bs.SJUAN, ["", "", ""], {"gone_out": [1]}, "gone_out must list each seat"),
        (bs.SJUAN, ["", "", ""], {"gone_out": [1, 1, 0]}, "gone_out must list each seat"),
        (bs.SJUAN, ["KH", "", "2C"], {"gone_out": [1]}, "only one seat can hold cards"),
        (LAID_OUT, ["", "", "2C"], {}, "give gone_out"),
    ],
)
def test_hands_that_could_not_be_and_missing_facts_are_named(variant, hands, facts, cause):
    with pytest.raises(bs.BadamSattiError, match=cause):
        scored(variant, *hands, **facts)


@pytest.mark.parametrize("next_dealer", bs.NextDealer)
def test_adding_scores_keeps_the_sheet_that_adding_games_keeps(next_dealer):
    terms = {"target": 90, "teams": [(0, 2), (1, 3)], "next_dealer": next_dealer, "totals": {1: 5}}
    match = finished_match(players=4, **terms)
    board = board_for(players=4, games=None, **terms)
    for result in match.scores:
        board = bs.add_score(board, result)
    assert board == bs.scoreboard(match)
    with pytest.raises(bs.BadamSattiError, match="the match is over"):
        bs.add_score(board, [0] * 4)


@pytest.mark.parametrize(("variant", "places"), [(bs.CLASSIC, (3, 1, 1)), (bs.FAN_TAN, (1, 2, 2))])
def test_with_points_alone_the_best_come_first_and_ties_share_a_place(variant, places):
    start = board_for(variant, next_dealer=bs.NextDealer.WINNER)
    board = bs.add_score(start, [8, -4, -4], adjust={0: 1})
    assert (board.scores[0].places, board.scores[0].points) == (places, (8, -4, -4))
    assert (board.totals, board.dealer) == ((9, -4, -4), places.index(1))
    assert bs.loads(bs.dumps(board), bs.Scoreboard) == board


def test_an_adjustment_changes_the_totals_but_not_who_won_the_game():
    start = board_for(next_dealer=bs.NextDealer.WINNER)
    board = bs.add_score(start, [5, 0, 9], adjust={1: 20})
    assert (board.scores[0].places, board.wins, board.dealer) == ((2, 1, 3), (0, 1, 0), 1)
    assert (board.totals, board.standings) == ((5, 20, 9), (1, 3, 2))


def test_a_score_that_does_not_fit_the_board_is_refused():
    two_seats = scored(attrs.evolve(bs.CLASSIC, min_players=2), "KH", "")
    with pytest.raises(bs.BadamSattiError, match="for 2 seats, but the match has 3"):
        bs.add_score(board_for(), two_seats)
    with pytest.raises(bs.BadamSattiError, match="score must have a number for each of the 3"):
        bs.add_score(board_for(), [1, 2])
    with pytest.raises(TypeError, match="score must be a list"):
        bs.add_score(board_for(), {0: 1})
    with pytest.raises(TypeError, match="board must be a Scoreboard"):
        bs.add_score(bs.start_match(bs.CLASSIC, players=3, seed=0, games=1), [1, 2, 3])
