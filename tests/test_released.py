"""What users stored with a release opens, whole, and a seed keeps its deal.

Each file in `released/1.3` was written by release 1.3. A line holds a `record`, and the values that
1.3 `reported` for it. Its sheets know people by numbers, and person 3 now has the name "3".
"""

import hashlib
import json
import re
import subprocess
import sys
from importlib.resources import files

import gymnasium
import pytest

import badam_satti as bs
from tests.helpers import RELEASED

SAMPLES = sorted(RELEASED.glob("format-*/*.json"))
LOGGED = [
    line for path in sorted(RELEASED.glob("records_*")) for line in path.read_text().splitlines()
]
# Of each released format's schema and sample records.
CHECKSUMS = {
    1: "047d9816a084f479",
    2: "51e7df08ed81161b",
    3: "82ea412c5c209274",
    4: "af6bfa8727c16315",
    5: "2cbe1d7add3e4886",
}


def each_stored(name):
    lines = (RELEASED / f"1.3/{name}.jsonl").read_text().splitlines()
    cases = [json.loads(line) for line in lines]
    return pytest.mark.parametrize("stored", cases, ids=[each["case"] for each in cases])


def checksum(paths):
    text = "".join(path.read_text("utf-8") for path in paths)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


@pytest.mark.parametrize("number", CHECKSUMS)
def test_a_released_format_never_changes(number):
    schema = files("badam_satti") / f"schemas/format-{number}.json"
    samples = sorted((RELEASED / f"format-{number}").iterdir())
    assert checksum([schema, *samples]) == CHECKSUMS[number]


def test_the_other_stored_files_never_change():
    paths = sorted([*RELEASED.glob("*.json*"), *RELEASED.glob("1.3/*")], key=lambda path: path.name)
    assert checksum(paths) == "84b84a465fe56502"


def loaded(record):
    """The record's value, which must also survive being stored again."""
    kind = getattr(bs, record["kind"].title())
    value = bs.from_dict(record, kind)
    assert bs.loads(bs.dumps(value), kind) == value
    return value


def is_within(old, new):
    """Whether a newer record holds all that an older one does. It may have more keys."""
    if isinstance(old, dict):
        return all(key == "format" or is_within(old[key], new[key]) for key in old)
    if isinstance(old, list):
        return len(old) == len(new) and all(map(is_within, old, new))
    return old == new


def faces(data):
    """The same data, with one code for both twins. A view now names them by what its seat knows."""
    return json.loads(re.sub(r"(?<=[0-9AJQK][CDHS])b", "", json.dumps(data)))


def assert_loads_whole(record):
    value = loaded(record)
    today = bs.to_dict(value)
    is_old = record["format"] < 5
    if is_old and isinstance(value, bs.Match | bs.Scoreboard):
        today |= sheet_terms(value) | sheet_values(value)
    elif is_old and isinstance(value, bs.View):
        record, today = faces(record), faces(today)
    assert is_within(record, today)


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_sample_record_loads_whole(path):
    assert_loads_whole(json.loads(path.read_bytes()))


@pytest.mark.parametrize("line", LOGGED, ids=len)
def test_a_logged_record_loads_whole(line):
    assert_loads_whole(json.loads(line))


@each_stored("others")
def test_a_small_record_loads_whole(stored):
    assert_loads_whole(stored["record"])


def codes(cards):
    return " ".join(card.code for card in cards)


def as_json(value):
    return json.loads(json.dumps(value))


@each_stored("deals")
def test_a_seed_keeps_its_deal(stored):
    game = bs.deal(loaded(stored["variant"]), players=stored["players"], seed=int(stored["seed"]))
    assert list(map(codes, game.hands)) == stored["hands"]


def position_values(position):
    plain = "turn", "dealer", "starter", "hand_sizes", "gone_out", "eliminated", "is_over"
    values = {key: getattr(position, key) for key in plain}
    values |= {key: codes(getattr(position, key)) for key in ("table", "open_cards", "stranded")}
    values["legal_moves"] = codes(bs.legal_moves(position))
    values["laid_by"] = list(map(codes, position.laid_by))
    turns = (f"{turn.seat}:{turn.move.code if turn.move else '-'}" for turn in position.history)
    values["moves"] = " ".join(turns)
    if isinstance(position, bs.View):
        values |= {"seat": position.seat, "hand": codes(position.hand)}
    else:
        values["hands"] = list(map(codes, position.hands))
        if position.is_over:
            values |= {"points": bs.score(position).points, "places": bs.score(position).places}
    return as_json(values)


