"""Views as data: all that a thin client draws. Reading one follows the game from the deal."""

from functools import partial

from badam_satti._inference.counting import count_for
from badam_satti._inference.following import checked_turn, follow_deal
from badam_satti._inference.onlooker import view_after
from badam_satti._model.cards import BY_BIT, Card, CardSet, Suit, card_set, faces, faces_twice
from badam_satti._model.errors import BadamSattiError
from badam_satti._model.state import Step, Turn, View, dealt_hands, seen_by, shown_by
from badam_satti._records import reading as read
from badam_satti._records.events import TURN, read_turn, write_turn
from badam_satti._records.formats import attributes, in_format, plain
from badam_satti._records.reading import NUMBERS, Fields, Reader
from badam_satti._records.variants import read_variant, write_variant
from badam_satti._rules.legal import legal_moves, moves_in


def _rows(data: object) -> dict[Suit, tuple[Card, ...]]:
    fields = Fields(data).only(*(suit.value for suit in Suit))
    return {suit: fields.read(suit.value, read.list_of(read.card)) for suit in Suit}


# Attributes of a view that follow from the deal and the history, under their own names.
_WORKED_OUT: dict[str, Reader[object]] = {
    "turn": read.optional(read.number),
    "is_extra_turn": read.flag,
    "hand": read.cards,
    "hand_sizes": NUMBERS,
    "table": read.cards,
    "rows": _rows,
    "open_cards": read.cards,
    "stranded": read.cards,
    "laid_out": read.list_of(read.cards),
    "laid_by": read.list_of(read.cards),
    "passes_left": read.optional(NUMBERS),
    "gone_out": NUMBERS,
    "eliminated": NUMBERS,
    "step": read.member(Step),
    "discards": read.cards,
    "discard_counts": NUMBERS,
    "receiver": read.optional(read.number),
    "blocked": read.optional(read.number),
    "stock_size": read.number,
    "second_rows": _rows,
}
_FACTS = "variant", "players", "seat", "dealer", "starter", "dealt_hand", "dealt_sizes"


def _dealt_hand(seen: View) -> CardSet:
    return card_set(0 if seen.seat is None else dealt_hands(seen)[seen.seat])


def write_view(seen: View) -> dict[str, object]:
    return {
        "variant": write_variant(seen.variant),
        **attributes(seen, ("players", "names", "seat", "dealer", "starter")),
        "dealt_hand": plain(_dealt_hand(seen)),
        "dealt_sizes": list(seen._deal.sizes),
        "legal_moves": plain(legal_moves(seen)),
        **attributes(seen, _WORKED_OUT),
        "history": list(map(write_turn, seen.history)),
    }


def read_view(data: object, version: int) -> View:
    keys = in_format(version, dict.fromkeys([*_FACTS, "names", *_WORKED_OUT]))
    fields = Fields(data).only(*keys, "legal_moves", "history")
    players = fields.read("players", read.number)
    seen = follow_deal(
        fields.read("variant", partial(read_variant, version=version)),
        players=read.names_of(fields, version, players) if version >= 5 else players,
        seat=fields.read("seat", read.optional(read.number)),
        hand=(hand := fields.read("dealt_hand", read.cards)),
        dealer=fields.read("dealer", read.number),
        starter=fields.read("starter", read.number),
        hand_sizes=fields.read("dealt_sizes", NUMBERS),
        laid_out=(laid_out := fields.read("laid_out", read.list_of(read.cards))),
    )
    turns = {}
    for place, item in fields.numbered("history", "move"):
        with read.at(place):
            turns[place] = read_turn(item, version)
            seen = _after_turn(seen, turns[place])
    if not count_for(seen).total:  # a deal that fits now fitted all along
        raise BadamSattiError("history: no deal allows all of these moves")
    stored = seen if version >= 5 else _as_stored(seen, [hand, *laid_out], [*turns.values()])
    for (place, told), turn in zip(turns.items(), stored.history, strict=True):
        for key in in_format(version, TURN):
            if getattr(told, key) != getattr(turn, key):
                raise read.does_not_follow(f"{place}: {key}")
    fields.confirm("dealt_hand", read.cards, _dealt_hand(stored))
    for key, reader in in_format(version, _WORKED_OUT).items():
        fields.confirm(key, reader, getattr(stored, key))
    moves = read.list_of(read.move, most=len(BY_BIT))
    fields.confirm("legal_moves", moves, moves_in(stored._legal))
    return seen


def _as_stored(seen: View, dealt: list[CardSet], turns: list[Turn]) -> View:
    """Before format 5, twins had their true names. Each shows where the record first meets it."""
    swap = 0
    for theirs, ours in zip(dealt, [_dealt_hand(seen), *seen.laid_out], strict=True):
        swap |= faces(theirs._bits ^ ours._bits)
    for told, turn in zip(turns, seen.history, strict=True):
        swap |= faces(shown_by(told) ^ shown_by(turn))
        if turn.seat == seen.seat:  # of a pair laid down at once, the plain one went first
            swap |= faces_twice(shown_by(turn))
    return seen_by(seen, seen.seat, swap)


def _after_turn(seen: View, told: Turn) -> View:
    turn = checked_turn(seen, told.move, told.seat, told.laid_down, told.resigned, told.drawn)
    if turn.laid_down and not told.laid_down:
        raise BadamSattiError("laid_down: this pass eliminates the player, so list their cards")
    return view_after(seen, turn)
