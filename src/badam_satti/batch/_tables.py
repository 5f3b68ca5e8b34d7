"""A variant as one record of numbers and tables. The core's own functions fill the tables."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from badam_satti import BadamSattiError, End, OnPass, Variant
from badam_satti._extras import check_one_pack
from badam_satti._model.cards import PACK, RANKS, indexes
from badam_satti._model.rows import Row, Rows, rows_of
from badam_satti._model.variant import changed_fields, play_order, prices_of
from badam_satti._rules.dealing import dealt_singly, first_to_move
from badam_satti.adapters._rewards import Reward, for_a_point, for_place
from badam_satti.batch._compiling import Array
from badam_satti.batch._records import NOBODY, PATTERNS, whole_numbers

# Add a field here when the engine can play it. Until then, a variant that uses it is refused.
COMPILED = frozenset(
    {"ranks", "start_rank", "opening", "opening_suit", "forced_play", "sevens_first", "end"}
    | {"direction", "min_players", "max_players", "scoring", "build_order", "wrap", "pass_limit"}
    | {"extra_turn", "several_cards", "on_pass", "hand_size"}
)

RULEBOOK = np.dtype(
    [
        # The deal
        *whole_numbers("players cards stock_size laid_out"),
        ("deck", np.uint8, PACK),  # the cards of the pack, as actions
        ("dealt_to", np.int64, PACK),  # by place in the deck, the seat that gets that card
        *whole_numbers("starter starts"),  # a fixed seat, or else the first to hold one of `starts`
        # The play
        *whole_numbers(
            "pack leads priority_cards extra_turn_cards must_lead forced_play play_out autoreset"
        ),
        *whole_numbers("discards gifts blocks draws pass_limit"),  # no limit is -1
        ("after", np.int64, PACK),  # by seat, the next seat in the direction of play
        ("before", np.int64, PACK),
        ("fits", np.uint16, PATTERNS),  # by the pattern on the table
        ("stranded", np.uint16, PATTERNS),
        # The score and the reward
        *whole_numbers("ante per_pass last_pass own bonus collects ranks_by_charge"),
        ("charge", np.int32, PATTERNS),  # by the pattern that is left in a hand
        ("place_points", np.int64, PACK + 1),
        ("point_reward", np.int64),
        ("place_reward", np.float64, (PACK + 1, PACK + 1)),  # by place, and how many share it
    ],
    align=True,
)


def rules_of(variant: Variant, players: int, reward: Reward, autoreset: bool) -> Array:
    check_one_pack(variant)
    if unknown := ", ".join(sorted(changed_fields(variant).keys() - COMPILED)):
        raise BadamSattiError(f"the batch engine can't play {unknown}; use rules without it")
    rows = rows_of(variant)
    if (rows.pack - rows.laid_out).bit_count() < (1 if variant.end is End.PLAY_OUT else players):
        raise BadamSattiError(
            "laying the sevens out ends every such game before its first move; use more ranks"
        )
    parts = _deal(rows, players) | _play(rows, players) | _score(variant, players, reward)
    return filled(RULEBOOK, parts | {"autoreset": autoreset})


def filled(kind: np.dtype[np.void], values: Mapping[str, object]) -> Array:
    """An array of one record. A table that is smaller than its field fills the start of it."""
    record: Array = np.zeros(1, kind)
    for name, value in values.items():
        table = np.asarray(value)
        record[name][0, *map(slice, table.shape)] = table
    return record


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
        "deck": deck,
        "dealt_to": dealt_to,
        "starter": NOBODY if starter is None else starter,
        "starts": sum(1 << card for card in starts),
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
        "after": [order[0] for order in orders],
        "before": [order[-2] for order in orders],
        **_by_pattern(rows.each[0]),
    }


@lru_cache(maxsize=32)
def _by_pattern(clubs: Row) -> dict[str, Array]:
    patterns = [down & clubs.cards for down in range(PATTERNS)]
    return {
        "fits": np.array([clubs.fitting[down] for down in patterns], np.uint16),
        "stranded": np.array([clubs.stranded[down] for down in patterns], np.uint16),
    }


def _score(variant: Variant, players: int, reward: Reward) -> dict[str, object]:
    prices, up_to_all = prices_of(variant), range(players + 1)
    by_place = prices.places is not None  # the places then go by how many cards are left
    values = (1,) * RANKS if by_place else prices.cards or (0,) * RANKS
    has_rank = np.arange(PATTERNS)[:, None] >> np.arange(RANKS) & 1
    return {
        "ante": prices.ante,
        "per_pass": prices.per_pass,
        "last_pass": prices.last_pass,
        "own": prices.sign,
        "bonus": prices.bonus,
        "collects": prices.collects is not None,
        "ranks_by_charge": by_place or prices.sign != 0,
        "charge": has_rank @ np.array(values),
        "place_points": [0, *(prices.places or ())[:players]],
        "point_reward": for_a_point(reward, variant),
        "place_reward": [
            [place and tied and for_place(reward, players, place, tied) for tied in up_to_all]
            for place in up_to_all
        ],
    }
