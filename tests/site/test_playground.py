"""A player's jobs in the playground."""

import itertools
import json
import re
import subprocess
from urllib.parse import parse_qs, urlencode, urlsplit

import attrs
import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

import badam_satti as bs
from badam_satti import bots
from docs._tools import hooks
from tests.helpers import finished
from tests.site.conftest import LAPTOP, PHONE

pytestmark = pytest.mark.browser

READY = '#game[aria-busy="false"]:not([data-phase="bots"])'


def part(page, name):
    return page.locator(f'[data-part="{name}"]')


def settle(page):
    """Wait until the page needs the person, and say why."""
    return page.wait_for_selector(READY).get_attribute("data-phase")


def record(page):
    settle(page)
    return bs.loads(part(page, "record").input_value())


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


def test_a_whole_game_by_clicking(page):
    page.goto("playground/")
    first = record(page)
    assert (first.turn, page.locator(".bs-card").count()) == (0, 13)
    assert_all_in_view(page)

    page.locator(".bs-held").first.click()
    expect(part(page, "status")).to_have_text("The game must open with 7♥.")
    part(page, "hint").click()
    expect(part(page, "status")).to_contain_text("Play 7♥")
    page.get_by_text("The chance that each bot").click()
    expect(part(page, "odds").locator("tr")).to_have_count(1 + 39)
    move(page)
    assert record(page) != first
    part(page, "undo").click()
    assert record(page) == first

    while settle(page) == "yours":
        move(page)
    winner = bs.score(record(page)).winner
    expect(part(page, "status")).to_contain_text(f"Bot {winner} won." if winner else "You won.")
    expect(part(page, "review")).to_contain_text("stuck")
    part(page, "mistakes").click()
    expect(part(page, "lessons")).to_contain_text(
        re.compile("better than|clear mistake"), timeout=90_000
    )
    part(page, "again").click()
    assert bs.replay(record(page))[0] != first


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


def test_the_focus_stays_where_it_was_put(page):
    page.goto(link(preset="shichinarabe", players=8))
    settle(page)
    page.select_option('[name="bot"]', "search")
    assert_all_in_view(page)
    page.locator(".bs-held").last.focus()
    held = page.evaluate("document.activeElement.dataset.card")
    part(page, "pass").evaluate("button => button.click()")
    settle(page)
    assert page.evaluate("document.activeElement.dataset.card") == held
    part(page, "pass").focus()
    page.keyboard.press("Enter")
    part(page, "undo").focus()
    settle(page)
    expect(part(page, "undo")).to_be_focused()
    while settle(page) == "yours":
        playable = page.locator(".bs-playable")
        (playable.first if playable.count() else part(page, "pass")).focus()
        page.keyboard.press("Enter")
        settle(page)
        assert page.evaluate("document.activeElement.matches('#game :focus-visible')")
    assert record(page).is_over


CONTROLS = """() => [...document.querySelectorAll(".above label, .controls > *, summary")]
    .filter(each => each.checkVisibility() && !each.matches('[data-part="mistakes"], span'))
    .map(each => each.getBoundingClientRect())
    .map(box => [box.x, box.y + scrollY].map(Math.round))"""


@pytest.mark.parametrize("page", [{"viewport": LAPTOP}, {"viewport": PHONE}], indirect=True)
def test_no_control_moves_and_the_click_after_a_game_acts(page):
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(link(preset="sjuan", seed=2))
    settle(page)
    places = page.evaluate(CONTROLS)
    assert len(places) > 10
    for _ in range(8):
        part(page, "hint").click()
        move(page)
        settle(page)
        assert page.evaluate(CONTROLS) == places
    for name in ("undo", "again"):
        part(page, "resign").click()
        assert settle(page) == "over"
        assert page.evaluate(CONTROLS) == places
        part(page, name).click(delay=100)  # a person holds the button down for a moment
        assert settle(page) == "yours"
        move(page)
        settle(page)


def test_a_new_game_puts_the_focus_in_the_hand(page):
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("playground/")
    move(page)
    settle(page)
    part(page, "resign").click()
    page.locator("summary", has_text="House rules").click()
    for control in (
        button(page, "New game"),
        page.locator('[name="pass_limit"]'),
        page.locator('[name="seed"]'),
        button(page, "Deal"),
        button(page, "Play these rules"),
    ):
        before = record(page)
        control.press("Enter")
        assert record(page) != before
        expect(page.locator(":is(.bs-held, .bs-playable):focus")).to_be_in_viewport(ratio=0.99)


def copied_link(page):
    settle(page)
    page.locator('[data-copies="link"]').click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    query = parse_qs(urlsplit(page.evaluate("navigator.clipboard.readText()")).fragment)
    return bs.parse_rules(query["rules"][0]), query["players"], query.get("seed")


