"""Stored sheets: what an edit of one breaks, and how people's numbers become names."""

import json
from itertools import product

import pytest

import badam_satti as bs
from tests.helpers import RELEASED, finish, finished
from tests.records.older import as_format
from tests.records.test_bad_records import DISAGREES, load_with
from tests.records.test_records import VALIDATOR_5
from tests.rules.examples import refused
from tests.rules.test_sheets import FOUR, board, match, three_games, with_isha

BOARD = three_games()
MATCH = with_isha(bs.add_game(match(), finish(bs.next_game(match()))))
STORED = {
    name: [json.loads(line) for line in (RELEASED / f"1.3/{name}.jsonl").read_text().splitlines()]
    for name in ("sheets", "unfinished")
}


@pytest.mark.parametrize("sheet", [BOARD, MATCH, board(teams=[(0, 2), (1, 3)], totals={1: 4})])
def test_a_sheet_fits_the_schema(sheet):
    VALIDATOR_5.validate(bs.to_dict(sheet))


@pytest.mark.parametrize(
    ("sheet", "key", "new", "words"),
    [
        *(
            (sheet, key, 3, DISAGREES)
            for sheet, key in product(
                [BOARD, MATCH],
                ["totals.0", "dealer", "points.0.0", "adjustments.0.0", "carried.1", "wins.0"],
            )
        ),
        (BOARD, "missed", "worst", f"totals: {DISAGREES}"),
        (BOARD, "players", 3, f"players: {DISAGREES}"),
        (BOARD, "playing", ["Ravi", "Asha", "Meena", "Isha"], f"names: {DISAGREES}"),
        (BOARD, "playing.0", "Anyone", "playing: someone here is not on the sheet"),
        (BOARD, "played_by.0", FOUR[::-1], "game 1: this game is not for the people who played it"),
        (BOARD, "played_by", [], "played_by: expected a list of 3"),
        (BOARD, "first_table", FOUR[1:], f"first_table: {DISAGREES}"),
        (BOARD, "handed_to.0", 5, "handed_to: each column must be from 0 to 4, not 5"),
        (BOARD, "carried.0", 10**7, "each of carried must be from -1000000 to 1000000"),
        (BOARD, "teams", [[0, 1], [2, 3, 4]], "teams can't change"),
        (BOARD, "games", 1, "game 2: the match is over"),
        (MATCH, "played.0.names", FOUR[::-1], "game 1: this game is not for the people"),
        (MATCH, "earlier_deals.0.redeals", 2, "earlier_deals: this deal does not go with the rest"),
        (MATCH, "earlier_deals.0.names.0", "Isha", "this deal does not go with the rest"),
        (MATCH, "earlier_deals.0.players", 5, "earlier_deals: players must be from 2 to 4, not 5"),
    ],
)
def test_an_edited_sheet_is_refused(sheet, key, new, words):
    with refused(words):
        load_with(sheet, {key: new})


@pytest.mark.parametrize(
    ("sample", "change", "words"),
    [
        ("4/scoreboard", {"playing": [2, 1, 3]}, "playing: ... ascending"),
        ("4/scoreboard", {"playing": [0, 1, 7]}, "playing: someone here is not on the sheet"),
        ("4/scoreboard", {"totals": [0] * 5}, f"totals: {DISAGREES}"),
        ("4/scoreboard", {"games": 1}, "game 2: the match is over"),
        ("4/scoreboard", {"carried": [0, 0, 0, 0, 90]}, "would end the match before it starts"),
        ("4/match", {"target": 1}, "game 2: the match is over"),
        ("4/match", {"first_dealer": 1}, "game 1: this game differs from the match in its dealer"),
        ("4/match", {"missed": "worst"}, "unknown key 'missed'"),
        ("3/scoreboard", {"target": 3}, "game 2: the match is over"),
    ],
)
def test_an_edited_sheet_of_an_older_format_is_refused(sample, change, words):
    record = json.loads((RELEASED / f"format-{sample}.json").read_text())
    with refused(words):
        bs.from_dict(record | change, getattr(bs, record["kind"].title()))


def test_a_stored_sheet_charges_for_missed_games_only_if_none_was_missed():
    found = set()
    for record in (each["record"] for each in STORED["sheets"]):
        sheet = bs.from_dict(record, getattr(bs, record["kind"].title()))
        someone_missed = any(len(table) < len(sheet.names) for table in sheet.played_by)
        found.add((someone_missed, sheet.missed))
    assert found == {(True, bs.Missed.NOTHING), (False, bs.Missed.AVERAGE)}


def test_a_stored_score_does_not_know_its_scheme_so_its_points_are_checked():
    old = bs.from_dict(as_format(4, bs.score(finished(bs.CLASSIC))), bs.Score)
    assert bs.add_score(board(), old).totals == old.points
    with refused("no game gives the points"):
        bs.add_score(board(bs.FAN_TAN), old)


def test_a_stored_game_counts_for_the_table_that_its_cards_fit():
    counted_for_the_old_table = 0
    for stored in STORED["unfinished"]:
        sheet, game = bs.from_dict(stored["match"], bs.Match), bs.from_dict(stored["game"])
        if "by hand" in stored["case"]:
            continue  # no deal of the match; its score goes on a scoreboard
        dealt_to = tuple(map(str, stored["dealt_to"]))
        fits_today = bs.replay(game)[0].hands == bs.next_game(sheet).hands
        added = bs.add_game(bs.loads(bs.dumps(sheet), bs.Match), finish(game))
        assert added.played_by[-1] == (sheet.playing if fits_today else dealt_to), stored["case"]
        counted_for_the_old_table += not fits_today
    assert counted_for_the_old_table
