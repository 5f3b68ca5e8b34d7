"""Starting a match, dealing its games and adding them up."""

from collections.abc import Iterable, Mapping

from badam_satti._model.errors import BadamSattiError, instance
from badam_satti._model.match import Match, NextDealer, Scoreboard
from badam_satti._model.state import State
from badam_satti._model.values import built, changed, fields_of
from badam_satti._model.variant import Variant
from badam_satti._model.words import listed
from badam_satti._rules.dealing import check_seed, deal, game_seed
from badam_satti._rules.scores import score
from badam_satti._rules.sheets import Adjust, Tally, blank_sheet, check_can_end, match_is_over


def start_match(
    variant: Variant,
    *,
    players: int,
    seed: int,
    games: int | None = None,
    target: int | None = None,
    dealer: int = 0,
    next_dealer: NextDealer = NextDealer.ROTATE,
    floor: int | None = None,
    teams: Iterable[Iterable[int]] | None = None,
) -> Match:
    """Begin a match. It ends at whichever of `games`, `target` and `floor` comes first.

    Args:
        variant: The rules.
        players: How many seats there are.
        seed: Gives every game's deal, in every release. Keep it secret.
        games: How many games to play.
        target: The total that ends the match when any seat reaches it.
        dealer: The seat that deals first.
        next_dealer: How the deal moves on.
        floor: The total, below 0, that ends the match when any seat falls to it.
        teams: The seats of each partnership, like `[(0, 2), (1, 3)]`. The standings, the target
            and the floor then go by their sums.

    Raises:
        BadamSattiError: The match could never end, `teams` does not hold each seat once, or as in
            `deal`.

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
        dealer=dealer,
    )
    check_can_end(sheet)
    return seeded(sheet, seed)


def seeded(blank: Scoreboard, seed: int) -> Match:
    return built(Match, **fields_of(blank), seed=check_seed(seed), played=(), redeals=(0,))


def _check_open(match: Match) -> None:
    if instance("match", match, Match).is_over:
        raise match_is_over()


def next_game(match: Match, *, starter: int | None = None) -> State:
    """Deal the match's next game. Asking again gives the same deal.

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
    return deal(
        match.variant, players=match.players, seed=seed, dealer=match.dealer, starter=starter
    )


def redeal(match: Match) -> Match:
    """Throw the next deal in. The same seat deals another, which still comes from the seed.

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
        adjust: The table's own points for this game, such as a bonus or a fine: a number for each
            seat, or a mapping from some seats. They count in the totals, and change no `Score`.

    Raises:
        BadamSattiError: The match is over, or the game is unfinished or has other rules, players
            or dealer.

    Examples:
        >>> match = bs.start_match(bs.CLASSIC, players=3, seed=7, games=3)
        >>> game = bs.next_game(match)
        >>> while moves := bs.legal_moves(game):
        ...     game = bs.apply_move(game, moves[0])
        >>> bs.add_game(match, game).dealer
        1
    """
    tally = Tally(instance("match", match, Match))
    count_game(tally, match, game, adjust)
    return tally.sheet(played=(*match.played, game), redeals=(*match.redeals, 0))


def count_game(tally: Tally[Match], match: Match, game: State, adjust: Adjust) -> None:
    tally.check_open()
    instance("game", game, State)
    due = {"variant": match.variant, "players": match.players, "dealer": tally.dealer}
    if differing := [name for name, value in due.items() if getattr(game, name) != value]:
        raise BadamSattiError(
            f"this game differs from the match in its {listed(differing)}; get it from next_game"
        )
    tally.add(score(game), adjust)


def scoreboard(match: Match) -> Scoreboard:
    """Take all of a match that anyone may see.

    Args:
        match: A match, at any stage.

    Raises:
        TypeError: `match` is not a `Match`.

    Examples:
        >>> bs.scoreboard(bs.start_match(bs.CLASSIC, players=3, seed=7, games=3))
        <Scoreboard: 0 games played, totals (0, 0, 0)>
    """
    return built(Scoreboard, **fields_of(instance("match", match, Match), Scoreboard))
