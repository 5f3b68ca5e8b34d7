"""Short ways to set up the positions that tests talk about."""

import random
from pathlib import Path

import attrs
from hypothesis import strategies as st

import badam_satti as bs
from badam_satti.testing import states, variants

RELEASED = Path(__file__).parent / "released"
card = bs.Card.parse
cards = bs.CardSet.parse
ALL_MOVES = (*bs.CLASSIC.pack, bs.PASS)


def game(variant, *hands, moves="", **options):
    """Start from these hands, of which one may be `...` for the rest of the pack, and play."""
    options["stock"] = [card(name) for name in options.get("stock", "").split()]
    named = cards(" ".join(hand for hand in hands if hand is not ...)) | set(options["stock"])
    dealt = [variant.pack - named if hand is ... else cards(hand) for hand in hands]
    return play(bs.from_hands(variant, dealt, **options), moves)


def play(state, moves):
    """Cards, `-` for a pass, and `!2` for seat 2 resigning."""
    for move in moves.split():
        if move[0] == "!":
            state = bs.resign(state, int(move[1:]))
        else:
            state = bs.apply_move(state, bs.PASS if move == "-" else card(move))
    return state


def repeat(state, turn):
    if turn.resigned:
        return bs.resign(state, turn.seat)
    return bs.apply_move(state, turn.move, seat=turn.seat)


def follow(seen, turn):
    return bs.follow_move(
        seen,
        turn.move,
        seat=turn.seat,
        laid_down=turn.laid_down,
        resigned=turn.resigned,
        drawn=turn.drawn,
    )


def any_states(*, max_ranks=13, over=None):
    """Games under every rule there is, with resignations."""
    return states(variants(max_ranks=max_ranks), over=over, resignations=True)


def face_up_states():
    """Games with one pack, in which no card moves face down."""
    return states(variants(two_packs=False).filter(lambda v: v.on_pass is bs.OnPass.NOTHING))


def face_down_states(*, max_ranks=13, over=None):
    def with_cost(variant, on_pass):
        rules = {"forced_play": True, "pass_limit": None, "end": bs.End.PLAY_OUT, "scoring": None}
        return attrs.evolve(variant, on_pass=on_pass, hand_size=None, two_packs=False, **rules)

    costs = st.sampled_from([bs.OnPass.GIFT, bs.OnPass.GIFT, bs.OnPass.DISCARD])
    rules = st.builds(with_cost, variants(max_ranks=max_ranks), costs)
    return states(rules, over=over, resignations=True)


def legal(position):
    return " ".join(move.code for move in bs.legal_moves(position))


def finish(state, seed=0):
    """Play on to the end. Only `random()` is the same on every Python, so moves come from it."""
    rng = random.Random(seed)
    while moves := bs.legal_moves(state):
        state = bs.apply_move(state, moves[int(rng.random() * len(moves))])
    return state


def finished(variant, players=None, seed=1):
    players = players or min(4, variant.max_players)
    return finish(bs.deal(variant, players=players, seed=seed), seed)


def dealt_hands(state):
    start = bs.replay(state)[0]
    return [held | laid for held, laid in zip(start.hands, start.laid_out, strict=True)]


def named_starter(position):
    may_name = position.variant.opening in (bs.Opening.ANY_HOLDER, bs.Opening.LAID_OUT)
    return position.starter if may_name else None


def dealt_stock(state):
    return bs.replay(state)[0].stock


def finished_match(variant=bs.CLASSIC, players=3, seed=5, **end):
    match = bs.start_match(variant, players=players, seed=seed, **end)
    while not match.is_over:
        match = bs.add_game(match, finish(bs.next_game(match)))
    return match


def follow_from_the_deal(state, seat):
    """A view of the deal, made only from what that seat would be told."""
    dealt = dealt_hands(state)
    return bs.follow_deal(
        state.variant,
        players=state.players,
        seat=seat,
        hand=() if seat is None else dealt[seat],
        dealer=state.dealer,
        starter=state.starter,
        hand_sizes=map(len, dealt),
        laid_out=state.laid_out,
    )
