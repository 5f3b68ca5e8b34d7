"""Makes the reference show what a caller sees, and examples that run as they are copied.

It also writes the list of presets and the table of fields, from the library itself.
"""

import ast
import doctest
import enum
import inspect
import pkgutil
import re
from collections.abc import Iterator
from dataclasses import dataclass

import attrs
import griffe

import badam_satti as bs
from badam_satti import adapters, bots
from badam_satti._model.options import CHOICES
from badam_satti._rules.presets import GAMES

IMPORTS = {
    **{name: f"import {name}" for name in ("attrs", "hypothesis", "random")},
    "bs": "import badam_satti as bs",
    **{
        name: f"from badam_satti import {name}"
        for name in ("adapters", "batch", "bots", "render", "testing")
    },
}
LONGEST_DEFAULT = 30  # in a signature, a longer one would take a line for each item
PLAINLY = {
    r"np\.ndarray\[tuple\[.*?\], np\.dtype\[(.*?)\]\]": r"NDArray[\1]",
    r"gymnasium\.Env\[.*\]": "gymnasium.Env",
    r"\b_ArrayLike": "ArrayLike",
    # These parts are there only for type checkers.
    r" \| EllipsisType": "",
    r"Mapping\[str, int\] \| (Mapping\[str \| int, int\]) \| Mapping\[object, int\]": r"\1",
    r"\b(badam_satti|collections|typing)[\w.]*\.": "",
}


# The module in which the reference lists each class. `Language` and `Recorded` have headings.
HOMES = dict.fromkeys(["Language", "Recorded"], bs.__name__) | {
    name: module.__name__
    for module in (adapters, bots, bs)
    for name in module.__all__
    if name[0].isupper() and not name.isupper()
}


@dataclass
class Linked(griffe.Expr):
    """A type or a default as text, in which each of our classes links to its entry."""

    text: str

    def iterate(self, *, flat: bool = True) -> Iterator[str | griffe.Expr]:
        for part in re.split(r"(?<![\w.])(\w+)", self.text):
            yield griffe.ExprName(part, HOMES[part]) if part in HOMES else part


def spelled_out(annotation: object, library: griffe.Module) -> str:
    """A type as text. An alias or a type variable that has no entry gives way to its meaning."""
    match annotation:
        case griffe.ExprName(name) if name not in HOMES:
            package, _, path = annotation.canonical_path.partition(".")
            if package == library.name and path and library[path].is_attribute:
                return spelled_out(library[path].value, library)
        case griffe.ExprCall(griffe.ExprName("TypeVar"), [_, *kinds]):
            return " | ".join(spelled_out(kind, library) for kind in kinds)
        case griffe.ExprKeyword("bound", kind):
            return spelled_out(kind, library)
        case griffe.Expr() if not isinstance(annotation, griffe.ExprName):
            return "".join(spelled_out(part, library) for part in annotation)
    return str(annotation)


def plainly(annotation: object, owner: griffe.Object) -> object:
    """A type as a caller would write it. Griffe can link only the types that it read itself."""
    text = spelled_out(annotation, owner.package)
    for pattern, words in PLAINLY.items():
        text = re.sub(pattern, words, text)
    unchanged = text == str(annotation) and not re.search("Language|Recorded", text)
    return annotation if unchanged and not isinstance(annotation, str) else Linked(text)


def printing(example: doctest.Example) -> tuple[str, str]:
    """An example's code and output. Where a prompt would show a value, the code prints it."""
    source, output = example.source.strip(), example.want
    statement = ast.parse(source).body[0]
    if not output or not isinstance(statement, ast.Expr) or source.startswith("print("):
        return source, output
    if isinstance(statement.value, ast.Tuple) and not source.startswith("("):
        source = f"({source})"
    if output[0] in "'\"":
        return f"print({source})", ast.literal_eval(output)
    prints_as_shown = re.match(r"[-\d(\[{]|True|False|Variant\(", output)
    return f"print({source})" if prints_as_shown else f"print(repr({source}))", output


def as_script(docstring: str) -> str:
    """The examples without their prompts, with their imports, and with outputs as comments."""
    prose, found, examples = docstring.partition("Examples:\n")
    if not found:
        return docstring
    lines = []
    for example in doctest.DocTestParser().get_examples(examples):
        source, output = printing(example)
        lines += source.splitlines() + [f"# {line}" for line in output.splitlines()]
    used = [line for name, line in IMPORTS.items() if re.search(rf"\b{name}\.", examples)]
    return (
        prose + found + "\n".join(f"    {line}" for line in ["```python", *used, "", *lines, "```"])
    )


def as_python(value: object) -> str:
    """A default value, on one line."""
    if isinstance(value, enum.Enum):
        return f"{type(value).__name__}.{value.name}"
    if isinstance(value, tuple) and value:
        run = range(value[0], value[-1] + 1)
        return repr(run if value == tuple(run) else tuple(map(int, value)))
    return repr(value)


