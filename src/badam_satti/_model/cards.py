"""Suits, ranks, cards, the pass, and sets of cards."""

from collections.abc import Callable, Iterable, Iterator, Set
from enum import Enum, IntEnum
from functools import total_ordering
from typing import Any, Final, TypeAlias, cast

import attrs

from badam_satti._model import spelling
from badam_satti._model.errors import (
    Readable,
    T,
    between,
    instance,
    quote,
    several,
    told,
    wrong_type,
)
from badam_satti._model.spelling import SECOND_PACK, not_a_card
from badam_satti._model.values import Named
from badam_satti._words import card_names
from badam_satti._words.languages import Words
from badam_satti._words.messages import Message, message

# A set of cards is an int: one bit a card, in blocks of 13 for each suit, ace lowest. The pass
# comes next, and then a second pack. A card's *face* is the same card in the first pack.
RANKS = 13
PACK = 52
PACK_BITS = (1 << PACK) - 1
PASS_BIT = 1 << PACK
_BOTH = 1 | 1 << SECOND_PACK  # a face times this is both of its twins


class Suit(Readable, Named):
    """A suit. Cards sort in this order of suits."""

    CLUBS = "clubs"
    DIAMONDS = "diamonds"
    HEARTS = "hearts"
    SPADES = "spades"

    @property
    def symbol(self) -> str:
        """One of `♣`, `♦`, `♥` and `♠`."""
        return spelling.SYMBOLS[self.value][0]

    def _said(self, words: Words) -> str:
        return words.say(name_of(self))


class Rank(IntEnum):
    """A rank, from ace 1 to king 13. A variant decides their order in a row."""

    ACE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13

    @property
    def code(self) -> str:
        """The mark in a card's corner: `A`, `2` to `10`, `J`, `Q` or `K`."""
        return spelling.RANK_CODES[self - 1]

    def __repr__(self) -> str:
        return f"Rank.{self.name}"


def to_rank(value: int, name: str = "rank") -> Rank:
    return Rank(between(name, value, Rank.ACE.value, Rank.KING.value))


class _Placed:
    """Where a card sits among the bits. Not attrs fields, so that a card stays plain data."""

    __slots__ = ("_bit", "_index")
    _bit: int
    _index: int


@total_ordering
@attrs.frozen(repr=False, eq=False, getstate_setstate=False)
class Card(Readable, _Placed):
    """One of the 52 cards, or its `twin` in a second pack. Cards sort by suit, then by rank.

    Examples:
        >>> card = bs.Card(bs.Rank.TEN, bs.Suit.SPADES)
        >>> card.code, str(card)
        ('10S', '10♠')
    """

    rank: Rank = attrs.field(converter=to_rank)
    """The card's rank."""
    suit: Suit
    """The card's suit."""
    second_pack: bool = False
    """Whether this card is from the second of two packs."""

    def __attrs_post_init__(self) -> None:
        instance("suit", self.suit, Suit)
        index = RANKS * spelling.SUITS.index(self.suit.value) + self.rank - 1
        index += SECOND_PACK * instance("second_pack", self.second_pack, bool)
        object.__setattr__(self, "_index", index)
        object.__setattr__(self, "_bit", 1 << index)

    @staticmethod
    def parse(text: str) -> "Card":
        """Read a card as people type it.

        Args:
            text: Rank and suit in either order and any case, as letters, symbols, words or any
                script's digits, or a Unicode playing card. The words may be in any of `LANGUAGES`.
                Brackets, quotes, or a chat's marks for bold, italics or code may stand round it.

        Raises:
            BadamSattiError: The text is not one card, or has over 10,000 characters.

        Examples:
            >>> {bs.Card.parse(text) for text in ["7H", "h7", "seven of hearts", "🂷", "बदाम सत्ती"]}
            {Card.parse('7H')}
        """
        found = spelling.card(spelling.bare_words(instance("text", text, str)))
        if found is None:
            raise not_a_card(text)
        return card_at(found)

    @property
    def code(self) -> str:
        """The card in ASCII, as records hold it: `10S`, or `10Sb` in the second pack."""
        return self.rank.code + self.suit.name[0] + "b" * self.second_pack

    @property
    def twin(self) -> "Card":
        """The same card from the other pack. Twins look and read alike, but are not equal."""
        return card_at(self._index + (-SECOND_PACK if self.second_pack else SECOND_PACK))

    def _said(self, words: Words) -> str:
        return words.say(name_of(self))

    def __lt__(self, other: "Card") -> bool:
        return _order(self) < _order(other) if isinstance(other, Card) else NotImplemented

    def __eq__(self, other: object) -> bool:
        return self._index == other._index if isinstance(other, Card) else NotImplemented

    def __hash__(self) -> int:
        return self._index

    def __str__(self) -> str:
        return self.rank.code + self.suit.symbol

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"Card.parse({self.code!r})"

    def __reduce__(self) -> tuple[type["Card"], tuple[Rank, Suit, bool]]:
        return type(self), (self.rank, self.suit, self.second_pack)


