"""The compiled output: turns, masks, observations and hands."""

from badam_satti._model.cards import PACK
from badam_satti.batch._compiling import Array, Record, compiled, count, inlined, write_flags
from badam_satti.batch._playing import blocked_seat, by_suit, is_over
from badam_satti.batch._records import DISCARDING, EXTRA_TURN, GIVING, PASS


@compiled
def show(
    rulebook: Array,
    games: Array,
    seats: Array,
    turn: Array,
    done: Array,
    masks: Array,
    observations: Array,
) -> None:
    rules = rulebook[0]
    for number in range(len(games)):
        game = games[number]
        turn[number], done[number] = game.turn, game.done
        write_flags(masks[number], 0, game.legal, PASS + 1)
        if observations.shape[1]:
            _observe(rules, game, seats[number], observations[number])


@compiled
def show_hands(games: Array, seats: Array, hands: Array) -> None:
    for number in range(len(games)):
        for seat in range(seats.shape[1]):
            hand = seats[number, seat].cards & ~games[number].table
            write_flags(hands[number, seat], 0, hand, PACK)


@inlined
def _observe(rules: Record, game: Record, seats: Array, out: Array) -> None:
    """Write what `adapters.observation` gives."""
    table, number, own = game.table, game.turn, seats[game.turn]
    write_flags(out, 0, own.cards & ~table, PACK)
    write_flags(out, PACK, table, PACK)
    write_flags(out, 2 * PACK, by_suit(rules.stranded, table) if game.eliminated else 0, PACK)
    write_flags(out, 3 * PACK, game.open, PACK)
    out[4 * PACK], out[4 * PACK + 1] = game.phase == EXTRA_TURN, game.passes_in_a_row
    at, to_move = 4 * PACK + 2, not is_over(rules, game)
    for _ in range(rules.players):
        seat = seats[number]
        write_flags(out, at, seat.cards & table, PACK)
        write_flags(out, at + PACK, seat.lacks & ~table, PACK)
        at += 2 * PACK
        out[at], out[at + 1] = count(seat.cards & ~table), seat.passes_left
        out[at + 2], out[at + 3] = to_move, number == game.dealer
        out[at + 4], out[at + 5] = seat.finish > 0, seat.finish < 0
        out[at + 6] = number == game.last_passer
        at, number, to_move = at + 7, rules.after[number], False
    if at < len(out):  # the variant has an `on_pass`
        write_flags(out, at, own.put_down & ~table & ~own.cards, PACK)
        out[at + PACK], out[at + PACK + 1] = game.phase == DISCARDING, game.phase == GIVING
        at += PACK + 2
        for _ in range(rules.players):
            out[at] = count(seats[number].put_down) * rules.discards
            out[at + 1] = number == blocked_seat(rules, game) and not seats[number].finish
            at, number = at + 2, rules.after[number]
    if rules.draws:
        out[at] = game.stock_size
