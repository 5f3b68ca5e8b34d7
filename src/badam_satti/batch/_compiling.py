"""How the engine's loops are compiled, and the small operations that they share.

Compiled code checks no index. That is safe because `Games` owns every array that it gets, and
checks the caller's numbers first.
"""

from collections.abc import Callable
from functools import wraps
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic

from badam_satti import BadamSattiError, __version__

F = TypeVar("F", bound=Callable[..., object])
Record: TypeAlias = Any  # a NumPy record, as Numba sees it
Array: TypeAlias = Any

# No loop allocates memory, so we turn off Numba's reference counts. They would double the time.
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "_nrt": False}
_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("_*.py")))
# The version stands for the core, whose constants are compiled in too.
_SOURCES_HASH = sha256(_SOURCES + __version__.encode()).hexdigest()[:8]


def check_compiler() -> None:
    if vars(numba.config)["DISABLE_JIT"]:
        raise BadamSattiError("the batch engine runs only when compiled; unset NUMBA_DISABLE_JIT")


def compiled(function: F) -> F:
    """Compile a loop when Python first calls it, and keep the result on disk if we can."""
    # Numba notices a change only in the function's own file. The name of its cache file has the
    # function's name in it, so with the hash there, a change in any of our files gives a new one.
    function.__qualname__ += f"_{_SOURCES_HASH}"
    try:  # a zip file or a frozen app shows us no sources, so we could not tell old code from new
        loop = numba.njit(function, cache=bool(_SOURCES), **_OPTIONS)
    except (RuntimeError, OSError, ValueError):  # Numba found no folder that it can write to
        loop = numba.njit(function, **_OPTIONS)

    @wraps(loop, updated=())
    def run(*arrays: Array) -> object:
        try:
            return loop(*arrays)
        except Exception as error:  # the loops raise nothing, but a damaged cache raises anything
            if not loop.stats.cache_path:
                raise
            raise BadamSattiError(
                "the batch engine can't use its cache of compiled code; check that the disk is "
                f"not full, and delete the folder {loop.stats.cache_path}"
            ) from error

    return cast(F, run)


def apart(function: F) -> F:
    """Compile a function that a loop calls now and then. Inlined, it would slow the loop by 6%."""
    return cast(F, numba.njit(function, **_OPTIONS))


def inlined(function: F) -> F:
    """Compile a function into each compiled function that calls it."""
    return cast(F, numba.njit(function, forceinline=True, **_OPTIONS))


_intrinsic: Callable[[Callable[..., object]], Callable[..., int]] = intrinsic


@_intrinsic
def count(_: Any, cards: Any) -> Any:
    """The number of cards in a set. Numba has no `int.bit_count`."""
    return cards(cards), lambda context, builder, signature, values: builder.ctpop(values[0])


@_intrinsic
def _write_32_flags(_: Any, array: Any, at: Any, bits: Any) -> Any:
    """Write the low 32 bits as 32 numbers, all at once. Most of the speed comes from this."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> None:
        data = context.make_array(signature.args[0])(context, builder, values[0]).data
        lanes = ir.VectorType(ir.IntType(1), 32)
        wide = ir.VectorType(context.get_data_type(signature.args[0].dtype), 32)
        flags = builder.bitcast(builder.trunc(values[2], ir.IntType(32)), lanes)
        where = builder.bitcast(builder.gep(data, [values[1]]), wide.as_pointer())
        builder.store(builder.zext(flags, wide), where, align=1)

    return numba.void(array, numba.int64, numba.int64), build


@inlined
def write_flags(out: Array, at: int, bits: int, length: int) -> None:
    """Write from 32 to 64 bits as one number each."""
    _write_32_flags(out, at, bits)
    _write_32_flags(out, at + length - 32, bits >> length - 32)


@inlined
def random_below(generator: Record, limit: int) -> int:
    """A uniform random number. It comes from SplitMix64, and is scaled by Lemire's method."""
    while True:
        mixed = generator.state = generator.state + np.uint64(0x9E3779B97F4A7C15)
        mixed = (mixed ^ mixed >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
        mixed = (mixed ^ mixed >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
        scaled = np.int64(mixed >> np.uint64(32)) * limit
        if scaled & 0xFFFFFFFF >= limit or scaled & 0xFFFFFFFF >= (1 << 32) % limit:
            return int(scaled >> 32)
