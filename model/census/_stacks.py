"""Batched Gaussian elimination: the answers for thousands of small puzzles of one size at once.

The puzzles come as one `union`, which has their graphs side by side. With two colours each button
is a bit mask, and the searches are batched too, by trying every vector of each kernel.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from math import prod
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..linear._linear_map import subset_sums
from ..linear._modular import prime_powers
from ..puzzle._answers import as_powers
from ..puzzle._lights_out import LightsOut

Record: TypeAlias = dict[str, Any]
_Masks: TypeAlias = NDArray[np.uint32]

MAX_STACKED = 32
"""The most vertices: from here on, a graph is worth a solver of its own."""

_MAX_TRIED = 2**18  # vectors for one graph, past which its own search is quicker
_BATCH = 2**18  # vectors that are tried at once


class MaskStack:
    """Puzzles of two colours, eliminated. Each array has a row a button and a column a puzzle."""

    def __init__(self, union: LightsOut, size: int) -> None:
        matrix, self._size = union._matrix, size
        bits = np.exp2(np.arange(size))[matrix.entry_rows() % size]
        effects = np.bincount(matrix.indices, bits, len(union)).reshape(-1, size).T
        self._effects = effects.astype(np.uint32, order="C")
        # The low half of a word is lamps, and the high half the buttons that change them. The
        # last row is all on, so what is left of it tells how to solve that.
        words = np.full((size + 1, effects.shape[1]), 2**size - 1, np.uint64)
        words[:-1] = self._effects | np.uint64(2**32) << np.arange(size, dtype=np.uint64)[:, None]
        for button in range(size):
            lamps = words[button].astype(np.uint32)
            later = words[button + 1 :]
            later ^= words[button] * (later & (lamps & -lamps) != 0)
        self._presses, self._is_zero = (words >> 32).astype(np.uint32), words << 32 == 0
        self.nullities = self._is_zero[:-1].sum(axis=0)

    def fewest(self) -> Iterator[tuple[int, Record | None]]:
        """The place of each puzzle that is within reach, and its shortest solution of all on."""
        for places, _ in self._alike(lambda nullity: 2**nullity):
            solutions = self._kernels(places) ^ self._presses[-1, places]
            counts = np.bitwise_count(solutions).min(axis=0).tolist()
            solvable = self._is_zero[-1, places].tolist()
            for place, count, is_solved in zip(places.tolist(), counts, solvable, strict=True):
                found = {"count": count, "lower_bound": count, "optimal": True}
                yield place, found if is_solved else None

    def hardest(self) -> Iterator[tuple[int, Record | None]]:
        """Likewise for a hardest state. Each solvable state has one solution on the pivots."""
        size, buttons = self._size, np.arange(self._size, dtype=np.uint32)[:, None]
        for places, nullity in self._alike(lambda nullity: 2**size if nullity else size):
            presses = np.full(len(places), 2**size - 1, np.uint32)
            counts = np.full(len(places), size)
            if nullity:
                units = np.broadcast_to(1 << buttons, (size, len(places)))
                solutions = subset_sums(_chosen(units, ~self._is_zero[:-1, places]))
                kernels = self._kernels(places)
                weights = np.bitwise_count(kernels[:, None] ^ solutions).min(axis=0)
                presses = solutions[weights.argmax(axis=0), np.arange(len(places))]
                counts = weights.max(axis=0)
            lamps = np.bitwise_xor.reduce(self._effects[:, places] * (presses >> buttons & 1))
            states = (lamps >> buttons & 1).T.tolist()
            for place, state, count in zip(places.tolist(), states, counts.tolist(), strict=True):
                yield place, {"state": state, "count": count, "upper_bound": count, "optimal": True}

    def _alike(self, tried: Callable[[int], int]) -> Iterator[tuple[NDArray[np.int64], int]]:
        """Batches of puzzles of one nullity, for which a search tries `tried(nullity)` vectors."""
        for nullity in np.unique(self.nullities).tolist():
            if (each := tried(nullity)) <= _MAX_TRIED:
                places, step = np.flatnonzero(self.nullities == nullity), max(1, _BATCH // each)
                for start in range(0, len(places), step):
                    yield places[start : start + step], nullity

    def _kernels(self, places: NDArray[np.int64]) -> _Masks:
        return subset_sums(_chosen(self._presses[:-1, places], self._is_zero[:-1, places]))


def _chosen(masks: _Masks, where: NDArray[np.bool_]) -> _Masks:
    """Each column's masks at these places, of which each column has equally many."""
    return masks.T[where.T].reshape(masks.shape[1], -1).T


def class_exponents(union: LightsOut, size: int) -> NDArray[np.int64]:
    """For each puzzle of any colours, a row with the power of each prime in its class count."""
    blocks = np.zeros((len(union), size), np.uint8)
    blocks[union._matrix.entry_rows(), union._matrix.indices % size] = 1
    stack = blocks.reshape(-1, size, size)
    return np.stack([_exponents(stack, *power) for power in prime_powers(union.colors)], axis=1)


def _exponents(stack: NDArray[np.uint8], prime: int, exponent: int) -> NDArray[np.int64]:
    """For each matrix, the e for which its states fall into prime^e classes modulo prime^exponent.

    Each step takes the entry with the fewest factors `prime` as the pivot, which divides the
    others, and clears its row and its column.
    """
    modulus, (count, size, _) = prime**exponent, stack.shape
    entries = stack.astype(np.min_scalar_type(-(modulus**2)))
    each, total = np.arange(count), np.zeros(count, np.int64)
    for _ in range(size):
        flat = entries.reshape(count, -1)
        places = (flat == 0 if exponent == 1 else np.gcd(flat, modulus)).argmin(axis=1)
        pivots, (rows, columns) = flat[each, places], np.divmod(places, size)
        common = np.gcd(pivots, modulus)[:, None]
        total += np.searchsorted(prime ** np.arange(exponent + 1), common[:, 0])
        row, column = entries[each, rows], entries[each, :, columns] // common
        entries *= (pivots[:, None] // common)[:, None]
        entries -= column[:, :, None] * row[:, None]
        entries -= entries // modulus * modulus  # numpy divides much faster than it takes `%`
    return total


@lru_cache(maxsize=4096)
def counts_from(size: int, edges: int, directed: bool, colors: int, *exponents: int) -> Record:
    """A record's counts, from the power of each prime in the number of classes."""
    primes = [factor.prime for factor in prime_powers(colors)]
    classes = prod(prime ** min(power, 64) for prime, power in zip(primes, exponents, strict=True))
    return {
        "vertex_count": size,
        "edge_count": edges,
        "directed": directed,
        "classes": as_powers(tuple(np.repeat(primes, exponents).tolist()), colors),
        "nullity": exponents[0] if primes == [colors] else None,
        "class_count": classes if classes < 2**63 else None,
    }
