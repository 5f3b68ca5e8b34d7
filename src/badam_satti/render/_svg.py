"""Pictures as SVG: where each piece goes.

Each part starts at the height `y`, and returns the height at which the next part starts.
"""

import math
from collections.abc import Iterable, Mapping
from xml.etree.ElementTree import Element

from badam_satti import Card, CardSet, Match, Score, Scoreboard, State, View
from badam_satti._display import ems
from badam_satti._model.errors import words_in
from badam_satti._words.languages import Language
from badam_satti._words.messages import message
from badam_satti.render import _spoken
from badam_satti.render._scene import MOST_COLUMNS, Pile, Result, ScoreGrid, Spot, Table, scene
from badam_satti.render._shapes import (
    BACK,
    CHALK,
    FAINT,
    FELT,
    GOLD,
    INK,
    ORANGE,
    PLATE,
    RAIL,
    add,
    back,
    finished,
    fitted,
    lines_of,
    spot,
    write,
)

_WIDTH, _EDGE, _GAP = 660, 20, 6
_INSIDE = _WIDTH - 2 * _EDGE
_TEXT, _LINE = 21, 26  # a phone shows the picture at little over half its size
_LABELS, _COLUMN = 140, 80  # the narrowest that a scoreboard's columns may be
_CARD_WIDTH, _CARD_HEIGHT = 64, 88  # of a picture of one card
_WHOLE_CARD = 0.5, 0.5, _CARD_WIDTH - 1, _CARD_HEIGHT - 1  # leaves room for its outline


def svg(
    value: State | View | Card | CardSet | Score | Scoreboard | Match,
    *,
    names: Mapping[str, str] | Iterable[str] | None = None,
    last: int | None = None,
    reveal: bool = False,
    language: Language = "en",
) -> str:
    """Draw a picture as one `<svg>` element. In a page, it shrinks to fit its container.

    Each card is a `<g class="bs-card" data-card="10S">`, so a page can respond to clicks on it.
    The picture has a description for screen readers. It has no script, style sheet or id.

    Args:
        value: What to draw. One card is drawn by itself, 64 pixels wide and 88 high.
        names: As in `text`. A name cannot add markup to the picture.
        last: As in `text`.
        reveal: As in `text`. The stock is drawn from its top card down.
        language: One of `LANGUAGES`, or a gettext catalogue of your own.

    Raises:
        BadamSattiError: An argument does not suit the value, or the language is unknown.

    Examples:
        >>> 'data-card="7H"' in render.svg(bs.CardSet.parse("7H"))
        True
    """
    shown = scene(value, names, language, last, reveal)
    title, description = _spoken.described(shown, words_in(language))
    root = Element("svg")
    if isinstance(shown, Card):
        spot(root, (shown, "held"), *_WHOLE_CARD)
        return finished(root, title, _CARD_WIDTH, _CARD_HEIGHT, language)
    add(root, "desc").text = "\n".join(description)
    felt, wide = add(root, "rect", x=3, y=3, rx=16, fill=FELT, stroke=RAIL, stroke_width=6), _WIDTH
    if isinstance(shown, CardSet):
        bottom = _cards(root, [(card, "held") for card in shown], _EDGE, large=True)
    elif isinstance(shown, list):
        bottom = _results(root, shown, _EDGE)
    elif isinstance(shown, ScoreGrid):
        wide, bottom = _sheet(root, shown, _EDGE)
    else:
        bottom = _table(root, shown, _EDGE)
    height = round(bottom - _GAP + _EDGE)
    felt.attrib |= {"width": str(wide - 6), "height": str(height - 6)}
    return finished(root, title, wide, height, language)


def card_back(*, language: Language = "en") -> str:
    """Draw the back of a card as SVG, at the same size as `svg` draws one card.

    Args:
        language: The language of its label for screen readers.

    Examples:
        >>> 'width="64" height="88"' in render.card_back()
        True
    """
    # Translators: What a screen reader says for the back of a card.
    root, title = Element("svg"), words_in(language).say(message("a face-down card"))
    back(root, *_WHOLE_CARD)
    return finished(root, title, _CARD_WIDTH, _CARD_HEIGHT, language)


