"""Matches: their deals, their totals and their ends."""

import hashlib
import pickle
from itertools import pairwise

import attrs
import pytest

import badam_satti as bs
from badam_satti import bots
from tests.helpers import finish, finished_match, game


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
    def board(seed, *hands):
        match = bs.start_match(bs.CLASSIC, players=3, seed=seed, games=2)
        return bs.scoreboard(bs.add_game(match, game(bs.CLASSIC, "7H", *hands, moves="7H")))

    one, other = board(1, "KS", ...), board(2, "QD", ...)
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
        bs.add_game(bs.start_match(bs.DEVYATKA, players=3, seed=1, floor=floor), end).is_over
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
    for hands in ((lead, "KC", ...), ("KC", lead, ...)):
        match = bs.add_game(match, game(variant, *hands, moves=lead, dealer=match.dealer))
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
        with pytest.raises(bs.BadamSattiError, match="a game counts once"):
            bs.add_game(match, retried)


def test_games_from_hands_stay_welcome():
    match = bs.start_match(bs.CLASSIC, players=3, seed=1, games=3, next_dealer=bs.NextDealer.WINNER)
    for left in ("KS", "2S", "KS"):
        match = bs.add_game(match, game(bs.CLASSIC, "7H", left, ..., moves="7H"))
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
