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
    own_points: float = 0
    others_points: float = 0
    furthest_points: float = 0  # of our last card in the arm
    # For the card's own points, times the danger that the game ends while we still hold it
    points_in_danger: float = 0

    # Passing by choice
    stop_below: float = 0  # we pass if the best card is worth less than this
    last_that_fits: float = 0  # added to `stop_below` if playing the card could leave us stuck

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


_CLASSIC = Weights(8, 7, -4, -4, -16)
_SEVERAL_CARDS = Weights(26, 23, -4, 1, -20, stop_below=97, last_that_fits=20)
_BY_COST = {
    OnPass.DISCARD: Weights(25, 14, -20, 1, -25, own_points=32, others_points=-9),
    OnPass.GIFT: Weights(20, -10, -8, 1, -23, stop_below=32, last_that_fits=46),
    OnPass.BLOCK: Weights(17, 20, -6, 2, -17, stop_below=29, last_that_fits=38),
}


# tests/benchmarks/fitting.py fits these to the lead.
_FOR_POINTS = Weights(33, 25, -7, 1, -8, 42, -18, 22, 42, stop_below=60, last_that_fits=30)
_FOR_POINTS_BY_COST = {
    OnPass.DISCARD: Weights(32, 15, -9, -6, -39, 29, -17, 23, -12)._replace(
        discard_others_ahead=30,
        discard_own_ahead=13,
        discard_points=-64,
        discard_own_points=-5,
        discard_own_behind=-53,
        discard_others_points=15,
    ),
    OnPass.GIFT: Weights(43, -6, -2, -2, -26, 5, -12, 12, 32)._replace(
        stop_below=41,
        last_that_fits=53,
        give_others_ahead=35,
        give_own_ahead=30,
        give_any_own_behind=-3,
        give_others_behind=-2,
    ),
}


def weights_for(variant: Variant, aim: Aim) -> Weights:
    usual = _SEVERAL_CARDS if variant.several_cards else _CLASSIC
    # Under other schemes the lead comes from going out early, and fitting gains next to nothing.
    # With several cards in a turn, what it gains against the heuristic it loses against others.
    if aim is Aim.POINTS and isinstance(variant.scheme, CardPoints) and not variant.several_cards:
        return _FOR_POINTS_BY_COST.get(variant.on_pass, _FOR_POINTS)
    return _BY_COST.get(variant.on_pass, usual)
