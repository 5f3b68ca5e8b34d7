"""Tells a game to the person at the terminal, in that person's language."""

import sys
from collections.abc import Sequence
from typing import Any

import badam_satti as bs
from badam_satti import bots, render
from badam_satti._cli import console
from badam_satti._cli.choices import preset_named
from badam_satti._model.names import isolated, printable, shown_names
from badam_satti._words.languages import Words
from badam_satti._words.messages import Message, message


class Teller:
    def __init__(self, words: Words, names: Sequence[str], you: int | None = None) -> None:
        """`names` are the game's own, and `you` is the reader's seat."""
        self.words, self.language = words, words.catalogue
        self._shown = shown_names(names, None, self.language)
        if you is not None:
            # Translators: The name of the reader's own seat. {name} is like "Seat 0".
            self._shown[you] = words.say(message("{name} (you)", name=self._shown[you]))
        self._called = dict(zip(names, self._shown, strict=True))

    def name(self, seat: int) -> str:
        return isolated(self._shown[seat])

    def say(self, text: Message) -> None:
        console.say(self.words.say(text))

    def new_part(self, text: Message) -> None:
        console.say("\n" + self.words.say(text))

    def settings(self, rules: str | None) -> None:
        form: Any = bs.rules_schema(language=self.language)
        titles = {game["const"]: game["title"] for game in form["properties"]["preset"]["oneOf"]}
        title = titles.get(preset_named(rules)) or printable(rules or "")
        # Translators: Stands before a game. {rules} is the title of a game, or the name of a file.
        text = message("Rules: {rules}. Players: {players}.")
        self.say(text.filled(rules=title, players=len(self._shown)))

    def seed(self, seed: int) -> None:
        # Translators: The seed is the number that chooses the shuffle.
        self.say(message("Seed: {seed}", seed=seed))

    def game_number(self, number: int) -> None:
        # Translators: A heading or a label: one game of a match. {number} counts from 1.
        self.new_part(message("Game {number}", number=number))

    def deal(self, game: bs.State | bs.View) -> None:
        # Translators: Stands before the moves of a game. This player dealt the cards.
        self.say(message("Dealer: {name}", name=self.name(game.dealer)))
        for seat, cards in enumerate(game.laid_out):
            if cards:
                # Translators: Before the first move, a player put these cards on the table.
                self.say(message("{name} laid out {cards}.", name=self.name(seat), cards=cards))

    def turn(self, number: int, made: bs.Turn) -> None:
        console.say(f"{number:>3}. {made.text(self._shown, language=self.language)}")

    def picture(self, value: bs.State | bs.View | bs.Score | bs.Match) -> None:
        color, width = console.wants_color(), console.width()
        print()
        print(
            render.text(value, names=self._called, width=width, color=color, language=self.language)
        )

    def ending(self, game: bs.State, *, review: bool) -> None:
        self.picture(game)
        self.picture(bs.score(game))
        if review:
            console.say("\n" + bots.review(game).text(self._shown, language=self.language))

    def mistakes(
        self, game: bs.State, seat: int, aim: bots.Aim, *, skippable: bool = False
    ) -> None:
        if not game.is_over:
            # Translators: The reader asked for the mistakes in a game that has not ended.
            self.new_part(message("Mistakes can be listed only when the game is over."))
            return
        name = self.name(seat)
        # Translators: Shown after a game, while the program thinks. {name} is a player.
        self.new_part(message("Looking for better moves for {name}. Please wait.", name=name))
        if skippable:
            # Translators: Follows "Please wait." {keys} is "Ctrl-C". {option} is "--no-mistakes".
            how = message("Press {keys} to skip this. The option {option} turns it off.")
            self.say(how.filled(keys="Ctrl-C", option="--no-mistakes"))
        console.flush(sys.stdout)  # show all that came before, because the search is slow
        found = bots.mistakes(game, seat, seed=0, aim=aim)
        for mistake in found:
            console.say(mistake.text(language=self.language))
        if not found:
            # Translators: The result of looking for better moves: the player made no clear mistake.
            self.say(message("No other move was clearly better."))
