"""A game's turns, kept as flat bytes and decoded on demand.

A turn in the log is two bytes: the seat, then a code for what it did. A chain of earlier states
would be simpler, but would meet the recursion limit in `pickle`, `==` and `repr`.
"""

from functools import cache

import attrs

from badam_satti._model.cards import MOVES, PACK, PASS, card_set
from badam_satti._model.roster import Roster
from badam_satti._model.secrets import PILE, UNSEEN, each_secret
from badam_satti._model.turn import Step, Turn

# A move's code is its index. No seat is as high as PASSED, so a search for it finds only passes.
PASSED, FACE_DOWN, RESIGNED = range(PACK, PACK + 3)
ON_EXTRA_TURN = 64  # added to the move's index


def entry(seat: int, code: int) -> bytes:
    return bytes((seat, code))


ENTRIES = tuple([entry(seat, code) for code in range(len(MOVES))] for seat in range(PACK))
"""The entry of each ordinary turn, by the seat and the move's index."""


@cache  # bounded by seats times codes
def _turn(seat: int, code: int) -> Turn:
    if code in (FACE_DOWN, RESIGNED):
        return Turn(seat, PASS, resigned=code == RESIGNED)
    return Turn(seat, MOVES[code % ON_EXTRA_TURN], extra=code >= ON_EXTRA_TURN)


def decode(log: bytes, secrets: bytes, roster: Roster) -> tuple[Turn, ...]:
    seats, codes = log[::2], log[1::2]
    turns = list(map(_turn, seats, codes))
    at = -1
    for giver, taker, card in each_secret(secrets):
        at = codes.index(FACE_DOWN, at + 1)
        step, to = (Step.DISCARD, None) if taker == PILE else (Step.GIVE, taker)
        turns[at] = Turn(giver, MOVES[card], step=step, to=to, hidden=card == UNSEEN)
    for seat, cards in roster.eliminated:
        at = seats.rindex(seat)
        turns[at] = attrs.evolve(turns[at], laid_down=card_set(cards))
    return tuple(turns)


def passers(log: bytes) -> list[int]:
    """The seat of each pass that counts, in order."""
    return [seat for seat, code in zip(log[::2], log[1::2], strict=True) if code == PASSED]


def last_passer(log: bytes) -> int | None:
    at = log.rfind(PASSED)
    return None if at < 0 else log[at - 1]
