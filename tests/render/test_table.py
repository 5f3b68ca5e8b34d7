import re
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import badam_satti as bs
from badam_satti import render
from badam_satti.testing import states, variants
from tests.helpers import any_states, card, cards, finish, game, play
from tests.render.reading import lines, parts, tagged

STATE = game(bs.Variant(ranks=range(5, 11), pass_limit=0), "7H 8H 5C", "10H", ..., moves="7H - 7S")


def test_a_view_as_text():
    assert render.text(bs.view(STATE, 0), names=["Asha", "Ravi", "Meena"]).splitlines() == [
        "    5    6    7    8    9   10",
        "♣   .    .   __    .    .    .",
        "♦   .    .   __    .    .    .",
        "♥   .   __   7♥   __    . (10♥)",
        "♠   .   __  [7♠]  __    .    .",
        "  __ open   [ ] last move   ( ) not joined yet   * playable",
        "",
        ">  Asha   2 cards, 0 passes left",
        "     5♣ *8♥",
        "   Ravi   eliminated",
        "   Meena  19 cards, 0 passes left",
        "",
        "Meena played 7♠. Next to play: Asha.",
    ]


def test_colour_adds_nothing_but_colour():
    coloured = render.text(STATE, color=True, reveal=True)
    assert re.sub(r"\x1b\[[\d;]+m", "", coloured) == render.text(STATE, reveal=True) != coloured


def test_colour_reaches_the_rows_the_hand_and_the_discards():
    state = game(bs.PAI_QI, "7S 7H 2C", "KH QH", ..., moves="7S - KH")
    coloured = render.text(bs.view(state, 1), color=True)
    assert all(f"\x1b[31m{red}\x1b[0m" in coloured for red in ("Q♥", "K♥"))
    assert "\x1b[31m7♥\x1b[0m" in render.text(STATE, color=True)
    with pytest.raises(TypeError, match="color"):
        render.text(STATE, color="no")


def test_colour_marks_each_look_and_only_a_red_card_is_red():
    coloured = render.text(bs.view(STATE, 0), color=True)
    for style, mark in [("2", "."), ("7", "[7♠]"), ("1;4;31", "*8♥"), ("2;31", "(10♥)")]:
        assert f"\x1b[{style}m{mark}\x1b[0m" in coloured
    assert not any(f"31m{place}" in coloured for place in (".", "__"))
    assert render.text(bs.CardSet.parse("7H 10S"), color=True) == "\x1b[31m7♥\x1b[0m 10♠"


def test_a_discard_and_an_extra_turn_are_put_into_words():
    asked = bs.view(game(bs.PAI_QI, "7S 2C", "KS QS", ..., moves="7S -"), 1)
    assert lines(render.svg(asked))[-1] == ["Discard a card, face down."]
    start = bs.deal(bs.KARTENDOMINO, players=3, seed=1)
    extra = next(state for state in bs.replay(finish(start)) if state.is_extra_turn)
    assert render.text(extra).endswith(f"Seat {extra.turn} may play again.")


def test_a_picture_marks_what_a_player_looks_for():
    picture = render.svg(bs.view(STATE, 0))
    looks = [tagged(picture, f"bs-{look}") for look in ("playable", "last", "stranded", "open")]
    assert looks == [["8H"], ["7S"], ["10H"], [None] * 6]
    assert "Next to play: Seat 0." in ElementTree.fromstring(picture).get("aria-label")
    assert (STATE._repr_svg_(), bs.view(STATE, 0)._repr_svg_()) == (render.svg(STATE), picture)


@given(
    states(variants().filter(lambda v: v.on_pass is bs.OnPass.NOTHING)), st.sampled_from([None, 0])
)
@settings(max_examples=60)
def test_pictures_hold_every_known_card_and_no_hidden_one(state, seat):
    seen = bs.view(state, seat)
    revealed = render.svg(state, reveal=True)
    assert sorted(tagged(revealed)) == sorted(card.code for card in state.variant.pack)
    known = seen.table | seen.hand
    assert sorted(tagged(render.svg(seen))) == sorted(card.code for card in known)
    for picture in (render.svg(seen), render.text(seen)):
        assert set(re.findall("(?:10|[2-9AJQK])[♣♦♥♠]", picture)) == set(map(str, known))
    result = bs.score(finish(state))
    assert len(render.text(result).splitlines()) == state.players + 1
    assert tagged(render.svg(result)) == []


