"""Subgroups of the vectors modulo k, such as a kernel, given by dense or by sparse generators."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._budget import require_memory
from ._coset import Coset
from ._factors import Entries
from ._modular import residue_type


class Span:
    """A direct sum of cyclic groups of vectors.

    Each element is `sum(c[i] * generators[i]) % modulus` for exactly one `c` with
    `0 <= c[i] < orders[i]`. Each order is a prime power that divides the modulus.

    Args:
        generators: A row for each order, in any integer type that holds `modulus - 1`. Or their
            non-zero entries, sorted by generator, which are kept as `entries`.
        orders: Of the generators.
        modulus: The k of the arithmetic.
        length: Of a vector, if the generators are given by their entries.
    """

    def __init__(
        self,
        generators: NDArray[Any] | Entries,
        orders: tuple[int, ...],
        modulus: int,
        length: int = 0,
    ) -> None:
        self.orders, self.modulus, self.length = orders, modulus, length
        self.entries = generators if isinstance(generators, Entries) else None
        if not isinstance(generators, Entries):
            self.generators, self.length = generators, generators.shape[1]

    @cached_property
    def generators(self) -> NDArray[Any]:
        """The generators as a dense array. This raises LimitExceeded if that is too large."""
        assert self.entries
        generators = zero_rows(len(self.orders), self.length, self.modulus)
        generators[self.entries.vectors, self.entries.places] = self.entries.values
        return generators

    @cached_property
    def size(self) -> int:
        """The number of elements."""
        return prod(order**count for order, count in Counter(self.orders).items())

    @cached_property
    def steps(self) -> NDArray[np.int64]:
        """For each column, the divisor of the modulus whose multiples are the entries there."""
        if self.entries:
            steps = np.full(self.length, self.modulus)
            np.gcd.at(steps, self.entries.places, self.entries.values)
            return steps
        if self.modulus == 2:  # `gcd` is a hundred times slower than `any`
            return np.asarray(2 - self.generators.any(axis=0))
        return np.asarray(np.gcd(np.gcd.reduce(self.generators).astype(np.int64), self.modulus))

    def as_integers(self) -> NDArray[np.int64]:
        """The generators as a new array of 64-bit integers, if there is room for one."""
        require_kernel_memory(len(self.orders), self.length, 8 * len(self.orders) * self.length)
        return self.generators.astype(np.int64)

    @cached_property
    def group(self) -> Coset:
        """The coset that holds zero."""
        return Coset.of(np.zeros(self.length), self.generators, self.orders, self.modulus)

    @cached_property
    def elements(self) -> NDArray[Any]:
        """Every element of a small span, kept so that each further state costs one addition."""
        return self.group.elements()

    def __iter__(self) -> Iterator[NDArray[np.int64]]:
        """Each element once, from zero, with the first coefficient changing fastest."""
        coefficients = [0] * len(self.orders)
        element = np.zeros(self.length, np.int64)
        while True:
            yield element.copy()
            for row, order in enumerate(self.orders):
                self._add_generator(element, row)
                coefficients[row] = (coefficients[row] + 1) % order
                if coefficients[row]:
                    break
            else:
                return

    def _add_generator(self, element: NDArray[np.int64], row: int) -> None:
        if self.entries:
            own = slice(*self.entries.vectors.searchsorted([row, row + 1]))
            element[self.entries.places[own]] += self.entries.values[own]
        else:
            element += self.generators[row].astype(np.int64)
        element %= self.modulus


def zero_rows(count: int, length: int, modulus: int) -> NDArray[Any]:
    """Room for so many dense generators. This raises LimitExceeded if there is none."""
    kind = residue_type(modulus)
    require_kernel_memory(count, length, count * length * kind(0).itemsize)
    return np.zeros((count, length), kind)


def require_kernel_memory(count: int, length: int, size: int) -> None:
    """Refuse generators that would take too many bytes."""
    require_memory(
        f"a kernel of {count:,} vectors of length {length:,}",
        size,
        "one solution, the invariant and the number of classes do not need it",
    )
