"""Games as data. Reading one replays it, so every move is checked."""

import re
from functools import partial

from badam_satti._model.cards import card_set
from badam_satti._model.state import State, dealt_hands, dealt_stock
from badam_satti._model.variant import Variant
from badam_satti._records import reading as read
from badam_satti._records.formats import in_format, plain
from badam_satti._records.reading import Fields
from badam_satti._records.variants import read_variant, write_variant
from badam_satti._rules.dealing import from_hands, named_starter
from badam_satti._rules.play import apply_move, resign

_PLAY = dict.fromkeys(["names", "dealer", "starter", "hands", "stock", "moves"])


def write_play(state: State) -> dict[str, object]:
    return {
        "names": list(state.names),
        "dealer": state.dealer,
        "starter": named_starter(state),
        "hands": [plain(card_set(hand)) for hand in dealt_hands(state)],
        "stock": plain(dealt_stock(state)),
        "moves": [f"resign {t.seat}" if t.resigned else t.move.code for t in state.history],
    }


def play_keys(version: int) -> list[str]:
    return list(in_format(version, _PLAY))


def read_play(variant: Variant, fields: Fields, version: int) -> State:
    hands = fields.read("hands", read.list_of(read.cards))
    state = from_hands(
        variant,
        dict(zip(read.names_of(fields, version, len(hands)), hands, strict=True)),
        dealer=fields.read("dealer", read.number),
        starter=fields.read("starter", read.optional(read.number)),
        stock=fields.read("stock", read.list_of(read.card)) if version >= 3 else (),
    )
    for place, item in fields.numbered("moves", "move"):
        with read.at(place):
            seat = re.fullmatch("(?i)resign ([0-9]{1,3})", read.text(item))
            state = resign(state, int(seat[1])) if seat else apply_move(state, read.move(item))
    return state


def write_state(state: State) -> dict[str, object]:
    return {"variant": write_variant(state.variant), **write_play(state)}


def read_state(data: object, version: int) -> State:
    fields = Fields(data).only("variant", *play_keys(version))
    variant = fields.read("variant", partial(read_variant, version=version))
    return read_play(variant, fields, version)
