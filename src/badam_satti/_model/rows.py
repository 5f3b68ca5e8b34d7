"""The rows on the table, and which cards fit them.

**A card fits, or does not, by the cards of its own suit alone.** Each `Row` looks only at its own
suit. Laying a card, the refusals, the bots and the batch engine's tables all rely on that. The
one exception is the first card of a game, which the opening rule picks from the sevens.

Every card and set of cards here is a mask. An *arm* is one side of a row, from the seven outwards.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import takewhile

from badam_satti._model.cards import CARDS, PACK_BITS, Card, Suit, both_twins, faces, faces_twice
from badam_satti._model.options import BuildOrder, Opening, Wrap
from badam_satti._model.values import remembered
from badam_satti._model.variant import Variant

Arm = tuple[int, ...]


class Row:
    """One suit's row under a variant."""

    def __init__(self, variant: Variant, suit: Suit) -> None:
        cards = tuple(Card(rank, suit)._bit for rank in variant.ranks)
        middle = variant.ranks.index(variant.start_rank)
        self.cards, self.ends = sum(cards), cards[0] | cards[-1]
        self.other_suits = PACK_BITS & ~self.cards
        self.seven, self.low, self.high = cards[middle], cards[:middle][::-1], cards[middle + 1 :]
        self._build_order, self._wrap = variant.build_order, variant.wrap
        # Look each one up by this suit's cards on the table.
        self.fitting, self.stranded = remembered(self._fitting), remembered(self._stranded)

    def _fitting(self, down: int) -> int:
        """The cards that fit: the first gap in each line along which the row may grow."""
        if not down & self.seven:
            return self.seven
        lines = self._round_the_corner(down)
        if not lines or self._wrap is Wrap.LINK:
            lines += self._in_build_order(down)
        return first_gaps(lines, down)

    def _stranded(self, down: int) -> int:
        """The cards that lie on the table where the row has not reached."""
        if not down & self.seven:
            return down
        lines = self._in_build_order(down) + self._round_the_corner(down)
        joined = {card for line in lines for card in takewhile(lambda card: card & down, line)}
        return down & ~self.seven & ~sum(joined)

    def _in_build_order(self, down: int) -> tuple[Arm, ...]:
        """The two arms, cut short where they wait for the six or the eight."""
        low, high = self.low, self.high
        if self._build_order is BuildOrder.FREE:
            return low, high
        six, eight = down & low[0], down & high[0]
        match self._build_order:
            case BuildOrder.LOW_FIRST if not six:
                return (low,)
            case BuildOrder.LOW_THEN_HIGH if not six:
                return (low[:1],)
            case BuildOrder.HIGH_FIRST if not eight:
                return (high,)
            case BuildOrder.BOTH_FIRST | BuildOrder.LOW_THEN_HIGH if not (six and eight):
                return low[:1], high[:1]
        return low, high

    def _round_the_corner(self, down: int) -> tuple[Arm, ...]:
        """Under a wrap, an arm from its far end inwards, once the other arm is complete."""
        if self._wrap is Wrap.NONE:
            return ()
        pairs = (self.low, self.high), (self.high, self.low)
        return tuple(arm[::-1] for arm, other in pairs if all(down & card for card in other))


class TwoRows(Row):
    """One suit's two rows under two packs. Each of its places holds both twins.

    The first row has the faces that are down at least once, and the second those that are down
    twice. Each follows the rules of one pack.
    """

    def __init__(self, variant: Variant, suit: Suit) -> None:
        super().__init__(variant, suit)
        self._one = one = Row(variant, suit)
        self.cards, self.ends, self.seven = map(both_twins, (one.cards, one.ends, one.seven))
        self.low, self.high = tuple(map(both_twins, one.low)), tuple(map(both_twins, one.high))
        self.other_suits = both_twins(one.other_suits)
        self.fitting = self._fitting  # two rows seldom come again, so a cache would cost 5%

    def _fitting(self, down: int) -> int:
        first, second = self._one.fitting(faces(down)), self._one.fitting(faces_twice(down))
        return both_twins(first | second) & ~down

    def _stranded(self, down: int) -> int:
        """Here `down` must be the cards of only one of the two rows."""
        return both_twins(self._one.stranded(faces(down))) & down


def first_gaps(lines: Iterable[Arm], down: int) -> int:
    return sum({next((card for card in line if not down & card), 0) for line in lines})


class Rows:
    """A variant's rows, by suit, and its special cards. Get one from `rows_of`."""

    def __init__(self, variant: Variant) -> None:
        kind = TwoRows if variant.two_packs else Row
        rows = {suit: kind(variant, suit) for suit in Suit}
        self.variant, self.each = variant, tuple(rows.values())
        by_face = [rows[card.suit] for card in CARDS]
        self.by_card = (*by_face, by_face[0], *by_face)  # by bit; nothing reads the pass's place
        self.pack = sum(row.cards for row in self.each)
        self.sevens = sum(row.seven for row in self.each)
        ends = sum(row.ends for row in self.each) if variant.extra_turn else 0

        named = variant.opening is Opening.NAMED_CARD
        self.opening_cards = rows[variant.opening_suit].seven
        self.leads = self.opening_cards if named else self.sevens  # may begin the game
        self.must_lead = named or variant.opening is Opening.ANY_HOLDER
        self.laid_out = self.sevens if variant.opening is Opening.LAID_OUT else 0
        self.priority_cards = self.sevens if variant.sevens_first else 0  # before any other card
        self.extra_turn_cards = self.pack if variant.several_cards else ends

    def row_of(self, card: int) -> Row:
        return self.by_card[card.bit_length() - 1]

    def open_cards(self, table: int) -> int:
        """The cards that the table would take next."""
        return sum([row.fitting(table & row.cards) for row in self.each]) if table else self.leads

    def stranded(self, table: int, second_rows: int) -> int:
        parts = table & ~second_rows, second_rows
        return sum([row.stranded(part & row.cards) for part in parts for row in self.each])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rows) and self.variant == other.variant

    def __hash__(self) -> int:
        return hash(self.variant)

    def __reduce__(self) -> tuple[Callable[[Variant], "Rows"], tuple[Variant]]:
        return rows_of, (self.variant,)


@lru_cache(maxsize=32)
def rows_of(variant: Variant) -> Rows:
    return Rows(variant)
