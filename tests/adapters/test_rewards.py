import attrs
import pyspiel
import pytest

import badam_satti as bs
from badam_satti import adapters
from badam_satti.adapters import openspiel, pettingzoo
from tests.helpers import finished, game

GIFTS = bs.Variant(ranks=range(5, 10), on_pass=bs.OnPass.GIFT)


def paid_at(end, reward):
    env = pettingzoo.env(end.variant, end.players, reward=reward)
    env.reset(options={"state": bs.undo(end)})
    env.step(adapters.action_of(end.history[-1].move))
    assert env.game_state == end
    return list(env.rewards.values())


def test_rewards():
    end = game(bs.CLASSIC, "KC", "7H", "4C 6C", ..., moves="7H")
    assert [paid_at(end, reward) for reward in adapters.Reward] == [
        [-1 / 3, 1, -1 / 3, -1 / 3],
        [0, 1, 0, -1],
        [-10, 0, -10, -313],
    ]
    chips = finished(bs.FAN_TAN)
    assert paid_at(chips, adapters.Reward.POINTS) == list(bs.score(chips).points)
    rules = attrs.evolve(bs.PAI_QI, ranks=[7, 8], max_players=3)
    tied = game(rules, "7S 7H 7C", "7D 8S 8H 8C", "8D", moves="7S 8S - 8D 7H 8H 7C 8C 7D")
    assert paid_at(tied, adapters.Reward.WIN) == [0.25, 0.25, -0.5]


@pytest.mark.parametrize("reward", adapters.Reward)
@pytest.mark.parametrize("variant", [bs.SHORT, bs.DEVYATKA, GIFTS], ids=["short", "pot", "gifts"])
def test_openspiel_pays_every_reward(variant, reward):
    pyspiel.random_sim_test(
        openspiel.game(variant, reward=reward), 1, serialize=False, verbose=False
    )
    end = finished(variant)
    assert openspiel.to_spiel(end, reward=reward).returns() == paid_at(end, reward)
