"""One score sheet for an evening: people come and go, and mistakes get corrected."""

import json

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

import badam_satti as bs
from tests.helpers import any_states, cards, finish, finished, finished_match
from tests.paper import Paper

TINY = bs.Variant(ranks=range(6, 9), min_players=2, max_players=4)
RULES = [
    TINY,
    attrs.evolve(TINY, direction=bs.Direction.ANTICLOCKWISE, two_packs=True),
    attrs.evolve(TINY, scoring=bs.Pot()),
]
POINTS = st.integers(-30, 30)


def board(variant=bs.CLASSIC, players=3, **terms):
    return bs.scoreboard(bs.start_match(variant, players=players, seed=1, **terms))


class Evening(RuleBasedStateMachine):
    """A match that is played on the screen, or a scoreboard for real cards."""

    @initialize(data=st.data(), real_cards=st.booleans(), variant=st.sampled_from(RULES))
    def begin(self, data, real_cards, variant):
        players = data.draw(st.integers(2, 4))
        terms = {
            "games": data.draw(st.sampled_from([30, 4])),
            "target": data.draw(st.sampled_from([None, 40, 90])),
            "floor": data.draw(st.sampled_from([None, -50])),
            "next_dealer": data.draw(st.sampled_from(bs.NextDealer)),
            "dealer": data.draw(st.integers(0, players - 1)),
        }
        match = bs.start_match(variant, players=players, seed=1, **terms)
        self.sheet = bs.scoreboard(match) if real_cards else match
        self.paper, self.real_cards = Paper(variant, players, **terms), real_cards

    def points_for(self, data, people):
        return data.draw(st.lists(POINTS, min_size=len(people), max_size=len(people)))

    def adjustment(self, data):
        return data.draw(st.none() | st.dictionaries(st.sampled_from(self.paper.people), POINTS))

    @precondition(lambda self: not self.paper.is_over())
    @rule(data=st.data())
    def play(self, data):
        adjust = self.adjustment(data)
        if self.real_cards:
            points = self.points_for(data, self.paper.playing)
            self.sheet = bs.add_score(self.sheet, points, adjust=adjust)
            self.paper.write(points, None, adjust)
        else:
            game = finish(bs.next_game(self.sheet))
            assert self.paper.playing[game.dealer] == self.paper.dealer()
            self.sheet = bs.add_game(self.sheet, game, adjust=adjust)
            self.paper.write(bs.score(game).points, bs.score(game).places, adjust)

    @precondition(lambda self: not self.paper.is_over())
    @rule(data=st.data(), joining=st.lists(POINTS, max_size=2))
    def come_and_go(self, data, joining):
        totals = dict(enumerate(joining, len(self.paper.people)))
        known = st.sampled_from(self.paper.people)
        staying = st.lists(known, min_size=2 - len(totals), max_size=4 - len(totals), unique=True)
        playing = [*totals, *data.draw(staying)]
        self.sheet = bs.change_players(self.sheet, playing, totals=totals)
        self.paper.change(playing, totals)

    @precondition(lambda self: self.real_cards and self.paper.rows)
    @rule(data=st.data(), strike=st.sampled_from([False, False, True]))
    def correct(self, data, strike):
        game = data.draw(st.integers(0, len(self.paper.rows) - 1))
        points = None if strike else self.points_for(data, self.paper.rows[game]["points"])
        adjust = None if strike else self.adjustment(data)
        self.sheet = bs.correct_score(self.sheet, game, points, adjust=adjust)
        self.paper.correct(game, points, adjust)

    @rule()
    def save_and_load(self):
        loaded = bs.loads(bs.dumps(self.sheet), type(self.sheet))
        assert loaded == self.sheet
        self.sheet = loaded

    @invariant()
    def agrees_with_the_paper(self):
        for name, value in self.paper.facts().items():
            assert json.loads(json.dumps(getattr(self.sheet, name))) == value, name


