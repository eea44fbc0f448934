"""The Walsh–Hadamard transform: the weights of all the vectors of a binary coset at once.

Call a vector's coefficients, as the bits of a number, its pattern, and write each column of the
rows as a number too. Twice the weight of pattern p, less the length, is the sum over the columns
of ±(-1) ** popcount(p & column), which is a Walsh–Hadamard transform. So a weight costs a few
additions, however long the vectors are.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from ..._budget import Budget
from .._compile_switch import switch
from .._coset import Array, Coset
from ._lightest_sum import TASK_SECONDS

_NUMPY_SECONDS = 2e-8  # for one pattern
_SMALLEST_BLOCK = 2**12  # of patterns, that the compiled loop takes
_BLOCK = 2**18  # the most patterns at once: their table stays in the cache
_HADAMARD_BITS = 4  # that one matrix product transforms
_RUN = 512  # columns of one product: on more, BLAS starts threads that cost more than they save
_WEIGHT_SECONDS, _ENTRY_SECONDS = 1e-8, 2e-9  # of `weights_by_piece`: modulo 2, and otherwise


class Light(NamedTuple):
    """Patterns with their weights. Every pattern that is lighter than `cut` is among them."""

    patterns: Array
    weights: Array
    cut: int

    def joined(self, other: Light) -> Light:
        patterns = np.concatenate([self.patterns, other.patterns])
        weights = np.concatenate([self.weights, other.weights])
        return Light(patterns, weights, min(self.cut, other.cut))

    def trimmed(self, keep: int) -> Light:
        """The `keep` lightest, or the first of equals."""
        if len(self.weights) < keep:
            return self
        last = int(np.partition(self.weights, keep - 1)[keep - 1])
        kept = self.weights < last
        kept[np.flatnonzero(self.weights == last)[: keep - int(kept.sum())]] = True
        return Light(self.patterns[kept], self.weights[kept], min(self.cut, last))


class Scan(NamedTuple):
    """A task: the `keep` lightest patterns that weigh from `floor` up to `cut`."""

    coset: Coset
    repeats: Array
    keep: int
    floor: int
    cut: int


def pattern_seconds(length: int) -> float:
    """About how long one pattern takes."""
    return 1.5e-10 + 3e-9 * length / _BLOCK


def piece_size(length: int) -> int:
    """The patterns in one task."""
    return max(_BLOCK, 1 << round(np.log2(TASK_SECONDS / pattern_seconds(length))))


def light_patterns(coset: Coset, keep: int, budget: Budget) -> Light:
    """The `keep` lightest patterns of a coset with at most 62 rows, lightest first."""
    merged, repeats, _ = coset.merged()
    size = piece_size(merged.length)

    def below(cut: int) -> Light:
        light = _nothing(cut)
        tasks = (Scan(piece, repeats, keep, 0, light.cut) for piece in merged.pieces(size))
        results = budget.run("Listing light patterns", scan, tasks, -(-coset.size // size))
        for index, found in enumerate(results):
            moved = found._replace(patterns=found.patterns + index * size)
            light = light.joined(moved).trimmed(keep)
        return light

    light = _nothing(0)
    if coset.size > max(size, 8 * keep):  # tasks that run side by side need a cut to start from
        from statistics import NormalDist

        usual = NormalDist(coset.length / 2, float(np.linalg.norm(repeats)) / 2)
        light = below(int(usual.inv_cdf(2 * keep / coset.size)) + 1)
    if 4 * len(light.patterns) < keep:
        light = below(coset.length + 1)
    order = np.argsort(light.weights, kind="stable")
    return Light(light.patterns[order], light.weights[order], light.cut)


def scan(task: Scan) -> Light:
    """Do one task. Column j counts `repeats[j]` times."""
    size = task.coset.size
    compiled = size >= _SMALLEST_BLOCK and switch.worth_compiling(size * _NUMPY_SECONDS)
    return _with_kernel(task) if compiled else _with_numpy(task)


def weight_seconds(coset: Coset) -> float:
    """About how long `weights_by_piece` takes."""
    each = _WEIGHT_SECONDS if coset.modulus == 2 else _ENTRY_SECONDS * coset.length
    return float(min(coset.size, 2**1000) * each)


def weights_by_piece(
    coset: Coset, costs: Array | None, budget: Budget
) -> Iterator[tuple[Coset, Array]]:
    """Pieces of a coset of any modulus, each with the weight or the cost of every element."""
    is_binary = coset.modulus == 2
    if costs is None:  # single precision holds whole numbers below 2^24
        is_short = coset.length * coset.modulus < 2**24
        costs = np.ones(coset.length, np.float32 if is_short else np.float64)
    size = _BLOCK // 4 if is_binary else max(2, 4 * _BLOCK // coset.length)
    for done, piece in enumerate(coset.pieces(size)):
        if done:
            budget.report("Weighing every solution", done, max(done, coset.size // size))
        if is_binary:
            yield piece, _binary_weights(piece, costs)
        else:
            yield piece, piece.elements().astype(costs.dtype) @ costs


def _binary_weights(coset: Coset, costs: Array) -> Array:
    """The cost of each pattern, in the precision of the `costs`."""
    table = np.bincount(
        as_numbers(coset.rows), np.where(coset.offset, costs, -costs) / 2, coset.size
    )
    table[0] += costs.sum() / 2  # which the transform adds to every entry
    return walsh_hadamard(table.astype(costs.dtype))


def as_numbers(rows: Array) -> Array:
    """Each column of these rows of bits as a number."""
    return np.asarray(np.einsum("i,ij", 1 << np.arange(len(rows)), rows))


def walsh_hadamard(table: Array) -> Array:
    """The transform of 2^d floats, by matrix products that each do a few bits of the index."""
    bits = len(table).bit_length() - 1
    for done in range(0, bits, _HADAMARD_BITS):  # the lowest bits, which then become the highest
        matrix = _hadamard_matrix(1 << min(_HADAMARD_BITS, bits - done), table.dtype)
        run = min(_RUN, len(table) // len(matrix))
        before, table = table.reshape(-1, run, len(matrix)), np.empty_like(table)
        after = table.reshape(len(matrix), -1, run)
        np.matmul(matrix, before.transpose(0, 2, 1), out=after.transpose(1, 0, 2))
    return table


@cache
def _hadamard_matrix(side: int, kind: np.dtype[Any]) -> Array:
    """At [i, j], -1 to the power of the number of bits that i and j share."""
    numbers = np.arange(side)
    return np.where(np.bitwise_count(numbers[:, None] & numbers) & 1, -1, 1).astype(kind)


def _nothing(cut: int) -> Light:
    return Light(np.empty(0, np.int64), np.empty(0, np.int32), cut)


def _with_numpy(task: Scan) -> Light:
    costs = task.repeats.astype(np.float32 if task.repeats.sum() < 2**23 else np.float64)
    weights = _binary_weights(task.coset, costs).astype(np.int32)
    patterns = np.flatnonzero((weights >= task.floor) & (weights < task.cut))
    return Light(patterns, weights[patterns], task.cut).trimmed(task.keep)


def _with_kernel(task: Scan) -> Light:
    from ..._jit import aligned_zeros
    from ._weighing_loops import LANES, transform

    columns, length = as_numbers(task.coset.rows), int(task.repeats.sum())
    values = np.where(task.coset.offset, task.repeats, -task.repeats)
    narrow = np.int16 if length < 2**15 else np.int32
    size = _SMALLEST_BLOCK
    while 4 * size <= min(_BLOCK, task.coset.size, 256 * len(columns)):
        size *= 4
    table = aligned_zeros((size,), narrow)
    hadamard = _hadamard_matrix(LANES, np.dtype(narrow)).ravel()
    patterns, scores = np.empty(size + task.keep, np.int64), np.empty(size + task.keep, np.int32)
    light, block, blocks = _nothing(task.cut), 0, task.coset.size // size
    while block < blocks:
        limits = 2 * task.floor - length, 2 * light.cut - length
        block, found = transform(
            columns, values, hadamard, table, block, blocks, *limits, patterns, scores
        )
        new = Light(patterns[:found], (scores[:found] + length) // 2, light.cut)
        light = light.joined(new).trimmed(task.keep)
    return light
