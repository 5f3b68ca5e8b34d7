"""The playground's Python, asked as the page asks it, with no browser."""

import json
import re
from collections import Counter
from functools import cache
from random import Random
from urllib.parse import parse_qsl

import attrs
import pytest

import badam_satti as bs
from badam_satti import bots
from docs.playground import house, table
from docs.playground.words import ENGLISH, LANGUAGE_NAMES, words_in
from tests.rules.test_twins import two_games
from tests.site.playing import position
from tests.words.catalogues import PLAYGROUND
from tests.words.pseudo import PSEUDO, english_in

HOUSE_STOCK = bs.Variant(on_pass=bs.OnPass.DRAW, hand_size=7, min_players=2, max_players=5)
BAD_NUMBERS = ["x", "1.5", "-1000001", "1000001", "9" * 30, "1 2", "<b>"]


def ask(game, do, language="en", **request):
    request = {"do": do, "language": language, "bot": "heuristic", **request}
    return json.loads(game.answer(json.dumps(request)))


def check(rules, players="4", seed=""):
    return ask(table.Table(), "check", rules=rules, players=players, seed=seed)


def dealt(variant, seed):
    game = table.Table()
    ask(game, "deal", rules=house.settings(variant), players="", seed=str(seed))
    return game


def test_every_word_is_used_and_the_page_has_no_words_of_its_own():
    files = [path for path in PLAYGROUND.glob("*.*") if path.name != "words.py"]
    source = "".join(path.read_text(encoding="utf-8") for path in files)
    assert [key for key in ENGLISH if f'"{key}"' not in source] == []
    html = (PLAYGROUND / "index.md").read_text(encoding="utf-8")
    assert set(re.findall(r'data-(?:words|placeholder)="(.*?)"', html)) <= set(ENGLISH)
    assert re.findall(r">\s*(\w[^<]*)<", html) == [
        "PLAYGROUND_WORDS",
        "The playground needs JavaScript. Please turn it on in your browser.",
    ]


def test_the_switch_has_the_librarys_languages():
    assert tuple(LANGUAGE_NAMES) == bs.LANGUAGES


def entries(schema):
    """What a person can put into one control of the form, as form.js reads it."""
    if "oneOf" in schema:
        return [each["const"] for each in schema["oneOf"]]
    if "enum" in schema:
        return schema["enum"]
    if "properties" in schema:
        usual = {name: each.get("default", "1") for name, each in schema["properties"].items()}
        changed = schema["properties"].items()
        return [usual | {name: entry} for name, each in changed for entry in entries(each)]
    if any("properties" in each for each in schema.get("anyOf", [])):
        return [None, *(entry for each in schema["anyOf"][1:] for entry in entries(each))]
    if schema.get("type") == "boolean":
        return [True, False]
    if "items" in schema:
        lists = ["7", "7 8 9", "6 7 7", "A 2", "7 " * 14, "1 " * 53, *BAD_NUMBERS]
        return ["", [], *(each.split() for each in lists)]
    return ["", "0", "2", "9", "26", "53", *BAD_NUMBERS]


def forms():
    """Each entry in each control, under enough kinds of rules to meet every conflict."""
    names = house.settings(bs.CLASSIC)
    changes = [{name: entry} for name in names for entry in entries(house.FIELDS[name])]
    for variant in (bs.CLASSIC, bs.PAI_QI, bs.TREX, bs.RISTISEISKA, HOUSE_STOCK, house.BIG_TABLE):
        start = house.settings(variant)
        yield from (start | change for change in changes)


@cache
def faults():
    """One form for each different error."""
    found = {}
    for rules in forms():
        try:
            bs.parse_rules(rules)
        except bs.BadamSattiError as error:
            found[str(error)] = rules, error
    return found.values()


def test_every_fault_that_the_form_can_reach_is_told_in_the_forms_words():
    blamed, game = set(), table.Table()
    for rules, error in faults():
        found = ask(game, "check", rules=rules, players="4", seed="")
        fault, titles = found["fault"], [house.FIELDS[name]["title"] for name in error.fields]
        assert (fault, found["fields"]) == (error.text(), list(error.fields))
        assert fault != str(error), rules
        assert not re.search(r"[_=]|[A-Z]{2}|None|True|False", fault), fault
        assert "scoring" in error.fields or any(title in fault for title in titles), fault
        assert english_in(error.text(language=PSEUDO)) == [], fault
        blamed.add(" ".join(error.fields))
    assert blamed == {
        *("ranks", "min_players", "max_players", "scoring", "pass_limit", "hand_size"),
        *("start_rank ranks", "wrap build_order", "build_order start_rank ranks"),
        *("min_players max_players", "max_players ranks"),
        *("on_pass forced_play", "on_pass pass_limit", "on_pass end", "on_pass scoring"),
        *("hand_size on_pass", "hand_size max_players ranks", "opening hand_size"),
        *("scoring max_players", "scoring end"),
        *("two_packs on_pass", "two_packs build_order", "two_packs wrap"),
    }


