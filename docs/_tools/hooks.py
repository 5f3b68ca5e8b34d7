"""Gives the site its downloads, and the playground its words, its code and Pyodide."""

import json
import re
import runpy
import shutil
import zipfile
from importlib.metadata import files
from io import StringIO
from pathlib import Path

from hatchling.builders.sdist import SdistBuilder
from hatchling.builders.wheel import WheelBuilder
from markdown_exec._internal.formatters import python as python_fences
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError

from badam_satti import __version__

TOOLS = Path(__file__).parent
PLAYGROUND = TOOLS.parent / "playground"
INSTALLED = TOOLS / "node_modules/pyodide"
RUNTIME = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
# A block of Python with only three lines: an import, an empty line and one statement.
RECIPE = r'<div class="(language-python highlight"><pre>.*import.*\n\n.*\n</code>)'


def pyodide_address(folder: Path, installed: Path = INSTALLED) -> str:
    pinned = json.loads((TOOLS / "package.json").read_text())["dependencies"]["pyodide"]
    if not installed.exists():
        return f"https://cdn.jsdelivr.net/pyodide/v{pinned}/full/"
    if json.loads((installed / "package.json").read_text())["version"] != pinned:
        raise PluginError(f"Pyodide is not at {pinned}; run: npm install --prefix docs/_tools")
    (folder / "pyodide").mkdir(exist_ok=True)
    for name in RUNTIME:
        shutil.copyfile(installed / name, folder / "pyodide" / name)
    return "./pyodide/"


def print_to(buffer: StringIO, *values: object, **options: str) -> None:
    print(*values, **{**options, "file": buffer})


def on_config(_: MkDocsConfig) -> None:
    # markdown-exec gives the examples a `print` that ignores `sep`, and has no setting for it.
    python_fences._buffer_print = print_to  # noqa: SLF001


def playground_words() -> str:
    """Each language's name and words, as JSON that is safe inside a `<script>`."""
    words = runpy.run_path(str(PLAYGROUND / "words.py"))
    languages = {
        code: {"name": name, "words": words["words_in"](code)}
        for code, name in words["LANGUAGE_NAMES"].items()
    }
    return json.dumps(languages, ensure_ascii=False).replace("<", r"\u003c")


def on_page_markdown(markdown: str, config: MkDocsConfig, **_: object) -> str:
    where = "The project has no public repository yet."
    if config.repo_url:
        where = f"The project's repository is at <{config.repo_url}>."
    return markdown.replace("<!-- repository -->", where)


def on_page_content(html: str, **_: object) -> str:
    if "PLAYGROUND_WORDS" in html:
        html = html.replace("PLAYGROUND_WORDS", playground_words())
    html = re.sub(RECIPE, r'<div class="recipe \1', html)
    # The packages are built after the pages, so MkDocs could not check a link to them.
    html = html.replace("SDIST", f"badam_satti-{__version__}.tar.gz")
    return html.replace("WHEEL", f"badam_satti-{__version__}-py3-none-any.whl")


def on_post_build(config: MkDocsConfig) -> None:
    folder = Path(config.site_dir, "playground")
    (wheel,), (_,) = (
        builder(str(TOOLS.parents[1])).build(directory=str(folder), versions=["standard"])
        for builder in (WheelBuilder, SdistBuilder)
    )
    with zipfile.ZipFile(folder / "attrs.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for file in files("attrs") or ():
            if file.suffix != ".pyc":
                archive.writestr(str(file), file.read_binary())
    with zipfile.ZipFile(folder / "playground.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for path in [*PLAYGROUND.glob("*.py"), *PLAYGROUND.glob("catalogues/*.mo")]:
            archive.write(path, path.relative_to(PLAYGROUND.parent))
    wheels = ["attrs.zip", Path(wheel).name, "playground.zip"]
    runtime = {"pyodide": pyodide_address(folder), "wheels": wheels}
    (folder / "runtime.json").write_text(json.dumps(runtime))