def parameter(each: inspect.Parameter) -> griffe.Parameter:
    keyword = each.kind is each.KEYWORD_ONLY
    default = None if each.default is each.empty else as_python(each.default)
    return griffe.Parameter(
        each.name,
        annotation=inspect.formatannotation(each.annotation),
        kind=griffe.ParameterKind["keyword_only" if keyword else "positional_or_keyword"],
        default=default and Linked("..." if len(default) > LONGEST_DEFAULT else default),
    )


def explain_fields(cls: griffe.Class, kind: type) -> None:
    """Give each field its rule's help, and any default that is too long for the signature."""
    for field in attrs.fields(kind):
        if member := cls.members.get(field.name):
            if rule := field.metadata.get("rule"):
                member.docstring = griffe.Docstring(rule.help.text, parent=member)
            if member.docstring and len(default := as_python(field.default)) > LONGEST_DEFAULT:
                member.docstring.value += f"\n\nThe default is `{default}`."


def explain_choices(cls: griffe.Class, kind: type) -> None:
    """Give each member of a rule's enum the help that the form gives it."""
    for choice, about in CHOICES.items():
        if type(choice) is kind and kind is not bs.Suit:
            member = cls.members[choice.name]
            member.docstring = griffe.Docstring(about.help.text, parent=member)


def explain_preset(attr: griffe.Attribute, variant: bs.Variant) -> None:
    rules = "".join(f"- {line}\n" for line in bs.describe(variant).splitlines())
    game = GAMES[attr.name.lower().replace("_", "-")]
    text = (
        f"{game.help.text}\n\n{rules}\nIts title is “{game.title.text}”. It equals `{variant!r}`."
    )
    attr.docstring = griffe.Docstring(text, parent=attr)


def fields_table() -> str:
    form = bs.rules_schema()["properties"]
    lines = ["| Field | Meaning |", "|---|---|"]
    for field in attrs.fields(bs.Variant):
        name = f"[`{field.name}`][badam_satti.Variant.{field.name}]"
        default = f"`{as_python(field.default)}`"
        if isinstance(field.default, enum.Enum):
            default = f"[{default}][badam_satti.{type(field.default).__name__}]"
        lines.append(f"| {name} | {form[field.name]['description']}<br>Default: {default} |")
    return "\n".join(lines)


def on_page_markdown(markdown: str, **_: object) -> str:
    presets = (f"::: badam_satti.{name.upper().replace('-', '_')}" for name in bs.PRESETS)
    markdown = markdown.replace("<!-- every preset -->", "\n\n".join(presets))
    return markdown.replace("<!-- every field -->", fields_table())


class Reference(griffe.Extension):
    def on_instance(self, *, obj: griffe.Object, **_: object) -> None:
        if obj.docstring:
            obj.docstring.value = as_script(obj.docstring.value)

    def on_function(self, *, func: griffe.Function, **_: object) -> None:
        for form in (func, *(func.overloads or ())):
            form.returns = plainly(form.returns, func)
            for each in form.parameters:
                each.annotation = plainly(each.annotation, func)

    def on_attribute(self, *, attr: griffe.Attribute, **_: object) -> None:
        attr.annotation = plainly(attr.annotation, attr)
        if isinstance(preset := getattr(bs, attr.name, None), bs.Variant):
            explain_preset(attr, preset)
        if attr.annotation is not None and "TypeAlias" not in str(attr.annotation):
            attr.value = None  # a default is in the constructor's signature

    def on_class_members(self, *, cls: griffe.Class, **_: object) -> None:
        if cls.name.startswith("_") or not cls.docstring:
            return
        kind = pkgutil.resolve_name(cls.path)
        explain_choices(cls, kind)
        if attrs.has(kind):
            explain_fields(cls, kind)
        written = cls.members.get("__init__")
        if written and ("made_by" in written.source or cls.name == "Pass"):
            del cls["__init__"]
        elif not written and attrs.has(kind) and inspect.isfunction(vars(kind).get("__init__")):
            given = inspect.signature(kind).parameters.values()
            parameters = griffe.Parameters(griffe.Parameter("self"), *map(parameter, given))
            cls.set_member("__init__", griffe.Function("__init__", parameters=parameters))
            if all(each.kind is each.KEYWORD_ONLY for each in given):
                summary, _, rest = cls.docstring.value.partition("\n")
                cls.docstring.value = f"{summary}\n\nIts arguments are keyword-only.\n{rest}"
            for name, member in cls.members.items():
                if member.is_attribute and member.docstring and name not in attrs.fields_dict(kind):
                    member.docstring.value += " Read-only: it is not an argument."