@pytest.mark.parametrize("seed", ["lucky", "1.5", "9" * 400, "9" * 5000])
def test_a_bad_deal_number_is_told_in_the_playgrounds_words(seed):
    assert check({}, seed=seed)["message"] == ENGLISH["bad_seed"]


@pytest.mark.parametrize("variant", [bs.CINQUILLO_STOCK, HOUSE_STOCK])
def test_rules_with_a_stock_are_written_down_shared_and_saved(variant):
    game = dealt(variant, seed=3)
    found = ask(game, "check", rules=house.settings(variant), players="8", seed="")
    assert found["counts"] == [str(count) for count in range(2, variant.max_players + 1)]
    names = {}
    exec(found["python"], names)
    assert names["rules"] == bs.parse_rules(found["toml"]) == variant
    linked, resumed = table.Table(), table.Table()
    ask(linked, "link", **dict(parse_qsl(found["link"])))
    assert linked.state == game.state
    while not any(turn.drawn for turn in game.state.history):
        game.state = bs.apply_move(game.state, bs.legal_moves(game.state)[0])
    ask(resumed, "resume", record=ask(game, "draw")["table"]["record"])
    assert resumed.state == game.state


def test_you_see_the_card_that_you_drew_and_no_other_hidden_card():
    game, drew = dealt(HOUSE_STOCK, seed=1), set()
    while not game.state.is_over:
        state, seen = game.state, bs.view(game.state, 0)
        shown = table.picture(state, "en")
        other = table.Table()
        other.state = bs.sample(seen, Random(1))
        assert shown == table.picture(other.state, "en")
        assert ask(game, "odds") == ask(other, "odds")
        for turn in state.history[-1:]:
            if turn.drawn:
                drew.add(turn.seat)
                assert (str(turn.drawn) in shown["moves"][-1]) == (turn.seat == 0)
                assert (shown["newCard"] == turn.drawn.code) == (turn.seat == 0)
        game.state = bs.apply_move(state, bs.legal_moves(state)[0])
    assert drew > {0}


def test_a_gift_is_marked_until_it_leaves_your_hand():
    state = position(bs.SJUAN, lambda now: now.history and now.history[-1].to == 0)
    gift = state.history[-1].move
    assert table.picture(state, "en")["newCard"] == gift.code
    for now in bs.replay(bots.play_game(state, [bots.tips_bot] * 4, seed=1)):
        marked = table.picture(now, "en")["newCard"]
        assert marked is None or bs.Card.parse(marked) in now.hands[0]


def test_a_deal_number_that_the_page_picks_has_128_bits_and_is_told_only_after_the_game():
    games = [dealt(bs.CLASSIC, seed="") for _ in range(20)]
    firsts = [table.Table() for _ in range(20)]
    for some in (games, firsts):
        assert len({game.seed for game in some}) == 20
        assert max(int(game.seed).bit_length() for game in some) in range(124, 129)
    assert {game.state.turn for game in firsts} == {0}

    game, form = table.Table(), {"rules": {}, "players": "4", "seed": ""}
    kept = ask(games[0], "draw")["table"]
    ask(game, "resume", record=kept["record"], seed=kept["seed"], chosen=kept["chosen"])
    assert game.state == bs.deal(bs.CLASSIC, players=4, seed=int(game.seed))
    found = ask(game, "check", **form)
    assert (found["message"], found["secret"], kept["secret"]) == (
        ENGLISH["dealt_secret"],
        True,
        True,
    )
    game.state = bots.play_game(game.state, [bots.tips_bot] * 4, seed=1)
    found = ask(game, "check", **form)
    assert (game.seed in found["message"], found["secret"]) == (True, False)

    found = ask(dealt(bs.CLASSIC, seed=77), "check", **form)
    assert ("number 77." in found["message"], found["secret"]) == (True, False)


