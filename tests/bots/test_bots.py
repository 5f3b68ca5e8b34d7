"""What every bot does, and how the fast bots play."""

import pickle
import random

import pytest
from hypothesis import given

import badam_satti as bs
from badam_satti import bots
from tests.bots.conftest import mover, two_pack_states
from tests.helpers import any_states, card, finish, game

BOTS = [
    bots.random_bot,
    bots.tips_bot,
    bots.heuristic_bot,
    bots.points_bot,
    bots.SearchBot(budget=300),
    bots.SearchBot(budget=1, aim=bots.Aim.POINTS),
]


@given(any_states(over=False) | two_pack_states(over=False))
def test_every_bot_plays_legally_pickles_and_repeats_itself(state):
    for bot in BOTS:
        move = bot(mover(state), random.Random(1))
        assert move in bs.legal_moves(state)
        assert pickle.loads(pickle.dumps(bot))(mover(state), random.Random(1)) == move


@pytest.mark.parametrize(
    "bot", [*BOTS, bots.advise, BOTS[-1].estimates, lambda view, _: bots.explain(view, bs.PASS)]
)
def test_a_bot_or_a_hint_refuses_a_state_and_a_view_off_its_turn(bot):
    state = game(bs.CLASSIC, "7H", "2C", ...)
    with pytest.raises(TypeError, match="must be a View"):
        bot(state, random.Random())
    end = finish(state)
    for seen in bs.view(state, 1), bs.view(state, None), bs.view(end, 1), bs.view(end, None):
        with pytest.raises(bs.IllegalMoveError) as caught:
            bot(seen, random.Random())
        said = "The game is over." if seen.is_over else "It is not your turn."
        assert caught.value.text() == said != caught.value.text(language="hi")


def test_with_no_seed_the_bots_have_new_luck_which_an_error_can_repeat():
    start = bs.deal(bs.CLASSIC, players=4, seed=1)
    assert len({bots.play_game(start, [bots.random_bot] * 4) for _ in range(3)}) == 3

    def fails(view, rng):
        raise ValueError(rng.random())

    with pytest.raises(bots.BotError) as first:
        bots.play_game(start, [fails] * 4)
    with pytest.raises(bots.BotError) as again:
        bots.play_game(start, [fails] * 4, seed=first.value.seed)
    assert str(first.value) == str(again.value)


def test_bots_leave_the_global_generator_alone():
    before = random.getstate()
    assert bots.play_game(bs.deal(bs.SHICHINARABE, players=6, seed=1), BOTS, seed=1).is_over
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


def test_the_points_bot_sheds_a_costly_card_when_someone_is_about_to_go_out():
    def choices(others_hand):
        rules = bs.Variant(ranks=[4, 5, 6, 7, 13], scoring=bs.BADAM_SAAT.scoring)
        seen = mover(game(rules, others_hand, "KH 6H 4H 4C 4D", ..., moves="7H"))
        return [bot(seen, None) for bot in (bots.heuristic_bot, bots.points_bot)]

    assert choices("7H 5C 6C 7C 5D 6D 7D") == [card("6H"), card("6H")]
    assert choices("7H 5C") == [card("6H"), card("KH")]


@pytest.mark.slow
def test_the_heuristic_beats_the_tips_which_beat_chance():
    table = [bots.heuristic_bot, bots.random_bot, bots.tips_bot, bots.random_bot]
    best, chance, tips, _ = bots.compare(bs.CLASSIC, table, deals=400, seed=1).standings
    assert best.wins.low > tips.wins.high
    assert tips.wins.low > chance.wins.high


@pytest.mark.parametrize("bot", [bots.random_bot, bots.tips_bot, bots.SearchBot(budget=1)])
def test_a_bot_that_needs_luck_refuses_what_is_no_generator(bot):
    with pytest.raises(TypeError, match="rng must be a Random, not None"):
        bot(mover(game(bs.CLASSIC, "7H 2C", "7S 8H", ..., moves="7H")), None)


@pytest.mark.parametrize("name", ["pai-qi", "ristiseiska", "sjuan", "ruter-sju", "kartendomino"])
@pytest.mark.slow
def test_the_heuristic_knows_the_new_games(name):
    table = [bots.heuristic_bot] + [bots.random_bot] * 3
    assert bots.compare(bs.PRESETS[name], table, deals=100, seed=1).standings[0].wins.low > 0.4


@pytest.mark.parametrize("players", [2, 3])
def test_the_heuristic_beats_chance_with_a_stock(players):
    table = [bots.heuristic_bot] + [bots.random_bot] * (players - 1)
    found = bots.compare(bs.CINQUILLO_STOCK, table, deals=100, seed=1)
    assert found.standings[0].wins.low > 1 / players


@pytest.mark.parametrize(
    ("variant", "hands", "moves", "best"),
    [
        (bs.CLASSIC, ("7H 2C", "6H 8H JH"), "7H", "8H"),  # it leads to our own card
        (bs.CLASSIC, ("7H 2C", "6H 5H 8H KH"), "7H", "8H"),  # others must play four cards first
        (bs.PAI_QI, ("7S 2C", "KH KD AD"), "7S -", "AD"),  # the cheapest card that is far away
        (bs.PAI_QI, ("7S 2C", "3D AD 2D 4C"), "7S -", "AD"),  # 3♦ would cut off two of ours
        (bs.PAI_QI, ("7S 2C", "6S 2S 8S KS"), "7S", "8S"),  # the king costs more than the two
        (bs.SJUAN, ("7H 8H 5H KS", "2C"), "7H -", "KS"),  # it would wait longest
        (bs.KARTENDOMINO, ("JC QC 7S", "8S"), "JC", "pass"),  # Q♣ would help only the others
        (bs.KARTENDOMINO, ("JC QC", "8S"), "JC", "QC"),  # but not if it is the last card
    ],
)
def test_what_the_heuristic_chooses(variant, hands, moves, best):
    seen = mover(game(variant, *hands, ..., moves=moves))
    assert bots.heuristic_bot(seen, random.Random(1)) == bs.parse_move(best)
