"""Names in any script stay text, stay whole where they can, and leave their neighbours alone."""

from itertools import accumulate
from xml.etree import ElementTree

import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

import badam_satti as bs
from badam_satti import bots, render
from badam_satti._display import ems, letters, shortened, syllables, told_apart, wrapped
from tests.helpers import finished, finished_match, game
from tests.render.reading import lines, parts

END = finished(bs.CLASSIC)
BOARD = bs.scoreboard(finished_match(players=4, games=1))
AWKWARD = ["<b>Asha & Co</b>", "मीनाक्षी", "a\x1b[2J\x00\u202e\ud800\uffff", "W" * 5000]
ARABIC = ["سمير", "ليلى", "هدى", "كريم"]


def all_texts(names):
    """Every kind of text that has names in it."""
    gift = game(bs.SJUAN, "7H 2C 8H", "KS", "QS", ..., moves="7H - 2C")
    pictures = [render.text(each, names=names) for each in (END, gift, bs.score(END), BOARD)]
    arena = bots.compare(bs.CLASSIC, [bots.random_bot] * 4, deals=2, seed=1, names=names)
    return [*pictures, gift.history[-1].text(names), bots.review(END).text(names), str(arena)]


@pytest.mark.parametrize("value", [END, bs.score(END), BOARD], ids=type)
def test_names_stay_text(value):
    root = ElementTree.fromstring(render.svg(value, names=AWKWARD).encode())
    assert not [each for each in root.iter() if each.tag.endswith("}b")]
    for drawn in ("".join(root.itertext()), render.text(value, names=AWKWARD)):
        assert all(part in drawn for part in (AWKWARD[0], AWKWARD[1], "a\\x1b[2J", "WWW..."))
        assert "W" * 22 not in drawn
        assert drawn.replace("\n", "").isprintable()


@pytest.mark.parametrize("draw", [render.text, render.svg, render.status])
def test_a_value_has_its_own_names_and_a_mapping_changes_some(draw):
    people = ["u1", "<b>Ravi", "Meena\n", "u4"]
    end = finished(bs.CLASSIC, people)
    for value in (end, bs.view(bs.replay(end)[9], "u1"), bs.score(end)):
        assert draw(value) == draw(value, names=people) != draw(value, names=list("abcd"))
        other = {"u1": "Asha", "u4": "Kabir", "at another table": "Isha"}
        assert draw(value, names=other) == draw(value, names=["Asha", *people[1:3], "Kabir"])


def test_two_people_who_are_shown_by_one_name_get_numbers_and_a_number_stays_a_name():
    state = bs.apply_move(bs.deal(bs.CLASSIC, players=list("abcd"), seed=7), bs.Card.parse("7H"))
    assert render.text(state, names={"c": "3", "b": "Asha", "d": "Asha"}).splitlines()[-6:] == [
        "   a        13 cards",
        "   Asha #1  13 cards",
        "   3        12 cards",
        ">  Asha #3  13 cards",
        "",
        "3 played 7♥. Next to play: Asha #3.",
    ]


@pytest.mark.parametrize("char", ["\ufdd0", "\ufdef", "\U0001fffe", "\U0010ffff", "\u2069"])
def test_noncharacters_and_direction_marks_are_escaped(char):
    picture = render.svg(END, names=[char, "b", "c", "d"])
    assert (char in picture, ascii(char)[1:-1] in picture) == (False, True)


@pytest.mark.parametrize("names", [ARABIC, ["דן", "רות", "Al 7 נ", "١٢"]])
def test_a_right_to_left_name_is_isolated_in_every_text(names):
    stand_ins = [letter * len(name) for letter, name in zip("ßðþø", names, strict=True)]
    for text, expected in zip(all_texts(names), all_texts(stand_ins), strict=True):
        assert expected.replace("\n", "").isprintable()  # left-to-right names get no marks
        for stand_in, name in zip(stand_ins, names, strict=True):
            expected = expected.replace(stand_in, f"\u2068{name}\u2069")
        assert text == expected


def test_cutting_and_wrapping_never_split_an_isolate():
    names = [f"{name} عبد الرحمن بن عبد العزيز" for name in ARABIC]
    for value in (bs.replay(END)[9], bs.score(END), BOARD):
        texts = [part.element.text for part in parts(render.svg(value, names=names), "text")]
        for text in texts + render.text(value, names=names).splitlines():
            outside = regex.sub("\u2068[^\u2068\u2069]+\u2069", "", text)
            assert not regex.search(r"[\p{Arabic}\u2068\u2069]", outside)


