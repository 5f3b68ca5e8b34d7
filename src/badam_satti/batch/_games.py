"""The engine's public class. It owns the arrays, checks the caller's input and calls the loops."""

import ctypes
import os
from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from functools import partial
from itertools import pairwise
from threading import Lock
from typing import Any, Protocol, TypeAlias

import numpy as np

import badam_satti as bs
from badam_satti import BadamSattiError, IllegalMoveError, State, Variant
from badam_satti._model.cards import CARDS, MOVES, PACK, card_set
from badam_satti._model.errors import between, instance, ordered, several, wrong_type
from badam_satti._model.variant import longest_game
from badam_satti._rules.dealing import check_players, digest, given_or_new
from badam_satti.adapters import _encoding as encoding
from badam_satti.adapters._episodes import check_start
from badam_satti.adapters._rewards import Reward
from badam_satti.batch import _choosing as choosing
from badam_satti.batch import _playing as playing
from badam_satti.batch import _showing as showing
from badam_satti.batch._compiling import Array, check_compiler
from badam_satti.batch._records import GAME, GENERATOR, SEAT, records_of
from badam_satti.batch._tables import rules_of
from badam_satti.bots import Aim, Bot, heuristic_bot, points_bot, random_bot
from badam_satti.bots._game import name_of
from badam_satti.bots._weights import weights_for

_Shape: TypeAlias = tuple[int, ...]
_MOST_GAMES, _MOST_BYTES = 10_000_000, 16 << 30
_GAMES_FOR_A_THREAD = 16_384  # with fewer, starting the thread costs more than it saves
_ALIGNMENT = 64  # JAX can share an array only if it starts at a multiple of this


class _ArrayLike(Protocol):
    def __array__(self) -> object: ...


