import json
import pickle
import re
from typing import Annotated

import pytest
from hypothesis import given, settings
from jsonschema import Draft202012Validator
from pydantic import (
    AfterValidator,
    BaseModel,
    Field,
    TypeAdapter,
    ValidationError,
    WrapSerializer,
    create_model,
    field_serializer,
)
from pydantic_core import PydanticSerializationError

import badam_satti as bs
from badam_satti.adapters import pydantic as fields
from tests.helpers import RELEASED, any_states, card, finish, finished, finished_match

END = finished(bs.PRESETS["sjuan"])
START = bs.replay(END)[0]
VALUES = {
    "Card": card("10S"),
    "Move": bs.PASS,
    "Variant": END.variant,
    "State": END,
    "View": bs.view(START, 1),
    "Score": bs.score(END),
    "Match": finished_match(games=1),
    "Scoreboard": bs.scoreboard(finished_match(games=1)),
    "Effects": bs.effects(START, END),
    "Refusal": bs.why_illegal(END, bs.PASS),
}
every_type = pytest.mark.parametrize("name", fields.__all__)


def adapter(name):
    return TypeAdapter(getattr(fields, name))


class Reply(BaseModel):
    view: Annotated[fields.View, Field(description="Your own view")]
    hint: fields.Move | None = None
    cards: list[fields.Card] = Field(["7H"], validate_default=True)


@every_type
def test_a_field_writes_our_own_code_or_record_and_reads_it_back(name):
    value, field = VALUES[name], adapter(name)
    written = value.code if name in ("Card", "Move") else bs.to_dict(value)
    assert json.loads(field.dump_json(value)) == field.dump_python(value) == written
    assert field.validate_json(json.dumps(written)) == field.validate_python(written) == value
    assert field.validate_python(value, strict=True) is value


@every_type
@pytest.mark.parametrize("mode", ["validation", "serialization"])
def test_the_schema_is_valid_and_takes_only_its_own_kind(name, mode):
    schema = adapter(name).json_schema(mode=mode)
    Draft202012Validator.check_schema(schema)
    is_valid = Draft202012Validator(schema).is_valid
    taken = {kind for kind, value in VALUES.items() if is_valid(adapter(kind).dump_python(value))}
    text = name == "Move" or (name, mode) == ("Card", "validation")
    assert taken == ({"Card", "Move"} if text else {name})


@pytest.mark.parametrize("name", ["Card", "Move"])
@pytest.mark.parametrize("text", ["seven of hearts", "7♥", " 7h ", "बदाम सत्ती"])
def test_the_schema_for_input_takes_what_the_model_takes(name, text):
    field = adapter(name)
    assert field.validate_python(text) == card("7H")
    assert Draft202012Validator(field.json_schema(mode="validation")).is_valid(text)
    assert not Draft202012Validator(field.json_schema(mode="serialization")).is_valid(text)


def objects_in(data, key):
    """Every object that has this key, at any depth."""
    if isinstance(data, dict) and key in data:
        yield data
    if isinstance(data, dict | list):
        for value in data.values() if isinstance(data, dict) else data:
            yield from objects_in(value, key)


@pytest.mark.parametrize("mode", ["validation", "serialization"])
def test_each_record_has_one_named_schema(mode):
    records = {name: getattr(fields, name) for name in set(fields.__all__) - {"Card", "Move"}}
    again = Annotated[fields.View, Field(strict=True, description="Mine"), AfterValidator(id)]
    kinds = records | {"again": again, "several": list[fields.View | fields.Refusal | None]}
    model = create_model("All", **{name: (kind, ...) for name, kind in kinds.items()})
    schema = model.model_json_schema(mode=mode)
    parts = schema["$defs"]
    assert set(parts) >= {*records, "Rules", "Scoring", "Entry", "Result", "Line"}
    assert all(part["title"] == name for name, part in parts.items())
    for name in records:
        assert schema["properties"][name]["$ref"] == f"#/$defs/{name}"
    assert schema["properties"]["again"]["$ref"] == "#/$defs/View"
    assert parts["View"]["description"] != "Mine"
    assert parts["View"]["properties"]["variant"] == {"$ref": "#/$defs/Rules"}
    assert parts["Scoreboard"]["properties"]["variant"] == {"$ref": "#/$defs/Rules"}
    assert not list(objects_in(schema["properties"], "properties"))


