"""What a picture shows, with its words in one language. The text and the SVG are drawn from it."""

from collections.abc import Iterable, Mapping
from math import ceil
from typing import Literal, NamedTuple

import badam_satti as bs
from badam_satti import PASS, Card, CardSet, Score, State, Step, Suit, View
from badam_satti._display import told_apart
from badam_satti._model.cards import card_set
from badam_satti._model.errors import instance, quote, whole, words_in, wrong_type
from badam_satti._model.names import NAME_END, NAME_START, NUMBERED, shown_names
from badam_satti._model.scoreboard import Sheet, charges, has_changed
from badam_satti._model.state import in_second_rows
from badam_satti._words.languages import Language, Words
from badam_satti._words.messages import Message, by_count, listed, message, term
from badam_satti.render._status import how_it_stands

Look = Literal[
    "empty", "open", "laid", "last", "stranded",  # on the table
    "held", "playable", "give", "discard",  # in a hand
    "discarded", "stock",  # face down
]  # fmt: skip
Spot = tuple[Card, Look]
RED = (Suit.DIAMONDS, Suit.HEARTS)
MOST_COLUMNS = 8  # a wider score sheet is cut into bands
_ASKED: dict[Step, Look] = {Step.PLAY: "playable", Step.GIVE: "give", Step.DISCARD: "discard"}

MEANINGS: dict[Look, Message] = {
    # Translators: Explains a mark in a picture: an empty place whose card can be played now.
    "open": term("mark", "open"),
    # Translators: Explains a mark in a picture: the card that was just played.
    "last": term("mark", "last move"),
    # Translators: Explains a mark in a picture: a card on the table that its row has not reached.
    "stranded": term("mark", "not joined yet"),
    # Translators: Explains a mark in a picture: a card in the hand that can be played now.
    "playable": term("mark", "playable"),
    # Translators: Explains a mark in a picture: a card in the hand that can be given to a player.
    "give": term("mark", "may be given"),
    # Translators: Explains a mark in a picture: a card in the hand that can be put face down.
    "discard": term("mark", "may be discarded"),
}
# Translators: Shown in place of a list of cards that is empty.
NO_CARDS = message("no cards")
# Translators: A heading or a label: a player's rank, such as 1 for first.
PLACE = term("scores", "Place")


class Pile(NamedTuple):
    """Cards that lie face down. It lists only those that the viewer may see."""

    label: str
    cards: list[Spot]


class Seat(NamedTuple):
    name: str
    status: list[str]
    to_move: bool
    blocked: bool
    hand: list[Spot] | None  # None where it is hidden
    discards: Pile
    received: str  # names the last card that was drawn or given, while it is in the hand


class Table(NamedTuple):
    rows: list[list[Spot]]
    seats: list[Seat]
    stock: Pile
    stock_size: str  # empty in a game without a stock
    caption: str
    asked: str  # the discard or gift that the viewer must make


class Result(NamedTuple):
    place: int
    name: str
    points: int
    why: str

    def in_one_line(self) -> str:
        return f"{self.place}. {self.name}: {self.points}" + (self.why and f" ({self.why})")


class ScoreGrid(NamedTuple):
    names: list[str]
    games: list[list[str]]  # each row is a label, then a cell for each person
    sums: list[list[str]]
    leaders: tuple[int, ...]  # columns of the whole sheet
    notes: list[str]  # they explain the marks, and the last one is the caption
    spoken: dict[str, str]  # words for the cells that have a mark

    def bands(self, most: int) -> list["ScoreGrid"]:
        """The sheet in even parts, which have at most this many columns."""
        people = len(self.names)
        across = ceil(people / ceil(people / most))
        return [self._part(at, at + across) for at in range(0, people, across)]

    def _part(self, start: int, end: int) -> "ScoreGrid":
        def cut(rows: list[list[str]]) -> list[list[str]]:
            return [[label, *cells[start:end]] for label, *cells in rows]

        names = self.names[start:end]
        return self._replace(names=names, games=cut(self.games), sums=cut(self.sums))


