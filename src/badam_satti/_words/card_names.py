"""The names that we write for suits, cards and the pass.

Translators: The name of a card, or of a suit: ♣, ♦, ♥ or ♠. A "suit" is named alone, and a "suit
of a card" fills {suit} in a name like "ace of {suit}".
"""

from badam_satti._words.messages import term

SUITS = (
    term("suit", "clubs"),
    term("suit", "diamonds"),
    term("suit", "hearts"),
    term("suit", "spades"),
)

# Some languages change the name of a suit when it is part of the name of a card.
SUITS_OF_CARDS = (
    term("suit of a card", "clubs"),
    term("suit of a card", "diamonds"),
    term("suit of a card", "hearts"),
    term("suit of a card", "spades"),
)

# Each rank has its own message, so that the joining word can agree with it in gender.
CARDS = (
    term("card", "ace of {suit}"),
    term("card", "two of {suit}"),
    term("card", "three of {suit}"),
    term("card", "four of {suit}"),
    term("card", "five of {suit}"),
    term("card", "six of {suit}"),
    term("card", "seven of {suit}"),
    term("card", "eight of {suit}"),
    term("card", "nine of {suit}"),
    term("card", "ten of {suit}"),
    term("card", "jack of {suit}"),
    term("card", "queen of {suit}"),
    term("card", "king of {suit}"),
)

# Translators: The name of the move in which a player lays no card.
PASS = term("move", "pass")
