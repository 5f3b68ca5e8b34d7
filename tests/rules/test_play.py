"""Published positions, each option by example, and faults that other Sevens programs shipped."""

import pickle

import attrs
import pytest

import badam_satti as bs
from tests.helpers import card, cards, game, legal, play
from tests.rules.examples import END, START, refused, wrong_type


def fits(table, variant=bs.CLASSIC, suit=bs.Suit.SPADES):
    hand = {each for each in variant.pack - cards(table) if each.suit is suit}
    return " ".join(each.code for each in bs.playable_cards(variant, cards(table), hand))


def test_published_position_in_hearts():
    assert fits("5H 6H 7H 8H 9H", suit=bs.Suit.HEARTS) == "4H 10H"


def test_published_position_with_clubs_closed():
    playable = bs.playable_cards(bs.CLASSIC, cards("6S 7S 8S 7D"), cards("9S 6D KC"))
    assert playable == cards("9S 6D")
    anyone = bs.Variant(opening=bs.Opening.ANY_HOLDER)
    state = game(anyone, "9S 6D KC", "7S 8S 2C", "6S 3C", ..., moves="7S 6S 7D")
    assert bs.why_illegal(state, card("KC")).reason is bs.Reason.SUIT_NOT_OPEN


@pytest.mark.parametrize("forced_play", [True, False])
def test_no_other_seven_is_playable_before_the_seven_of_hearts(forced_play):
    state = game(bs.Variant(forced_play=forced_play), "2C", "7H 7S", ...)
    assert (legal(state), state.open_cards) == ("7H", cards("7H"))


def test_no_move_is_accepted_after_the_win():
    end = game(bs.CLASSIC, "7H", "8H", ..., moves="7H")
    assert bs.legal_moves(end) == ()
    for move in (card("8H"), bs.PASS):
        with pytest.raises(bs.IllegalMoveError) as caught:
            bs.apply_move(end, move)
        assert pickle.loads(pickle.dumps(caught.value)).refusal.reason is bs.Reason.GAME_OVER


def test_a_finished_arm_does_not_hide_the_other():
    assert fits("AS 2S 3S 4S 5S 6S 7S") == "8S"


def test_the_turn_does_not_slip_after_a_seat_goes_out():
    state = game(bs.Variant(end=bs.End.PLAY_OUT), "7H 9H 2C", "8H", "6H 5H", ..., moves="7H 8H")
    assert (state.turn, state.gone_out) == (2, (1,))
    assert [turn.seat for turn in play(state, "6H 7S 9H 5H").history] == [0, 1, 2, 3, 0, 2]


@pytest.mark.parametrize(
    ("wrap", "allowed"), [(bs.Wrap.NONE, "6S"), (bs.Wrap.LINK, "AS 6S"), (bs.Wrap.TUNNEL, "AS")]
)
def test_wraps(wrap, allowed):
    assert fits("7S 8S 9S 10S JS QS KS", bs.Variant(wrap=wrap)) == allowed


def test_a_stranded_end_card_starts_no_wrap_until_the_row_reaches_it():
    tunnel = bs.Variant(wrap=bs.Wrap.TUNNEL, pass_limit=3)
    assert fits("7S 8S KS", tunnel) == "6S 9S"
    assert fits("AS 7S 8S 9S 10S JS QS KS", tunnel) == "2S"


@pytest.mark.parametrize(
    ("order", "after_7", "after_6", "after_both"),
    [
        (bs.BuildOrder.LOW_FIRST, "6S", "5S 8S", "5S 9S"),
        (bs.BuildOrder.BOTH_FIRST, "6S 8S", "8S", "5S 9S"),
    ],
)
def test_build_orders(order, after_7, after_6, after_both):
    variant = bs.Variant(build_order=order)
    found = [fits(table, variant) for table in ("7S", "7S 6S", "7S 6S 8S")]
    assert found == [after_7, after_6, after_both]


def test_ranks_with_gaps_and_ace_high():
    assert fits("5S 6S 7S", bs.CINQUILLO) == "4S JS"
    assert fits("7S 8S 9S 10S JS QS KS", bs.Variant(ranks=[*range(2, 14), 1])) == "AS 6S"


def test_a_circle_of_passes_forces_play_until_a_card_is_laid():
    state = game(bs.Variant(forced_play=False), "7H 6H", "2C", ..., moves="7H - - -")
    assert legal(state) == "pass"
    assert legal(play(state, "-")) == "7C 7D 8H 7S"
    assert legal(play(state, "- 8H")) == "6H pass"


ONE_STRIKE = bs.Variant(opening_suit=bs.Suit.SPADES, pass_limit=0)


