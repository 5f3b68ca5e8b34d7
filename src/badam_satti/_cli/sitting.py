"""A sitting is a person's game or match against bots. A save holds one sitting."""

import attrs

import badam_satti as bs
from badam_satti import bots
from badam_satti._model.errors import seat_at
from badam_satti._model.names import is_numbered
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
    seat = seat_at("seat", fields.read("seat", read.number), game.players)
    bot = fields.read("bot", read.one_of("bot", {name: name for name in BOTS}))
    return Sitting(seat, bot, _as_dealt_in(match, game) if match else game, match)


def current_game(match: bs.Match) -> bs.State:
    return match.played[-1] if match.is_over else bs.next_game(match)


def _as_dealt_in(match: bs.Match, game: bs.State) -> bs.State:
    """Check that this is the match's game. A game that was stored with no names gets them here."""
    due = current_game(match)
    if is_numbered(game.names) and game.players == due.players:
        game = bs.from_dict(bs.to_dict(game) | {"names": due.names})
    if due != (game if match.is_over else bs.replay(game)[0]):
        raise bs.BadamSattiError("the game in this save is not the match's current game")
    return game


def aim_in(match: bs.Match | None) -> bots.Aim:
    """A match is won on points, so its hints and mistakes go by them."""
    return bots.Aim.POINTS if match else bots.Aim.WIN
