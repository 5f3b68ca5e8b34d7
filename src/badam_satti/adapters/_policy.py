"""Turning a trained policy into a bot."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import SupportsIndex

from badam_satti import Move, View
from badam_satti._model.errors import wrong_type
from badam_satti.adapters._encoding import action_mask, move_of, observation
from badam_satti.bots._game import Bot, choices, name_of


def _move(choose: Callable[..., SupportsIndex], view: View, rng: Random) -> Move:
    choices(view)
    return move_of(choose(observation(view), action_mask(view)))


def policy_bot(choose: Callable[[tuple[int, ...], tuple[int, ...]], SupportsIndex]) -> Bot:
    """Make a bot from a policy. You can then compare it with other bots, or train against it.

    Args:
        choose: A function that takes an observation and an action mask, and returns an action.

    Examples:
        >>> lowest = adapters.policy_bot(lambda observation, mask: mask.index(1))
        >>> bots.play_game(bs.deal(bs.CLASSIC, players=4), [lowest] * 4).is_over
        True
    """
    if not callable(choose):
        raise wrong_type("choose", "a function of (observation, mask)", choose)
    bot = partial(_move, choose)  # unlike a closure, this can be pickled if `choose` can
    vars(bot)["__name__"] = name_of(choose)
    return bot
