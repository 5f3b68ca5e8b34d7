"""Turns, effects and refusals as data: what a server tells its clients along the way."""

from functools import partial

from badam_satti._model.cards import PASS
from badam_satti._model.errors import BadamSattiError
from badam_satti._model.state import Step, Turn, is_draw
from badam_satti._model.values import built
from badam_satti._records import reading as read
from badam_satti._records.formats import attributes, in_format
from badam_satti._records.reading import Fields, Reader
from badam_satti._rules.history import Effects
from badam_satti._rules.refusals import Reason, Refusal

TURN: dict[str, Reader[object]] = {
    "seat": read.seat,
    "move": read.move,
    "extra": read.flag,
    "laid_down": read.cards,
    "resigned": read.flag,
    "step": read.member(Step),
    "to": read.optional(read.seat),
    "hidden": read.flag,
    "drawn": read.optional(read.card),
}


def write_turn(turn: Turn) -> dict[str, object]:
    return attributes(turn, TURN)


def read_turn(data: object, version: int) -> Turn:
    return Turn(**Fields(data).each(in_format(version, TURN)))


def read_lone_turn(data: object, version: int) -> Turn:
    """With no game to replay, a turn can only be checked against itself."""
    turn = read_turn(data, version)
    face_down, passed = turn.step is not Step.PLAY, turn.move is PASS
    draws = is_draw(turn)
    if (
        (turn.to is not None) != (turn.step is Step.GIVE)
        or (face_down and turn.hidden != passed)
        or face_down + draws + turn.extra + bool(turn.laid_down) > 1
        or (turn.drawn and (face_down or turn.hidden))
        or ((turn.laid_down or draws) and not passed)
        or (turn.resigned and not turn.laid_down)
    ):
        raise BadamSattiError("no game has such a turn: its keys contradict each other")
    return turn


_EFFECTS: dict[str, Reader[object]] = {
    **dict.fromkeys(["laid", "joined", "opened"], read.cards),
    "completed": read.list_of(read.suit),
    **dict.fromkeys(["gone_out", "eliminated"], read.list_of(read.seat)),
    **dict.fromkeys(["extra_turn", "ended"], read.flag),
}


def write_effects(effects: Effects) -> dict[str, object]:
    return {"turns": list(map(write_turn, effects.turns)), **attributes(effects, _EFFECTS)}


def read_effects(data: object, version: int) -> Effects:
    turns = read.list_of(partial(read_lone_turn, version=version), most=None)
    return built(Effects, **Fields(data).each({"turns": turns, **_EFFECTS}))


_REFUSAL: dict[str, Reader[object]] = {
    "reason": read.member(Reason),
    "message": read.text,
    "cards": read.cards,
}


def write_refusal(refusal: Refusal) -> dict[str, object]:
    return attributes(refusal, _REFUSAL)


def read_refusal(data: object, version: int) -> Refusal:
    return Refusal(**Fields(data).each(_REFUSAL))
