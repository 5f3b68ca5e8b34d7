"""What the heuristic thinks a card is worth. The weights were fitted on four-player games.

An *arm* here is a line of unplayed cards, nearest first. Each card, and each set, is bits.
"""

from collections.abc import Callable
from typing import NamedTuple

from badam_satti import OnPass, Variant
from badam_satti._model.rows import Arm

Points = Callable[[int], float]
"""What a set of cards would cost, in average cards."""


class Race(NamedTuple):
    """The worth of what lies behind a card that we could lay."""

    own_card: float
    others_card_on_the_way: float  # someone else must play it before we can go out, so start early
    others_card_beyond: float
    next_is_own: float  # nobody else can use this arm yet, so it keeps
    nothing_of_ours: float
    stop_below: float = 0  # where we may pass, the least that a card must be worth
    last_that_fits: float = 0  # on top of that, if laying it could leave us stuck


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
    return 32 * points(behind & hand) - 9 * points(behind & ~hand)


def of_discarding(card: int, ahead: int, behind: int, hand: int, points: Points) -> float:
    """A cheap card that may never be reached is best, unless it would cut off our own."""
    return (
        22 * (ahead & ~hand).bit_count()
        + 4 * (ahead & hand).bit_count()
        - 63 * points(card)
        - 19 * points(behind & hand)
        - 39 * (behind & hand).bit_count()
        - 5 * points(behind & ~hand)
    )


OF_DISCARDING_THE_LOST = 22
"""A card behind another discard costs its points whatever we do."""


def of_giving(ahead: int, behind: int, hand: int) -> float:
    """A card is as good to give as it is slow to come, unless it would then hold up our own."""
    return (
        28 * (ahead & ~hand).bit_count()
        + 14 * (ahead & hand).bit_count()
        - 14 * bool(behind & hand)
        + 2.5 * (behind & ~hand).bit_count()
    )
