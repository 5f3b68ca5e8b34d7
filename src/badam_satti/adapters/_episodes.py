"""What the PettingZoo and Gymnasium environments share: games to start, and to show."""

import secrets
from collections.abc import Mapping

from badam_satti import BadamSattiError, State, Variant, render, score, view
from badam_satti._model.errors import instance, quote
from badam_satti._rules.dealing import check_seed, check_table, game_seed

RENDER_MODES = "human", "ansi"


class Seeds:
    """Each episode's seed. Until one is given it keeps none, so copies of it differ."""

    def __init__(self) -> None:
        self._last: int | None = None

    def next(self, given: int | None) -> int:
        if given is None and self._last is None:
            return secrets.randbits(128)
        self._last = game_seed(self._last or 0, 0) if given is None else check_seed(given)
        return self._last


def check_setting(variant: Variant, players: int, render_mode: object) -> int:
    if render_mode is not None and render_mode not in RENDER_MODES:
        raise BadamSattiError(
            f"render_mode must be 'human', 'ansi' or None, not {quote(render_mode)}"
        )
    return check_table(variant, players, 0)[1]


def check_start(state: object, variant: Variant, players: int) -> State:
    start = instance("the state to start from", state, State)
    if (start.variant, start.players) != (variant, players):
        raise BadamSattiError(
            f"the state to start from must have these rules and {players} players"
        )
    return start


def given_start(
    options: Mapping[str, object] | None, variant: Variant, players: int
) -> State | None:
    # PettingZoo's own API test passes made-up options, so others can't be refused.
    state = (options or {}).get("state")
    return None if state is None else check_start(state, variant, players)


def results(end: State) -> list[dict[str, int]]:
    result = score(end)
    return [{"points": p, "place": at} for p, at in zip(result.points, result.places, strict=True)]


def shown(state: State, seat: int | None, mode: str | None) -> str | None:
    text = render.text(view(state, seat))
    if mode == "human":
        print(text)  # noqa: T201 - the frameworks define this mode as printing
    return text if mode == "ansi" else None
