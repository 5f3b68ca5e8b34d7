"""What a host needs: resigning, effects, redeals and the form's schema."""

import ast
import hashlib
import json
import pickle
from contextlib import suppress
from pathlib import Path

import attrs
import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import badam_satti as bs
from badam_satti.testing import variants
from tests import naive
from tests.helpers import any_states, card, cards, finish, finished, game, legal, play
from tests.rules.test_against_naive import naive_start


def test_a_resigned_seven_opens_its_row_and_the_turn_stays():
    state = game(bs.CLASSIC, "7H 2C", "8S 3C", "7S 9S", ..., moves="7H !2")
    assert (state.turn, legal(state), state.stranded) == (1, "8S", cards("9S"))
    assert state.history[-1] == bs.Turn(2, bs.PASS, laid_down=cards("7S 9S"), resigned=True)


def test_the_last_one_left_by_resignations_pays_nothing():
    end = game(bs.CLASSIC, "7H 2C", "KS", ..., moves="7H !2 !0")
    assert (end.gone_out, end.hands[1]) == ((1,), cards("KS"))
    assert (bs.score(end).points, bs.score(end).places) == ((2, 0, 321), (2, 1, 3))


def test_resignations_end_a_game_in_which_passes_have_been_spent():
    end = game(bs.Variant(pass_limit=2), "7H 2C", "KS", ..., moves="7H - !2 !0")
    assert (end.is_over, end.gone_out) == (True, (1,))


def test_a_resignation_starts_the_circle_of_passes_afresh():
    rules = bs.Variant(forced_play=False)
    state = game(rules, "7H 2C", "8H KS", "6H QS", ..., moves="7H - !0 - -")
    assert (legal(state), legal(play(state, "-"))) == ("8H pass", "6H")


@pytest.mark.parametrize(
    ("leaver", "turn", "step"), [(0, 2, bs.Step.PLAY), (1, 2, bs.Step.PLAY), (2, 0, bs.Step.GIVE)]
)
def test_a_gift_is_off_if_either_of_its_seats_resigns(leaver, turn, step):
    state = game(bs.SJUAN, "7H 2C", "KS", "QS", ..., moves=f"7H - !{leaver}")
    assert (state.turn, state.step) == (turn, step)


def test_gifts_stop_after_a_circle_of_passes():
    rules = bs.Variant(ranks=range(7, 14), opening=bs.Opening.LAID_OUT, on_pass=bs.OnPass.GIFT)
    start = game(rules, "KC", "KD", "KH", ...)
    for pick in (0, -1):  # the giver hands on a card that fits, or one that does not
        state = start
        while moves := bs.legal_moves(state):
            fitting = [move for move in moves if move in state.open_cards]
            state = bs.apply_move(state, (fitting or moves)[pick])
            assert len(state.history) < 400


def test_the_block_skips_a_seat_until_another_is_stuck():
    state = game(bs.RUTER_SJU, "7D 8D 2C", "9D", ..., moves="7D - 7S 8D")
    assert (state.blocked, state.turn) == (1, 2)
    state = play(state, "8S -")
    assert (state.blocked, state.turn, legal(state)) == (0, 1, "9D")


def test_the_position_key_knows_the_discards():
    start = game(bs.PAI_QI, "7S 8S 9S 2C", "KH QH JH", ..., moves="7S -")
    one, other = play(start, "KH 7C 8S - QH"), play(start, "QH 7C 8S - KH")
    assert one.position_key == other.position_key != play(start, "QH 7C 8S - JH").position_key


