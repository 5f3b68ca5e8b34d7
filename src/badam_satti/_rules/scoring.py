"""Scoring a finished game, by the prices of its scheme."""

from collections.abc import Sequence
from typing import NamedTuple

from badam_satti._model.cards import CardSet
from badam_satti._model.errors import instance, told
from badam_satti._model.options import OnPass
from badam_satti._model.scores import Prices, Score, ScoreLine, Source, costs, new_score, ranked
from badam_satti._model.state import State, passes_made
from badam_satti._model.variant import Variant, prices_of
from badam_satti._words.messages import message


class Ending(NamedTuple):
    """All that a score needs to know of a game. Cards and passes are by seat."""

    names: tuple[str, ...]
    left: Sequence[CardSet]
    discards: Sequence[CardSet]
    passes: Sequence[int]
    last_to_pass: int | None
    gone_out: Sequence[int]
    eliminated: Sequence[int] = ()


def score(state: State) -> Score:
    """Score a finished game by its variant's scheme.

    Args:
        state: A game that is over.

    Raises:
        BadamSattiError: The game is not over.

    Examples:
        >>> state = bs.deal(bs.SHORT, players=4, seed=7)
        >>> while moves := bs.legal_moves(state):
        ...     state = bs.apply_move(state, moves[0])
        >>> result = bs.score(state)
        >>> result.places[result.winner], result.points[result.winner]
        (1, 0)
    """
    if not instance("state", state, State).is_over:
        # Translators: An error: someone asked for the score too early.
        sentence = message("The game is not over yet.")
        raise told("the game is not over, so it has no score; play until is_over", sentence)
    left = list(state.hands)
    for turn in state.history if state.eliminated else ():
        left[turn.seat] |= turn.laid_down
    for seat in state.gone_out:
        left[seat] = CardSet()  # if all the others resigned, this hand costs nothing
    ending = Ending(
        names=state.names,
        left=left,
        discards=state.discards,
        passes=passes_made(state),
        last_to_pass=state._passes.last,
        gone_out=state.gone_out,
        eliminated=state.eliminated,
    )
    return scored(state.variant, ending)


def scored(variant: Variant, ending: Ending) -> Score:
    prices = prices_of(variant)
    if prices.places is not None:
        places = _places(variant, ending, [len(cards) for cards in ending.left])
        lines = [[ScoreLine(Source.PLACE, prices.places[place - 1], place)] for place in places]
        return new_score(ending.names, places, lines, variant.scheme, ending.eliminated)
    charges = [_charges(prices, ending, seat) for seat in range(len(ending.left))]
    lines = [
        [ScoreLine(source, prices.sign * cost, count) for source, cost, count in theirs if cost]
        if prices.sign
        else []
        for theirs in charges
    ]
    if prices.collects:
        total = sum(cost for theirs in charges for _, cost, _ in theirs)
        count = total if prices.collects is Source.OTHERS_CARDS else 1
        won = ScoreLine(Source.BONUS, prices.bonus), ScoreLine(prices.collects, total, count)
        lines[ending.gone_out[0]] += [line for line in won if line.points]
    points = [sum(line.points for line in theirs) for theirs in lines]
    order = costs(points, high_wins=variant.scheme.high_wins)
    places = _places(variant, ending, order)
    return new_score(ending.names, places, lines, variant.scheme, ending.eliminated)


def _charges(prices: Prices, ending: Ending, seat: int) -> list[tuple[Source, int, int]]:
    """What a seat is charged for: the cause, the cost, and how many cards or passes it was."""
    left, discards, passes = ending.left[seat], ending.discards[seat], ending.passes[seat]
    return [
        (Source.ANTE, prices.ante, 1),
        (Source.PASSES, prices.per_pass * passes, passes),
        (Source.CARDS_LEFT, prices.of_cards(left), len(left)),
        (Source.DISCARDS, prices.of_cards(discards), len(discards)),
        (Source.LAST_PASS, prices.last_pass if seat == ending.last_to_pass else 0, 1),
    ]


def _places(variant: Variant, ending: Ending, cost: list[int]) -> tuple[int, ...]:
    """Those who went out, in order; then the rest, by cost; then the eliminated, first one last."""
    keys = [(1, value) for value in cost]
    if variant.on_pass is not OnPass.DISCARD:  # in a discard game, only the points count
        for order, seat in enumerate(ending.gone_out):
            keys[seat] = (0, order)
    for order, seat in enumerate(ending.eliminated):
        keys[seat] = (2, -order)
    return ranked(keys)
