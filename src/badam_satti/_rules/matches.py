"""Matches: their terms, and dealing and counting their games. `sheets` keeps the totals."""

from collections.abc import Iterable, Mapping

from badam_satti._model.cards import PACK
from badam_satti._model.errors import (
    MOST_POINTS,
    BadamSattiError,
    between,
    instance,
    ordered,
    seat_at,
    several,
    told,
)
from badam_satti._model.scoreboard import Match, NextDealer, Scoreboard
from badam_satti._model.state import State, dealt_hands
from badam_satti._model.values import built, changed, fields_of
from badam_satti._model.variant import Variant
from badam_satti._rules.dealing import check_players, check_seed, deal, game_seed, given_or_new
from badam_satti._rules.scoring import score
from badam_satti._rules.sheets import (
    ByNumber,
    Tally,
    by_number,
    check_can_end,
    match_is_over,
)
from badam_satti._words.messages import message


def start_match(
    variant: Variant,
    *,
    players: int,
    seed: int | None = None,
    games: int | None = None,
    target: int | None = None,
    dealer: int = 0,
    next_dealer: NextDealer = NextDealer.ROTATE,
    floor: int | None = None,
    teams: Iterable[Iterable[int]] | None = None,
    totals: Iterable[int] | Mapping[int, int] | None = None,
) -> Match:
    """Begin a match. It ends after `games` games, or when a total reaches `target` or `floor`.

    Args:
        variant: The rules.
        players: How many seats there are.
        seed: The number from which every deal comes, in every release. Keep it secret.
        games: How many games to play.
        target: The total that ends the match when any seat reaches it.
        dealer: The seat that deals first.
        next_dealer: How the deal moves on.
        floor: The total, below 0, that ends the match when any seat falls to it.
        teams: The seats of each partnership, like `[(0, 2), (1, 3)]`. The standings, the target
            and the floor then go by their sums.
        totals: Points to start with, such as those from an earlier match, or a handicap. Give a
            number for each seat, or a mapping from some seats. They belong to no game.

    Raises:
        BadamSattiError: The match could never end, `totals` would end it at once, `teams` does
            not hold each seat once, or as in `deal`.

    Examples:
        >>> bs.start_match(bs.CLASSIC, players=3, seed=7, target=100)
        <Match: 0 games played, totals (0, 0, 0)>
    """
    sheet = blank_sheet(
        variant,
        players=players,
        games=games,
        target=target,
        floor=floor,
        teams=teams,
        next_dealer=next_dealer,
        first_dealer=dealer,
        carried=totals,
    )
    check_can_end(sheet)
    return seeded(sheet, given_or_new(seed))


def seeded(blank: Scoreboard, seed: int) -> Match:
    return built(Match, **fields_of(blank), seed=check_seed(seed), played=(), redeals=(0,))


def _check_open(match: Match) -> None:
    if instance("match", match, Match).is_over:
        raise match_is_over()


def next_game(match: Match, *, starter: int | None = None) -> State:
    """Deal the match's next game. Asking again gives the same deal.

    Seat `i` of the game is for person `match.playing[i]`.

    Args:
        match: A match that is not over.
        starter: As in `deal`.

    Raises:
        BadamSattiError: The match is over, or `starter` can't begin.

    Examples:
        >>> bs.next_game(bs.start_match(bs.CLASSIC, players=3, seed=7, games=3)).hand_sizes
        (17, 18, 17)
    """
    _check_open(match)
    seed = game_seed(match.seed, len(match.played), match.redeals[-1])
    players, dealer = len(match.playing), match.playing.index(match.dealer)
    return deal(match.variant, players=players, seed=seed, dealer=dealer, starter=starter)


def redeal(match: Match) -> Match:
    """Cancel the next deal. The same seat deals again, and the new deal also comes from the seed.

    Args:
        match: A match that is not over.

    Raises:
        BadamSattiError: The match is over.

    Examples:
        >>> match = bs.start_match(bs.CLASSIC, players=3, seed=7, games=3)
        >>> bs.next_game(bs.redeal(match)) == bs.next_game(match)
        False
    """
    _check_open(match)
    return changed(match, redeals=(*match.redeals[:-1], match.redeals[-1] + 1))


