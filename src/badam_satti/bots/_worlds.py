"""Possible deals, leaning towards those that explain how the other seats have played.

`sample` counts every legal deal alike. Here each other seat is either *sensible*, and plays as the
heuristic does but for a slip, or else plays at random. A deal is as likely as it makes their moves.
This walks from a sample by swapping hidden cards (the Metropolis method), and each deal also says
how likely each seat is to be sensible.
"""

from collections import defaultdict, deque
from collections.abc import Iterable
from functools import reduce
from itertools import pairwise
from operator import or_
from random import Random
from typing import NamedTuple

from badam_satti import PASS, OnPass, State, View, sample
from badam_satti._model.cards import indexes
from badam_satti._model.rows import rows_of
from badam_satti._model.state import dealt_hands, hand_of
from badam_satti._rules.history import steps
from badam_satti._rules.internals import known_lacks, mask_of, swapped, unplayed
from badam_satti._rules.legal import legal_mask
from badam_satti.bots._policy import policy_for

_SLIP = 0.05  # how often a sensible player moves at random
_SWAPS = 8  # tried between one deal and the next
_SWAPS_WITH_DISCARDS = 24  # where few deals explain the moves, and they take longer to find
_WARM_UP = 4  # deals skipped at the start
_TURNS_READ = 12  # the latest, for each seat
_SWAP_COST, _READ_COST = 4, 2  # counted in moves


# One of a seat's choices in one deal: the position, of which only the public facts are read; the
# hand; the move; the cards that bear on it; and its chance from a sensible or a random player.
_Choice = tuple[State, int, int, int, float, float]


class _Reading(NamedTuple):
    dealt: int
    choices: list[_Choice]
    sensible: float
    random: float


class Worlds:
    """An endless supply of deals for one decision. `cost` is its work so far, in moves."""

    def __init__(self, seen: View, rng: Random) -> None:
        self._world, self._rng, self._rows = sample(seen, rng), rng, rows_of(seen.variant)
        self._policy, self.cost = policy_for(self._rows), _SWAP_COST * len(seen.history)
        self._discards = seen.variant.on_pass is OnPass.DISCARD
        self._hides = self._discards or seen.variant.on_pass is OnPass.GIFT
        self._hidden = unplayed(seen) & ~mask_of(seen.hand)
        # For the card in each place: the cards that it can't be, and whose choices it bears on.
        self._barred: dict[int, int] = defaultdict(int)
        self._holders: dict[int, set[int]] = defaultdict(set)
        dealt = dealt_hands(self._world)
        choices = self._look_back(seen, dealt)
        self.cost += _READ_COST * sum(map(len, choices.values()))
        self._cards = [1 << index for index in indexes(self._hidden)]
        self._readings = {
            seat: self._read(dealt[seat], theirs, 0) for seat, theirs in choices.items()
        }
        for seat, theirs in choices.items():
            for index in indexes(self._hidden & reduce(or_, (hand for _, hand, *_ in theirs))):
                self._holders[1 << index].add(seat)
        for _ in range(_WARM_UP):
            self.draw()

    def _look_back(self, seen: View, dealt: list[int]) -> dict[int, deque[_Choice]]:
        """Collect the others' choices, and note what their passes bar."""
        choices: dict[int, deque[_Choice]] = defaultdict(lambda: deque(maxlen=_TURNS_READ))
        lacked, turns = [0] * seen.players, self._world.history
        for (before, after), turn in zip(pairwise(steps(self._world)), turns, strict=True):
            seat, hand = turn.seat, hand_of(before, turn.seat)
            if seat == seen.seat:
                self._hidden &= ~hand  # we know where a card that we gave went
            elif not turn.resigned:
                if turn.move is not PASS or turn.extra or not seen.variant.forced_play:
                    choices[seat].append(self._judge(before, hand, mask_of(turn.move), dealt[seat]))
                lacks = known_lacks(after)[seat]
                if lacks & ~lacked[seat] or self._hides:
                    lacked[seat] = lacks
                    for index in indexes(hand & self._hidden):
                        self._barred[1 << index] |= lacks
        return choices

    def draw(self) -> State:
        swaps = _SWAPS_WITH_DISCARDS if self._discards else _SWAPS
        for _ in range(swaps if self._cards else 0):
            self._try_a_swap()
        return self._world

    def sense(self, seat: int) -> float:
        """The chance that a seat is sensible, if the last deal drawn is the true one."""
        *_, sensible, random = self._readings.get(seat, (1, 1))
        return sensible / (sensible + random)

    def _try_a_swap(self) -> None:
        self.cost += _SWAP_COST
        random, cards, barred, holders = self._rng.random, self._cards, self._barred, self._holders
        one, other = cards[int(random() * len(cards))], cards[int(random() * len(cards))]
        if one == other or one & barred[other] or other & barred[one]:
            return
        if holders[one] == holders[other] and len(holders[one]) == 1 and not self._hides:
            return  # one hand has both
        odds, changed = 1.0, {}
        for seat in holders[one] | holders[other]:
            old = self._readings[seat]
            new = changed[seat] = self._read(old.dealt, old.choices, one | other)
            odds *= (new.sensible + new.random) / (old.sensible + old.random)
        if random() < odds:
            self._world = swapped(self._world, one, other)
            self._readings |= changed
            barred[one], barred[other] = barred[other], barred[one]
            holders[one], holders[other] = holders[other], holders[one]

    def _read(self, dealt: int, old: Iterable[_Choice], pair: int) -> _Reading:
        """A seat's choices, had this pair of cards been in each other's places."""
        choices, all_sensible, all_random = [], 1.0, 1.0
        if redealt := 0 < dealt & pair < pair:
            dealt ^= pair
        for before, hand, move, bearing, sensible, random in old:
            if other_hand := 0 < hand & pair < pair:
                hand ^= pair
            if other_move := move & pair:
                move ^= pair
            if pair & bearing and (redealt or other_hand or other_move):
                self.cost += _READ_COST
                _, _, _, bearing, sensible, random = self._judge(before, hand, move, dealt)
            choices.append((before, hand, move, bearing, sensible, random))
            all_sensible *= sensible
            all_random *= random
        return _Reading(dealt, choices, all_sensible, all_random)

    def _judge(self, before: State, hand: int, move: int, dealt: int) -> _Choice:
        legal = legal_mask(before, hand)
        if legal == move:
            return before, hand, move, mask_of(before.open_cards), 1, 1
        bearing = mask_of(before.open_cards) | self._policy.bearing_on(before, legal)
        random = 1 / legal.bit_count()
        agrees = self._policy.choose(before, hand, legal, dealt) == move
        return before, hand, move, bearing, _SLIP * random + (1 - _SLIP) * agrees, random
