"""A Gymnasium environment for one learner among bots. It needs the `gymnasium` extra.

Importing this module registers the id `BadamSatti-v0`.
"""

import logging
from collections.abc import Iterable, Mapping
from typing import Literal, SupportsIndex, TypeAlias

import badam_satti as bs
from badam_satti import CLASSIC, BadamSattiError, State, Variant
from badam_satti._extras import needs_extra
from badam_satti._model.errors import instance, ordered, seat_at, whole
from badam_satti._model.variant import play_order
from badam_satti._records.reading import one_of
from badam_satti._rules.dealing import check_seed, game_seed, given_or_new
from badam_satti.adapters import _encoding as encoding
from badam_satti.adapters import _episodes as episodes
from badam_satti.adapters._rewards import Reward, bounds, rewards
from badam_satti.bots import heuristic_bot
from badam_satti.bots._game import Bot, bot_moves, check_bots, generators
from badam_satti.bots._names import BOTS

with needs_extra("gymnasium"):
    import gymnasium
    import numpy as np
    from gymnasium.envs.registration import EnvSpec

__all__ = ["env"]

_Observation: TypeAlias = np.ndarray[tuple[int, ...], np.dtype[np.float32]]
_Info: TypeAlias = dict[str, object]
_ID, _ENTRY_POINT = "BadamSatti-v0", f"{__name__}:_Learner"  # stored specs hold both names
_MOST_DEALS = 1000


def env(
    variant: Variant | str | Mapping[str, object] = CLASSIC,
    players: int = 4,
    *,
    opponents: Bot | str | Iterable[Bot | str],
    seat: int | None = None,
    skip_forced: bool = True,
    reward: Reward | str = Reward.WIN,
    render_mode: Literal["human", "ansi"] | None = None,
) -> gymnasium.Env[_Observation, SupportsIndex]:
    """Make an environment in which one learner plays a game against bots.

    Its `action_masks()` method gives the legal actions, and its `game_state` attribute is the
    current `State`. An illegal action does not raise an error, because Gymnasium's checker sends
    such actions. It ends the episode with the lowest reward, and the first one is logged.
    `info["illegal"]` then holds the `Refusal`.

    Args:
        variant: The rules, a preset's name, or a mapping that `parse_rules` takes.
        players: The number of seats.
        opponents: One bot for all the other seats, or a list with one bot for each. The list is in
            the order of play, starting after the learner. One of our bots may be given by its
            name on the command line, such as `"heuristic"`.
        seat: The learner's seat. By default each episode picks one, and all are equally likely.
        skip_forced: If true, the environment moves for the learner when only one move is legal.
        reward: What the learner gets when the game ends. It may be a name, such as `"points"`.
        render_mode: With `"human"`, the learner's view is printed after each step. With `"ansi"`,
            `render()` returns that text.

    Raises:
        BadamSattiError: The variant has two packs or does not allow that many players, `seat` does
            not exist, the number of opponents is wrong, or a name is unknown.

    Examples:
        >>> from badam_satti.adapters.gymnasium import env
        >>> table = env(bs.CLASSIC, 4, opponents=bots.heuristic_bot)
        >>> observation, info = table.reset(seed=7)
        >>> observation.shape, bool(table.action_masks().sum() > 1)
        ((654,), True)
    """
    return _Learner(variant, players, opponents, seat, skip_forced, reward, render_mode)


def _check_bot(bot: Bot | str) -> Bot:
    return one_of("bot", BOTS)(bot) if isinstance(bot, str) else check_bots([bot])[0]


