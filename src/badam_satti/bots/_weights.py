"""What the heuristic thinks a card is worth. The weights were fitted on four-player games.

An *arm* here is a line of unplayed cards, nearest first. Each `int` that stands for cards is a
mask. The batch engine compiles the same heuristic from this file.
"""

from collections.abc import Callable
from typing import NamedTuple

from badam_satti import OnPass, Variant
from badam_satti._model.rows import Arm

Points = Callable[[int], float]
"""What a set of cards would cost, where an average card costs 1."""


class Race(NamedTuple):
    """The weights for the cards behind a card that we could play."""

    own_card: float
    others_card_on_the_way: float  # it must be played before ours, so we should start early
    others_card_beyond: float  # it comes after our last card in the arm
    next_is_own: float  # nobody else can use this arm yet, so there is no hurry
    nothing_of_ours: float  # for an arm in which we hold no card
    stop_below: float = 0  # where we may pass, we pass if the best card is worth less than this
    last_that_fits: float = 0  # added to `stop_below` if playing the card could leave us stuck


_CLASSIC = Race(8, 7, -4, -4, -16)
_SEVERAL_CARDS = Race(26, 23, -4, 1, -20, 97, 20)
_BY_COST = {
    OnPass.DISCARD: Race(25, 14, -20, 1, -25),
    OnPass.GIFT: Race(20, -10, -8, 1, -23, 32, 46),
    OnPass.BLOCK: Race(17, 20, -6, 2, -17, 29, 38),
}


def race_for(variant: Variant) -> Race:
    return _BY_COST.get(variant.on_pass, _SEVERAL_CARDS if variant.several_cards else _CLASSIC)


def of_opening(race: Race, arm: Arm, hand: int) -> float:
    """The worth of opening one arm."""
    if not (hand := hand & sum(arm)):
        return race.nothing_of_ours + race.others_card_beyond * len(arm)
    reach = max(distance for distance, card in enumerate(arm, 1) if card & hand)
    own = hand.bit_count()
    return (
        race.own_card * own
        + race.others_card_on_the_way * (reach - own)
        + race.others_card_beyond * (len(arm) - reach)
        + (race.next_is_own if arm[0] & hand else 0)
    )


def of_points_opened(behind: int, hand: int, points: Points) -> float:
    """In a discard game, each card that gets played saves its holder some points."""
    return 32 * points(behind & hand) - 9 * points(behind & ~hand)


def of_discarding(card: int, ahead: int, behind: int, hand: int, points: Points) -> float:
    """It is best to discard a cheap card that must wait long, with none of ours behind it."""
    return (
        22 * (ahead & ~hand).bit_count()
        + 4 * (ahead & hand).bit_count()
        - 63 * points(card)
        - 19 * points(behind & hand)
        - 39 * (behind & hand).bit_count()
        - 5 * points(behind & ~hand)
    )


OF_DISCARDING_THE_LOST = 22
"""The worth of discarding a card that is behind a discard. We must pay for it in any case."""


def of_giving(ahead: int, behind: int, hand: int) -> float:
    """It is best to give a card that must wait long, with none of ours behind it."""
    return (
        28 * (ahead & ~hand).bit_count()
        + 14 * (ahead & hand).bit_count()
        - 14 * bool(behind & hand)
        + 2.5 * (behind & ~hand).bit_count()
    )
