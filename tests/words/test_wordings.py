"""Wordings that mislead a player, though each is a fair translation of its message alone."""

import re

import pytest

import badam_satti as bs
from badam_satti import bots
from badam_satti._cli import typed
from badam_satti._model.errors import words_in
from badam_satti._words import turns
from tests.helpers import finished
from tests.words.catalogues import PLAYGROUND, SOURCE, TEMPLATES, TRANSLATED, entries, read

YOU = {"hi": "आप", "mr": "तुम्ही", "gu": "તમે"}
MISLEADING = {
    "hi": {
        "चल[ाेी] जा सक": "also means 'can go away'",
        "(आपको|उसे) चलना ही": "also means 'must leave'",
        "के पास": "looks like the word for a pass",
        "सीट": "a chair, and not a player",
    },
    "mr": {
        "पाळ[ी्]": "also means a woman's period, above all in पाळी बंद",
        "माघार": "too like मागे, the word for undo",
        "तुम्हाला लागणारे": "means 'that you need'",
        "ठेवता[ ,.]": "a habit, and not advice",
        r"\{cards\} नंतर": "means 'after those cards'",
        "वर्गणी": "a donation",
        "बदाम सातच": "the name of another preset",
    },
    "gu": {
        "કોઈની પાસે પત્તાં ન": "may mean that only one player has no cards",
        "બેઠક": "a meeting",
        "નંબર(ના|ને| પ્રમાણે| \\{place)": "may be the number on a card",
        "ફાળ[ોા]": "a donation",
        r"\{cards\} પછી": "means 'after those cards'",
    },
}
every_language = pytest.mark.parametrize("code", TRANSLATED)


def translations(code, source):
    found = entries(read(TEMPLATES[source].with_name(f"{code}.po"))).values()
    return [
        form for each in found for form in (each.string if each.pluralizable else [each.string])
    ]


@every_language
def test_no_text_has_a_misleading_word(code):
    texts = translations(code, SOURCE) + translations(code, PLAYGROUND)
    faults = MISLEADING[code].items()
    assert [(text, why) for word, why in faults for text in texts if re.search(word, text)] == []


@every_language
def test_a_turn_is_a_label_in_both_tenses_so_nothing_agrees_with_a_name(code):
    kinds = [value for name, value in vars(turns).items() if name.isupper()]
    assert turns.GIVES in kinds
    places = {"name": YOU[code], "other": YOU[code], "card": "7♥", "cards": "K♠"}
    for tenses in kinds:
        now, past = (words_in(code).say(tense.filled(**places)) for tense in tenses)
        assert now == past
        assert re.match(f"{YOU[code]}( → {YOU[code]})?: ", now)


@every_language
def test_a_review_suits_you_as_a_name(code):
    end = finished(bs.CLASSIC)
    review = bots.review(end)
    assert review.held_sevens
    assert review.stuck
    for line in review.text([YOU[code]] * end.players, language=code).splitlines():
        assert re.match(f"{YOU[code]} #[0-3]: ", line)


@pytest.mark.parametrize(
    ("code", "name", "word"), [("mr", "resign", "हार"), ("gu", "undo", "પાછું લો")]
)
def test_a_command_is_read_as_it_is_written(code, name, word):
    assert typed.written(name, words_in(code)) == f"{word} ({name})"
    assert typed.command(word) == name


@every_language
def test_no_word_is_two_commands(code):
    for name, word in typed.COMMANDS.items():
        assert typed.command(words_in(code).say(word)) == name
