"""What each turn reveals about the hidden cards, in a game where they change hands.

A seat that lacked a card may be given it later, so the clues have to be kept in order. They say
nothing about the viewer's own hand, which is in plain sight.

A draw counts as a gift from the stock. Every order of the stock is as likely as any other, so its
top card may be any of its cards, just as a hidden gift may be any card of the giver's hand.
"""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from badam_satti._inference.onlooker import must_hold_a_lead, unseen_cards, views_so_far
from badam_satti._model.cards import PASS, Card, CardSet, card_set
from badam_satti._model.options import Opening
from badam_satti._model.state import Step, Turn, View, face_down_card, is_draw, shown_by

STOCK = -1  # a place that holds cards, as each seat does


class Lacks(NamedTuple):
    """The place holds none of these cards."""

    place: int
    cards: CardSet


class Shows(NamedTuple):
    """This card leaves the place and comes into sight: on the table, or in the viewer's hand."""

    place: int
    card: Card


class Gets(NamedTuple):
    """The viewer gives this card to the place."""

    place: int
    card: Card


class HandsOver(NamedTuple):
    """One place hands another a card that the viewer does not see."""

    giver: int
    receiver: int
    number: int  # among the turns in which a card moved face down


Clue = Lacks | Shows | Gets | HandsOver


def clues(seen: View) -> Iterator[Clue]:
    views, numbers = views_so_far(seen), count()
    before = next(views)
    yield from _from_who_starts(before)
    for turn, after in zip(seen.history, views, strict=True):
        if turn.step is Step.PLAY and turn.seat != seen.seat:
            yield from _from_a_card_or_pass(turn, before, after)
        giver, receiver = (STOCK, turn.seat) if is_draw(turn) else (turn.seat, turn.to)
        if receiver is not None:
            card, number = face_down_card(turn), next(numbers)
            if card is PASS:
                yield HandsOver(giver, receiver, number)
            elif giver == seen.seat:
                yield Gets(receiver, card)
            else:
                yield Shows(giver, card)
        before = after


def _from_who_starts(start: View) -> Iterator[Clue]:
    """No seat but the starter was dealt the opening card."""
    if start.variant.opening is Opening.NAMED_CARD:
        card = card_set(start._rows.leads & unseen_cards(start))
        yield from (Lacks(seat, card) for seat in range(start.players) if seat != start.starter)
        if must_hold_a_lead(start):
            yield Lacks(STOCK, card)


def _from_a_card_or_pass(turn: Turn, before: View, after: View) -> Iterator[Clue]:
    lacked, lacks = before._passes.lacks[turn.seat], after._passes.lacks[turn.seat]
    # A pass repeats all that the seat lacks. That gives the open cards the same clues from then
    # on, so that they can be counted together. A card tells us only what is new.
    if turn.move is not PASS:
        lacks &= ~lacked
    elif is_draw(turn):  # the pass speaks of the hand as it was before the draw
        lacks = lacked | before._open
    if lacks := lacks & unseen_cards(after):
        yield Lacks(turn.seat, card_set(lacks))
    yield from (Shows(turn.seat, card) for card in card_set(shown_by(turn)))
