"""Finding a seat's mistakes after a game, by searching each of its choices.

Translators: A mistake, told after the game. {better} and {move} are cards like 7♥.
"""

from collections import deque
from math import ceil
from operator import sub
from random import Random
from statistics import fmean

import attrs

from badam_satti import PASS, Move, State, Step, View, deal, score, view
from badam_satti._model.errors import Readable, instance, told
from badam_satti._model.names import seat_of
from badam_satti._rules.dealing import check_seed, digest
from badam_satti._rules.history import steps
from badam_satti._words.languages import Words
from badam_satti._words.messages import Message, by_count, message
from badam_satti.bots._game import face_of, options, play_game
from badam_satti.bots._heuristic import points_bot
from badam_satti.bots._search import estimate, lead, trials, wins
from badam_satti.bots._stats import Estimate, Number
from badam_satti.bots._weights import Aim

_LOOK = 80_000  # the budget of one search
_MOST_LOOKS = 6  # a close case is searched again, up to this many times
_CLEAR = 0.06  # a mistake loses more than this share of what is at stake in a game
_GAMES_FOR_A_GAP = 30
_MOST_CHOICES = 60


@attrs.frozen
class Mistake(Readable):
    """A move that was clearly worse than another. Its `text` and its `str` say by how much."""

    move_number: int
    """When, counting the game's moves from 1."""
    step: Step
    """Whether it was a play, a discard or a gift."""
    move: Move
    """The move made. With two packs, it is the plain twin, as `better` is."""
    better: Move
    """The best one found."""
    loss: Estimate
    """What was lost: a chance of winning from 0 to 1, or with `Aim.POINTS`, points of lead."""
    aim: Aim = Aim.WIN
    """What the move was judged by."""

    def _said(self, words: Words) -> str:
        which = self._comparison().filled(
            number=self.move_number, better=self.better, move=self.move
        )
        return " ".join(map(words.say, (which, self._how_much())))

    def _how_much(self) -> Message:
        if self.aim is Aim.POINTS:
            points, margin = f"{self.loss.mean:.1f}", f"{ceil(self.loss.margin * 10) / 10:.1f}"
            # Translators: Follows "... was better than ...". {points} is a number like 2.4, and
            # {margin} is how far it may be wrong. Do not say whether the points go up or down.
            return message(
                "It is about {points} points better, compared with the other players (± {margin}).",
                points=points,
                margin=margin,
            )
        # Translators: Follows "... was better than ...". {margin} is how far {n} may be wrong.
        return by_count(
            "It wins about {n} more game in 100 (± {margin}).",
            "It wins about {n} more games in 100 (± {margin}).",
            round(self.loss.mean * 100),
            margin=ceil(self.loss.margin * 100),
        )

    def _comparison(self) -> Message:
        if self.step is Step.DISCARD:
            return message("Move {number}: discarding {better} was better than discarding {move}.")
        if self.step is Step.GIVE:
            return message("Move {number}: giving {better} was better than giving {move}.")
        if self.better is PASS:
            return message("Move {number}: passing was better than playing {move}.")
        if self.move is PASS:
            return message("Move {number}: playing {better} was better than passing.")
        return message("Move {number}: playing {better} was better than playing {move}.")

    def __str__(self) -> str:
        return self.text()


def mistakes(
    state: State, seat: int | str, *, seed: int = 0, aim: Aim = Aim.WIN
) -> tuple[Mistake, ...]:
    """List a seat's moves that were clearly worse than another, judged by what it knew then.

    Each choice is searched as `SearchBot` does it. Then the best other move is compared with the
    real move in new deals, and in more deals if the case is close. The real move is a mistake if
    the other wins over 6 more games in 100, and the whole interval of that gain is above 0. With
    `Aim.POINTS`, the other move must add to the lead. It must add over 6% of the usual gap between
    the best and the worst score of a game. Judging one game takes a few seconds.

    Args:
        state: A finished game. Only the seat's last 60 choices are judged.
        seat: Whose moves to judge: a seat or a name.
        seed: Draws the deals that are tried. It need not be secret.
        aim: What to judge by. Use `Aim.POINTS` for a game of a match.

    Raises:
        BadamSattiError: The game is not over, or there is no such seat.

    Examples:
        >>> start = bs.deal(bs.SHORT, players=4, seed=7)
        >>> end = bots.play_game(start, [bots.random_bot] * 4, seed=1)
        >>> all(each.loss.low > 0 for each in bots.mistakes(end, 0))
        True
    """
    if not instance("state", state, State).is_over:
        # Translators: The reader asked for the mistakes in a game that has not ended.
        sentence = message("Mistakes can be listed only when the game is over.")
        raise told("the game is not over; ask for its mistakes at the end", sentence)
    seat, seed = seat_of("seat", seat, state.names), check_seed(seed)
    clear = _CLEAR * (1 if instance("aim", aim, Aim) is Aim.WIN else _usual_gap(state))
    choices: deque[tuple[int, View, Move]] = deque(maxlen=_MOST_CHOICES)
    for number, (before, turn) in enumerate(zip(steps(state), state.history, strict=False), 1):
        if turn.seat == seat and not turn.resigned and len(options(seen := view(before, seat))) > 1:
            choices.append((number, seen, face_of(turn.move)))
    judged = (
        _judge(number, seen, move, aim, clear, Random(digest("mistakes", seed, number)))
        for number, seen, move in choices
    )
    return tuple(filter(None, judged))


def _usual_gap(state: State) -> float:
    """The mean gap between the best and worst score, in games with these rules and players."""
    deals = (deal(state.variant, players=state.players, seed=n) for n in range(_GAMES_FOR_A_GAP))
    scores = [score(play_game(start, [points_bot] * state.players, seed=0)) for start in deals]
    return fmean(max(each.points) - min(each.points) for each in scores)


def _judge(
    number: int, seen: View, move: Move, aim: Aim, clear: float, rng: Random
) -> Mistake | None:
    worth = wins if aim is Aim.WIN else lead
    results = trials(seen, options(seen), aim, worth, _LOOK, rng)
    if results[better := max(results, key=lambda each: sum(results[each]))] == results[move]:
        return None
    # That move may have come first by luck, so only new deals can measure it fairly.
    losses: list[Number] = []
    for _ in range(_MOST_LOOKS):
        results = trials(seen, (better, move), aim, worth, _LOOK, rng)
        losses += map(sub, results[better], results[move])
        loss = estimate(losses)
        if not loss.low < clear < loss.high:
            break
    is_clear = loss.mean > clear and loss.low > 0
    return Mistake(number, seen.step, move, better, loss, aim=aim) if is_clear else None
