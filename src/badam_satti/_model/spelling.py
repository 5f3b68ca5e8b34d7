"""The ways in which people and programs write ranks, suits and cards."""

import re
from collections.abc import Iterator

RANK_CODES = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king".split()  # noqa: SIM905
SYMBOLS = {"clubs": "♣♧", "diamonds": "♦♢", "hearts": "♥♡❤", "spades": "♠♤"}
SUITS = tuple(SYMBOLS)

_LETTERS = {code.lower(): at for at, code in enumerate(RANK_CODES)} | {"t": 9, "x": 9}
_SHORT_RANKS = _LETTERS | {"0": 9}
_SHORT_SUITS = {mark: at for at, suit in enumerate(SUITS) for mark in suit[0] + SYMBOLS[suit]}
# 1 and 11 to 13 must stand apart from their suit: 1H may be 10H cut short, and 11S a card's id.
RANK_INDEX = _LETTERS | {
    name: at for at, word in enumerate(RANK_WORDS) for name in (word, str(at + 1))
}
SUIT_INDEX = _SHORT_SUITS | {
    word: at for at, suit in enumerate(SUITS) for word in (suit, suit[:-1])
}

# Full-width forms become ASCII, the selectors that follow an emoji go, and Unicode's playing
# cards become codes. Its knight, between jack and queen, is no card of ours.
_PLAIN: dict[int, int | str | None] = {
    **{code + 0xFEE0: code for code in range(0x21, 0x7F)},
    0xFE0E: None,
    0xFE0F: None,
    **{
        0x1F0A1 + 16 * block + at + (rank in "QK"): f" {rank}{suit} "
        for block, suit in enumerate("SHDC")
        for at, rank in enumerate(RANK_CODES)
    },
}
_PAIRS = "[]", "()", "{}", "<>", '""', "''", "``", "“”", "‘’", "„“", "«»", "「」", "『』", "【】"
_MOST_WRAPPINGS = 4
_SEPARATORS = "[,;|/、､・·،؛।]"
_RANK, _SUIT = f"(?:{'|'.join(_SHORT_RANKS)})", f"[{''.join(_SHORT_SUITS)}]"


def plain(text: str) -> str:
    if text.isascii():
        return text
    return re.sub(r"(?![0-9])\d", lambda digit: str(int(digit[0])), text.translate(_PLAIN))


def words(text: str) -> list[str]:
    return plain(text).lower().split()


def bare_words(text: str) -> list[str]:
    """The words of one card or move, without the brackets and quotes round it."""
    text = plain(text).strip()
    for _ in range(_MOST_WRAPPINGS):
        if len(text) < 3 or text[0] + text[-1] not in _PAIRS:
            break
        text = text[1:-1].strip()
    return text.lower().split()


def list_items(text: str) -> list[str]:
    """The parts of a list, without the brackets and quotes round it or them."""
    text = plain(text)
    for _ in range(_MOST_WRAPPINGS):
        for pair in (pair for pair in _PAIRS if pair[0] in text):
            left, right = map(re.escape, pair)
            text = re.sub(f"{left}([^{left}{right}]*+){right}", r",\1,", text)
    return re.split(_SEPARATORS, text)


def run_together(word: str) -> Iterator[str]:
    """The cards of a word like AsKsQh, or else the word itself."""
    for one in (_RANK + _SUIT, _SUIT + _RANK):
        if re.fullmatch(f"(?ia)(?:{one})++", word):
            return (found[0] for found in re.finditer(f"(?ia){one}", word))
    return iter([word])


def card(parts: list[str]) -> int | None:
    """The index of the card that these words spell, if they spell one."""
    ranks, suits = RANK_INDEX, SUIT_INDEX
    match parts:
        case [word]:
            # Only short forms run together, or "sevens" would be the seven of spades.
            ranks, suits = _SHORT_RANKS, _SHORT_SUITS
            readings = [(word[:-1], word[-1]), (word[1:], word[0])]
        case [first, second]:
            readings = [(first, second), (second, first)]
        case [rank, "of", suit]:
            readings = [(rank, suit)]
        case _:
            return None
    for rank, suit in readings:
        if rank in ranks and suit in suits:
            return suits[suit] * len(RANK_CODES) + ranks[rank]
    return None


def cards(text: str) -> Iterator[int | str]:
    """The index of each card in a list, or the words that spell no card."""
    for piece in list_items(text):
        parts = [word for run in piece.split() for word in run_together(run)]
        lower, at = [word.lower() for word in parts], 0
        while at < len(parts):
            for end in (at + 1, at + 2, at + 3):
                if (found := card(lower[at:end])) is not None:
                    break
            else:
                yield (
                    " ".join(parts[at : at + 3]) if lower[at + 1 : at + 2] == ["of"] else parts[at]
                )
                return
            yield found
            at = end
