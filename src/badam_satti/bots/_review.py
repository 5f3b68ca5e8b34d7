"""Looking back at a finished game: sevens held back, and who was stuck behind whom."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

import attrs

from badam_satti import PASS, BadamSattiError, Card, CardSet, State, Step, legal_moves
from badam_satti._model.cards import card_set
from badam_satti._model.errors import instance
from badam_satti._model.names import seat_names
from badam_satti._model.rows import rows_of
from badam_satti._model.state import hand_of
from badam_satti._model.words import counted, listed
from badam_satti._rules.history import steps
from badam_satti._rules.internals import legal_now, mask_of
from badam_satti.bots._arms import cards_behind


@attrs.frozen
class HeldSeven:
    """A seven that its holder could have played, and did not."""

    seat: int
    """Who held it."""
    card: Card
    """Which seven."""
    turns: int
    """On how many turns they chose a pass, or a card that was not a seven, instead."""


@attrs.frozen
class Stuck:
    """A turn on which a player had no card that fitted."""

    seat: int
    """Who was stuck."""
    move_number: int
    """When, counting the game's moves from 1."""
    blockers: tuple[tuple[Card, int], ...]
    """Each open card that led to one of theirs, with the seat that held or had discarded it."""


@attrs.frozen
class Review:
    """What `review` found. Its `str` is `text()`."""

    players: int
    """The number of seats."""
    held_sevens: tuple[HeldSeven, ...]
    """The sevens held back, longest first."""
    stuck: tuple[Stuck, ...]
    """Every turn on which someone was stuck, in order."""

    def text(self, names: Iterable[str] | None = None) -> str:
        """Tell the findings, one to a line.

        Args:
            names: What to call each seat.

        Raises:
            BadamSattiError: There is not one name for each seat.

        Examples:
            >>> print(bots.Review(2, (), ()).text(["Asha", "Ravi"]))
            Nobody held back a card that starts a row.
            Nobody was ever stuck.
        """
        name = seat_names(names, self.players)
        sevens = [
            f"{name[each.seat]} held back {each.card} for {counted(each.turns, 'turn')}."
            for each in self.held_sevens
        ]
        stuck = list(self._stuck_lines(name))
        return "\n".join(
            (sevens or ["Nobody held back a card that starts a row."])
            + (stuck or ["Nobody was ever stuck."])
        )

    def _stuck_lines(self, name: list[str]) -> Iterator[str]:
        by_seat = sorted(self.stuck, key=lambda each: each.seat)
        for (seat, blockers), run in groupby(by_seat, lambda each: (each.seat, each.blockers)):
            numbers = [each.move_number for each in run]
            when = f"{'move' if len(numbers) == 1 else 'moves'} {listed(numbers)}"
            behind = listed(
                f"{CardSet(card for card, _ in theirs)} ({name[holder]})"
                for holder, theirs in groupby(blockers, lambda blocker: blocker[1])
            )
            yield f"{name[seat]} got stuck at {when}, behind {behind}."

    def __str__(self) -> str:
        return self.text()


def review(state: State) -> Review:
    """Find who held back which seven, when each player was stuck, and whose card blocked them.

    Args:
        state: A finished game. The review names cards that were hidden during play.

    Raises:
        BadamSattiError: The game is not over.

    Examples:
        >>> end = bots.play_game(bs.deal(bs.SHORT, players=4, seed=7), [bots.tips_bot] * 4, seed=1)
        >>> all(end.history[s.move_number - 1].move is bs.PASS for s in bots.review(end).stuck)
        True
    """
    if not instance("state", state, State).is_over:
        raise BadamSattiError("the game is not over, and a review would show hidden cards")
    sevens = rows_of(state.variant).sevens
    waited: Counter[tuple[int, Card]] = Counter()
    stuck = []
    for number, (before, turn) in enumerate(zip(steps(state), state.history, strict=False), 1):
        if turn.resigned or turn.step is not Step.PLAY or (turn.move is PASS and turn.extra):
            continue
        if legal_moves(before) == (PASS,):
            stuck.append(Stuck(turn.seat, number, _blockers(before, turn.seat)))
        elif not mask_of(turn.move) & sevens:
            waited.update((turn.seat, card) for card in card_set(legal_now(before) & sevens))
    held_back = (HeldSeven(seat, card, turns) for (seat, card), turns in waited.most_common())
    return Review(state.players, tuple(held_back), tuple(stuck))


def _blockers(state: State, seat: int) -> tuple[tuple[Card, int], ...]:
    return tuple(
        (card, holder)
        for holder, (hand, pile) in enumerate(zip(state.hands, state.discards, strict=True))
        for card in state.open_cards & (hand | pile)
        if cards_behind(state, card) & hand_of(state, seat)
    )
