"""Turns the options that several commands share into variants, players and seeds."""

import secrets
from pathlib import Path

import badam_satti as bs
from badam_satti._cli import inputs


def preset_named(name: str | None) -> str | None:
    """The preset that the option `--variant` names, if it names one."""
    key = "classic" if name is None else name.lower().replace("_", "-")
    return key if key in bs.PRESETS else None


def variant_named(name: str | None) -> bs.Variant:
    if preset := preset_named(name):
        return bs.PRESETS[preset]
    if not name or not Path(name).exists():
        raise bs.BadamSattiError(
            f"{name!r} is neither a file nor a preset; the presets are {', '.join(bs.PRESETS)}"
        )
    return inputs.rules(Path(name))


def players_or_usual(players: int | None, variant: bs.Variant) -> int:
    return min(max(4, variant.min_players), variant.max_players) if players is None else players


def seed_or_random(seed: int | None) -> int:
    return secrets.randbelow(10**9) if seed is None else seed  # short enough to type again
