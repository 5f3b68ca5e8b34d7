"""A stranger's jobs on the docs pages."""

import builtins
import doctest
import json
import os
import re
import shlex
import subprocess
import sys
import typing
from html import unescape
from pathlib import Path
from types import SimpleNamespace
from unittest import mock
from urllib.parse import unquote, urljoin, urlsplit

import attrs
import pytest
from playwright.sync_api import Error, expect

import badam_satti as bs
from badam_satti import render
from docs._tools import hooks
from tests.site.conftest import LAPTOP, SEARCH, TOUCH, visit
from tests.test_docs import PAGES, ROOT, fences, with_snippets

pytestmark = pytest.mark.browser


def pages(folder):
    found = [path.parent.relative_to(folder).as_posix() for path in folder.rglob("index.html")]
    assert len(found) > 20
    return [f"{address}/" for address in found]


def test_every_link_in_the_built_site_leads_somewhere(folder):
    checked = 0
    for address in pages(folder):
        for link in re.findall(
            r'(?:href|src)="(.*?)"', (folder / address / "index.html").read_text()
        ):
            parts = urlsplit(urljoin(f"/{address}", unescape(link)))
            if not parts.netloc:
                target = folder / unquote(parts.path[1:])
                target = target / "index.html" if target.is_dir() else target
                assert target.is_file(), (address, link)
                assert not parts.fragment or f'id="{parts.fragment}"' in target.read_text(), link
                checked += 1
    assert checked > 1000


