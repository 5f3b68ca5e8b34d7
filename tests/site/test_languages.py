"""The playground in other languages."""

import json
import re
import zipfile
from io import BytesIO

import pytest
from babel.messages import Catalog
from playwright.sync_api import expect

import badam_satti as bs
from docs.playground.words import ENGLISH, LANGUAGE_NAMES, words_in
from tests.site.conftest import LAPTOP, PHONE
from tests.site.playing import CONTROLS, link, move, open_every_panel, part, record, settle
from tests.words.catalogues import PLAYGROUND, SOURCE, compiled, entries, extracted
from tests.words.pseudo import disguised, english_in

pytestmark = pytest.mark.browser

SHOWN = """game => [
    game.innerText,
    ...[...game.querySelectorAll("option:not([lang]), svg :is(text, title, desc)")]
        .map(each => each.textContent),
    ...[...game.querySelectorAll("*")]
        .flatMap(each => ["aria-label", "placeholder", "title"].map(at => each.getAttribute(at))),
].join(" ")"""
OVERFLOWING = """game => [game, ...game.querySelectorAll(":not(svg *, option, .spoken)")]
    .filter(each => each.checkVisibility() && !each.matches("textarea, input, .scroll *"))
    .filter(each => each.getBoundingClientRect().right > innerWidth
        || !each.matches("select, .scroll, #game, .play") && each.scrollWidth > each.clientWidth + 1
        || each.matches("p, button") && each.scrollHeight > each.clientHeight + 1)
    .map(each => each.outerHTML.slice(0, 120))"""
VALUES = "all => all.map(each => [each.name, each.selectedIndex ?? each.value, each.checked])"


