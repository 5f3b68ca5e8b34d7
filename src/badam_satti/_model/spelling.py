"""The ways in which people and programs write ranks, suits and cards."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple
from unicodedata import normalize

from badam_satti._model import vocabulary
from badam_satti._model.errors import BadamSattiError, quote, told
from badam_satti._words.messages import message

RANK_CODES = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king".split()  # noqa: SIM905
SYMBOLS = {"clubs": "♣♧", "diamonds": "♦♢", "hearts": "♥♡❤", "spades": "♠♤"}
SUITS = tuple(SYMBOLS)
PASSES = ("pass", *vocabulary.PASSES.split())
_JOINERS = vocabulary.JOINERS.split()
_INDIAN_SUITS = " ".join(vocabulary.SUITS).split()
_ANDS = ("and", "&", *vocabulary.ANDS.split())
_INDIAN_WORDS = {*" ".join(vocabulary.RANKS).split(), *_INDIAN_SUITS, *_JOINERS, *_ANDS, *PASSES}
_ALSO_ENGLISH = set(vocabulary.ALSO_ENGLISH.split())
_NOT_FOLDED = {*vocabulary.NOT_FOLDED.split(), *_ALSO_ENGLISH}
_ENGLISH = {*RANK_WORDS, *SUITS, *(suit[:-1] for suit in SUITS), "a", "of", "no", *_ALSO_ENGLISH}

_LETTERS = {code.lower(): at for at, code in enumerate(RANK_CODES)} | {"t": 9, "x": 9}
_SHORT_RANKS = _LETTERS | {"0": 9}
_SHORT_SUITS = {mark: at for at, suit in enumerate(SUITS) for mark in suit[0] + SYMBOLS[suit]}
# 1 and 11 to 13 must stand apart from their suit: 1H may be 10H cut short, and 11S a card's id.
RANK_INDEX = _LETTERS | {
    name: at
    for at, word in enumerate(RANK_WORDS)
    for name in (word, str(at + 1), *vocabulary.RANKS[at].split())
}
SUIT_INDEX = _SHORT_SUITS | {
    word: at
    for at, suit in enumerate(SUITS)
    for word in (suit, suit[:-1], *vocabulary.SUITS[at].split())
}
SECOND_PACK = 53  # its first index, after the first pack and the pass
# The codes that we write. For the second pack, only these will do: "adb" and "JCB" are no cards.
_CODES = {
    f"{rank}{suit[0].upper()}{ending}": index
    for ending, start in (("", 0), ("b", SECOND_PACK))
    for index, (suit, rank) in enumerate(product(SUITS, RANK_CODES), start)
}

_PLAIN: dict[int, int | str | None] = {
    # Full-width forms become ASCII.
    **{code + 0xFEE0: code for code in range(0x21, 0x7F)},
    # These marks are invisible. They only choose how an emoji or a joined letter is drawn.
    **dict.fromkeys([0xFE0E, 0xFE0F, 0x200C, 0x200D]),
    # Chat programs add these invisible marks, most of them to set the direction of the text.
    **dict.fromkeys([0x200B, 0x200E, 0x200F, 0xFEFF]),
    **dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)]),
    # Unicode spells a letter with a dot below as one character or as two. Our names use two.
    0x095A: "ग\u093c",
    0x095C: "ड\u093c",
    # Unicode's playing cards become codes. Its knight, between jack and queen, is left out.
    **{
        0x1F0A1 + 16 * block + at + (rank in "QK"): f" {rank}{suit} "
        for block, suit in enumerate("SHDC")
        for at, rank in enumerate(RANK_CODES)
    },
}
_PAIRS = "[]", "()", "{}", "<>", '""', "''", "“”", "‘’", "„“", "«»", "「」", "『』", "【】"
_MOST_WRAPPINGS = 4
_EMPHASIS = "*_`"  # bold, italics and code. With ~ a player strikes a card through, so ~ stays
_CLOSERS = re.escape("".join(pair[1] for pair in _PAIRS) + _EMPHASIS)
_SHORT_CODE = r"(?ia):(club|diamond|heart|spade)(?:s|_suit)?:"  # of an emoji
# Several dots are not a full stop. They say that something is left out.
_FULL_STOP = rf"(?<=[^\s.!])\s*+(?:[.।]|!++)(?=[\s{_CLOSERS}]*+\Z)"
_SEPARATORS = "[,;|/、､・·،؛।]"
_BETWEEN_WORDS = r"(?<=[\s,])[^\s,]++(?=\s)"
_RANK, _SUIT = f"(?:{'|'.join(_SHORT_RANKS)})", f"[{''.join(_SHORT_SUITS)}]"

# Long vowels become short, w becomes v, the nasal marks become one, and a dot below is dropped.
_ALIKE = str.maketrans("ीूईऊીૂઈઊwँઁ", "िुइउિુઇઉvंં", "\u093c\u0abc\u0323")
_LONG = {"aa": "a", "ee": "i", "oo": "u"}
# The letter "tha" is mostly doubled with a "ta".
_DOUBLED = r"([b-df-hj-np-tv-z]h?)\1|([क-हક-હ])[\u094d\u0acd]\2|[टतટત][\u094d\u0acd]([ठઠ])"
_LONGEST_WORD = 40
_LONGEST_TEXT = 10_000  # two whole packs, written in words, take about 2,000


def folded(word: str) -> str:
    """One form for all the spellings of an Indian word, which must be in lower case."""
    if len(word) > _LONGEST_WORD:  # normalize takes quadratic time on a flood of marks
        return word
    word = normalize("NFD", word).translate(_ALIKE)
    for long, short in _LONG.items():
        word = word.replace(long, short)
    return re.sub(_DOUBLED, r"\1\2\3", word)


@cache  # without it, reading an Indian word takes 100 times as long
def _by_folded_form() -> dict[str, str]:
    return {folded(word): word for word in sorted(_INDIAN_WORDS - _NOT_FOLDED)}


def _listed(word: str) -> str:
    """The word as our tables spell it. Codes and English words have only one spelling."""
    if word in _CODES:
        return word
    word = word.lower()
    return word if word in _NOT_FOLDED else _by_folded_form().get(folded(word), word)


def _apart(word: str) -> tuple[str, ...]:
    """The suit and the joining word of a word like "badamchi", or else the word itself."""
    for cut in range(max(2, len(word) - 5), len(word) - 1):
        if _listed(word[cut:]) in _JOINERS and _listed(word[:cut]) in _INDIAN_SUITS:
            return word[:cut], word[cut:]
    return (word,)


def plain(text: str) -> str:
    """The text with one spelling for each letter and digit, and no invisible marks.

    Every reader of typed text begins here, so this is where its length is checked.
    """
    if len(text) > _LONGEST_TEXT:
        raise told(
            f"the text has {len(text):,} characters; give {_LONGEST_TEXT:,} at most",
            # Translators: An error. A player sent thousands of letters in place of a card.
            message("That text is too long."),
        )
    if text.isascii():
        return text
    return re.sub(r"(?![0-9])\d", lambda digit: str(int(digit[0])), text.translate(_PLAIN))


def tidied(text: str) -> str:
    """The plain text, without what a chat adds to it: short codes, emphasis and a full stop."""
    text = re.sub(_SHORT_CODE, lambda code: SYMBOLS[code[1].lower() + "s"][0], plain(text).strip())
    if not any(map(str.isalnum, text)):
        return text
    return re.sub(_FULL_STOP, "", text).strip(_EMPHASIS).strip()


def _split(text: str) -> list[str]:
    """Its words, without their emphasis. A mark that stands alone may mean something else."""
    return [word.strip(_EMPHASIS) or word for word in text.split()]


def words(text: str) -> list[str]:
    return plain(text).lower().split()


def bare_words(text: str) -> list[str]:
    """The words of one card or move, without the brackets and quotes round it."""
    if text in _CODES:  # records hold these, and this reads them over ten times as fast
        return [text]
    text = tidied(text)
    for _ in range(_MOST_WRAPPINGS):
        if len(text) < 3 or text[0] + text[-1] not in _PAIRS:
            break
        text = text[1:-1].strip()
    return [_listed(part) for word in _split(text) for part in _apart(word)]


def list_items(text: str) -> list[str]:
    """The parts of a list, without the brackets and quotes round it or them."""
    text = re.sub(_BETWEEN_WORDS, lambda w: "," if _listed(w[0]) in _ANDS else w[0], tidied(text))
    for _ in range(_MOST_WRAPPINGS):
        for pair in (pair for pair in _PAIRS if pair[0] in text):
            left, right = map(re.escape, pair)
            text = re.sub(f"{left}([^{left}{right}]*+){right}", r",\1,", text)
    return re.split(_SEPARATORS, text)


def run_together(word: str) -> Iterator[str]:
    """The cards of a word like AsKsQh, or else the one or two words that it is made of."""
    for one in (_RANK + _SUIT, _SUIT + _RANK):
        # "saha" is a six, and not two aces.
        if re.fullmatch(f"(?ia)(?:{one})++", word) and _listed(word) not in RANK_INDEX:
            return (found[0] for found in re.finditer(f"(?ia){one}", word))
    return iter(_apart(word))


def card(parts: list[str]) -> int | None:
    """The index of the card that these words from `bare_words` spell, if they spell one."""
    if _ENGLISH.issuperset(parts) and not _ALSO_ENGLISH.isdisjoint(parts):
        return None
    ranks, suits = RANK_INDEX, SUIT_INDEX
    match parts:
        case [code] if code in _CODES:
            return _CODES[code]
        case [word]:
            # Only short forms run together, or "sevens" would be the seven of spades.
            ranks, suits = _SHORT_RANKS, _SHORT_SUITS
            readings = [(word[:-1], word[-1]), (word[1:], word[0])]
        case [first, second]:
            readings = [(first, second), (second, first)]
        case [rank, "of", suit]:
            readings = [(rank, suit)]
        case [suit, "no", rank] if suit not in _INDIAN_WORDS and rank not in _INDIAN_WORDS:
            return None  # "spades no queen" is English, and not Gujarati
        case [suit, joiner, rank] if joiner in _JOINERS:
            readings = [(rank, suit)]
        case _:
            return None
    for rank, suit in readings:
        if rank in ranks and suit in suits:
            return suits[suit] * len(RANK_CODES) + ranks[rank]
    return None


def not_a_card(text: str) -> BadamSattiError:
    # Translators: An error. {text} is what a player typed. Keep 7H and 10S as they are.
    sentence = message("{text} is not a card. Write a rank and a suit, like 7H or 10S.")
    return told(
        f"{quote(text)} is not a card: write a rank and a suit, like 7H, 10S or 'king of clubs'",
        sentence.filled(text=quote(text)),
    )


class _Written(NamedTuple):
    """A card as it stands in a list."""

    number: int
    words: list[str]
    starts_line: bool
    """The card is the first on its line, or the first after a comma or the like."""
    spans_lines: bool

    @property
    def order(self) -> str:
        if len(self.words) == 3:
            return "joined"
        first = self.words[0] if len(self.words) == 2 else self.words[0][0]
        return "suit first" if _listed(first) in SUIT_INDEX else "rank first"

    @property
    def suit(self) -> int:
        return self.number % SECOND_PACK // len(RANK_CODES)


def _written(item: str) -> Iterator[_Written]:
    """The cards in one part of a list. Each takes the fewest words that spell a card."""
    parts: list[str] = []
    line_starts = set()
    for line in item.splitlines():
        line_starts.add(len(parts))
        parts += (word for run in _split(line) for word in run_together(run))
    listed, at = list(map(_listed, parts)), 0
    while at < len(parts):
        for end in (at + 1, at + 2, at + 3):
            if (found := card(listed[at:end])) is not None:
                break
        else:
            joined = set(listed[at + 1 : at + 2]) & {"of", *_JOINERS}
            raise not_a_card(" ".join(parts[at : at + 3]) if joined else parts[at])
        spans_lines = not line_starts.isdisjoint(range(at + 1, end))
        yield _Written(found, parts[at:end], at in line_starts, spans_lines)
        at = end


def _doubtful_rank(first: _Written, second: _Written) -> str | None:
    """A rank of these two neighbours that could belong to the other one's suit.

    A hand diagram writes a suit once for all its ranks, as in "♠ 7 2 ♥". If we paired those words,
    the 2 would be a heart. That can happen only where two ranks stand between two suits.
    """
    if (first.order, second.order) != ("suit first", "rank first") or first.suit == second.suit:
        return None
    if first.spans_lines:
        return first.words[1]
    if second.spans_lines or (len(second.words) == 2 and not second.starts_line):
        return second.words[0]
    return None


def cards(text: str) -> Iterator[int]:
    """The index of each card in a list."""
    last = None
    for this in (each for item in list_items(text) for each in _written(item)):
        if last and (rank := _doubtful_rank(last, this)):
            raise told(
                f"it is not clear which suit {quote(rank)} belongs to, because the list has suits "
                "both before and after ranks; write each card with its own suit, like 7S QH 2H",
                # Translators: An error in a list of cards. Keep 7S QH 2H as it is.
                message("Write each card with its own suit, like 7S QH 2H."),
            )
        yield this.number
        last = this
