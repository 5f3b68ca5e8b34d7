"""Looking back at a finished game: who held back a seven, and who waited for which card."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby

import attrs

from badam_satti import PASS, Card, CardSet, State, Step, legal_moves
from badam_satti._display import told_apart
from badam_satti._model.cards import each_face
from badam_satti._model.errors import instance, told, words_in
from badam_satti._model.names import shown_names
from badam_satti._model.rows import rows_of
from badam_satti._rules.history import steps
from badam_satti._rules.internals import legal_now, mask_of
from badam_satti._words.languages import Language
from badam_satti._words.messages import Message, by_count, listed, message
from badam_satti.bots._facts import faces_of, own_behind


@attrs.frozen
class HeldSeven:
    """A seven that its holder could have played, and did not."""

    seat: int
    """Who held it."""
    card: Card
    """Which seven. A review names each card by its face, so twins count as one."""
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
    """Each open card that led to one of theirs, with the seat that held it or had discarded it.
    A card in the stock is not listed."""


@attrs.frozen
class Review:
    """What `review` found. Its `str` is `text()`."""

    names: tuple[str, ...]
    """The players' names, by seat."""
    held_sevens: tuple[HeldSeven, ...]
    """The sevens that were held back. The one that was held longest comes first."""
    stuck: tuple[Stuck, ...]
    """Every turn on which someone was stuck, in order."""

    def text(
        self, names: Iterable[str] | Mapping[str, str] | None = None, *, language: Language = "en"
    ) -> str:
        """Tell the findings, one on each line.

        Args:
            names: Other words for the players, as in `render.text`.
            language: One of `LANGUAGES`, or a gettext catalogue of your own.

        Raises:
            BadamSattiError: There is not one name for each seat, or the language is unknown.

        Examples:
            >>> print(bots.Review(("Asha", "Ravi"), (), ()).text())
            Nobody held back a card that starts a row.
            Nobody was ever stuck.
        """
        words = words_in(language)
        name = told_apart(shown_names(self.names, names, language), room=200)  # a whole name fits
        return "\n".join(map(words.say, [*self._about_sevens(name), *self._about_stuck(name)]))

    def _about_sevens(self, name: list[str]) -> Iterator[Message]:
        if not self.held_sevens:
            # Translators: In the review after a game. Such a card is usually a seven.
            yield message("Nobody held back a card that starts a row.")
        for each in self.held_sevens:
            # Translators: In the review after a game. The player could have played {card} earlier.
            yield by_count(
                "{name} held back {card} for {n} turn.",
                "{name} held back {card} for {n} turns.",
                each.turns,
                name=name[each.seat],
                card=each.card,
            )

    def _about_stuck(self, name: list[str]) -> Iterator[Message]:
        if not self.stuck:
            # Translators: In the review after a game. A stuck player has no card that fits.
            yield message("Nobody was ever stuck.")
        by_seat = sorted(self.stuck, key=lambda each: each.seat)
        for (seat, blockers), run in groupby(by_seat, lambda each: (each.seat, each.blockers)):
            numbers = [each.move_number for each in run]
            yield _waiting_for(blockers, name, len(numbers)).filled(
                name=name[seat], moves=listed(numbers)
            )

    def __str__(self) -> str:
        return self.text()


def _waiting_for(blockers: Iterable[tuple[Card, int]], name: list[str], turns: int) -> Message:
    needed = [
        f"{CardSet(card for card, _ in theirs)} ({name[holder]})"
        for holder, theirs in groupby(blockers, lambda blocker: blocker[1])
    ]
    if not needed:
        # Translators: In the review after a game. {moves} is like "2, 5 and 8".
        return by_count(
            "{name} got stuck at move {moves}, waiting for a card that was in the stock.",
            "{name} got stuck at moves {moves}, waiting for a card that was in the stock.",
            turns,
        )
    # Translators: In the review after a game. {moves} is like "2, 5 and 8". {cards} names each
    # card with its holder, like "7♠ (Asha) and 6♥ (Meena)". It may be long, so put it last.
    return by_count(
        "{name} got stuck at move {moves}, waiting for {cards}.",
        "{name} got stuck at moves {moves}, waiting for {cards}.",
        turns,
        cards=listed(needed),
    )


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
        # Translators: The reader asked who held back which card, in a game that has not ended.
        sentence = message("A review can be shown only when the game is over.")
        raise told("the game is not over, and a review would show hidden cards", sentence)
    sevens = rows_of(state.variant).sevens
    waited: Counter[tuple[int, Card]] = Counter()
    stuck = []
    for number, (before, turn) in enumerate(zip(steps(state), state.history, strict=False), 1):
        if turn.resigned or turn.step is not Step.PLAY or (turn.move is PASS and turn.extra):
            continue
        if legal_moves(before) == (PASS,):
            stuck.append(Stuck(turn.seat, number, _blockers(before, turn.seat)))
        elif not mask_of(turn.move) & sevens:
            waited.update((turn.seat, card) for card in each_face(legal_now(before) & sevens))
    held_back = (HeldSeven(seat, card, turns) for (seat, card), turns in waited.most_common())
    return Review(state.names, tuple(held_back), tuple(stuck))


def _blockers(state: State, seat: int) -> tuple[tuple[Card, int], ...]:
    return tuple(
        (card, holder)
        for holder, (hand, pile) in enumerate(zip(state.hands, state.discards, strict=True))
        for card in faces_of(state.open_cards & (hand | pile))
        # Every suit waits for the opening card, which may be the only open card.
        if len(faces_of(state.open_cards)) == 1 or own_behind(state, card, state.hands[seat])
    )
