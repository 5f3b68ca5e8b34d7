"""What each turn reveals about the hidden cards, in a game where they change hands.

A seat that lacked a card may be given it later, so the clues have to be kept in order. They say
nothing about the viewer's own hand, which is in plain sight.
"""

from collections.abc import Iterator
from itertools import count, pairwise
from typing import NamedTuple

from badam_satti._inference.onlooker import unseen_cards, views_so_far
from badam_satti._model.cards import PASS, Card, CardSet, card_set
from badam_satti._model.state import Step, Turn, View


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
    numbers = count()
    for (before, after), turn in zip(pairwise(views_so_far(seen)), seen.history, strict=True):
        if turn.step is Step.PLAY and turn.seat != seen.seat:
            yield from _from_a_card_or_pass(turn, before, after)
        if turn.to is not None:
            number = next(numbers)
            if turn.move is PASS:
                yield HandsOver(turn.seat, turn.to, number)
            elif turn.seat == seen.seat:
                yield Gets(turn.to, turn.move)
            else:
                yield Shows(turn.seat, turn.move)


def _from_a_card_or_pass(turn: Turn, before: View, after: View) -> Iterator[Clue]:
    lacks = after._passes.lacks[turn.seat]
    # A pass repeats all that the seat lacks. That gives the open cards the same clues from then
    # on, so that they can be counted together. A card tells us only what is new.
    if turn.move is not PASS:
        lacks &= ~before._passes.lacks[turn.seat]
    if lacks := lacks & unseen_cards(after):
        yield Lacks(turn.seat, card_set(lacks))
    for card in turn.laid_down if turn.move is PASS else [turn.move]:
        yield Shows(turn.seat, card)
