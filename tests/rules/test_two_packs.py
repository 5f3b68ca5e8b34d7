"""Two packs: twins, two rows for each suit, and a player who never needs to tell twins apart."""

import copy
import hashlib
import pickle

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import badam_satti as bs
from badam_satti import render
from badam_satti.testing import states, variants
from tests.helpers import card, cards, finished, follow_from_the_deal, game, play
from tests.rules.test_against_naive import compare_game

BIG = bs.Variant(two_packs=True, max_players=12)
SMALL = bs.Variant(two_packs=True, ranks=range(6, 10), min_players=2, forced_play=False)


def typed(text):
    return bs.CardSet.parse(text, two_packs=True)


def face(move):
    return move.twin if move is not bs.PASS and move.second_pack else move


def test_twins_look_alike_and_are_not_equal():
    first, second = card("7H"), card("7H").twin
    assert (first.second_pack, second.second_pack, second.twin) == (False, True, first)
    assert (first != second, len({first, second})) == (True, 2)
    assert (second.code, card("7Hb"), repr(second)) == ("7Hb", second, "Card.parse('7Hb')")
    assert (str(second), second.text(language="hi")) == ("7♥", first.text(language="hi"))
    assert (second.rank, second.suit) == (first.rank, first.suit) == (bs.Rank.SEVEN, bs.Suit.HEARTS)
    assert pickle.loads(pickle.dumps(second)) == copy.deepcopy(second) == second
    assert bs.parse_move("10Sb") == card("10S").twin


def test_twins_sort_side_by_side():
    in_order = [card(code) for code in ["KCb", "7H", "7Hb", "8H", "ASb"]]
    mixed = in_order[2:] + in_order[:2]
    assert sorted(mixed) == list(bs.CardSet(mixed)) == in_order
    assert BIG.in_row_order(in_order[::-1]) == tuple(in_order)
    assert len(BIG.pack) == 104


def test_a_card_typed_twice_is_its_twin():
    assert typed("KH KH 3S") == typed("KHb KHb 3S") == cards("KH KHb 3S")
    with pytest.raises(bs.BadamSattiError, match="one K♥ too many"):
        typed("KH KH KH")
    with pytest.raises(bs.BadamSattiError, match="twice"):
        cards("KH KH")


def test_one_pack_has_no_twins():
    state = bs.deal(bs.CLASSIC, players=4, seed=7)
    assert bs.why_illegal(state, card("7Hb")).reason is bs.Reason.CARD_NOT_HELD
    assert not any(finished(bs.CLASSIC).second_rows.values())
    with pytest.raises(bs.BadamSattiError, match="from a second pack; set two_packs"):
        bs.score_hands(bs.CLASSIC, [cards("KHb"), [], cards("2C")])
    with pytest.raises(bs.BadamSattiError, match="from a second pack"):
        bs.CLASSIC.in_row_order(cards("KHb"))


@pytest.mark.parametrize(
    "rule",
    [{"wrap": bs.Wrap.LINK}, {"build_order": bs.BuildOrder.LOW_FIRST}]
    + [{"on_pass": cost} for cost in bs.OnPass if cost is not bs.OnPass.NOTHING],
    ids=str,
)
def test_rules_that_two_packs_refuse(rule):
    with pytest.raises(bs.BadamSattiError, match="two_packs has no rules") as caught:
        bs.Variant(two_packs=True, **rule)
    assert caught.value.fields == ("two_packs", *rule)


def test_the_way_to_a_bigger_or_smaller_table_is_named():
    with pytest.raises(bs.BadamSattiError, match=r"3 to 8, not 12.*max_players.*two_packs"):
        bs.deal(bs.CLASSIC, players=12, seed=1)
    with pytest.raises(bs.BadamSattiError, match=r"max_players$"):
        bs.deal(BIG, players=13, seed=1)
    with pytest.raises(bs.BadamSattiError, match="min_players"):
        bs.deal(bs.CLASSIC, players=2, seed=1)


