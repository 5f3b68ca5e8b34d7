"""Pictures as SVG: where each piece goes.

Each part starts at the height `y`, and returns the height at which the next part starts.
"""

from collections.abc import Iterable
from xml.etree.ElementTree import Element, tostring

from badam_satti import Card, CardSet, Score, Scoreboard, State, View
from badam_satti._display import ems, wrapped
from badam_satti.render import _text
from badam_satti.render._scene import Hand, Results, Scene, Seat, Sheet, Spot, Table, scene
from badam_satti.render._shapes import (
    CHALK,
    FAINT,
    FELT,
    FONTS,
    GOLD,
    INK,
    ORANGE,
    PLATE,
    RAIL,
    add,
    back,
    card_name,
    spot,
    write,
    write_name,
)

_WIDTH, _EDGE, _GAP = 660, 20, 6
_INSIDE = _WIDTH - 2 * _EDGE
_TEXT, _LINE = 21, 26  # a phone shows the picture at little over half its size
_LABELS, _COLUMN = 140, 80
_CARD_WIDTH, _CARD_HEIGHT = 64, 88  # of a picture of one card
_WHOLE_CARD = 0.5, 0.5, _CARD_WIDTH - 1, _CARD_HEIGHT - 1  # leaves room for its outline


def svg(
    value: State | View | Card | CardSet | Score | Scoreboard, *, names: Iterable[str] | None = None
) -> str:
    """Draw a picture as one `<svg>` element. In a page, it shrinks to fit its container.

    Each card is a `<g class="bs-card" data-card="10S">`, so a page can respond to clicks on it.
    The picture has a description for screen readers. It has no script, style sheet or id.

    Args:
        value: What to draw. A state shows every hand. A view shows no hidden card. One card is
            drawn by itself, 64 pixels wide and 88 high.
        names: What to call each seat. Names are escaped, and long names are cut.

    Raises:
        BadamSattiError: There is not one name for each seat.

    Examples:
        >>> 'data-card="7H"' in render.svg(bs.CardSet.parse("7H"))
        True
    """
    shown = scene(value, names)
    if isinstance(shown, Card):
        root = _root(card_name(shown))
        spot(root, (shown, "held"), *_WHOLE_CARD)
        return _finished(root, _CARD_WIDTH, _CARD_HEIGHT)
    root = _root(_title(shown))
    add(root, "desc").text = _description(shown)
    wide = _sheet_width(shown) if isinstance(shown, Sheet) else _WIDTH
    felt = add(root, "rect", x=3, y=3, width=wide - 6, rx=16, fill=FELT, stroke=RAIL)
    if isinstance(shown, Hand):
        bottom = _hand(root, shown.cards, _EDGE, large=True)
    elif isinstance(shown, Results):
        bottom = _results(root, shown, _EDGE)
    elif isinstance(shown, Sheet):
        bottom = _sheet(root, shown, _EDGE)
    else:
        bottom = _table(root, shown, _EDGE)
    height = round(bottom - _GAP + _EDGE)
    felt.attrib |= {"height": str(height - 6), "stroke-width": "6"}
    return _finished(root, wide, height)


def card_back() -> str:
    """Draw the back of a card as SVG, at the same size as `svg` draws one card.

    Examples:
        >>> 'width="64" height="88"' in render.card_back()
        True
    """
    root = _root("a face-down card")
    back(root, *_WHOLE_CARD)
    return _finished(root, _CARD_WIDTH, _CARD_HEIGHT)


def _root(title: str) -> Element:
    root = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "class": "badam-satti"})
    root.attrib |= {"role": "img", "aria-label": title}
    add(root, "title").text = title
    return root


def _finished(root: Element, wide: int, high: int) -> str:
    root.attrib |= {
        "viewBox": f"0 0 {wide} {high}",
        "width": str(wide),
        "height": str(high),
        # To a browser, block-size is the height. CairoSVG draws nothing if it sees height:auto.
        "style": "max-width:100%;block-size:auto",
        "direction": "ltr",  # or a right-to-left page would flip every text
        "font-family": FONTS,
    }
    return tostring(root, encoding="unicode")


