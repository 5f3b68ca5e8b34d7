"""Keeping a score sheet: adding and correcting games, and changing who plays."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Generic, TypeAlias, TypeVar

from badam_satti._model.cards import PACK, card_set
from badam_satti._model.errors import (
    MOST_POINTS,
    BadamSattiError,
    between,
    blaming,
    instance,
    ordered,
    quote,
    seat_at,
    several,
    told,
    whole,
    wrong_type,
)
from badam_satti._model.names import NUMBERED
from badam_satti._model.options import OnPass
from badam_satti._model.rows import rows_of
from badam_satti._model.scoreboard import (
    Match,
    NextDealer,
    Scoreboard,
    Sheet,
    carried_over,
    ends_at,
    gains_in,
    sides,
    summed,
)
from badam_satti._model.scores import Score, ScoreLine, Source, new_score, places_by_points
from badam_satti._model.values import changed
from badam_satti._model.variant import Variant, play_order, prices_of
from badam_satti._rules.dealing import check_players
from badam_satti._rules.scoring import could_give
from badam_satti._words.messages import message

_MOST_PEOPLE = PACK  # a record has no higher numbers for seats or for people

S = TypeVar("S", Match, Scoreboard)
ByNumber: TypeAlias = Iterable[int] | Mapping[int, int] | None
_Game: TypeAlias = tuple[tuple[int, ...], Score, ByNumber]  # who played, the score, its adjustment


def add_score(
    board: Scoreboard,
    score: Score | Iterable[int],
    *,
    adjust: Iterable[int] | Mapping[int, int] | None = None,
) -> Scoreboard:
    """Add a game that was played with real cards to a scoreboard.

    Args:
        board: The scoreboard of a match that is not over.
        score: A `Score`, such as one from `score_hands`. Or give only the points of each person in
            `board.playing`. The best points then come first, and equal points share a place.
        adjust: As in `add_game`.

    Raises:
        BadamSattiError: The match is over, or the score is for another number of seats or from
            another kind of scoring.

    Examples:
        >>> board = bs.scoreboard(bs.start_match(bs.CLASSIC, players=3, seed=0, target=100))
        >>> bs.add_score(board, [13, 0, 20])
        <Scoreboard: 1 game played, totals (13, 0, 20)>
    """
    tally = Tally(instance("board", board, Scoreboard))
    tally.check_open()
    tally.add(_as_score(board.variant, score, len(board.playing)), adjust)
    return tally.sheet()


def correct_score(
    board: Scoreboard,
    game: int,
    score: Score | Iterable[int] | None,
    *,
    adjust: Iterable[int] | Mapping[int, int] | None = None,
) -> Scoreboard:
    """Replace the score of any game on a scoreboard, or strike that game out.

    The totals, the wins and the next dealer follow. Every later game stays, even if the match would
    have ended before it. The match is over, or not, by the totals as they now are.

    Args:
        board: A scoreboard, at any stage.
        game: Which of `board.scores` to correct, counted from 0.
        score: As in `add_score`, for the people in `board.played_by[game]`. `None` strikes the game
            out, with its adjustment.
        adjust: A new adjustment, as in `add_game`. If you give none, the old one stays.

    Raises:
        BadamSattiError: There is no such game, or as in `add_score`.

    Examples:
        >>> board = bs.scoreboard(bs.start_match(bs.CLASSIC, players=3, seed=0, target=100))
        >>> bs.correct_score(bs.add_score(board, [91, 0, 20]), 0, [19, 0, 20])
        <Scoreboard: 1 game played, totals (19, 0, 20)>
    """
    rows = _games_of(instance("board", board, Scoreboard))
    if not 0 <= (game := whole("game", game)) < len(rows):
        mend = f"give a number from 0 to {len(rows) - 1}" if rows else "it has no games yet"
        # Translators: An error: someone tried to correct a game that was never written down.
        sentence = message("The score sheet has no such game.")
        raise told(f"the scoreboard has no game {quote(game)}; {mend}", sentence)
    people, _, old_adjust = rows[game]
    if score is not None:
        result = _as_score(board.variant, score, len(people))
        rows[game] = people, result, old_adjust if adjust is None else adjust
    elif adjust is None:
        del rows[game]
    else:
        raise BadamSattiError("a game that is struck out has no adjustment; leave adjust out")
    return _added_up(board, carried_over(board), rows, board.playing)


def change_players(
    sheet: S, playing: Iterable[int], *, totals: Mapping[int, int] | None = None
) -> S:
    """Say who plays the next games. People may leave, sit out, come back or join.

    Each person keeps their number and their total. If the person due to deal is not playing, the
    next one who is playing deals. If anyone has seen their cards of the next game, also `redeal`.
    Someone who comes back with a total at the target or the floor ends the match.

    Args:
        sheet: A `Match` or a `Scoreboard` that is not over, and has no teams.
        playing: Their numbers, in any order. To add people, give the numbers from `sheet.players`
            upwards. A sheet holds 52 people at most.
        totals: The points that the new people start with, by number. The default is 0.

    Raises:
        BadamSattiError: The match is over or has teams, the variant does not allow this many
            players, a number is unknown, or `totals` would end the match.

    Examples:
        >>> match = bs.start_match(bs.CLASSIC, players=3, seed=7, games=7)
        >>> later = bs.change_players(match, [1, 2, 3], totals={3: 40})
        >>> later.playing, later.totals, later.dealer
        ((1, 2, 3), (0, 0, 0, 40), 1)
    """
    if not isinstance(sheet, Match | Scoreboard):
        raise wrong_type("sheet", "a Match or a Scoreboard", sheet)
    Tally(sheet).check_open()
    if sheet.teams:
        raise _teams_stay()
    given = [whole("each of playing", person) for person in several("playing", playing)]
    newcomers = len({person for person in given if person >= sheet.players})
    new: range = range(sheet.players, _MOST_PEOPLE)[:newcomers]
    people = _checked_playing(sheet.variant, given, sheet.players + len(new))
    carried = (*carried_over(sheet), *_starting_points(totals, new))
    if new and ends_at(sheet, len(sheet.scores), carried, new):
        # Translators: An error: a person who joins was given too many points to start with.
        sentence = message("With those points, a new player would end the match at once.")
        raise told("totals would end the match at once; start with other points", sentence)
    after = _added_up(sheet, carried, _games_of(sheet), people)
    check_can_end(after)
    return after


def _starting_points(totals: Mapping[int, int] | None, new: range) -> tuple[int, ...]:
    if totals is not None and not isinstance(totals, Mapping):
        raise wrong_type("totals", "a mapping from new people's numbers to points", totals)
    for person in totals or ():
        if whole("each key of totals", person) not in new:
            raise BadamSattiError(
                f"totals is only for new people, and {quote(person)} is not one; "
                "to change a total, use adjust"
            )
    return by_number("totals", totals, new.stop)[new.start :] if new else ()


def _checked_playing(variant: Variant, people: Sequence[int], players: int) -> tuple[int, ...]:
    check_players(variant, len(people), "the number of people playing")
    for person in people:
        if not 0 <= person < players:
            raise told(
                f"nobody has the number {quote(person)}; new people take the next free numbers, "
                f"with no gaps, up to {_MOST_PEOPLE - 1}",
                # Translators: An error: a person was named who is not on the score sheet.
                message("The score sheet has no such player."),
            )
        if people.count(person) > 1:
            # Translators: An error in the list of those who will play.
            sentence = message("The same player is in the list twice.")
            raise told(f"playing has {person} twice; list each person once", sentence)
    return tuple(sorted(people))


def _teams_stay() -> BadamSattiError:
    # Translators: An error: someone tried to leave or to join.
    sentence = message("In a match with teams, the players cannot change.")
    return told("the players of a match with teams can't change; start a new match", sentence)


def match_is_over() -> BadamSattiError:
    # Translators: An error: someone tried to play or to add another game.
    sentence = message("The match is over. Start a new match to play on.")
    return told("the match is over; start another to play on", sentence)


def _as_score(variant: Variant, score: Score | Iterable[int], seats: int) -> Score:
    if not isinstance(score, Score):
        given = ordered("score", score)
        if None in given:
            raise wrong_type("each of score", "a number (change_players lets one sit out)", None)
        points = by_number("score", given, seats)
        places = places_by_points(points, high_wins=variant.scheme.high_wins)
        return new_score(
            NUMBERED[:seats],
            places,
            [[ScoreLine(Source.WRITTEN_DOWN, each)] for each in points],
            variant.scheme,
        )
    if not could_give(variant, score):
        raise told(
            "this board's scoring could not have given this score; score the game with the "
            "board's variant, or give only the points",
            # Translators: An error: a game was scored by other rules than those of the match.
            message("That score was not counted by the rules of this match."),
        )
    return score


def _games_of(sheet: Sheet) -> list[_Game]:
    """Each adjustment is a mapping, so that it still fits when more people have joined."""
    adjustments = (dict(enumerate(adjust)) for adjust in sheet.adjustments)
    return list(zip(sheet.played_by, sheet.scores, adjustments, strict=True))


def _added_up(sheet: S, carried: tuple[int, ...], rows: list[_Game], playing: tuple[int, ...]) -> S:
    """The sheet with these rows, worked out again from the top."""
    blank = changed(sheet, scores=(), adjustments=(), played_by=(), dealer=sheet.first_dealer)
    tally = Tally(changed(blank, players=len(carried), totals=carried))
    for people, score, adjust in rows:
        tally.playing = people
        tally.add(score, adjust)
    tally.playing = playing
    return tally.sheet()


class Tally(Generic[S]):
    """Adds games to a sheet. It makes only one new sheet, so a long record loads quickly."""

    def __init__(self, sheet: S) -> None:
        self._sheet: S = sheet
        self._totals, self._due_to_deal, self.playing = sheet.totals, sheet.dealer, sheet.playing
        self._scores, self._adjustments = list(sheet.scores), list(sheet.adjustments)
        self._played_by = list(sheet.played_by)

    @property
    def dealer(self) -> int:
        later: list[int] = play_order(self._sheet.variant, self._sheet.players, self._due_to_deal)
        return next(person for person in (self._due_to_deal, *later) if person in self.playing)

    def check_open(self) -> None:
        if ends_at(self._sheet, len(self._scores), self._totals, self.playing):
            raise match_is_over()

    def set_playing(self, people: tuple[int, ...]) -> None:
        """Check who plays, as a record lists them."""
        sheet = self._sheet
        self.playing = _checked_playing(sheet.variant, people, sheet.players)
        if self.playing != people:
            raise BadamSattiError("those who play must be listed in ascending order")
        if sheet.teams and len(people) < sheet.players:
            raise _teams_stay()

    def add(self, result: Score, adjust: ByNumber) -> None:
        sheet, people = self._sheet, self.playing
        if len(result.places) != len(people):
            wrong = f"this score is for {len(result.places)} seats, but the match has {len(people)}"
            raise _not_one_each(wrong, len(people))
        own = by_number("adjust", adjust, sheet.players)
        self._scores.append(result)
        self._adjustments.append(own)
        self._played_by.append(people)
        self._totals = summed(self._totals, gains_in(result, people, own))
        seats: list[int] = play_order(sheet.variant, len(people), people.index(self.dealer))
        if sheet.next_dealer is not NextDealer.ROTATE:
            wanted = result.last if sheet.next_dealer is NextDealer.LOSER else result.winners
            seats = [seat for seat in seats if seat in wanted]
        self._due_to_deal = people[seats[0]]

    def sheet(self, **more: object) -> S:
        return changed(
            self._sheet,
            scores=tuple(self._scores),
            adjustments=tuple(self._adjustments),
            played_by=tuple(self._played_by),
            totals=self._totals,
            playing=self.playing,
            dealer=self.dealer,
            **more,
        )


def by_number(name: str, points: ByNumber, players: int) -> tuple[int, ...]:
    if points is None:
        return (0,) * players
    if isinstance(points, Mapping):
        items = several(name, points.items())
        named = {seat_at(f"each key of {name}", seat, players): each for seat, each in items}
        points = [named.get(seat, 0) for seat in range(players)]
    given = ordered(name, points)
    if len(given) != players:
        raise _not_one_each(f"{name} must have a number for each of the {players} seats", players)
    # Translators: An error: a person typed far too many points, above or below 0.
    with blaming(sentence=message("That number of points is too large. Check it.")):
        return tuple(between(f"each of {name}", each, -MOST_POINTS, MOST_POINTS) for each in given)


def _not_one_each(text: str, players: int) -> BadamSattiError:
    # Translators: An error: too many or too few numbers were given. {players} is 2 or more.
    return told(text, message("Give points for each of the {players} players.", players=players))


def check_can_end(sheet: Sheet) -> None:
    rise, fall = _ways_totals_move(sheet)
    if sheet.games is None and not (sheet.target and rise) and not (sheet.floor and fall):
        how = "rise to a target" if sheet.target else "fall to a floor"
        raise BadamSattiError(f"no total can {how} under this scoring; give games")


def _ways_totals_move(sheet: Sheet) -> tuple[bool, bool]:
    """Whether a game can raise a total, and whether one can lower it."""
    rows, prices = rows_of(sheet.variant), prices_of(sheet.variant)
    if prices.places is not None:
        first, *rest = prices.places[: len(sheet.playing)]
        # Partners may tie for any place but the first.
        sums = [
            own + (len(team) - 1) * other
            for team in sides(sheet)
            for other in rest
            for own in (first, other)
        ]
        return max(sums) > 0, min(sums) < 0
    in_hand = rows.pack & ~rows.laid_out
    # Only a card that does not fit at once can leave its holder stuck.
    waiting = in_hand & ~rows.sevens & ~rows.open_cards(rows.laid_out)
    may_pass = bool(waiting if sheet.variant.forced_play else in_hand)
    for_passes = may_pass and (prices.per_pass or prices.last_pass)
    at_risk = waiting if sheet.variant.on_pass is OnPass.DISCARD else in_hand
    charged = bool(prices.ante or for_passes or prices.of_cards(card_set(at_risk)))
    gains = prices.sign > 0 or prices.collects is not None
    return bool(prices.bonus) or (charged and gains), charged and prices.sign < 0
