"""A variant as one record of numbers and tables. The core's own functions fill the tables."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import ArrayLike

from badam_satti import BadamSattiError, End, OnPass, Variant
from badam_satti._extras import check_one_pack
from badam_satti._model.cards import PACK, RANKS, indexes
from badam_satti._model.rows import Row, Rows, rows_of
from badam_satti._model.variant import play_order, prices_of
from badam_satti._rules.dealing import dealt_singly, first_to_move
from badam_satti.adapters._rewards import Reward, for_a_point, for_place
from badam_satti.batch._compiling import Array
from badam_satti.batch._records import NOBODY, PATTERNS


def rules_of(variant: Variant, players: int, reward: Reward, autoreset: bool) -> Array:
    rows = rows_of(check_one_pack(variant))
    if (rows.pack - rows.laid_out).bit_count() < (1 if variant.end is End.PLAY_OUT else players):
        raise BadamSattiError(
            "laying the sevens out ends every such game before its first move; use more ranks"
        )
    parts = _deal(rows, players) | _play(rows, players) | _score(variant, players, reward)
    return record_of(parts | {"autoreset": autoreset})


def record_of(values: dict[str, object]) -> Array:
    """An array of one record, with a field for each value. Whole numbers and flags take 64 bits."""
    arrays = [np.asarray(v, np.int64 if isinstance(v, int) else None) for v in values.values()]
    fields = [(name, each.dtype, each.shape) for name, each in zip(values, arrays, strict=True)]
    return np.array([tuple(arrays)], _dtype(*fields))


@cache  # at each call, Numba compares a new dtype with the one that it knows: a tenth of a step
def _dtype(*fields: tuple[str, Array, tuple[int, ...]]) -> Array:
    return np.dtype(list(fields), align=True)


def _padded(table: ArrayLike, kind: type = np.int64) -> Array:
    """A table by seat, place or card has one size for all rules, so Numba compiles only once."""
    small: Array = np.asarray(table, kind)
    return np.pad(small, [(0, PACK + 1 - length) for length in small.shape])


def _deal(rows: Rows, players: int) -> dict[str, object]:
    deck = list(indexes(rows.pack))
    piles = dealt_singly(rows.variant, range(len(deck)), players, 0)
    dealt_to = [seat for at in range(len(deck)) for seat, pile in enumerate(piles) if at in pile]
    starter = first_to_move(rows, [0] * players, 0)
    starts = [card for card in deck if first_to_move(rows, [1 << card, 0], 0) is not None]
    return {
        "players": players,
        "cards": len(deck),
        "stock_size": len(deck) - len(dealt_to),
        "laid_out": rows.laid_out,
        "deck": _padded(deck, np.uint8),  # the cards of the pack, as actions
        "dealt_to": _padded(dealt_to),  # by place in the deck, the seat that gets that card
        "starter": NOBODY if starter is None else starter,
        "starts": sum(1 << card for card in starts),  # with no starter, who holds one begins
    }


def _play(rows: Rows, players: int) -> dict[str, object]:
    variant = rows.variant
    orders = [play_order(variant, players, seat) for seat in range(players)]
    return {
        "pack": rows.pack,
        "leads": rows.leads,
        "priority_cards": rows.priority_cards,
        "extra_turn_cards": rows.extra_turn_cards,
        "must_lead": rows.must_lead,
        "forced_play": variant.forced_play,
        "play_out": variant.end is End.PLAY_OUT,
        "discards": variant.on_pass is OnPass.DISCARD,
        "gifts": variant.on_pass is OnPass.GIFT,
        "blocks": variant.on_pass is OnPass.BLOCK,
        "draws": variant.on_pass is OnPass.DRAW,
        "pass_limit": -1 if variant.pass_limit is None else variant.pass_limit,
        "after": _padded([order[0] for order in orders]),  # by seat, the next one to play
        "before": _padded([order[-2] for order in orders]),
        **_by_pattern(rows.each[0]),
    }


@lru_cache(maxsize=32)  # making these takes longer than all the rest of a new engine
def _by_pattern(clubs: Row) -> dict[str, Array]:
    """Tables by the pattern that is on the table."""
    patterns = [down & clubs.cards for down in range(PATTERNS)]
    return {
        "fits": np.array([clubs.fitting(down) for down in patterns], np.uint16),
        "stranded": np.array([clubs.stranded(down) for down in patterns], np.uint16),
    }


def _score(variant: Variant, players: int, reward: Reward) -> dict[str, object]:
    prices, up_to_all = prices_of(variant), range(players + 1)
    by_place = prices.places is not None  # the places then go by how many cards are left
    values = (1,) * RANKS if by_place else prices.cards or (0,) * RANKS
    has_rank = np.arange(PATTERNS)[:, None] >> np.arange(RANKS) & 1
    by_place_and_ties = [
        [place and tied and for_place(reward, players, place, tied) for tied in up_to_all]
        for place in up_to_all
    ]
    return {
        "ante": prices.ante,
        "per_pass": prices.per_pass,
        "last_pass": prices.last_pass,
        "own": prices.sign,
        "bonus": prices.bonus,
        "collects": prices.collects is not None,
        "ranks_by_charge": by_place or prices.sign != 0,
        "charge": (has_rank @ values).astype(np.int32),  # by the pattern that is left in a hand
        "place_points": _padded([0, *(prices.places or ())[:players]]),
        "point_reward": for_a_point(reward, variant),
        "place_reward": _padded(by_place_and_ties, np.float64),
    }
