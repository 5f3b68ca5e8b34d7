"""What `_model/rows.py` says, and several files rely on: each suit's row stands alone."""

from hypothesis import assume, given

import badam_satti as bs
from tests import naive
from tests.helpers import any_states
from tests.rules.test_against_naive import naive_start


@given(any_states(over=False))
def test_a_card_fits_by_its_own_suit_alone(state):
    """If a new rule makes this fail, mend each place that the rows' docstring names."""
    assume(state.table)
    twin = naive_start(state)
    for suit in bs.Suit:
        # The naive rules, at a table from which the other three suits have been taken away.
        twin.rows[suit.value] = [
            {card.rank: naive.plain(card) for card in rows[suit]}
            for rows in (state.rows, state.second_rows)[: 1 + state.variant.two_packs]
        ]
        twin.joined = naive.plain_set(state.rows[suit] + state.second_rows[suit])
        unplayed = [card for card in state.variant.pack - state.table if card.suit is suit]
        fitting = {card for card in unplayed if twin.fits(naive.plain(card))}
        assert fitting == {card for card in state.open_cards if card.suit is suit}
