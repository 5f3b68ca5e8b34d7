"""The rules in words. golden/ has the classic game whole, and what other games say in its place."""

from pathlib import Path

import pytest

import badam_satti as bs
from tests.rules.examples import wrong_type


def sections(name):
    """A golden file, as the lines under each `# heading`."""
    text = (Path(__file__).parent / "golden" / name).read_text(encoding="utf-8")
    parts = (part.strip().splitlines() for part in text.split("# ")[1:])
    return {heading: lines for heading, *lines in parts}


PRESETS, HOUSE_RULES = sections("presets.txt"), sections("house_rules.txt")
CLASSIC = PRESETS.pop("classic")
HOUSES = {
    "any eight starts, and rows link": bs.Variant(
        opening=bs.Opening.ANY_HOLDER,
        start_rank=8,
        forced_play=False,
        wrap=bs.Wrap.LINK,
        scoring=bs.WinnerCollects(),
    ),
    "sixes laid out, and a tunnel": bs.Variant(
        opening=bs.Opening.LAID_OUT,
        start_rank=6,
        pass_limit=1,
        wrap=bs.Wrap.TUNNEL,
        max_players=3,
        scoring=bs.PlacePoints(table=[3, 1, 0], high_wins=True),
    ),
    "high first": bs.Variant(build_order=bs.BuildOrder.HIGH_FIRST),
    "both first": bs.Variant(build_order=bs.BuildOrder.BOTH_FIRST),
    "equal values": bs.Variant(ranks=[6, 7, 8], scoring=bs.CardPoints(values={6: 2, 7: 2, 8: 2})),
    "only sevens": bs.Variant(ranks=[7], max_players=4),
    "no passes": bs.Variant(forced_play=False, pass_limit=0),
}


def unlike_classic(variant):
    return [line for line in bs.describe(variant).splitlines() if line not in CLASSIC]


def test_the_classic_game():
    assert bs.describe(bs.CLASSIC) == "\n".join(CLASSIC)


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset(name):
    assert unlike_classic(bs.PRESETS[name]) == PRESETS[name]


@pytest.mark.parametrize("name", HOUSES)
def test_house_rules(name):
    assert unlike_classic(HOUSES[name]) == HOUSE_RULES[name]


def test_the_name_of_a_preset_is_not_a_variant():
    with wrong_type("variant must be a Variant, not 'classic'"):
        bs.describe("classic")
