"""Pictures as text."""

import re
from collections.abc import Iterable, Mapping
from math import inf

from badam_satti import Card, CardSet, Match, Score, Scoreboard, State, View
from badam_satti._display import columns, has_sure_width, most_width, wrapped
from badam_satti._model.errors import instance, words_in, wrong_type
from badam_satti._words.languages import Language, Words
from badam_satti._words.messages import message, term
from badam_satti.render import _spoken
from badam_satti.render._scene import (
    MEANINGS,
    MOST_COLUMNS,
    NO_CARDS,
    PLACE,
    RED,
    Look,
    Result,
    ScoreGrid,
    Spot,
    Table,
    at_least,
    called,
    scene,
)
from badam_satti.render._status import how_it_stands

_MARKS: dict[Look, str] = {
    "empty": ".",
    "open": "__",
    "last": "[{}]",
    "stranded": "({})",
    **dict.fromkeys(("playable", "give", "discard"), "*{}"),
}
_STYLES: dict[Look, str] = {"empty": "2", "last": "7", "stranded": "2", "playable": "1;4"}
_NARROWEST, _WIDEST_HAND = 24, 66
_PEOPLE_IN_A_BAND, _NARROWEST_LABEL = 6, 10
_INDENT = " " * 5  # of all that belongs to a seat


def text(
    value: State | View | Card | CardSet | Score | Scoreboard | Match,
    *,
    names: Mapping[str, str] | Iterable[str] | None = None,
    width: int | None = None,
    last: int | None = None,
    reveal: bool = False,
    color: bool = False,
    language: Language = "en",
) -> str:
    """Draw a picture as text, for a font whose letters all have the same width.

    In English the text is ASCII, apart from the names and the four suit symbols. Terminals give
    different widths to Indian scripts, so such words always stand after the columns.

    Args:
        value: What to draw. A view is drawn as its seat sees it, and a state as a spectator
            does. The state of a finished game shows all its cards. A match shows its sheet.
        names: Other words to show for the players' own names: a mapping, which may leave some
            out, or a list by seat. A list is refused for a sheet whose players have changed.
        width: The most columns that a line may take, from 24 up. A narrow picture has the same
            facts in more lines.
        last: How many of a sheet's latest games to show. One row adds up the other games.
        reveal: Whether a state shows every hand, discard and card of the stock during the game.
        color: Whether to add ANSI colours. The picture has the same information without them.
        language: One of `LANGUAGES`, or a gettext catalogue of your own.

    Raises:
        BadamSattiError: An argument does not suit the value, or the language is unknown.

    Examples:
        >>> print(render.text(bs.CardSet.parse("7H 10S")))
        7♥ 10♠
    """
    instance("color", color, bool)
    room = inf if width is None else at_least("width", width, _NARROWEST)
    shown, words = scene(value, names, language, last, reveal), words_in(language)
    if isinstance(shown, Card):
        lines = [_spot((shown, "held"), color)]
    elif isinstance(shown, CardSet):
        held = _cards([(card, "held") for card in shown], color, room)
        lines = held or _lines(words.say(NO_CARDS), room)
    elif isinstance(shown, list):
        lines = _results(shown, room, words)
    elif isinstance(shown, ScoreGrid):
        lines = _sheet(shown, room)
    else:
        lines = [*_rows(shown, color, room, words), "", *_seats(shown, color, room), ""]
        lines += [*_lines(shown.caption, room), *_lines(shown.asked, room)]
    return "\n".join(lines)


def status(
    value: State | View | Score | Scoreboard | Match,
    *,
    names: Mapping[str, str] | Iterable[str] | None = None,
    language: Language = "en",
) -> str:
    """Say how a game or a match stands. It names no card, so anyone may read it.

    Args:
        value: A game gives who moves and what they must do, or who won. A score gives who won.
            A sheet gives who leads and who deals, or who won the match. In a discard game the
            hidden cards decide who won, so a view says only that the game is over.
        names: As in `text`.
        language: One of `LANGUAGES`, or a gettext catalogue of your own.

    Raises:
        BadamSattiError: The names do not suit the value, or the language is unknown.

    Examples:
        >>> render.status(bs.deal(bs.CLASSIC, players=["Asha", "Ravi", "Meena", "Kabir"], seed=7))
        'Next to play: Meena.'
    """
    if not isinstance(value, State | View | Score | Scoreboard | Match):
        raise wrong_type("value", "a State, View, Score, Scoreboard or Match", value)
    return words_in(language).say(how_it_stands(value, called(value, names, language)))


def _lines(words: str, room: float, start: str = "", indent: str | None = None) -> list[str]:
    return wrapped(words, room, most_width, start, " " * len(start) if indent is None else indent)


def _fit(lines: list[str], room: float) -> bool:
    return all(most_width(line) <= room for line in lines)


def _spot(spot: Spot, color: bool, room: int = 0) -> str:
    card, look = spot
    mark = _MARKS.get(look, "{}").format(card)
    # In a grid the suits line up, and leave a column for a closing bracket.
    gap = " " if room and not mark.endswith(("]", ")")) else ""
    styles = [_STYLES[look]] if look in _STYLES else []
    if card.suit in RED and look not in ("empty", "open"):
        styles.append("31")
    styled = f"\x1b[{';'.join(styles)}m{mark}\x1b[0m" if color and styles else mark
    return " " * (room - len(mark + gap)) + styled + gap


