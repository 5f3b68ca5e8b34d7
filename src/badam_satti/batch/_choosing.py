"""The compiled bots: `random_bot`, and the heuristic of `heuristic_bot` and `points_bot`.

The heuristic here must pick the same move as the one in `bots`, and the tests compare them. It
reads the mover's own cards and the public facts, and nothing else. Sums are added up in the same
order as there, so that they round alike and ties are broken alike.
"""

from functools import lru_cache
from itertools import accumulate

import numpy as np

from badam_satti import Variant
from badam_satti._model.cards import RANKS
from badam_satti._model.rows import Arm, rows_of
from badam_satti._model.variant import prices_of
from badam_satti.batch._compiling import Array, Record, compiled, count, inlined, random_below
from badam_satti.batch._records import DISCARDING, GIVING, PASS, PATTERNS, SUIT
from badam_satti.batch._tables import record_of
from badam_satti.bots._weights import Weights

# A row has a low arm and a high arm. The same numbers name the directions that they grow in.
_LOW, _HIGH = 0, 1


@lru_cache(maxsize=32)  # making one takes longer than choosing in a thousand games
def heuristic_record(variant: Variant, weights: Weights) -> Array:
    """One record with the heuristic's weights and the shape of a row."""
    clubs = rows_of(variant).each[0]
    values = prices_of(variant).cards or (0,) * RANKS
    upwards = (*clubs.low[::-1], clubs.seven, *clubs.high)
    shape: dict[str, object] = {
        "mean_points": sum(values[rank - 1] for rank in variant.ranks) / len(variant.ranks) or 1.0,
        "seven": clubs.seven,
        "arms": np.array([sum(clubs.low), sum(clubs.high)], np.int64),
        "up_to_first": np.array([_up_to_first(upwards[::-1]), _up_to_first(upwards)], np.uint16),
    }
    return record_of(shape | {name: float(weight) for name, weight in weights._asdict().items()})


def _up_to_first(line: Arm) -> Array:
    """For each pattern, the line as far as the pattern's first card in it, or else all of it."""
    has_card = [np.arange(PATTERNS) & card != 0 for card in line]
    return np.select(has_card, list(accumulate(line)), sum(line))


@compiled
def choose_at_random(games: Array, generators: Array, actions: Array) -> None:
    for number in range(len(games)):
        legal = games[number].legal
        for _ in range(random_below(generators[number], count(legal))):
            legal &= legal - 1
        actions[number] = _lowest(legal)


@compiled
def choose_by_heuristic(
    rulebook: Array, heuristic: Array, games: Array, seats: Array, actions: Array
) -> None:
    for number in range(len(games)):
        game = games[number]
        if count(game.legal) == 1:
            actions[number] = _lowest(game.legal)
        else:
            actions[number] = _best(rulebook[0], heuristic[0], game, seats[number])


@inlined
def _lowest(actions: int) -> int:
    return count((actions & -actions) - 1)


@inlined
def _best(rules: Record, bot: Record, game: Record, seats: Array) -> int:
    left, hand = rules.pack & ~game.table, seats[game.turn].cards & ~game.table
    dead = _known_discards(game, seats) & left & ~hand if rules.discards else 0
    hurry = bot.points_in_danger * _danger(game, seats) if bot.points_in_danger else 0.0
    best, most, cards = PASS, -np.inf, game.legal & ~(1 << PASS)
    while cards:
        action, cards = _lowest(cards), cards & cards - 1
        shift = action // RANKS * RANKS  # where its suit starts
        card, row, own = 1 << action - shift, left >> shift & SUIT, hand >> shift & SUIT
        if game.phase == GIVING:
            value = _of_giving(bot, card, row, own)
        elif game.phase == DISCARDING:
            value = _of_discarding(rules, bot, card, row, own, dead >> shift & SUIT)
        else:
            value = _of_laying(rules, bot, card, row, own, dead >> shift & SUIT)
            value += hurry * _points(rules, bot, card)
        if value > most:
            best, most = action, value
    # A pass is worth thinking about only while we hold a card that others must open the way to.
    if game.legal >> PASS and hand & ~game.open:
        shift = best // RANKS * RANKS
        fits_next = rules.fits[(game.table | 1 << best) >> shift & SUIT]
        is_last = count(game.legal) == 2 and not fits_next & hand >> shift
        if most < bot.stop_below + is_last * bot.last_that_fits:
            return PASS
    return best


