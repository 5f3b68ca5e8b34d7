"""Matches: their terms, and dealing and counting their games. `sheets` keeps the totals."""

from collections.abc import Iterable
from contextlib import suppress

import attrs

from badam_satti._model.cards import PACK
from badam_satti._model.errors import (
    MOST_POINTS,
    BadamSattiError,
    between,
    instance,
    ordered,
    several,
    told,
)
from badam_satti._model.names import is_numbered, seat_of
from badam_satti._model.scoreboard import (
    Entry,
    Match,
    Missed,
    NextDealer,
    OpenDeal,
    Scoreboard,
    dealers,
)
from badam_satti._model.state import State, dealt_hands, dealt_stock
from badam_satti._model.values import built, changed, fields_of
from badam_satti._model.variant import Variant
from badam_satti._rules.dealing import deal, game_seed, given_or_new, seated
from badam_satti._rules.scoring import score
from badam_satti._rules.sheets import (
    Points,
    adjustment,
    by_name,
    check_can_end,
    check_open,
    reseated,
    with_columns,
)
from badam_satti._words.messages import message


def start_match(
    variant: Variant,
    *,
    players: int | Iterable[str],
    seed: int | None = None,
    games: int | None = None,
    target: int | None = None,
    dealer: int | str = 0,
    next_dealer: NextDealer = NextDealer.ROTATE,
    floor: int | None = None,
    teams: Iterable[Iterable[int | str]] | None = None,
    totals: Points | None = None,
    missed: Missed = Missed.AVERAGE,
) -> Match:
    """Begin a match. It ends after `games` games, or when a total reaches `target` or `floor`.

    Args:
        variant: The rules.
        players: How many seats there are, or the players' names, as in `deal`.
        seed: The number from which every deal comes. Leave it out for real play, as in `deal`.
        games: How many games to play.
        target: The total that ends the match when any seat reaches it.
        dealer: The seat that deals first.
        next_dealer: How the deal moves on.
        floor: The total, below 0, that ends the match when any seat falls to it.
        teams: The seats of each partnership, like `[(0, 2), (1, 3)]`. The standings, the target
            and the floor then go by their sums.
        totals: Points to start with, such as those from an earlier match, or a handicap. Give a
            number for each seat, or a mapping from some names or seats. They belong to no game.
        missed: What a person is charged for a game that they miss.

    Raises:
        BadamSattiError: The match could never end, `totals` would end it at once, `teams` does
            not hold each seat once, or as in `deal`.

    Examples:
        >>> bs.start_match(bs.CLASSIC, players=["Asha", "Ravi", "Meena"], target=100)
        <Match: 0 games played, totals (0, 0, 0)>
    """
    names = seated(variant, players)
    blank = blank_sheet(
        variant,
        names,
        first_dealer=names[seat_of("dealer", dealer, names)],
        games=games,
        target=target,
        floor=floor,
        teams=teams,
        next_dealer=next_dealer,
        missed=missed,
    )
    starts = {name: each for name, each in by_name("totals", totals, names, names).items() if each}
    sheet = with_columns(blank, names, len(names), starts)
    if sheet.is_over:
        raise BadamSattiError("totals would end the match before it starts; move target or floor")
    check_can_end(sheet)
    own = {"seed": given_or_new(seed), "played": (), "redeals": (0,), "_earlier_deals": ()}
    return built(Match, **fields_of(sheet), **own)


def next_game(match: Match, *, starter: int | str | None = None) -> State:
    """Deal the match's next game. Asking again gives the same deal.

    Args:
        match: A match that is not over.
        starter: As in `deal`.

    Raises:
        BadamSattiError: The match is over, or `starter` can't begin.

    Examples:
        >>> bs.next_game(bs.start_match(bs.CLASSIC, players=3, games=3)).hand_sizes
        (17, 18, 17)
    """
    check_open(instance("match", match, Match))
    return _dealt(match, open_deals(match)[-1], starter)


def open_deals(match: Match) -> list[OpenDeal]:
    return [*match._earlier_deals, OpenDeal(match.names, match.players, match.redeals[-1])]


def dealer_of(match: Match, dealt: OpenDeal) -> int:
    return dealt.names.index(dealers(changed(match, names=dealt.names, players=dealt.players))[-1])


def _dealt(match: Match, dealt: OpenDeal, starter: int | str | None = None) -> State:
    return deal(
        match.variant,
        players=dealt.names[: dealt.players],
        seed=game_seed(match.seed, len(match.played), dealt.redeals),
        dealer=dealer_of(match, dealt),
        starter=starter,
    )


def redeal(match: Match) -> Match:
    """Cancel the deal, so that it can never count. The same seat deals again.

    Args:
        match: A match that is not over.

    Raises:
        BadamSattiError: The match is over.

    Examples:
        >>> match = bs.start_match(bs.CLASSIC, players=3, games=3)
        >>> bs.next_game(bs.redeal(match)) == bs.next_game(match)
        False
    """
    check_open(instance("match", match, Match))
    return changed(match, redeals=(*match.redeals[:-1], match.redeals[-1] + 1), _earlier_deals=())


