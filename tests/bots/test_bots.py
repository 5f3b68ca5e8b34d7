import pickle
import random
from operator import and_
from statistics import fmean

import pytest
from hypothesis import given, settings

import badam_satti as bs
from badam_satti import bots
from badam_satti.bots import _search, _worlds
from badam_satti.bots._worlds import Worlds
from badam_satti.testing import states
from tests.helpers import any_states, card, finished, game, play

BOTS = [
    bots.random_bot,
    bots.tips_bot,
    bots.heuristic_bot,
    bots.SearchBot(budget=300),
    bots.SearchBot(budget=1, aim=bots.Aim.POINTS),
]


def mover(state):
    return bs.view(state, state.turn)


@given(states(over=False) | any_states(over=False))
def test_every_bot_plays_legally_pickles_and_repeats_itself(state):
    for bot in BOTS:
        move = bot(mover(state), random.Random(1))
        assert move in bs.legal_moves(state)
        assert pickle.loads(pickle.dumps(bot))(mover(state), random.Random(1)) == move


@pytest.mark.parametrize("bot", BOTS)
def test_a_bot_refuses_a_state_and_a_view_off_its_turn(bot):
    state = game(bs.CLASSIC, "7H", "2C", ...)
    with pytest.raises(TypeError, match="must be a View"):
        bot(state, random.Random())
    with pytest.raises(bs.BadamSattiError, match="no move to make"):
        bot(bs.view(state, 1), random.Random())


def test_bots_leave_the_global_generator_alone():
    before = random.getstate()
    assert bots.play_game(bs.deal(bs.SHICHINARABE, players=5, seed=1), BOTS, seed=1).is_over
    assert random.getstate() == before


@pytest.mark.parametrize(
    ("hand", "moves", "best", "tip"),
    [
        ("6H 4H", "7H", "6H", None),
        ("6H 8H JH", "7H", "8H", bots.Tip.SIT_ON_SIX_OR_EIGHT),
        ("7S 9S 10S 6H 3H", "7H", "7S", bots.Tip.LEAD_TO_OWN),
    ],
)
def test_the_tips_say_why(hand, moves, best, tip):
    advice = bots.advise(mover(game(bs.CLASSIC, "7H 2C", hand, ..., moves=moves)), random.Random(1))
    assert (advice.move, advice.tip) == (card(best), tip)
    assert advice.message.startswith(f"Play {card(best)}. ")


def test_the_tips_shed_an_end_card_first():
    state = game(bs.Variant(ranks=[6, 7, 8]), "7H 6C", "8H 7S 6S 8S", ..., moves="7H")
    assert bots.advise(mover(state), random.Random(1)).tip is bots.Tip.SHED_ENDS
    assert bots.advise(mover(state), random.Random(1), tips=[bots.Tip.LEAD_TO_OWN]).move == card(
        "7S"
    )


def test_the_tips_open_nothing_new_for_a_player_who_passed():
    state = game(bs.CLASSIC, "7H 2C", "KC", "6H 5H 8H 10H", ..., moves="7H -")
    advice = bots.advise(mover(state), random.Random(1))
    assert (advice.move, advice.tip) == (card("6H"), bots.Tip.READ_PASSES)


@pytest.mark.parametrize("bot", [bots.heuristic_bot, bots.tips_bot])
def test_free_passes_are_for_blocking_not_for_dawdling(bot):
    def choice(hand):
        state = game(bs.Variant(forced_play=False), "7H 2C", hand, ..., moves="7H")
        return bot(mover(state), random.Random(1))

    assert [choice(hand) for hand in ("8H KS", "8H KH", "8H")] == [bs.PASS, card("8H"), card("8H")]


def test_the_heuristic_beats_the_tips_which_beat_chance():
    table = [bots.heuristic_bot, bots.random_bot, bots.tips_bot, bots.random_bot]
    best, chance, tips, _ = bots.compare(bs.CLASSIC, table, deals=400, seed=1).standings
    assert best.wins.low > tips.wins.high
    assert tips.wins.low > chance.wins.high


@pytest.fixture
def sensible_opponents(monkeypatch):
    monkeypatch.setattr(Worlds, "sense", lambda *_: 1)


@pytest.mark.usefixtures("sensible_opponents")
def test_search_sees_a_win_that_the_heuristic_misses():
    # With two players nothing is hidden, so each value is the result of one play-out.
    variant, search = bs.Variant(ranks=range(4, 11), min_players=2), bots.SearchBot(budget=1500)
    better = 0
    for seed in range(20):
        for state in bs.replay(finished(variant, 2, seed))[1:8]:
            seen, rng = mover(state), random.Random(1)
            values = search.values(seen, rng)
            for move, value in values.items():
                end = bots.play_game(bs.apply_move(state, move), [bots.heuristic_bot] * 2, seed=0)
                assert value == (bs.score(end).winner == state.turn)
            assert values[search(seen, rng)] == max(values.values())
            better += values[bots.heuristic_bot(seen, rng)] < max(values.values())
    assert better > 0


@pytest.mark.parametrize("scoring", [bs.CardPoints(), bs.WinnerCollects(others_lose=True)])
@pytest.mark.usefixtures("sensible_opponents")
def test_search_for_points_knows_which_way_is_better(scoring):
    search = bots.SearchBot(budget=4000, aim=bots.Aim.POINTS)
    for state in bs.replay(finished(bs.Variant(min_players=2, scoring=scoring), 2))[:20]:
        values = search.values(mover(state), random.Random(1))
        best = (max if scoring.high_wins else min)(values.values())
        assert values[search(mover(state), random.Random(1))] == best


