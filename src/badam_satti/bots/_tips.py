"""A player that follows four pieces of table wisdom, and can say which one it followed."""

from collections.abc import Callable, Iterable
from random import Random

import attrs

from badam_satti import PASS, Card, Move, OnPass, Step, View
from badam_satti._model.errors import instance, several
from badam_satti._model.rows import rows_of
from badam_satti._model.values import Named
from badam_satti._model.words import counted, listed
from badam_satti._rules.internals import known_lacks, mask_of, unplayed
from badam_satti._rules.legal import pass_eliminates
from badam_satti.bots._arms import cards_behind, fitting_in_row, way_to
from badam_satti.bots._game import check_rng, choices
from badam_satti.bots._heuristic import heuristic_bot


class Tip(Named):
    """The four tips, in the order in which `tips_bot` tries them."""

    SHED_ENDS = "shed_ends"
    """Get rid of kings and aces as soon as they fit, since they open nothing."""
    SIT_ON_SIX_OR_EIGHT = "sit_on_six_or_eight"
    """Hold a 6 or an 8 when you have nothing past it."""
    LEAD_TO_OWN = "lead_to_own"
    """Favour cards that lead to your own."""
    READ_PASSES = "read_passes"
    """A player who passed has no card for any open end, so open no new one for them."""


@attrs.frozen
class Advice:
    """A move with the reason for it, for a hint button."""

    move: Move
    """The move to make."""
    tip: Tip | None
    """The last tip that narrowed the choice; `None` if none did."""
    message: str
    """The reason, as a sentence for the player."""


_Liking = Callable[[View, list[Card]], list[int]]


def _opens_nothing(seen: View, cards: list[Card]) -> list[int]:
    return [not cards_behind(seen, card) for card in cards]


def _not_worth_sitting_on(seen: View, cards: list[Card]) -> list[int]:
    neighbours = [card for row in rows_of(seen.variant).each for card in row.low[:1] + row.high[:1]]

    def blocks(card: Card) -> bool:
        behind = cards_behind(seen, card)
        return mask_of(card) in neighbours and behind > 0 and not behind & mask_of(seen.hand)

    return [not blocks(card) for card in cards]


def _own_cards_behind(seen: View, cards: list[Card]) -> list[int]:
    return [(cards_behind(seen, card) & mask_of(seen.hand)).bit_count() for card in cards]


def _keeps_them_stuck(seen: View, cards: list[Card]) -> list[int]:
    theirs = mask_of(seen.open_cards) & ~mask_of(seen.hand)
    anyone_stuck = any(
        size and seat != seen.seat and lacks & mask_of(seen.open_cards) and not theirs & ~lacks
        for seat, (size, lacks) in enumerate(zip(seen.hand_sizes, known_lacks(seen), strict=True))
    )

    def opened(card: Card) -> int:
        row = rows_of(seen.variant).row_of(mask_of(card))
        return fitting_in_row(row, unplayed(seen) ^ mask_of(card)) & ~mask_of(seen.open_cards)

    return [anyone_stuck and not opened(card) & ~mask_of(seen.hand) for card in cards]


# Each tip keeps the cards that it likes best.
_TIPS: dict[Tip, tuple[_Liking, str]] = {
    Tip.SHED_ENDS: (_opens_nothing, "it opens nothing for anyone, so be rid of it"),
    Tip.SIT_ON_SIX_OR_EIGHT: (
        _not_worth_sitting_on,
        "that keeps back {}, past which you have nothing",
    ),
    Tip.LEAD_TO_OWN: (_own_cards_behind, "it leads to more of your own cards"),
    Tip.READ_PASSES: (_keeps_them_stuck, "it opens nothing new for a player who has had to pass"),
}


_COSTS = {
    OnPass.DISCARD: "will have to discard a card",
    OnPass.GIFT: "may be handed a card",
    OnPass.BLOCK: "will take the block",
}


