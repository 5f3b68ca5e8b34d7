"""Moves and views as numbers. Trained models depend on these layouts, so they never change."""

from collections.abc import Iterable
from functools import lru_cache
from typing import SupportsIndex

from badam_satti import BadamSattiError, Move, OnPass, Step, Variant, View
from badam_satti._extras import check_one_pack
from badam_satti._model.cards import MOVES, PACK, check_move
from badam_satti._model.errors import between, instance
from badam_satti._model.state import hand_of
from badam_satti._model.variant import play_order
from badam_satti._rules import internals as core

ACTIONS = len(MOVES)
_FROM_DIGITS = bytes.maketrans(b"01", b"\0\1")


def action_of(move: Move) -> int:
    """Turn a move into an action, which is a number from 0 to 52.

    A card's action is `13 * suit + rank - 1`, where ♣ is 0, ♦ 1, ♥ 2 and ♠ 3. The pass is 52.

    Args:
        move: A card, or `PASS`.

    Raises:
        BadamSattiError: The card is from a second pack.

    Examples:
        >>> adapters.action_of(bs.Card.parse("7H")), adapters.action_of(bs.PASS)
        (32, 52)
    """
    if (action := core.index_of(check_move(move))) >= ACTIONS:
        raise BadamSattiError("a card of a second pack has no action; use one pack")
    return action


def move_of(action: SupportsIndex) -> Move:
    """Turn an action back into a move.

    Args:
        action: A number from 0 to 52. It may be a NumPy integer.

    Raises:
        BadamSattiError: `action` is out of range.

    Examples:
        >>> adapters.move_of(32)
        Card.parse('7H')
    """
    return MOVES[between("action", action, 0, ACTIONS - 1)]


def flags(bits: int, count: int) -> bytes:
    return bin(bits | 1 << count)[:2:-1].encode().translate(_FROM_DIGITS)


def mask(seen: View) -> bytearray:
    """The legal actions, or just the pass if there are none. Learners fail on an empty mask."""
    return bytearray(flags(core.legal_now(seen) or 1 << PACK, ACTIONS))


def action_mask(view: View) -> tuple[int, ...]:
    """Make a flag for each of the 53 actions: 1 if it is legal, and 0 if it is not.

    Args:
        view: A seat's view. If it is not that seat's turn, all the flags are 0.

    Raises:
        BadamSattiError: The game has two packs.

    Examples:
        >>> state = bs.deal(bs.CLASSIC, players=4, seed=7)
        >>> adapters.action_mask(bs.view(state, state.turn)).index(1)
        32
    """
    check_one_pack(instance("view", view, View).variant)
    return tuple(flags(core.legal_now(view), ACTIONS))


def observation(view: View) -> tuple[int, ...]:
    """Turn a view into `210 + 111 * players` numbers. The reference gives their layout.

    A variant with `on_pass` has `54 + 2 * players` more at the end, and a stock adds one more.

    Args:
        view: A seat's view. A spectator gets the numbers of seat 0, with an empty hand.

    Raises:
        BadamSattiError: The game has two packs.

    Examples:
        >>> len(adapters.observation(bs.view(bs.deal(bs.CLASSIC, players=4, seed=7), 0)))
        654
    """
    check_one_pack(instance("view", view, View).variant)
    return tuple(numbers(view))


def numbers(seen: View) -> bytearray | list[int]:
    """The observation as bytes, which NumPy reads quickly, or as a list if a count is above 255."""
    variant, left = seen.variant, seen.passes_left
    hand, table = hand_of(seen, seen.seat), core.mask_of(seen.table)
    stranded, open_cards = core.mask_of(seen.stranded), core.mask_of(seen.open_cards)
    laid, lacks, sizes = core.laid_by(seen), core.known_lacks(seen), seen.hand_sizes
    turn, dealer, passer = seen.turn, seen.dealer, core.last_to_pass(seen)
    gone_out, eliminated = seen.gone_out, seen.eliminated
    seats = _seats_from(variant, seen.players, seen.seat or 0)

    found: bytearray | list[int] = [] if left and max(left) > 255 else bytearray()
    found.extend(
        flags(hand | table << PACK | stranded << 2 * PACK | open_cards << 3 * PACK, 4 * PACK)
    )
    found.extend((seen.is_extra_turn, core.passes_in_a_row(seen)))
    for seat in seats:
        found.extend(flags(laid[seat] | lacks[seat] << PACK, 2 * PACK))
        found.extend(
            (
                sizes[seat],
                left[seat] if left else 0,
                seat == turn,
                seat == dealer,
                seat in gone_out,
                seat in eliminated,
                seat == passer,
            )
        )
    if variant.on_pass is not OnPass.NOTHING:
        found.extend(_after_a_pass(seen, seats))
    if variant.hand_size:
        found.append(seen.stock_size)
    return found if isinstance(found, bytearray) else list(map(int, found))


def _after_a_pass(seen: View, seats: Iterable[int]) -> bytes:
    away = core.put_down(seen, seen.seat) & core.unplayed(seen) & ~core.mask_of(seen.hand)
    step, counts, blocked = seen.step, seen.discard_counts, seen.blocked
    facts: list[int] = [step is Step.DISCARD, step is Step.GIVE]
    for seat in seats:
        facts += counts[seat], seat == blocked
    return flags(away, PACK) + bytes(facts)


@lru_cache(maxsize=256)  # without it, an observation takes 11% longer
def _seats_from(variant: Variant, players: int, own: int) -> tuple[int, ...]:
    return own, *play_order(variant, players, own)[:-1]


def highest(variant: Variant, players: int) -> list[int]:
    """An upper bound for each number of the observation. The frameworks warn if one is 0."""
    cards = len(variant.pack)
    seat = [1] * 2 * PACK + [cards, variant.pass_limit or 1] + [1] * 5
    bounds = [1] * 4 * PACK + [1, players] + seat * players
    if variant.on_pass is not OnPass.NOTHING:
        bounds += [1] * (PACK + 2) + [cards, 1] * players
    if variant.hand_size:
        bounds.append(cards)
    return bounds
