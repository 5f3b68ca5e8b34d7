"""Every claim of a hint is checked against the real game, through the public rules alone."""

import pickle
import random
import re
from collections import Counter

import attrs
import pytest
from hypothesis import given, settings

import badam_satti as bs
from badam_satti import bots
from tests.bots.conftest import face, mover, two_pack_states, with_two_packs
from tests.helpers import any_states, card, cards, finished, game
from tests.words.pseudo import PSEUDO, english_in


def faces(cards):
    return set(map(face, cards))


def room(state, card):
    """How many copies of a card could be laid now, one after the other, by anyone."""
    table, copies = state.table, state.variant.pack & {card, card.twin}
    while fitting := bs.playable_cards(state.variant, table, copies - table, resigned=True):
        table |= {min(fitting)}
    return len(table - state.table)


class Case:
    """One move in one game, with what really comes of it. A hint names faces."""

    def __init__(self, state, move):
        self.state, self.move, self.after = state, move, bs.apply_move(state, move)
        self.seat, self.hand = state.turn, state.hands[state.turn]
        self.fitting = self.hand & state.open_cards
        self.legal = set(bs.legal_moves(state)) - {bs.PASS}
        self.opened = bs.effects(state, self.after).opened

    def second_places(self):
        """The faces of which one copy could be laid before the move, and two after it."""
        suit = {face(each) for each in self.state.variant.pack if each.suit is self.move.suit}
        return {each for each in suit if (room(self.state, each), room(self.after, each)) == (1, 2)}

    def playable(self, without=frozenset(), suit=None):
        """The cards of the move's suit that some order of play reaches, without these cards."""
        state, never = self.state, self.state.discards[self.seat] | without
        suit = bs.CardSet(
            each for each in state.variant.pack if each.suit is (suit or self.move.suit)
        )
        found, tables = set(), {state.table}
        while tables:
            table = tables.pop()
            for each in (
                bs.playable_cards(state.variant, table, suit - table, resigned=True) - never
            ):
                found.add(each)
                tables.add(table | {each})
        return found

    def own_beyond(self, near):
        ranks = self.state.variant.ranks
        start, at = ranks.index(self.state.variant.start_rank), ranks.index(near.rank)
        beyond = ranks[at + 1 :] * (at >= start) + ranks[:at] * (at <= start)
        return faces(self.hand) & {bs.Card(rank, near.suit) for rank in beyond}

    def holds_beyond(self, kept):
        if self.state.variant.two_packs:
            return self.own_beyond(kept)
        waiting = self.playable(suit=kept.suit) - self.playable({kept}, kept.suit) - {kept}
        return self.own_beyond(kept) or self.hand & waiting

    def leads_to(self):
        if not self.state.variant.two_packs:
            return (self.hand - self.fitting) & self.playable(self.state.open_cards - {self.move})
        # The last of our copies needs as many rows as there will then be copies on the table.
        down, held = (Counter(map(face, cards)) for cards in (self.state.table, self.hand))
        waiting = self.own_beyond(self.move) - faces(self.fitting)
        return {each for each in waiting if down[each] + held[each] > down[face(self.move)]}

    def lost(self):
        return set(self.hand - {self.move}) & self.playable() - self.playable({self.move})

    def waits_for(self):
        others = self.playable() - set(self.hand)
        return sum(self.move not in self.playable({other}) for other in others)

    def another_is_still_stuck(self):
        others = [hand for seat, hand in enumerate(self.state.hands) if seat != self.seat]
        return any(hand and not hand & (self.state.open_cards | self.opened) for hand in others)

    def makes(self, step, named):
        return self.state.step is step and named == {face(self.move)}