READ_PAGE = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    return {
        text: document.querySelector("article").innerText,
        examples: all(".language-python:not(.doc-signature) code").map(code => code.innerText),
        outputs: all(".language-text code").map(code => code.textContent.trim()),
        misfits: [
            document.documentElement.scrollWidth > innerWidth && "the page",
            ...all(".md-typeset__scrollwrap").filter(table => table.scrollWidth > table.clientWidth)
                .map(table => table.innerText),
            ...all("td code").filter(code => code.getClientRects().length > 1)
                .map(code => code.innerText).filter(name => /^[\\w.]+$/.test(name)),
        ].filter(Boolean).map(text => text.slice(0, 60)),
    };
}"""


@pytest.fixture(scope="module")
def on_a_phone(browser, site, folder):
    """What a phone shows of each page, by its address."""
    found = {}
    with visit(browser, site) as (page, problems):
        for address in pages(folder):
            page.goto(address)
            found[address] = SimpleNamespace(**page.evaluate(READ_PAGE))
    assert problems == []
    return found


def test_every_page_and_every_table_fits_a_phone(on_a_phone):
    assert {address: seen.misfits for address, seen in on_a_phone.items() if seen.misfits} == {}


def test_the_first_two_commands_on_the_home_page_work_as_copied(page, site, tmp_path):
    def pip(number, *options):
        page.locator("pre button").nth(number).click()
        words = shlex.split(page.evaluate("navigator.clipboard.readText()"))
        assert site in words[-1]
        command = [sys.executable, "-m", *words, "--no-index", "--quiet", *options]
        return subprocess.check_output(command)

    page.goto("")
    pip(0, "--no-deps", "-t", tmp_path)
    assert (tmp_path / "badam_satti/py.typed").exists()
    (asked,) = json.loads(pip(1, "--dry-run", "--report", "-"))["install"]
    assert (asked["metadata"]["name"], asked["requested_extras"]) == ("badam-satti", ["pydantic"])


def test_the_pages_name_the_repository_if_its_address_is_set():
    def said(address):
        return hooks.on_page_markdown("<!-- repository -->", SimpleNamespace(repo_url=address))

    assert "no public repository" in said(None)
    assert "<https://example.org/cards>" in said("https://example.org/cards")


def test_on_a_phone_a_recipe_is_in_view_to_its_end(page):
    page.goto("variants/")
    recipes = page.locator("pre > code", has_text=re.compile(r"^import.*\s+rules = .*\s*$"))
    assert recipes.count() >= 14
    assert recipes.evaluate_all("all => all.filter(c => c.scrollWidth > c.clientWidth).length") == 0


def test_each_type_in_a_signature_is_a_link_or_is_well_known(folder):
    known = {*dir(builtins), *typing.__all__, "Executor", "Random", "ArrayLike", "NDArray"}
    checked = 0
    for path in folder.glob("reference/*/index.html"):
        for html in re.findall(r"(?s)doc-signature.*?<code>(.*?)</code>", path.read_text()):
            plain = unescape(re.sub(r"<a .*?</a>|<.*?>", "", html))
            after_name = re.findall(r"(?<![\w.])\w+", plain)[1:]
            assert {word for word in after_name if re.match("[A-Z_]", word)} <= known, plain
            checked += html.count("<a ")
    assert checked > 200


def test_what_the_copy_button_takes_runs_and_prints(
    page, on_a_phone, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    page.goto("reference/playing/")
    block = page.locator(".language-python:not(.doc-signature)").first
    block.locator("button").click()
    assert (
        page.evaluate("navigator.clipboard.readText()")
        == block.locator("code").inner_text().strip()
    )
    count = 0
    for address, seen in on_a_phone.items():
        assert ">>>" not in seen.text, address
        if address.startswith("reference"):  # test_docs.py runs the guides' own
            for code in seen.examples:
                exec(code, {})
                shown = "".join(re.findall(r"(?m)^# (.*\n)", f"{code}\n"))
                printed = capsys.readouterr().out
                assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), code
                count += 1
    assert count > 60


def test_a_page_shows_what_its_code_prints(on_a_phone, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    count = 0
    for source in PAGES:
        printed, by_chance = [], 0
        for kind, code in fences(source):
            if 'source="above"' in kind and 'result="text"' in kind:
                with mock.patch("os.urandom", wraps=os.urandom) as new_seed:
                    exec(with_snippets(code), {"__name__": "__main__"})
                text = capsys.readouterr().out.strip()
                if new_seed.called:  # the page shows another deal
                    by_chance += 1
                else:
                    printed.append(text)
        if printed or by_chance:
            address = source.relative_to(ROOT / "docs").with_suffix("").as_posix()
            shown = on_a_phone[f"{Path(address.removesuffix('index'))}/"].outputs
            assert [text for text in printed if text not in shown] == [], source
            assert len(list(filter(None, shown))) >= len(printed) + by_chance, source
            count += len(printed)
    assert count > 15


def test_copy_buttons_can_be_seen_and_cover_no_code(page):
    faults = """buttons => buttons.filter(button => {
        const code = button.closest("pre").querySelector("code");
        return button.getBoundingClientRect().left < code.getBoundingClientRect().right
            || getComputedStyle(button).color.startsWith("rgba")
    }).length"""
    for address, fewest in (("", 4), ("variants/", 14)):
        page.goto(address)
        buttons = page.locator(".md-code__button:visible")
        expect(buttons.nth(fewest - 1)).to_be_visible()
        assert buttons.evaluate_all(faults) == 0


DIM_TEXT = """(all, least) => {
    const canvas = document.createElement("canvas").getContext("2d");
    const light = (colours) => {  // of the colours painted over each other, as WCAG defines it
        for (canvas.fillStyle of colours) canvas.fillRect(0, 0, 1, 1);
        const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map(v => v / 255)
            .map(v => v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const behind = (box) =>
        box ? [...behind(box.parentElement), getComputedStyle(box).backgroundColor] : ["white"];
    return all.filter(box => {
        const ratio = light([...behind(box), getComputedStyle(box).color]) / light(behind(box));
        return Math.max(ratio, 1 / ratio) < least;
    }).map(box => box.outerHTML);
}"""


@pytest.mark.parametrize("page", [SEARCH | {"viewport": LAPTOP}], indirect=True)
@pytest.mark.parametrize(("scheme", "contrast"), [("light", 4.5), ("dark", 7)])
def test_highlighted_code_and_search_results_are_easy_to_read(page, scheme, contrast):
    page.emulate_media(color_scheme=scheme)
    for address in ("reference/scores/", "records/", "variants/"):
        page.goto(address)
        coloured = page.locator(".highlight code span")
        assert coloured.count() > 50
        assert coloured.evaluate_all(DIM_TEXT, contrast) == []
    page.locator(".md-search__input").press_sequentially("aces high")
    page.locator(".md-search-result__link:visible").first.hover()
    found = page.locator(".md-search-result mark:visible")
    expect(found.first).to_be_visible()
    assert found.evaluate_all(DIM_TEXT, contrast) == []


@pytest.mark.parametrize("page", [{"viewport": LAPTOP}], indirect=True)
def test_the_tab_key_skips_a_headings_link_unless_it_is_shown(page):
    page.goto("variants/")
    link = page.locator("#find-your-game .headerlink")
    page.locator("#find-your-game").locator("xpath=preceding::a[@class!='headerlink'][1]").focus()
    page.keyboard.press("Tab")
    expect(page.locator("#find-your-game ~ * a").first).to_be_focused()
    page.hover("#find-your-game")
    link.click()
    page.mouse.move(0, 0)
    expect(link).to_have_css("opacity", "1")
    assert page.url.endswith("#find-your-game")


def test_every_preset_shows_its_rules_and_every_field_its_default(page):
    page.goto("reference/variants/")
    for name, variant in bs.PRESETS.items():
        entry = page.locator(f'[id="badam_satti.{name.upper().replace("-", "_")}"] ~ .doc-contents')
        assert entry.locator("li").all_inner_texts() == bs.describe(variant).splitlines()
    assert page.locator('[id="badam_satti.CardPoints"] + div').inner_text().count("\n") < 9
    page.goto("variants/")
    rows = page.locator("#fields ~ div table").first.locator("tbody tr").all_inner_texts()
    defaults = {row.split()[0]: eval(row.split("Default: ")[1], vars(bs).copy()) for row in rows}
    assert list(defaults) == list(attrs.fields_dict(bs.Variant))
    assert bs.Variant(**defaults) == bs.CLASSIC


def test_the_studys_plots_agree_with_their_scale(page):
    page.goto("study/")
    for table in page.locator("article table").all():
        middles = "all => all.map(each => each.getBoundingClientRect()).map(b => b.x + b.width / 2)"
        labels = table.locator("th text")
        at = dict(zip(labels.all_text_contents(), labels.evaluate_all(middles), strict=True))
        fair = at.pop("fair share")
        (low, left), *_, (high, right) = ((float(tick), x) for tick, x in at.items())
        for row in table.locator("tbody tr").all():
            mean = float(row.locator("td").nth(1).inner_text().split()[0])
            dot = left + (mean - low) / (high - low) * (right - left)
            assert left < dot < right
            drawn = row.locator(".fair, circle").evaluate_all(middles)
            assert drawn == pytest.approx([fair, dot], abs=1)
    assert page.locator(".plot circle").count() == 20


def test_the_reference_shows_constructors_and_no_internals(on_a_phone):
    texts = (seen.text for address, seen in on_a_phone.items() if address.startswith("reference"))
    text = " ".join(" ".join(texts).split())
    assert re.findall(r"\b_[A-Za-z]\w*|\(_:|Recordable|attrs\.field", text) == []
    for words in (
        "Variant( *, ranks: Iterable[int] = ",
        "Pot(*, ante: int = 1, per_pass: int = 1, per_card: int = 1)",
        "Card(rank: int, suit: Suit, second_pack: bool = False)",
        "adjust: Iterable[int] | Mapping[str | int, int] | None = None",
        "SearchBot(*, budget: int = 24000",
        "Always true. Read-only",
        "Bases: BadamSattiError",
        "-> pyspiel.State",
        "change_players( sheet: Match | Scoreboard,",
    ):
        assert words in text


SEARCHES = {
    "aces high": "variants/#aces-high-above-the-king",
    "passing allowed": "variants/#passing-allowed-even-if-you-can-play",
    "play on for places": "variants/#play-on-for-places-second-third-and-last",
    "J Q K": "variants/#court-cards-j-q-k-cost-11-12-and-13",
    "court cards": "variants/#court-cards-j-q-k-cost-11-12-and-13",
    "apply_move()": "#badam_satti.apply_move",
    "loser deals": "matches/#choose-the-terms",
    "100 points": "matches/#choose-the-terms",
    "newcomer": "matches/#when-people-leave-or-join",
    "correct a score": "real-cards/#correct-a-score",
    "1.3": "changelog/#130",
    "2.0.0": "changelog/#200",
    "Finland": "variants/#find-your-game",
}


@pytest.mark.parametrize("page", [SEARCH | {"viewport": LAPTOP}], indirect=True)
def test_search_puts_first_what_people_ask_for(page):
    page.goto("")
    box, pages_found = page.locator(".md-search__input"), page.locator(".md-search-result__item")
    for words, address in SEARCHES.items():
        box.fill(words)
        box.press("End")  # the search waits for a key
        expect(pages_found.first.locator(f'a[href$="{address}"]')).to_be_visible(timeout=20_000)
        box.fill("")
        box.press("End")
        expect(pages_found).to_have_count(0)


@pytest.mark.parametrize("page", [SEARCH], indirect=True)
def test_on_a_phone_a_result_on_the_same_page_is_shown(page):
    page.goto("variants/")
    page.locator('.md-header__button[for="__search"]').click()
    page.locator(".md-search__input").press_sequentially("aces high", delay=30)
    page.locator('.md-search-result__link[href$="#aces-high-above-the-king"]').click()
    expect(page.locator("#__search")).not_to_be_checked()
    expect(page.locator("#aces-high-above-the-king")).to_be_in_viewport()


@pytest.mark.parametrize("page", [TOUCH | SEARCH], indirect=True)
@pytest.mark.parametrize("name", ["apply_move", "why_illegal", "start_match"])
def test_a_tap_on_a_result_goes_to_that_entry(page, name):
    page.goto("reference/playing/")
    page.locator('.md-header__button[for="__search"]').tap()
    page.locator(".md-search__input").press_sequentially(name, delay=30)
    page.wait_for_selector("body[data-md-scrolllock]", state="attached")
    page.locator(f'.md-search-result__link[href$="#badam_satti.{name}"]').tap()
    page.wait_for_timeout(1000)  # the search takes half a second to close
    assert 0 < page.locator(f'[id="badam_satti.{name}"]').bounding_box()["y"] < 150


def test_the_javascript_examples(page):
    page.goto("")
    for name in ("ui.md", "records.md"):
        page.add_script_tag(content=fences(ROOT / "docs" / name, "js")[0])
    seed, codes = 2**127 + 1, [card.code for card in bs.SEISES.pack]
    pack = page.evaluate("a => shuffled(...a)", [codes, str(seed)])
    state = bs.deal(bs.SEISES, players=4, seed=seed, dealer=1)
    assert state.hands[0] == bs.CardSet.parse(" ".join(pack[::4]))
    big = bs.Variant(two_packs=True)
    pack = page.evaluate("a => shuffled(...a)", [[card.code for card in big.pack], str(seed)])
    dealt = bs.deal(big, players=4, seed=seed, dealer=3).hands[0]
    assert dealt == bs.CardSet.parse(" ".join(pack[::4]))
    with pytest.raises(Error, match="pass a string or a BigInt"):
        page.evaluate("pack => shuffled(pack, 2 ** 53 + 2)", codes)
    picture = render.svg(bs.view(state, state.turn))
    page.evaluate(
        "svg => { const box = document.querySelector('article');"
        "box.innerHTML = svg; onCard(box, c => window.got = c) }",
        picture,
    )
    page.click(".bs-playable")
    assert page.evaluate("got") == "6D"