@pytest.mark.parametrize(
    ("variant", "change", "before", "most"),
    [
        (bs.CLASSIC, {"two_packs": True}, None, "16"),
        (bs.SJUAN, {"two_packs": True}, None, "16"),  # its conflict is about something else
        (bs.TREX, {"two_packs": True}, None, "4"),  # it has points for only four places
        (bs.CLASSIC, {"two_packs": True, "max_players": "20"}, None, "20"),
        (bs.CLASSIC, {"two_packs": True, "max_players": "many"}, None, "many"),
        (house.BIG_TABLE, {"two_packs": False}, None, "8"),
        (house.BIG_TABLE, {"two_packs": False}, "6", "6"),
        (house.BIG_TABLE, {"two_packs": False, "max_players": "10"}, "6", "10"),
    ],
)
def test_the_limit_on_players_follows_the_second_pack(variant, change, before, most):
    rules = house.settings(variant) | change
    assert ask(table.Table(), "seats", rules=rules, before=before) == {"most": most}


def test_rules_with_a_fault_still_give_numbers_of_players():
    for rules, _ in faults():
        found = check(rules, players="")
        assert found["players"] in found["counts"]
    found = check(house.settings(house.BIG_TABLE) | {"wrap": "link"}, players="12")
    assert (found["refused"], found["players"], found["counts"][-1]) == (True, "12", "16")


@pytest.mark.parametrize("language", bs.LANGUAGES)
def test_a_bad_link_is_told_in_a_players_words(language):
    game, words = dealt(bs.SJUAN, seed=5), words_in(language)
    whole = ask(game, "check", rules=house.settings(bs.SJUAN), players="4", seed="")["link"]
    start, empty = game.state, {"seed": "", "players": "", "rules": ""}
    for length in range(len(whole)):
        answer = ask(game, "link", language, **empty | dict(parse_qsl(whole[:length])))
        assert answer["message"] in (
            words["bad_link"],
            f"{words['bad_link']} ({words['bad_opponents']})",
        )
    assert game.state == start


def test_the_score_marks_who_was_put_out_and_who_resigned():
    state = position(bs.SHICHINARABE, lambda now: len(now.eliminated) == 1 and now.hands[0])
    end = bots.play_game(bs.resign(state, 0), [bots.tips_bot] * 4, seed=1)
    _, *rows = (row["cells"] for row in table.picture(end, "en")["score"])
    result, names = bs.score(end), ["Player", "Bot 1", "Bot 2", "Bot 3"]
    assert [row[:3] for row in rows] == sorted(
        map(list, zip(result.places, names, result.points, strict=True))
    )
    for mark, seats in (("resigned", {0}), ("eliminated", set(end.eliminated) - {0})):
        assert {name for _, name, _, why in rows if mark in why} == {names[at] for at in seats}
        assert seats


def test_a_record_with_names_shows_them_everywhere():
    names, game = ["Asha", "Ravi {name}", "מיכל", "Kabir\n"], table.Table()
    printed = ["Asha", "Ravi {name}", "\u2068מיכל\u2069", "Kabir\\n"]
    end = bots.play_game(bs.deal(bs.SJUAN, players=names, seed=1), [bots.tips_bot] * 4, seed=1)
    for state in bs.replay(end)[::7]:
        shown = ask(game, "load", record=bs.dumps(state), sure=True)["table"]
        assert bs.loads(shown["record"]).names == tuple(names)
        assert "Bot" not in json.dumps(shown)
        if state.turn:
            assert shown["prompt"] == f"It is the turn of {printed[state.turn]}."
    assert ask(game, "odds")["rows"][0] == ["Card", *printed[1:]]
    shown = table.picture(end, "en")
    assert sorted(row["cells"][1] for row in shown["score"][1:]) == sorted(printed)
    assert shown["review"] == bots.review(end).text(names).splitlines()


def test_what_is_kept_and_shared_is_the_same_in_every_language():
    kept, form = [], {"rules": {}, "players": "4", "seed": "2"}
    for language in bs.LANGUAGES:
        game = table.Table()
        ask(game, "deal", language, **form)
        shown = ask(game, "move", language, move="7H")["table"]
        assert words_in(language)["bot"].format(number=3) in shown["board"]
        link = ask(game, "check", language, **form)["link"]
        kept.append([link, *(shown[key] for key in game.to_keep())])
    assert kept == kept[:1] * len(bs.LANGUAGES)