CLAIMS = {
    "Play CARDS": lambda case, named: case.makes(bs.Step.PLAY, named),
    "Discard CARDS": lambda case, named: case.makes(bs.Step.DISCARD, named),
    "Give CARDS": lambda case, named: case.makes(bs.Step.GIVE, named),
    "Pass": lambda case: case.move is bs.PASS,
    "It is your last card": lambda case: case.seat in case.after.gone_out,
    "It is your only card that fits": lambda case: (
        list(map(face, case.fitting)) == [face(case.move)]
    ),
    "You have two of this card, and none of your other cards fits": lambda case: (
        case.fitting == {case.move, case.move.twin}
    ),
    "It starts a row, so you must play it before your other cards": lambda case: (
        faces(case.legal) == {face(case.move)} and case.move.rank == case.state.variant.start_rank
    ),
    "It opens no new card": lambda case: not case.opened and not case.second_places(),
    "It makes room for CARDS in the second row": lambda case, named: named == case.second_places(),
    "It opens CARDS": lambda case, named: named == faces(case.opened),
    "This move leads towards your CARDS": lambda case, named: named <= case.leads_to(),
    "You keep back CARDS, and you hold no card beyond (?:it|them)": lambda case, named: (
        named <= faces(case.legal) - {face(case.move)} and not any(map(case.holds_beyond, named))
    ),
    "Another player is stuck, and this card opens nothing for them": Case.another_is_still_stuck,
    "None of your cards fits": lambda case: not case.fitting,
    "You keep CARDS for a later turn": lambda case, named: (
        named == faces(case.legal) and named <= faces(case.after.hands[case.seat])
    ),
    "This is an extra turn, so the pass costs nothing": lambda case: (
        case.after.history[-1].extra
        and (case.after.hands, case.after.step) == (case.state.hands, bs.Step.PLAY)
        and case.after.passes_left == case.state.passes_left
    ),
    "You have no passes left, so this pass takes you out of the game": lambda case: (
        case.seat in case.after.eliminated
    ),
    "You must then discard a card": lambda case: case.after.step is bs.Step.DISCARD,
    "Another player will then give you a card": lambda case: (
        case.after.receiver == case.seat != case.after.turn
    ),
    "You will then be blocked": lambda case: case.after.blocked == case.seat,
    "You will then draw a card": lambda case: case.after.history[-1].drawn,
    "It costs NUMBER points?": lambda case, n: (
        n == case.state.variant.scheme.values[case.move.rank - 1]
    ),
    "It can never be played, because of a card that you discarded earlier": lambda case: (
        case.move not in case.playable() and case.state.discards[case.seat]
    ),
    "After that, your CARDS can never be played": lambda case, named: named == case.lost(),
    "None of your other cards needs it": lambda case: not case.lost(),
    "It must wait for NUMBER cards? that you do not hold": lambda case, n: n == case.waits_for(),
    "You will have NUMBER cards? left": lambda case, n: n == case.after.hand_sizes[case.seat],
}


def check(state, advice):
    """Check each sentence of a hint, and return the claims that it made."""
    case, made = Case(state, advice.move), set()
    assert advice.opens == bs.effects(mover(state), bs.view(case.after, case.seat)).opened
    for sentence in advice.message.removesuffix(".").split(". "):
        for claim, holds in CLAIMS.items():
            pattern = claim.replace("CARDS", r"((?:\w+[♣♦♥♠](?:, | and )?)+)")
            if found := re.fullmatch(pattern.replace("NUMBER", r"(-?\d+)"), sentence):
                read = int if "NUMBER" in claim else lambda text: cards(text.replace(" and", ","))
                assert holds(case, *map(read, found.groups())), sentence
                made.add(claim)
                break
        else:
            pytest.fail(f"no check for {sentence!r}")
    return made


def hints(state):
    seen = mover(state)
    explained = [bots.explain(seen, move) for move in bs.legal_moves(state)]
    return [*explained, bots.advise(seen, random.Random(1))]


@given(any_states(over=False) | two_pack_states(over=False))
@settings(max_examples=200)
def test_every_claim_is_true_under_any_rules(state):
    for advice in hints(state):
        assert check(state, advice)


@given(two_pack_states(over=True))
@settings(max_examples=12)
def test_every_claim_is_true_all_through_a_game_with_two_packs(end):
    for state in bs.replay(end)[:-1]:
        for advice in hints(state):
            assert check(state, advice)


@pytest.mark.slow
def test_whole_games_make_every_claim_truly_and_in_any_language():
    wraps = [
        attrs.evolve(variant, wrap=wrap, ranks=range(4, 11))
        for variant in (bs.CLASSIC, bs.PAI_QI, bs.SJUAN, bs.SHICHINARABE)
        for wrap in (bs.Wrap.LINK, bs.Wrap.TUNNEL)
    ]
    orders = [bs.Variant(build_order=order, ranks=range(4, 11)) for order in bs.BuildOrder]
    two_packs = map(with_two_packs, [bs.SHORT, bs.KARTENDOMINO, bs.Variant(ranks=range(6, 9))])
    made = set()
    for variant in (*bs.PRESETS.values(), *wraps, *orders, *two_packs):
        for state in bs.replay(finished(variant))[:-1]:
            for advice in hints(state):
                made |= check(state, advice)
                assert not english_in(advice.text(language=PSEUDO))
                assert advice.text() == advice.message
    assert made == set(CLAIMS)


LOW = "7H 6H 5H 4H 3H 2H"


