"""Records: a value as JSON, under a format version and a kind."""

import json
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias, TypeVar, overload

from badam_satti._model.errors import BadamSattiError, instance, quote, words_in, wrong_type
from badam_satti._model.scoreboard import Match, Scoreboard
from badam_satti._model.scores import Score
from badam_satti._model.state import State, Turn, View
from badam_satti._model.variant import Variant
from badam_satti._records import events, games, matches, variants, views
from badam_satti._records import reading as read
from badam_satti._records import text as texts
from badam_satti._records.formats import LATEST, lowest_format
from badam_satti._records.reading import Fields
from badam_satti._rules.history import Effects
from badam_satti._rules.refusals import Refusal
from badam_satti._words.messages import either

Recordable: TypeAlias = (
    State | View | Variant | Score | Match | Scoreboard | Turn | Effects | Refusal
)
Recorded = TypeVar("Recorded", bound=Recordable)


class _Kind(NamedTuple):
    name: str
    since: int  # the first format that has it
    write: Callable[[Any], dict[str, object]]
    read: Callable[[object, int], object]


_KINDS: dict[type, _Kind] = {
    State: _Kind("state", 1, games.write_state, games.read_state),
    View: _Kind("view", 1, views.write_view, views.read_view),
    Variant: _Kind("variant", 1, variants.write_variant, variants.read_variant),
    Score: _Kind("score", 1, matches.write_score, matches.read_score),
    Match: _Kind("match", 1, matches.write_match, matches.read_match),
    Scoreboard: _Kind("scoreboard", 2, matches.write_scoreboard, matches.read_scoreboard),
    Turn: _Kind("turn", 2, events.write_turn, events.read_lone_turn),
    Effects: _Kind("effects", 2, events.write_effects, events.read_effects),
    Refusal: _Kind("refusal", 2, events.write_refusal, events.read_refusal),
}
_ANY_KIND = words_in("en").show(either(kind.__name__ for kind in _KINDS))


def to_dict(value: Recordable) -> dict[str, object]:
    """Make a record as a JSON-ready dict.

    Args:
        value: A `State`, `View`, `Variant`, `Score`, `Match`, `Scoreboard`, `Turn`, `Effects` or
            `Refusal`. A state holds every hand, and a match its seed.

    Examples:
        >>> record = bs.to_dict(bs.view(bs.deal(bs.CLASSIC, players=4, seed=7), None))
        >>> record["kind"], record["open_cards"]
        ('view', ['7H'])
    """
    if type(value) not in _KINDS:
        raise wrong_type("value", f"a {_ANY_KIND}", value)
    kind = _KINDS[type(value)]
    return {"format": LATEST, "kind": kind.name, **kind.write(value)}


def dumps(value: Recordable, *, one_line: bool = False) -> str:
    """Make a record as JSON text, which every later release will load.

    Args:
        value: As in `to_dict`.
        one_line: Whether to write no line break, as for a log or JSON Lines.

    Raises:
        BadamSattiError: A match is too long for `loads` to take back.

    Examples:
        >>> bs.dumps(bs.SHORT).splitlines()[:3]
        ['{', '  "format": 5,', '  "kind": "variant",']
    """
    record = to_dict(value)
    text = json.dumps(record) if instance("one_line", one_line, bool) else texts.to_json(record)
    texts.check_size(len(text), texts.MOST_RECORD)
    texts.check_bulk(text)
    return text


def _format(fields: Fields) -> int:
    version = fields.read("format", read.number)
    if version > LATEST:
        raise BadamSattiError(
            f"format {quote(version)} is newer than this release reads; upgrade badam-satti"
        )
    if version < 1:
        raise BadamSattiError(f"format {quote(version)} does not exist; the first is 1")
    return version


def _read(data: object, kind: type) -> object:
    if not isinstance(kind, type) or kind not in _KINDS:
        raise wrong_type("kind", f"the class {_ANY_KIND}", kind)
    fields = Fields(data)
    version = _format(fields)
    kinds = {each.name: found for found, each in _KINDS.items() if each.since <= version}
    found = fields.read("kind", read.one_of("kind", kinds))
    if found is not kind:
        raise BadamSattiError(
            f"this is the record of a {found.__name__}, not of a {kind.__name__}; "
            f"load it with kind={found.__name__}"
        )
    value = _KINDS[kind].read(fields.without("format", "kind"), version)
    if (needed := lowest_format(value)) > version:
        raise BadamSattiError(f"format {version} can't hold this; it needs format {needed}")
    return value


@overload
def from_dict(data: Mapping[str, object]) -> State: ...
@overload
def from_dict(data: Mapping[str, object], kind: type[Recorded]) -> Recorded: ...
def from_dict(data: Mapping[str, object], kind: type = State) -> object:
    """Load a record that a web framework has already parsed.

    Args:
        data: What `to_dict` made.
        kind: The class that you expect. It may be any that `to_dict` takes.

    Raises:
        BadamSattiError: As in `loads`.

    Examples:
        >>> bs.from_dict(bs.to_dict(bs.SHORT), bs.Variant) == bs.SHORT
        True
    """
    return _read(data, kind)


@overload
def loads(text: str | bytes) -> State: ...
@overload
def loads(text: str | bytes, kind: type[Recorded]) -> Recorded: ...
def loads(text: str | bytes, kind: type = State) -> object:
    """Load a record, replaying and checking every move.

    Args:
        text: What `dumps` made. Bytes may be UTF-8 or UTF-16, with or without a byte-order mark.
        kind: The class that you expect. It may be any that `to_dict` takes.

    Raises:
        BadamSattiError: The record is damaged, impossible, of another kind, of a newer format or
            past a limit. The message says where and why.

    Examples:
        >>> state = bs.deal(bs.CLASSIC, players=4, seed=7)
        >>> bs.loads(bs.dumps(state)) == state
        True
    """
    return _read(texts.from_json(texts.decode(text, texts.MOST_RECORD)), kind)


def parse_rules(text: str | bytes | Mapping[str, object]) -> Variant:
    """Read house rules that a person wrote: a `preset`, and the fields that differ from it.

    Args:
        text: TOML or JSON, a form's values as a mapping, or a variant's record. Numbers and flags
            may be text. Bytes are decoded as in `loads`.

    Raises:
        BadamSattiError: A key or a value is wrong, or the rules conflict. Its `fields` names
            the rules at fault, and its `text` tells a player in the words of the form.

    Examples:
        >>> bs.parse_rules('preset = "classic"\\nforced_play = false')
        Variant(forced_play=False)
    """
    fields = Fields(text if isinstance(text, Mapping) else texts.from_rules_file(text))
    if "format" in fields:
        return from_dict(fields.without(), Variant)
    return variants.read_house_rules(fields)
