"""One score sheet for an evening: people come and go, and mistakes get corrected."""

import attrs
import pytest

import badam_satti as bs
from tests.helpers import cards, finish, finished, finished_match
from tests.rules.examples import refused, wrong_type

FOUR = ("Asha", "Ravi", "Meena", "Kabir")
WITH_ISHA = ("Asha", "Isha", "Meena", "Kabir")


def match(variant=bs.CLASSIC, players=FOUR, **terms):
    return bs.start_match(variant, players=players, seed=7, **{"games": 7} | terms)


def board(variant=bs.CLASSIC, players=FOUR, **terms):
    return bs.scoreboard(match(variant, players, **terms))


def totals(sheet):
    return dict(zip(sheet.names, sheet.totals, strict=True))


def with_isha(sheet, **more):
    return bs.change_players(sheet, WITH_ISHA, joining=["Isha"], **more)


def three_games(**terms):
    sheet = with_isha(bs.add_score(board(**terms), [0, 19, 8, 12]))
    sheet = bs.add_score(sheet, {"Asha": 5, "Meena": 0, "Isha": 11, "Kabir": 30})
    sheet = bs.change_players(sheet, ["Asha", "Ravi", "Meena", "Isha"])
    return bs.add_score(sheet, [7, 0, 21, 4])


def test_a_sheet_worked_out_by_hand():
    sheet = three_games()
    assert totals(sheet) == {"Asha": 12, "Ravi": 31, "Meena": 29, "Isha": 25, "Kabir": 42}
    assert sheet.points == ((0, 19, 8, 10, 12), (5, 12, 0, 11, 30), (7, 0, 21, 4, 0))
    assert (sheet.standings, sheet.wins, sheet.players) == ((1, 4, 3, 2, 5), (1, 1, 1, 0, 0), 4)
    assert three_games(missed=bs.Missed.WORST).totals == (12, 49, 29, 34, 42)
    assert three_games(missed=bs.Missed.NOTHING).totals == (12, 19, 29, 15, 42)
    assert bs.correct_score(sheet, 0, {"Ravi": 91}).totals == (12, 103, 29, 43, 42)


def test_a_starting_total_takes_the_place_of_charges_and_can_be_corrected():
    sheet = with_isha(bs.add_score(board(target=100), [0, 19, 8, 12]), totals={"Isha": 91})
    sheet = bs.add_score(sheet, [0, 10, 1, 2])
    assert sheet.is_over
    sheet = bs.change_players(sheet, sheet.playing, totals={"Isha": 0})
    assert (totals(sheet)["Isha"], sheet.is_over) == (10, False)


def test_a_game_counts_for_those_it_was_dealt_to():
    start = bs.start_match(bs.CLASSIC, players=4, seed=7, games=7)
    game = finish(bs.next_game(start))

    def change(sheet):
        return bs.change_players(sheet, ["0", "2", "3", "4"], joining=["4"])

    late = bs.add_game(change(start), game)
    assert late == change(bs.add_game(start, game))
    assert tuple(totals(late)[name] for name in "0123") == bs.score(game).points


def test_a_late_game_that_ends_the_match_keeps_its_table():
    start = match(games=1)
    game = finish(bs.next_game(start))
    assert bs.add_game(with_isha(start, totals={"Isha": 5}), game) == bs.add_game(start, game)


def test_a_bonus_goes_to_the_seat_of_that_game_on_any_sheet():
    start = bs.change_players(match(), ["Kabir", "Meena", "Ravi"])
    game = finish(bs.next_game(start))
    score, changed = bs.score(game), with_isha(start)
    winner = game.names[score.winner]
    assert totals(bs.add_game(changed, game, adjust={score.winner: -10, winner: 3}))[winner] == -7
    double = totals(bs.add_game(changed, game, adjust=score.points))
    assert [double[name] for name in ("Kabir", "Meena")] == [2 * n for n in score.points[:2]]


def test_a_newcomer_takes_the_empty_chair_and_nobody_deals_twice_running():
    sheet = bs.add_score(board(), [0, 19, 8, 12])
    assert (with_isha(sheet).playing, with_isha(sheet).dealer) == (WITH_ISHA, 1)
    moved = bs.change_players(sheet, ["Meena", "Kabir", "Asha"])
    assert moved.names[moved.dealer] == "Meena"
    strangers = bs.change_players(sheet, ["x", "y", "z"], joining=["x", "y", "z"])
    assert strangers.dealer == 0


def test_only_a_change_of_seats_brings_a_new_deal():
    start = match()
    assert bs.change_players(start, FOUR, joining=["Asha"]) == start
    assert bs.next_game(bs.change_players(start, FOUR, totals={1: 5})) == bs.next_game(start)
    assert not set(bs.next_game(with_isha(start)).hands) & set(bs.next_game(start).hands)


