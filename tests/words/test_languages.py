"""Choosing a language, saying messages in it, and a host's own catalogue."""

import gettext
import os
import pickle
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from io import BytesIO
from pathlib import Path
from threading import Barrier

import pytest
from babel.messages import Catalog

import badam_satti as bs
from badam_satti._model.errors import blaming, words_in
from badam_satti._records.reading import at
from badam_satti._words.languages import catalogue_of
from badam_satti._words.messages import by_count, either, listed, message, term
from tests.words.catalogues import compiled, entries, read

SEVEN = bs.Card.parse("7H")


def polish(translations):
    catalogue = Catalog(locale="pl")
    for english, translation in translations.items():
        catalogue.add(english, translation)
    return gettext.GNUTranslations(BytesIO(compiled(catalogue)))


@pytest.mark.parametrize(
    "rest",
    ["", "-IN", "_IN", "-in", "-356", "-Deva-IN", "-Latn", "-IN-u-nu-deva", "_IN.UTF-8", ".utf8@x"],
)
@pytest.mark.parametrize("start", ["hi", "HI"])
def test_the_start_of_a_tag_chooses_the_language(start, rest):
    code = start + rest
    assert SEVEN.text(language=code) == "पान का सत्ता"


@pytest.mark.parametrize(
    "code", ["fr", "fr-hi", "", "hindi", "hif_FJ", "hi-", "hi\n", "../hi", "hi.mo", "hi-IN,en"]
)
def test_an_unknown_language_lists_ours(code):
    for thing in (SEVEN, bs.PASS, bs.Suit.CLUBS, bs.BadamSattiError("plain")):
        with pytest.raises(bs.BadamSattiError, match=r"unknown language .*from en, hi, mr, gu"):
            thing.text(language=code)


def test_a_language_of_the_wrong_type():
    with pytest.raises(TypeError, match="language must be a code like 'hi', or a gettext"):
        SEVEN.text(language=None)


def test_a_catalogue_is_read_only_when_it_is_asked_for_and_only_once():
    code = """
import sys
sys.addaudithook(lambda event, args: event == "open" and str(args[0]).endswith(".mo")
                 and print(str(args[0])[-5:]))
import badam_satti as bs
bs.describe(bs.CLASSIC), bs.rules_schema(), bs.Turn(0, bs.PASS).text()
bs.why_illegal(bs.deal(bs.CLASSIC, players=4, seed=7), bs.PASS).text()
for language in ["en", "en-IN", "mr", "mr-IN"]:
    bs.parse_move(bs.PASS.text(language=language))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["mr.mo"]


def test_two_threads_speak_two_languages():
    catalogue_of.cache_clear()
    together = Barrier(2, timeout=30)

    def speak(language):
        said = set()
        for _ in range(100):
            together.wait()
            said.add(SEVEN.text(language=language))
        return said

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(speak, ["mr", "gu"])) == [{"बदामची सत्ती"}, {"લાલનો સત્તો"}]


def test_a_list_is_joined_in_the_language():
    english, hindi = words_in("en"), words_in("hi")
    lists = [english.show(listed("abcd"[:length])) for length in range(1, 5)]
    assert lists == ["a", "a and b", "a, b and c", "a, b, c and d"]
    assert hindi.show(either([SEVEN, 8, term("move", "pass")])) == "7♥, 8 या पास"


def test_braces_in_a_value_stay_text():
    said = words_in("en").say(message("{name} has {share:.0%}.", name="{share}", share=0.5))
    assert said == "{share} has 50%."


def test_a_hosts_catalogue_may_have_three_plural_forms():
    english = "{name}: {n} card", "{name}: {n} cards"
    host = polish({english: ("{name}: jedna karta", "{name}: {n} karty", "{name}: {n} kart")})
    held = [by_count(*english, n, name="Ola") for n in (1, 2, 5, 22)]
    assert list(map(words_in(host).say, held)) == [
        "Ola: jedna karta",
        "Ola: 2 karty",
        "Ola: 5 kart",
        "Ola: 22 karty",
    ]
    assert list(map(words_in("en").say, held[:2])) == ["Ola: 1 card", "Ola: 2 cards"]


@pytest.mark.parametrize(
    "wrong",
    [
        "Zagraj.",
        "{karta}",
        "{card} {n}",
        "{card} {card.__class__}",
        "{card} {card[0]}",
        "{card} {card!r}",
        "{card} {card:>999999999}",
        "{card:{card}}",
        "{card} {}",
        "{card} {",
        "{{card}}",
    ],
)
def test_a_wrong_place_in_a_hosts_catalogue_is_refused(wrong):
    words = words_in(polish({"Play {card}.": wrong}))
    with pytest.raises(bs.BadamSattiError, match=re.escape(f"'Play {{card}}.' as {wrong!r}")):
        words.say(message("Play {card}.", card=SEVEN))


def test_an_error_keeps_its_sentence_for_players():
    host = polish({"Change {title}.": "Zmień {title}.", "Ranks": "Figury"})
    sentence = message("Change {title}.", title=message("Ranks"))
    with (
        pytest.raises(bs.BadamSattiError) as caught,
        at("variant"),
        blaming("ranks", sentence=message("This one is less exact.")),
        blaming("start_rank", sentence=sentence),
    ):
        raise bs.BadamSattiError("ranks is empty")
    for error in (caught.value, pickle.loads(pickle.dumps(caught.value))):
        assert (str(error), error.fields) == ("variant: ranks is empty", ("ranks",))
        assert (error.text(), error.text(language=host)) == ("Change Ranks.", "Zmień Figury.")


def test_an_error_for_programmers_stays_english():
    assert bs.BadamSattiError("no {place}").text(language="hi") == "no {place}"


def test_the_guide_leads_from_the_template_to_a_running_program(tmp_path):
    page = (Path(__file__).parents[2] / "docs/languages.md").read_text(encoding="utf-8")
    steps = re.findall(r"(?ms)^```(sh|po|py)\n(.*?)^```$", page)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    run = partial(
        subprocess.check_output,
        encoding="utf-8",
        env=os.environ | {"PATH": path, "PYTHONUTF8": "1"},
    )
    file, program = tmp_path / "locale/pl/LC_MESSAGES/badam_satti.po", tmp_path / "program.py"
    for kind, code in steps:
        if kind == "sh":
            run(["sh", "-ec", code], cwd=tmp_path)
        elif kind == "po":
            text = file.read_text(encoding="utf-8")
            for entry in code.strip().split("\n\n"):
                text = text.replace(re.sub('msgstr ".*"', 'msgstr ""', entry), entry)
            file.write_text(text, encoding="utf-8")
        else:
            program.write_text(code, encoding="utf-8")
            printed = run([sys.executable, program], cwd=tmp_path.parent).splitlines()
            assert printed == re.findall("(?m)^# (.*)", code) == ["six of clubs", "siódemka kier"]
    assert [kind for kind, _ in steps] == ["sh", "po", "sh", "py", "sh"]
    assert entries(read(file))["suit of a card", "hearts"].string == "kier"  # after the update
    named = re.findall("`(.*?)`", " ".join(re.findall(r"(?m)^\| `(?!msg)[a-z ,`<>]+\|", page)))
    assert len(named) > 10
    assert set(named) <= {context for context, _ in entries(read(file))}
