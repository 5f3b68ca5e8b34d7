"""What happened between two moments of a game."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import badam_satti as bs
from tests import naive
from tests.helpers import any_states, game, play
from tests.rules.examples import GIFT, MATCH, SECOND, START, refused, wrong_type
from tests.rules.test_against_naive import naive_start


def faces(plain_cards):
    """Each seat has its own codes for twins, so only the faces are the same for everyone."""
    return sorted(each[:2] for each in plain_cards)


@given(any_states(), st.data())
def test_effects_are_the_naive_differences_and_the_same_for_everyone(after, data):
    steps = bs.replay(after)
    at = data.draw(st.integers(max(0, len(steps) - 4), len(steps) - 1))
    before, found, twin = steps[at], bs.effects(steps[at], after), naive_start(after)
    then, now = bs.view(before, None), bs.view(after, None)
    assert bs.effects(then, now) == found
    for_a_seat = bs.effects(bs.view(before, 0), bs.view(after, 0))
    for name in ("laid", "joined", "opened"):
        theirs, public = (naive.plain_set(getattr(each, name)) for each in (for_a_seat, found))
        assert faces(theirs) == faces(public)
    assert for_a_seat == found or after.variant.two_packs
    assert found.turns == now.history[at:]
    snapshots = []
    for turns in (after.history[:at], after.history[at:]):
        for turn in turns:
            twin.resign(turn.seat) if turn.resigned else twin.play(naive.plain(turn.move))
        lengths = {s: min(map(len, map(twin.joined_in, twin.rows[s]))) for s in naive.SUITS}
        whole = {suit for suit, length in lengths.items() if length == len(twin.ranks)}
        snapshots.append((twin.joined | twin.stranded, set(twin.stranded), whole))
    (table, stranded, whole), (table_now, _, whole_now) = snapshots
    assert faces(naive.plain_set(found.laid)) == faces(table_now - table)
    assert faces(naive.plain_set(found.joined)) == faces(stranded & twin.joined)
    assert found.laid == now.table - then.table
    assert {suit.value for suit in found.completed} == whole_now - whole
    assert found.opened == now.open_cards - then.open_cards
    assert (before.gone_out + found.gone_out, before.eliminated + found.eliminated) == (
        after.gone_out,
        after.eliminated,
    )
    assert found.ended == (after.is_over and bool(found.turns))


def test_an_extra_turn_is_an_effect_only_of_the_move_that_earned_it():
    before = game(bs.KARTENDOMINO, "JC QC", "7S", ...)
    after = play(before, "JC")
    pairs = (before, after), (after, after), (after, play(after, "!1")), (after, play(after, "-"))
    assert [bs.effects(*pair).extra_turn for pair in pairs] == [True, False, False, False]


def test_the_end_is_an_effect_only_of_the_last_move():
    start = game(bs.CLASSIC, "7H", "2C", ...)
    end = play(start, "7H")
    assert (bs.effects(start, end).ended, bs.effects(end, end).ended) == (True, False)


def test_an_extra_turn_is_no_effect_if_a_resignation_came_after_the_card():
    before = game(bs.KARTENDOMINO, "JC QC", "7S", ...)
    after = play(before, "JC !1")
    assert after.is_extra_turn
    assert not bs.effects(before, after).extra_turn


def test_the_effects_of_the_first_card():
    assert repr(bs.effects(START, SECOND)) == (
        "Effects(turns=(Turn(0, Card.parse('7H')),), laid=CardSet.parse('7H'), joined=CardSet(), "
        "opened=CardSet.parse('7C 7D 6H 8H 7S'), completed=(), gone_out=(), eliminated=(), "
        "extra_turn=False, ended=False)"
    )


NOT_ONE_GAME = {
    "the later first": (SECOND, START),
    "two seats": (bs.view(START, 0), bs.view(SECOND, 1)),
    "a spectator and a seat": (bs.view(START, None), bs.view(SECOND, 0)),
    "two deals": (START, game(bs.CLASSIC, "7H 3C", "8H 10H KC", ..., moves="7H")),
    "two variants": (
        bs.view(START, None),
        bs.view(game(bs.PARLIAMENT, "7D 3C", "8H 10H KC", ...), None),
    ),
    "two gifts": (GIFT, play(bs.undo(GIFT), "8H")),
}


@pytest.mark.parametrize("case", NOT_ONE_GAME)
def test_effects_need_two_moments_of_one_game(case):
    with refused(
        "after does not follow from before ... the earlier first, and views from one seat"
    ):
        bs.effects(*NOT_ONE_GAME[case])


def test_the_deal_cannot_be_undone():
    with refused("nothing to undo: no move has been made"):
        bs.undo(START)


def test_an_argument_of_the_wrong_type():
    seen = bs.view(SECOND, 0)
    for look_back in (bs.undo, bs.replay):
        with wrong_type("state must be a State, not a value of type View"):
            look_back(seen)
    with wrong_type("after must be a State, not a value of type View"):
        bs.effects(START, seen)
    with wrong_type("before must be a State or a View, not a value of type Match"):
        bs.effects(MATCH, MATCH)
