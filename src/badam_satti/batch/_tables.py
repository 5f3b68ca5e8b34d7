"""A variant, and a state, in the kernel's terms. Every table comes from the core's functions."""

from functools import lru_cache
from typing import Any

import numpy as np

from badam_satti import (
    BadamSattiError,
    End,
    OnPass,
    State,
    Step,
    Variant,
)
from badam_satti._model.cards import RANKS, indexes
from badam_satti._model.rows import Row, rows_of
from badam_satti._model.scores import Prices
from badam_satti._model.variant import changed_fields, play_order, prices_of
from badam_satti._model.words import listed
from badam_satti._rules import internals as core
from badam_satti._rules.dealing import dealt_singly, first_to_move
from badam_satti.adapters._rewards import Reward, for_a_point, for_place
from badam_satti.batch._kernel import DISCARDING, GIVING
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
    rows, seats = rows_of(variant), range(players)
    laid_out = rows.laid_out
    if (rows.pack - laid_out).bit_count() < (1 if variant.end is End.PLAY_OUT else players):
        raise BadamSattiError("laying the sevens out ends every such game, so none can be stepped")
    deck = [1 << index for index in indexes(rows.pack)]
    piles = dealt_singly(variant, range(len(deck)), players, 0)
    starter = first_to_move(rows, [0] * players, 0)
    orders = [play_order(variant, players, seat) for seat in seats]
    fits, stranded = _by_pattern(rows.each[0])
    numbers: dict[str, Any] = {
        **{name: getattr(rows, name) for name in ("pack", "leads", "go_first", "go_again")},
        "must_lead": rows.must_lead,
        "forced_play": variant.forced_play,
        "play_out": variant.end is End.PLAY_OUT,
        "players": players,
        "cards": len(deck),
        "laid_out": laid_out,
        # The starter is a fixed seat, or else the first to hold one of `starts`.
        "starter": -1 if starter is None else starter,
        "starts": sum(c for c in deck if first_to_move(rows, [c, 0], 0) is not None),
        "pass_limit": -1 if variant.pass_limit is None else variant.pass_limit,
        "discards": variant.on_pass is OnPass.DISCARD,
        "gifts": variant.on_pass is OnPass.GIFT,
        "blocks": variant.on_pass is OnPass.BLOCK,
        "appended": variant.on_pass is not OnPass.NOTHING,
        "deck": list(indexes(rows.pack)),
        "dealt_to": [seat for at in range(len(deck)) for seat in seats if at in piles[seat]],
        "after": [order[0] for order in orders],
        "before": [order[-2] for order in orders],
        "fits": fits,
        "stranded": stranded,
        "point": for_a_point(reward, variant),
        **_tariff(prices_of(variant), players),
    }
    rules = np.zeros(1, RULES)
    for name, value in numbers.items():
        rules[name][(0, slice(np.size(value))) if np.ndim(value) else 0] = value
    for place in range(1, players + 1):
        paid = [for_place(reward, players, place, tied) for tied in range(1, players + 1)]
        rules["by_place"][0, place, 1 : players + 1] = paid
    return rules


@lru_cache(maxsize=32)
def _by_pattern(clubs: Row) -> tuple[Array, Array]:
    """What fits, and what is stranded, for each set of one suit's cards on the table."""
    patterns = [down & clubs.cards for down in range(PATTERNS)]
    fits, stranded = map(clubs.fitting, patterns), map(clubs.stranded, patterns)
    return np.fromiter(fits, np.uint16), np.fromiter(stranded, np.uint16)


def _tariff(prices: Prices, players: int) -> dict[str, object]:
    by_place = prices.places is not None
    values = (1,) * RANKS if by_place else prices.cards or (0,) * RANKS  # places go by cards left
    held = np.arange(PATTERNS)[:, None] >> np.arange(RANKS) & 1
    return {
        **{name: getattr(prices, name) for name in ("ante", "per_pass", "last_pass")},
        "charge": held @ np.array(values),
        "own": prices.own,
        "bonus": prices.bonus,
        "collects": prices.collects is not None,
        "rank_by": by_place or prices.own != 0,
        "for_place": [0, *(prices.places or ())[:players]],
    }


def records_of(state: State) -> tuple[Array, Array]:
    """The game's record, all but its luck, and its seats'."""
    game, seats, history = np.zeros((), GAME), np.zeros(state.players, SEAT), state.history
    passed = core.last_to_pass(state)
    for name, value in {
        "table": core.mask_of(state.table),
        "open": core.mask_of(state.open_cards),
        "legal": core.legal_now(state),
        "turn": state.turn,
        "phase": {Step.DISCARD: DISCARDING, Step.GIVE: GIVING}.get(state.step, state.is_extra_turn),
        "passes_in_row": core.passes_in_row(state),
        "last_passer": -1 if passed is None else passed,
        "dealer": state.dealer,
        "gone_out": len(state.gone_out),
        "eliminated": len(state.eliminated),
        "given": True,
    }.items():
        game[name] = value
    hands = zip(state.hands, state.laid_by, strict=True)
    seats["cards"] = [core.mask_of(held | laid) for held, laid in hands]
    seats["lacks"] = core.known_lacks(state)
    seats["put_down"] = [core.put_down(state, seat) for seat in range(state.players)]
    seats["passes"] = core.passes_made(state)
    seats["passes_left"] = state.passes_left or 0
    for turn in history:
        if turn.laid_down:
            seats["laid_down"][turn.seat] = core.mask_of(turn.laid_down)
    for sign, leavers in ((1, state.gone_out), (-1, state.eliminated)):
        for order, seat in enumerate(leavers, 1):
            seats["finish"][seat] = sign * order
    return game, seats