@pytest.mark.parametrize(
    ("state", "move", "tip", "message"),
    [
        (
            game(bs.CLASSIC, "7H 2C", "6H 8H JH", ..., moves="7H"),
            "8H",
            bots.Tip.SIT_ON_SIX_OR_EIGHT,
            "Play 8♥. You keep back 6♥, and you hold no card beyond it. "
            "This move leads towards your J♥.",
        ),
        (
            game(bs.CLASSIC, "7H 2C", "6H 8H JH", ..., moves="7H"),
            "6H",
            None,
            "Play 6♥. It opens 5♥.",
        ),
        (
            game(
                bs.Variant(several_cards=True, wrap=bs.Wrap.LINK),
                f"{LOW} AH 7S",
                "2C",
                ...,
                moves=LOW,
            ),
            "AH",
            None,
            "Play A♥. It opens K♥.",
        ),
        (
            game(bs.Variant(several_cards=True), f"{LOW} AH 7S", "2C", ..., moves=LOW),
            "AH",
            bots.Tip.SHED_ENDS,
            "Play A♥. It opens no new card.",
        ),
        (
            game(bs.SATTE_PE_SATTA, "7H 2C", "6H 7S", ..., moves="7H"),
            "7S",
            None,
            "Play 7♠. It starts a row, so you must play it before your other cards.",
        ),
        (
            game(bs.Variant(forced_play=False), "7H 2C", "8H KS", ..., moves="7H"),
            "pass",
            bots.Tip.SIT_ON_SIX_OR_EIGHT,
            "Pass. You keep back 8♥, and you hold no card beyond it.",
        ),
        (
            game(bs.KARTENDOMINO, "JC QC KC 7S", "8S", ..., moves="JC"),
            "pass",
            None,
            "Pass. You keep Q♣ for a later turn. This is an extra turn, so the pass costs nothing.",
        ),
        (
            game(bs.PAI_QI, "7S 2C", "KH AD 9H", ..., moves="7S -"),
            "9H",
            None,
            "Discard 9♥. It costs 9 points. After that, your K♥ can never be played.",
        ),
        (
            game(bs.SJUAN, "7H 8H 5H KS", "2C", ..., moves="7H -"),
            "KS",
            None,
            "Give K♠. It must wait for 6 cards that you do not hold.",
        ),
    ],
)
def test_what_a_hint_says(state, move, tip, message):
    move = bs.parse_move(move)
    hint = bots.explain(mover(state), move)
    assert (hint.move, hint.tip, hint.message) == (move, tip, message)


@pytest.mark.parametrize(("hand", "gate"), [("8H 5H 7S", "8H"), ("6H 9H 7S", "6H")])
def test_no_tip_keeps_back_a_card_that_an_own_card_on_the_other_side_waits_for(hand, gate):
    rules = bs.Variant(build_order=bs.BuildOrder.BOTH_FIRST)
    state = game(rules, "7H 2C", hand, ..., moves="7H")
    assert bots.advise(mover(state), random.Random(1)).move == card(gate)
    assert bots.explain(mover(state), card("7S")).message == "Play 7♠. It opens 6♠ and 8♠."


def test_explain_refuses_what_is_no_legal_move():
    state = game(bs.CLASSIC, "7H 2C", "8H", ...)
    with pytest.raises(bs.IllegalMoveError) as caught:
        bots.explain(mover(state), card("2C"))
    assert caught.value.refusal.reason is bs.Reason.MUST_OPEN
    with pytest.raises(bs.BadamSattiError, match="not your turn"):
        bots.explain(bs.view(state, 1), card("8H"))
    with pytest.raises(TypeError, match="a Card or PASS"):
        bots.explain(mover(state), "7H")
    with pytest.raises(TypeError, match="must be a View"):
        bots.explain(state, card("7H"))


def test_advice_is_a_value_that_only_the_library_makes():
    ours = bots.explain(mover(game(bs.CLASSIC, "7H 2C", "8H", ...)), card("7H"))
    copy = pickle.loads(pickle.dumps(ours))
    assert (copy, hash(copy)) == (ours, hash(ours))
    assert copy.text(language="hi") == ours.text(language="hi") != ours.message
    with pytest.raises(TypeError):
        bots.Advice(bs.PASS, None, "Wait.")


def test_the_tips_must_come_in_an_order():
    seen = mover(game(bs.CLASSIC, "7H 2C", "8H", ...))
    with pytest.raises(TypeError, match="tips must be a list"):
        bots.advise(seen, random.Random(1), tips=set(bots.Tip))


@pytest.mark.parametrize("name", bs.PRESETS)
def test_a_review_leaves_no_english(name):
    end = finished(bs.PRESETS[name])
    assert not english_in(bots.review(end).text(language=PSEUDO))
    assert not english_in(bots.Review(end.names, (), ()).text(language=PSEUDO))


@pytest.mark.parametrize(
    ("step", "move", "better", "words"),
    [
        (bs.Step.PLAY, "6H", "8H", "playing 8♥ was better than playing 6♥"),
        (bs.Step.PLAY, "6H", "pass", "passing was better than playing 6♥"),
        (bs.Step.PLAY, "pass", "8H", "playing 8♥ was better than passing"),
        (bs.Step.DISCARD, "6H", "8H", "discarding 8♥ was better than discarding 6♥"),
        (bs.Step.GIVE, "6H", "8H", "giving 8♥ was better than giving 6♥"),
    ],
)
def test_a_mistake_in_words(step, move, better, words):
    loss = bots.Estimate(0.124, 0.031)
    mistake = bots.Mistake(9, step, bs.parse_move(move), bs.parse_move(better), loss)
    assert str(mistake) == f"Move 9: {words}. It wins about 12 more games in 100 (± 4)."
    assert not english_in(mistake.text(language=PSEUDO))
    in_points = attrs.evolve(mistake, loss=bots.Estimate(2.44, 0.71), aim=bots.Aim.POINTS)
    assert str(in_points) == (
        f"Move 9: {words}. It is about 2.4 points better, compared with the other players (± 0.8)."
    )
    assert not english_in(in_points.text(language=PSEUDO))