def test_a_users_model_may_have_the_name_of_one_of_our_parts():
    rules = create_model("Rules", chat=(bool, ...))
    room = create_model("Room", view=(fields.View, ...), rules=(rules, ...))
    is_valid = Draft202012Validator(room.model_json_schema()).is_valid
    data = {"view": bs.to_dict(VALUES["View"]), "rules": {"chat": True}}
    assert is_valid(data)
    assert not is_valid(data | {"rules": data["view"]["variant"]})


def test_a_cards_adapter_can_be_pickled():
    assert pickle.loads(pickle.dumps(adapter("Card"))).validate_python("7H") == card("7H")


@settings(max_examples=8)
@given(any_states(max_ranks=5))
def test_a_model_holds_a_view_of_any_game_and_fits_its_own_schema(state):
    reply = Reply(view=bs.view(state, 0), hint="seven of hearts")
    assert reply.hint == card("7H")
    assert Reply.model_validate_json(reply.model_dump_json()) == reply
    Draft202012Validator(Reply.model_json_schema()).validate(reply.model_dump(mode="json"))


def test_a_fields_own_description_and_default_reach_the_schema():
    properties = Reply.model_json_schema()["properties"]
    assert properties["view"]["description"] == "Your own view"
    assert properties["cards"]["default"] == ["7H"]
    assert Reply(view=VALUES["View"]).cards == [card("7H")]


@every_type
@pytest.mark.parametrize("bad", [None, 7, float("nan"), "{x}", b"7H", [], {}, {1: 2}, object()])
def test_bad_input_is_a_validation_error(name, bad):
    with pytest.raises(ValidationError) as caught:
        adapter(name).validate_python(bad)
    assert [error["type"] for error in json.loads(caught.value.json())] == ["badam_satti"]


def test_an_error_has_our_message_and_its_place():
    with pytest.raises(bs.BadamSattiError) as ours:
        card("{message}")
    with pytest.raises(ValidationError) as caught:
        Reply(view=VALUES["View"], cards=["7H", "{message}"])
    (error,) = caught.value.errors()
    assert (error["loc"], error["msg"]) == (("cards", 1), str(ours.value))


def names_a_card(text):
    return re.search(r"\b(10|[2-9AJQK])[CDHS♣♦♥♠](?!\w)", text)


@pytest.mark.parametrize("secret", [START, bs.to_dict(START), START.hands, START.hands[0]])
def test_an_error_does_not_repeat_the_hands_that_it_was_given(secret):
    with pytest.raises(ValidationError) as caught:
        Reply(view=secret)
    assert not names_a_card(f"{caught.value} {caught.value.errors()} {caught.value.json()}")


@pytest.mark.parametrize("field", [fields.View, fields.View | None, list[fields.View]])
def test_a_state_that_was_put_in_a_views_field_is_never_written(field):
    value = [START] if field == list[fields.View] else START
    with pytest.raises(PydanticSerializationError, match="takes a View, not a State") as caught:
        TypeAdapter(field).dump_json(value)
    assert not names_a_card(str(caught.value))


def test_a_union_of_our_types_keeps_each_kind():
    field = TypeAdapter(fields.Refusal | fields.Effects)
    for value in (VALUES["Refusal"], VALUES["Effects"]):
        assert field.validate_json(field.dump_json(value)) == value


def test_each_error_of_a_union_names_its_type():
    with pytest.raises(ValidationError) as caught:
        TypeAdapter(fields.View | fields.Refusal).validate_python({})
    assert [error["loc"] for error in caught.value.errors()] == [("View",), ("Refusal",)]
    with pytest.raises(ValidationError) as caught:
        TypeAdapter(list[fields.View] | list[fields.Refusal]).validate_python([{}])
    first, second = (error["loc"][0] for error in caught.value.errors())
    assert ("View" in first, "Refusal" in second) == (True, True)


STOCKED = bs.deal(bs.PRESETS["cinquillo-stock"], players=2, seed=1)
PASS_ON = WrapSerializer(lambda value, hand_on: hand_on(value))
# A type that holds a record, a value of that type, and a filter that reaches the record.
HOLDERS = {
    "alone": (lambda kind: kind, lambda game: game, lambda keys: keys),
    "optional": (lambda kind: kind | None, lambda game: game, lambda keys: keys),
    "union": (lambda kind: fields.View | kind, lambda game: game, lambda keys: keys),
    "wrapped": (lambda kind: Annotated[kind, PASS_ON], lambda game: game, lambda keys: keys),
    "list": (lambda kind: list[kind], lambda game: [game] * 2, lambda keys: {"__all__": keys}),
    "dict": (lambda kind: dict[str, kind], lambda game: {"a": game}, lambda keys: {"a": keys}),
}
FILTERS = [
    {"hands", "stock"},
    {"hands": {0}, "variant": {"scoring": {"kind"}, "ranks": True}},
    {"hands": {"__all__": {0, -1}}},
]


