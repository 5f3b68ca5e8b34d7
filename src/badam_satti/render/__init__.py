"""Pictures of a game, a card, a hand, a score or a score sheet, as text or SVG."""

from badam_satti.render._svg import card_back, svg
from badam_satti.render._text import status, text

__all__ = ["card_back", "status", "svg", "text"]
