import contextlib
import itertools
import operator
import pickle

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import badam_satti as bs
from badam_satti import testing
from tests.helpers import card, cards
from tests.rules.examples import refused, wrong_type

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
        assert attrs.asdict(each) == {"rank": each.rank, "suit": each.suit, "second_pack": False}
    assert pickle.loads(pickle.dumps(bs.PASS)) is bs.PASS is bs.parse_move(" PASS ")


def test_the_pack_is_a_field_like_the_others():
    second = bs.Card(7, bs.Suit.HEARTS, second_pack=True)
    assert second == card("7Hb") == attrs.evolve(second) == bs.Card(*attrs.astuple(second))
    assert attrs.evolve(second, rank=8) == card("8Hb")
    assert attrs.evolve(second, second_pack=False) == card("7H")
    with wrong_type("second_pack must be True or False, not 2"):
        bs.Card(7, bs.Suit.HEARTS, second_pack=2)


def test_cards_sort_by_suit_then_rank():
    assert card("KC") < card("AD") < card("2D") < card("AH") < card("AS")
    assert not card("KC") < card("KC")
    with pytest.raises(TypeError):
        assert card("KC") < 5


@given(st.frozensets(testing.cards()), st.frozensets(testing.cards()))
def test_a_card_set_acts_as_a_frozenset_does(a, b):
    ours = bs.CardSet(a)
    assert (list(ours), len(ours), hash(ours)) == (sorted(a), len(a), hash(a))
    assert cards(str(ours)) == ours == a
    for other in (b, bs.CardSet(b)):
        assert (ours & other, ours | other) == (a & b, a | b)
        assert (ours - other, ours ^ other, other - ours) == (a - b, a ^ b, b - a)
        assert (ours <= other, ours == other) == (a <= b, a == b)
    assert [each in ours for each in b] == [each in a for each in b]


def test_two_kings_in_a_list_never_become_one():
    king, rules = card("KH"), bs.Variant(two_packs=True, ranks=[12, 13], start_rank=12)
    with refused("K♥ is in cards twice ... set two_packs") as caught:
        bs.CardSet([king, king])
    assert caught.value.text() == "K♥ is there twice, but the pack has only one."
    for hand in ([king, king], iter([king.twin] * 2), bs.CardSet([king, king], two_packs=True)):
        assert bs.score_hands(rules, [hand, [], [card("KS")]]).points == (20, 0, 10)
    with refused("cards has one K♥ too many"):
        bs.CardSet([king] * 3, two_packs=True)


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


@pytest.mark.parametrize(
    ("text", "rank"),
    [
        ("♠ 7\n♥ Q 2\n♦ 9\n♣", "2"),
        ("♠ 7\r\n♥ Q 2\r\n♦ 9\r\n♣\r\n", "2"),
        ("♠ 7 ♥ Q 2 ♦ 9 ♣", "2"),
        ("♠7 ♥Q 2 ♦ 9 ♣", "2"),
        ("spades King Ten\nhearts\nclubs 4", "Ten"),
        ("♠ 7, 2\n♥\n♦ 9", "2"),
        ("7 ♠\n♥\n2 Q ♦", "2"),
        ("♥\n2 Q♦", "2"),
        ("हुकुम सत्ता दुक्की\nपान", "दुक्की"),
    ],
)
def test_a_rank_that_could_belong_to_two_suits_is_refused(text, rank):
    with pytest.raises(bs.BadamSattiError, match=f"not clear which suit '{rank}' belongs to"):
        cards(text)


@pytest.mark.parametrize(
    "text",
    [
        "♠ 7 ♥ Q",
        "♠ 7\n♥ Q",
        "7\n♠\nQ\n♥",
        "♠\n7\n♥\nQ",
        "♠ 7\nQ ♥",
        "♠ 7, Q ♥",
        "7 ♠ ♥ Q",
        "♠7 Q♥",
        "Q♥ ♠\n7",
        "spades 7 QH",
        "spades 7 queen of\nhearts",
        "हुकुम सत्ता पान की बेगम",
        "કાળીનો સત્તો લાલની રાણી",
    ],
)
def test_line_breaks_and_mixed_orders_are_read_where_they_are_clear(text):
    assert cards(text) == {card("7S"), card("QH")}


@pytest.mark.parametrize("between_ranks", [" ", ", "])
@pytest.mark.parametrize("form", ["{suit} {ranks}", "{suit}{ranks}", "{ranks} {suit}"])
def test_no_hand_diagram_is_misread(form, between_ranks):
    read = 0
    for lengths in itertools.product(range(4), repeat=4):
        ranks = iter(bs.Rank)
        rows = {
            suit: [next(ranks) for _ in range(n)] for suit, n in zip(bs.Suit, lengths, strict=True)
        }
        text = "\n".join(
            form.format(suit=suit.symbol, ranks=between_ranks.join(rank.code for rank in row))
            for suit, row in rows.items()
        )
        with contextlib.suppress(bs.BadamSattiError):
            assert cards(text) == {bs.Card(rank, suit) for suit in rows for rank in rows[suit]}
            read += 1
    assert read == 1  # the hand with one card in each suit


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("बदाम सत्ती", "7H"),
        ("बादाम सात", "7H"),
        ("पान की सत्ती", "7H"),
        ("सत्ती दिल", "7H"),
        ("લાલ સત્તી", "7H"),
        ("કાળીનો એક્કો", "AS"),
        ("કાળી નો એક્કો", "AS"),
        ("इस्पिकची राणी", "QS"),
        ("हुकुम का इक्\u200dका", "AS"),
        ("चि\u095cी का \u095aुलाम", "JC"),
        ("चि\u0921\u093cिया का \u0917\u093cुलाम", "JC"),
        ("ईंट की चौकी", "4D"),
        ("चौकट १०", "10D"),
        ("ચોકડી ૯", "9D"),
        ("८♠", "8S"),
        ("“किल्वरची दुरी”", "2C"),
    ],
)
def test_indian_names(text, code):
    assert card(text) == bs.parse_move(text) == card(code)
    assert cards(f"{text} 3C") == cards(f"3C। {text}") == {card(code), card("3C")}


