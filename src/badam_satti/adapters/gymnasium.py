"""A Gymnasium environment for one learner among bots. It needs the `gymnasium` extra."""

import logging
from collections.abc import Iterable, Mapping
from random import Random
from typing import Literal, SupportsIndex, TypeAlias

from badam_satti import (
    CLASSIC,
    BadamSattiError,
    State,
    Variant,
    apply_move,
    deal,
    legal_moves,
    view,
    why_illegal,
)
from badam_satti._extras import needs_extra
from badam_satti._model.errors import instance, seat_at
from badam_satti._model.variant import play_order
from badam_satti.adapters import _encoding as encoding
from badam_satti.adapters import _episodes as episodes
from badam_satti.adapters._rewards import Reward, bounds, rewards
from badam_satti.bots._game import Bot, bot_moves, check_bots, generators

with needs_extra("gymnasium"):
    import gymnasium
    import numpy as np
    from gymnasium.envs.registration import EnvSpec

__all__ = ["env"]

_Observation: TypeAlias = np.ndarray[tuple[int, ...], np.dtype[np.float32]]
_Info: TypeAlias = dict[str, object]
_MOST_DEALS = 1000


def env(
    variant: Variant = CLASSIC,
    players: int = 4,
    *,
    opponents: Bot | Iterable[Bot],
    seat: int | None = None,
    skip_forced: bool = True,
    reward: Reward = Reward.WIN,
    render_mode: Literal["human", "ansi"] | None = None,
) -> gymnasium.Env[_Observation, SupportsIndex]:
    """Make an environment in which one learner plays a game against bots.

    It has `action_masks()`, and its `game_state` is the `State` in play. Gymnasium's checker sends
    any action, so an illegal one can't raise: it is logged, and forfeits the episode for the lowest
    reward, with the `Refusal` in `info["illegal"]`.

    Args:
        variant: The rules.
        players: How many seats there are.
        opponents: One bot for all the other seats, or one for each, in order of play after yours.
        seat: The learner's seat. By default it moves on with each episode.
        skip_forced: Whether to make the learner's move for it when only one is legal.
        reward: What the end of the game pays.
        render_mode: Whether `render()` prints the learner's view as text, or returns it.

    Raises:
        BadamSattiError: The variant does not allow that many players, there is no such seat, or
            there is not one opponent for each other seat.

    Examples:
        >>> from badam_satti.adapters.gymnasium import env
        >>> table = env(bs.CLASSIC, 4, opponents=bots.heuristic_bot)
        >>> observation, info = table.reset(seed=7)
        >>> observation.shape, bool(table.action_masks().sum() > 1)
        ((654,), True)
    """
    players = episodes.check_setting(variant, players, render_mode)
    others = check_bots([opponents] * (players - 1) if callable(opponents) else opponents)
    if len(others) != players - 1:
        raise BadamSattiError(f"opponents must be one bot, or one for each of {players - 1} seats")
    settings = {
        "variant": variant,
        "opponents": others,
        "seat": None if seat is None else seat_at("seat", seat, players),
        "skip_forced": instance("skip_forced", skip_forced, bool),
        "reward": instance("reward", reward, Reward),
        "render_mode": render_mode,
    }
    made = _Learner(**settings)  # type: ignore[arg-type]
    made.spec = EnvSpec("BadamSatti-v0", f"{__name__}:_Learner", kwargs=settings)
    return made


class _Learner(gymnasium.Env[_Observation, SupportsIndex]):
    metadata = {"render_modes": list(episodes.RENDER_MODES), "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        variant: Variant,
        opponents: tuple[Bot, ...],
        seat: int | None,
        skip_forced: bool,
        reward: Reward,
        render_mode: str | None,
    ) -> None:
        self._variant, self._opponents, self._players = variant, opponents, len(opponents) + 1
        self._fixed_seat, self._skip_forced, self._reward = seat, skip_forced, reward
        self._seeds, self._seat, self._playing, self._warned = episodes.Seeds(), -1, False, False
        self.render_mode = render_mode
        self.game_state = deal(variant, players=self._players, seed=0)
        self.action_space = gymnasium.spaces.Discrete(encoding.ACTIONS)
        highest = np.array(encoding.highest(variant, self._players), np.float32)
        self.observation_space = gymnasium.spaces.Box(np.zeros_like(highest), highest)

    def reset(
        self, *, seed: int | None = None, options: Mapping[str, object] | None = None
    ) -> tuple[_Observation, _Info]:
        start = episodes.given_start(options, self._variant, self._players)
        super().reset(seed=seed)
        seat = (self._seat + 1 if seed is None else seed) % self._players
        if start is not None and start.turn is not None:
            seat = start.turn
        self._seat = seat if self._fixed_seat is None else self._fixed_seat
        order = play_order(self._variant, self._players, self._seat)
        self._bots = [self._opponents[order.index(s) % len(self._opponents)] for s in sorted(order)]
        for attempt in range(_MOST_DEALS):  # an episode must have a first step
            self._seed = self._seeds.next(None if attempt else seed)
            self._luck: list[Random] = generators(self._seed, self._players)
            self._play_on(start or deal(self._variant, players=self._players, seed=self._seed))
            if self._playing:
                return self._observe()
            if start:
                break
        raise BadamSattiError(
            f"the game ends before seat {self._seat} has a choice; try skip_forced=False, or "
            "other rules or another state"
        )

    def step(self, action: SupportsIndex) -> tuple[_Observation, float, bool, bool, _Info]:
        if not self._playing:
            raise gymnasium.error.ResetNeeded("no game is in play; call reset() first")
        move, reward = encoding.move_of(action), 0.0
        more: _Info = {}
        if refusal := why_illegal(self.game_state, move):
            if not self._warned:
                words = "Action %s forfeits the game: %s Pick from action_masks()."
                logging.getLogger(__name__).warning(words, action, refusal.message)
            self._playing, self._warned, more = False, True, {"illegal": refusal}
            reward = bounds(self._reward, self._variant, self._players)[0]
        else:
            self._play_on(apply_move(self.game_state, move))
        if self.game_state.is_over:
            reward = rewards(self.game_state, self._reward)[self._seat]
            more |= episodes.results(self.game_state)[self._seat]
        observation, info = self._observe()
        return observation, float(reward), not self._playing, False, info | more

    def _play_on(self, state: State) -> None:
        while state.turn is not None:
            if state.turn != self._seat:
                state = bot_moves(state, self._bots, self._luck, self._seed)
            elif self._skip_forced and len(moves := legal_moves(state)) == 1:
                state = apply_move(state, moves[0])
            else:
                break
        self.game_state, self._playing = state, not state.is_over

    def _observe(self) -> tuple[_Observation, _Info]:
        if self.render_mode == "human":
            self.render()
        seen = view(self.game_state, self._seat)
        info = {"seat": self._seat, "action_mask": np.frombuffer(encoding.mask(seen), np.int8)}
        return np.array(encoding.numbers(seen), np.float32), info

    def action_masks(self) -> np.ndarray[tuple[int, ...], np.dtype[np.bool_]]:
        """Which actions are legal, under the name that sb3-contrib looks for."""
        return np.frombuffer(encoding.mask(view(self.game_state, max(self._seat, 0))), np.bool_)

    def render(self) -> str | None:
        if self.render_mode is None:
            gymnasium.logger.warn("to render, make the environment with a render_mode")
        return episodes.shown(self.game_state, max(self._seat, 0), self.render_mode)
