"""The method of Four Russians modulo 2, and BLAS otherwise: one matrix applied to many vectors."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._dense_binary import pack, unpack
from ._factors import Words
from ._modular import minus_product, residue_type, residues

_CACHED_ENTRIES = 2**17  # of the vectors that are handled at once, which keeps them in the cache
_NARROW = 4  # columns, up to which a product of floats takes less time than packing the vectors


def subset_sums(rows: NDArray[Any]) -> NDArray[Any]:
    """At [i], the exclusive or of those of the `rows` that the bits of i name."""
    sums = np.zeros((2 ** len(rows), *rows.shape[1:]), rows.dtype)
    for bit, row in enumerate(rows):
        np.bitwise_xor(sums[: 1 << bit], row, out=sums[1 << bit : 2 << bit])
    return sums


def byte_tables(rows: Words) -> list[Words]:
    """The 256 sums of each eight packed rows."""
    return [subset_sums(rows[low : low + 8]) for low in range(0, len(rows), 8)]


def look_up(tables: list[Words], choices: NDArray[Any]) -> Words:
    """For each row of words, the sum of the rows that its bits name, at one look-up a byte."""
    sums = np.zeros((len(choices), tables[0].shape[1]), np.uint64)
    for table, octets in zip(tables, choices.view(np.uint8).T, strict=False):
        sums ^= table.take(octets, axis=0)
    return sums


class LinearMap:
    """The map from a row x of residues to `x @ matrix % modulus`."""

    def __init__(self, matrix: NDArray[Any], modulus: int) -> None:
        self._modulus, self._width = modulus, matrix.shape[1]
        self._tables = byte_tables(pack(matrix)) if modulus == 2 and self._width > _NARROW else []
        if not self._tables:
            is_short = len(matrix) * modulus**2 < 2**24  # so that single precision is exact
            self._matrix: NDArray[Any] = matrix.astype(np.float32 if is_short else np.float64)

    def __call__(self, vectors: NDArray[Any]) -> NDArray[Any]:
        """The image of each row, in the smallest type that holds a residue."""
        images = np.empty((len(vectors), self._width), residue_type(self._modulus))
        step = max(256, _CACHED_ENTRIES // max(vectors.shape[1], self._width))
        for start in range(0, len(vectors), step):
            images[start : start + step] = self._images(vectors[start : start + step])
        return images

    def _images(self, vectors: NDArray[Any]) -> NDArray[Any]:
        modulus = self._modulus
        if self._tables:
            return unpack(look_up(self._tables, pack(vectors)), self._width)
        if self._matrix.dtype == np.float32:
            return residues((vectors.astype(np.float32) @ self._matrix).astype(np.int32), modulus)
        return residues(-minus_product(np.zeros(1, int), vectors, self._matrix, modulus), modulus)
