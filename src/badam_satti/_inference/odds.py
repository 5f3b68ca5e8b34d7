"""The chance that each seat holds each card."""

from collections.abc import Iterator, Mapping

import attrs

from badam_satti._inference.counting import count_for
from badam_satti._model.cards import Card, CardSet, Move, both_twins, card_set
from badam_satti._model.errors import instance, wrong_type
from badam_satti._model.state import View
from badam_satti._model.values import built, made_by


@attrs.frozen(init=False, repr=False, eq=False, match_args=False)
class Odds(Mapping[Card, tuple[float, ...]]):
    """A read-only mapping from each unplayed card to the chance that each seat holds it.

    Get one from `odds`. The chances are counted in whole numbers, and then rounded once to floats.
    A card's chances add up to less than 1 if it may be in the stock or may have been discarded.
    With two packs, each twin has its own chances. If only one is unplayed, either finds it.
    """

    _chances: dict[Card, tuple[float, ...]]
    _keys: CardSet  # the unplayed cards, and their twins
    holds: tuple[CardSet, ...]
    """For each seat, the cards that it is certain to hold."""
    lacks: tuple[CardSet, ...]
    """For each seat, the unplayed cards that it can't hold."""
    exact: bool
    """False if the count was cut short, as it may be at a large table with two packs or with gifts.
    The chances are then close. `holds` and `lacks` are still true, but they may leave cards out."""

    def __init__(self) -> None:
        made_by(self, "odds")

    def __getitem__(self, card: Card) -> tuple[float, ...]:
        if card not in self:
            raise KeyError(card) if isinstance(card, Move) else wrong_type("card", "a Card", card)
        return self._chances.get(card) or self._chances[card.twin]

    def __contains__(self, card: object) -> bool:
        return card in self._keys

    def __hash__(self) -> int:
        return hash(tuple(self._chances.items()))

    def __iter__(self) -> Iterator[Card]:
        return iter(self._chances)

    def __len__(self) -> int:
        return len(self._chances)

    def __repr__(self) -> str:
        return f"<Odds of {len(self)} unplayed cards>"


def odds(view: View) -> Odds:
    """Work out the chance that each seat holds each card, over the games that `sample` picks from.

    Args:
        view: A seat's view, or a spectator's.

    Examples:
        >>> state = bs.deal(bs.CLASSIC, players=4, seed=7)
        >>> chances = bs.odds(bs.view(state, None))
        >>> chances[bs.Card.parse("7H")][state.turn], chances.holds[state.turn]
        (1.0, CardSet.parse('7H'))
    """
    count = count_for(instance("view", view, View))
    tally, total, seats = count.tally(), count.total, range(view.players)
    tally.update({(card, view.seat or 0): total for card in view.hand})
    left = view._rows.pack & ~view._table
    unplayed, keys = list(card_set(left)), card_set(both_twins(left) & view._rows.pack)

    def sure(seat: int) -> tuple[CardSet, ...]:
        """What the seat holds, and what it lacks."""
        if not count.exact and seat != view.seat:  # be sure only of what the moves showed
            return CardSet(), card_set(view._passes.lacks[seat] & left) | view.hand
        return tuple(CardSet(c for c in unplayed if tally[c, seat] == ways) for ways in (total, 0))

    holds, lacks = zip(*map(sure, seats), strict=True)
    chances = {card: tuple(tally[card, seat] / total for seat in seats) for card in unplayed}
    return built(Odds, _chances=chances, _keys=keys, holds=holds, lacks=lacks, exact=count.exact)
