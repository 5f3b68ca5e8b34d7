"""Players' names, as the text of a turn shows them."""

import badam_satti as bs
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


def test_the_text_of_a_turn_checks_its_arguments():
    with refused("names must have one name for each seat"):
        bs.Turn(1, bs.PASS).text(["Asha"])
    with wrong_type("each of names must be a str, not 1"):
        bs.Turn(0, bs.PASS).text([1])
    with wrong_type("past must be True or False, not 1"):
        bs.Turn(0, bs.PASS).text(past=1)
