"""A user's program. Each line marked `wrong` must be rejected, and no other."""

import random
from typing import assert_type

import attrs
from hypothesis.strategies import SearchStrategy

import badam_satti as bs
from badam_satti import adapters, bots, render, testing


def my_bot(view: bs.View, rng: random.Random) -> bs.Move:
    move = rng.choice(bs.legal_moves(view))
    if move is not bs.PASS:
        assert_type(move.rank, bs.Rank)
    return move


def peeking_bot(state: bs.State, rng: random.Random) -> bs.Move:
    return bs.legal_moves(state)[0]


house = bs.Variant(ranks=range(4, 11), start_rank=7, scoring=bs.CardPoints(values={1: 15}))
state = bs.deal(attrs.evolve(house, forced_play=False), players=4, seed=7)
while state.turn is not None:
    state = bs.apply_move(state, my_bot(bs.view(state, state.turn), random.Random(1)))
seen = bs.view(state, None)
assert_type(house.ranks, tuple[bs.Rank, ...])
assert_type(bs.score(state).points, tuple[int, ...])
assert_type(bs.loads(bs.dumps(state)), bs.State)
assert_type(bs.from_dict(bs.to_dict(seen), bs.View), bs.View)
assert_type(bs.odds(seen)[bs.Card(7, bs.Suit.HEARTS)][0], float)
assert_type(state.table | seen.hand, bs.CardSet)
assert_type(render.svg(seen), str)
assert_type(adapters.observation(seen), tuple[int, ...])
assert_type(testing.states(), SearchStrategy[bs.State])
result = bots.compare(house, [my_bot, bots.tips_bot, bots.SearchBot()], deals=9, seed=1)
assert_type(result.standings[0].wins.low, float)
match = bs.start_match(house, players=["Asha", "Ravi", "Meena"], games=3, dealer="Ravi")
match = bs.change_players(match, ["Asha", "Isha", "Meena"], joining=["Isha"], totals={"Isha": 5})
assert_type(match, bs.Match)
assert_type(bs.view(bs.next_game(match), "Isha").names, tuple[str, ...])
assert_type(dict(zip(match.names, match.totals, strict=True)), dict[str, int])
bs.add_game(match, state, adjust={bs.score(state).winner: -10, "Meena": 5})
by_name: dict[str, int] = {"Asha": 0, "Isha": 9, "Meena": 4}
by_seat: dict[int, int] = {0: 5}
board = bs.add_score(bs.scoreboard(match), by_name, adjust=by_seat)
assert_type(bs.correct_score(board, -1, [0, 8, 4], adjust=by_name), bs.Scoreboard)
assert_type(render.status(board, names={"Asha": "You"}), str)

bs.apply_move(state, "7H")  # wrong
bs.apply_move(seen, bs.PASS)  # wrong
bs.Variant(forced_play="no")  # wrong
bs.Variant(end="play_out")  # wrong
bs.deal(house, players=[0, 1, 2])  # wrong
bs.change_players(match, [0, 1, 2])  # wrong
bs.loads("{}", bs.Card)  # wrong
bots.play_game(state, [peeking_bot], seed=1)  # wrong
print(seen.hands)  # wrong
print(bs.legal_moves(state)[0].rank)  # wrong
state.turn = 1  # wrong
house.forced_play = False  # wrong
