"""Plays a sitting: it asks the person for their moves, and lets the bots make theirs."""

from collections.abc import Callable
from random import Random

import attrs

import badam_satti as bs
from badam_satti import bots
from badam_satti._cli import console, telling, wrapping
from badam_satti._cli.console import say
from badam_satti._cli.sitting import BOTS, Sitting

HELP = (
    "Type a card, such as 7H or seven of hearts, or type its number in the menu. "
    "You can also type pass, hint, undo, rules, resign, redeal or quit."
)
# A card may be typed after the verb that the game uses for it, as in "discard 7H".
_VERBS = {"play": bs.Step.PLAY, "discard": bs.Step.DISCARD, "give": bs.Step.GIVE}
_GLUE = "\N{NO-BREAK SPACE}"


def _generator(seen: bs.View) -> Random:
    """Seed a bot from its view, so that it repeats its move after an undo or a resume."""
    return Random(f"{seen.hand} {len(seen.history)}")


def _show_menu(menu: dict[int, bs.Move], seen: bs.View) -> None:
    words: dict[bs.Move, str] = {bs.PASS: "decline"} if seen.is_extra_turn else {}
    entries = (f"{number}){_GLUE}{words.get(move, move)}" for number, move in menu.items())
    print(wrapping.wrapped("   ".join(entries), console.width()).replace(_GLUE, " "))


def _move_typed(typed: str, seen: bs.View, menu: dict[int, bs.Move]) -> bs.Move:
    match typed.lower().split():
        case [number] if number.isdecimal():
            if len(number) > 2 or int(number) not in menu:
                raise bs.BadamSattiError("No move has that number. For a card, add its suit: 7H.")
            return menu[int(number)]
        case ["decline" | "stop"] | ["decline", "the", "extra", "turn"]:
            if not seen.is_extra_turn:
                raise bs.BadamSattiError("You have no extra turn to decline.")
            return bs.PASS
        case [verb, _, *_] if verb in _VERBS:
            if _VERBS[verb] is not seen.step:
                raise bs.BadamSattiError(f"You can't do that now. {_task(seen)}")
            return bs.Card.parse(typed.split(maxsplit=1)[1])
    return bs.parse_move(typed)


def _task(seen: bs.View) -> str:
    if seen.step is bs.Step.DISCARD:
        return "You must discard a card."
    if seen.step is bs.Step.GIVE:
        return "You must give a card to the player who passed."
    return "It is your turn to play a card or to pass."


class Table:
    def __init__(
        self, sitting: Sitting, save: Callable[[Sitting], None], *, list_mistakes: bool
    ) -> None:
        self.sitting, self._save, self._list_mistakes = sitting, save, list_mistakes
        self.has_moved = self.finished = False
        self._names = telling.seat_names(sitting.game.players, sitting.seat)

    def _update(self, game: bs.State, match: bs.Match | None = None) -> None:
        self.sitting = attrs.evolve(self.sitting, game=game, match=match or self.sitting.match)
        self._save(self.sitting)

    def run(self) -> None:
        """Play to the end. If the person types `quit`, or the input ends, raise `EOFError`."""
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
        telling.turn(len(history), history[-1], self._names)

    def _end_game(self) -> None:
        game, match = self.sitting.game, self.sitting.match
        telling.ending(game, self._names, review=True)
        if self._list_mistakes:
            self._tell_mistakes(game)
        if match:
            if not match.is_over:
                match = bs.add_game(match, game)
                self._update(game if match.is_over else bs.next_game(match), match)
            telling.totals(match, self._names)
        self.finished = not match or match.is_over
        if match and not self.finished:
            say(f"\nGame {len(match.played) + 1}")

    def _tell_mistakes(self, game: bs.State) -> None:
        try:
            say("\nWe are looking for your mistakes, which can take a few seconds.")
            say("Press Ctrl-C to skip this. The option --no-mistakes turns it off.")
            telling.mistakes(game, self.sitting.seat)
        except KeyboardInterrupt:
            say("\nYou skipped the list of mistakes.")

    def _your_turn(self, seen: bs.View) -> None:
        telling.position(seen, self._names)
        menu = dict(enumerate(bs.legal_moves(seen), 1))
        prompt = "Discard a card: " if seen.step is bs.Step.DISCARD else "Your move: "
        if seen.receiver is not None:
            prompt = f"Give {self._names[seen.receiver]} a card: "
        before = self.sitting
        while self.sitting is before:
            _show_menu(menu, seen)
            try:
                self._obey(input(prompt).strip(), seen, menu)
            except bs.BadamSattiError as error:
                if self.sitting is not before:  # the move was made, but saving it failed
                    raise
                say(str(error))

    def _obey(self, typed: str, seen: bs.View, menu: dict[int, bs.Move]) -> None:
        game = self.sitting.game
        match typed.lower():
            case "quit" | "exit":
                raise EOFError
            case "" | "help" | "?":
                say(HELP)
            case "rules":
                say(bs.describe(seen.variant))
            case "hint":
                say(bots.advise(seen, _generator(seen)).message)
            case "undo":
                self._undo(game)
            case "resign":
                self._go_on(bs.resign(game, self.sitting.seat))
            case "redeal":
                self._redeal(game)
            case _:
                self._go_on(bs.apply_move(game, _move_typed(typed, seen, menu)))

    def _has_acted(self, game: bs.State) -> bool:
        return any(turn.seat == self.sitting.seat for turn in game.history)

    def _undo(self, game: bs.State) -> None:
        if not self._has_acted(game):
            raise bs.BadamSattiError("You have made no move to undo in this game.")
        game = bs.undo(game)
        while game.turn != self.sitting.seat:
            game = bs.undo(game)
        self._update(game)

    def _redeal(self, game: bs.State) -> None:
        if not self.sitting.match or self._has_acted(game):
            raise bs.BadamSattiError("You can ask for a new deal only in a match, before you move.")
        match = bs.redeal(self.sitting.match)
        self._update(bs.next_game(match), match)
        say("The cards are shuffled and dealt again.")
