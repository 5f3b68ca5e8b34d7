"""Matches: their deals, their totals and their ends."""

import hashlib
import pickle
from functools import reduce
from itertools import pairwise, repeat

import attrs
import pytest

import badam_satti as bs
from badam_satti import bots
from tests.helpers import cards, finish, finished, finished_match, game
from tests.rules.examples import END, MATCH, MATCH_OVER, START, refused, wrong_type

PLAYED = MATCH_OVER.played[0]
PLACES = bs.Variant(scoring=bs.PlacePoints())


def scored(match, *games):
    return reduce(bs.add_score, map(bs.score, games), bs.scoreboard(match))


def test_every_deal_of_a_match_comes_from_its_seed_as_documented():
    match = bs.start_match(bs.SHORT, players=4, seed=7, games=3)
    for number, redeals in enumerate((2, 0, 1)):
        for thrown_in in range(redeals + 1):
            match = bs.redeal(match) if thrown_in else match
            text = f"badam-satti game 7 {number}" + (f" {thrown_in}" if thrown_in else "")
            seed = int.from_bytes(hashlib.sha512(text.encode()).digest()[:16])
            assert bs.next_game(match) == bs.deal(bs.SHORT, players=4, seed=seed, dealer=number)
        match = bs.add_game(match, finish(bs.next_game(match)))
    assert match.redeals == (2, 0, 1, 0)


def test_a_scoreboard_holds_no_seed_and_no_hand():
    def board(seed):
        match = bs.start_match(PLACES, players=3, seed=seed, games=2)
        start = bs.next_game(match)
        end = bs.resign(bs.resign(bs.apply_move(start, bs.legal_moves(start)[0]), 1), 2)
        return bs.scoreboard(bs.add_game(match, end))

    one, other = board(1), board(2)
    assert (one, pickle.dumps(one), bs.dumps(one)) == (other, pickle.dumps(other), bs.dumps(other))


def test_a_match_that_1_0_let_begin_still_loads():
    rules = bs.Variant(
        opening=bs.Opening.LAID_OUT, scoring=bs.CardPoints(values=[0] * 6 + [5] + [0] * 6)
    )
    record = bs.to_dict(bs.start_match(rules, players=3, seed=1, games=1, target=5))
    assert bs.from_dict(record | {"games": None}, bs.Match).target == 5


def test_a_match_ends_at_the_floor_exactly():
    end = game(bs.DEVYATKA, "9D", "6C", ..., moves="9D")
    over = [
        scored(bs.start_match(bs.DEVYATKA, players=3, seed=1, floor=floor), end).is_over
        for floor in (-10, -11)
    ]
    assert over == [True, False]


def test_over_three_games_each_seat_gets_the_long_hand_once():
    match = finished_match(games=3)
    assert [bs.replay(g)[0].hand_sizes.index(18) for g in match.played] == [1, 2, 0]
    assert match.totals == tuple(map(sum, zip(*(s.points for s in match.scores), strict=True)))
    assert match.scores == tuple(map(bs.score, match.played))
    assert match == pickle.loads(pickle.dumps(match))
    assert hash(match) == hash(finished_match(games=3))


def test_the_deal_moves_on_in_the_direction_of_play():
    match = finished_match(bs.CHEETTUKALI, players=4, games=5, dealer=1)
    assert [each.dealer for each in match.played] == [1, 0, 3, 2, 1]


def test_a_match_ends_as_soon_as_a_total_reaches_the_target():
    first = finished_match(games=1)
    assert len(finished_match(target=max(first.totals)).played) == 1
    assert len(finished_match(target=max(first.totals) + 1).played) > 1
    assert len(finished_match(target=10_000, games=2).played) == 2