def test_what_is_shown_is_true_of_what_it_stands_beside(page):
    page.goto(link(seed=5))
    settle(page)
    page.get_by_text("Share, save or load").click()
    assert copied_link(page) == (bs.CLASSIC, ["4"], ["5"])
    page.select_option('[name="preset"]', "sjuan")
    page.select_option('[name="players"]', "5")
    assert copied_link(page) == (bs.SJUAN, ["5"], None)
    expect(part(page, "setup-says")).to_contain_text("for your next game")

    page.fill('[name="seed"]', "lucky")
    expect(page.get_by_text("Copied.")).to_have_count(0)
    for name in ("Deal", "New game"):
        button(page, name).click()
    expect(page.get_by_text("Type a whole number")).to_have_count(2)
    page.fill('[name="seed"]', "9")
    expect(page.get_by_text("Type a whole number")).to_have_count(0)

    button(page, "New game").click()
    assert bs.replay(record(page))[0] == bs.deal(bs.SJUAN, players=5, seed=9)
    expect(part(page, "setup-says")).to_contain_text("deal number 9.")
    button(page, "New game").click()
    _, _, (seed,) = copied_link(page)
    assert bs.replay(record(page))[0] == bs.deal(bs.SJUAN, players=5, seed=int(seed))
    expect(part(page, "setup-says")).to_contain_text(f"deal number {seed}.")
    expect(page.locator('[name="seed"]')).to_have_value("")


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


def test_the_notice_of_a_damaged_save_is_in_view(page):
    page.goto("")
    page.evaluate("""localStorage.setItem("badam-satti /playground/", '{"record": "{"}')""")
    page.goto("playground/")
    assert settle(page) == "yours"
    for size in (LAPTOP, PHONE):
        page.set_viewport_size(size)
        expect(page.get_by_text("is damaged")).to_be_in_viewport(ratio=0.99)


def test_the_hint_names_the_button_that_ends_an_extra_turn(page):
    page.goto("playground/")
    stuck = position(
        bs.SJUAN,
        lambda now: now.turn == 0 and now.is_extra_turn and bs.legal_moves(now) == (bs.PASS,),
    )
    load(page, stuck)
    label = part(page, "pass").inner_text()
    expect(part(page, "status")).to_contain_text(re.compile(f"^{label}"))
    part(page, "hint").click()
    settle(page)
    expect(part(page, "status")).to_contain_text(re.compile(f"^{label}"))


def test_a_player_with_the_block_is_told_why_they_are_skipped(page):
    page.goto("playground/")
    load(page, position(bs.RUTER_SJU, lambda now: bs.legal_moves(bs.view(now, 0)) == (bs.PASS,)))
    page.clock.install()
    page.clock.pause_at(2**32)  # so that the bots wait
    part(page, "pass").click()
    expect(part(page, "notice")).to_contain_text("You miss your turns until")


def test_a_double_click_is_one_move_and_elimination_is_announced(page):
    page.goto(link(preset="shichinarabe", pass_limit=2))
    settle(page)
    part(page, "pass").dblclick(delay=150)
    assert record(page).passes_left[0] == 1
    expect(part(page, "status")).not_to_have_class("bad")
    expect(page.locator('[data-seat="0"]')).to_contain_text("1 pass left")
    while settle(page) == "yours" and not record(page).eliminated:
        move(page)
    expect(part(page, "notice")).to_contain_text("got eliminated")


@pytest.mark.parametrize(
    ("preset", "look", "words"),
    [("sjuan", "give", "Give Bot 1 a card"), ("pai-qi", "discard", "Discard a card, face down")],
)
def test_nobody_gives_or_discards_by_mistake(page, preset, look, words):
    page.goto(link(preset=preset, seed=2))
    while record(page).step is bs.Step.PLAY:
        move(page)
    expect(part(page, "board")).to_contain_text(words)
    expect(part(page, "status")).to_contain_text("stuck")
    assert page.locator(f".bs-{look}").count() == record(page).hand_sizes[0]
    assert_all_in_view(page)
    move(page)
    seen = bs.view(record(page), 0)
    told = [turn.text(["You", "Bot 1", "Bot 2", "Bot 3"], past=True) for turn in seen.history]
    assert part(page, "moves").locator("li").all_text_contents() == told


def test_a_record_is_copied_fresh_and_bad_input_loses_nothing(page):
    page.goto("playground/")
    settle(page)
    page.get_by_text("Share, save or load").click()
    part(page, "record").focus()
    move(page)
    now = record(page)
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    part(page, "pasted").fill('{"format": "<img src=x>"}')
    part(page, "load").click()
    expect(part(page, "load-says")).to_contain_text(re.compile("game has not changed.*<img src=x>"))
    expect(part(page, "load-says")).to_be_in_viewport()
    page.locator('[data-copies="record"]').click()
    assert bs.loads(page.evaluate("navigator.clipboard.readText()")) == now == record(page)
    assert asked == []
    end = finished(bs.CINQUILLO, players=2)
    part(page, "pasted").fill(bs.dumps(end))
    expect(part(page, "load-says")).to_be_empty()
    part(page, "load").click()
    assert (record(page), len(asked)) == (end, 1)
    assert [page.input_value(f'[name="{name}"]') for name in ("preset", "players")] == [
        "cinquillo",
        "2",
    ]
    page.fill('[name="seed"]', "lucky")
    page.get_by_role("button", name="Deal", exact=True).click()
    expect(part(page, "setup-says")).to_contain_text("Type a whole number")


