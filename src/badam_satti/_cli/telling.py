"""Tells a game to the person at the terminal, in that person's language."""

import sys
from collections.abc import Sequence
from typing import Any

import badam_satti as bs
from badam_satti import bots, render
from badam_satti._cli import console
from badam_satti._cli.choices import preset_named
from badam_satti._model.names import checked_names, printable
from badam_satti._words.languages import Words
from badam_satti._words.messages import Message, message


class Teller:
    def __init__(self, words: Words, people: Sequence[int], you: int | None = None) -> None:
        """`people` has the number of the person in each seat, and `you` is the reader's seat."""
        self.words, self.language = words, words.catalogue
        self._you = None if you is None else people[you]
        everyone = self._names(max(people) + 1)
        self.names = [everyone[person] for person in people]

    def _names(self, people: int) -> list[str]:
        names = checked_names(None, people, language=self.language)
        if self._you is not None:
            # Translators: The name of the reader's own seat. {name} is like "Seat 0".
            names[self._you] = self.words.say(message("{name} (you)", name=names[self._you]))
        return names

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
        self.say(text.filled(rules=title, players=len(self.names)))

    def seed(self, seed: int) -> None:
        # Translators: The seed is the number that chooses the shuffle.
        self.say(message("Seed: {seed}", seed=seed))

    def game_number(self, number: int) -> None:
        # Translators: A heading or a label: one game of a match. {number} counts from 1.
        self.new_part(message("Game {number}", number=number))

    def deal(self, game: bs.State) -> None:
        # Translators: Stands before the moves of a game. This player dealt the cards.
        self.say(message("Dealer: {name}", name=self.names[game.dealer]))
        for name, cards in zip(self.names, game.laid_out, strict=True):
            if cards:
                # Translators: Before the first move, a player put these cards on the table.
                self.say(message("{name} laid out {cards}.", name=name, cards=cards))

    def turn(self, number: int, made: bs.Turn) -> None:
        console.say(f"{number:>3}. {made.text(self.names, language=self.language)}")

    def picture(self, value: bs.State | bs.View | bs.Score | bs.Match) -> None:
        names = self._names(value.players) if isinstance(value, bs.Match) else self.names
        color, width = console.wants_color(), console.width()
        print(
            "\n" + render.text(value, names=names, width=width, color=color, language=self.language)
        )

    def ending(self, game: bs.State, *, review: bool) -> None:
        self.picture(game)
        self.picture(bs.score(game))
        if review:
            console.say("\n" + bots.review(game).text(self.names, language=self.language))

    def mistakes(
        self, game: bs.State, seat: int, aim: bots.Aim, *, skippable: bool = False
    ) -> None:
        name = self.names[seat]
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
