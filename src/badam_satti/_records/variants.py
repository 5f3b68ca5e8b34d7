"""Variants as data: whole in a record, or as changes to a preset in a rules file."""

from collections.abc import Mapping
from enum import Enum
from functools import partial
from typing import Any

import attrs

from badam_satti._model.cards import RANKS, Rank, Suit
from badam_satti._model.errors import BadamSattiError, blaming
from badam_satti._model.options import NumberOrNone, Rule, Several, rules_in
from badam_satti._model.scores import SCHEMES, CardPoints, Scheme
from badam_satti._model.variant import RULES, Variant, usual_scheme
from badam_satti._records import reading as read
from badam_satti._records.formats import attributes, in_format
from badam_satti._records.reading import Fields, Reader
from badam_satti._rules.presets import CLASSIC, PRESETS

_KINDS = {name: kind for name, (kind, _) in SCHEMES.items()}
_NAMES = {kind: name for name, kind in _KINDS.items()}


def _values(data: object, number: Reader[int]) -> dict[Rank, int]:
    fields = Fields(data)
    values: dict[Rank, int] = {}
    for key in fields.keys():  # noqa: SIM118
        rank = read.rank(key)
        if rank in values:
            raise BadamSattiError(f"the rank {rank.code} is there twice; keep one")
        values[rank] = fields.read(key, number)
    return values


def _reader(key: str, rule: Rule, *, typed: bool) -> Reader[object]:
    """How to read one rule: from a record, or from what a person `typed` in a file or a form."""
    number = read.typed_number if typed else read.number
    optional = read.blank_or if typed else read.optional
    if isinstance(rule.takes, range):
        return number
    if isinstance(rule.takes, NumberOrNone):
        return optional(number)
    if rule.takes is None:
        return read.optional(read_scheme)
    if isinstance(rule.takes, Several):
        lists: dict[str, Reader[object]] = {
            "ranks": read.list_of(read.rank, most=RANKS),
            "values": partial(_values, number=number),
            "table": optional(read.list_of(number, most=None)),
        }
        return lists[key]
    if issubclass(rule.takes, Enum):
        return {Rank: read.rank, Suit: read.suit}.get(rule.takes) or read.member(rule.takes)
    return read.typed_flag if typed else read.flag


def write_variant(variant: Variant) -> dict[str, object]:
    scoring = variant.scoring and write_scheme(variant.scoring)
    return attributes(variant, RULES) | {"scoring": scoring}


def write_scheme(scheme: Scheme) -> dict[str, object]:
    data = {"kind": _NAMES[type(scheme)], **attributes(scheme, rules_in(type(scheme)))}
    if isinstance(scheme, CardPoints):
        data["values"] = {rank.code: scheme.values[rank - 1] for rank in Rank}
    return data


def _rules(fields: Fields, rules: Mapping[str, Rule], *, typed: bool) -> dict[str, Any]:
    """A record must give each of these rules. A person may leave any of them out."""
    found = {}
    for key, each in rules.items():
        if key in fields or not typed:
            with blaming(key, sentence=each.if_wrong):
                found[key] = fields.read(key, _reader(key, each, typed=typed))
    return found


def read_scheme(data: object, base: Scheme | None = None) -> Scheme:
    """A record must give every field; a rules file gives those that differ from `base`."""
    fields = Fields(data)
    if base is None or "kind" in fields:
        kind = fields.read("kind", read.one_of("kind", _KINDS))
    else:
        kind = type(base)
    settings = _rules(fields.only("kind", *rules_in(kind)), rules_in(kind), typed=base is not None)
    start = base if isinstance(base, kind) else kind()
    if isinstance(start, CardPoints) and "values" in settings:
        if base is None and len(settings["values"]) < len(Rank):
            raise BadamSattiError("values: a record must give all 13 ranks")
        settings["values"] = dict(zip(Rank, start.values, strict=True)) | settings["values"]
    return attrs.evolve(start, **settings)


def read_variant(data: object, version: int) -> Variant:
    rules = in_format(version, RULES)
    return Variant(**_rules(Fields(data).only(*rules), rules, typed=False))


def read_house_rules(fields: Fields) -> Variant:
    fields.only("preset", *RULES)
    base = fields.read("preset", read.one_of("preset", PRESETS)) if "preset" in fields else CLASSIC
    rules = _rules(Fields(fields.without("scoring")), RULES, typed=True)
    if "scoring" in fields:  # it changes the scheme that the other rules would have
        usual = usual_scheme(rules.get("end", base.end), rules.get("on_pass", base.on_pass))
        with blaming("scoring", sentence=RULES["scoring"].if_wrong):
            reader = read.blank_or(partial(read_scheme, base=base.scoring or usual))
            rules["scoring"] = fields.read("scoring", reader)
    return attrs.evolve(base, **rules)
