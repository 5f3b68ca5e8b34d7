"""A variant in plain sentences: one small function for each part of the rule book."""

from collections.abc import Iterator
from itertools import groupby

from badam_satti._model.cards import Rank, Suit
from badam_satti._model.errors import instance
from badam_satti._model.options import BuildOrder, End, OnPass, Opening, Wrap
from badam_satti._model.scores import CardPoints, PlacePoints, WinnerCollects
from badam_satti._model.variant import Variant
from badam_satti._model.words import counted, listed, one, plural


def describe(variant: Variant) -> str:
    """Put the rules at a table into plain English, one rule to a line.

    Args:
        variant: The rules.

    Raises:
        TypeError: `variant` is not a `Variant`.

    Examples:
        >>> print(*bs.describe(bs.SHORT).splitlines()[:2], sep="\\n")
        4 players; the deal and the play go clockwise.
        The pack has 28 cards, and each suit's row runs 4 5 6 7 8 9 10.
    """
    instance("variant", variant, Variant)
    parts = _table, _opening, _rows, _passing, _ending, _scoring
    return "\n".join(sentence for part in parts for sentence in part(variant))


def _seven(variant: Variant) -> str:
    return variant.start_rank.name.lower()


def _table(variant: Variant) -> Iterator[str]:
    fewest, most = variant.min_players, variant.max_players
    players = most if fewest == most else f"{fewest} to {most}"
    yield f"{players} players; the deal and the play go {variant.direction.value}."
    row = " ".join(rank.code for rank in variant.ranks)
    yield f"The pack has {len(variant.ranks) * len(Suit)} cards, and each suit's row runs {row}."


def _opening(variant: Variant) -> Iterator[str]:
    card, seven = variant.opening_card, _seven(variant)
    yield {
        Opening.NAMED_CARD: f"Whoever has {card} must lead it.",
        Opening.ANY_HOLDER: f"Anyone with {one(seven)} may start, and must lead one.",
        Opening.AFTER_DEALER: f"The player after the dealer starts, with {one(seven)} or a pass.",
        Opening.DEALER: f"The dealer starts, with {one(seven)} or a pass.",
        Opening.LAID_OUT: f"All four {plural(seven)} go down first; whoever had {card} starts.",
    }[variant.opening]


def _rows(variant: Variant) -> Iterator[str]:
    seven = one(_seven(variant))
    yield f"A turn is one card: {seven}, which starts a row, or the card next to an end of a row."
    if variant.sevens_first:
        yield f"A player who holds {seven} may play no other kind of card."
    if variant.build_order is not BuildOrder.FREE:
        at = variant.ranks.index(variant.start_rank)
        low, high = variant.ranks[at - 1].code, variant.ranks[at + 1].code
        yield {
            BuildOrder.LOW_FIRST: f"In each row the {high} waits for the {low}.",
            BuildOrder.HIGH_FIRST: f"In each row the {low} waits for the {high}.",
            BuildOrder.BOTH_FIRST: f"A row goes no further until its {low} and {high} are down.",
            BuildOrder.LOW_THEN_HIGH: f"A row takes its {low}, then its {high}, then the rest.",
        }[variant.build_order]
    if variant.wrap is not Wrap.NONE:
        how = "can also be" if variant.wrap is Wrap.LINK else "can only be"
        yield f"Once one arm of a row is complete, the other {how} built from its far end inwards."
    if variant.several_cards:
        yield "Every card earns another move, so a player lays as many as they wish."
    elif variant.extra_turn:
        yield "The top or bottom card of a row earns another move, which may be declined."


def _passing(variant: Variant) -> Iterator[str]:
    if variant.forced_play or variant.pass_limit == 0:
        yield "A player who can play has to; one who can't, passes."
    else:
        yield "A player may pass even with a card that fits."
    if variant.pass_limit is not None:
        yield f"Each player has {counted(variant.pass_limit, 'pass')}."
        yield "With none left, a player who can't play is eliminated and lays their cards face up."
    elif not variant.forced_play:
        yield "Once everyone has passed in a row, play is forced until a card is laid."
    yield from {
        OnPass.NOTHING: [],
        OnPass.DISCARD: ["Whoever passes then discards a card face down, and its row stops there."],
        OnPass.GIFT: [
            "Whoever passes is handed a card, face down, by the player before them.",
            "Once everyone has passed in a row, gifts stop until a card is laid.",
        ],
        OnPass.BLOCK: ["Whoever passes takes the block, and misses turns until someone else does."],
        OnPass.DRAW: [f"Each player is dealt {variant.hand_size} cards. Whoever passes draws one."],
    }[variant.on_pass]


def _ending(variant: Variant) -> Iterator[str]:
    if variant.on_pass is OnPass.DISCARD:
        yield "Play goes on until every hand is empty, and the fewest points win."
    elif variant.end is End.PLAY_OUT:
        yield "The first player to go out wins, and play goes on until every hand is empty."
    else:
        yield "The first player to go out wins and ends the game."


def _scoring(variant: Variant) -> Iterator[str]:
    scheme = variant.scheme
    if isinstance(scheme, CardPoints):
        values = _values(variant, scheme)
        if variant.on_pass is OnPass.DISCARD:
            yield f"Each player is charged for their discards: {values}."
        else:
            yield f"The others are charged for the cards that they hold: {values}."
        if scheme.last_pass:
            yield f"Whoever passed last is charged {scheme.last_pass} more."
    elif isinstance(scheme, PlacePoints):
        table = "0, 1, 2 and so on" if scheme.table is None else listed(scheme.table)
        yield f"The places score {table}."
        if variant.end is End.FIRST_OUT:
            yield "After the winner, players rank by how few cards they hold."
    elif isinstance(scheme, WinnerCollects):
        bonus = f"{scheme.bonus}, and " if scheme.bonus else ""
        yield f"The winner scores {bonus}1 for each card that the others hold."
        if scheme.others_lose:
            yield "The others lose 1 for each card that they hold."
    else:
        yield (
            f"Each player pays into a pot: an ante of {scheme.ante}, {scheme.per_pass} for each "
            f"pass and {scheme.per_card} for each card left. The winner takes it."
        )
    yield f"Over several games the {'highest' if scheme.high_wins else 'lowest'} total wins."


def _values(variant: Variant, scheme: CardPoints) -> str:
    def cost(rank: Rank) -> str:
        value = scheme.values[rank - 1]
        return "face value" if rank.code == str(value) else str(value)

    if len({scheme.values[rank - 1] for rank in variant.ranks}) == 1:
        return f"{scheme.values[variant.start_rank - 1]} a card"
    runs = groupby(variant.ranks, cost)
    return "; ".join(f"{' '.join(rank.code for rank in run)} at {value}" for value, run in runs)
