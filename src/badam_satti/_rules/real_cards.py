"""Games with real cards: scoring the hands that are left, and refusing what no game could give.

Translators: An error: a fact is missing or wrong in what a person typed after a game.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from math import gcd

from badam_satti._model.cards import (
    Card,
    CardSet,
    card_set,
    each_face,
    faces,
    faces_twice,
    later_twins,
)
from badam_satti._model.errors import MOST_POINTS, between, ordered, told
from badam_satti._model.names import seat_of
from badam_satti._model.options import End, OnPass, Opening
from badam_satti._model.rows import Rows
from badam_satti._model.scores import Prices, Score
from badam_satti._model.variant import Variant, prices_of
from badam_satti._rules.dealing import checked_hands
from badam_satti._rules.scoring import Ending, scored
from badam_satti._words.messages import message

_HOW_MANY_PASSES = message("Say how many times each player passed.")
_WHO_PASSED_LAST = message("Say who passed last, or say that nobody passed.")
_WHO_WENT_OUT = message("Say in which order the players finished.")
_WHO_WAS_ELIMINATED = message("Say who was eliminated in this game, or say that nobody was.")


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
        hands: The cards that each seat still holds, or a mapping from names in the order of the
            seats. In a discard game, give the discards. With two packs, a card may come twice.
        gone_out: The seats that went out, earliest first. Give it if more than one did.
        passes: How many times each seat passed.
        last_pass: The seat that passed last. If nobody passed, say so with `passes`.
        eliminated: The seats that resigned or ran out of passes, earliest first. Their hands are
            the cards that they laid down, together with any discards. Under a pass limit you
            must give it, and an empty list means nobody.

    Raises:
        BadamSattiError: A card is there too often or is not in the pack, no game could end so, or
            a fact that the scoring needs is missing.

    Examples:
        >>> hands = [bs.CardSet.parse(cards) for cards in ["KH AS 2S", "", "QC KC"]]
        >>> bs.score_hands(bs.CLASSIC, hands)
        <Score: points (13, 0, 20), places (2, 1, 3)>
    """
    rows, names, held = checked_hands(variant, hands)
    if eliminated is None and variant.pass_limit is not None:
        raise told("with a pass limit, give eliminated, or [] for nobody", _WHO_WAS_ELIMINATED)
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
    ending = Ending(
        names=names,
        left=left,
        discards=discards,
        passes=counts,
        last_to_pass=last_to_pass,
        gone_out=_who_went_out(variant, left, len(still_in), order),
        eliminated=out_early,
    )
    _check_table(rows, held, out_early)
    return scored(variant, ending)


def _seats(
    label: str, given: Iterable[int | str] | None, names: Sequence[str]
) -> tuple[int, ...] | None:
    if given is None:
        return None
    return tuple(seat_of(f"each of {label}", who, names) for who in ordered(label, given))


def _passes_given(
    prices: Prices, names: Sequence[str], passes: Iterable[int] | None, last_pass: int | str | None
) -> tuple[Sequence[int], int | None]:
    last = None if last_pass is None else seat_of("last_pass", last_pass, names)
    players, counts = len(names), None
    if passes is not None:
        counts = [between("each of passes", n, 0, MOST_POINTS) for n in ordered("passes", passes)]
        if len(counts) != players:
            raise told(f"passes needs a number for each of the {players} seats", _HOW_MANY_PASSES)
        if last is not None and not counts[last]:
            raise told(f"last_pass is seat {last}, but by passes it never passed", _WHO_PASSED_LAST)
    elif prices.per_pass:
        raise told("this scoring counts each pass; give passes, a number by seat", _HOW_MANY_PASSES)
    if prices.last_pass and last is None and (counts is None or any(counts)):
        mend = "give that seat as last_pass, or give passes as all zeros if nobody passed"
        raise told(f"this scoring counts the last pass; {mend}", _WHO_PASSED_LAST)
    return counts or [0] * players, last


def _who_was_eliminated(hands: Sequence[CardSet], seats: Sequence[int]) -> Sequence[int]:
    if len(set(seats)) < len(seats):
        raise told("eliminated must list each seat only once", _WHO_WAS_ELIMINATED)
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
            raise told("the places depend on who went out when; give gone_out", _WHO_WENT_OUT)
        return empty
    # A table that plays on may leave out the last seat, as its place is clear.
    fewest = still_in - 1 if played_out else len(empty)
    if len(order) < fewest or len(order) != len(set(order) & set(empty)):
        raise told(f"gone_out must list each seat with no cards once: {empty}", _WHO_WENT_OUT)
    return order


