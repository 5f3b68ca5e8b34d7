"""Starting a game: shuffling and dealing the pack, and finding who begins."""

import os
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from hashlib import sha512
from itertools import accumulate

from badam_satti._model.cards import PACK, Card, card_set, each_face, swapped_by_laying
from badam_satti._model.errors import (
    BadamSattiError,
    T,
    instance,
    ordered,
    quote,
    told,
    whole,
)
from badam_satti._model.names import NUMBERED, distinct_names, seat_of
from badam_satti._model.options import Opening
from badam_satti._model.rows import Rows, rows_of
from badam_satti._model.state import Deal, Passes, Position, State, Step
from badam_satti._model.values import built
from badam_satti._model.variant import Variant, play_order
from badam_satti._rules.legal import cards_of_pack
from badam_satti._rules.play import seating_for, with_cards
from badam_satti._words.messages import message

# Translators: An error: the player who was chosen to make the first move may not make it.
CANNOT_START = message("That player cannot start this game.")


def deal(
    variant: Variant,
    *,
    players: int | Iterable[str],
    seed: int | None = None,
    dealer: int | str = 0,
    starter: int | str | None = None,
) -> State:
    """Shuffle the pack and deal it. With a `hand_size`, the cards left over make the stock.

    Args:
        variant: The rules.
        players: How many seats there are, or the players' names in the order of the seats. A name
            has 1 to 100 characters. Every argument that takes a seat takes a name too.
        seed: Leave it out for real play, and 128 bits come from the operating system. To repeat a
            deal, give a whole number of up to 1024 bits. It gives the same deal in every release.
        dealer: The seat that deals. The seat after it gets the first card.
        starter: The seat that begins, if you want to choose it. `Opening.ANY_HOLDER` allows any
            seat that holds a seven, and `Opening.LAID_OUT` allows any seat.

    Raises:
        BadamSattiError: The variant does not allow that many players, a name is there twice, a
            seat does not exist, or the opening does not allow this `starter`.

    Examples:
        >>> bs.deal(bs.CLASSIC, players=["Asha", "Ravi", "Meena"], dealer="Ravi").hand_sizes
        (17, 17, 18)
    """
    names = seated(variant, players)
    rows, dealer = rows_of(variant), seat_of("dealer", dealer, names)
    pack = shuffled(list(card_set(rows.pack)), given_or_new(seed))
    piles = dealt_singly(variant, pack, len(names), dealer)
    hands = [sum([card._bit for card in pile]) for pile in piles]
    return _begin(rows, names, hands, pack[sum(map(len, piles)) :], dealer, starter)


def from_hands(
    variant: Variant,
    hands: Iterable[Iterable[Card]] | Mapping[str, Iterable[Card]],
    *,
    dealer: int | str = 0,
    starter: int | str | None = None,
    stock: Iterable[Card] = (),
) -> State:
    """Start a game from hands that you choose.

    Args:
        variant: The rules.
        hands: Each seat's cards, or a mapping from names in the order of the seats. A hand may have
            any size, but may not be empty. With two packs, a repeated card stands for its twin.
        dealer: The seat that dealt.
        starter: As in `deal`.
        stock: In a game with a stock, the cards that are in no hand, with the top card first.

    Raises:
        BadamSattiError: The hands and the stock are not exactly the pack, a hand is empty, or as
            in `deal`.

    Examples:
        >>> tiny = bs.Variant(ranks=[7, 8], min_players=2)
        >>> hands = [bs.CardSet.parse("7C 7D 8H 8S 8C"), bs.CardSet.parse("7H 7S 8D")]
        >>> bs.from_hands(tiny, hands).turn
        1
    """
    rows, names, held = checked_hands(variant, hands)
    if 0 in held:
        # Translators: An error in hands that a person typed, before a game.
        sentence = message("Each player needs at least one card.")
        raise told(f"hand {held.index(0)} is empty; every seat needs a card", sentence)
    pile = ordered("stock", stock)
    in_stock, in_hands = cards_of_pack("stock", pile, rows), sum(held)
    if pile and variant.hand_size is None:
        raise BadamSattiError("this variant has no stock; put those cards in the hands")
    if both := in_stock & in_hands:
        raise _in_two_places(both, "a hand and in stock")
    if missing := rows.pack & ~in_hands & ~in_stock:
        mend = "put the other cards in stock" if variant.hand_size else "deal the whole pack"
        # Translators: An error in hands that a person typed. {cards} is one or more, like 7♥.
        sentence = message("Some cards are missing: {cards}.", cards=card_set(missing))
        raise told(f"no hand has {card_set(missing)}; {mend}", sentence)
    return _begin(rows, names, held, pile, seat_of("dealer", dealer, names), starter)


