"""Exact wording and edge values. Each `>>>` line in golden/*.txt is followed by what it gives."""

import copy
import itertools
import json
import pickle
import random
from functools import partial
from pathlib import Path

import attrs
import pytest

import badam_satti as bs
from tests import helpers


def changed(value, **changes):
    """Load a value's record with some keys changed; `a__b` is the key b inside a."""
    record = bs.to_dict(value)
    for path, new in changes.items():
        *outer, last = (int(key) if key.isdigit() else key for key in path.split("__"))
        holder = record
        for key in outer:
            holder = holder[key]
        holder[last] = new
    return bs.loads(json.dumps(record), type(value))


def refuse(position, move, **options):
    return bs.why_illegal(position, bs.parse_move(move), **options)


def attempt(function, *arguments):
    with pytest.raises(bs.IllegalMoveError) as caught:
        function(*arguments)
    return caught.value.refusal


def attempted(work):
    try:
        return work()
    except bs.BadamSattiError as error:
        return pickle.loads(pickle.dumps(error))


def blamed(rules):
    return attempted(rules if callable(rules) else lambda: bs.parse_rules(rules)).fields


def unchecked(work):
    with attrs.validators.disabled():
        return work()


def can_end(variant, **terms):
    """Whether a match may end at a target, and at a floor."""
    start = partial(bs.start_match, variant, players=4, seed=1, **terms)
    ends = partial(start, target=1), partial(start, floor=-1)
    return tuple(isinstance(attempted(end), bs.Match) for end in ends)


def lines(end):
    return "\n".join(
        ", ".join(f"{x} ({x.count})" for x in seat) or "-" for seat in bs.score(end).breakdown
    )


def unlike_classic(variant):
    classic = bs.describe(bs.CLASSIC).splitlines()
    return "\n".join(line for line in bs.describe(variant).splitlines() if line not in classic)


def outcome(expression):
    start = helpers.game(bs.CLASSIC, "7H 2C", "8H 10H KC", ...)
    names = vars(helpers) | {name: getattr(bs, name) for name in bs.__all__}
    names |= {
        **{each.__name__: each for each in (attrs, copy, itertools, pickle, random)},
        **{each.__name__: each for each in (changed, refuse, attempt, attempted, lines)},
        **{each.__name__: each for each in (blamed, unchecked, can_end, unlike_classic)},
        "gift": helpers.game(bs.SJUAN, "7H 2C 8H", "KS", ..., moves="7H - 2C"),
        "start": start,
        "second": helpers.play(start, "7H"),
        "end": helpers.game(bs.CLASSIC, "7H", "2H KS", ..., moves="7H"),
        "match": bs.start_match(bs.CLASSIC, players=3, seed=1, games=1),
        "strike": helpers.game(bs.Variant(pass_limit=0), "7H 2C", "KS QS", ..., moves="7H"),
        "seven": helpers.cards("4C 5C 7H 8H 9D 10D 6S"),
    }
    try:
        value = eval(expression, names)
    except (bs.BadamSattiError, TypeError) as error:
        # The parsers' own words differ between Pythons.
        message, cut, _ = str(error).partition("cut off: ")
        return f"{type(error).__name__}: {message}{cut and 'cut off: ...'}"
    return value if isinstance(value, str) else repr(value)


CASES = [
    block.rstrip().split("\n", 1)
    for path in sorted((Path(__file__).parent / "golden").glob("*.txt"))
    for block in path.read_text(encoding="utf-8").split(">>> ")[1:]
]


@pytest.mark.parametrize(("expression", "expected"), CASES, ids=range(len(CASES)))
def test_transcript(expression, expected):
    assert outcome(expression) == expected