def _order(card: Card) -> tuple[int, int]:
    """Twins sort side by side."""
    return card._index % SECOND_PACK, card._index


class Pass(Readable, Enum):
    """The type of `PASS`. It has one member, so `move is PASS` narrows a `Move`."""

    PASS = "pass"

    def __init__(self, _: str) -> None:
        self._index: int = PACK
        self._bit: int = PASS_BIT

    @property
    def code(self) -> str:
        """The pass as records hold it: `pass`."""
        return self.value

    def _said(self, words: Words) -> str:
        return words.say(name_of(self))

    def __str__(self) -> str:
        return self.value

    def __repr__(self) -> str:
        return self.name


PASS: Final = Pass.PASS
"""The move that lays no card."""

Move: TypeAlias = Card | Pass
"""What a player does on a turn: a `Card` or `PASS`."""

CARDS = tuple(Card(rank, suit) for suit in Suit for rank in Rank)
MOVES: tuple[Move, ...] = (*CARDS, PASS)
BY_BIT: tuple[Move, ...] = (*MOVES, *(attrs.evolve(card, second_pack=True) for card in CARDS))
card_at = cast(Callable[[int], Card], BY_BIT.__getitem__)


def faces(cards: int) -> int:
    """The faces that these cards show, each once."""
    return (cards | cards >> SECOND_PACK) & PACK_BITS


def faces_twice(cards: int) -> int:
    """The faces of which both twins are among these cards."""
    return cards & cards >> SECOND_PACK


def later_twins(cards: int) -> int:
    """Of each pair of twins among these cards, the one that sorts later."""
    return faces_twice(cards) << SECOND_PACK


def both_twins(cards: int) -> int:
    """These cards, and the twin of each."""
    return faces(cards) * _BOTH


def swapped_by_laying(cards: int, table: int) -> int:
    """The faces whose `b` these cards bring to the table before its plain twin."""
    return cards >> SECOND_PACK & ~(cards | table)


def swapped_for(dealt: int, by_spectator: int) -> int:
    """The faces that a seat swaps. Its lone cards become plain, and a pair's `b` is laid first."""
    seconds = dealt >> SECOND_PACK
    return (by_spectator & ~(dealt ^ seconds)) ^ seconds


def twins_swapped(which: int, cards: int) -> int:
    """These cards, with the twins of `which` faces in each other's place."""
    return cards ^ ((cards ^ cards >> SECOND_PACK) & which) * _BOTH


def name_of(thing: Suit | Move) -> Message:
    """The name in words of a suit, a card or the pass."""
    if isinstance(thing, Pass):
        return card_names.PASS
    if isinstance(thing, Suit):
        return card_names.SUITS[spelling.SUITS.index(thing.value)]
    suit, rank = divmod(thing._index % SECOND_PACK, RANKS)
    return card_names.CARDS[rank].filled(suit=card_names.SUITS_OF_CARDS[suit])


def check_move(move: object) -> Move:
    if isinstance(move, Move):
        return move
    hint = " (parse_move reads one from text)" if isinstance(move, str) else ""
    raise wrong_type("move", "a Card or PASS" + hint, move)


def parse_move(text: str) -> Move:
    """Read a move as people type it.

    Args:
        text: `pass` in any case, `पास` or `પાસ`, or a card in any spelling that `Card.parse` takes.

    Raises:
        BadamSattiError: The text is neither, or has over 10,000 characters.

    Examples:
        >>> bs.parse_move("Pass"), bs.parse_move("ts")
        (PASS, Card.parse('10S'))
    """
    words = spelling.bare_words(instance("text", text, str))
    if " ".join(words) in spelling.PASSES:
        return PASS
    found = spelling.card(words)
    if found is None:
        # Translators: An error. {text} is what a player typed. Keep 7H and 10S as they are.
        sentence = message("{text} is not a move. Write a card, like 7H or 10S, or “pass”.")
        wrong = f"{quote(text)} is not a move: write a card, like 7H or 10S, or pass"
        raise told(wrong, sentence.filled(text=quote(text)))
    return card_at(found)


def indexes(bits: int) -> Iterator[int]:
    """The positions of the set bits, lowest first."""
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def each_card(name: str, cards: Iterable[Card]) -> Iterator[Card]:
    if isinstance(cards, str) or not isinstance(cards, Iterable):
        raise wrong_type(name, "a collection of cards (CardSet.parse reads one from text)", cards)
    for card in several(name, cards):
        if not isinstance(card, Card):
            raise wrong_type(f"each card of {name}", "a Card (Card.parse reads one)", card)
        yield card


