"""Information set decoding, after Lee and Brickell, and Brouwer and Zimmermann.

An information set is a set of columns whose entries fix the vector, such as the pivots of an
echelon form. A vector's entries there are its coefficients, so a light vector tends to have small
ones. `improve` tries a few terms on random pivots (Lee and Brickell). `climb` tries all the
coefficients that add up to 0, 1, 2, ... on disjoint sets of pivots: a vector that it has not yet
met is heavier than that on every set (Brouwer and Zimmermann). Each such total is a `Level`.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..._budget import Budget
from ..._progress import report
from .._coset import Array, Coset
from ._incumbent import Search
from ._lightest_sum import TABLE_BYTES, TASK_SECONDS, Packing, add

_MAX_LEVEL = 96  # the largest sum of coefficients that is tried
_MAX_STARTS = 4096  # sums of the rows that a set must try in full
_MAX_BYTES = 2**28  # of all the sets' terms
_MULTIPLES = 15  # of a row, that `improve` tries


class Terms(NamedTuple):
    """The non-zero multiples of some rows, packed, in the order of their `rows`, with costs."""

    vectors: Array
    rows: Array
    costs: Array

    def between(self, start: int, stop: int) -> "Terms":
        """The terms of these rows, which are numbered anew."""
        span = slice(*np.searchsorted(self.rows, [start, stop]))
        return Terms(self.vectors[span], self.rows[span] - start, self.costs[span])

    @property
    def row_count(self) -> int:
        return int(self.rows[-1]) + 1 if len(self.rows) else 0

    def halves(self) -> tuple["Terms", "Terms"]:
        middle = self.row_count // 2
        return self.between(0, middle), self.between(middle, self.row_count)

    def ways(self, top: int) -> Array:
        """At [t, i], how many choices of terms from different rows before i cost t in all."""
        ways = np.zeros((top + 1, self.row_count + 1))
        ways[0] = 1
        with np.errstate(over="ignore"):
            for total in range(1, top + 1):
                fits = self.costs <= total
                rows = self.rows[fits]
                ending = np.bincount(rows, ways[total - self.costs[fits], rows], self.row_count)
                ways[total, 1:] = ending.cumsum()
        return ways


class Level(NamedTuple):
    """A task: each of `starts`, plus each choice of terms that costs `total`."""

    starts: Array
    terms: Terms
    total: int
    packing: Packing

    def seconds(self) -> Array:
        """About how long each total up to this one takes: its sums, and the tables behind them."""
        starts, terms, top, packing = self
        with np.errstate(over="ignore"):
            left, right = (half.ways(top)[:, -1] for half in terms.halves())
            sums = np.convolve(left, right)[: top + 1] * len(starts) * packing.sum_seconds
            entries = (left + right).cumsum() * len(starts) * starts.shape[1]
        return np.asarray(sums + entries * 4e-9 + np.arange(1, top + 2) * 1e-4)

    def tasks(self) -> Iterator["Level"]:
        """Split it by the term of the last row, again and again, until each part is small."""
        stack = [self]
        while stack:
            starts, terms, total, packing = level = stack.pop()
            left, right = (half.ways(total)[:, -1] for half in terms.halves())
            if not (count := len(starts) * float(left @ right[::-1])):
                continue
            memory = (len(starts) * left.sum() + right.sum()) * packing.nbytes
            is_small = memory <= 2 * TABLE_BYTES and count * packing.sum_seconds <= TASK_SECONDS
            if is_small or total == 0 or count == len(starts):
                yield level
                continue
            last = terms.row_count - 1
            rest, top = terms.between(0, last), terms.between(last, last + 1)
            stack.append(level._replace(terms=rest))
            for vector, cost in zip(top.vectors, top.costs.tolist(), strict=True):
                if cost <= total:
                    moved = add(starts, vector, packing.modulus)
                    stack.append(Level(moved, rest, total - cost, packing))

    def lightest(self) -> Array | None:
        """Each choice is one from the first half of the rows, and one from the second."""
        starts, terms, total, packing = self
        left, right = (_sums(half, total, packing.modulus) for half in terms.halves())
        found = []
        for first, second in zip(left, reversed(right), strict=True):
            if len(first) > len(second):
                first, second = second, first
            first = add(first[:, None], starts, packing.modulus).reshape(-1, starts.shape[1])
            found.append(packing.lightest_sum(first, second))
        return min((each for each in found if each is not None), key=np.sum, default=None)


def _sums(terms: Terms, top: int, modulus: int) -> list[Array]:
    """For each total up to `top`, the sums of the choices that cost it, by their last row.

    So the choices from the rows before any row come first, and a term extends just those.
    """
    ways = terms.ways(top).astype(np.int64)
    edges = np.concatenate([[0], ways[:, -1].cumsum()])
    table = np.zeros((edges[-1], terms.vectors.shape[1]), terms.vectors.dtype)
    for total in range(1, top + 1):
        fits = np.flatnonzero(terms.costs <= total)
        rest = total - terms.costs[fits]
        counts = ways[rest, terms.rows[fits]]
        earlier = np.arange(counts.sum()) + (edges[rest] - counts.cumsum() + counts).repeat(counts)
        table[edges[total] : edges[total + 1]] = add(
            table.take(earlier, axis=0), terms.vectors[fits].repeat(counts, axis=0), modulus
        )
    return np.split(table, edges[1:-1])


class _BoundStep(NamedTuple):
    """The levels of one set that raise the bound by 1: `level`, with each of these `totals`."""

    seconds: float
    level: Level
    totals: range


def echelon_seconds(coset: Coset) -> float:
    """About how long one echelon form takes."""
    each = 1e-10 if coset.modulus == 2 else 5e-10
    return len(coset.rows) * (5e-5 + each * coset.rows.nbytes)


def improve(search: Search, budget: Budget, seconds: float) -> None:
    """Look for lighter vectors for about this long."""
    form, packing, done = search.coset, Packing.of(search.coset), 0
    while seconds > 0:
        # Zeros of the best vector come first, more or less: from a fresh start to a small step.
        keys = search.random.random(form.length)
        keys[search.best != 0] += search.random.random()
        form = form.echelon(keys.argsort(), check=budget.check)
        rows, factors = _multiples(form.orders, _MULTIPLES)
        some = search.random.permutation(len(rows))[: packing.block_side // 2]
        terms = _scaled(form, rows[some], factors[some])
        terms = np.vstack([np.zeros((1, terms.shape[1]), terms.dtype), terms])
        moved = add(terms, packing.pack(form.offset[None]), form.modulus)
        search.offer(packing.lightest_sum(moved, terms))
        seconds -= echelon_seconds(form) + len(terms) ** 2 * packing.sum_seconds
        report("Looking for fewer presses", done := done + 1)


def climb(search: Search, budget: Budget, rival_seconds: float) -> None:
    """Prove the optimum if that looks quicker than the rival method. If not, raise the bound."""
    # `spare` is the time that may go on this even if it ends in no proof.
    timed = budget.seconds_left < rival_seconds
    spare = budget.seconds_left / 8 if timed else min(rival_seconds / 16, 1)
    improve(search, budget, min(spare, 4 * echelon_seconds(search.coset)))
    steps = _schedule(search, _disjoint_sets(search, budget, spare))
    # Step i rules out the weight i, and `ends[i]` is the time until it begins.
    ends = np.cumsum([0, *(step.seconds for step in steps)])
    for done, step in enumerate(steps):
        finish = ends[search.target + 1] if search.target < len(steps) else math.inf
        if ends[done + 1] > spare and finish - ends[done] > rival_seconds:
            return
        if step.seconds > TASK_SECONDS:
            # A level that cannot be finished proves nothing, so the time is better spent here.
            doomed = not budget.executor and step.seconds > 2 * budget.seconds_left
            improve(search, budget, math.inf if doomed else min(step.seconds / 4, 2))
        levels = (step.level._replace(total=total) for total in step.totals)
        tasks = (task for level in levels for task in level.tasks())
        here = budget if step.seconds > TASK_SECONDS / 100 else budget.alone()
        for vector in here.run(f"Ruling out {done:,} presses", Level.lightest, tasks, math.inf):
            search.offer(vector)
        search.prove(done + 1)


def _multiples(orders: tuple[int, ...] | Array, most: int) -> tuple[Array, Array]:
    """The row and the factor of each non-zero multiple, up to a factor of `most`."""
    rows, factors = np.nonzero(np.arange(1, most + 1) < np.array(orders)[:, None])
    return rows, factors + 1


def _scaled(form: Coset, rows: Array, factors: Array) -> Array:
    """Each of these rows times its factor, packed."""
    packing = Packing.of(form)
    if form.modulus == 2:
        return packing.pack(form.rows)[rows]
    return packing.pack(form.rows[rows] * factors.astype(form.rows.dtype)[:, None] % form.modulus)


def _disjoint_sets(search: Search, budget: Budget, seconds: float) -> Iterator[Level]:
    """Sets that share as few columns as they can, until they have taken about this long.

    Each comes as its first level that raises the bound. That level's total is the most that the
    terms can cost on columns that belong to an earlier set.
    """
    form, modulus, packing = search.coset, search.coset.modulus, Packing.of(search.coset)
    unused = np.ones(form.length, bool)
    terms_each = sum(min(order, _MAX_LEVEL) for order in form.orders)
    room = _MAX_BYTES // (terms_each * packing.nbytes)
    for _ in range(min(room, search.weight, 8 + int(seconds / echelon_seconds(form)))):
        form = form.echelon(search.random.permutation(np.flatnonzero(unused)), check=budget.check)
        pivots, orders = np.array(form.pivots), np.array(form.orders)
        # With a composite modulus, other rows may reach a pivot. Such rows are tried in full.
        alone = np.count_nonzero(form.rows[:, pivots], axis=0) == 1
        free = Coset(form.offset, form.rows[~alone], tuple(orders[~alone].tolist()), modulus)
        is_new = unused[pivots[alone]]
        if not is_new.any() or free.size > min(_MAX_STARTS, TABLE_BYTES / form.length):
            return
        rows, factors = _multiples(orders[alone], _MAX_LEVEL)
        vectors = _scaled(form, np.flatnonzero(alone)[rows], factors)
        entries = modulus // orders[alone]
        slack = int((modulus - entries)[~is_new].sum())
        terms = Terms(vectors, rows, factors * entries[rows])
        yield Level(packing.pack(free.elements()), terms, slack, packing)
        unused[pivots[alone]] = False


def _schedule(search: Search, sets: Iterator[Level]) -> list[_BoundStep]:
    """All the sets' steps, the cheapest first, and each set's in order."""
    keyed = []
    for first in sets:
        top = min(_MAX_LEVEL, search.weight + first.total)
        seconds, dearest = first._replace(total=top).seconds().tolist(), 0.0
        for total in range(first.total, top + 1):
            totals = range(0 if total == first.total else total, total + 1)
            step = _BoundStep(sum(seconds[totals.start : totals.stop]), first, totals)
            dearest = max(dearest, step.seconds)
            keyed.append((dearest, step))
    return [step for _, step in sorted(keyed, key=lambda pair: pair[0])]
