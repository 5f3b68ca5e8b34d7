"""From text or bytes as people save them to plain data, within limits."""

import json
import re
from itertools import accumulate

from badam_satti._model.errors import BadamSattiError, wrong_type

MOST_RECORD = 16 * 1024 * 1024
MOST_RULES = 64 * 1024
MOST_DEPTH = 20
# No record within MOST_RECORD needs more of these, and they cost far more memory than text.
MOST_LISTS, MOST_OBJECTS, MOST_KEYS = 2_500_000, 500_000, 100

_NOT_STRUCTURE = bytes(set(range(256)) - set(b'[]{}"'))
_DEEPER = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")  # 1 and -1
_ODD_CASE = r"\b(?!true|false|null)(?ai:true|false|null)\b"
_TOML_PROSE = (
    r'''(?s)""".*?(?:"""|$)|\'\'\'.*?(?:\'\'\'|$)|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?|#[^\n]*+'''
)


class Repeated:
    """Stands for an object with a repeated key, until a reader can say where it is."""

    def __init__(self, key: str) -> None:
        self.key = key


def decode(text: str | bytes, most: int) -> str:
    if not isinstance(text, str | bytes | bytearray):
        raise wrong_type("text", "a str or bytes (read a file first; from_dict takes a dict)", text)
    check_size(len(text), most)
    if not isinstance(text, str):
        try:
            text = text.decode(json.detect_encoding(text))
        except UnicodeDecodeError as error:
            raise BadamSattiError(
                f"byte {error.start} is not {error.encoding} text; save the file as UTF-8"
            ) from None
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _literals_lowered(text: str) -> str:
    """Takes True for true. Letter case matters in no key or choice, so strings may change too."""
    at, odd = 0, re.compile(_ODD_CASE)
    while word := odd.search(text, at):
        text, at = text.replace(word[0], word[0].lower()), word.end()
    return text


def check_size(size: int, most: int) -> None:
    if size > most:
        raise BadamSattiError(f"the text is {size:,} long, and the limit is {most:,}")


def check_keys(count: int) -> None:
    if count > MOST_KEYS:
        raise BadamSattiError(f"an object has {count:,} keys, and the limit is {MOST_KEYS}")


def check_bulk(text: str) -> None:
    for mark, what, most in (("[", "lists", MOST_LISTS), ("{", "objects", MOST_OBJECTS)):
        if text.count(mark) > most:
            raise BadamSattiError(f"the text has more than {most:,} {what}, which is the limit")


def _depth(text: str) -> int:
    unescaped = text.encode(errors="replace").replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = unescaped.translate(None, _NOT_STRUCTURE).replace(b'""', b"")
    brackets = "".join(marks.decode().split('"')[::2]).encode().translate(_DEEPER)
    return max(accumulate(memoryview(brackets).cast("b")), default=0)


def _too_deep() -> BadamSattiError:
    return BadamSattiError(f"the text is nested more than {MOST_DEPTH} deep, which is the limit")


def _object(pairs: list[tuple[str, object]]) -> object:
    check_keys(len(pairs))
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            return Repeated(key)
        found[key] = value
    return found


def from_json(text: str) -> object:
    if _depth(text) > MOST_DEPTH:
        raise _too_deep()
    check_bulk(text)
    try:
        try:
            return json.loads(text, object_pairs_hook=_object)
        except json.JSONDecodeError:
            return json.loads(_literals_lowered(text), object_pairs_hook=_object)
    except BadamSattiError:
        raise
    except ValueError as error:
        raise BadamSattiError(f"the text is not JSON, or is cut off: {error}") from None


def from_toml(text: str) -> object:
    import tomllib  # noqa: PLC0415 - few programs need it, and it is slow to import

    # tomllib takes quadratic time over a dotted key.
    keys = re.split("[\n=,]", re.sub(_TOML_PROSE, "", text))
    if any(key.count(".") > 200 for key in keys):
        raise _too_deep()
    try:
        return tomllib.loads(_literals_lowered(text))
    except RecursionError:
        raise _too_deep() from None
    except ValueError as error:
        raise BadamSattiError(f"the text is not TOML, or is cut off: {error}") from None


def to_json(record: dict[str, object]) -> str:
    """One key to a line, and one line for each object in a list: short enough to read and diff."""

    def shown(value: object) -> str:
        if isinstance(value, list) and any(isinstance(item, dict) for item in value):
            return "[\n    " + ",\n    ".join(map(json.dumps, value)) + "\n  ]"
        return json.dumps(value)

    return "{\n" + ",\n".join(f'  "{key}": {shown(value)}' for key, value in record.items()) + "\n}"
