"""The terminal game reads its commands as freely as it reads cards."""

import gettext
from pathlib import Path

import pytest

import badam_satti as bs
from badam_satti._cli import typed
from badam_satti._model.errors import words_in
from tests.cli.helpers import saved_game

PLAYGROUND = Path(__file__).parents[2] / "docs/playground/catalogues"
BUTTONS = {"Pass": "pass", "Hint": "hint", "Undo": "undo", "Resign": "resign", "New game": "redeal"}


@pytest.mark.parametrize("language", bs.LANGUAGES)
def test_the_labels_of_the_playgrounds_buttons_are_commands(language):
    catalogue = gettext.NullTranslations()
    if language != "en":
        with (PLAYGROUND / f"{language}.mo").open("rb") as file:
            catalogue = gettext.GNUTranslations(file)
        assert all(catalogue.gettext(label) != label for label in BUTTONS)
    assert {label: typed.command(catalogue.gettext(label)) for label in BUTTONS} == BUTTONS


def test_no_command_hides_another_or_a_card():
    for name, translated in typed.COMMANDS.items():
        ours = [words_in(language).say(translated) for language in bs.LANGUAGES]
        for word in [*ours, *typed._OTHER_NAMES.get(name, ())]:
            assert typed.command(word) == name
            with pytest.raises(bs.BadamSattiError):
                bs.Card.parse(word)


@pytest.mark.parametrize(
    ("name", "texts"),
    [
        ("hint", "Hint!|\u200ehint.|“hint”|सलाह।|सला"),
        ("pass", "paas|Pass.|પાસ!"),
        ("undo", "मागे|मागे  घ्या.|પાછૂઁ લો"),
        ("resign", "हार|हार मानेँ"),
        ("redeal", "नई बाजी|पीसा"),
        (None, "hintt|quuit|ressign|resign?|hint please|हर|लो|.|!|7H|1"),
    ],
)
def test_the_spellings_of_a_command(name, texts):
    assert {typed.command(text) for text in texts.split("|")} == {name}


@pytest.mark.parametrize("line", ["1.", "\u200e1", "\u202aPlay badam satti!\u202c", "play 🂷"])
def test_a_move_may_have_the_marks_of_a_chat(run, line):
    seat = bs.deal(bs.CLASSIC, players=4, seed=7).turn
    run(f"play --seed 7 --seat {seat} --save game.json", f"{line}\n")
    assert saved_game().history[0] == bs.Turn(seat, bs.Card.parse("7H"))