def add_game(
    match: Match, game: State, *, adjust: Iterable[int] | Mapping[int, int] | None = None
) -> Match:
    """Score a finished game and add it to the match.

    Args:
        match: A match that is not over.
        game: The finished game, from `next_game` or, for cards dealt by hand, `from_hands`.
        adjust: Extra points for this game, such as a bonus or a fine. Give a number for each
            person, or a mapping from some. They count in the totals, but change no `Score`.

    Raises:
        BadamSattiError: This game was added before, the match is over, or the game is unfinished
            or has other rules, players or dealer.

    Examples:
        >>> match = bs.start_match(bs.CLASSIC, players=3, seed=7, games=3)
        >>> game = bs.next_game(match)
        >>> while moves := bs.legal_moves(game):
        ...     game = bs.apply_move(game, moves[0])
        >>> bs.add_game(match, game).dealer
        1
    """
    tally = Tally(instance("match", match, Match))
    if game in match.played and not _is_dealt_again(match, game):
        # Translators: An error: someone tried to add the same game to the scores again.
        sentence = message("This game has been counted already.")
        raise told("this game was added before, and a game counts once; play the next", sentence)
    count_game(tally, match, game, adjust)
    return tally.sheet(played=(*match.played, game), redeals=(*match.redeals, 0))


def _is_dealt_again(match: Match, game: State) -> bool:
    """With a tiny pack, the next game can truly be the same as an earlier one."""
    return not match.is_over and dealt_hands(next_game(match)) == dealt_hands(game)


def scoreboard(match: Match) -> Scoreboard:
    """Take the part of a match that anyone may see.

    Args:
        match: A match, at any stage.

    Raises:
        TypeError: `match` is not a `Match`.

    Examples:
        >>> bs.scoreboard(bs.start_match(bs.CLASSIC, players=3, seed=7, games=3))
        <Scoreboard: 0 games played, totals (0, 0, 0)>
    """
    return built(Scoreboard, **fields_of(instance("match", match, Match), Scoreboard))


def blank_sheet(
    variant: Variant,
    *,
    players: int,
    games: int | None,
    target: int | None,
    first_dealer: int,
    floor: int | None = None,
    teams: Iterable[Iterable[int]] | None = None,
    next_dealer: NextDealer = NextDealer.ROTATE,
    carried: ByNumber = None,
    players_may_change: bool = False,
) -> Scoreboard:
    if not players_may_change:  # or the sheet may have more people than one game has
        check_players(instance("variant", variant, Variant), players, "players")
    players = between("players", players, 2, PACK)
    dealer = seat_at("dealer", first_dealer, players)
    if games is None and target is None and floor is None:
        raise BadamSattiError("a match needs an end: give games, or a target total")
    sheet = built(
        Scoreboard,
        variant=variant,
        players=players,
        games=None if games is None else between("games", games, 1, MOST_POINTS),
        target=None if target is None else between("target", target, 1, MOST_POINTS),
        floor=None if floor is None else between("floor", floor, -MOST_POINTS, -1),
        teams=None if teams is None else _teams(teams, players),
        next_dealer=instance("next_dealer", next_dealer, NextDealer),
        first_dealer=dealer,
        dealer=dealer,
        scores=(),
        adjustments=(),
        totals=by_number("totals", carried, players),
        playing=tuple(range(players)),
        played_by=(),
    )
    if sheet.is_over:
        raise BadamSattiError("totals would end the match before it starts; move target or floor")
    return sheet


def _teams(given: Iterable[Iterable[int]], players: int) -> tuple[tuple[int, ...], ...]:
    teams = tuple(
        tuple(seat_at("each seat of teams", seat, players) for seat in several("each team", team))
        for team in ordered("teams", given)[: PACK + 1]
    )
    if sorted(seat for team in teams for seat in team) != list(range(players)):
        raise BadamSattiError(f"teams must hold each seat from 0 to {players - 1} exactly once")
    if len(teams) < 2 or not all(teams):
        raise BadamSattiError("teams must be two or more, and none of them empty")
    return teams


def count_game(tally: Tally[Match], match: Match, game: State, adjust: ByNumber) -> None:
    tally.check_open()
    instance("game", game, State)
    dealer = tally.playing.index(tally.dealer)
    due = {"variant": match.variant, "players": len(tally.playing), "dealer": dealer}
    if differing := [name for name, value in due.items() if getattr(game, name) != value]:
        raise BadamSattiError(
            f"this game differs from the match in its {' and '.join(differing)}; "
            "get it from next_game"
        )
    tally.add(score(game), adjust)
