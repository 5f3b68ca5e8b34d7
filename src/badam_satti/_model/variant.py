"""The rules of one table, as validated plain data.

Translators: An error in the form. {choice} and {wanted} are choices in a field. Every other place
is the title of a field.
"""

from collections.abc import Iterable
from typing import get_args

import attrs

from badam_satti._model.cards import (
    CARDS,
    PACK,
    Card,
    CardSet,
    Rank,
    Suit,
    both_twins,
    card_set,
    each_card,
    each_face,
    to_rank,
)
from badam_satti._model.errors import BadamSattiError, blaming, ordered, told, wrong_type
from badam_satti._model.options import (
    CHOICES,
    BuildOrder,
    Direction,
    End,
    NumberOrNone,
    OnPass,
    Opening,
    Several,
    Wrap,
    check_rules,
    rule,
    rules_in,
)
from badam_satti._model.scores import SCHEMES, CardPoints, PlacePoints, Prices, Scheme
from badam_satti._model.values import fields_of
from badam_satti._words.messages import Message, listed, message, term

_PLAYERS = range(2, PACK + 1)
_BY_CARDS, _BY_PLACE = CardPoints(), PlacePoints()  # made once, as each takes 15 microseconds

# Translators: In the form: the choice for "Pass limit" that sets no number.
_NO_LIMIT = term("form", "No limit")
# Translators: In the form: the choice for "Pass limit" that asks for a number.
_PASSES_EACH = term("form", "Passes for each player")
# Translators: In the form: the choice for "Cards dealt" that sets no number.
_WHOLE_PACK = term("form", "The whole pack")
# Translators: In the form: the choice for "Cards dealt" that asks for a number.
_CARDS_EACH = term("form", "Cards for each player")


def _to_ranks(ranks: Iterable[int]) -> tuple[Rank, ...]:
    row: list[Rank] = []
    with blaming("ranks", sentence=RULES["ranks"].if_wrong):
        for number in ordered("ranks", ranks):
            if (rank := to_rank(number, "each of ranks")) in row:
                raise BadamSattiError(f"ranks repeats {rank.code}; list each rank once")
            row.append(rank)
    return tuple(row)


def _to_start_rank(rank: int) -> Rank:
    with blaming("start_rank", sentence=RULES["start_rank"].if_wrong):
        return to_rank(rank, "start_rank")


