"""Plays a sitting: it asks the person for their moves, and lets the bots make theirs."""

from collections.abc import Callable
from random import Random

import attrs

import badam_satti as bs
from badam_satti import bots
from badam_satti._cli import console, typed
from badam_satti._cli.console import say
from badam_satti._cli.sitting import Sitting, aim_in, current_game
from badam_satti._cli.telling import Teller
from badam_satti._display import wrapped
from badam_satti._model.errors import quote, told
from badam_satti._model.spelling import tidied
from badam_satti._words.languages import Words
from badam_satti._words.messages import Message, message
from badam_satti.bots._names import BOTS

# A card may be typed after the English verb for it, as in "discard 7H".
_VERBS = {"play": bs.Step.PLAY, "discard": bs.Step.DISCARD, "give": bs.Step.GIVE}
_HINT_BUDGET = 50_000
_LONGEST_LINE = 1000


def _generator(seen: bs.View) -> Random:
    """Seed a bot from its view, so that it repeats its move after an undo or a resume."""
    return Random(f"{seen.hand} {len(seen.history)}")


def _refused(why: Message) -> bs.BadamSattiError:
    return told("the player's command was refused", why)


def _menu(seen: bs.View) -> list[bs.Move]:
    """The legal moves. Twins read alike, so they share one entry."""
    return list({str(move): move for move in bs.legal_moves(seen)}.values())


