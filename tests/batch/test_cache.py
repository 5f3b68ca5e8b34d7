"""Numba's cache, in copies of the package whose engine is two small functions."""

import os
import py_compile
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import badam_satti as bs

pytestmark = pytest.mark.slow
ENGINE = """
from badam_satti.batch._compiling import compiled, inlined
from badam_satti.batch._value import VALUE

@inlined
def first():
    return VALUE

@compiled
def second():
    return first()
"""
PROGRAM = """
import numba
{before}
from badam_satti.batch import second
print(second(), len(second.__wrapped__.stats.cache_hits))
"""
COMPILED, CACHED = "1 0\n", "1 1\n"


@pytest.fixture
def site(tmp_path):
    package = tmp_path / "site/badam_satti"
    shutil.copytree(Path(bs.__file__).parent, package, ignore=lambda *_: ["__pycache__"])
    (package / "batch/__init__.py").write_text("from badam_satti.batch._engine import second")
    (package / "batch/_engine.py").write_text(ENGINE)
    (package / "batch/_value.py").write_text("VALUE = 1")
    return package.parent


def run(path, before="", **settings):
    """Return the answer with the number of cache hits, and the last line of any error."""
    home = str(path.parent / "home")
    env = {key: value for key, value in os.environ.items() if key != "NUMBA_CACHE_DIR"}
    env |= {"PYTHONPATH": str(path), "HOME": home, "XDG_CACHE_HOME": home} | settings
    command = [sys.executable, "-B", "-W", "error", "-c", PROGRAM.format(before=before)]
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    return done.stdout, "".join(done.stderr.splitlines()[-1:])


def zipped(site):
    return Path(shutil.make_archive(site.parent / "release", "zip", site))


def block(folder):
    """Put a file in a folder's place, so that even root can't write there."""
    folder.touch()


def test_a_change_in_another_file_never_runs_the_old_code(site):
    """Numba alone would miss it: the loop's own file keeps its text and its time."""
    assert [run(site), run(site)] == [(COMPILED, ""), (CACHED, "")]
    (site / "badam_satti/batch/_value.py").write_text("VALUE = 2")
    assert [run(site), run(site)] == [("2 0\n", ""), ("2 1\n", "")]


def test_an_install_without_sources_never_runs_the_old_code(site):
    engine = site / "badam_satti/batch"
    sources = {file: file.read_text() for file in engine.glob("*.py")}
    for value in 1, 2:
        for file, text in (sources | {engine / "_value.py": f"VALUE = {value}"}).items():
            file.write_text(text)
            py_compile.compile(file, file.with_suffix(".pyc"))
            file.unlink()
        # A frozen app has no source files, and Numba would cache its code in the home folder.
        assert run(site, before="import sys; sys.frozen = True") == (f"{value} 0\n", "")


def test_a_new_release_in_a_zip_file_never_runs_the_old_code(site):
    assert run(zipped(site)) == (COMPILED, "")
    (site / "badam_satti/batch/_value.py").write_text("VALUE = 2")
    assert run(zipped(site)) == ("2 0\n", "")


def test_a_new_release_never_runs_old_constants_from_the_core(site):
    (site / "badam_satti/batch/_value.py").write_text("from badam_satti import VALUE")
    for value in 1, 2:
        with (site / "badam_satti/__init__.py").open("a") as file:
            file.write(f"VALUE = {value}\n__version__ = '9.{value}'\n")
        assert run(site) == (f"{value} 0\n", "")


def test_a_zip_file_runs_where_the_home_cannot_be_written(site):
    block(site.parent / "home")
    assert run(zipped(site)) == (COMPILED, "")


@pytest.mark.parametrize("name", ["app.zipped", "app.zip"])
def test_a_read_only_folder_runs_even_if_numba_takes_it_for_a_zip_file(site, name):
    block(site.parent / "home")
    block(site / "badam_satti/batch/__pycache__")
    assert run(site.rename(site.parent / name)) == (COMPILED, "")


def test_a_read_only_install_is_cached_in_numba_cache_dir(site, tmp_path):
    block(site.parent / "home")
    block(site / "badam_satti/batch/__pycache__")
    runs = [run(site, NUMBA_CACHE_DIR=str(tmp_path / "cache")) for _ in range(2)]
    assert runs == [(COMPILED, ""), (CACHED, "")]


@pytest.mark.parametrize(("ending", "size"), [("nbi", 0), ("nbi", 40), ("nbc", 0), ("nbc", 900)])
def test_a_file_that_was_cut_short_names_the_folder_to_delete(site, ending, size):
    folder = site / "badam_satti/batch/__pycache__"
    assert run(site) == (COMPILED, "")
    for file in folder.glob(f"*.{ending}"):
        os.truncate(file, size)
    answer, error = run(site)
    assert (answer, error.endswith(f"delete the folder {folder}")) == ("", True)
    assert "BadamSattiError" in error
    shutil.rmtree(folder)
    assert run(site) == (COMPILED, "")


def test_a_full_disk_is_named_and_leaves_no_damage(site):
    fill = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))"
    assert "check that the disk is not full" in run(site, before=fill)[1]
    assert [run(site), run(site)] == [(COMPILED, ""), (CACHED, "")]