@pytest.mark.parametrize(
    ("variant", "lead", "standings", "last_places"),
    [(bs.CLASSIC, "7H", (1, 1, 3), (0, 0, 2)), (bs.CINQUILLO, "5D", (1, 1, 3), (1, 1, 2))],
)
def test_standings_share_ties_and_follow_the_scheme(variant, lead, standings, last_places):
    match = bs.start_match(variant, players=3, seed=1, games=2)
    deals = (lead, "KC", ...), ("KC", lead, ...)
    match = scored(match, *(game(variant, *hands, moves=lead) for hands in deals))
    assert (match.standings, match.leaders, match.wins) == (standings, (0, 1), (1, 1, 0))
    assert match.last_places == last_places


@pytest.mark.parametrize(
    "scoring",
    [
        bs.CardPoints(values=[0] * 13, last_pass=1),
        bs.CardPoints(values=[0] * 12 + [1]),
        bs.PlacePoints(),
        bs.PlacePoints(table=[0, 0, 1]),
        bs.WinnerCollects(),
        bs.Pot(per_pass=0, per_card=0),
    ],
    ids=str,
)
def test_every_scheme_that_can_score_reaches_a_target(scoring):
    assert max(finished_match(bs.Variant(max_players=3, scoring=scoring), target=1).totals) >= 1


def test_a_match_passes_a_named_starter_on():
    anyone = attrs.evolve(bs.CLASSIC, opening=bs.Opening.ANY_HOLDER)
    match = bs.start_match(anyone, players=3, seed=1, games=1)
    holders = [s for s, hand in enumerate(bs.next_game(match).hands) if 7 in [c.rank for c in hand]]
    assert len(holders) > 1
    assert [bs.next_game(match, starter=seat).turn for seat in holders] == holders


@pytest.mark.parametrize("next_dealer", bs.NextDealer)
def test_a_game_counts_once(next_dealer):
    match = bs.start_match(bs.CLASSIC, players=4, seed=1, games=5, next_dealer=next_dealer)
    end = bots.play_game(bs.next_game(match), [bots.heuristic_bot] * 4, seed=1)
    match = bs.add_game(match, end)
    assert match.totals == (0, 20, 11, 10)
    for retried in (end, bs.loads(bs.dumps(end))):
        with pytest.raises(bs.BadamSattiError, match="a deal counts once"):
            bs.add_game(match, retried)


def test_games_from_hands_go_on_a_scoreboard():
    match = bs.start_match(bs.CLASSIC, players=3, seed=1, games=3)
    games = [game(bs.CLASSIC, "7H", left, ..., moves="7H") for left in ("KS", "2S", "QS")]
    match = scored(match, *games)
    assert match.totals[:2] == (0, 22)


def test_a_tiny_pack_may_truly_give_the_same_game_twice():
    rules = bs.Variant(ranks=[7], min_players=2, max_players=2)
    match = finished_match(rules, players=2, games=60, next_dealer=bs.NextDealer.WINNER)
    assert any(one == other for one, other in pairwise(match.played))


def test_carried_points_count_in_the_totals_and_belong_to_no_game():
    match = finished_match(games=2, totals=[30, 0, -5])
    without = finished_match(games=2)
    assert (match.scores, match.adjustments) == (without.scores, without.adjustments)
    assert [a - b for a, b in zip(match.totals, without.totals, strict=True)] == [30, 0, -5]
    assert finished_match(games=2, totals={0: 30, 2: -5}) == match
    assert finished_match(games=2, totals=[0, 0, 0]) == without
    for sheet in (match, bs.scoreboard(match)):
        assert bs.loads(bs.dumps(sheet), type(sheet)) == sheet


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"target": 50, "totals": [0, 50, 0, 0]}, "before it starts"),
        ({"floor": -50, "totals": {3: -50}}, "before it starts"),
        ({"target": 50, "totals": [25, 0, 25, 0], "teams": [(0, 2), (1, 3)]}, "before it starts"),
        ({"target": 50, "totals": [1, 2, 3]}, "a number for each of the 4 seats"),
    ],
)
def test_totals_that_do_not_fit_the_match_are_refused(terms, cause):
    with pytest.raises(bs.BadamSattiError, match=cause):
        bs.start_match(bs.FAN_TAN, players=4, seed=1, **terms)


