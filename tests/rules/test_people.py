"""Names in a game, spectators, and seeds that are left out."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import badam_satti as bs
from badam_satti._model.names import shown_names
from tests.helpers import any_states, card, cards, dealt_hands, finish, named_starter, repeat
from tests.rules.examples import END, refused, wrong_type

NAMES = ("Asha", "Ravi", "Meena", "Kabir")
GAME = bs.deal(bs.CLASSIC, players=NAMES, seed=7)
ANY_NAME = st.text(st.characters(exclude_categories=["Cs"]), min_size=1, max_size=3)


@given(any_states(max_ranks=5), st.data())
@settings(max_examples=60)
def test_names_take_no_part_in_the_game_and_are_kept_whole(state, data):
    size = state.players
    names = data.draw(st.lists(ANY_NAME, min_size=size, max_size=size, unique=True))
    starter = named_starter(state)
    named = bs.from_hands(
        state.variant,
        dict(zip(names, dealt_hands(state), strict=True)),
        dealer=names[state.dealer],
        starter=None if starter is None else names[starter],
        stock=bs.replay(state)[0].stock,
    )
    for turn in state.history:
        named = repeat(named, turn)
    assert (named.position_key, named.history) == (state.position_key, state.history)
    assert bs.view(named, names[1]) == bs.view(named, 1)
    for value in (named, bs.view(named, None), bs.score(finish(named))):
        assert bs.loads(bs.dumps(value), type(value)).names == value.names == tuple(names)


def test_a_number_of_players_gives_numbered_names():
    state = bs.deal(bs.CLASSIC, players=4, seed=7)
    assert state.names == ("0", "1", "2", "3")
    assert state.hands == GAME.hands
    assert state != GAME
    assert bs.Turn(2, card("7H")).text(state.names) == "Seat 2 plays 7♥"
    assert bs.Turn(2, card("7H")).text(GAME.names) == "Meena plays 7♥"


def test_every_seat_may_be_given_by_its_name():
    after = bs.apply_move(GAME, card("7H"), seat="Meena")
    assert after == bs.apply_move(GAME, card("7H"), seat=2)
    assert bs.why_illegal(GAME, card("7H"), seat="Ravi").reason is bs.Reason.NOT_YOUR_TURN
    assert bs.resign(after, "Asha") == bs.resign(after, 0)
    assert bs.deal(bs.CLASSIC, players=NAMES, dealer="Kabir").dealer == 3
    assert bs.deal(bs.SHICHINARABE, players=NAMES, starter="Ravi").starter == 1
    seen = bs.follow_deal(
        bs.CLASSIC, players=NAMES, seat="Ravi", hand=GAME.hands[1], dealer="Asha", starter="Meena"
    )
    assert bs.follow_move(seen, card("7H"), seat="Meena") == bs.view(after, "Ravi")
    hands = {"Asha": cards("AH"), "Ravi": [], "Meena": cards("KC")}
    facts = {"last_pass": "Meena", "eliminated": ["Asha"], "gone_out": ["Ravi"]}
    score = bs.score_hands(bs.RISTISEISKA_TOKEN, hands, **facts)
    assert (score.names, score.points, score.places) == (NAMES[:3], (14, 0, 38), (3, 1, 2))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: bs.view(GAME, "ravi"), "seat is 'ravi', who is not playing; choose from 'Asha'"),
        (lambda: bs.view(GAME, "1"), "seat is '1', who is not playing"),
        (lambda: bs.deal(bs.CLASSIC, players=["a", "b", "a"]), "players has 'a' twice"),
        (lambda: bs.deal(bs.CLASSIC, players=["a", "b", ""]), "1 to 100 whole characters"),
        (lambda: bs.deal(bs.CLASSIC, players=["a", "b", "c" * 101]), "1 to 100 whole characters"),
        (lambda: bs.deal(bs.CLASSIC, players=["a", "b", "\ud83d"]), "1 to 100 whole characters"),
        (lambda: bs.deal(bs.CLASSIC, players=["a", "b"]), "names in players must be from 3 to 8"),
    ],
)
def test_a_wrong_name_is_refused_in_every_language(call, words):
    with refused(words) as caught:
        call()
    assert len({caught.value.text(language=code) for code in bs.LANGUAGES}) == 4


def test_names_are_text_in_an_order():
    assert bs.deal(bs.CLASSIC, players=["a", "A", "c" * 100]).players == 3
    with wrong_type("each name in players must be a str, not 1"):
        bs.deal(bs.CLASSIC, players=[1, 2, 3])
    with wrong_type("players must be a list or other sequence"):
        bs.deal(bs.CLASSIC, players=set(NAMES))


def test_a_spectator_cannot_move_and_learns_nothing_by_asking():
    mover = bs.view(GAME, GAME.turn)
    for move in (*bs.CLASSIC.pack, bs.PASS):
        for position in (GAME, mover, bs.view(GAME, None)):
            assert bs.why_illegal(position, move, seat=None).reason is bs.Reason.NOT_YOUR_TURN
    for make, position in ((bs.apply_move, GAME), (bs.follow_move, mover)):
        with refused("It is not your turn", bs.IllegalMoveError):
            make(position, card("7H"), seat=None)
    with refused("for a resignation, give the seat"):
        bs.follow_move(mover, bs.PASS, seat=None, resigned=True)
    assert bs.why_illegal(END, bs.PASS, seat=None).reason is bs.Reason.GAME_OVER


def test_a_seed_that_is_left_out_has_128_bits_from_the_operating_system(monkeypatch):
    assert bs.deal(bs.CLASSIC, players=4) != bs.deal(bs.CLASSIC, players=4)
    monkeypatch.setattr("os.urandom", lambda size: b"\xff" * size)
    assert bs.deal(bs.CLASSIC, players=4) == bs.deal(bs.CLASSIC, players=4, seed=2**128 - 1)
    assert bs.start_match(bs.CLASSIC, players=4, games=1).seed == 2**128 - 1


def test_other_words_for_the_names_are_one_for_each_seat_or_keyed_by_name():
    assert shown_names(("u1", "u2"), {"u2": "Ravi"}, "en") == ["u1", "Ravi"]
    with pytest.raises(bs.BadamSattiError, match="one name for each of the 2 seats"):
        shown_names(("u1", "u2"), ["Asha"], "en")
    with pytest.raises(TypeError, match="each key of names"):
        shown_names(("u1", "u2"), {0: "Asha"}, "en")


def test_rich_is_given_only_the_repr_of_a_state():
    assert list(END.__rich_repr__()) == [repr(END)]