def _check_table(rows: Rows, held: Sequence[int], eliminated: Sequence[int]) -> None:
    """Each card that nobody holds was played, so its row must reach it."""
    variant, laid_down = rows.variant, sum(held[seat] for seat in eliminated)
    if eliminated and variant.on_pass is OnPass.DISCARD:
        return  # a resignation may have left the last player with cards that we are not told of
    in_hands = sum(held) & ~laid_down
    table = rows.pack & ~in_hands
    adrift = rows.stranded(table, later_twins(table))
    missing = (faces(adrift) & ~faces(laid_down)) | (faces_twice(adrift) & ~faces_twice(laid_down))
    stock = rows.pack.bit_count() - len(held) * variant.hand_size if variant.hand_size else 0
    if missing.bit_count() > stock:
        before = each_face(sum(row.cards & in_hands for row in rows.each if row.cards & missing))
        raise told(
            f"no game ends with these hands: {card_set(missing)} can't have been played while "
            f"{before} stayed in hand; check those cards",
            # Translators: An error in hands typed after a game. Each place is one or more cards.
            message(
                "No game ends with these cards. Check {held}. Then ask who has {missing}.",
                held=before,
                missing=card_set(missing),
            ),
        )
    unopened = variant.opening is Opening.NAMED_CARD and not table & rows.leads
    if first := each_face(rows.leads if unopened else in_hands & rows.laid_out):
        # Translators: An error in hands typed after a game. {cards} is one or more, like 7♥.
        sentence = message(
            "The game begins with {cards} on the table. Check the hands.", cards=first
        )
        raise told(f"no game ends with {first} in a hand; check the hands", sentence)


def check_points(variant: Variant, points: Sequence[int]) -> None:
    """Refuse points that no game could give. It allows for hands of any size."""
    prices = prices_of(variant)
    if prices.places is not None:
        best, *rest = sorted(points, reverse=variant.scheme.high_wins)
        may_tie = variant.end is End.FIRST_OUT
        fits = best == prices.places[0] and all(
            each == prices.places[at + 1] or (may_tie and at and each == rest[at - 1])
            for at, each in enumerate(rest)
        )
        wanted = f"they must go by place: {list(prices.places[: len(points)])}"
    elif prices.sign > 0:
        fined = [
            [p - prices.last_pass * (seat == last) for seat, p in enumerate(points)]
            for last in range(-1, len(points))
        ]
        everyone_pays = variant.on_pass is OnPass.DISCARD
        fits = any(
            _could_cost(variant, costs if everyone_pays else sorted(costs)[1:])
            for costs in fined
            if everyone_pays or min(costs) == 0
        )
        wanted = "whoever went out pays for no cards, and the others for cards of the pack"
    else:
        *others, won = sorted(points)
        if prices.sign:
            fits = sum(points) == prices.bonus and _could_cost(variant, [-each for each in others])
        else:
            fewest = 0 if variant.opening is Opening.LAID_OUT else len(others)
            fits = not any(others) and fewest <= won - prices.bonus <= len(variant.pack)
        wanted = "the winner gets any bonus, and what the others are charged"
    if not fits:
        raise told(
            f"no game gives the points {list(points)}, as {wanted}; check them, or give "
            "check=False if your table counts in its own way",
            # Translators: An error in the points that a person typed after a game.
            message("No game can give these points. Check who won, and check each number."),
        )


def _could_cost(variant: Variant, costs: Sequence[int]) -> bool:
    """Whether players who did not win could be charged this much, for their passes and cards."""
    prices = prices_of(variant)
    values = sorted(prices.of_cards([card]) for card in variant.pack)
    hands = list(zip(accumulate(values), accumulate(reversed(values)), strict=True))  # by size
    if variant.end is End.PLAY_OUT or variant.opening is Opening.LAID_OUT:
        hands.append((0, 0))  # more than one player may go out
    owed = [cost - prices.ante for cost in costs]
    if price := prices.per_pass:  # then every card has the same value
        return all(any(n >= low and (n - low) % price == 0 for low, _ in hands) for n in owed)
    step = gcd(*values) or 1
    return sum(owed) <= sum(values) and all(
        n % step == 0 and any(low <= n <= high for low, high in hands) for n in owed
    )
