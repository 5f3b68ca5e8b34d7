"""The playground's jobs that need a new visitor: loading, coming back, and a stopped clock."""

import itertools
import json
import re
import subprocess

import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

import badam_satti as bs
from docs._tools import hooks
from docs.playground import house
from docs.playground.words import words_in
from tests.site.conftest import LAPTOP, PHONE, TOUCH
from tests.site.playing import (
    CONTROLS,
    READY,
    assert_all_in_view,
    link,
    load,
    move,
    offered,
    open_every_panel,
    part,
    position,
    record,
    settle,
)

pytestmark = pytest.mark.browser


def make_the_bots_wait(page):
    page.clock.install()
    page.clock.pause_at(2**32)


def test_the_game_and_the_settings_outlast_a_reload_back_and_the_sites_keys(page):
    page.goto(link(preset="sjuan"))
    settle(page)
    page.select_option('[name="bot"]', "tips")
    move(page)
    before = record(page)
    for key in "pn":
        page.keyboard.press(key)
    assert page.url.endswith("/playground/")
    for leave in (page.reload, lambda: (page.goto("rules/"), page.go_back())):
        leave()
        assert record(page) == before
        assert [page.input_value(f'[name="{name}"]') for name in ("preset", "bot")] == [
            "sjuan",
            "tips",
        ]
    for answer, kept in (("dismiss", True), ("accept", False)):
        page.once("dialog", lambda dialog, answer=answer: getattr(dialog, answer)())
        page.get_by_role("button", name="Deal", exact=True).click()
        assert (record(page) == before) == kept


def test_two_tabs_keep_their_own_games(page):
    page.goto(link(preset="sjuan"))
    first = record(page)
    other = page.context.new_page()
    other.goto(link(preset="trex"))
    second = record(other)
    for tab, game in ((page, first), (other, second)):
        tab.reload()
        assert record(tab) == game
    other.close()
    later = page.context.new_page()
    later.goto("playground/")
    assert record(later) == second


def test_no_game_is_lost_when_two_tabs_are_closed(page):
    page.context.on("dialog", lambda dialog: dialog.accept())
    page.goto(link(preset="sjuan"))
    move(page)
    first = record(page)
    other = page.context.new_page()
    other.goto(link(preset="trex"))  # it starts from the first tab's game, and leaves that
    for _ in range(2):
        move(other)
    second = record(other)
    expect(part(page, "others").locator("button")).to_have_text([re.compile("Trex")])
    page.close()
    other.close()

    later = page.context.new_page()
    later.goto("playground/")
    assert record(later) == second
    expect(part(later, "warning")).to_contain_text("more unfinished games")
    open_every_panel(later)
    listed = part(later, "others").locator("button")
    for name, game in (("Sjuan", first), ("Trex", second)):
        expect(listed).to_have_text([re.compile(f"{name}.*moves: {len(game.history)}")])
        listed.click()
        assert record(later) == game
    part(later, "again").click()  # a game that you chose to leave is not kept
    settle(later)
    expect(listed).to_have_text([re.compile("Sjuan")])

    later.evaluate("""() => Object.keys(localStorage).filter(key => key.includes("unfinished"))
        .forEach(key => localStorage[key] = localStorage[key].replace("format", "x"))""")
    later.reload()
    game = record(later)
    open_every_panel(later)
    listed.click()
    expect(part(later, "load-says")).to_contain_text("damaged")
    assert (record(later), listed.count()) == (game, 0)


def test_a_reload_with_a_conflict_in_the_form_keeps_the_numbers_of_players(page):
    page.goto(link(players=12, two_packs=True, max_players=12))
    settle(page)
    open_every_panel(page)
    page.select_option('[name="wrap"]', "link")
    expect(part(page, "setup-says")).to_contain_text("cannot be played")
    page.reload()
    assert offered(page) == list(range(3, 13))
    expect(page.locator('[name="players"]')).to_have_value("12")
    expect(part(page, "setup-says")).to_contain_text("cannot be played")


