"""Pictures of a state, a view, a card, a hand, a score or a scoreboard, as text or SVG."""

from badam_satti.render._svg import card_back, svg
from badam_satti.render._text import text

__all__ = ["card_back", "svg", "text"]
