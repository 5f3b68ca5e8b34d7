"""A typed program that uses what 1.2 added. It must check and run for good, so never edit it."""

import gettext
import random
from typing import assert_type

import pydantic
from hypothesis.strategies import SearchStrategy

import badam_satti as bs
from badam_satti import batch, bots, render, testing
from badam_satti.adapters import openspiel
from badam_satti.adapters import pydantic as fields

NAMES = ["Asha", "Ravi"]
seven = bs.Card.parse("7H")

# A stock to draw from.
assert list(bs.PRESETS.values())[17:19] == [bs.BADAM_SAAT, bs.CINQUILLO_STOCK]
tiny = bs.Variant(
    ranks=[6, 7, 8], min_players=2, max_players=3, on_pass=bs.OnPass.DRAW, hand_size=3
)
assert assert_type(tiny.hand_size, int | None) == 3
stock = [bs.Card.parse(code) for code in ("8H", "7S")]
lone = bs.CardSet.parse("6S")
first = bs.from_hands(tiny, [tiny.pack - lone - set(stock), lone], stock=stock)
assert assert_type(first.stock, tuple[bs.Card, ...]) == tuple(stock)
stuck = bs.apply_move(first, seven)
drew = bs.apply_move(stuck, bs.PASS)
turn = drew.history[-1]
assert assert_type(turn.drawn, bs.Card | None) == stock[0]
assert turn == bs.Turn(1, bs.PASS, drawn=stock[0])
assert assert_type((drew.stock_size, bs.view(drew, 0).stock_size), tuple[int, int]) == (1, 1)
assert bs.view(drew, 0).history[-1].drawn is None
assert bs.follow_move(bs.view(stuck, 1), bs.PASS, drawn=turn.drawn) == bs.view(drew, 1)
assert bs.to_dict(drew)["format"] == 3
end = bots.play_game(drew, [bots.heuristic_bot] * 2, seed=1)

# Keeping score at a table with real cards.
left = [bs.CardSet.parse(cards) for cards in ("AH", "", "2C")]
result = bs.score_hands(bs.RISTISEISKA_TOKEN, left, gone_out=[1], passes=[1, 0, 2], last_pass=0)
assert assert_type(result, bs.Score).points == (39, 0, 2)
series = bs.start_match(bs.RISTISEISKA_TOKEN, players=3, seed=7, games=3, totals={1: 5})
assert series == bs.start_match(bs.RISTISEISKA_TOKEN, players=3, seed=7, games=3, totals=[0, 5, 0])
board = assert_type(bs.add_score(bs.scoreboard(series), result), bs.Scoreboard)
board = bs.add_score(board, [0, 4, 9], adjust={0: 10})
assert (board.totals, board.scores[1].places) == ((49, 9, 11), (1, 2, 3))
line = board.scores[1].breakdown[2][0]
assert (line.source, line.points) == (bs.Source.WRITTEN_DOWN, 9)

# Codes and words.
codes = assert_type((bs.PASS.code, bs.Rank.KING.code, bs.Suit.HEARTS.symbol), tuple[str, str, str])
assert codes == ("pass", "K", "♥")
hint = assert_type(bots.explain(bs.view(first, 0), seven), bots.Advice)
assert assert_type(hint.opens, bs.CardSet) == bs.CardSet.parse("7C 7D 6H 8H 7S")
assert bots.Advice(hint.move, hint.tip, hint.message, opens=hint.opens).opens == hint.opens
refusal = bs.why_illegal(first, bs.PASS)
assert refusal is not None
errors: list[bs.BadamSattiError] = [bots.BotError("no", 1, 2, 3)]
try:
    bs.apply_move(first, bs.PASS)
except bs.IllegalMoveError as error:
    told = assert_type(error.text(language="hi"), str)
    errors.append(error)
assert told == refusal.text(language="hi")
slip = bots.Mistake(1, bs.Step.PLAY, seven, bs.PASS, bots.Estimate(0.1, 0.01))


def words(language: str | gettext.NullTranslations) -> list[str]:
    said = [
        seven.text(language=language),
        seven.suit.text(language=language),
        bs.PASS.text(language=language),
        turn.text(NAMES, past=True, language=language),
        line.text(language=language),
        hint.text(language=language),
        slip.text(language=language),
        bots.review(end).text(NAMES, language=language),
        bs.describe(tiny, language=language),
        render.text(drew, names=NAMES, language=language),
        render.svg(board, language=language),
        render.card_back(language=language),
        *(each.text(language=language) for each in errors),
    ]
    assert "properties" in bs.rules_schema(language=language)
    return assert_type(said, list[str])


assert assert_type(bs.LANGUAGES, tuple[str, ...])[:4] == ("en", "hi", "mr", "gu")
assert len({tuple(words(code)) for code in bs.LANGUAGES}) == len(bs.LANGUAGES)
assert words(gettext.NullTranslations())[0] == words("en")[0]


class Message(pydantic.BaseModel):
    card: fields.Card
    move: fields.Move
    rules: fields.Variant
    state: fields.State
    seen: fields.View
    result: fields.Score
    board: fields.Scoreboard
    told: fields.Effects
    refusal: fields.Refusal


sent = Message(
    card=seven,
    move=bs.PASS,
    rules=tiny,
    state=drew,
    seen=bs.view(drew, 1),
    result=result,
    board=board,
    told=bs.effects(stuck, drew),
    refusal=refusal,
)
got = Message.model_validate_json(sent.model_dump_json())
assert got == sent
assert_type((got.card, got.move, got.rules), tuple[bs.Card, bs.Move, bs.Variant])
assert_type((got.state, got.seen, got.result), tuple[bs.State, bs.View, bs.Score])
assert_type((got.board, got.told, got.refusal), tuple[bs.Scoreboard, bs.Effects, bs.Refusal])

spiel = openspiel.game(bs.Variant(opening=bs.Opening.LAID_OUT), starter=2).new_initial_state()
rng = random.Random(1)
while spiel.is_chance_node():
    spiel.apply_action(rng.choice(spiel.chance_outcomes())[0])
assert openspiel.from_spiel(spiel).starter == 2

many = batch.Games(bs.CLASSIC, players=4, size=3, seed=1, autoreset=False)
many.copy_from([0, 0, 2])
assert many.state(0) == many.state(1) != many.state(2)
assert many.hands().sum(axis=2).tolist() == [[13] * 4] * 3
while not many.done.all():
    many.step(many.choose(bots.heuristic_bot))
assert many.state(2).is_over

assert_type(testing.states(testing.variants(format=3)), SearchStrategy[bs.State])
print("1.2 still works")