def test_a_refusal_stays_while_the_bots_play(page):
    page.goto("playground/")
    settle(page)
    make_the_bots_wait(page)
    page.goto(link(seed=8))  # a bot leads
    expect(page.locator("#game")).to_have_attribute("data-phase", "bots")
    with pytest.raises(bs.IllegalMoveError) as caught:
        bs.resign(bs.deal(bs.CLASSIC, players=4, seed=8), 0)
    part(page, "resign").click()
    refusal = page.get_by_text(caught.value.text())
    expect(refusal).to_be_in_viewport()
    page.clock.resume()
    assert settle(page) == "yours"
    expect(refusal).to_be_in_viewport()
    move(page)
    expect(refusal).to_have_count(0)


def test_the_notice_of_a_damaged_save_is_in_view(page):
    page.goto("")
    page.evaluate("""localStorage.setItem("badam-satti /playground/", '{"record": "{"}')""")
    page.goto("playground/")
    game = record(page)
    assert (game.variant, game.history, game.turn) == (bs.CLASSIC, (), 0)
    expect(part(page, "warning")).to_have_text(words_in("en")["bad_save"])
    for size in (LAPTOP, PHONE):
        page.set_viewport_size(size)
        expect(page.get_by_text("is damaged")).to_be_in_viewport(ratio=0.99)


def test_a_player_with_the_block_is_told_why_they_are_skipped(page):
    page.goto("playground/")
    load(page, position(bs.RUTER_SJU, lambda now: bs.legal_moves(bs.view(now, 0)) == (bs.PASS,)))
    make_the_bots_wait(page)
    part(page, "pass").click()
    expect(part(page, "notice")).to_contain_text("You miss your turns until")


def test_resigning_shows_the_result_with_no_wait_for_the_bots(page):
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    page.goto("playground/")
    settle(page)
    part(page, "resign").click()
    with pytest.raises(bs.IllegalMoveError) as caught:
        bs.resign(record(page), 0)
    expect(part(page, "status")).to_have_text(caught.value.text())
    assert asked == []
    page.select_option('[name="bot"]', "search")
    settle(page)
    make_the_bots_wait(page)
    page.locator(".bs-playable").click()
    expect(page.locator("#game")).to_have_attribute("data-phase", "bots")
    part(page, "resign").click()
    expect(part(page, "status")).to_contain_text("You are in place 4 of 4", timeout=30_000)
    expect(part(page, "resign")).to_have_attribute("aria-disabled", "true")
    part(page, "again").click()
    expect(part(page, "score")).to_be_empty()
    assert asked == ["Do you want to resign this game?"]


@pytest.mark.parametrize("page", [TOUCH | {"reduced_motion": "reduce"}], indirect=True)
def test_a_big_table_with_two_packs_on_a_phone(page):
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("playground/")
    settle(page)
    page.select_option('[name="preset"]', label="Two packs, up to 16 players")
    page.get_by_text("The chance that each bot").tap()
    for players, language in zip((4, 16, 9, 12), bs.LANGUAGES, strict=True):
        part(page, "language").select_option(language)
        settle(page)
        page.select_option('[name="players"]', str(players))
        page.fill('[name="seed"]', "3")
        part(page, "setup").locator("button").tap()
        first = bs.deal(house.BIG_TABLE, players=players, seed=3)
        assert bs.replay(record(page))[0] == first
        expect(part(page, "odds").locator("tr").first.locator("th")).to_have_count(players)
        expect(part(page, "odds-note")).to_contain_text(words_in(language)["both_hidden"])
        assert_all_in_view(page)
        cards = page.locator(".bs-held, .bs-playable").all()
        assert len(cards) == record(page).hand_sizes[0]
        assert min(card.bounding_box()["width"] for card in cards) >= 36
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    places, shared = page.evaluate(CONTROLS), part(page, "link").input_value()
    while settle(page) == "yours":
        assert page.evaluate(CONTROLS) == places
        part(page, "hint").tap()
        settle(page)
        expect(part(page, "status")).not_to_have_class("bad")
        page.wait_for_timeout(350)  # or two moves would count as a double tap
        playable = page.locator(".bs-playable")
        (playable.last if playable.count() else part(page, "pass")).tap()
    end = record(page)
    assert end.is_over
    expect(part(page, "score")).to_contain_text(words_in("gu")["bot"].format(number=11))
    page.reload()
    assert record(page) == end
    page.goto(shared)
    assert bs.replay(record(page))[0] == first
    part(page, "language").select_option("en")
    load(page, end)
    assert record(page) == end


