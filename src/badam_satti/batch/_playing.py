"""The compiled game: the deal, a turn and the score.

The tables from `_tables` say which cards fit and what they cost. Only the order of a turn is
written here a second time, and the tests compare it with the core.
"""

import numpy as np

from badam_satti._model.cards import PACK, RANKS
from badam_satti.batch._compiling import Array, Record, apart, compiled, inlined, random_below
from badam_satti.batch._records import DISCARDING, EXTRA_TURN, GIVING, NOBODY, ORDINARY, PASS, SUIT


@compiled
def deal_all(rulebook: Array, games: Array, seats: Array, generators: Array) -> None:
    for number in range(len(games)):
        _deal(rulebook[0], games[number], seats[number], generators[number])


@compiled
def first_illegal(games: Array, actions: Array) -> int:
    """The first game whose action is illegal, or -1 if there is none."""
    for number in range(len(games)):
        if not 0 <= actions[number] <= PASS or not games[number].legal >> actions[number] & 1:
            return number
    return -1


@compiled
def step(
    rulebook: Array,
    games: Array,
    seats: Array,
    generators: Array,
    logs: Array,
    actions: Array,
    rewards: Array,
) -> None:
    rules = rulebook[0]
    for number in range(len(games)):
        game, theirs = games[number], seats[number]
        if is_over(rules, game):
            continue
        mover = game.turn
        logs[number, game.moves] = actions[number]
        game.moves += 1
        _move(rules, game, theirs, actions[number])
        game.done = not _hand_on(rules, game, theirs)
        if game.done:
            _pay(rules, game, theirs, rewards[number])
            game.turn, game.legal = mover, 1 << PASS
            if rules.autoreset:
                _deal(rules, game, theirs, generators[number])


@inlined
def is_over(rules: Record, game: Record) -> bool:
    """With `autoreset`, a game that is done has been dealt again, so it is not over."""
    return bool(not rules.autoreset and game.done)


@inlined
def by_suit(table: Array, cards: int) -> int:
    """Look up the pattern of each suit in a table, and join the four answers."""
    found = 0
    for shift in range(0, PACK, RANKS):
        found |= int(np.int64(table[cards >> shift & SUIT])) << shift
    return found


# The deal


@apart
def _deal(rules: Record, game: Record, seats: Array, generator: Record) -> None:
    """Laying the sevens out can end a game at once, so deal until there is a move to make."""
    while True:
        for seat in seats:
            seat.cards = seat.lacks = seat.put_down = seat.laid_down = seat.passes = seat.finish = 0
            seat.passes_left = max(rules.pass_limit, 0)
        _shuffle(rules, game.deck, generator)
        for place in range(rules.cards - rules.stock_size):
            seats[rules.dealt_to[place]].cards |= 1 << np.int64(game.deck[place])
        game.dealer = game.passes_in_a_row = game.gone_out = game.eliminated = game.moves = 0
        game.phase, game.last_passer, game.given = ORDINARY, NOBODY, False
        game.table, game.stock_size = rules.laid_out, rules.stock_size
        game.open = by_suit(rules.fits, game.table) if game.table else rules.leads
        seat = _starter(rules, seats)
        game.turn = rules.before[seat]
        for _ in range(rules.players):
            seats[seat].dealt = seats[seat].cards
            _go_out_if_empty(game, seats[seat])
            seat = rules.after[seat]
        if _hand_on(rules, game, seats):
            return


@inlined
def _shuffle(rules: Record, deck: Array, generator: Record) -> None:
    for place in range(rules.cards):
        deck[place] = rules.deck[place]
    for last in range(rules.cards - 1, -1, -1):
        pick = random_below(generator, last + 1)
        deck[last], deck[pick] = deck[pick], deck[last]


@inlined
def _starter(rules: Record, seats: Array) -> int:
    if rules.starter != NOBODY:
        return int(rules.starter)
    seat = 0  # the dealer
    for _ in range(rules.players):
        seat = rules.after[seat]
        if seats[seat].cards & rules.starts:
            return int(seat)
    return int(rules.after[0])  # the opening card is in the stock


# A turn


@inlined
def _still_in(rules: Record, game: Record) -> int:
    return int(rules.players - game.gone_out - game.eliminated)


@inlined
def _next_in(order: Array, seats: Array, seat: int) -> int:
    """The next seat in this order that is still in the game."""
    seat = int(order[seat])
    while seats[seat].finish:
        seat = order[seat]
    return int(seat)


@inlined
def blocked_seat(rules: Record, game: Record) -> int:
    return int(game.last_passer) if rules.blocks and _still_in(rules, game) > 1 else NOBODY


@inlined
def _go_out_if_empty(game: Record, seat: Record) -> None:
    if not seat.cards & ~game.table:
        game.gone_out += 1
        seat.finish = game.gone_out


