import os
import sys

from hypothesis import HealthCheck, Phase, settings

from badam_satti._model.values import Remembered

settings.register_profile(
    "everyday",
    max_examples=150,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile(
    "long", settings.get_profile("everyday"), max_examples=100_000, derandomize=False
)
settings.register_profile(
    "mutants", settings.get_profile("everyday"), max_examples=30, phases=[Phase.generate]
)
settings.load_profile("mutants" if "MUTANT_UNDER_TEST" in os.environ else "everyday")


def pytest_runtest_setup():
    # mutmut forks from a process that has run the tests, whose caches would hide a mutant.
    if "MUTANT_UNDER_TEST" in os.environ:
        for name, module in list(sys.modules.items()):
            if name.startswith("badam_satti."):
                for value in vars(module).values():
                    if hasattr(value, "cache_clear"):
                        value.cache_clear()
                    if isinstance(value, Remembered):
                        value.clear()
