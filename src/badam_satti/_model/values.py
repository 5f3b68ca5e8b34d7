"""What our immutable values are made with."""

from collections.abc import Callable, Iterator
from enum import Enum
from operator import attrgetter
from typing import Any, NoReturn, Self, TypeVar

import attrs

K = TypeVar("K")
V = TypeVar("V")
T = TypeVar("T")


class Named(Enum):
    """An enum whose `repr` is the code that names the member."""

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"


class ReadOnly(dict[K, V]):
    __slots__ = ()

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("this mapping is read-only; change a copy made with dict()")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[type[Self], tuple[dict[K, V]]]:
        return type(self), (dict(self),)


class Remembered(dict[K, V]):
    """A function's answers, each worked out when it is first looked up.

    Every move looks up a few. With `functools.lru_cache` in its place, a game runs at 0.9
    of the speed.
    """

    _MOST = 10_000

    def __init__(self, function: Callable[[K], V]) -> None:
        self._function = function

    def __missing__(self, key: K) -> V:
        if len(self) >= self._MOST:
            self.clear()
        answer = self[key] = self._function(key)
        return answer


def remembered(function: Callable[[K], V]) -> Callable[[K], V]:
    """The same, as a function. Python calls this more quickly than it does `[]` on a subclass."""
    return Remembered(function).__getitem__


class Secretive:
    """A base for attrs classes with hidden cards or a seed, so that tools show only the `repr`.

    rich and Hypothesis would print every field. So would pytest, if attrs wrote `__eq__`.
    """

    __slots__ = ()

    def __rich_repr__(self) -> Iterator[str]:
        yield repr(self)

    def _repr_pretty_(self, printer: Any, _: bool) -> None:
        printer.text(repr(self))

    def __eq__(self, other: object) -> bool:
        values = _field_getter(type(self))
        return values(self) == values(other) if type(other) is type(self) else NotImplemented

    def __hash__(self) -> int:
        return hash(_field_getter(type(self))(self))


@remembered
def _field_getter(kind: type) -> Callable[[object], object]:
    return attrgetter(*attrs.fields_dict(kind))


def made_by(value: object, makers: str) -> NoReturn:
    raise TypeError(f"{type(value).__name__} can't be built directly; get one from {makers}")


def built(kind: type[T], **fields: object) -> T:
    value = object.__new__(kind)
    for name, field in fields.items():
        object.__setattr__(value, name, field)
    return value


def changed(value: T, **fields: object) -> T:
    """Like `attrs.evolve`, which would call the constructor."""
    return built(type(value), **fields_of(value) | fields)


def fields_of(value: object, kind: type | None = None) -> dict[str, object]:
    """The value's fields, or those that it shares with `kind`."""
    return {name: getattr(value, name) for name in attrs.fields_dict(kind or type(value))}


def replaced(items: tuple[T, ...], at: int, item: T) -> tuple[T, ...]:
    copy = list(items)
    copy[at] = item
    return tuple(copy)