def test_house_rules_are_marked_played_written_down_and_shared(page):
    page.goto("playground/")
    settle(page)
    page.locator("summary", has_text="House rules").click()
    for name, variant in bs.PRESETS.items():
        page.select_option('[name="preset"]', name)
        settle(page)
        names = {}
        exec(part(page, "python").input_value(), names)
        assert names["rules"] == bs.parse_rules(part(page, "toml").input_value()) == variant
    page.select_option('[name="preset"]', label="Sjuan (Sweden)")
    page.fill('[name="pass_limit"]', "3")
    expect(part(page, "house-says")).to_contain_text("“Pass limit”")
    marked = page.locator('[aria-invalid="true"]').evaluate_all("all => all.map(each => each.name)")
    assert marked == ["pass_limit", "on_pass"]
    page.fill('[name="pass_limit"]', "")
    page.select_option('[name="scoring"]', label="Pot")
    page.fill('[name="per_card"]', "0")
    page.get_by_role("button", name="Play these rules").click()
    start = bs.replay(record(page))[0]
    assert start.variant == attrs.evolve(bs.SJUAN, scoring=bs.Pot(per_card=0))
    shared = part(page, "link").input_value()
    page.goto(link(preset="<img src=x onerror=alert(1)>"))
    expect(part(page, "warning")).to_contain_text(re.compile("link is damaged.*<img src=x"))
    assert (page.locator("#game img").count(), bs.replay(record(page))[0]) == (0, start)
    page.evaluate("localStorage.clear(), sessionStorage.clear()")
    page.goto("")
    page.goto(shared)
    assert bs.replay(record(page))[0] == start


def test_a_fault_in_the_form_is_told_in_the_librarys_words(page):
    page.goto("playground/")
    settle(page)
    page.locator("summary", has_text="House rules").click()
    for name, value in [("end", "play_out"), ("on_pass", "draw"), ("max_players", "many")]:
        page.select_option('[name="preset"]', "ristiseiska")
        control = page.locator(f'[name="{name}"]')
        (control.fill if name == "max_players" else control.select_option)(value)
        with pytest.raises(bs.BadamSattiError) as caught:
            bs.parse_rules({"preset": "ristiseiska", name: value})
        expect(part(page, "house-says")).to_have_text(caught.value.text())
        expect(control).to_have_attribute("aria-invalid", "true")
        button(page, "Play these rules").click()
        assert record(page).variant == bs.CLASSIC
        expect(part(page, "house-says")).to_have_text(caught.value.text())


def test_a_game_for_two_with_a_stock(page):
    page.goto("playground/")
    settle(page)
    page.select_option('[name="preset"]', "cinquillo-stock")
    expect(page.locator('[name="players"] option')).to_have_text(["2", "3"])
    expect(page.locator('[name="hand_size"]')).to_have_value("10")
    page.select_option('[name="players"]', "2")
    page.fill('[name="seed"]', "1")
    button(page, "Deal").click()
    while bs.legal_moves(record(page)) != (bs.PASS,):
        move(page)
    assert_all_in_view(page)
    expect(part(page, "status")).to_contain_text("draw a card")
    top = record(page).stock[0]
    move(page)
    game = record(page)
    page.reload()
    assert record(page) == game
    expect(part(page, "recent")).to_contain_text(f"drew {top}")
    hand = page.locator(".bs-held, .bs-playable").evaluate_all(
        "all => all.map(c => c.dataset.card)"
    )
    assert set(map(bs.Card.parse, hand)) == set(game.hands[0]) >= {top}
    while settle(page) == "yours":
        move(page)
    expect(part(page, "status")).to_contain_text("won")


@pytest.mark.parametrize(
    ("file", "fault", "words"),
    [
        ("attrs.zip", "missing", "attrs.zip gave error 404"),
        ("worker.js", "missing", "worker.js did not arrive"),
        ("pyodide.asm.wasm", "cut", "pyodide.asm.wasm did not arrive in full"),
        ("python_stdlib.zip", "stalled", "has stopped"),
    ],
)
def test_a_failed_download_is_named_and_can_be_tried_again(page, faults, file, fault, words):
    faults[file] = fault
    page.clock.install()
    page.goto("playground/")
    while fault == "stalled" and not page.locator(READY).count():
        page.wait_for_timeout(500)
        page.clock.fast_forward(31_000)
    assert settle(page) == "failed"
    expect(part(page, "status")).to_contain_text(words)
    faults.clear()
    part(page, "retry").click()
    assert settle(page) == "yours"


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