def _cards(cards: list[Spot], color: bool, room: float, start: str = "") -> list[str]:
    return _lines(" ".join(_spot(spot, color) for spot in cards), min(room, _WIDEST_HAND), start)


def _rows(table: Table, color: bool, room: float, words: Words) -> list[str]:
    """A grid with a place for each card. Where that is too wide, a list of each row's cards."""
    suits = [row[0][0].suit.symbol for row in table.rows]
    spots = [spot for row in table.rows for spot in row]
    used = {look for _, look in spots + [spot for seat in table.seats for spot in seat.hand or []]}
    lines = [" " + "".join(f"{card.rank.code:>4} " for card, _ in table.rows[0]).rstrip()]
    for suit, row in zip(suits, table.rows, strict=True):
        lines.append(suit + "".join(_spot(spot, color, 5) for spot in row).rstrip())
    if not _fit(lines, room):
        lines, used = [], used - {"open"}
        for suit, row in zip(suits, table.rows, strict=True):
            laid = [spot for spot in row if spot[1] not in ("empty", "open")]
            lines += _cards(laid, color, room, f"{suit}  ") or [f"{suit}  ."]
        if places := [_spot((card, "held"), color) for card, look in spots if look == "open"]:
            # Translators: The cards that the table would take next, whoever holds them.
            note = message("These cards are open: {cards}", cards=" ".join(places))
            lines += _lines(words.say(note), room)
    legend = (
        f"{_MARKS[look].format(' ').strip()} {words.say(meaning)}"
        for look, meaning in MEANINGS.items()
        if look in used
    )
    return lines + _lines("   ".join(legend), room, "  ")


def _seats(table: Table, color: bool, room: float) -> list[str]:
    """Each seat, and then the stock, with the cards that the viewer may see below it."""
    heads, below = [], []
    for seat in table.seats:
        heads.append([">" if seat.to_move else " ", seat.name, ", ".join(seat.status)])
        pile = " ".join(_spot(spot, color) for spot in seat.discards.cards)
        below.append(
            _cards(seat.hand or [], color, room, _INDENT)
            + _lines(pile and f"{seat.discards.label}: {pile}", room, _INDENT)
            + _lines(seat.received, room, _INDENT)
        )
    if table.stock_size:
        heads.append([" ", table.stock.label, table.stock_size])
        below.append(_cards(table.stock.cards, color, room, _INDENT))
    aligned = columns(heads, "<<<")
    if all(has_sure_width(name) for _, name, _ in heads) and _fit(aligned, room):
        starts = [[line] for line in aligned]
    else:
        starts = [_lines(f"{name}: {has}", room, f"{mark}  ", _INDENT) for mark, name, has in heads]
    return [line for start, more in zip(starts, below, strict=True) for line in start + more]


def _results(results: list[Result], room: float, words: Words) -> list[str]:
    headings = [
        words.say(PLACE),
        # Translators: The heading of a column of names.
        words.say(term("scores", "Player")),
        # Translators: The heading of a column of points.
        words.say(term("scores", "Points")),
    ]
    lines = columns([[*headings, ""], *(list(map(str, r)) for r in results)], "><><")
    names = [result.name for result in results]
    if all(map(has_sure_width, headings + names)) and _fit(lines, room):
        return lines
    return [line for r in results for line in _lines(r.in_one_line(), room, indent="   ")]


def _sheet(sheet: ScoreGrid, room: float) -> list[str]:
    """The first layout that fits, in as few bands as it can."""
    labels = [label for label, *_ in sheet.games + sheet.sums]
    in_columns = all(map(has_sure_width, sheet.names + labels))
    people = len(sheet.names)
    for most in range(people if people <= MOST_COLUMNS else _PEOPLE_IN_A_BAND, 0, -1):
        for draw in (_labels_first, _labels_last) if in_columns else (_labels_last,):
            lines = [line for band in sheet.bands(most) for line in (*draw(band, room), "")]
            if _fit(lines, room):
                return lines + [line for note in sheet.notes for line in _lines(note, room)]
    # The numbers are too long even for one column.
    return [line for row in _spoken.sheet(sheet) for line in _lines(row, room, indent="  ")]


def _labels_first(sheet: ScoreGrid, room: float) -> list[str]:
    rows = _with_labels_wrapped([["", *sheet.names], *sheet.games, *sheet.sums], room)
    return columns(rows, "<" + ">" * len(sheet.names))


def _labels_last(sheet: ScoreGrid, room: float) -> list[str]:
    """Each word ends its line, so its width moves no column. A line leads down from each name."""
    rows = _with_labels_wrapped([["", *"|" * len(sheet.names)], *sheet.games, *sheet.sums], room)
    bars, *body = columns([[*cells, label] for label, *cells in rows], ">" * len(sheet.names) + "<")
    heads = []
    for name, bar in zip(sheet.names, re.finditer("[|]", bars), strict=True):
        lead = bars[: bar.start()]
        heads += _lines(name, max(room, len(lead) + _NARROWEST_LABEL), lead, lead)
    return [*heads, bars, *body]


def _with_labels_wrapped(rows: list[list[str]], room: float) -> list[list[str]]:
    """A label that does not fit beside its cells goes on in rows that have no cells."""
    _, *by_column = zip(*rows, strict=True)
    left = max(_NARROWEST_LABEL, room - sum(max(map(most_width, each)) + 2 for each in by_column))
    more = []
    for label, *cells in rows:
        first, *rest = _lines(label, left, indent="  ") or [""]
        more += [[first, *cells], *([line, *[""] * len(cells)] for line in rest)]
    return more
