import hashlib
import itertools
import json
import os
import subprocess
import sys
from collections import Counter

import attrs
import pytest

import badam_satti as bs
from tests.helpers import RELEASED, card, cards, finished, game, legal
from tests.rules.examples import START, refused, wrong_type

GOLDEN = {
    name: golden
    for path in RELEASED.glob("games*.json")
    for name, golden in json.loads(path.read_text()).items()
}


@pytest.mark.parametrize("name", bs.PRESETS)
def test_each_preset_keeps_its_deal_and_its_game(name):
    golden = GOLDEN[name]
    state = bs.deal(bs.PRESETS[name], players=golden["players"], seed=golden["seed"])
    assert list(state.hands) == [cards(hand) for hand in golden["hands"]]
    end = finished(bs.PRESETS[name], golden["players"], golden["seed"])
    assert " ".join(turn.move.code for turn in end.history) == golden["moves"]
    assert list(bs.score(end).points) == golden["points"]


@pytest.mark.parametrize("seed", [0, 7, -7, 2**128 - 1, 2**1024 - 1])
def test_the_shuffle_is_the_documented_one(seed):
    pack = [rank + suit for suit in "CDHS" for rank in "A23456789TJQK"]
    number = int(hashlib.sha512(f"badam-satti deal {seed}".encode()).hexdigest(), 16)
    for i in range(51, 0, -1):
        number, j = divmod(number, i + 1)
        pack[i], pack[j] = pack[j], pack[i]
    hands = bs.deal(bs.CLASSIC, players=4, seed=seed, dealer=3).hands
    assert list(hands) == [cards(" ".join(pack[seat::4])) for seat in range(4)]


@pytest.mark.slow
@pytest.mark.parametrize("hash_seed", ["0", "1", "12345"])
def test_a_deal_does_not_depend_on_the_hash_seed(hash_seed):
    code = "import badam_satti as b; print(b.dumps(b.deal(b.SEISES, players=5, seed=7)))"
    env = os.environ | {"PYTHONHASHSEED": hash_seed}
    printed = subprocess.check_output([sys.executable, "-c", code], env=env, text=True)
    assert printed.strip() == bs.dumps(bs.deal(bs.SEISES, players=5, seed=7))


def test_every_order_of_a_small_pack_is_equally_likely():
    variant = bs.Variant(ranks=[7], max_players=4)
    counts = Counter(bs.deal(variant, players=4, seed=seed).hands for seed in range(2400))
    assert len(counts) == 24
    assert sum((n - 100) ** 2 / 100 for n in counts.values()) < 49.7  # chi-squared, p = 0.001


def test_every_card_reaches_every_seat_equally():
    deals = (bs.deal(bs.CLASSIC, players=4, seed=seed) for seed in range(800))
    counts = Counter((c, seat) for d in deals for seat, hand in enumerate(d.hands) for c in hand)
    assert len(counts) == 208
    assert sum((n - 200) ** 2 / 200 for n in counts.values()) < 217  # chi-squared, p = 0.001


@pytest.mark.parametrize(
    ("direction", "dealer", "sizes"),
    [
        (bs.Direction.CLOCKWISE, 0, (17, 18, 17)),
        (bs.Direction.CLOCKWISE, 2, (18, 17, 17)),
        (bs.Direction.ANTICLOCKWISE, 0, (17, 17, 18)),
        (bs.Direction.ANTICLOCKWISE, 2, (17, 18, 17)),
    ],
)
def test_no_card_is_lost_and_the_long_hand_follows_the_dealer(direction, dealer, sizes):
    state = bs.deal(bs.Variant(direction=direction), players=3, seed=1, dealer=dealer)
    assert state.hand_sizes == tuple(map(len, state.hands)) == sizes


def test_any_holder_starts_after_the_dealer_unless_named():
    anyone = bs.Variant(opening=bs.Opening.ANY_HOLDER, forced_play=False)
    hands = ..., "2C", "7S 7D 8S"
    assert (game(anyone, *hands).turn, legal(game(anyone, *hands))) == (2, "7D 7S")
    named = game(anyone, *hands, starter=0)
    assert (named.turn, named.starter, named.history, legal(named)) == (0, 0, (), "7C 7H")
    assert bs.deal(anyone, players=3, seed=1, starter=2).turn == 2


