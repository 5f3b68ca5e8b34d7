"""Every piece of an SVG picture can be seen, and any renderer can draw it."""

import re
from itertools import combinations
from xml.etree import ElementTree

import pytest

import badam_satti as bs
from badam_satti import render
from tests.helpers import cards, finished, finished_match, game
from tests.render.reading import inside, overlap, parts

NAMES = ["श्रीकृष्ण शर्मा", "W" * 40, "عبد الرحمن بن عبد العزيز", "Jo", "ક્ષિતિજ ત્રિવેદી", *"xyz"]
PICTURES = {
    "view": bs.view(bs.replay(finished(bs.CLASSIC))[21], 1),
    "five seats": bs.replay(finished(bs.SHICHINARABE, 5))[30],
    "eight seats": bs.view(bs.replay(finished(bs.CLASSIC, 8))[21], None),
    "gift asked": bs.view(game(bs.SJUAN, "7H 2C 8H", "KS", ..., moves="7H -"), 0),
    "gift made": bs.view(game(bs.SJUAN, "7H 2C 8H", "KS", ..., moves="7H - 2C"), 1),
    "discards": bs.replay(finished(bs.PAI_QI))[-9],
    "hand": bs.CLASSIC.pack - cards("2C 3C"),
    "score": bs.score(finished(bs.CLASSIC)),
    "scoreboard": bs.scoreboard(finished_match(games=2)),
    "wide scoreboard": bs.scoreboard(finished_match(players=8, games=1)),
}
every_picture = pytest.mark.parametrize("kind", PICTURES)


def drawn(kind, names=NAMES):
    value = PICTURES[kind]
    if isinstance(value, bs.CardSet):
        return render.svg(value)
    players = len(value.places) if isinstance(value, bs.Score) else value.players
    return render.svg(value, names=names and names[:players])


@every_picture
def test_nothing_overlaps_or_leaves_the_felt(kind):
    picture = drawn(kind)
    root = ElementTree.fromstring(picture)
    (felt, *boxes), texts = parts(picture, "rect"), parts(picture, "text")
    assert root.get("viewBox") == f"0 0 {root.get('width')} {root.get('height')}"
    assert root.get("viewBox") == f"0 0 {felt.right + felt.left:g} {felt.bottom + felt.top:g}"
    assert all(inside(part, felt) for part in boxes + texts)
    assert felt.bottom - max(part.bottom for part in boxes + texts) < 40
    assert not [pair for each in (boxes, texts) for pair in combinations(each, 2) if overlap(*pair)]
    for text in texts:
        under = [box for box in boxes if overlap(text, box)]
        assert all(inside(text, box) and "data-card" not in box.group for box in under)
        assert int(text.element.get("font-size")) >= 17  # readable on a phone
        assert contrast(text.element.get("fill"), [felt, *under][-1].element.get("fill")) >= 4.5


def contrast(*colours):
    """The ratio that the web's accessibility guidelines use."""

    def light(colour):
        red, green, blue = ((int(colour[at : at + 2], 16) / 255) ** 2.2 for at in (1, 3, 5))
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    return max(map(light, colours)) / min(map(light, colours))


def test_a_player_s_own_cards_are_large_and_each_mark_has_its_own_look():
    boxes = [box for kind in PICTURES for box in parts(drawn(kind), "rect")]
    looks = {
        box.group["class"]: tuple(map(box.element.get, ("fill", "stroke")))
        for box in boxes
        if "bs-" in box.group["class"]
    }
    marks = ["card bs-held", "card bs-playable", "card bs-last", "card bs-discarded"]
    marks += ["card bs-give bs-playable", "place bs-open", "seat", "seat bs-to-move"]
    assert len({looks[f"bs-{mark}"] for mark in marks}) == len(marks)
    own = [box for box in parts(drawn("view"), "rect") if "bs-held" in box.group["class"]]
    assert min(box.right - box.left for box in own) > 60


TINY = {  # what we use of SVG Tiny 1.2
    "g": "class transform",
    "rect": "x y width height rx fill fill-opacity stroke stroke-width stroke-dasharray",
    "path": "d transform fill stroke stroke-width stroke-linecap stroke-linejoin",
    "text": "x y fill font-size font-weight text-anchor",
    "title": "",
    "desc": "",
}


def test_pictures_keep_to_svg_tiny():
    for picture in [*map(drawn, PICTURES), render.card_back()]:
        root, *elements = ElementTree.fromstring(picture).iter()
        assert (root.tag, root.get("direction")) == ("{http://www.w3.org/2000/svg}svg", "ltr")
        for each in elements:
            used = {name for name in each.attrib if not name.startswith("data-")}
            assert used <= set(TINY[each.tag.partition("}")[2]].split())
            assert re.fullmatch(r"[MLHVCcZ\d .-]*", each.get("d", ""))
