import random
from contextlib import suppress

import badam_satti as bs
from badam_satti import bots, render

Reply = tuple[str | None, str]  # who gets it (None is the whole group), and its text
COMMANDS = "/join /deal /hand /play 7H /hint /leave /sheet"


class Table:
    """One group's match. Send each reply as plain text, in a font of fixed width."""

    def __init__(self, bot_name: str, rules: bs.Variant = bs.CLASSIC, language: str = "en") -> None:
        self.bot_name, self.rules, self.language = bot_name, rules, language
        self.seated: list[str] = []  # who wants to play the next game
        self.match: bs.Match | None = None
        self.game: bs.State | None = None

    def reply(self, sender: str, message: str) -> list[Reply]:
        first, *rest = message.split(maxsplit=1) or [""]
        command, _, called = first.lower().partition("@")
        if not command.startswith("/") or called not in ("", self.bot_name.lower()):
            return []
        try:
            return self.obey(sender, command, "".join(rest))
        except bs.BadamSattiError as error:  # in private, as a refusal can tell of a hand
            return [(sender, error.text(language=self.language))]

    def obey(self, sender: str, command: str, typed: str) -> list[Reply]:
        match command, self.game, self.match:
            case "/join", _, _:
                seated = list(dict.fromkeys([*self.seated, sender]))
                if len(seated) >= self.rules.min_players:
                    self.match_for(seated)  # it raises an error if there is no room
                self.seated = seated
                return [(sender, "✓")]
            case "/leave", _, _:
                self.seated = [name for name in self.seated if name != sender]
                return [(sender, "✓"), *self.leave(sender)]
            case "/deal", bs.State(is_over=False) as game, _:
                return [(None, render.status(game, language=self.language))]
            case "/deal", _, _:
                self.match = self.match_for(self.seated)
                game = self.game = bs.next_game(self.match)
                waiting = [name for seat, name in enumerate(game.names) if seat != game.turn]
                hands = [self.show(bs.view(game, name), name) for name in waiting]
                return [*hands, *self.go_on(game, game)]
            case "/hand", bs.State() as game, _:
                return [self.show(bs.view(game, sender), sender)]
            case "/play", bs.State() as game, _:
                return self.go_on(game, bs.apply_move(game, bs.parse_move(typed), seat=sender))
            case "/hint", bs.State() as game, _:
                seen = bs.view(game, sender)
                hint = bots.explain(seen, bots.points_bot(seen, random.Random()))
                return [(sender, hint.text(language=self.language))]
            case "/sheet", _, bs.Match() as sheet:
                return [self.show(sheet, last=5)]
        return [(sender, COMMANDS)]

    def match_for(self, names: list[str]) -> bs.Match:
        if self.match is None or self.match.is_over:
            return bs.start_match(self.rules, players=names, games=7)
        return bs.change_players(self.match, names, joining=names)

    def leave(self, name: str) -> list[Reply]:
        if self.match and self.game and not self.game.is_over and name in self.game.names:
            if not self.game.table:  # nobody can resign yet, so the deal is cancelled
                self.match, self.game = bs.redeal(self.match), None
                return [self.show(self.match, last=5)]
            with suppress(bs.IllegalMoveError):  # they may have no cards left
                return self.go_on(self.game, bs.resign(self.game, name))
        return []

    def go_on(self, before: bs.State, game: bs.State) -> list[Reply]:
        """Tell the group what happened. Then show the next player their hand, or count the game."""
        turns, self.game = bs.effects(before, game).turns, game
        lines = [turn.text(game.names, language=self.language) for turn in turns]
        news = (None, "\n".join([*lines, render.status(game, language=self.language)]))
        if game.turn is not None:
            return [news, self.show(bs.view(game, game.turn), game.names[game.turn])]
        assert self.match
        self.match = bs.add_game(self.match, game)
        return [news, self.show(self.match, last=5)]

    def show(
        self, value: bs.View | bs.Match, to: str | None = None, last: int | None = None
    ) -> Reply:
        return to, render.text(value, width=32, last=last, language=self.language)
