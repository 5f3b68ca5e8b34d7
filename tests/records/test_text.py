"""Text that is nearly JSON gets an error that names the true cause."""

import pytest

import badam_satti as bs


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