@inlined
def _pass_is_free(rules: Record, game: Record, mover: Record) -> bool:
    if rules.forced_play or (rules.must_lead and not game.table):
        return False
    if rules.pass_limit < 0:
        return bool(game.passes_in_a_row < _still_in(rules, game))
    return bool(mover.passes_left > 0)


@inlined
def _move(rules: Record, game: Record, seats: Array, action: int) -> None:
    mover, phase = seats[game.turn], game.phase
    game.phase = ORDINARY
    if phase in (DISCARDING, GIVING):
        _put_face_down(rules, game, seats, 1 << action, phase)
    elif action != PASS:
        _lay(rules, game, mover, 1 << action)
    elif phase == ORDINARY:  # declining an extra turn changes nothing else
        _pass(rules, game, seats, mover)


@inlined
def _lay(rules: Record, game: Record, mover: Record, card: int) -> None:
    game.table |= card
    game.open, game.passes_in_a_row = by_suit(rules.fits, game.table), 0
    if not card & rules.priority_cards:  # where sevens go first, any other card shows there is none
        mover.lacks |= rules.priority_cards & ~game.table
    _go_out_if_empty(game, mover)
    if card & rules.extra_turn_cards and not mover.finish:
        game.phase = EXTRA_TURN


@inlined
def _put_face_down(rules: Record, game: Record, seats: Array, card: int, phase: int) -> None:
    mover = seats[game.turn]
    mover.cards ^= card
    mover.put_down |= card
    if phase == GIVING:  # play goes on after the seat that gets the card
        game.turn = _next_in(rules.after, seats, game.turn)
        seats[game.turn].cards |= card
        seats[game.turn].lacks &= mover.lacks
    _go_out_if_empty(game, mover)


@inlined
def _pass(rules: Record, game: Record, seats: Array, mover: Record) -> None:
    mover.passes += 1
    game.last_passer = game.turn
    if not _pass_is_free(rules, game, mover):
        mover.lacks |= game.open
    elif rules.pass_limit < 0:
        game.passes_in_a_row += 1

    # What the pass costs. A variant has at most one of these.
    if mover.passes_left:
        mover.passes_left -= 1
    elif rules.pass_limit >= 0:
        game.eliminated += 1
        mover.finish, mover.laid_down = -game.eliminated, mover.cards & ~game.table
        game.table |= mover.cards
        game.open = by_suit(rules.fits, game.table)
    elif rules.discards:
        game.phase = DISCARDING
    elif rules.gifts and game.passes_in_a_row < _still_in(rules, game):
        game.passes_in_a_row += 1
        game.phase, game.turn = GIVING, _next_in(rules.before, seats, game.turn)
    elif game.stock_size:
        mover.cards |= 1 << np.int64(game.deck[rules.cards - game.stock_size])
        mover.lacks = 0
        game.stock_size -= 1


@inlined
def _hand_on(rules: Record, game: Record, seats: Array) -> bool:
    """Find the next seat to act and its legal actions. Return False if the game is over."""
    if not _still_in(rules, game) or (game.gone_out and not rules.play_out):
        return False
    if game.phase == ORDINARY:
        game.turn = _next_in(rules.after, seats, game.turn)
        if game.turn == blocked_seat(rules, game):
            game.turn = _next_in(rules.after, seats, game.turn)
    mover = seats[game.turn]
    if game.phase in (DISCARDING, GIVING):
        game.legal = mover.cards & ~game.table
    else:
        cards = mover.cards & game.open
        may_pass = not cards or game.phase == EXTRA_TURN or _pass_is_free(rules, game, mover)
        game.legal = (cards & rules.priority_cards or cards) | np.int64(may_pass) << PASS
    return True


# The score


@apart
def _pay(rules: Record, game: Record, seats: Array, rewards: Array) -> None:
    """Rank the seats by their standing, lowest first, and write the reward of each."""
    far, charges = 1 << 50, 0  # `far` is more than any charge
    for number, seat in enumerate(seats):
        cards = seat.cards & ~game.table | seat.laid_down | seat.put_down * rules.discards
        seat.charge = rules.ante + rules.per_pass * seat.passes
        seat.charge += rules.last_pass * (number == game.last_passer)
        for shift in range(0, PACK, RANKS):
            seat.charge += rules.charge[cards >> shift & SUIT]
        charges += seat.charge
        seat.standing = seat.charge * rules.ranks_by_charge
        if seat.finish < 0:
            seat.standing = far + seat.finish
        elif seat.finish and not rules.discards:
            seat.standing = seat.finish - far
    for number, seat in enumerate(seats):
        place, tied = 1, 0
        for other in seats:
            place += other.standing < seat.standing
            tied += other.standing == seat.standing
        points = rules.own * seat.charge + rules.place_points[place]
        points += (seat.finish == 1) * (rules.bonus + rules.collects * charges)
        rewards[number] = rules.place_reward[place, tied] + rules.point_reward * points
