import pickle

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import badam_satti as bs
from badam_satti import testing
from tests.helpers import card, cards

SEVEN_OF_HEARTS = (
    "7H|7h|H7|7♥|♥7|7♡|7♥\ufe0f|❤\ufe0f7|7♥\ufe0e|７Ｈ|seven of hearts| 7 H |hearts 7|7 heart"
    "|🂷|७♥|٧h|[7♥]|('7H')|“7 of hearts”|「7H」"
)


@pytest.mark.parametrize("text", SEVEN_OF_HEARTS.split("|"))
def test_spellings_of_one_card(text):
    assert card(text) == bs.parse_move(text) == bs.Card(7, bs.Suit.HEARTS)
    assert list(cards(f"2c, {text} AS")) == [card("2C"), card("7H"), card("AS")]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("10S", "10S"),
        ("TS", "10S"),
        ("s10", "10S"),
        ("１０♤", "10S"),
        ("King of clubs", "KC"),
        ("0H", "10H"),
        ("CX", "10C"),
        ("13 of clubs", "KC"),
        ("1 of spades", "AS"),
        ("१०♦", "10D"),
        ("🂡", "AS"),
        ("🃋", "JD"),
        ("🃝", "QC"),
        ("🂾", "KH"),
    ],
)
def test_other_spellings(text, code):
    assert card(text).code == code


@pytest.mark.parametrize(
    "text",
    [
        "",
        "7",
        "H",
        "1H",
        "11S",
        "7X",
        "sevens",
        "7H 8H",
        "7 on hearts",
        "⑦H",
        "7\x1bH",
        "🂼",
        "🃏",
        "0 of hearts",
        "14 of clubs",
        "[7H",
        "[7H)",
        "7H8H",
        "''",
        "[[[[[7H]]]]]",
    ],
)
def test_anything_else_is_an_error_that_quotes_the_text(text):
    with pytest.raises(bs.BadamSattiError) as caught:
        card(text)
    assert repr(text) in str(caught.value)


def test_every_card_round_trips():
    assert len(bs.CLASSIC.pack) == len({hash(each) for each in bs.CLASSIC.pack}) == 52
    for each in bs.CLASSIC.pack:
        words = f"{each.rank.name} of {each.suit.name}"
        assert card(each.code) == card(str(each)) == card(words) == each
        twin = pickle.loads(pickle.dumps(each))
        assert twin == each
        assert twin in bs.CardSet([each])
        assert attrs.asdict(each) == {"rank": each.rank, "suit": each.suit}
    assert pickle.loads(pickle.dumps(bs.PASS)) is bs.PASS is bs.parse_move(" PASS ")


def test_cards_sort_by_suit_then_rank():
    assert card("KC") < card("AD") < card("2D") < card("AH") < card("AS")
    assert not card("KC") < card("KC")
    with pytest.raises(TypeError):
        assert card("KC") < 5


@given(st.frozensets(testing.cards()), st.frozensets(testing.cards()))
def test_a_card_set_acts_as_a_frozenset_does(a, b):
    ours = bs.CardSet([*a, *a])
    assert (list(ours), len(ours), hash(ours)) == (sorted(a), len(a), hash(a))
    assert cards(str(ours)) == ours == a
    for other in (b, bs.CardSet(b)):
        assert (ours & other, ours | other) == (a & b, a | b)
        assert (ours - other, ours ^ other, other - ours) == (a - b, a ^ b, b - a)
        assert (ours <= other, ours == other) == (a <= b, a == b)
    assert [each in ours for each in b] == [each in a for each in b]


def test_a_card_set_holds_only_cards():
    assert bs.PASS not in cards("7H")
    assert cards("7H 8H") & {bs.PASS, card("7H")} == cards("7H")
    assert cards("7H") != "7H"


@pytest.mark.parametrize(
    "text",
    [
        "AsKsTh",
        "SASKH10",
        "A♠K♠10♥",
        "🂡🂮🂺",
        "AS、KS，0H",
        "AS;KS|XH",
        "AS،KS/TH",
        " [A♠],[K♠],[T♥] ",
        "['AS', 'KS', '10H']",
        '{"AS" "KS"}\n(ten of hearts)',
        "AsKs 10 of hearts",
    ],
)
def test_lists_as_other_programs_write_them(text):
    assert cards(text) == {card("AS"), card("KS"), card("10H")}