def checked_hands(
    variant: Variant, hands: Iterable[Iterable[Card]] | Mapping[str, Iterable[Card]]
) -> tuple[Rows, tuple[str, ...], list[int]]:
    """A name and a hand for each seat, of cards from the pack, with no card in two hands."""
    given = ordered("hands", hands.values() if isinstance(hands, Mapping) else hands)
    players, rows = check_players(variant, len(given), "the number of hands"), rows_of(variant)
    names = distinct_names("hands", [*hands]) if isinstance(hands, Mapping) else NUMBERED[:players]
    held: list[int] = []
    for seat, hand in enumerate(given):
        cards = cards_of_pack(f"hand {seat}", hand, rows, taken=sum(held))
        if again := cards & sum(held):
            raise _in_two_places(again, "too many hands" if variant.two_packs else "two hands")
        held.append(cards)
    return rows, names, held


def _in_two_places(again: int, where: str) -> BadamSattiError:
    cards = each_face(again)
    # Translators: An error in hands that a person typed. {cards} is one or more cards, like 7♥.
    sentence = message("Too many players have {cards}. Check the hands.", cards=cards)
    return told(f"{cards} is in {where}; take it out of one", sentence)


def seated(
    variant: Variant, players: int | Iterable[str], label: str = "players"
) -> tuple[str, ...]:
    """The name in each seat, from a caller's names or number of players."""
    if isinstance(players, str) or not isinstance(players, Iterable):
        return NUMBERED[: check_players(variant, players, label)]
    given = ordered(label, players)
    check_players(variant, len(given), f"the number of names in {label}")
    return distinct_names(label, given)


def check_players(variant: Variant, players: object, name: str = "players") -> int:
    instance("variant", variant, Variant)
    fewest, most, count = variant.min_players, variant.max_players, whole(name, players)
    if fewest <= count <= most:
        return count
    if count < fewest:
        mend = "; for a smaller table, lower the variant's min_players" if count > 1 else ""
        # Translators: An error: there are too few players. {fewest} is 2 or more.
        sentence = message("This game needs {fewest} players or more.", fewest=fewest)
    else:
        packs = "" if variant.two_packs else ", and consider two_packs"
        mend = f"; for a bigger table, raise the variant's max_players{packs}"
        # Translators: An error: there are too many players. {most} is 2 or more.
        sentence = message("This game is for {most} players at most.", most=most)
    wanted = fewest if fewest == most else f"from {fewest} to {most}"
    raise told(f"{name} must be {wanted}, not {quote(count)}{mend}", sentence)


def dealt_singly(
    variant: Variant, pack: Sequence[T], players: int, dealer: int
) -> list[Sequence[T]]:
    """Each seat's pile. The deal stops when every hand has `hand_size` cards, if that is set."""
    order, stop = play_order(variant, players, dealer), players * (variant.hand_size or len(pack))
    return [pack[order.index(seat) : stop : players] for seat in range(players)]


def first_to_move(rows: Rows, hands: Sequence[int], dealer: int) -> int | None:
    """The seat that the opening rule picks, if the cards in `hands` settle it."""
    variant = rows.variant
    order = play_order(variant, len(hands), dealer)
    if variant.opening is Opening.AFTER_DEALER:
        return order[0]
    if variant.opening is Opening.DEALER:
        return dealer
    wanted = rows.sevens if variant.opening is Opening.ANY_HOLDER else rows.opening_cards
    return next((seat for seat in order if hands[seat] & wanted), None)


def _begin(
    rows: Rows,
    names: tuple[str, ...],
    hands: list[int],
    stock: Sequence[Card],
    dealer: int,
    starter: int | str | None,
) -> State:
    if starter is not None:
        starter = _chosen_starter(rows, hands, seat_of("starter", starter, names))
    elif (starter := first_to_move(rows, hands, dealer)) is None:  # the card is in the stock
        starter = play_order(rows.variant, len(hands), dealer)[0]
    sizes = tuple(hand.bit_count() for hand in hands)
    laid_out = tuple(hand & rows.laid_out for hand in hands)
    return at_the_deal(rows, Deal(names, dealer, starter, sizes, laid_out), hands, stock)


