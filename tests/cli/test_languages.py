"""Choosing a language, reading a game in it, and typing in it."""

import os
import re
import sys
from unicodedata import normalize

import pytest

import badam_satti as bs
from badam_satti import bots
from badam_satti._cli import choices, typed
from badam_satti._model import errors
from badam_satti._words.languages import catalogue_of
from tests.cli.helpers import ONES, saved_game
from tests.words.pseudo import PSEUDO, disguised, english_in


def in_place_of_hindi(monkeypatch, catalogue):
    monkeypatch.setattr(
        errors, "catalogue_of", lambda c: catalogue if c == "hi" else catalogue_of(c)
    )


def english_left(out, preset):
    """What is not a thing to type: a command, an option, a card's code or a preset's name."""
    to_type = [
        r"badam-satti .*",
        rf"\(({'|'.join(typed.COMMANDS)})\)",
        "7H",
        "Ctrl-C",
        "--no-mistakes",
    ]
    return english_in(re.sub("|".join([*to_type, preset]), "", out))


@pytest.mark.slow
@pytest.mark.parametrize("name", bs.PRESETS)
def test_no_english_is_left_under_any_preset(run, monkeypatch, name):
    in_place_of_hindi(monkeypatch, PSEUDO)
    monkeypatch.setattr(bots, "SearchBot", lambda **_: bots.heuristic_bot)
    tries = (
        "help\nrules\nundo\nredeal\nhint\n99\n???\ndecline\ngive 7H\nKS\n1\nredeal\nundo\n1\nquit\n"
    )
    runs = [
        (f"play --variant {name} --seed 1 --games 2 --save game.json", tries),
        ("replay game.json --mistakes 0", ""),
        ("play --resume game.json --no-mistakes", "1\n1\nresign\n" + ONES),
        ("replay game.json --game 2 --mistakes 0", ""),
        (f"watch --variant {name} --seed 1", ""),
        (f"variants {name}", ""),
    ]
    for line, keys in runs:
        status, out, err = run(f"{line} --language hi", keys)
        assert (status, err, english_left(out, name)) == (0, "", []), line


def test_no_english_is_left_in_a_narrow_terminal_or_in_the_list_of_games(run, monkeypatch):
    in_place_of_hindi(monkeypatch, PSEUDO)
    assert set(english_left(run("variants --language hi")[1], "(?m:^\\S+)")) == set()
    monkeypatch.setenv("COLUMNS", "40")
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    out = run("play --variant shichinarabe --seed 1 --language hi", "pass\n" * 4 + ONES)[1]
    assert (disguised("These cards are open") in out, english_left(out, "shichinarabe")) == (
        True,
        [],
    )


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ("", "en"),
        ("LANG=gu_IN.UTF-8", "gu"),
        ("LANG=gu_IN LC_MESSAGES=mr_IN", "mr"),
        ("LC_MESSAGES=mr_IN LC_ALL=hi_IN.utf8@x", "hi"),
        ("LC_ALL=hi_IN LANGUAGE=ta:mr:hi", "mr"),
        ("LANG=hi_IN LANGUAGE=", "hi"),
        ("LANGUAGE=en_IN:hi", "en"),
        ("LANGUAGE=C:hi", "en"),
        ("LANG=hi_IN LC_ALL=C.UTF-8", "en"),
        ("LANG=hi_IN LANGUAGE=fr", "en"),
        ("LANG=hif_FJ", "en"),
    ],
)
def test_the_environment_is_read_as_gettext_reads_it(monkeypatch, variables, code):
    monkeypatch.setattr(os, "environ", dict(each.split("=") for each in variables.split()))
    assert errors.words_in(choices.system_language()).catalogue is catalogue_of(code)


@pytest.mark.parametrize("command", ["play", "watch", "variants", "replay game.json"])
def test_an_unknown_language_lists_ours(run, command):
    status, out, err = run(f"{command} --language tamil")
    assert (status, out) == (2, "")
    assert "unknown language 'tamil'; choose from en, hi, mr, gu" in err


@pytest.mark.parametrize("catalogue", [*map(catalogue_of, bs.LANGUAGES), PSEUDO])
def test_each_command_that_we_write_is_read_back(monkeypatch, catalogue):
    if catalogue is PSEUDO:
        in_place_of_hindi(monkeypatch, PSEUDO)
    for name, translated in typed.COMMANDS.items():
        word = errors.words_in(catalogue).say(translated)
        spellings = [word, normalize("NFD", word), f" {word.upper()}\u200c ", name]
        assert {typed.command(each) for each in spellings} == {name}
        with pytest.raises(bs.BadamSattiError):  # or the command would hide a card
            bs.Card.parse(word)


def test_a_letter_with_a_dot_below_is_read_in_both_spellings(monkeypatch):
    class Dotted(type(catalogue_of("en"))):
        def pgettext(self, context, message):
            return "छो\u095cो" if message == "quit" else message

    in_place_of_hindi(monkeypatch, Dotted())
    assert typed.command("छो\u095cो") == typed.command("छोड\u093cो") == "quit"


@pytest.mark.parametrize("card", ["पान की सत्ती", "बदाम सात", "લાલનો સત્તો", "७♥", "૧"])
def test_a_move_can_be_typed_in_any_of_our_languages(run, card):
    seat = bs.deal(bs.CLASSIC, players=4, seed=7).turn
    out = run(f"play --seed 7 --seat {seat} --save game.json", f"पास\nપાસ\n{card}\n")[1]
    assert out.count("must open with 7♥") == 2
    assert saved_game().history[0] == bs.Turn(seat, bs.Card.parse("7H"))
