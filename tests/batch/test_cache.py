"""Numba's cache, in copies of the package whose engine is two small functions."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import badam_satti as bs

pytestmark = pytest.mark.slow
ENGINE = """
from badam_satti.batch._compiling import compiled
from badam_satti.batch._value import VALUE

@compiled
def first():
    return VALUE

@compiled
def second():
    return first()
"""
PROGRAM = """
from badam_satti.batch import second
{before}
print(second(), len(second.stats.cache_hits))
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
    """Return the answer with the number of cache hits, and what was logged."""
    home = str(path.parent / "home")
    env = {key: value for key, value in os.environ.items() if key != "NUMBA_CACHE_DIR"}
    env |= {"PYTHONPATH": str(path), "HOME": home, "XDG_CACHE_HOME": home} | settings
    command = [sys.executable, "-B", "-W", "error", "-c", PROGRAM.format(before=before)]
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout, done.stderr


def zipped(site):
    return Path(shutil.make_archive(site.parent / "release", "zip", site))


def block(folder):
    """Put a file in a folder's place, so that even root can't write there."""
    folder.touch()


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
    answer, logged = run(site)
    assert (answer, logged.count("\n")) == (COMPILED, 1)
    assert logged.endswith(f"delete the folder {folder}\n")


def test_a_full_disk_does_not_stop_the_engine(site):
    fill = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))"
    answer, logged = run(site, before=fill)
    assert (answer, "the disk is not full" in logged) == (COMPILED, True)
    assert [run(site), run(site)] == [(COMPILED, ""), (CACHED, "")]
