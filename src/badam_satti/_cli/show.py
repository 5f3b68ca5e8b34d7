"""The commands that only show things: watch, replay and variants."""

from argparse import Namespace
from collections.abc import Sequence

import badam_satti as bs
from badam_satti import bots
from badam_satti._cli import inputs, telling
from badam_satti._cli.choices import players_or_usual, seed_or_random, variant_named
from badam_satti._cli.console import say
from badam_satti._model.names import printable
from badam_satti._records import reading as read


def _tell_game(game: bs.State, names: Sequence[str], *, review: bool) -> None:
    say(f"{names[game.dealer]} deals.")
    for name, sevens in zip(names, game.laid_out, strict=True):
        if sevens:
            say(f"     {name} lays out {sevens}")
    # Someone may want to go on with an unfinished game, so we keep its hands hidden.
    shown = game if game.is_over else bs.view(game, None)
    for number, turn in enumerate(shown.history, 1):
        telling.turn(number, turn, names)
    if game.is_over:
        telling.ending(game, names, review=review)
    else:
        telling.position(shown, names)


def watch(arguments: Namespace) -> None:
    variant, seed = variant_named(arguments.variant), seed_or_random(arguments.seed)
    players = players_or_usual(arguments.players, variant)
    start = bs.deal(variant, players=players, seed=seed)
    say(f"{printable(arguments.variant or 'classic')}, {players} players, seed {seed}")
    end = bots.play_game(start, [bots.heuristic_bot] * players, seed=seed)
    _tell_game(end, telling.seat_names(players), review=False)


def replay(arguments: Namespace) -> None:
    with inputs.opened(arguments.file) as file:
        games, match = inputs.games(file, arguments.game)
        for number, game in games:
            with read.at("--mistakes"):
                bs.view(game, arguments.mistakes)  # refuses a seat that does not exist
            if number:
                say(f"\nGame {number}")
            _tell_game(game, telling.seat_names(game.players), review=True)
            if arguments.mistakes is not None:
                _tell_mistakes(game, arguments.mistakes)
    if match and arguments.game is None:
        telling.totals(match, telling.seat_names(match.players))


def _tell_mistakes(game: bs.State, seat: int) -> None:
    if game.is_over:
        say(f"\nWe are looking for the mistakes of seat {seat}. This can take a few seconds.")
        telling.mistakes(game, seat)
    else:
        say("\nThis game is not over. Its mistakes can be listed only when it has ended.")


def variants(arguments: Namespace) -> None:
    if arguments.variant is not None:
        say(bs.describe(variant_named(arguments.variant)))
        return
    for name, variant in bs.PRESETS.items():
        players = "-".join(map(str, sorted({variant.min_players, variant.max_players})))
        say(f"{name:<18} {players:>3} players, {len(variant.pack)} cards")
    say("\nTo read the rules of a preset, run: badam-satti variants NAME")
