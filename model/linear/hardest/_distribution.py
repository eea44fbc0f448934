"""The weight distribution of coset leaders: how many states need each number of presses.

As polynomials in the weight, the counts of independent parts multiply. A part is counted from the
table of all its leaders, or by summing over tallies. There, the weights in a coset are a sum of one
table from each bunch. The bunches are split into an inner and an outer set, and each pair of an
inner and an outer sum is weighed.
"""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from ..._budget import Budget
from ..._errors import LimitExceeded
from .._coset import Array, Coset
from .._span import Span
from ..lightest._independent_parts import leader_parts
from ._leaders import Bunches, LeaderTable, table_seconds

_MAX_SECONDS = 60  # as estimated from the sizes alone, so the reach is the same on every machine
_MAX_BITS = 2**28  # of the answer
_MAX_WEIGHT = 2**20
_PRODUCT_SECONDS, _BIT_SECONDS = 1e-7, 2e-10
_ADVICE = "the hardest state alone has a far longer reach"

_FEW_TALLIES = 100_000  # are quicker to weigh without numba
_MAX_INNER_ENTRIES = 2**22
_MAX_INNER_WEIGHT = 255  # so that the inner sums are bytes
_MAX_CHOICE_ENTRIES = 2**26  # of all the bunches' tables
_MAX_MODULUS = 2**10
_BATCH_ENTRIES = 2**18  # of outer sums
_BATCH_SECONDS = 0.1
_OUTER_SECONDS, _PAIR_SECONDS, _ENTRY_SECONDS = 2e-6, 1.5e-9, 4e-11


def check_reach(length: int, modulus: int) -> None:
    """Refuse from the size of the answer, before the kernel is worked out."""
    weights = length * (modulus - 1)
    if weights > _MAX_WEIGHT or weights * length * math.log2(modulus) > _MAX_BITS:
        raise LimitExceeded(
            f"the distribution would be too long to write out, with up to {weights + 1:,} counts "
            f"of up to {math.ceil(length * math.log10(modulus)):,} digits: {_ADVICE}"
        )


def leader_counts(kernel: Span, budget: Budget) -> list[int]:
    """The counts from weight 0 to the heaviest. Out of reach, this refuses before counting any."""
    modulus, length = kernel.modulus, kernel.length
    free, parts = leader_parts(kernel, budget)
    repeats = Counter(_key(part.group) for part in parts for _ in part.columns)
    groups = {_key(part.group): part.group for part in parts}
    plans = {key: TallyCount(group) for key, group in groups.items()}
    seconds = sum(min(table_seconds(groups[key]), plan.seconds) for key, plan in plans.items())
    bound_columns = sum(part.columns.size for part in parts)
    products = length * (1 + bound_columns) * (modulus - 1) ** 2
    seconds += products * (_PRODUCT_SECONDS + _BIT_SECONDS * length * math.log2(modulus))
    if seconds > _MAX_SECONDS:
        raise LimitExceeded(
            f"the distribution is out of reach, with too many states and too many kinds of "
            f"button to count through: {_ADVICE}"
        )
    total = _power(np.ones(modulus, object), len(free), budget)
    for key, group in groups.items():
        by_table = table_seconds(group) < plans[key].seconds
        counts = _from_table(group, budget) if by_table else plans[key].counts(budget)
        total = np.convolve(total, _power(np.trim_zeros(counts), repeats[key], budget))
    return list(total)


def _key(group: Coset) -> tuple[int, bytes]:
    """Equal for parts that are plainly alike, as those of a graph's equal components are."""
    return group.length, group.rows.tobytes()


def _from_table(group: Coset, budget: Budget) -> Array:
    table = LeaderTable(group)
    for done, _ in enumerate(table.fill()):
        budget.report("Counting states", done)
    return np.asarray(np.unique_counts(table.weights).counts.astype(object))


def _power(polynomial: Array, exponent: int, budget: Budget) -> Array:
    """Miller's recurrence, from P·Q' = exponent·P'·Q for Q = P^exponent. P starts with 1."""
    if exponent == 1:
        return polynomial
    degree = len(polynomial) - 1
    power, places = np.ones(degree * exponent + 1, object), np.arange(degree + 1).astype(object)
    for term in range(1, len(power)):
        budget.report("Multiplying counts", term, len(power))
        used = slice(1, min(term, degree) + 1)
        factors = ((exponent + 1) * places[used] - term) * polynomial[used]
        power[term] = factors @ power[term - 1 :: -1][: len(factors)] // term
    return power


class _Choices(NamedTuple):
    """Some tallies: the `weights` of each over the group, and how many `ways` lead to it."""

    weights: Array
    ways: Array


