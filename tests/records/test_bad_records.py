"""A record that was changed is refused, and the error says where and why."""

import json
from functools import reduce
from operator import getitem

import pytest

import badam_satti as bs
from tests.helpers import card, finished, finished_match, play
from tests.records.older import as_format
from tests.rules.examples import (
    END,
    GIFT,
    MATCH,
    MATCH_OVER,
    RESIGNED,
    SECOND,
    START,
    STUCK,
    refused,
    wrong_type,
)


def load_with(value, changes, version=5):
    """Load a value's record with some keys changed. `a.b` is the key b inside a."""
    record = as_format(version, value)
    for path, new in changes.items():
        *outer, last = (int(key) if key.isdigit() else key for key in path.split("."))
        reduce(getitem, outer, record)[last] = new
    return bs.loads(json.dumps(record), type(value))


def test_another_spelling_of_the_same_value_is_no_change():
    assert load_with(START, {"dealer": 0.0, "variant.start_rank": 7.0, "format": 5.0}) == START
    assert load_with(START, {"hands.0": ["[7♥]", "🃒"]}) == START
    assert load_with(RESIGNED, {"moves.1": "RESIGN 1"}) == RESIGNED


SEEN, GIFT_SEEN = bs.view(SECOND, 1), bs.view(GIFT, 1)
SCORE, BOARD, REDEALT = bs.score(END), bs.scoreboard(MATCH_OVER), bs.redeal(MATCH)
DISAGREES = "this does not follow from the rest of the record"
FORMATS = [
    (START, "format", 6, "format 6 is newer than this release reads; upgrade badam-satti"),
    (START, "format", 0, "format 0 does not exist; the first is 1"),
    (START, "format", True, "format: expected a whole number, not True"),
    (START, "kind", "game", "kind: unknown kind 'game'; choose from state, view, variant, score"),
    (bs.Turn(0, bs.PASS), "format", 1, "kind: unknown kind 'turn'; choose from ... score, match"),
]
OLDER = [
    (1, START, "variant.opening", "dealer", "format 1 can't hold this; it needs format 2"),
    (1, START, "moves", ["7H", "resign 1"], "format 1 can't hold this; it needs format 2"),
    (2, bs.Turn(0, bs.PASS), "hidden", True, "format 2 can't hold this; it needs format 3"),
    (3, bs.Turn(0, bs.PASS), "move", "7Hb", "format 3 can't hold this; it needs format 4"),
    (4, START, "names", ["0", "1", "2"], "unknown key 'names'"),
    (1, SCORE, "places", [1, 1, 3], "places: expected one winner, and ties sharing a place"),
    (1, SCORE, "places", [1, 3, 3], "places: expected one winner, and ties sharing a place"),
    (1, SCORE, "breakdown.1.0.source", "discards", "it needs format 2"),
    (2, SCORE, "breakdown.1.0.source", "written_down", "it needs format 3"),
]
GAMES = [
    (START, "movse", [], "unknown key 'movse'; did you mean 'moves'?"),
    (START, "zzz", [], "unknown key 'zzz'; choose from variant, names, dealer, starter"),
    (START, "names", ["a", "b"], "names: expected a name for each of the 3 seats"),
    (START, "names", ["a", "b", "a"], "names: the list has 'a' twice"),
    (START, "names", ["a", "b", 2], "names: expected text, not 2"),
    (START, "names.0", "", "names: a name must have 1 to 100 whole characters"),
    (START, "moves", "7H", "moves: expected a list, not '7H'"),
    (START, "moves", ["7H", "10H"], "move 2: That card does not fit yet ... 6♥ or 8♥"),
    (START, "moves", ["7H", "8X"], "move 2: '8X' is not a move"),
    (START, "moves", [["7H"]], "move 1: expected text, not a list"),
    (START, "dealer", 3, "dealer must be from 0 to 2, not 3"),
    (START, "dealer", 0.5, "dealer: expected a whole number, not 0.5"),
    (START, "starter", 0, "starter is only for ... leave it out"),
    (START, "hands.0", ["7H"], "no hand has 2♣; deal the whole pack"),
    (START, "hands.0", ["7H", "2C", "7♥"], "hands: 7♥ is in the list twice"),
    (RESIGNED, "moves", ["resign 1"], "move 1: You can resign only when"),
    (RESIGNED, "moves.1", "resign 3", "move 2: seat must be from 0 to 2, not 3"),
]
VARIANTS = [
    (START, "variant.forced_play", "no", "variant: forced_play: expected true or false, not 'no'"),
    (START, "variant.max_players", "6", "variant: max_players: expected a whole number, not '6'"),
    (
        START,
        "variant.opening",
        "named",
        "variant: opening: ... 'named'; did you mean 'named_card'?",
    ),
    (
        START,
        "variant.opening_suit",
        "stars",
        "'stars'; choose from clubs, diamonds, hearts, spades",
    ),
    (
        START,
        "variant.start_rank",
        "Z",
        "start_rank: expected a rank: A, 2 to 10, J, Q or K, not 'Z'",
    ),
    (START, "variant.start_rank", 14, "variant: start_rank: rank must be from 1 to 13, not 14"),
    (START, "variant.ranks", ["A", "2"], "variant: start_rank 7 is not in ranks"),
    (
        START,
        "variant.colour",
        "red",
        "variant: unknown key 'colour'; choose from ranks ... extra_turn",
    ),
    (bs.PARLIAMENT, "scoring.values", {"A": 1}, "scoring: values: a record must give all 13 ranks"),
    (bs.PARLIAMENT, "scoring.values.ace", 1, "scoring: values: the rank A is there twice"),
    (bs.PARLIAMENT, "scoring.kind", "pots", "scoring: kind: ... 'pots'; did you mean 'pot'?"),
    (bs.PARLIAMENT, "scoring.ante", 1, "scoring: ... 'ante'; choose from kind, values, last_pass"),
    (bs.FAN_TAN, "scoring.ante", "1", "scoring: ante: expected a whole number, not '1'"),
]
VIEWS = [
    (SEEN, "hand", ["8H"], f"hand: {DISAGREES}"),
    (SEEN, "turn", 2, f"turn: {DISAGREES}"),
    (SEEN, "legal_moves", ["pass"], f"legal_moves: {DISAGREES}"),
    (SEEN, "rows.hearts", [], f"rows: {DISAGREES}"),
    (SEEN, "rows.stars", [], "rows: unknown key 'stars'; choose from clubs"),
    (SEEN, "history.0.seat", 2, "move 1: It is not your turn."),
    (SEEN, "history.0.move", "8H", "move 1: Seat 0 can't be holding 8♥."),
    (SEEN, "history.0.extra", True, f"move 1: extra: {DISAGREES}"),
    (
        bs.view(play(STUCK, "-"), 1),
        "history.1.laid_down",
        [],
        "move 2: laid_down: ... list their cards",
    ),
    (bs.view(GIFT, 2), "history.2.move", "2C", "move 3: ... does not see that card ... give PASS"),
    (GIFT_SEEN, "history.2.to", 2, f"move 3: to: {DISAGREES}"),
    (GIFT_SEEN, "history.2.seat", 52, "move 3: seat: a seat must be from 0 to 51, not 52"),
    (GIFT_SEEN, "step", "give", f"step: {DISAGREES}"),
]
SCORES = [
    (SCORE, "places", [1, 3, 3], "places: expected a winner, and ties sharing a place"),
    (SCORE, "eliminated", [1], f"eliminated: {DISAGREES}"),
    (SCORE, "scheme.kind", "pots", "scheme: kind: ... did you mean 'pot'?"),
    (bs.score(finished(bs.PAI_QI)), "places", [2, 2, 3, 4], "places: expected a winner"),
    (SCORE, "places", [1], "the number of places must be from 2 to 52, not 1"),
    (SCORE, "places", [1, 2], "breakdown: expected a list for each of the 2 seats"),
    (SCORE, "points", [0, 0, 0], f"points: {DISAGREES}"),
    (SCORE, "winner", 1, f"winner: {DISAGREES}"),
    (SCORE, "last", [1], f"last: {DISAGREES}"),
    (SCORE, "breakdown.1.0.count", 0, f"breakdown: count must be from 1 to {2**53}, not 0"),
    (SCORE, "breakdown.1.0.points", 2**60, f"breakdown: points must be from -{2**53} to {2**53}"),
]
MATCHES = [
    (MATCH, "seed", 12345, "seed: expected a whole number written as text"),
    (MATCH, "seed", "12 345", "seed: expected a whole number written as text"),
    (MATCH_OVER, "played", [{}], "game 1: the key 'hands' is missing"),
    (MATCH_OVER, "played.0.moves", [], "game 1: the game is not over"),
    (MATCH_OVER, "played.0.dealer", 1, "game 1: this game differs from the match in its dealer"),
    (MATCH_OVER, "played.0.score", 1, "game 1: unknown key 'score'; choose from names, dealer"),
    (REDEALT, "redeals", [], "redeals: expected a list of 1, to go with the rest"),
    (REDEALT, "redeals", [-1], f"redeals: each count must be from 0 to {2**53}, not -1"),
    (REDEALT, "adjustments", [[0, 0, 0]], "adjustments: expected a list of at most 0, not of 1"),
    (BOARD, "totals", [0, 0, 0], f"totals: {DISAGREES}"),
    (BOARD, "players", 4, f"players: {DISAGREES}"),
    (bs.scoreboard(finished_match(games=2)), "games", 1, "game 2: the match is over"),
]


