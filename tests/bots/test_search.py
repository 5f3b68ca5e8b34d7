"""`SearchBot`, and the deals that it tries."""

import random
from operator import and_
from statistics import fmean
from types import SimpleNamespace

import attrs
import pytest
from hypothesis import given, settings

import badam_satti as bs
from badam_satti import bots
from badam_satti._model.rows import rows_of
from badam_satti.bots import _search, _worlds
from badam_satti.bots._heuristic import heuristic_for
from badam_satti.bots._worlds import Worlds
from tests.bots.conftest import lead_after, means, mover, played_out, two_pack_states
from tests.helpers import any_states, card, finished, game


@pytest.mark.usefixtures("sensible_opponents")
def test_search_sees_a_win_that_the_heuristic_misses():
    variant, search = bs.Variant(ranks=range(4, 11), min_players=2), bots.SearchBot(budget=1500)
    better = 0
    for seed in range(20):
        for state in bs.replay(finished(variant, 2, seed))[1:8]:
            seen, rng = mover(state), random.Random(1)
            values = means(search, seen, rng)
            for move, value in values.items():
                assert value == (played_out(state, move).winner == state.turn)
            assert values[search(seen, rng)] == max(values.values())
            better += values[bots.heuristic_bot(seen, rng)] < max(values.values())
    assert better > 0


@given(any_states(over=False) | two_pack_states(over=False))
@settings(max_examples=60)
def test_every_deal_that_search_tries_fits_the_view(state):
    worlds = Worlds(mover(state), random.Random(1))
    for world in (worlds.draw() for _ in range(3)):
        assert mover(bs.loads(bs.dumps(world))) == mover(state)


@pytest.mark.parametrize(
    "name", ["classic", "pai-qi", "ristiseiska", "ruter-sju", "cinquillo-stock"]
)
def test_a_walk_judges_a_deal_as_a_fresh_look_at_it_does(name, monkeypatch):
    for seed in range(6):
        players = min(4, bs.PRESETS[name].max_players)
        start = bs.deal(bs.PRESETS[name], players=players, seed=seed)
        seen = mover(bs.replay(bots.play_game(start, [bots.heuristic_bot] * players, seed=1))[-12])
        walk = Worlds(seen, random.Random(1))
        for world in (walk.draw() for _ in range(8)):
            with monkeypatch.context() as patch:
                patch.setattr(_worlds, "sample", lambda *_, world=world: world)
                patch.setattr(_worlds, "_WARM_UP", 0)
                fresh = Worlds(seen, random.Random(1))
            assert list(map(walk.sense, range(4))) == list(map(fresh.sense, range(4)))


def mixed_games(count):
    """Seat 0's views late in games in which seat 1 plays sensibly, and the others at random."""
    table = [bots.heuristic_bot] * 2 + [bots.random_bot] * 2
    for seed in range(count):
        end = bots.play_game(bs.deal(bs.CLASSIC, players=4, seed=seed), table, seed=seed)
        yield bs.replay(end)[32]


def test_search_tells_a_sensible_seat_from_a_random_one():
    sense = {1: [], 2: []}
    for state in mixed_games(30):
        worlds = Worlds(bs.view(state, 0), random.Random(1))
        for _ in range(20):
            worlds.draw()
            for seat, found in sense.items():
                found.append(worlds.sense(seat))
    assert fmean(sense[1]) > 0.65
    assert fmean(sense[2]) < 0.35


def test_search_leans_towards_the_cards_that_sensible_players_really_hold():
    leaning = uniform = 0
    for seed in range(40):
        end = bots.play_game(
            bs.deal(bs.CLASSIC, players=4, seed=seed), [bots.heuristic_bot] * 4, seed=1
        )
        state, rng = bs.replay(end)[24], random.Random(1)
        worlds = Worlds(bs.view(state, 0), rng)
        for _ in range(25):
            leaning += sum(map(len, map(and_, worlds.draw().hands, state.hands)))
            uniform += sum(
                map(len, map(and_, bs.sample(bs.view(state, 0), rng).hands, state.hands))
            )
    assert leaning > uniform + 40 * 25 * 0.5  # half a card more in the right hand


@pytest.mark.slow
def test_the_intervals_of_values_cover_what_a_long_search_finds():
    inside, widest = [], []
    for seen in map(mover, mixed_games(4)):
        truth = means(bots.SearchBot(budget=300_000), seen, random.Random(0))
        for seed in range(11, 21):
            found = bots.SearchBot(budget=8000).estimates(seen, random.Random(seed))
            inside += [each.low <= truth[move] <= each.high for move, each in found.items()]
            widest.append(max(each.margin for each in found.values()))
    assert fmean(inside) > 0.9
    assert fmean(widest) < 0.2
    assert max(widest) < 0.35  # about one search in 250 is wider by chance


@pytest.mark.parametrize(
    ("points", "lead"),
    [
        ((0, 30, 30), 1),
        ((12, 20, 28), 0.75),
        ((20, 20, 20), 0.5),
        ((20, 12, 28), 0.25),
        ((40, 0, 20), 0),
    ],
)
def test_in_a_discard_game_the_search_goes_by_the_lead_in_points(points, lead, monkeypatch):
    monkeypatch.setattr(_search, "score", lambda end: SimpleNamespace(points=end))
    assert _search._near_win(points, 0) == lead


