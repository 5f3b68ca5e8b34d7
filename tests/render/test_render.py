import re
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import badam_satti as bs
from badam_satti import render
from badam_satti.testing import states
from tests.helpers import any_states, cards, finish, finished, game, play

STATE = game(bs.Variant(ranks=range(5, 11), pass_limit=0), "7H 8H 5C", "10H", ..., moves="7H - 7S")
AWKWARD = ["<b>Asha & Co</b>", "मीनाक्षी", "a\x1b[2J\x00\u202e\ud800\uffff", "W" * 5000]


def tagged(picture, look="bs-card"):
    groups = ElementTree.fromstring(picture).iter()
    return [g.get("data-card") for g in groups if look in g.get("class", "").split()]


def test_a_view_as_text():
    assert render.text(bs.view(STATE, 0), names=["Asha", "Ravi", "Meena"]).splitlines() == [
        "    5    6    7    8    9   10",
        "♣   .    .   __    .    .    .",
        "♦   .    .   __    .    .    .",
        "♥   .   __   7♥   __    . (10♥)",
        "♠   .   __  [7♠]  __    .    .",
        "  __ open   [ ] last move   ( ) stranded   * playable",
        "",
        ">  Asha   2 cards, 0 passes left",
        "     5♣ *8♥",
        "   Ravi   eliminated",
        "   Meena  19 cards, 0 passes left",
        "",
        "Meena played 7♠. Asha to move.",
    ]


def test_colour_adds_nothing_but_colour():
    coloured = render.text(STATE, color=True)
    assert re.sub(r"\x1b\[[\d;]+m", "", coloured) == render.text(STATE) != coloured


def test_a_picture_marks_what_a_player_looks_for():
    picture = render.svg(bs.view(STATE, 0))
    looks = [tagged(picture, f"bs-{look}") for look in ("playable", "last", "stranded", "open")]
    assert looks == [["8H"], ["7S"], ["10H"], [None] * 6]
    assert "Seat 0 to move" in ElementTree.fromstring(picture).get("aria-label")
    assert (STATE._repr_svg_(), bs.view(STATE, 0)._repr_svg_()) == (render.svg(STATE), picture)


@given(states(), st.sampled_from([None, 0]))
@settings(max_examples=60)
def test_pictures_hold_every_known_card_and_no_hidden_one(state, seat):
    seen = bs.view(state, seat)
    assert sorted(tagged(render.svg(state))) == sorted(card.code for card in state.variant.pack)
    known = seen.table | seen.hand
    assert sorted(tagged(render.svg(seen))) == sorted(card.code for card in known)
    for picture in (render.svg(seen), render.text(seen)):
        assert set(re.findall("(?:10|[2-9AJQK])[♣♦♥♠]", picture)) == set(map(str, known))
    result = bs.score(finish(state))
    assert len(render.text(result).splitlines()) == state.players + 1
    assert tagged(render.svg(result)) == []


@pytest.mark.parametrize("value", [finished(bs.CLASSIC), bs.score(finished(bs.CLASSIC))], ids=repr)
def test_names_stay_text(value):
    root = ElementTree.fromstring(render.svg(value, names=AWKWARD).encode())
    assert not [each for each in root.iter() if each.tag.endswith("}b")]
    for drawn in ("".join(root.itertext()), render.text(value, names=AWKWARD)):
        assert all(part in drawn for part in (AWKWARD[0], AWKWARD[1], "a\\x1b[2J", "WWW..."))
        assert "W" * 30 not in drawn
        assert drawn.replace("\n", "").isprintable()


def test_hands_and_bad_values():
    assert tagged(render.svg(cards("KS 2C"))) == ["2C", "KS"]
    assert (tagged(render.svg(cards(""))), render.text(cards(""))) == ([], "no cards")
    with pytest.raises(TypeError, match="State, View, CardSet, Score or Scoreboard"):
        render.svg("7H")
    with pytest.raises(bs.BadamSattiError, match="each of the 3 seats"):
        render.text(STATE, names=["Asha"])


@pytest.mark.parametrize("char", ["\ufdd0", "\ufdef", "\U0001fffe", "\U0010ffff"])
def test_noncharacters_are_escaped(char):
    picture = render.svg(STATE, names=[char, "b", "c"])
    assert (char in picture, ascii(char)[1:-1] in picture) == (False, True)


NAMES = ["Asha", "Ravi", "Meena"]


def test_a_gift_is_asked_for_in_words_and_shown_only_to_its_two_seats():
    asked = game(bs.SJUAN, "7H 2C 8H", "KS", ..., moves="7H -")
    picture = render.svg(bs.view(asked, 0), names=NAMES)
    assert "Give Ravi a card" in picture
    assert tagged(picture, "bs-give") == tagged(picture, "bs-playable") == ["2C", "8H"]
    assert render.text(bs.view(asked, 0), names=NAMES).endswith("Give Ravi a card.")
    told = [render.text(bs.view(play(asked, "2C"), seat), names=NAMES) for seat in (1, None)]
    assert "Last gift: 2♣, from Asha" in told[0]
    assert told[1].endswith("Asha gave a card to Ravi. Meena to move.")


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
    has_seen = {str(each) for each in (*known, *(turn.move for turn in seen.history))}
    for picture in (render.svg(seen), render.text(seen)):
        assert set(re.findall("(?:10|[2-9AJQK])[♣♦♥♠]", picture)) <= has_seen


def test_a_scoreboard():
    match = bs.start_match(bs.CLASSIC, players=3, seed=1, games=2, teams=[(0, 2), (1,)])
    match = bs.add_game(match, game(bs.CLASSIC, "7H", "2H", ..., moves="7H"), adjust={0: -10})
    assert render.text(bs.scoreboard(match), names=NAMES).splitlines() == [
        "            Asha  Ravi  Meena",
        "Game 1         0     2    331",
        "  adjusted   -10",
        "Total        -10     2    331",
        "Team           1     2      1",
        "Team total   321     2    321",
        "Place          2     1      2",
        "Won            1     0      0",
        "Last           0     0      1",
        "",
        "Next to deal: Ravi.",
    ]
    root = ElementTree.fromstring(render.svg(bs.scoreboard(match), names=AWKWARD[:3]).encode())
    assert all(part in "".join(root.itertext()) for part in ("331", AWKWARD[0]))