@pytest.mark.parametrize(
    ("value", "key", "new", "words"), FORMATS + GAMES + VARIANTS + VIEWS + SCORES + MATCHES
)
def test_one_wrong_key(value, key, new, words):
    with refused(words):
        load_with(value, {key: new})


@pytest.mark.parametrize(("version", "value", "key", "new", "words"), OLDER)
def test_an_older_format_holds_only_what_it_could(version, value, key, new, words):
    assert load_with(value, {}, version) == value
    with refused(words):
        load_with(value, {key: new}, version)


def test_a_view_in_which_nobody_could_hold_the_cards_that_fit():
    history = [
        {"seat": seat, "move": move, "extra": False, "laid_down": []}
        for seat, move in ((0, "7H"), (1, "pass"), (2, "pass"), (0, "pass"))
    ]
    with refused("history: no deal allows all of these moves"):
        load_with(bs.view(SECOND, None), {"history": history}, version=1)


@pytest.mark.parametrize(
    "changes",
    [
        {"to": 1},
        {"step": "give"},
        {"laid_down": ["2C"]},
        {"step": "discard", "extra": True},
        {"move": "pass", "resigned": True},
        {"move": "pass", "extra": True, "laid_down": ["2C"]},
    ],
    ids=str,
)
def test_a_turn_that_no_game_could_have(changes):
    with refused("no game has such a turn"):
        load_with(bs.Turn(0, card("7H")), changes)