Scene = Card | CardSet | Table | list[Result] | ScoreGrid


def scene(
    value: object, names: Iterable[str] | None, language: Language, last: int | None, reveal: bool
) -> Scene:
    words = words_in(language)
    if not isinstance(value, State | View | Card | CardSet | Score | Sheet):
        raise wrong_type("value", "a Card, State, View, CardSet, Score, Scoreboard or Match", value)
    if instance("reveal", reveal, bool) and not isinstance(value, State):
        raise bs.BadamSattiError("only a state has hidden cards to reveal; leave reveal out")
    if isinstance(value, Sheet):
        last = len(value.scores) if last is None else at_least("last", last, 0)
        return _sheet(value, called(value, names, language), last, words)
    if last is not None:
        raise bs.BadamSattiError("only a score sheet has a list of games; leave last out")
    if isinstance(value, State) and not (reveal or value.is_over):
        value = bs.view(value, None)
    if isinstance(value, State | View):
        return _table(value, called(value, names, language), words)
    if isinstance(value, Score):
        return _results(value, called(value, names, language), words)
    if names is not None:
        raise bs.BadamSattiError("a picture of a card or a hand shows no names; leave names out")
    return value


def at_least(name: str, value: object, low: int) -> int:
    if (number := whole(name, value)) < low:
        raise bs.BadamSattiError(f"{name} must be {low} or more, not {quote(number)}")
    return number


def called(
    value: State | View | Score | Sheet, names: Iterable[str] | None, language: Language
) -> list[str]:
    """What to call each player, or each column of a sheet."""
    if isinstance(value, Sheet) and has_changed(value) and not isinstance(names, Mapping | None):
        raise bs.BadamSattiError(
            "the players of this sheet have changed, so a list of names by seat does not fit it; "
            "leave names out, or give a mapping from the sheet's own names"
        )
    return told_apart(shown_names(value.names, names, language))


def _table(position: State | View, names: list[str], words: Words) -> Table:
    caption = how_it_stands(position, names)
    if position.history:
        # Without these marks, which it drops, a turn would take the name "7" to mean "Seat 7".
        marked = [NAME_START + name + NAME_END if name in NUMBERED else name for name in names]
        turn = position.history[-1].text(marked, past=True, language=words.catalogue)
        # Translators: Two sentences under a picture. {turn} is like "Asha played 7♥", and needs
        # your full stop after it. {now} is a whole sentence, like "Next to play: Ravi."
        caption = message("{turn}. {now}", turn=turn, now=caption)
    stock = position.stock if isinstance(position, State) else ()
    return Table(
        _rows(position),
        [_seat(position, seat, names, words) for seat in range(position.players)],
        # Translators: A short label: the face-down cards from which a player draws.
        Pile(words.say(term("pile", "Stock")), [(card, "stock") for card in stock]),
        words.say(_cards(position.stock_size)) if position.variant.hand_size else "",
        words.say(caption),
        words.say(asked) if (asked := _asked(position, names)) else "",
    )


def _rows(position: State | View) -> list[list[Spot]]:
    """Each suit's row. With two packs, each is followed by the suit's second row."""
    looks: dict[Card, Look] = {}
    if not position.is_over:
        looks.update(dict.fromkeys(position.open_cards, "open"))
    looks.update(dict.fromkeys(position.table, "laid"))
    looks.update(dict.fromkeys(position.stranded, "stranded"))
    for turn in position.history[-1:]:
        if turn.step is Step.PLAY and turn.move is not PASS:
            looks[turn.move] = "last"
    waiting = {card for card in position.open_cards if card.twin in position.table}
    second = card_set(in_second_rows(position)) | waiting
    spots = {(card.rank, card.suit, card in second): (card, look) for card, look in looks.items()}
    ranks, layers = position.variant.ranks, [False, True] if position.variant.two_packs else [False]
    return [
        [spots.get((rank, suit, is_second), (Card(rank, suit), "empty")) for rank in ranks]
        for suit in Suit
        for is_second in layers
    ]


