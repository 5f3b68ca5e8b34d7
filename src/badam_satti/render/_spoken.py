"""What a screen reader says for an SVG picture."""

import re
from collections.abc import Iterable

from badam_satti import Card
from badam_satti._words.languages import Language, Words
from badam_satti._words.messages import message, term
from badam_satti.render._scene import (
    MEANINGS,
    MISSED,
    NO_CARDS,
    Hand,
    Result,
    Results,
    Scene,
    ScoreGrid,
    Spot,
    Table,
)


def language_tag(language: Language) -> str | None:
    """The language as a web page writes it, such as hi-IN. A host's catalogue may not name one."""
    name = language if isinstance(language, str) else language.info().get("language", "")
    found = re.match(r"(?a)[A-Za-z]{2,3}\b(?:-\w+)*", name.replace("_", "-"))
    return found[0] if found else None


def title(shown: Scene, words: Words) -> str:
    if isinstance(shown, Card):
        return shown.text(language=words.catalogue)
    if isinstance(shown, Table):
        # Translators: What a screen reader says for a picture. {caption} is one or two sentences.
        return words.say(message("A card table. {caption}", caption=shown.caption))
    if isinstance(shown, Hand):
        # Translators: What a screen reader says for a picture of one player's cards.
        return words.say(message("A hand of cards"))
    # Translators: What a screen reader says for a picture of the players' points.
    return words.say(message("The scores"))


def description(shown: Table | Hand | Results | ScoreGrid, words: Words) -> str:
    """All that the picture shows, with one line for each part of it."""
    if isinstance(shown, Hand):
        return _cards(shown.cards, words) or words.say(NO_CARDS)
    if isinstance(shown, Results):
        return "\n".join(map(Result.in_one_line, shown.lines))
    lines = sheet(shown, words) if isinstance(shown, ScoreGrid) else _table(shown, words)
    return "\n".join(lines)


def _cards(spots: Iterable[Spot], words: Words) -> str:
    return ", ".join(
        f"{card} ({words.say(MEANINGS[look])})" if look in MEANINGS else str(card)
        for card, look in spots
        if look not in ("empty", "open")
    )


def _line(label: str, *facts: str) -> str:
    return f"{label}: {'; '.join(filter(None, facts))}"


def _table(table: Table, words: Words) -> Iterable[str]:
    laid = _cards((spot for row in table.rows for spot in row), words)
    # Translators: What a screen reader says before it lists the cards that were played.
    yield _line(words.say(message("On the table")), laid or words.say(NO_CARDS))
    for seat in table.seats:
        discards = _cards(seat.discards.cards, words)
        pile = discards and _line(seat.discards.label, discards)
        hand = _cards(seat.hand or [], words)
        yield _line(seat.name, ", ".join(seat.status), hand, pile, seat.received)
    if table.stock_size:
        yield _line(table.stock.label, table.stock_size, _cards(table.stock.cards, words))


def sheet(grid: ScoreGrid, words: Words) -> Iterable[str]:
    # Translators: What a screen reader says after the name of a person who missed a game.
    spoken = {MISSED: words.say(term("scores", "did not play"))}
    for label, *cells in grid.games + grid.sums:
        named = zip(grid.names, map(spoken.get, cells, cells), strict=True)
        yield _line(label.strip(), *(f"{name} {cell}" for name, cell in named if cell))
    yield grid.caption
