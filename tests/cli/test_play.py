"""Playing against the bots."""

import json
import re
import signal
from pathlib import Path

import pexpect
import pytest

import badam_satti as bs
from badam_satti import bots
from tests.cli.helpers import ONES, saved_game, terminal
from tests.helpers import finished


@pytest.mark.slow
def test_a_whole_game_on_a_real_terminal():
    start = bs.deal(bs.CLASSIC, players=4, seed=7)
    with terminal(f"play --seed 7 --seat {start.turn} --save game.json") as screen:
        for typed, answer in [
            ("undo", "no move to undo"),
            ("pass", "must open with 7♥"),
            ("9", "No move has that number"),
            ("banana", "'banana' is not a card or a command"),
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
        assert re.search("was better than|No other move was clearly better", screen.before)
    assert (screen.exitstatus, saved_game().is_over) == (0, True)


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


def resumed(run, state, typed):
    """Type at this position, and return the output and the first turn that was made."""
    Path("record.json").write_text(bs.dumps(state))
    out = run(f"play --resume record.json --save game.json --overwrite --seat {state.turn}", typed)
    return out[1], next(iter(saved_game().history[len(state.history) :]), None)


def first(preset, wanted):
    return next(filter(wanted, bs.replay(finished(preset))))


@pytest.mark.parametrize("word", ["decline", "Decline the extra turn", "stop", "pass"])
def test_an_extra_turn_can_be_declined_in_the_games_own_words(run, word):
    state = first(bs.Variant(extra_turn=True), lambda state: state.is_extra_turn)
    out, turn = resumed(run, state, word)
    assert (") decline" in out, turn) == (True, bs.Turn(state.turn, bs.PASS, extra=True))


def test_decline_is_not_taken_for_an_ordinary_pass(run):
    state = first(bs.CLASSIC, lambda state: bs.legal_moves(state) == (bs.PASS,))
    out, turn = resumed(run, state, "decline")
    assert ("You have no extra turn to decline." in out, turn) == (True, None)


@pytest.mark.parametrize(
    ("preset", "verb", "wrong"),
    [("classic", "play", "give"), ("sjuan", "give", "discard"), ("pai-qi", "discard", "play")],
)
def test_a_card_may_follow_the_right_verb(run, preset, verb, wrong):
    state = first(bs.PRESETS[preset], lambda state: state.step is bs.Step(verb))
    card = bs.legal_moves(state)[0]
    out, turn = resumed(run, state, f"{wrong} {card}")
    assert ("You cannot do that now." in out, turn) == (True, None)
    assert resumed(run, state, f"{verb.title()} {card}")[1].move == card


def test_teams_of_one_are_allowed_with_a_pointer_to_commas(run):
    status, out, err = run("play --games 1 --teams 0 2 1 3")
    assert (status, "Your move: " in out, "--teams 0,2 1,3" in err) == (0, True, True)
    assert run("play --games 1 --teams 0,2 1 3")[2] == ""


def test_the_search_for_mistakes_is_announced_and_can_be_skipped_or_turned_off(run, monkeypatch):
    line = "play --variant short --seed 4 --games 2 --save"
    assert "better moves" not in run(f"{line} off.json --no-mistakes", ONES)[1]
    monkeypatch.setattr(bots, "mistakes", lambda *_, **__: signal.raise_signal(signal.SIGINT))
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    status, out, _ = run(f"{line} skipped.json", ONES)
    signal.signal(signal.SIGINT, before)
    assert (status, "of the match: " in out) == (0, True)
    assert re.findall("Press Ctrl-C|was skipped", out) == ["Press Ctrl-C", "was skipped"] * 2
    assert Path("skipped.json").read_text() == Path("off.json").read_text()


def test_a_player_sees_only_their_own_drawn_cards_until_the_game_ends(run):
    out = run("play --variant cinquillo-stock --players 2 --seed 3 --save game.json", "1\n" * 10)[1]
    state = saved_game()
    own = [turn.drawn for turn in state.history if turn.drawn and turn.seat == 0]
    assert (bool(own), state.is_over, "Seat 1 passes, and draws a card" in out) == (
        True,
        False,
        True,
    )
    assert all(f"Seat 0 (you) passes, and draws {card}" in out for card in own)
    assert f"{state.stock_size} cards" in out.rpartition("Stock")[2]
    resumed, replayed = run("play --resume game.json")[1], run("replay game.json")[1]
    hidden = [*state.stock, *state.hands[1]]
    assert not [card for card in hidden if str(card) in out.partition("Players:")[2] + resumed]
    assert not [card for card in (*hidden, *state.hands[0]) if str(card) in replayed]
    assert "The game is over." in run("play --resume game.json", ONES)[1]


@pytest.mark.parametrize("options", ["", "--games 2"])
def test_the_seed_is_long_and_is_shown_only_when_it_gives_no_hand_away(run, options):
    line = f"play --variant short --no-mistakes {options} --save"
    assert not re.search(r"Seed|\d{4}", run(f"{line} left.json", "1\n1\n")[1])
    before, _, seed = run(f"{line} one.json", ONES)[1].partition("Seed: ")
    assert (96 < int(seed).bit_length() <= 128, seed.strip() in before) == (True, False)
    run(f"{line} two.json --seed {seed}", ONES)
    assert Path("one.json").read_text() == Path("two.json").read_text()


def test_a_line_past_the_limit_is_refused_whole_and_the_game_goes_on(run):
    state = bs.deal(bs.CLASSIC, players=4, seed=7)
    assert resumed(run, state, "1".rjust(1000) + "\n")[1] is not None
    for length in (1001, 1002, 2001, 14_000_000):
        out, turn = resumed(run, state, "1".rjust(length) + "\nundo\n")
        assert (out.count("at most 1000 characters"), turn) == (1, None)
        assert "no move to undo" in out


def test_a_preset_for_at_most_three_gets_three_players(run):
    assert "Players: 3." in run("play --variant cinquillo-stock")[1]
    assert run("simulate --variant cinquillo-stock --deals 2")[0] == 0
    assert run("simulate --variant cinquillo-stock --deals 2 --duel tips random")[0] == 0


def test_a_hint_explains_the_move_that_the_search_chose(run, monkeypatch):
    state = first(bs.CLASSIC, lambda state: len(bs.legal_moves(state)) > 2)
    seen = bs.view(state, state.turn)
    for move in bs.legal_moves(seen):
        monkeypatch.setattr(bots.SearchBot, "__call__", lambda *_, move=move: move)
        assert bots.explain(seen, move).text() in resumed(run, state, "hint")[0]
