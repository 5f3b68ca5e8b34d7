"""Each test runs in an empty folder, and in English."""

import io
import sys

import pytest

from badam_satti._cli.main import main
from badam_satti.bots import _mistakes


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.setattr(_mistakes, "_LOOK", 500)  # the bots' own tests use the full search


@pytest.fixture
def run(capsys, monkeypatch):
    def run(line, typed=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        try:
            status = main(line.split())
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run
