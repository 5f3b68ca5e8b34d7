"""Hypothesis strategies for your own tests. They need the `testing` extra."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import groupby
from random import Random

import badam_satti as bs
from badam_satti._extras import needs_extra
from badam_satti._model.cards import CARDS, card_set
from badam_satti._model.errors import T, between, instance
from badam_satti._model.state import dealt_hands

with needs_extra("testing"):
    from hypothesis import strategies as st

__all__ = ["cards", "states", "variants"]

_SUITS = [bs.Suit.HEARTS, bs.Suit.CLUBS, bs.Suit.DIAMONDS, bs.Suit.SPADES]
_LUCK, _SEATS = st.integers(0, 2**32), st.integers(0, len(CARDS) - 1)


def cards(variant: bs.Variant | None = None) -> st.SearchStrategy[bs.Card]:
    """Generate any card.

    Args:
        variant: Use only this variant's pack.

    Examples:
        >>> hypothesis.find(testing.cards(bs.SHORT), lambda card: True)
        Card.parse('4C')
    """
    pack = CARDS if variant is None else instance("variant", variant, bs.Variant).pack
    return st.sampled_from(list(pack))


def variants(
    *, max_ranks: int = 13, two_packs: bool | None = None
) -> st.SearchStrategy[bs.Variant]:
    """Generate valid variants: the presets, and others in which every field varies.

    They use every rule of this release, with up to 12 players, and small prices and pass limits.

    Args:
        max_ranks: The most ranks in a suit. Use 2 or 3 if you want to search whole games.
        two_packs: `True` for two packs, `None` for either, or `False` for one pack, which the
            batch engine and the adapters for learning need.

    Raises:
        BadamSattiError: `max_ranks` is not from 1 to 13.

    Examples:
        >>> hypothesis.find(testing.variants(), lambda variant: variant.wrap is bs.Wrap.TUNNEL)
        Variant(wrap=Wrap.TUNNEL)
    """
    packs = [False] * 5 + [True] if two_packs is None else [instance("two_packs", two_packs, bool)]
    return _variants(between("max_ranks", max_ranks, 1, len(bs.Rank)), packs)


@st.composite
def _variants(draw: st.DrawFn, max_ranks: int, packs: list[bool]) -> bs.Variant:
    # Always the same draws, each with the classic rule at 0, so that each shrinks by itself.
    def pick(choices: Iterable[T]) -> T:
        return draw(st.sampled_from(list(choices)))

    presets = [v for v in bs.PRESETS.values() if len(v.ranks) <= max_ranks and v.two_packs in packs]
    preset = pick([None] * (6 * len(presets) + 1) + presets)
    size = max_ranks - draw(st.integers(0, max_ranks - 1))
    order = _order(pick(range(4)), Random(draw(_LUCK)))
    skipped = pick(range(len(bs.Rank))) % (len(bs.Rank) - size + 1)
    ranks = order[skipped : skipped + size]
    start = (size // 2 + pick(range(len(bs.Rank)))) % size
    wrap, build_order = pick([bs.Wrap.NONE, *bs.Wrap]), pick(bs.BuildOrder)
    may_order = wrap is bs.Wrap.NONE and 0 < start < size - 1
    most = min(pick([8, 6, 5, 4, 3, 2, 12]), size * len(bs.Suit))
    # `NOTHING` and `DRAW` are listed twice, because they go with rules of their own.
    on_pass = pick([bs.OnPass.NOTHING, *bs.OnPass, bs.OnPass.DRAW])
    if two_packs := pick(packs):
        wrap, may_order, on_pass = bs.Wrap.NONE, False, bs.OnPass.NOTHING
    forced_play, pass_limit = pick([True, False]), pick([None] * 5 + [*range(5)])
    free_of_cost = on_pass is bs.OnPass.NOTHING
    end = pick(bs.End)
    end = bs.End.PLAY_OUT if on_pass is bs.OnPass.DISCARD else end
    opening, share, hand_size = pick(bs.Opening), pick(range(12)), None
    if on_pass is bs.OnPass.DRAW:
        hand_size = share % (size * len(bs.Suit) // most) + 1
        needs_all_sevens = opening in (bs.Opening.ANY_HOLDER, bs.Opening.LAID_OUT)
        opening = bs.Opening.NAMED_CARD if needs_all_sevens else opening
    made = bs.Variant(
        ranks=ranks,
        start_rank=ranks[start],
        opening=opening,
        opening_suit=pick(_SUITS),
        forced_play=forced_play or not free_of_cost,
        sevens_first=pick([False, True]),
        end=end,
        direction=pick(bs.Direction),
        min_players=min(pick([3, 2, 4]), most),
        max_players=most,
        scoring=_scheme(pick(range(8)), Random(draw(_LUCK)), end, on_pass, most),
        build_order=build_order if may_order else bs.BuildOrder.FREE,
        wrap=wrap,
        pass_limit=pass_limit if free_of_cost else None,
        extra_turn=pick([False, True]),
        several_cards=pick([False, False, False, True]),
        on_pass=on_pass,
        hand_size=hand_size,
        two_packs=two_packs,
    )
    return preset or made


def _order(kind: int, rng: Random) -> list[bs.Rank]:
    ace, *rest = bs.Rank
    return (
        [[ace, *rest], [*rest, ace]][kind] if kind < 2 else rng.sample(list(bs.Rank), len(bs.Rank))
    )


def _scheme(
    number: int, rng: Random, end: bs.End, on_pass: bs.OnPass, seats: int
) -> bs.Scheme | None:
    def price() -> int:
        return rng.choice([0, rng.randint(1, 30)])

    high_wins = rng.random() < 0.5
    table = sorted((rng.randint(-10, 10) for _ in range(seats)), reverse=high_wins)
    by_cards = bs.CardPoints(values=[price() for _ in bs.Rank], last_pass=price())
    schemes: list[bs.Scheme | None] = [None, by_cards]
    if on_pass is not bs.OnPass.DISCARD:
        collects = bs.WinnerCollects(bonus=price(), others_lose=high_wins)
        schemes = [*schemes, collects] if end is bs.End.FIRST_OUT else [None]
        pot = bs.Pot(ante=price(), per_pass=price(), per_card=price() * (end is bs.End.FIRST_OUT))
        schemes += [pot, bs.PlacePoints(), bs.PlacePoints(table=table, high_wins=high_wins)]
    return schemes[number % len(schemes)]


def states(
    variant: bs.Variant | st.SearchStrategy[bs.Variant] | None = None,
    *,
    over: bool | None = None,
    resignations: bool = False,
) -> st.SearchStrategy[bs.State]:
    """Generate games that legal play can reach. The hands may be dealt evenly or unevenly.

    The games stop at every stage, from the deal to the end.

    Args:
        variant: The rules, or a strategy for them. By default, `variants()`.
        over: `True` for finished games, `False` for unfinished ones, `None` for any stage.
        resignations: Whether players may resign along the way.

    Examples:
        >>> hypothesis.find(testing.states(bs.CLASSIC), lambda state: len(state.table) == 2)
        <State: 3 players, 2 moves made, seat ... to move>
    """
    if over is not None:
        instance("over", over, bool)
    variant = variants() if variant is None else variant
    if not isinstance(variant, st.SearchStrategy):
        variant = st.just(instance("variant", variant, bs.Variant))
    return _played(variant, over, instance("resignations", resignations, bool))


@st.composite
def _deals(draw: st.DrawFn, variant: bs.Variant) -> bs.State:
    # No range here depends on the rules, or shrinking those would change what these draws mean.
    counts = range(variant.min_players, variant.max_players + 1)
    players = counts[draw(_SEATS) % len(counts)]
    seats = _SEATS.map(lambda seat: seat % players)
    dealer = draw(seats)
    start = bs.deal(variant, players=players, seed=draw(_LUCK), dealer=dealer)
    hands = [list(card_set(hand)) for hand in dealt_hands(start)]
    for giver, taker in draw(st.lists(st.tuples(seats, seats), max_size=6)):
        if len(hands[giver]) > 1:
            hands[taker].append(hands[giver].pop())
    holders = [s for s in range(players) if any(c.rank == variant.start_rank for c in hands[s])]
    which = draw(_SEATS)
    starter = holders[which % len(holders)] if variant.opening is bs.Opening.ANY_HOLDER else None
    return bs.from_hands(variant, hands, dealer=dealer, starter=starter, stock=start.stock)


@st.composite
def _played(
    draw: st.DrawFn, rules: st.SearchStrategy[bs.Variant], over: bool | None, resignations: bool
) -> bs.State:
    variant = draw(rules)
    # Hypothesis makes most examples by editing another one. That often puts 0 in an `integers`
    # draw, and in any draw after a list. So the stage is sampled, and before the deal.
    down = draw(st.sampled_from(range(len(variant.pack))))
    steps = [draw(_deals(variant).filter(lambda start: over is not False or not start.is_over))]
    # One byte a choice is far cheaper to generate than one draw a move, and shrinks as well.
    picks = draw(st.binary(min_size=61, max_size=61))
    leaving = st.dictionaries(st.integers(0, 30), st.integers(0, 11), max_size=4)
    leavers = draw(leaving) if resignations else {}
    while moves := bs.legal_moves(steps[-1]):
        if (seat := leavers.pop(len(steps) - 1, None)) is not None:
            with suppress(bs.IllegalMoveError):
                steps.append(bs.resign(steps[-1], seat % steps[-1].players))
                continue
        lap, at = divmod(len(steps), len(picks))
        steps.append(bs.apply_move(steps[-1], moves[(picks[at] + lap) % len(moves)]))
    if over:
        return steps[-1]
    # Going by the cards down, and not the moves made, keeps the stage while all else shrinks.
    allowed = steps if over is None else steps[:-1]
    stages = [list(same) for _, same in groupby(allowed, lambda step: len(step.table))]
    stage = stages[min(down, len(stages) - 1)]
    return stage[draw(_SEATS) % len(stage)]


def _views(state: bs.State) -> st.SearchStrategy[bs.View]:
    return st.sampled_from([*range(state.players), None]).map(lambda seat: bs.view(state, seat))


st.register_type_strategy(bs.Card, cards())
st.register_type_strategy(bs.CardSet, st.frozensets(cards()).map(bs.CardSet))
st.register_type_strategy(bs.Variant, variants())
st.register_type_strategy(bs.State, states())
st.register_type_strategy(bs.View, states().flatmap(_views))
st.register_type_strategy(bs.Score, states(over=True).map(bs.score))
