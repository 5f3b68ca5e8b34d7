"""A player that follows the four tips of the game, and can say which one it followed."""

from collections.abc import Callable, Iterable
from random import Random

from badam_satti import PASS, Card, Move, OnPass, Step, View
from badam_satti._model.errors import instance, ordered
from badam_satti.bots._advice import Advice, Tip, advice_for
from badam_satti.bots._facts import (
    cards_behind,
    holds_up_only_others,
    opened_by,
    own_behind,
    someone_is_stuck,
)
from badam_satti.bots._game import check_rng, options
from badam_satti.bots._heuristic import heuristic_bot

# How much each tip likes a card.
_LIKING: dict[Tip, Callable[[View, Card], int]] = {
    Tip.SHED_ENDS: lambda seen, card: not cards_behind(seen, card),
    Tip.SIT_ON_SIX_OR_EIGHT: lambda seen, card: not holds_up_only_others(seen, card),
    Tip.LEAD_TO_OWN: lambda seen, card: len(own_behind(seen, card, seen.hand)),
    Tip.READ_PASSES: lambda seen, card: (
        someone_is_stuck(seen) and opened_by(seen, card) <= seen.hand
    ),
}


def tips_bot(view: View, rng: Random) -> Move:
    """Make the move that `advise` gives.

    Args:
        view: The mover's view.
        rng: Picks a card when the tips like several equally.

    Examples:
        >>> state = bs.deal(bs.CLASSIC, players=4, seed=7)
        >>> bots.tips_bot(bs.view(state, state.turn), random.Random(1))
        Card.parse('7H')
    """
    move, _ = _follow(list(Tip), view, rng)
    return move


def advise(view: View, rng: Random, *, tips: Iterable[Tip] = tuple(Tip)) -> Advice:
    """Pick a move by the four tips, and explain it. For a stronger hint, see `explain`.

    Each tip in turn keeps the cards that it likes best. The advice's `tip` is the last one that
    ruled a card out. The tips do not say what to discard or give, or when to decline an extra turn
    that matters, so `heuristic_bot` makes those choices.

    Args:
        view: The mover's view.
        rng: Picks a card when the tips like several equally.
        tips: The tips to follow, in order.

    Raises:
        IllegalMoveError: It is not the view's turn.

    Examples:
        >>> state = bs.deal(bs.CLASSIC, players=4, seed=7)
        >>> bots.advise(bs.view(state, state.turn), random.Random(1)).message
        'Play 7♥. It is your only card that fits.'
    """
    chosen = [instance("each of tips", tip, Tip) for tip in ordered("tips", tips)]
    return advice_for(view, *_follow(chosen, view, rng))


def _follow(tips: list[Tip], seen: View, rng: Random) -> tuple[Move, Tip | None]:
    """The move, and the tip that decided it."""
    moves, rng = options(seen), check_rng(rng)
    cards = [move for move in moves if move is not PASS]
    if not cards or seen.step is not Step.PLAY:
        return heuristic_bot(seen, rng), None
    if PASS in moves:
        if seen.variant.on_pass is not OnPass.NOTHING or seen.variant.several_cards:
            if heuristic_bot(seen, rng) is PASS:
                return PASS, None
        elif Tip.SIT_ON_SIX_OR_EIGHT in tips and _worth_passing(seen, cards):
            return PASS, Tip.SIT_ON_SIX_OR_EIGHT
    decided_by = None
    for tip in tips:
        if len(cards) == 1:
            break
        likes = {card: _LIKING[tip](seen, card) for card in cards}
        liked = [card for card in cards if likes[card] == max(likes.values())]
        if liked != cards:
            cards, decided_by = liked, tip
    return rng.choice(cards), decided_by


def _worth_passing(seen: View, cards: list[Card]) -> bool:
    """Each card that fits would help only the others, and the seat could not go out with them."""
    return len(seen.hand) > len(cards) and all(holds_up_only_others(seen, card) for card in cards)
