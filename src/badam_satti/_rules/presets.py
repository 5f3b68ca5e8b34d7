"""The named games of the Sevens family."""

from collections.abc import Mapping
from typing import Final

import attrs

from badam_satti._model.cards import Rank, Suit
from badam_satti._model.options import BuildOrder, Choice, Direction, End, OnPass, Opening
from badam_satti._model.scores import CardPoints, PlacePoints, Pot, WinnerCollects
from badam_satti._model.values import ReadOnly
from badam_satti._model.variant import Variant

CLASSIC: Final[Variant] = Variant()
"""Badam Satti by the published Indian rules."""

CHEETTUKALI: Final[Variant] = Variant(
    min_players=4, max_players=6, direction=Direction.ANTICLOCKWISE
)
"""Badam Satti as the Cheettukali site plays it at its own tables."""

SHORT: Final[Variant] = Variant(ranks=range(4, 11), min_players=4, max_players=4)
"""A teaching game of seven cards each."""

SATTE_PE_SATTA: Final[Variant] = Variant(sevens_first=True, scoring=CardPoints(values=range(1, 14)))
"""The Indian game in which sevens can't be held back."""

PARLIAMENT: Final[Variant] = Variant(
    opening_suit=Suit.DIAMONDS, scoring=CardPoints(values=[1] * 13)
)
"""The British game."""

FAN_TAN: Final[Variant] = Variant(opening=Opening.AFTER_DEALER, scoring=Pot())
"""Sevens for chips."""

CINQUILLO: Final[Variant] = Variant(
    ranks=[*range(1, 8), Rank.JACK, Rank.QUEEN, Rank.KING],
    start_rank=5,
    opening_suit=Suit.DIAMONDS,
    direction=Direction.ANTICLOCKWISE,
    min_players=2,
    max_players=6,
    scoring=WinnerCollects(bonus=5),
)
"""The Spanish game of fives, with 40 cards."""

SEISES: Final[Variant] = attrs.evolve(
    CINQUILLO, start_rank=6, min_players=3, scoring=WinnerCollects(bonus=5, others_lose=True)
)
"""The Spanish game of sixes, with 40 cards."""

RISTISEISKA_TOKEN: Final[Variant] = Variant(
    opening_suit=Suit.CLUBS,
    build_order=BuildOrder.LOW_FIRST,
    extra_turn=True,
    scoring=CardPoints(values=[14, *range(2, 14)], last_pass=25),
)
"""The Finnish game, with a penalty token in place of gifts of cards."""

SHICHINARABE: Final[Variant] = Variant(
    opening=Opening.LAID_OUT,
    opening_suit=Suit.DIAMONDS,
    forced_play=False,
    pass_limit=3,
    end=End.PLAY_OUT,
)
"""The Japanese game, with three passes each."""

PAI_QI: Final[Variant] = Variant(
    opening_suit=Suit.SPADES,
    on_pass=OnPass.DISCARD,
    end=End.PLAY_OUT,
    scoring=CardPoints(values=range(1, 14)),
)
"""The Chinese game, in which a stuck player discards face down."""

RISTISEISKA: Final[Variant] = Variant(
    max_players=5,
    opening_suit=Suit.CLUBS,
    build_order=BuildOrder.LOW_THEN_HIGH,
    on_pass=OnPass.GIFT,
    extra_turn=True,
    scoring=CardPoints(values=[14, *range(2, 14)]),
)
"""The Finnish game, in which a stuck player is handed a card."""

SJUAN: Final[Variant] = Variant(on_pass=OnPass.GIFT, extra_turn=True, end=End.PLAY_OUT)
"""The Swedish game, with gifts of cards, played to the last hand."""

RUTER_SJU: Final[Variant] = Variant(
    opening_suit=Suit.DIAMONDS, on_pass=OnPass.BLOCK, extra_turn=True, end=End.PLAY_OUT
)
"""The Swedish game in which a stuck player takes the block."""

TREX: Final[Variant] = Variant(
    ranks=[*range(2, 14), Rank.ACE],
    start_rank=Rank.JACK,
    opening=Opening.DEALER,
    direction=Direction.ANTICLOCKWISE,
    min_players=4,
    max_players=4,
    end=End.PLAY_OUT,
    scoring=PlacePoints(table=[200, 150, 100, 50], high_wins=True),
)
"""One contract of the Levantine game Trex, built from the jacks."""

