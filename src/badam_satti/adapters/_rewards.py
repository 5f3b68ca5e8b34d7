"""What a finished game is worth to a learner."""

from badam_satti import State, Variant, score
from badam_satti._model.values import Named
from badam_satti._model.variant import longest_game, prices_of


class Reward(Named):
    """What an environment gives each seat at the end of a game. More is always better."""

    WIN = "win"
    """The winner gets 1, and the others share the loss. With a tie, the sum is still 0."""
    PLACE = "place"
    """From 1 for first to -1 for last, in even steps. Seats that tie share their rewards."""
    POINTS = "points"
    """The seat's points. If the lowest score wins, they are multiplied by -1."""


def for_place(reward: Reward, players: int, place: int, tied: int) -> float:
    """The part of a reward that comes from a place. `tied` is how many seats share that place."""
    if reward is Reward.WIN:
        return ((place == 1) * players / tied - 1) / (players - 1)
    return 0 if reward is Reward.POINTS else (players + 2 - 2 * place - tied) / (players - 1)


def for_a_point(reward: Reward, variant: Variant) -> int:
    return 0 if reward is not Reward.POINTS else 1 if variant.scheme.high_wins else -1


def rewards(end: State, reward: Reward) -> list[float]:
    result, point = score(end), for_a_point(reward, end.variant)
    return [
        float(for_place(reward, end.players, place, result.places.count(place)) + point * points)
        for place, points in zip(result.places, result.points, strict=True)
    ]


def bounds(reward: Reward, variant: Variant, players: int) -> tuple[float, float]:
    """A lower and an upper bound for the rewards."""
    if reward is not Reward.POINTS:
        return for_place(reward, players, players, 1), 1
    prices = prices_of(variant)
    if prices.places is not None:
        paid = [for_a_point(reward, variant) * points for points in prices.places[:players]]
        return min(paid), max(paid)
    passes = longest_game(variant, players) * prices.per_pass + prices.last_pass
    charges = players * prices.ante + passes + prices.of_cards(variant.pack)
    return -charges if prices.sign else 0, prices.bonus + charges if prices.collects else 0
