"""The schema of the lobby's form."""

import ast
import json
from pathlib import Path

import attrs
import jsonschema
from hypothesis import given

import badam_satti as bs
from badam_satti.testing import variants


def docstrings():
    """The first paragraph under each class and attribute of the model, and each preset."""
    source, found = Path(bs.__file__).parent, {}
    for file in (
        "_model/options.py",
        "_model/scores.py",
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
        declared = field.metadata["rule"]
        assert form[field.name]["description"] == declared.help
        assert form[field.name]["title"] == declared.title
        if (kind := type(field.default).__name__, "") in told:
            choices = {each["const"]: each["description"] for each in form[field.name]["oneOf"]}
            assert choices == {each.value: told[kind, each.name] for each in type(field.default)}
    presets = {each["const"]: each["description"] for each in form["preset"]["oneOf"]}
    assert presets == {name: told["", name.upper().replace("-", "_")] for name in bs.PRESETS}
    for scheme, kind in zip(form["scoring"]["anyOf"][1:], bs.Scheme.__args__, strict=True):
        assert scheme["description"] == told[kind.__name__, ""]
        fields = {name: each["description"] for name, each in scheme["properties"].items()}
        del fields["kind"]
        assert fields == {each.name: each.metadata["rule"].help for each in attrs.fields(kind)}


def test_the_forms_defaults_and_examples_are_the_games():
    schema = bs.rules_schema()
    assert json.loads(json.dumps(schema)) == schema
    assert schema == json.loads((Path(__file__).parent / "form.json").read_text("utf-8"))
    jsonschema.Draft7Validator.check_schema(schema)
    assert bs.parse_rules({k: v["default"] for k, v in schema["properties"].items()}) == bs.CLASSIC
    assert list(map(bs.parse_rules, schema["examples"])) == list(bs.PRESETS.values())
    for wrong in ({"pass_limit": -1}, {"wrap": "x"}, {"x": 1}, {"scoring": {"ante": "x"}}):
        assert not jsonschema.Draft7Validator(schema).is_valid(wrong)


@given(variants(format=3))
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
