"""The SVG pieces of a card table. ElementTree escapes all text, so names stay text."""

from xml.etree.ElementTree import Element, SubElement

from badam_satti import Card, Suit
from badam_satti._display import width
from badam_satti.render._scene import RED, Spot

FELT, RAIL, PLATE = "#17603a", "#4a3222", "#0e4428"
CHALK, FAINT, GOLD, BLUE = "#f4f7f2", "#b5d9c2", "#ffd24a", "#5ec8ff"
INK, ORANGE = "#1b1b1f", "#ff9147"

# Drawn, not typed, as phones turn the suit characters into emoji. Each is 20 wide, about (0, 0).
_STEM = "M0 2L-3.5 10H3.5Z"
_PIPS = {
    Suit.CLUBS: "".join(
        f"M{x - 4.7:g} {y}a4.7 4.7 0 1 0 9.4 0a4.7 4.7 0 1 0-9.4 0Z"
        for x, y in ((0, -5.3), (-4.9, 2), (4.9, 2), (0, 0))
    )
    + _STEM,
    Suit.DIAMONDS: "M0-10L8 0L0 10L-8 0Z",
    Suit.HEARTS: "M0 9.5C-6 4-9.5 0-9.5-4A4.8 4.8 0 0 1 0-5A4.8 4.8 0 0 1 9.5-4C9.5 0 6 4 0 9.5Z",
    Suit.SPADES: "M0-10C-5-4.5-9-2-9 2A4.5 4.5 0 0 0 0 3A4.5 4.5 0 0 0 9 2C9-2 5-4.5 0-10Z" + _STEM,
}


def add(parent: Element, tag: str, **attributes: str | float) -> Element:
    return SubElement(
        parent,
        tag,
        {
            name.replace("_", "-"): value if isinstance(value, str) else f"{value:g}"
            for name, value in attributes.items()
        },
    )


def write(
    parent: Element, words: str, x: float, y: float, size: float, room: float = 0, /, **style: str
) -> None:
    """We can't know the font, so words that may overrun their room are squeezed into it."""
    if room and width(words) * size * (0.64 if "font_weight" in style else 0.55) > room:
        style |= {"textLength": f"{room:.0f}", "lengthAdjust": "spacingAndGlyphs"}
    add(parent, "text", x=x, y=y, font_size=size, **{"fill": CHALK, **style}).text = words


def pip(parent: Element, suit: Suit, x: float, y: float, size: float, fill: str) -> None:
    where = f"translate({x:g} {y:g}) scale({size / 20:.2f})"
    add(parent, "path", d=_PIPS[suit], fill=fill, transform=where)


def spot(parent: Element, what: Spot, x: float, y: float, wide: float, high: float) -> None:
    card, look = what
    group = add(parent, "g", transform=f"translate({x:g} {y:g})")
    box = add(group, "rect", width=wide, height=high, rx=5)
    if look in ("empty", "open"):
        # A place is not tagged as a card: the card that belongs here is in someone's hand.
        group.attrib |= {
            "class": f"bs-place bs-{look}",
            "data-suit": card.suit.value,
            "data-rank": card.rank.code,
        }
        box.attrib |= {"fill": PLATE, "fill-opacity": ".45"}
        if look == "open":
            box.attrib |= {"stroke": FAINT, "stroke-width": "1.5", "stroke-dasharray": "5 3"}
            _face(group, card, wide, high, FAINT)
        return
    # Pages take clicks on bs-playable, so it marks every card that is a legal move.
    legal = " bs-playable" if look in ("give", "discard") else ""
    group.attrib |= {"class": f"bs-card bs-{look}{legal}", "data-card": card.code}
    add(group, "title").text = f"{card.rank.name.lower()} of {card.suit.value}"
    leaving = {"fill": "#ffe6d4", "stroke": ORANGE, "stroke-width": "4", "stroke-dasharray": "9 4"}
    box.attrib |= {
        "give": leaving,
        "discard": leaving,
        "discarded": {"fill": "#b9c4bc"},
        "last": {"fill": "#e3f5ff", "stroke": BLUE, "stroke-width": "4"},
        "playable": {"fill": "#fff6d1", "stroke": GOLD, "stroke-width": "4"},
        "stranded": {"fill": "#b9c4bc", "stroke": INK, "stroke-dasharray": "3 3"},
    }.get(look, {"fill": "#fffdf7"})
    _face(group, card, wide, high, "#b3121f" if card.suit in RED else INK)


def _face(group: Element, card: Card, wide: float, high: float, fill: str) -> None:
    size = high * 0.38
    style = {"fill": fill, "text_anchor": "middle", "font_weight": "700"}
    write(group, card.rank.code, wide / 2, high * 0.43, size, **style)
    pip(group, card.suit, wide / 2, high * 0.71, size * 0.95, fill)