def _seat(position: State | View, seat: int, names: list[str], words: Words) -> Seat:
    visible = isinstance(position, State) or seat == position.seat
    if isinstance(position, State):
        hand, discards = position.hands[seat], position.discards[seat]
    else:
        hand, discards = (position.hand, position.discards) if visible else (CardSet(), CardSet())
    # Legal moves name twins as the mover's view does, which a state may not, so faces are compared.
    faces = set(map(str, bs.legal_moves(position))) if seat == position.turn else set()
    in_order, asked = position.variant.in_row_order, _ASKED[position.step]
    spots: list[Spot] = [(c, asked if str(c) in faces else "held") for c in in_order(hand)]
    # Translators: A short label for the cards that a player has put face down.
    label = words.say(term("pile", "Discarded"))
    return Seat(
        names[seat],
        list(map(words.say, _status(position, seat))),
        seat == position.turn,
        seat == position.blocked,
        spots if visible else None,
        Pile(label, [(card, "discarded") for card in in_order(discards)]),
        words.say(note) if (note := _received(position, seat, hand, names)) else "",
    )


def _received(position: State | View, seat: int, hand: CardSet, names: list[str]) -> Message | None:
    for turn in reversed(position.history):
        if turn.to == seat:
            # Translators: A note under a hand. {card} is like 7♥, and {name} is who gave it.
            note = message("Last gift: {card}, from {name}", card=turn.move, name=names[turn.seat])
            return note if turn.move in hand else None
        if turn.drawn and turn.seat == seat:
            # Translators: A note under a hand. {card} is like 7♥. It came from the stock.
            note = message("Last card drawn: {card}", card=turn.drawn)
            return note if turn.drawn in hand else None
    return None


def _cards(count: int) -> Message:
    # Translators: A short label: the size of a hand or of the stock.
    return by_count("{n} card", "{n} cards", count)


def _status(position: State | View, seat: int) -> list[Message]:
    playing = seat not in (*position.eliminated, *position.gone_out)
    status = [_cards(position.hand_sizes[seat]) if playing else _how_it_ended(position, seat)]
    if discards := position.discard_counts[seat]:
        # Translators: A short label under a player's name: how many cards they put face down.
        status.append(by_count("{n} discarded", "{n} discarded", discards))
    if playing and position.passes_left:
        # Translators: A short label under a player's name: how many more times they may pass.
        status.append(by_count("{n} pass left", "{n} passes left", position.passes_left[seat]))
    if seat == position.blocked:
        # Translators: A short label under a player's name: they miss their turns for now.
        status.append(term("status", "blocked"))
    return status


def _how_it_ended(position: State | View, seat: int) -> Message:
    if any(turn.resigned and turn.seat == seat for turn in position.history):
        # Translators: A short label under a player's name: they gave up this game.
        return term("status", "resigned")
    if seat in position.eliminated:
        # Translators: A short label under a player's name: too many passes put them out.
        return term("status", "eliminated")
    if position.variant.on_pass is bs.OnPass.DISCARD:  # the places depend on the points
        return NO_CARDS
    if place := position.gone_out.index(seat):
        # Translators: A short label under a player's name: they finished. {place} is 2 or more.
        return term("status", "place {place}", place=place + 1)
    # Translators: A short label under a player's name: they finished first.
    return term("status", "winner")


def _asked(position: State | View, names: list[str]) -> Message | None:
    if isinstance(position, State) or position.seat != position.turn:
        return None
    if position.receiver is not None:
        # Translators: Tells the reader what to do now. {name} is another player.
        return message("Give {name} a card.", name=names[position.receiver])
    # Translators: Tells the reader what to do now.
    return message("Discard a card, face down.") if position.step is Step.DISCARD else None


