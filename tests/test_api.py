"""What is promised: the public names, their signatures, and the order of the layers."""

import ast
import enum
import graphlib
import importlib
import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest

import badam_satti as bs

SOURCE = Path(bs.__file__).parent
LEAVES = ["bots", "render", "adapters", "adapters.pettingzoo", "adapters.openspiel"]
LEAVES += ["adapters.gymnasium", "adapters.pydantic", "batch", "testing"]
MODULES = ["badam_satti", *(f"badam_satti.{leaf}" for leaf in LEAVES)]
CORE = ["_words", "_model", "_rules", "_inference", "_records"]
LAYERS = [*CORE, "_display", "_extras", "bots", "render", "adapters", "batch", "testing", "_cli"]
# The command line is a user of the library, but must read and escape text exactly as it does.
SHARED = [f"badam_satti.{name}" for name in ("_records.text", "_records.reading", "_model.names")]
SHARED += ["badam_satti._display", "badam_satti._model.spelling", "badam_satti.bots._names"]
SHARED += [
    f"badam_satti.{name}" for name in ("_words.messages", "_words.languages", "_model.errors")
]


def public_objects():
    for name in MODULES:
        module = importlib.import_module(name)
        for each in sorted(module.__all__):
            yield f"{name}.{each}", getattr(module, each)


def members(kind):
    for name in sorted({*dir(kind), *vars(kind)}):  # an enum's dir has only its members
        owner = next((base for base in kind.__mro__ if name in vars(base)), object)
        if owner.__module__.startswith("badam_satti") and (name[0] != "_" or name == "__call__"):
            yield name, getattr(kind, name)


def parameters(function):
    """Names, kinds and defaults. The typing tests hold the annotations."""
    signature = inspect.signature(function)
    bare = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
    return str(signature.replace(parameters=bare, return_annotation=signature.empty))


def api_lines():
    for name, value in public_objects():
        if inspect.isfunction(value):
            yield name + parameters(value)
        elif isinstance(value, enum.EnumType):
            yield from (f"{name}.{member.name} = {member.value!r}" for member in value)
            yield from (f"{name}.{n}" for n, m in members(value) if isinstance(m, property))
            yield from (f"{name}.{n}{parameters(m)}" for n, m in members(value) if callable(m))
        elif inspect.isclass(value) and value.__module__.startswith("badam_satti"):
            built = inspect.isfunction(value.__init__)
            yield name + (parameters(value.__init__) if built else "")
            for attribute, member in members(value):
                called = parameters(member) if inspect.isfunction(member) else ""
                yield f"{name}.{attribute}{called}"
        else:
            yield name


def test_the_public_api_is_the_promised_one():
    # Add lines for what is new. Removing one, or changing it other than by adding an optional
    # argument, breaks users' programs, so it needs an upgrade step in the changelog.
    promised = (Path(__file__).parent / "public_api.txt").read_text(encoding="utf-8")
    assert list(api_lines()) == promised.splitlines()


def test_no_public_signature_has_any():
    for name, value in public_objects():
        if inspect.isfunction(value) or (
            inspect.isclass(value) and inspect.isfunction(value.__init__)
        ):
            function = value if inspect.isfunction(value) else value.__init__
            assert not re.search(r"\bAny\b", str(inspect.signature(function))), name


def imports():
    for path in SOURCE.rglob("*.py"):
        module = ".".join(path.relative_to(SOURCE.parent).with_suffix("").parts)
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((module, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                for alias in node.names:
                    inner = f"{node.module}.{alias.name}"
                    where = SOURCE.parent.joinpath(*inner.split("."))
                    is_module = where.is_dir() or where.with_suffix(".py").exists()
                    yield module, inner if is_module else node.module


def test_imports_point_up_the_layers_with_no_cycles():
    order, graph = LAYERS, graphlib.TopologicalSorter()
    ours = [(module, target) for module, target in imports() if target.startswith("badam_satti")]
    assert len(ours) > 100
    for module, target in ours:
        if (module, target) != ("badam_satti.__init__", "badam_satti.render"):  # only in a notebook
            graph.add(module.removesuffix(".__init__"), target)
        layer, needed = module.split(".")[1], [*target.split("."), "public"][1]
        if layer == "_cli":
            assert needed == "_cli" or target in MODULES + SHARED, (
                f"{module} uses the private {target}"
            )
        elif needed == "public":
            assert layer not in CORE, f"{module} imports the package that imports it"
        elif layer not in ("__init__", "__main__"):
            assert order.index(needed) <= order.index(layer), f"{module} imports {target}"
    graph.prepare()


def test_no_module_is_imported_by_a_string():
    assert not [path for path in SOURCE.rglob("*.py") if "import_module" in path.read_text("utf-8")]


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)


def test_the_core_loads_attrs_alone_and_no_leaf():
    code = "import sys; old = set(sys.modules); import badam_satti; print(*set(sys.modules) - old)"
    loaded = [name.split(".") for name in python(code).stdout.split()]
    assert {name[0] for name in loaded} - sys.stdlib_module_names == {
        "badam_satti",
        "attr",
        "attrs",
    }
    assert {name[1] for name in loaded if name[0] == "badam_satti" and name[1:]} == set(CORE)


@pytest.mark.parametrize(
    ("module", "missing", "extra"),
    [
        ("testing", "hypothesis", "testing"),
        ("adapters.pettingzoo", "pettingzoo", "pettingzoo"),
        ("adapters.openspiel", "pyspiel", "openspiel"),
        ("adapters.gymnasium", "gymnasium", "gymnasium"),
        ("adapters.pydantic", "pydantic", "pydantic"),
        ("batch", "numba", "batch"),
    ],
)
def test_a_missing_extra_is_named(module, missing, extra):
    failed = python(f"import sys; sys.modules['{missing}'] = None; import badam_satti.{module}")
    assert f"install badam-satti[{extra}]" in failed.stderr


def test_a_classic_game_runs_through_few_files():
    code = """if True:
        import sys, badam_satti as bs
        files = set()
        sys.setprofile(lambda frame, *_: files.add(frame.f_code.co_filename))
        state = bs.deal(bs.CLASSIC, players=4, seed=7)
        while moves := bs.legal_moves(state):
            state = bs.apply_move(state, moves[0])
        bs.score(state).points
        sys.setprofile(None)
        print(*files, sep="\\n")
    """
    ours = [file for file in python(code).stdout.splitlines() if file.startswith(str(SOURCE))]
    assert 5 < len(ours) <= 12
