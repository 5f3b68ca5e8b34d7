"""Reads JSON and TOML text, as people save it, into plain data. It refuses text past a limit."""

import io
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import accumulate

from badam_satti._model.errors import BadamSattiError, wrong_type

MOST_RECORD = 16 * 1024 * 1024
MOST_RULES = 64 * 1024
MOST_DEPTH = 20
# Lists and objects take far more memory than their text. No record needs more than this.
MOST_LISTS, MOST_OBJECTS, MOST_KEYS = 2_500_000, 500_000, 100

_NOT_STRUCTURE = bytes(set(range(256)) - set(b'[]{}"'))
_DEEPER_BY = {"[": 1, "{": 1, "]": -1, "}": -1}
_PROSE = (  # the strings and comments of TOML. Its strings include those of JSON.
    r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}|"(?:[^"\\\n]|\\.)*+"?'
    r"|'''(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*+'?|#.*"
)


class Repeated:
    """Takes the place of an object that has a key twice. A reader later says where it was."""

    def __init__(self, key: str) -> None:
        self.key = key


@contextmanager
def as_text(file: io.BufferedReader) -> Iterator[io.TextIOWrapper]:
    """Read bytes in the encodings that `json.loads` takes, with any line ending."""
    try:
        with io.TextIOWrapper(file, json.detect_encoding(file.peek())) as stream:
            yield stream
    except UnicodeDecodeError as error:
        raise BadamSattiError(f"this is not {error.encoding} text; save it as UTF-8") from None


def decode(text: str | bytes, most: int) -> str:
    if not isinstance(text, str | bytes | bytearray):
        raise wrong_type("text", "a str or bytes (read a file first; from_dict takes a dict)", text)
    check_size(len(text), most)
    if not isinstance(text, str):
        with as_text(io.BufferedReader(io.BytesIO(text))) as stream:
            text = stream.read()
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _literals_lowered(text: str) -> str:
    """Change `True` to `true`, but never inside a string, which may be someone's name."""
    literal_or_prose = rf"\b(?ai:(true|false|null))\b|{_PROSE}"
    return re.sub(literal_or_prose, lambda found: found[0].lower() if found[1] else found[0], text)


def check_size(size: int, most: int) -> None:
    if size > most:
        raise BadamSattiError(f"the text is {size:,} long, and the limit is {most:,}")


def check_keys(count: int) -> None:
    if count > MOST_KEYS:
        raise BadamSattiError(f"an object has {count:,} keys, and the limit is {MOST_KEYS}")


def check_bulk(text: str) -> None:
    for mark, what, most in (("[", "lists", MOST_LISTS), ("{", "objects", MOST_OBJECTS)):
        if text.count(mark) > most and _brackets(text).count(mark) > most:
            raise BadamSattiError(f"the text has more than {most:,} {what}, which is the limit")


def _brackets(text: str) -> str:
    """The brackets of JSON text that are outside its strings. Each step is one quick pass."""
    no_escapes = text.encode(errors="replace").replace(b"\\\\", b"").replace(b'\\"', b"")
    brackets_and_quotes = no_escapes.translate(None, delete=_NOT_STRUCTURE)
    # Most strings are now empty. Dropping them first keeps the list of pieces short.
    pieces = brackets_and_quotes.replace(b'""', b"").decode().split('"')
    return "".join(pieces[::2])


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
    if max(accumulate(map(_DEEPER_BY.__getitem__, _brackets(text))), default=0) > MOST_DEPTH:
        raise _too_deep()
    check_bulk(text)
    try:
        with suppress(json.JSONDecodeError):
            return json.loads(text, object_pairs_hook=_object)
        return json.loads(_literals_lowered(text), object_pairs_hook=_object)
    except BadamSattiError:
        raise
    except ValueError as error:
        raise BadamSattiError(_why_not("JSON", text, error)) from None


def _why_not(language: str, text: str, error: ValueError) -> str:
    """Name what often comes along when text is copied from a web page or a chat."""
    if isinstance(error, json.JSONDecodeError):
        where = f" on line {error.lineno}" if "\n" in text else ""
        if error.doc.startswith(("#", "//", "/*"), error.pos):
            return f"JSON does not allow comments; remove the comment{where}"
        if error.msg == "Extra data" and error.doc.startswith("{", error.pos):
            return f"a second record starts{where}; load one record at a time"
    if text.lstrip().startswith("```"):
        return "the text starts with ```; remove that line, and the one like it at the end"
    message = f"the text is not {language}, or is cut off: {error}"
    if "\N{NO-BREAK SPACE}" in text:
        return f"{message}. The text has a no-break space; type an ordinary space in its place"
    return message


def from_toml(text: str) -> object:
    import tomllib  # noqa: PLC0415 - few programs need it, and it is slow to import

    check_size(len(text), MOST_RULES)
    # tomllib takes quadratic time over a dotted key.
    keys = re.split("[\n=,]", re.sub(_PROSE, "", text))
    if any(key.count(".") > 200 for key in keys):
        raise _too_deep()
    try:
        return tomllib.loads(_literals_lowered(text))
    except RecursionError:
        raise _too_deep() from None
    except ValueError as error:
        raise BadamSattiError(_why_not("TOML", text, error)) from None


def from_json_or_toml(text: str) -> object:
    """Text is JSON if it starts with `{` or `[{`, after any comments. TOML never does."""
    is_json = re.match(r"(?:\s+|(?s:/\*.*?\*/)|(?:#|//).*)*+\[?\s*+\{", text)
    return from_json(text) if is_json else from_toml(text)


def from_rules_file(text: str | bytes) -> object:
    source = decode(text, MOST_RULES)
    data = from_json_or_toml(source)
    if not data and not source.lstrip().startswith("{"):  # `{}` is a way to ask for classic rules
        raise BadamSattiError('the text sets no rule; begin with preset = "classic"')
    return data


def to_json(record: dict[str, object]) -> str:
    """Write one line for each key, and for each object in a list, so that a person can read it."""

    def shown(value: object) -> str:
        if isinstance(value, list) and any(isinstance(item, dict) for item in value):
            return "[\n    " + ",\n    ".join(map(json.dumps, value)) + "\n  ]"
        return json.dumps(value)

    return "{\n" + ",\n".join(f'  "{key}": {shown(value)}' for key, value in record.items()) + "\n}"
