"""The templates and our catalogues are complete and fresh, and each check can fail."""

import gettext
from io import BytesIO

import pytest
from babel.messages import Catalog

import badam_satti as bs
from tests.words import catalogues
from tests.words.catalogues import TEMPLATES, TRANSLATED, entries, read
from tests.words.pseudo import PSEUDO, english_in

MEND = "run: python -m tests.words.catalogues"
every_source = pytest.mark.parametrize("source", TEMPLATES, ids=lambda source: source.name)
every_language = pytest.mark.parametrize("code", TRANSLATED)


def po_file(source, code):
    return TEMPLATES[source].with_name(f"{code}.po")


def notes(catalogue):
    return {key: " ".join(entry.auto_comments).split() for key, entry in entries(catalogue).items()}


@every_source
def test_the_template_is_up_to_date(source):
    assert notes(read(TEMPLATES[source])) == notes(catalogues.extracted(source)), MEND


@every_source
def test_every_message_has_a_note(source):
    assert catalogues.without_notes(read(TEMPLATES[source])) == []


@every_source
@every_language
def test_a_catalogue_has_every_message_with_its_places(source, code):
    catalogue, template = read(po_file(source, code)), read(TEMPLATES[source])
    assert notes(catalogue) == notes(template), MEND
    assert list(catalogues.faults(catalogue, template)) == []


@every_source
@every_language
def test_a_catalogue_says_who_wrote_it(source, code):
    header = read(po_file(source, code)).header_comment
    assert "model-written. No native speaker has reviewed them" in header


@every_source
@every_language
def test_the_compiled_catalogue_is_fresh(source, code):
    def contents(data):
        loaded = gettext.GNUTranslations(BytesIO(data))
        # The rest of the header names the release of Babel that compiled the file.
        return loaded._catalog | {"": loaded.info()["plural-forms"]}

    fresh = catalogues.compiled(read(po_file(source, code)))
    assert contents(po_file(source, code).with_suffix(".mo").read_bytes()) == contents(fresh), MEND


def test_a_message_with_no_note_gets_that_of_its_file(tmp_path):
    code = '"""Hints.\n\nTranslators: In a\nhint.\n"""\n'
    code += 'message("A")\n# Translators: Mine.\nmessage("B")\n'
    (tmp_path / "hints.py").write_text(code)
    assert notes(catalogues.extracted(tmp_path)) == {
        (None, "A"): ["In", "a", "hint."],
        (None, "B"): ["Mine."],
    }


def test_each_kind_of_call_is_extracted_with_its_note(tmp_path):
    (tmp_path / "_private").mkdir()
    (tmp_path / "_private/code.py").write_text(
        "# Translators: A note\n# of two lines.\n"
        'words.say(message("Play {card}.", card=card))\n'
        "# Translators: A count.\n"
        'by_count("{n} card", "{n} cards", n)\n'
        'term("button", "Pass"), message("Stop")\n'
    )
    template = catalogues.extracted(tmp_path)
    assert {key: entry.auto_comments for key, entry in entries(template).items()} == {
        (None, "Play {card}."): ["A note of two lines."],
        (None, ("{n} card", "{n} cards")): ["A count."],
        ("button", "Pass"): [],
        (None, "Stop"): [],
    }
    assert catalogues.without_notes(template) == ["Pass", "Stop"]


def test_each_kind_of_fault_is_found():
    template, catalogue = Catalog(), Catalog(locale="hi")
    for text in ["absent", "empty", "unsure", "{lost}", ("one", "half"), ("one {a}", "{n} {a}")]:
        template.add(text)
    catalogue.add("empty", "")
    catalogue.add("unsure", "शायद", flags=["fuzzy"])
    catalogue.add("{lost}", "गुम")
    catalogue.add(("one", "half"), ("एक", ""))
    catalogue.add(("one {a}", "{n} {a}"), ("{n} {b}", "{n} {a}"))
    assert list(catalogues.faults(catalogue, template)) == [
        "not translated: absent",
        "not translated: empty",
        "fuzzy: unsure",
        "wrong places: {lost}",
        "not translated: half",
        "wrong places: {n} {a}",
    ]


def test_no_english_is_left_in_the_names_of_cards():
    for thing in [*bs.CLASSIC.pack, *bs.Suit, bs.PASS]:
        assert english_in(thing.text())
        assert not english_in(thing.text(language=PSEUDO))


def test_the_pseudo_language_refuses_a_message_that_the_template_lacks():
    with pytest.raises(AssertionError, match="the template lacks"):
        PSEUDO.gettext("A sentence that was glued together")
