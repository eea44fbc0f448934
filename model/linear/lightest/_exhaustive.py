"""Exhaustive search: weighing every vector of a coset, in tasks that can be shared out.

An even modulus k splits into many binary problems, which are far quicker. Vectors that agree modulo
k/2 form a class. Within one, each entry is its residue or k/2 more, and the choices form a binary
coset. Its rows are the same in every class.
"""

from math import isqrt
from typing import NamedTuple

import numpy as np

from ..._budget import Budget, OutOfTime
from ..._progress import report
from .._coset import Array, Coset
from ._incumbent import Minimise, Search
from ._lightest_sum import TABLE_BYTES, TASK_SECONDS, Packing
from ._walsh_hadamard import Scan, pattern_seconds, piece_size, scan

_ALONE_SECONDS = 2e-4  # less work than this is not worth sending to an executor
_START_SECONDS = 1e-4  # of each class


def exhaustive_seconds(coset: Coset) -> float:
    """About how long `exhaust` takes."""
    each = pattern_seconds(coset.length) if coset.modulus == 2 else Packing.of(coset).sum_seconds
    return min(coset.size, 2**1000) * each


def exhaust(search: Search, coset: Coset, budget: Budget) -> None:
    """Offer the lightest vector of `coset`, which is all or part of the search's own."""
    coset, repeats, spread = coset.merged()
    size = piece_size(coset.length) if coset.modulus == 2 else Packing.of(coset).block_side ** 2
    if exhaustive_seconds(coset) < _ALONE_SECONDS:
        budget = budget.alone()
    tasks = (Scan(piece, repeats, 1, 1, search.weight) for piece in coset.pieces(size))
    for vector in budget.run("Trying every solution", _lightest, tasks, -(-coset.size // size)):
        search.offer(None if vector is None else vector[spread])


def _lightest(task: Scan) -> Array | None:
    coset, packing = task.coset, Packing.of(task.coset)
    if coset.modulus == 2:
        patterns = scan(task).patterns
        return coset.element(int(patterns[0])) if len(patterns) else None
    inner, outer = coset.factors(isqrt(coset.size) + 1)
    left, right = inner.through(np.zeros_like(coset.offset)).elements(), outer.elements()
    return packing.lightest_sum(packing.pack(left), packing.pack(right), task.repeats)


class Halves(NamedTuple):
    """One vector of each class, and the binary rows."""

    classes: Coset
    binary: Coset

    @classmethod
    def of(cls, coset: Coset, budget: Budget) -> "Halves":
        """Eliminate on the doubled rows: those that are left over are zero when doubled."""
        length, modulus = coset.length, coset.modulus
        table = np.vstack([coset.offset, coset.rows])
        table = np.hstack([table * 2 % modulus, table])
        form = Coset(table[0], table[1:], coset.orders, modulus)
        form = form.echelon(np.arange(length), check=budget.check)
        count = sum(pivot < length for pivot in form.pivots)
        classes = Coset.of(coset.offset, form.rows[:count, length:], form.orders[:count], modulus)
        bits = form.rows[count:, length:] // (modulus // 2)
        return cls(classes, Coset.of(np.zeros(length), bits, form.orders[count:], 2))

    @property
    def class_seconds(self) -> float:
        return _START_SECONDS + exhaustive_seconds(self.binary)

    @property
    def seconds(self) -> float:
        """About how long it takes to try every vector in this way."""
        return min(self.classes.size, 2**1000) * self.class_seconds

    def search(self, search: Search, budget: Budget, minimise: Minimise) -> None:
        """Transform the classes if they are small, or else give each to `minimise` in turn."""
        classes, binary = self
        if size := int(min(TASK_SECONDS / self.class_seconds, TABLE_BYTES / binary.length)):
            tasks = ((Halves(piece, binary), search.weight) for piece in classes.pieces(size))
            for vector in budget.run(
                "Trying each class", _lightest_in_classes, tasks, classes.size // size
            ):
                search.offer(vector)
            return
        half = classes.modulus // 2
        for index in range(classes.size):
            budget.check()
            report("Trying each class", index, classes.size)
            high, low = np.divmod(classes.element(index), half)
            if low.sum() < search.weight:
                bits, bound = minimise(binary.through(high), budget, search.nonzero and index == 0)
                search.offer(low + bits.astype(low.dtype) * half)
                if bound < bits.sum():  # only a lack of time leaves it unproved
                    raise OutOfTime


def _lightest_in_classes(task: tuple[Halves, int]) -> Array | None:
    (classes, binary), cut = task
    half, best, once = classes.modulus // 2, None, np.ones(binary.length, np.int64)
    for high, low in zip(*np.divmod(classes.elements(), half), strict=True):
        base, coset = int(low.sum()), binary.through(high)
        if base < cut:
            light = scan(Scan(coset, once, 1, int(base == 0), -(-(cut - base) // half)))
            for pattern in light.patterns.tolist():
                best = low + coset.element(pattern).astype(low.dtype) * half
                cut = int(best.sum())
    return best
