"""Keeping a view of a game whose state is somewhere else.

Each move is first checked against what the view can see. Then we count the games that agree with
the new view. If there are none, no deal allows the move.
"""

from collections.abc import Iterable
from types import EllipsisType

import attrs

from badam_satti._inference.counting import count_for
from badam_satti._inference.onlooker import must_hold_a_lead, unseen_cards, view_after
from badam_satti._model.cards import PASS, Card, Move, card_set, check_move, each_face
from badam_satti._model.errors import BadamSattiError, between, blaming, instance, ordered, told
from badam_satti._model.names import seat_of
from badam_satti._model.options import Opening
from badam_satti._model.rows import Rows, rows_of
from badam_satti._model.state import Deal, Step, Turn, View, hand_of, hidden_turn, sees
from badam_satti._model.state import view as view_of
from badam_satti._model.variant import Variant, play_order
from badam_satti._rules.dealing import (
    CANNOT_START,
    at_the_deal,
    dealt_singly,
    first_to_move,
    seated,
)
from badam_satti._rules.legal import cards_of_pack, pass_eliminates
from badam_satti._rules.refusals import (
    IllegalMoveError,
    Reason,
    Refusal,
    against_the_rules,
    check_may_resign,
    meant,
    mover_of,
    out_of_turn,
)
from badam_satti._words.messages import message


def follow_deal(
    variant: Variant,
    *,
    players: int | Iterable[str],
    seat: int | str | None,
    hand: Iterable[Card] = (),
    dealer: int | str = 0,
    starter: int | str | None = None,
    hand_sizes: Iterable[int] | None = None,
    laid_out: Iterable[Iterable[Card]] | None = None,
) -> View:
    """Start a view without a `State`, for a game on someone else's server or at a real table.

    Args:
        variant: The rules.
        players: How many seats there are, or the players' names, as in `deal`.
        seat: Your seat, or `None` for a spectator.
        hand: Your cards as dealt, before any sevens are laid out.
        dealer: The seat that dealt.
        starter: The seat that begins. You may leave it out if the other arguments show it.
        hand_sizes: How many cards each seat was dealt, if the deal was not the usual one.
        laid_out: Under `Opening.LAID_OUT`, the sevens that each seat put down.

    Raises:
        BadamSattiError: No deal could fit these facts, or one is missing.

    Examples:
        >>> hand = bs.CardSet.parse("4C 5C 7H 8H 9D 10D 6S")
        >>> bs.follow_deal(bs.SHORT, players=4, seat=2, hand=hand).turn
        2
    """
    names = seated(variant, players)
    rows, dealer = rows_of(variant), seat_of("dealer", dealer, names)
    sizes = _dealt_sizes(rows, len(names), dealer, hand_sizes)
    seat = None if seat is None else seat_of("seat", seat, names)
    starter = None if starter is None else seat_of("starter", starter, names)
    mine = cards_of_pack("hand", hand, rows)
    # Translators: An error in cards that a person typed. In some games the sevens go down first.
    with blaming(sentence=message("Check the cards that were put down before the first move.")):
        sevens = _sevens_laid_out(rows, sizes, laid_out, seat, mine)
    known = list(sevens)
    if seat is None:
        if mine:
            raise BadamSattiError("a spectator has no hand; leave it out, or give a seat")
    else:
        if mine.bit_count() != sizes[seat]:
            raise told(
                f"seat {seat} was dealt a hand of {sizes[seat]}, but hand has {mine.bit_count()}; "
                "check hand and dealer, or give hand_sizes",
                # Translators: An error in a hand that a person typed. {size} is a number.
                message("The number of cards in your hand should be {size}.", size=sizes[seat]),
            )
        known[seat] = mine
    starter = _starter(rows, known, dealer, starter)
    seen = view_of(at_the_deal(rows, Deal(names, dealer, starter, sizes, sevens), known), seat)
    cannot_lead = must_hold_a_lead(seen) and seat == starter and not mine & rows.leads
    if cannot_lead or not count_for(seen).total:
        raise told(f"starter {starter} can't hold a card to lead; check it and hand", CANNOT_START)
    return seen


