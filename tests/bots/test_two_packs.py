"""With two packs, the bots and their words go by faces, and by both rows."""

import random
import re
from collections import Counter

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import badam_satti as bs
from badam_satti import bots
from badam_satti._model.cards import card_set
from badam_satti._model.state import dealt_hands
from badam_satti.bots import _mistakes
from badam_satti.bots._worlds import Worlds
from tests.bots.conftest import face, means, mover, two_pack_states
from tests.helpers import card, finished, game, repeat

RULES = bs.Variant(two_packs=True, max_players=12)
SMALL = attrs.evolve(RULES, ranks=range(5, 10))
ALL_BOTS = (
    bots.random_bot,
    bots.tips_bot,
    bots.heuristic_bot,
    bots.points_bot,
    bots.SearchBot(budget=1),
)


def with_twins_swapped(state, faces):
    def swap(move):
        return move.twin if face(move) in faces else move

    start = bs.replay(state)[0]
    hands = [map(swap, card_set(hand)) for hand in dealt_hands(state)]
    free = state.variant.opening in (bs.Opening.LAID_OUT, bs.Opening.ANY_HOLDER)
    other = bs.from_hands(
        state.variant, hands, dealer=start.dealer, starter=start.starter if free else None
    )
    for turn in state.history:
        other = repeat(other, turn)
    return other


def all_that_is_said(state):
    if state.is_over:
        return bots.review(state)
    seen = mover(state)
    hints = [bots.explain(seen, move) for move in bs.legal_moves(seen)]
    hints.append(bots.advise(seen, random.Random(1)))
    assert all(hint.move in bs.legal_moves(seen) for hint in hints)
    return hints, [bot(seen, random.Random(1)) for bot in ALL_BOTS]


@given(two_pack_states(over=None), st.data())
def test_nothing_depends_on_which_twin_is_where(state, data):
    faces = data.draw(st.sets(st.sampled_from(list(map(face, state.variant.pack))), min_size=1))
    assert all_that_is_said(with_twins_swapped(state, faces)) == all_that_is_said(state)


def test_the_mistakes_do_not_depend_on_which_twin_is_where(monkeypatch):
    monkeypatch.setattr(_mistakes, "_MOST_LOOKS", 1)
    monkeypatch.setattr(_mistakes, "_LOOK", 2000)
    monkeypatch.setattr(_mistakes, "_GAMES_FOR_A_GAP", 3)
    listed = 0
    for seed in range(3):
        end = finished(SMALL, 3, seed)
        other = with_twins_swapped(end, set(map(face, SMALL.pack)))
        found, again = (bots.mistakes(each, 0, aim=bots.Aim.POINTS) for each in (end, other))
        assert (found, end != other) == (again, True)
        listed += len(found)
    assert listed > 0


@pytest.mark.parametrize(
    ("hand", "moves", "move", "reasons"),
    [
        ("8H 8Hb KS", "7H", "8Hb", "You have two of this card, and none of your other cards fits."),
        ("8Hb KS", "7H", "8H", "It is your only card that fits."),
        ("7Hb 7S", "7H", "7H", "It makes room for 6♥ and 8♥ in the second row."),
        ("8H 7Hb 7S", "7H 8H 7D 7C", "7H", "It opens 8♥. It makes room for 6♥ in the second row."),
        ("8H 6H 5H JH JHb", "7H", "8H", "This move leads towards your J♥."),
        ("7S 6H 5H", "7H", "7S", "It opens 6♠ and 8♠."),
        # The first row is already at 8♥, so one J♥ does not need the second row, but two do.
        ("8H 8Hb JH 7S", "7H 8H 7H 7C", "8H", "It makes room for 9♥ in the second row."),
        ("8H 8Hb JH JHb 7S", "7H 8H 7H 7C", "8H", "This move leads towards your J♥."),
    ],
)
def test_what_a_hint_says(hand, moves, move, reasons):
    state = game(RULES, "7H 7C 2C", hand, ..., moves=moves, dealer=2)
    assert bots.explain(mover(state), card(move)).message == f"Play {card(move)}. {reasons}"


def needs(state, seat, open_card):
    """Whether the last of the seat's copies of some card must go on this card's row, after it."""
    ranks, at = state.variant.ranks, state.variant.ranks.index(open_card.rank)
    start = ranks.index(state.variant.start_rank)
    beyond = ranks[at + 1 :] * (at >= start) + ranks[:at] * (at <= start)
    down, held = (Counter(map(face, cards)) for cards in (state.table, state.hands[seat]))
    own = [each for each in held if each.suit is open_card.suit and each.rank in beyond]
    return any(down[each] + held[each] > down[open_card] for each in own)


