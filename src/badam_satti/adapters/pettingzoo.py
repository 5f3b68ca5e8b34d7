"""A PettingZoo AEC environment. It needs the `pettingzoo` extra."""

from collections.abc import Mapping
from typing import Literal, SupportsIndex, TypeAlias

from badam_satti import CLASSIC, BadamSattiError, OnPass, State, Variant, apply_move, deal, view
from badam_satti._extras import needs_extra
from badam_satti._model.cards import CARDS, PACK
from badam_satti._model.errors import whole
from badam_satti._rules.dealing import check_seed, game_seed
from badam_satti._rules.internals import mask_of
from badam_satti.adapters import _encoding as encoding
from badam_satti.adapters import _episodes as episodes
from badam_satti.adapters._rewards import Reward, rewards

with needs_extra("pettingzoo"):
    import numpy as np
    import pettingzoo
    from gymnasium import spaces
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

__all__ = ["env"]

_Observation: TypeAlias = dict[str, np.ndarray[tuple[int], np.dtype[np.float32 | np.int8]]]


def env(
    variant: Variant | str | Mapping[str, object] = CLASSIC,
    players: int = 4,
    *,
    render_mode: Literal["human", "ansi"] | None = None,
    reward: Reward | str = Reward.WIN,
) -> pettingzoo.AECEnv:
    """Make an environment in which `player_0`, `player_1` and so on take turns.

    Its `game_state` attribute is the current `State`. To start from a state of your own, call
    `reset(options={"state": state})`.

    Args:
        variant: The rules, a preset's name, or a mapping that `parse_rules` takes.
        players: The number of seats.
        render_mode: With `"human"`, a spectator's view is printed after each step. With `"ansi"`,
            `render()` returns that text.
        reward: What each agent gets when the game ends. It may be a name, such as `"points"`.

    Raises:
        BadamSattiError: The variant has two packs or does not allow that many players, or a name is
            unknown.

    Examples:
        >>> from badam_satti.adapters.pettingzoo import env
        >>> table = env(bs.SHORT)
        >>> table.reset(seed=7)
        >>> int(table.last()[0]["action_mask"].argmax())
        32
    """
    mode, reward = episodes.check_render_mode(render_mode), episodes.check_reward(reward)
    rules = episodes.check_variant(variant)
    return OrderEnforcingWrapper(_Table(rules, whole("players", players), mode, reward))


def _hidden_cards(state: State) -> list[int]:
    """Flags for each hand, and for each seat's discards if the rules have discards."""
    piles = state.hands + (state.discards if state.variant.on_pass is OnPass.DISCARD else ())
    return [flag for pile in piles for flag in encoding.flags(mask_of(pile), PACK)]


def _stock_places(state: State) -> list[int]:
    """If the rules have a stock, each card's place in it: 1 is the top, and 0 is not in it."""
    places = {card: place for place, card in enumerate(state.stock, 1)}
    return [places.get(card, 0) for card in CARDS] if state.variant.hand_size else []


def _up_to(highest: list[int]) -> spaces.Box:
    return spaces.Box(np.zeros(len(highest), np.float32), np.array(highest, np.float32))


class _Table(pettingzoo.AECEnv[str, _Observation, SupportsIndex | None]):  # type: ignore[misc]
    def __init__(
        self, variant: Variant, players: int, render_mode: str | None, reward: Reward
    ) -> None:
        super().__init__()
        self.metadata = {"name": "badam_satti_v0", "is_parallelizable": False}
        self.metadata["render_modes"] = list(episodes.RENDER_MODES)
        self.render_mode, self._reward = render_mode, reward
        self._next_seed: int | None = None
        self.game_state = deal(variant, players=players)
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        highest = encoding.highest(variant, players)
        flags, places = _hidden_cards(self.game_state), _stock_places(self.game_state)
        self.state_space = _up_to(highest + [1] * len(flags) + [len(variant.pack)] * len(places))
        self.action_spaces = {a: spaces.Discrete(encoding.ACTIONS) for a in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=_up_to(highest),
                action_mask=spaces.Box(0, 1, (encoding.ACTIONS,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[object]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[object]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, object] | None = None) -> None:
        variant, players = self.game_state.variant, self.game_state.players
        start = episodes.given_start(options, variant, players)
        seed = self._next_seed if seed is None else check_seed(seed)
        if seed is not None:  # with none, even copies of this environment get different deals
            self._next_seed = game_seed(seed, 0)
        self.game_state = start or deal(variant, players=players, seed=seed)
        self.agents = self.possible_agents.copy()
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self._skip_agent_selection = None
        self._announce()

    def step(self, action: SupportsIndex | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            # PettingZoo changes these in place, and the caller may have kept them.
            for name in "agents", "rewards", "terminations", "truncations", "infos":
                setattr(self, name, getattr(self, name).copy())
            self._was_dead_step(action)
        elif action is None:
            raise BadamSattiError("None is only for an agent that is done; pass an action")
        else:
            self.game_state = apply_move(self.game_state, encoding.move_of(action))
            self._announce()

    def _announce(self) -> None:
        """Tell the agents about the new state. They all end together when the game ends."""
        state = self.game_state
        self.agent_selection = self.possible_agents[state.turn or 0]
        self.terminations = dict.fromkeys(self.agents, state.is_over)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, int]] = {agent: {} for agent in self.agents}
        if state.is_over:
            paid, told = rewards(state, self._reward), episodes.results(state)
            for seat, agent in enumerate(self.possible_agents):
                if agent in self.rewards:
                    self.rewards[agent], self.infos[agent] = paid[seat], told[seat]
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> _Observation:
        seen = view(self.game_state, self.possible_agents.index(agent))
        return {
            "observation": np.array(encoding.numbers(seen), np.float32),
            "action_mask": np.frombuffer(encoding.mask(seen), np.int8),
        }

    def state(self) -> np.ndarray[tuple[int, ...], np.dtype[np.float32]]:
        """A spectator's observation, followed by the cards that the spectator can't see."""
        state = self.game_state
        public = encoding.numbers(view(state, None))
        return np.array([*public, *_hidden_cards(state), *_stock_places(state)], np.float32)

    def render(self) -> str | None:
        return episodes.shown(self.game_state, None, self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""
