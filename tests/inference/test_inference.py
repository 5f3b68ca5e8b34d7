import operator
import pickle
import random
from collections import Counter
from contextlib import suppress
from itertools import combinations

import attrs
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import badam_satti as bs
from badam_satti import adapters, render
from badam_satti._inference import cases, counting, moving_cards
from badam_satti._model.cards import card_set
from badam_satti._rules.internals import known_lacks
from badam_satti.testing import states, variants
from tests.helpers import (
    ALL_MOVES,
    any_states,
    card,
    cards,
    face_down_states,
    finish,
    finished,
    follow,
    follow_from_the_deal,
    game,
)
from tests.inference.brute_force import (
    assert_exact_odds,
    assert_samples_fit,
    assert_uniform,
    every_fitting_state,
)
from tests.words.pseudo import PSEUDO, english_in


@st.composite
def small_views(draw):
    """Views with few enough unseen cards to try every deal."""
    rules = variants(max_ranks=5, two_packs=False).filter(lambda v: v.on_pass is bs.OnPass.NOTHING)
    end = draw(states(rules, over=True, resignations=draw(st.booleans())))
    seat = draw(st.sampled_from([None, *range(end.players)]))
    most = 7 if end.players <= 3 else 5
    views = [bs.view(state, seat) for state in bs.replay(end)]
    small = [v for v in views if sum(v.hand_sizes) - len(v.hand) <= most]
    assume(small)
    return draw(st.sampled_from(small[:4]))


@given(small_views())
def test_odds_and_samples_match_brute_force(seen):
    fitting = every_fitting_state(seen)
    assert_exact_odds(seen, fitting)
    assert_samples_fit(seen, fitting)


@given(small_views())
def test_following_accepts_just_the_moves_that_some_deal_allows(seen):
    assume(not seen.is_over)
    after = {
        bs.view(bs.apply_move(state, move), seen.seat)
        for state in every_fitting_state(seen)
        for move in bs.legal_moves(state)
    }
    possible = {(view.history[-1].move, view.history[-1].laid_down): view for view in after}
    unseen = list(seen.variant.pack - seen.table - seen.hand)
    shown = [bs.CardSet(hand) for hand in combinations(unseen, seen.hand_sizes[seen.turn])]
    tries = [(move, bs.CardSet()) for move in ALL_MOVES] + [(bs.PASS, hand) for hand in shown]
    for move, laid_down in tries:
        if seen.turn == seen.seat and move is bs.PASS and (move, seen.hand) in possible:
            continue
        try:
            followed = bs.follow_move(seen, move, laid_down=laid_down)
        except bs.BadamSattiError:
            followed = None
        assert followed == possible.get((move, laid_down))


def tiny(ranks=(6, 7, 8), **rules):
    return bs.Variant(ranks=ranks, max_players=4, **rules)


GIFTS, DISCARDS = bs.OnPass.GIFT, bs.OnPass.DISCARD
TELLING_POSITIONS = {
    "gifts": (
        game(
            tiny([7, 8, 9], on_pass=GIFTS),
            "7H 7C 7D 7S",
            "8C 9D",
            "9C 8D",
            ...,
            moves="7H - 7S - 8C",
        ),
        3,
    ),
    "discards": (
        game(
            tiny([7, 8], on_pass=DISCARDS, end=bs.End.PLAY_OUT),
            *("7H 7C 7D", "8C 8D 8S", ...),
            moves="7H - 8C 7S",
        ),
        None,
    ),
    "forced passes": (game(tiny(), "7H 7S 7D 6C", "8C 6D", "7C 8H 6S", ..., moves="7H - 7C 6H"), 0),
    "two stuck seats": (
        game(tiny(), "7H 7S 7C 7D", "8C 8D", "6C 6D", ..., moves="7H - - 6H 7S -"),
        None,
    ),
    "any holder": (
        game(tiny([7, 8], opening=bs.Opening.ANY_HOLDER), "7H 8H", "7S 8S", "8C", ...),
        0,
    ),
    "sevens first": (
        game(tiny(sevens_first=True), "7H 6C 6D 6S", "8H 8C 8D", ..., "7S 8S", moves="7H 8H"),
        0,
    ),
}


