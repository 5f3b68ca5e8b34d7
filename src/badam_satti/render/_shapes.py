"""The pieces that the SVG pictures are made of.

They keep to SVG Tiny 1.2, so that programs other than browsers can draw them: no arcs, no
clipping and no nested `<svg>`. ElementTree escapes all text, so names stay text.
"""

import re
from xml.etree.ElementTree import Element, SubElement, tostring

from badam_satti import Card, Suit
from badam_satti._display import ems, told_apart, wrapped
from badam_satti._words.languages import Language
from badam_satti.render._scene import RED, Spot

FELT, RAIL, PLATE = "#17603a", "#4a3222", "#0e4428"
CHALK, FAINT, GOLD, BLUE = "#f4f7f2", "#b5d9c2", "#ffd24a", "#5ec8ff"
INK, ORANGE, PAPER, BACK = "#1b1b1f", "#ff9147", "#fffdf7", "#27498c"

# Suits and ranks are paths, so a card needs no font. A suit is 20 high, with its centre at (0, 0).
_STEM = "M0 1L3.5 10H-3.5Z"
_PIPS = {
    Suit.CLUBS: "".join(  # three round leaves, and a circle that joins them
        f"M{x - 4.7:g} {y}c0-6.3 9.4-6.3 9.4 0c0 6.3-9.4 6.3-9.4 0Z"
        for x, y in ((0, -5.3), (-4.9, 2), (4.9, 2), (0, 0))
    )
    + _STEM,
    Suit.DIAMONDS: "M0-10L8 0L0 10L-8 0Z",
    Suit.HEARTS: "M0 9.5C-6 4-9.5 0-9.5-4C-9.5-10-1.5-11 0-5C1.5-11 9.5-10 9.5-4C9.5 0 6 4 0 9.5Z",
    Suit.SPADES: "M0-10C5-4.5 9-2 9 2C9 7.5 1.5 8.5 0 3C-1.5 8.5-9 7.5-9 2C-9-2-5-4.5 0-10Z"
    + _STEM,
}
# A rank is the line that a pen would follow. It is 14 high, with its centre at (0, 0).
_RANKS = {
    "A": "M-5.5 7L0-7L5.5 7M-3.7 3H3.7",
    "2": "M-4-4C-3.5-8 4-8.3 4-3.3C4 0-2 3-4.2 7H4.4",
    "3": "M-3.8-5.3C-1-8.3 3.8-7 3.8-3.7C3.8-1.5 1.5-.4-1-.4C2-.4 4.3 .8 4.3 3.2"
    "C4.3 7.3-1.5 8.2-4.2 5.3",
    "4": "M2.5 7V-7L-5 3.3H5",
    "5": "M3.8-7H-3L-3.7-.8C0-3 4.2-1.3 4.2 2.5C4.2 7.3-1.5 8.2-4.1 5.4",
    "6": "M3-6.6C-2-8.2-4.3-4-4.3 2C-4.3 8.7 4.3 8.5 4.3 2.6C4.3-2.8-3-2.8-4.3 2",
    "7": "M-4.4-7H4.4L-1.6 7",
    "8": "M0-.5C-5-1-5-7 0-7C5-7 5-1 0-.5C-5.8 0-5.8 7 0 7C5.8 7 5.8 0 0-.5Z",
    "9": "M-3 6.6C2 8.2 4.3 4 4.3-2C4.3-8.7-4.3-8.5-4.3-2.6C-4.3 2.8 3 2.8 4.3-2",
    "10": "M-10-4.3L-6.3-7V7M4-7C-1.6-7-1.6 7 4 7C9.6 7 9.6-7 4-7Z",
    "J": "M3-7V2.8C3 8-3.3 8.2-4 4",
    "Q": "M0-7C-7.7-7-7.7 7 0 7C7.7 7 7.7-7 0-7ZM1.3 3L6 8",
    "K": "M-4-7V7M4.3-7L-4 2M-1-1L4.8 7",
}
_OUTLINE = "#8a918c"  # so that a card shows on a white page too
_BOLD = 1.14  # how much wider bold letters are
_SMALLEST_NAME = 0.8  # of its usual size