def test_a_discard_game_in_which_nobody_can_be_stuck_never_reaches_a_target():
    rules = attrs.evolve(bs.PAI_QI, ranks=[6, 7, 8], opening=bs.Opening.LAID_OUT)
    with pytest.raises(bs.BadamSattiError, match="no total can rise"):
        bs.start_match(rules, players=3, seed=1, target=1)
    assert finished_match(attrs.evolve(rules, ranks=[5, 6, 7, 8]), target=1).is_over


def test_a_seed_keeps_the_games_of_its_match():
    match = bs.start_match(bs.SHORT, players=4, seed=7, games=1)
    assert bs.next_game(match).hands[0] == cards("5C 6C 4D 6D 10D 4H 5S")
    second = finished_match(bs.SHORT, players=4, seed=7, games=2).played[1]
    assert second.laid_by[0] == cards("6C 7C 9C 5S 9S 10S")


def test_an_adjustment_changes_the_totals_and_not_the_score():
    match = bs.add_score(bs.scoreboard(MATCH), bs.score(END), adjust={1: -20})
    assert (match.totals, match.scores[0].points) == ((0, -8, 321), (0, 12, 321))


def test_each_of_52_seats_may_be_a_team():
    teams = [[seat] for seat in range(52)]
    match = bs.start_match(bs.Variant(max_players=52), players=52, seed=1, games=1, teams=teams)
    assert match.team_totals == (0,) * 52


def start_with(**terms):
    return bs.start_match(**{"variant": bs.CLASSIC, "players": 4, "seed": 1, "games": 1} | terms)


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ({"games": None}, "a match needs an end: give games, or a target"),
        ({"players": 9}, "players must be from 3 to 8, not 9"),
        ({"games": 0}, "games must be from 1 to 1000000, not 0"),
        ({"target": 0}, "target must be from 1 to 1000000, not 0"),
        ({"variant": bs.FAN_TAN, "floor": 0}, "floor must be from -1000000 to -1, not 0"),
        ({"teams": [(0, 2), (1, 2)]}, "teams must hold each seat from 0 to 3 exactly once"),
        ({"teams": [(0, 2), (1, 4)]}, "each seat of teams must be from 0 to 3, not 4"),
        ({"teams": [(0, 1, 2, 3)]}, "teams must be two or more"),
        ({"teams": [(0, 1, 2, 3), ()]}, "teams ... none of them empty"),
        ({"teams": [repeat(0)]}, "each team goes on past 100,000 items"),
    ],
)
def test_terms_that_could_not_work(terms, words):
    with refused(words):
        start_with(**terms)


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ({"seed": "x"}, "seed must be a whole number, not 'x'"),
        ({"teams": "02 13"}, "teams must be a list ... not '02 13'"),
        ({"teams": [0, 1, 0, 1]}, "each team must be a list ... not 0"),
        ({"next_dealer": "loser"}, "next_dealer must be one of NextDealer.ROTATE ... not 'loser'"),
    ],
)
def test_terms_of_the_wrong_type(terms, words):
    with wrong_type(words):
        start_with(**terms)


LAID_OUT = bs.Variant(opening=bs.Opening.LAID_OUT)
# The first game is over as soon as it is dealt.
ONLY_SEVENS = attrs.evolve(LAID_OUT, ranks=[7], max_players=4, forced_play=False)
# Every card always fits, so nobody passes unless passing is free.
NEVER_STUCK = attrs.evolve(LAID_OUT, ranks=[6, 7, 8])
PASSES_ONLY = bs.Pot(ante=0, per_card=0)
WINNER_GAINS = bs.PlacePoints(table=[1, -1, -1, -1], high_wins=True)
FOUR = bs.Variant(max_players=4)


