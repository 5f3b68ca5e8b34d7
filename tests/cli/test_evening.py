"""The terminal at a family's evening: two packs, a match on points, and people who change."""

import json
import pprint
import re
from pathlib import Path

import attrs
import pytest
import rich.pretty

import badam_satti as bs
from badam_satti import bots, render
from badam_satti._cli import inputs
from tests.cli.helpers import ONES, saved_game
from tests.helpers import RELEASED, card, finish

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


def saved(name="game.json"):
    return inputs.saved_game(Path(name))[0]


def test_names_reach_the_game_its_save_and_its_replay(run):
    people = "--players Asha True [[Ravi}} \x1b[2J --variant sjuan --seed 1"
    line = f"play {people} --seat True --games 1 --teams Asha,2 True,3 --no-mistakes"
    first = run(f"{line} --save game.json", "1\n")[1]
    assert (saved().seat, saved().match.teams) == (1, ((0, 2), (1, 3)))
    assert saved().game.names == saved().match.names == ("Asha", "True", "[[Ravi}}", "\x1b[2J")
    rest = run("play --resume game.json --no-mistakes", ONES)[1]
    assert "True (you) plays" in rest
    replayed = run("replay game.json --mistakes True")[1]
    assert "better moves for True" in replayed
    for out in (first + rest, replayed, run(f"watch {people}")[1]):
        assert ("Seat" in out, "\x1b" in out) == (False, False)
        assert all(f"{name} plays" in out for name in ("Asha", "[[Ravi}}", r"\x1b[2J"))


def test_a_match_whose_players_changed_is_replayed_and_resumed_by_names(run):
    rules = bs.Variant(ranks=range(5, 10))
    match = bs.start_match(rules, players=["Asha", "Ravi", "Meena"], seed=1, games=2)
    match = bs.add_game(match, finish(bs.next_game(match)))
    match = bs.change_players(match, ["Isha", "Meena", "Ravi"], joining=["Isha"])
    Path("match.json").write_text(bs.dumps(match))
    line = "play --resume match.json --save game.json --no-mistakes --seat"
    assert "choose from 'Isha', 'Meena', 'Ravi'" in run(f"{line} Asha")[2]
    out = run(f"{line} Isha", ONES)[1]
    assert ("Isha (you) plays" in out, "Asha plays" in out) == (True, False)
    assert render.text(saved().match, names={"Isha": "Isha (you)"}) in out
    first, second = run("replay game.json --mistakes Isha")[1].split("\nGame 2\n")
    assert ("Isha" in first, "Asha plays" in first, "Asha plays" in second) == (False, True, False)
    assert "better moves for Isha" in second
    by_seat = run("replay game.json --mistakes 2")[1]
    assert re.findall(r"moves for (\w+)", by_seat) == ["Meena", "Ravi"]


@pytest.mark.parametrize("path", sorted(RELEASED.glob("sitting-*")), ids=lambda path: path.stem)
def test_a_stored_save_resumes_with_its_people_and_its_cards(run, path):
    stored = json.loads(path.read_bytes())
    Path("game.json").write_bytes(path.read_bytes())
    game = bs.from_dict(stored["game"])
    match = stored["match"] and bs.from_dict(stored["match"], bs.Match)
    names = match.playing if match else game.names
    status, out, _ = run("play --resume game.json --no-mistakes", ONES)
    assert (status, f"Seat {names[stored['seat']]} (you)" in out) == (0, True)
    end = saved().match.played[len(match.played) - match.is_over] if match else saved().game
    assert (end.names, end.history[: len(game.history)]) == (names, game.history)
    assert bs.replay(end)[0].hands == bs.replay(game)[0].hands


def test_no_tool_shows_the_hands_or_the_seed_of_a_sitting(run, pytestconfig):
    run("play --seed 987654321 --games 2 --save game.json", "1\n")
    sitting = saved()
    other = attrs.evolve(sitting, game=bs.undo(sitting.game), match=bs.redeal(sitting.match))
    report = pytestconfig.hook.pytest_assertrepr_compare(
        config=pytestconfig, op="==", left=sitting, right=other
    )
    for shown in (rich.pretty.pretty_repr(sitting), pprint.pformat(sitting), str(report)):
        assert "Sitting" in shown
        assert not re.search("987654321|_held|hands|CardSet", shown)
