import compileall
import gc
import os
import sys
from pathlib import Path

from hypothesis import HealthCheck, Phase, settings

import badam_satti
from badam_satti._model.values import Remembered

SITE = Path(__file__).parent / "site"

settings.register_profile(
    "everyday",
    max_examples=40,
    derandomize=True,
    database=None,
    deadline=None,
    phases=set(Phase) - {Phase.explain},  # which runs whatever `find` found hundreds more times
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile("thorough", settings.get_profile("everyday"), max_examples=150)
settings.register_profile(
    "long", settings.get_profile("everyday"), max_examples=100_000, derandomize=False
)
settings.register_profile(
    "mutants", settings.get_profile("everyday"), max_examples=30, phases=[Phase.generate]
)
settings.load_profile("mutants" if "MUTANT_UNDER_TEST" in os.environ else "everyday")

# With NumPy, Numba and the rest loaded, frequent collections take a tenth of the time.
gc.set_threshold(20_000)
# Workers may run mypy at the same time, so each has its own cache.
os.environ["MYPY_CACHE_DIR"] = f".mypy_cache/{os.environ.get('PYTEST_XDIST_WORKER', 'main')}"


def pytest_sessionstart():
    # Where Python is told to write no bytecode, each process that a test starts would compile us.
    compileall.compile_dir(badam_satti.__path__[0], quiet=2)


def pytest_ignore_collect(collection_path, config):
    # The site's tests import Playwright, which the everyday run does not install.
    if collection_path == SITE and config.option.markexpr == "not browser and not slow":
        return True
    return None


def pytest_itemcollected(item):
    # So those of them that need no browser run in CI's other step.
    if SITE in item.path.parents and not item.get_closest_marker("browser"):
        item.add_marker("slow")


def pytest_runtest_setup():
    # mutmut forks from a process that has run the tests, whose caches would hide a mutant.
    if "MUTANT_UNDER_TEST" in os.environ:
        for name, module in list(sys.modules.items()):
            if name.startswith("badam_satti."):
                for value in vars(module).values():
                    if hasattr(value, "cache_clear"):
                        value.cache_clear()
                    if isinstance(answers := getattr(value, "__self__", None), Remembered):
                        answers.clear()