def finished(root: Element, title: str, wide: int, high: int, language: Language) -> str:
    """The picture as text. It and each card get a title, which shows under the pointer."""
    for part in (root, *root.findall("g[@data-card]")):
        part.insert(0, label := Element("title"))
        code = part.get("data-card")
        label.text = Card.parse(code).text(language=language) if code else title
    # A page writes a language like hi-IN. A host's catalogue may not name one.
    name = language if isinstance(language, str) else language.info().get("language", "")
    if tag := re.match(r"(?a)[A-Za-z]{2,3}\b(?:-\w+)*", name.replace("_", "-")):
        root.attrib |= {"lang": tag[0], "xml:lang": tag[0]}
    root.attrib = {
        "xmlns": "http://www.w3.org/2000/svg",
        "class": "badam-satti",
        "role": "img",
        "aria-label": title,
        "viewBox": f"0 0 {wide} {high}",
        "width": str(wide),
        "height": str(high),
        # To a browser, block-size is the height. CairoSVG draws nothing if it sees height:auto.
        "style": "max-width:100%;block-size:auto",
        "direction": "ltr",  # or a right-to-left page would flip every text
        # CairoSVG uses only the first font, so that one must have the suit symbols.
        "font-family": "DejaVu Sans, system-ui, sans-serif",
        "stroke": "none",  # or ImageMagick would outline every text in black
    } | root.attrib
    return tostring(root, encoding="unicode")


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
    parent: Element, words: str, x: float, y: float, size: int, room: float, /, **style: str
) -> None:
    """Write one line. If it is too wide for its room, it gets a smaller font."""
    if (needed := ems(words) * (_BOLD if "font_weight" in style else 1)) * size > room:
        size = max(1, int(room / needed))
    add(parent, "text", x=x, y=y, font_size=size, **{"fill": CHALK, **style}).text = words


def fitted(names: list[str], size: int, room: float, *, bold: bool = False) -> list[str]:
    """The names of one table. A name is cut if it would otherwise become too small to read."""
    return told_apart(names, room / round(size * _SMALLEST_NAME) / (_BOLD if bold else 1), ems)


def lines_of(words: str, size: int, room: float, *, bold: bool = False) -> list[str]:
    """Break a text into lines that fit their room at this font size."""
    return wrapped(words, room / size / (_BOLD if bold else 1), ems)


def spot(parent: Element, what: Spot, x: float, y: float, wide: float, high: float) -> None:
    """Draw a card, or the place on the table where it will go."""
    card, look = what
    group = add(parent, "g", transform=f"translate({x:g} {y:g})")
    box = add(group, "rect", width=wide, height=high, rx=5)
    if look in ("empty", "open"):
        # A place is not tagged as a card, because its card is still in a hand or a pile.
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
    leaving = {"fill": "#ffe6d4", "stroke": ORANGE, "stroke-width": "4", "stroke-dasharray": "9 4"}
    box.attrib |= {
        "give": leaving,
        "discard": leaving,
        "discarded": {"fill": "#b9c4bc"},
        "stock": {"fill": "#c9d6f2"},
        "last": {"fill": "#e3f5ff", "stroke": BLUE, "stroke-width": "4"},
        "playable": {"fill": "#fff6d1", "stroke": GOLD, "stroke-width": "4"},
        "stranded": {"fill": "#b9c4bc", "stroke": INK, "stroke-dasharray": "3 3"},
    }.get(look, {"fill": PAPER, "stroke": _OUTLINE})
    _face(group, card, wide, high, "#b3121f" if card.suit in RED else INK)


def back(parent: Element, x: float, y: float, wide: float, high: float) -> None:
    group = add(parent, "g", transform=f"translate({x:g} {y:g})", **{"class": "bs-back"})
    add(group, "rect", width=wide, height=high, rx=5, fill=PAPER, stroke=_OUTLINE)
    add(group, "rect", x=4, y=4, width=wide - 8, height=high - 8, rx=3, fill=BACK)
    for across in (1, 2, 3):
        for down in (1, 2, 3, 4, 5):
            where = _placed(wide * across / 4, high * down / 6, high / 130)
            add(group, "path", d=_PIPS[Suit.DIAMONDS], fill="#7f9fdc", transform=where)


def _face(group: Element, card: Card, wide: float, high: float, ink: str) -> None:
    rank = _placed(wide / 2, high * 0.28, high / 56)
    pen = {"stroke-width": "2.7", "stroke-linecap": "round", "stroke-linejoin": "round"}
    add(group, "path", d=_RANKS[card.rank.code], fill="none", stroke=ink, transform=rank, **pen)
    suit = _placed(wide / 2, high * 0.71, high / 56)
    add(group, "path", d=_PIPS[card.suit], fill=ink, transform=suit)


def _placed(x: float, y: float, scale: float) -> str:
    return f"translate({x:g} {y:g}) scale({scale:.2f})"
