"""The commands that only show things: watch, replay and variants."""

from argparse import Namespace

import badam_satti as bs
from badam_satti import bots
from badam_satti._cli import inputs
from badam_satti._cli.choices import from_options, seed_for_bots, usual_players, variant_named
from badam_satti._cli.console import say
from badam_satti._cli.sitting import aim_in, people_in
from badam_satti._cli.telling import Teller
from badam_satti._model.errors import seat_at
from badam_satti._records import reading as read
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
    variant, seed = variant_named(arguments.variant), seed_for_bots(arguments.seed)
    players = usual_players(variant) if arguments.players is None else arguments.players
    with from_options():
        start = bs.deal(variant, players=players, seed=seed)
    tell = Teller(arguments.language, range(players))
    tell.settings(arguments.variant)
    tell.seed(seed)
    _tell_game(tell, bots.play_game(start, [bots.heuristic_bot] * players, seed=seed), review=False)


def replay(arguments: Namespace) -> None:
    words, person = arguments.language, arguments.mistakes
    with inputs.opened(arguments.file) as file:
        games, match = inputs.games(file, arguments.game)
        for number, game in games:
            if person is not None:
                with read.at("--mistakes"):
                    seat_at("seat", person, (match or game).players)
            people = people_in(game, match, number)
            tell = Teller(words, people)
            if number:
                tell.game_number(number)
            _tell_game(tell, game, review=True)
            if person in people:
                _tell_mistakes(tell, game, people.index(person), aim_in(match))
    if match and arguments.game is None:
        Teller(words, match.playing).picture(match)


def _tell_mistakes(tell: Teller, game: bs.State, seat: int, aim: bots.Aim) -> None:
    if game.is_over:
        tell.mistakes(game, seat, aim)
    else:
        # Translators: The reader asked for the mistakes in a game that has not ended.
        tell.new_part(message("Mistakes can be listed only when the game is over."))


def variants(arguments: Namespace) -> None:
    words = arguments.language
    if arguments.variant is not None:
        say(bs.describe(variant_named(arguments.variant), language=words.catalogue))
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