def test_the_shuffle_follows_the_docs_and_a_seed_keeps_its_deal():
    def digest(text):
        return int.from_bytes(hashlib.sha512(text.encode()).digest())

    number, pack = (
        digest("badam-satti deal 7") + digest("badam-satti deal 7 1") * 2**512,
        [*BIG.pack],
    )
    for last in range(103, 0, -1):
        number, pick = divmod(number, last + 1)
        pack[last], pack[pick] = pack[pick], pack[last]
    assert number.bit_length() > 400  # so the last picks are as fair as the first
    hands = bs.deal(BIG, players=12, seed=7).hands
    assert hands == tuple(set(pack[(seat - 1) % 12 :: 12]) for seat in range(12))
    assert hands[0] == cards("2C 7Cb 9C KCb 5Db 7D 8Db 3H")


def test_the_first_holder_after_the_dealer_leads():
    hands = cards("7H 6C"), cards("6Cb 8C"), SMALL.pack - cards("7H 6C 6Cb 8C")
    assert [bs.from_hands(SMALL, hands, dealer=seat).turn for seat in range(3)] == [2, 2, 0]


def test_all_eight_sevens_are_laid_out():
    state = bs.deal(attrs.evolve(BIG, opening=bs.Opening.LAID_OUT), players=9, seed=1)
    assert (len(state.table), len(state.open_cards)) == (8, 16)
    assert all(len(row) == 1 for row in (*state.rows.values(), *state.second_rows.values()))


def test_the_second_eight_waits_for_the_second_seven():
    state = game(SMALL, "8S 9Sb 6C", ..., moves="7H - 7Sb 8S")
    refusal = bs.why_illegal(state, card("8S"))
    assert (refusal.reason, refusal.cards) == (bs.Reason.SECOND_ROW, cards("7S"))
    assert refusal.message == "That card goes in the second row. It waits for the second 7♠."
    after = play(state, "7S - 8S")
    assert after.history[-1].move == card("8Sb")
    assert after.rows[bs.Suit.SPADES] == (card("7Sb"), card("8S"))
    assert after.second_rows[bs.Suit.SPADES] == (card("7S"), card("8Sb"))


def test_a_card_whose_twin_is_stranded_waits_for_the_first_seven():
    state = game(SMALL, "8S 9C", "6C", ..., moves="7H !0 -")
    refusal = bs.why_illegal(state, card("8S"))
    assert (refusal.reason, refusal.cards) == (bs.Reason.SUIT_NOT_OPEN, cards("7S 7Sb"))


def test_a_refusal_names_each_face_once_and_only_its_own_row():
    start = game(SMALL, "6C", ...)
    assert bs.legal_moves(start) == (card("7H"), card("7Hb"))
    assert bs.why_illegal(start, bs.PASS).message == "The game must open with 7♥."
    state = play(start, "7H -")
    assert bs.why_illegal(state, card("9H")).message.endswith("its row is 6♥ or 8♥.")
    assert bs.why_illegal(state, card("8S")).message.endswith("starts with 7♠.")


def test_a_suit_is_complete_only_with_both_rows():
    one_row = game(SMALL, "6C", ..., moves="7H - 6H - 8H - 9H -")
    assert bs.effects(bs.replay(one_row)[0], one_row).completed == ()
    both = play(one_row, "7H - 6H - 8H - 9H")
    assert bs.effects(one_row, both).completed == (bs.Suit.HEARTS,)


def test_a_hand_pays_for_both_twins():
    hands = [typed("KH KH AS"), [], [card("AS"), card("AC"), card("AC")]]
    assert bs.score_hands(BIG, hands).points == (21, 0, 3)
    with pytest.raises(bs.BadamSattiError, match=r"^K♥ is in too many hands"):
        bs.score_hands(BIG, [typed("KH KH"), [], typed("KH KH")])


def test_playable_cards_go_by_faces():
    hand = typed("8S 8S 6S 9S")
    assert bs.playable_cards(BIG, typed("7H 7S 6S"), hand) == typed("8S 8S")
    assert bs.playable_cards(BIG, typed("7H 7S 7S 6S"), hand) == typed("6S 8S 8S")
    with pytest.raises(bs.BadamSattiError, match="more than two of 8♠"):
        bs.playable_cards(BIG, typed("7S 8S"), hand)
    with pytest.raises(bs.BadamSattiError, match="8♠, which no row reaches"):
        bs.playable_cards(BIG, typed("7S 8S 8S"), typed("2C"))


