"""Whole evenings, in any order of events, agree with a sheet of paper."""

import copy

import attrs
import pytest
from hypothesis import settings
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
from tests.helpers import finish
from tests.paper import Paper

SMALL = bs.Variant(ranks=range(5, 10), min_players=2, max_players=4)
RULES = [
    SMALL,
    attrs.evolve(SMALL, direction=bs.Direction.ANTICLOCKWISE, two_packs=True),
    attrs.evolve(SMALL, scoring=bs.Pot()),
]
POINTS = st.integers(-30, 30)
# Some names look like seats, so that a mix-up of the two would show.
PEOPLE = st.sampled_from(["Asha", "1", "0", "Ravi", "2", "none"])
TABLES = st.lists(PEOPLE, min_size=2, max_size=4, unique=True)


class Evening(RuleBasedStateMachine):
    def begin(self, data):
        variant, players = data.draw(st.sampled_from(RULES)), data.draw(TABLES)
        terms = {
            "games": data.draw(st.sampled_from([30, 3])),
            "target": data.draw(st.sampled_from([None, 40, 90])),
            "floor": data.draw(st.sampled_from([None, -40])),
            "next_dealer": data.draw(st.sampled_from(bs.NextDealer)),
            "dealer": data.draw(st.sampled_from(players)),
            "missed": data.draw(st.sampled_from(bs.Missed)),
        }
        self.sheet = bs.start_match(variant, players=players, seed=1, **terms)
        self.paper = Paper(variant, players, **terms)

    def adjustment(self, data, paper, seats):
        keys = st.sampled_from([*sorted(paper.people), *range(seats)])
        return data.draw(st.none() | st.dictionaries(keys, POINTS, max_size=3))

    def change(self, playing, totals):
        joining = [name for name in playing if name not in self.paper.people]
        if after := self.paper.changed(playing, totals):
            self.sheet = bs.change_players(self.sheet, playing, joining=joining, totals=totals)
            self.paper = after
        else:
            with pytest.raises(bs.BadamSattiError, match=r"match is over|would end the match"):
                bs.change_players(self.sheet, playing, joining=joining, totals=totals)
        return after

    @rule()
    def save_and_load(self):
        loaded = bs.loads(bs.dumps(self.sheet), type(self.sheet))
        assert loaded == self.sheet
        self.sheet = loaded

    @invariant()
    def agrees_with_the_paper(self):
        sheet, paper = self.sheet, self.paper
        assert sorted(sheet.names) == sorted(paper.people)
        assert list(sheet.playing) == list(sheet.names[: sheet.players]) == paper.playing
        assert sheet.played_by == tuple(tuple(row["points"]) for row in paper.rows)
        assert (sheet.names[sheet.dealer], sheet.is_over) == (paper.dealer(), paper.is_over())
        for at, person in enumerate(sheet.names):
            for key, wanted in paper.column(person).items():
                value = getattr(sheet, key)
                by_game = key in ("points", "adjustments")
                assert ([row[at] for row in value] if by_game else value[at]) == wanted, key


class RealCards(Evening):
    @initialize(data=st.data())
    def start(self, data):
        self.begin(data)
        self.sheet = bs.scoreboard(self.sheet)

    @precondition(lambda self: not self.paper.is_over())
    @rule(data=st.data(), by_name=st.booleans())
    def write_down(self, data, by_name):
        table = self.paper.playing
        points, adjust = (
            [data.draw(POINTS) for _ in table],
            self.adjustment(data, self.paper, len(table)),
        )
        given = dict(sorted(zip(table, points, strict=True))) if by_name else points
        self.sheet = bs.add_score(self.sheet, given, adjust=adjust, check=False)
        self.paper.write(points, None, adjust)

    @rule(data=st.data(), table=TABLES, same=st.sampled_from([False, False, True]))
    def come_and_go(self, data, table, same):
        playing = self.paper.playing if same else table
        people = st.sampled_from(sorted({*self.paper.people, *playing}))
        self.change(playing, data.draw(st.dictionaries(people, st.integers(-45, 45), max_size=2)))

    @precondition(lambda self: self.paper.rows)
    @rule(data=st.data(), strike=st.sampled_from([False, False, True]))
    def correct(self, data, strike):
        game = data.draw(st.integers(-len(self.paper.rows), len(self.paper.rows) - 1))
        old = self.paper.rows[game]["points"]
        cells = None if strike else data.draw(st.dictionaries(st.sampled_from(list(old)), POINTS))
        adjust = None if strike else self.adjustment(data, self.paper, len(old))
        self.sheet = bs.correct_score(self.sheet, game, cells, adjust=adjust, check=False)
        self.paper.correct(game, None if strike else list((old | cells).values()), adjust)


class OnTheScreen(Evening):
    """`dealt` has each open game, with the paper as it was and the changes that came after."""

    @initialize(data=st.data())
    def start(self, data):
        self.begin(data)
        self.dealt, self.closed = [], []
        self.deal()

    def deal(self):
        if not self.paper.is_over():
            game = bs.next_game(self.sheet)
            assert (list(game.names), game.names[game.dealer]) == (
                self.paper.playing,
                self.paper.dealer(),
            )
            assert game.hands not in [old.hands for old, _, _ in self.dealt]
            self.dealt.append((game, copy.deepcopy(self.paper), []))

    def close_the_deals(self):
        self.closed += [game for game, _, _ in self.dealt]
        self.dealt = []
        self.deal()

    @precondition(lambda self: self.dealt)
    @rule(data=st.data(), resigns=st.booleans())
    def play_any_open_deal(self, data, resigns):
        game, paper, changes = data.draw(st.sampled_from(self.dealt[::-1]))
        game = bs.apply_move(game, bs.legal_moves(game)[0])
        if resigns:
            game = bs.resign(game, data.draw(st.sampled_from(game.names)))
        game = bs.loads(bs.dumps(finish(game)))
        adjust = self.adjustment(data, paper, game.players)
        self.sheet = bs.add_game(self.sheet, game, adjust=adjust)
        paper.write(bs.score(game).points, bs.score(game).places, adjust)
        for playing, totals, people in changes:  # as if the game had been added first
            if (after := paper.changed(playing, totals)) and not paper.is_over():
                paper, after.people = after, people
        self.paper = paper
        self.close_the_deals()

    @rule(data=st.data(), playing=TABLES)
    def come_and_go(self, data, playing):
        before = self.paper
        totals = {name: data.draw(POINTS) for name in playing[:1] if name not in before.people}
        if self.change(playing, totals) and playing != before.playing:
            for _, _, changes in self.dealt:
                changes.append((playing, self.paper.started_at, self.paper.people))
            self.deal()

    @precondition(lambda self: self.dealt)
    @rule()
    def redeal(self):
        self.sheet = bs.redeal(self.sheet)
        self.close_the_deals()

    @precondition(lambda self: self.closed)
    @rule(data=st.data())
    def play_a_closed_deal(self, data):
        game = finish(data.draw(st.sampled_from(self.closed[::-1])), seed=1)
        with pytest.raises(bs.BadamSattiError, match=r"counts once|not open|match is over"):
            bs.add_game(self.sheet, game)


@pytest.mark.parametrize("evening", [RealCards, OnTheScreen])
def test_generated_evenings_agree_with_a_paper_sheet(evening):
    many = settings(max_examples=settings.default.max_examples // 3, stateful_step_count=20)
    run_state_machine_as_test(evening, settings=many)
