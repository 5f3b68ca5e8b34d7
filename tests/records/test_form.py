"""The schema of the lobby's form, and what its errors tell a player."""

import json
import pickle
import re

import attrs
import jsonschema
import pytest
from hypothesis import given

import badam_satti as bs
from badam_satti.testing import variants
from tests.words.pseudo import PSEUDO, english_in

FORM = bs.rules_schema()["properties"]
SCHEMES = {each["properties"]["kind"]["default"]: each for each in FORM["scoring"]["anyOf"][1:]}
RANKS = [rank.code for rank in bs.Rank]
WORDS = "title", "description"


def shape(part):
    """A part of the schema without its words."""
    if isinstance(part, dict):
        return {key: shape(each) for key, each in part.items() if key not in WORDS}
    return list(map(shape, part)) if isinstance(part, list) else part


def texts(part, keys=WORDS):
    if isinstance(part, dict):
        yield from (part[key] for key in keys if key in part)
    if isinstance(part, dict | list):
        for each in part.values() if isinstance(part, dict) else part:
            yield from texts(each, keys)


def whole(low, high, **more):
    return {"type": "integer", "minimum": low, "maximum": high, **more}


def test_the_form_offers_every_field_choice_scheme_and_preset_and_explains_it():
    assert list(FORM) == ["preset", *attrs.fields_dict(bs.Variant)]
    assert [each["const"] for each in FORM["preset"]["oneOf"]] == list(bs.PRESETS)
    groups = [FORM.values(), FORM["preset"]["oneOf"], SCHEMES.values()]
    for name in ("opening", "opening_suit", "end", "direction", "build_order", "wrap", "on_pass"):
        kind = type(getattr(bs.CLASSIC, name))
        assert [each["const"] for each in FORM[name]["oneOf"]] == [each.value for each in kind]
        groups.append(FORM[name]["oneOf"])
    for scheme, kind in zip(SCHEMES.values(), bs.Scheme.__args__, strict=True):
        assert list(scheme["properties"]) == ["kind", *attrs.fields_dict(kind)]
        assert scheme["additionalProperties"] is False
        groups.append(scheme["properties"].values())
    for group in groups:
        for key in WORDS:
            assert len({each[key] for each in group} - {""}) == len(group)


def test_the_shape_of_each_kind_of_field():
    form, rank, null = shape(FORM), {"type": "string", "enum": RANKS}, {"type": "null"}
    assert bs.rules_schema()["$schema"] == "http://json-schema.org/draft-07/schema#"
    assert form["forced_play"] == {"type": "boolean", "default": True}
    assert form["max_players"] == whole(2, 52, default=8)
    assert form["start_rank"] == rank | {"default": "7"}
    row = {"type": "array", "items": rank, "minItems": 1, "maxItems": 13}
    assert form["ranks"] == row | {"default": RANKS}
    off = null | {"default": None}
    assert form["pass_limit"] == {"anyOf": [off, whole(0, 1000, default=3)], "default": None}
    assert form["hand_size"] == {"anyOf": [off, whole(1, 26, default=7)], "default": None}
    assert form["scoring"]["anyOf"][0] == off
    cards, places, _, pot = (shape(scheme)["properties"] for scheme in SCHEMES.values())
    assert pot["kind"] == {"type": "string", "enum": ["pot"], "default": "pot"}
    assert pot["ante"] == whole(0, 10**6, default=1)
    assert cards["values"]["properties"] == dict.fromkeys(RANKS, whole(0, 10**6))
    assert list(cards["values"]["default"].values()) == [*range(1, 11), 10, 10, 10]
    points = whole(-(10**6), 10**6)
    assert places["table"] == {"type": ["array", "null"], "items": points, "default": None}


def test_a_language_changes_all_the_words_and_nothing_else():
    schema = bs.rules_schema(language=PSEUDO)
    assert shape(schema) == shape(bs.rules_schema())
    assert len(list(texts(schema))) > 150
    assert english_in(" ".join(texts(schema))) == []


def test_the_forms_defaults_and_examples_are_the_games():
    schema = bs.rules_schema()
    assert json.loads(json.dumps(schema)) == schema
    jsonschema.Draft7Validator.check_schema(schema)
    assert bs.parse_rules({k: v["default"] for k, v in schema["properties"].items()}) == bs.CLASSIC
    assert list(map(bs.parse_rules, schema["examples"])) == list(bs.PRESETS.values())
    for wrong in ({"pass_limit": -1}, {"wrap": "x"}, {"x": 1}, {"scoring": {"ante": "x"}}):
        assert not jsonschema.Draft7Validator(schema).is_valid(wrong)


def test_the_form_offers_no_choice_that_its_other_fields_would_undo():
    sent = {key: field["default"] for key, field in FORM.items()}
    assert bs.parse_rules(sent | {"preset": "trex"}) == bs.CLASSIC
    assert [key for key, field in FORM.items() if field.get("readOnly")] == ["preset"]


