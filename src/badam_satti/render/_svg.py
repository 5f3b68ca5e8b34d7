"""Pictures as SVG: where each piece goes. Each part draws from a height, and returns the next."""

from collections.abc import Iterable
from textwrap import wrap
from xml.etree.ElementTree import Element, tostring

from badam_satti import CardSet, Score, Scoreboard, State, View
from badam_satti.render import _text
from badam_satti.render._scene import (
    Hand,
    Results,
    Scene,
    Seat,
    Sheet,
    Spot,
    Table,
    scene,
    shortened,
)
from badam_satti.render._shapes import (
    CHALK,
    FAINT,
    FELT,
    GOLD,
    INK,
    ORANGE,
    PLATE,
    RAIL,
    add,
    spot,
    write,
)

_WIDTH, _EDGE, _GAP = 660, 20, 6
_INSIDE = _WIDTH - 2 * _EDGE
_TEXT, _LINE = 21, 26  # a phone shows the picture at little over half its size
_LABELS, _COLUMN = 140, 80


def svg(
    value: State | View | CardSet | Score | Scoreboard, *, names: Iterable[str] | None = None
) -> str:
    """Draw a card table, as one `<svg>` element that scales to fit its container.

    Each card is a `<g class="bs-card" data-card="10S">`, so a page can attach clicks. The
    picture has a text alternative, and no script, style sheet or id.

    Args:
        value: What to draw. A state shows every hand; a view holds no hidden card.
        names: What to call each seat. They stay text, and long ones are cut.

    Raises:
        BadamSattiError: There is not one name for each seat.

    Examples:
        >>> 'data-card="7H"' in render.svg(bs.CardSet.parse("7H"))
        True
    """
    shown = scene(value, names)
    title = _title(shown)
    root = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "class": "badam-satti"})
    add(root, "title").text = title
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
    root.attrib |= {
        "viewBox": f"0 0 {wide} {height}",
        "width": str(wide),
        "height": str(height),
        "style": "max-width:100%;height:auto",
        "font-family": "system-ui, sans-serif",
        "role": "img",
        "aria-label": title,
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
    for line in wrap(words, 54):
        write(root, line, wide / 2, y + 21, _TEXT, wide - 2 * _EDGE, text_anchor="middle")
        y += _LINE
    return y + 2 * _GAP


def _label(root: Element, words: str, y: float, fill: str) -> float:
    write(root, words, _EDGE, y + 19, _TEXT, _INSIDE, fill=fill)
    return y + _LINE + 2


def _pile(root: Element, cards: list[Spot], y: float) -> float:
    (wide, high), across = _card_size(large=False), 10
    _label(root, "Discarded", y + 15, FAINT)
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
        # An inner svg clips a name that is wider than we reckoned.
        x, top = _EDGE + column * (wide + _GAP), y + down * (high + _GAP)
        plate = add(root, "svg", x=x, y=top, width=wide, height=high, data_seat=number)
        plate.set("class", "bs-seat" + " bs-to-move" * seat.to_move + " bs-blocked" * seat.blocked)
        fill = GOLD if seat.to_move else RAIL if seat.blocked else PLATE
        add(plate, "rect", width=wide, height=high, rx=8, fill=fill)
        ink, soft = (INK, INK) if seat.to_move else (CHALK, FAINT)
        name = shortened(seat.name, int(wide / 12))
        write(plate, name, 8, 25, _TEXT, wide - 14, fill=ink, font_weight="700")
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
    for result in results.lines:
        why = wrap(result.why, 48)
        high, won = 40 + _LINE * len(why), result.place == 1
        ink, soft = (INK, INK) if won else (CHALK, FAINT)
        add(
            root,
            "rect",
            x=_EDGE,
            y=y,
            width=_INSIDE,
            height=high,
            rx=8,
            fill=GOLD if won else PLATE,
        )
        bold = {"fill": ink, "font_weight": "700"}
        write(root, str(result.place), _EDGE + 24, y + 28, 22, text_anchor="middle", **bold)
        write(root, result.name, _EDGE + 50, y + 28, 22, **bold)
        write(root, str(result.points), _WIDTH - _EDGE - 14, y + 28, 22, text_anchor="end", **bold)
        for line, words in enumerate(why):
            write(root, words, _EDGE + 50, y + 54 + _LINE * line, _TEXT, fill=soft)
        y += high + _GAP
    return y


def _sheet_width(sheet: Sheet) -> int:
    return max(_WIDTH, 2 * _EDGE + _LABELS + _COLUMN * len(sheet.names))


def _sheet(root: Element, sheet: Sheet, y: float) -> float:
    inside = _sheet_width(sheet) - 2 * _EDGE
    column, high = (inside - _LABELS) / len(sheet.names), 34
    head = ["", *(shortened(name, int(column / 11)) for name in sheet.names)]
    for rows, heavy in (([head], True), (sheet.games, False), (sheet.sums, True)):
        if heavy:
            add(root, "rect", x=_EDGE, y=y, width=inside, height=high * len(rows), rx=8, fill=PLATE)
        for label, *cells in rows:
            write(root, label, _EDGE + 10, y + 24, _TEXT, _LABELS - 10, fill=FAINT)
            for seat, cell in enumerate(cells):
                right = _EDGE + _LABELS + column * (seat + 1) - 10
                fill = GOLD if heavy and seat in sheet.leaders else CHALK
                write(root, cell, right, y + 24, _TEXT, column - 12, fill=fill, text_anchor="end")
            y += high
    return _caption(root, sheet.caption, y + _GAP, inside + 2 * _EDGE) - _GAP