class Host:
    """Runs the game for the person at the terminal."""

    def __init__(
        self,
        sitting: Sitting,
        save: Callable[[Sitting], None],
        words: Words,
        *,
        list_mistakes: bool,
    ) -> None:
        self.sitting, self._save, self._list_mistakes = sitting, save, list_mistakes
        self.has_moved = self.finished = False
        self.tell = Teller(words, sitting.game.names, sitting.seat)

    def _update(self, game: bs.State, match: bs.Match | None = None) -> None:
        self.sitting = attrs.evolve(self.sitting, game=game, match=match or self.sitting.match)
        self._save(self.sitting)

    def run(self) -> None:
        """Play to the end. If the person types `quit`, or the input ends, raise `EOFError`."""
        say(typed.how_to_play(self.tell.words))
        while not self.finished:
            game = self.sitting.game
            if game.turn is None:
                self._end_game()
            elif game.turn == self.sitting.seat:
                self._your_turn(bs.view(game, game.turn))
            else:
                seen = bs.view(game, game.turn)
                self._go_on(bs.apply_move(game, BOTS[self.sitting.bot](seen, _generator(seen))))

    def _go_on(self, game: bs.State) -> None:
        self.has_moved |= self.sitting.game.turn == self.sitting.seat
        self._update(game)
        history = bs.view(game, self.sitting.seat).history
        self.tell.turn(len(history), history[-1])

    def _end_game(self) -> None:
        game, match = self.sitting.game, self.sitting.match
        self.tell.ending(game, review=True)
        if self._list_mistakes:
            try:
                self.tell.mistakes(game, self.sitting.seat, aim_in(match), skippable=True)
            except KeyboardInterrupt:
                # Translators: The reader stopped the program's search for better moves.
                self.tell.new_part(message("The search was skipped."))
        if match:
            if not match.is_over:
                match = bs.add_game(match, game)
                self._update(current_game(match), match)
            self.tell.picture(match)
        self.finished = not match or match.is_over
        if match and not self.finished:
            self.tell.game_number(len(match.played) + 1)

    def _your_turn(self, seen: bs.View) -> None:
        self.tell.picture(seen)
        before = self.sitting
        while self.sitting is before:
            self._show_menu(seen)
            try:
                self._obey(self._ask(seen), seen)
            except bs.BadamSattiError as error:
                if self.sitting is not before:  # the move was made, but saving it failed
                    raise
                say(error.text(language=self.tell.language))

    def _show_menu(self, seen: bs.View) -> None:
        no_card = self.tell.words.say(typed.COMMANDS["decline" if seen.is_extra_turn else "pass"])
        labels = (no_card if move is bs.PASS else move for move in _menu(seen))
        menu = "   ".join(f"{number}) {label}" for number, label in enumerate(labels, 1))
        print(*wrapped(menu, console.width() or len(menu), len), sep="\n")

    def _ask(self, seen: bs.View) -> str:
        if (line := console.ask(self.tell.words.say(self._prompt(seen)), _LONGEST_LINE)) is None:
            # Translators: The reader typed or pasted far too much. {most} is 1000.
            raise _refused(
                message("A line may have at most {most} characters.", most=_LONGEST_LINE)
            )
        return line

    def _prompt(self, seen: bs.View) -> Message:
        if seen.receiver is not None:
            # Translators: The reader types a card after this. {name} is another player.
            return message("Give {name} a card:", name=self.tell.name(seen.receiver))
        if seen.step is bs.Step.DISCARD:
            # Translators: The reader types a card after this. The card goes face down.
            return message("Discard a card:")
        # Translators: The reader types a card or a command after this.
        return message("Your move:")

    def _obey(self, line: str, seen: bs.View) -> None:
        game, language = self.sitting.game, self.tell.language
        match typed.command(line):
            case "quit":
                raise EOFError
            case "help":
                say(typed.how_to_play(self.tell.words))
            case "rules":
                say(bs.describe(seen.variant, language=language))
            case "hint":
                adviser = bots.SearchBot(budget=_HINT_BUDGET, aim=aim_in(self.sitting.match))
                say(bots.explain(seen, adviser(seen, _generator(seen))).text(language=language))
            case "undo":
                self._undo(game)
            case "resign":
                self._go_on(bs.resign(game, self.sitting.seat))
            case "redeal":
                self._redeal(game)
            case "decline" if not seen.is_extra_turn:
                # Translators: The reader typed the command "decline" in an ordinary turn.
                raise _refused(message("You have no extra turn to decline."))
            case "pass" | "decline":
                self._go_on(bs.apply_move(game, bs.PASS))
            case _:
                self._go_on(bs.apply_move(game, self._move(line, seen)))

    def _move(self, line: str, seen: bs.View) -> bs.Move:
        """Read a number from the menu, or a card."""
        moves, card = _menu(seen), tidied(line)
        match card.lower().split():
            case [number] if number.isdecimal():
                if len(number) <= 2 and 1 <= int(number) <= len(moves):
                    return moves[int(number) - 1]
                # Translators: The reader typed a number that is not in the menu. {code} is "7H".
                why = message("No move has that number. For a card, add its suit, as in {code}.")
                raise _refused(why.filled(code="7H"))
            case [verb, _, *_] if verb in _VERBS:
                if _VERBS[verb] is not seen.step:
                    # Translators: The reader tried to play, give or discard at the wrong time.
                    raise _refused(message("You cannot do that now."))
                card = card.split(maxsplit=1)[1]
        try:
            return bs.parse_move(card)
        except bs.BadamSattiError:
            # Translators: {text} is what the reader typed, in quotes. {help} is the help command.
            why = message("{text} is not a card or a command. Type {help} to see what you can do.")
            help_command = typed.written("help", self.tell.words)
            raise _refused(why.filled(text=quote(line), help=help_command)) from None

    def _has_acted(self, game: bs.State) -> bool:
        return any(turn.seat == self.sitting.seat for turn in game.history)

    def _undo(self, game: bs.State) -> None:
        if not self._has_acted(game):
            # Translators: The reader asked to take back a move before they had made one.
            raise _refused(message("You have made no move to undo."))
        game = bs.undo(game)
        while game.turn != self.sitting.seat:
            game = bs.undo(game)
        self._update(game)

    def _redeal(self, game: bs.State) -> None:
        if not self.sitting.match or self._has_acted(game):
            # Translators: The reader asked for new cards. A match is a series of games.
            why = message("You can ask for a new deal only in a match, before you move.")
            raise _refused(why)
        match = bs.redeal(self.sitting.match)
        self._update(bs.next_game(match), match)
        # Translators: The reader asked for new cards, and got them.
        self.tell.say(message("The cards are shuffled and dealt again."))
