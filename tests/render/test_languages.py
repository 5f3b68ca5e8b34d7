"""Every word of a picture can be translated, and no column depends on an Indian script's width."""

import gettext
from xml.etree import ElementTree

import pytest

import badam_satti as bs
from badam_satti import render
from tests.helpers import card, cards, finished, finished_match, play
from tests.render.test_layout import PICTURES
from tests.words.pseudo import PSEUDO, english_in

NAMES = ["आशा", "श्रीकृष्ण", "મીના"]
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"


def words_of(picture):
    root = ElementTree.fromstring(picture)
    return " ".join([root.get("aria-label"), *root.itertext()])


def english_in_pictures(values):
    drawn = [render.text(value, language=PSEUDO) for value in values]
    drawn += [render.text(value, language=PSEUDO, width=60) for value in values]
    drawn += [words_of(render.svg(value, language=PSEUDO)) for value in values]
    return english_in(" ".join(drawn))


EVERYDAY = ("shichinarabe", "pai-qi", "cinquillo-stock")


@pytest.mark.parametrize(
    "name",
    [pytest.param(name, marks=[] if name in EVERYDAY else pytest.mark.slow) for name in bs.PRESETS],
)
def test_no_english_is_left_under_any_preset(name):
    variant = bs.PRESETS[name]
    states = bs.replay(finished(variant))
    middle = states[len(states) // 2]
    values = [*(bs.view(state, state.turn) for state in states[::3]), middle, states[-1]]
    values += [play(middle, f"!{middle.turn}"), bs.score(states[-1])]
    values += [bs.scoreboard(finished_match(variant, middle.players, games=1))]
    assert english_in_pictures(values) == []


def test_no_english_is_left_in_any_kind_of_picture():
    assert english_in_pictures([*PICTURES.values(), card("7H"), cards("")]) == []
    assert english_in(words_of(render.card_back(language=PSEUDO))) == []


def naming(language):
    catalogue = gettext.NullTranslations()
    catalogue.info = lambda: {"language": language}
    return catalogue


@pytest.mark.parametrize(
    ("language", "tag"),
    [
        ("en", "en"),
        ("mr", "mr"),
        ("hi_IN", "hi-IN"),
        (naming("pt_BR"), "pt-BR"),
        (naming("sr@latin"), "sr"),
        (naming("Finnish"), None),
        (gettext.NullTranslations(), None),
    ],
)
def test_an_svg_names_its_language_if_that_is_known(language, tag):
    for picture in (
        render.svg(PICTURES["view"], language=language),
        render.card_back(language=language),
    ):
        root = ElementTree.fromstring(picture)
        assert (root.get("lang"), root.get(XML_LANG)) == (tag, tag)


def test_each_card_of_a_picture_has_its_name():
    root = ElementTree.fromstring(render.svg(cards("7H QS"), language="hi"))
    names = [title.text for title in root.findall("{*}g/{*}title")]
    assert names == [each.text(language="hi") for each in cards("7H QS")]


@pytest.mark.parametrize("draw", [render.text, render.svg])
def test_an_unknown_language_is_refused_even_where_there_are_no_words(draw):
    with pytest.raises(bs.BadamSattiError, match="choose from en, hi, mr, gu"):
        draw(card("7H"), language="fr")


def test_words_in_an_indian_script_stand_after_the_columns():
    match = bs.start_match(bs.CLASSIC, players=3, seed=1, games=2)
    board = bs.add_score(bs.scoreboard(match), [120, 0, 9], adjust={1: -10})
    assert render.text(board, names=NAMES).splitlines()[:7] == [
        "  आशा",
        "  |    श्रीकृष्ण",
        "  |    |  મીના",
        "  |    |  |",
        "120    0  9  Game 1",
        "     -10       adjusted",
        "120  -10  9  Total",
    ]
    score = render.text(board.scores[0], names=NAMES)
    assert score.splitlines() == ["1. श्रीकृष्ण: 0", "2. મીના: 9", "3. आशा: 120"]
    table = render.text(bs.view(bs.next_game(match), None), names=NAMES)
    assert " आशा: 17 cards\n" in table
    assert " श्रीकृष्ण: 18 cards\n" in table
