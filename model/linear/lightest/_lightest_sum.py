"""Brute force on packed vectors: the lightest sum of one from each of two lists.

Most of the methods end here.
"""

from math import isqrt
from typing import NamedTuple

import numpy as np

from .._compile_switch import switch
from .._coset import Array, Coset
from .._dense_binary import pack, unpack

_NUMPY_WORDS = 2**22  # the most that numpy adds at once
_FEW_ROWS, _FEW_WORDS = 3, 2**14  # below these, laying out the tiles costs more than it saves
_TILE = 256  # vectors of the right list that the compiled loop weighs side by side
_NUMPY_WORD_SECONDS = 3e-9
_LONG_AXIS = 32
_CACHED_WORDS = 2**16  # that `lightest_each` adds at once

TASK_SECONDS = 0.1
"""About how long one task takes: between tasks a search reports, and looks at the clock."""

TABLE_BYTES = 2**24
"""The most that one list of vectors in a task takes."""


class Packing(NamedTuple):
    """How vectors of a `length` are held for speed, and what their sums cost.

    Modulo 2 a word has 64 entries. Otherwise each has a narrow type that holds the sum of two.
    """

    modulus: int
    length: int

    @classmethod
    def of(cls, coset: Coset) -> "Packing":
        return cls(coset.modulus, coset.length)

    def pack(self, rows: Array) -> Array:
        if self.modulus == 2:
            return pack(rows)
        return rows.astype(np.uint8 if self.modulus <= 128 else np.uint32)

    def unpack(self, rows: Array) -> Array:
        return unpack(rows, self.length) if self.modulus == 2 else rows

    @property
    def nbytes(self) -> int:
        """Of one packed vector."""
        if self.modulus == 2:
            return -(-self.length // 64) * 8
        return self.length if self.modulus <= 128 else 4 * self.length

    @property
    def sum_seconds(self) -> float:
        """About how long one sum takes. Estimates only choose methods and size tasks."""
        return (self.nbytes + 8) * (3e-11 if self.modulus == 2 else 6e-11)

    @property
    def block_side(self) -> int:
        """The length of two lists whose sums are one task's work."""
        return max(2, min(isqrt(int(TASK_SECONDS / self.sum_seconds)), TABLE_BYTES // self.nbytes))

    def lightest_sum(self, left: Array, right: Array, repeats: Array | None = None) -> Array | None:
        """The first lightest sum that is not zero, unpacked, if there is one.

        Past two colours, entry j may count `repeats[j]` times.
        """
        if len(left) > len(right):
            left, right = right, left
        if repeats is None:
            repeats = np.ones(left.shape[1], np.int64)
        words = len(left) * right.size
        if not words:
            return None
        compiled = (
            len(left) >= _FEW_ROWS
            and words > _FEW_WORDS
            and (words > _NUMPY_WORDS or switch.worth_compiling(words * _NUMPY_WORD_SECONDS))
        )
        i, j = (_with_kernel if compiled else _with_numpy)(left, right, self.modulus, repeats)
        total = add(left[i], right[j], self.modulus)
        return self.unpack(total[None])[0] if total.any() else None


def add(first: Array, second: Array, modulus: int) -> Array:
    """The sums of vectors, packed or not."""
    if modulus == 2:
        return np.asarray(first ^ second)
    total = first + second
    return np.asarray(np.minimum(total, total - modulus))  # unsigned: too small wraps round


def lightest_each(offsets: Array, group: Coset, costs: Array | None = None) -> Array:
    """For each row of `offsets`, the lightest vector of its coset, by trying all of a small group.

    `costs`, if given, has a row for each of those too.
    """
    modulus = group.modulus if costs is None else max(group.modulus, 3)  # 3 leaves bits unpacked
    packing = Packing(modulus, group.length)
    starts, steps = packing.pack(offsets), packing.pack(group.elements())
    # numpy is fast only along a long last axis, so that is the group unless it is very small.
    axis = -1 if len(steps) >= _LONG_AXIS else -2
    across = np.expand_dims(np.ascontiguousarray(steps.T), -3 - axis)
    best, step = np.empty(len(starts), np.intp), max(1, _CACHED_WORDS // steps.size)
    for start in range(0, len(starts), step):
        run = slice(start, start + step)
        sums = add(np.expand_dims(np.ascontiguousarray(starts[run].T), axis), across, group.modulus)
        if costs is not None:
            weights = (sums * np.expand_dims(costs[run].T, axis)).sum(axis=0, dtype=np.float64)
        elif modulus == 2:
            weights = np.bitwise_count(sums).sum(axis=0, dtype=np.min_scalar_type(group.length))
        else:
            weights = sums.sum(axis=0, dtype=np.min_scalar_type(group.length * modulus))
        best[run] = weights.argmin(axis=axis)
    return packing.unpack(add(starts, steps[best], group.modulus))


def least_positive(weights: Array) -> int:
    """The flat index of the least weight above 0, if there is one: unsigned, 0 - 1 is huge."""
    return int((weights - 1).view(np.uint64).argmin())


def _with_numpy(left: Array, right: Array, modulus: int, repeats: Array) -> tuple[int, int]:
    sums = add(left[:, None], right, modulus)
    weights = np.einsum("ijk,k", np.bitwise_count(sums) if modulus == 2 else sums, repeats)
    return divmod(least_positive(weights), len(right))


def _with_kernel(left: Array, right: Array, modulus: int, repeats: Array) -> tuple[int, int]:
    from . import _weighing_loops

    width = min(_TILE, -(-len(right) // 32) * 32)
    padded = right.take(np.arange(-(-len(right) // width) * width), axis=0, mode="clip")
    tiles = np.ascontiguousarray(padded.reshape(-1, width, right.shape[1]).transpose(0, 2, 1))
    wide = np.uint16 if left.itemsize == 1 and modulus * int(repeats.sum()) < 2**16 else np.uint64
    return _weighing_loops.lightest_sum(
        np.ascontiguousarray(left), tiles, modulus, repeats.astype(wide), np.empty(width, wide)
    )
