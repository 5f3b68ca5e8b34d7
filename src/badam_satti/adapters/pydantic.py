"""Types for the fields of a pydantic model. They need the `pydantic` extra.

A field holds the library's own value, such as a `badam_satti.View`. The model reads and writes it
as a card's code or as a record. It reads records of every format, and writes the latest, which is
the one that its JSON Schema describes.
"""

import json
from collections.abc import Callable
from functools import partial
from importlib.resources import files
from typing import Annotated, NamedTuple, TypeAlias

import badam_satti as bs
from badam_satti._extras import needs_extra
from badam_satti._records import reading as read
from badam_satti._records.formats import LATEST

with needs_extra("pydantic"):
    from pydantic import GetJsonSchemaHandler, JsonValue, Tag, ValidationError
    from pydantic_core import CoreSchema, InitErrorDetails, PydanticCustomError, core_schema

__all__ = [
    "Card",
    "Effects",
    "Match",
    "Move",
    "Refusal",
    "Score",
    "Scoreboard",
    "State",
    "Variant",
    "View",
]

_FILE = files("badam_satti") / f"schemas/format-{LATEST}.json"
_PARTS: dict[str, dict[str, JsonValue]] = json.loads(_FILE.read_bytes())["$defs"]


class _Field(NamedTuple):
    """Tells pydantic how to read, write and describe one of our types."""

    name: str
    """The type's name. In lower case, it is the name of its part of the schema file."""
    classes: tuple[type, ...]
    parse: read.Reader[object]

    def __get_pydantic_core_schema__(self, _source: object, _handler: object) -> CoreSchema:
        reader = partial(self._read)
        vars(reader)["__name__"] = self.name  # errors show this, or the `Tag` if it is in a union
        writer = core_schema.wrap_serializer_function_ser_schema(
            self._write, schema=core_schema.any_schema()
        )
        inner = core_schema.no_info_plain_validator_function(reader, serialization=writer)
        # This outer schema takes `strict=True` or a user's serialiser, and ours stays inside it.
        return core_schema.lax_or_strict_schema(inner, inner)

    def __get_pydantic_json_schema__(self, _: object, handler: GetJsonSchemaHandler) -> JsonValue:
        if bs.Card not in self.classes:
            return _part(self.name.lower(), handler)
        if handler.mode == "serialization":
            return {"title": self.name} | _part(self.name.lower(), handler)
        return {"title": self.name, "type": "string", "examples": ["7H", "seven of hearts"]}

    def _read(self, value: object) -> object:
        try:
            return value if isinstance(value, self.classes) else self.parse(value)
        except bs.BadamSattiError as error:
            # After a plain ValueError, pydantic would show the input, which may hold every hand.
            kind = PydanticCustomError("badam_satti", "{message}", {"message": str(error)})
            details = InitErrorDetails(type=kind, input="(not shown)")
            raise ValidationError.from_exception_data(self.name, [details]) from None

    def _write(self, value: bs.Move | bs.State, hand_on: Callable[[object], object]) -> object:
        # pydantic does not check an assignment, so a `State` could have been put in a `View` field.
        if not isinstance(value, self.classes):
            raise TypeError(f"this field takes a {self.name}, not a {type(value).__name__}")
        # pydantic applies `include` and `exclude` only to what we hand on to it.
        return hand_on(value.code if isinstance(value, bs.Card | bs.Pass) else bs.to_dict(value))


def _part(name: str, handler: GetJsonSchemaHandler) -> dict[str, JsonValue]:
    """A part of our schema file. An object gets a name, so that a client has one class for it."""
    part = _PARTS[name]
    if "properties" not in part and "oneOf" not in part:
        return _linked(part, handler)
    title = name.title().replace("_", "")
    named = core_schema.any_schema(ref=f"badam_satti.{title}")
    link = handler(core_schema.definitions_schema(named, []))
    handler.resolve_ref_schema(link).update({"title": title} | _linked(part, handler))
    return link


def _linked(schema: dict[str, JsonValue], handler: GetJsonSchemaHandler) -> dict[str, JsonValue]:
    """A copy without our own `$ref`s, because pydantic can follow only those that it made."""

    def copy(value: JsonValue) -> JsonValue:
        if isinstance(value, list):
            return [copy(item) for item in value]
        return _linked(value, handler) if isinstance(value, dict) else value

    result = {key: copy(value) for key, value in schema.items()}
    name = str(result.pop("$ref", "")).removeprefix("#/$defs/")
    return _part(name, handler) | result if name else result


def _record(kind: type) -> _Field:
    return _Field(kind.__name__, (kind,), partial(bs.from_dict, kind=kind))


Card: TypeAlias = Annotated[bs.Card, _Field("Card", (bs.Card,), read.card), Tag("Card")]
"""A card. The model reads any text that `Card.parse` takes, and writes a code such as `"7H"`."""

Move: TypeAlias = Annotated[bs.Move, _Field("Move", (bs.Card, bs.Pass), read.move), Tag("Move")]
"""A move. The model reads any text that `parse_move` takes, and writes a code or `"pass"`."""

Variant: TypeAlias = Annotated[bs.Variant, _record(bs.Variant), Tag("Variant")]
"""A `Variant`, as its record. To take a preset's name or a form's values, use `parse_rules`."""

State: TypeAlias = Annotated[bs.State, _record(bs.State), Tag("State")]
"""A `State`, as its record. It is for storage: it holds every hand, so players get a `View`."""

View: TypeAlias = Annotated[bs.View, _record(bs.View), Tag("View")]
"""A `View`, as its record. Send it only to its own seat."""

Score: TypeAlias = Annotated[bs.Score, _record(bs.Score), Tag("Score")]
"""A `Score`, as its record."""

Match: TypeAlias = Annotated[bs.Match, _record(bs.Match), Tag("Match")]
"""A `Match`, as its record, for storage. It holds the seed, so players get a `Scoreboard`."""

Scoreboard: TypeAlias = Annotated[bs.Scoreboard, _record(bs.Scoreboard), Tag("Scoreboard")]
"""A `Scoreboard`, as its record."""

Effects: TypeAlias = Annotated[bs.Effects, _record(bs.Effects), Tag("Effects")]
"""An `Effects`, as its record."""

Refusal: TypeAlias = Annotated[bs.Refusal, _record(bs.Refusal), Tag("Refusal")]
"""A `Refusal`, as its record. Send it only to the player who tried the move."""
