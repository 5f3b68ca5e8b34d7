"""Tells a game to the person at the terminal."""

import sys
from collections.abc import Sequence

import badam_satti as bs
from badam_satti import bots, render
from badam_satti._cli import console, wrapping
from badam_satti._cli.console import say


def seat_names(players: int, you: int | None = None) -> list[str]:
    return [f"Seat {seat} (you)" if seat == you else f"Seat {seat}" for seat in range(players)]


def position(game: bs.State | bs.View, names: Sequence[str]) -> None:
    grid, _, seats = render.text(game, names=names, color=console.wants_color()).partition("\n\n")
    say(f"\n{grid if wrapping.fits(grid, console.width()) else _short_rows(game)}\n\n{seats}")


def _short_rows(game: bs.State | bs.View) -> str:
    """List the cards on the table, for a terminal that has no room for the grid."""
    lines = [f"{suit.symbol}  {' '.join(map(str, row)) or '.'}" for suit, row in game.rows.items()]
    if game.open_cards:
        lines.append(f"These cards are open: {game.open_cards}")
    if game.stranded:
        lines.append(f"These cards are stranded: {game.stranded}")
    if isinstance(game, bs.View) and set(bs.legal_moves(game)) - {bs.PASS}:
        lines.append("A star marks each card that you may choose.")
    return "\n".join(lines)


def columns(text: str) -> None:
    """Print a table and the line that stands under it."""
    *rows, caption = text.split("\n")
    say("\n".join([*wrapping.in_parts(rows, console.width()), caption]))


def turn(number: int, made: bs.Turn, names: Sequence[str]) -> None:
    say(f"{number:>3}. {made.text(names)}")


def ending(game: bs.State, names: Sequence[str], *, review: bool) -> None:
    position(game, names)
    scores = render.text(bs.score(game), names=names).split("\n")
    say("\n".join(["", *wrapping.in_parts(scores, console.width())]))
    if review:
        say("\n" + bots.review(game).text(names))


def mistakes(game: bs.State, seat: int) -> None:
    console.flush(sys.stdout)  # show all that came before, as the search is slow
    found = bots.mistakes(game, seat, seed=0)
    if found:
        say(f"Seat {seat} could have done better in these moves, with what it knew at the time:")
        say("\n".join(map(str, found)))
    else:
        say(f"Seat {seat} made no clear mistake.")


def totals(match: bs.Match, names: Sequence[str]) -> None:
    if match.is_over:
        say(f"\nFinal totals after game {len(match.played)}:\n")
    else:
        say(f"\nTotals after game {len(match.played)}:\n")
    columns(render.text(bs.scoreboard(match), names=names))
