"""The JSON Schema of house rules, made from the declarations of the fields."""

import json
from collections.abc import Mapping
from enum import Enum

from badam_satti._model.cards import Rank
from badam_satti._model.errors import words_in
from badam_satti._model.options import CHOICES, Choice, NumberOrNone, Several, Takes, rules_in
from badam_satti._model.scores import SCHEMES
from badam_satti._model.variant import Variant
from badam_satti._records.variants import write_scheme, write_variant
from badam_satti._rules.presets import CLASSIC, GAMES, PRESETS
from badam_satti._words.languages import Language
from badam_satti._words.messages import Message, term

_Schema = dict[str, object]  # its titles and help are messages, until `rules_schema` says them

_FORM = Choice(
    "House rules",
    "In this form, a seven is any card of the start rank, and 6 and 8 are the ranks next to it.",
)
_PRESET = Choice("Game", "The game to start from. You can then change its rules.")
_KIND = Choice("Kind of scoring", "The way in which points are counted.")


def rules_schema(*, language: Language = "en") -> dict[str, object]:
    """Make a JSON Schema of the house rules. A form library can turn it into a form for players.

    Each field has a title, help and a default, and each choice is explained. Pass the form's
    values to `parse_rules`. If two rules conflict, its error names them in `fields`.

    The form starts from the classic game. To start from another preset, fill it with that preset's
    entry in the schema's `examples`. The read-only field `preset` has the title of each game.

    Args:
        language: For the titles and help: one of `LANGUAGES`, or a gettext catalogue of your own.
            The keys and values that the form sends are the same in every language.

    Examples:
        >>> bs.rules_schema()["properties"]["forced_play"]["description"]
        'If one of your cards fits, you must play.'
    """
    words = words_in(language)
    # It is read-only because a form sends every field, so a choice here would change no rule.
    preset = {**_about(_PRESET), **_one_of(GAMES), "default": "classic", "readOnly": True}
    schema = {
        "$schema": "http://json-schema.org/draft-07/schema#",  # the one that form libraries know
        **_about(_FORM),
        **_object({"preset": preset, **_fields(Variant, write_variant(CLASSIC))}),
        "examples": [{"preset": n, **write_variant(rules)} for n, rules in PRESETS.items()],
    }
    return dict(json.loads(json.dumps(schema, default=words.say)))


def _about(choice: Choice) -> _Schema:
    return {"title": choice.title, "description": choice.help}


def _one_of(choices: Mapping[str, Choice]) -> _Schema:
    options = [{"const": value, **_about(choice)} for value, choice in choices.items()]
    return {"type": "string", "oneOf": options}


def _none(title: Message) -> _Schema:
    return {"title": title, "type": "null", "default": None}


def _whole(numbers: range) -> _Schema:
    return {"type": "integer", "minimum": numbers[0], "maximum": numbers[-1]}


def _object(properties: Mapping[str, _Schema]) -> _Schema:
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _fields(kind: type, defaults: _Schema) -> dict[str, _Schema]:
    return {
        name: {**_about(rule), **_shape(name, rule.takes), "default": defaults[name]}
        for name, rule in rules_in(kind).items()
    }


def _shape(name: str, takes: Takes) -> _Schema:
    if isinstance(takes, range):
        return _whole(takes)
    if isinstance(takes, NumberOrNone):
        # A box that is merely emptied is left out, and the preset's number would come back.
        number = {"title": takes.on, **_whole(takes.numbers), "default": takes.suggested}
        return {"anyOf": [_none(takes.off), number]}
    if isinstance(takes, Several):
        return _list_or_table(name, _shape(name, takes.each))
    if takes is None:
        return _scoring()
    if takes is Rank:
        return {"type": "string", "enum": [rank.code for rank in Rank]}
    if issubclass(takes, Enum):
        return _one_of({each.value: CHOICES[each] for each in takes})
    return {"type": "boolean"}


def _list_or_table(name: str, each: _Schema) -> _Schema:
    shapes: dict[str, _Schema] = {
        # With uniqueItems, form libraries offer tick boxes, which can't put the ace on top.
        "ranks": {"type": "array", "items": each, "minItems": 1, "maxItems": len(Rank)},
        "values": _object({rank.code: {"title": rank.code, **each} for rank in Rank}),
        "table": {"type": ["array", "null"], "items": each},
    }
    return shapes[name]


def _scoring() -> _Schema:
    # Translators: In the form: the choice for "Scoring" that lets the other rules decide.
    options = [_none(term("form", "The usual one for these rules"))]
    for name, (kind, choice) in SCHEMES.items():
        # Forms drop a const or read-only key when the choice changes, so this is an enum of one.
        named = {**_about(_KIND), "type": "string", "enum": [name], "default": name}
        fields = {"kind": named, **_fields(kind, write_scheme(kind()))}
        options.append({**_about(choice), **_object(fields)})
    return {"anyOf": options}
