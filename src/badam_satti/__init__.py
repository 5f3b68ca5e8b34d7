"""The rules of Badam Satti (Sevens) and its relatives: immutable states, pure functions."""

from badam_satti._inference.following import follow_deal, follow_move
from badam_satti._inference.odds import Odds, odds
from badam_satti._inference.sampling import sample
from badam_satti._model.cards import PASS, Card, CardSet, Move, Pass, Rank, Suit, parse_move
from badam_satti._model.errors import BadamSattiError
from badam_satti._model.options import BuildOrder, Direction, End, OnPass, Opening, Wrap
from badam_satti._model.scoreboard import Match, Missed, NextDealer, Scoreboard
from badam_satti._model.scores import (
    CardPoints,
    PlacePoints,
    Pot,
    Scheme,
    Score,
    ScoreLine,
    Source,
    WinnerCollects,
)
from badam_satti._model.state import State, Step, Turn, View, view
from badam_satti._model.variant import Variant
from badam_satti._records.form import rules_schema
from badam_satti._records.records import dumps, from_dict, loads, parse_rules, to_dict
from badam_satti._rules.dealing import deal, from_hands
from badam_satti._rules.describe import describe
from badam_satti._rules.history import Effects, effects, replay, undo
from badam_satti._rules.legal import legal_moves, playable_cards
from badam_satti._rules.matches import add_game, next_game, redeal, scoreboard, start_match
from badam_satti._rules.play import apply_move, resign
from badam_satti._rules.presets import (
    BADAM_SAAT,
    CHEETTUKALI,
    CINQUILLO,
    CINQUILLO_STOCK,
    CLASSIC,
    DEVYATKA,
    FAN_TAN,
    KARTENDOMINO,
    PAI_QI,
    PARLIAMENT,
    PRESETS,
    RISTISEISKA,
    RISTISEISKA_TOKEN,
    RUTER_SJU,
    SATTE_PE_SATTA,
    SEISES,
    SHICHINARABE,
    SHORT,
    SJUAN,
    TREX,
)
from badam_satti._rules.real_cards import score_hands
from badam_satti._rules.refusals import IllegalMoveError, Reason, Refusal, why_illegal
from badam_satti._rules.scoring import score
from badam_satti._rules.sheets import add_score, change_players, correct_score
from badam_satti._words.languages import LANGUAGES

__all__ = [
    "BADAM_SAAT",
    "CHEETTUKALI",
    "CINQUILLO",
    "CINQUILLO_STOCK",
    "CLASSIC",
    "DEVYATKA",
    "FAN_TAN",
    "KARTENDOMINO",
    "LANGUAGES",
    "PAI_QI",
    "PARLIAMENT",
    "PASS",
    "PRESETS",
    "RISTISEISKA",
    "RISTISEISKA_TOKEN",
    "RUTER_SJU",
    "SATTE_PE_SATTA",
    "SEISES",
    "SHICHINARABE",
    "SHORT",
    "SJUAN",
    "TREX",
    "BadamSattiError",
    "BuildOrder",
    "Card",
    "CardPoints",
    "CardSet",
    "Direction",
    "Effects",
    "End",
    "IllegalMoveError",
    "Match",
    "Missed",
    "Move",
    "NextDealer",
    "Odds",
    "OnPass",
    "Opening",
    "Pass",
    "PlacePoints",
    "Pot",
    "Rank",
    "Reason",
    "Refusal",
    "Scheme",
    "Score",
    "ScoreLine",
    "Scoreboard",
    "Source",
    "State",
    "Step",
    "Suit",
    "Turn",
    "Variant",
    "View",
    "WinnerCollects",
    "Wrap",
    "add_game",
    "add_score",
    "apply_move",
    "change_players",
    "correct_score",
    "deal",
    "describe",
    "dumps",
    "effects",
    "follow_deal",
    "follow_move",
    "from_dict",
    "from_hands",
    "legal_moves",
    "loads",
    "next_game",
    "odds",
    "parse_move",
    "parse_rules",
    "playable_cards",
    "redeal",
    "replay",
    "resign",
    "rules_schema",
    "sample",
    "score",
    "score_hands",
    "scoreboard",
    "start_match",
    "to_dict",
    "undo",
    "view",
    "why_illegal",
]

__version__ = "2.0.0"


def _repr_svg_(value: State | View | Scoreboard) -> str:
    from badam_satti.render import svg  # noqa: PLC0415 - so that the core loads no leaf

    return svg(value)


# Notebooks draw whatever has this method.
for _kind in (State, View, Scoreboard):
    setattr(_kind, "_repr_svg_", _repr_svg_)  # noqa: B010