@given(any_states(), st.data())
def test_effects_are_the_naive_differences_and_the_same_for_everyone(after, data):
    steps = bs.replay(after)
    at = data.draw(st.integers(max(0, len(steps) - 4), len(steps) - 1))
    before, found, twin = steps[at], bs.effects(steps[at], after), naive_start(after)
    for seat in (None, 0):
        assert bs.effects(bs.view(before, seat), bs.view(after, seat)) == found
    assert found.turns == bs.view(after, None).history[at:]
    snapshots = []
    for turns in (after.history[:at], after.history[at:]):
        for turn in turns:
            twin.resign(turn.seat) if turn.resigned else twin.play(naive.plain(turn.move))
        whole = {s for s in naive.SUITS if all((s, rank) in twin.joined for rank in twin.ranks)}
        snapshots.append((twin.joined | twin.stranded, set(twin.stranded), whole))
    (table, stranded, whole), (table_now, _, whole_now) = snapshots
    assert naive.plain_set(found.laid) == table_now - table
    assert naive.plain_set(found.joined) == stranded & twin.joined
    assert {suit.value for suit in found.completed} == whole_now - whole
    assert found.opened == after.open_cards - before.open_cards
    assert (before.gone_out + found.gone_out, before.eliminated + found.eliminated) == (
        after.gone_out,
        after.eliminated,
    )
    assert found.ended == (after.is_over and bool(found.turns))


def test_an_extra_turn_is_an_effect_only_of_the_move_that_earned_it():
    before = game(bs.KARTENDOMINO, "JC QC", "7S", ...)
    after = play(before, "JC")
    pairs = (before, after), (after, after), (after, play(after, "!1")), (after, play(after, "-"))
    assert [bs.effects(*pair).extra_turn for pair in pairs] == [True, False, False, False]


def test_every_deal_of_a_match_comes_from_its_seed_as_documented():
    match = bs.start_match(bs.SHORT, players=4, seed=7, games=3)
    for number, redeals in enumerate((2, 0, 1)):
        for thrown_in in range(redeals + 1):
            match = bs.redeal(match) if thrown_in else match
            text = f"badam-satti game 7 {number}" + (f" {thrown_in}" if thrown_in else "")
            seed = int.from_bytes(hashlib.sha512(text.encode()).digest()[:16])
            assert bs.next_game(match) == bs.deal(bs.SHORT, players=4, seed=seed, dealer=number)
        match = bs.add_game(match, finish(bs.next_game(match)))
    assert match.redeals == (2, 0, 1, 0)


def test_a_scoreboard_holds_no_seed_and_no_hand():
    def board(seed, *hands):
        match = bs.start_match(bs.CLASSIC, players=3, seed=seed, games=2)
        return bs.scoreboard(bs.add_game(match, game(bs.CLASSIC, "7H", *hands, moves="7H")))

    one, other = board(1, "KS", ...), board(2, "QD", ...)
    assert (one, pickle.dumps(one), bs.dumps(one)) == (other, pickle.dumps(other), bs.dumps(other))


def test_a_match_that_1_0_let_begin_still_loads():
    rules = bs.Variant(
        opening=bs.Opening.LAID_OUT, scoring=bs.CardPoints(values=[0] * 6 + [5] + [0] * 6)
    )
    record = bs.to_dict(bs.start_match(rules, players=3, seed=1, games=1, target=5))
    assert bs.from_dict(record | {"games": None}, bs.Match).target == 5


def docstrings():
    """The first paragraph under each class and attribute of the model, and each preset."""
    source, found = Path(bs.__file__).parent, {}
    for file in (
        "_model/variant.py",
        "_model/options.py",
        "_model/schemes.py",
        "_rules/presets.py",
    ):
        for node in ast.walk(ast.parse((source / file).read_text(encoding="utf-8"))):
            if isinstance(node, ast.ClassDef | ast.Module):
                owner = getattr(node, "name", "")
                found[owner, ""] = ast.get_docstring(node) or ""
                for line, below in zip(node.body, node.body[1:], strict=False):
                    if isinstance(line, ast.Assign | ast.AnnAssign) and isinstance(below, ast.Expr):
                        name = ast.unparse(
                            line.target if hasattr(line, "target") else line.targets[0]
                        )
                        found[owner, name] = below.value.value
    return {key: " ".join(text.split("\n\n")[0].split()) for key, text in found.items()}