def test_an_eliminated_hand_is_stranded_until_the_row_reaches_it():
    state = game(ONE_STRIKE, "7S 8S 2C", "9S QS", ..., moves="7S -")
    assert (state.table, state.stranded) == (cards("7S 9S QS"), cards("9S QS"))
    assert state.history[-1] == bs.Turn(1, bs.PASS, laid_down=cards("9S QS"))
    assert (state.eliminated, state.gone_out, state.is_over) == ((1,), (), False)
    assert legal(state) == "7C 7D 7H 6S"
    state = play(state, "7D 8S")
    assert (state.stranded, legal(state)) == (cards("QS"), "7C 6D 8D 7H 6S 10S")
    assert state.rows[bs.Suit.SPADES] == tuple(cards("7S 8S 9S"))


def test_the_eliminated_rank_last_and_pay_for_what_they_laid_down():
    result = bs.score(game(ONE_STRIKE, ..., "9S QS", "8S", moves="7S - 8S"))
    assert (result.places, result.points[1], result.winner, result.last) == ((2, 3, 1), 19, 2, (1,))


def test_declining_an_extra_turn_counts_for_nothing():
    variant = bs.Variant(ranks=[6, 7, 8], extra_turn=True, pass_limit=0, scoring=bs.Pot())
    state = game(variant, "7H 7S", "8H 6H 6C", ..., moves="7H 8H")
    assert (state.turn, state.is_extra_turn, legal(state)) == (1, True, "6H pass")
    assert play(state, "6H").is_extra_turn
    end = play(state, "- 7C 7S")
    assert (end.history[2], end.eliminated) == (bs.Turn(1, bs.PASS, extra=True), ())
    assert bs.score(end).points[1] == -3


def test_a_view_offers_moves_only_on_its_turn():
    state = game(bs.CLASSIC, "7H 2C", "7S", ...)
    assert [legal(bs.view(state, seat)) for seat in (0, 1, None)] == ["7H", "", ""]
    assert [bs.view(state, seat).hand for seat in (1, None)] == [cards("7S"), set()]


def test_both_ways_to_play_out_score_by_finishing_order():
    made, evolved = bs.Variant(end=bs.End.PLAY_OUT), attrs.evolve(bs.CLASSIC, end=bs.End.PLAY_OUT)
    assert made == evolved
    assert made.scheme == bs.PlacePoints()


def test_a_circle_of_passes_leaves_out_those_who_have_gone_out():
    variant = bs.Variant(forced_play=False, end=bs.End.PLAY_OUT)
    state = game(variant, "7H", "2C", ..., moves="7H - - -")
    assert legal(state) == "7C 7D 6H 8H 7S"
    assert bs.odds(bs.view(state, None)).lacks[1] >= cards("7C 7D 6H 8H 7S")


def test_a_card_made_by_hand_plays_like_a_parsed_one():
    state = game(bs.CLASSIC, "7H 2C", "9H", ...)
    after = bs.apply_move(state, bs.Card(7, bs.Suit.HEARTS))
    assert after == play(state, "7H")
    assert bs.why_illegal(after, bs.Card(9, bs.Suit.HEARTS)).cards == cards("6H 8H")


def test_gifts_stop_after_a_circle_of_passes():
    rules = bs.Variant(ranks=range(7, 14), opening=bs.Opening.LAID_OUT, on_pass=bs.OnPass.GIFT)
    start = game(rules, "KC", "KD", "KH", ...)
    for pick in (0, -1):  # the giver hands on a card that fits, or one that does not
        state = start
        while moves := bs.legal_moves(state):
            fitting = [move for move in moves if move in state.open_cards]
            state = bs.apply_move(state, (fitting or moves)[pick])
            assert len(state.history) < 400


def test_the_block_skips_a_seat_until_another_is_stuck():
    state = game(bs.RUTER_SJU, "7D 8D 2C", "9D", ..., moves="7D - 7S 8D")
    assert (state.blocked, state.turn) == (1, 2)
    state = play(state, "8S -")
    assert (state.blocked, state.turn, legal(state)) == (0, 1, "9D")


def test_a_move_needs_a_state_a_card_and_the_seat_whose_turn_it_is():
    with wrong_type("state must be a State, not a value of type View"):
        bs.apply_move(bs.view(START, 0), card("7H"))
    with wrong_type("move must be a Card or PASS (parse_move ... not '7H'"):
        bs.apply_move(START, "7H")
    with refused("seat must be from 0 to 2, not 3"):
        bs.apply_move(START, card("7H"), seat=3)
    with refused("It is not your turn.", bs.IllegalMoveError):
        bs.apply_move(START, card("7H"), seat=1)
    with refused("The game is over.", bs.IllegalMoveError):
        bs.apply_move(END, bs.PASS)
