"""The pictures in Chromium, and in the libraries that make a PNG or draw a desktop game."""

# ruff: noqa: PLC0415 - the quick tests run where these libraries are not installed
import io
import os
import re
import shutil
import subprocess
import sys
from itertools import combinations, pairwise
from pathlib import Path
from xml.etree import ElementTree

import pytest

import badam_satti as bs
from badam_satti import render
from badam_satti._display import ems
from tests.render.reading import parts
from tests.render.test_layout import drawn
from tests.render.test_names import ARABIC, BOARD

pytestmark = pytest.mark.browser
KINDS = ["view", "five seats", "hand", "score", "scoreboard"]
PICTURES = {kind: drawn(kind, names=None) for kind in KINDS}
PICTURES |= {"card": render.svg(bs.Card.parse("10H")), "back": render.card_back()}


@pytest.fixture(scope="module")
def page():
    from playwright.sync_api import sync_playwright

    path = os.environ.get("CHROMIUM") or shutil.which("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser.new_page(viewport={"width": 900, "height": 1400})


def in_browser(page, picture, direction="ltr"):
    page.set_content(f'<html dir="{direction}">{picture}')
    return page.locator("svg").screenshot()


def cairo(picture, path):
    import cairosvg

    path.write_bytes(cairosvg.svg2png(picture.encode()))


def resvg(picture, path):
    import resvg_py

    path.write_bytes(resvg_py.svg_to_bytes(svg_string=picture))


def run_recipe(tool, more, folder):
    """Run a recipe in the docs. Qt starts threads, so each gets a process of its own."""
    pages = (Path(__file__).parents[2] / "docs" / name for name in ("ui.md", "reference/render.md"))
    guide = "".join(page.read_text(encoding="utf-8") for page in pages)
    (recipe,) = (code for code in re.findall(r"(?ms)^```py\n(.*?)^```$", guide) if tool in code)
    subprocess.run([sys.executable], input=f"{recipe}\n{more}".encode(), cwd=folder, check=True)


def rsvg(picture, path):
    run_recipe("rsvg", f"Path({path.name!r}).write_bytes(png({picture!r}, zoom=1))", path.parent)


def qt(picture, path):
    run_recipe("PySide6", f"save_png({picture!r}, {path.name!r})", path.parent)


def pygame(picture, path):
    from pygame import image

    image.save(image.load(io.BytesIO(picture.encode()), "picture.svg"), path)


def pixels(png):
    """The image on white, a little blurred, as each renderer smooths edges in its own way."""
    import numpy as np
    from PIL import Image, ImageFilter

    image = Image.open(io.BytesIO(png)).convert("RGBA")
    image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)
    return np.array(image.filter(ImageFilter.BoxBlur(1)), dtype=int)


def differ(a, b):
    return abs(a - b).max(axis=2) > 70


@pytest.mark.parametrize("kind", PICTURES)
@pytest.mark.parametrize("renderer", [rsvg, cairo, resvg, qt, pygame])
def test_each_renderer_draws_what_a_browser_does(page, renderer, kind, tmp_path):
    picture, path = PICTURES[kind], tmp_path / "picture.png"
    renderer(picture, path)
    ours, expected = pixels(path.read_bytes()), pixels(in_browser(page, picture))
    root = ElementTree.fromstring(picture)
    assert ours.shape == expected.shape == (int(root.get("height")), int(root.get("width")), 4)
    wrong = differ(ours, expected)
    for text in parts(picture, "text"):  # fonts differ, so ask only that the text is there
        box = (
            slice(int(text.top) - 2, int(text.bottom) + 7),
            slice(int(text.left) - 2, int(text.right) + 4),
        )
        wrong[box] = False
        line = ours[int(text.top) : int(text.bottom), int(text.left) : int(text.right)]
        assert differ(line, line[0, 0]).any() == (renderer is not pygame), text.element.text
    assert wrong.sum() <= 5


