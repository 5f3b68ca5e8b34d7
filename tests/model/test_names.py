"""Players' names, as the text of a turn shows them."""

import sys
from unicodedata import bidirectional, category

import pytest

import badam_satti as bs
from badam_satti import render
from badam_satti._display import syllables, width
from badam_satti._model.names import shown_names
from tests.rules.examples import GIFT, refused, wrong_type


def test_each_seat_is_called_by_its_name_or_else_by_its_number():
    gift = GIFT.history[-1]
    assert gift.text() == "Seat 0 gives 2♣ to Seat 1"
    assert gift.text(["A", "B\n"], past=True) == "A gave 2♣ to B\\n"


def test_a_name_keeps_its_letters_and_joiners_and_shows_the_rest_as_escapes():
    name = "a\u200c\u200d\u202e\x1b\ud800\u2028\u2029\ufdcf\ufdd0\ufdef\ufdf0\ufffd\ufffe\U0001ffff"
    assert bs.Turn(0, bs.PASS).text([name]) == (
        "\u2068a\u200c\u200d"
        r"\u202e\x1b\ud800\u2028\u2029"
        "\ufdcf"
        r"\ufdd0\ufdef"
        "\ufdf0\ufffd"
        r"\ufffe\U0001ffff"
        "\u2069 passes"
    )


def tags(text):
    return "".join(chr(0xE0000 + ord(char)) for char in text)


SCOTLAND = "🏴" + tags("gbsct\x7f")


@pytest.mark.parametrize(
    ("name", "shown", "columns"),
    [
        ("Asha\u200e", "Asha\u200e", 4),
        ("As\u200bha\u2060", "As\u200bha\u2060", 4),
        ("Asha\u200f", "\u2068Asha\u200f\u2069", 4),
        ("\u061cAsha", "\u2068\u061cAsha\u2069", 4),
        ("\ufeffMee\xadna", "Meena", 5),
        ("\u202a+91 98\u202c", "+91 98", 6),
        ("\u202d+91 98\u202c", "+91 98", 6),
        ("\u2069\u202bדן\u2067", "\u2068דן\u2069", 2),
        (f"Isla {SCOTLAND}", f"Isla {SCOTLAND}", 7),
        ("A" + tags("b"), r"A\U000e0062", 11),
        ("🏴" + tags("g"), r"🏴\U000e0067", 12),
        ("\u200e", r"\u200e", 6),
    ],
)
def test_a_pasted_name_looks_as_it_did(name, shown, columns):
    assert bs.Turn(0, bs.PASS).text([name]) == f"{shown} passes"
    assert width(shown) == columns
    others = ["Bo"] * (GIFT.players - 1)
    plain = render.text(GIFT, names=["ß" * columns, *others])
    assert render.text(GIFT, names=[name, *others]) == plain.replace("ß" * columns, shown)


def test_a_flag_is_never_cut():
    assert syllables(f"a{SCOTLAND}{SCOTLAND}") == ["a", SCOTLAND, SCOTLAND]


def test_no_character_in_a_name_can_steer_the_text_around_it():
    steering = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI", "B", "S"}
    unseen = [c for c in map(chr, range(sys.maxunicode)) if category(c) in ("Cc", "Cf", "Zl", "Zp")]
    names = shown_names([f"a{char}b" for char in unseen], None, "en")
    assert shown_names(names, None, "en") == names
    for char in "".join(names):
        assert bidirectional(char) not in steering
        assert category(char) != "Cc"
        assert not "\u206a" <= char <= "\u206f"  # these change the shapes of all later digits


def test_the_text_of_a_turn_checks_its_arguments():
    with refused("names must have one name for each seat"):
        bs.Turn(1, bs.PASS).text(["Asha"])
    with wrong_type("each of names must be a str, not 1"):
        bs.Turn(0, bs.PASS).text([1])
    with wrong_type("past must be True or False, not 1"):
        bs.Turn(0, bs.PASS).text(past=1)
