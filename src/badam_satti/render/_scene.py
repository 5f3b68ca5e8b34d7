"""What a picture shows. The text and the SVG are both drawn from this."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from badam_satti import (
    BadamSattiError,
    Card,
    CardSet,
    OnPass,
    Score,
    Scoreboard,
    State,
    Step,
    Suit,
    View,
    legal_moves,
)
from badam_satti._display import letters, shortened
from badam_satti._model.errors import wrong_type
from badam_satti._model.names import checked_names, isolated
from badam_satti._model.words import counted, listed

Look = Literal[
    "empty", "open", "laid", "last", "stranded", "held", "playable", "give", "discard", "discarded"
]
Spot = tuple[Card, Look]
RED = (Suit.DIAMONDS, Suit.HEARTS)
_LONGEST_NAME = 24


class Seat(NamedTuple):
    name: str
    status: list[str]
    to_move: bool
    blocked: bool
    hand: list[Spot] | None  # None where it is hidden
    discards: list[Spot]
    gift: str


class Table(NamedTuple):
    rows: list[list[Spot]]
    seats: list[Seat]
    caption: str
    asked: str  # the discard or gift that the viewer must make


class Result(NamedTuple):
    place: int
    name: str
    points: int
    why: str


class Hand(NamedTuple):
    cards: list[Spot]


class Results(NamedTuple):
    lines: list[Result]


class Sheet(NamedTuple):
    names: list[str]
    games: list[list[str]]  # each row is a label, then a cell for each seat
    sums: list[list[str]]
    leaders: tuple[int, ...]
    caption: str


Scene = Card | Table | Hand | Results | Sheet
_ASKED: dict[Step, Look] = {Step.PLAY: "playable", Step.GIVE: "give", Step.DISCARD: "discard"}


def scene(value: object, names: Iterable[str] | None) -> Scene:
    if isinstance(value, Scoreboard):
        return _sheet(value, list(map(isolated, _short_names(names, value.players))))
    if isinstance(value, State | View):
        return _table(value, _short_names(names, value.players))
    if isinstance(value, Score):
        called = map(isolated, _short_names(names, len(value.places)))
        lines = zip(value.places, called, value.points, value.breakdown, strict=True)
        results = [
            Result(at, name, points, ", ".join(map(str, why))) for at, name, points, why in lines
        ]
        return Results(sorted(results, key=lambda result: result.place))
    if not isinstance(value, Card | CardSet):
        raise wrong_type("value", "a Card, State, View, CardSet, Score or Scoreboard", value)
    if names is not None:
        raise BadamSattiError("a picture of a card or a hand shows no names; leave names out")
    return value if isinstance(value, Card) else Hand([(card, "held") for card in value])


def _short_names(names: Iterable[str] | None, players: int) -> list[str]:
    return [shortened(name, _LONGEST_NAME, letters) for name in checked_names(names, players)]


def _table(position: State | View, short_names: list[str]) -> Table:
    names = list(map(isolated, short_names))
    grid = [[Card(rank, suit) for rank in position.variant.ranks] for suit in Suit]
    looks: dict[object, Look] = {}
    if not position.is_over:
        looks.update(dict.fromkeys(position.open_cards, "open"))
    looks.update(dict.fromkeys(position.table, "laid"))
    looks.update(dict.fromkeys(position.stranded, "stranded"))
    history = position.history
    looks.update((turn.move, "last") for turn in history[-1:] if turn.step is Step.PLAY)
    if isinstance(position, State):
        known = dict(enumerate(zip(position.hands, position.discards, strict=True)))
    else:
        known = {} if position.seat is None else {position.seat: (position.hand, position.discards)}
    moves, in_order = legal_moves(position), position.variant.in_row_order
    resigned = {turn.seat for turn in history if turn.resigned}
    last_gifts = {turn.to: turn for turn in history if turn.to is not None}

    def seat_of(seat: int) -> Seat:
        hand, pile = known.get(seat, (CardSet(), CardSet()))
        spots: list[Spot] = [
            (c, _ASKED[position.step] if c in moves else "held") for c in in_order(hand)
        ]
        gift = last_gifts.get(seat)
        return Seat(
            names[seat],
            _status(position, seat, resigned=seat in resigned),
            seat == position.turn,
            seat == position.blocked,
            spots if seat in known else None,
            [(card, "discarded") for card in in_order(pile)],
            f"Last gift: {gift.move}, from {names[gift.seat]}"
            if gift and gift.move in hand
            else "",
        )

    rows = [[(card, looks.get(card, "empty")) for card in row] for row in grid]
    last = [f"{turn.text(short_names, past=True)}." for turn in history[-1:]]
    caption = " ".join([*last, _now(position, names)])
    asked = _asked(position, names) if moves and isinstance(position, View) else ""
    return Table(rows, list(map(seat_of, range(position.players))), caption, asked)


def _status(position: State | View, seat: int, *, resigned: bool) -> list[str]:
    discards, passes = position.discard_counts[seat], position.passes_left
    pile = [f"{discards} discarded"] if discards else []
    if seat in position.eliminated:
        return ["resigned" if resigned else "eliminated", *pile]
    if seat in position.gone_out:
        order = position.gone_out.index(seat) + 1
        by_points = position.variant.on_pass is OnPass.DISCARD
        return ["out" if by_points else "won" if order == 1 else f"out, place {order}", *pile]
    left = [] if passes is None else [f"{counted(passes[seat], 'pass')} left"]
    blocked = ["blocked"] if seat == position.blocked else []
    return [counted(position.hand_sizes[seat], "card"), *pile, *left, *blocked]


def _now(position: State | View, names: list[str]) -> str:
    if position.turn is None:
        return "The game is over."
    if position.receiver is not None:
        return f"{names[position.turn]} to give {names[position.receiver]} a card."
    what = "discard" if position.step is Step.DISCARD else "move"
    return f"{names[position.turn]} to {what}{' again' if position.is_extra_turn else ''}."


def _asked(seen: View, names: list[str]) -> str:
    if seen.receiver is not None:
        return f"Give {names[seen.receiver]} a card"
    return "Discard a card, face down" if seen.step is Step.DISCARD else ""


def _sheet(board: Scoreboard, names: list[str]) -> Sheet:
    def row(label: str, cells: Iterable[object]) -> list[str]:
        return [label, *map(str, cells)]

    games = []
    for number, (score, adjust) in enumerate(zip(board.scores, board.adjustments, strict=True), 1):
        games.append(row(f"Game {number}", score.points))
        if any(adjust):
            games.append(row("  adjusted", (f"{points:+}" if points else "" for points in adjust)))
    sums = [row("Total", board.totals)]
    if board.teams:
        team = {seat: at for at, seats in enumerate(board.teams) for seat in seats}
        teams = [team[seat] for seat in range(board.players)]
        sums += [row("Team", (at + 1 for at in teams))]
        sums += [row("Team total", (board.team_totals[at] for at in teams))]
    sums += [row("Place", board.standings), row("Won", board.wins), row("Last", board.last_places)]
    caption = f"Next to deal: {names[board.dealer]}."
    if board.is_over:
        caption = f"{listed(names[seat] for seat in board.leaders)} won the match."
    return Sheet(names, games, sums, board.leaders if board.scores else (), caption)
