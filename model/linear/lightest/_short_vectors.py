"""Branching on short lattice vectors: a search whose time does not grow with the modulus.

Take a vector of the group whose entries, written between -k/2 and k/2, are small and add up to at
most 0. Adding it to a lightest vector gives another, unless an entry would fall below 0. So some
lightest vector has an entry below the size of a negative entry of that step. There are few such
choices of a column and an entry, and each leaves a coset of one dimension fewer.
"""

from collections.abc import Iterator
from fractions import Fraction
from math import isqrt

import numpy as np

from ..._budget import Budget
from ..._progress import report
from .._coset import Array, Coset, equal_rows
from ._incumbent import Search
from ._lightest_sum import Packing, least_positive

_BATCH_ENTRIES = 2**18
_FEW = 16  # elements of a group, that are quicker to try one by one than to pack
_SHORTENINGS = 6  # of one row, each by the denominator that its largest entry suggests


def descend(search: Search, budget: Budget) -> None:
    """Prove the optimum if the group has a small enough step, and otherwise do nothing."""
    descent = _Descent(search, budget)
    if descent.step(descent.group) is not None:
        descent.visit(descent.group, np.zeros((1, descent.group.length), np.int64))
        search.prove(search.weight)


class _Descent:
    """Equal columns of the rows form a class. A shift says what is added to each class."""

    def __init__(self, search: Search, budget: Budget) -> None:
        coset = search.coset
        self._search, self._budget, self._modulus = search, budget, coset.modulus
        first, self._classes, self._sizes = equal_rows(coset.rows.T, coset.modulus)
        self.group = coset.on(first).through(np.zeros(len(first)))
        self._offset = coset.offset.astype(np.int64)
        # The offset's entries sorted by class and then by value, and where each class ends.
        self._keys = np.sort(self._classes * coset.modulus + self._offset)
        self._ends = self._sizes.cumsum()
        self._entries = np.bincount(np.unique(self._keys) // coset.modulus)  # different, by class
        self._batch = max(1, _BATCH_ENTRIES // len(first))
        self._weighed = 0

    def step(self, group: Coset) -> Array | None:
        """The step that leaves the fewest choices, if they are much fewer than trying them all."""
        best, fewest = None, max(group.orders, default=0) / 2
        for step in self._short_vectors(group):
            if step @ self._sizes > 0:
                step = -step
            if 0 < (choices := int(np.maximum(-step, 0) @ self._entries)) < fewest:
                best, fewest = step, choices
        return best

    def visit(self, group: Coset, shifts: Array) -> None:
        """Offer a lightest vector of each of the cosets `shift + group`."""
        modulus = self._modulus
        step = self.step(group)
        if step is None:
            self._try_all(group, shifts)
            return
        if self._search.nonzero:  # the steps may also stop because the next vector is zero
            self._offer(-step[None] % modulus)
        # Some entry in a class that the step lowers has a value too small to be lowered. For each
        # choice of class, entry and value, a multiple of one row brings that about.
        for column in np.flatnonzero(step < 0):
            form = group.echelon(np.array([column]), check=self._budget.check)
            row = form.rows[0].astype(np.int64)
            entries, depth = np.unique(self._offset[self._classes == column]), -step[column]
            shape = len(shifts), len(entries), depth
            total = len(shifts) * len(entries) * int(depth)
            for start in range(0, total, self._batch):
                choices = np.arange(start, min(start + self._batch, total))
                shift, entry, value = np.unravel_index(choices, shape)
                gaps = (value - entries[entry] - shifts[shift, column]) % modulus
                if (reached := gaps % row[column] == 0).any():
                    factors = gaps[reached, None] // row[column]
                    self.visit(form[1:], (shifts[shift[reached]] + factors * row) % modulus)

    def _try_all(self, group: Coset, shifts: Array) -> None:
        """What is left has small orders, as the kernel modulo 2 adds to the one modulo 2^31."""
        modulus, packing = self._modulus, Packing.of(self._search.coset)
        if group.size <= _FEW:
            for element in group.elements().astype(np.int64):
                self._offer((shifts + element) % modulus)
            return
        side = packing.block_side
        for piece in group.pieces(side):
            right = packing.pack(piece.elements()[:, self._classes])
            for start in range(0, len(shifts), side):
                left = (shifts[start : start + side, self._classes] + self._offset) % modulus
                self._search.offer(packing.lightest_sum(packing.pack(left), right))
                self._count(len(left) * len(right))

    def _short_vectors(self, group: Coset) -> Iterator[Array]:
        """A row of an echelon form is often a short vector over a small denominator."""
        modulus = self._modulus
        for vector in group.rows.astype(np.int64):
            for _ in range(_SHORTENINGS):
                signed = np.where(2 * vector > modulus, vector - modulus, vector)
                yield signed
                largest = Fraction(int(abs(signed).max()), modulus)
                denominator = largest.limit_denominator(isqrt(modulus)).denominator
                if denominator == 1:
                    break
                vector = vector * denominator % modulus

    def _offer(self, shifts: Array) -> None:
        """A shift adds itself to each entry of its class, less the modulus where that wraps."""
        modulus = self._modulus
        limits = np.arange(1, len(self._sizes) + 1) * modulus - shifts
        wraps = (self._ends - np.searchsorted(self._keys, limits)).sum(axis=1)
        weights = self._offset.sum() + shifts @ self._sizes - wraps * modulus
        lightest = shifts[least_positive(weights)]
        self._search.offer((self._offset + lightest[self._classes]) % modulus)
        self._count(len(shifts))

    def _count(self, weighed: int) -> None:
        self._budget.check()
        self._weighed += weighed
        report("Trying corners", self._weighed)