def test_laying_out_can_empty_hands():
    laid_out = bs.Variant(opening=bs.Opening.LAID_OUT)
    over = game(laid_out, "7S", ..., "7H", "7C 2C")
    assert (over.turn, over.gone_out, bs.score(over).places) == (None, (2, 0), (2, 4, 1, 3))
    going = game(attrs.evolve(laid_out, end=bs.End.PLAY_OUT), "7S", ..., "7H", "7C 2C")
    assert (going.starter, going.turn, going.laid_out[3]) == (2, 3, cards("7C"))


def test_a_card_each_for_52_players():
    assert sorted(
        bs.score(finished(bs.Variant(max_players=52, end=bs.End.PLAY_OUT), 52)).places
    ) == [*range(1, 53)]


def test_lists_changed_afterwards_change_nothing():
    ranks, table = [7, 8], [0, 1, 2]
    variant = bs.Variant(ranks=ranks, max_players=3, scoring=bs.PlacePoints(table=table))
    hands = [list(cards(hand)) for hand in ("7H 8H", "7S 8S", "7C 7D 8C 8D")]
    state = bs.from_hands(variant, hands)
    before = bs.dumps(state)
    ranks.append(9)
    table[0] = -5
    hands[0].append(card("9H"))
    assert bs.dumps(state) == before


def test_any_integer_type_is_a_count():
    class Four:
        def __index__(self):
            return 4

    assert bs.Variant(max_players=Four()) == bs.Variant(max_players=4)
    state = bs.deal(bs.CLASSIC, players=5, seed=Four(), dealer=Four())
    assert state == bs.deal(bs.CLASSIC, players=5, seed=4, dealer=4)
    assert bs.view(state, Four()) == bs.view(state, 4)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"players": 2}, "players must be from 3 to 8, not 2"),
        ({"variant": bs.SHORT, "players": 5}, "players must be 4, not 5"),
        ({"seed": 2**1024}, "seed must fit in 1024 bits; 128 random bits are plenty"),
        ({"dealer": -1}, "dealer must be from 0 to 3, not -1"),
        ({"dealer": 4}, "dealer must be from 0 to 3, not 4"),
        ({"starter": 0}, "only for Opening.ANY_HOLDER and Opening.LAID_OUT ... NAMED_CARD ... out"),
    ],
)
def test_a_deal_that_could_not_be(change, words):
    with refused(words):
        bs.deal(**{"variant": bs.CLASSIC, "players": 4, "seed": 1} | change)


def test_a_deal_with_an_argument_of_the_wrong_type():
    with wrong_type("variant must be a Variant, not 'classic'"):
        bs.deal("classic", players=4, seed=1)
    with wrong_type("players must be a whole number, not True"):
        bs.deal(bs.CLASSIC, players=True, seed=1)
    with wrong_type("seed must be a whole number, not 'x'"):
        bs.deal(bs.CLASSIC, players=4, seed="x")
    with wrong_type("hand 0 must be a collection of cards (CardSet.parse ... not '2C'"):
        bs.from_hands(bs.CLASSIC, ["2C", "3C", "4C"])
    with wrong_type("hands must be a list ... not a value of type set"):
        bs.from_hands(bs.CLASSIC, set(START.hands))


def test_a_named_starter_must_be_a_seat_that_holds_a_seven():
    anyone = bs.Variant(opening=bs.Opening.ANY_HOLDER)
    with refused("starter 1 holds no seven; name a seat that does"):
        game(anyone, "2C", "3C", ..., starter=1)
    with refused("starter must be from 0 to 2, not 3"):
        game(anyone, "2C", "3C", ..., starter=3)


REST = bs.CLASSIC.pack - cards("2C 3C")


@pytest.mark.parametrize(
    ("hands", "words"),
    [
        ([cards("2C 3C"), REST], "the number of hands must be from 3 to 8, not 2"),
        ([cards("2C 3C"), [], REST], "hand 1 is empty; every seat needs a card"),
        ([cards("2C"), cards("2C 3C"), REST], "2♣ is in two hands; take it out of one"),
        ([[card("2C")] * 2, cards("3C"), REST], "2♣ is in hand 0 twice"),
        ([cards("2C"), cards("3C"), REST - cards("KS")], "no hand has K♠; deal the whole pack"),
        (itertools.repeat(cards("7H")), "hands goes on past 100,000 items"),
    ],
)
def test_the_hands_must_share_out_the_pack(hands, words):
    with refused(words):
        bs.from_hands(bs.CLASSIC, hands)


def test_a_hand_holds_only_cards_of_the_pack():
    with refused("hand 2 has K♠, but this variant's pack does not"):
        game(bs.SHORT, "4C", "5C", "KS 6C", ...)
