"""The named games of the Sevens family. `GAMES`, at the end, says what each one is."""

from collections.abc import Mapping
from typing import Final

import attrs

from badam_satti._model.cards import Rank, Suit
from badam_satti._model.options import BuildOrder, Choice, Direction, End, OnPass, Opening
from badam_satti._model.scores import CardPoints, PlacePoints, Pot, WinnerCollects
from badam_satti._model.values import ReadOnly
from badam_satti._model.variant import Variant

CLASSIC: Final[Variant] = Variant()

CHEETTUKALI: Final[Variant] = Variant(
    min_players=4, max_players=6, direction=Direction.ANTICLOCKWISE
)

SHORT: Final[Variant] = Variant(ranks=range(4, 11), min_players=4, max_players=4)

SATTE_PE_SATTA: Final[Variant] = Variant(sevens_first=True, scoring=CardPoints(values=range(1, 14)))

PARLIAMENT: Final[Variant] = Variant(
    opening_suit=Suit.DIAMONDS, scoring=CardPoints(values=[1] * 13)
)

FAN_TAN: Final[Variant] = Variant(opening=Opening.AFTER_DEALER, scoring=Pot())

CINQUILLO: Final[Variant] = Variant(
    ranks=[*range(1, 8), Rank.JACK, Rank.QUEEN, Rank.KING],
    start_rank=5,
    opening_suit=Suit.DIAMONDS,
    direction=Direction.ANTICLOCKWISE,
    min_players=2,
    max_players=6,
    scoring=WinnerCollects(bonus=5),
)

SEISES: Final[Variant] = attrs.evolve(
    CINQUILLO, start_rank=6, min_players=3, scoring=WinnerCollects(bonus=5, others_lose=True)
)

RISTISEISKA_TOKEN: Final[Variant] = Variant(
    opening_suit=Suit.CLUBS,
    build_order=BuildOrder.LOW_FIRST,
    extra_turn=True,
    scoring=CardPoints(values=[14, *range(2, 14)], last_pass=25),
)

SHICHINARABE: Final[Variant] = Variant(
    opening=Opening.LAID_OUT,
    opening_suit=Suit.DIAMONDS,
    forced_play=False,
    pass_limit=3,
    end=End.PLAY_OUT,
)

PAI_QI: Final[Variant] = Variant(
    opening_suit=Suit.SPADES,
    on_pass=OnPass.DISCARD,
    end=End.PLAY_OUT,
    scoring=CardPoints(values=range(1, 14)),
)

RISTISEISKA: Final[Variant] = Variant(
    max_players=5,
    opening_suit=Suit.CLUBS,
    build_order=BuildOrder.LOW_THEN_HIGH,
    on_pass=OnPass.GIFT,
    extra_turn=True,
    scoring=CardPoints(values=[14, *range(2, 14)]),
)

SJUAN: Final[Variant] = Variant(on_pass=OnPass.GIFT, extra_turn=True, end=End.PLAY_OUT)

RUTER_SJU: Final[Variant] = Variant(
    opening_suit=Suit.DIAMONDS, on_pass=OnPass.BLOCK, extra_turn=True, end=End.PLAY_OUT
)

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

DEVYATKA: Final[Variant] = Variant(
    ranks=[*range(6, 14), Rank.ACE],
    start_rank=9,
    opening_suit=Suit.DIAMONDS,
    max_players=4,
    scoring=Pot(ante=10, per_pass=10, per_card=0),
)

KARTENDOMINO: Final[Variant] = Variant(
    ranks=[*range(7, 14), Rank.ACE],
    start_rank=Rank.JACK,
    opening_suit=Suit.CLUBS,
    direction=Direction.ANTICLOCKWISE,
    max_players=6,
    several_cards=True,
    scoring=CardPoints(values=[1] * 13),
)

BADAM_SAAT: Final[Variant] = Variant(min_players=2, scoring=CardPoints(values=range(1, 14)))

CINQUILLO_STOCK: Final[Variant] = attrs.evolve(
    CINQUILLO, max_players=3, hand_size=10, on_pass=OnPass.DRAW
)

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
    "classic": Choice(
        "Badam Satti (India)", "The basic game. 7♥ starts, and the lowest total wins."
    ),
    "cheettukali": Choice(
        "Cheettukali (India)", "Badam Satti as it is played on the Cheettukali website."
    ),
    "short": Choice("The short game", "A game for learning, with seven cards for each player."),
    "satte-pe-satta": Choice(
        "Satte pe Satta (India)", "You must play your sevens before other cards."
    ),
    "parliament": Choice("Parliament (Britain)", "7♦ starts, and each card left is worth 1 point."),
    "fan-tan": Choice("Fan-Tan", "The players put points into a pot, which the winner gets."),
    "cinquillo": Choice("Cinquillo (Spain)", "The pack has 40 cards, and each row starts with 5."),
    "seises": Choice("Seises (Spain)", "The pack has 40 cards, and each row starts with 6."),
    "ristiseiska-token": Choice(
        "Ristiseiska with a token (Finland)",
        "The last player who passed gets a penalty of 25 points.",
    ),
    "shichinarabe": Choice("Shichinarabe (Japan)", "Each player may pass three times."),
    "pai-qi": Choice("Pai Qi (China)", "A player who cannot play discards a card, face down."),
    "ristiseiska": Choice("Ristiseiska (Finland)", "A player who cannot play is given a card."),
    "sjuan": Choice(
        "Sjuan (Sweden)", "A player who cannot play is given a card. Everyone plays to the end."
    ),
    "ruter-sju": Choice(
        "Ruter sju (Sweden)", "A player who cannot play misses turns until another player passes."
    ),
    "trex": Choice("Trex (Middle East)", "One part of the game Trex. Each row starts with J."),
    "devyatka": Choice(
        "Devyatka (Russia)",
        "The pack has 36 cards, and each row starts with 9. The winner gets a pot.",
    ),
    "kartendomino": Choice(
        "Kartendomino (Germany)", "The pack has 32 cards, and you may play several cards in a turn."
    ),
    "badam-saat": Choice(
        "Badam Saat (India)", "Badam Satti in which J, Q and K are worth 11, 12 and 13 points."
    ),
    "cinquillo-stock": Choice(
        "Cinquillo with a stock (Spain)",
        "Cinquillo for two or three players. A player who passes draws a card.",
    ),
}
"""What a form calls each preset."""
