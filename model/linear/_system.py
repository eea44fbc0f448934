"""Linear systems modulo k, solved modulo each prime power and joined by Chinese remaindering."""

from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._progress import report
from ._compile_switch import switch
from ._factorise import factorise
from ._factors import Columns, Entries, Indices, runs, unit_columns
from ._linear_map import LinearMap
from ._modular import chinese_remainder, idempotent, is_prime, prime_powers, residue_type, residues
from ._span import Span, require_kernel_memory, zero_rows
from ._sparse import SparseMatrix

MAX_TABULATED = 2048
"""The most rows of a matrix that is worth writing out, to apply it to many vectors."""

_DENSE_KERNEL = 2**18  # entries, up to which a kernel is written out in full whatever it holds
_SPARSE = 32  # a larger one stays sparse if at most one entry in so many is not zero
_SAMPLES = 8  # generators that tell how sparse a kernel is
_ENTRY_BYTES = 64  # of a sparse kernel, with the copies that sorting it makes
_LANE_ENTRIES = 2**19  # of the right-hand sides that are solved side by side


class System:
    """M·x = b modulo k, factorised once. M and every b hold residues, 0 to k - 1.

    Modulo each prime power q of k, U·M·V = diag(d). So there is a solution if and only if each
    d[i] divides (U·b)[i], and each d[i] > 1 gives each kernel a generator of that order: q / d[i]
    times column i of V, or row i of U. Only `kernel` and `left_kernel` write those out.

    An M of any other `shape` comes padded with zeros to a square. A row or column of zeros is never
    a pivot, so it adds a unit vector to one kernel and takes no part in the other generators.
    Those unit vectors are left out.
    """

    def __init__(
        self,
        matrix: SparseMatrix | NDArray[Any],
        modulus: int,
        shape: tuple[int, int] | None = None,
    ) -> None:
        self.modulus, self._size = modulus, len(matrix)
        self.rows, self.columns = shape or (self._size, self._size)
        self._tables: dict[int, LinearMap] = {}
        switch.begin_system()
        # The largest first, as it takes the most memory: a refusal then comes before any long work.
        powers = sorted(prime_powers(modulus), key=lambda power: -power.value)
        self._parts = {
            power.value: factorise(self._reduced(matrix, power.value), power) for power in powers
        }

    @classmethod
    def of(cls, matrix: NDArray[Any], modulus: int) -> "System":
        """For a dense array of residues of any shape."""
        rows, columns = matrix.shape
        if max(rows, columns) > MAX_TABULATED:
            i, j = matrix.nonzero()
            sparse = SparseMatrix.from_terms(max(rows, columns), i, j, matrix[i, j], modulus)
            return cls(sparse, modulus, (rows, columns))
        padded = np.zeros((max(rows, columns),) * 2, matrix.dtype)
        padded[:rows, :columns] = matrix
        return cls(padded, modulus, (rows, columns))

    # Solving

    def solve(self, b: NDArray[np.int64]) -> NDArray[np.int64] | None:
        """One solution, or None."""
        divided = {part: self._divided(b[:, None], part) for part in self._parts}
        if any(np.count_nonzero(rest) for _, rest in divided.values()):
            return None
        x = {part: self._expanded(y, part) for part, (y, _) in divided.items()}
        return self._joined(x)[:, 0]

    def nearly_solve(self, b: NDArray[np.int64]) -> NDArray[np.int64]:
        """An x that meets the pivots' equations. It is a solution if there is any."""
        x = {part: self._solve_modulo(b[:, None], part)[0] for part in self._parts}
        return self._joined(x)[:, 0]

    def solve_each(self, targets: NDArray[Any]) -> tuple[NDArray[Any], NDArray[np.bool_]]:
        """For each row b of `targets`: what `solve` gives, or else zeros; and whether it solves."""
        solutions, solvable = {}, np.ones(len(targets), np.bool_)
        for part in self._parts:
            solutions[part], rest = self._solve_rows(targets, part)
            solvable &= ~np.ascontiguousarray(rest.T).any(axis=0)  # long rows reduce faster
        x = self._joined(solutions)
        x[~solvable] = 0
        return x, solvable

    def _solve_modulo(self, targets: Columns, part: int) -> tuple[Columns, Columns]:
        """For each column b, an x modulo a prime power, and remainders that are 0 if x solves."""
        quotients, rest = self._divided(targets, part)
        return self._expanded(quotients, part), rest

    def _divided(self, targets: Columns, part: int) -> tuple[Columns, Columns]:
        """U·b over the divisors: the quotients, and the remainders where a divisor is not 1."""
        y, places = self._coordinates(targets, part), self._singular[part]
        divisors = self._parts[part].divisors[places][:, None]
        y[places], rest = np.divmod(y.take(places, axis=0), divisors)
        return y, rest

    def _expanded(self, coordinates: Columns, part: int) -> Columns:
        return self._parts[part].expand(coordinates)[: self.columns]

    def _solve_rows(self, targets: NDArray[Any], part: int) -> tuple[NDArray[Any], NDArray[Any]]:
        """The same for rows. Modulo a prime both results are linear in b, so a table holds them."""
        if (
            part not in self._tables
            and self._size <= min(MAX_TABULATED, 2 * len(targets))
            and is_prime(part)
        ):
            images = self._solve_modulo(np.eye(self.rows, dtype=np.int64), part)
            self._tables[part] = LinearMap(np.vstack(images).T, part)
        if part in self._tables:
            both = self._tables[part](targets if part == self.modulus else residues(targets, part))
        else:
            width = self.columns + len(self._singular[part])
            both = np.empty((len(targets), width), residue_type(part))
            for rows, lanes in self._in_lanes(targets):
                both[rows] = np.vstack(self._solve_modulo(lanes, part)).T
        return both[:, : self.columns], both[:, self.columns :]

    # Invariants

    def invariant(self, b: NDArray[np.int64]) -> NDArray[np.int64]:
        """`left_kernel.generators @ b`: equal for two vectors if they differ by some M·x."""
        return self._invariant_columns(b[:, None])[:, 0]

    def _invariant_columns(self, b: Columns) -> Columns:
        values = np.empty((len(self.left_orders), b.shape[1]), np.int64)
        for part, places, rows in self._left_generators:
            values[rows] = self._lifted(self._coordinates(b, part)[places].T, part, places).T
        return values

    def invariants(self, vectors: NDArray[Any]) -> NDArray[np.int64]:
        """The `invariant` of each row."""
        if self._size <= min(MAX_TABULATED, 8 * len(vectors)):
            return self._invariant_map(vectors).astype(np.int64)
        values = np.empty((len(vectors), len(self.left_orders)), np.int64)
        for rows, lanes in self._in_lanes(vectors):
            values[rows] = self._invariant_columns(lanes).T
        return values

    @cached_property
    def _invariant_map(self) -> LinearMap:
        return LinearMap(self.left_kernel.generators.T, self.modulus)

    def certificate(self, b: NDArray[np.int64]) -> NDArray[np.int64]:
        """For a `b` with no solution, a vector y with y·M = 0 and y·b ≠ 0."""
        for part, factors in self._parts.items():
            places = np.flatnonzero(self._coordinates(b[:, None], part)[:, 0] % factors.divisors)
            if len(places := places[:1]):
                return self._vectors(part, places, left=True)[:, 0]
        raise ValueError("a system that has a solution has no certificate")

    # Kernels

    @cached_property
    def orders(self) -> tuple[int, ...]:
        """The orders of the kernel's generators: prime powers, sorted."""
        return self._orders_without(self._size - self.columns)

    @cached_property
    def left_orders(self) -> tuple[int, ...]:
        """Likewise for the left kernel. They are the same if M is square."""
        return self._orders_without(self._size - self.rows)

    @cached_property
    def kernel(self) -> Span:
        """The vectors x with M·x = 0. A large one with few entries, as a tree has, stays sparse."""
        count = len(self.orders)
        if count * self.columns > _DENSE_KERNEL:
            part, places, _ = max(self._generators, key=lambda each: len(each[1]))
            some = places[:: -(-len(places) // _SAMPLES)]
            entries = count * len(self._parts[part].right(some).places) // len(some)
            if entries * _SPARSE < count * self.columns:
                require_kernel_memory(count, self.columns, entries * _ENTRY_BYTES)
                return Span(self._sparse_kernel(), self.orders, self.modulus, self.columns)
        return self._dense_kernel(left=False)

    @cached_property
    def left_kernel(self) -> Span:
        """The vectors y with y·M = 0."""
        return self._dense_kernel(left=True)

    def kernel_vector(self) -> NDArray[np.int64] | None:
        """One non-zero x with M·x = 0, or None if there is none."""
        for part, places, _ in self._generators:
            if len(first := places[:1]):
                return self._vectors(part, first, left=False)[:, 0]
        return None

    def _sparse_kernel(self) -> Entries:
        pieces = []
        for part, places, rows in self._generators:
            vectors, columns, values = self._parts[part].right(places)
            values = self._lifted(values, part, places[vectors])
            pieces.append(Entries(rows[vectors], columns, values))
        return Entries.summed(pieces, self.modulus)

    def _dense_kernel(self, *, left: bool) -> Span:
        orders, length = (self.left_orders, self.rows) if left else (self.orders, self.columns)
        generators = zero_rows(len(orders), length, self.modulus)
        for part, places, rows in self._left_generators if left else self._generators:
            for start, some in runs(places, self._size):
                found = self._vectors(part, some, left=left)
                generators[rows[start : start + len(some)]] = found.astype(generators.dtype).T
        return Span(generators, orders, self.modulus)

    def _vectors(self, part: int, places: Indices, *, left: bool) -> Columns:
        """The generators that these places give one of the kernels."""
        if left:
            return self._lifted(self._parts[part].left(places)[: self.rows], part, places)
        return self._lifted(self._expanded(unit_columns(self._size, places), part), part, places)

    @cached_property
    def _singular(self) -> dict[int, Indices]:
        """For each prime power, the places whose divisor is not 1."""
        return {part: (factors.divisors > 1).nonzero()[0] for part, factors in self._parts.items()}

    @cached_property
    def _generators(self) -> list[tuple[int, Indices, Indices]]:
        """Each prime power, its places that give the kernel a generator, and their rows there."""
        places = dict(self._singular)
        for part, singular in places.items() if self.columns < self._size else ():
            # A padded column is in one generator only. So if each generator is taken as often as
            # a bit of its place says, the column's entry is that bit of its own generator's place.
            bits = np.arange(self._size.bit_length())
            coordinates = np.zeros((self._size, len(bits)), np.int64)
            coordinates[singular] = singular[:, None] >> bits & 1
            padded = self._parts[part].expand(coordinates)[self.columns :] @ (1 << bits)
            places[part] = singular[~np.isin(singular, padded)]
        return self._sorted_by_order(places)

    @cached_property
    def _left_generators(self) -> list[tuple[int, Indices, Indices]]:
        """Likewise for the left kernel."""
        places = dict(self._singular)
        for part, singular in places.items() if self.rows < self._size else ():
            padding = (np.arange(self._size)[:, None] >= self.rows).astype(np.int64)
            places[part] = singular[self._parts[part].reduce(padding)[singular, 0] == 0]
        return self._sorted_by_order(places)

    def _sorted_by_order(self, places: dict[int, Indices]) -> list[tuple[int, Indices, Indices]]:
        orders = [self._parts[part].divisors[some] for part, some in places.items()]
        rows = np.concatenate(orders).argsort(kind="stable").argsort()
        spans = pairwise(accumulate(map(len, orders), initial=0))
        return [(part, places[part], rows[i:j]) for part, (i, j) in zip(places, spans, strict=True)]

    def _orders_without(self, padding: int) -> tuple[int, ...]:
        orders: list[int] = []
        for part, places in self._singular.items():
            own = sorted(self._parts[part].divisors[places].tolist())
            orders += own[: len(own) - padding]  # a padded line has the greatest order
        return tuple(sorted(orders))

    # Between k and its prime powers

    def _reduced(self, matrix: SparseMatrix | NDArray[Any], part: int) -> Any:
        if part == self.modulus:
            return matrix
        if isinstance(matrix, SparseMatrix):
            return matrix.reduced(part)
        return matrix % residue_type(part + 1)(part)

    def _coordinates(self, targets: Columns, part: int) -> Columns:
        if part != self.modulus:
            targets = targets - targets // part * part  # numpy vectorises `//`, but not `%`
        if self.rows < self._size:
            targets = np.pad(targets, [(0, self._size - self.rows), (0, 0)])
        return self._parts[part].reduce(targets)

    def _lifted(self, values: NDArray[Any], part: int, places: Indices) -> NDArray[np.int64]:
        """Times q / d, and then the residues modulo k that are 0 modulo the other prime powers."""
        if is_prime(self.modulus):
            return values
        unit = idempotent(part, self.modulus)
        scales = part // self._parts[part].divisors[places] * unit % self.modulus
        return np.asarray(values * scales % self.modulus)

    def _joined(self, values: dict[int, NDArray[Any]]) -> NDArray[Any]:
        if self.modulus in values:
            return values[self.modulus]
        return chinese_remainder(zip(values.values(), values, strict=True), self.modulus)

    def _in_lanes(self, rows: NDArray[Any]) -> Iterator[tuple[slice, Columns]]:
        """Runs of these rows, each turned into columns."""
        step = max(8, _LANE_ENTRIES // self._size)
        for start in range(0, len(rows), step):
            report("Solving states", start, len(rows))
            run = slice(start, start + step)
            yield run, np.ascontiguousarray(rows[run].T, np.int64)
