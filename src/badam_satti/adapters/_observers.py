"""What a seat sees in OpenSpiel: its observation, and its information state.

An observation tells what the seat sees now. An information state also tells all that it saw before.
"""

from collections.abc import Iterable
from itertools import compress, islice
from typing import Protocol

import numpy as np

from badam_satti import PASS, CardSet, OnPass, State, Step, Turn, Variant, View, view
from badam_satti._model.cards import CARDS, PACK, card_set
from badam_satti._model.errors import seat_at
from badam_satti._model.state import dealt_hands, face_down_card
from badam_satti._rules.internals import index_of
from badam_satti.adapters import _encoding as encoding


class _Dealing(Protocol):
    def position(self) -> State | None: ...
    def piles(self) -> list[CardSet]: ...


class Observer:
    def __init__(self, variant: Variant, players: int, *, recall: bool) -> None:
        self._cards = cards = len(variant.pack)
        self._players, self._has_recall = players, recall
        sizes = {"observation": len(encoding.highest(variant, players))}
        if recall:
            most = {OnPass.DISCARD: cards, OnPass.DRAW: cards, OnPass.GIFT: cards * players}
            face_down = most.get(variant.on_pass)
            sizes |= {"seat": players, "starter": players, "dealt": PACK, "laid_at": PACK + 1}
            sizes |= {"face_down": face_down} if face_down else {}
        self.tensor = np.zeros(sum(sizes.values()), np.float32)
        parts = np.split(self.tensor, np.cumsum(list(sizes.values()))[:-1])
        self.dict = dict(zip(sizes, parts, strict=True))

    def set_from(self, state: _Dealing, player: int) -> None:
        player = seat_at("player", player, self._players)
        self.tensor[:] = 0
        if position := state.position():
            seen = view(position, player)
            self.dict["observation"][:] = encoding.numbers(seen)
            if self._has_recall:
                self._recall(seen, player)

    def _recall(self, seen: View, player: int) -> None:
        """Note when each card was laid, and each face-down card. The passes follow from these."""
        parts, history = self.dict, seen.history
        parts["seat"][player] = parts["starter"][seen.starter] = 1
        parts["dealt"][list(map(index_of, card_set(dealt_hands(seen)[player])))] = 1
        for number, turn in enumerate(history, 1):
            if turn.step is Step.PLAY:
                for card in turn.laid_down if turn.move is PASS else [turn.move]:
                    parts["laid_at"][index_of(card)] = number / self._cards
        parts["laid_at"][PACK] = len(history) / self._cards
        face_down = [t for t in history if t.step is not Step.PLAY or t.drawn or t.hidden]
        for at, turn in enumerate(face_down):
            parts["face_down"][at] = (index_of(face_down_card(turn)) + 1) / (PACK + 1)

    def string_from(self, state: _Dealing, player: int) -> str:
        player = seat_at("player", player, self._players)  # as an index, -1 would be the last seat
        if position := state.position():
            seen = view(position, player)
            return _history_text(seen) if self._has_recall else _observation_text(seen)
        return f"seat {player}; dealt {state.piles()[player]}" if self._has_recall else "dealing"


def _history_text(seen: View) -> str:
    laid_out = "|".join(map(str, seen.laid_out))
    moves = " ".join(map(_turn_text, seen.history))
    return f"seat {seen.seat}; hand {seen.hand}; starter {seen.starter}; out {laid_out}; {moves}"


def _turn_text(turn: Turn) -> str:
    if cards := turn.laid_down or turn.drawn:
        return f"{turn.move}({cards})"
    return "?" if turn.hidden else str(turn.move)


def _observation_text(seen: View) -> str:
    """The text is read from the tensor's own numbers, so that the two always tell the same."""
    numbers = iter(encoding.numbers(seen))

    def cards(name: str) -> str:
        return f"{name} {CardSet(compress(CARDS, list(islice(numbers, PACK))))}"

    def counts(name: str, values: Iterable[int]) -> str:
        return " ".join([name, *map(str, values)])

    parts = [cards("hand"), cards("table"), cards("stranded"), cards("open")]
    parts += [f"extra turn {next(numbers)}", f"passes in a row {next(numbers)}"]
    for at in range(seen.players):
        parts += [cards(f"seat +{at} laid"), cards("lacks"), counts("facts", islice(numbers, 7))]
    if seen.variant.on_pass is not OnPass.NOTHING:
        parts += [cards("face down"), counts("facts", islice(numbers, 2 + 2 * seen.players))]
    if seen.variant.hand_size:
        parts += [counts("stock", numbers)]
    return "; ".join(parts)
