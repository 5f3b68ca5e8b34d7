import json
import re
from typing import Annotated

import pytest
from hypothesis import given, settings
from jsonschema import Draft202012Validator
from pydantic import BaseModel, Field, TypeAdapter, ValidationError
from pydantic_core import PydanticSerializationError

import badam_satti as bs
from badam_satti.adapters import pydantic as fields
from tests.helpers import any_states, card, finished, finished_match

END = finished(bs.PRESETS["sjuan"])
START = bs.replay(END)[0]
VALUES = {
    "Card": card("10S"),
    "Move": bs.PASS,
    "Variant": END.variant,
    "State": END,
    "View": bs.view(START, 1),
    "Score": bs.score(END),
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
    assert taken == ({"Card", "Move"} if name == "Move" else {name})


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
