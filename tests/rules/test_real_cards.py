"""Keeping score at a table with real cards: `score_hands` and `add_score`."""

import attrs
import pytest
from hypothesis import given

import badam_satti as bs
from tests.helpers import any_states, cards, finished_match

LAID_OUT = bs.Variant(opening=bs.Opening.LAID_OUT)


def scored(variant, *hands, **facts):
    return bs.score_hands(variant, map(cards, hands), **facts)


def board_for(variant=bs.CLASSIC, players=3, **terms):
    return bs.scoreboard(bs.start_match(variant, players=players, seed=0, **{"games": 9} | terms))


@given(any_states(max_ranks=7, over=True) | any_states(over=True))
def test_the_hands_and_the_points_of_every_game_are_taken(end):
    hands = [held | put_down for held, put_down in zip(end.hands, end.discards, strict=True)]
    for turn in end.history:
        hands[turn.seat] |= turn.laid_down
    ordinary = [turn for turn in end.history if not (turn.extra or turn.resigned)]
    passers = [t.seat for t in ordinary if t.move is bs.PASS and t.step is bs.Step.PLAY]
    if end.variant.on_pass is bs.OnPass.DISCARD:
        hands[end.gone_out[-1]] = end.discards[end.gone_out[-1]]
    typed = bs.score_hands(
        end.variant,
        [[attrs.evolve(card, second_pack=False) for card in hand] for hand in hands],
        gone_out=end.gone_out,
        passes=map(passers.count, range(end.players)),
        last_pass=passers[-1] if passers else None,
        eliminated=end.eliminated,
    )
    score = bs.score(end)
    assert (typed.points, typed.places) == (score.points, score.places)
    assert typed == score or any(end.discards[seat] for seat in end.eliminated)
    for each in (score, typed, score.points):
        assert bs.add_score(board_for(end.variant, end.players), each).totals == score.points


FIVES = bs.Variant(scoring=bs.CardPoints(values=[5] * 13))
BY_PLACE = bs.Variant(scoring=bs.PlacePoints())


@pytest.mark.parametrize(
    ("variant", "possible", "impossible"),
    [
        (bs.CLASSIC, [0, 91, 8, 12], [0, 910, 8, 12]),
        (bs.CLASSIC, [0, 19, 8, 12], [0, -19, 8, 12]),
        (bs.CLASSIC, [19, 0, 8, 12], [3, 19, 8, 12]),
        (bs.CLASSIC, [0, 1, 8, 12], [0, 0, 8, 12]),
        (bs.CLASSIC, [0, 100, 100, 100], [0, 120, 120, 120]),
        (bs.SHORT, [0, 4, 8, 12], [0, 3, 8, 12]),
        (LAID_OUT, [0, 0, 8], [1, 1, 8]),
        (FIVES, [0, 5, 15], [0, 5, 14]),
        (bs.RISTISEISKA_TOKEN, [25, 4, 8], [24, 4, 8]),
        (bs.RISTISEISKA_TOKEN, [0, 27, 8], [0, 1, 8]),
        (bs.PAI_QI, [3, 1, 8, 12], [3, -1, 8, 12]),
        (bs.PAI_QI, [0, 0, 8, 12], [0, 0, 8, 400]),
        (bs.SJUAN, [2, 0, 1], [1, 0, 1]),
        (bs.TREX, [50, 200, 100, 150], [50, 200, 100, 105]),
        (BY_PLACE, [1, 0, 1, 3], [1, 0, 1, 2]),
        (BY_PLACE, [0, 1, 2, 2], [0, 0, 2, 3]),
        (BY_PLACE, [0, 1, 1], [1, 1, 2]),
        (bs.CINQUILLO, [7, 0, 0], [6, 0, 0]),
        (bs.CINQUILLO, [9, 0, 0], [9, 1, 0]),
        (bs.CINQUILLO, [19, 0, 0], [91, 0, 0]),
        (bs.SEISES, [8, -1, -2], [9, -1, -2]),
        (bs.SEISES, [7, -1, -1], [7, 0, -2]),
        (bs.FAN_TAN, [5, -2, -3], [6, -2, -3]),
        (bs.FAN_TAN, [4, -2, -2], [4, -1, -3]),
        (bs.DEVYATKA, [30, -10, -20], [25, -10, -15]),
    ],
)
def test_points_that_the_rules_could_not_give_are_refused(variant, possible, impossible):
    board = board_for(variant, len(possible))
    assert bs.add_score(board, possible).totals == tuple(possible)
    with pytest.raises(bs.BadamSattiError, match=r"no game gives the points .*check=False"):
        bs.add_score(board, impossible)
    assert bs.add_score(board, impossible, check=False).totals == tuple(impossible)


TWO_PACKS = bs.Variant(two_packs=True)


