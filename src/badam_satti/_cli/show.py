"""The commands that only show things: watch, replay and variants."""

from argparse import Namespace

import badam_satti as bs
from badam_satti import bots
from badam_satti._cli import choices, inputs
from badam_satti._cli.console import say
from badam_satti._cli.sitting import aim_in
from badam_satti._cli.telling import Teller
from badam_satti._model.names import seat_of
from badam_satti._words.messages import message


def _tell_game(tell: Teller, game: bs.State, *, review: bool) -> None:
    tell.deal(game)
    # Someone may want to continue an unfinished game, so its hands and its stock stay hidden.
    shown = game if game.is_over else bs.view(game, None)
    for number, turn in enumerate(shown.history, 1):
        tell.turn(number, turn)
    if game.is_over:
        tell.ending(game, review=review)
    else:
        tell.picture(shown)


def watch(arguments: Namespace) -> None:
    variant, seed = choices.variant_named(arguments.variant), choices.seed_for_bots(arguments.seed)
    players = choices.players_named(arguments.players, variant)
    with choices.from_options():
        start = bs.deal(variant, players=players, seed=seed)
    tell = Teller(arguments.language, start.names)
    tell.settings(arguments.variant)
    tell.seed(seed)
    end = bots.play_game(start, [bots.heuristic_bot] * start.players, seed=seed)
    _tell_game(tell, end, review=False)


def replay(arguments: Namespace) -> None:
    with inputs.opened(arguments.file) as file:
        games, match = inputs.games(file, arguments.game)
        for number, game in games:
            seat = None if arguments.mistakes is None else _seat(arguments.mistakes, game, match)
            tell = Teller(arguments.language, game.names)
            if number:
                tell.game_number(number)
            _tell_game(tell, game, review=True)
            if seat is not None:
                tell.mistakes(game, seat, aim_in(match))
    if match and arguments.game is None:
        Teller(arguments.language, match.names).picture(match)


def _seat(word: str, game: bs.State, match: bs.Match | None) -> int | None:
    """The seat that `--mistakes` names, or `None` for someone who missed this game of a match."""
    if match and word in match.names and word not in game.names:
        return None
    return seat_of("--mistakes", choices.seat_named(word, game.names), game.names)


def variants(arguments: Namespace) -> None:
    words = arguments.language
    if arguments.variant is not None:
        say(bs.describe(choices.variant_named(arguments.variant), language=words.catalogue))
        return
    for name, variant in bs.PRESETS.items():
        players = "-".join(map(str, sorted({variant.min_players, variant.max_players})))
        # Translators: Follows the name of a game in a list. {players} is like "4" or "3-8".
        sizes = message("Cards: {cards}. Players: {players}.")
        say(f"{name:<18} {words.say(sizes.filled(players=players, cards=len(variant.pack)))}")
    # Translators: Stands under a list of games. {command} is what to type in the terminal.
    how = message(
        "To read the rules of a game, run: {command}", command="badam-satti variants NAME"
    )
    say("\n" + words.say(how))