def test_a_stuck_player_is_promised_a_card_only_while_the_stock_has_one():
    state, promised = dealt(attrs.evolve(HOUSE_STOCK, hand_size=10), seed=1).state, {}
    for seed in range(10):
        end = bots.play_game(state, [bots.random_bot] * state.players, seed=seed)
        for now in bs.replay(end):
            if now.turn == 0 and bs.legal_moves(now) == (bs.PASS,):
                promised[now.stock_size] = "draw" in table.picture(now, "en")["prompt"]
    assert promised == {size: size > 0 for size in promised}
    assert set(promised.values()) == {True, False}


@pytest.mark.parametrize(
    ("variant", "last"), [(bs.CLASSIC, "Bot 3"), (HOUSE_STOCK, "Stock"), (bs.PAI_QI, "Discarded")]
)
def test_the_odds_have_a_column_for_each_place_where_a_card_may_be(variant, last):
    game = table.Table()
    game.state = position(variant, lambda now: len(now.history) == 30)
    heads, *rows = ask(game, "odds")["rows"]
    assert (heads[-1], len(rows) > 10) == (last, True)
    for _, *cells in rows:
        assert all(re.fullmatch(r"\d+%", cell) for cell in cells)
        assert sum(int(cell[:-1]) for cell in cells) == pytest.approx(100, abs=2)


def test_with_two_packs_the_odds_list_each_hidden_face_once():
    game = table.Table()
    game.state = position(house.BIG_TABLE, lambda now: len(now.history) == 30)
    hidden = Counter(str(card) for hand in game.state.hands[1:] for card in hand)
    answer = ask(game, "odds")
    labels = [face if copies == 1 else f"{face} ×2" for face, copies in hidden.items()]
    assert sorted(row[0] for row in answer["rows"][1:]) == sorted(labels)
    assert set(hidden.values()) == {1, 2}
    for _, *cells in answer["rows"][1:]:
        assert sum(int(cell[:-1]) for cell in cells) == pytest.approx(100, abs=2)
    assert answer["note"] == ENGLISH["both_hidden"]
    game.state = bs.sample(bs.view(game.state, 0), Random(1))
    assert ask(game, "odds") == answer


@pytest.mark.parametrize("seed", range(4))
def test_with_two_packs_nothing_on_the_page_tells_which_twin_is_where(seed):
    def shown(state):
        game.state = state
        refusals = [
            ask(game, "move", move=card.code)
            for card in bs.view(state, 0).hand
            if bs.why_illegal(state, card, seat=0)
        ]
        return table.picture(state, "en"), ask(game, "odds"), refusals

    game, pairs = table.Table(), list(two_games({}, seed))
    assert pairs[0][0] != pairs[0][1]
    for one, other in pairs:
        assert shown(one) == shown(other)


def test_odds_that_are_not_exact_say_so(monkeypatch):
    class CutShort(dict):
        exact = False

    assert ask(table.Table(), "odds")["note"] == ""
    monkeypatch.setattr(bs, "odds", lambda seen, odds=bs.odds: CutShort(odds(seen)))
    assert ask(table.Table(), "odds")["note"] == ENGLISH["not_exact"]


def test_when_you_have_no_cards_the_result_comes_at_once():
    game = dealt(bs.Variant(forced_play=False, pass_limit=0), seed=3)
    while game.state.hand_sizes[0] and not game.state.is_over:
        move = bs.legal_moves(game.state)[0]
        ask(game, "move", move=move.code) if game.state.turn == 0 else ask(game, "bot")
    assert 0 in game.state.eliminated
    assert game.state.is_over


def test_the_hint_is_the_searchs_move_with_its_reasons():
    def choice_of(bot, state):
        seen = bs.view(state, 0)
        return bot(seen, table.luck(seen))

    def only_the_search_finds_it(now):
        return now.turn == 0 and choice_of(table.HINTS, now) != choice_of(bots.heuristic_bot, now)

    game = table.Table()
    game.state = position(bs.CLASSIC, only_the_search_finds_it)
    advice = bots.explain(bs.view(game.state, 0), choice_of(table.HINTS, game.state))
    assert ask(game, "hint") == {"message": advice.message}


@pytest.mark.parametrize("language", bs.LANGUAGES)
def test_a_hint_to_pass_uses_the_word_on_the_button(language):
    game = table.Table()
    for extra in (False, True):
        game.state = position(
            bs.SJUAN,
            lambda now, extra=extra: (
                (now.turn, now.is_extra_turn, bs.legal_moves(now)) == (0, extra, (bs.PASS,))
            ),
        )
        assert words_in(language)["pass"] in ask(game, "hint", language)["message"]
