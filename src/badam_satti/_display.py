"""Measuring, cutting and wrapping text in any script, for terminals and for pictures."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from unicodedata import category, combining, east_asian_width, name, normalize

from badam_satti._model.names import NAME_END, NAME_START, isolated

Measure = Callable[[str], float]
_NO_WIDTH = ("Mn", "Me", "Cf")  # marks above or below a letter, and invisible characters
_VIRAMA = 9  # Unicode's combining class for the sign that joins two consonants
_SYLLABLE = re.compile(
    """(FF | [^VJ] | (?=.))  # a flag, which has two halves, or one character; then any of:
       ( V[VJM]*L            # a virama, and the letter that it joins on
       | J[LE]               # a joiner, and the letter or emoji that it joins on
       | [VJM] )*            # any other mark
    """,
    re.VERBOSE,
)
_ALSO_MARKS = ("EMOJI MODIFIER", "HANGUL JUNGSEONG", "HANGUL JONGSEONG", "THAI CHARACTER SARA AM")


def width(text: str) -> int:
    """How many terminal columns the text takes."""
    spacing = (char for char in text if category(char) not in _NO_WIDTH)
    return sum(2 if east_asian_width(char) in ("W", "F") else 1 for char in spacing)


def most_width(text: str) -> int:
    """The most columns that any terminal needs: some give one to each mark. Colours take none."""
    plain = re.sub("\x1b\\[[0-9;]*m", "", text)
    return sum(2 if east_asian_width(char) in ("W", "F") else 1 for char in plain)


def has_sure_width(text: str) -> bool:
    """Whether terminals agree on its width. For the vowel signs of Indian scripts, they do not."""
    return not any(category(char).startswith("M") for char in text)


def columns(rows: Sequence[Sequence[str]], align: str) -> list[str]:
    """Rows of cells as lines, with each column set left (`<`) or right (`>`)."""
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]

    def padded(cell: str, room: int, side: str) -> str:
        gap = " " * (room - width(cell))
        return cell + gap if side == "<" else gap + cell

    return ["  ".join(map(padded, row, widths, align)).rstrip() for row in rows]


def syllables(text: str) -> list[str]:
    """The pieces that a reader sees as one: a letter with its signs, joined letters, an emoji."""
    kinds = "".join(map(_kind, text))
    return [text[piece.start() : piece.end()] for piece in _SYLLABLE.finditer(kinds)]


def _kind(char: str) -> str:
    """The character's letter in `_SYLLABLE`."""
    called = name(char, "")
    if combining(char) == _VIRAMA:
        return "V"
    if called == "ZERO WIDTH JOINER":
        return "J"
    if category(char) in ("Mc", *_NO_WIDTH) or called.startswith(_ALSO_MARKS):
        return "M"
    if called.startswith("REGIONAL INDICATOR"):
        return "F"
    return "L" if char.isalpha() else "E" if category(char) in ("So", "Cn") else "-"


def letters(text: str) -> int:
    """The length as a reader counts it. A syllable is one letter, or two if it is wide."""
    return sum(width(syllable[0]) for syllable in syllables(text))


# The viewer chooses the font, so these are estimates. They suit DejaVu Sans, which is wider than
# most, and Noto Sans for the scripts that DejaVu lacks.
_EMS = {
    **dict.fromkeys(" ijlIJ.,:;!'|", 0.3),
    **dict.fromkeys("frt()[]-/\\", 0.41),
    **dict.fromkeys("csz", 0.53),
    **dict.fromkeys("kvxyL", 0.58),
    **dict.fromkeys("abdeghnopqu0123456789", 0.63),
    **dict.fromkeys("mwMW@%", 0.98),
    **dict.fromkeys("\N{DEVANAGARI SIGN VIRAMA}\N{GUJARATI SIGN VIRAMA}", -0.2),  # a half letter
}
_EMS_BY_SCRIPT = {  # of a letter, and of a vowel sign that stands beside its letter
    **dict.fromkeys(("DEVANAGARI", "GUJARATI", "GURMUKHI"), (0.68, 0.27)),
    **dict.fromkeys(("LATIN", "GREEK", "CYRILLIC", "THAI", "BENGALI"), (0.76, 0.4)),
    **dict.fromkeys(("ARABIC", "HEBREW"), (0.65, 0.0)),
    **dict.fromkeys(("TAMIL", "MALAYALAM"), (1.15, 0.7)),
}
# When ra is joined to another letter, it is only a hook above or a stroke below.
_JOINED_RA = re.compile("[रર][्્](?=\\w)|[्્][रર]")


