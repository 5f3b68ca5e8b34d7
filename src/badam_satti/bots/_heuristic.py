"""The heuristic: a fast player that gives each legal card a value, and picks the best.

A card is good to play if our own cards are behind it, and bad if only the others' cards are. A
card is good to give or discard if it would have to wait long. This file finds the cards before and
behind each card, and adds up their `Weights`.

The search asks for thousands of choices in one decision. So cards and sets of cards are masks here,
and values are remembered. The heuristic reads only public facts and the one hand that it gets.
"""

import operator
from functools import lru_cache, reduce
from itertools import takewhile
from math import inf
from random import Random

from badam_satti import Move, OnPass, Suit, View
from badam_satti._model.cards import PASS_BIT, both_twins, card_set, faces
from badam_satti._model.rows import Arm, Rows, rows_of
from badam_satti._model.state import Position
from badam_satti._model.variant import prices_of
from badam_satti._rules.internals import (
    known_lacks,
    legal_now,
    mask_of,
    move_at,
    open_now,
    unplayed,
)
from badam_satti._rules.legal import PLAY
from badam_satti.bots._facts import (
    arms_behind,
    fitting_in_row,
    in_its_row,
    one_by_one,
    one_row,
    way_to,
)
from badam_satti.bots._game import choices
from badam_satti.bots._weights import Aim, weights_for


def heuristic_bot(view: View, rng: Random) -> Move:
    """Play the cards that lead to your own cards, and keep those that would help only the others.

    Where it may pass, it does so if every card would help only the others, unless it can go out
    without their help. It gives away the card that would wait longest. Where being stuck has a
    cost, it keeps a card that fits. In a discard game it plays for the fewest points.

    Args:
        view: The mover's view.
        rng: Not used: the same view always gives the same move.

    Examples:
        >>> state = bs.deal(bs.CLASSIC, players=4, seed=7)
        >>> bots.heuristic_bot(bs.view(state, state.turn), random.Random(1))
        Card.parse('7H')
    """
    return heuristic_move(view, Aim.WIN)


def points_bot(view: View, rng: Random) -> Move:
    """Play for a match: for a better score than the others get, under the variant's own scoring.

    It is `heuristic_bot` with other weights. Where cards cost points, it leaves the others with
    their costly cards, and plays its own when someone is close to going out. So it may win fewer
    games than `heuristic_bot`, but more matches.

    Args:
        view: The mover's view.
        rng: Not used: the same view always gives the same move.

    Examples:
        >>> state = bs.deal(bs.BADAM_SAAT, players=4, seed=7)
        >>> bots.points_bot(bs.view(state, state.turn), random.Random(1))
        Card.parse('7H')
    """
    return heuristic_move(view, Aim.POINTS)


def heuristic_move(seen: View, aim: Aim) -> Move:
    moves = choices(seen)
    if len(moves) == 1:
        return moves[0]
    return move_at(heuristic_for(rows_of(seen.variant), aim).best(seen, legal_now(seen)))


