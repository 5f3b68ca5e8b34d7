"""Scoring a finished game: one small function for each scheme."""

from badam_satti._model.cards import CardSet, card_set
from badam_satti._model.errors import BadamSattiError, instance
from badam_satti._model.history import last_passer, passers
from badam_satti._model.schemes import CardPoints, PlacePoints, Pot, WinnerCollects
from badam_satti._model.score import Score, ScoreLine, Source, costs, new_score, ranked
from badam_satti._model.state import State

_Lines = list[list[ScoreLine]]


def score(state: State) -> Score:
    """Score a finished game by its variant's scheme.

    Args:
        state: A game that is over.

    Raises:
        BadamSattiError: The game is not over.

    Examples:
        >>> state = bs.deal(bs.SHORT, players=4, seed=7)
        >>> while moves := bs.legal_moves(state):
        ...     state = bs.apply_move(state, moves[0])
        >>> result = bs.score(state)
        >>> result.places[result.winner], result.points[result.winner]
        (1, 0)
    """
    if not instance("state", state, State).is_over:
        raise BadamSattiError("the game is not over, so it has no score; play until is_over")
    left = list(state.hands)
    for seat, laid_down in state._roster.eliminated:
        left[seat] = card_set(laid_down)
    for seat in state.gone_out:
        left[seat] = CardSet()  # the last one left by resignations pays nothing
    scheme = state.variant.scheme
    if isinstance(scheme, PlacePoints):
        places = _places(state, [len(cards) for cards in left])
        return new_score(places, [_place_points(scheme, place) for place in places])
    if isinstance(scheme, CardPoints):
        lines = _card_points(scheme, left, state)
    elif isinstance(scheme, WinnerCollects):
        lines = _winner_collects(scheme, left, state.gone_out[0])
    else:
        lines = _pot(scheme, left, state)
    lines = [[line for line in theirs if line.points] for theirs in lines]
    points = [sum(line.points for line in theirs) for theirs in lines]
    return new_score(_places(state, costs(points, high_wins=scheme.high_wins)), lines)


def _places(state: State, cost: list[int]) -> tuple[int, ...]:
    """Those who went out, in order; then the rest, by cost; then the eliminated, first one last."""
    keys = [(1, value) for value in cost]
    # In a discard game, only the points count.
    for order, seat in enumerate(() if state._layout.discards else state.gone_out):
        keys[seat] = (0, order)
    for order, seat in enumerate(state.eliminated):
        keys[seat] = (2, -order)
    return ranked(keys)


def _place_points(scheme: PlacePoints, place: int) -> list[ScoreLine]:
    points = place - 1 if scheme.table is None else scheme.table[place - 1]
    return [ScoreLine(Source.PLACE, points, place)]


def _card_points(scheme: CardPoints, left: list[CardSet], state: State) -> _Lines:
    def charge(source: Source, cards: CardSet) -> ScoreLine:
        return ScoreLine(source, sum(scheme.values[card.rank - 1] for card in cards), len(cards))

    lines = [[charge(Source.CARDS_LEFT, cards)] for cards in left]
    if state._layout.discards:
        for theirs, cards in zip(lines, state.discards, strict=True):
            theirs.append(charge(Source.DISCARDS, cards))
    if scheme.last_pass and (seat := last_passer(state._log)) is not None:
        lines[seat].append(ScoreLine(Source.LAST_PASS, scheme.last_pass))
    return lines


def _winner_collects(scheme: WinnerCollects, left: list[CardSet], winner: int) -> _Lines:
    sizes = [len(cards) for cards in left]
    lines = [[ScoreLine(Source.CARDS_LEFT, -n, n)] if scheme.others_lose else [] for n in sizes]
    lines[winner] = [
        ScoreLine(Source.BONUS, scheme.bonus),
        ScoreLine(Source.OTHERS_CARDS, sum(sizes), sum(sizes)),
    ]
    return lines


def _pot(scheme: Pot, left: list[CardSet], state: State) -> _Lines:
    passed = passers(state._log)
    lines = [
        [
            ScoreLine(Source.ANTE, -scheme.ante),
            ScoreLine(Source.PASSES, -scheme.per_pass * passed.count(seat), passed.count(seat)),
            ScoreLine(Source.CARDS_LEFT, -scheme.per_card * len(cards), len(cards)),
        ]
        for seat, cards in enumerate(left)
    ]
    pot = -sum(line.points for theirs in lines for line in theirs)
    lines[state.gone_out[0]].append(ScoreLine(Source.POT, pot))
    return lines