def _results(scored: Score, names: list[str], words: Words) -> list[Result]:
    results = []
    for seat, lines in enumerate(scored.breakdown):
        causes = [line for line in lines if line.source is not bs.Source.WRITTEN_DOWN]
        why = ", ".join(line.text(language=words.catalogue) for line in causes)
        results.append(Result(scored.places[seat], names[seat], scored.points[seat], why))
    return sorted(results, key=lambda result: result.place)


def _sheet(board: Sheet, names: list[str], last: int, words: Words) -> ScoreGrid:
    def row(label: Message, cells: Iterable[object], indent: str = "") -> list[str]:
        return [indent + words.say(label), *map(str, cells)]

    games, notes, spoken = [], {}, {}

    def missed(charge: int | None) -> str:
        # Translators: What a screen reader says after the name of a person who missed a game.
        cell, said = "-", term("scores", "did not play")
        if charge is not None:
            # Translators: Follows the name of a person who missed a game, and gets points for it.
            cell, said = f"- ({charge})", message("did not play, and gets {points}", points=charge)
            # Translators: Explains a cell like "- (10)" on the score sheet.
            notes["( )"] = message("Points for a missed game.")
        spoken[cell] = words.say(said)
        return cell

    if any(board.carried):
        # Translators: A short label: the points with which each player began.
        games.append(row(term("scores", "Starting total"), board.carried))
    folded = len(board.scores) - last if len(board.scores) > last + 1 else 0  # one is its own row
    if folded:
        # Translators: A short label: the sum of the first games of a match. {number} is 2 or more.
        label = message("Games 1-{number}", number=folded)
        games.append(row(label, map(sum, zip(*board.points[:folded], strict=True))))
    each_game = zip(board.played_by, board.scores, board.adjustments, charges(board), strict=True)
    for number, (people, scored, adjust, charged) in list(enumerate(each_game, 1))[folded:]:
        earned = dict(zip(people, scored.points, strict=True))
        columns = zip(board.names, charged, strict=True)
        cells = (earned[name] if name in earned else missed(charge) for name, charge in columns)
        # Translators: A heading or a label: one game of a match. {number} counts from 1.
        games.append(row(message("Game {number}", number=number), cells))
        if any(adjust):
            signed = (f"{points:+}" if points else "" for points in adjust)
            # Translators: A short label: bonuses and fines that the table added to a game's points.
            games.append(row(term("scores", "adjusted"), signed, indent="  "))
    # Translators: A short label: all of a player's points in the match.
    sums = [row(term("scores", "Total"), board.totals)]
    if board.teams:
        team = {seat: at for at, seats in enumerate(board.teams) for seat in seats}
        teams = [team[seat] for seat in range(board.players)]
        sums += [
            # Translators: A short label: the number of each player's team.
            row(term("scores", "Team"), (at + 1 for at in teams)),
            # Translators: A short label: all the points of a player's team.
            row(term("scores", "Team total"), (board.team_totals[at] for at in teams)),
        ]
    places = [f"{'*' * (at >= board.players)}{place}" for at, place in enumerate(board.standings)]
    if away := names[board.players :]:
        # Translators: Under the scores: these people have left, or are sitting out.
        notes["*"] = message("Not playing now: {names}.", names=listed(away))
    sums += [
        row(PLACE, places),
        # Translators: A short label: how many games each player won.
        row(term("scores", "Times first"), board.wins),
        # Translators: A short label: in how many games each player came last.
        row(term("scores", "Times last"), board.last_places),
    ]
    below = [f"{mark} {words.say(note)}" for mark, note in notes.items()]
    below.append(words.say(how_it_stands(board, names)))
    return ScoreGrid(names, games, sums, board.leaders if games else (), below, spoken)
