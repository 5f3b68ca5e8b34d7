"""Keeping a score sheet: adding and correcting games, and changing who plays."""

from collections.abc import Iterable, Mapping, Sequence
from typing import SupportsIndex, TypeAlias

import attrs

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
from badam_satti._model.names import distinct_names, is_numbered, not_playing
from badam_satti._model.options import OnPass
from badam_satti._model.rows import rows_of
from badam_satti._model.scoreboard import (
    ByName,
    Entry,
    Match,
    OpenDeal,
    S,
    Scoreboard,
    Sheet,
    added_up,
    sides,
)
from badam_satti._model.scores import Score, ScoreLine, Source, new_score, places_by_points
from badam_satti._model.values import changed
from badam_satti._model.variant import Variant, prices_of
from badam_satti._rules.dealing import seated
from badam_satti._rules.real_cards import check_points
from badam_satti._words.messages import message

# mypy takes a literal with both names and seats as keys for a mapping from `object`.
Points: TypeAlias = (
    Iterable[int] | Mapping[str, int] | Mapping[str | int, int] | Mapping[object, int]
)


def add_score(
    board: Scoreboard, score: Score | Points, *, adjust: Points | None = None, check: bool = True
) -> Scoreboard:
    """Add a game that was played with real cards to a scoreboard.

    Args:
        board: The scoreboard of a match that is not over.
        score: A `Score`, such as one from `score_hands`. Or give only the points, by seat or as a
            mapping from the name of everyone who is playing. The best points then come first.
        adjust: As in `add_game`. With a `Score` that has names, a number is a seat of that score.
        check: Give `False` if your table counts in its own way. Any points are then taken.

    Raises:
        BadamSattiError: The match is over, the score is for other people or from other scoring,
            or no game could give these points.

    Examples:
        >>> board = bs.scoreboard(bs.start_match(bs.CLASSIC, players=["A", "B", "C"], target=100))
        >>> bs.add_score(board, {"B": 0, "C": 20, "A": 13})
        <Scoreboard: 1 game played, totals (13, 0, 20)>
    """
    check_open(instance("board", board, Scoreboard))
    result = _as_score(board.variant, score, board.playing, check)
    entry = Entry(result, adjustment(adjust, _seating_of(score, board.playing), board.names))
    return added_up(board, _entries=(*board._entries, entry))


def correct_score(
    board: Scoreboard,
    game: int,
    score: Score | Points | None,
    *,
    adjust: Points | None = None,
    check: bool = True,
) -> Scoreboard:
    """Replace the score of any game on a scoreboard, or strike that game out.

    The totals, the charges, the wins and the next dealer follow. Every later game stays, even if
    the match would have ended before it. The match is over, or not, by the totals as they now are.

    Args:
        board: A scoreboard, at any stage.
        game: Which of `board.scores` to correct, counted from 0. The last one is also -1.
        score: As in `add_score`, for the people who played that game. A mapping needs only the
            points that change. `None` strikes the game out, with its adjustment.
        adjust: A new adjustment, as in `add_score`. If you give none, the old one stays.
        check: As in `add_score`.

    Raises:
        BadamSattiError: There is no such game, points alone would erase its places (as after a
            resignation), or as in `add_score`.

    Examples:
        >>> board = bs.scoreboard(bs.start_match(bs.CLASSIC, players=["A", "B", "C"], target=100))
        >>> bs.correct_score(bs.add_score(board, [91, 0, 20]), -1, {"A": 19})
        <Scoreboard: 1 game played, totals (19, 0, 20)>
    """
    entries = list(instance("board", board, Scoreboard)._entries)
    if not -len(entries) <= (game := whole("game", game)) < len(entries):
        mend = f"give a number from 0 to {len(entries) - 1}" if entries else "it has no games yet"
        # Translators: An error: someone tried to correct a game that was never written down.
        sentence = message("The score sheet has no such game.")
        raise told(f"the scoreboard has no game {quote(game)}; {mend}", sentence)
    old, kept, handed_to = attrs.astuple(entries[game], recurse=False)
    if score is not None:
        new = _as_score(board.variant, score, old.names, check, old)
        seating = _seating_of(score, old.names)
        extra = kept if adjust is None else adjustment(adjust, seating, board.names)
        entries[game] = Entry(new, extra, handed_to if new.places == old.places else None)
    elif adjust is None:
        del entries[game]
    else:
        raise BadamSattiError("a game that is struck out has no adjustment; leave adjust out")
    return added_up(board, _entries=tuple(entries))


