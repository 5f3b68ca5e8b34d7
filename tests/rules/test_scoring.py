import pytest

import badam_satti as bs
from tests.helpers import finish, finished, game
from tests.rules.examples import END, START, refused, wrong_type

# Seat 0 goes out with its second card, after seat 1 has passed and seat 2 has played. Seat 2
# holds the rest of the pack, so its figure is the whole pack's less the other cards.
FROM_THE_SOURCES = {
    # 4 x (55 + 30) = 340, less three sevens and 12
    "classic": ("7H 7S", "2H KS", "7H - 7C 7S", (0, 12, 307)),
    # 4 x 91 = 364, less three sevens and 15
    "satte-pe-satta": ("7H 7S", "2H KS", "7H - 7C 7S", (0, 15, 328)),
    "parliament": ("7D 7S", "2H KS", "7D - 7C 7S", (0, 2, 47)),
    # Seat 1 moves first, so it passes twice; the pot is 3 antes, 2 passes and 48 cards.
    "fan-tan": ("7H 7S", "2H KS", "- 7C 7H - 7D 7S", (52, -5, -47)),
    # 4 x 104 = 416, less three sevens and 27; seat 1 holds the token
    "ristiseiska-token": ("7C 7S", "AH KS", "7C - 7D 7S", (0, 52, 368)),
    # Anticlockwise. Five for going out, and the 37 cards that are left.
    "cinquillo": ("5D 5S", "2H KS", "5D 5C - 5S", (42, 0, 0)),
    "seises": ("6D 6S", "2H KS", "6D 6C - 6S", (42, -2, -35)),
}


@pytest.mark.parametrize("name", FROM_THE_SOURCES)
def test_a_score_worked_out_from_the_source(name):
    winner, loser, moves, points = FROM_THE_SOURCES[name]
    assert bs.score(game(bs.PRESETS[name], winner, loser, ..., moves=moves)).points == points


def test_the_four_player_presets_use_classic_values():
    # The short pack is worth 4 x 49 = 196.
    assert bs.score(game(bs.SHORT, "7H", "4H 10S", "5C", ..., moves="7H")).points == (0, 14, 5, 170)
    end = game(bs.CHEETTUKALI, "7H", "2H KS", "AC", ..., moves="7H")
    assert bs.score(end).points == (0, 12, 1, 320)


def test_shichinarabe_eliminates_on_the_fourth_pass_and_scores_by_order():
    state = game(bs.SHICHINARABE, "7D 8D", "KS", ..., moves="8D - 6D - 5D - 4D")
    assert (state.passes_left, state.eliminated) == ((3, 0, 3), ())
    assert bs.score(finish(state)).points == (0, 2, 1)


def test_equal_points_share_a_place():
    result = bs.score(game(bs.CLASSIC, "KC", "7H", "4C 6C", ..., moves="7H"))
    assert (result.places, result.winner, result.last) == ((2, 1, 2, 4), 1, (3,))
    assert bs.score(game(bs.CINQUILLO, "5D", "2H", ..., moves="5D")).last == (1, 2)


def test_the_winner_is_first_even_with_the_token():
    end = game(bs.RISTISEISKA_TOKEN, "7C 5C", "7D 6C 2H", ..., moves="7C 7D 7S - 6C 7H 5C")
    assert (bs.score(end).points[:2], bs.score(end).places) == ((25, 2), (1, 2, 3))


def test_place_points_rank_the_others_by_how_many_cards_they_hold():
    medals = bs.Variant(max_players=4, scoring=bs.PlacePoints(table=[5, 3, 1, 0], high_wins=True))
    assert bs.score(game(medals, "AC 2C", "7H", "KC", ..., moves="7H")).points == (1, 5, 3, 0)


def test_a_pot_adds_up_to_nothing():
    assert [sum(bs.score(finished(bs.FAN_TAN, seed=s)).points) for s in range(5)] == [0] * 5


BREAKDOWNS = {
    "cards left": (END, [], [("12 for 2 cards left", 2)], [("321 for 49 cards left", 49)]),
    "the last pass": (
        game(bs.RISTISEISKA_TOKEN, "7C 7S", "AH", ..., moves="7C - 7D 7S"),
        [],
        [("14 for 1 card left", 1), ("25 for passing last", 1)],
        [("381 for 48 cards left", 48)],
    ),
    "the winner collects": (
        game(bs.SEISES, "6D", "2H KS", ..., moves="6D"),
        [("5 for finishing first", 1), ("39 for the others' 39 cards", 39)],
        [("-2 for 2 cards left", 2)],
        [("-37 for 37 cards left", 37)],
    ),
    "a pot": (
        game(bs.FAN_TAN, "7H 7S", "2H KS", ..., moves="- 7C 7H - 7D 7S"),
        [("-1 for the stake", 1), ("53 for the pot", 1)],
        [("-1 for the stake", 1), ("-2 for 2 passes", 2), ("-2 for 2 cards left", 2)],
        [("-1 for the stake", 1), ("-46 for 46 cards left", 46)],
    ),
    "places": (
        game(bs.Variant(scoring=bs.PlacePoints()), "7H", "2H", ..., moves="7H"),
        [("0 for place 1", 1)],
        [("1 for place 2", 2)],
        [("2 for place 3", 3)],
    ),
    "discards": (
        game(bs.PAI_QI, "7S 2C", "KS QS", ..., moves="7S - KS !1 !2"),
        [],
        [("12 for 1 card left", 1), ("13 for 1 discard", 1)],
        [("330 for 48 cards left", 48)],
    ),
}


@pytest.mark.parametrize("case", BREAKDOWNS)
def test_each_seat_is_told_what_its_points_are_for(case):
    end, *lines = BREAKDOWNS[case]
    assert [[(str(line), line.count) for line in seat] for seat in bs.score(end).breakdown] == lines


def test_only_a_finished_state_has_a_score():
    with refused("the game is not over ... play until is_over"):
        bs.score(START)
    with wrong_type("state must be a State, not a value of type View"):
        bs.score(bs.view(END, 0))
