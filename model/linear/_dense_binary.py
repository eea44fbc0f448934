"""Gaussian elimination modulo 2: on Python's integers when small, by Four Russians when large.

Both take as pivots the first independent rows and the last independent columns. That fixes the
solution and both kernels, so the two give the same answers.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._progress import report
from ._compile_switch import switch
from ._factors import Columns, Factors, Indices, Words
from ._sparse import SparseMatrix

_TINY = 48  # rows, up to which integers beat the kernels on rows that are already packed
_XOR_SECONDS, _BIT_SECONDS = 8e-9, 4e-12  # of `IntegerRows`, for each entry of the matrix
_ROWS_AT_ONCE = 256  # that are spelled out as bytes on the way to being packed


def row_masks(matrix: SparseMatrix) -> list[int]:
    """Each row of a small matrix of 0 and 1, as the bits of an integer."""
    bits = [1 << column for column in matrix.indices.tolist()]
    return [sum(bits[start:stop]) for start, stop in pairwise(matrix.indptr.tolist())]


def binary_nullity(rows: list[int]) -> int:
    """How many of these rows of bits are sums of earlier ones."""
    by_length: dict[int, int] = {}
    for row in rows:
        while pivot := by_length.get(row.bit_length()):
            row ^= pivot
        if row:
            by_length[row.bit_length()] = row
    return len(rows) - len(by_length)


def factorise_words(words: Words) -> Factors:
    """The factors of a square matrix of packed rows."""
    size = len(words)
    python_seconds = size**2 * (_XOR_SECONDS + size * _BIT_SECONDS)
    if size > _TINY and switch.worth_compiling(python_seconds):
        return PackedRows(words)
    return IntegerRows(to_integers(words))


def pack(bits: NDArray[Any]) -> Words:
    """Each row of 0 and 1 as words."""
    count, length = bits.shape
    width = -(-length // 64)
    if width <= 2:  # numpy packs one long row far faster than many short ones
        padded = np.zeros((count, 64 * width), np.uint8)
        padded[:, :length] = bits
        return np.packbits(padded, bitorder="little").view(np.uint64).reshape(count, width)
    octets = np.zeros((count, 8 * width), np.uint8)
    octets[:, : -(-length // 8)] = np.packbits(bits, axis=1, bitorder="little")
    return octets.view(np.uint64)


def pack_sparse(matrix: SparseMatrix) -> Words:
    """The same for a large sparse matrix, which as bytes would take eight times the memory."""
    words = np.zeros((len(matrix), -(-len(matrix) // 64)), np.uint64)
    for start in range(0, len(matrix), _ROWS_AT_ONCE):
        ends = matrix.indptr[start : start + _ROWS_AT_ONCE + 1]
        bits = np.zeros((len(ends) - 1, len(matrix)), np.uint8)
        bits[np.arange(len(bits)).repeat(np.diff(ends)), matrix.indices[ends[0] : ends[-1]]] = 1
        words[start : start + _ROWS_AT_ONCE] = pack(bits)
    return words


def unpack(words: Words, length: int) -> NDArray[np.uint8]:
    """Each row of words as its first so many bits."""
    bits = np.unpackbits(words.view(np.uint8), bitorder="little")
    return bits.reshape(len(words), 64 * words.shape[1])[:, :length]


def to_integers(words: NDArray[Any]) -> list[int]:
    """Each row of words as one integer."""
    octets, step = words.tobytes(), words.shape[1] * 8
    return [int.from_bytes(octets[at : at + step], "little") for at in range(0, len(octets), step)]


def to_words(integers: Sequence[int], width: int) -> Words:
    """Each integer as a row of `width` words."""
    octets = b"".join([integer.to_bytes(width * 8, "little") for integer in integers])
    return np.frombuffer(octets, np.uint64).reshape(len(integers), width)


def _as_columns(words: Words, size: int) -> Columns:
    """Each row of words as a column of 0 and 1."""
    return unpack(words, size).T.astype(np.int64)


class IntegerRows(Factors):
    """Echelon form with one integer for each row.

    Of its 2n bits, the high n are the row's entries, and the low n say which of the given rows it
    is the sum of. So the highest bit is the row's pivot, unless the entries have all cancelled.
    """

    def __init__(self, rows: list[int]) -> None:
        size = self._size = len(rows)
        by_length = [0] * (2 * size + 1)  # the pivot row with each bit length, or 0
        self._dependent = []  # the sums of given rows that are zero
        for index, entries in enumerate(rows):
            row = entries << size | 1 << index
            while pivot := by_length[row.bit_length()]:
                row ^= pivot
            if row.bit_length() > size:
                by_length[row.bit_length()] = row
            else:
                self._dependent.append(row)
        self._by_column = by_length[size + 1 :]
        self._pivots = list(filter(None, self._by_column))
        self.divisors = np.array([1] * len(self._pivots) + [2] * len(self._dependent), np.int64)

    def reduce(self, targets: Columns) -> Columns:
        rows, vectors = self._pivots + self._dependent, to_integers(pack(targets.T))
        return np.array([[(row & vector).bit_count() & 1 for row in rows] for vector in vectors]).T

    def expand(self, coordinates: Columns) -> Columns:
        size, rank, vectors = self._size, len(self._pivots), []
        free = [column for column, pivot in enumerate(self._by_column) if not pivot]
        for values in coordinates.T.tolist():
            # Back substitution: set the free unknowns, then each pivot's so that its row holds.
            vector = sum(1 << c for c, on in zip(free, values[rank:], strict=True) if on) << size
            for pivot, value in zip(self._pivots, values, strict=False):
                if (pivot & vector).bit_count() & 1 != value:
                    vector |= 1 << (pivot.bit_length() - 1)
            vectors.append(vector >> size)
        return self._columns(vectors)

    def left(self, places: Indices) -> Columns:
        return self._columns([self._dependent[at] for at in (places - len(self._pivots)).tolist()])

    def _columns(self, vectors: list[int]) -> Columns:
        return _as_columns(to_words(vectors, -(-self._size // 64)), self._size)


class PackedRows(Factors):
    """Block LU by the method of Four Russians, a panel of 64 columns at a time from the last.

    A pivot row holds its part of U up to its own panel. Beyond that, as in a row that is no
    pivot, a bit says that the pivot row of that column was added to it.
    """

    def __init__(self, words: Words) -> None:
        from .._jit import aligned_zeros
        from ._dense_binary_loops import LINE, STRIP, eliminate_panel

        size, width = words.shape
        lines = aligned_zeros((size, -(-width // LINE) * LINE), np.uint64)
        lines[:, :width] = words
        row_of = np.full((width, 64), -1)  # each column's pivot row
        mixes = np.zeros((width, 64), np.uint64)  # which of its panel's pivot rows that one sums
        tables = aligned_zeros((8 * 256, STRIP), np.uint64)  # all 256 sums for each byte of a panel
        waiting = np.arange(size)  # the rows that are no pivot yet
        for panel in reversed(range(width)):
            if panel > 64:
                report("Eliminating", width**3 - panel**3, width**3)
            count = eliminate_panel(lines, panel, waiting, row_of[panel], mixes[panel], tables)
            waiting = waiting[:count]
        self._words, self._row_of, self._mixes, self._dependent = lines, row_of, mixes, waiting
        self._is_pivot = row_of.ravel()[:size] >= 0
        self._rank = size - len(waiting)
        self.divisors = np.repeat([1, 2], [self._rank, len(waiting)])

    def reduce(self, targets: Columns) -> Columns:
        from ._dense_binary_loops import reduce_vectors

        rest = np.array(targets.T, order="C")
        found = np.zeros((len(rest), len(self._row_of)), np.uint64)
        reduce_vectors(self._words, self._row_of, self._mixes, rest, found, self._dependent)
        pivots = _as_columns(found, len(self._words))[self._is_pivot]
        return np.concatenate([pivots, rest.T[self._dependent]])

    def expand(self, coordinates: Columns) -> Columns:
        from ._dense_binary_loops import expand_vectors

        given = np.zeros(coordinates.shape[::-1], np.uint8)
        given[:, self._is_pivot] = coordinates[: self._rank].T
        given[:, ~self._is_pivot] = coordinates[self._rank :].T
        vectors = pack(given)
        expand_vectors(self._words, self._row_of, vectors)
        return _as_columns(vectors, len(self._words))

    def left(self, places: Indices) -> Columns:
        """Undo the record of what was added to each dependent row, a panel at a time."""
        chosen = self._dependent[places - self._rank]
        vectors = np.zeros((len(places), len(self._words)), np.uint64)
        vectors[np.arange(len(places)), chosen] = 1
        added = self._words[chosen]
        for panel, row_of in enumerate(self._row_of):
            bits = np.flatnonzero(row_of >= 0).astype(np.uint64)
            rows, mixes = row_of[bits], self._mixes[panel, bits, None]
            used = _combine(added[:, panel, None] >> bits & 1, mixes) >> bits & 1
            vectors[:, rows] = used
            added[:, panel + 1 :] ^= _combine(used, self._words[rows, panel + 1 :])
        return vectors.T.astype(np.int64)


def _combine(choices: NDArray[Any], rows: Words) -> Words:
    """For each row of 0 and 1 in `choices`, the sum of the rows that it picks."""
    return np.asarray(np.bitwise_xor.reduce(choices[:, :, None] * rows, axis=1))
