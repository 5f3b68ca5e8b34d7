"""Types for the fields of a pydantic model. They need the `pydantic` extra.

A field holds the library's own value, such as a `badam_satti.View`. The model reads and writes it
as a card's code or as a record, and describes it with the package's JSON Schema.
"""

import json
from collections.abc import Mapping
from importlib.resources import files
from typing import Annotated, TypeAlias

import attrs

import badam_satti as bs
from badam_satti._extras import needs_extra
from badam_satti._records import reading as read
from badam_satti._records.formats import LATEST

with needs_extra("pydantic"):
    from pydantic import JsonValue, ValidationError
    from pydantic_core import CoreSchema, InitErrorDetails, PydanticCustomError, core_schema

__all__ = [
    "Card",
    "Effects",
    "Move",
    "Refusal",
    "Score",
    "Scoreboard",
    "State",
    "Variant",
    "View",
]


@attrs.frozen
class _Field:
    """Tells pydantic how to read, write and describe one of our types."""

    name: str
    """The type's name. In lower case, it is the name of its part of the schema file."""
    classes: tuple[type, ...]
    parse: read.Reader[object]

    def __get_pydantic_core_schema__(self, _source: object, _handler: object) -> CoreSchema:
        writer = core_schema.plain_serializer_function_ser_schema(self._write)
        return core_schema.no_info_plain_validator_function(self._read, serialization=writer)

    def __get_pydantic_json_schema__(self, _schema: object, _handler: object) -> JsonValue:
        file = files("badam_satti") / f"schemas/format-{LATEST}.json"
        parts = json.loads(file.read_bytes())["$defs"]
        return _without_references({"title": self.name} | parts[self.name.lower()], parts)

    def _read(self, value: object) -> object:
        try:
            return value if isinstance(value, self.classes) else self.parse(value)
        except bs.BadamSattiError as error:
            # After a plain ValueError, pydantic would show the input, which may hold every hand.
            kind = PydanticCustomError("badam_satti", "{message}", {"message": str(error)})
            details = InitErrorDetails(type=kind, input="(not shown)")
            raise ValidationError.from_exception_data(self.name, [details]) from None

    def _write(self, value: bs.Move | bs.State) -> object:
        # pydantic does not check an assignment, so a `State` could have been put in a `View` field.
        if not isinstance(value, self.classes):
            raise TypeError(f"this field takes a {self.name}, not a {type(value).__name__}")
        return value.code if isinstance(value, bs.Card | bs.Pass) else bs.to_dict(value)


def _without_references(schema: JsonValue, parts: Mapping[str, JsonValue]) -> JsonValue:
    """Put each part in place of its `$ref`, because pydantic can follow only its own references."""
    if isinstance(schema, list):
        return [_without_references(item, parts) for item in schema]
    if not isinstance(schema, dict):
        return schema
    result = {key: _without_references(value, parts) for key, value in schema.items()}
    if reference := result.pop("$ref", None):
        part = _without_references(parts[str(reference).removeprefix("#/$defs/")], parts)
        return {"allOf": [part, result]} if result else part
    return result


def _record(kind: type) -> _Field:
    def parse(value: object) -> object:
        return bs.from_dict(read.Fields(value).without(), kind)

    return _Field(kind.__name__, (kind,), parse)


Card: TypeAlias = Annotated[bs.Card, _Field("Card", (bs.Card,), read.card)]
"""A card. The model reads any text that `Card.parse` takes, and writes a code such as `"7H"`."""

Move: TypeAlias = Annotated[bs.Move, _Field("Move", (bs.Card, bs.Pass), read.move)]
"""A move. The model reads any text that `parse_move` takes, and writes a code or `"pass"`."""

Variant: TypeAlias = Annotated[bs.Variant, _record(bs.Variant)]
"""A `Variant`, as its record. To take a preset's name or a form's values, use `parse_rules`."""

State: TypeAlias = Annotated[bs.State, _record(bs.State)]
"""A `State`, as its record. It holds every hand, so do not send it to a player during a game."""

View: TypeAlias = Annotated[bs.View, _record(bs.View)]
"""A `View`, as its record. Send it only to its own seat."""

Score: TypeAlias = Annotated[bs.Score, _record(bs.Score)]
"""A `Score`, as its record."""

Scoreboard: TypeAlias = Annotated[bs.Scoreboard, _record(bs.Scoreboard)]
"""A `Scoreboard`, as its record."""

Effects: TypeAlias = Annotated[bs.Effects, _record(bs.Effects)]
"""An `Effects`, as its record."""

Refusal: TypeAlias = Annotated[bs.Refusal, _record(bs.Refusal)]
"""A `Refusal`, as its record. Send it only to the player who tried the move."""
