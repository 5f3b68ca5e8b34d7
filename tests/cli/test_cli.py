import io
import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import attr
import attrs
import pexpect
import pytest

import badam_satti as bs
from badam_satti._cli import console
from badam_satti._cli.main import main
from badam_satti.bots import _mistakes
from tests.helpers import RELEASED, finished, finished_match

COMMAND = [sys.executable, "-m", "badam_satti"]
ONES = "1\n" * 400


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.setattr(_mistakes, "_LOOK", 500)  # test_bots.py has them at full strength


@pytest.fixture
def run(capsys, monkeypatch):
    def run(line, typed=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        try:
            status = main(line.split())
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def heed_signals():
    # Tests run in the background, or under nohup, ignore these, and their children would too.
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


def terminal(line, **env):
    env = os.environ | {"TERM": "xterm", "NO_COLOR": "", "PYTHONIOENCODING": "utf-8"} | env
    program, *arguments = *COMMAND, *line.split()
    return pexpect.spawn(
        program, arguments, env=env, encoding="utf-8", timeout=60, preexec_fn=heed_signals
    )


def saved_game(name="game.json"):
    return bs.from_dict(json.loads(Path(name).read_text())["game"])


@pytest.mark.parametrize("name", bs.PRESETS)
def test_watch_play_and_describe_every_preset(run, name):
    status, out, err = run(f"watch --variant {name} --seed 1")
    assert (status, err, "The game is over." in out, "Place  Player" in out) == (0, "", True, True)
    assert "The game is over." in run(f"play --variant {name} --seed 1 --bot tips", ONES)[1]
    assert run(f"variants {name}")[1] == bs.describe(bs.PRESETS[name]) + "\n"
    assert name in run("variants")[1]


def test_a_rules_file_saved_on_windows(run):
    Path("house.toml").write_text('preset = "short"\r\nextra_turn = true', encoding="utf-16")
    assert "earns another move" in run("variants house.toml")[1]
    assert "house.toml, 4 players" in run("watch --variant house.toml")[1]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("", "required"),
        ("watch --players four", "invalid int"),
        ("watch --players 9", "from 3 to 8"),
        ("watch --variant nope\x1b", r"'nope\x1b' is neither"),
        ("watch --variant notes.txt", "notes.txt: the text is not TOML"),
        ("replay missing.json", "missing.json: No such file"),
        ("replay .", "Is a directory"),
        ("replay notes.txt", "not JSON"),
        ("replay rules.json", "record of a variant"),
        ("play --seat 4", "from 0 to 3"),
        ("play --games 0", "games must be"),
        ("play --save notes.txt", "notes.txt exists"),
        ("play --save . --overwrite", "not an ordinary file"),
        ("play --save no/such.json", "can't save to"),
        ("play --overwrite", "goes with --save"),
        ("play --resume record.json", "add --save"),
        ("play --resume record.json --seed 1", "settles --seed"),
        ("simulate --bots clever", "not a bot"),
        ("simulate --bots nowhere:bot", "can't load"),
        ("simulate --bots os:sep", "not a bot"),
        ("simulate --bots random tips", "number of bots must be from 3 to 8"),
        ("simulate --bots tips,tips,tips,tips --players 3", "names 4 bots"),
        ("simulate --bots operator:add --players 3", "add in seat"),
        ("simulate --jobs 0", "--jobs must be"),
        ("simulate --bots sys:exit --players 3", "exit in seat"),
        ("simulate --record notes.txt", "notes.txt exists"),
        ("simulate --record new.jsonl --deals 1", "deals must be"),
        ("simulate --duel tips random --bots tips", "from --against"),
        ("simulate --against tips", "goes with --duel"),
        ("play --teams 0,2 1,3", "are for a match"),
        ("play --games 2 --teams 0,2 1", "each seat from 0 to 3 exactly once"),
        ("play --floor -5", "no total can fall"),
        ("replay record.json --mistakes 4", "from 0 to 3"),
    ],
)
def test_errors_are_one_line_and_change_nothing(run, line, words):
    files = {"notes.txt": "milk, eggs", "rules.json": bs.dumps(bs.SHORT)}
    files["record.json"] = bs.dumps(finished(bs.SHORT))
    for name, text in files.items():
        Path(name).write_text(text)
    status, out, err = run(line)
    assert (bool(status), out, err.count("\n")) == (True, "", 1)
    assert words in err
    assert {path.name: path.read_text() for path in Path().iterdir()} == files