@pytest.mark.parametrize(
    ("variant", "hands", "facts", "cause"),
    [
        (bs.CLASSIC, ["QH", "", "KC"], {}, "K♥ can't have been played while Q♥ stayed in hand"),
        (bs.CLASSIC, ["KH", "", "3D"], {}, "A♦ 2♦ can't have been played while 3♦ stayed"),
        (bs.CLASSIC, ["JH", "", "QH"], {"eliminated": [2]}, "K♥ can't have been played while J♥"),
        (bs.PAI_QI, ["KH", "2C", "AD"], {}, "A♣ can't have been played while 2♣"),
        (bs.RISTISEISKA, ["AS 2S 3S 4S 5S 6S", "", "KC"], {}, "8♠ 9♠ 10♠ J♠ Q♠ K♠ can't have"),
        (TWO_PACKS, ["QH KH", "", "QH"], {}, "K♥ can't have been played while Q♥ K♥"),
        (bs.CINQUILLO_STOCK, ["5C 5H", "", "KS"], {}, "can't have been played while 5♣ 5♥"),
        (bs.SHORT, ["4H 5H 6H", "7H 8H", "9H 10H", ""], {}, "no game ends with 7♥ in a hand"),
        (attrs.evolve(LAID_OUT, ranks=[7, 8]), ["7C 8C", "", "8S"], {}, "with 7♣ in a hand"),
        (bs.SHICHINARABE, ["", "", "KS"], {"gone_out": [0, 1]}, r"give eliminated, or \[\] for"),
    ],
)
def test_hands_that_no_game_could_leave_are_refused(variant, hands, facts, cause):
    with pytest.raises(bs.BadamSattiError, match=cause) as caught:
        scored(variant, *hands, **facts)
    assert len({caught.value.text(language=code) for code in bs.LANGUAGES}) == 4


def test_a_player_who_resigns_comes_last_with_few_points():
    score = scored(bs.CLASSIC, "3H", "", "QC KC", eliminated=[0])
    assert (score.points, score.places) == ((3, 0, 20), (3, 1, 2))
    for seats, cause in [([0, 0], "only once"), ([1], "has no cards"), ([3], "from 0 to 2")]:
        with pytest.raises(bs.BadamSattiError, match=cause):
            scored(bs.CLASSIC, "3H", "", "QC KC", eliminated=seats)


@pytest.mark.parametrize(
    ("variant", "hands", "facts", "points", "places"),
    [
        (bs.CLASSIC, ["KH AS", "", "KC"], {}, (11, 0, 10), (3, 1, 2)),
        (bs.BADAM_SAAT, ["KH QH JH", ""], {}, (36, 0), (2, 1)),
        (
            bs.CLASSIC,
            ["KH", "", "KC"],
            {"passes": [1, 0, 2], "last_pass": 0},
            (10, 0, 10),
            (2, 1, 2),
        ),
        (bs.FAN_TAN, ["KH", "", "KC QC"], {"passes": [3, 0, 0]}, (-5, 8, -3), (3, 1, 2)),
        (bs.RISTISEISKA_TOKEN, ["AH", "", "KC"], {"last_pass": 2}, (14, 0, 38), (2, 1, 3)),
        (bs.RISTISEISKA_TOKEN, ["AH", "", "KC"], {"last_pass": 0}, (39, 0, 13), (3, 1, 2)),
        (bs.RISTISEISKA_TOKEN, ["AH", "", "KC"], {"passes": [0] * 3}, (14, 0, 13), (3, 1, 2)),
        (bs.PAI_QI, ["KH", "2C AC", "AS 2S"], {}, (13, 3, 3), (3, 1, 1)),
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
    with pytest.raises(bs.BadamSattiError, match=cause) as raised:
        scored(variant, *hands, **facts)
    if not cause.startswith("each of "):  # only a program gives a seat or a count out of range
        assert len({raised.value.text(language=code) for code in bs.LANGUAGES}) == 4


def in_another_order(names):
    cards = ["", "KH", "KS QS"]
    return bs.score_hands(bs.CLASSIC, dict(zip(names, map(bs.CardSet.parse, cards), strict=True)))


def test_the_numbers_in_adjust_are_the_seats_of_a_score_that_has_names():
    board = board_for(players=["Asha", "Ravi", "Meena"])
    result, written = in_another_order(["Ravi", "Meena", "Asha"]), bs.add_score(board, [0, 1, 2])
    for adjust, totals in ({result.winner: -5}, (20, -5, 10)), (result.points, (40, 0, 20)):
        assert bs.add_score(board, result, adjust=adjust).totals == totals
        assert bs.correct_score(written, 0, result, adjust=adjust).totals == totals


def test_a_score_is_refused_where_its_numbers_could_be_names_or_seats():
    board = bs.change_players(board_for(), ["1", "0", "2"])
    with pytest.raises(bs.BadamSattiError, match="a mapping in the order of the seats"):
        bs.add_score(board, in_another_order("012"))
    assert bs.add_score(board, in_another_order("102")).totals == (0, 10, 20)
    assert bs.add_score(board, in_another_order("021")).totals == (20, 0, 10)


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
    board = bs.add_score(start, [8, -4, -4], adjust={0: 1}, check=False)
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
    with pytest.raises(bs.BadamSattiError, match="for 2 seats, but the game has 3"):
        bs.add_score(board_for(), two_seats)
    with pytest.raises(bs.BadamSattiError, match="score must have a number for each of the 3"):
        bs.add_score(board_for(), [1, 2])
    with pytest.raises(TypeError, match="score must be a list"):
        bs.add_score(board_for(), 5)
    with pytest.raises(TypeError, match="board must be a Scoreboard"):
        bs.add_score(bs.start_match(bs.CLASSIC, players=3, seed=0, games=1), [1, 2, 3])