@pytest.mark.parametrize("name", TELLING_POSITIONS)
def test_samples_are_uniform(name):
    assert_uniform(bs.view(*TELLING_POSITIONS[name]))


@given(any_states(), st.integers(-1, 1))
def test_a_sample_is_a_whole_game_with_the_same_view(state, seat):
    seen = bs.view(state, None if seat < 0 else seat)
    drawn = bs.sample(seen, random.Random(0))
    assert bs.view(drawn, seen.seat) == seen
    assert bs.loads(bs.dumps(drawn)) == drawn == bs.replay(drawn)[-1]
    chances = bs.odds(seen)
    for holds, hand in zip(chances.holds, state.hands, strict=True):
        assert Counter(map(str, holds)) <= Counter(map(str, hand))  # a view renames twins
    assert [sum(seats) for seats in zip(*chances.values(), strict=True)] == pytest.approx(
        seen.hand_sizes if chances else []
    )


@pytest.mark.parametrize(("forced_play", "lacks"), [(True, "7C 7D 6H 8H 7S"), (False, "")])
def test_only_a_forced_pass_shows_anything(forced_play, lacks):
    state = game(bs.Variant(forced_play=forced_play), "7H 2C", "3C", ..., moves="7H -")
    chances = bs.odds(bs.view(state, None))
    assert chances.lacks[1] == cards(lacks)
    assert card("7H") not in chances


def test_a_full_table_of_52_is_counted_quickly():
    for state in bs.replay(finished(bs.Variant(max_players=52, end=bs.End.PLAY_OUT), 52))[:120:30]:
        assert sum(bs.odds(bs.view(state, None))[card("KS")]) == pytest.approx(1)


@given(any_states(), st.integers(-1, 1))
def test_following_a_game_gives_its_views(state, seat):
    seat = None if seat < 0 else seat
    start, *steps = bs.replay(state)[:40]
    seen = follow_from_the_deal(state, seat)
    assert seen == bs.view(start, seat)
    for turn, step in zip(bs.view(state, seat).history, steps, strict=False):
        seen = follow(seen, turn)
        assert seen == bs.view(step, seat)


@pytest.mark.parametrize("variant", [bs.FAN_TAN, bs.SHICHINARABE, bs.CHEETTUKALI], ids=str)
def test_following_works_out_what_it_can(variant):
    state = bs.deal(variant, players=5, seed=3, dealer=2)
    seat = state.starter
    hand = state.hands[seat] | state.laid_out[seat]
    laid_out = state.laid_out if state.table else None
    seen = bs.follow_deal(variant, players=5, seat=seat, hand=hand, dealer=2, laid_out=laid_out)
    assert seen == bs.view(state, seat)


@pytest.mark.parametrize("on_pass", [bs.OnPass.NOTHING, GIFTS])
@pytest.mark.parametrize("starter", range(3))
@pytest.mark.parametrize("seat", [0, 1, None])
def test_any_seat_may_start_once_the_sevens_are_laid_out(on_pass, starter, seat):
    rules = tiny([7, 8, 9], opening=bs.Opening.LAID_OUT, on_pass=on_pass)
    end = finish(game(rules, "7H 7C 9C 9D", "7D 8C 8D 9H", ..., starter=starter))
    seen = follow_from_the_deal(end, seat)
    assert seen.turn == starter
    assert_exact_odds(seen, every_fitting_state(seen))
    for number, turn in enumerate(bs.view(end, seat).history):
        seen = follow(seen, turn)
        assert bs.view(bs.loads(bs.dumps(bs.sample(seen, random.Random(1)))), seat) == seen
        if number == 2:
            assert_exact_odds(seen, every_fitting_state(seen))
    assert bs.loads(bs.dumps(seen), kind=bs.View) == seen == bs.view(end, seat)


