"""What both ways of counting use: packed cases, and a limit on how many of them are kept.

A *case* is all that the rest of a count depends on, such as how many cards each hand still needs.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from itertools import count
from random import Random

from badam_satti._model.errors import BadamSattiError

MOST_CASES = 250_000  # after any one step

Cases = dict[int, int]  # each case, packed, with the number of ways to reach it


class Packing:
    """Keeps a count for each key, all side by side in one int, like the digits of a number.

    Adding or multiplying such ints does the same to all of their counts at once. With tuples of
    counts instead, the slowest `odds` at eight players takes about six times as long.
    """

    def __init__(self, largest: int) -> None:
        bits = largest.bit_length()
        self._all_ones = (1 << bits) - 1
        self._start: dict[Hashable, int] = defaultdict(count(step=bits).__next__)

    def one(self, key: Hashable) -> int:
        """A count of 1 for this key, and of 0 for the others."""
        return 1 << self._start[key]

    def whole(self, key: Hashable) -> int:
        """A mask that keeps only this key's count."""
        return self._all_ones << self._start[key]

    def read(self, packed: int, key: Hashable) -> int:
        return packed >> self._start[key] & self._all_ones


def count_with_limit(count: Callable[[int], bool], most: int) -> None:
    """Count, and keep at most this many cases. `count` says whether its answer can be used.

    It can't if no case lasts to the end, as a dropped one might have. We then try with more cases.
    """
    while not count(most):
        most *= 4
        if most > MOST_CASES:
            raise BadamSattiError("this view has too many hidden cards to work through")


def cases_to_keep(cases: Cases, most: int, rng: Random) -> dict[int, int]:
    """Drop unlikely cases at random, to keep the count quick. Return a weight for each one kept.

    A case that had one chance in n of being kept counts n times. So the count is right on average.
    """
    enough = sum(cases.values()) // most + 1  # a case with this many ways is always kept
    weights = {case: (enough + ways - 1) // ways for case, ways in cases.items()}
    return {case: weight for case, weight in weights.items() if rng.random() * weight < 1}


def weighted(by_case: dict[int, int], weights: dict[int, int]) -> dict[int, int]:
    return {case: by_case[case] * weight for case, weight in weights.items()}