@pytest.mark.parametrize(
    ("rules", "scoring", "terms", "ends"),
    [
        (bs.CLASSIC, bs.CardPoints(), {}, "target"),
        (bs.CLASSIC, bs.WinnerCollects(), {}, "target"),
        (bs.CLASSIC, bs.WinnerCollects(others_lose=True), {}, "target floor"),
        (bs.CLASSIC, bs.Pot(ante=0, per_pass=0), {}, "target floor"),
        (bs.CLASSIC, bs.Pot(ante=0, per_pass=0, per_card=0), {}, ""),
        (bs.SHORT, bs.CardPoints(values=[1] * 3 + [0] * 7 + [1] * 3), {}, ""),
        (LAID_OUT, bs.CardPoints(values=[0] * 6 + [5] + [0] * 6), {}, ""),
        (FOUR, bs.PlacePoints(table=[0, 0, 0, 1]), {"players": 3}, ""),
        (FOUR, WINNER_GAINS, {}, "target floor"),
        (FOUR, WINNER_GAINS, {"teams": [(0, 2), (1, 3)]}, "floor"),
        (ONLY_SEVENS, bs.CardPoints(last_pass=1), {}, ""),
        (ONLY_SEVENS, bs.WinnerCollects(others_lose=True), {}, ""),
        (ONLY_SEVENS, bs.WinnerCollects(bonus=1), {}, "target"),
        (ONLY_SEVENS, bs.Pot(ante=0), {}, ""),
        (ONLY_SEVENS, bs.Pot(), {}, "target floor"),
        (ONLY_SEVENS, bs.PlacePoints(), {}, "target"),
        (NEVER_STUCK, PASSES_ONLY, {}, ""),
        (attrs.evolve(NEVER_STUCK, forced_play=False), PASSES_ONLY, {}, "target floor"),
        (attrs.evolve(NEVER_STUCK, opening=bs.Opening.DEALER), PASSES_ONLY, {}, "target floor"),
        (
            attrs.evolve(NEVER_STUCK, opening=bs.Opening.DEALER, forced_play=False),
            PASSES_ONLY,
            {},
            "target floor",
        ),
    ],
)
def test_a_match_may_end_only_at_a_total_that_can_be_reached(rules, scoring, terms, ends):
    terms = terms | {"variant": attrs.evolve(rules, scoring=scoring), "games": None}
    for end, total, verb in (("target", 1, "rise"), ("floor", -1, "fall")):
        if end in ends:
            assert not start_with(**terms, **{end: total}).is_over
        else:
            with refused(f"no total can {verb} to a {end} under this scoring; give games"):
                start_with(**terms, **{end: total})


@pytest.mark.parametrize(
    ("played", "adjust", "words"),
    [
        (bs.next_game(MATCH), None, "the game is not over"),
        (finished(bs.SHORT), None, "not open in this match ... next_game"),
        (END, None, "not open in this match ... use add_score(board, score(game"),
        (PLAYED, [1, 2], "adjust must have a number for each of the 3 seats"),
        (PLAYED, {3: 1}, "a key of adjust must be from 0 to 2, not 3"),
        (PLAYED, [0, 0, 10**7], "each of adjust must be from -1000000 to 1000000, not 10000000"),
    ],
)
def test_a_game_that_does_not_fit_the_match(played, adjust, words):
    with refused(words):
        bs.add_game(MATCH, played, adjust=adjust)


def test_a_match_that_is_over_takes_no_more_games():
    for go_on in (bs.next_game, bs.redeal):
        with refused("the match is over; start another"):
            go_on(MATCH_OVER)
    with refused("this deal was added before, and a deal counts once; play the next"):
        bs.add_game(MATCH_OVER, PLAYED)
    with refused("the match is over; start another"):
        bs.add_game(MATCH_OVER, END)


def test_an_argument_of_the_wrong_type():
    for use in (bs.next_game, bs.scoreboard, lambda match: bs.add_game(match, END)):
        with wrong_type("match must be a Match, not a value of type State"):
            use(START)
    with wrong_type("game must be a State, not a value of type Score"):
        bs.add_game(MATCH, bs.score(END))
    with wrong_type("adjust must be a list ... not 5"):
        bs.add_game(MATCH, PLAYED, adjust=5)
    with wrong_type("each of adjust must be a whole number, not 0.5"):
        bs.add_game(MATCH, PLAYED, adjust=[0, 0, 0.5])
