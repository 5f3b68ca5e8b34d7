"""A sitting is a person's game or match against bots. A save holds one sitting."""

from collections.abc import Sequence

import attrs

import badam_satti as bs
from badam_satti import bots
from badam_satti._records import reading as read
from badam_satti._records.text import to_json
from badam_satti.bots._names import BOTS


@attrs.frozen
class Sitting:
    """`game` is being played. It is added to `match` after its result has been shown."""

    seat: int
    bot: str
    game: bs.State
    match: bs.Match | None

    def __attrs_post_init__(self) -> None:
        bs.view(self.game, self.seat)  # refuses a seat that does not exist


def as_bytes(sitting: Sitting) -> bytes:
    record: dict[str, object] = {
        "format": 1,  # the game and the match have format numbers of their own
        "kind": "sitting",
        "seat": sitting.seat,
        "bot": sitting.bot,
        "game": bs.to_dict(sitting.game),
        "match": sitting.match and bs.to_dict(sitting.match),
    }
    return f"{to_json(record)}\n".encode()


def from_fields(fields: read.Fields) -> Sitting:
    if fields.read("format", read.number) != 1:
        raise bs.BadamSattiError("this save's format is not 1; if it is newer, upgrade badam-satti")
    fields.only("format", "kind", "seat", "bot", "game", "match")
    game = fields.read("game", lambda data: bs.from_dict(read.Fields(data).without()))
    match = fields.read(
        "match", read.optional(lambda data: bs.from_dict(read.Fields(data).without(), bs.Match))
    )
    if match and not _belongs(game, match):
        raise bs.BadamSattiError("the game in this save is not the match's current game")
    bot = fields.read("bot", read.one_of("bot", {name: name for name in BOTS}))
    return Sitting(fields.read("seat", read.number), bot, game, match)


def _belongs(game: bs.State, match: bs.Match) -> bool:
    if match.is_over:
        return game == match.played[-1]
    due = match.variant, len(match.playing), match.playing.index(match.dealer)
    return (game.variant, game.players, game.dealer) == due


def people_in(game: bs.State, match: bs.Match | None, number: int | None = None) -> Sequence[int]:
    """Who sits in each seat: in the match's game with this number from 1, or in its latest game."""
    if match is None:
        return range(game.players)
    by_game = match.played_by if match.is_over else (*match.played_by, match.playing)
    return by_game[(number or len(by_game)) - 1]


def aim_in(match: bs.Match | None) -> bots.Aim:
    """A match is won on points, so its hints and mistakes go by them."""
    return bots.Aim.POINTS if match else bots.Aim.WIN
