"""The result of a game."""

from collections.abc import Sequence

import attrs

from badam_satti._model.values import Named, built, made_by
from badam_satti._model.words import counted


class Source(Named):
    """Where some of a seat's points came from."""

    CARDS_LEFT = "cards_left"
    """The seat's own cards, held at the end or laid down on elimination or resigning."""
    LAST_PASS = "last_pass"
    """Being the last to pass."""
    PLACE = "place"
    """The seat's place."""
    BONUS = "bonus"
    """Going out."""
    OTHERS_CARDS = "others_cards"
    """The cards that the others were left with."""
    ANTE = "ante"
    """The stake paid before the deal."""
    PASSES = "passes"
    """The seat's passes."""
    POT = "pot"
    """Winning the pot."""
    DISCARDS = "discards"
    """The cards that the seat put face down."""


@attrs.frozen
class ScoreLine:
    """One line of a results screen. Its `str` is that line in English."""

    source: Source
    """What the points are for."""
    points: int
    """What it adds to the seat's points; below 0 for a loss where high wins."""
    count: int = 1
    """How many cards or passes; the place, for `Source.PLACE`; otherwise 1."""

    def __str__(self) -> str:
        cause = {
            Source.CARDS_LEFT: f"{counted(self.count, 'card')} left",
            Source.LAST_PASS: "passing last",
            Source.PLACE: f"place {self.count}",
            Source.BONUS: "going out",
            Source.OTHERS_CARDS: f"the others' {counted(self.count, 'card')}",
            Source.ANTE: "the ante",
            Source.PASSES: counted(self.count, "pass"),
            Source.POT: "the pot",
            Source.DISCARDS: counted(self.count, "discard"),
        }[self.source]
        return f"{self.points} for {cause}"


@attrs.frozen(init=False, repr=False, match_args=False)
class Score:
    """The result of a finished game, from `score`. It counts cards, but names none."""

    places: tuple[int, ...]
    """Each seat's place, from 1. Ties share a place: 1, 2, 2, 4."""
    breakdown: tuple[tuple[ScoreLine, ...], ...]
    """For each seat, the lines that add up to its points."""

    def __init__(self) -> None:
        made_by(self, "score")

    @property
    def points(self) -> tuple[int, ...]:
        """Each seat's points. The variant's `scheme.high_wins` says which way is better."""
        return tuple(sum(line.points for line in lines) for lines in self.breakdown)

    @property
    def winner(self) -> int:
        """The seat that won. Where a discard game ends in a tie, the lowest of `winners`."""
        return self.places.index(1)

    @property
    def winners(self) -> tuple[int, ...]:
        """Every seat in first place."""
        return seats_in(self.places, 1)

    @property
    def last(self) -> tuple[int, ...]:
        """The seat that came last, or all those that tied for it."""
        return seats_in(self.places, max(self.places))

    def __repr__(self) -> str:
        return f"<Score: points {self.points}, places {self.places}>"


def new_score(places: Sequence[int], breakdown: Sequence[Sequence[ScoreLine]]) -> Score:
    return built(Score, places=tuple(places), breakdown=tuple(map(tuple, breakdown)))


def seats_in(places: Sequence[int], place: int) -> tuple[int, ...]:
    return tuple(seat for seat, theirs in enumerate(places) if theirs == place)


def ranked(keys: Sequence[tuple[int, ...]]) -> tuple[int, ...]:
    """Places from sort keys, lowest first, with equal keys sharing a place."""
    order = sorted(keys)
    return tuple(order.index(key) + 1 for key in keys)


def costs(points: Sequence[int], *, high_wins: bool) -> list[int]:
    """Points turned so that lower is better."""
    return [-value if high_wins else value for value in points]
