"""What the PettingZoo and Gymnasium environments share: starting, showing and ending a game."""

import warnings
from collections.abc import Mapping

import badam_satti as bs
from badam_satti import BadamSattiError, State, Variant, render, score, view
from badam_satti._extras import check_one_pack
from badam_satti._model.errors import instance, quote
from badam_satti._records.reading import one_of
from badam_satti.adapters._rewards import Reward

RENDER_MODES = "human", "ansi"


def check_variant(variant: Variant | str | Mapping[str, object]) -> Variant:
    if isinstance(variant, str):
        variant = one_of("preset", bs.PRESETS)(variant)
    elif isinstance(variant, Mapping):
        variant = bs.parse_rules(variant)
    return check_one_pack(instance("variant", variant, Variant))


def preset_name(variant: Variant) -> str | None:
    return next((name for name, preset in bs.PRESETS.items() if preset == variant), None)


def check_reward(reward: Reward | str) -> Reward:
    if isinstance(reward, str):
        return one_of("reward", {each.value: each for each in Reward})(reward)
    return instance("reward", reward, Reward)


def check_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise BadamSattiError(f"render_mode must be 'human', 'ansi' or None, not {quote(mode)}")
    return mode


def check_start(name: str, state: object, variant: Variant, players: int) -> State:
    start = instance(name, state, State)
    if (start.variant, start.players) != (variant, players):
        raise BadamSattiError(f"{name} must have these rules and {players} players")
    return start


def given_start(
    options: Mapping[str, object] | None, variant: Variant, players: int
) -> State | None:
    # PettingZoo's own API test passes made-up options, so we can't refuse the ones we don't know.
    state = (options or {}).get("state")
    return None if state is None else check_start("options['state']", state, variant, players)


def results(end: State) -> list[dict[str, int]]:
    result = score(end)
    return [{"points": p, "place": at} for p, at in zip(result.points, result.places, strict=True)]


def shown(state: State, seat: int | None, mode: str | None) -> str | None:
    if mode is None:
        warnings.warn("to render, make the environment with a render_mode", stacklevel=3)
    text = render.text(view(state, seat))
    if mode == "human":
        print(text)  # noqa: T201 - the frameworks define this mode as printing
    return text if mode == "ansi" else None
