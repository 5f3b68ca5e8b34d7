"""What the package says about itself: its description, and the versions that it needs."""

import copy
import email
import re
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

import badam_satti as bs

ROOT = Path(__file__).parents[1]


@pytest.mark.skipif(sys.version_info < (3, 13), reason="copy.replace came in Python 3.13")
def test_copy_replace_makes_a_checked_variant():
    # CI runs this with the oldest attrs that we allow.
    assert copy.replace(bs.CLASSIC, forced_play=False) == bs.Variant(forced_play=False)
    with pytest.raises(bs.BadamSattiError, match="max_players"):
        copy.replace(bs.CLASSIC, max_players=1)


@pytest.mark.slow
def test_the_description_reads_well_on_a_package_index(tmp_path):
    from readme_renderer.markdown import render  # noqa: PLC0415 - only CI's steps install it

    build = [sys.executable, "-m", "hatchling", "build", "-t", "sdist", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    with tarfile.open(next(tmp_path.glob("*.tar.gz"))) as sdist:
        packed = {name.partition("/")[2]: name for name in sdist.getnames()}
        about = email.message_from_string(sdist.extractfile(packed["PKG-INFO"]).read().decode())
    description, readme = about.get_payload(), (ROOT / "README.md").read_text("utf-8")
    assert about["Description-Content-Type"] == "text/markdown"

    addresses = re.findall(r'(?:href|src)="([^#].*?)"', render(description))
    assert addresses == re.findall(r"\]\((https://.*?)\)", readme)
    links = re.findall(r"(?<!!)\[([^]]*)\]\((?!https://)([^)#]+)", readme)
    assert len(links) > 10
    for words, path in links:
        assert f"{words} (`{path}`)" in description
        assert path in packed
    assert "are in the source distribution" in description
    assert all(line in description for line in readme.splitlines() if "](" not in line)