@pytest.mark.parametrize("text", ["पान", "पान की", "सत्ती की पान", "पान की पत्ती", "पास पास"])
def test_indian_words_that_are_no_move(text):
    with pytest.raises(bs.BadamSattiError, match=f"'{text}' is not a move"):
        bs.parse_move(text)


def test_the_pass_in_each_script():
    assert bs.parse_move("पास") is bs.parse_move(" પાસ ") is bs.PASS


def test_two_ranks_between_the_same_suit_are_clear():
    assert cards("♠ 7 2 ♠") == cards("7S 2S")


def test_a_list_quotes_the_whole_name_that_is_no_card():
    with pytest.raises(bs.BadamSattiError, match="'पान की पत्ती' is not a card"):
        cards("7S पान की पत्ती 8S")


@pytest.mark.parametrize("language", bs.LANGUAGES)
def test_every_name_that_we_write_is_read_back(language):
    for move in [*bs.CLASSIC.pack, bs.PASS]:
        assert bs.parse_move(move.text(language=language)) == move
    assert cards(" ".join(c.text(language=language) for c in bs.CLASSIC.pack)) == bs.CLASSIC.pack
    for suit in bs.Suit:
        assert card(f"{suit.text(language=language)} 7") == bs.Card(7, suit)


@pytest.mark.parametrize(
    ("language", "ace", "queen"),
    [
        ("en", "ace of spades", "queen of spades"),
        ("hi", "हुकुम का इक्का", "हुकुम की बेगम"),
        ("mr", "इस्पिकचा एक्का", "इस्पिकची राणी"),
        ("gu", "કાળીનો એક્કો", "કાળીની રાણી"),
    ],
)
def test_the_joining_word_agrees_with_the_rank(language, ace, queen):
    assert (card("AS").text(language=language), card("QS").text(language=language)) == (ace, queen)


def test_cards_and_the_pass_print_as_players_write_them():
    assert (str(bs.PASS), str(cards("KC 7H"))) == ("pass", "K♣ 7♥")
    assert f"{card('7H'):>4}|{bs.PASS:<5}|" == "  7♥|pass |"


def test_a_card_needs_a_rank_and_a_suit():
    with refused("rank must be from 1 to 13, not 14"):
        bs.Card(14, bs.Suit.HEARTS)
    with wrong_type("one of Suit.CLUBS, Suit.DIAMONDS, Suit.HEARTS, Suit.SPADES, not 'H'"):
        bs.Card(7, "H")


@pytest.mark.parametrize(
    ("parse", "text", "words"),
    [
        (card, "x" * 60, f"'{'x' * 60}' is not a card: write a rank and a suit, like 7H"),
        (card, "x" * 61, f"'{'x' * 60}...' is not a card"),
        (cards, "7H 7X 8H", "'7X' is not a card"),
        (cards, "7H seven OF heats 8H", "'seven OF heats' is not a card"),
        (cards, "[7H, 8H", "'[7H' is not a card"),
        (cards, "AsKsQx", "'AsKsQx' is not a card"),
        (cards, "🂬", "'🂬' is not a card"),
        (cards, "7H, 7♥", "7♥ is in cards twice"),
        (bs.parse_move, "skip", "'skip' is not a move: write a card ... or pass"),
    ],
)
def test_an_error_quotes_the_part_that_could_not_be_read(parse, text, words):
    with refused(words):
        parse(text)


@pytest.mark.parametrize(("parse", "value"), [(card, 7), (cards, None), (bs.parse_move, bs.PASS)])
def test_only_text_is_parsed(parse, value):
    with wrong_type(f"text must be a str, not {value!r}"):
        parse(value)


def test_a_card_set_refuses_what_is_not_a_card():
    with wrong_type("cards must be a collection of cards (CardSet.parse ... not '7H'"):
        bs.CardSet("7H")
    with wrong_type("each card of cards must be a Card (Card.parse ... not '7H'"):
        bs.CardSet(["7H"])
    with wrong_type("must be a set, not a value of type list"):
        cards("7H") - [card("7H")]
    for join in (operator.or_, operator.xor):
        with wrong_type("each card of the other set must be a Card ... not PASS"):
            join(cards("7H"), {bs.PASS})


def test_a_plain_set_on_the_left_may_hold_the_pass():
    assert {bs.PASS} ^ cards("7H") == {bs.PASS} | cards("7H") == {bs.PASS, card("7H")}
    assert repr({bs.PASS} - cards("KS QS")) == "frozenset({PASS})"
    assert repr({card("8H")} - cards("7H")) == "CardSet.parse('8H')"


def test_an_endless_list_of_cards_is_refused():
    with refused("7♥ is in cards twice"):
        bs.CardSet(itertools.repeat(card("7H"), 100_000))
    with refused("cards goes on past 100,000 items; give a short list"):
        bs.CardSet(itertools.repeat(card("7H")))
