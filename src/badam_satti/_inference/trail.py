"""A game with gifts, retold as the shifts of unseen cards between cells.

After a gift, what a seat lacked says little by itself, so the order of events matters. A card is
*loose* until a clue ties it. Tied cards with the same clues still to come are interchangeable,
and form a *group*; group 0 is the loose cards. A *cell* holds one group's cards in one hand.
"""

from collections.abc import Iterator
from itertools import count, pairwise
from typing import Literal, NamedTuple

from badam_satti._inference.onlooker import unseen_cards, views_so_far
from badam_satti._model.cards import PACK, PASS, indexes
from badam_satti._model.state import Step, View


class _Clue(NamedTuple):
    kind: Literal["lacks", "shows", "gets", "gives"]
    seat: int
    cards: int = 0
    to: int = 0  # for a hidden gift,
    secret: int = 0  # and which of the gifts it was


class Shift(NamedTuple):
    """One card goes along one of the routes, from cell to cell. `None` is in our sight."""

    routes: list[tuple[int | None, int | None]]
    card: int | None = None  # which card it is, if that is known
    secret: int | None = None  # or else which gift it was
    emptied: tuple[int, ...] = ()  # cells that must hold nothing afterwards


def _clues(seen: View) -> Iterator[_Clue]:
    secrets = count()
    for (before, after), turn in zip(pairwise(views_so_far(seen)), seen.history, strict=True):
        seat, card = turn.seat, 0 if turn.move is PASS else turn.move._bit
        if turn.to is not None:
            secret = next(secrets)
            if turn.hidden:
                yield _Clue("gives", seat, to=turn.to, secret=secret)
            else:
                yield (
                    _Clue("gets", turn.to, card)
                    if seat == seen.seat
                    else _Clue("shows", seat, card)
                )
        if turn.step is Step.PLAY and seat != seen.seat:
            # Saying it all again at each pass gives the open cards the same clues, and one group.
            news = (
                after._passes.lacks[seat] & ~before._passes.lacks[seat]
                if card
                else after._passes.lacks[seat]
            )
            if lacks := news & unseen_cards(after):
                yield _Clue("lacks", seat, lacks)
            for shown in indexes(card | turn.laid_down._bits):
                yield _Clue("shows", seat, 1 << shown)


def _looking_back(clues: list[_Clue], players: int) -> list[tuple[_Clue, list[int], list[int]]]:
    """With each clue: the seats where each card may be after it, and the later clues that bind it.

    A card's lack is dropped where the later clues imply it, which lets the card stay loose.
    """
    may_be, later, found = [(1 << players) - 1] * PACK, [0] * PACK, []
    for number, clue in enumerate(reversed(clues)):
        seat = 1 << clue.seat
        if clue.kind == "lacks":
            clue = clue._replace(cards=sum(1 << c for c in indexes(clue.cards) if may_be[c] & seat))
        found.append((clue, may_be.copy(), later.copy()))
        if clue.kind == "gives":
            may_be = [seats | seat if seats >> clue.to & 1 else seats for seats in may_be]
        for card in indexes(clue.cards):
            may_be[card] = may_be[card] & ~seat if clue.kind == "lacks" else seat
            later[card] |= 1 << number
    return found[::-1]


def shifts(seen: View) -> tuple[list[Shift], dict[int, int]]:
    """The shifts, and the group of each card that is still tied at the end."""
    players, found = seen.players, []
    group_of: dict[int, int] = {}
    for clue, may_be, later in _looking_back(list(_clues(seen)), players):
        if clue.kind == "gives":
            members = {group * players: may_be[card] for card, group in group_of.items()}
            onward = [0, *(first for first, seats in members.items() if seats >> clue.to & 1)]
            emptied = [first for first, seats in members.items() if not seats >> clue.seat & 1]
            found.append(
                Shift(
                    [(first + clue.seat, first + clue.to) for first in onward],
                    secret=clue.secret,
                    emptied=tuple(first + clue.seat for first in emptied),
                )
            )
        for card in indexes(clue.cards):
            if clue.kind == "shows":
                found.append(Shift([(group_of.pop(card, 0) * players + clue.seat, None)], card))
            elif card not in group_of:
                alike = [group for other, group in group_of.items() if later[other] == later[card]]
                unused = (group for group in count(1) if group not in group_of.values())
                group = group_of[card] = alike[0] if alike else next(unused)
                given = clue.kind == "gets"
                seats = [s for s in indexes(may_be[card]) if (s == clue.seat) == given]
                routes = [(None if given else s, group * players + s) for s in seats]
                found.append(Shift(list(routes), card))
    return found, group_of