def test_a_deal_counts_once_and_a_cancelled_deal_never():
    start = bs.start_match(bs.CLASSIC, players=4, seed=2, games=7, next_dealer=bs.NextDealer.LOSER)
    for seed in range(8):
        after = bs.add_game(start, finish(bs.next_game(start), seed))
        with refused("a deal counts once"):
            bs.add_game(after, finish(bs.next_game(start), seed + 1))
    for cancelled in (bs.redeal(start), bs.redeal(bs.change_players(start, ["1", "0", "2"]))):
        with refused("not open in this match ... add_score"):
            bs.add_game(cancelled, finish(bs.next_game(start)))


def test_a_game_with_other_names_is_not_from_this_match():
    with refused("not open in this match"):
        bs.add_game(match(), finish(bs.next_game(match(players=WITH_ISHA))))
    nameless = finish(bs.next_game(match(players=4)))
    assert bs.add_game(match(), nameless).played[0].names == FOUR


def test_a_correction_keeps_the_games_after_the_end():
    sheet = bs.add_score(bs.add_score(board(target=100), [19, 0, 5, 1]), [0, 20, 5, 1])
    sheet = bs.correct_score(sheet, 0, [119, 0, 5, 1])
    assert (sheet.is_over, sheet.totals) == (True, (119, 20, 10, 2))
    assert bs.loads(bs.dumps(sheet), bs.Scoreboard) == sheet
    assert not bs.correct_score(sheet, 0, None).is_over


HANDS = {"Kabir": cards("KC"), "Asha": cards("AH"), "Ravi": [], "Meena": cards("KS QS")}
RESIGNED = bs.add_score(board(), bs.score_hands(bs.CLASSIC, HANDS, eliminated=["Meena"]))


def test_a_score_with_names_goes_by_them_and_one_without_goes_by_seat():
    assert (RESIGNED.totals, RESIGNED.scores[0].places) == ((1, 0, 20, 10), (2, 1, 4, 3))
    assert bs.add_score(board(), bs.score_hands(bs.CLASSIC, HANDS.values())).totals == (
        10,
        1,
        0,
        20,
    )


def test_a_correction_keeps_a_resignation_and_the_lines_that_do_not_change():
    stored = bs.loads(bs.dumps(RESIGNED), bs.Scoreboard)
    with refused("points alone would erase ... score_hands, with eliminated"):
        bs.correct_score(stored, 0, {"Meena": 2})
    again = bs.score_hands(bs.CLASSIC, HANDS | {"Meena": cards("2S")}, eliminated=["Meena"])
    assert bs.correct_score(stored, 0, again).last_places == (0, 0, 1, 0)
    plain = bs.add_score(board(), bs.score_hands(bs.CLASSIC, HANDS))
    assert (
        str(bs.correct_score(plain, 0, {"Asha": 3}).scores[0].breakdown[2][0])
        == "20 for 2 cards left"
    )


ONE_GAME = bs.add_score(board(target=100), [1, 0, 2, 99])
LAST_PASS = bs.score_hands(bs.RISTISEISKA_TOKEN, HANDS, last_pass="Ravi")
WRONG = {
    "lower the variant's min_players": lambda: bs.change_players(ONE_GAME, FOUR[:2]),
    "raise the variant's max_players": lambda: bs.change_players(ONE_GAME, list("abcdefghi")),
    "'Isha' is unknown; check the name": lambda: bs.change_players(ONE_GAME, WITH_ISHA),
    "'Isha', who is not playing": lambda: bs.change_players(ONE_GAME, FOUR, joining=["Isha"]),
    "has 'Asha' twice": lambda: bs.change_players(ONE_GAME, [*FOUR, "Asha"]),
    "would end the match": lambda: with_isha(ONE_GAME, totals={"Isha": 100}),
    "this change would end": lambda: bs.change_players(
        bs.add_score(bs.change_players(ONE_GAME, FOUR[:3]), [0, 1, 2]), FOUR
    ),
    "teams can't change": lambda: with_isha(board(teams=[FOUR[::2], FOUR[1::2]])),
    "the match is over": lambda: bs.change_players(finished_match(games=1), ["1", "0", "2"]),
    "no game 1; give a number from 0 to 0": lambda: bs.correct_score(ONE_GAME, 1, None),
    "no game -1; it has no games yet": lambda: bs.correct_score(board(), -1, None),
    "each of the 4 seats": lambda: bs.correct_score(ONE_GAME, 0, [1, 2]),
    "is for 3 seats": lambda: bs.correct_score(ONE_GAME, 0, bs.score(finished(bs.CLASSIC, 3))),
    "no points for 'Meena', 'Kabir'": lambda: bs.add_score(ONE_GAME, {"Asha": 0, 1: 3}),
    "a key is 'Ravi', who is not playing": lambda: bs.correct_score(three_games(), 1, {"Ravi": 3}),
    "adjust may name 'Asha'": lambda: bs.add_score(ONE_GAME, [0, 1, 2, 3], adjust={"asha": 1}),
    "'Ravi', who is not playing": lambda: bs.add_score(with_isha(board()), RESIGNED.scores[0]),
    "would erase this game's places": lambda: bs.correct_score(
        bs.add_score(board(bs.RISTISEISKA_TOKEN), LAST_PASS), 0, {"Kabir": 12}
    ),
    "no game gives the points": lambda: bs.correct_score(ONE_GAME, 0, {"Ravi": 5}),
    "other scoring": lambda: bs.add_score(board(bs.BADAM_SAAT), RESIGNED.scores[0]),
    "not open": lambda: bs.add_game(match(), finished(bs.CLASSIC)),
}