def test_your_own_elimination_needs_no_laid_down():
    state = game(bs.Variant(pass_limit=0), "7H 2C", "KS QS", ..., moves="7H")
    assert bs.follow_move(bs.view(state, 1), bs.PASS) == bs.view(bs.apply_move(state, bs.PASS), 1)


def test_samples_are_uniform_when_the_starter_may_hold_any_of_the_leads():
    seen = bs.view(game(tiny([7], opening=bs.Opening.ANY_HOLDER), "7C 7D", "7H", "7S"), 0)
    rng = random.Random(1)
    counts = Counter(bs.sample(seen, rng).hands[1] for _ in range(200))
    assert 80 < counts[cards("7H")] < 120


@st.composite
def face_down_views(draw):
    """Views that have missed a card, of packs small enough to try every deal and choice."""
    on_pass = draw(st.sampled_from([GIFTS, GIFTS, DISCARDS]))
    players, ranks = draw(st.sampled_from([(3, [7, 8]), (4, [7, 8]), (5, [7, 8]), (3, [7, 8, 9])]))
    variant = bs.Variant(
        ranks=ranks,
        max_players=5,
        on_pass=on_pass,
        end=bs.End.PLAY_OUT,
        opening=draw(st.sampled_from(bs.Opening)),
        sevens_first=draw(st.booleans()),
        extra_turn=draw(st.booleans()),
        wrap=draw(st.sampled_from(bs.Wrap)),
    )
    seat = draw(st.sampled_from([0, 1, None][: 3 if (players, len(ranks)) == (3, 2) else 2]))
    first, leaves = draw(st.integers(0, 10**6)), draw(st.integers(0, 30))
    for seed in range(first, first + 50):
        state, rng = bs.deal(variant, players=players, seed=seed), random.Random(seed)
        while moves := bs.legal_moves(state):
            state = bs.apply_move(state, rng.choice(moves))
            if len(state.history) == leaves:
                with suppress(bs.IllegalMoveError):
                    state = bs.resign(state, 2)
        views = [bs.view(each, seat) for each in bs.replay(state)[:-1]]
        if found := [v for v in views if 0 < sum(turn.hidden for turn in v.history) <= 3]:
            return rng.choice(found)
    return assume(False)