def _table(root: Element, table: Table, y: float) -> float:
    y = _plates(root, table, y) + _GAP
    for row in table.rows:
        y = _cards(root, row, y)
    y = _centred(root, table.caption, y, CHALK) + 2 * _GAP
    if table.asked:
        y = _banner(root, table.asked, y)
    alone = sum(seat.hand is not None for seat in table.seats) == 1
    for seat in table.seats:
        if not alone and (seat.hand or seat.discards.cards):
            y = _centred(root, seat.name, y, GOLD if seat.to_move else CHALK)
        if seat.hand:
            y = _cards(root, seat.hand, y, large=alone)
        y = _pile(root, seat.discards, _centred(root, seat.received, y, FAINT))
    return _pile(root, table.stock, y)


def _banner(root: Element, words: str, y: float) -> float:
    lines = lines_of(words, 23, _INSIDE - 2 * _GAP, bold=True)
    high = 8 + 28 * len(lines)
    add(root, "rect", x=_EDGE, y=y, width=_INSIDE, height=high, rx=8, fill=ORANGE)
    style = {"fill": INK, "text_anchor": "middle", "font_weight": "700"}
    for number, line in enumerate(lines):
        write(root, line, _WIDTH / 2, y + 26 + 28 * number, 23, _INSIDE, **style)
    return y + high + 2 * _GAP


def _paragraph(root: Element, words: str, x: float, y: float, room: float, **style: str) -> float:
    for line in lines_of(words, _TEXT, room):
        write(root, line, x, y + 19, _TEXT, room, **style)
        y += _LINE
    return y


def _centred(root: Element, words: str, y: float, fill: str) -> float:
    return _paragraph(root, words, _WIDTH / 2, y, _INSIDE, fill=fill, text_anchor="middle")


def _pile(root: Element, pile: Pile, y: float) -> float:
    return _cards(root, pile.cards, _centred(root, pile.label, y, FAINT)) if pile.cards else y


def _plates(root: Element, table: Table, y: float) -> float:
    """A plate for each seat, and one for the stock."""
    count = len(table.seats) + bool(table.stock_size)
    across = 3 if count in (5, 6) else min(count, 4)
    wide = (_INSIDE + _GAP) / across - _GAP
    plates, room = [], wide - 14
    names = fitted([seat.name for seat in table.seats], _TEXT, room, bold=True)
    for number, seat in enumerate(table.seats):
        fill = GOLD if seat.to_move else RAIL if seat.blocked else PLATE
        classes = "bs-seat" + " bs-to-move" * seat.to_move + " bs-blocked" * seat.blocked
        tags = {"data-seat": str(number), "class": classes}
        plates.append((names[number], seat.status, fill, tags))
    if table.stock_size:
        plates.append((table.stock.label, [table.stock_size], BACK, {"class": "bs-stock-size"}))
    # A status gets a slightly smaller font before it gets a second line.
    statuses = [[line for s in has for line in lines_of(s, 18, room)] for _, has, _, _ in plates]
    high = 34 + 24 * max(map(len, statuses))
    for number, (name, _, fill, tags) in enumerate(plates):
        down, column = divmod(number, across)
        x, top = _EDGE + column * (wide + _GAP), y + down * (high + _GAP)
        group = add(root, "g", transform=f"translate({x:g} {top:g})", **tags)
        add(group, "rect", width=wide, height=high, rx=8, fill=fill)
        ink, soft = (INK, INK) if fill == GOLD else (CHALK, FAINT)
        write(group, name, 8, 25, _TEXT, room, fill=ink, font_weight="700")
        for line, words in enumerate(statuses[number]):
            write(group, words, 8, 49 + 24 * line, _TEXT, room, fill=soft)
    return top + high + _GAP