@given(states(over=False) | any_states(over=False))
@settings(max_examples=60)
def test_every_deal_that_search_tries_fits_the_view(state):
    worlds = Worlds(mover(state), random.Random(1))
    for world in (worlds.draw() for _ in range(3)):
        assert mover(bs.loads(bs.dumps(world))) == mover(state)


@pytest.mark.parametrize("name", ["classic", "pai-qi", "ristiseiska", "ruter-sju"])
def test_a_walk_judges_a_deal_as_a_fresh_look_at_it_does(name, monkeypatch):
    for seed in range(6):
        start = bs.deal(bs.PRESETS[name], players=4, seed=seed)
        seen = mover(bs.replay(bots.play_game(start, [bots.heuristic_bot] * 4, seed=1))[-12])
        walk = Worlds(seen, random.Random(1))
        for world in (walk.draw() for _ in range(8)):
            with monkeypatch.context() as patch:
                patch.setattr(_worlds, "sample", lambda *_, world=world: world)
                patch.setattr(_worlds, "_WARM_UP", 0)
                fresh = Worlds(seen, random.Random(1))
            assert list(map(walk.sense, range(4))) == list(map(fresh.sense, range(4)))


def test_a_review_tells_who_held_back_and_who_was_stuck():
    start = game(bs.Variant(ranks=range(5, 10)), "7H 7S 8H 9H", "6S 5H", ..., moves="7H - 7C 8H")
    found = bots.review(play(start, "- 7D 9H - 6H 7S"))
    assert found.held_sevens == (bots.HeldSeven(0, card("7S"), 2),)
    blockers = ((card("7S"), 0), (card("6H"), 2))
    assert found.stuck == tuple(bots.Stuck(1, number, blockers) for number in (2, 5, 8))
    assert found.text(["Asha", "Ravi\n", "Meena"]).splitlines() == [
        "Asha held back 7♠ for 2 turns.",
        "Ravi\\n got stuck at moves 2, 5 and 8, waiting for 7♠ (Asha) and 6♥ (Meena).",
    ]
    with pytest.raises(bs.BadamSattiError, match="not over"):
        bots.review(start)


@given(states(over=True) | any_states(over=True))
def test_whoever_is_stuck_is_blocked_by_someone_else_a_discard_or_the_stock(end):
    found = bots.review(end)
    assert str(found)
    for stuck in found.stuck:
        before = bs.replay(end)[stuck.move_number - 1]
        assert stuck.blockers or before.open_cards & set(before.stock)
        for blocker, seat in stuck.blockers:
            assert seat != stuck.seat or blocker in end.discards[seat]


@pytest.mark.parametrize("bot", [bots.random_bot, bots.tips_bot, bots.SearchBot(budget=1)])
def test_a_bot_that_needs_luck_refuses_what_is_no_generator(bot):
    with pytest.raises(TypeError, match="rng must be a Random, not None"):
        bot(mover(game(bs.CLASSIC, "7H 2C", "7S 8H", ..., moves="7H")), None)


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


def test_the_intervals_of_values_cover_what_a_long_search_finds():
    inside = []
    for seen in map(mover, mixed_games(4)):
        truth = bots.SearchBot(budget=300_000).values(seen, random.Random(0))
        for seed in range(1, 11):
            found = bots.SearchBot(budget=8000).estimates(seen, random.Random(seed))
            inside += [each.low <= truth[move] <= each.high for move, each in found.items()]
            assert max(each.margin for each in found.values()) < 0.35
    assert fmean(inside) > 0.9


@pytest.mark.parametrize("name", ["pai-qi", "ristiseiska", "sjuan", "ruter-sju", "kartendomino"])
def test_the_heuristic_knows_the_new_games(name):
    table = [bots.heuristic_bot] + [bots.random_bot] * 3
    assert bots.compare(bs.PRESETS[name], table, deals=100, seed=1).standings[0].wins.low > 0.4


def test_mistakes_are_judged_on_what_the_seat_knew():
    table = [bots.random_bot] + [bots.heuristic_bot] * 3
    end = bots.play_game(bs.deal(bs.CLASSIC, players=4, seed=1), table, seed=1)
    found = bots.mistakes(end, 0, seed=1)
    assert 13 in [each.move_number for each in found]
    for each in found:
        before = bs.replay(end)[each.move_number - 1]
        assert (before.turn, end.history[each.move_number - 1].move) == (0, each.move)
        assert each.better in set(bs.legal_moves(before)) - {each.move}
        assert each.loss.low > 0
        assert f"playing {each.better} was better than playing {each.move}" in str(each)
    # Another deal, that looked the same to seat 0 up to its first mistake.
    other = bs.sample(bs.view(bs.replay(end)[found[0].move_number], 0), random.Random(1))
    assert bots.mistakes(play(other, "!0 !1 !2"), 0, seed=1) == found[:1]
    with pytest.raises(bs.BadamSattiError, match="not over"):
        bots.mistakes(other, 0, seed=1)


def test_in_a_discard_game_the_search_goes_by_the_lead_in_points():
    result = bs.score(finished(bs.PAI_QI))
    leads = [_search._lead(result, seat) for seat in range(4)]
    by_points = [leads[seat] for seat in sorted(range(4), key=result.points.__getitem__)]
    assert by_points == sorted(leads, reverse=True)
    assert 1 >= by_points[0] > 0.5 > by_points[1] >= by_points[3] >= 0