@attrs.frozen(kw_only=True, repr=False, cache_hash=True)
class Variant:
    """The rules at a table. The defaults are classic Badam Satti.

    "Seven" means a card of the start rank. This class accepts only rules under which every game
    ends, whatever the players do.

    Raises:
        BadamSattiError: A value is out of range, or fields conflict. Its `fields` names them.

    Examples:
        >>> bs.Variant() == bs.CLASSIC
        True
        >>> attrs.evolve(bs.CHEETTUKALI, direction=bs.Direction.CLOCKWISE)
        Variant(min_players=4, max_players=6)
    """

    ranks: tuple[Rank, ...] = attrs.field(
        default=tuple(Rank),
        converter=_to_ranks,
        metadata=rule("Ranks", "The ranks in the pack, in their order in a row.", Several(Rank)),
    )
    start_rank: Rank = attrs.field(
        default=Rank.SEVEN,
        converter=_to_start_rank,
        metadata=rule("Start rank", "The rank of the first card in each row.", Rank),
    )
    opening: Opening = attrs.field(
        default=Opening.NAMED_CARD,
        metadata=rule("Opening", "Who starts the game, and how.", Opening),
    )
    opening_suit: Suit = attrs.field(
        default=Suit.HEARTS,
        metadata=rule("Opening suit", "The opening card has this suit and the start rank.", Suit),
    )
    forced_play: bool = attrs.field(
        default=True,
        metadata=rule("Forced play", "If one of your cards fits, you must play.", bool),
    )
    sevens_first: bool = attrs.field(
        default=False,
        metadata=rule(
            "Sevens first",
            "If you have a seven, you must play it before other cards.",
            bool,
        ),
    )
    end: End = attrs.field(
        default=End.FIRST_OUT, metadata=rule("End of the game", "When the game ends.", End)
    )
    direction: Direction = attrs.field(
        default=Direction.CLOCKWISE,
        metadata=rule(
            "Direction", "Which way the deal and the turns go round the table.", Direction
        ),
    )
    min_players: int = attrs.field(
        default=3, metadata=rule("Fewest players", "The smallest number of players.", _PLAYERS)
    )
    max_players: int = attrs.field(
        default=8,
        metadata=rule(
            "Most players", "The largest number of players. Each needs at least one card.", _PLAYERS
        ),
    )
    scoring: Scheme | None = attrs.field(
        default=None,
        metadata=rule(
            "Scoring",
            "How points are counted. The usual way is by cards, or by places if none are left.",
            None,
        ),
    )
    build_order: BuildOrder = attrs.field(
        default=BuildOrder.FREE,
        metadata=rule("Order in a row", "Which cards must come first after the seven.", BuildOrder),
    )
    wrap: Wrap = attrs.field(
        default=Wrap.NONE,
        metadata=rule(
            "Playing backwards",
            "When one side of a row is complete, the other side can start from its last card.",
            Wrap,
        ),
    )
    pass_limit: int | None = attrs.field(
        default=None,
        metadata=rule(
            "Pass limit",
            "How many times each player may pass. A player who needs one more pass is eliminated.",
            NumberOrNone(range(1001), off=_NO_LIMIT, on=_PASSES_EACH, suggested=3),
        ),
    )
    extra_turn: bool = attrs.field(
        default=False,
        metadata=rule(
            "Extra turn", "You may play again after the highest or lowest card of a suit.", bool
        ),
    )
    several_cards: bool = attrs.field(
        default=False,
        metadata=rule(
            "Several cards a turn",
            "After each card, you may play another card that fits, or stop.",
            bool,
            since=2,
        ),
    )
    on_pass: OnPass = attrs.field(
        default=OnPass.NOTHING,
        metadata=rule("After a pass", "What happens to a player who passes.", OnPass, since=2),
    )
    hand_size: int | None = attrs.field(
        default=None,
        metadata=rule(
            "Cards dealt",
            "How many cards each player gets. The other cards make a stock, a pile to draw from.",
            NumberOrNone(range(1, PACK // 2 + 1), off=_WHOLE_PACK, on=_CARDS_EACH, suggested=7),
            since=3,
        ),
    )
    two_packs: bool = attrs.field(
        default=False,
        metadata=rule(
            "Two packs",
            "Two packs are shuffled together, for a big table. Each suit has two rows.",
            bool,
            since=4,
        ),
    )

    def __attrs_post_init__(self) -> None:
        check_rules(self)
        # A record could not hold what a subclass adds.
        if self.scoring is not None and type(self.scoring) not in get_args(Scheme):
            wanted = "a CardPoints, PlacePoints, WinnerCollects or Pot, or None"
            subclass = " (and not a subclass)" if isinstance(self.scoring, Scheme) else ""
            raise wrong_type("scoring", wanted + subclass, self.scoring)
        _check_two_packs(self)
        _check_rows(self)
        _check_seating(self)
        _check_passes(self)
        _check_stock(self)
        _check_scoring(self)

    @property
    def pack(self) -> CardSet:
        """Every card in use."""
        cards = sum(card._bit for card in CARDS if card.rank in self.ranks)
        return card_set(both_twins(cards) if self.two_packs else cards)

    @property
    def opening_card(self) -> Card:
        """The card that `start_rank` and `opening_suit` name."""
        return Card(self.start_rank, self.opening_suit)

    @property
    def scheme(self) -> Scheme:
        """The scoring that is used: `scoring` if you set it, and otherwise the usual scheme.

        The usual scheme is card points. If no cards are left to count, it is place points.
        """
        return self.scoring or usual_scheme(self.end, self.on_pass)

    def in_row_order(self, cards: Iterable[Card]) -> tuple[Card, ...]:
        """Sort cards by suit, and within a suit as they lie in a row.

        Args:
            cards: Cards of this variant's pack, such as a hand.

        Raises:
            BadamSattiError: A card is not in the pack.

        Examples:
            >>> aces_high = bs.Variant(ranks=[*range(2, 14), 1])
            >>> print(*aces_high.in_row_order(bs.CardSet.parse("AS KS 2H")))
            2♥ K♠ A♠
        """
        given = list(each_card("cards", cards))
        ranks, one_pack = self.ranks, not self.two_packs
        if foreign := {c for c in given if c.rank not in ranks or (one_pack and c.second_pack)}:
            raise not_in_pack("cards", CardSet(foreign), self)
        return tuple(
            sorted(given, key=lambda c: (c.suit.value, ranks.index(c.rank), c.second_pack))
        )

    def __getstate__(self) -> dict[str, object]:
        return fields_of(self)

    def __setstate__(self, fields: dict[str, object]) -> None:
        # OpenSpiel's serialised states hold pickles, and those of 1.0 lack the later fields.
        type(self).__init__(self, **fields)  # type: ignore[arg-type]

    def __repr__(self) -> str:
        shown = fields_of(self) | {"ranks": tuple(map(int, self.ranks))}
        changed = (f"{name}={shown[name]!r}" for name in changed_fields(self))
        return f"Variant({', '.join(changed)})"


RULES = rules_in(Variant)


def not_in_pack(name: str, foreign: CardSet, variant: Variant) -> BadamSattiError:
    if unused := [card for card in each_face(foreign._bits) if card.rank not in variant.ranks]:
        # Translators: An error. {cards} is one or more cards that a person typed, like 2♥.
        sentence = message("This game is played without {cards}.", cards=listed(unused))
        return told(f"{name} has {CardSet(unused)}, but this variant's pack does not", sentence)
    # Translators: An error: a person named a card from a second pack.
    sentence = message("This game is played with only one pack.")
    return told(
        f"{name} has {foreign} from a second pack; set two_packs to play with two", sentence
    )


def changed_fields(variant: Variant) -> dict[str, object]:
    """The fields that differ from the classic game."""
    return {
        field.name: value
        for field in attrs.fields(Variant)
        if (value := getattr(variant, field.name)) != field.default
    }


def usual_scheme(end: End, on_pass: OnPass) -> Scheme:
    return _BY_CARDS if end is End.FIRST_OUT or on_pass is OnPass.DISCARD else _BY_PLACE


def _conflict(fields: str, text: str, sentence: Message) -> BadamSattiError:
    """Blame these fields. In the sentence, a place with a field's name gets that field's title."""
    titles = {name: RULES[name].title for name in fields.split()}
    error = told(text, sentence.filled(**titles))
    error.fields = tuple(titles)
    return error


def _needs(variant: Variant, field: str, other: str, wanted: Message) -> Message:
    """Tell a player that the choice in one field needs a certain choice in another."""
    return message(
        "When “{title}” is “{choice}”, “{other}” must be “{wanted}”. Change one of them.",
        title=RULES[field].title,
        choice=CHOICES[getattr(variant, field)].title,
        other=RULES[other].title,
        wanted=wanted,
    )


def _needs_no_number(variant: Variant, field: str, box: str) -> Message:
    # Translators: An error in the form. {title} and {other} are titles of fields. {choice} is a
    # choice in the first. The second is a box for a number.
    return message(
        "When “{title}” is “{choice}”, “{other}” must be empty. Change one of them.",
        title=RULES[field].title,
        choice=CHOICES[getattr(variant, field)].title,
        other=RULES[box].title,
    )


def _check_rows(variant: Variant) -> None:
    if variant.start_rank not in variant.ranks:
        raise _conflict(
            "start_rank ranks",
            f"start_rank {variant.start_rank.code} is not in ranks; add it, or start from another",
            message("“{ranks}” must include the rank that you chose for “{start_rank}”."),
        )
    if variant.build_order is not BuildOrder.FREE:
        if variant.wrap is not Wrap.NONE:
            raise _conflict(
                "wrap build_order",
                "wrap and build_order together could leave a row that can't finish; drop one",
                _needs(variant, "wrap", "build_order", CHOICES[BuildOrder.FREE].title),
            )
        if variant.start_rank not in variant.ranks[1:-1]:
            raise _conflict(
                "build_order start_rank ranks",
                "build_order needs a rank on each side of start_rank; widen ranks, or drop it",
                message(
                    "To use “{build_order}”, “{start_rank}” must not be first or last in “{ranks}”."
                ),
            )


def _check_seating(variant: Variant) -> None:
    fewest, most = variant.min_players, variant.max_players
    if fewest > most:
        raise _conflict(
            "min_players max_players",
            f"min_players ({fewest}) is above max_players ({most}); change one of them",
            message("“{min_players}” cannot be more than “{max_players}”."),
        )
    if most > (cards := len(variant.pack)):
        raise _conflict(
            "max_players ranks",
            f"max_players is {most}, but ranks gives only {cards} cards and every seat needs one; "
            "lower max_players",
            message("Each player needs a card. Lower “{max_players}”, or add to “{ranks}”."),
        )


def _check_passes(variant: Variant) -> None:
    if variant.on_pass is OnPass.NOTHING:
        return
    cost = f"on_pass={variant.on_pass.name}"
    if not variant.forced_play:
        raise _conflict(
            "on_pass forced_play",
            f"{cost} is for a player who is stuck; turn forced_play on",
            message(
                "When “{on_pass}” is “{choice}”, “{forced_play}” must be turned on.",
                choice=CHOICES[variant.on_pass].title,
            ),
        )
    if variant.pass_limit is not None:
        raise _conflict(
            "on_pass pass_limit",
            f"{cost} and pass_limit both say what a pass costs; drop one",
            _needs_no_number(variant, "on_pass", "pass_limit"),
        )
    if variant.on_pass is OnPass.DISCARD and variant.end is not End.PLAY_OUT:
        raise _conflict(
            "on_pass end",
            f"{cost} goes on until every hand is empty; set end to PLAY_OUT",
            _needs(variant, "on_pass", "end", CHOICES[End.PLAY_OUT].title),
        )


def _check_stock(variant: Variant) -> None:
    size, draws = variant.hand_size, variant.on_pass is OnPass.DRAW
    if (size is not None) != draws:
        # Translators: An error in the form. {hand_size} is the title of a box for a number.
        no_size = message("Type a number in “{hand_size}”, so that some cards are left to draw.")
        raise _conflict(
            "hand_size on_pass",
            "hand_size and on_pass=DRAW need each other; set both or neither",
            no_size if draws else _needs_no_number(variant, "on_pass", "hand_size"),
        )
    if size is None:
        return
    if size * variant.max_players > (cards := len(variant.pack)):
        raise _conflict(
            "hand_size max_players ranks",
            f"{variant.max_players} hands of {size} do not fit in a pack of {cards} cards; "
            "lower hand_size or max_players",
            message("The pack has too few cards. Lower “{hand_size}” or “{max_players}”."),
        )
    if variant.opening in (Opening.ANY_HOLDER, Opening.LAID_OUT):
        raise _conflict(
            "opening hand_size",
            f"opening={variant.opening.name} needs the sevens in the players' hands, but with "
            "hand_size they may be in the stock; choose another opening",
            _needs_no_number(variant, "opening", "hand_size"),
        )


def _check_two_packs(variant: Variant) -> None:
    needed = {"build_order": BuildOrder.FREE, "wrap": Wrap.NONE, "on_pass": OnPass.NOTHING}
    for field, wanted in needed.items():
        if variant.two_packs and getattr(variant, field) is not wanted:
            raise _conflict(
                f"two_packs {field}",
                f"two_packs has no rules for {field}; set it to {wanted!r}, or play with one pack",
                message(
                    "When “{two_packs}” is turned on, “{other}” must be “{wanted}”.",
                    other=RULES[field].title,
                    wanted=CHOICES[wanted].title,
                ),
            )


def _check_scoring(variant: Variant) -> None:
    scheme, prices = variant.scheme, prices_of(variant)
    if variant.on_pass is OnPass.DISCARD:
        if not isinstance(scheme, CardPoints):
            raise _conflict(
                "on_pass scoring",
                "on_pass=DISCARD is scored on the discards; set scoring to None or to card points",
                _needs(variant, "on_pass", "scoring", SCHEMES["card_points"][1].title),
            )
    elif prices.places is not None:
        if len(prices.places) < variant.max_players:
            raise _conflict(
                "scoring max_players",
                f"the scoring table has {len(prices.places)} places, but max_players is "
                f"{variant.max_players}; lengthen the table, or lower max_players",
                message(
                    "“{table}” needs a number for each player. Add more, or lower “{max_players}”.",
                    table=rules_in(PlacePoints)["table"].title,
                ),
            )
    elif variant.end is End.PLAY_OUT and prices.cards is not None:
        raise _conflict(
            "scoring end",
            "this scoring counts the cards left, but with end=PLAY_OUT none are left; "
            "set scoring to None or to place points",
            _needs(variant, "end", "scoring", SCHEMES["place_points"][1].title),
        )


def play_order(variant: Variant, players: int, after: int) -> list[int]:
    """Every seat in the direction of play, from the one after `after` round to `after` itself."""
    step = 1 if variant.direction is Direction.CLOCKWISE else -1
    return [(after + step * distance) % players for distance in range(1, players + 1)]


def longest_game(variant: Variant, players: int) -> int:
    """The most moves in a game. Each card may follow two rounds of passes and one of gifts."""
    return len(variant.pack) * (3 * players + 2) + players * ((variant.pass_limit or 0) + 1)


def prices_of(variant: Variant) -> Prices:
    return variant.scheme._prices()
