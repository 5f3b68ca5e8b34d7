"""A stranger's jobs on the docs pages."""

import doctest
import re
import subprocess
import sys
from html import unescape
from urllib.parse import unquote, urljoin, urlsplit

import attrs
import pytest
from playwright.sync_api import Error, expect

import badam_satti as bs
from badam_satti import render
from tests.site.conftest import LAPTOP, TOUCH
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


def test_every_page_and_every_table_fits_a_phone(page, folder):
    misfits = """() => [
        document.documentElement.scrollWidth > innerWidth && "the page",
        ...[...document.querySelectorAll(".md-typeset__scrollwrap")]
            .filter(table => table.scrollWidth > table.clientWidth).map(table => table.innerText),
        ...[...document.querySelectorAll("td code")]
            .filter(code => /^[\\w.]+$/.test(code.innerText) && code.getClientRects().length > 1)
            .map(code => code.innerText),
    ].filter(Boolean).map(text => text.slice(0, 60))"""
    found = {address: (page.goto(address), page.evaluate(misfits))[1] for address in pages(folder)}
    assert {address: wrong for address, wrong in found.items() if wrong} == {}


def test_the_wheel_installs_by_the_command_on_the_home_page(page, site, tmp_path):
    page.goto("")
    page.locator("pre", has_text=".whl").locator("button").click()
    pip, install, address = page.evaluate("navigator.clipboard.readText()").split()
    assert address.startswith(site)
    command = [
        sys.executable,
        "-m",
        pip,
        install,
        "--no-deps",
        "--no-index",
        "-t",
        tmp_path,
        address,
    ]
    subprocess.run(command, check=True)
    assert (tmp_path / "badam_satti/py.typed").exists()


def test_what_the_copy_button_takes_runs_and_prints(page, folder, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    page.goto("reference/playing/")
    block = page.locator(".language-python:not(.doc-signature)").first
    block.locator("button").click()
    assert (
        page.evaluate("navigator.clipboard.readText()")
        == block.locator("code").inner_text().strip()
    )
    count = 0
    for address in pages(folder):
        page.goto(address)
        assert ">>>" not in page.inner_text("article"), address
        if address.startswith("reference"):  # test_docs.py runs the guides' own
            for code in page.locator(".language-python:not(.doc-signature) code").all_inner_texts():
                exec(code, {})
                shown = "".join(re.findall(r"(?m)^# (.*\n)", f"{code}\n"))
                printed = capsys.readouterr().out
                assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), code
                count += 1
    assert count > 60


def test_a_page_shows_what_its_code_prints(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    count = 0
    for source in PAGES:
        printed = []
        for kind, code in fences(source):
            if 'source="above"' in kind and 'result="text"' in kind:
                exec(with_snippets(code), {"__name__": "__main__"})
                printed.append(capsys.readouterr().out.strip())
        if printed:
            address = source.relative_to(ROOT / "docs").with_suffix("").as_posix()
            page.goto(f"./{address.removesuffix('index')}")
            shown = [
                text.strip() for text in page.locator(".language-text code").all_text_contents()
            ]
            assert [text for text in printed if text not in shown] == [], source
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


def test_the_reference_shows_constructors_and_no_internals(page, folder):
    text = ""
    for address in pages(folder):
        if address.startswith("reference"):
            page.goto(address)
            text += " ".join(page.inner_text("article").split())
    assert re.findall(r"\b_[A-Za-z]\w*|\(_:|Recordable|attrs\.field", text) == []
    for words in (
        "Variant( *, ranks: Iterable[int] = ",
        "Pot(*, ante: int = 1, per_pass: int = 1, per_card: int = 1)",
        "Card(rank: int, suit: Suit)",
        "SearchBot(*, budget: int = 24000",
        "Always true. Read-only",
        "Bases: BadamSattiError",
        "-> pyspiel.State",
    ):
        assert words in text


@pytest.mark.parametrize(
    ("words", "address"),
    [
        ("aces high", "variants/#aces-high-above-the-king"),
        ("passing allowed", "variants/#passing-allowed-even-if-you-can-play"),
        ("play on for places", "variants/#play-on-for-places-second-third-and-last"),
        ("J Q K", "variants/#court-cards-j-q-k-cost-11-12-and-13"),
        ("court cards", "variants/#court-cards-j-q-k-cost-11-12-and-13"),
        ("apply_move()", "#badam_satti.apply_move"),
        ("Finland", "variants/#find-your-game"),
    ],
)
def test_search_finds_what_people_ask_for(page, words, address):
    page.set_viewport_size(LAPTOP)
    page.goto("")
    page.locator(".md-search__input").press_sequentially(words, delay=30)
    expect(page.locator(f'.md-search-result__link[href$="{address}"]')).to_be_visible(
        timeout=20_000
    )


def test_on_a_phone_a_result_on_the_same_page_is_shown(page):
    page.goto("variants/")
    page.locator('.md-header__button[for="__search"]').click()
    page.locator(".md-search__input").press_sequentially("aces high", delay=30)
    page.locator('.md-search-result__link[href$="#aces-high-above-the-king"]').click()
    expect(page.locator("#__search")).not_to_be_checked()
    expect(page.locator("#aces-high-above-the-king")).to_be_in_viewport()


@pytest.mark.parametrize("page", [TOUCH], indirect=True)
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