def test_generated_evenings_agree_with_a_paper_sheet():
    many = settings(max_examples=settings.default.max_examples * 2 // 3, stateful_step_count=20)
    run_state_machine_as_test(Evening, settings=many)


def test_someone_leaves_after_the_third_of_seven_games():
    match = bs.start_match(bs.CLASSIC, players=4, seed=1, games=7)
    for _ in range(3):
        match = bs.add_game(match, finish(bs.next_game(match)))
    later = bs.change_players(match, {0, 1, 2})
    assert (later.totals, later.wins, later.scores) == (match.totals, match.wins, match.scores)
    assert (match.dealer, later.dealer, later.standings[3]) == (3, 0, 4)
    assert bs.change_players(later, range(4)) == match
    while not later.is_over:
        later = bs.add_game(later, finish(bs.next_game(later)))
    assert later.played_by == ((0, 1, 2, 3),) * 3 + ((0, 1, 2),) * 4


def test_a_correction_keeps_the_games_after_the_end():
    sheet = bs.add_score(bs.add_score(board(target=100), [19, 0, 5]), [0, 20, 5])
    sheet = bs.correct_score(sheet, 0, [119, 0, 5])
    assert (sheet.is_over, sheet.totals) == (True, (119, 20, 10))
    assert bs.loads(bs.dumps(sheet), bs.Scoreboard) == sheet
    assert not bs.correct_score(sheet, 0, None).is_over


ONE_GAME = bs.add_score(board(target=100), [1, 0, 2])
WRONG = {
    "lower the variant's min_players": lambda: bs.change_players(ONE_GAME, [0, 1]),
    "raise the variant's max_players": lambda: bs.change_players(ONE_GAME, range(9)),
    "nobody has the number 4": lambda: bs.change_players(ONE_GAME, [0, 1, 4]),
    "nobody has the number -1": lambda: bs.change_players(ONE_GAME, [0, 1, -1]),
    "has 1 twice": lambda: bs.change_players(ONE_GAME, [0, 1, 1]),
    "would end the match": lambda: bs.change_players(ONE_GAME, range(4), totals={3: 100}),
    "teams can't change": lambda: bs.change_players(board(games=2, teams=[[0], [1, 2]]), range(4)),
    "the match is over": lambda: bs.change_players(finished_match(games=1), range(4)),
    "no game 1; give a number from 0 to 0": lambda: bs.correct_score(ONE_GAME, 1, None),
    "no game -1; it has no games yet": lambda: bs.correct_score(board(games=1), -1, None),
    "each of the 3 seats": lambda: bs.correct_score(ONE_GAME, 0, [1, 2]),
    "is for 4 seats": lambda: bs.correct_score(ONE_GAME, 0, bs.score(finished(bs.CLASSIC))),
}


@pytest.mark.parametrize("cause", WRONG)
def test_a_wrong_change_is_refused_in_every_language(cause):
    with pytest.raises(bs.BadamSattiError, match=cause) as caught:
        WRONG[cause]()
    assert len({caught.value.text(language=code) for code in bs.LANGUAGES}) == 4


def test_a_programmers_mistake_names_its_mend():
    with pytest.raises(bs.BadamSattiError, match="only for new people, and 0 is not one"):
        bs.change_players(ONE_GAME, range(4), totals={0: 5})
    with pytest.raises(bs.BadamSattiError, match="leave adjust out"):
        bs.correct_score(ONE_GAME, 0, None, adjust=[1, 0, 0])
    with pytest.raises(TypeError, match="change_players lets one sit out"):
        bs.add_score(ONE_GAME, [1, 0, None])
    with pytest.raises(TypeError, match="a mapping"):
        bs.change_players(ONE_GAME, range(4), totals=[5])
    with pytest.raises(TypeError, match="a Match or a Scoreboard"):
        bs.change_players(bs.CLASSIC, range(4))
    with pytest.raises(TypeError, match="a Scoreboard"):
        bs.correct_score(finished_match(games=1), 0, None)


def test_a_sheet_holds_52_people():
    sheet = ONE_GAME
    for newcomer in range(3, 52):
        sheet = bs.change_players(sheet, [0, 1, newcomer])
    assert bs.loads(bs.dumps(sheet), bs.Scoreboard) == sheet
    with pytest.raises(bs.BadamSattiError, match="up to 51"):
        bs.change_players(sheet, [0, 1, 52])


def test_a_smaller_table_must_still_be_able_to_end_the_match():
    only_fourth_scores = bs.Variant(max_players=4, scoring=bs.PlacePoints(table=[0, 0, 0, 1]))
    with pytest.raises(bs.BadamSattiError, match="no total can rise"):
        bs.change_players(board(only_fourth_scores, 4, target=5), range(3))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"playing": [2, 1, 3]}, "playing: .*ascending"),
        ({"played_by": [[0, 1, 7]]}, "game 1: played_by: nobody has the number 7"),
        ({"played_by": []}, "played_by: expected a list of 1"),
        ({"teams": [[0, 1], [2, 3]]}, "teams can't change"),
    ],
    ids=str,
)
def test_a_damaged_record_of_who_played_is_refused(change, cause):
    record = bs.to_dict(bs.change_players(ONE_GAME, [1, 2, 3]))
    with pytest.raises(bs.BadamSattiError, match=cause):
        bs.from_dict(record | change, bs.Scoreboard)


