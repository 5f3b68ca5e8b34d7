"""The table for a chat in the docs, played through its messages."""

import re
import runpy
from pathlib import Path

import pytest

import badam_satti as bs

SOURCE = Path(__file__).parents[1] / "docs/examples/chat.py"
Table = runpy.run_path(str(SOURCE))["Table"]
NAMES = "Asha", "Ravi", "Meena", "Kabir"


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr("badam_satti._rules.matches.given_or_new", lambda _: 7)


def dealt(**options):
    table = Table("OurBot", **options)
    for name in NAMES:
        assert table.reply(name, "/join") == [(name, "✓")]
    return table, table.reply("Asha", "/deal")


def mover(table):
    return table.game.names[table.game.turn]


def move(table):
    return table.reply(mover(table), f"/play {bs.legal_moves(table.game)[0]}")


def cards_in(text):
    return set(map(bs.Card.parse, re.findall(r"(?:10|[2-9AJQK])[♣♦♥♠]", text)))


def test_the_example_is_under_100_lines():
    assert len(SOURCE.read_text(encoding="utf-8").splitlines()) < 100


def test_each_player_gets_their_hand_in_private():
    table, replies = dealt()
    hands = {to: cards_in(text) - table.game.open_cards for to, text in replies}
    wanted = {name: set(bs.view(table.game, name).hand - table.game.open_cards) for name in NAMES}
    assert hands == wanted | {None: set()}
    assert len(replies) == 5
    assert table.reply("Ravi", "/hand") in ([reply] for reply in replies)
    assert table.reply("Isha", "/hand") == [("Isha", "This game has no player called 'Isha'.")]


@pytest.mark.parametrize(
    "typed",
    ["/play@OurBot 7H", "/Play 7H", "/play\xa07H", "/play\n7H", " /PLAY@ourbot *paan satti*"],
)
def test_a_command_as_people_type_it(typed):
    table, _ = dealt()
    name = mover(table)
    assert table.reply(name, typed)[0][1].startswith(f"{name} plays 7♥\n")


def test_talk_is_left_alone_and_an_unknown_command_gets_the_list():
    table, _ = dealt()
    for typed in ("7H", "", "  ", "/play@OtherBot 7H"):
        assert table.reply(mover(table), typed) == []
    assert "/play" in table.reply("Asha", "/paly 7H")[0][1]
    assert table.reply("Asha", "/deal") == [(None, f"Next to play: {mover(table)}.")]
    assert table.game.history == ()


def test_hints_and_refusals_go_only_to_whoever_asked():
    table, _ = dealt()
    name, other = mover(table), NAMES[table.game.turn - 1]
    assert table.reply(name, "/hint") == [(name, "Play 7♥. It is your only card that fits.")]
    assert table.reply(name, "/play pass") == [(name, "The game must open with 7♥.")]
    for typed in ("/hint", "/play 7H"):
        assert table.reply(other, typed) == [(other, "It is not your turn.")]


@pytest.mark.parametrize("rules", [bs.PAI_QI, bs.SJUAN])
def test_the_group_sees_no_hidden_card(rules):
    table, _ = dealt(rules=rules)
    while not table.game.is_over:
        for to, text in move(table):
            assert to or cards_in(text) <= table.game.table
    assert len(table.match.scores) == 1


def test_an_evening_in_hindi_with_people_who_come_and_go():
    table, replies = dealt(language="hi")
    first = table.game
    table.reply("Kabir", "/leave")
    table.reply("Kabir", "/join")
    replies += table.reply("Asha", "/deal")
    assert table.game.hands != first.hands
    replies += move(table) + table.reply("Ravi", "/leave") + table.reply("Isha", "/join")
    for _ in range(2):
        while not table.game.is_over:
            replies += move(table)
        replies += table.reply("Asha", "/deal")
    assert table.match.played_by == (NAMES, ("Asha", "Meena", "Kabir", "Isha"))
    [(to, sheet)] = table.reply("Ravi", "/sheet")
    assert to is None
    words = re.findall("[A-Za-z]{2,}", " ".join([sheet, *(text for _, text in replies)]))
    assert set(words) == {*NAMES, "Isha"}
