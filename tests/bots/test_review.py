"""`review` and `mistakes`."""

import random

import attrs
import pytest
from hypothesis import given

import badam_satti as bs
from badam_satti import bots
from badam_satti.bots import _mistakes
from tests.bots.conftest import lead_after, played_out, two_pack_states
from tests.helpers import any_states, card, finished, game, play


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


@pytest.mark.parametrize("look_back", [bots.review, lambda state: bots.mistakes(state, 0)])
def test_a_player_who_asks_too_early_is_told_so_in_their_language(look_back):
    with pytest.raises(bs.BadamSattiError, match="not over") as caught:
        look_back(bs.deal(bs.SHORT, players=4, seed=1))
    assert caught.value.text().endswith("only when the game is over.")
    assert len({caught.value.text(language=each) for each in bs.LANGUAGES}) == len(bs.LANGUAGES)


def test_reviews_and_mistakes_go_by_the_names_of_the_game(monkeypatch):
    monkeypatch.setattr(_mistakes, "_LOOK", 4000)
    names = ["Asha", "Ravi", "Meena", "Kabir"]
    end, numbered = finished(bs.SHORT, names, 1), finished(bs.SHORT, 4, 1)
    found = bots.review(end)
    assert found.names == tuple(names)
    assert str(found) == bots.review(numbered).text(names) != str(bots.review(numbered))
    assert found.text({"Ravi": "You"}) == str(found).replace("Ravi", "You") != str(found)
    by_seat = [bots.mistakes(numbered, seat) for seat in range(4)]
    assert [bots.mistakes(end, name) for name in names] == by_seat
    assert any(by_seat)
    with pytest.raises(bs.BadamSattiError, match="'Isha', who is not playing"):
        bots.mistakes(end, "Isha")
    with pytest.raises(TypeError, match="seat must be"):
        bots.mistakes(end, None)


@given(any_states(over=True) | two_pack_states(over=True))
def test_whoever_is_stuck_is_blocked_by_someone_else_a_discard_or_the_stock(end):
    found = bots.review(end)
    assert str(found)
    for stuck in found.stuck:
        before = bs.replay(end)[stuck.move_number - 1]
        assert stuck.blockers or before.open_cards & set(before.stock)
        for blocker, seat in stuck.blockers:
            assert seat != stuck.seat or blocker in end.discards[seat]


def test_mistakes_are_judged_on_what_the_seat_knew(monkeypatch):
    monkeypatch.setattr(_mistakes, "_LOOK", 20_000)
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


@pytest.mark.usefixtures("sensible_opponents")
def test_the_mistakes_are_the_moves_that_threw_a_sure_win_away(monkeypatch):
    monkeypatch.setattr(_mistakes, "_LOOK", 5000)
    thrown_away = 0
    for seed in range(12):
        end, expected = finished(bs.Variant(ranks=range(4, 11), min_players=2), 2, seed), []
        for number, (state, turn) in enumerate(zip(bs.replay(end), end.history, strict=False), 1):
            wins = [move for move in bs.legal_moves(state) if played_out(state, move).winner == 1]
            if turn.seat == 1 and wins and turn.move not in wins:
                expected.append((number, bs.Step.PLAY, turn.move, wins[0], 1))
        found = bots.mistakes(end, 1, seed=1)
        assert [(m.move_number, m.step, m.move, m.better, m.loss.mean) for m in found] == expected
        thrown_away += len(found)
    assert thrown_away > 0


@pytest.mark.parametrize(
    "scoring", [bs.CardPoints(), bs.CardPoints(values=[1] * 13), bs.WinnerCollects()]
)
@pytest.mark.usefixtures("sensible_opponents")
def test_mistakes_by_points_are_the_moves_that_lost_a_clear_part_of_the_lead(scoring, monkeypatch):
    monkeypatch.setattr(_mistakes, "_LOOK", 3000)
    variant, blamed = bs.Variant(ranks=range(4, 11), min_players=2, scoring=scoring), 0
    clear = 0.06 * _mistakes._usual_gap(finished(variant, 2))
    for seed in range(4):
        end, expected = finished(variant, 2, seed), []
        for number, (state, turn) in enumerate(zip(bs.replay(end), end.history, strict=False), 1):
            leads = {move: lead_after(state, move) for move in bs.legal_moves(state)}
            if turn.seat == 1 and (loss := max(leads.values()) - leads[turn.move]) > clear:
                expected.append((number, loss, bots.Aim.POINTS))
        found = bots.mistakes(end, 1, seed=1, aim=bots.Aim.POINTS)
        assert [(each.move_number, each.loss.mean, each.aim) for each in found] == expected
        blamed += len(found)
    assert blamed > 0
    with pytest.raises(TypeError, match="aim must be"):
        bots.mistakes(end, 1, seed=1, aim="points")


def test_under_a_build_order_a_review_names_both_cards_that_a_five_waits_for():
    rules = bs.Variant(build_order=bs.BuildOrder.BOTH_FIRST)
    found = bots.review(game(rules, "7H 8H", "5H", ..., moves="7H - !1 !2"))
    assert found.stuck == (bots.Stuck(1, 2, ((card("8H"), 0), (card("6H"), 2))),)


def test_with_a_stock_mistakes_do_not_depend_on_the_hidden_cards(monkeypatch):
    monkeypatch.setattr(_mistakes, "_LOOK", 10_000)
    monkeypatch.setattr(_mistakes, "_MOST_LOOKS", 2)
    variant, listed = attrs.evolve(bs.CINQUILLO_STOCK, ranks=range(3, 8), hand_size=5), 0
    for seed in range(8):
        state = bs.replay(finished(variant, 2, seed))[-5]
        twin = bs.sample(bs.view(state, 0), random.Random(1))
        found = bots.mistakes(bs.resign(state, 1), 0, seed=1)
        assert bots.mistakes(bs.resign(twin, 1), 0, seed=1) == found
        listed += bool(found) and twin != state
    assert listed > 0


def test_a_review_tells_who_waited_for_the_stock():
    variant = bs.Variant(
        ranks=[6, 7, 8], min_players=2, max_players=2, hand_size=2, on_pass=bs.OnPass.DRAW
    )
    start = game(variant, "6C 8C", "6S 8S", stock="6D 7H 8D 6H 8H 7C 7D 7S")
    found = bots.review(play(start, "- - - 7H !1"))
    assert found.text(["Asha", "Ravi"]).splitlines()[1:] == [
        "Asha got stuck at move 2, waiting for a card that was in the stock.",
        "Ravi got stuck at move 1, waiting for a card that was in the stock.",
        "Ravi got stuck at move 3, waiting for 7♥ (Asha).",
    ]


@given(any_states(over=True))
def test_stuck_turns_are_the_ordinary_passes_with_no_card_that_fits(end):
    expected = [
        (turn.seat, number)
        for number, (state, turn) in enumerate(zip(bs.replay(end), end.history, strict=False), 1)
        if turn.step is bs.Step.PLAY and not (turn.extra or turn.resigned)
        if not state.hands[turn.seat] & state.open_cards
    ]
    assert [(each.seat, each.move_number) for each in bots.review(end).stuck] == expected


def test_a_review_tells_alike_names_apart_as_a_picture_does():
    found = bots.review(finished(bs.SHORT, ["u1", "u2", "u3", "u4"], 1))
    alike = found.text(dict.fromkeys(found.names, "Asha"))
    assert alike == found.text([f"Asha #{seat}" for seat in range(4)])
    assert "Asha #" in alike
    assert "A" * 100 in found.text(["A" * 100 + str(seat) for seat in range(4)])
