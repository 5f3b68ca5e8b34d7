"""Small positions that many tests share, and the check of what an error says."""

import re
from contextlib import contextmanager

import pytest

import badam_satti as bs
from tests.helpers import finish, game, play

START = game(bs.CLASSIC, "7H 2C", "8H 10H KC", ...)
SECOND = play(START, "7H")
RESIGNED = play(SECOND, "!1")
END = game(bs.CLASSIC, "7H", "2H KS", ..., moves="7H")
# Seat 1 has passed, and seat 0 has given it 2♣.
GIFT = game(bs.SJUAN, "7H 2C 8H", "KS", ..., moves="7H - 2C")
# Seat 1 must pass, and that pass will eliminate it.
STUCK = game(bs.Variant(pass_limit=0), "7H 2C", "KS QS", ..., moves="7H")
MATCH = bs.start_match(bs.CLASSIC, players=3, seed=1, games=1)
MATCH_OVER = bs.add_game(MATCH, finish(bs.next_game(MATCH)))


@contextmanager
def refused(words, kind=bs.BadamSattiError):
    """Expect exactly this kind of error, with these words in it. ` ... ` stands for any text."""
    pattern = ".*".join(map(re.escape, words.split(" ... ")))
    with pytest.raises(kind, match=rf"(?<!\w){pattern}(?!\w)") as caught:
        yield caught
    assert caught.type is kind


def wrong_type(words):
    return refused(words, TypeError)