def test_help_and_version(run):
    assert run("--version")[1].startswith("badam-satti 1.")
    assert "--resume FILE" in run("play --help")[1]


def test_a_resumed_match_goes_as_an_unbroken_one_does(run):
    line = "play --variant short --seed 4 --games 3 --seat 2 --bot random --save"
    assert "Final totals after game 3" in run(f"{line} whole.json", ONES)[1]
    assert "--resume parts.json" in run(f"{line} parts.json", "1\n" * 4)[1]
    run("play --resume parts.json", "1\n" * 9 + "quit\n")
    assert "Game 2" in run("replay parts.json")[1]
    run("play --resume parts.json", ONES)
    assert Path("parts.json").read_text() == Path("whole.json").read_text()
    assert "Final totals" in run("play --resume parts.json")[1]
    assert run("replay parts.json")[1].count("The game is over.") == 3


def test_a_save_of_format_1_opens_for_good(run):
    Path("game.json").write_bytes((RELEASED / "sitting-format-1.json").read_bytes())
    assert "Totals after game 1" in run("replay game.json")[1]
    assert "Final totals after game 2" in run("play --resume game.json", ONES)[1]


@pytest.mark.parametrize(
    "change",
    [
        {"format": 2},
        {"seat": 9},
        {"seat": "0"},
        {"bot": "os:system"},
        {"game": 1},
        {"more": 1},
        {"SEAT": 1},
        {"match": bs.to_dict(finished_match(games=1))},
    ],
    ids=lambda change: next(iter(change)),
)
def test_a_damaged_save_is_refused_and_left_alone(run, change):
    run("play --seed 1 --save game.json")
    damaged = json.dumps(json.loads(Path("game.json").read_text()) | change)
    Path("game.json").write_text(damaged)
    status, _, err = run("play --resume game.json")
    assert (status, err.startswith("badam-satti: game.json: ")) == (1, True)
    assert Path("game.json").read_text() == damaged


def test_records_replay_and_resume(run):
    state = bs.replay(finished(bs.CLASSIC))[10]
    Path("record.json").write_text(bs.dumps(state).upper(), encoding="utf-16")
    shown = run("replay record.json")[1]
    assert not [card for hand in state.hands for card in hand if str(card) in shown]
    run(f"play --resume record.json --save game.json --seat {state.turn}")
    assert saved_game() == state


def test_the_end_of_input_without_a_file_still_loses_nothing(run):
    run("play --seed 1")
    run("play --seed 1 --variant short", ONES)
    assert not list(Path().iterdir())
    out = run("play --seed 1", "1\n1\n")[1]
    (kept,) = Path().iterdir()
    assert f"--resume {kept}" in out
    assert [turn.seat for turn in saved_game(kept).history].count(0) == 2


def test_a_failed_write_leaves_the_last_save_whole(run, monkeypatch):
    run("play --seed 1 --save game.json", "1\n")
    before = Path("game.json").read_text()

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert (
        "No space left on device; the last good save is game.json"
        in run("play --resume game.json", ONES)[2]
    )
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"game.json": before}


def test_a_whole_game_on_a_real_terminal():
    start = bs.deal(bs.CLASSIC, players=4, seed=7)
    with terminal(f"play --seed 7 --seat {start.turn} --save game.json") as screen:
        for typed, answer in [
            ("undo", "no move to undo"),
            ("pass", "must open with 7♥"),
            ("9", "No move has that number"),
            ("banana", "'banana' is not a move"),
            ("hint", "Play 7♥"),
            ("Seven of Hearts", "plays 7♥"),
            ("undo", "\x1b[1;4;31m*7♥"),
        ]:
            screen.expect_exact("Your move: ")
            screen.sendline(typed)
            screen.expect_exact(answer)
        assert saved_game() == start
        while screen.expect_exact(["Your move: ", pexpect.EOF]) == 0:
            screen.sendline("1")
        assert "stuck" in screen.before
        assert "could have done better" in screen.before
    assert (screen.exitstatus, saved_game().is_over) == (0, True)


