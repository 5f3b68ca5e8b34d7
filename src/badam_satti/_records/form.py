"""The JSON Schema of house rules. A test holds its help equal to the docstrings."""

from enum import Enum

import attrs

from badam_satti._model.cards import PACK, Rank
from badam_satti._model.errors import MOST_POINTS
from badam_satti._model.variant import MOST_PASSES, Variant
from badam_satti._records.formats import LATEST
from badam_satti._records.help import CHOICES, FIELDS, GAMES, SCHEMES
from badam_satti._records.variants import SCHEMES as KINDS
from badam_satti._records.variants import write_scheme, write_variant
from badam_satti._rules.presets import CLASSIC, PRESETS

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
    presets = [_choice(name, *GAMES[name]) for name in PRESETS]
    rules = {"preset": "classic", **write_variant(CLASSIC, LATEST)}
    shapes = _shapes() | {"scoring": _scoring()}
    shapes["preset"] = {"type": "string", "oneOf": presets}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",  # the one that form libraries know
        "title": "House rules",
        "description": '"Seven" means a card of the start rank.',
        **_object(rules, shapes),
        "examples": [{"preset": n, **write_variant(rules, LATEST)} for n, rules in PRESETS.items()],
    }


def _choice(value: str, title: str, description: str) -> _Schema:
    return {"const": value, "title": title, "description": description}


def _none(title: str) -> _Schema:
    return {"title": title, "type": "null", "default": None}


def _whole(low: int, high: int) -> _Schema:
    return {"type": "integer", "minimum": low, "maximum": high}


def _object(defaults: _Schema, shapes: dict[str, _Schema]) -> _Schema:
    def field(name: str, default: object) -> _Schema:
        usual = {"type": "boolean"} if isinstance(default, bool) else _whole(0, MOST_POINTS)
        title, description = FIELDS[name]
        return {
            "title": title,
            "description": description,
            **shapes.get(name, usual),
            "default": default,
        }

    properties = {name: field(name, default) for name, default in defaults.items()}
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _shapes() -> dict[str, _Schema]:
    def rank() -> _Schema:
        return {"type": "string", "enum": [rank.code for rank in Rank]}

    def choices(kind: type[Enum]) -> _Schema:
        return {"type": "string", "oneOf": [_choice(each.value, *CHOICES[each]) for each in kind]}

    limit = {"title": "Passes for each player", **_whole(0, MOST_PASSES), "default": 3}
    return {
        **{
            field.name: choices(type(field.default))
            for field in attrs.fields(Variant)
            if isinstance(field.default, Enum) and field.default in CHOICES
        },
        # With uniqueItems, form libraries offer tick boxes, which can't put the ace on top.
        "ranks": {"type": "array", "items": rank(), "minItems": 1, "maxItems": len(Rank)},
        "start_rank": rank(),
        "min_players": _whole(2, PACK),
        "max_players": _whole(2, PACK),
        # A box that is merely emptied is left out, and the preset's limit would come back.
        "pass_limit": {"anyOf": [_none("No limit"), limit]},
    }


def _scoring() -> _Schema:
    values = {rank.code: {"title": rank.code, **_whole(0, MOST_POINTS)} for rank in Rank}
    shapes: dict[str, _Schema] = {
        "values": {"type": "object", "properties": values, "additionalProperties": False},
        "table": {"type": ["array", "null"], "items": _whole(-MOST_POINTS, MOST_POINTS)},
    }
    options: list[_Schema] = [_none("The usual one for these rules")]
    for name, kind in KINDS.items():
        title, description = SCHEMES[name]
        # Forms drop a const or read-only key when the choice changes.
        named: _Schema = {"type": "string", "enum": [name]}
        fields = _object(write_scheme(kind()), shapes | {"kind": named})
        options.append({"title": title, "description": description, **fields})
    return {"anyOf": options}