@pytest.mark.parametrize("scoring", [bs.CardPoints(), bs.WinnerCollects(others_lose=True)])
@pytest.mark.usefixtures("sensible_opponents")
@pytest.mark.slow
def test_search_for_points_chooses_by_the_lead_and_values_its_own_points(scoring):
    variant = bs.Variant(ranks=range(4, 11), min_players=2, scoring=scoring)
    search, improved = bots.SearchBot(budget=1500, aim=bots.Aim.POINTS), 0
    for seed in range(20):
        for state in bs.replay(finished(variant, 2, seed))[1:8]:
            seen, rng, moves = mover(state), random.Random(1), bs.legal_moves(state)
            if len(moves) > 1:
                own = {m: played_out(state, m, bots.points_bot).points[seen.seat] for m in moves}
                assert means(search, seen, rng) == own
                leads = {move: lead_after(state, move) for move in moves}
                chosen, usual = search(seen, rng), bots.points_bot(seen, rng)
                assert leads[chosen] == max(leads.values())
                assert chosen == usual or leads[chosen] > leads[usual]
                improved += chosen != usual
    assert improved > 0


def test_search_for_points_minds_the_points_of_the_others(monkeypatch):
    seen = mover(game(bs.CLASSIC, "7H 2C", "6H 8H JH", ..., moves="7H"))
    points = {card("8H"): (0, 10, 11), card("6H"): (0, 12, 40)}  # we are seat 1
    monkeypatch.setattr(_search._Table, "play_out", lambda _, s, m, **__: (bs.apply_move(s, m), 1))
    monkeypatch.setattr(
        _search, "score", lambda end: SimpleNamespace(points=points[end.history[-1].move])
    )
    search, rng = bots.SearchBot(budget=1000, aim=bots.Aim.POINTS), random.Random(1)
    assert means(search, seen, rng) == {card("8H"): 10, card("6H"): 12}
    assert (bots.points_bot(seen, rng), search(seen, rng)) == (card("8H"), card("6H"))


def test_a_search_for_points_tells_which_heuristic_a_seat_follows():
    table, styles = [bots.heuristic_bot] * 2 + [bots.points_bot] * 2, {1: [], 2: []}
    for_points = heuristic_for(rows_of(bs.BADAM_SAAT), bots.Aim.POINTS)
    for seed in range(30):
        end = bots.play_game(bs.deal(bs.BADAM_SAAT, players=4, seed=seed), table, seed=seed)
        worlds = Worlds(bs.view(bs.replay(end)[-4], 0), random.Random(1), bots.Aim.POINTS)
        for _ in range(20):
            worlds.draw()
            for seat, found in styles.items():
                found.append(worlds.style(seat) is for_points)
    assert fmean(styles[1]) < 0.3
    assert fmean(styles[2]) > 0.5


@pytest.mark.parametrize("sevens_first", [False, True])
def test_with_a_stock_the_deals_fit_the_view_and_differ_in_the_stock(sevens_first):
    variant, tops = attrs.evolve(bs.CINQUILLO_STOCK, sevens_first=sevens_first), set()
    for seed in range(6):
        for state in bs.replay(finished(variant, 2 + seed % 2, seed))[1:40:4]:
            worlds = Worlds(mover(state), random.Random(1))
            for world in (worlds.draw() for _ in range(4)):
                assert mover(bs.loads(bs.dumps(world))) == mover(state)
                tops.add(world.stock[:1] == state.stock[:1] != ())
    assert tops == {False, True}


def test_the_opening_card_stays_out_of_hands_that_would_have_begun_with_it():
    starts = (bs.deal(bs.CINQUILLO_STOCK, players=3, seed=seed) for seed in range(50))
    start = next(each for each in starts if each.variant.opening_card in each.stock[1:])
    seen = mover(bs.apply_move(start, bs.PASS))
    worlds = Worlds(seen, random.Random(1))
    for world in (worlds.draw() for _ in range(100)):
        assert mover(bs.loads(bs.dumps(world))) == seen


@pytest.mark.parametrize(("better_in", "worse_in", "switches"), [(12, 10, False), (20, 10, True)])
def test_search_leaves_the_heuristics_move_only_on_clear_evidence(
    monkeypatch, better_in, worse_in, switches
):
    seen, usual, other = mover(game(bs.CLASSIC, "7H 2C", "6H 8H JH", ..., moves="7H")), "8H", "6H"
    results = {
        card(other): [1] * better_in + [0] * worse_in + [0] * 70,
        card(usual): [0] * better_in + [1] * worse_in + [0] * 70,
    }
    monkeypatch.setattr(_search, "trials", lambda *_, **__: results)
    assert bots.SearchBot()(seen, random.Random(1)) == card(other if switches else usual)


def test_search_tries_only_the_heuristics_best_discards_and_judges_them_by_the_lead(monkeypatch):
    seen = mover(next(s for s in bs.replay(finished(bs.PAI_QI)) if s.step is bs.Step.DISCARD))
    assert len(seen.hand) > 4
    tried, trials = {}, _search.trials
    monkeypatch.setattr(_search, "trials", lambda *a, **k: tried.update(trials(*a, **k)) or tried)
    bots.SearchBot(budget=3000)(seen, random.Random(1))
    assert (len(tried), next(iter(tried))) == (4, bots.heuristic_bot(seen, None))
    assert any(0.5 < result < 1 for results in tried.values() for result in results)