def ems(text: str) -> float:
    """About how wide the text is in a picture, as a multiple of its font size."""
    return sum(map(_ems_of, _JOINED_RA.sub("", text)))


def _ems_of(char: str) -> float:
    if char in _EMS:
        return _EMS[char]
    if category(char) in _NO_WIDTH:
        return 0
    letter, sign = _EMS_BY_SCRIPT.get(name(char, "").partition(" ")[0], (1.0, 0.6))
    return {"Mc": sign, "So": 1.25}.get(category(char), letter)  # "So" has the emoji


def shortened(text: str, room: float, measure: Measure, ending: str = "") -> str:
    """The text and then `ending`. If they are too wide, three dots replace the last syllables."""
    most = int(8 * room)  # marks take no room, so their number needs a limit of its own
    if len(text) <= most and measure(text + ending) <= room:
        return text + ending
    kept = ""
    for syllable in syllables(text[:most])[:-1]:
        if measure(f"{kept}{syllable}...{ending}") > room:
            break
        kept += syllable
    return f"{kept.rstrip()}...{ending}"


def told_apart(names: Sequence[str], room: float = 24, measure: Measure = letters) -> list[str]:
    """The names, cut to fit and isolated. No two of them look alike.

    A name that begins like another keeps its end too. If that is not enough, it gets its number.
    """
    whole = [each.strip(NAME_START + NAME_END) for each in names]

    def cut(own: str) -> str:
        short = shortened(own, room, measure)
        start = short.removesuffix("...")
        if short == own or not any(each != own and each.startswith(start) for each in whole):
            return short
        end = _end_of(own, 0.6 * room, measure)
        return shortened(own.removesuffix(end), room, measure, end)

    shown = list(map(cut, whole))
    while len(times := Counter(map(_look, shown))) < len(shown):
        shown = [
            shortened(whole[at], room, measure, f" #{at}") if times[_look(each)] > 1 else each
            for at, each in enumerate(shown)
        ]
    return list(map(isolated, shown))


def _end_of(text: str, room: float, measure: Measure) -> str:
    """As much of the last word as fits."""
    pieces = syllables(text[-int(8 * room) :].rpartition(" ")[2])
    while measure("".join(pieces)) > room:
        del pieces[0]
    return "".join(pieces)


def _look(text: str) -> str:
    """What is left of a text for the eye, which misses invisible characters and extra spaces."""
    seen = (c for c in text if category(c) != "Cf" and "VARIATION SELECTOR" not in name(c, ""))
    return " ".join(normalize("NFKC", "".join(seen)).split())


# The places where a line may end, from the best to the worst.
_BREAKS: list[Callable[[str], list[str]]] = [
    re.compile("(?<=[.,;।] )|(?<=   )|(?<= )(?=[(])").split,
    re.compile("(?<=: )").split,
    re.compile("(?<=[ /])").split,
    syllables,
    list,
]


def wrapped(
    text: str, room: float, measure: Measure, start: str = "", indent: str = ""
) -> list[str]:
    """The text as lines that fit. The first begins with `start`, and the others with `indent`."""
    if measure(start + text) <= room:
        return [start + text] if text else []
    if NAME_START in text:  # leave room to end a right-to-left name, and to begin it again
        room -= measure(NAME_START + NAME_END)
    pieces = [text]
    for split in _BREAKS:
        pieces = [
            part
            for piece in pieces
            for part in (split(piece) if measure(indent + piece.rstrip()) > room else [piece])
        ]
    lines = [start]
    for piece in pieces:
        if piece.strip() and measure(lines[-1] + piece.rstrip()) > room:
            in_name = lines[-1].count(NAME_START) > lines[-1].count(NAME_END)
            lines[-1:] = [lines[-1].rstrip() + NAME_END * in_name, indent + NAME_START * in_name]
        lines[-1] += piece
    return lines
