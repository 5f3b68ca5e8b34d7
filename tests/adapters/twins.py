"""Two games that seat 0 can't tell apart."""

import badam_satti as bs
from tests.helpers import game


def stock_twins():
    """Seat 1 has drawn another card in each, and the rest of the stock is in another order."""
    hands = "5D 5C 5H 5S 4D 6D AC 2C 3C 4C", "AH 2H 3H JH QH KH AS 2S 3S KS"
    stock = "6C 7C JC QC KC AD 2D 3D 7D JD QD KD 4H 6H 7H 4S 6S 7S JS QS"
    orders = stock, " ".join(reversed(stock.split()))
    return [game(bs.CINQUILLO_STOCK, *hands, stock=order, moves="5D -") for order in orders]
