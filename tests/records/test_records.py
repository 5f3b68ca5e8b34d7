import copy
import json
import re
from functools import cache
from importlib.resources import files
from itertools import product

import attrs
import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import badam_satti as bs
from badam_satti._model.values import changed
from badam_satti._records import formats, text
from badam_satti.testing import states, variants
from tests.helpers import (
    RELEASED,
    any_states,
    face_up_states,
    finish,
    finished,
    finished_match,
    game,
)
from tests.records.older import as_format

SCHEMA = json.loads((files("badam_satti") / "schemas/format-1.json").read_text())
VALIDATOR = jsonschema.Draft202012Validator(SCHEMA)
GOLDEN = RELEASED / "format-1"
SCHEMA_2 = json.loads((files("badam_satti") / "schemas/format-2.json").read_text())
VALIDATOR_2 = jsonschema.Draft202012Validator(SCHEMA_2)
GOLDEN_2 = GOLDEN.with_name("format-2")
SCHEMA_3 = json.loads((files("badam_satti") / "schemas/format-3.json").read_text())
VALIDATOR_3 = jsonschema.Draft202012Validator(SCHEMA_3)
GOLDEN_3 = GOLDEN.with_name("format-3")
SCHEMA_4 = json.loads((files("badam_satti") / "schemas/format-4.json").read_text())
VALIDATOR_4 = jsonschema.Draft202012Validator(SCHEMA_4)
GOLDEN_4 = GOLDEN.with_name("format-4")
SCHEMA_5 = json.loads((files("badam_satti") / "schemas/format-5.json").read_text())
VALIDATOR_5 = jsonschema.Draft202012Validator(SCHEMA_5)
KINDS = [bs.State, bs.View, bs.Variant, bs.Score, bs.Match]
KINDS_2 = [*KINDS, bs.Scoreboard, bs.Turn, bs.Effects, bs.Refusal]
KINDS_3 = KINDS_2[:-1]  # no refusal needs format 3


def golden_values():
    house = attrs.evolve(
        bs.SHICHINARABE,
        ranks=[*range(2, 14), 1],
        wrap=bs.Wrap.LINK,
        extra_turn=True,
        max_players=4,
        scoring=bs.PlacePoints(table=[5, 3, 1, 0], high_wins=True),
    )
    end = finished(house, seed=2)
    return {
        "state": finished(attrs.evolve(bs.SEISES, opening=bs.Opening.ANY_HOLDER)),
        "view": bs.view(bs.replay(end)[-8], bs.replay(end)[-8].turn),
        "variant": bs.RISTISEISKA_TOKEN,
        "score": bs.score(finished(bs.FAN_TAN)),
        "match": finished_match(bs.FAN_TAN, seed=2**100, games=2, target=500, dealer=1),
    }


@pytest.mark.parametrize("kind", ["state", "view", "variant", "score", "match"])
def test_format_1_loads_for_good(kind):
    value, saved = golden_values()[kind], (GOLDEN / f"{kind}.json").read_text()
    assert bs.loads(saved, type(value)) == value
    assert bs.loads(bs.dumps(value), type(value)) == value
    VALIDATOR.validate(json.loads(saved))


def golden_values_2():
    steps = bs.replay(finished(bs.RISTISEISKA, seed=2))
    state = bs.resign(steps[-12], 3)
    terms = {"floor": -500, "teams": [(0, 2), (1, 3)], "next_dealer": bs.NextDealer.LOSER}
    match = bs.redeal(bs.start_match(bs.DEVYATKA, players=4, seed=2**100, **terms))
    match = bs.add_game(match, finish(bs.next_game(match)), adjust={1: -5})
    return {
        "state": state,
        "view": bs.view(state, 0),
        "variant": attrs.evolve(bs.TREX, several_cards=True, on_pass=bs.OnPass.BLOCK),
        "score": bs.score(finished(bs.PAI_QI)),
        "match": match,
        "scoreboard": bs.scoreboard(match),
        "turn": next(turn for turn in state.history if turn.to is not None),
        # Release 1.1 wrongly stored an extra turn here. What it stored must load as it is.
        "effects": changed(bs.effects(steps[-16], state), extra_turn=True),
        "refusal": bs.why_illegal(steps[0], bs.PASS),
    }