@pytest.mark.parametrize(("key", "status"), [("c", 130), ("d", 0)])
def test_control_keys_lose_nothing(key, status):
    with terminal("play --seed 7", NO_COLOR="1") as screen:
        screen.expect_exact("Your move: ")
        assert "\x1b" not in screen.before
        screen.sendline("1")
        screen.expect_exact("Your move: ")
        screen.sendcontrol(key)
        screen.expect(r"--resume (\S+)")
        assert saved_game(screen.match[1]).turn == 0
        assert "Traceback" not in screen.read()
    assert screen.exitstatus == status


def test_simulate_shows_progress_and_stops_cleanly():
    with terminal("simulate --deals 100000000 --jobs 2") as screen:
        screen.expect_exact("100 of 100,000,000 deals")
        screen.sendintr()
        rest = screen.read()
    assert (screen.exitstatus, "Traceback" in rest, "interrupted" in rest) == (130, False, True)


def test_simulate_runs_a_users_bot_alike_on_any_number_of_jobs():
    Path("mine.py").write_text(
        "import badam_satti\ndef bot(v, r): return badam_satti.legal_moves(v)[0]"
    )
    line = "simulate --bots mine:bot tips --players 3 --deals 20 --seed 1 --json --jobs"
    one, two = (subprocess.check_output([*COMMAND, *line.split(), jobs]) for jobs in "12")
    assert one == two
    assert [each["name"] for each in json.loads(one)["standings"]] == ["mine:bot", "tips", "tips"]


def test_ascii_where_the_output_has_no_suits():
    env = os.environ | {"PYTHONIOENCODING": "ascii"}
    assert b"plays 7H" in subprocess.check_output([*COMMAND, "watch"], env=env)


def test_a_closed_pipe_is_no_error_to_report():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "watch"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_a_save_that_another_window_changed_is_never_replaced(run):
    with terminal("play --seed 1 --save s.json") as first:
        first.expect_exact("Your move: ")
        mine = saved_game("s.json")
        run("play --resume s.json", "1\n" * 5)
        theirs = Path("s.json").read_text()
        first.sendline("quit")
        first.expect(r"s.json has changed.*--resume (\S+)")
        assert (Path("s.json").read_text(), saved_game(first.match[1])) == (theirs, mine)
    assert saved_game("s.json") != mine


@pytest.mark.parametrize("how", ["terminate", "kill", "hang up"])
def test_a_signal_or_a_closed_terminal_loses_nothing(how):
    screen = terminal("play --seed 1")
    for _ in range(3):
        screen.expect_exact("Your move: ")
        screen.sendline("1")
    screen.expect_exact("Your move: ")
    if how == "hang up":
        screen.ptyproc.fileobj.close()
    else:
        screen.kill(signal.SIGTERM if how == "terminate" else signal.SIGKILL)
    assert screen.wait() in {"terminate": [143], "kill": [None], "hang up": [0, 1, 129]}[how]
    screen.close()
    (kept,) = Path().iterdir()
    assert [turn.seat for turn in saved_game(kept).history].count(0) == 3


@pytest.mark.parametrize("mode", [0o600, 0o400, 0o664])
def test_a_save_keeps_its_mode_and_its_folder_is_synced(run, monkeypatch, mode):
    run("play --seed 1 --save game.json")
    assert Path("game.json").stat().st_mode & 0o777 == 0o600
    Path("game.json").chmod(mode)
    synced = []
    monkeypatch.setattr(os, "fsync", lambda handle: synced.append(os.path.isdir(handle)))
    run("play --resume game.json", "1\n")
    assert (Path("game.json").stat().st_mode & 0o777, synced[-1], False in synced) == (
        mode,
        True,
        True,
    )