def _title(shown: Scene) -> str:
    if isinstance(shown, Table):
        return f"A card table. {shown.caption}"
    return "A hand of cards" if isinstance(shown, Hand) else "The scores"


def _description(shown: Scene) -> str:
    if not isinstance(shown, Table):
        return _text.draw(shown)

    def told(spots: Iterable[Spot]) -> str:
        notes = {"playable": " (playable)", "stranded": " (stranded)"}
        real = [(card, look) for card, look in spots if look not in ("empty", "open")]
        return ", ".join(f"{card}{notes.get(look, '')}" for card, look in real) or "nothing"

    def about(seat: Seat) -> str:
        pile = seat.discards and f"discarded {told(seat.discards)}"
        parts = [", ".join(seat.status), seat.hand and told(seat.hand), pile, seat.gift]
        return f"{seat.name}: {'; '.join(str(part) for part in parts if part)}."

    seats = map(about, shown.seats)
    return " ".join([f"On the table: {told(s for row in shown.rows for s in row)}.", *seats])


def _table(root: Element, table: Table, y: float) -> float:
    y = _plates(root, table.seats, y) + _GAP
    wide, high = _card_size(large=False)
    left = (_WIDTH - len(table.rows[0]) * (wide + _GAP) + _GAP) / 2
    for row in table.rows:
        for column, what in enumerate(row):
            spot(root, what, left + column * (wide + _GAP), y, wide, high)
        y += high + _GAP
    y = _caption(root, table.caption, y, _WIDTH)
    if table.asked:
        add(root, "rect", x=_EDGE, y=y, width=_INSIDE, height=36, rx=8, fill=ORANGE)
        style = {"fill": INK, "text_anchor": "middle", "font_weight": "700"}
        write(root, table.asked, _WIDTH / 2, y + 26, 23, _INSIDE, **style)
        y += 36 + 2 * _GAP
    alone = sum(seat.hand is not None for seat in table.seats) == 1
    for seat in table.seats:
        if not alone and (seat.hand or seat.discards):
            y = _label(root, seat.name, y, GOLD if seat.to_move else FAINT)
        if seat.hand:
            y = _hand(root, seat.hand, y, large=alone)
        if seat.gift:
            y = _label(root, seat.gift, y, FAINT)
        if seat.discards:
            y = _pile(root, seat.discards, y)
    return y


def _caption(root: Element, words: str, y: float, wide: float) -> float:
    for line in wrapped(words, (wide - 2 * _EDGE) / _TEXT, ems):
        write(root, line, wide / 2, y + 21, _TEXT, wide - 2 * _EDGE, text_anchor="middle")
        y += _LINE
    return y + 2 * _GAP


def _label(root: Element, words: str, y: float, fill: str) -> float:
    write(root, words, _EDGE, y + 19, _TEXT, _INSIDE, fill=fill)
    return y + _LINE + 2


def _pile(root: Element, cards: list[Spot], y: float) -> float:
    (wide, high), across = _card_size(large=False), 10
    write(root, "Discarded", _EDGE, y + 34, _TEXT, 3 * wide, fill=FAINT)
    for number, what in enumerate(cards):
        down, column = divmod(number, across)
        top = y + down * (high + _GAP)
        spot(root, what, _EDGE + (3 + column) * (wide + _GAP), top, wide, high)
    return top + high + _GAP