def _cards(root: Element, cards: list[Spot], y: float, *, large: bool = False) -> float:
    """Cards in even lines. Large ones are big enough to tap on a phone."""
    most, high = (9, 76) if large else (13, 56)
    wide = round((_INSIDE + _GAP) / most - _GAP, 1)
    lines = max(1, math.ceil(len(cards) / most))
    across = math.ceil(len(cards) / lines)
    for line in range(lines):
        part = cards[line * across : (line + 1) * across]
        left = (_WIDTH - len(part) * (wide + _GAP) + _GAP) / 2
        for column, what in enumerate(part):
            spot(root, what, left + column * (wide + _GAP), y, wide, high)
        y += high + _GAP
    return y


def _results(root: Element, results: list[Result], y: float) -> float:
    left, right = _EDGE + 50, _WIDTH - _EDGE - 14
    room, for_points = right - left, 100
    names = fitted([result.name for result in results], 22, room - for_points, bold=True)
    for result, name in zip(results, names, strict=True):
        high = 40 + _LINE * len(lines_of(result.why, _TEXT, room))
        fill, ink, soft = (GOLD, INK, INK) if result.place == 1 else (PLATE, CHALK, FAINT)
        add(root, "rect", x=_EDGE, y=y, width=_INSIDE, height=high, rx=8, fill=fill)
        bold = {"fill": ink, "font_weight": "700"}
        write(root, str(result.place), _EDGE + 24, y + 28, 22, 40, text_anchor="middle", **bold)
        write(root, name, left, y + 28, 22, room - for_points, **bold)
        write(root, str(result.points), right, y + 28, 22, for_points, text_anchor="end", **bold)
        _paragraph(root, result.why, left, y + 35, room, fill=soft)
        y += high + _GAP
    return y


def _sheet(root: Element, sheet: ScoreGrid, y: float) -> tuple[int, float]:
    """A sheet may be wider than other pictures, so this also returns its width."""
    rows, people = sheet.games + sheet.sums, len(sheet.names)
    labels = max(_LABELS, math.ceil(max(ems(label) for label, *_ in rows) * _TEXT) + 10)
    # A column grows a little for its name, so that a translation of "Seat 7" keeps its number.
    least = min(_COLUMN + 24, max(_COLUMN, math.ceil(max(map(ems, sheet.names)) * 17) + 12))
    most = people if people <= MOST_COLUMNS else max(1, (_INSIDE - labels) // least)
    across = len(sheet.bands(most)[0].names)
    inside = max(_INSIDE, labels + least * across)
    column = (inside - labels) / across
    names = fitted(sheet.names, _TEXT, column - 12)
    inks = {name: GOLD if at in sheet.leaders else CHALK for at, name in enumerate(names)}
    for band in sheet._replace(names=names).bands(most):
        y = _band(root, band, y, labels, column, inks) + 2 * _GAP
    for note in sheet.notes:
        y = _paragraph(root, note, _EDGE + inside / 2, y, inside, text_anchor="middle")
    return inside + 2 * _EDGE, y + _GAP


def _band(
    root: Element, band: ScoreGrid, y: float, labels: int, column: float, inks: dict[str, str]
) -> float:
    wide, high = labels + column * len(band.names), 34
    for rows, heavy in [([["", *band.names]], True), (band.games, False), (band.sums, True)]:
        if heavy:
            add(root, "rect", x=_EDGE, y=y, width=wide, height=high * len(rows), rx=8, fill=PLATE)
        for label, *cells in rows:
            write(root, label, _EDGE + 10, y + 24, _TEXT, labels - 10, fill=FAINT)
            for at, cell in enumerate(cells):
                right = _EDGE + labels + column * (at + 1) - 10
                fill = inks[band.names[at]] if heavy else CHALK
                write(root, cell, right, y + 24, _TEXT, column - 12, fill=fill, text_anchor="end")
            y += high
    return y
