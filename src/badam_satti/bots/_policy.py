"""How the heuristic picks a move. It reads the table, and the one hand that it is given."""

import operator
from functools import lru_cache, partial, reduce
from itertools import takewhile

from badam_satti import CardPoints, OnPass, Step, View
from badam_satti._model.cards import PASS_BIT, card_set
from badam_satti._model.rows import Arm, Rows
from badam_satti._model.state import Position
from badam_satti._rules.internals import known_lacks, mask_of, unplayed
from badam_satti.bots import _weights as worth
from badam_satti.bots._facts import arms_behind, fitting_in_row, way_to


class Policy:
    """The heuristic for one variant. Cards are bits, and a `row` is one suit's unplayed cards."""

    def __init__(self, rows: Rows) -> None:
        self._rows, self._race = rows, worth.race_for(rows.variant)
        self._suits = {mask_of(c): rows.row_of(mask_of(c)).cards for c in rows.variant.pack}
        self._discards = rows.variant.on_pass is OnPass.DISCARD
        self._hides = self._discards or rows.variant.on_pass is OnPass.GIFT
        remembered = lru_cache(maxsize=1 << 15)
        self._laying = remembered(self._of_laying)
        self._face_down = {
            Step.DISCARD: remembered(self._of_discarding),
            Step.GIVE: remembered(self._of_giving),
        }
        self._arms = lru_cache(maxsize=1024)(partial(arms_behind, rows))
        self._behind = lru_cache(maxsize=1024)(
            lambda card, row: sum(map(sum, self._arms(row, card)))
        )
        self._way = lru_cache(maxsize=1024)(partial(way_to, rows))
        scheme, ranks = rows.variant.scheme, rows.variant.ranks
        values = {rank: scheme.values[rank - 1] for rank in ranks if isinstance(scheme, CardPoints)}
        mean = sum(values.values()) / len(ranks) or 1
        self._points = lru_cache(maxsize=4096)(
            lambda cards: sum(values[card.rank] for card in card_set(cards)) / mean
        )

    def best(self, seen: View, legal: int) -> int:
        hand = mask_of(seen.hand)
        return self.choose(seen, hand, legal, hand | mask_of(seen.discards))

    def choose(self, position: Position, hand: int, legal: int, dealt: int) -> int:
        """Read only the public facts of `position`. `dealt` tells the mover's own discards."""
        best, most = legal & -legal, -1e9
        left, dead, face_down = unplayed(position), 0, None
        if self._hides:
            face_down = self._face_down.get(position.step)
            if self._discards:  # the cards that the mover knows will never be laid
                dead = (dealt | _others_lack(position)) & left & ~hand
        cards = legal & ~PASS_BIT
        while cards:
            card = cards & -cards
            cards -= card
            row = left & self._suits[card]
            if face_down:
                value = face_down(card, row, hand & row, dead & row)
            else:  # only what is behind the card matters, which leaves fewer cases to remember
                behind = self._behind(card, row)
                value = self._laying(card, row, hand & behind, dead & behind)
            if value > most:
                best, most = card, value
        if legal & PASS_BIT and hand & left & ~mask_of(position.open_cards):
            # Rather than help only others, let them open the way to our blocked cards.
            then = fitting_in_row(self._rows.row_of(best), left ^ best) if best != legal else 0
            last = legal == best + PASS_BIT and not then & hand
            if most < self._race.stop_below + last * self._race.last_that_fits:
                return PASS_BIT
        return best

    def bearing_on(self, position: Position, legal: int) -> int:
        """The cards whose being in the hand could change the choice among these moves."""
        if legal & PASS_BIT or position.step in self._face_down:
            return -1
        left, cards = unplayed(position), 0
        while legal:
            card = legal & -legal
            legal -= card
            cards |= self._behind(card, left & self._suits[card])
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
        if self._discards:
            value += worth.of_points_opened(sum(map(sum, arms)), hand, self._points)
        return value


def _others_lack(position: Position) -> int:
    """The cards that every seat but the mover is known to lack."""
    others = known_lacks(position)
    del others[position.turn or 0]
    return reduce(operator.and_, others)


def _up_to(dead: int, arm: Arm) -> Arm:
    return tuple(takewhile(lambda card: not card & dead, arm))


policy_for = lru_cache(maxsize=4)(Policy)