def _dealt_sizes(
    rows: Rows, players: int, dealer: int, given: Iterable[int] | None
) -> tuple[int, ...]:
    cards = rows.pack.bit_count()
    if given is None:
        return tuple(map(len, dealt_singly(rows.variant, range(cards), players, dealer)))
    sizes = tuple(between("each of hand_sizes", n, 1, cards) for n in ordered("hand_sizes", given))
    has_stock = rows.variant.hand_size is not None
    if len(sizes) != players or sum(sizes) > cards or (sum(sizes) < cards and not has_stock):
        total = f"at most {cards}" if has_stock else cards
        raise BadamSattiError(f"hand_sizes must be {players} numbers that add up to {total}")
    return sizes


def _sevens_laid_out(
    rows: Rows,
    sizes: tuple[int, ...],
    given: Iterable[Iterable[Card]] | None,
    seat: int | None,
    mine: int,
) -> tuple[int, ...]:
    piles = [()] * len(sizes) if given is None else ordered("laid_out", given)
    sevens: list[int] = []
    for owner, pile in enumerate(piles):
        taken = ~mine if owner == seat else mine | sum(sevens)
        sevens.append(cards_of_pack("laid_out", pile, rows, taken))
    wanted = card_set(rows.laid_out)
    laid = sorted(card for bits in sevens for card in card_set(bits))
    if len(sevens) != len(sizes) or laid != list(wanted):
        raise BadamSattiError(
            f"laid_out must list the cards that each of the {len(sizes)} seats put down before "
            f"play, which under this opening are {wanted or 'none'}"
        )
    if any(bits.bit_count() > size for bits, size in zip(sevens, sizes, strict=True)):
        raise BadamSattiError("laid_out has a seat put down more cards than it was dealt")
    if seat is not None and mine & rows.laid_out != sevens[seat]:
        raise BadamSattiError(f"hand and laid_out disagree about what seat {seat} was dealt")
    return tuple(sevens)


def _starter(rows: Rows, known: list[int], dealer: int, starter: int | None) -> int:
    anyone = rows.variant.opening is Opening.ANY_HOLDER
    by_rule = None if anyone else first_to_move(rows, known, dealer)
    earlier = []  # the seats that would begin if they held an unseen twin of the opening card
    if by_rule is not None and rows.must_lead and rows.leads & ~sum(known):
        order = play_order(rows.variant, len(known), dealer)
        earlier = order[: order.index(by_rule)]
    if starter is None:
        if by_rule is None or earlier:
            raise BadamSattiError("these cards don't show who begins; give starter")
        return by_rule
    if by_rule is not None and starter not in (by_rule, *earlier) and not rows.laid_out:
        mend = "check it and hand" if earlier else "leave starter out"
        who = f"seat {by_rule} or an earlier one" if earlier else f"seat {by_rule}"
        raise told(f"{who} begins, not starter {starter}; {mend}", CANNOT_START)
    return starter


def follow_move(
    view: View,
    move: Move,
    *,
    seat: int | str | EllipsisType | None = ...,
    laid_down: Iterable[Card] = (),
    resigned: bool = False,
    drawn: Card | None = None,
) -> View:
    """Add a move that you saw to a view. Your own moves are added in the same way.

    Args:
        view: The view before the move.
        move: A card (either twin), or `PASS`. Give `PASS` for a discard or gift you did not see.
        seat: Who moved, as in `apply_move`. With it, a turn that you missed is an error.
        laid_down: The hand that went face up, if another player resigned or was eliminated.
        resigned: Whether `seat` resigned. The move is then `PASS`.
        drawn: The card that you took from the stock, if this is your own pass.

    Returns:
        The view that `view(state, seat)` would give.

    Raises:
        IllegalMoveError: No deal that fits the view allows the move.
        BadamSattiError: `laid_down` or `drawn` is missing, or does not belong with this move.

    Examples:
        >>> seen = bs.follow_deal(bs.CLASSIC, players=4, seat=None, starter=2)
        >>> bs.follow_move(seen, bs.Card.parse("7H"), seat=2).hand_sizes
        (13, 13, 12, 13)
    """
    turn = checked_turn(instance("view", view, View), move, seat, laid_down, resigned, drawn)
    after = view_after(view, turn)
    if not count_for(after).total:
        raise _impossible(f"No deal lets seat {turn.seat} make this move after the earlier ones.")
    return after