def test_a_failed_download_is_named_and_can_be_tried_again(page, faults):
    """Each try gets past the file that failed before, and the last one starts the game."""
    for file, fault, words in [
        ("worker.js", "missing", "worker.js did not arrive"),
        ("pyodide.asm.wasm", "cut", "pyodide.asm.wasm did not arrive in full"),
        ("attrs.zip", "missing", "attrs.zip gave error 404"),
    ]:
        faults[file] = fault
        page.goto("playground/") if file == "worker.js" else part(page, "retry").click()
        assert settle(page) == "failed"
        expect(part(page, "status")).to_contain_text(words)
        faults.clear()
    part(page, "retry").click()
    assert settle(page) == "yours"


def wait_until_it_is_called_slow(page):
    while "Try again" not in (said := part(page, "messages").inner_text()):
        page.wait_for_timeout(500)
        page.clock.fast_forward(31_000)
    assert "You can keep waiting" in said
    assert "connection" not in said


def test_a_slow_start_is_waited_for(page):
    held = []
    page.clock.install()
    page.context.route("**/playground.zip", lambda route: held.append(route))
    page.goto("playground/")
    while not held:
        page.wait_for_timeout(100)
    wait_until_it_is_called_slow(page)
    held[0].continue_()
    assert settle(page) == "yours"
    expect(part(page, "retry")).to_be_hidden()


def test_a_download_that_has_stopped_can_be_tried_again(page, faults):
    page.clock.install()
    faults["python_stdlib.zip"] = "stalled"
    with page.context.expect_event("response", lambda got: got.url.endswith("python_stdlib.zip")):
        page.goto("playground/")
    faults.clear()
    wait_until_it_is_called_slow(page)
    part(page, "retry").dispatch_event("click")
    assert settle(page) == "yours"
    assert sum("/playground/" in worker.url for worker in page.workers) == 1


def test_the_cdn_route_against_a_stand_in(page, folder, tmp_path):
    cdn, asked = hooks.pyodide_address(tmp_path, installed=tmp_path / "absent"), []

    def stand_in(route):
        asked.append(route.request.url.removeprefix(cdn))
        route.fulfill(
            path=hooks.INSTALLED / asked[-1], headers={"Access-Control-Allow-Origin": "*"}
        )

    runtime = json.loads((folder / "playground/runtime.json").read_text()) | {"pyodide": cdn}
    page.context.route("**/runtime.json", lambda route: route.fulfill(json=runtime))
    page.context.route(f"{cdn}*", stand_in)
    page.goto("playground/")
    assert (settle(page), set(asked)) == ("yours", set(hooks.RUNTIME))


PLAY_ON = f"""(async () => {{
    const part = (name) => document.querySelector(`[data-part="${{name}}"]`);
    for (let tries = 0; tries < 3000; tries++) {{
        await new Promise((resolve) => setTimeout(resolve, 50));
        const phase = document.querySelector('{READY}')?.dataset.phase;
        if (phase === "over") return part("record").value;
        if (phase === "failed") break;
        const target = document.querySelector(".bs-playable") ?? part("pass");
        if (phase) target.dispatchEvent(new MouseEvent("click", {{ bubbles: true }}));
    }}
    return part("status").textContent;
}})()"""


def test_a_game_in_firefox(site, tmp_path):
    """Playwright drives only its own build, so this speaks WebDriver BiDi to Debian's."""
    settings = {"network.dns.disabled": True, "ui.prefersReducedMotion": 1}
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in settings.items())
    (tmp_path / "user.js").write_text("".join(lines))
    command = ["firefox-esr", "--headless", "--profile", tmp_path, "--remote-debugging-port=0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as firefox:
        try:
            address = next(line.split()[-1] for line in firefox.stderr if "BiDi listening" in line)
            with connect(f"{address}/session", proxy=None) as socket:
                numbers = itertools.count()

                def call(method, **params):
                    socket.send(
                        json.dumps({"id": next(numbers), "method": method, "params": params})
                    )
                    return json.loads(socket.recv(200))["result"]

                call("session.new", capabilities={})
                tab = {"context": call("browsingContext.create", type="tab")["context"]}
                call("browsingContext.navigate", **tab, url=f"{site}playground/", wait="complete")
                done = call("script.evaluate", expression=PLAY_ON, target=tab, awaitPromise=True)
        finally:
            firefox.terminate()
    assert bs.loads(done["result"]["value"]).is_over
