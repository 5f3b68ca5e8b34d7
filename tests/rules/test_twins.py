"""Nobody can see which twin is which, so nothing that a seat is shown may depend on it."""

import json
import random

import attrs
import pytest

import badam_satti as bs
from badam_satti import render
from tests.helpers import (
    RELEASED,
    card,
    cards,
    dealt_hands,
    follow,
    follow_from_the_deal,
    game,
    named_starter,
    play,
)
from tests.rules.examples import refused

SMALL = bs.Variant(two_packs=True, ranks=range(6, 10), min_players=2, forced_play=False)
RULES = [
    {"forced_play": True},
    {"pass_limit": 1, "end": bs.End.PLAY_OUT, "scoring": None},
    {"opening": bs.Opening.LAID_OUT},
    {"opening": bs.Opening.LAID_OUT, "pass_limit": 0},
    {"opening": bs.Opening.ANY_HOLDER, "sevens_first": True},
    {"opening": bs.Opening.AFTER_DEALER, "extra_turn": True, "forced_play": True},
]


def face(move):
    return move if move is bs.PASS else attrs.evolve(move, second_pack=False)


def two_games(rules, seed):
    """One game twice over, with twins exchanged in the deal. Each move names either twin."""
    rng, variant = random.Random(seed), attrs.evolve(SMALL, **rules)
    one = bs.deal(variant, players=2 + seed % 3, seed=seed)
    exchanged = {each for each in variant.pack if rng.random() < 0.5}
    hands = [[c.twin if face(c) in exchanged else c for c in hand] for hand in dealt_hands(one)]
    if seed % 2:  # as people list real cards
        hands = [list(map(face, hand)) for hand in hands]
    pair = one, bs.from_hands(variant, hands, starter=named_starter(one))
    yield pair
    while moves := bs.legal_moves(pair[0]):
        seat, move = rng.randrange(one.players), face(rng.choice(moves))
        holders = [s for s, size in enumerate(pair[0].hand_sizes) if size]
        if rng.random() < 0.06 and pair[0].table and seat in holders and len(holders) > 1:
            pair = [bs.resign(state, seat) for state in pair]
        else:
            names = [move] if move is bs.PASS else [move, move.twin]
            pair = [bs.apply_move(state, rng.choice(names)) for state in pair]
        yield pair


each_game = pytest.mark.parametrize(
    ("rules", "seed"),
    [(rules, 2 * at + more) for at, rules in enumerate(RULES) for more in (0, 1)],
    ids=str,
)


@each_game
def test_exchanging_twins_changes_nothing_that_anyone_sees(rules, seed):
    moments = list(two_games(rules, seed))
    assert moments[0][0] != moments[0][1]
    for number, (one, other) in enumerate(moments):
        before, seats = moments[max(0, number - 2)], [None, *range(one.players)]
        assert bs.legal_moves(one) == bs.legal_moves(other)
        assert bs.effects(before[0], one) == bs.effects(before[1], other)
        for seat in seats:
            assert bs.view(one, seat) == bs.view(other, seat)
            assert hash(bs.view(one, seat)) == hash(bs.view(other, seat))
        if number % 3 == 0:
            mover = bs.view(one, one.turn)
            assert bs.legal_moves(one) == bs.legal_moves(mover)
            for move in (*one.variant.pack, bs.PASS):
                refusal = bs.why_illegal(mover, face(move))
                assert bs.why_illegal(one, move) == bs.why_illegal(other, move) == refusal
        if number % 5 == 0:
            seen, also_seen = (bs.view(state, seats[number % len(seats)]) for state in (one, other))
            for show in (bs.dumps, bs.odds, render.text, render.svg):
                assert show(seen) == show(also_seen)


