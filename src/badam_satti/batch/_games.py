"""Many games in arrays: the checks, and the way to and from the core."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from itertools import pairwise
from math import prod
from threading import Lock
from typing import Protocol, TypeAlias

import numpy as np

from badam_satti import (
    BadamSattiError,
    IllegalMoveError,
    State,
    Variant,
    apply_move,
    from_hands,
    why_illegal,
)
from badam_satti._model.cards import MOVES, card_set
from badam_satti._model.errors import between, instance, ordered, several
from badam_satti._model.variant import longest_game
from badam_satti._rules.dealing import check_seed, check_table, digest
from badam_satti.adapters import _encoding as encoding
from badam_satti.adapters._episodes import check_start
from badam_satti.adapters._rewards import Reward
from badam_satti.batch import _kernel as kernel
from badam_satti.batch._records import GAME, SEAT
from badam_satti.batch._tables import Array, records_of, rules_of

_Shape: TypeAlias = tuple[int, ...]
_MOST_GAMES, _MOST_BYTES = 10_000_000, 16 << 30
_GAMES_FOR_A_THREAD = 16_384  # fewer would not pay for starting it
_ALIGNMENT = 64  # JAX copies an array that starts anywhere else


class _ArrayLike(Protocol):
    def __array__(self) -> object: ...


class Games:
    """Many games of one variant, stepped together with the adapters' actions and observations.

    Each array is for the seat to act in each game. All of them, and the two that `step` returns,
    are overwritten by the next step, so copy what you keep. Writing to them changes no game.

    Args:
        variant: The rules.
        players: How many seats each game has.
        size: How many games there are. They may take up to 16 GiB.
        seed: Gives the same deals on every run. They are not those of `deal`.
        reward: What the end of a game pays.
        observations: `False` skips them, which is faster. Their array then has no columns.
        threads: How many to use. By default, one for each 16,384 games, up to one for each core.
            The results are the same with any number.

    Raises:
        BadamSattiError: The variant does not allow that many players, or ends at the deal.

    Examples:
        >>> from badam_satti import batch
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
        seed: int,
        reward: Reward = Reward.WIN,
        observations: bool = True,
        threads: int | None = None,
    ) -> None:
        players, size = check_table(variant, players, 0)[1], between("size", size, 1, _MOST_GAMES)
        self._variant, self._players, self._lock = variant, players, Lock()
        self._rules = rules_of(variant, players, instance("reward", reward, Reward))
        highest = encoding.highest(variant, players) * instance("observations", observations, bool)
        moves, luck = longest_game(variant, players), digest("batch", check_seed(seed))
        each = moves + 3 * len(highest) + players * SEAT.itemsize + GAME.itemsize
        between("size, under these rules,", size, 1, _MOST_BYTES // each)
        if threads is None:
            threads = max(1, min(os.cpu_count() or 1, size // _GAMES_FOR_A_THREAD))
        cuts = np.linspace(0, size, min(between("threads", threads, 1, 256), size) + 1, dtype=int)
        self._parts = [slice(*ends) for ends in pairwise(cuts.tolist())]
        self._games, self._seats = np.zeros(size, GAME), np.zeros((size, players), SEAT)
        self._games["luck"] = np.random.SeedSequence(luck).generate_state(size, np.uint64)
        self._logs, self._actions = np.zeros((size, moves), np.uint8), np.zeros(size, np.int64)
        self._given: dict[int, State] = {}
        self._highest = highest
        self._make_outputs()
        kernel.deal_all(self._rules, self._games, self._seats, self._logs)
        self._in_parts(self._show)

    def _make_outputs(self) -> None:
        size, shape = len(self._games), (len(self._games), len(self._highest))
        self._turn, self._done = _aligned((size,), np.int32), _aligned((size,), np.bool_)
        self._masks = _aligned((size, encoding.ACTIONS), np.bool_)
        self._rewards = _aligned((size, self._players), np.float32)
        self._bytes = _aligned(shape, np.uint8)
        wide = max(self._highest, default=0) > 255
        self._observations = _aligned(shape, np.int16) if wide else self._bytes

    # Each is a new view of our array, so that no change of its shape reaches the kernel.

    @property
    def turn(self) -> np.ndarray[_Shape, np.dtype[np.int32]]:
        """The seat to act, by game."""
        return self._turn.view()

    @property
    def masks(self) -> np.ndarray[_Shape, np.dtype[np.bool_]]:
        """Whether each of the 53 actions is legal, by game and action."""
        return self._masks.view()

    @property
    def observations(self) -> np.ndarray[_Shape, np.dtype[np.uint8 | np.int16]]:
        """What `adapters.observation` gives, by game: `uint8`, or `int16` past 255 passes."""
        return self._observations.view()

    def step(
        self, actions: _ArrayLike | Sequence[int]
    ) -> tuple[np.ndarray[_Shape, np.dtype[np.float32]], np.ndarray[_Shape, np.dtype[np.bool_]]]:
        """Make one move in every game. A game that ends is paid, and dealt afresh at once.

        Args:
            actions: A whole number for each game, in an array or a list.

        Returns:
            The rewards, by game and seat, and whether each game ended.

        Raises:
            IllegalMoveError: An action is illegal. The message names the game, and none moves.
            BadamSattiError: `actions` has the wrong shape or type, or a number is no action.

        Examples:
            >>> from badam_satti import batch
            >>> batch.Games(bs.CLASSIC, players=4, size=2, seed=1).step([32, 32])[1].tolist()
            [False, False]
        """
        with self._lock:
            self._take(actions)
            if (number := kernel.first_illegal(self._games, self._actions)) >= 0:
                raise self._illegal(number, int(self._actions[number]))
            self._in_parts(self._step)
        return self._rewards.view(), self._done.view()

    def _take(self, actions: object) -> None:
        size = len(self._games)
        wanted = f"actions must be {size:,} whole numbers, one for each game"
        try:
            if isinstance(actions, Sized) and len(actions) != size:
                raise ValueError(f"there are {len(actions):,}")
            given = np.asarray(actions)
            if given.shape != (size,) or given.dtype.kind not in "iu":
                raise ValueError(f"these are {given.dtype}, of shape {given.shape}")
        except (ValueError, TypeError, RuntimeError) as error:
            raise BadamSattiError(f"{wanted}: {error}") from None
        np.copyto(self._actions, given, casting="unsafe")

    def _illegal(self, number: int, action: int) -> BadamSattiError:
        if not 0 <= action < encoding.ACTIONS:
            return BadamSattiError(f"game {number}: an action must be from 0 to 52, not {action}")
        refusal = why_illegal(self._state(number), MOVES[action])
        assert refusal is not None
        error = IllegalMoveError(refusal)
        error.args = (f"game {number}: action {action} is illegal. {refusal.message}",)
        return error

    def _in_parts(self, work: Callable[[slice], None]) -> None:
        first, *rest = self._parts
        if not rest:
            return work(first)
        with ThreadPoolExecutor(len(rest)) as pool:  # one that we kept would not survive a fork
            others = pool.map(work, rest)
            work(first)
            list(others)
        return None

    def _step(self, part: slice) -> None:
        arrays = self._games, self._seats, self._logs, self._actions, self._rewards, self._done
        self._rewards[part] = 0
        kernel.step(self._rules, *[array[part] for array in arrays])
        self._show(part)

    def _show(self, part: slice) -> None:
        seats, turn, masks = self._seats[part], self._turn[part], self._masks[part].view(np.uint8)
        kernel.show(self._rules, self._games[part], seats, turn, masks, self._bytes[part])
        if self._observations is not self._bytes:
            self._observations[part] = self._bytes[part]
            for column in encoding.passes_left_columns(self._players):
                self._observations[part, column] = seats["passes_left"][np.arange(len(turn)), turn]
                turn = self._rules["after"][0, turn]

    def state(self, i: int) -> State:
        """Get one game as a `State`, by replaying it through `apply_move`.

        Args:
            i: Which game, from 0.

        Raises:
            BadamSattiError: There is no such game.

        Examples:
            >>> from badam_satti import batch
            >>> batch.Games(bs.SHORT, players=4, size=2, seed=1).state(1).hand_sizes
            (7, 7, 7, 7)
        """
        with self._lock:
            return self._state(between("i", i, 0, len(self._games) - 1))

    def _state(self, number: int) -> State:
        game, hands = self._games[number], map(card_set, self._seats["dealt"][number].tolist())
        state = self._given[number] if game["given"] else from_hands(self._variant, hands)
        for action in self._logs[number, : game["moves"]].tolist():
            state = apply_move(state, MOVES[action])
        return state

    def reset(self, states: Iterable[State] | Mapping[int, State]) -> None:
        """Put games into given states, for search or fixed deals. Fresh deals follow as they end.

        Args:
            states: One for each game, or a mapping from some games' numbers. Each must have these
                rules and players, and not be over.

        Raises:
            BadamSattiError: A state does not fit, or there is no such game. No game changes.

        Examples:
            >>> from badam_satti import batch
            >>> games = batch.Games(bs.CLASSIC, players=4, size=2, seed=1)
            >>> games.reset([bs.deal(bs.CLASSIC, players=4, seed=7)] * 2)
            >>> games.turn.tolist()
            [2, 2]
        """
        size = len(self._games)
        if isinstance(states, Mapping):
            items = several("states", states.items())
            given = {between("each key of states", i, 0, size - 1): state for i, state in items}
        elif len(given := dict(enumerate(ordered("states", states)))) != size:
            raise BadamSattiError(f"states must have one for each of the {size:,} games")
        records = {}
        for number, state in given.items():
            if id(state) not in records:  # a search starts many games from one state
                if check_start(state, self._variant, self._players).is_over:
                    raise BadamSattiError(f"the state for game {number} is over; give one in play")
                records[id(state)] = records_of(state)
        with self._lock:
            luck = self._games["luck"].copy()
            for number, state in given.items():
                self._games[number], self._seats[number] = records[id(state)]
            self._games["luck"] = luck
            self._given |= given
            self._in_parts(self._show)

    def __getstate__(self) -> dict[str, object]:
        made_again = "_lock _turn _done _masks _rewards _bytes _observations".split()  # noqa: SIM905
        return {name: value for name, value in vars(self).items() if name not in made_again}

    def __setstate__(self, kept: dict[str, object]) -> None:
        vars(self).update(deepcopy(kept), _lock=Lock())
        self._make_outputs()
        self._in_parts(self._show)

    def __repr__(self) -> str:
        return f"<Games: {len(self._games):,} of {self._players} players>"


def _aligned(shape: _Shape, kind: type) -> Array:
    size = prod(shape) * np.dtype(kind).itemsize
    room = np.zeros(size + _ALIGNMENT, np.uint8)
    return room[-room.ctypes.data % _ALIGNMENT :][:size].view(kind).reshape(shape)
