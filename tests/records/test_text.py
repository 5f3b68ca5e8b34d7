"""Text that is nearly JSON gets an error that names the true cause."""

import json

import pytest

import badam_satti as bs
from badam_satti._records import text as texts
from tests.rules.examples import START, refused


@pytest.mark.parametrize("comment", ["# ours", "// ours", "/* our\nrules */", "# {\n\n  // more"])
def test_a_comment_in_json_is_named_wherever_it_stands(comment):
    for text, line in (
        (f'{comment}\n{{"preset": "short"}}', 1),
        (f'{{\n"preset": "short" {comment}\n}}', 2),
        (f'{{"preset": "short"}}\n\n{comment}', 3),
    ):
        with pytest.raises(bs.BadamSattiError, match=f"remove the comment on line {line}"):
            bs.parse_rules(text)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"preset": "short"} // ours', "remove the comment$"),
        ('```json\n{"preset": "short"}\n```', "starts with ```"),
        ('preset =\xa0"short"', "not TOML.*no-break space"),
        ('{"preset":\xa0"short"}', "not JSON.*no-break space"),
        ('[\n  {"preset": "short"}\n]', "expected an object, not a list"),
    ],
)
def test_pasted_rules_are_told_what_to_change(text, words):
    with pytest.raises(bs.BadamSattiError, match=words):
        bs.parse_rules(text)


def test_toml_may_start_with_a_comment_that_holds_a_brace():
    assert bs.parse_rules('# {"preset": "classic"}\npreset = "short"') == bs.SHORT


def test_an_empty_object_is_the_classic_game_but_empty_text_is_refused():
    assert bs.parse_rules(" {} ") == bs.CLASSIC
    with pytest.raises(bs.BadamSattiError, match="sets no rule"):
        bs.parse_rules("# nothing yet")


def test_loads_says_that_json_lines_hold_several_records():
    line = bs.dumps(bs.SHORT, one_line=True)
    with pytest.raises(bs.BadamSattiError, match="a second record starts on line 2"):
        bs.loads(f"{line}\n{line}", bs.Variant)


def test_a_number_too_long_for_python_is_refused():
    with pytest.raises(bs.BadamSattiError, match="not JSON"):
        bs.loads("9" * 5000)


TOO_DEEP = "nested more than 20 deep"
# This text is within the limits, so it is read, and is then found not to be a record.
WITHIN_LIMITS = "expected an object, not a list"
BAD_JSON = {
    "empty": ("", "not JSON, or is cut off"),
    "cut off": (bs.dumps(START)[:200], "not JSON, or is cut off"),
    "a long number": ('{"format": ' + "1" * 5000 + "}", "not JSON"),
    "not UTF-8": (b'{"format": "\xff"}', "this is not utf-8 text; save it as UTF-8"),
    "half a character": ('{"format": 1, "kind": "\ud800"}', r"kind: unknown kind '\ud800'"),
    "a list": ("[]", "expected an object, not a list"),
    "a number": ("7", "expected an object, not 7"),
    "true in capitals": ('{"format": TRUE, "a": False}', "format: ... whole number, not True"),
    "a key twice": ('{"format": 1, "format": 1}', "the key 'format' is there twice; keep one"),
    "a key in two cases": ('{"format": 1, "FORMAT": 1}', "the key 'FORMAT' is there twice"),
    "an inner key twice": ('{"format": {"a": 1, "a": 2}}', "format: ... not an object"),
    "20 deep": ("[" * 20 + "]" * 20, WITHIN_LIMITS),
    "21 deep": ("[" * 21 + "]" * 21, TOO_DEEP),
    "21 deep, later on": ("[" + "[]," * 5 + "[" * 20 + "]" * 21, TOO_DEEP),
    "deep objects": ('{"a":' * 100_000, TOO_DEEP),
    "brackets in text": ('["' + "[" * 30 + '"' + ", []" * 30 + "]", WITHIN_LIMITS),
    "brackets after escapes": (r'["\\", "\"' + "[" * 30 + '"]', WITHIN_LIMITS),
    "101 keys": ("{" + '"a": 1,' * 100 + '"a": 1}', "101 keys, and the limit is 100"),
}
BAD_RULES = {
    "empty": ("", 'sets no rule; begin with preset = "classic"'),
    "too long": ("#" * (64 * 1024 + 1), "65,537 long, and the limit is 65,536"),
    "no quotes": ("preset = classic", "not TOML, or is cut off"),
    "a key twice": ('{"forced_play": false, "forced_play": true}', "'forced_play' is there twice"),
    "twice, as Python": ('{"forced_play": True, "forced_play": False}', "is there twice"),
    "deep JSON": ('{"a": "b", "c": ' + "[" * 20 + "]" * 20 + "}", TOO_DEEP),
    "deep lists": ("a = " + "[" * 30_000, TOO_DEEP),
    "200 dots": ("a" + ".a" * 200 + " = 1", "unknown key 'a'; choose from preset ... hand_size"),
    "201 dots": ("a" + ".a" * 201 + " = 1", TOO_DEEP),
    "dots with spaces": ("# a note\n" + "a" + " . a" * 201 + " = 1", TOO_DEEP),
    "dots after a quoted #": ('a = "#"\n"#"' + ".a" * 201 + " = 1", TOO_DEEP),
}


@pytest.mark.parametrize("case", BAD_JSON)
def test_text_that_is_no_record(case):
    text, words = BAD_JSON[case]
    with refused(words):
        bs.loads(text)


@pytest.mark.parametrize("case", BAD_RULES)
def test_text_that_is_no_rules_file(case):
    text, words = BAD_RULES[case]
    with refused(words):
        bs.parse_rules(text)


def test_a_record_has_a_largest_size():
    with refused("16,777,217 long, and the limit is 16,777,216"):
        bs.loads(" " * (16 * 1024 * 1024 + 1))
    with refused("more than 2,500,000 lists"):
        bs.loads("[[]," + "[]," * 2_500_000)
    with refused("more than 500,000 objects"):
        bs.loads("[" + "{}," * 500_001)


NAMES = ["True", "NULL", 'a "False" \\', "\\", "it's # True", "'''", "", "[{" * 30, "]]}", "a\r\nb"]


def test_the_inside_of_a_string_is_never_changed():
    source = f'{{"a": True, "names": {json.dumps(NAMES)}, "True": NULL}}'
    assert texts.from_json(source) == {"a": True, "names": NAMES, "True": None}
    source = f"names = {json.dumps(NAMES)} # it's\n" + r"""more = ['True\', '''True'''', TRUE]"""
    source += '\nlong = ["""a \\""" True\n"""", False]'
    assert texts.from_toml(source) == {
        "names": NAMES,
        "more": ["True\\", "True'", True],
        "long": ['a """ True\n"', False],
    }


def test_brackets_in_strings_count_towards_no_limit():
    names = ["[" * texts.MOST_LISTS, '"' + "{" * texts.MOST_OBJECTS + "\\", "[{"]
    assert texts.from_json(json.dumps(names)) == names


def test_dots_in_a_comment_are_not_nesting():
    for text in ("#{0}\nextra_turn = True", "  # {0}\nextra_turn = true # {0}"):
        assert bs.parse_rules(text.format("." * 300)) == bs.Variant(extra_turn=True)