@each_game
def test_a_view_never_renames_a_card_and_can_be_followed_and_stored(rules, seed):
    states = [state for _, state in two_games(rules, seed)]
    assert bs.replay(states[-1]) == tuple(states)
    for seat in (None, *range(states[0].players)):
        seen = follow_from_the_deal(states[0], seat)
        assert seen == bs.view(states[0], seat)
        for state in states[1:]:
            before, seen = seen, follow(seen, state.history[-1])
            assert seen == bs.view(state, seat)
            turn, change = seen.history[-1], bs.effects(before, seen)
            assert seen.history[:-1] == before.history
            assert change.turns == (turn,)
            assert change.laid == turn.laid_down | {turn.move} - {bs.PASS}
            assert seen.laid_by[turn.seat] == before.laid_by[turn.seat] | change.laid
            assert seen.hand == before.hand - change.laid
            assert all(face(each) in seen.hand for each in seen.hand)
        assert bs.loads(bs.dumps(seen), bs.View) == seen
        for seen in (bs.view(state, seat) for state in states[::-9]):
            guess = bs.sample(seen, random.Random(1))
            assert bs.view(guess, seat) == seen
            assert bs.replay(guess)[-1] == guess


def test_each_seat_names_twins_by_what_it_knows():
    state = game(SMALL, "7Hb 8Hb 6C", "8H 9C", ..., moves="7H 8H 7H 8H - 6Hb", dealer=2)

    def told(position):
        return " ".join(turn.move.code for turn in position.history)

    assert told(state) == "7Hb 8H 7H 8Hb pass 6Hb"
    assert told(bs.view(state, None)) == "7H 8H 7Hb 8Hb pass 6H"
    assert told(bs.view(state, 0)) == "7H 8Hb 7Hb 8H pass 6H"
    assert told(bs.view(state, 1)) == "7H 8H 7Hb 8Hb pass 6H"
    assert told(bs.view(state, 2)) == "7Hb 8H 7H 8Hb pass 6Hb"
    assert bs.view(state, 0).rows[bs.Suit.HEARTS] == (card("6H"), card("7H"), card("8Hb"))
    assert bs.view(state, 0).second_rows[bs.Suit.HEARTS] == (card("7Hb"), card("8H"))


def test_the_second_twin_is_a_move_only_for_a_seat_that_holds_both():
    alone, both = (game(SMALL, hand, ..., dealer=1) for hand in ("7Hb 6C", "7H 7Hb"))
    assert bs.legal_moves(alone) == (card("7H"),)
    assert bs.view(alone, 0).hand == cards("7H 6C")
    assert bs.legal_moves(both) == (card("7H"), card("7Hb"))
    assert bs.view(play(both, "7H"), 0).hand == bs.view(play(both, "7Hb"), 0).hand == cards("7H")


def test_a_refused_move_names_what_the_mover_sees():
    state = game(SMALL, "8S 9Sb 6C", ..., moves="7H - 7S 8S")
    with pytest.raises(bs.IllegalMoveError) as caught:
        bs.apply_move(play(state, "- - 7C -"), card("8S"))
    assert caught.value.refusal.cards == cards("7S")
    assert card("7Sb") in state.hands[1]


def test_the_odds_of_a_face_are_those_of_its_unplayed_twin():
    chances = bs.odds(bs.view(game(SMALL, "6C", ..., moves="7H - 8H -"), None))
    assert chances[card("7H")] == chances.get(card("7H")) == chances[card("7Hb")]
    assert card("7H") in chances
    assert card("7H") not in list(chances)
    later = bs.odds(bs.view(game(SMALL, "6C", ..., moves="7H - 7H"), None))
    one_pack = bs.odds(bs.view(bs.deal(bs.CLASSIC, players=4, seed=7), None))
    for gone, missing in ((later, "7H"), (later, "7Hb"), (one_pack, "6Hb")):
        assert card(missing) not in gone
        with pytest.raises(KeyError):
            gone[card(missing)]


def stored_views():
    lines = (RELEASED / "1.3/positions.jsonl").read_text().splitlines()
    records = [json.loads(line)["record"] for line in lines]
    return [record for record in records if record["kind"] == "view" and record["format"] == 4]


def test_only_an_old_record_may_have_the_true_names():
    renamed = 0
    for old in stored_views()[::9]:
        new = bs.to_dict(bs.from_dict(old, bs.View))
        for key in old.keys() - {"format", "variant"}:
            if old[key] != new[key]:
                renamed += 1
                with refused("does not follow"):
                    bs.from_dict(new | {key: old[key]}, bs.View)
                with refused("does not follow"):
                    bs.from_dict(old | {key: new[key]}, bs.View)
    assert renamed > 10
