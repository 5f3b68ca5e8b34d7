"""A typed program that uses what 1.1 added. It must check and run for good, so never edit it."""

import random
from collections.abc import Mapping
from typing import assert_type

from hypothesis.strategies import SearchStrategy

import badam_satti as bs
from badam_satti import adapters, batch, bots, render, testing
from badam_satti.adapters import gymnasium, openspiel, pettingzoo

Ints = tuple[int, ...]
NAMES = ["Asha", "Ravi", "Meena", "Kabir"]


def read_table(table: bs.State | bs.View) -> None:
    assert_type((table.step, table.discard_counts), tuple[bs.Step, Ints])
    assert_type((table.receiver, table.blocked), tuple[int | None, int | None])
    for turn in table.history:
        assert_type((turn.resigned, turn.hidden), tuple[bool, bool])
        assert turn == bs.Turn(
            turn.seat,
            turn.move,
            extra=turn.extra,
            laid_down=turn.laid_down,
            resigned=turn.resigned,
            step=assert_type(turn.step, bs.Step),
            to=assert_type(turn.to, int | None),
            hidden=turn.hidden,
        )
        assert assert_type(turn.text(NAMES, past=True), str).startswith(NAMES[turn.seat])
        assert bs.loads(bs.dumps(turn, one_line=True), bs.Turn) == turn


def read_sheet(sheet: bs.Match | bs.Scoreboard) -> None:
    assert_type((sheet.variant, sheet.players, sheet.is_over), tuple[bs.Variant, int, bool])
    assert_type((sheet.games, sheet.target, sheet.floor), tuple[int | None, int | None, int | None])
    assert_type((sheet.teams, sheet.next_dealer), tuple[tuple[Ints, ...] | None, bs.NextDealer])
    assert_type((sheet.dealer, sheet.first_dealer), tuple[int, int])
    assert_type((sheet.scores, sheet.adjustments), tuple[tuple[bs.Score, ...], tuple[Ints, ...]])
    assert_type((sheet.totals, sheet.team_totals, sheet.standings), tuple[Ints, Ints, Ints])
    assert_type((sheet.leaders, sheet.wins, sheet.last_places), tuple[Ints, Ints, Ints])
    assert sum(sheet.totals) == sum(sheet.team_totals)


presets = [bs.PAI_QI, bs.RISTISEISKA, bs.SJUAN, bs.RUTER_SJU, bs.TREX, bs.DEVYATKA, bs.KARTENDOMINO]
assert presets == list(bs.PRESETS.values())[10:17]
house = bs.Variant(
    opening=bs.Opening.DEALER,
    build_order=bs.BuildOrder.LOW_THEN_HIGH,
    several_cards=True,
    on_pass=bs.OnPass.GIFT,
)
assert_type((house.several_cards, house.on_pass), tuple[bool, bs.OnPass])
rng = random.Random(1)

for rules in [*presets, house]:
    start = bs.deal(rules, players=4, seed=7)
    end = bots.play_game(start, [bots.heuristic_bot] * 4, seed=1)
    read_table(end)
    read_table(bs.view(end, 0))
    assert bs.loads(bs.dumps(end)) == end
    assert bs.to_dict(end)["format"] in (1, 2)
    assert (
        assert_type(bs.view(end, 0).discards, bs.CardSet)
        == assert_type(end.discards, tuple[bs.CardSet, ...])[0]
    )
    assert bs.score(end).winner in assert_type(bs.score(end).winners, Ints)
    assert set(assert_type(rules.in_row_order(rules.pack), tuple[bs.Card, ...])) == rules.pack
    told = assert_type(bs.effects(start, end), bs.Effects)
    assert assert_type(told.turns, tuple[bs.Turn, ...]) == bs.view(end, None).history
    assert_type((told.laid, told.joined, told.opened), tuple[bs.CardSet, bs.CardSet, bs.CardSet])
    assert_type((told.gone_out, told.eliminated), tuple[Ints, Ints])
    assert_type(told.completed, tuple[bs.Suit, ...])
    assert assert_type((told.extra_turn, told.ended), tuple[bool, bool]) == (False, True)
    assert bs.loads(bs.dumps(told), bs.Effects) == told