def _as_score(
    variant: Variant,
    given: Score | Points,
    table: tuple[str, ...],
    check: bool,
    old: Score | None = None,
) -> Score:
    """A caller's score or points, as the score of this table. It may replace an `old` one."""
    score = _for(table, given) if isinstance(given, Score) else _written(variant, given, table, old)
    if not instance("check", check, bool):
        return score
    if not isinstance(given, Score) or score._scheme is None:
        check_points(variant, score.points)
    elif score._scheme != variant.scheme:
        raise told(
            "this score was counted by other scoring than the board's; use board.variant",
            # Translators: An error: a game was scored by other rules than those of the match.
            message("That score was not counted by the rules of this match."),
        )
    return score


def _seating_of(given: Score | Points, table: tuple[str, ...]) -> tuple[str, ...]:
    """Whom the seats in `adjust` mean. A score with names may list them in another order."""
    return given.names if isinstance(given, Score) and not is_numbered(given.names) else table


def _for(table: tuple[str, ...], score: Score) -> Score:
    """A score that has names goes by them. One that has none goes by seat."""
    if len(score.names) != len(table):
        wrong = f"this score is for {len(score.names)} seats, but the game has {len(table)}"
        raise _not_one_each(wrong, len(table))
    if is_numbered(score.names):
        if set(table) == set(score.names) and table != score.names:
            mend = "give score_hands a mapping in the order of the seats, or give points by name"
            raise BadamSattiError(f"this score's numbers could be seats or people's names; {mend}")
        return changed(score, names=table)
    if strangers := [name for name in score.names if name not in table]:
        raise not_playing("a name in score", strangers[0], table)
    seats = [score.names.index(name) for name in table]
    places, lines = [score.places[s] for s in seats], [score.breakdown[s] for s in seats]
    return new_score(table, places, lines, score._scheme, map(seats.index, score._eliminated))


def _written(variant: Variant, given: Points, table: tuple[str, ...], old: Score | None) -> Score:
    """A score from points alone. The points that do not change keep their old lines."""
    high_wins, points = variant.scheme.high_wins, by_name("score", given, table, table)
    lines = {name: [ScoreLine(Source.WRITTEN_DOWN, each)] for name, each in points.items()}
    for name, had, its_lines in zip(table, old.points, old.breakdown, strict=True) if old else ():
        if points.setdefault(name, had) == had:
            lines[name] = list(its_lines)
    if missing := [quote(name) for name in table if name not in points]:
        raise _not_one_each(f"score has no points for {', '.join(missing)}", len(table))
    if old and (old._eliminated or old.places != places_by_points(old.points, high_wins=high_wins)):
        raise told(
            "points alone would erase this game's places, such as a resigner's last place; give a "
            "Score from score_hands, with eliminated, or give the old score and use adjust",
            # Translators: An error in a correction. A player may have resigned in that game.
            message("Points alone cannot give the places in that game. Write the cards again."),
        )
    places = places_by_points([points[name] for name in table], high_wins=high_wins)
    return new_score(table, places, [lines[name] for name in table], variant.scheme)


def change_players(
    sheet: S, playing: Iterable[str], *, joining: Iterable[str] = (), totals: Points | None = None
) -> S:
    """Say who plays the next games. People may leave, sit out, come back, join or change seats.

    A change brings a new deal. A game that was dealt before it still counts for the people who
    were dealt in. The same seating again brings no new deal, so you can use it to set `totals`.

    Args:
        sheet: A `Match` or a `Scoreboard`. Once it is over, or with teams, only `totals` changes.
        playing: The names, in the order of their new seats.
        joining: Name each newcomer here too. Others do no harm. A sheet holds 52 people at most.
        totals: Anyone's starting total, by name or new seat. For a newcomer, it stands in place of
            the charges for the games before their first.

    Raises:
        BadamSattiError: The match is over or has teams, the variant does not allow this many
            players, a name is unknown, or the change would end the match at once.

    Examples:
        >>> match = bs.start_match(bs.CLASSIC, players=["A", "B", "C"], games=7)
        >>> later = bs.change_players(match, ["D", "B", "C"], joining=["D"], totals={"D": 40})
        >>> later.names, later.totals, later.dealer
        (('D', 'B', 'C', 'A'), (40, 0, 0, 0), 1)
    """
    if not isinstance(sheet, Match | Scoreboard):
        raise wrong_type("sheet", "a Match or a Scoreboard", sheet)
    given = ordered("playing", playing)
    if numbers := [who for who in given if isinstance(who, int)]:
        raise wrong_type("each of playing", 'a name (person 3 is now named "3")', numbers[0])
    table = seated(sheet.variant, given, "playing")
    new = distinct_names("joining", several("joining", joining))
    if absent := [name for name in new if name not in table]:
        raise not_playing("a name in joining", absent[0], table)
    if unknown := [name for name in table if name not in (*sheet.names, *new)]:
        raise _unknown(unknown[0], "check the name, or list a newcomer in joining too")
    names = (*table, *(name for name in sheet.names if name not in table))
    if len(names) > PACK:  # a record has no higher numbers for columns
        # Translators: An error: nobody else can join. {most} is 52.
        sentence = message("A score sheet has room for only {most} people.", most=PACK)
        raise told(f"a sheet holds {PACK} people at most; start a new match", sentence)
    starts = dict(sheet._starts) | by_name("totals", totals, table, names)
    return reseated(sheet, names, len(table), starts)