def test_hands_and_bad_values():
    assert tagged(render.svg(cards("KS 2C"))) == ["2C", "KS"]
    assert (tagged(render.svg(cards(""))), render.text(cards(""))) == ([], "no cards")
    with pytest.raises(TypeError, match="Card, State, View, CardSet, Score, Scoreboard or Match"):
        render.svg("7H")
    with pytest.raises(bs.BadamSattiError, match="each of the 3 seats"):
        render.text(STATE, names=["Asha"])


NAMES = ["Asha", "Ravi", "Meena"]


def test_a_gift_is_asked_for_in_words_and_shown_only_to_its_two_seats():
    asked = game(bs.SJUAN, "7H 2C 8H", "KS", ..., moves="7H -")
    picture = render.svg(bs.view(asked, 0), names=NAMES)
    assert "Give Ravi a card" in picture
    assert tagged(picture, "bs-give") == tagged(picture, "bs-playable") == ["2C", "8H"]
    assert render.text(bs.view(asked, 0), names=NAMES).endswith("Give Ravi a card.")
    told = [render.text(bs.view(play(asked, "2C"), seat), names=NAMES) for seat in (1, None)]
    assert "Last gift: 2♣, from Asha" in told[0]
    assert told[1].endswith("Asha gave a card to Ravi. Next to play: Meena.")


def test_discards_and_the_block_are_shown():
    asked = game(bs.PAI_QI, "7S 2C", "KS QS", ..., moves="7S -")
    assert tagged(render.svg(bs.view(asked, 1)), "bs-discard") == ["QS", "KS"]
    own, other = (bs.view(play(asked, "KS"), seat) for seat in (1, 0))
    assert [tagged(render.svg(seen), "bs-discarded") for seen in (own, other)] == [["KS"], []]
    assert "1 card, 1 discarded\n     Q♠\n     Discarded: K♠" in render.text(own)
    blocked = game(bs.RUTER_SJU, "7D 2C", "KS", ..., moves="7D -")
    assert len(tagged(render.svg(blocked), "bs-blocked")) == 1
    assert "1 card, blocked" in render.text(blocked)
    assert "Seat 1  resigned" in render.text(play(blocked, "!1"))


@given(any_states(), st.sampled_from([None, 0]))
@settings(max_examples=60)
def test_pictures_under_every_rule_name_only_cards_that_the_seat_has_seen(state, seat):
    seen = bs.view(state, seat)
    known = seen.table | seen.hand | seen.discards
    assert sorted(tagged(render.svg(seen))) == sorted(card.code for card in known)
    has_seen = {str(each) for each in (*known, *(turn.drawn or turn.move for turn in seen.history))}
    for picture in (render.svg(seen), render.text(seen)):
        assert set(re.findall("(?:10|[2-9AJQK])[♣♦♥♠]", picture)) <= has_seen


def test_a_view_as_svg_reads_like_the_text():
    picture = render.svg(bs.view(STATE, 0), names=NAMES)
    assert lines(picture) == [
        NAMES,
        ["2 cards", "eliminated", "19 cards"],
        ["0 passes left", "0 passes left"],
        ["Meena played 7♠. Next to play: Asha."],
    ]
    boxes = [part for part in parts(picture, "rect") if "bs-" in part.group["class"]]
    groups = [part.group for part in sorted(boxes, key=lambda part: (part.top, part.left))]
    assert [(seat["data-seat"], seat["class"]) for seat in groups[:3]] == [
        ("0", "bs-seat bs-to-move"),
        ("1", "bs-seat"),
        ("2", "bs-seat"),
    ]
    grid = [
        each.get("data-card") or each["data-rank"] + each["data-suit"][0].upper()
        for each in groups[3:]
    ]
    assert grid == [*(card.code for card in STATE.variant.pack), "5C", "8H"]
    assert [tagged(picture, f"bs-{look}") for look in ("laid", "held")] == [["7H"], ["5C"]]
    assert (len(tagged(picture, "bs-place")), len(tagged(picture, "bs-empty"))) == (21, 15)


