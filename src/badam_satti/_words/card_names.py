"""The names that we write for suits, cards and the pass."""

from badam_satti._words.messages import term

SUITS = (
    # Translators: The suit ♣, named alone.
    term("suit", "clubs"),
    # Translators: The suit ♦, named alone.
    term("suit", "diamonds"),
    # Translators: The suit ♥, named alone.
    term("suit", "hearts"),
    # Translators: The suit ♠, named alone.
    term("suit", "spades"),
)

# Some languages change the name of a suit when it is part of the name of a card.
SUITS_OF_CARDS = (
    # Translators: The suit ♣, as it fills {suit} in a name like "ace of {suit}".
    term("suit of a card", "clubs"),
    # Translators: The suit ♦, as it fills {suit} in a name like "ace of {suit}".
    term("suit of a card", "diamonds"),
    # Translators: The suit ♥, as it fills {suit} in a name like "ace of {suit}".
    term("suit of a card", "hearts"),
    # Translators: The suit ♠, as it fills {suit} in a name like "ace of {suit}".
    term("suit of a card", "spades"),
)

# Each rank has its own message, so that the joining word can agree with it in gender.
CARDS = (
    # Translators: The name of a card marked A.
    term("card", "ace of {suit}"),
    # Translators: The name of a card marked 2.
    term("card", "two of {suit}"),
    # Translators: The name of a card marked 3.
    term("card", "three of {suit}"),
    # Translators: The name of a card marked 4.
    term("card", "four of {suit}"),
    # Translators: The name of a card marked 5.
    term("card", "five of {suit}"),
    # Translators: The name of a card marked 6.
    term("card", "six of {suit}"),
    # Translators: The name of a card marked 7.
    term("card", "seven of {suit}"),
    # Translators: The name of a card marked 8.
    term("card", "eight of {suit}"),
    # Translators: The name of a card marked 9.
    term("card", "nine of {suit}"),
    # Translators: The name of a card marked 10.
    term("card", "ten of {suit}"),
    # Translators: The name of a card marked J.
    term("card", "jack of {suit}"),
    # Translators: The name of a card marked Q.
    term("card", "queen of {suit}"),
    # Translators: The name of a card marked K.
    term("card", "king of {suit}"),
)

# Translators: The name of the move in which a player lays no card.
PASS = term("move", "pass")