@inlined
def _danger(game: Record, seats: Array) -> float:
    fewest = 0
    for number, seat in enumerate(seats):
        size = count(seat.cards & ~game.table)
        if number != game.turn and size and (size < fewest or not fewest):
            fewest = size
    return count(seats[game.turn].cards & ~game.table) / max(fewest * fewest, 1)


@inlined
def _known_discards(game: Record, seats: Array) -> int:
    """The mover's own discards, and the cards that all the other seats have shown they lack."""
    nobody_has = -1  # every card
    for number, seat in enumerate(seats):
        if number != game.turn:
            nobody_has &= seat.lacks
    return int(seats[game.turn].put_down | nobody_has)


# From here on, each set of cards is a pattern. `row` has the suit's unplayed cards, `own` has the
# mover's, and `dead` has those that the mover knows will never be laid.


@inlined
def _before(bot: Record, direction: int, line: int, cards: int) -> int:
    """The part of a line that comes before any of these cards, going in this direction."""
    return int(line & ~cards & bot.up_to_first[direction, cards & line])


@inlined
def _points(rules: Record, bot: Record, cards: int) -> float:
    return float(rules.charge[cards] / bot.mean_points)


@inlined
def _of_laying(rules: Record, bot: Record, card: int, row: int, own: int, dead: int) -> float:
    value, opened, open_cards = 0.0, 0, rules.fits[SUIT & ~row]
    for side in range(2):
        arm, direction = bot.arms[side] & row, side
        if arm & card:
            if _before(bot, side, arm, card):  # after a wrap, the arm is built from its far end
                direction = 1 - side
        elif arm & open_cards:  # this arm does not wait for our card
            continue
        behind = _before(bot, direction, arm & ~card, dead)
        if behind:
            value += _of_opening(rules, bot, direction, behind, own & behind)
            opened |= behind
    ours, theirs = _points(rules, bot, opened & own), _points(rules, bot, opened & ~own)
    return float(value + (bot.own_points * ours + bot.others_points * theirs))


@inlined
def _of_opening(rules: Record, bot: Record, direction: int, arm: int, own: int) -> float:
    if not own:
        return float(bot.nothing_of_ours + bot.others_card_beyond * count(arm))
    beyond = _before(bot, 1 - direction, arm, own)
    furthest = own & bot.up_to_first[1 - direction, own]
    return float(
        bot.own_card * count(own)
        + bot.others_card_on_the_way * count(arm & ~own & ~beyond)
        + bot.others_card_beyond * count(beyond)
        + bot.next_is_own * (not _before(bot, direction, arm, own))
        + bot.furthest_points * _points(rules, bot, furthest)
    )


@inlined
def _way_to(bot: Record, card: int, row: int) -> tuple[int, int, int]:
    """The card's side of the row, the cards that it waits for, and the cards that wait for it."""
    if card == bot.seven:
        return _LOW, 0, row & ~card
    side = _LOW if card & bot.arms[_LOW] else _HIGH
    line = (bot.seven | bot.arms[side]) & row
    return side, _before(bot, side, line, card), _before(bot, 1 - side, line, card)


@inlined
def _of_giving(bot: Record, card: int, row: int, own: int) -> float:
    _, ahead, behind = _way_to(bot, card, row)
    return float(
        bot.give_others_ahead * count(ahead & ~own)
        + bot.give_own_ahead * count(ahead & own)
        + bot.give_any_own_behind * bool(behind & own)
        + bot.give_others_behind * count(behind & ~own)
    )


@inlined
def _of_discarding(rules: Record, bot: Record, card: int, row: int, own: int, dead: int) -> float:
    side, ahead, behind = _way_to(bot, card, row)
    if ahead & dead:
        return float(bot.discard_lost)
    cut_off = _before(bot, side, behind, dead)
    return float(
        bot.discard_others_ahead * count(ahead & ~own)
        + bot.discard_own_ahead * count(ahead & own)
        + bot.discard_points * _points(rules, bot, card)
        + bot.discard_own_points * _points(rules, bot, cut_off & own)
        + bot.discard_own_behind * count(cut_off & own)
        + bot.discard_others_points * _points(rules, bot, cut_off & ~own)
    )
