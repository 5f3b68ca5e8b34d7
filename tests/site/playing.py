"""What the tests of the playground do to its page."""

import json
from urllib.parse import urlencode

from playwright.sync_api import expect

import badam_satti as bs
from badam_satti import bots
from tests.site.conftest import LAPTOP, PHONE

READY = '#game[aria-busy="false"]:not([data-phase="bots"])'
STORE = "badam-satti /playground/"


def part(page, name):
    return page.locator(f'[data-part="{name}"]')


def settle(page):
    """Wait until the page needs the person, and say why."""
    # This looks at every frame. Waiting for a selector looks only twice a second.
    phase = "ready => !location.hash && document.querySelector(ready)?.dataset.phase"
    return page.wait_for_function(phase, arg=READY).json_value()


def record(page):
    """The game on the table, as the tab has saved it."""
    assert settle(page) != "failed", part(page, "status").inner_text()
    return bs.loads(page.evaluate("key => JSON.parse(sessionStorage[key]).record", STORE))


def copied(page, name):
    settle(page)
    page.locator(f'[data-copies="{name}"]').click()
    expect(page.locator(f'[data-copies="{name}"] + span')).to_have_text("Copied.")
    return page.evaluate("navigator.clipboard.readText()")


def offered(page):
    """The numbers of players in the list."""
    settle(page)
    return [int(text) for text in page.locator('[name="players"] option').all_text_contents()]


def link(seed=1, players=4, **rules):
    return "playground/#" + urlencode(
        {"rules": json.dumps(rules), "players": players, "seed": seed}
    )


def move(page):
    settle(page)
    playable = page.locator(".bs-playable")
    (playable.first if playable.count() else part(page, "pass")).click()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def load(page, state):
    settle(page)
    page.get_by_text("Share, save or load").click()
    part(page, "pasted").fill(bs.dumps(state))
    part(page, "load").click()
    assert record(page).variant == state.variant


def position(variant, wanted):
    """The first position, in games between bots, for which `wanted(position)` is true."""
    ends = (
        bots.play_game(bs.deal(variant, players=4, seed=seed), [bots.tips_bot] * 4, seed=1)
        for seed in range(100)
    )
    return next(state for end in ends for state in bs.replay(end) if wanted(state))


def assert_all_in_view(page):
    for size in (LAPTOP, PHONE):
        page.set_viewport_size(size)
        page.evaluate("scrollTo(0, 0)")
        for name in ("aim", "language", "board", "status", "pass", "hint", "undo"):
            expect(part(page, name)).to_be_in_viewport(ratio=0.99)
    heights = "texts => texts.map(t => t.getAttribute('font-size') * t.getScreenCTM().a)"
    assert min(page.locator(".bs-seat text").evaluate_all(heights)) >= 12


CONTROLS = """() => [...document.querySelectorAll(".above label, .controls > *, summary")]
    .filter(each => each.checkVisibility() && !each.matches('[data-part="mistakes"], span'))
    .map(each => each.getBoundingClientRect())
    .map(box => [box.x, box.y + scrollY].map(Math.round))"""


def open_every_panel(page):
    page.locator("#game details").evaluate_all("all => all.forEach(each => each.open = true)")