@pytest.mark.parametrize("language", ["hi", "mr", "gu"])
def test_the_first_recipe_draws_indian_scripts_as_a_browser_does(page, language, tmp_path):
    state = bs.deal(bs.CLASSIC, players=4, seed=7)
    state = bs.apply_move(state, bs.Card.parse("7H"))
    names = ["ज्ञानेश्वर", "ક્ષિતિજ", "Meena", "श्रीकृष्ण"]
    picture = render.svg(bs.view(state, 0), names=names, language=language)
    expected, wrong = pixels(in_browser(page, picture)), []
    for renderer in rsvg, cairo:  # CairoSVG can't draw them, which shows that the test can fail
        renderer(picture, tmp_path / "picture.png")
        wrong.append(differ(pixels((tmp_path / "picture.png").read_bytes()), expected).sum())
    assert wrong[0] < 3000 < wrong[1]  # about 1,300 pixels, from smoothing, and 9,000


@pytest.mark.parametrize("kind", KINDS)
def test_imagemagick_outlines_nothing_in_black(kind, tmp_path):
    import numpy as np
    from PIL import Image

    (tmp_path / "picture.svg").write_text(PICTURES[kind], encoding="utf-8")
    program = shutil.which("magick") or "convert-im6"  # version 7, or Debian's name for version 6
    png = subprocess.check_output([program, "msvg:picture.svg", "png:-"], cwd=tmp_path)
    assert np.array(Image.open(io.BytesIO(png)).convert("RGB")).max(axis=2).min() > 16


def test_all_52_cards_look_different_without_a_font(tmp_path):
    faces = []
    for card in bs.CLASSIC.pack:
        pygame(render.svg(card), tmp_path / "card.png")
        faces.append(pixels((tmp_path / "card.png").read_bytes()))
    assert min(differ(a, b).sum() for a, b in combinations(faces, 2)) > 30


@pytest.mark.parametrize("kind", KINDS)
def test_a_picture_shrinks_to_fit_a_phone(page, kind):
    page.set_content(f'<div style="width: 330px">{PICTURES[kind]}</div>')
    box, root = page.locator("svg").bounding_box(), ElementTree.fromstring(PICTURES[kind])
    assert (box["width"], box["height"]) == (330, int(root.get("height")) / 2)


@pytest.mark.parametrize("kind", ["five seats", "score", "scoreboard"])
def test_a_right_to_left_page_changes_nothing(page, kind):
    left, right = (pixels(in_browser(page, drawn(kind), way)) for way in ("ltr", "rtl"))
    assert not differ(left, right).any()


@pytest.mark.parametrize("direction", ["ltr", "auto"])
def test_right_to_left_names_stand_over_their_own_scores(page, direction):
    page.set_content(f'<pre dir="{direction}">{render.text(BOARD, names=ARABIC)}</pre>')
    lefts = page.evaluate(
        """names => names.map(name => {
          const text = document.querySelector("pre").firstChild, range = new Range();
          range.setStart(text, text.data.indexOf(name));
          range.setEnd(text, text.data.indexOf(name) + name.length);
          return range.getBoundingClientRect().left;
        })""",
        ARABIC,
    )
    assert all(a < b for a, b in pairwise(lefts))


SAMPLES = [
    *("Meenakshi Sundaram", "WILLIAM", "10 passes left", "Ravi played 10♦.", "Наталья", "José"),
    *("श्रीकृष्ण शर्मा", "प्रियंका चतुर्वेदी", "अब आपकी बारी है।", "पिछले अंक", "गड्डी में १२ पत्ते"),
    *("ज्ञानेश्वर म्हात्रे", "बदामची सत्ती खेळली", "एकूण गुण", "ક્ષિતિજ ત્રિવેદી", "કાળીનો એક્કો"),
    *("હવે તમારો વારો છે.", "ਸਿਮਰਨ ਕੌਰ", "অনিন্দিতা", "முருகன்", "عبد الرحمن", "אברהם"),
]


def test_the_estimated_width_is_near_the_drawn_width(page):
    root = ElementTree.fromstring(PICTURES["view"])
    texts = "".join(f"<text>{sample}</text>" for sample in SAMPLES)
    page.set_content(f'<svg font-size="100" font-family="{root.get("font-family")}">{texts}</svg>')
    widths = page.locator("text").evaluate_all("all => all.map(t => t.getComputedTextLength())")
    shares = {text: wide / 100 / ems(text) for text, wide in zip(SAMPLES, widths, strict=True)}
    assert {text: share for text, share in shares.items() if not 0.7 < share < 1.05} == {}