class _Learner(gymnasium.Env[_Observation, SupportsIndex]):
    """`gymnasium.make` calls this class directly, so the arguments are checked here."""

    metadata = {"render_modes": list(episodes.RENDER_MODES), "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        variant: Variant | str | Mapping[str, object] = CLASSIC,
        players: int | None = None,
        opponents: Bot | str | Iterable[Bot | str] = heuristic_bot,
        seat: int | None = None,
        skip_forced: bool = True,
        reward: Reward | str = Reward.WIN,
        render_mode: str | None = None,
    ) -> None:
        self._variant = variant = episodes.check_variant(variant)
        given: Bot | str | tuple[Bot | str, ...]
        if isinstance(opponents, str) or callable(opponents):
            given, players = opponents, 4 if players is None else players
        else:  # a stored spec may have a list of opponents and no number of players
            given = ordered("opponents", opponents)
            players = len(given) + 1 if players is None else players
        self._players = players = whole("players", players)
        self.game_state = bs.deal(variant, players=players)
        others = given if isinstance(given, tuple) else (given,) * (players - 1)
        self._opponents = tuple(map(_check_bot, others))
        if len(others) != players - 1:
            raise BadamSattiError(
                f"opponents must be one bot, or one for each of {players - 1} seats"
            )
        self._fixed_seat = seat = None if seat is None else seat_at("seat", seat, players)
        self._skip_forced = instance("skip_forced", skip_forced, bool)
        self._reward = episodes.check_reward(reward)
        self.render_mode = episodes.check_render_mode(render_mode)
        settings: _Info = {"variant": variant, "players": players, "opponents": given, "seat": seat}
        settings |= {"skip_forced": skip_forced, "reward": self._reward, "render_mode": render_mode}
        if all(isinstance(bot, str) for bot in others):  # so the whole spec can be written as JSON
            rules = episodes.preset_name(variant) or bs.to_dict(variant)
            settings |= {"variant": rules, "reward": self._reward.value}
        self.spec = EnvSpec(_ID, _ENTRY_POINT, kwargs=settings)
        self._seat, self._playing, self._warned = 0, False, False
        self.action_space = gymnasium.spaces.Discrete(encoding.ACTIONS)
        highest = np.array(encoding.highest(variant, players), np.float32)
        self.observation_space = gymnasium.spaces.Box(np.zeros_like(highest), highest)

    def reset(
        self, *, seed: int | None = None, options: Mapping[str, object] | None = None
    ) -> tuple[_Observation, _Info]:
        start = episodes.given_start(options, self._variant, self._players)
        if seed is None and self._np_random is None:  # so that `np_random_seed` repeats this deal
            seed = given_or_new(None)
        super().reset(seed=seed)
        seed = int.from_bytes(self.np_random.bytes(16)) if seed is None else check_seed(seed)
        seat = seed % self._players if start is None or start.turn is None else start.turn
        self._seat = seat if self._fixed_seat is None else self._fixed_seat
        order = play_order(self._variant, self._players, self._seat)
        self._bots = [self._opponents[order.index(s) % len(self._opponents)] for s in sorted(order)]
        # An episode needs a first step, so we deal again if the learner never has a choice.
        for _ in range(1 if start else _MOST_DEALS):
            self._seed, seed = seed, game_seed(seed, 0)
            self._luck = generators(self._seed, self._players)
            self._play_on(start or bs.deal(self._variant, players=self._players, seed=self._seed))
            if self._playing:
                return self._observe()
        raise BadamSattiError(
            f"the game ends before seat {self._seat} has a choice; try skip_forced=False, or "
            "other rules or another state"
        )

    def step(self, action: SupportsIndex) -> tuple[_Observation, float, bool, bool, _Info]:
        if not self._playing:
            raise gymnasium.error.ResetNeeded("no game is in play; call reset() first")
        move, reward = encoding.move_of(action), 0.0
        more: _Info = {}
        if refusal := bs.why_illegal(self.game_state, move):
            if not self._warned:
                words = "Action %s forfeits the game: %s Pick from action_masks()."
                logging.getLogger(__name__).warning(words, action, refusal.message)
            self._playing, self._warned, more = False, True, {"illegal": refusal}
            reward = bounds(self._reward, self._variant, self._players)[0]
        else:
            self._play_on(bs.apply_move(self.game_state, move))
        if self.game_state.is_over:
            reward = rewards(self.game_state, self._reward)[self._seat]
            more |= episodes.results(self.game_state)[self._seat]
        observation, info = self._observe()
        return observation, float(reward), not self._playing, False, info | more

    def _play_on(self, state: State) -> None:
        while state.turn is not None:
            if state.turn != self._seat:
                state = bot_moves(state, self._bots, self._luck, self._seed)
            elif self._skip_forced and len(moves := bs.legal_moves(state)) == 1:
                state = bs.apply_move(state, moves[0])
            else:
                break
        self.game_state, self._playing = state, not state.is_over

    def _observe(self) -> tuple[_Observation, _Info]:
        if self.render_mode == "human":
            self.render()
        seen = bs.view(self.game_state, self._seat)
        info = {"seat": self._seat, "action_mask": np.frombuffer(encoding.mask(seen), np.int8)}
        return np.array(encoding.numbers(seen), np.float32), info

    def action_masks(self) -> np.ndarray[tuple[int, ...], np.dtype[np.bool_]]:
        """Mark the legal actions. sb3-contrib looks for a method with this name."""
        return np.frombuffer(encoding.mask(bs.view(self.game_state, self._seat)), np.bool_)

    def render(self) -> str | None:
        return episodes.shown(self.game_state, self._seat, self.render_mode)


gymnasium.register(_ID, _ENTRY_POINT)