def checked_turn(
    seen: View,
    move: Move,
    seat: int | str | EllipsisType | None,
    laid_down: Iterable[Card],
    resigned: bool,
    drawn: Card | None,
) -> Turn:
    """The turn as the view's history will have it. The caller must still count the games."""
    check_move(move)
    mover = mover_of(seen, seat)
    if instance("resigned", resigned, bool):
        if seat is ... or mover is None or move is not PASS:
            raise BadamSattiError("for a resignation, give the seat, and PASS as the move")
        check_may_resign(seen, mover)
    elif refusal := out_of_turn(seen, mover):
        raise IllegalMoveError(refusal)
    assert mover is not None
    theirs = hand_of(seen, mover) if mover == seen.seat else unseen_cards(seen)
    move = meant(seen, move, among=theirs)
    shown = cards_of_pack("laid_down", laid_down, seen._rows, taken=~theirs)
    leaves = resigned or (move is PASS and pass_eliminates(seen))
    if shown and not leaves:
        raise BadamSattiError("this move eliminates nobody, so leave laid_down out")
    face_down = seen.step is not Step.PLAY and not resigned
    hidden = face_down and not sees(seen.seat, hidden_turn(mover, seen.step, seen.receiver))
    if hidden and move is not PASS:
        raise BadamSattiError("this view does not see that card go face down; give PASS for it")
    hand = _hand_shown(seen, mover, move, shown)
    leads = seen._rows.leads if must_hold_a_lead(seen) and mover != seen.seat else 0
    if not resigned and not hidden and (refusal := against_the_rules(seen, hand | leads, move)):
        raise IllegalMoveError(refusal)
    if leaves and hand.bit_count() != (size := seen.hand_sizes[mover]):
        what = f"seat {mover} resigns" if resigned else f"this pass eliminates seat {mover}"
        # Translators: An error in another player's cards that a person typed. {size} is a number.
        sentence = message("The number of cards in that hand should be {size}.", size=size)
        raise told(f"{what}; give its hand of {size} as laid_down", sentence)
    turn = Turn(mover, move, laid_down=card_set(hand if leaves else 0), resigned=resigned)
    if not resigned:
        turn = attrs.evolve(
            turn, extra=seen.is_extra_turn, step=seen.step, to=seen.receiver, hidden=hidden
        )
    return _with_its_draw(seen, turn, drawn)


def _with_its_draw(seen: View, turn: Turn, drawn: Card | None) -> Turn:
    """An ordinary pass takes a card from the stock. Only the seat that passed sees that card."""
    draws = turn == Turn(turn.seat, PASS) and seen.stock_size
    if not draws or turn.seat != seen.seat:
        if drawn is not None:
            raise BadamSattiError("this view's seat draws no card in this move; leave drawn out")
        return attrs.evolve(turn, hidden=True) if draws else turn
    if drawn is None:
        raise BadamSattiError("this pass takes a card from the stock; give that card as drawn")
    if not instance("drawn", drawn, Card)._bit & unseen_cards(seen):
        raise _impossible(f"{drawn} can't be in the stock.")
    return attrs.evolve(turn, drawn=drawn)


def _hand_shown(seen: View, mover: int, move: Move, shown: int) -> int:
    """As much of the mover's hand as the view now knows."""
    if mover == seen.seat:
        if shown not in (0, hand_of(seen, mover)):
            raise BadamSattiError("laid_down is not your hand; leave it out for your own pass")
        return hand_of(seen, mover)
    hand = shown if move is PASS else move._bit
    if barred := hand & (seen._passes.lacks[mover] | ~unseen_cards(seen)):
        raise _impossible(f"Seat {mover} can't be holding {each_face(barred)}.")
    return hand


def _impossible(message: str) -> IllegalMoveError:
    return IllegalMoveError(Refusal(Reason.IMPOSSIBLE, message))