def with_columns(sheet: S, names: tuple[str, ...], players: int, starts: Mapping[str, int]) -> S:
    kept = sorted((name, points) for name, points in starts.items() if name in names)
    return added_up(sheet, names=names, players=players, _starts=tuple(kept))


def reseated(sheet: S, names: tuple[str, ...], players: int, starts: Mapping[str, int]) -> S:
    """Make a change of players, or say why it can't be made."""
    moved = names[:players] != sheet.playing
    if moved or names != sheet.names:
        check_open(sheet)
        if sheet.teams:
            # Translators: An error: someone tried to leave or to join.
            sentence = message("In a match with teams, the players cannot change.")
            raise told("the players of a match with teams can't change; start a new one", sentence)
    after = with_columns(sheet, names, players, starts)
    if after.is_over and not sheet.is_over:
        # Translators: An error: a person who joins or comes back has too many points.
        sentence = message("With those points, a player would end the match at once.")
        raise told("this change would end the match at once; give other totals", sentence)
    if moved:
        check_can_end(after)
    if moved and isinstance(sheet, Match):
        *earlier, redeals = sheet.redeals
        still_open = (*sheet._earlier_deals, OpenDeal(sheet.names, sheet.players, redeals))
        return changed(after, redeals=(*earlier, redeals + 1), _earlier_deals=still_open)
    return after


def check_open(sheet: Sheet) -> None:
    if sheet.is_over:
        raise match_is_over()


def match_is_over() -> BadamSattiError:
    # Translators: An error: someone tried to play or to add another game.
    sentence = message("The match is over. Start a new match to play on.")
    return told("the match is over; start another to play on", sentence)


def adjustment(points: Points | None, table: Sequence[str], names: Sequence[str]) -> ByName:
    """The winner's bonus and a fine for "Kabir" may fall on one person, so they add up."""
    found = by_name("adjust", points, table, names, add=True)
    return tuple(sorted((name, extra) for name, extra in found.items() if extra))


def by_name(
    label: str,
    points: Points | None,
    table: Sequence[str],
    names: Sequence[str],
    *,
    add: bool = False,
) -> dict[str, int]:
    """A caller's points. A number is a seat at this `table`, and a name is any of `names`."""
    if isinstance(points, Mapping):
        pairs: Iterable[tuple[object, int]] = several(label, points.items())
    elif points is None:
        pairs = ()
    elif len(given := ordered(label, points)) == len(table):
        pairs = enumerate(given)
    else:
        wrong = f"{label} must have a number for each of the {len(table)} seats"
        raise _not_one_each(wrong, len(table))
    found: dict[str, int] = {}
    for who, each in pairs:
        name = who if isinstance(who, str) else table[seat_at(f"a key of {label}", who, len(table))]
        if name not in names:
            known = f"{label} may name {', '.join(map(quote, names))}"
            raise not_playing("a key", name, table) if label == "score" else _unknown(name, known)
        if name in found and not add:
            raise BadamSattiError(f"{label} has {quote(name)} by name and by seat; keep one")
        if label == "score" and not isinstance(each, SupportsIndex):
            mend = "score_hands counts cards, and change_players lets one sit out"
            raise wrong_type("each of score", f"a whole number ({mend})", each)
        total = found.get(name, 0) + whole(f"each of {label}", each)
        # Translators: An error: a person typed far too many points, above or below 0.
        with blaming(sentence=message("That number of points is too large. Check it.")):
            found[name] = between(f"each of {label}", total, -MOST_POINTS, MOST_POINTS)
    return found


def _unknown(name: str, mend: str) -> BadamSattiError:
    # Translators: An error. {name} is a name that a person typed, in quotes.
    sentence = message("The score sheet has no player called {name}.", name=quote(name))
    return told(f"{quote(name)} is unknown; {mend}", sentence)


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
        first, *rest = prices.places[: sheet.players]
        # Partners may tie for any place but the first.
        sums = [
            own + (len(team) - 1) * other
            for team in sides(sheet, sheet.players)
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
