"""All the press vectors that meet one linear condition."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .._budget import Budget, require_memory
from .._errors import LimitExceeded
from .._text import public
from ..graphs._refinement import Permutation
from ..graphs._symmetry import Automorphisms
from ..graphs._vectors import Vector, VectorLike
from ..linear._sparse import SparseMatrix, components
from ..linear._system import System
from ._answers import as_powers, group_size
from ._matrix import Matrix, as_sparse, multiply

if TYPE_CHECKING:
    from ._linear_puzzle import LinearPuzzle

_MAX_LISTED_ENTRIES = 50_000_000  # of the solutions that are walked to find their orbits
_MAX_SYMMETRIES = 1_000_000  # that Burnside's lemma is summed over


@public
class Solutions:
    """The press vectors x with Ax = b: one particular solution, plus any element of A's kernel.

    A puzzle's `solutions` and `special_sets` return this. It is false if there are none, supports
    `in`, and iterates lazily. `numpy.array` makes an array with a row for each.

    >>> solutions = model.LightsOut(model.load_graph("grid:4x4")).solutions([1] * 16)
    >>> solutions.count, solutions.count_up_to_symmetry()
    (16, 5)
    """

    def __init__(
        self, puzzle: LinearPuzzle, matrix: Matrix, system: System, target: Vector
    ) -> None:
        self._puzzle, self._matrix, self._system, self._target = puzzle, matrix, system, target

    @cached_property
    def particular(self) -> Vector | None:
        """One solution, or None."""
        return self._system.solve(self._target)

    @property
    def nonzero(self) -> Vector | None:
        """One solution other than zero, or None. This never writes out the kernel."""
        if self.particular is None or self.particular.any():
            return self.particular
        return self._system.kernel_vector()

    @property
    def kernel(self) -> NDArray[np.int64]:
        """Rows whose multiples, added to a solution, give each other solution exactly once.

        Row i is taken 0 to `orders[i] - 1` times. With prime colours the rows are a basis.
        """
        return self._system.kernel.as_integers()

    @property
    def orders(self) -> tuple[int, ...]:
        """For each row of `kernel`, the least multiple of it that is zero."""
        return self._system.orders

    @property
    def count(self) -> int:
        """How many solutions there are."""
        return group_size(self.orders) if self else 0

    def __repr__(self) -> str:
        return f"<Solutions: {self._count_as_powers} on {self._puzzle.name}>"

    def __eq__(self, other: object) -> bool:
        """Whether both solve the same equations for the same puzzle."""
        if not isinstance(other, Solutions):
            return NotImplemented
        return (
            self._puzzle == other._puzzle
            and np.array_equal(self._target, other._target)
            and as_sparse(self._matrix).equals(as_sparse(other._matrix))
        )

    def __hash__(self) -> int:
        return hash((self._puzzle, self._target.tobytes()))

    def __bool__(self) -> bool:
        return self.particular is not None

    def __iter__(self) -> Iterator[Vector]:
        if self.particular is not None:
            for element in self._system.kernel:
                yield (self.particular + element) % self._puzzle.colors

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("the solutions are not stored, so an array of them is always a copy")
        if self.particular is None:
            return np.empty((0, self._system.columns), dtype or np.int64)
        size = 10 * min(self.count, 2**80) * self._system.columns  # with its narrow copies
        what = f"an array of {self._count_as_powers} solutions"
        require_memory(what, size, "iterate over them, or ask for the shortest")
        group = self._system.kernel.group
        return group.through(self.particular).elements().astype(dtype or np.int64)

    def __contains__(self, presses: VectorLike) -> bool:
        change = multiply(self._matrix, self._puzzle.press_vector(presses), self._puzzle.colors)
        return np.array_equal(change[: len(self._target)], self._target)

    def distribution(self, *, timeout: float | None = None) -> list[int]:
        """Count the solutions by their presses.

        Returns:
            How many have 0, 1, 2, ... presses, up to the longest. It is empty if there are none.

        Raises:
            LimitExceeded: At once if that is out of reach, or else after `timeout` seconds.

        >>> model.load_puzzle("cycle:6").solutions([1] * 6).distribution()
        [0, 0, 3, 0, 0, 0, 1]
        """
        from ..linear.lightest._enumeration import weight_enumerator

        with (budget := Budget(timeout)).enforced():
            if self.particular is None:
                return []
            return weight_enumerator(self.particular, self._system.kernel, budget)

    def minimal(self, *, timeout: float | None = None) -> list[Vector]:
        """List the solutions that have the fewest presses. This is NP-hard.

        Returns:
            All of them, in lexicographic order. It is empty if there are none.

        Raises:
            LimitExceeded: If they are too many to list, or after `timeout` seconds.

        >>> len(model.load_puzzle("grid:19x19").solutions([1] * 361).minimal())
        28
        """
        from ..linear.lightest._enumeration import all_lightest

        with (budget := Budget(timeout)).enforced():
            if self.particular is None:
                return []
            return all_lightest(self.particular, self._system.kernel, budget)

    @cached_property
    def symmetries(self) -> Automorphisms:
        """The graph's automorphisms that keep the broken buttons and the change to be made."""
        return self._puzzle._symmetries(self._target, Budget())

    def orbits(self) -> Iterator[list[Vector]]:
        """Group the solutions with their images under `symmetries`.

        Returns:
            An iterator over the groups.

        Raises:
            LimitExceeded: Once the solutions so far are too many to remember.
        """
        return self._orbits(self.symmetries, Budget())

    def count_up_to_symmetry(self, *, timeout: float | None = None) -> int:
        """Count the orbits. With few symmetries, Burnside's lemma does so without listing any.

        Returns:
            The number of orbits.

        Raises:
            LimitExceeded: If both the solutions and the symmetries are too many, or after
                `timeout` seconds.
        """
        budget = Budget(timeout)
        if self.count <= 1:
            return self.count
        group = self._puzzle._symmetries(self._target, budget)
        order = group.order
        if self.count < order and self.count * len(self._puzzle) <= _MAX_LISTED_ENTRIES:
            return sum(1 for _ in self._orbits(group, budget))
        if order > _MAX_SYMMETRIES:
            raise LimitExceeded(
                f"counting up to symmetry takes at most {_MAX_SYMMETRIES:,} symmetries or "
                f"{_MAX_LISTED_ENTRIES // len(self._puzzle):,} solutions, and this has more of both"
            )
        # Burnside's lemma: a symmetry fixes as many, on average, as there are orbits. Conjugate
        # symmetries fix equally many.
        fixed = done = 0
        for symmetry, class_size in group._classes(budget):
            budget.report("Counting up to symmetry", done, order)
            fixed += class_size * self._count_fixed(symmetry)
            done += class_size
        return fixed // order

    @property
    def _count_as_powers(self) -> str:
        return as_powers(self.orders, self._puzzle.colors) if self else "0"

    def _orbits(self, group: Automorphisms, budget: Budget) -> Iterator[list[Vector]]:
        seen: set[bytes] = set()
        for solution in self:
            if solution.tobytes() not in seen:
                orbit = group._orbit(solution, budget)
                seen.update(member.tobytes() for member in orbit)
                if len(seen) * len(solution) > _MAX_LISTED_ENTRIES:
                    raise LimitExceeded(f"over {len(seen):,} solutions are too many to list")
                yield orbit

    def _count_fixed(self, symmetry: Permutation) -> int:
        """A fixed solution is constant on each cycle, so it solves a system with a row a cycle."""
        matrix, colors = as_sparse(self._matrix), self._puzzle.colors
        everywhere = np.arange(len(matrix))
        leader = components(len(matrix), everywhere, symmetry)
        leaders, cycle = np.unique(leader, return_inverse=True)
        rows = matrix.entry_rows()
        kept = leader[rows] == rows
        terms = cycle[rows[kept]], cycle[matrix.indices[kept]], matrix.entries()[kept]
        system = System(SparseMatrix.from_terms(len(leaders), *terms, colors), colors)
        return 0 if system.solve(self._target[leaders]) is None else group_size(system.orders)