@pytest.mark.parametrize("cause", WRONG)
def test_a_wrong_change_is_refused_in_every_language(cause):
    with pytest.raises(bs.BadamSattiError, match=cause) as caught:
        WRONG[cause]()
    assert len({caught.value.text(language=code) for code in bs.LANGUAGES}) == 4


def test_a_programmers_mistake_names_its_mend():
    with wrong_type('each of playing must be a name (person 3 is now named "3"), not 0'):
        bs.change_players(ONE_GAME, range(4))
    with wrong_type("playing must be a list"):
        bs.change_players(ONE_GAME, set(FOUR))
    with refused("totals has 'Asha' by name and by seat"):
        bs.change_players(ONE_GAME, FOUR, totals={0: 5, "Asha": 6})
    with refused("leave adjust out"):
        bs.correct_score(ONE_GAME, 0, None, adjust=[1, 0, 0, 0])
    with wrong_type("change_players lets one sit out"):
        bs.add_score(ONE_GAME, [1, 0, 2, None])
    with wrong_type("score_hands counts cards"):
        bs.correct_score(ONE_GAME, 0, {"Asha": cards("KH")})
    with wrong_type("check must be True or False"):
        bs.add_score(ONE_GAME, [1, 0, 2, 3], check=0)
    with wrong_type("a Match or a Scoreboard"):
        bs.change_players(bs.CLASSIC, FOUR)
    with wrong_type("a Scoreboard"):
        bs.correct_score(finished_match(games=1), 0, None)


def test_a_sheet_holds_52_people():
    sheet = ONE_GAME
    for newcomer in map(str, range(48)):
        sheet = bs.change_players(sheet, ["Asha", "Ravi", newcomer], joining=[newcomer])
    assert bs.loads(bs.dumps(sheet), bs.Scoreboard) == sheet
    with refused("a sheet holds 52 people at most"):
        with_isha(sheet)


def test_a_smaller_table_must_still_be_able_to_end_the_match():
    only_fourth_scores = bs.Variant(max_players=4, scoring=bs.PlacePoints(table=[0, 0, 0, 1]))
    with refused("no total can rise"):
        bs.change_players(board(only_fourth_scores, games=None, target=5), FOUR[:3])


@pytest.mark.parametrize("raw", [bytearray(b"1230"), memoryview(b"1230")], ids=["array", "view"])
def test_bytes_are_not_points(raw):
    with wrong_type("score must be a list"):
        bs.add_score(ONE_GAME, raw)


@pytest.mark.parametrize(
    ("played", "kept"),
    [
        ("cinquillo", "classic"),
        ("classic", "cinquillo"),
        ("cinquillo", "seises"),
        ("seises", "cinquillo"),
        ("classic", "parliament"),
        ("classic", "badam-saat"),
        ("classic", "pai-qi"),
        ("fan-tan", "devyatka"),
        ("trex", "sjuan"),
        ("classic", "trex"),
    ],
)
def test_a_score_from_another_scheme_is_refused(played, kept):
    score = bs.loads(bs.dumps(bs.score(finished(bs.PRESETS[played], 4))), bs.Score)
    with refused("counted by other scoring"):
        bs.add_score(board(bs.PRESETS[kept]), score)
    assert bs.add_score(board(bs.PRESETS[kept]), score, check=False).totals == score.points


def test_a_score_from_other_rules_with_the_same_scheme_is_taken():
    score = bs.score(finished(attrs.evolve(bs.CLASSIC, start_rank=bs.Rank.JACK)))
    assert bs.add_score(board(), score).totals == score.points
