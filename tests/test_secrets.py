"""Tools that print values show no hidden card and no seed."""

import io
import pprint

import pytest
from hypothesis.vendor.pretty import pretty as as_hypothesis_prints
from IPython.lib.pretty import pretty as as_ipython_prints
from rich.console import Console
from rich.traceback import Traceback

import badam_satti as bs

SEEDS = 123456789, 987654321
SECRETS = {
    "state": lambda seed: bs.deal(bs.FAN_TAN, players=3, seed=seed),
    "match": lambda seed: bs.start_match(bs.FAN_TAN, players=3, seed=seed, games=1),
    "view": lambda seed: bs.view(bs.deal(bs.FAN_TAN, players=3, seed=seed), 0),
}


def as_rich_prints(value):
    console = Console(file=io.StringIO(), width=500)
    console.print(value)
    return console.file.getvalue()


def in_a_rich_traceback(value):
    try:
        raise ValueError
    except ValueError:
        return as_rich_prints(Traceback(show_locals=True, width=500, locals_max_string=500))


@pytest.mark.parametrize("kind", SECRETS)
@pytest.mark.parametrize(
    "printed",
    [as_rich_prints, in_a_rich_traceback, as_ipython_prints, as_hypothesis_prints, pprint.pformat],
)
def test_what_is_printed_does_not_depend_on_the_secret(kind, printed):
    one, other = map(SECRETS[kind], SEEDS)
    assert one != other
    assert printed(one) == printed(other)
    assert repr(one) in printed(one)


@pytest.mark.parametrize("kind", SECRETS)
def test_pytest_does_not_list_the_fields_that_differ(kind):
    one, other = map(SECRETS[kind], SEEDS)
    with pytest.raises(AssertionError) as caught:
        assert one == other
    assert len(str(caught.value).splitlines()) == 1
