"""Every piece of an SVG picture can be seen, and any renderer can draw it."""

import gettext
import re
from itertools import combinations
from xml.etree import ElementTree

import attrs
import pytest

import badam_satti as bs
from badam_satti import render
from tests.helpers import cards, finished, finished_match, game
from tests.render.reading import inside, lines, overlap, parts
from tests.render.test_changing_players import evening

NAMES = ["श्रीकृष्ण शर्मा", "W" * 40, "عبد الرحمن بن عبد العزيز", "Jo", "ક્ષિતિજ ત્રિવેદી", *"xyz"]


def many_discards():
    """Seat 1 holds only cards that are far from a seven, and discards all twelve."""
    far, near = (" ".join(r + s for r in ranks for s in "CDHS") for ranks in ("A2K", "579J"))
    state = game(bs.PAI_QI, near, far, ...)
    while state.discard_counts[1] < 12:
        moves = bs.legal_moves(state)
        state = bs.apply_move(state, min(moves, key=lambda move: move.code[0] in "3JQ"))
    return state


TWO_HANDS_OF_SEVEN = bs.Variant(min_players=2, max_players=2, hand_size=7, on_pass=bs.OnPass.DRAW)
DRAWING = bs.replay(finished(bs.CINQUILLO_STOCK, 3))
PICTURES = {
    "view": bs.view(bs.replay(finished(bs.CLASSIC))[21], 1),
    "five seats": bs.replay(finished(bs.SHICHINARABE, 5))[30],
    "eight seats": bs.view(bs.replay(finished(bs.CLASSIC, 8))[21], None),
    "gift asked": bs.view(game(bs.SJUAN, "7H 2C 8H", "KS", ..., moves="7H -"), 0),
    "gift made": bs.view(game(bs.SJUAN, "7H 2C 8H", "KS", ..., moves="7H - 2C"), 1),
    "discards": many_discards(),
    "stock": bs.deal(TWO_HANDS_OF_SEVEN, players=2, seed=1),
    "drawn": bs.view(
        next(s for s in DRAWING if s.history and s.history[-1].drawn and s.history[-1].seat == 1), 1
    ),
    "passes left": bs.view(bs.replay(finished(bs.SHICHINARABE, 4))[30], 0),
    "hand": bs.CLASSIC.pack - cards("2C 3C"),
    "score": bs.score(finished(bs.CLASSIC)),
    "scoreboard": bs.scoreboard(finished_match(games=2)),
    "carried over": bs.scoreboard(
        bs.start_match(
            bs.CLASSIC, players=4, seed=1, games=1, totals=[1, 2, 3, 400], teams=[(0, 2), (1, 3)]
        )
    ),
    "changed players": evening([str(number) for number in range(5)]),
    "wide scoreboard": bs.scoreboard(finished_match(players=8, games=1)),
}
every_picture = pytest.mark.parametrize("kind", PICTURES)


def drawn(kind, names=NAMES, language="en"):
    value = PICTURES[kind]
    if isinstance(value, bs.CardSet):
        return render.svg(value, language=language)
    shown = names and dict(zip(value.names, names, strict=False))
    return render.svg(value, names=shown, language=language, reveal=isinstance(value, bs.State))


class Longer(gettext.NullTranslations):
    """English, with each word half as long again."""

    def gettext(self, message):
        return re.sub(
            r"\{.*?\}|(\w+)", lambda m: m[0] + (m[1] or "")[: (len(m[0]) + 1) // 2], message
        )

    def pgettext(self, context, message):
        return self.gettext(message)

    def ngettext(self, singular, plural, n):
        return self.gettext(plural)


@every_picture
@pytest.mark.parametrize("language", [*bs.LANGUAGES, pytest.param(Longer(), id="longer")])
@pytest.mark.parametrize("names", [NAMES, None], ids=["names", "seats"])
def test_nothing_overlaps_or_leaves_the_felt(kind, language, names):
    picture = drawn(kind, names, language)
    assert names or "..." not in picture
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


def test_a_scoreboard_for_eight_grows_wider_and_keeps_its_caption_in_the_middle():
    picture = drawn("wide scoreboard", names=None)
    felt, caption = parts(picture, "rect")[0], parts(picture, "text")[-1]
    assert {text.element.get("font-size") for text in parts(picture, "text")} <= {"20", "21"}
    assert lines(picture)[0] == [f"Seat {seat}" for seat in range(8)]
    assert caption.left + caption.right == pytest.approx(felt.left + felt.right)


def test_a_long_reason_for_points_is_wrapped():
    dear = attrs.evolve(bs.FAN_TAN, scoring=attrs.evolve(bs.FAN_TAN.scoring, ante=1000))
    picture = render.svg(bs.score(finished(dear, seed=5)))
    assert lines(picture)[-1] == ["-4 for 4 cards left"]
    assert {text.element.get("font-size") for text in parts(picture, "text")} == {"21", "22"}


def test_a_card_back_is_a_patterned_panel_inside_a_card():
    picture = render.card_back()
    card, panel = parts(picture, "rect")
    assert (card.group["class"], inside(panel, card)) == ("bs-back", True)
    assert ElementTree.fromstring(picture).get("aria-label") == "a face-down card"
    pips = set(re.findall(r"<path [^>]*translate\((\S+) (\S+)\) scale\(0", picture))
    assert len(pips) == 15
    assert all(float(x) < panel.right and float(y) < panel.bottom for x, y in pips)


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