def test_no_record_has_more_games_than_its_match():
    sheet = bs.add_score(bs.change_players(ONE_GAME, [1, 2, 3]), [0, 1, 2])
    with pytest.raises(bs.BadamSattiError, match="game 2: the match is over"):
        bs.from_dict(bs.to_dict(sheet) | {"games": 1}, bs.Scoreboard)


def test_a_game_counts_once_however_long_ago_it_was_added():
    match = bs.start_match(bs.CLASSIC, players=3, seed=1, games=9)
    for _ in range(3):
        match = bs.add_game(match, finish(bs.next_game(match)))
    with pytest.raises(bs.BadamSattiError, match="a game counts once"):
        bs.add_game(match, match.played[0])
    # An earlier release could store such a match, so it must still load.
    record = bs.to_dict(match)
    more = {
        key: [*record[key], record[key][0]]
        for key in ("played", "redeals", "adjustments", "played_by")
    }
    stored = bs.from_dict(record | more, bs.Match)
    assert stored.played == (*match.played, match.played[0])


@pytest.mark.parametrize("raw", [bytearray(b"123"), memoryview(b"123")], ids=["array", "view"])
def test_bytes_are_not_points(raw):
    with pytest.raises(TypeError, match="score must be a list"):
        bs.add_score(ONE_GAME, raw)


@pytest.mark.parametrize(
    ("played", "kept"),
    [
        ("cinquillo", "classic"),
        ("classic", "cinquillo"),
        ("cinquillo", "seises"),
        ("seises", "cinquillo"),
        ("classic", "parliament"),
        ("pai-qi", "badam-saat"),
        ("fan-tan", "devyatka"),
        ("trex", "sjuan"),
        ("classic", "trex"),
    ],
)
def test_a_score_from_another_scheme_is_refused(played, kept):
    score = bs.score(finished(bs.PRESETS[played], 4))
    with pytest.raises(bs.BadamSattiError, match="could not have given"):
        bs.add_score(board(bs.PRESETS[kept], 4, games=1), score)


def test_points_that_were_written_down_must_fit_the_way_that_the_board_counts():
    assert bs.add_score(board(games=1), ONE_GAME.scores[0]).totals == (1, 0, 2)
    with pytest.raises(bs.BadamSattiError, match="could not have given"):
        bs.add_score(board(bs.CINQUILLO, games=1), ONE_GAME.scores[0])


@given(any_states(max_ranks=6, over=True))
def test_real_cards_score_as_the_game_does_and_its_board_takes_the_score(end):
    hands = [held | put_down for held, put_down in zip(end.hands, end.discards, strict=True)]
    for turn in end.history:
        hands[turn.seat] |= turn.laid_down
    ordinary = [turn for turn in end.history if not (turn.extra or turn.resigned)]
    passers = [t.seat for t in ordinary if t.move is bs.PASS and t.step is bs.Step.PLAY]
    if end.variant.on_pass is bs.OnPass.DISCARD:
        hands[end.gone_out[-1]] = end.discards[end.gone_out[-1]]
    typed = bs.score_hands(
        end.variant,
        hands,
        gone_out=end.gone_out,
        passes=map(passers.count, range(end.players)),
        last_pass=passers[-1] if passers else None,
        eliminated=end.eliminated,
    )
    score = bs.score(end)
    assert (typed.points, typed.places) == (score.points, score.places)
    assert typed == score or any(end.discards[seat] for seat in end.eliminated)
    for each in (score, typed):
        assert bs.add_score(board(end.variant, end.players, games=1), each).totals == score.points


def test_a_player_who_resigns_comes_last_with_few_points():
    hands = [cards("3H"), [], cards("QC KC")]
    score = bs.score_hands(bs.CLASSIC, hands, eliminated=[0])
    assert (score.points, score.places) == ((3, 0, 20), (3, 1, 2))
    for seats, cause in [([0, 0], "only once"), ([1], "has no cards"), ([3], "from 0 to 2")]:
        with pytest.raises(bs.BadamSattiError, match=cause):
            bs.score_hands(bs.CLASSIC, hands, eliminated=seats)
