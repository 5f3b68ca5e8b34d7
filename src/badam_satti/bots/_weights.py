"""What the heuristic thinks a card is worth. The weights were fitted on four-player games.

A card's value is a sum. Each weight is multiplied by a number of cards, or by their points, where
an average card costs 1. The batch engine reads the same weights.
"""

from typing import NamedTuple

from badam_satti import CardPoints, OnPass, Variant
from badam_satti._model.values import Named


class Aim(Named):
    """What `SearchBot` plays for, and what `mistakes` judges by."""

    WIN = "win"
    """First place. A shared first place counts as a part of a win."""
    POINTS = "points"
    """The *lead* in points, as in a match: how much better than the others' mean a score is."""


class Weights(NamedTuple):
    """`own` is the mover's, and `others` is the rest. `_facts` says what *behind* means."""

    # Playing a card: for each arm that is behind it
    own_card: float
    others_card_on_the_way: float  # it must be played before ours, so we should start early
    others_card_beyond: float  # it comes after our last card in the arm
    next_is_own: float  # nobody else can use this arm yet, so there is no hurry
    nothing_of_ours: float  # for an arm in which we hold no card
    own_points: float
    others_points: float
    furthest_points: float  # of our last card in the arm
    # For the card's own points, times the danger that the game ends while we still hold it
    points_in_danger: float

    # Passing by choice
    stop_below: float  # we pass if the best card is worth less than this
    last_that_fits: float  # added to `stop_below` if playing the card could leave us stuck

    # Discarding: the best card is cheap, must wait long, and has none of ours behind it
    discard_others_ahead: float = 22
    discard_own_ahead: float = 4
    discard_points: float = -63
    discard_own_points: float = -19
    discard_own_behind: float = -39
    discard_others_points: float = -5
    discard_lost: float = 22  # the whole value of a card behind a discard, as we pay for it anyway

    # Giving: the best card must wait long, and has none of ours behind it
    give_others_ahead: float = 28
    give_own_ahead: float = 14
    give_any_own_behind: float = -14
    give_others_behind: float = 2.5


# Each column is one set of weights. tests/benchmarks/fitting.py fits those for points to the lead.
_TABLE = {
    #                          To win a game                           For points
    #                          classic several discard    gift   block classic discard    gift
    "own_card":               (      8,     26,     25,     20,     17,     33,     32,     43),
    "others_card_on_the_way": (      7,     23,     14,    -10,     20,     25,     15,     -6),
    "others_card_beyond":     (     -4,     -4,    -20,     -8,     -6,     -7,     -9,     -2),
    "next_is_own":            (     -4,      1,      1,      1,      2,      1,     -6,     -2),
    "nothing_of_ours":        (    -16,    -20,    -25,    -23,    -17,     -8,    -39,    -26),
    "own_points":             (      0,      0,     32,      0,      0,     42,     29,      5),
    "others_points":          (      0,      0,     -9,      0,      0,    -18,    -17,    -12),
    "furthest_points":        (      0,      0,      0,      0,      0,     22,     23,     12),
    "points_in_danger":       (      0,      0,      0,      0,      0,     42,    -12,     32),
    "stop_below":             (      0,     97,      0,     32,     29,     60,      0,     41),
    "last_that_fits":         (      0,     20,      0,     46,     38,     30,      0,     53),
}  # fmt: skip
_CLASSIC, _SEVERAL_CARDS, _DISCARD, _GIFT, _BLOCK, _POINTS, _DISCARD_POINTS, _GIFT_POINTS = (
    Weights(**dict(zip(_TABLE, each, strict=True))) for each in zip(*_TABLE.values(), strict=True)
)
_BY_COST = {OnPass.DISCARD: _DISCARD, OnPass.GIFT: _GIFT, OnPass.BLOCK: _BLOCK}
_POINTS_BY_COST = {
    OnPass.DISCARD: _DISCARD_POINTS._replace(
        discard_others_ahead=30,
        discard_own_ahead=13,
        discard_points=-64,
        discard_own_points=-5,
        discard_own_behind=-53,
        discard_others_points=15,
    ),
    OnPass.GIFT: _GIFT_POINTS._replace(
        give_others_ahead=35, give_own_ahead=30, give_any_own_behind=-3, give_others_behind=-2
    ),
}


def weights_for(variant: Variant, aim: Aim) -> Weights:
    # Under other schemes the lead comes from going out early, and fitting gains next to nothing.
    # With several cards in a turn, what it gains against the heuristic it loses against others.
    if aim is Aim.POINTS and isinstance(variant.scheme, CardPoints) and not variant.several_cards:
        return _POINTS_BY_COST.get(variant.on_pass, _POINTS)
    return _BY_COST.get(variant.on_pass, _SEVERAL_CARDS if variant.several_cards else _CLASSIC)
