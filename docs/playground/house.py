"""The playground's house rules: what is wrong with them, or how to write them down."""

import json
import re

import badam_satti as bs

from .words import say

FIELDS = bs.rules_schema()["properties"]
BIG_TABLE = bs.Variant(two_packs=True, max_players=16)  # the library has no preset for it
SEATS = ("min_players", "max_players", "two_packs")
INDIAN = ("classic", "badam-saat", "satte-pe-satta", "cheettukali")
GAMES = {**{name: bs.PRESETS[name] for name in INDIAN}, "big_table": BIG_TABLE, **bs.PRESETS}


def settings(variant: bs.Variant) -> dict[str, object]:
    """The form's values for these rules."""
    record = bs.to_dict(variant)
    return {
        key: record.get(key, field["default"]) for key, field in FIELDS.items() if key != "preset"
    }


def form(language: str) -> dict[str, object]:
    """The list of games, and the schema of the fields."""

    def in_order(part: dict) -> dict:
        # JavaScript would put keys like "2" before "A".
        return part | {"order": list(part["properties"])} if "properties" in part else part

    fields = bs.rules_schema(language=language)["properties"]
    titles = {each["const"]: each["title"] for each in fields.pop("preset")["oneOf"]}
    titles["big_table"] = say(language, "big_table")
    return {
        "games": [
            {"name": name, "title": titles[name], "rules": settings(variant)}
            for name, variant in GAMES.items()
        ],
        "schema": json.loads(json.dumps({"properties": fields}), object_hook=in_order),
    }


def changes(variant: bs.Variant) -> dict[str, object]:
    return {
        key: value for key, value in settings(variant).items() if value != FIELDS[key]["default"]
    }


def as_python(variant: bs.Variant) -> str:
    call = re.sub(r"\b([A-Z][a-z]\w*)(?=[.(])", r"bs.\1", repr(variant))
    return f"import badam_satti as bs\n\nrules = {call}\n"


def as_toml(variant: bs.Variant) -> str:
    def in_toml(value: object) -> str:
        if isinstance(value, dict):
            return (
                "{ " + ", ".join(f"{key} = {in_toml(item)}" for key, item in value.items()) + " }"
            )
        return json.dumps("none" if value is None else value)

    lines = {"preset": "classic"} | changes(variant)
    return "".join(f"{key} = {in_toml(value)}\n" for key, value in lines.items())


def most_players(rules: dict[str, object], before: str | None) -> str:
    """The limit on players, after the second pack was added to the form or taken away.

    `before` is what the limit was when that was last done.
    """
    most, big = str(rules["max_players"]), BIG_TABLE.max_players
    if not rules["two_packs"]:
        usual = before if before not in (None, str(big)) else FIELDS["max_players"]["default"]
        return str(usual) if most == str(big) else most
    try:
        bs.parse_rules(rules | {"max_players": big})
    except bs.BadamSattiError as error:
        if "max_players" in error.fields:  # as when each place has its own points
            return most
    return str(big) if most in map(str, range(big)) else most


def seats(rules: dict[str, object]) -> bs.Variant:
    """Rules with the numbers of players in this form, whatever else is wrong with it."""
    try:
        return bs.parse_rules({key: rules[key] for key in SEATS if key in rules})
    except bs.BadamSattiError:
        return bs.CLASSIC


def name_of(variant: bs.Variant) -> str | None:
    return next((name for name, known in GAMES.items() if known == variant), None)


def written(variant: bs.Variant) -> dict[str, object]:
    """The rules as a game's name if they have one, as Python and as TOML."""
    return {
        "preset": name_of(variant),
        "python": as_python(variant),
        "toml": as_toml(variant),
    }


def usual_players(variant: bs.Variant) -> str:
    """Four, or the nearest number that the rules allow."""
    return str(max(variant.min_players, min(4, variant.max_players)))
