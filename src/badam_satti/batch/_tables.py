"""A variant, and a state, in the kernel's terms. Every table comes from the core's functions."""

from functools import lru_cache
from typing import Any

import numpy as np

from badam_satti import (
    BadamSattiError,
    CardPoints,
    OnPass,
    PlacePoints,
    Scheme,
    State,
    Variant,
    WinnerCollects,
)
from badam_satti._model.cards import RANKS, indexes
from badam_satti._model.layout import Shape, layout_of, next_in_row, stranded_in_row
from badam_satti._model.variant import changed_fields, play_order
from badam_satti._model.words import listed
from badam_satti._rules import internals as core
from badam_satti._rules.dealing import dealt_singly, first_to_move, laid_out_from
from badam_satti.adapters._rewards import Reward, for_a_point, for_place
from badam_satti.batch._records import GAME, PATTERNS, RULES, SEAT

Array = np.ndarray[tuple[int, ...], np.dtype[Any]]

# A field joins this once the kernel follows it. Until then, a variant that uses it is refused.
COMPILED = frozenset(
    {"ranks", "start_rank", "opening", "opening_suit", "forced_play", "sevens_first", "end"}
    | {"direction", "min_players", "max_players", "scoring", "build_order", "wrap", "pass_limit"}
    | {"extra_turn", "several_cards", "on_pass"}
)


def rules_of(variant: Variant, players: int, reward: Reward) -> Array:
    if unknown := changed_fields(variant).keys() - COMPILED:
        raise BadamSattiError(f"the batch engine can't play {listed(sorted(unknown))}; drop it")
    layout, seats = layout_of(variant), range(players)
    laid_out = laid_out_from(layout, layout.pack)
    if (layout.pack - laid_out).bit_count() < (1 if layout.play_out else players):
        raise BadamSattiError("laying the sevens out ends every such game, so none can be stepped")
    deck = [1 << index for index in indexes(layout.pack)]
    piles = dealt_singly(variant, range(len(deck)), players, 0)
    starter = first_to_move(layout, [0] * players, 0)
    orders = [play_order(variant, players, seat) for seat in seats]
    fits, stranded = _rows(layout.shape)
    numbers: dict[str, Any] = {
        **{name: getattr(layout, name) for name in ("pack", "leads", "go_first", "go_again")},
        **{name: getattr(layout, name) for name in ("must_lead", "forced_play", "play_out")},
        "players": players,
        "cards": len(deck),
        "laid_out": laid_out,
        # The starter is a fixed seat, or else the first to hold one of `starts`.
        "starter": -1 if starter is None else starter,
        "starts": sum(c for c in deck if first_to_move(layout, [c, 0], 0) is not None),
        "pass_limit": -1 if variant.pass_limit is None else variant.pass_limit,
        "discards": layout.discards,
        "gifts": variant.on_pass is OnPass.GIFT,
        "blocks": layout.blocks,
        "appended": variant.on_pass is not OnPass.NOTHING,
        "deck": list(indexes(layout.pack)),
        "dealt_to": [seat for at in range(len(deck)) for seat in seats if at in piles[seat]],
        "after": [order[0] for order in orders],
        "before": [order[-2] for order in orders],
        "fits": fits,
        "stranded": stranded,
        "point": for_a_point(reward, variant),
        **_tariff(variant.scheme, players),
    }
    rules = np.zeros(1, RULES)
    for name, value in numbers.items():
        rules[name][(0, slice(np.size(value))) if np.ndim(value) else 0] = value
    for place in range(1, players + 1):
        paid = [for_place(reward, players, place, tied) for tied in range(1, players + 1)]
        rules["by_place"][0, place, 1 : players + 1] = paid
    return rules


@lru_cache(maxsize=32)
def _rows(shape: Shape) -> tuple[Array, Array]:
    unused = ~(shape.seven + sum(shape.low) + sum(shape.high))
    tables = (
        [0 if row & unused else rule(shape, row) for row in range(PATTERNS)]
        for rule in (next_in_row, stranded_in_row)
    )
    return np.array(next(tables), np.uint16), np.array(next(tables), np.uint16)


def _tariff(scheme: Scheme, players: int) -> dict[str, object]:
    """Every scheme as one sum.

    A seat's *charge* is its ante, its passes and its cards. It scores `own` times that, and what
    its place is worth. The winner also scores `bonus`, and `collects` times all the charges.
    """
    prices: dict[str, object]
    values = [1] * RANKS
    if isinstance(scheme, CardPoints):
        values, prices = list(scheme.values), {"own": 1, "last_pass": scheme.last_pass}
    elif isinstance(scheme, PlacePoints):
        prices = {"for_place": [0, *(scheme.table or range(players))[:players]]}
    elif isinstance(scheme, WinnerCollects):
        prices = {"own": -scheme.others_lose, "rank_by": scheme.others_lose}
        prices |= {"bonus": scheme.bonus, "collects": 1}
    else:
        values = [scheme.per_card] * RANKS
        prices = {"own": -1, "collects": 1, "ante": scheme.ante, "per_pass": scheme.per_pass}
    held = np.arange(PATTERNS)[:, None] >> np.arange(RANKS) & 1
    return {"rank_by": 1, "charge": held @ np.array(values), **prices}


def records_of(state: State) -> tuple[Array, Array]:
    """The game's record, all but its luck, and its seats'."""
    game, seats, history = np.zeros((), GAME), np.zeros(state.players, SEAT), state.history
    passed = core.passed_last(state)
    for name, value in {
        "table": core.bits_of(state.table),
        "open": core.bits_of(state.open_cards),
        "legal": core.legal_now(state),
        "turn": state.turn,
        "phase": core.phase(state),
        "passes_in_row": core.passes_in_row(state),
        "last_passer": -1 if passed is None else passed,
        "dealer": state.dealer,
        "gone_out": len(state.gone_out),
        "eliminated": len(state.eliminated),
        "given": True,
    }.items():
        game[name] = value
    hands = zip(state.hands, state.laid_by, strict=True)
    seats["cards"] = [core.bits_of(held | laid) for held, laid in hands]
    seats["lacks"] = core.known_lacks(state)
    seats["put_down"] = [core.put_down(state, seat) for seat in range(state.players)]
    seats["passes"] = core.passes_made(state)
    seats["passes_left"] = state.passes_left or 0
    for turn in history:
        if turn.laid_down:
            seats["laid_down"][turn.seat] = core.bits_of(turn.laid_down)
    for sign, leavers in ((1, state.gone_out), (-1, state.eliminated)):
        for order, seat in enumerate(leavers, 1):
            seats["finish"][seat] = sign * order
    return game, seats
