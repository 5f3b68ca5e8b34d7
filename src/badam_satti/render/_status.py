"""How a game or a match stands, in a sentence or two that anyone may read.

Translators: A sentence under the picture of the table or of the scores. {name} is a player.
"""

from collections.abc import Iterable

from badam_satti import OnPass, Score, State, Step, View, score
from badam_satti._model.scoreboard import Sheet
from badam_satti._words.messages import Message, by_count, listed, message


def how_it_stands(value: State | View | Score | Sheet, names: list[str]) -> Message:
    if isinstance(value, Sheet):
        return _of_a_match(value, names)
    if isinstance(value, Score):
        return _won_by(value.winners, names)
    if value.turn is not None:
        return _to_move(value, names[value.turn], names)
    over = message("The game is over.")
    if isinstance(value, View) and value.variant.on_pass is OnPass.DISCARD:
        return over  # the discards decide who won, and a view hides them
    winners = score(value).winners if isinstance(value, State) else value.gone_out[:1]
    return _both(over, _won_by(winners, names))


def _both(first: Message, second: Message) -> Message:
    # Translators: Two whole sentences, each with its own full stop.
    return message("{first} {second}", first=first, second=second)


def _to_move(position: State | View, name: str, names: list[str]) -> Message:
    if position.receiver is not None:
        to = names[position.receiver]
        # Translators: A sentence under the picture of the table. Both places are players. Make it
        # clear who gives, even when one of the names is "you".
        return message("{name} must give a card to {receiver}.", name=name, receiver=to)
    if position.step is Step.DISCARD:
        return message("{name} must discard a card.", name=name)
    if position.is_extra_turn:
        # Translators: A sentence under the picture of the table: the player has an extra turn.
        return message("{name} may play again.", name=name)
    return message("Next to play: {name}.", name=name)


def _won_by(seats: Iterable[int], names: list[str]) -> Message:
    won = [names[seat] for seat in seats]
    # Translators: Says who won one game. {names} is one player, or a list of players.
    return by_count("Winner: {names}.", "Winners: {names}.", len(won), names=listed(won))


def _of_a_match(sheet: Sheet, names: list[str]) -> Message:
    count, best = len(sheet.leaders), listed(names[column] for column in sheet.leaders)
    if sheet.is_over:
        # Translators: A sentence under the scores. {names} is one player, or a list of players.
        won = by_count("Winner of the match: {names}.", "Winners of the match: {names}.", count)
        return won.filled(names=best)
    deals = message("{name} deals next.", name=names[sheet.dealer])
    if count == sheet.players:  # all are level
        return deals
    # Translators: A sentence under the scores: who has the best total so far. {names} is one
    # player, or a list of players.
    return _both(by_count("{names} leads.", "{names} lead.", count, names=best), deals)
