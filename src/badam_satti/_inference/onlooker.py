"""What a view can work out with no state behind it: its unseen cards, and its other moments."""

from collections.abc import Iterator
from itertools import accumulate

from badam_satti._model.cards import BY_BIT, CARDS
from badam_satti._model.state import (
    Turn,
    View,
    dealt_hands,
    discards_of,
    hand_of,
    shown_by,
    view,
    with_face_down_card,
)
from badam_satti._model.variant import play_order
from badam_satti._rules.dealing import at_the_deal
from badam_satti._rules.history import apply_turn
from badam_satti._rules.legal import awaits_lead
from badam_satti._rules.play import with_cards

_BLANK = 1 << len(BY_BIT)  # stands for a card, but fits no row


def unseen_cards(seen: View) -> int:
    """The cards in the others' hands, among their discards, or in the stock."""
    own = hand_of(seen, seen._seat) | discards_of(seen, seen._seat)
    return seen._rows.pack & ~seen._table & ~own


def must_hold_a_lead(seen: View) -> bool:
    """Whether the opening rule shows that the seat to move holds a card that opens the game.

    If that card is in the stock, the seat after the dealer starts, and the players pass and draw.
    """
    if not awaits_lead(seen) or seen._history:
        return False
    after_dealer = play_order(seen.variant, seen.players, seen.dealer)[0]
    return not seen.stock_size or seen.starter != after_dealer


def view_after(seen: View, turn: Turn) -> View:
    """The view after a turn that has been checked.

    The rules work on a state, so we make up one that is just enough for this turn. Another seat
    gets the cards that it shows, and a blank card if it has more. Any unseen card stands in for a
    hidden one. None of these made-up cards is in the view that we return.
    """
    cards, stock = list(seen._held_or_laid), [turn.drawn] if turn.drawn else []
    if turn.hidden:
        stand_in = CARDS[unseen_cards(seen).bit_length() - 1]
        turn, stock = with_face_down_card(turn, stand_in), [stand_in]
    shown = shown_by(turn)
    if shown and turn.seat != seen._seat:
        has_more = shown.bit_count() < seen.hand_sizes[turn.seat]
        cards[turn.seat] |= shown | _BLANK if has_more else shown
    return view(apply_turn(with_cards(seen, cards, stock=stock), turn), seen._seat)


def views_so_far(seen: View) -> Iterator[View]:
    """This seat's view of the deal, then its view after each turn."""
    facts, hands = seen._deal, dealt_hands(seen)
    known = [hands[s] if s == seen._seat else sevens for s, sevens in enumerate(facts.laid_out)]
    start = view(at_the_deal(seen._rows, facts, known), seen._seat)
    return accumulate(seen.history, view_after, initial=start)