def test_a_screen_reader_is_told_what_the_picture_shows():
    def spoken(value, **options):
        root = ElementTree.fromstring(render.svg(value, **options))
        assert (root.get("role"), root.get("aria-label")) == ("img", root.findtext("{*}title"))
        return root.get("aria-label"), root.findtext("{*}desc")

    assert spoken(bs.view(STATE, 0), names=NAMES) == (
        "A card table. Meena played 7♠. Next to play: Asha.",
        "On the table: 7♥, 10♥ (not joined yet), 7♠ (last move)\n"
        "Asha: 2 cards, 0 passes left; 5♣, 8♥ (playable)\n"
        "Ravi: eliminated\n"
        "Meena: 19 cards, 0 passes left",
    )
    assert spoken(cards("KS 2C")) == ("A hand of cards", "2♣, K♠")
    assert spoken(card("10D")) == ("ten of diamonds", None)
    match = bs.start_match(bs.CLASSIC, players=3, seed=1, games=2)
    board = bs.add_score(bs.scoreboard(match), [4, 0, 9], adjust={2: 5})
    assert spoken(board.scores[0], names=NAMES) == (
        "The scores",
        "1. Ravi: 0\n2. Asha: 4\n3. Meena: 9",
    )
    assert spoken(board, names=NAMES)[1].startswith(
        "Game 1: Asha 4; Ravi 0; Meena 9\nadjusted: Meena +5\nTotal: Asha 4; Ravi 0; Meena 14\n"
    )
    discarded = game(bs.PAI_QI, "7S 2C", "KS QS", ..., moves="7S - KS")
    assert "Seat 1: 1 card, 1 discarded; Q♠; Discarded: K♠\n" in spoken(discarded, reveal=True)[1]
    assert spoken(game(bs.CLASSIC, "7H", "2C", ...))[1].startswith("On the table: no cards\n")


def test_a_state_shows_each_hand_under_its_owner():
    state = game(bs.PAI_QI, "7S 2C", "KS QS", ..., moves="7S - KS")
    picture = render.svg(state, names=NAMES, reveal=True)
    held = [(p.top, p.group["data-card"]) for p in parts(picture, "rect") if "data-card" in p.group]
    labels = [(p.top, p.element.text) for p in parts(picture, "text")]
    order = [what for _, what in sorted(held + labels)]
    start = order.index("2C") - 1
    assert order[start : start + 7] == ["Asha", "2C", "Ravi", "QS", "Discarded", "KS", "Meena"]


@pytest.mark.parametrize(
    ("state", "status", "caption"),
    [
        (
            game(bs.CLASSIC, "7H", "2C", ..., moves="7H"),
            ["winner", "1 card", "50 cards"],
            "Asha played 7♥. The game is over. Winner: Asha.",
        ),
        (
            game(bs.Variant(end=bs.End.PLAY_OUT, scoring=None), "7H", "8H", ..., moves="7H 8H"),
            ["winner", "place 2", "50 cards"],
            "Ravi played 8♥. Next to play: Meena.",
        ),
        (
            game(bs.PAI_QI, "7S", "KS QS", ..., moves="7S -"),
            ["no cards", "2 cards", "49 cards"],
            "Ravi passed. Ravi must discard a card.",
        ),
        (
            game(bs.SJUAN, "7H 2C 8H", "KS", ..., moves="7H -"),
            ["2 cards", "1 card", "48 cards"],
            "Ravi passed. Asha must give a card to Ravi.",
        ),
    ],
)
def test_each_seat_s_status_and_the_caption(state, status, caption):
    assert lines(render.svg(bs.view(state, None), names=NAMES)) == [NAMES, status, [caption]]


def test_one_card_and_a_back_have_one_size():
    faces = [render.svg(each) for each in bs.CLASSIC.pack]
    for picture in (*faces, render.card_back()):
        root = ElementTree.fromstring(picture)
        assert [root.get(key) for key in ("width", "height", "viewBox")] == [
            "64",
            "88",
            "0 0 64 88",
        ]
        assert parts(picture, "text") == []
    assert [tagged(face, "bs-held") for face in faces] == [[c.code] for c in bs.CLASSIC.pack]
    assert (tagged(render.card_back()), render.text(card("10S"))) == ([], "10♠")
    with pytest.raises(bs.BadamSattiError, match="a card or a hand shows no names"):
        render.svg(card("7H"), names=NAMES)


def test_a_face_has_its_own_rank_and_suit_and_hearts_and_diamonds_are_red():
    ranks, suits = set(), set()
    for each in bs.CLASSIC.pack:
        rank, suit = ElementTree.fromstring(render.svg(each)).findall(".//{*}path")
        ranks.add((each.rank, rank.get("d")))
        suits.add((each.suit, suit.get("d")))
        red = each.code[-1] in "HD"
        assert rank.get("stroke") == suit.get("fill") == ("#b3121f" if red else "#1b1b1f")
        assert render.text(each, color=True) == (f"\x1b[31m{each}\x1b[0m" if red else str(each))
    assert len(ranks) == len({path for _, path in ranks}) == 13
    assert len(suits) == len({path for _, path in suits}) == 4