@pytest.mark.parametrize("kind", KINDS_2)
def test_format_2_loads_for_good(kind):
    name = kind.__name__.lower()
    value, saved = golden_values_2()[name], (GOLDEN_2 / f"{name}.json").read_text()
    assert bs.loads(saved, kind) == value
    assert bs.loads(bs.dumps(value), type(value)) == value
    VALIDATOR_2.validate(record := json.loads(saved))
    assert not VALIDATOR.is_valid(record)
    for key in record:
        assert not VALIDATOR_2.is_valid({k: v for k, v in record.items() if k != key}), key


def golden_values_3():
    steps = bs.replay(finished(bs.CINQUILLO_STOCK, players=2, seed=2))
    state = next(step for step in steps if step.stock_size == 15)
    match = bs.start_match(bs.SHICHINARABE, players=3, seed=2**100, target=9, totals=[2, 0, 1])
    match = bs.add_game(match, finish(bs.next_game(match, starter=1)))
    board = bs.add_score(bs.scoreboard(match), [0, 2, 1])
    return {
        "state": state,
        "view": bs.view(state, 0),
        "variant": bs.CINQUILLO_STOCK,
        "score": board.scores[-1],
        "match": match,
        "scoreboard": board,
        "turn": state.history[-1],
        "effects": bs.effects(steps[len(state.history) - 3], state),
    }


@pytest.mark.parametrize("kind", KINDS_3)
def test_format_3_loads_for_good(kind):
    name = kind.__name__.lower()
    value, saved = golden_values_3()[name], (GOLDEN_3 / f"{name}.json").read_text()
    assert bs.loads(saved, kind) == value
    assert bs.loads(bs.dumps(value), type(value)) == value
    VALIDATOR_3.validate(record := json.loads(saved))
    assert record["format"] == 3
    for key in record:
        assert not VALIDATOR_3.is_valid({k: v for k, v in record.items() if k != key}), key
    with pytest.raises(bs.BadamSattiError, match=r"unknown key|needs format 3"):
        bs.from_dict(record | {"format": 2}, kind)


def golden_values_4():
    rules = bs.Variant(two_packs=True, ranks=range(5, 10), max_players=12)
    steps = bs.replay(finished(rules, players=5, seed=2))
    state = bs.resign(steps[20], 3)
    match = bs.start_match(bs.Variant(ranks=range(5, 10)), players=3, seed=2**100, target=90)
    match = bs.add_game(match, finish(bs.next_game(match)))
    match = bs.change_players(match, ["1", "2", "3", "4"], joining=["3", "4"])
    match = bs.add_game(match, finish(bs.next_game(match)), adjust={"0": 5})
    refusals = [bs.why_illegal(step, card) for step in steps for card in step.table]
    return {
        "state": state,
        "view": bs.view(state, 0),
        "variant": rules,
        "match": match,
        "scoreboard": bs.correct_score(bs.scoreboard(match), 0, [0, 91, 7]),
        "turn": state.history[-1],
        # Release 1.3 stored the true twins, which a spectator cannot know.
        "effects": changed(
            bs.effects(steps[17], state),
            turns=state.history[17:],
            laid=state.table - steps[17].table,
        ),
        "refusal": next(r for r in refusals if r and r.reason is bs.Reason.SECOND_ROW),
    }


@pytest.mark.parametrize("kind", [kind for kind in KINDS_2 if kind is not bs.Score])
def test_format_4_loads_for_good(kind):
    name = kind.__name__.lower()
    value, saved = golden_values_4()[name], (GOLDEN_4 / f"{name}.json").read_text()
    # Sheets of this format had other rules for a change of players. tests/test_released has them.
    assert bs.loads(saved, kind) == value or kind in (bs.Match, bs.Scoreboard)
    assert bs.loads(bs.dumps(value), type(value)) == value
    VALIDATOR_4.validate(record := json.loads(saved))
    assert record["format"] == 4
    for key in record:
        assert not VALIDATOR_4.is_valid({k: v for k, v in record.items() if k != key}), key
    with pytest.raises(bs.BadamSattiError, match=r"needs format 4|unknown key"):
        bs.from_dict(record | {"format": 3}, kind)


def test_a_starter_needs_format_3_only_if_the_rule_would_pick_another():
    usual = bs.deal(bs.SHICHINARABE, players=4, seed=1).starter
    for seat in range(4):
        state = bs.deal(bs.SHICHINARABE, players=4, seed=1, starter=seat)
        for value in (state, bs.view(state, None)):
            assert bs.from_dict(as_format(3, value), type(value)) == value
            if seat == usual:
                assert bs.from_dict(as_format(2, value), type(value)) == value
            else:
                with pytest.raises(bs.BadamSattiError, match="needs format 3"):
                    bs.from_dict(as_format(2, value), type(value))


