"""Possible deals for the search, with more of those that explain how the others have played.

`sample` gives every legal deal the same chance, but a player's choices say more. Someone who keeps
back a six probably holds nothing behind it. So we suppose that each other seat is either *sensible*
or *random*. A sensible seat nearly always makes the heuristic's move. In a search for points, its
*style* may be the heuristic of either aim. The *likelihood* of a deal is the chance that the seats
would have made their real moves with those cards.

We start from one `sample`, and try swapping two hidden cards, again and again. A swap that makes
the deal more likely is always kept. One that makes it half as likely is kept half of the time, and
so on. This is the Metropolis method: in the long run, each deal comes up as often as it is likely.

Each `int` that stands for cards is a mask. Work is counted in moves, so that it repeats exactly.
"""

from collections import defaultdict, deque
from itertools import pairwise
from random import Random

import attrs

from badam_satti import PASS, OnPass, Opening, State, View, sample
from badam_satti._model.cards import both_twins
from badam_satti._model.rows import rows_of
from badam_satti._model.state import dealt_hands, hand_of
from badam_satti._rules.history import steps
from badam_satti._rules.internals import known_lacks, mask_of, open_now, swapped, unplayed
from badam_satti._rules.legal import legal_mask
from badam_satti.bots._facts import one_by_one
from badam_satti.bots._heuristic import Heuristic, heuristic_for
from badam_satti.bots._weights import Aim

_SLIP = 0.05  # how often a sensible seat moves at random
_SWAPS = 8  # how many swaps are tried between one deal and the next
_SWAPS_WITH_DISCARDS = 24  # few deals explain the discards, so they take longer to find
_WARM_UP = 4  # how many deals are skipped at the start
_CHOICES_KEPT = 12  # only each seat's latest choices count
_SWAP_COST, _JUDGE_COST = 4, 2


@attrs.define
class _Choice:
    """A move that another seat made, and its chance if the seat held this hand."""

    before: State  # only its public facts are read
    hand: int
    move: int
    cards_that_matter: int  # a swap of any other cards leaves the chances as they are
    if_sensible: float
    if_random: float


@attrs.define
class _Player:
    """Another seat in one deal, with the chance of all its choices together."""

    style: Heuristic
    dealt: int
    choices: list[_Choice]
    likelihood: float  # the chance if it is sensible, plus the chance if it is random
    if_sensible: float


def _player(style: Heuristic, dealt: int, choices: list[_Choice]) -> _Player:
    if_sensible = if_random = 1.0
    for choice in choices:
        if_sensible *= choice.if_sensible
        if_random *= choice.if_random
    return _Player(style, dealt, choices, if_sensible + if_random, if_sensible)


@attrs.define
class _Place:
    """Where one hidden card has been all game: in which hands, and at which passes."""

    holders: set[int] = attrs.Factory(set)  # the seats that made a choice while they held it
    ruled_out: int = 0  # the cards that it cannot be, as its holder was shown to lack them


