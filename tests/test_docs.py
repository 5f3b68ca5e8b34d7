"""Every example in the README, the docs and the docstrings runs."""

import doctest
import importlib
import inspect
import json
import os
import random
import re
import shlex
import subprocess
import sys
from functools import partial
from itertools import product
from pathlib import Path

import attrs
import hypothesis
import pytest

import badam_satti as bs
from badam_satti import adapters, batch, bots, render, testing
from docs._tools import reference
from tests.records.test_records import (
    golden_values,
    golden_values_2,
    golden_values_3,
    golden_values_4,
)
from tests.test_api import members, public_objects

ROOT = Path(__file__).parents[1]
PAGES = [
    ROOT / "README.md",
    ROOT / "CHANGELOG.md",
    *sorted(p for p in ROOT.glob("docs/**/*.md") if "_tools" not in p.parts),
]
SLOW_PAGES = {ROOT / "docs/adapters.md", ROOT / "docs/bots.md"}  # they train, search or start Dask
IDS = [str(page.relative_to(ROOT)) for page in PAGES]
every_page = pytest.mark.parametrize("page", PAGES, ids=IDS)


def fences(page, language=None):
    found = re.findall(r"(?ms)^```(.*?)\n(.*?)^```$", page.read_text(encoding="utf-8"))
    return found if language is None else [code for kind, code in found if kind == language]


def with_snippets(code):
    return re.sub(r'(?m)^--8<-- "(.*)"$', lambda name: (ROOT / name[1]).read_text("utf-8"), code)