@pytest.mark.parametrize("holder", HOLDERS)
@pytest.mark.parametrize("how", ["include", "exclude"])
def test_filters_work_as_on_a_dict(holder, how):
    def dumps(kind, game, **filters):
        room = create_model("Room", game=(typed(kind), ...))(game=held(game))
        plain, text = room.model_dump(**filters), room.model_dump_json(**filters)
        return plain, room.model_dump(mode="json", **filters), json.loads(text)

    typed, held, reaching = HOLDERS[holder]
    for keys in FILTERS:
        filters = {how: {"game": reaching(keys)}}
        ours = dumps(fields.State, STOCKED, **filters)
        assert ours == dumps(dict, bs.to_dict(STOCKED), **filters) != dumps(fields.State, STOCKED)


def test_a_state_without_its_hands_and_stock_names_no_card():
    field = adapter("State")
    assert names_a_card(field.dump_json(STOCKED).decode())
    assert not names_a_card(field.dump_json(STOCKED, exclude={"hands", "stock"}).decode())


@every_type
def test_a_users_serialiser_can_hand_the_value_on(name):
    class Model(BaseModel):
        marked: Annotated[getattr(fields, name), PASS_ON]
        decorated: getattr(fields, name)
        plain: getattr(fields, name)

        @field_serializer("decorated", mode="wrap")
        def listed(self, value, hand_on):
            return [hand_on(value)]

    model = Model(**dict.fromkeys(Model.model_fields, VALUES[name]))
    written = adapter(name).dump_python(VALUES[name])
    expected = {"marked": written, "decorated": [written], "plain": written}
    assert model.model_dump() == json.loads(model.model_dump_json()) == expected


@every_type
def test_a_strict_field_reads_what_any_other_does(name):
    value, field = VALUES[name], TypeAdapter(Annotated[getattr(fields, name), Field(strict=True)])
    assert field.validate_python(value) is value
    assert field.validate_json(field.dump_json(value)) == value
    assert field.validate_python(field.dump_python(value)) == value
    with pytest.raises(ValidationError):
        field.validate_python(7)


def test_two_packs_and_sheets_whose_players_changed_fit_the_fields_and_their_schema():
    class Evening(BaseModel):
        game: fields.State
        seen: fields.View
        match: fields.Match
        board: fields.Scoreboard
        move: fields.Move

    rules = bs.Variant(two_packs=True, max_players=12)
    match = bs.start_match(rules, players=["Asha", "Ravi", "Meena"], seed=1, games=3)
    match = bs.add_game(match, finish(bs.next_game(match)))
    match = bs.change_players(match, ["Ravi", "Isha", "Meena"], joining=["Isha"])
    state, board = bs.next_game(match), bs.scoreboard(match)
    evening = Evening(game=state, seen=bs.view(state, "Isha"), match=match, board=board, move="7Hb")
    assert Evening.model_validate_json(evening.model_dump_json()) == evening
    assert evening.move.second_pack
    assert "seed" not in repr(evening)
    schema = Evening.model_json_schema(mode="serialization")
    Draft202012Validator(schema).validate(evening.model_dump())


OLD_RECORDS = [p for p in sorted(RELEASED.glob("format-[1-4]/*.json")) if p.stem != "turn"]


@pytest.mark.parametrize("path", OLD_RECORDS, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_an_older_format_is_read_and_then_written_as_the_schema_says(path):
    field = adapter(path.stem.title())
    value = field.validate_json(path.read_bytes())
    assert value == bs.loads(path.read_bytes(), getattr(bs, path.stem.title()))
    Draft202012Validator(field.json_schema(mode="serialization")).validate(field.dump_python(value))


@pytest.mark.parametrize("name", sorted(set(fields.__all__) - {"Card", "Move"}))
def test_a_client_has_no_optional_key_in_a_record(name):
    schema = adapter(name).json_schema(mode="serialization")
    record = schema if "properties" in schema else schema["$defs"][name]
    assert set(record["required"]) == set(record["properties"])
