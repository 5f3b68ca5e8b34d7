import pytest

from badam_satti._extras import needs_extra


def failure(name):
    with pytest.raises(ModuleNotFoundError) as raised, needs_extra("batch"):
        raise ModuleNotFoundError(f"No module named {name!r}", name=name)
    assert raised.value.name == name
    return str(raised.value)


@pytest.mark.parametrize("name", ["numba", "llvmlite.binding"])
def test_a_missing_package_names_the_extra(name):
    assert failure(name).endswith("install badam-satti[batch]")


@pytest.mark.parametrize("name", ["_ctypes", "sqlite3.dbapi2", "badam_satti.batch._kernel"])
def test_a_missing_part_of_python_or_of_this_package_is_not_blamed_on_the_extra(name):
    assert failure(name) == f"No module named {name!r}"
