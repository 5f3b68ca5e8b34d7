"""Players that see only a `View`, and the arena that compares them."""

from badam_satti.bots._advice import Advice, Tip, explain
from badam_satti.bots._arena import Comparison, Duel, Standing, compare, duel
from badam_satti.bots._game import Bot, BotError, play_game, random_bot
from badam_satti.bots._heuristic import heuristic_bot, points_bot
from badam_satti.bots._mistakes import Mistake, mistakes
from badam_satti.bots._review import HeldSeven, Review, Stuck, review
from badam_satti.bots._search import SearchBot
from badam_satti.bots._stats import Estimate
from badam_satti.bots._tips import advise, tips_bot
from badam_satti.bots._weights import Aim

__all__ = [
    "Advice",
    "Aim",
    "Bot",
    "BotError",
    "Comparison",
    "Duel",
    "Estimate",
    "HeldSeven",
    "Mistake",
    "Review",
    "SearchBot",
    "Standing",
    "Stuck",
    "Tip",
    "advise",
    "compare",
    "duel",
    "explain",
    "heuristic_bot",
    "mistakes",
    "play_game",
    "points_bot",
    "random_bot",
    "review",
    "tips_bot",
]