class Games:
    """Many games of one variant, which all make a move at once.

    The actions, observations and rewards are those of the adapters. Writing to an array does not
    change any game.

    Args:
        variant: The rules.
        players: How many seats each game has.
        size: How many games there are. Together they may take up to 16 GiB.
        seed: Give one to get the same deals on every run. They differ from those of `deal`.
        reward: What each seat gets when a game ends.
        observations: With `False` the engine is faster, and `observations` has no columns.
        threads: How many threads to use. The default is one for each 16,384 games, but no more
            than the cores that this process may use. The results are the same with any number.
        autoreset: With `True`, a game that ends is dealt again in the same step. With `False` it
            stays as it ended. Its only legal action is then the pass, which does nothing.
        copy: With `True`, an array that you were given never changes. `False` is faster: the next
            step overwrites all the arrays, and any other change overwrites the four attributes.

    Raises:
        BadamSattiError: The variant has two packs, does not allow that many players, or always ends
            at the deal. Or `NUMBA_DISABLE_JIT` is set, so the engine can't be compiled.

    Examples:
        >>> games = batch.Games(bs.CLASSIC, players=4, size=1000, seed=1)
        >>> rewards, done = games.step(games.masks.argmax(axis=1))
        >>> games.observations.shape, rewards.shape, str(games.state(0).table)
        ((1000, 654), (1000, 4), '7♥')
    """

    def __init__(
        self,
        variant: Variant,
        *,
        players: int,
        size: int,
        seed: int | None = None,
        reward: Reward = Reward.WIN,
        observations: bool = True,
        threads: int | None = None,
        autoreset: bool = True,
        copy: bool = True,
    ) -> None:
        check_compiler()
        players, size = check_players(variant, players), between("size", size, 1, _MOST_GAMES)
        reward, seed = instance("reward", reward, Reward), given_or_new(seed)
        self._variant, self._players, self._size, self._lock = variant, players, size, Lock()
        self._rules = rules_of(variant, players, reward, instance("autoreset", autoreset, bool))
        self._copy = instance("copy", copy, bool)
        observed = instance("observations", observations, bool)
        self._highest = encoding.highest(variant, players) if observed else []
        moves = longest_game(variant, players)
        bytes_each = moves + 3 * len(self._highest) + players * SEAT.itemsize + GAME.itemsize
        between("size, under these rules,", size, 1, _MOST_BYTES // bytes_each)
        self._parts = _parts_for_threads(size, threads)

        self._games: Array = np.zeros(size, GAME)
        self._seats: Array = np.zeros((size, players), SEAT)
        # `state` rebuilds a game from its log of actions, and from the state given to `reset`.
        self._logs, self._given = np.zeros((size, moves), np.uint8), np.empty(size, object)
        # The random bot has its own generators, so that asking it does not change later deals.
        seeds = np.random.SeedSequence(digest("batch", seed)).generate_state(2 * size, np.uint64)
        self._deal_luck, self._bot_luck = seeds.view(GENERATOR).reshape(2, size)
        self._actions = np.zeros(size, np.int64)
        playing.deal_all(self._rules, self._games, self._seats, self._deal_luck)
        self._make_outputs()

    def _make_outputs(self) -> None:
        size, wide = self._size, max(self._highest, default=0) > 255
        self._turn, self._done = _fresh(np.empty(size, np.int32)), _fresh(np.empty(size, bool))
        self._masks = _fresh(np.empty((size, encoding.ACTIONS), bool))
        shape = size, len(self._highest)
        self._observations = _fresh(np.empty(shape, np.int16 if wide else np.uint8))
        self._results = _fresh(np.empty((size, self._players), np.float32)), _fresh(self._done)
        self._show()

    # Callers get a new view of each array, so that they can't change the shape that the loops see.

    @property
    def turn(self) -> np.ndarray[_Shape, np.dtype[np.int32]]:
        """The seat to act in each game. In a game that is over, it is the seat that moved last."""
        return self._turn.view()

    @property
    def masks(self) -> np.ndarray[_Shape, np.dtype[np.bool_]]:
        """Whether each of the 53 actions is legal, by game and action."""
        return self._masks.view()

    @property
    def observations(self) -> np.ndarray[_Shape, np.dtype[np.uint8 | np.int16]]:
        """What `adapters.observation` gives for the seat in `turn`, by game.

        The type is `uint8`, or `int16` if the pass limit is above 255.
        """
        return self._observations.view()

    @property
    def done(self) -> np.ndarray[_Shape, np.dtype[np.bool_]]:
        """Whether each game is over. With `autoreset`, whether the latest step ended it."""
        return self._done.view()

    def step(
        self, actions: _ArrayLike | Sequence[int]
    ) -> tuple[np.ndarray[_Shape, np.dtype[np.float32]], np.ndarray[_Shape, np.dtype[np.bool_]]]:
        """Make one move in every game.

        Args:
            actions: A whole number for each game, in an array or a list.

        Returns:
            The rewards by game and seat, and the flags of `done`. A game gives its rewards only in
                the step that ends it. In every other step they are 0.

        Raises:
            IllegalMoveError: An action is illegal. The message names the game, and no game moves.
            BadamSattiError: `actions` has the wrong shape or type, or a number is not an action.

        Examples:
            >>> batch.Games(bs.CLASSIC, players=4, size=2, seed=1).step([32, 32])[1].tolist()
            [False, False]
        """
        with self._lock:
            given = self._one_for_each_game("actions", actions)
            np.copyto(self._actions, given, casting="unsafe")
            if (number := playing.first_illegal(self._games, self._actions)) >= 0:
                raise self._illegal(number, int(given[number]))
            rewards, done = map(_fresh, self._results) if self._copy else self._results
            rewards.fill(0)
            arrays = self._games, self._seats, self._deal_luck, self._logs, self._actions, rewards
            self._in_parts(partial(playing.step, self._rules), *arrays)
            self._show()
            np.copyto(done, self._done)
        return rewards.view(), done.view()

    def choose(self, bot: Bot) -> np.ndarray[_Shape, np.dtype[np.int64]]:
        """Ask one of our bots for its action in every game. No game moves.

        Args:
            bot: `bots.heuristic_bot` or `bots.points_bot`, which pick the same moves as they do
                outside the engine. Or `bots.random_bot`, whose choices follow from the seed.

        Returns:
            A new array with an action for each game. In a game that is over, that is the pass.

        Raises:
            BadamSattiError: `bot` is any other bot, as only these three are compiled.

        Examples:
            >>> batch.Games(bs.CLASSIC, players=4, size=2, seed=1).choose(bots.heuristic_bot)
            array([32, 32])
        """
        compiled = "bots.heuristic_bot, bots.points_bot or bots.random_bot"
        if not callable(bot):
            raise wrong_type("bot", compiled, bot)
        if bot not in (heuristic_bot, points_bot, random_bot):
            raise BadamSattiError(
                f"choose takes only {compiled}, not {name_of(bot)}; "
                "for another bot, get each game with state(i), and pass the actions to step"
            )
        actions = np.empty(self._size, np.int64)
        with self._lock:
            if bot is random_bot:
                self._in_parts(choosing.choose_at_random, self._games, self._bot_luck, actions)
            else:
                aim = Aim.POINTS if bot is points_bot else Aim.WIN
                weights = choosing.heuristic_record(self._variant, weights_for(self._variant, aim))
                choose = partial(choosing.choose_by_heuristic, self._rules, weights)
                self._in_parts(choose, self._games, self._seats, actions)
        return actions

    def hands(self) -> np.ndarray[_Shape, np.dtype[np.bool_]]:
        """Show every seat's true hand, for a critic or for analysis.

        Returns:
            A new array of flags, by game, seat and card. Seat 0 comes first, whoever is to act,
                and the 52 cards are in the order of the actions.

        Examples:
            >>> batch.Games(bs.SHORT, players=4, size=1, seed=1).hands().sum(axis=2).tolist()
            [[7, 7, 7, 7]]
        """
        hands = np.empty((self._size, self._players, PACK), np.bool_)
        with self._lock:
            showing.show_hands(self._games, self._seats, hands)
        return hands

    def state(self, i: int) -> State:
        """Get one game as a `State`. This replays the game in Python, so it is slow.

        Args:
            i: The number of the game, from 0.

        Raises:
            BadamSattiError: There is no such game.

        Examples:
            >>> batch.Games(bs.SHORT, players=4, size=2, seed=1).state(1).hand_sizes
            (7, 7, 7, 7)
        """
        with self._lock:
            return self._state(between("i", i, 0, self._size - 1))

    def reset(self, states: Iterable[State] | Mapping[int, State] | None = None) -> None:
        """Deal every game afresh, or put games into your own states.

        Args:
            states: A state for each game, or a mapping from the numbers of some games to their
                states. Each state must have these rules and players, and must not be over.
                With `None`, the engine deals. That is much faster, and follows from its seed.

        Raises:
            BadamSattiError: A state does not fit, or there is no such game. No game changes.

        Examples:
            >>> games = batch.Games(bs.CLASSIC, players=4, size=2, seed=1)
            >>> games.reset([bs.deal(bs.CLASSIC, players=4, seed=7)] * 2)
            >>> games.turn.tolist()
            [2, 2]
        """
        if states is None:
            with self._lock:
                self._games["done"], self._given[:] = False, None
                playing.deal_all(self._rules, self._games, self._seats, self._deal_luck)
                return self._show()
        if isinstance(states, Mapping):
            keys, given = several("states", states.keys()), tuple(states.values())
            numbers = [between("each key of states", key, 0, self._size - 1) for key in keys]
        else:
            numbers, given = list(range(self._size)), ordered("states", states)
            if len(given) != self._size:
                raise BadamSattiError(f"states must have one for each of the {self._size:,} games")
        # A search may start many games from one state, so we read each state only once.
        _, firsts, rows = np.unique([*map(id, given)], return_index=True, return_inverse=True)
        distinct = [self._checked(given[at], numbers[at]) for at in firsts]
        games, seats = records_of(distinct, self._rules[0])
        with self._lock:
            where = np.array(numbers, np.intp)
            self._games[where], self._seats[where] = games.take(rows), seats.take(rows, axis=0)
            self._given[where] = np.fromiter(given, object)
            return self._show()

    def copy_from(self, sources: _ArrayLike | Sequence[int]) -> None:
        """Make each game `i` a copy of what game `sources[i]` was before this call.

        Copies have the same hidden cards. They do not share later deals, nor the choices of
        `random_bot`.

        Args:
            sources: A game's number for each game. A number may appear many times, and a game
                with its own number stays as it is.

        Raises:
            BadamSattiError: `sources` has the wrong shape or type, or there is no such game. No
                game changes.

        Examples:
            >>> games = batch.Games(bs.CLASSIC, players=4, size=3, seed=1)
            >>> games.copy_from([0, 0, 2])
            >>> games.state(0) == games.state(1) != games.state(2)
            True
        """
        given = self._one_for_each_game("sources", sources)
        for at in given.argmin(), given.argmax():
            between(f"sources[{at}]", given[at], 0, self._size - 1)
        given = given.astype(np.intp)
        with self._lock:
            logs = self._logs[:, : self._games["moves"].max()]
            self._games, self._seats, self._given, logs[:] = (
                self._games.take(given),
                self._seats.take(given, axis=0),
                self._given.take(given),
                logs[given],
            )
            self._show()

    def _one_for_each_game(self, name: str, numbers: object) -> Array:
        try:
            if isinstance(numbers, Sized) and len(numbers) != self._size:
                raise ValueError(f"there are {len(numbers):,}")
            given = np.asarray(numbers)
            if given.shape != (self._size,) or given.dtype.kind not in "iu":
                raise ValueError(f"these are {given.dtype}, of shape {given.shape}")
        except (ValueError, TypeError, RuntimeError) as error:
            wanted = f"{name} must be {self._size:,} whole numbers, one for each game"
            raise BadamSattiError(f"{wanted}: {error}") from None
        return given

    def _checked(self, state: State, number: int) -> State:
        name = f"the state for game {number}"
        if check_start(name, state, self._variant, self._players).is_over:
            raise BadamSattiError(f"{name} is over; give one that is in play")
        return state

    def _illegal(self, number: int, action: int) -> BadamSattiError:
        if not 0 <= action < encoding.ACTIONS:
            return BadamSattiError(f"game {number}: an action must be from 0 to 52, not {action}")
        state = self._state(number)
        refusal = bs.why_illegal(state, MOVES[action])
        assert refusal is not None
        error = IllegalMoveError(refusal)
        mend = " Send the pass, action 52." if state.is_over else ""
        error.args = (f"game {number}: action {action} is illegal. {refusal.message}{mend}",)
        return error

    def _state(self, number: int) -> State:
        game = self._games[number]
        state: State = self._given[number] if game["given"] else self._as_dealt(number)
        for action in self._logs[number, : game["moves"]].tolist():
            state = bs.apply_move(state, MOVES[action])
        return state

    def _as_dealt(self, number: int) -> State:
        hands = list(map(card_set, self._seats["dealt"][number].tolist()))
        stock = self._games["deck"][number, sum(map(len, hands)) : len(self._variant.pack)]
        return bs.from_hands(self._variant, hands, stock=[CARDS[card] for card in stock])

    def _in_parts(self, loop: Callable[..., None], *arrays: Array) -> None:
        """Run a loop over arrays that go by game, with a thread for each part of the games."""
        if len(self._parts) == 1:
            return loop(*arrays)
        with ThreadPoolExecutor(len(self._parts)) as pool:  # one that we kept would break at a fork
            list(pool.map(lambda part: loop(*[array[part] for array in arrays]), self._parts))
        return None

    def _show(self) -> None:
        shown = [self._turn, self._done, self._masks, self._observations]
        shown = list(map(_fresh, shown)) if self._copy else shown
        self._in_parts(partial(showing.show, self._rules), self._games, self._seats, *shown)
        # We keep them only now, so that no other thread gets an array that is half written.
        self._turn, self._done, self._masks, self._observations = shown

    def __getstate__(self) -> dict[str, object]:
        outputs = "_turn", "_done", "_masks", "_observations", "_results"
        return {k: v for k, v in vars(self).items() if k not in (*outputs, "_lock")}

    def __setstate__(self, kept: dict[str, object]) -> None:
        check_compiler()
        vars(self).update(deepcopy(kept), _lock=Lock())
        self._make_outputs()

    def __repr__(self) -> str:
        return f"<Games: {self._size:,} of {self._players} players>"


def _parts_for_threads(size: int, threads: int | None) -> list[slice]:
    if threads is None:
        has_affinity = hasattr(os, "sched_getaffinity")  # macOS and Windows do not have it
        cores = len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1
        threads = max(1, min(cores, size // _GAMES_FOR_A_THREAD, 256))
    cuts = np.linspace(0, size, min(between("threads", threads, 1, 256), size) + 1, dtype=int)
    return [slice(*ends) for ends in pairwise(cuts.tolist())]


def _fresh(like: Array) -> np.ndarray[_Shape, np.dtype[Any]]:
    """As `np.empty_like`, but aligned."""
    room = np.empty(like.nbytes + _ALIGNMENT, np.uint8)
    # With `room.ctypes.data` for the address, a step of 1,024 games takes a tenth longer.
    address = ctypes.addressof(ctypes.c_char.from_buffer(room.data))
    return np.ndarray(like.shape, like.dtype, room, -address % _ALIGNMENT)
