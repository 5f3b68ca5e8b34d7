"""A player's jobs in the playground. These tests share one page, as Python takes long to load."""

import re
from urllib.parse import parse_qs, urlsplit

import attrs
import pytest
from playwright.sync_api import expect

import badam_satti as bs
from badam_satti import bots
from docs.playground import house
from docs.playground.words import words_in
from tests.helpers import finished
from tests.site.conftest import LAPTOP, PHONE, visit
from tests.site.playing import (
    CONTROLS,
    assert_all_in_view,
    button,
    copied,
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
from tests.site.test_table import faults
from tests.words.pseudo import english_in

pytestmark = pytest.mark.browser

CODES = "cards => cards.map((card) => card.dataset.card)"
UNCOVERED = """it => {
    const { left, top, bottom } = it.getBoundingClientRect();
    return [top + 2, bottom - 2].every((y) => document.elementFromPoint(left + 9, y) === it);
}"""


@pytest.fixture(scope="module")
def shared(browser, site):
    with visit(browser, site) as (page, problems):
        asked = []
        page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
        page.goto("playground/")
        yield page, problems, asked


@pytest.fixture
def page(shared):
    """The shared page, put back as a new visitor finds it."""
    page, problems, asked = shared
    page.set_viewport_size(PHONE)
    settle(page)
    page.goto(link(seed=2))
    settle(page)
    page.locator("#game details").evaluate_all("all => all.forEach(each => each.open = false)")
    part(page, "pasted").evaluate("box => box.value = ''")
    page.select_option('[name="bot"]', "heuristic")
    if part(page, "language").input_value() != "en":
        part(page, "language").select_option("en")
    settle(page)
    asked.clear()
    yield page
    found, problems[:] = problems.copy(), []
    assert found == []


@pytest.fixture
def asked(shared):
    """The questions that the page has asked in this test. Each got the answer "OK"."""
    return shared[2]


def test_a_whole_game_by_clicking(page):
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
    findings = bots.review(record(page)).text(["Player", "Bot 1", "Bot 2", "Bot 3"])
    assert "stuck" in findings
    expect(part(page, "review").locator("li")).to_have_text(findings.splitlines())
    part(page, "mistakes").click()
    expect(part(page, "lessons").locator("li").first).to_contain_text(
        re.compile("better than|clear mistake"), timeout=90_000
    )
    part(page, "again").click()
    assert bs.replay(record(page))[0] != first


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


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
def test_no_control_moves_and_the_click_after_a_game_acts(page, size):
    page.set_viewport_size(size)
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
    query = parse_qs(urlsplit(copied(page, "link")).fragment)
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
    expect(page.locator('[name="seed"]')).to_have_value("")
    move(page)
    settle(page)
    part(page, "resign").click()
    expect(part(page, "setup-says")).to_contain_text(f"deal number {seed}.")


def test_what_gives_away_the_hands_is_shown_only_when_you_copy_it(page):
    open_every_panel(page)
    part(page, "again").click()
    game = record(page)
    for name in ("link", "record"):
        expect(part(page, name)).to_have_value("")
    assert not re.search(r"\d{6}", page.locator("#game").inner_text())
    assert bs.loads(copied(page, "record")) == game
    assert copied(page, "link") == part(page, "link").input_value()
    move(page)
    settle(page)
    expect(part(page, "record")).to_have_value("")
    part(page, "again").click()
    settle(page)
    expect(part(page, "link")).to_have_value("")


def test_a_link_brings_its_opponents(page):
    open_every_panel(page)
    page.select_option('[name="bot"]', "random")
    shared = copied(page, "link")
    page.select_option('[name="bot"]', "tips")
    for address, opponents in ((shared.replace("random", "x"), "tips"), (shared, "random")):
        page.goto(address)
        settle(page)
        expect(page.locator('[name="bot"]')).to_have_value(opponents)


@pytest.mark.parametrize("size", [LAPTOP, PHONE, {"width": 360, "height": 560}])
def test_the_message_for_a_link_that_was_cut_short_is_in_view(page, size):
    page.set_viewport_size(size)
    page.goto(link(players=12, two_packs=True, max_players=12))
    open_every_panel(page)
    page.goto(copied(page, "link")[:-9])
    expect(part(page, "warning")).to_have_text(words_in("en")["bad_link"])
    assert part(page, "warning").evaluate(UNCOVERED)


def test_ticking_two_packs_offers_a_big_table(page):
    open_every_panel(page)
    page.select_option('[name="preset"]', "cheettukali")
    assert offered(page) == [4, 5, 6]
    page.check('[name="two_packs"]')
    assert offered(page) == list(range(4, 17))
    page.uncheck('[name="two_packs"]')
    assert offered(page) == [4, 5, 6]
    page.check('[name="two_packs"]')
    page.select_option('[name="players"]', "12")
    button(page, "Play these rules").click()
    assert (record(page).players, record(page).variant.two_packs) == (12, True)


@pytest.mark.parametrize("players", [8, 12, 16])
def test_the_score_of_a_big_table_is_whole(page, players):
    page.goto(link(players=players, two_packs=True, max_players=16))
    move(page)
    settle(page)
    part(page, "resign").click()
    rows = part(page, "score").locator("tr")
    expect(rows).to_have_count(1 + players)
    expect(rows.last).to_contain_text(re.compile("Player.*resigned"))
    for size in (LAPTOP, PHONE):
        page.set_viewport_size(size)
        assert part(page, "messages").evaluate("box => box.scrollHeight <= box.clientHeight")
        part(page, "score").scroll_into_view_if_needed()
        expect(part(page, "score")).to_be_in_viewport(ratio=0.99)


def test_a_name_stays_text(page):
    names = ["Asha", "<img src=x>", "</svg><b>Ravi", "W" * 100]
    end = bots.play_game(bs.deal(bs.CLASSIC, players=names, seed=1), [bots.tips_bot] * 4, seed=1)
    load(page, end)
    open_every_panel(page)
    for name in ("board", "score", "moves", "review", "odds"):
        expect(part(page, name)).to_contain_text("<img src=x>")
    assert page.locator("#game :is(img, b)").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_a_double_click_on_resign_asks_once(page, asked):
    move(page)
    settle(page)
    part(page, "resign").evaluate("button => (button.click(), button.click())")
    assert (settle(page), len(asked)) == ("over", 1)
    expect(part(page, "status")).not_to_have_class("bad")
    part(page, "undo").click()
    settle(page)
    part(page, "resign").dispatch_event("click", {"detail": 2})  # as after the answer "Cancel"
    assert (settle(page), len(asked)) == ("yours", 1)


def test_the_hint_names_the_button_that_ends_an_extra_turn(page):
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
    told = [turn.text(["Player", "Bot 1", "Bot 2", "Bot 3"], past=True) for turn in seen.history]
    assert part(page, "moves").locator("li").all_text_contents() == told


def test_a_record_is_copied_fresh_and_bad_input_loses_nothing(page, asked):
    page.get_by_text("Share, save or load").click()
    part(page, "record").focus()
    move(page)
    now = record(page)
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
    open_every_panel(page)
    shared = copied(page, "link")
    page.goto(link(preset="<img src=x onerror=alert(1)>"))
    expect(part(page, "warning")).to_contain_text("link is damaged")
    assert (page.locator("#game img").count(), bs.replay(record(page))[0]) == (0, start)
    page.evaluate("localStorage.clear(), sessionStorage.clear()")
    page.goto("")
    page.goto(shared)
    assert bs.replay(record(page))[0] == start


def test_a_fault_in_the_form_is_told_in_the_librarys_words(page):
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
    page.get_by_text("The chance that each bot").click()
    expect(part(page, "odds").locator("tr").first.locator("th")).to_have_text(
        ["Card", "Bot 1", "Stock"]
    )
    top = record(page).stock[0]
    move(page)
    game = record(page)
    page.reload()
    assert record(page) == game
    expect(part(page, "recent")).to_contain_text(f"drew {top}")
    hand = page.locator(".bs-held, .bs-playable").evaluate_all(CODES)
    assert set(map(bs.Card.parse, hand)) == set(game.hands[0]) >= {top}
    marked = page.locator(".bs-card:has(.new-card)")
    expect(marked).to_have_attribute("data-card", top.code)
    expect(marked).to_have_accessible_name(re.compile("new in your hand"))
    while settle(page) == "yours":
        move(page)
    expect(part(page, "status")).to_contain_text("won")


def test_each_quick_click_on_undo_takes_back_a_move(page):
    first = record(page)
    for _ in range(3):
        move(page)
    settle(page)
    part(page, "undo").click(click_count=3)
    assert record(page) == first


SEEN_IN_FORM = """async ([schema, forms]) => {
    const { group } = await import("./form.js");
    const shown = (each) => each.firstChild?.data ?? (!each.value && each.placeholder);
    return forms.map((rules) => group(schema, rules).node)
        .map((form) => [...form.querySelectorAll("label, option, input")].map(shown));
}"""


@pytest.mark.parametrize("language", bs.LANGUAGES)
def test_every_phrase_that_a_conflict_quotes_can_be_seen_in_the_form(page, language):
    conflicts = [(rules, error) for rules, error in faults() if len(error.fields) > 1]
    schema = house.form(language)["schema"]
    forms = page.evaluate(SEEN_IN_FORM, [schema, [rules for rules, _ in conflicts]])
    for (_, error), seen in zip(conflicts, forms, strict=True):
        quoted = set(re.findall("“(.*?)”", error.text(language=language)))
        assert quoted, error
        assert quoted <= set(seen), error


def test_a_conflict_says_what_to_do_with_an_empty_box(page):
    open_every_panel(page)
    page.select_option('[name="on_pass"]', label="Draw a card")
    expect(part(page, "house-says")).to_contain_text("Type a number in “Cards dealt”")
    page.get_by_label("Cards dealt").fill("6")
    expect(part(page, "house-says")).to_be_empty()
    page.select_option('[name="on_pass"]', label="Nothing")
    expect(part(page, "house-says")).to_contain_text("“Cards dealt” must be empty")


CUT_SHORT = """lists => lists.filter((list) => {
    const width = list.offsetWidth;
    list.style.cssText = "width: max-content; max-width: none";
    const needed = list.offsetWidth;
    list.style.cssText = "";
    return needed > width;
}).map((list) => list.name)"""


def test_the_form_is_in_order_and_shows_each_choice_in_full(page):
    games = page.locator('[name="preset"] option').all_text_contents()
    assert [game for game in games if "(India)" in game] == games[:4]
    open_every_panel(page)
    page.select_option('[name="scoring"]', label="Card points")
    expect(page.locator('[data-field="values"] label')).to_have_text(
        [rank.code for rank in bs.Rank]
    )
    for language in bs.LANGUAGES:
        part(page, "language").select_option(language)
        settle(page)
        for size in (LAPTOP, PHONE):
            page.set_viewport_size(size)
            assert page.locator("#game fieldset select").evaluate_all(CUT_SHORT) == [], language


@pytest.mark.parametrize("language", bs.LANGUAGES[1:])
def test_a_bad_record_or_link_is_told_in_the_players_language(page, language):
    game, words = record(page), words_in(language)
    part(page, "language").select_option(language)
    open_every_panel(page)
    for pasted, key in ((" ", "nothing_to_load"), (bs.dumps(game)[:-9], "bad_record")):
        part(page, "pasted").fill(pasted)
        part(page, "load").click()
        expect(part(page, "load-says")).to_have_text(words[key])
        assert english_in(words[key]) == []
    whole = part(page, "link").input_value()
    for length in range(whole.index("=") + 1, len(whole), 3):
        part(page, "warning").evaluate("warning => warning.textContent = ''")
        page.goto(whole[:length])
        assert record(page) == game
        expect(part(page, "warning")).to_contain_text(words["bad_link"])
        assert english_in(part(page, "warning").inner_text()) == []


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
def test_going_back_with_the_keyboard_never_hides_the_focus_behind_the_header(page, size):
    page.set_viewport_size(size)
    open_every_panel(page)
    page.locator("summary").last.focus()
    hidden = """() => {
        const top = document.activeElement.getBoundingClientRect().top;
        const header = document.querySelector(".md-header").getBoundingClientRect().bottom;
        return top < header && document.activeElement.outerHTML.slice(0, 80);
    }"""
    stops = 0
    while page.locator("#game :focus").count():
        assert not page.evaluate(hidden)
        page.keyboard.press("Shift+Tab")
        stops += 1
    assert stops > 50


def test_either_twin_is_played_by_a_click(page):
    def twins_that_fit(now):
        fitting = set(bs.legal_moves(bs.view(now, 0))) - {bs.PASS}
        return [card for card in fitting if card.twin in fitting]

    start = position(house.BIG_TABLE, twins_that_fit)
    load(page, start)
    for card in twins_that_fit(start):
        page.locator(f'.bs-playable[data-card="{card.code}"]').click()
        assert record(page).history[len(start.history)].move in (card, card.twin)
        hand = page.locator(".bs-held, .bs-playable").evaluate_all(CODES)
        assert [code for code in hand if code in (card.code, card.twin.code)] == [
            card.code.removesuffix("b")
        ]
        part(page, "undo").click()
        assert record(page) == start
    assert not re.search(r"[CDHS]b\b", part(page, "board").inner_text())