@pytest.mark.parametrize("name", ["-x.json", "it's $here.json"])
def test_the_resume_command_works_as_printed(name, capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    assert main(["play", f"--save={name}"]) == 0
    assert main(shlex.split(capsys.readouterr().out.split("To go on: badam-satti ")[1])) == 0


def test_windows_gets_double_quotes_and_fewer_workers(run, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert console.as_argument(Path("my game.json")) == '"my game.json"'
    assert "from 1 to 61" in run("simulate --jobs 62")[2]


def test_colour_can_be_forced(run, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    for no_color, coloured in (("", True), ("1", False)):
        monkeypatch.setenv("NO_COLOR", no_color)
        assert ("\x1b[" in run("watch")[1]) == coloured


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_workers_end_with_the_command(number):
    Path("mine.py").write_text("import os, time\ndef bot(v, r): os.write(1, b'.'); time.sleep(600)")
    line = "simulate --bots mine:bot --players 3 --jobs 2"
    with subprocess.Popen([*COMMAND, *line.split()], stdout=subprocess.PIPE) as command:
        assert command.stdout.read(2) == b".."
        command.send_signal(number)
        # The pipe closes only once every worker has gone.
        assert command.communicate(timeout=60)[0] == b""


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("watch >&-", 1),
        ("play <&-", 0),
        ("simulate --deals 2 2>&-", 0),
        ("watch --players 1 2>&-", 1),
        ("watch --players 1 2>/dev/full", 1),
        ("variants >/dev/full", 1),
        ("--help >/dev/full", 1),
    ],
)
def test_closed_and_full_streams(line, status):
    env = os.environ | {"PYTHONUNBUFFERED": ""}
    done = subprocess.run(f"{shlex.join(COMMAND)} {line}", shell=True, env=env, capture_output=True)
    assert (done.returncode, done.stderr.count(b"\n")) == (status, status and "2>" not in line)


def test_a_ctrl_c_while_the_command_line_loads_is_quiet():
    Path("shlex.py").write_text("raise KeyboardInterrupt")
    code = "import sys, badam_satti.__main__ as start; sys.exit(start.main())"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True)
    assert (done.returncode, done.stderr) == (130, b"")


def test_a_vendored_copy_needs_no_metadata():
    for package in (bs, attr, attrs):
        shutil.copytree(Path(package.__file__).parent, package.__name__)
    printed = subprocess.check_output([sys.executable, "-S", *COMMAND[1:], "--version"], text=True)
    assert printed == f"badam-satti {bs.__version__}\n"
    assert version("badam-satti") == bs.__version__


def test_any_record_that_loads_takes_can_be_replayed(run):
    Path("match.json").write_text(bs.dumps(finished_match(games=1)).replace("true", "True"))
    assert "Final totals" in run("replay match.json")[1]
    assert "could have done better" in run("replay match.json --mistakes 1")[1]


def test_a_family_match_with_a_redeal_and_a_resignation(run):
    line = "play --seed 1 --games 2 --teams 0,2 1,3 --next-dealer loser --save game.json"
    out = run(line, "redeal\n१\nredeal\nresign\n")[1]
    assert all(
        words in out for words in ("dealt again", "before you move", "(you) resigns", "Team")
    )
    match = bs.from_dict(json.loads(Path("game.json").read_text())["match"], bs.Match)
    assert (match.redeals, match.dealer, match.teams) == ((1, 0), 0, ((0, 2), (1, 3)))


def test_the_terminal_asks_for_a_gift_and_hides_the_others(run):
    out = run("play --variant sjuan --seed 1 --save game.json", "1\n" * 12)[1]
    assert "Give Seat 1 a card: " in out
    assert re.search("Seat . gives a card to Seat [123]", out)
    assert not re.search("Seat [12] gives [^a]", out)
    assert not re.search("gives [^a]", run("replay game.json")[1])
    assert "Discard a card: " in run("play --variant pai-qi --seed 2", ONES)[1]


def test_a_duel_and_its_games(run):
    out = run("simulate --duel heuristic tips --deals 3 --seed 1 --record games.jsonl --json")[1]
    assert set(json.loads(out)) >= {"wins", "standings"}
    games = list(map(bs.loads, Path("games.jsonl").read_text().splitlines()))
    assert (len(games), all(game.is_over for game in games)) == (24, True)
