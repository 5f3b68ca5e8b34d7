"""Read an SVG picture as a person does: by where things are."""

import re
from itertools import groupby
from typing import NamedTuple
from xml.etree import ElementTree

from badam_satti._display import ems


class Part(NamedTuple):
    tag: str
    element: ElementTree.Element
    group: dict  # the attributes of the element that holds it
    left: float
    top: float
    right: float
    bottom: float


def tagged(picture, look="bs-card"):
    groups = ElementTree.fromstring(picture).iter()
    return [g.get("data-card") for g in groups if look in g.get("class", "").split()]


def parts(picture, tag):
    """Each `rect` or `text`, with its box. The first `rect` is the felt."""
    return [part for part in _parts(ElementTree.fromstring(picture), 0, 0) if part.tag == tag]


def _parts(parent, left, top):
    for each in parent:
        tag = each.tag.partition("}")[2]
        x, y = left + float(each.get("x", 0)), top + float(each.get("y", 0))
        if tag == "g":
            moved = re.fullmatch(r"translate\((.*) (.*)\)", each.get("transform"))
            yield from _parts(each, *map(float, moved.groups()))
        elif tag == "rect":
            wide, high = float(each.get("width")), float(each.get("height"))
            yield Part(tag, each, parent.attrib, x, y, x + wide, y + high)
        elif tag == "text" and each.text:
            size = int(each.get("font-size"))
            wide = ems(each.text) * size * (1.14 if each.get("font-weight") else 1)
            x -= wide * {"start": 0, "middle": 0.5, "end": 1}[each.get("text-anchor", "start")]
            yield Part(tag, each, parent.attrib, x, y - size * 0.8, x + wide, y)


def lines(picture):
    """The texts, from top to bottom and from left to right."""
    texts = sorted(parts(picture, "text"), key=lambda part: (part.bottom, part.left))
    rows = groupby(texts, lambda part: part.bottom)
    return [[part.element.text.strip() for part in row] for _, row in rows]


def inside(part, box):
    across = box.left <= part.left and part.right <= box.right
    return across and box.top <= part.top and part.bottom <= box.bottom


def overlap(a, b):
    return a.left < b.right and b.left < a.right and a.top < b.bottom and b.top < a.bottom
