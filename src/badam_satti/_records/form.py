"""The JSON Schema of house rules, made from the declarations of the fields."""

from collections.abc import Mapping
from enum import Enum

from badam_satti._model.cards import Rank
from badam_satti._model.errors import MOST_POINTS
from badam_satti._model.options import CHOICES, Choice, NumberOrNone, Rule, rules_in
from badam_satti._model.scores import SCHEMES
from badam_satti._model.variant import Variant
from badam_satti._records.formats import LATEST
from badam_satti._records.variants import write_scheme, write_variant
from badam_satti._rules.presets import CLASSIC, GAMES, PRESETS

_Schema = dict[str, object]


def rules_schema() -> dict[str, object]:
    """Make the JSON Schema of what `parse_rules` takes, from which a form library builds a lobby.

    Each field has a title, help and a default, and each choice is explained. A form sends every
    field, which would hide a preset, so `examples` has the values to fill in when one is picked.
    Conflicts between fields are left to `parse_rules`, whose error names them in `fields`.

    Examples:
        >>> bs.rules_schema()["properties"]["forced_play"]["description"]
        'Whether a player who can play has to.'
    """
    about = Choice("Game", "The game to start from. Rules that are left out come from it.")
    preset = {**_words(about), **_one_of(GAMES), "default": "classic"}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",  # the one that form libraries know
        "title": "House rules",
        "description": '"Seven" means a card of the start rank.',
        **_object({"preset": preset, **_fields(Variant, write_variant(CLASSIC, LATEST))}),
        "examples": [{"preset": n, **write_variant(rules, LATEST)} for n, rules in PRESETS.items()],
    }


def _words(about: Choice | Rule) -> _Schema:
    return {"title": about.title, "description": about.help}


def _one_of(choices: Mapping[str, Choice]) -> _Schema:
    options = [{"const": value, **_words(choice)} for value, choice in choices.items()]
    return {"type": "string", "oneOf": options}


def _none(title: str) -> _Schema:
    return {"title": title, "type": "null", "default": None}


def _whole(numbers: range) -> _Schema:
    return {"type": "integer", "minimum": numbers[0], "maximum": numbers[-1]}


def _object(properties: Mapping[str, _Schema]) -> _Schema:
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _fields(kind: type, defaults: _Schema) -> dict[str, _Schema]:
    return {
        name: {**_words(rule), **_shape(name, rule), "default": defaults[name]}
        for name, rule in rules_in(kind).items()
    }


def _shape(name: str, rule: Rule) -> _Schema:
    takes = rule.takes
    if isinstance(takes, range):
        return _whole(takes)
    if isinstance(takes, NumberOrNone):
        # A box that is merely emptied is left out, and the preset's number would come back.
        number = {"title": takes.on, **_whole(takes.numbers), "default": takes.suggested}
        return {"anyOf": [_none(takes.off), number]}
    if takes is None:
        return _scoring() if name == "scoring" else _list_or_table(name)
    if takes is Rank:
        return _rank()
    if issubclass(takes, Enum):
        return _one_of({each.value: CHOICES[each] for each in takes})
    return {"type": "boolean"}


def _rank() -> _Schema:
    return {"type": "string", "enum": [rank.code for rank in Rank]}


def _list_or_table(name: str) -> _Schema:
    costs, points = range(MOST_POINTS + 1), range(-MOST_POINTS, MOST_POINTS + 1)
    shapes: dict[str, _Schema] = {
        # With uniqueItems, form libraries offer tick boxes, which can't put the ace on top.
        "ranks": {"type": "array", "items": _rank(), "minItems": 1, "maxItems": len(Rank)},
        "values": _object({rank.code: {"title": rank.code, **_whole(costs)} for rank in Rank}),
        "table": {"type": ["array", "null"], "items": _whole(points)},
    }
    return shapes[name]


def _scoring() -> _Schema:
    options = [_none("The usual one for these rules")]
    for name, (kind, choice) in SCHEMES.items():
        # Forms drop a const or read-only key when the choice changes, so this is an enum of one.
        about = _words(Choice("Scheme", "Which scheme this is."))
        named = {**about, "type": "string", "enum": [name], "default": name}
        fields = {"kind": named, **_fields(kind, write_scheme(kind()))}
        options.append({**_words(choice), **_object(fields)})
    return {"anyOf": options}
