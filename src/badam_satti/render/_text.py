"""Pictures as text."""

from collections.abc import Iterable

from badam_satti import Card, CardSet, Score, Scoreboard, State, View
from badam_satti._display import columns, has_sure_width
from badam_satti._model.errors import instance, words_in
from badam_satti._words.languages import Language, Words
from badam_satti._words.messages import term
from badam_satti.render._scene import (
    MEANINGS,
    NO_CARDS,
    PLACE,
    RED,
    Hand,
    Look,
    Result,
    Results,
    ScoreGrid,
    Spot,
    Table,
    scene,
)

_MARKS: dict[Look, str] = {
    "empty": ".",
    "open": "__",
    "last": "[{}]",
    "stranded": "({})",
    **dict.fromkeys(("playable", "give", "discard"), "*{}"),
}
_STYLES: dict[Look, str] = {"empty": "2", "last": "7", "stranded": "2", "playable": "1;4"}
_CARDS_IN_A_LINE, _PEOPLE_IN_A_BAND = 15, 6


def text(
    value: State | View | Card | CardSet | Score | Scoreboard,
    *,
    names: Iterable[str] | None = None,
    color: bool = False,
    language: Language = "en",
) -> str:
    """Draw a picture as text, for a terminal or a log.

    In English the text is ASCII, apart from the names and the four suit symbols. Terminals give
    different widths to Indian scripts, so such words always stand after the columns.

    Args:
        value: What to draw. A state shows every hand and the stock. A view shows no hidden card.
        names: What to call each seat. Long names are cut, and control characters are escaped.
        color: Whether to add ANSI colours. The picture has the same information without them.
        language: One of `LANGUAGES`, or a gettext catalogue of your own.

    Raises:
        BadamSattiError: There is not one name for each seat, or the language is unknown.

    Examples:
        >>> print(render.text(bs.CardSet.parse("7H 10S")))
        7♥ 10♠
    """
    instance("color", color, bool)
    shown, words = scene(value, names, language), words_in(language)
    if isinstance(shown, Card):
        lines = [_spot((shown, "held"), color)]
    elif isinstance(shown, Hand):
        lines = _hand(shown.cards, color) or [words.say(NO_CARDS)]
    elif isinstance(shown, Results):
        lines = _results(shown, words)
    elif isinstance(shown, ScoreGrid):
        lines = [line for band in shown.bands(_PEOPLE_IN_A_BAND) for line in (*_sheet(band), "")]
        lines.append(shown.caption)
    else:
        lines = [*_rows(shown, color, words), "", *_seats(shown, color), "", shown.caption]
        lines += [shown.asked] if shown.asked else []
    return "\n".join(lines)


def _spot(spot: Spot, color: bool, room: int = 0) -> str:
    card, look = spot
    mark = _MARKS.get(look, "{}").format(card)
    gap = ""
    if room:  # line the suits up, leaving a column for a closing bracket
        gap = "" if mark.endswith(("]", ")")) else " "
    styles = [_STYLES[look]] if look in _STYLES else []
    if card.suit in RED and look not in ("empty", "open"):
        styles.append("31")
    styled = f"\x1b[{';'.join(styles)}m{mark}\x1b[0m" if color and styles else mark
    return " " * (room - len(mark + gap)) + styled + gap


def _hand(cards: list[Spot], color: bool) -> list[str]:
    starts = range(0, len(cards), _CARDS_IN_A_LINE)
    return [" ".join(_spot(s, color) for s in cards[at : at + _CARDS_IN_A_LINE]) for at in starts]


def _rows(table: Table, color: bool, words: Words) -> list[str]:
    lines = [" " + "".join(f"{card.rank.code:>4} " for card, _ in table.rows[0])]
    lines += [
        row[0][0].suit.symbol + "".join(_spot(s, color, 5) for s in row) for row in table.rows
    ]
    groups = [*table.rows, *(seat.hand or [] for seat in table.seats)]
    used = {look for spots in groups for _, look in spots}
    legend = (
        f"{_MARKS[look].format(' ').strip()} {words.say(meaning)}"
        for look, meaning in MEANINGS.items()
        if look in used
    )
    return [line.rstrip() for line in (*lines, "  " + "   ".join(legend))]


def _seats(table: Table, color: bool) -> list[str]:
    """Each seat, and then the stock, with the cards that the viewer may see below it."""
    heads, below = [], []
    for seat in table.seats:
        heads.append([">" if seat.to_move else " ", seat.name, ", ".join(seat.status)])
        pile = [f"{seat.discards.label}: {line}" for line in _hand(seat.discards.cards, color)]
        below.append([*_hand(seat.hand or [], color), *pile, seat.received])
    if table.stock_size:
        heads.append([" ", table.stock.label, table.stock_size])
        below.append(_hand(table.stock.cards, color))
    if all(has_sure_width(name) for _, name, _ in heads):
        starts = columns(heads, "<<<")
    else:
        starts = [f"{arrow}  {name}: {status}" for arrow, name, status in heads]
    lines = []
    for start, more in zip(starts, below, strict=True):
        lines += [start, *("     " + line for line in more if line)]
    return lines


def _results(results: Results, words: Words) -> list[str]:
    headings = [
        words.say(PLACE),
        # Translators: The heading of a column of names.
        words.say(term("scores", "Player")),
        # Translators: The heading of a column of points.
        words.say(term("scores", "Points")),
    ]
    if all(map(has_sure_width, [*headings, *(result.name for result in results.lines)])):
        return columns([[*headings, ""], *(list(map(str, r)) for r in results.lines)], "><><")
    return list(map(Result.in_one_line, results.lines))


def _sheet(sheet: ScoreGrid) -> list[str]:
    rows, numbers = [*sheet.games, *sheet.sums], ">" * len(sheet.names)
    if all(map(has_sure_width, [*sheet.names, *(label for label, *_ in rows)])):
        return columns([["", *sheet.names], *rows], "<" + numbers)
    # Here each word ends its line. The labels follow the numbers, and a line leads down from
    # each name to its column.
    bars, *body = columns(
        [[*"|" * len(sheet.names), ""], *([*cells, label] for label, *cells in rows)], numbers + "<"
    )
    starts = (at for at, char in enumerate(bars) if char == "|")
    return [*(bars[:at] + name for at, name in zip(starts, sheet.names, strict=True)), bars, *body]
