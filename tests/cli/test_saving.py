"""No game is lost, however the program ends."""

import fcntl
import io
import os
import shlex
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from badam_satti._cli.main import main
from tests.cli.helpers import ONES, saved_game, terminal


def test_a_resumed_match_goes_as_an_unbroken_one_does(run):
    line = "play --variant short --seed 4 --games 3 --seat 2 --bot random --save"
    assert "of the match: " in run(f"{line} whole.json", ONES)[1]
    assert "--resume parts.json" in run(f"{line} parts.json", "1\n" * 4)[1]
    run("play --resume parts.json", "1\n" * 9 + "quit\n")
    assert "Game 2" in run("replay parts.json")[1]
    run("play --resume parts.json", ONES)
    assert Path("parts.json").read_text() == Path("whole.json").read_text()
    assert "of the match: " in run("play --resume parts.json")[1]
    assert run("replay parts.json")[1].count("The game is over.") == 3


def test_the_end_of_input_without_a_file_still_loses_nothing(run):
    run("play --seed 1")
    run("play --seed 1 --variant short", ONES)
    assert not list(Path().iterdir())
    out = run("play --seed 1", "1\n1\n")[1]
    (kept,) = Path().iterdir()
    assert f"--resume {kept}" in out
    assert [turn.seat for turn in saved_game(kept).history].count(0) == 2


def test_a_game_goes_on_in_the_temporary_folder_when_its_own_is_full(run, monkeypatch, tmp_path):
    run("play --seed 1 --variant short --no-mistakes --save game.json", "1\n")
    before, replace, spare = saved_game(), os.replace, tmp_path / "spare"
    spare.mkdir()

    def only_in_spare(draft, target):
        if target.parent != spare:
            raise OSError(28, "No space left on device")
        replace(draft, target)

    monkeypatch.setattr(os, "replace", only_in_spare)
    monkeypatch.setattr(tempfile, "tempdir", str(spare))
    status, _, err = run("play --resume game.json --no-mistakes", ONES)
    (kept,) = spare.iterdir()
    assert (status, saved_game(), saved_game(kept).is_over) == (0, before, True)
    assert err.endswith(f"No space left on device. This game is now saved in {kept}\n")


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


@pytest.mark.parametrize(("key", "status"), [("c", (None, signal.SIGINT)), ("d", (0, None))])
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
    assert (screen.exitstatus, screen.signalstatus) == status


def test_a_save_that_another_window_changed_is_never_replaced(run):
    with terminal("play --seed 1 --save s.json") as first:
        first.expect_exact("Your move: ")
        mine = saved_game("s.json")
        run("play --resume s.json", "1\n" * 5)
        theirs = Path("s.json").read_text()
        first.sendline("quit")
        first.expect(r"s.json: it has changed.*--resume (\S+)")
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


PAUSES_IN_A_SAVE = """
import os, sys
from badam_satti._cli.main import main
os.fsync = lambda _: (os.write(2, b"."), os.read(0, 1))
sys.exit(main("play --seed 1 --save other.json".split()))
"""


def paused_in_a_save():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    game = subprocess.Popen([sys.executable, "-c", PAUSES_IN_A_SAVE], **pipes)
    assert game.stderr.read(1) == b"."
    return game


def test_the_next_save_removes_the_draft_of_a_killed_one(run):
    Path(".badam-satti-mine.json").touch()
    with paused_in_a_save() as killed:
        killed.kill()
    assert len(os.listdir()) == 2
    run("play --seed 1 --save game.json")
    assert sorted(os.listdir()) == [".badam-satti-mine.json", "game.json"]


def test_a_save_waits_for_the_draft_of_a_running_game(run, monkeypatch):
    with paused_in_a_save() as other:
        flock = fcntl.flock

        def wait(handle, how):
            if not other.stdin.closed:
                with pytest.raises(BlockingIOError):
                    flock(handle, how | fcntl.LOCK_NB)
                other.stdin.close()
            flock(handle, how)

        monkeypatch.setattr(fcntl, "flock", wait)
        run("play --seed 1 --save game.json")
        other.stdout.read()  # or it may find its pipe closed before it has said goodbye
    assert (other.returncode, sorted(os.listdir())) == (0, ["game.json", "other.json"])


def test_where_a_folder_has_no_lock_only_old_drafts_are_removed(run, monkeypatch):
    def no_locks(*_):
        raise OSError(37, "No locks available")

    monkeypatch.setattr(fcntl, "flock", no_locks)
    old, new = Path(".badam-satti-11111111.json"), Path(".badam-satti-22222222.json")
    old.touch()
    new.touch()
    os.utime(old, (0, 0))
    run("play --seed 1 --save game.json")
    assert (old.exists(), new.exists()) == (False, True)


@pytest.mark.parametrize("mode", [0o600, 0o640, 0o664])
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
    assert main(shlex.split(capsys.readouterr().out.split("command:\nbadam-satti ")[1])) == 0


@pytest.mark.parametrize("option", ["--resume", "--seed 1 --overwrite --save"])
@pytest.mark.parametrize("name", ["game.json", "link.json"])
def test_a_read_only_save_is_left_alone_and_the_game_goes_on_in_a_new_file(run, option, name):
    run("play --seed 1 --save game.json")
    save = Path("game.json")
    Path("link.json").symlink_to(save)
    save.chmod(0o444)
    before = save.read_text(), save.stat().st_ino, save.stat().st_mode
    status, out, err = run(f"play {option} {name}", "1\n1\n")
    assert (status, err.count(f"{name}: it is read-only, so it stays as it is")) == (0, 1)
    assert (save.read_text(), save.stat().st_ino, save.stat().st_mode) == before
    assert [turn.seat for turn in saved_game(out.split()[-1]).history].count(0) == 2


def test_a_save_that_becomes_read_only_during_the_game_is_left_alone():
    with terminal("play --seed 1 --save game.json") as screen:
        screen.expect_exact("Your move: ")
        before = Path("game.json").read_text()
        Path("game.json").chmod(0o400)
        screen.sendline("1")
        screen.expect_exact("game.json: it is read-only")
    assert Path("game.json").read_text() == before
