"""Just-in-time compilation of hot loops, by numba.

Importing numba takes longer than most puzzles take to solve, so only kernel modules import this
one, and they are imported only once an input has proved large. Compiled code cannot be
interrupted: a kernel works in slices, and returns to Python a few times a second.
"""

import importlib
import math
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.core import event
from numba.extending import intrinsic
from numpy.typing import NDArray

from ._files import spare_cache
from ._progress import report

_Function = TypeVar("_Function", bound=Callable[..., Any])


def kernel(function: _Function) -> _Function:
    """Compile `function` on its first call, and keep the machine code in numba's cache."""
    compiler = numba.njit(cache=True, nogil=True, error_model="numpy")
    return cast(_Function, _with_a_cache(compiler, function))


def import_galois() -> Any:
    """The module `galois`, which caches kernels of its own as it loads."""
    return _with_a_cache(importlib.import_module, "galois")


def aligned_zeros(shape: tuple[int, ...], kind: type[np.integer[Any]]) -> NDArray[Any]:
    """An array that starts on a cache line, so that no SIMD load of a kernel spans two."""
    room = np.zeros(math.prod(shape) + 64, kind)
    return room[-room.ctypes.data % 64 // room.itemsize :][: math.prod(shape)].reshape(shape)


def _with_a_cache(make: Callable[[Any], Any], argument: Any) -> Any:
    """numba raises where it can write in none of its usual folders. It then gets the spare one."""
    try:
        return make(argument)
    except RuntimeError:
        numba.config.CACHE_DIR = str(spare_cache() / "numba")
        return make(argument)


def _popcount(context: Any, word: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return context.cast(builder, builder.ctpop(arguments[0]), word, numba.int64)

    return numba.int64(word), emit


def _trailing_zeros(context: Any, word: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        count = builder.cttz(arguments[0], context.get_constant(numba.boolean, False))
        return context.cast(builder, count, word, numba.int64)

    return numba.int64(word), emit


def _prefetch(context: Any, table: Any, index: Any) -> Any:
    """Start to bring `table.flat[index]` into the cache."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(table)(context, builder, arguments[0]).data
        address = builder.gep(data, [arguments[1]])
        flags = [ir.IntType(32)(flag) for flag in (0, 3, 1)]  # read, keep, data
        kind = ir.FunctionType(ir.VoidType(), [address.type, *(flag.type for flag in flags)])
        builder.call(
            builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind), [address, *flags]
        )

    return numba.void(table, index), emit


popcount: Callable[[Any], int] = intrinsic(_popcount)
trailing_zeros: Callable[[Any], int] = intrinsic(_trailing_zeros)
prefetch: Callable[[Any, int], None] = intrinsic(_prefetch)


class _CompileNotice(event.Listener):  # type: ignore[misc]
    def on_start(self, started: Any) -> None:
        if started.data["dispatcher"].py_func.__module__.startswith(__package__):
            report("Compiling kernels for this machine. Later runs start at once.")

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _CompileNotice())
