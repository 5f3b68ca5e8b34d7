"""Games as data. Reading one replays it, so every move is checked."""

import re
from functools import partial

from badam_satti._model.cards import card_set
from badam_satti._model.options import Opening
from badam_satti._model.state import State, dealt_hands
from badam_satti._model.variant import Variant
from badam_satti._records import reading as read
from badam_satti._records.formats import plain
from badam_satti._records.reading import Fields
from badam_satti._records.variants import read_variant, write_variant
from badam_satti._rules.dealing import from_hands
from badam_satti._rules.play import apply_move, resign

PLAY_KEYS = "dealer", "starter", "hands", "moves"


def write_play(state: State) -> dict[str, object]:
    return {
        "dealer": state.dealer,
        "starter": state.starter if state.variant.opening is Opening.ANY_HOLDER else None,
        "hands": [plain(card_set(hand)) for hand in dealt_hands(state)],
        "moves": [f"resign {t.seat}" if t.resigned else t.move.code for t in state.history],
    }


def read_play(variant: Variant, fields: Fields) -> State:
    state = from_hands(
        variant,
        fields.read("hands", read.list_of(read.cards)),
        dealer=fields.read("dealer", read.number),
        starter=fields.read("starter", read.optional(read.number)),
    )
    for place, item in fields.numbered("moves", "move"):
        with read.at(place):
            seat = re.fullmatch("(?i)resign ([0-9]{1,3})", read.text(item))
            state = resign(state, int(seat[1])) if seat else apply_move(state, read.move(item))
    return state


def write_state(state: State, version: int) -> dict[str, object]:
    return {"variant": write_variant(state.variant, version), **write_play(state)}


def read_state(data: object, version: int) -> State:
    fields = Fields(data).only("variant", *PLAY_KEYS)
    return read_play(fields.read("variant", partial(read_variant, version=version)), fields)