@pytest.mark.parametrize(
    "page",
    [pytest.param(page, marks=[pytest.mark.slow] if page in SLOW_PAGES else []) for page in PAGES],
    ids=IDS,
)
@pytest.mark.filterwarnings("ignore:::distributed", "ignore::ResourceWarning")
def test_each_example_runs_by_itself(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for kind, code in fences(page):
        if kind == "python" or 'source="above"' in kind:
            exec(with_snippets(code), {"__name__": "__main__"})
            if capsys.readouterr().out:
                assert re.search('result="text"|html="on"', kind), f"no output is shown:\n{code}"
    for rules in fences(page, "toml"):
        assert bs.parse_rules(rules) != bs.CLASSIC
    for record in fences(page, "json"):
        assert bs.loads(record).history


@pytest.mark.slow
def test_the_command_lines_run(tmp_path):
    lines = "".join(fences(ROOT / "docs/command-line.md", "sh")).splitlines()
    assert len(lines) > 5
    for line in lines:
        command = [sys.executable, "-m", "badam_satti", *shlex.split(line)[1:]]
        assert subprocess.check_output(command, input=b"quit\n", cwd=tmp_path)


@pytest.mark.browser  # as it needs the same npm install
def test_types_come_from_the_schema_by_the_server_guides_commands(tmp_path):
    (tmp_path / "node_modules").symlink_to(ROOT / "docs/_tools/node_modules")
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    run = partial(subprocess.run, shell=True, check=True, cwd=tmp_path, env=env)
    for line in fences(ROOT / "docs/server.md", "sh")[-1].splitlines():
        run(line)
    formats = golden_values(), golden_values_2(), golden_values_3(), golden_values_4()
    records = [bs.to_dict(value) for values in formats for value in values.values()]
    kinds = [record["kind"].title() for record in records]
    typed = [f"export const r{n}: all.{kinds[n]} = {json.dumps(r)};" for n, r in enumerate(records)]
    wrong = "// @ts-expect-error\nexport const wrong: all.View = r0;"
    (tmp_path / "use.ts").write_text(
        "\n".join(['import * as all from "./records";', *typed, wrong])
    )
    run("npx tsc --strict --noEmit --typeRoots none use.ts")  # leaves out other packages' types
    code = "import json, sys, records\n"
    code += "for r in json.load(sys.stdin): getattr(records, r['kind'].title())(**r)"
    run(shlex.join(["python", "-c", code]), input=json.dumps(records).encode())


def test_the_variants_page_has_every_preset():
    text = (ROOT / "docs/variants.md").read_text(encoding="utf-8")
    assert all(f"`{name}`" in text for name in bs.PRESETS)


def test_a_house_rule_joins_any_other_and_any_preset_or_its_recipe_says_why_not():
    text = (ROOT / "docs/variants.md").read_text(encoding="utf-8")
    found = re.findall(r"(?ms)^rules = bs\.Variant(\([^\n]*\))\n```\n(.*?)^##", text)
    recipes = [(eval(f"dict{arguments}"), note) for arguments, note in found]
    house_rules = [bs.Variant(**changes) for changes, _ in recipes]
    assert len(set(house_rules) - {bs.CLASSIC}) == len(recipes) >= 14
    for (changes, note), base in product(recipes, [*house_rules, *bs.PRESETS.values()]):
        try:
            attrs.evolve(base, **changes)
        except bs.BadamSattiError as error:
            causes = set(error.fields) - set(changes)
            assert any(f"`{field}" in note for field in causes), (changes, base)


@every_page
def test_no_example_is_of_a_kind_that_nothing_runs(page):
    # The docs build runs exec fences, .ci/run the install commands, and the browser tests js.
    known = {"python", "toml", "json"}
    known |= (
        {"sh"} if page.name in ("README.md", "index.md", "command-line.md", "server.md") else set()
    )
    known |= {"sh", "po", "py"} if page.name == "languages.md" else set()  # tests/words runs these
    known |= {"js"} if page.name in ("ui.md", "records.md") else set()
    known |= {"py"} if page.name in ("ui.md", "render.md") else set()  # tests/render runs it
    assert all(kind in known or kind.startswith('python exec="on"') for kind, _ in fences(page))


@every_page
def test_each_row_of_a_table_has_as_many_cells_as_its_head(page):
    for table in re.findall(r"(?m)(?:^\|.*\n)+", page.read_text(encoding="utf-8")):
        bars = {len(re.findall(r"(?<!\\)\|", row)) for row in table.splitlines()}
        assert len(bars) == 1, table


def documented():
    for name, value in public_objects():
        if inspect.isfunction(value):
            yield name, value
        elif inspect.isclass(value) and value.__module__.startswith("badam_satti"):
            yield name, value
            for attribute, member in members(value):
                if inspect.isfunction(member) and attribute[0] != "_":
                    yield f"{name}.{attribute}", member


# The reference says once what a wrong type, an unknown language and a bot out of turn raise.
ONLY_COMMON_ERRORS = {
    *("replay", "legal_moves", "scoreboard", "to_dict", "odds", "sample", "policy_bot"),
    *("cards", "states", "describe", "rules_schema", "card_back"),
    *("random_bot", "tips_bot", "heuristic_bot", "points_bot"),
}


@pytest.mark.parametrize(("name", "value"), list(documented()), ids=dict(documented()))
def test_docstrings_are_complete_and_true(name, value):
    if inspect.isfunction(value):
        arguments = [f" {each}: " for each in inspect.signature(value).parameters if each != "self"]
        assert all(part in value.__doc__ for part in ["Examples:", *arguments])
        assert ("Raises:" in value.__doc__) == bool(
            arguments and value.__name__ not in ONLY_COMMON_ERRORS
        )
    names = {
        m.__name__.split(".")[-1]: m
        for m in (adapters, attrs, batch, bots, hypothesis, random, render, testing)
    }
    test = doctest.DocTestParser().get_doctest(value.__doc__, names | {"bs": bs}, name, None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test).failed == 0


def test_the_reference_lists_every_public_name_once():
    pages = "".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/reference/*.md"))
    pages = reference.on_page_markdown(pages)
    assert sorted(re.findall(r"(?m)^::: (.*)", pages)) == sorted(dict(public_objects()))


def readme_picture():
    end = bots.play_game(bs.deal(bs.CLASSIC, players=4, seed=7), [bots.heuristic_bot] * 4, seed=1)
    return (
        render.svg(bs.view(bs.replay(end)[20], 2), names=["Asha", "Ravi", "Meena", "Kabir"]) + "\n"
    )


def test_the_readme_picture_is_what_the_library_draws():
    assert (ROOT / "docs/table.svg").read_text(encoding="utf-8") == readme_picture()


@pytest.mark.slow  # as it needs MkDocs
def test_without_the_npm_package_the_site_points_to_the_same_version_on_the_cdn(tmp_path):
    hooks = importlib.import_module("docs._tools.hooks")
    address = hooks.pyodide_address(tmp_path, installed=tmp_path / "absent")
    version = re.fullmatch(r"https://cdn\.jsdelivr\.net/pyodide/v(.*)/full/", address)[1]
    assert f'"pyodide": "{version}"' in (hooks.TOOLS / "package.json").read_text()
