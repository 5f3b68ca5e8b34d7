import random
from urllib.parse import quote

import gymnasium as gym
import pyspiel
import pytest
from jsonschema import Draft202012Validator
from pydantic import TypeAdapter

import badam_satti as bs
from badam_satti import adapters
from badam_satti.adapters import gymnasium, openspiel, pettingzoo
from badam_satti.adapters import pydantic as fields
from tests.helpers import card

RULES = bs.Variant(two_packs=True)
START = bs.deal(RULES, players=4, seed=1)
SEEN = bs.view(START, START.turn)
WAYS_IN = {
    "gymnasium": lambda: gymnasium.env(RULES, opponents="random"),
    "make": lambda: gym.make("BadamSatti-v0", variant={"two_packs": True}),
    "pettingzoo": lambda: pettingzoo.env(RULES),
    "too many players": lambda: openspiel.game(RULES, 99),
    "openspiel": lambda: openspiel.game(RULES),
    "to_spiel": lambda: openspiel.to_spiel(START),
    "load_game": lambda: pyspiel.load_game(
        "python_badam_satti", {"variant": quote(bs.dumps(RULES), safe="")}
    ),
    "observation": lambda: adapters.observation(SEEN),
    "action_mask": lambda: adapters.action_mask(SEEN),
    "policy_bot": lambda: adapters.policy_bot(lambda *_: 32)(SEEN, random.Random(1)),
}


@pytest.mark.parametrize("way", WAYS_IN)
def test_the_tools_for_learning_refuse_two_packs_and_say_why(way):
    with pytest.raises(bs.BadamSattiError, match=r"two_packs=True, because .* only 52 cards"):
        WAYS_IN[way]()


@pytest.mark.parametrize("code", ["AC", "KS"])
def test_a_card_of_the_second_pack_has_no_action(code):
    with pytest.raises(bs.BadamSattiError, match="second pack has no action"):
        adapters.action_of(card(code).twin)


@pytest.mark.parametrize(
    ("kind", "value"),
    [("Card", card("7H").twin), ("Move", card("7H").twin), ("State", START), ("View", SEEN)],
)
def test_a_pydantic_field_holds_two_packs(kind, value):
    field = TypeAdapter(getattr(fields, kind))
    assert field.validate_json(field.dump_json(value)) == value
    for mode in "validation", "serialization":
        Draft202012Validator(field.json_schema(mode=mode)).validate(field.dump_python(value))
