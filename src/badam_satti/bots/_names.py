"""What our bots are called on the command line and in an environment's settings."""

from badam_satti.bots._game import Bot, random_bot
from badam_satti.bots._heuristic import heuristic_bot, points_bot
from badam_satti.bots._search import SearchBot
from badam_satti.bots._tips import tips_bot

BOTS: dict[str, Bot] = {
    "random": random_bot,
    "tips": tips_bot,
    "heuristic": heuristic_bot,
    "points": points_bot,
    "search": SearchBot(),
}
