"""Chinese remaindering and the Smith normal form: section 4.4's two methods for the coloured game.

They are here to study and to compare with. `LightsOut.solve` is far quicker than either.
"""

import itertools
import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._errors import InputError, LimitExceeded
from .._progress import report
from .._text import public
from ..graphs._vectors import Vector, VectorLike
from ..linear._modular import chinese_remainder, prime_powers, product
from ._answers import Solution, Unsolvable
from ._lights_out import LightsOut, require_puzzle

_MAX_GALOIS_VERTICES = 4_096
_MAX_SMITH_VERTICES = 512


@public
class SmithDecomposition(NamedTuple):
    """U·(M | kI)·V = B, for an n×n matrix M and k colours.

    U (n×n) and V (2n×2n) are unimodular. B (n×2n) is diagonal, and each diagonal entry divides the
    next, and k. The arrays hold Python integers, since those in U and V outgrow 64 bits.
    """

    U: NDArray[np.object_]
    B: NDArray[np.object_]
    V: NDArray[np.object_]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SmithDecomposition) and all(map(np.array_equal, self, other))

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(tuple(self.B.diagonal()))


class _Operations:
    """Row operations on `work` modulo k, and their exact product and its inverse, transposed."""

    def __init__(self, work: NDArray[np.int64], modulus: int) -> None:
        self._work, self._modulus = work, modulus
        self.product, self.inverse = (np.eye(len(work), dtype=object) for _ in range(2))

    def swap(self, first: int, second: int) -> None:
        for array in self._work, self.product, self.inverse:
            array[[first, second]] = array[[second, first]]

    def gather(self, step: int, width: int) -> None:
        """Add later rows to this one until, within `width`, it has the gcd of them all."""
        part = self._work[:, step:width]
        for other in range(step + 1, len(part)):
            if (held := self._gcd(part[step])) == 1:
                return
            if (wanted := math.gcd(held, self._gcd(part[other]))) < held:
                # Each prime of k rules out one residue at most, so a small multiple will do.
                sums = (self._gcd(part[step] + times * part[other]) for times in itertools.count())
                times = next(times for times, gcd in enumerate(sums) if gcd == wanted)
                self._add(other, np.array([step]), np.array([times]))

    def clear(self, step: int) -> None:
        """Clear the column under a pivot whose gcd with k divides all of it."""
        pivot = int(self._work[step, step])
        gcd = math.gcd(pivot, self._modulus)
        period = self._modulus // gcd
        below = step + 1 + np.flatnonzero(self._work[step + 1 :, step])
        times = self._work[below, step] // gcd * pow(pivot // gcd, -1, period) % period
        self._add(step, below, np.where(times > period // 2, period - times, -times))

    def _add(self, source: int, targets: NDArray[Any], times: NDArray[Any]) -> None:
        added = self._work[targets] + np.outer(times, self._work[source])
        self._work[targets] = added % self._modulus
        exact, used = times.astype(object), np.flatnonzero(self.product[source])
        self.product[np.ix_(targets, used)] += np.outer(exact, self.product[source, used])
        self.inverse[source] -= exact @ self.inverse[targets]

    def _gcd(self, entries: NDArray[np.int64]) -> int:
        return int(np.gcd.reduce(entries, initial=self._modulus))


def solve_prime_by_prime(
    puzzle: LightsOut, start: VectorLike, goal: VectorLike | None = None
) -> Solution:
    """Proposition 16: solve modulo each prime, and join by the Chinese remainder theorem.

    Returns:
        Presses that turn `start` into `goal`.

    Raises:
        Unsolvable: If some prime has no solution.
        InputError: Unless the number of colours is squarefree.
        LimitExceeded: Past 4,096 vertices.
    """
    require_puzzle(puzzle)
    colors, factors = puzzle.colors, prime_powers(puzzle.colors)
    if square := next((prime**2 for prime, exponent in factors if exponent > 1), None):
        raise InputError(
            f"solving prime by prime needs a squarefree number of colours, but {square:,} divides "
            f"{colors:,}: use solve or solve_smith"
        )
    _check_size(puzzle, _MAX_GALOIS_VERTICES, "solving prime by prime")
    from .._jit import import_galois

    galois = import_galois()
    change, size = puzzle._change(start, puzzle._goal(goal)), len(puzzle)
    augmented = np.column_stack([puzzle.matrix, change])
    parts = []
    for prime, _ in factors:
        system = galois.GF(prime)(augmented % prime)
        reduced = np.array(system.row_reduce(), np.int64)
        reduced = reduced[reduced.any(axis=1)]
        pivots = (reduced != 0).argmax(axis=1)
        if size in pivots:  # a row says 0 = 1
            kernel = np.array(system[:, :size].left_null_space(), np.int64)
            witness = kernel[product(kernel, change % prime, prime) != 0][0]
            raise Unsolvable(witness * (colors // prime))
        presses = np.zeros(size, np.int64)
        presses[pivots] = reduced[:, size]
        parts.append((presses, prime))
    return _solution(puzzle, chinese_remainder(parts, colors), change)


def smith_decomposition(puzzle: LightsOut) -> SmithDecomposition:
    """Theorem 17: bring (M | kI) to its Smith normal form B.

    Returns:
        U, B and V, with U·(M | kI)·V = B.

    Raises:
        LimitExceeded: Past 512 vertices.

    >>> puzzle = model.LightsOut(model.load_graph("cycle:4"), colors=12)
    >>> model.smith_decomposition(puzzle).B.diagonal().tolist()
    [1, 1, 1, 3]
    """
    require_puzzle(puzzle)
    _check_size(puzzle, _MAX_SMITH_VERTICES, "the Smith decomposition")
    # The block kI lets the elimination run modulo k, which keeps its multipliers small. That gives
    # U·M·W = D modulo k, and so U·(M | kI)·[[W, 0], [(U⁻¹D - MW)/k, U⁻¹]] = (D | kI).
    matrix, modulus, size = puzzle.matrix, puzzle.colors, len(puzzle)
    work = matrix.copy()
    rows, columns = _Operations(work, modulus), _Operations(work.T, modulus)
    for step in range(size):
        report("Smith decomposition", step, size)
        rest = work[step:, step:]
        row, column = np.unravel_index(np.gcd(rest, modulus).argmin(), rest.shape)
        rows.swap(step, step + int(row))
        columns.swap(step, step + int(column))
        rows.gather(step, size)  # now the pivot's row has the gcd of all that is left,
        columns.gather(step, step + 1)  # and now the pivot alone has
        rows.clear(step)
        columns.clear(step)

    pivots = work.diagonal().astype(object)
    right, inverse = columns.product.T, rows.inverse.T
    moved = np.array([row[row > 0].astype(object) @ right[row > 0] for row in matrix], object)
    first = np.vstack([right, (inverse * pivots - moved) // modulus])
    second = np.vstack([np.zeros_like(inverse), inverse])

    # Columns i and n + i hold (pivot, k), which one step of Bézout's turns into (gcd, 0).
    gcds = np.array([math.gcd(pivot, modulus) for pivot in pivots], object)
    x = np.array([pow(p // g, -1, modulus // g) for p, g in zip(pivots, gcds, strict=True)], object)
    y = (gcds - x * pivots) // modulus
    both = first * x + second * y, second * (pivots // gcds) - first * (modulus // gcds)
    diagonal = np.hstack([np.diag(gcds), np.zeros_like(inverse)])
    return SmithDecomposition(rows.product, diagonal, np.hstack(both))


def solve_smith(puzzle: LightsOut, start: VectorLike, goal: VectorLike | None = None) -> Solution:
    """Theorem 17: if By = Uc has a whole solution y, the first n entries of Vy are the presses.

    Returns:
        Presses that turn `start` into `goal`.

    Raises:
        Unsolvable: If there is no such y.
        LimitExceeded: Past 512 vertices.
    """
    require_puzzle(puzzle)
    change, colors, size = puzzle._change(start, puzzle._goal(goal)), puzzle.colors, len(puzzle)
    left, normal, right = smith_decomposition(puzzle)
    factors, image = normal.diagonal(), left @ change.astype(object)
    for row in np.flatnonzero(image % factors)[:1]:
        raise Unsolvable((left[row] * (colors // factors[row]) % colors).astype(np.int64))
    presses = right[:size, :size] @ (image // factors) % colors
    return _solution(puzzle, presses.astype(np.int64), change)


def _solution(puzzle: LightsOut, presses: Vector, change: Vector) -> Solution:
    bound = puzzle._counting_bound(change)
    return Solution(presses, bool(presses.sum() == bound), bound)


def _check_size(puzzle: LightsOut, limit: int, method: str) -> None:
    if len(puzzle) > limit:
        raise LimitExceeded(
            f"{method} takes at most {limit:,} vertices, not {len(puzzle):,}: use solve"
        )