def _chosen_starter(rows: Rows, hands: list[int], seat: int) -> int:
    opening = rows.variant.opening
    if opening not in (Opening.ANY_HOLDER, Opening.LAID_OUT):
        raise BadamSattiError(
            f"starter is only for Opening.ANY_HOLDER and Opening.LAID_OUT; {opening!r} decides "
            "who begins, so leave it out"
        )
    if opening is Opening.ANY_HOLDER and not hands[seat] & rows.sevens:
        lacks = f"starter {seat} holds no {rows.variant.start_rank.name.lower()}"
        raise told(f"{lacks}; name a seat that does, or leave it out", CANNOT_START)
    return seat


def named_starter(position: Position) -> int | None:
    """The `starter` that a caller must give to begin this game again."""
    rows, facts = position._rows, position._deal
    usual = first_to_move(rows, facts.laid_out, facts.dealer)
    chosen = rows.laid_out and facts.starter != usual
    return facts.starter if chosen or rows.variant.opening is Opening.ANY_HOLDER else None


def at_the_deal(rows: Rows, facts: Deal, hands: Sequence[int], stock: Sequence[Card] = ()) -> State:
    """The state before the first move."""
    return with_cards(_before_the_cards(rows, facts), hands, stock=stock)


@lru_cache(maxsize=128)  # games that begin alike share all this, which keeps their states small
def _before_the_cards(rows: Rows, facts: Deal) -> State:
    variant, players = rows.variant, len(facts.sizes)
    *others, starter = play_order(variant, players, facts.starter)
    only_sevens = [s for s in (starter, *others) if facts.laid_out[s].bit_count() == facts.sizes[s]]
    seating = seating_for(variant, players, tuple(only_sevens), (), None)
    passes_left = None if variant.pass_limit is None else (variant.pass_limit,) * players
    return built(
        State,
        _rows=rows,
        _deal=facts,
        _seating=seating,
        _held_or_laid=facts.laid_out,
        _stock=(),
        _table=rows.laid_out,
        _open=rows.open_cards(rows.laid_out),
        _history=(),
        _swapped=sum(map(swapped_by_laying, facts.laid_out, accumulate(facts.laid_out))),
        _face_down=(),
        _turn=seating.next_seat[others[-1]],  # the starter, unless it has gone out
        _step=Step.PLAY,
        _extra_turn=False,
        _passes=Passes(passes_left, in_a_row=0, last=None, lacks=_lacks_at_the_deal(rows, facts)),
        _legal=0,
    )


def _lacks_at_the_deal(rows: Rows, facts: Deal) -> tuple[int, ...]:
    """With two opening cards, the seats between the dealer and the starter hold neither."""
    variant, seats = rows.variant, range(len(facts.sizes))
    order = play_order(variant, len(seats), facts.dealer)
    shows = variant.two_packs and variant.opening is Opening.NAMED_CARD
    skipped = order[: order.index(facts.starter)] if shows else []
    return tuple(rows.leads if seat in skipped else 0 for seat in seats)


def check_seed(seed: object) -> int:
    number = whole("seed", seed)
    if number.bit_length() > 1024:
        raise BadamSattiError("seed must fit in 1024 bits; 128 random bits are plenty")
    return number


def given_or_new(seed: int | None) -> int:
    return int.from_bytes(os.urandom(16)) if seed is None else check_seed(seed)


def digest(purpose: str, *numbers: int) -> int:
    """A 512-bit number. Python's `random` promises no stable shuffle across versions."""
    text = " ".join(["badam-satti", purpose, *map(str, numbers)])
    return int.from_bytes(sha512(text.encode()).digest())


def game_seed(seed: int, number: int, redeals: int = 0) -> int:
    """The seed of one game in a series, counted from 0. It tells nothing of the others."""
    return digest("game", seed, number, *([redeals] if redeals else [])) >> 384


def shuffled(cards: list[T], seed: int) -> list[T]:
    """Fisher-Yates, drawing from one number so far above 52! that the bias is below 2**-280."""
    cards = cards.copy()
    number = digest("deal", seed)
    if len(cards) > PACK:  # 104! needs 552 bits, so two digests keep the bias as small
        number += digest("deal", seed, 1) << 512
    for last in range(len(cards) - 1, 0, -1):
        number, pick = divmod(number, last + 1)
        cards[last], cards[pick] = cards[pick], cards[last]
    return cards
