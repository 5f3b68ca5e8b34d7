"""The catalogues and the schemas work in an app that is bundled from our wheel."""

import os
import shutil
import subprocess
import sys
import zipapp
from pathlib import Path

import attr
import attrs
import pytest

pytestmark = pytest.mark.slow

APP = """
from importlib.resources import files
import badam_satti as bs

names = [bs.Suit.HEARTS.text(language=code) for code in bs.LANGUAGES]
assert names == ["hearts", "पान", "बदाम", "લાલ"]
assert (files("badam_satti") / "schemas/format-1.json").read_bytes()
print(bs.__file__)
"""


@pytest.fixture
def app(tmp_path):
    """A folder with the app and the unpacked wheel, as `pip install --target` would leave it."""
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=Path(__file__).parents[2], check=True)
    shutil.unpack_archive(next(tmp_path.glob("*.whl")), tmp_path / "app", "zip")
    (tmp_path / "app/__main__.py").write_text(APP, encoding="utf-8")
    return tmp_path / "app"


def test_a_zipapp(app, tmp_path):
    for package in (attr, attrs):
        shutil.copytree(package.__path__[0], app / package.__name__)
    zipapp.create_archive(app, tmp_path / "app.pyz")
    assert b"app.pyz" in subprocess.check_output([sys.executable, "-IS", tmp_path / "app.pyz"])


def test_a_default_pyinstaller_build(app, tmp_path):
    (app / "__main__.py").rename(tmp_path / "game.py")
    env = os.environ | {"PYTHONPATH": str(app), "PYINSTALLER_CONFIG_DIR": str(tmp_path)}
    build = [sys.executable, "-m", "PyInstaller", "game.py"]
    subprocess.run(build, cwd=tmp_path, env=env, check=True)
    shutil.rmtree(app)
    assert b"_internal" in subprocess.check_output([tmp_path / "dist/game/game"])