def test_the_forms_help_is_the_docstrings():
    form, told = bs.rules_schema()["properties"], docstrings()
    assert list(form) == ["preset", *attrs.fields_dict(bs.Variant)]
    for field in attrs.fields(bs.Variant):
        assert form[field.name]["description"] == told["Variant", field.name]
        assert form[field.name]["title"]
        if (kind := type(field.default).__name__, "") in told:
            choices = {each["const"]: each["description"] for each in form[field.name]["oneOf"]}
            assert choices == {each.value: told[kind, each.name] for each in type(field.default)}
    presets = {each["const"]: each["description"] for each in form["preset"]["oneOf"]}
    assert presets == {name: told["", name.upper().replace("-", "_")] for name in bs.PRESETS}
    for scheme, kind in zip(form["scoring"]["anyOf"][1:], bs.Scheme.__args__, strict=True):
        assert scheme["description"] == told[kind.__name__, ""]
        fields = {name: each["description"] for name, each in scheme["properties"].items()}
        del fields["kind"]
        assert fields == {name: told[kind.__name__, name] for name in attrs.fields_dict(kind)}


def test_the_forms_defaults_and_examples_are_the_games():
    schema = bs.rules_schema()
    assert json.loads(json.dumps(schema)) == schema
    assert schema == json.loads((Path(__file__).parent / "golden/form.json").read_text("utf-8"))
    jsonschema.Draft7Validator.check_schema(schema)
    assert bs.parse_rules({k: v["default"] for k, v in schema["properties"].items()}) == bs.CLASSIC
    assert list(map(bs.parse_rules, schema["examples"])) == list(bs.PRESETS.values())
    for wrong in ({"pass_limit": -1}, {"wrap": "x"}, {"x": 1}, {"scoring": {"ante": "x"}}):
        assert not jsonschema.Draft7Validator(schema).is_valid(wrong)


@given(variants(format=2))
def test_any_rules_fit_the_form_and_come_back_from_it_as_text(variant):
    def as_text(value):
        if isinstance(value, dict):
            return {key: as_text(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(as_text, value))
        return "" if value is None else value if isinstance(value, str) else json.dumps(value)

    rules = {k: v for k, v in bs.to_dict(variant).items() if k not in ("format", "kind")}
    jsonschema.Draft7Validator(bs.rules_schema()).validate(rules)
    assert bs.parse_rules(rules) == bs.parse_rules(as_text(rules)) == variant


def test_cards_sort_in_row_order():
    assert bs.TREX.in_row_order(cards("AS KS 2S AC")) == tuple(map(card, ["AC", "2S", "KS", "AS"]))


def one_change_each():
    """For each field, variants that differ from the classic game in it alone."""
    found = {}

    @given(variants(format=2))
    @settings(max_examples=300)
    def collect(variant):
        for name in attrs.fields_dict(bs.Variant):
            with suppress(bs.BadamSattiError):
                other = attrs.evolve(bs.CLASSIC, **{name: getattr(variant, name)})
                if other.scoring != bs.CardPoints():
                    found.setdefault(name, set()).add(other)

    collect()
    return {name: others - {bs.CLASSIC} for name, others in found.items()}


def test_each_field_changes_the_description_and_some_game():
    def games(variant):
        ends = [finished(variant, variant.min_players, seed) for seed in range(3)]
        return variant.max_players, [(end.history, bs.score(end)) for end in ends]

    changes, classic = one_change_each(), games(bs.CLASSIC)
    for name in attrs.fields_dict(bs.Variant):
        assert any(games(other) != classic for other in changes[name]), name
        assert all(bs.describe(other) != bs.describe(bs.CLASSIC) for other in changes[name]), name


def test_the_end_is_an_effect_only_of_the_last_move():
    start = game(bs.CLASSIC, "7H", "2C", ...)
    end = play(start, "7H")
    assert (bs.effects(start, end).ended, bs.effects(end, end).ended) == (True, False)


def test_a_match_ends_at_the_floor_exactly():
    end = game(bs.DEVYATKA, "9D", "6C", ..., moves="9D")
    over = [
        bs.add_game(bs.start_match(bs.DEVYATKA, players=3, seed=1, floor=floor), end).is_over
        for floor in (-10, -11)
    ]
    assert over == [True, False]
