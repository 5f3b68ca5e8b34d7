"""The NumPy records that hold the games, and how our states are written into them.

A set of cards is a mask, as in the core. A *pattern* is a set of one suit's cards, moved to the
lowest 13 bits so that it can be an index into a table.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain

import numpy as np

from badam_satti import State, Step
from badam_satti._model.cards import PACK, RANKS
from badam_satti._model.state import dealt_hands, hand_of, passes_made
from badam_satti._rules import internals as core
from badam_satti.batch._compiling import Array, Record

PATTERNS = 1 << RANKS
SUIT = PATTERNS - 1
PASS = PACK  # the action
NOBODY = -1
ORDINARY, EXTRA_TURN, DISCARDING, GIVING = range(4)  # the phases: what kind of move comes next


def _whole_numbers(names: str) -> list[tuple[str, type[np.int64]]]:
    return [(name, np.int64) for name in names.split()]


GAME = np.dtype(
    [
        *_whole_numbers("table open legal turn phase passes_in_a_row last_passer dealer"),
        *_whole_numbers("gone_out eliminated stock_size"),  # how many
        ("moves", np.int32),  # how many actions are in the game's log
        ("given", np.bool_),  # whether the log starts at a caller's state, and not at our own deal
        ("done", np.bool_),
        ("deck", np.uint8, PACK),  # the shuffled cards; the last `stock_size` are the stock
    ],
    align=True,
)

SEAT = np.dtype(
    [
        *_whole_numbers("dealt cards"),  # a card that is laid stays in `cards`, as in the core
        *_whole_numbers("lacks put_down laid_down passes passes_left"),
        *_whole_numbers("finish"),  # 1 for the first out and so on; -1 for the first eliminated
        *_whole_numbers("charge standing"),  # used only while the score is worked out
    ],
    align=True,
)

GENERATOR = np.dtype([("state", np.uint64)])


def records_of(states: Sequence[State], rules: Record) -> tuple[Array, Array]:
    """Write states that are in play as records, by game, and by game and seat.

    It is fastest to fill one field for all the states at a time, and to skip unused fields.
    """
    players, seat_numbers = int(rules["players"]), range(rules["players"])
    games, seats = np.zeros(len(states), GAME), np.zeros((len(states), players), SEAT)

    def by_seat(read: Callable[[State], Iterable[int]]) -> Array:
        numbers = chain.from_iterable(map(read, states))
        return np.fromiter(numbers, np.int64).reshape(-1, players)

    games["given"] = True
    games["table"] = rules["pack"] & ~np.fromiter(map(core.unplayed, states), np.int64)
    games["open"] = [*map(core.open_now, states)]
    games["legal"] = [*map(core.legal_now, states)]
    games["turn"] = [state.turn for state in states]
    games["passes_in_a_row"] = [*map(core.passes_in_a_row, states)]
    games["last_passer"] = [NOBODY if s is None else s for s in map(core.last_to_pass, states)]
    games["dealer"] = [state.dealer for state in states]
    seats["lacks"] = by_seat(core.known_lacks)
    if rules["discards"] or rules["gifts"] or rules["draws"]:
        games["phase"] = [_PHASES.get(state.step, state.is_extra_turn) for state in states]
        hands = by_seat(lambda state: [hand_of(state, seat) for seat in seat_numbers])
        seats["cards"] = hands | by_seat(core.laid_by)
        seats["put_down"] = by_seat(lambda state: [core.put_down(state, s) for s in seat_numbers])
    else:  # no card moves face down, so there is a way that takes a third of the time
        games["phase"] = [state.is_extra_turn for state in states]
        seats["cards"] = by_seat(dealt_hands)
    if rules["per_pass"]:
        seats["passes"] = by_seat(passes_made)
    if rules["pass_limit"] >= 0:
        seats["passes_left"] = by_seat(lambda state: state.passes_left or ())
    if rules["draws"]:
        games["stock_size"] = [len(state.stock) for state in states]
        decks = [bytes(map(core.index_of, state.stock)).rjust(rules["cards"]) for state in states]
        cards = np.frombuffer(b"".join(decks), np.uint8)
        games["deck"][:, : rules["cards"]] = cards.reshape(-1, rules["cards"])
    for number, state in enumerate(states):
        if state.gone_out or state.eliminated:
            _write_leavers(state, games[number], seats[number])
    return games, seats


_PHASES = {Step.DISCARD: DISCARDING, Step.GIVE: GIVING}


def _write_leavers(state: State, game: Record, seats: Array) -> None:
    game["gone_out"], game["eliminated"] = len(state.gone_out), len(state.eliminated)
    for order, seat in enumerate(state.gone_out, 1):
        seats["finish"][seat] = order
    if state.eliminated:
        for order, turn in enumerate([turn for turn in state.history if turn.laid_down], 1):
            seats["finish"][turn.seat] = -order
            seats["laid_down"][turn.seat] = core.mask_of(turn.laid_down)