def add_game(match: Match, game: State, *, adjust: Points | None = None) -> Match:
    """Score a finished game and add it to the match. It counts for those who were dealt in.

    If the players have changed since the deal, the result is as if you had added the game first.
    If the change would then have been refused, the game counts and the change is undone.

    Args:
        match: A match that is not over.
        game: The finished game, from `next_game`. For other games, use `add_score`.
        adjust: Extra points for this game, such as a bonus or a fine. Give a number for each of
            its seats, or a mapping from names or its seats. They change the totals, but no `Score`.

    Raises:
        BadamSattiError: The game is unfinished, the match is over, or this deal was counted
            before, was cancelled or is not from this match.

    Examples:
        >>> match = bs.start_match(bs.CLASSIC, players=3, games=3)
        >>> game = bs.next_game(match)
        >>> while moves := bs.legal_moves(game):
        ...     game = bs.apply_move(game, moves[0])
        >>> bs.add_game(match, game).dealer
        1
    """
    deals = open_deals(instance("match", match, Match))
    dealt, *changes = deals[_place_among(deals, match, instance("game", game, State)) :]
    table, starts = dealt.names[: dealt.players], dict(match._starts)
    game = with_names(game, table)
    counted = changed(
        match,
        _entries=(*match._entries, Entry(score(game), adjustment(adjust, table, dealt.names))),
        played=(*match.played, game),
        redeals=(*match.redeals[:-1], dealt.redeals, 0),
        _earlier_deals=(),
    )
    counted = with_columns(counted, dealt.names, dealt.players, starts)
    for change in changes:
        with suppress(BadamSattiError):
            counted = reseated(counted, change.names, change.players, starts)
    return counted


def _place_among(deals: list[OpenDeal], match: Match, game: State) -> int:
    """Which open deal this game is. One that was stored with no names is known by its cards."""
    alike = {
        at: new for at, each in enumerate(deals) if _same_cards(new := _dealt(match, each), game)
    }
    named = [at for at, new in alike.items() if new.names == game.names]
    if (named or (alike and is_numbered(game.names))) and not match.is_over:
        return max(named or alike)
    if any(_same_cards(old, game) for old in match.played):
        # Translators: An error: someone tried to add the same game to the scores again.
        sentence = message("This game has been counted already.")
        raise told("this deal was added before, and a deal counts once; play the next", sentence)
    check_open(match)
    raise told(
        "this deal is not open in this match: it was cancelled, or is not from its next_game; for "
        "cards dealt by hand, keep a scoreboard and use add_score(board, score(game))",
        # Translators: An error: a game cannot be added to the scores.
        message("This deal was cancelled, or it is not from this match. It does not count."),
    )


def with_names(game: State, names: tuple[str, ...]) -> State:
    return changed(game, _deal=attrs.evolve(game._deal, names=names))


def _same_cards(one: State, other: State) -> bool:
    facts = [(g.variant, g.dealer, dealt_hands(g), dealt_stock(g)) for g in (one, other)]
    return facts[0] == facts[1]


def scoreboard(match: Match) -> Scoreboard:
    """Take the part of a match that anyone may see.

    Args:
        match: A match, at any stage.

    Examples:
        >>> bs.scoreboard(bs.start_match(bs.CLASSIC, players=3, games=3))
        <Scoreboard: 0 games played, totals (0, 0, 0)>
    """
    return built(Scoreboard, **fields_of(instance("match", match, Match), Scoreboard))


def blank_sheet(
    variant: Variant,
    names: tuple[str, ...],
    *,
    first_dealer: str,
    games: int | None,
    target: int | None,
    floor: int | None = None,
    teams: Iterable[Iterable[int | str]] | None = None,
    next_dealer: NextDealer = NextDealer.ROTATE,
    missed: Missed = Missed.AVERAGE,
) -> Scoreboard:
    """A sheet with checked terms and no games, at which these people sit."""
    if games is None and target is None and floor is None:
        raise BadamSattiError("a match needs an end: give games, or a target total")
    return built(
        Scoreboard,
        variant=variant,
        names=names,
        players=len(names),
        games=None if games is None else between("games", games, 1, MOST_POINTS),
        target=None if target is None else between("target", target, 1, MOST_POINTS),
        floor=None if floor is None else between("floor", floor, -MOST_POINTS, -1),
        teams=None if teams is None else _teams(teams, names),
        next_dealer=instance("next_dealer", next_dealer, NextDealer),
        missed=instance("missed", missed, Missed),
        dealer=names.index(first_dealer),
        points=(),
        totals=(0,) * len(names),
        _first_table=names,
        _first_dealer=first_dealer,
        _starts=(),
        _entries=(),
    )


def _teams(
    given: Iterable[Iterable[int | str]], names: tuple[str, ...]
) -> tuple[tuple[int, ...], ...]:
    teams = tuple(
        tuple(seat_of("each seat of teams", who, names) for who in several("each team", team))
        for team in ordered("teams", given)[: PACK + 1]
    )
    if sorted(seat for team in teams for seat in team) != list(range(len(names))):
        raise BadamSattiError(f"teams must hold each seat from 0 to {len(names) - 1} exactly once")
    if len(teams) < 2 or not all(teams):
        raise BadamSattiError("teams must be two or more, and none of them empty")
    return teams
