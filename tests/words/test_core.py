"""All that the core tells a player can be had in another language."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import attrs
import pytest
from hypothesis import given, settings

import badam_satti as bs
from badam_satti.testing import states, variants
from tests.helpers import ALL_MOVES, RELEASED, finished
from tests.words.pseudo import PSEUDO, english_in
from tests.words.test_languages import polish

SEVEN, KING = bs.Card.parse("7H"), bs.CardSet.parse("KS")


def assert_translated(text):
    assert text
    assert english_in(text) == []


def check_refusals(state):
    for refusal in {bs.why_illegal(state, move) for move in ALL_MOVES} - {None}:
        said = refusal.text(language=PSEUDO)
        assert_translated(said)
        assert all(str(card) in said for card in refusal.cards)
        error = pickle.loads(pickle.dumps(bs.IllegalMoveError(refusal)))
        for same in (error, bs.loads(bs.dumps(refusal), bs.Refusal)):
            assert (same.text(), same.text(language=PSEUDO)) == (refusal.message, said)


def check_turns_and_score(state):
    for turn in {*state.history, *bs.view(state, None).history}:
        assert_translated(turn.text(language=PSEUDO) + turn.text(past=True, language=PSEUDO))
    for lines in bs.score(state).breakdown if state.is_over else []:
        for line in lines:
            assert_translated(line.text(language=PSEUDO))


@pytest.mark.parametrize("name", bs.PRESETS)
def test_no_english_is_left_under_a_preset(name):
    assert_translated(bs.describe(bs.PRESETS[name], language=PSEUDO))
    end = finished(bs.PRESETS[name])
    check_turns_and_score(end)
    for state in list(bs.replay(end))[::9]:
        check_refusals(state)


@given(variants())
def test_no_english_is_left_in_any_rules(variant):
    assert_translated(bs.describe(variant, language=PSEUDO))


@settings(max_examples=50)
@given(states(resignations=True))
def test_no_english_is_left_in_any_game(state):
    check_refusals(state)
    check_turns_and_score(state)


@pytest.mark.parametrize("source", bs.Source)
def test_each_line_of_a_score(source):
    line = bs.ScoreLine(source, -12, 2)
    assert line.text() == str(line)
    assert line.text(language=PSEUDO).startswith("-12 ")
    assert_translated(line.text(language=PSEUDO))


@pytest.mark.parametrize(
    ("move", "facts", "present", "past"),
    [
        (SEVEN, {}, "plays 7♥", "played 7♥"),
        (bs.PASS, {}, "passes", "passed"),
        (bs.PASS, {"extra": True}, "declines the extra turn", "declined the extra turn"),
        (bs.PASS, {"drawn": SEVEN}, "passes, and draws 7♥", "passed, and drew 7♥"),
        (bs.PASS, {"hidden": True}, "passes, and draws a card", "passed, and drew a card"),
        (SEVEN, {"step": bs.Step.DISCARD}, "discards 7♥", "discarded 7♥"),
        (bs.PASS, {"step": bs.Step.DISCARD, "hidden": True}, "discards a card", "discarded a card"),
        (SEVEN, {"step": bs.Step.GIVE, "to": 2}, "gives 7♥ to Seat 2", "gave 7♥ to Seat 2"),
        (
            bs.PASS,
            {"step": bs.Step.GIVE, "to": 0, "hidden": True},
            "gives a card to Seat 0",
            "gave a card to Seat 0",
        ),
        (
            bs.PASS,
            {"laid_down": KING},
            "is eliminated, and lays down K♠",
            "got eliminated, and laid down K♠",
        ),
        (
            bs.PASS,
            {"laid_down": KING, "resigned": True},
            "resigns, and lays down K♠",
            "resigned, and laid down K♠",
        ),
    ],
)
def test_each_kind_of_turn(move, facts, present, past):
    turn = bs.Turn(1, move, **facts)
    assert (turn.text(), turn.text(past=True)) == (f"Seat 1 {present}", f"Seat 1 {past}")
    for tense in (False, True):
        assert_translated(turn.text(past=tense, language=PSEUDO))
        assert english_in(turn.text(["0", "Ravi", "2"], past=tense, language=PSEUDO)) == ["Ravi"]


@pytest.mark.parametrize("reason", bs.Reason)
@pytest.mark.parametrize("cards", [bs.CardSet(), KING])
def test_a_refusal_that_a_caller_built(reason, cards):
    refusal = bs.Refusal(reason, "Not {now}.", cards)
    assert list(attrs.asdict(refusal)) == ["reason", "message", "cards"]
    assert refusal.text() == refusal.text(language=polish({})) == "Not {now}."
    assert_translated(refusal.text(language=PSEUDO))


def test_a_refusal_from_an_earlier_release():
    host = polish({"The game must open with {card}.": "Zacznij od {card}."})
    stored = bs.loads((RELEASED / "format-2/refusal.json").read_bytes(), bs.Refusal)
    assert stored.text(language=host) == "Zacznij od 7♣."
    reworded = attrs.evolve(stored, message="Lead 7♣.")
    assert (reworded.text(), reworded.text(language=host)) == ("Lead 7♣.", "Zacznij od 7♣.")


def test_an_impossible_move_of_a_game_that_is_followed():
    hand = bs.CardSet.parse("4C 5C 8H 9H 9D 10D 6S")
    seen = bs.follow_deal(bs.SHORT, players=4, seat=2, hand=hand, starter=0)
    with pytest.raises(bs.IllegalMoveError) as caught:
        bs.follow_move(bs.follow_move(seen, SEVEN), bs.Card.parse("8H"))
    assert caught.value.refusal.reason is bs.Reason.IMPOSSIBLE
    assert caught.value.text() == str(caught.value)
    assert_translated(caught.value.text(language=PSEUDO))


def test_three_plural_forms_in_real_sentences():
    cards = "{points} za {n} kartę", "{points} za {n} karty", "{points} za {n} kart"
    points = "{ranks}: {n} punkt", "{ranks}: {n} punkty", "{ranks}: {n} punktów"
    host = polish(
        {
            ("{points} for {n} card left", "{points} for {n} cards left"): cards,
            ("Each {ranks} is worth {n} point.", "Each {ranks} is worth {n} points."): points,
        }
    )
    lines = [bs.ScoreLine(bs.Source.CARDS_LEFT, 30, n).text(language=host) for n in (1, 3, 12, 22)]
    assert lines == ["30 za 1 kartę", "30 za 3 karty", "30 za 12 kart", "30 za 22 karty"]
    rules = bs.Variant(scoring=bs.CardPoints(values={11: 22, 12: 12, 13: 22}))
    told = bs.describe(rules, language=host).splitlines()
    assert told[-4:-1] == ["A: 1 punkt", "J or K: 22 punkty", "Q: 12 punktów"]


def test_two_threads_get_the_rules_in_two_languages():
    together = Barrier(2, timeout=30)

    def speak(language):
        return bs.describe(bs.TREX, language=language), str(bs.rules_schema(language=language))

    def keep_speaking(language):
        said = set()
        for _ in range(10):
            together.wait()
            said.add(speak(language))
        return said

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(keep_speaking, ["en", PSEUDO])) == [{speak("en")}, {speak(PSEUDO)}]
