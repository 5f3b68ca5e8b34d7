"""Pictures as text."""

from collections.abc import Iterable

from badam_satti import Card, CardSet, Score, Scoreboard, State, View
from badam_satti._display import columns
from badam_satti._model.errors import instance
from badam_satti.render._scene import RED, Hand, Look, Results, Scene, Sheet, Spot, Table, scene

_MARKS: dict[Look, str] = {
    "empty": ".",
    "open": "__",
    "laid": "{}",
    "last": "[{}]",
    "stranded": "({})",
    "held": "{}",
    **dict.fromkeys(("playable", "give", "discard"), "*{}"),
    "discarded": "{}",
}
_LEGEND: dict[Look, str] = {
    "open": "__ open",
    "last": "[ ] last move",
    "stranded": "( ) stranded",
    "playable": "* playable",
    "give": "* may be given",
    "discard": "* may be discarded",
}
_STYLES: dict[Look, str] = {"empty": "2", "last": "7", "stranded": "2", "playable": "1;4"}
_CARDS_IN_A_LINE = 15


def text(
    value: State | View | Card | CardSet | Score | Scoreboard,
    *,
    names: Iterable[str] | None = None,
    color: bool = False,
) -> str:
    """Draw a picture as text, for a terminal or a log.

    Apart from the names and the four suit symbols, the text is ASCII.

    Args:
        value: What to draw. A state shows every hand. A view shows only its own hand.
        names: What to call each seat. Long names are cut, and control characters are escaped.
        color: Whether to add ANSI colours. The picture says the same without them.

    Raises:
        BadamSattiError: There is not one name for each seat.

    Examples:
        >>> print(render.text(bs.CardSet.parse("7H 10S")))
        7♥ 10♠
    """
    instance("color", color, bool)
    return draw(scene(value, names), color)


def draw(shown: Scene, color: bool = False) -> str:
    if isinstance(shown, Card):
        return _spot((shown, "held"), color)
    if isinstance(shown, Hand):
        return "\n".join(_hand(shown.cards, color)) or "no cards"
    if isinstance(shown, Results):
        rows = [[str(cell) for cell in line] for line in shown.lines]
        return "\n".join(columns([["Place", "Player", "Points", ""], *rows], "><><"))
    if isinstance(shown, Sheet):
        rows = [["", *shown.names], *shown.games, *shown.sums]
        return "\n".join([*columns(rows, "<" + ">" * len(shown.names)), "", shown.caption])
    asked = [f"{shown.asked}."] if shown.asked else []
    return "\n".join([*_rows(shown, color), "", *_seats(shown, color), "", shown.caption, *asked])


def _spot(spot: Spot, color: bool, room: int = 0) -> str:
    card, look = spot
    mark = _MARKS[look].format(card)
    gap = ""
    if room:  # line the suits up, leaving a column for a closing bracket
        gap = "" if mark.endswith(("]", ")")) else " "
    styles = [_STYLES[look]] if look in _STYLES else []
    if card.suit in RED and look not in ("empty", "open"):
        styles.append("31")
    styled = f"\x1b[{';'.join(styles)}m{mark}\x1b[0m" if color and styles else mark
    return " " * (room - len(mark + gap)) + styled + gap


def _hand(cards: list[Spot], color: bool) -> list[str]:
    starts = range(0, len(cards), _CARDS_IN_A_LINE)
    return [" ".join(_spot(s, color) for s in cards[at : at + _CARDS_IN_A_LINE]) for at in starts]


def _rows(table: Table, color: bool) -> list[str]:
    lines = [" " + "".join(f"{card.rank.code:>4} " for card, _ in table.rows[0])]
    lines += [
        row[0][0].suit.symbol + "".join(_spot(s, color, 5) for s in row) for row in table.rows
    ]
    groups = [*table.rows, *(seat.hand or [] for seat in table.seats)]
    used = {look for spots in groups for _, look in spots}
    lines.append("  " + "   ".join(words for look, words in _LEGEND.items() if look in used))
    return [line.rstrip() for line in lines]


def _seats(table: Table, color: bool) -> list[str]:
    heads = columns(
        [[">" if s.to_move else " ", s.name, ", ".join(s.status)] for s in table.seats], "<<<"
    )
    lines = []
    for head, seat in zip(heads, table.seats, strict=True):
        pile = [f"Discarded: {line}" for line in _hand(seat.discards, color)]
        below = [*_hand(seat.hand or [], color), *pile, seat.gift]
        lines += [head, *("     " + line for line in below if line)]
    return lines