@given(face_down_views())
@settings(max_examples=settings.default.max_examples // 3)
def test_face_down_odds_samples_and_following_match_brute_force(seen):
    fitting = every_fitting_state(seen)
    assert_exact_odds(seen, fitting)
    assert_samples_fit(seen, fitting)
    after = {
        bs.view(bs.apply_move(s, move), seen.seat) for s in fitting for move in bs.legal_moves(s)
    }
    possible = {view.history[-1].move: view for view in after}
    for move in (*seen.variant.pack, bs.PASS):
        try:
            followed = bs.follow_move(seen, move)
        except bs.BadamSattiError:
            followed = None
        assert followed == possible.get(move)


@given(face_down_states(), st.integers(-1, 1))
@settings(max_examples=settings.default.max_examples // 2)
def test_nobody_can_tell_a_game_from_another_that_differs_in_cards_they_did_not_see(state, seat):
    seat = None if seat < 0 else seat
    twin = bs.sample(bs.view(state, seat), random.Random(0))
    assert bs.loads(bs.dumps(twin)) == twin

    def all_it_is_told(state):
        seen, start = bs.view(state, seat), bs.replay(state)[0]
        told = [seen, hash(seen), bs.dumps(seen), repr(seen), render.svg(seen), render.text(seen)]
        told += [pickle.dumps(bs.view(bs.loads(bs.dumps(state)), seat)), adapters.observation(seen)]
        told += [bs.effects(start, state), bs.effects(bs.view(start, seat), seen), bs.odds(seen)]
        asker = seen if seat is None else state
        return told + [bs.why_illegal(asker, move, seat=seat) for move in ALL_MOVES]

    assert all_it_is_told(twin) == all_it_is_told(state)


def tangled_view():
    return bs.view(bs.replay(finished(bs.SJUAN, players=7, seed=3))[45], None)


def test_a_count_cut_short_says_so_and_stays_close_and_sound(monkeypatch):
    seen = tangled_view()
    monkeypatch.setattr(moving_cards, "_CASES_TIMES_PLAYERS", 10**6)
    counting.count_for.cache_clear()
    whole = bs.odds(seen)
    monkeypatch.setattr(moving_cards, "_CASES_TIMES_PLAYERS", 7 * 150)
    counting.count_for.cache_clear()
    rough = bs.odds(seen)
    assert (whole.exact, rough.exact) == (True, False)
    assert rough != whole
    for each in whole:
        assert rough[each] == pytest.approx(whole[each], abs=0.1)
        assert sum(rough[each]) == pytest.approx(1)
    assert all(map(operator.le, rough.holds + rough.lacks, whole.holds + whole.lacks))
    drawn = bs.sample(seen, random.Random(1))
    assert bs.view(bs.loads(bs.dumps(drawn)), None) == seen
    counting.count_for.cache_clear()


def test_a_count_that_loses_every_case_tries_harder_up_to_a_limit(monkeypatch):
    seen, thinned = tangled_view(), moving_cards.cases_to_keep
    monkeypatch.setattr(moving_cards, "_CASES_TIMES_PLAYERS", 7)
    monkeypatch.setattr(
        moving_cards, "cases_to_keep", lambda c, most, r: thinned(c, most, r) if most > 4 else {}
    )
    counting.count_for.cache_clear()
    assert bs.view(bs.loads(bs.dumps(bs.sample(seen, random.Random(1)))), None) == seen
    monkeypatch.setattr(cases, "MOST_CASES", 4)
    counting.count_for.cache_clear()
    with pytest.raises(bs.BadamSattiError, match="too many hidden cards"):
        bs.odds(seen)


@pytest.mark.parametrize(
    ("variant", "players", "moves", "hand"),
    [
        (bs.CLASSIC, 4, 12, "8C KC 3D 4D JD 2H 5H 8S 9S JS"),
        (bs.PAI_QI, 4, 30, "9C JC 4D QD 2H 2S"),
        (bs.RISTISEISKA, 5, 40, "AC 3C AD 3D 2H 3H 10H QH 2S"),
        (bs.SJUAN, 7, 45, "AC AH 2S"),
    ],
    ids=["classic", "pai-qi", "ristiseiska", "sjuan"],
)
def test_a_generator_gives_the_same_sample_on_every_python(variant, players, moves, hand):
    seen = bs.view(bs.replay(finished(variant, players, seed=3))[moves], 0)
    assert bs.sample(seen, random.Random(1)).hands[1] == cards(hand)


def test_a_move_that_no_deal_allows_is_refused_in_the_players_language():
    seen = bs.view(game(tiny([7, 8]), "7H 8C", "7S 8S 8D", ..., moves="7H"), 0)
    for view, move in (seen, card("8C")), (bs.follow_move(seen, card("7S")), bs.PASS):
        with pytest.raises(bs.IllegalMoveError) as caught:
            bs.follow_move(view, move)
        refusal = bs.loads(bs.dumps(caught.value.refusal), kind=bs.Refusal)
        assert refusal.reason is bs.Reason.IMPOSSIBLE
        assert english_in(refusal.text())
        assert not english_in(refusal.text(language=PSEUDO))


def test_odds_act_as_any_mapping_does():
    chances = bs.odds(bs.view(game(bs.CLASSIC, "7H 2C", "3C", ..., moves="7H"), 0))
    assert chances == dict(chances) != {}
    assert len({chances, pickle.loads(pickle.dumps(chances))}) == 1
    assert (bs.PASS in chances, "8H" in chances, chances.get(bs.PASS, 5)) == (False, False, 5)
    assert (chances.get(card("7H")), chances.get(card("2C"))) == (None, (1, 0, 0))


@pytest.mark.parametrize("seed", range(12))
def test_odds_after_many_gifts_add_up_by_card_and_by_seat(seed):
    rules = attrs.evolve(bs.SJUAN, ranks=range(4, 11), sevens_first=seed % 2 == 1)
    for state in bs.replay(finished(rules, players=4, seed=seed))[4:-1:2]:
        chances = bs.odds(bs.view(state, [0, 1, None][seed % 3]))
        assert [sum(seats) for seats in chances.values()] == pytest.approx([1] * len(chances))
        assert list(map(sum, zip(*chances.values(), strict=True))) == pytest.approx(
            state.hand_sizes
        )
        assert all(chances[each][s] for s, hand in enumerate(state.hands) for each in hand)


@pytest.mark.parametrize("seed", range(24))
def test_samples_after_many_gifts_replay_to_the_same_view(seed):
    rules = attrs.evolve(bs.SJUAN, ranks=range(4, 11), sevens_first=seed % 2 == 1)
    rng = random.Random(seed)
    for state in bs.replay(finished(rules, players=4, seed=seed))[2:-1]:
        seen = bs.view(state, [0, 1, None][seed % 3])
        for _ in range(2):
            assert bs.view(bs.loads(bs.dumps(bs.sample(seen, rng))), seen.seat) == seen


def test_odds_follow_a_card_that_is_given_more_than_once():
    rules = tiny([7, 8, 9], on_pass=GIFTS, end=bs.End.PLAY_OUT)
    hands = "8D 7S 9S", "7D 7H 9H", "8C 9D 8S", ...
    seen = bs.view(game(rules, *hands, moves="7H - 7D 7C 7S - 9S 8C 8H - 9C 9H 7D 8D - 9C"), 0)
    assert_exact_odds(seen, every_fitting_state(seen))


@pytest.mark.parametrize(("seed", "moves"), [(14, 56), (26, 70)])
def test_cards_that_share_only_their_next_clue_are_kept_apart(seed, moves):
    rules = bs.Variant(on_pass=GIFTS, end=bs.End.PLAY_OUT)
    seen, rng = bs.view(bs.replay(finished(rules, 4, seed))[moves], 0), random.Random(1)
    for _ in range(60):
        assert bs.view(bs.loads(bs.dumps(bs.sample(seen, rng))), 0) == seen


def test_a_count_cut_short_is_sure_only_of_what_was_seen_and_repeats_itself(monkeypatch):
    state = bs.replay(finished(bs.SJUAN, players=7, seed=3))[45]
    seen, five = bs.view(state, 0), bs.view(bs.replay(finished(bs.SJUAN, 5, 3))[45], None)
    monkeypatch.setattr(moving_cards, "_CASES_TIMES_PLAYERS", 7 * 3)
    twice = []
    for _ in range(2):
        counting.count_for.cache_clear()
        twice.append(bs.odds(seen))
    rough, again = twice
    assert (rough, rough.exact, bs.odds(five).exact) == (again, False, True)
    assert list(rough.holds) == [seen.hand] + [set()] * 6
    shown = [card_set(lacks) | seen.hand for lacks in known_lacks(seen)]
    assert list(rough.lacks[1:]) == shown[1:]
    counting.count_for.cache_clear()


def test_thinning_keeps_about_as_many_cases_as_asked_and_their_weight():
    ways = {case: 1 + case % 50 for case in range(20_000)}
    kept = cases.cases_to_keep(ways, 2000, random.Random(1))
    assert 1700 < len(kept) < 2100
    assert sum(ways[case] * times for case, times in kept.items()) == pytest.approx(
        510_000, rel=0.05
    )
