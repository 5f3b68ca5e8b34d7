"""Scoring a finished game, by the prices of its scheme."""

from collections.abc import Container, Iterable, Mapping, Sequence
from typing import NamedTuple

from badam_satti._model.cards import Card, CardSet, card_set
from badam_satti._model.errors import (
    MOST_POINTS,
    BadamSattiError,
    between,
    instance,
    ordered,
    told,
)
from badam_satti._model.names import seat_of
from badam_satti._model.options import End, OnPass, Opening
from badam_satti._model.scores import (
    Prices,
    Score,
    ScoreLine,
    Source,
    costs,
    new_score,
    places_by_points,
    ranked,
)
from badam_satti._model.state import State, passes_made
from badam_satti._model.variant import Variant, prices_of
from badam_satti._rules.dealing import checked_hands
from badam_satti._words.messages import message


class _Ending(NamedTuple):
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
    for turn in state._history if state.eliminated else ():
        left[turn.seat] |= turn.laid_down
    for seat in state.gone_out:
        left[seat] = CardSet()  # if all the others resigned, this hand costs nothing
    ending = _Ending(
        names=state.names,
        left=left,
        discards=state.discards,
        passes=passes_made(state),
        last_to_pass=state._passes.last,
        gone_out=state.gone_out,
        eliminated=state.eliminated,
    )
    return _scored(state.variant, ending)


def score_hands(
    variant: Variant,
    hands: Iterable[Iterable[Card]] | Mapping[str, Iterable[Card]],
    *,
    gone_out: Iterable[int | str] | None = None,
    passes: Iterable[int] | None = None,
    last_pass: int | str | None = None,
    eliminated: Iterable[int | str] | None = None,
) -> Score:
    """Score a game that was played with real cards, from the cards that are left.

    Most games need only `hands`. If the scoring needs another fact, the error names it.

    Args:
        variant: The rules.
        hands: The cards that each seat still holds. In a discard game, give its discards. With two
            packs, a card that comes a second time stands for its twin.
        gone_out: The seats that went out, earliest first. Give it if more than one did.
        passes: How many times each seat passed.
        last_pass: The seat that passed last. If nobody passed, say so with `passes`.
        eliminated: The seats that resigned or ran out of passes, earliest first. Their hands are
            the cards that they laid down, together with any discards.

    Raises:
        BadamSattiError: A card is there too often or is not in the pack, no game could end so, or
            a fact that the scoring needs is missing.

    Examples:
        >>> hands = [bs.CardSet.parse(cards) for cards in ["KH AS 2S", "", "QC KC"]]
        >>> bs.score_hands(bs.CLASSIC, hands)
        <Score: points (13, 0, 20), places (2, 1, 3)>
    """
    _, names, held = checked_hands(variant, hands)
    left, discards = list(map(card_set, held)), [CardSet()] * len(held)
    out_early = _who_was_eliminated(left, _seats("eliminated", eliminated, names) or ())
    still_in = [seat for seat in range(len(held)) if seat not in out_early]
    order = _seats("gone_out", gone_out, names)
    for seat in still_in:
        is_last = len(still_in) == 1 or (order or ())[len(still_in) - 1 :] == (seat,)
        if variant.on_pass is OnPass.DISCARD:
            left[seat], discards[seat] = CardSet(), left[seat]
        elif out_early and is_last:  # a resignation ended the game, so this hand costs nothing
            left[seat] = CardSet()
    counts, last_to_pass = _passes_given(prices_of(variant), names, passes, last_pass)
    ending = _Ending(
        names=names,
        left=left,
        discards=discards,
        passes=counts,
        last_to_pass=last_to_pass,
        gone_out=_who_went_out(variant, left, len(still_in), order),
        eliminated=out_early,
    )
    return _scored(variant, ending)


def _seats(
    label: str, given: Iterable[int | str] | None, names: Sequence[str]
) -> tuple[int, ...] | None:
    if given is None:
        return None
    return tuple(seat_of(f"each of {label}", who, names) for who in ordered(label, given))


def _passes_given(
    prices: Prices, names: Sequence[str], passes: Iterable[int] | None, last_pass: int | str | None
) -> tuple[Sequence[int], int | None]:
    players, last = (
        len(names),
        None if last_pass is None else seat_of("last_pass", last_pass, names),
    )
    counts = None
    if passes is not None:
        counts = [between("each of passes", n, 0, MOST_POINTS) for n in ordered("passes", passes)]
        if len(counts) != players:
            raise BadamSattiError(f"passes must have a number for each of the {players} seats")
        if last is not None and not counts[last]:
            raise BadamSattiError(f"last_pass is seat {last}, but passes says that it never passed")
    elif prices.per_pass:
        raise BadamSattiError("this scoring counts each pass; give passes, a number by seat")
    if prices.last_pass and last is None and (counts is None or any(counts)):
        raise BadamSattiError(
            "this scoring counts the last pass; give that seat as last_pass, "
            "or give passes as all zeros if nobody passed"
        )
    return counts or [0] * players, last


