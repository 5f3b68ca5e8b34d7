"""The terminal at a family's evening: two packs, a match on points, and people who change."""

import json
import re
from pathlib import Path

import pytest

import badam_satti as bs
from badam_satti import bots
from tests.cli.helpers import ONES, saved_game
from tests.helpers import card, finish

BIG = "two_packs = true\nmax_players = 12\n"


@pytest.mark.parametrize("language", bs.LANGUAGES)
def test_twelve_people_play_with_two_packs(run, language):
    Path("big.toml").write_text(BIG)
    line = "play --variant big.toml --players 12 --seed 1 --games 1 --no-mistakes --save game.json"
    status, out, _ = run(f"{line} --language {language}", ONES)
    assert (status, saved_game().is_over) == (0, True)
    assert not re.search("[CDHS♣♦♥♠]b", out)
    assert len(re.findall("(?m)^♠", out)) == 2 * len(re.findall("(?m)^ +A +2 +3", out)) > 0


def test_twins_share_one_entry_in_the_menu_and_typing_plays_the_one_in_the_hand(run):
    rules = bs.parse_rules(BIG)
    hands = [bs.CardSet.parse("7Hb 8S 8Sb"), bs.CardSet.parse("7S 2C")]
    hands += [bs.CardSet.parse("2D 3D"), bs.CardSet()]
    hands[3] = rules.pack - set().union(*hands)
    Path("start.json").write_text(bs.dumps(bs.from_hands(rules, hands, dealer=3)))
    out = run("play --resume start.json --save game.json", "7H\n")[1]
    assert saved_game().history[0].move == card("7Hb")
    assert re.search(r"(?m)^1\) 8♠$", out)


def test_the_header_has_the_title_of_the_game(run):
    assert run("watch --variant Badam_Saat --seed 1")[1].startswith("Rules: Badam Saat (India).")
    assert "classic" not in run("watch --seed 1 --language gu")[1]


@pytest.mark.parametrize(
    ("options", "aim", "bot"),
    [
        ("", bots.Aim.WIN, "heuristic"),
        ("--games 1", bots.Aim.POINTS, "points"),
        ("--games 1 --bot tips", bots.Aim.POINTS, "tips"),
    ],
)
def test_a_match_goes_by_points(run, monkeypatch, options, aim, bot):
    aims = []
    monkeypatch.setattr(bots, "SearchBot", lambda budget, aim: aims.append(aim) or bots.tips_bot)
    monkeypatch.setattr(bots, "mistakes", lambda *_, seed, aim: aims.append(aim) or ())
    run(f"play --variant short --seed 1 --save game.json {options}", "hint\n" + ONES)
    run("replay game.json --mistakes 0")
    assert (aims, json.loads(Path("game.json").read_text())["bot"]) == ([aim] * 3, bot)


def test_a_match_whose_players_changed_is_replayed_and_resumed_by_peoples_numbers(run):
    match = bs.start_match(bs.Variant(ranks=range(5, 10)), players=3, seed=1, games=2)
    match = bs.change_players(bs.add_game(match, finish(bs.next_game(match))), [1, 2, 3])
    Path("match.json").write_text(bs.dumps(match))
    assert "--seat must be one of 1, 2, 3" in run("play --resume match.json --save game.json")[2]
    out = run("play --resume match.json --save game.json --seat 3 --no-mistakes", ONES)[1]
    assert "Seat 3 (you) plays" in out
    assert re.search(r"(?m)^Game 2 +- +\d+ +\d+ +\d+$", out)
    first, second = run("replay game.json --mistakes 3")[1].split("\nGame 2\n")
    assert ("Seat 3" in first, "Seat 0 plays" in second) == (False, False)
    assert "better moves for Seat 3" in second