DEVYATKA: Final[Variant] = Variant(
    ranks=[*range(6, 14), Rank.ACE],
    start_rank=9,
    opening_suit=Suit.DIAMONDS,
    max_players=4,
    scoring=Pot(ante=10, per_pass=10, per_card=0),
)
"""The Russian game of nines, with 36 cards, played for chips."""

KARTENDOMINO: Final[Variant] = Variant(
    ranks=[*range(7, 14), Rank.ACE],
    start_rank=Rank.JACK,
    opening_suit=Suit.CLUBS,
    direction=Direction.ANTICLOCKWISE,
    max_players=6,
    several_cards=True,
    scoring=CardPoints(values=[1] * 13),
)
"""The German game, with 32 cards and as many to a turn as you wish."""

BADAM_SAAT: Final[Variant] = Variant(min_players=2, scoring=CardPoints(values=range(1, 14)))
"""Badam Satti as most Indian programs play it. J, Q and K cost 11, 12 and 13, and two can play."""

CINQUILLO_STOCK: Final[Variant] = attrs.evolve(
    CINQUILLO, max_players=3, hand_size=10, on_pass=OnPass.DRAW
)
"""Cinquillo for two or three players, with ten cards each and a stock to draw from."""

PRESETS: Final[Mapping[str, Variant]] = ReadOnly(
    {
        "classic": CLASSIC,
        "cheettukali": CHEETTUKALI,
        "short": SHORT,
        "satte-pe-satta": SATTE_PE_SATTA,
        "parliament": PARLIAMENT,
        "fan-tan": FAN_TAN,
        "cinquillo": CINQUILLO,
        "seises": SEISES,
        "ristiseiska-token": RISTISEISKA_TOKEN,
        "shichinarabe": SHICHINARABE,
        "pai-qi": PAI_QI,
        "ristiseiska": RISTISEISKA,
        "sjuan": SJUAN,
        "ruter-sju": RUTER_SJU,
        "trex": TREX,
        "devyatka": DEVYATKA,
        "kartendomino": KARTENDOMINO,
        "badam-saat": BADAM_SAAT,
        "cinquillo-stock": CINQUILLO_STOCK,
    }
)
"""Every preset by its name on the command line and in rules files. Read-only."""


GAMES = {
    "classic": Choice("Badam Satti (India)", "Badam Satti by the published Indian rules."),
    "cheettukali": Choice(
        "Cheettukali (India)",
        "Badam Satti as the Cheettukali site plays it at its own tables.",
    ),
    "short": Choice("The short game", "A teaching game of seven cards each."),
    "satte-pe-satta": Choice(
        "Satte pe Satta (India)",
        "The Indian game in which sevens can't be held back.",
    ),
    "parliament": Choice("Parliament (Britain)", "The British game."),
    "fan-tan": Choice("Fan-Tan", "Sevens for chips."),
    "cinquillo": Choice("Cinquillo (Spain)", "The Spanish game of fives, with 40 cards."),
    "seises": Choice("Seises (Spain)", "The Spanish game of sixes, with 40 cards."),
    "ristiseiska-token": Choice(
        "Ristiseiska with a token (Finland)",
        "The Finnish game, with a penalty token in place of gifts of cards.",
    ),
    "shichinarabe": Choice("Shichinarabe (Japan)", "The Japanese game, with three passes each."),
    "pai-qi": Choice(
        "Pai Qi (China)", "The Chinese game, in which a stuck player discards face down."
    ),
    "ristiseiska": Choice(
        "Ristiseiska (Finland)",
        "The Finnish game, in which a stuck player is handed a card.",
    ),
    "sjuan": Choice(
        "Sjuan (Sweden)", "The Swedish game, with gifts of cards, played to the last hand."
    ),
    "ruter-sju": Choice(
        "Ruter sju (Sweden)",
        "The Swedish game in which a stuck player takes the block.",
    ),
    "trex": Choice(
        "Trex (Middle East)",
        "One contract of the Levantine game Trex, built from the jacks.",
    ),
    "devyatka": Choice(
        "Devyatka (Russia)",
        "The Russian game of nines, with 36 cards, played for chips.",
    ),
    "kartendomino": Choice(
        "Kartendomino (Germany)",
        "The German game, with 32 cards and as many to a turn as you wish.",
    ),
    "badam-saat": Choice(
        "Badam Saat (India)", "Badam Satti in which J, Q and K cost 11, 12 and 13 points."
    ),
    "cinquillo-stock": Choice(
        "Cinquillo with a stock (Spain)", "Cinquillo for two or three, with a stock to draw from."
    ),
}
"""What a form calls each preset."""
