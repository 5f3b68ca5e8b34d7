"""What the playground of release 1.3 kept in a browser, and the links that it shared.

stored_by_1_3.json was copied from that playground in Chromium, with the games that it showed.
Never change it.
"""

import json
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

import badam_satti as bs
from docs.playground import table
from tests.site.playing import STORE, offered, open_every_panel, part, record
from tests.site.test_table import ask

STORED = json.loads(Path(__file__).with_name("stored_by_1_3.json").read_text(encoding="utf-8"))
LINKED = [name for name, stored in STORED.items() if "link" in stored]


def facts(state):
    return {
        "rules": repr(state.variant),
        "hands": [" ".join(card.code for card in hand) for hand in state.hands],
        "stock": " ".join(card.code for card in state.stock),
        "moves": " ".join(f"{turn.seat}:{turn.move.code}" for turn in state.history),
        "turn": state.turn,
    }


@pytest.mark.parametrize("name", STORED)
def test_a_kept_game_opens_as_the_same_game(name):
    stored, game = STORED[name], table.Table()
    kept = json.loads(stored["storage"][STORE])
    shown = ask(game, "resume", record=kept["record"], seed=kept["seed"])["table"]
    assert (facts(game.state), shown["seed"]) == (stored["game"], kept["seed"])
    assert (list(bs.score(game.state).points) if game.state.is_over else None) == stored["points"]


@pytest.mark.parametrize("name", LINKED)
def test_a_link_deals_the_same_cards(name):
    game = table.Table()
    ask(game, "link", **dict(parse_qsl(urlsplit(STORED[name]["link"]).fragment)))
    assert facts(game.state) == STORED[name]["deal"]


def come_back(page, storage, this_tab=None):
    """Open the playground in a browser that holds only this."""
    page.goto("")
    page.evaluate("items => Object.assign(sessionStorage, items)", this_tab)
    page.evaluate("items => Object.assign(localStorage, items)", storage)
    page.goto("playground/")


@pytest.mark.browser
def test_the_page_opens_a_kept_game_with_its_settings_and_then_each_link(page):
    page.on("dialog", lambda dialog: dialog.accept())
    stored = STORED["house rules in Marathi"]
    come_back(page, stored["storage"])
    assert facts(record(page)) == stored["game"]
    expect(part(page, "language")).to_have_value("mr")
    for name, value in {"bot": "tips", "players": "6", "per_card": "0"}.items():
        expect(page.locator(f'[name="{name}"]')).to_have_value(value)
    for name in LINKED:
        page.goto(STORED[name]["link"])
        assert facts(bs.replay(record(page))[0]) == STORED[name]["deal"]
        expect(page.locator('[name="bot"]')).to_have_value("tips")


@pytest.mark.browser
def test_the_games_of_two_tabs_both_open(page):
    own, last = STORED["a conflict, reloaded"], STORED["two packs"]
    come_back(page, last["storage"], this_tab={STORE: own["storage"][STORE]})
    assert (facts(record(page)), offered(page)) == (own["game"], [3, 4, 5, 6, 7, 8])
    open_every_panel(page)
    part(page, "others").locator("button").click()
    assert facts(record(page)) == last["game"]
