"""What a screen reader says for an SVG picture."""

from collections.abc import Iterable

from badam_satti import Card, CardSet
from badam_satti._words.languages import Words
from badam_satti._words.messages import message
from badam_satti.render._scene import MEANINGS, NO_CARDS, Scene, ScoreGrid, Spot, Table


def described(shown: Scene, words: Words) -> tuple[str, Iterable[str]]:
    """A title, and all that the picture shows, with one line for each part of it."""
    if isinstance(shown, Card):
        return shown.text(language=words.catalogue), []
    if isinstance(shown, Table):
        # Translators: What a screen reader says for a picture. {caption} is one or two sentences.
        title = message("A card table. {caption}", caption=shown.caption)
        return words.say(title), _table(shown, words)
    if isinstance(shown, CardSet):
        # Translators: What a screen reader says for a picture of one player's cards.
        title = message("A hand of cards")
        return words.say(title), [", ".join(map(str, shown)) or words.say(NO_CARDS)]
    lines = sheet(shown) if isinstance(shown, ScoreGrid) else (r.in_one_line() for r in shown)
    # Translators: What a screen reader says for a picture of the players' points.
    return words.say(message("The scores")), lines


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


def sheet(grid: ScoreGrid) -> Iterable[str]:
    for label, *cells in grid.games + grid.sums:
        named = zip(grid.names, map(grid.spoken.get, cells, cells), strict=True)
        yield _line(label.strip(), *(f"{name} {cell}" for name, cell in named if cell))
    yield from grid.notes
