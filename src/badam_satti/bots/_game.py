"""What a bot is, the simplest bot, and one game between bots."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Self, TypeAlias

import badam_satti as bs
from badam_satti import PASS, BadamSattiError, IllegalMoveError, Move, State, View
from badam_satti._model.errors import instance, ordered, wrong_type
from badam_satti._model.names import printable
from badam_satti._rules.dealing import digest, given_or_new
from badam_satti._rules.refusals import out_of_turn

Bot: TypeAlias = Callable[[View, Random], Move]
"""Any callable that picks a move from a view. It uses the generator for all its random choices.
Our bots raise `IllegalMoveError` if it is not the view's turn."""


class BotError(BadamSattiError):
    """A bot raised an error or played illegally. The message says how to repeat it."""

    def __init__(self, message: str, seat: int, seed: int, move_number: int) -> None:
        super().__init__(message)
        self.seat: int = seat
        """The seat of the bot that failed."""
        self.seed: int = seed
        """The seed for `play_game`. After `compare` or `duel`, give it to `deal` too, with the
        dealer that the message names."""
        self.move_number: int = move_number
        """The move at which it failed, counted from 1."""

    def __reduce__(self) -> tuple[type[Self], tuple[str, int, int, int], dict[str, object]]:
        return type(self), (str(self), self.seat, self.seed, self.move_number), vars(self)


def choices(seen: View) -> tuple[Move, ...]:
    """The moves that a bot picks from."""
    moves = bs.legal_moves(instance("view", seen, View))
    if not moves and (refusal := out_of_turn(seen, seen.seat)):
        raise IllegalMoveError(refusal)
    return moves


def options(seen: View) -> tuple[Move, ...]:
    """The moves that differ for a player. A view's hand has a `b` only beside its plain twin."""
    return tuple(move for move in choices(seen) if move == face_of(move))


def face_of(move: Move) -> Move:
    return move.twin if move is not PASS and move.second_pack else move


def check_rng(rng: Random) -> Random:
    if not callable(getattr(rng, "choice", None)):
        raise wrong_type("rng", "a Random", rng)
    return rng


def random_bot(view: View, rng: Random) -> Move:
    """Pick any legal move with equal chance. Where passing is allowed, a pass is one of them.

    Args:
        view: The mover's view.
        rng: The source of chance.

    Examples:
        >>> state = bs.deal(bs.CLASSIC, players=4, seed=7)
        >>> bots.random_bot(bs.view(state, state.turn), random.Random(1))
        Card.parse('7H')
    """
    moves = choices(view)
    return check_rng(rng).choice(moves)


def name_of(bot: object) -> str:
    return printable(str(getattr(bot, "__name__", type(bot).__name__)))


def check_bots(bots: Iterable[Bot]) -> tuple[Bot, ...]:
    seated = ordered("bots", bots)
    for bot in seated:
        if not callable(bot) or isinstance(bot, type):
            raise wrong_type("each of bots", "a function or an instance, like SearchBot()", bot)
    return seated


def play_game(state: State, bots: Iterable[Bot], *, seed: int | None = None) -> State:
    """Play a game to its end.

    Args:
        state: The game, at the deal or part of the way through.
        bots: One bot for each seat.
        seed: Give one to repeat the bots' random choices. Each seat gets its own generator, from
            which a bot cannot find the seed.

    Raises:
        BotError: A bot raised an error or played illegally.
        BadamSattiError: There is not one bot for each seat.

    Examples:
        >>> start = bs.deal(bs.CLASSIC, players=4)
        >>> bots.play_game(start, [bots.random_bot] * 4).is_over
        True
    """
    seated, seed = check_bots(bots), given_or_new(seed)
    if len(seated) != instance("state", state, State).players:
        raise BadamSattiError(f"bots must have one bot for each of the {state.players} seats")
    luck = generators(seed, state.players)
    while not state.is_over:
        state = bot_moves(state, seated, luck, seed)
    return state


def generators(seed: int, players: int) -> list[Random]:
    return [Random(digest("bot", seed, seat)) for seat in range(players)]


def bot_moves(state: State, seated: Sequence[Bot], luck: list[Random], seed: int) -> State:
    seat, failure = state.turn or 0, "raised"
    try:
        move = seated[seat](bs.view(state, seat), luck[seat])
        failure = "returned no move:"
        return bs.apply_move(state, move)
    except (Exception, SystemExit) as error:
        what = f"{failure} {type(error).__name__}: {error}"
        if failure != "raised" and isinstance(error, IllegalMoveError):
            what = f"played {move}, which is illegal: {error}"
        number = len(state.history) + 1
        message = (
            f"{name_of(seated[seat])} in seat {seat}, at move {number} with seed {seed}, "
            f"dealer {state.dealer} and the bots seated as [{', '.join(map(name_of, seated))}], "
            f"{printable(what)}"
        )
        raise BotError(message, seat, seed, number) from error
