"""Cosets of linear codes modulo k: their vectors, their Howell forms, and their syndromes.

A code is a group of vectors, such as a kernel, and a coset is one vector plus a code. The solutions
of a puzzle are a coset of its kernel.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import count
from math import gcd, prod
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._modular import is_prime

Array: TypeAlias = NDArray[Any]

_TINY_ENTRIES = 2**17  # of all of a tiny coset's vectors
_WINDOW = 1024  # the most columns that are searched for a pivot at once


@dataclass(frozen=True, eq=False)
class Coset:
    """The vectors `offset + sum(c[i] * rows[i])` with `0 <= c[i] < orders[i]`.

    The arrays' type is unsigned, and holds a residue plus the product of two others. In an
    echelon form, row i has the entry `modulus // orders[i]` in column `pivots[i]`, and the later
    rows span exactly the vectors that are zero there and at the earlier pivots.
    """

    offset: Array
    rows: Array
    orders: tuple[int, ...]
    modulus: int
    pivots: tuple[int, ...] = ()

    @classmethod
    def of(cls, offset: Array, rows: Array, orders: tuple[int, ...], modulus: int) -> Coset:
        """From residues of any integer type."""
        kind = np.min_scalar_type(modulus * modulus - 1)
        return cls(offset.astype(kind), np.ascontiguousarray(rows, kind), orders, modulus)

    @property
    def size(self) -> int:
        return prod(self.orders)

    @property
    def length(self) -> int:
        return len(self.offset)

    @property
    def is_tiny(self) -> bool:
        """Whether it is quickest just to write down every vector."""
        return not self.orders or self.size * self.length <= _TINY_ENTRIES

    def __getitem__(self, rows: slice) -> Coset:
        """The coset of only these rows."""
        return Coset(self.offset, self.rows[rows], self.orders[rows], self.modulus)

    def on(self, columns: Array | list[int]) -> Coset:
        """Only these columns. Several choices of coefficients may then give one vector."""
        return Coset(self.offset[columns], self.rows.take(columns, 1), self.orders, self.modulus)

    def through(self, offset: Array) -> Coset:
        """The coset of the same group that holds `offset`."""
        return replace(self, offset=offset.astype(self.rows.dtype, copy=False))

    def element(self, index: int) -> Array:
        """The vector whose coefficients are the digits of `index`, lowest first."""
        vector = self.offset
        for row, order in zip(self.rows, self.orders, strict=True):
            index, digit = divmod(index, order)
            if digit:
                vector = _add_multiples(vector, digit, row, self.modulus)
        return vector

    def elements(self) -> Array:
        """Every vector, in the order of `element`."""
        table = self.offset[None]
        for row, order in zip(self.rows, self.orders, strict=True):
            digits = np.arange(order, dtype=row.dtype)[:, None, None]
            table = _add_multiples(table, digits, row, self.modulus).reshape(-1, self.length)
        return table

    def pieces(self, limit: int) -> Iterator[Coset]:
        """Cosets of at most `limit` vectors that divide this one, in the order of `element`."""
        inner, outer = self.factors(limit)
        cut, is_cut = len(inner.orders) - 1, len(inner.orders + outer.orders) > len(self.orders)
        for index in range(outer.size):
            piece = inner.through(outer.element(index))
            if is_cut:  # the last run of a row that is cut must not wrap round
                left = self.orders[cut] - index % outer.orders[0] * inner.orders[cut]
                piece = replace(piece, orders=(*inner.orders[:cut], min(left, inner.orders[cut])))
            yield piece

    def factors(self, limit: int) -> tuple[Coset, Coset]:
        """The first rows, as many as give at most `limit` vectors, and the others.

        A row of large order is cut into runs, and the last run may wrap round to the first.
        """
        whole, size = 0, 1
        while whole < len(self.orders) and size * self.orders[whole] <= limit:
            size *= self.orders[whole]
            whole += 1
        inner, outer = self[:whole], self[whole:]
        if outer.orders and limit >= 2 * size:
            runs = -(-outer.orders[0] // (limit // size))
            run = -(-outer.orders[0] // runs)
            inner = replace(self[: whole + 1], orders=(*inner.orders, run))
            rows = np.vstack([outer.rows[0] * run % self.modulus, outer.rows[1:]])
            outer = replace(outer, rows=rows, orders=(runs, *outer.orders[1:]))
        return inner, outer

    def merged(self) -> tuple[Coset, Array, Array]:
        """One of each set of equal columns, the sets' sizes, and the set of each column."""
        table = np.vstack([self.offset, self.rows])
        first, inverse, repeats = equal_rows(table.T, self.modulus)
        return self.on(first), repeats, inverse

    def echelon(self, *preferred: Array, check: Callable[[], None] = lambda: None) -> Coset:
        """Howell's reduced form, with as many pivots as can be in each of `preferred` in turn.

        Within each, pivots that are 1 come first. The offset is reduced too, so it is zero if the
        coset holds zero. `check` is called at each step, and may raise.
        """
        modulus = self.modulus
        table = np.vstack([self.offset, self.rows])
        pivots: list[int] = []
        if not preferred:  # the sparsest columns fill in the least
            preferred = (np.argsort(np.count_nonzero(self.rows, axis=0), kind="stable"),)
        for columns in (*preferred, np.arange(self.length)):
            for units in (False,) if is_prime(modulus) else (True, False):
                start, width = 0, 4  # of a window of columns, which widens while it has no pivot
                while start < len(columns) and (top := len(pivots) + 1) < len(table):
                    check()
                    window = table[top:, columns[start : start + width]]
                    usable = _gcds(window, modulus) == 1 if units else window.any(axis=0)
                    if usable.any():
                        start, width = start + int(usable.argmax()) + 1, 4
                        pivots.append(int(columns[start - 1]))
                        table = _pivot(table, top, pivots[-1], modulus)
                    else:
                        start, width = start + width, min(4 * width, _WINDOW)
        rows = table[1 : len(pivots) + 1]
        orders = tuple(modulus // int(row[pivot]) for row, pivot in zip(rows, pivots, strict=True))
        return Coset(table[0], rows, orders, modulus, tuple(pivots))


def equal_rows(table: Array, modulus: int) -> tuple[Array, Array, Array]:
    """For the sets of equal rows: the first of each, the set of each row, and their sizes."""
    is_across = table.dtype == np.uint8 and table.T.flags.c_contiguous
    if modulus == 2 and is_across and table.size > _TINY_ENTRIES:
        octets = np.zeros((-(-table.shape[1] // 8), len(table)), np.uint8)
        for bit in range(8):  # `packbits` is twenty times slower across the rows in memory
            octets[: len(table.T[bit::8])] |= table.T[bit::8] * np.uint8(128 >> bit)
        table = octets.T
    elif modulus == 2:
        table = np.packbits(table, axis=1)
    table = np.ascontiguousarray(table)
    keys = table.view(f"V{table[0].nbytes}").ravel()
    return np.unique(keys, return_index=True, return_inverse=True, return_counts=True)[1:]


def _gcds(table: Array, modulus: int) -> Array:
    return np.asarray(np.gcd(np.gcd.reduce(table, axis=0), modulus))


def _add_multiples(vectors: Array, factors: Array | int, row: Array, modulus: int) -> Array:
    total = vectors + factors * row
    return np.asarray(total - total // modulus * modulus)  # numpy's `%` is ten times slower


def _pivot(table: Array, top: int, column: int, modulus: int) -> Array:
    """Make row `top` the only row from there down that is not zero in `column`.

    Its entry there becomes a divisor of the modulus, and those above fall below that. The table
    changes in place, but may come back with one more row.
    """
    candidates = top + np.flatnonzero(table[top:, column])
    best = candidates[np.gcd(table[candidates, column], modulus).argmin()]
    table[[top, best]] = table[[best, top]]
    if modulus == 2:
        others = np.flatnonzero(table[:, column])
        table[others[others != top]] ^= table[top]
        return table
    row, entry = table[top].copy(), int(table[top, column])
    while (others := np.flatnonzero(table[top:, column] % gcd(entry, modulus))).size:
        other = table[top + others[0]]  # as 3 below 2, modulo 6: a sum of the two divides both
        step = int(other[column])
        factor = next(
            f for f in count() if gcd(entry + f * step, modulus) == gcd(entry, step, modulus)
        )
        row = _add_multiples(row, factor, other, modulus)
        entry = int(row[column])
    pivot = gcd(entry, modulus)  # the entry, times a unit
    order = modulus // pivot
    unit = next(u for u in count(pow(entry // pivot, -1, order), order) if gcd(u, modulus) == 1)
    row = row * unit % modulus
    others = np.flatnonzero(table[:, column] >= pivot)
    factors = modulus - table[others, column, None] // pivot
    table[others] = _add_multiples(table[others], factors, row, modulus)
    table[top] = row
    # Howell's step: the multiple that is zero in this column may not be zero elsewhere.
    if pivot > 1 and (wrapped := row * order % modulus).any():
        return np.vstack([table, wrapped])
    return table


class Syndromes:
    """The values of H·x, for a matrix H whose rows generate a direct sum of cyclic groups.

    Entry i of a value is a multiple of `modulus // orders[i]`, and that multiple is its digit i. A
    value's number has these digits, lowest first, so there must be fewer than 2^63 values.
    """

    def __init__(self, orders: tuple[int, ...], modulus: int) -> None:
        self.orders, self.modulus, self.count = orders, modulus, prod(orders)
        self._units = modulus // np.array(orders, np.int64)
        self._places = np.cumprod([1, *orders], dtype=np.int64)[:-1]

    def numbers(self, values: Array) -> Array:
        """The number of each value, given along the last axis in integers of any sign."""
        return np.asarray(values % self.modulus // self._units @ self._places)

    def values(self, numbers: Array | int) -> Array:
        """The value of each number, along a new last axis."""
        digits = np.asarray(numbers)[..., None] // self._places % np.array(self.orders, np.int64)
        return np.asarray(digits * self._units)

    def add(self, first: Array, second: Array | int) -> Array:
        """The numbers of the sums. The two arguments are broadcast together."""
        if self.count == 2 ** len(self.orders):
            return first ^ second
        total = first + np.zeros_like(second)
        for place, order in zip(self._places.tolist(), self.orders, strict=True):
            own, other = first // place % order, second // place % order
            total += np.where(own + other >= order, other - order, other) * place
        return np.asarray(total)

    def moved(self, table: Array, value: Array) -> Array:
        """The table whose entry for s is that of `table` for s - `value`.

        The low and the high digits move separately, so no index is made for each entry.
        """
        cut = int(np.searchsorted(self._places, self.count**0.5))
        moved = table.reshape(prod(self.orders[cut:]), -1)
        for axis, digits in enumerate([slice(cut, None), slice(cut)]):
            half = Syndromes(self.orders[digits], self.modulus)
            moved = moved.take(half.add(np.arange(half.count), half.numbers(-value[digits])), axis)
        return moved.ravel()