def test_a_gift_has_both_its_step_and_its_receiver():
    gift = bs.Turn(0, card("7H"), step=bs.Step.GIVE, to=1)
    assert load_with(bs.Turn(0, card("7H")), {"step": "give", "to": 1}) == gift


def test_what_is_not_a_record_of_the_kind_that_was_asked_for():
    with refused("the key 'format' is missing"):
        bs.loads('{"kind": "state"}')
    with refused("expected text, not 1"):
        bs.from_dict({1: 2})
    with refused("record of a View, not of a State; load it with kind=View"):
        bs.loads(bs.dumps(SEEN))


def test_an_argument_of_the_wrong_type():
    kinds = "State, View, Variant, Score, Match, Scoreboard, Turn, Effects or Refusal"
    with wrong_type(f"value must be a {kinds}, not a value of type tuple"):
        bs.dumps(START.hands)
    with wrong_type("one_line must be True or False, not 1"):
        bs.dumps(START, one_line=1)
    for text, shown in ((None, "None"), ({}, "a value of type dict")):
        with wrong_type(f"str or bytes (read a file first; from_dict takes a dict), not {shown}"):
            bs.loads(text)
    for kind in ("state", bs.Card):
        with wrong_type(f"kind must be the class {kinds}, not {kind!r}"):
            bs.loads("{}", kind)