class Heuristic:
    """The heuristic for one variant and one aim. Get one from `heuristic_for`.

    In its methods, `left` is the unplayed cards of one suit, and `dead` is the cards that the mover
    knows are discarded. With two packs, they are faces, in the row that the card would go on.
    """

    def __init__(self, rows: Rows, aim: Aim) -> None:
        self._rows, self._weights = rows, weights_for(rows.variant, aim)
        each = [one_row(rows, suit) for suit in Suit]
        self._row_of = {card: row for row in each for card in one_by_one(row.cards)}
        self._two_packs = rows.variant.two_packs
        self._with_discards = rows.variant.on_pass is OnPass.DISCARD
        self._prices, ranks = prices_of(rows.variant), len(rows.variant.ranks)
        self._mean_price = self._prices.of_cards(card_set(each[0].cards)) / ranks or 1

        # Beside each cache is the speed of a search without it.
        self._behind = lru_cache(4096)(self._find_behind)  # 0.80
        self._points = lru_cache(4096)(self._find_points)  # 0.85, for points
        self._of_playing = lru_cache(32_768)(self._value_of_playing)  # 0.53
        self._of_giving = lru_cache(32_768)(self._value_of_giving)  # 0.87, with gifts
        self._of_discarding = lru_cache(32_768)(self._value_of_discarding)  # 0.89, with discards

    def best(self, seen: View, legal: int) -> int:
        """The best of these moves, for the seat whose view this is."""
        hand = mask_of(seen.hand)
        return self.choose(seen, hand, legal, hand | mask_of(seen.discards))

    def choose(self, position: Position, hand: int, legal: int, dealt: int) -> int:
        """The best of these moves with this hand. The hand as `dealt` shows its own discards."""
        all_left, step, dead = unplayed(position), position.step, 0
        if self._with_discards:
            dead = (dealt | _all_others_lack(position)) & all_left & ~hand
        if hurry := self._weights.points_in_danger:
            hurry *= _danger(position)
        best, best_value = PASS_BIT, -inf
        for card in one_by_one(faces(legal)):
            suit = self._row_of[card].cards
            left, own = all_left & suit, hand
            if self._two_packs:
                left, own = in_its_row(card, all_left & both_twins(suit), hand)
            if step is PLAY:  # only the cards behind it matter, so there is less to remember
                behind = self._behind(card, left)
                value = self._of_playing(card, left, own & behind, dead & behind)
                if hurry:
                    value += hurry * self._points(card)
            elif self._with_discards:
                value = self._of_discarding(card, left, own & left, dead & left)
            else:
                value = self._of_giving(card, left, own & left)
            if value > best_value:
                best, best_value = card, value
        if self._two_packs and best != PASS_BIT:
            best = one_by_one(legal & both_twins(best))[0]
        if legal & PASS_BIT and best_value < self._least_to_play(position, hand, legal, best):
            return PASS_BIT
        return best

    def cards_that_matter(self, position: Position, legal: int) -> int:
        """The cards that could change the choice among these moves, by being in the hand or not."""
        if legal & PASS_BIT or position.step is not PLAY or self._two_packs:
            return unplayed(position)
        return open_now(position) | self._behind(legal, unplayed(position))

    def _least_to_play(self, position: Position, hand: int, legal: int, card: int) -> float:
        """What the best card must be worth, where we may pass instead."""
        if not hand & ~open_now(position):  # we can go out without the others' help
            return -inf
        fitting_next = fitting_in_row(self._rows.row_of(card), unplayed(position) & ~card)
        may_leave_us_stuck = legal == card | PASS_BIT and not fitting_next & hand
        return self._weights.stop_below + self._weights.last_that_fits * may_leave_us_stuck

    def _value_of_playing(self, card: int, left: int, hand: int, dead: int) -> float:
        weights, points = self._weights, self._points
        arms = [_up_to(dead, arm) for arm in arms_behind(self._row_of[card], left, card)]
        opened = sum(map(sum, arms))
        return sum(self._value_of_opening(arm, hand & sum(arm)) for arm in arms if arm) + (
            weights.own_points * points(opened & hand)
            + weights.others_points * points(opened & ~hand)
        )

    def _value_of_opening(self, arm: Arm, own: int) -> float:
        weights = self._weights
        if not own:
            return weights.nothing_of_ours + weights.others_card_beyond * len(arm)
        reach = max(distance for distance, card in enumerate(arm, 1) if card & own)
        return (
            weights.own_card * own.bit_count()
            + weights.others_card_on_the_way * (reach - own.bit_count())
            + weights.others_card_beyond * (len(arm) - reach)
            + weights.next_is_own * bool(arm[0] & own)
            + weights.furthest_points * self._points(arm[reach - 1])
        )

    def _value_of_giving(self, card: int, left: int, hand: int) -> float:
        weights = self._weights
        ahead, behind = map(sum, way_to(self._row_of[card], left, card))
        return (
            weights.give_others_ahead * (ahead & ~hand).bit_count()
            + weights.give_own_ahead * (ahead & hand).bit_count()
            + weights.give_any_own_behind * bool(behind & hand)
            + weights.give_others_behind * (behind & ~hand).bit_count()
        )

    def _value_of_discarding(self, card: int, left: int, hand: int, dead: int) -> float:
        weights, points = self._weights, self._points
        before, behind = way_to(self._row_of[card], left, card)
        ahead, cut_off = sum(before), sum(_up_to(dead, behind))
        if ahead & dead:
            return weights.discard_lost
        return (
            weights.discard_others_ahead * (ahead & ~hand).bit_count()
            + weights.discard_own_ahead * (ahead & hand).bit_count()
            + weights.discard_points * points(card)
            + weights.discard_own_points * points(cut_off & hand)
            + weights.discard_own_behind * (cut_off & hand).bit_count()
            + weights.discard_others_points * points(cut_off & ~hand)
        )

    def _find_behind(self, cards: int, left: int) -> int:
        """The cards `left` that are behind any of these open cards."""
        if cards.bit_count() > 1:
            each = [self._behind(c, left & self._row_of[c].cards) for c in one_by_one(cards)]
            return reduce(operator.or_, each)
        return sum(map(sum, arms_behind(self._row_of[cards], left, cards)))

    def _find_points(self, cards: int) -> float:
        return self._prices.of_cards(card_set(cards)) / self._mean_price


heuristic_for = lru_cache(maxsize=4)(Heuristic)  # without it, the bots run at 0.09 of the speed


def _danger(position: Position) -> float:
    """It grows with the mover's hand, and grows faster as the smallest other hand shrinks."""
    others = list(position.hand_sizes)
    own = others.pop(position.turn or 0)
    return own / min(filter(None, others), default=1) ** 2


def _all_others_lack(position: Position) -> int:
    """The cards that every seat but the mover is known to lack."""
    others = known_lacks(position)
    del others[position.turn or 0]
    return reduce(operator.and_, others)


def _up_to(dead: int, arm: Arm) -> Arm:
    """The part of an arm that can still be played."""
    return tuple(takewhile(lambda card: not card & dead, arm))