class TallyCount:
    """A plan to count a group's leaders, which takes about `seconds`: infinity if out of reach."""

    def __init__(self, group: Coset) -> None:
        self._bunches = bunches = Bunches(group)
        self._most, self._size = group.length * (group.modulus - 1), group.size
        self.seconds = math.inf
        if group.modulus > _MAX_MODULUS or group.size > _MAX_CHOICE_ENTRIES:
            return
        counts = [math.comb(size + group.modulus - 1, size) for size in bunches.sizes.tolist()]
        if sum(counts) * max(group.size, group.modulus) > _MAX_CHOICE_ENTRIES:
            return
        self._anchors = bunches.anchors(np.argsort(bunches.sizes, kind="stable"))
        for bunch, shifts in self._anchors.items():
            counts[bunch] = -(-counts[bunch] // len(shifts))  # about: a few are their own shifts
        self._inner = self._inner_bunches(counts) if math.prod(counts) > _FEW_TALLIES else []
        inner = math.prod(counts[bunch] for bunch in self._inner)
        outer = min(math.prod(counts) // inner, 2**1000)
        self._row_seconds = inner * (_PAIR_SECONDS + group.size * _ENTRY_SECONDS)
        self._row_seconds += _OUTER_SECONDS * (1 + (len(bunches) * group.size + self._most) / 1000)
        self.seconds = outer * self._row_seconds

    def counts(self, budget: Budget) -> Array:
        """Python integers, one for each weight from 0."""
        choices = [self._choices(bunch) for bunch in range(len(self._bunches))]
        inner = [choices[bunch] for bunch in self._inner]
        outer = [each for bunch, each in enumerate(choices) if bunch not in self._inner]
        right = self._sums(inner, 0, _number(inner))
        columns, ways = np.ascontiguousarray(right.weights.T, np.uint8), right.ways.astype(np.int64)
        vectors, total = np.zeros(self._most + 1, object), _number(outer)
        step = 1 + min(int(_BATCH_SECONDS / self._row_seconds), _BATCH_ENTRIES // self._size)
        for start in range(0, total, step):
            budget.report("Counting states", start, total)
            left = self._sums(outer, start, min(start + step, total))
            least = left.weights.min(axis=1)
            found = np.ones((len(least), 1), np.int64)  # by outer sum, and weight above its least
            if inner:
                from ._leader_loops import count_pairs

                above = np.minimum(left.weights - least[:, None], columns.max()).astype(np.uint8)
                found = count_pairs(above, columns, ways, int(columns.max()))
            rows, extra = found.nonzero()
            np.add.at(
                vectors, least[rows] + extra, left.ways[rows] * found[rows, extra].astype(object)
            )
        return vectors // self._size  # each coset was met once for each of its vectors

    def _inner_bunches(self, counts: list[int]) -> list[int]:
        """The smallest bunches, while their sums fit a cache, a byte, and 64 bits of ways."""
        inner, entries, columns, modulus = [], self._size, 0, self._bunches.modulus
        for bunch in np.argsort(self._bunches.sizes, kind="stable").tolist():
            entries, columns = entries * counts[bunch], columns + int(self._bunches.sizes[bunch])
            too_heavy = 2 * columns * (modulus - 1) > _MAX_INNER_WEIGHT
            if entries > _MAX_INNER_ENTRIES or too_heavy or modulus**columns >= 2**63:
                break
            inner.append(bunch)
        return inner

    def _choices(self, bunch: int) -> _Choices:
        """Every tally of one bunch. Of an anchor's, one stands for all its shifts."""
        bunches, ways = self._bunches, Counter[tuple[int, ...]]()
        shifts = self._anchors.get(bunch, [0])
        for tally, orders in _tallies(int(bunches.sizes[bunch]), bunches.modulus):
            ways[max(tally[shift:] + tally[:shift] for shift in shifts)] += orders
        weights = (np.array(list(ways)) @ bunches.sums)[:, bunches.shifts[bunch]]
        return _Choices(weights.astype(np.int32), np.array(list(ways.values()), object))

    def _sums(self, choices: list[_Choices], start: int, stop: int) -> _Choices:
        """The sums of one choice from each bunch that have these numbers."""
        numbers = np.arange(start, stop)
        weights = np.zeros((len(numbers), self._size), np.int32)
        ways = np.ones(len(numbers), object)
        for each in choices:
            numbers, digits = np.divmod(numbers, len(each.ways))
            weights += each.weights[digits]
            ways *= each.ways[digits]
        return _Choices(weights, ways)


def _number(choices: list[_Choices]) -> int:
    return math.prod(len(each.ways) for each in choices)


def _tallies(size: int, modulus: int) -> Iterator[tuple[tuple[int, ...], int]]:
    """Each tally of so many entries, and the number of orders in which they can stand."""
    for cuts in combinations_with_replacement(range(size + 1), modulus - 1):
        tally = tuple(end - start for start, end in zip((0, *cuts), (*cuts, size), strict=True))
        yield tally, math.prod(map(math.comb, (*cuts, size), tally))
