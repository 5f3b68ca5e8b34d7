"""How the heuristic picks a move. It reads the table, and the one hand that it is given."""

from functools import lru_cache, partial
from itertools import takewhile

from badam_satti import CardPoints, View
from badam_satti._model.cards import PACK, PASS_BIT, card_set
from badam_satti._model.layout import Arm, Layout
from badam_satti._model.state import DISCARDING, GIVING, Position
from badam_satti._rules.internals import bits_of, fitting, others_lack, phase, unplayed
from badam_satti.bots import _weights as worth
from badam_satti.bots._arms import arms_behind, suit_of, way_to

_SUITS = {1 << index: suit_of(1 << index) for index in range(PACK)}


class Policy:
    """The heuristic for one variant. Cards are bits, and a `row` is one suit's unplayed cards."""

    def __init__(self, layout: Layout) -> None:
        self._layout, self._race = layout, worth.race_for(layout.variant)
        remembered = lru_cache(maxsize=1 << 15)
        self._laying = remembered(self._of_laying)
        self._face_down = {
            DISCARDING: remembered(self._of_discarding),
            GIVING: remembered(self._of_giving),
        }
        self._arms = lru_cache(maxsize=1024)(partial(arms_behind, layout))
        self._behind = lru_cache(maxsize=1024)(
            lambda card, row: sum(map(sum, self._arms(row, card)))
        )
        self._way = lru_cache(maxsize=1024)(partial(way_to, layout))
        scheme, ranks = layout.variant.scheme, layout.variant.ranks
        values = {rank: scheme.values[rank - 1] for rank in ranks if isinstance(scheme, CardPoints)}
        mean = sum(values.values()) / len(ranks) or 1
        self._points = lru_cache(maxsize=4096)(
            lambda cards: sum(values[card.rank] for card in card_set(cards)) / mean
        )

    def best(self, seen: View, legal: int) -> int:
        hand = bits_of(seen.hand)
        return self.choose(seen, hand, legal, hand | bits_of(seen.discards))

    def choose(self, position: Position, hand: int, legal: int, dealt: int) -> int:
        """Read only the public facts of `position`. `dealt` tells the mover's own discards."""
        best, most = legal & -legal, -1e9
        left, dead, face_down = unplayed(position), 0, None
        if self._layout.face_down:
            face_down = self._face_down.get(phase(position))
            if self._layout.discards:  # the cards that the mover knows will never be laid
                dead = (dealt | others_lack(position)) & left & ~hand
        cards = legal & ~PASS_BIT
        while cards:
            card = cards & -cards
            cards -= card
            row = left & _SUITS[card]
            if face_down:
                value = face_down(card, row, hand & row, dead & row)
            else:  # only what is behind the card matters, which leaves fewer cases to remember
                behind = self._behind(card, row)
                value = self._laying(card, row, hand & behind, dead & behind)
            if value > most:
                best, most = card, value
        if legal & PASS_BIT and hand & left & ~fitting(position):
            # Rather than help only others, let them open the way to our blocked cards.
            then = self._layout.fitting_suit(left & _SUITS[best] ^ best) if best != legal else 0
            last = legal == best + PASS_BIT and not then & hand
            if most < self._race.stop_below + last * self._race.last_that_fits:
                return PASS_BIT
        return best

    def bearing_on(self, position: Position, legal: int) -> int:
        """The cards whose being in the hand could change the choice among these moves."""
        if legal & PASS_BIT or phase(position) in self._face_down:
            return -1
        left, cards = unplayed(position), 0
        while legal:
            card = legal & -legal
            legal -= card
            cards |= self._behind(card, left & _SUITS[card])
        return cards

    def _of_giving(self, card: int, row: int, hand: int, _: int) -> float:
        ahead, behind = self._way(row, card)
        return worth.of_giving(sum(ahead), sum(behind), hand)

    def _of_discarding(self, card: int, row: int, hand: int, dead: int) -> float:
        ahead, behind = self._way(row, card)
        if sum(ahead) & dead:
            return worth.OF_DISCARDING_THE_LOST
        cut_off = sum(_up_to(dead, behind))
        return worth.of_discarding(card, sum(ahead), cut_off, hand, self._points)

    def _of_laying(self, card: int, row: int, hand: int, dead: int) -> float:
        arms = [arm for whole in self._arms(row, card) if (arm := _up_to(dead, whole))]
        value = sum(worth.of_opening(self._race, arm, hand) for arm in arms)
        if self._layout.discards:
            value += worth.of_points_opened(sum(map(sum, arms)), hand, self._points)
        return value


def _up_to(dead: int, arm: Arm) -> Arm:
    return tuple(takewhile(lambda card: not card & dead, arm))


policy_for = lru_cache(maxsize=4)(Policy)