def lengthened(text):
    """In the pseudo-language, with each word half as long again."""
    return re.sub("[а-я]+", lambda word: word[0] + word[0][len(word[0]) // 2 :], disguised(text))


def with_pseudo_hindi(archive, source):
    catalogue = Catalog(locale="hi")
    for (context, english), entry in entries(extracted(source)).items():
        forms = tuple(map(lengthened, english)) if entry.pluralizable else lengthened(english)
        catalogue.add(english, forms, context=context)
    changed = BytesIO()
    with zipfile.ZipFile(archive) as old, zipfile.ZipFile(changed, "w") as new:
        for name in old.namelist():
            new.writestr(name, compiled(catalogue) if name.endswith("/hi.mo") else old.read(name))
    return changed.getvalue()


def serve_pseudo_hindi(context, folder):
    """Put the pseudo-language in the place of Hindi: in the library, the Python and the page."""
    built = folder / "playground"
    (wheel,) = built.glob("*.whl")
    hindi, pseudo = words_in("hi"), {key: lengthened(text) for key, text in ENGLISH.items()}
    html = (built / "index.html").read_text(encoding="utf-8")
    files = {
        wheel.name: with_pseudo_hindi(wheel, SOURCE),
        "playground.zip": with_pseudo_hindi(built / "playground.zip", PLAYGROUND),
        "": html.replace(
            f'{LANGUAGE_NAMES["hi"]}", "words": {json.dumps(hindi, ensure_ascii=False)}',
            f'{LANGUAGE_NAMES["hi"]}", "words": {json.dumps(pseudo)}',
        ),
    }
    for name, body in files.items():
        context.route(f"**/playground/{name}", lambda route, _, body=body: route.fulfill(body=body))


def assert_translated_and_tidy(page):
    settle(page)
    assert set(english_in(page.locator("#game").evaluate(SHOWN))) <= {"English"}
    assert page.locator("#game").evaluate(OVERFLOWING) == []


@pytest.mark.parametrize(
    ("page", "language"),
    [({"locale": "gu-IN"}, "gu"), ({"locale": "mr"}, "mr"), ({"locale": "fr-FR"}, "en")],
    indirect=["page"],
)
def test_it_starts_in_the_browsers_language_and_remembers_a_choice(page, faults, language):
    faults["worker.js"] = "missing"  # the page must speak with no Python
    page.goto("playground/")
    expect(part(page, "language").locator("option")).to_have_text(list(LANGUAGE_NAMES.values()))
    for code in (language, "hi"):
        expect(page.locator("#game")).to_have_attribute("lang", code)
        expect(part(page, "language")).to_have_value(code)
        expect(part(page, "status")).to_contain_text(words_in(code)["failed"])
        part(page, "language").select_option("hi")
        page.reload()


def test_a_change_of_language_keeps_the_game_and_the_form(page, folder):
    serve_pseudo_hindi(page.context, folder)
    page.goto(link(preset="sjuan", seed=2))
    part(page, "language").select_option("hi")  # while Python is still loading
    move(page)
    game = record(page)
    open_every_panel(page)
    assert_translated_and_tidy(page)
    page.select_option('[name="players"]', "5")
    page.select_option('[name="bot"]', "tips")
    page.select_option('[name="scoring"]', index=4)
    page.check('[name="sevens_first"]')
    for name, text in {"seed": "12", "per_card": "x", "ranks": "6 7 8"}.items():
        page.fill(f'[name="{name}"]', text)
    settle(page)
    controls = page.locator("#game [name]")
    values = controls.evaluate_all(VALUES)
    for code, word in (("en", "Hint"), ("hi", lengthened("Hint"))):
        place = part(page, "language").bounding_box()
        part(page, "language").evaluate(
            "(list, code) => { list.value = code; list.dispatchEvent(new Event('change')) }", code
        )
        assert (record(page), controls.evaluate_all(VALUES)) == (game, values)
        expect(part(page, "hint")).to_have_text(word)
        expect(page.locator("#game")).to_have_attribute("lang", code)
        for name in ("status", "recent", "house-says", "rules", "fields"):
            assert (len(english_in(part(page, name).inner_text())) > 1) == (code == "en")
        assert part(page, "language").bounding_box()["x"] == place["x"]


@pytest.mark.parametrize(
    "page",
    [{"locale": "hi-IN", "viewport": PHONE}, {"locale": "hi-IN", "viewport": LAPTOP}],
    indirect=True,
)
def test_with_long_words_no_english_is_left_and_nothing_overflows_or_moves(page, folder):
    serve_pseudo_hindi(page.context, folder)
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    page.goto("playground/")
    settle(page)
    places = page.evaluate(CONTROLS)
    for preset in ("cinquillo-stock", "sjuan", "pai-qi", "shichinarabe", "ruter-sju"):
        page.select_option('[name="preset"]', preset)
        page.fill('[name="seed"]', "2")
        assert_translated_and_tidy(page)
        part(page, "again").click()
        assert record(page).variant == bs.PRESETS[preset]
        for _ in range(4):
            for control in (part(page, "hint"), part(page, "pass")):
                control.click()
                assert_translated_and_tidy(page)
            assert page.evaluate(CONTROLS) == places
            move(page)
            if settle(page) == "over":
                break
    part(page, "resign").click()
    settle(page)
    assert page.evaluate(CONTROLS) == places
    # The mistakes open as a panel does: they are whole, and only what is under them may move.
    part(page, "mistakes").click()
    assert_translated_and_tidy(page)
    assert part(page, "messages").evaluate("box => box.scrollHeight <= box.clientHeight")
    assert page.evaluate(CONTROLS)[:6] == places[:6]  # the language and the five buttons

    open_every_panel(page)
    page.select_option('[name="preset"]', "big_table")
    page.select_option('[name="players"]', "12")
    part(page, "again").click()
    move(page)
    assert_translated_and_tidy(page)
    page.locator('[data-copies="link"]').click()
    for scheme in range(page.locator('[name="scoring"] option').count()):
        page.select_option('[name="scoring"]', index=scheme)
        assert_translated_and_tidy(page)
    for name in ("seed", "hand_size"):
        page.fill(f'[name="{name}"]', "?")
        assert_translated_and_tidy(page)
    assert len(set(asked)) == 2
    assert english_in(" ".join(asked)) == []