@given(two_pack_states(over=True))
def test_every_line_of_a_review_is_true_and_no_finding_is_left_out(end):
    held, stuck, said_held, said_stuck = Counter(), {}, {}, {}
    for number, (state, turn) in enumerate(zip(bs.replay(end), end.history, strict=False), 1):
        if turn.resigned or (turn.extra and turn.move is bs.PASS):
            continue
        fitting = [set(map(face, hand & state.open_cards)) for hand in state.hands]
        if not fitting[turn.seat]:
            pairs = [(each, seat) for seat, cards in enumerate(fitting) for each in cards]
            stuck[turn.seat, number] = {pair for pair in pairs if needs(state, turn.seat, pair[0])}
        elif turn.move is bs.PASS or turn.move.rank != end.variant.start_rank:
            held.update(
                (turn.seat, c) for c in fitting[turn.seat] if c.rank == end.variant.start_rank
            )
    lines = bots.review(end).text([f"P{seat}" for seat in range(end.players)]).splitlines()
    for line in lines:
        if found := re.fullmatch(r"P(\d+) held back (\S+) for (\d+) turns?\.", line):
            said_held[int(found[1]), card(found[2])] = int(found[3])
        elif found := re.fullmatch(r"P(\d+) got stuck at moves? (.+), waiting for (.+)\.", line):
            groups = re.findall(r"((?:\w+[♣♦♥♠] )+)\(P(\d+)\)", found[3])
            named = {(card(each), int(seat)) for cards, seat in groups for each in cards.split()}
            said_stuck |= {(int(found[1]), int(n)): named for n in re.findall(r"\d+", found[2])}
        else:
            nobody = "Nobody held back a card that starts a row.", "Nobody was ever stuck."
            assert not (held, stuck)[nobody.index(line)]
    assert (said_held, said_stuck) == (held, stuck)


def test_twins_are_one_choice_with_one_value():
    seen = mover(game(RULES, "7H 2C", "8H 8Hb 6H", ..., moves="7H", dealer=2))
    values = means(bots.SearchBot(budget=2000), seen, random.Random(1))
    assert tuple(values) == bs.legal_moves(seen)
    assert values[card("8H")] == values[card("8Hb")]
    only_twins = mover(game(RULES, "7H 2C", "8H 8Hb", ..., moves="7H", dealer=2))
    assert bots.SearchBot()(only_twins, None) == card("8H")  # it needs no luck, as it tries nothing


@pytest.mark.parametrize(
    ("hand", "first", "then"),
    [("JH", "8♥ (A)", "9♥ (C)"), ("JH JHb", "7♥ 8♥ (A)", "8♥ (A) and 9♥ (C)")],
)
def test_a_review_names_the_rows_that_a_stuck_player_needs(hand, first, then):
    moves = "7H - 8H 7H - !0 !1"
    end = game(RULES, "7H 7Hb 8Hb 2C", hand, ..., moves=moves, dealer=2)
    assert bots.review(end).text(["A", "B", "C"]).splitlines() == [
        "C held back 7♣ for 1 turn.",
        "C held back 7♦ for 1 turn.",
        "C held back 7♠ for 1 turn.",
        f"B got stuck at move 2, waiting for {first} and 8♥ (C).",
        f"B got stuck at move 5, waiting for {then}.",
    ]


@pytest.mark.parametrize(("aim", "looks"), [(bots.Aim.POINTS, 1), (bots.Aim.WIN, 6)])
@pytest.mark.slow
def test_mistakes_compare_two_faces_and_do_not_depend_on_the_hidden_cards(aim, looks, monkeypatch):
    monkeypatch.setattr(_mistakes, "_MOST_LOOKS", looks)
    monkeypatch.setattr(_mistakes, "_LOOK", 3000)
    monkeypatch.setattr(_mistakes, "_GAMES_FOR_A_GAP", 3)
    listed = 0
    for seed in range(5):
        state = bs.replay(finished(SMALL, 3, seed))[-6]
        other = bs.sample(bs.view(state, 0), random.Random(1))
        found, again = (
            bots.mistakes(bs.resign(bs.resign(each, 1), 2), 0, seed=1, aim=aim)
            for each in (state, other)
        )
        assert found == again
        for each in found:
            assert each.move == face(state.history[each.move_number - 1].move)
            assert face(each.better) != face(each.move)
        listed += bool(found) and other != state
    assert listed > 0


def test_the_deals_of_a_search_keep_both_opening_cards_from_the_seats_that_were_skipped():
    starts = (bs.deal(SMALL, players=6, seed=seed) for seed in range(50))
    start = next(s for s in starts if s.turn == 4 and not {card("7H"), card("7Hb")} <= s.hands[4])
    for lead in "7H", "7Hb":
        state = with_twins_swapped(start, set() if card(lead) in start.hands[4] else {card("7H")})
        seen = bs.view(bs.apply_move(state, card(lead)), 1)
        worlds = Worlds(seen, random.Random(1))
        for world in (worlds.draw() for _ in range(30)):
            assert bs.view(bs.loads(bs.dumps(world)), 1) == seen


def test_the_heuristic_beats_five_random_players():
    table = [bots.heuristic_bot] + [bots.random_bot] * 5
    assert bots.compare(RULES, table, deals=60, seed=1).standings[0].wins.low > 0.29


@pytest.mark.parametrize("bot", [bots.heuristic_bot, bots.points_bot])
def test_the_second_row_is_not_opened_for_a_card_that_can_take_the_first(bot):
    def choice(queens):
        hand = f"8H 8Hb {queens} 6C 5C KS"
        return face(
            bot(mover(game(RULES, "7H 7C 2C", hand, ..., moves="7H 8H 7H 7C", dealer=2)), None)
        )

    assert (choice("QH"), choice("QH QHb")) == (card("6C"), card("8H"))