def _plates(root: Element, seats: list[Seat], y: float) -> float:
    across = 3 if len(seats) in (5, 6) else min(len(seats), 4)
    wide = (_INSIDE + _GAP) / across - _GAP
    high = 34 + 24 * max(len(seat.status) for seat in seats)
    for number, seat in enumerate(seats):
        down, column = divmod(number, across)
        x, top = _EDGE + column * (wide + _GAP), y + down * (high + _GAP)
        plate = add(root, "g", transform=f"translate({x:g} {top:g})", data_seat=number)
        plate.set("class", "bs-seat" + " bs-to-move" * seat.to_move + " bs-blocked" * seat.blocked)
        fill = GOLD if seat.to_move else RAIL if seat.blocked else PLATE
        add(plate, "rect", width=wide, height=high, rx=8, fill=fill)
        ink, soft = (INK, INK) if seat.to_move else (CHALK, FAINT)
        write_name(plate, seat.name, 8, 25, _TEXT, wide - 14, fill=ink, font_weight="700")
        for line, words in enumerate(seat.status):
            write(plate, words, 8, 49 + 24 * line, _TEXT, wide - 14, fill=soft)
    return top + high + _GAP


def _card_size(*, large: bool) -> tuple[float, float]:
    across, high = (9, 76) if large else (13, 56)
    return round((_INSIDE + _GAP) / across - _GAP, 1), high


def _hand(root: Element, cards: list[Spot], y: float, *, large: bool) -> float:
    """Large cards are centred, and big enough to tap on a phone."""
    wide, high = _card_size(large=large)
    most = round((_INSIDE + _GAP) / (wide + _GAP))
    lines = max(1, -(-len(cards) // most))
    across = -(-len(cards) // lines) if large else most
    for line in range(lines):
        part = cards[line * across : (line + 1) * across]
        left = (_WIDTH - len(part) * (wide + _GAP) + _GAP) / 2 if large else _EDGE
        for column, what in enumerate(part):
            spot(root, what, left + column * (wide + _GAP), y, wide, high)
        y += high + _GAP
    return y


def _results(root: Element, results: Results, y: float) -> float:
    left, right = _EDGE + 50, _WIDTH - _EDGE - 14
    room, for_points = right - left, 100
    for result in results.lines:
        why = wrapped(result.why, room / _TEXT, ems)
        high, won = 40 + _LINE * len(why), result.place == 1
        ink, soft = (INK, INK) if won else (CHALK, FAINT)
        fill = GOLD if won else PLATE
        add(root, "rect", x=_EDGE, y=y, width=_INSIDE, height=high, rx=8, fill=fill)
        bold = {"fill": ink, "font_weight": "700"}
        write(root, str(result.place), _EDGE + 24, y + 28, 22, 40, text_anchor="middle", **bold)
        write_name(root, result.name, left, y + 28, 22, room - for_points, **bold)
        write(root, str(result.points), right, y + 28, 22, for_points, text_anchor="end", **bold)
        for line, words in enumerate(why):
            write(root, words, left, y + 54 + _LINE * line, _TEXT, room, fill=soft)
        y += high + _GAP
    return y


def _sheet_width(sheet: Sheet) -> int:
    return max(_WIDTH, 2 * _EDGE + _LABELS + _COLUMN * len(sheet.names))


def _sheet(root: Element, sheet: Sheet, y: float) -> float:
    inside = _sheet_width(sheet) - 2 * _EDGE
    column, high = (inside - _LABELS) / len(sheet.names), 34
    parts = [
        ([["", *sheet.names]], True, write_name),
        (sheet.games, False, write),
        (sheet.sums, True, write),
    ]
    for rows, heavy, put in parts:
        if heavy:
            add(root, "rect", x=_EDGE, y=y, width=inside, height=high * len(rows), rx=8, fill=PLATE)
        for label, *cells in rows:
            write(root, label, _EDGE + 10, y + 24, _TEXT, _LABELS - 10, fill=FAINT)
            for seat, cell in enumerate(cells):
                right = _EDGE + _LABELS + column * (seat + 1) - 10
                fill = GOLD if heavy and seat in sheet.leaders else CHALK
                put(root, cell, right, y + 24, _TEXT, column - 12, fill=fill, text_anchor="end")
            y += high
    return _caption(root, sheet.caption, y + _GAP, inside + 2 * _EDGE) - _GAP
