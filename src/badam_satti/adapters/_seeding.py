"""Keeping the next episode's seed and seat inside Gymnasium's `np_random`.

Gymnasium expects the state of `np_random` alone to decide the next episode. We also promise that
each seed is followed by the same seeds in every release, and that the seats come in turn. Numbers
drawn from the generator could not keep that promise, so we write the seed and the seat into its
state. NumPy's default generator, PCG64, has room: it is two numbers of 128 bits, and the only rule
is that the second one, `inc`, is odd.
"""

import secrets
from typing import TypeVar

import gymnasium
import numpy as np

Observation = TypeVar("Observation")
Action = TypeVar("Action")
_SEAT_BITS = 0b1111_1110


class SeededEnv(gymnasium.Env[Observation, Action]):
    _players: int

    @property
    def np_random_seed(self) -> int:
        self._ensure_seeded()
        return super().np_random_seed

    @property
    def np_random(self) -> np.random.Generator:
        self._ensure_seeded()
        return super().np_random

    @np_random.setter
    def np_random(self, generator: np.random.Generator) -> None:
        self._np_random, self._np_random_seed = generator, -1  # -1 is Gymnasium's "unknown"

    def _ensure_seeded(self) -> None:
        """With no seed from the user, pick one, and plan what `reset` would do with it."""
        if self._np_random is None:
            seed = secrets.randbits(128)
            super().reset(seed=seed)
            self._plan_episode(seed, seed % self._players)

    def _plan_episode(self, seed: int, seat: int) -> None:
        if isinstance(bits := self.np_random.bit_generator, np.random.PCG64):
            state = bits.state
            inc = state["state"]["inc"] & ~_SEAT_BITS | seat << 1
            bits.state = {**state, "state": {"state": seed, "inc": inc}}

    def _planned_episode(self) -> tuple[int, int]:
        """The seed and the seat. Another kind of generator has no plan, so both are drawn."""
        if isinstance(bits := self.np_random.bit_generator, np.random.PCG64):
            numbers = bits.state["state"]
            return numbers["state"], (numbers["inc"] & _SEAT_BITS) >> 1
        seed = int.from_bytes(self.np_random.bytes(16))
        return seed, seed