def test_the_latest_format_and_its_schema_have_every_rule_and_choice():
    jsonschema.Draft202012Validator.check_schema(SCHEMA_5)
    parts, fields = SCHEMA_5["$defs"], attrs.fields_dict(bs.Variant)
    assert list(fields) == list(formats.in_format(formats.LATEST, fields))
    assert list(fields) == list(parts["rules"]["properties"])
    listed = {
        bs.Reason: parts["refusal"]["properties"]["reason"],
        bs.Source: parts["line"]["properties"]["source"],
        bs.Step: parts["step"],
        bs.Missed: parts["match"]["properties"]["missed"],
        bs.NextDealer: parts["match"]["properties"]["next_dealer"],
    }
    for field in attrs.fields(bs.Variant):
        if "enum" in (part := parts["rules"]["properties"][field.name]):
            listed[type(field.default)] = part
    assert len(listed) == 12
    assert all(part["enum"] == [each.value for each in kind] for kind, part in listed.items())


@given(any_states(), st.integers(-1, 1))
@settings(max_examples=40)
def test_every_record_fits_the_schema_and_loads(state, seat):
    seen, end = bs.view(state, None if seat < 0 else seat), finish(state)
    values = [state, seen, bs.score(end), bs.effects(state, end), *seen.history[-1:]]
    for value in [*values, bs.why_illegal(end, bs.PASS)]:
        VALIDATOR_5.validate(bs.to_dict(value))
        assert bs.loads(bs.dumps(value, one_line=True), type(value)) == value


@given(any_states(), st.integers(-1, 1))
def test_records_round_trip(state, seat):
    end = finish(state)
    match = bs.start_match(state.variant, players=state.players, seed=-1, games=2)
    match = bs.add_game(match, finish(bs.next_game(match)))
    seen = bs.view(state, None if seat < 0 else seat)
    for value in (state, seen, state.variant, bs.score(end), match):
        assert json.loads(bs.dumps(value)) == bs.to_dict(value)
        assert bs.loads(bs.dumps(value), type(value)) == value
    assert bs.from_dict(bs.to_dict(state)) == state


@given(states())
@settings(max_examples=20)
def test_real_records_fit_the_schema(state):
    for value in (state, bs.view(state, 0), bs.view(state, None), bs.score(finish(state))):
        VALIDATOR_5.validate(bs.to_dict(value))


@pytest.mark.parametrize("change", [{"moves": ["7X"]}, {"format": 2}, {"kind": "view"}, {"x": 1}])
def test_the_schema_refuses_what_is_not_a_record(change):
    assert VALIDATOR_5.is_valid(bs.to_dict(finished(bs.SHORT)))
    assert not VALIDATOR_5.is_valid(bs.to_dict(finished(bs.SHORT)) | change)


@given(face_up_states())
def test_a_view_names_no_hidden_card_except_as_an_open_place(state):
    record = bs.to_dict(bs.view(state, 0))
    assert record.pop("open_cards") == [card.code for card in state.open_cards]
    named = set(re.findall(r'"((?:10|[2-9AJQK])[CDHS])"', json.dumps(record)))
    assert named == {card.code for card in state.table | state.hands[0]}


SAVED_AS = {
    "byte-order mark": lambda text: "\ufeff" + text,
    "UTF-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r"),
    "blank lines first": lambda text: "\n  " + text,
    "upper case": str.upper,
    "lower case": str.lower,
    "card spellings": lambda text: text.replace('"7H"', '"seven of hearts"').replace('S"', '♠"'),
}
HOUSE_RULES = """# Fridays at Nani's
preset = "satte-pe-satta"
ranks = [2, 3, 4, 5, 6, 7, 8, 9, "10", "J", "queen", "K", "A"]
forced-play = false
opening = "after dealer"
opening_suit = "♠"

[scoring]
values = { A = 15 }
"""


