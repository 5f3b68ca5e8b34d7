from collections import Counter
from itertools import combinations

import pytest

import badam_satti as bs
from badam_satti.adapters import openspiel
from badam_satti.adapters._chance import next_cards

TINY = bs.Variant(ranks=[7, 8], min_players=2)
STOCK = bs.Variant(ranks=[7, 8], min_players=2, max_players=2, hand_size=3, on_pass=bs.OnPass.DRAW)


def leaves(state, chance=1.0):
    if not state.is_chance_node():
        yield state, chance
    else:
        for action, share in state.chance_outcomes():
            yield from leaves(state.child(action), chance * share)


@pytest.mark.parametrize(
    ("rules", "players", "deals"), [(TINY, 2, 70), (TINY, 3, 560), (STOCK, 2, 56 * 10 * 2)]
)
def test_each_deal_has_one_path_and_an_equal_chance(rules, players, deals):
    found = list(leaves(openspiel.game(rules, players, dealer=1).new_initial_state()))
    assert len(found) == len({openspiel.from_spiel(state) for state, _ in found}) == deals
    assert [chance for _, chance in found] == pytest.approx([1 / deals] * deals)
    assert all(
        openspiel.to_spiel(openspiel.from_spiel(s)).history() == s.history() for s, _ in found
    )


def orders(pack, sizes):
    """Every deal, as a list of hands with their cards from the highest down."""
    if not sizes:
        yield []
        return
    for hand in combinations(sorted(pack, reverse=True), sizes[0]):
        for others in orders(set(pack) - set(hand), sizes[1:]):
            yield [hand, *others]


@pytest.mark.parametrize(
    "sizes", [(5, 4), (3, 3, 3), (3, 2, 2, 2), (2, 2, 1, 1, 1), (2, 2, 2)], ids=str
)
def test_a_cards_chance_is_its_share_of_all_the_deals_listed_one_by_one(sizes):
    pack, players = [0, 3, 6, 7, 19, 20, 32, 45, 51][: 9 if len(sizes) < 5 else 7], len(sizes)
    following = {}
    for hands in orders(pack, sizes):
        cards = bytes(hands[at % players][at // players] for at in range(sum(sizes)))
        for at, card in enumerate(cards):
            following.setdefault(cards[:at], Counter())[card] += 1
    for dealt, counts in following.items():
        expected = [(card, counts[card] / counts.total()) for card in sorted(counts)]
        assert next_cards(pack, sizes, dealt) == expected


@pytest.mark.parametrize("dealt", [[1, 5, 2], [0], [4, 3]], ids=["rising", "too low", "no top"])
def test_after_cards_in_another_order_all_cards_left_are_as_likely(dealt):
    left = [card for card in range(6) if card not in dealt]
    assert next_cards(range(6), (3, 3), bytes(dealt)) == [(card, 1 / len(left)) for card in left]