class Worlds:
    """An endless supply of deals for one decision. `cost` is the work that it has done so far."""

    def __init__(self, seen: View, rng: Random, aim: Aim = Aim.WIN) -> None:
        self._world, self._rng = sample(seen, rng), rng
        rows, on_pass = rows_of(seen.variant), seen.variant.on_pass
        self._styles = [heuristic_for(rows, each) for each in dict.fromkeys([Aim.WIN, aim])]
        self._sevens, self._two_packs = rows.sevens, seen.variant.two_packs
        self._swaps = _SWAPS_WITH_DISCARDS if on_pass is OnPass.DISCARD else _SWAPS
        self._cards_move = on_pass in (OnPass.DISCARD, OnPass.GIFT, OnPass.DRAW)
        self.cost = _SWAP_COST * len(seen.history)
        self._look_back(seen)
        for _ in range(_WARM_UP):
            self.draw()

    def draw(self) -> State:
        """The next deal. It differs from the last one by a few swaps."""
        for _ in range(self._swaps if self._hidden else 0):
            self._try_a_swap()
        if len(self._styles) > 1 and self._players:
            self._try_another_style()
        return self._world

    def sense(self, seat: int) -> float:
        """The chance that a seat is sensible, if the last deal drawn is the true one."""
        player = self._players.get(seat)
        return player.if_sensible / player.likelihood if player else 0.5

    def style(self, seat: int) -> Heuristic | None:
        """Draw how a seat plays on in the last deal. `None` means at random."""
        if self._rng.random() >= self.sense(seat):
            return None
        return self._players[seat].style if seat in self._players else self._styles[-1]

    def _look_back(self, seen: View) -> None:
        """Replay the first deal, to find the hidden cards, their places and the others' choices."""
        hidden, dealt = unplayed(seen) & ~mask_of(seen.hand), dealt_hands(self._world)
        if seen.variant.opening is Opening.NAMED_CARD:  # its place decided who began
            hidden &= ~rows_of(seen.variant).opening_cards
        style = self._styles[0]
        places: dict[int, _Place] = defaultdict(_Place)
        choices: dict[int, deque[_Choice]] = defaultdict(lambda: deque(maxlen=_CHOICES_KEPT))
        turns = zip(pairwise(steps(self._world)), self._world.history, strict=True)
        for (before, after), turn in turns:
            seat, hand = turn.seat, hand_of(before, turn.seat)
            if seat == seen.seat:
                hidden &= ~hand  # we know where a card that we gave or discarded went
            elif not turn.resigned:
                if turn.move is not PASS or turn.extra or not seen.variant.forced_play:
                    move = mask_of(turn.move)
                    choices[seat].append(self._judge(style, before, hand, move, dealt[seat]))
                # After a draw nothing is known of the new hand, but the old one had no open card.
                lacked = open_now(before) if turn.drawn else known_lacks(after)[seat]
                for card in one_by_one(hand & hidden) if lacked else ():
                    places[card].ruled_out |= lacked

        for seat, theirs in choices.items():
            self.cost += _JUDGE_COST * len(theirs)
            for card in {card for choice in theirs for card in one_by_one(choice.hand & hidden)}:
                places[card].holders.add(seat)
        self._hidden, self._places = one_by_one(hidden), places
        self._players = {s: _player(style, dealt[s], list(each)) for s, each in choices.items()}

    def _try_a_swap(self) -> None:
        self.cost += _SWAP_COST
        random, hidden, places = self._rng.random, self._hidden, self._places
        one, other = hidden[int(random() * len(hidden))], hidden[int(random() * len(hidden))]
        here, there = places[one], places[other]
        if one == other or one & there.ruled_out or other & here.ruled_out:
            return
        if here.holders == there.holders and len(here.holders) == 1 and not self._cards_move:
            return  # one hand has both cards, so nothing would change
        times_as_likely, changed = 1.0, {}
        for seat in here.holders | there.holders:
            changed[seat] = self._after_swap(self._players[seat], one | other)
            times_as_likely *= changed[seat].likelihood / self._players[seat].likelihood
        if random() < times_as_likely:
            self._world = swapped(self._world, one, other)
            self._players |= changed
            places[one], places[other] = there, here

    def _try_another_style(self) -> None:
        seat, old = self._rng.choice(list(self._players.items()))
        style = next(each for each in self._styles if each is not old.style)
        choices = [self._judge(style, c.before, c.hand, c.move, old.dealt) for c in old.choices]
        self.cost += _JUDGE_COST * len(choices)
        new = _player(style, old.dealt, choices)
        if self._rng.random() < new.likelihood / old.likelihood:
            self._players[seat] = new

    def _after_swap(self, player: _Player, pair: int) -> _Player:
        """The same seat, if the two cards of `pair` had been in each other's places."""
        dealt, choices = _swap(player.dealt, pair), []
        for old in player.choices:
            hand = _swap(old.hand, pair)
            move = old.move ^ pair if old.move & pair else old.move
            if hand == old.hand and move == old.move and dealt == player.dealt:
                choices.append(old)
            elif pair & old.cards_that_matter:
                self.cost += _JUDGE_COST
                choices.append(self._judge(player.style, old.before, hand, move, dealt))
            else:
                same = old.cards_that_matter, old.if_sensible, old.if_random
                choices.append(_Choice(old.before, hand, move, *same))
        return _player(player.style, dealt, choices)

    def _judge(self, style: Heuristic, before: State, hand: int, move: int, dealt: int) -> _Choice:
        legal = legal_mask(before, hand)
        if legal == move:  # there was no choice, and only an open card or a seven could give one
            return _Choice(before, hand, move, open_now(before) | self._sevens, 1, 1)
        alike = legal & both_twins(move) | move if self._two_packs else move
        if_random = alike.bit_count() / legal.bit_count()
        agrees = bool(style.choose(before, hand, legal, dealt) & alike)
        if_sensible = _SLIP * if_random + (1 - _SLIP) * agrees
        matter = style.cards_that_matter(before, legal)
        return _Choice(before, hand, move, matter, if_sensible, if_random)


def _swap(cards: int, pair: int) -> int:
    """If these cards include just one card of the pair, put the other one in its place."""
    return cards if cards & pair in (0, pair) else cards ^ pair