def test_the_rules_in_words():
    said = bs.describe(BIG)
    assert "The pack has 104 cards" in said
    assert "two rows" in said
    assert "The first player after the dealer who has 7♥ starts" in said
    assert "of both packs" in bs.describe(attrs.evolve(BIG, opening=bs.Opening.LAID_OUT))


@given(states(variants(max_ranks=4, two_packs=True), resignations=True), st.data())
@settings(max_examples=settings.default.max_examples // 3)
def test_a_table_that_names_only_faces_plays_and_follows_the_same_game(end, data):
    """Real cards have no backs to tell apart. So the hands, the moves and the pictures agree."""
    start, seat = bs.replay(end)[0], data.draw(st.sampled_from([None, *range(end.players)]))
    hands = [
        [*map(face, held | out)] for held, out in zip(start.hands, start.laid_out, strict=True)
    ]
    named = end.variant.opening in (bs.Opening.ANY_HOLDER, bs.Opening.LAID_OUT)
    state = bs.from_hands(
        end.variant, hands, dealer=end.dealer, starter=end.starter if named else None
    )
    seen = bs.follow_deal(
        end.variant,
        players=end.players,
        seat=seat,
        hand=() if seat is None else hands[seat],
        dealer=end.dealer,
        starter=end.starter,
        hand_sizes=map(len, hands),
        laid_out=[map(face, sevens) for sevens in end.laid_out],
    )
    for turn in end.history:
        move, laid_down = face(turn.move), map(face, turn.laid_down)
        state = bs.resign(state, turn.seat) if turn.resigned else bs.apply_move(state, move)
        seen = bs.follow_move(
            seen, move, seat=turn.seat, laid_down=laid_down, resigned=turn.resigned
        )
    assert render.text(state) == render.text(end)
    assert render.text(seen) == render.text(bs.view(end, seat))
    assert [turn.text() for turn in state.history] == [turn.text() for turn in end.history]


@given(states(attrs.evolve(BIG, ranks=range(5, 10)), over=False, resignations=True))
@settings(max_examples=settings.default.max_examples // 5)
def test_either_twin_gets_the_same_answer(state):
    for each in state.variant.pack:
        assert bs.why_illegal(state, each) == bs.why_illegal(state, each.twin)
        if refusal := bs.why_illegal(state, each):
            assert all(refusal.message.count(str(wanted)) == 1 for wanted in refusal.cards)
            assert not refusal.cards & bs.view(state, state.turn).table


@given(states(variants(max_ranks=6, two_packs=True), over=True, resignations=True))
def test_games_agree_with_two_real_rows_move_by_move(end):
    compare_game(end)


def test_holding_one_opening_card_does_not_show_who_begins():
    def follow(hand, **facts):
        sizes = [2, 15, 15]
        return bs.follow_deal(SMALL, players=3, seat=0, hand=typed(hand), hand_sizes=sizes, **facts)

    assert follow("7H 7H").turn == follow("7H 6C", dealer=2).turn == 0
    assert follow("7H 6C", starter=2).turn == 2
    with pytest.raises(bs.BadamSattiError, match="give starter"):
        follow("7H 6C")
    with pytest.raises(bs.BadamSattiError, match="seat 0 or an earlier one begins"):
        follow("7H 6C", dealer=1, starter=1)


def test_the_seats_before_the_starter_hold_no_opening_card():
    state = play(
        bs.from_hands(SMALL, [cards("7H"), cards("6C"), SMALL.pack - cards("7H 6C")]), "7H"
    )
    seen = follow_from_the_deal(state, None)
    assert bs.odds(seen)[card("7H")][1] == 0
    later = bs.follow_move(bs.follow_move(seen, card("7H")), bs.PASS)
    with pytest.raises(bs.IllegalMoveError, match="Seat 1 can't be holding 7♥"):
        bs.follow_move(later, card("7H"))