def distinct_bits(name: str, cards: Iterable[Card], two_packs: bool = False, taken: int = 0) -> int:
    """People name faces. With two packs, a card that is `taken` or comes again stands for its twin.

    If that twin is taken too, it is still returned. The caller can say best why it is one too many.
    """
    if isinstance(cards, CardSet) and not two_packs:
        return cards._bits
    bits = 0
    for card in each_card(name, cards):
        meant = card.twin if two_packs and card._bit & (bits | taken) else card
        if bits & meant._bit and two_packs:
            # Translators: An error in a list of cards that a person typed. {card} is like 7♥.
            sentence = message("{card} is there too often. Two packs have only two.", card=card)
            raise told(f"{name} has one {card} too many; two packs have two of each card", sentence)
        if bits & meant._bit:
            # Translators: An error in a list of cards that a person typed. {card} is like 7♥.
            sentence = message("{card} is there twice, but the pack has only one.", card=card)
            mend = "take one out, or set two_packs if you play with two"
            raise told(f"{card} is in {name} twice; {mend}", sentence)
        bits |= meant._bit
    return bits


def each_face(cards: int) -> "CardSet":
    """For a message that names each face once."""
    return card_set(faces(cards))


@attrs.frozen(init=False, repr=False, eq=False)
class CardSet(Set[Card]):
    """An immutable set of cards. It always gives its cards in sorted order.

    It equals, and hashes like, a `frozenset` of the same cards.

    Args:
        cards: The cards, in any order.
        two_packs: Whether to take a card that is there a second time as its twin.

    Raises:
        BadamSattiError: A card is there too often.

    Examples:
        >>> hand = bs.CardSet.parse("9S 6D KC")
        >>> hand - {bs.Card.parse("KC")}
        CardSet.parse('6D 9S')
        >>> print(hand)
        K♣ 6♦ 9♠
    """

    _bits: int

    def __init__(self, cards: Iterable[Card] = (), *, two_packs: bool = False) -> None:
        instance("two_packs", two_packs, bool)
        object.__setattr__(self, "_bits", distinct_bits("cards", cards, two_packs))

    @staticmethod
    def parse(text: str, *, two_packs: bool = False) -> "CardSet":
        """Read a list of cards.

        Args:
            text: Cards in any spelling that `Card.parse` takes, run together or split by spaces,
                commas, "and" or the like. Brackets or quotes may stand round them or the list. Each
                card needs its own suit, so a hand diagram like `♠ K 7 ♥ Q` is refused.
            two_packs: Whether to read a card that is there a second time as its twin.

        Raises:
            BadamSattiError: A part is not a card, a card is there too often, it is not clear which
                suit a rank belongs to, or the text has over 10,000 characters.

        Examples:
            >>> bs.CardSet.parse("king of clubs, 7♥ ts")
            CardSet.parse('KC 7H 10S')
            >>> bs.CardSet.parse("KH KH 3S", two_packs=True)
            CardSet.parse('KH KHb 3S')
        """
        found = spelling.cards(instance("text", text, str))
        return CardSet(map(card_at, found), two_packs=two_packs)

    def __contains__(self, card: object) -> bool:
        return isinstance(card, Card) and bool(self._bits & card._bit)

    def __iter__(self) -> Iterator[Card]:
        cards = map(card_at, indexes(self._bits))
        return iter(sorted(cards, key=_order)) if self._bits > PACK_BITS else cards

    def __len__(self) -> int:
        return self._bits.bit_count()

    def __eq__(self, other: object) -> bool:
        if isinstance(other, CardSet):
            return self._bits == other._bits
        return Set.__eq__(self, other)

    def __hash__(self) -> int:
        return hash(frozenset(self))

    def __and__(self, other: Set[object]) -> "CardSet":
        return card_set(self._bits & _cards_among(other))

    def __sub__(self, other: Set[object]) -> "CardSet":
        return card_set(self._bits & ~_cards_among(other))

    # Narrower than Set's own: a CardSet can hold nothing but cards.
    def __or__(self, other: Set[Card]) -> "CardSet":  # type: ignore[override]
        return card_set(self._bits | distinct_bits("the other set", other))

    def __xor__(self, other: Set[Card]) -> "CardSet":  # type: ignore[override]
        return card_set(self._bits ^ distinct_bits("the other set", other))

    def __rxor__(self, other: Iterable[T]) -> Set[Card | T]:
        return self._from_iterable(frozenset(several("the other set", other)) ^ frozenset(self))

    @classmethod
    def _from_iterable(cls, items: Iterable[Any]) -> Set[Any]:
        """Set's own operators build their results here, and another set may have brought `PASS`."""
        found = frozenset(several("the other set", items))
        return cls(found) if all(isinstance(item, Card) for item in found) else found

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def __repr__(self) -> str:
        codes = " ".join(card.code for card in self)
        return f"CardSet.parse({codes!r})" if codes else "CardSet()"


def _cards_among(other: Set[object]) -> int:
    if isinstance(other, CardSet):
        return other._bits
    if not isinstance(other, Set):
        raise wrong_type("the other operand", "a set", other)
    return sum(card._bit for card in other if isinstance(card, Card))


def card_set(bits: int) -> CardSet:
    cards = object.__new__(CardSet)
    object.__setattr__(cards, "_bits", bits)
    return cards