@pytest.mark.parametrize("way", SAVED_AS)
def test_files_as_people_save_them(way):
    for value in golden_values().values():
        assert bs.loads(SAVED_AS[way](bs.dumps(value)), type(value)) == value
    assert bs.parse_rules(SAVED_AS[way](bs.dumps(bs.SEISES))) == bs.SEISES
    assert bs.parse_rules(SAVED_AS[way](HOUSE_RULES)) == attrs.evolve(
        bs.SATTE_PE_SATTA,
        ranks=[*range(2, 14), 1],
        forced_play=False,
        opening=bs.Opening.AFTER_DEALER,
        opening_suit=bs.Suit.SPADES,
        scoring=bs.CardPoints(values=[15, *range(2, 14)]),
    )


@given(variants())
def test_house_rules_can_set_every_field(variant):
    fields = {k: v for k, v in bs.to_dict(variant).items() if k not in ("format", "kind")}
    assert bs.parse_rules(json.dumps({"preset": "seises", **fields})) == variant


TEXT = st.text(st.characters(), max_size=3)  # the default alphabet takes seconds to build
JSON_VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 9)
    | st.integers()
    | st.floats()
    | TEXT
    | st.sampled_from(
        ["7H", "KS", "pass", "laid_out", "tunnel", "pot", "A", "view", "give", "resign 1"]
    ),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=2),
    max_leaves=4,
)


def places(data):
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places(data[key])


@cache
def latest_sheets():
    values = golden_values_4()
    values["match"] = bs.change_players(values["match"], ["4", "2", "0"])
    return {name: bs.dumps(values[name]).encode() for name in ("match", "scoreboard")}


def loads_whole_or_raises_our_error(damaged, kind):
    try:
        value = bs.loads(damaged, kind)
    except bs.BadamSattiError:
        return
    assert bs.loads(bs.dumps(value), kind) == value


@pytest.mark.parametrize(
    ("folder", "kind"),
    [
        *product([GOLDEN], KINDS),
        *product([GOLDEN_2], KINDS_2),
        *product([GOLDEN_3], KINDS_3),
        *product([GOLDEN_4, None], [bs.Match, bs.Scoreboard]),
    ],
)
@given(data=st.data())
def test_a_mutated_record_loads_or_raises_our_error(folder, kind, data):
    name = kind.__name__.lower()
    saved = (folder / f"{name}.json").read_bytes() if folder else latest_sheets()[name]
    record = json.loads(saved)
    spots = list(places(record))
    (holder, key), (source, other) = (
        spots[data.draw(st.integers(0, len(spots) - 1))] for _ in "ab"
    )
    change = data.draw(st.sampled_from(["replace", "delete", "copy"]))
    if change == "delete":
        del holder[key]
    else:
        holder[key] = copy.deepcopy(source[other]) if change == "copy" else data.draw(JSON_VALUES)
    loads_whole_or_raises_our_error(json.dumps(record), kind)
    at = data.draw(st.integers(0, len(saved)))
    loads_whole_or_raises_our_error(
        saved[:at] + data.draw(st.binary(max_size=2)) + saved[at + 1 :], kind
    )


@pytest.mark.slow
def test_every_key_of_a_record_is_needed_and_typed():
    for value in (
        *golden_values().values(),
        *golden_values_2().values(),
        *golden_values_3().values(),
    ):
        record = bs.to_dict(value)
        for holder, key in [spot for spot in places(record) if isinstance(spot[0], dict)]:
            kept = holder.pop(key)
            with pytest.raises(bs.BadamSattiError, match=r"is missing|all 13 ranks"):
                bs.from_dict(record, type(value))
            holder[key] = 0.5
            with pytest.raises(bs.BadamSattiError, match=f"(?i){key}: expected"):
                bs.from_dict(record, type(value))
            holder[key] = kept


def test_nothing_is_written_that_could_not_be_loaded(monkeypatch):
    saved = bs.dumps(bs.CLASSIC)
    monkeypatch.setattr(text, "MOST_RECORD", len(saved))
    assert bs.loads(bs.dumps(bs.CLASSIC), bs.Variant) == bs.CLASSIC
    with pytest.raises(bs.BadamSattiError, match="the limit is"):
        bs.dumps(bs.FAN_TAN)


def test_a_view_is_checked_against_every_earlier_pass():
    state = game(bs.CLASSIC, "7H 7S 5S 2C", "6S KS QS", ..., moves="7H - 7C 7S 6S 7D 5S -")
    record = bs.to_dict(bs.view(state, None))
    record["history"][-1]["move"] = "8H"
    with pytest.raises(bs.BadamSattiError, match="move 8: Seat 1 can't be holding 8♥"):
        bs.from_dict(record, bs.View)