@each_stored("positions")
def test_a_game_or_a_view_loads_as_the_same_position(stored):
    position = loaded(stored["record"])
    found, reported = position_values(position), dict(stored["reported"])
    # A state keeps its very cards, but its moves are those of the mover's view.
    assert faces(found.pop("legal_moves")) == faces(reported.pop("legal_moves"))
    if isinstance(position, bs.View):
        found, reported = faces(found), faces(reported)
    assert found == reported
    assert_loads_whole(stored["record"])


def next_deal(match):
    game = bs.next_game(match)
    return {"hands": list(map(codes, game.hands)), "dealer": game.dealer}


def people(names):
    return [int(name) for name in names]


def by_person(sheet, columns):
    """Values by column, put in the order of the people's numbers."""
    named = dict(zip(sheet.names, columns, strict=True))
    return [named[str(person)] for person in range(len(named))]


def sheet_terms(sheet):
    return {
        "players": len(sheet.names),
        "first_dealer": int(sheet.names[sheet.first_dealer]),
        "carried": by_person(sheet, sheet.carried),
    }


def sheet_values(sheet):
    """What a sheet says, in the terms of 1.3."""
    columns = "totals", "standings", "wins", "last_places"
    values = {key: by_person(sheet, getattr(sheet, key)) for key in columns}
    values |= {
        "team_totals": sheet.team_totals if sheet.teams else by_person(sheet, sheet.team_totals),
        "adjustments": [by_person(sheet, row) for row in sheet.adjustments],
        "leaders": people(sheet.names[column] for column in sheet.leaders),
        "dealer": int(sheet.names[sheet.dealer]),
        "is_over": sheet.is_over,
        "playing": people(sheet.playing),
        "played_by": list(map(people, sheet.played_by)),
        "points": [score.points for score in sheet.scores],
        "places": [score.places for score in sheet.scores],
    }
    if isinstance(sheet, bs.Match) and not sheet.is_over:
        values |= {"next": next_deal(sheet), "next_after_redeal": next_deal(bs.redeal(sheet))}
    return as_json(values)


@each_stored("sheets")
def test_a_sheet_says_what_it_said(stored):
    sheet = loaded(stored["record"])
    assert sheet_values(sheet) == stored["reported"]
    assert sheet.names[: sheet.players] == sheet.playing
    assert_loads_whole(stored["record"])


@each_stored("unfinished")
def test_an_unfinished_game_is_finished_and_added_to_its_match(stored):
    match, game, reported = loaded(stored["match"]), loaded(stored["game"]), stored["reported"]
    for code in stored["moves"].split():
        game = bs.apply_move(game, bs.parse_move(code))
    assert list(bs.score(game).points) == stored["points"]
    if "by hand" in stored["case"]:  # a match now takes only its own deals
        with pytest.raises(bs.BadamSattiError, match="add_score"):
            bs.add_game(match, game)
        board = bs.add_score(bs.scoreboard(match), bs.score(game))
        assert sheet_values(board) == {key: reported[key] for key in reported if "next" not in key}
    elif reported:
        assert sheet_values(bs.add_game(match, game)) == reported
    else:  # 1.3 refused this game, as it was dealt before the players changed
        before, after = sheet_values(match), sheet_values(bs.add_game(match, game))
        for person, points in zip(stored["dealt_to"], stored["points"], strict=True):
            before["totals"][person] += points
        assert (after["totals"], after["playing"]) == (before["totals"], before["playing"])
        assert after["played_by"][-1] == stored["dealt_to"]


@each_stored("gymnasium")
def test_a_gymnasium_spec_makes_the_same_environment(stored):
    env = gymnasium.make(gymnasium.envs.registration.EnvSpec.from_json(stored["spec"]))
    observation, info = env.reset(seed=stored["seed"])
    start = bs.replay(env.unwrapped.game_state)[0]
    assert start.variant == loaded(stored["variant"])
    hands = list(map(codes, start.hands))
    found = {"seat": info["seat"], "observation_size": len(observation), "hands": hands}
    assert found == stored["reported"]


def sitting(path):
    save = json.loads(path.read_bytes())
    # An old game has no names, and takes those of its match when it is resumed.
    game = bs.to_dict(loaded(save["game"])) | {"names": None}
    return save["seat"], save["bot"], game, save["match"] and loaded(save["match"])


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(RELEASED.glob("sitting-*")), ids=lambda path: path.stem)
def test_a_terminal_save_replays_and_resumes(path, tmp_path):
    save = tmp_path / "game.json"
    save.write_bytes(path.read_bytes())
    for command in ["replay"], ["play", "--resume"]:
        run = [sys.executable, "-m", "badam_satti", *command, save]
        done = subprocess.run(run, input=b"quit\n", capture_output=True)
        assert (done.returncode, done.stderr) == (0, b"")
    assert sitting(save) == sitting(path)
