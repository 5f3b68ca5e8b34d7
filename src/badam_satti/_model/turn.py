"""One turn of a game, and how to tell it."""

from collections.abc import Iterable

import attrs

from badam_satti._model.cards import PASS, CardSet, Move
from badam_satti._model.errors import instance
from badam_satti._model.names import seat_names
from badam_satti._model.values import Named


class Step(Named):
    """What the seat to act is asked for."""

    PLAY = "play"
    """A card for the table, or a pass."""
    DISCARD = "discard"
    """Any card of the hand, to put face down for good."""
    GIVE = "give"
    """Any card of the hand, to hand to the player who is stuck."""


@attrs.frozen(repr=False)
class Turn:
    """One entry in a game's history. Later releases may add fields."""

    seat: int
    """Who moved."""
    move: Move
    """The card played, discarded or given. `PASS` for a pass, a resignation or a hidden card."""
    extra: bool = attrs.field(default=False, kw_only=True)
    """Whether it was an extra turn. Passing one counts as a pass for nothing else."""
    laid_down: CardSet = attrs.field(default=CardSet(), kw_only=True)
    """The hand that went face up, if the player resigned or this pass eliminated them."""
    resigned: bool = attrs.field(default=False, kw_only=True)
    """Whether the player resigned. That is no pass, and may come out of turn."""
    step: Step = attrs.field(default=Step.PLAY, kw_only=True)
    """Whether the card was for the table, a discard or a gift."""
    to: int | None = attrs.field(default=None, kw_only=True)
    """Who got the gift."""
    hidden: bool = attrs.field(default=False, kw_only=True)
    """Whether a card went face down that the viewer did not see."""

    def text(self, names: Iterable[str] | None = None, *, past: bool = False) -> str:
        """Put the turn into words. A state's turns name face-down cards, so show a view's.

        Args:
            names: What to call each seat. Control characters are escaped.
            past: Whether to use the past tense, which also suits the name "You".

        Raises:
            BadamSattiError: A seat has no name.

        Examples:
            >>> bs.Turn(1, bs.Card.parse("7H")).text(["Asha", "Ravi"])
            'Ravi plays 7♥'
            >>> bs.Turn(0, bs.PASS, extra=True).text(["You", "Ravi"], past=True)
            'You declined the extra turn'
        """
        name = seat_names(names, max(self.seat, self.to or 0) + 1, or_more=True)
        words = self._tenses()[instance("past", past, bool)]
        card = "a card" if self.hidden else self.move
        told = words.format(card=card, to=name[self.to or 0], hand=self.laid_down)
        return f"{name[self.seat]} {told}"

    def _tenses(self) -> tuple[str, str]:
        if self.step is Step.DISCARD:
            return "discards {card}", "discarded {card}"
        if self.step is Step.GIVE:
            return "gives {card} to {to}", "gave {card} to {to}"
        if self.resigned:
            return "resigns, and lays down {hand}", "resigned, and laid down {hand}"
        if self.laid_down:
            return "is eliminated, and lays down {hand}", "got eliminated, and laid down {hand}"
        if self.move is not PASS:
            return "plays {card}", "played {card}"
        if self.extra:
            return "declines the extra turn", "declined the extra turn"
        return "passes", "passed"

    def __repr__(self) -> str:
        changed = (
            f", {field.name}={value!r}"
            for field in attrs.fields(Turn)
            if field.kw_only and (value := getattr(self, field.name)) != field.default
        )
        return f"Turn({self.seat}, {self.move!r}{''.join(changed)})"