@given(variants())
def test_any_rules_fit_the_form_and_come_back_from_it_as_text(variant):
    def as_text(value):
        if isinstance(value, dict):
            return {key: as_text(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(as_text, value))
        return "" if value is None else value if isinstance(value, str) else json.dumps(value)

    rules = {k: v for k, v in bs.to_dict(variant).items() if k not in ("format", "kind")}
    jsonschema.Draft7Validator(bs.rules_schema()).validate(rules)
    assert bs.parse_rules(rules) == bs.parse_rules(as_text(rules)) == variant


def sentence_for(make):
    """An error's sentence. It quotes only the form's own titles, and is all translated."""
    with pytest.raises(bs.BadamSattiError) as caught:
        make() if callable(make) else bs.parse_rules(make)
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.fields
    assert english_in(error.text(language=PSEUDO)) == []
    assert set(re.findall("“(.*?)”", error.text())) <= set(texts(FORM, ["title"]))
    return error.text()


def needs(*titles):
    return "When “{}” is “{}”, “{}” must be “{}”. Change one of them.".format(*titles)


def empty(*titles):
    return "When “{}” is “{}”, “{}” must be empty. Change one of them.".format(*titles)


DISCARD = ("After a pass", "Discard a card")
STOCK, PAI_QI = {"preset": "cinquillo-stock"}, {"preset": "pai-qi"}
NO_START = "“Ranks” must include the rank that you chose for “Start rank”."
TABLE_ORDER = (
    "“Points by place” must go from high to low when “Highest total wins” is turned on, "
    "and from low to high when it is turned off."
)
CONFLICTS = [
    ({"ranks": [5, 6]}, NO_START),
    ({"ranks": []}, NO_START),
    (
        {"wrap": "link", "build_order": "low_first"},
        needs("Playing backwards", "Allowed", "Order in a row", "Any order"),
    ),
    (
        {"start_rank": "A", "build_order": "low_first"},
        "To use “Order in a row”, “Start rank” must not be first or last in “Ranks”.",
    ),
    (
        {"two_packs": True, "wrap": "link"},
        "When “Two packs” is turned on, “Playing backwards” must be “Never”.",
    ),
    ({"min_players": 9}, "“Fewest players” cannot be more than “Most players”."),
    ({"ranks": [7]}, "Each player needs a card. Lower “Most players”, or add to “Ranks”."),
    (
        {"on_pass": "gift", "forced_play": False},
        "When “After a pass” is “Be given a card”, “Forced play” must be turned on.",
    ),
    (PAI_QI | {"pass_limit": 1}, empty(*DISCARD, "Pass limit")),
    (PAI_QI | {"end": "first_out"}, needs(*DISCARD, "End of the game", "When all finish")),
    (PAI_QI | {"scoring": {"kind": "pot"}}, needs(*DISCARD, "Scoring", "Card points")),
    ({"on_pass": "draw"}, "Type a number in “Cards dealt”, so that some cards are left to draw."),
    ({"hand_size": 5}, empty("After a pass", "Nothing", "Cards dealt")),
    (
        STOCK | {"hand_size": 14},
        "The pack has too few cards. Lower “Cards dealt” or “Most players”.",
    ),
    (
        STOCK | {"opening": "laid_out"},
        empty("Opening", "Sevens on the table", "Cards dealt"),
    ),
    (
        {"preset": "trex", "max_players": 5},
        "“Points by place” needs a number for each player. Add more, or lower “Most players”.",
    ),
    (
        {"preset": "ristiseiska", "end": "play_out"},
        needs("End of the game", "When all finish", "Scoring", "Place points"),
    ),
    ({"preset": "trex", "scoring": {"high_wins": False}}, TABLE_ORDER),
    ({"scoring": {"kind": "place_points", "high_wins": True}}, TABLE_ORDER),
]
WRONG_RANKS = "“Ranks” may have only A, 2 to 10, J, Q and K, and no rank twice."
WRONG_VALUES = "“Card values” must have only whole numbers from 0 to 1000000."
WRONG_TABLE = "“Points by place” must have only whole numbers from -1000000 to 1000000."
BAD_VALUES = [
    *(({"ranks": ranks}, WRONG_RANKS) for ranks in ([7, 7], ["7", "?"], [0], RANKS * 2, [None])),
    *(({"scoring": {"values": {"K": bad}}}, WRONG_VALUES) for bad in (-1, 10**7, "", 1.5)),
    *(
        ({"scoring": {"kind": "place_points", "table": [bad]}}, WRONG_TABLE)
        for bad in (10**7, "x", None)
    ),
    ({"scoring": {"kind": "x"}}, "For “Scoring”, pick one of the choices."),
    (lambda: bs.Variant(start_rank=0), "For “Start rank”, pick one of the choices."),
    (lambda: bs.Pot(ante=-1), "“Stake” must be a whole number from 0 to 1000000."),
]


@pytest.mark.parametrize(("rules", "sentence"), CONFLICTS + BAD_VALUES)
def test_an_error_tells_a_player_in_the_words_of_the_form(rules, sentence):
    assert sentence_for(rules) == sentence


@pytest.mark.parametrize("kind", [None, *SCHEMES])
def test_a_bad_value_in_any_field_names_that_field(kind):
    for name, field in (SCHEMES[kind]["properties"] if kind else FORM).items():
        number = field.get("anyOf", [field])[-1]
        beyond = [number["minimum"] - 1, number["maximum"] + 1] if "minimum" in number else []
        for bad in [] if name in ("preset", "kind") else ["?", 1.5, *beyond]:
            said = sentence_for({"scoring": {"kind": kind, name: bad}} if kind else {name: bad})
            assert f"“{field['title']}”" in said
            if beyond:
                assert said.endswith(f"from {number['minimum']} to {number['maximum']}.")