def advise(view: View, rng: Random, *, tips: Iterable[Tip] = tuple(Tip)) -> Advice:
    """Pick a move by the four tips, and say why.

    The tips say nothing of what to discard or give, or of when to stop laying cards where that
    matters. There the advice is `heuristic_bot`'s.

    Args:
        view: The mover's view.
        rng: Breaks a tie that the tips leave.
        tips: The tips to follow, in order.

    Raises:
        BadamSattiError: It is not the view's turn.

    Examples:
        >>> state = bs.deal(bs.CLASSIC, players=4, seed=7)
        >>> bots.advise(bs.view(state, state.turn), random.Random(1)).message
        'Play 7♥: it is your only card that fits.'
    """
    moves, rng = choices(view), check_rng(rng)
    tips = [instance("each of tips", tip, Tip) for tip in several("tips", tips)]
    cards = [move for move in moves if move is not PASS]
    if not cards:
        return Advice(PASS, None, f"Pass: none of your cards fits.{_cost_of_passing(view)}")
    if view.step is not Step.PLAY:
        return _face_down(view, heuristic_bot(view, rng))
    if PASS in moves and (advice := _holding_back(view, cards, tips, rng)):
        return advice
    chosen_by = None
    why = "it is your only card that fits" if len(cards) == 1 else "no tip favours another card"
    for tip in tips:
        if len(cards) == 1:
            break
        liking, reason = _TIPS[tip]
        likes = liking(view, cards)
        if min(likes) < max(likes):
            liked = [card for card, like in zip(cards, likes, strict=True) if like == max(likes)]
            chosen_by, why = tip, reason.format(listed(card for card in cards if card not in liked))
            cards = liked
    card = rng.choice(cards)
    return Advice(card, chosen_by, f"Play {card}: {why}.")


def _cost_of_passing(seen: View) -> str:
    if pass_eliminates(seen):
        return " You have no passes left, so this pass will eliminate you."
    if seen.is_extra_turn or seen.variant.on_pass is OnPass.NOTHING:
        return ""
    return f" You {_COSTS[seen.variant.on_pass]}."


def _holding_back(seen: View, cards: list[Card], tips: list[Tip], rng: Random) -> Advice | None:
    kept, cost = listed(cards), _COSTS.get(seen.variant.on_pass)
    if cost or seen.variant.several_cards:
        why = f"if you are stuck, you {cost}" if cost else "more cards now would help the others"
        stop = heuristic_bot(seen, rng) is PASS
        return Advice(PASS, None, f"Pass: keep {kept} for later, as {why}.") if stop else None
    may_sit = Tip.SIT_ON_SIX_OR_EIGHT in tips and len(seen.hand) > len(cards)
    if may_sit and not any(_not_worth_sitting_on(seen, cards)):
        message = f"Pass: keep back {kept}, which would open only others' cards."
        return Advice(PASS, Tip.SIT_ON_SIX_OR_EIGHT, message)
    return None


def _face_down(seen: View, card: Move) -> Advice:
    if seen.step is Step.DISCARD:
        why = "it should cost you least, counting the cards that it cuts off"
        return Advice(card, None, f"Discard {card}: {why}.")
    ahead, _ = way_to(rows_of(seen.variant), unplayed(seen), mask_of(card))
    waits = (sum(ahead) & ~mask_of(seen.hand)).bit_count()
    why = f"it waits for {counted(waits, 'card')} in other hands" if waits else "you need it least"
    return Advice(card, None, f"Give {card}: {why}.")


def tips_bot(view: View, rng: Random) -> Move:
    """Make the move that `advise` gives.

    Args:
        view: The mover's view.
        rng: Breaks a tie that the tips leave.

    Raises:
        BadamSattiError: It is not the view's turn.

    Examples:
        >>> state = bs.deal(bs.CLASSIC, players=4, seed=7)
        >>> bots.tips_bot(bs.view(state, state.turn), random.Random(1))
        Card.parse('7H')
    """
    return advise(view, rng).move
