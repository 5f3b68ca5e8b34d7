"""States and views as values."""

import attrs
import pytest
from hypothesis.vendor.pretty import pretty

import badam_satti as bs
from tests.helpers import finished_match, game, play
from tests.rules.examples import START, refused, wrong_type


def test_the_position_key_knows_the_discards():
    start = game(bs.PAI_QI, "7S 8S 9S 2C", "KH QH JH", ..., moves="7S -")
    one, other = play(start, "KH 7C 8S - QH"), play(start, "QH 7C 8S - KH")
    assert one.position_key == other.position_key != play(start, "QH 7C 8S - JH").position_key


def test_equality_includes_the_history_and_the_position_key_does_not():
    start = game(bs.CLASSIC, "7H 7S 7C 2C", "2D", ..., moves="7H - 8H")
    one, other = play(start, "7S - 9H 7C"), play(start, "7C - 9H 7S")
    assert one != other
    assert one.position_key == other.position_key != start.position_key


@pytest.mark.parametrize(
    ("scoring", "keys"),
    [(bs.CardPoints(), 1), (bs.Pot(per_pass=0), 1), (bs.Pot(), 2), (bs.CardPoints(last_pass=5), 2)],
)
def test_the_position_key_counts_passes_only_where_they_score(scoring, keys):
    start = game(bs.Variant(forced_play=False, scoring=scoring), "7H 8H 6H 2C", "7S 2D", ...)
    # Three ways to one position. The first two share their passes; the first and last, the passer.
    ways = "7H - 7C 8H 7S - 6H", "7H 7S - 8H - 7C 6H", "7H - - 8H - 7C - 7S - 6H"
    assert len({play(start, moves).position_key for moves in ways}) == keys


def test_a_notebook_draws_only_the_hand_of_a_view():
    state = game(bs.CLASSIC, "7H", "2C", ...)
    assert 'data-card="2C"' in bs.view(state, 1)._repr_svg_()
    assert 'data-card="2C"' not in state._repr_svg_()
    assert 'data-card="2C"' not in bs.view(state, 0)._repr_svg_()


def test_states_under_different_rules_differ():
    assert game(bs.CLASSIC, "7H", "2C", ...) != game(bs.Variant(min_players=2), "7H", "2C", ...)


def test_attrs_can_make_a_dict_of_a_users_class_that_holds_our_values():
    @attrs.frozen
    class Room:
        name: str
        value: object

    end = play(game(bs.SJUAN, "7H 2C 8H", "KS", ..., moves="7H - 2C"), "!1")
    for value in (end, bs.view(end, 0), finished_match(games=1)):
        plain = attrs.asdict(Room("Friday", value))
        assert plain["name"] == "Friday"
        assert list(plain["value"]) == list(attrs.fields_dict(type(value)))


def test_hypothesis_shows_a_state_by_its_repr():
    state = game(bs.CLASSIC, "7H", "2C", ...)
    assert pretty(state) == repr(state)


def test_a_view_needs_a_state_and_one_of_its_seats():
    for seat in (-1, 3):
        with refused(f"seat must be from 0 to 2, not {seat}"):
            bs.view(START, seat)
    with wrong_type("seat must be a whole number, not True"):
        bs.view(START, True)
    with wrong_type("state must be a State, not a value of type View"):
        bs.view(bs.view(START, 0), 0)