def test_indian_names_that_fit_are_left_whole():
    names = ["श्रीकृष्ण शर्मा", "प्रियंका चतुर्वेदी", "ક્ષિતિજ ત્રિવેદી", "ज्ञानेश्वर म्हात्रे"]
    picture = render.svg(bs.view(END, 0), names=names)
    assert lines(picture)[0] == names
    sizes = [int(text.element.get("font-size")) for text in parts(picture, "text")]
    assert min(sizes[0], sizes[2]) >= 20  # the usual size is 21
    longest = "श्रीकृष्ण चंद्रशेखर लक्ष्मीनारायण त्रिपाठी"
    assert longest in render.text(END, names=[longest, *names[1:]])


@pytest.mark.parametrize(
    "split",
    [
        "श्री|कृ|ष्ण| |श|र्मा",
        "प्रि|यं|का",
        "ક્ષિ|તિ|જ",
        "द|र्\u200dया",
        "वि|द्वा|न्| |ज़ो|या",
        "Z|o|e\u0308",
        "👩🏽\u200d🚀|🇮🇳|🇮🇳|!",
    ],
)
def test_a_name_is_cut_only_between_syllables(split):
    pieces = split.split("|")
    name = "".join(pieces)
    assert (syllables(name), shortened(name, ems(name), ems)) == (pieces, name)
    for count in range(1, len(pieces)):
        kept = "".join(pieces[:count]).rstrip() + "..."
        assert shortened(name * 9, letters(kept), letters) == kept


@given(st.text("कषरि्ं़ाકષ્િমর্க்ாำก각\u1100\u1161\u11a8a \u0301\u200c\u200d👩🏽🇮\ufe0f", max_size=12))
def test_no_syllable_ends_inside_a_unicode_grapheme(text):
    text = regex.sub("\u1100(?=[\u1100각])", "", text)  # doubled letters of old Korean
    ends = set(accumulate(map(len, syllables(text))))
    assert "".join(syllables(text)) == text
    assert ends <= {found.end() for found in regex.finditer(r"\X", text)}


def test_a_flood_of_marks_is_cut():
    assert shortened("Jo" + "\u0301" * 10**6, 24, letters) == "J..."


def test_lines_are_wrapped_by_their_drawn_width():
    hindi = "प्रियंका ने पान की सत्ती चली। अब श्रीकृष्ण की बारी है।"
    assert wrapped(hindi, 22, ems) == [hindi]
    assert wrapped(hindi, 12, ems) == ["प्रियंका ने पान की सत्ती चली।", "अब श्रीकृष्ण की बारी है।"]
    assert wrapped("a b  toolong c", 4, len) == ["a b", "tool", "ong", "c"]
    assert wrapped("a b. c d: e", 8, len, "> ", "  ") == ["> a b.", "  c d: e"]


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["Priyadarshini Rao", "Priyadarshini Roy"], ["Priyad...Rao", "Priyad...Roy"]),
        (["+919876543210", "+919876543211"], ["+9...6543210", "+9...6543211"]),
        (["Priyadarshini Rao", "Padmalakshmi Rao"], ["Priyadars...", "Padmalaks..."]),
        (["Priyadarshini A Rao", "Priyadarshini B Rao"], ["Priyad... #0", "Priyad... #1"]),
        (["Asha", "Asha\u200b "], ["Asha #0", "Asha\u200b  #1"]),
        (["Zo\xeb", "Zoe\u0308", "Zo\xeb #1"], ["Zo\xeb #0", "Zoe\u0308 #1", "Zo\xeb #1 #2"]),
    ],
)
def test_names_that_would_look_alike_keep_their_ends_or_get_numbers(names, shown):
    assert told_apart(names, 12, len) == shown


PARTS = st.sampled_from(
    ["Priyadarshini", "WWWWWWWW", "श्रीकृष्ण", "ليلى", " ", "1", "2", "...", " #1"]
)
NEAR_ALIKE = st.lists(PARTS, min_size=1, max_size=6).map("".join).filter(str.strip)


@given(st.lists(NEAR_ALIKE, min_size=4, max_size=4, unique=True))
@settings(max_examples=60, derandomize=True)
def test_different_names_look_different_in_every_picture(names):
    table, score, sheet = (render.svg(each, names=names) for each in (END, bs.score(END), BOARD))
    results = [line[1] for line in lines(score) if len(line) == 3]
    for shown in (lines(table)[0], results, lines(sheet)[0]):
        assert len({" ".join(regex.sub(r"\p{Cf}", "", name).split()) for name in shown}) == 4
