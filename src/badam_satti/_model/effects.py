"""What happened between two moments of a game."""

import attrs

from badam_satti._model.cards import CardSet, Suit
from badam_satti._model.turn import Turn
from badam_satti._model.values import made_by


@attrs.frozen(init=False, match_args=False)
class Effects:
    """What a client animates, from `effects`. It holds public facts only, so anyone may see it."""

    turns: tuple[Turn, ...]
    """The turns made, with every face-down card hidden."""
    laid: CardSet
    """The cards that reached the table, stranded ones included."""
    joined: CardSet
    """The cards that lay stranded before, and that their rows have now reached."""
    opened: CardSet
    """The cards that the table would take now, and would not before."""
    completed: tuple[Suit, ...]
    """The rows that became complete."""
    gone_out: tuple[int, ...]
    """Who went out, earliest first."""
    eliminated: tuple[int, ...]
    """Who ran out of passes or resigned, earliest first."""
    extra_turn: bool
    """Whether the last of these turns earned its player another."""
    ended: bool
    """Whether the game ended."""

    def __init__(self) -> None:
        made_by(self, "effects")