def _who_was_eliminated(hands: Sequence[CardSet], seats: Sequence[int]) -> Sequence[int]:
    if len(set(seats)) < len(seats):
        raise BadamSattiError("eliminated must list each seat only once")
    if not all(hands[seat] for seat in seats):
        # Translators: An error in hands that a person typed after a game.
        sentence = message("Give the cards that a player had when they left the game.")
        raise told("an eliminated seat has no cards; give those that it laid down", sentence)
    return seats


def _who_went_out(
    variant: Variant, left: Sequence[CardSet], still_in: int, order: Sequence[int] | None
) -> Sequence[int]:
    empty = [seat for seat, cards in enumerate(left) if not cards]
    if not empty:
        # Translators: An error in hands that a person typed after a game.
        sentence = message("Nobody has finished. The winner's hand must be empty.")
        raise told("nobody has gone out; give an empty hand for the seat that did", sentence)
    played_out = variant.end is End.PLAY_OUT
    if played_out and len(empty) < still_in - 1:
        # Translators: An error in hands typed after a game. All hands but one must be empty.
        sentence = message("This game goes on until only one player has cards left.")
        raise told("these rules play on for places, so only one seat can hold cards", sentence)
    if not played_out and len(empty) > 1 and variant.opening is not Opening.LAID_OUT:
        # Translators: An error in hands that a person typed after a game.
        sentence = message("Only the winner's hand can be empty.")
        raise told(f"{len(empty)} hands are empty, but only one seat can go out", sentence)
    if order is None:
        if len(empty) > 1 and variant.on_pass is not OnPass.DISCARD:
            raise BadamSattiError("the places depend on who went out when; give gone_out")
        return empty
    # A table that plays on may leave out the last seat, as its place is clear.
    fewest = still_in - 1 if played_out else len(empty)
    if len(order) < fewest or len(order) != len(set(order) & set(empty)):
        raise BadamSattiError(f"gone_out must list each seat with no cards once: {empty}")
    return order


def _scored(variant: Variant, ending: _Ending) -> Score:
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


def _charges(prices: Prices, ending: _Ending, seat: int) -> list[tuple[Source, int, int]]:
    """What a seat is charged for: the cause, the cost, and how many cards or passes it was."""
    left, discards, passes = ending.left[seat], ending.discards[seat], ending.passes[seat]
    return [
        (Source.ANTE, prices.ante, 1),
        (Source.PASSES, prices.per_pass * passes, passes),
        (Source.CARDS_LEFT, prices.of_cards(left), len(left)),
        (Source.DISCARDS, prices.of_cards(discards), len(discards)),
        (Source.LAST_PASS, prices.last_pass if seat == ending.last_to_pass else 0, 1),
    ]


def _places(variant: Variant, ending: _Ending, cost: list[int]) -> tuple[int, ...]:
    """Those who went out, in order; then the rest, by cost; then the eliminated, first one last."""
    keys = [(1, value) for value in cost]
    if variant.on_pass is not OnPass.DISCARD:  # in a discard game, only the points count
        for order, seat in enumerate(ending.gone_out):
            keys[seat] = (0, order)
    for order, seat in enumerate(ending.eliminated):
        keys[seat] = (2, -order)
    return ranked(keys)


def could_give(variant: Variant, score: Score) -> bool:
    """Whether a score's lines go with a variant's prices. Points alone need only fit the places."""
    prices, lines = prices_of(variant), [line for theirs in score.breakdown for line in theirs]
    sources = {line.source for line in lines}
    if sources == {Source.WRITTEN_DOWN}:
        return score.places == places_by_points(score.points, high_wins=variant.scheme.high_wins)
    always = {Source.PLACE: prices.places, Source.ANTE: prices.ante, Source.BONUS: prices.bonus}
    values = sorted(prices.sign * prices.of_cards([card]) for card in variant.pack)
    return (
        all(line.points in _possible_points(variant, values, line) for line in lines)
        and all(source in sources for source, price in always.items() if price)
        and (prices.sign >= 0 or sum(score.points) == prices.bonus)  # the winner gets all the rest
    )


def _possible_points(variant: Variant, values: list[int], line: ScoreLine) -> Container[int]:
    """`values` has what each card of the pack adds to a score, lowest first."""
    prices, count = prices_of(variant), line.count
    if line.source is prices.collects:
        return [line.points]  # it is the sum of what the others were charged
    if line.source is Source.PLACE:
        return (prices.places or ())[count - 1 : count]
    discards = line.source is Source.DISCARDS and variant.on_pass is OnPass.DISCARD
    if discards or line.source is Source.CARDS_LEFT:
        return range(sum(values[:count]), sum(values[-count:]) + 1)
    fixed = {
        Source.ANTE: -prices.ante,
        Source.PASSES: -prices.per_pass * count,
        Source.LAST_PASS: prices.last_pass,
        Source.BONUS: prices.bonus,
    }
    return [fixed[line.source]] if line.source in fixed else []