seven = bs.Card.parse("7H")
first = bs.deal(bs.CLASSIC, players=4, seed=7)
second = bs.apply_move(first, seven)
left = assert_type(bs.resign(second, 0), bs.State)
seen = bs.follow_move(bs.view(second, 1), bs.PASS, seat=0, laid_down=second.hands[0], resigned=True)
assert seen == bs.view(left, 1)
assert assert_type(bs.odds(seen).exact, bool)
assert bs.playable_cards(bs.CLASSIC, left.table, left.hands[1], resigned=True) <= left.open_cards
refusal = bs.why_illegal(first, bs.PASS)
assert refusal is not None
assert bs.from_dict(bs.to_dict(refusal), bs.Refusal) == refusal
try:
    bs.parse_rules({"on_pass": "gift", "forced_play": "false"})
    raise SystemExit("the conflict was accepted")
except bs.BadamSattiError as error:
    assert assert_type(error.fields, tuple[str, ...]) == ("on_pass", "forced_play")  # noqa: PT017
assert "properties" in assert_type(bs.rules_schema(), dict[str, object])

series = bs.start_match(
    bs.DEVYATKA,
    players=4,
    seed=7,
    games=2,
    floor=-500,
    teams=[(0, 2), (1, 3)],
    next_dealer=bs.NextDealer.LOSER,
)
series = assert_type(bs.redeal(series), bs.Match)
while not series.is_over:
    game = bots.play_game(bs.next_game(series), [bots.tips_bot] * 4, seed=1)
    series = bs.add_game(series, game, adjust={0: 5})
assert assert_type(series.redeals, Ints) == (1, 0, 0)
board = assert_type(bs.scoreboard(series), bs.Scoreboard)
read_sheet(series)
read_sheet(board)
assert assert_type(bs.loads(bs.dumps(board), bs.Scoreboard), bs.Scoreboard) == board
assert "Meena" in render.text(board, names=NAMES)
assert "Meena" in render.svg(board, names=NAMES)

games: list[bs.State] = []
lowest: bots.Bot = adapters.policy_bot(lambda observation, mask: mask.index(1))
bots.compare(bs.SHORT, [lowest] * 4, deals=2, seed=1, on_game=games.append)
found = bots.duel(
    bs.SHORT,
    lowest,
    bots.random_bot,
    against=bots.tips_bot,
    players=4,
    deals=2,
    seed=1,
    names=["a", "b"],
    executor=None,
    progress=None,
    on_game=games.append,
)
assert len(games) == 24
assert found == bots.Duel(
    found.deals, found.players, found.wins, found.place, found.points, found.standings
)
assert_type(bots.mistakes(games[0], 0, seed=1), tuple[bots.Mistake, ...])
slip = bots.Mistake(1, bs.Step.PLAY, seven, bs.PASS, bots.Estimate(0.1, 0.01))
assert slip == bots.Mistake(slip.move_number, slip.step, slip.move, slip.better, slip.loss)
estimates = bots.SearchBot(budget=200).estimates(bs.view(first, 2), rng)
assert list(assert_type(estimates, Mapping[bs.Move, bots.Estimate])) == [seven]

pettingzoo.env(bs.SJUAN, 4, reward=adapters.Reward.PLACE).reset(seed=7)
assert openspiel.game(bs.PAI_QI, reward=adapters.Reward.POINTS).num_players() == 4
assert openspiel.from_spiel(openspiel.to_spiel(second, reward=adapters.Reward.WIN)) == second
learner = gymnasium.env(
    bs.CLASSIC,
    4,
    opponents=lowest,
    seat=0,
    skip_forced=False,
    reward=adapters.Reward.WIN,
    render_mode="ansi",
)
assert learner.reset(seed=7)[0].shape == (654,)

many = batch.Games(
    bs.CLASSIC, players=4, size=2, seed=1, reward=adapters.Reward.WIN, observations=True, threads=1
)
many.reset([first, first])
assert many.turn.tolist() == [2, 2]
paid, done = many.step(many.masks.argmax(axis=1))
assert (paid.shape, done.shape, many.observations.shape) == ((2, 4), (2,), (2, 654))
assert assert_type(many.state(0), bs.State) == second

assert_type(testing.states(testing.variants(format=2), resignations=True), SearchStrategy[bs.State])
print("1.1 still works")
