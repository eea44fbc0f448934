"""Meet in the middle on flats: decoding a binary coset through large sets of columns of low rank.

Such a set is a *flat* of the code's matroid. Modulo 2, the square of a grid's matrix joins only
cells that are two apart, so the four classes of (row, column) parity each see about half of the
kernel's dimension. Nothing here knows of grids: the flats are found from the columns alone.

A vector's *pattern* on a flat is its entries there, and its *score* is twice its weight there, less
the flat's size. To beat the best vector, the scores on the m flats must add up to at most some
allowance. Then the lowest score, s, is at most allowance / m, and the second lowest is at most
(allowance - s) / (m - 1). Few of a flat's patterns score so low, and a pattern on each of two flats
all but fixes the vector. So list each flat's light patterns, and try just those pairs.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, pairwise, permutations
from typing import NamedTuple

import numpy as np

from ..._budget import Budget, OutOfTime
from .._coset import Array, Coset
from .._dense_binary import pack
from .._linear_map import byte_tables, look_up
from ._exhaustive import exhaust, exhaustive_seconds
from ._incumbent import Minimise, Search
from ._lightest_sum import TABLE_BYTES, TASK_SECONDS, Packing
from ._walsh_hadamard import light_patterns

_MAX_FLATS = 24
_MIN_SHARE = 1 / 48  # of the columns, in a flat that is worth having
_MIN_COVERED = 0.9  # a column in no flat counts as 0 in a bound

_MAX_ROWS = 256  # of a coset in which flats are looked for
_MAX_RANK = 44  # of a flat whose patterns are listed
_MAX_LISTED = 2**22  # patterns of one flat
_SCOUTS = 64  # patterns of each flat that are paired first, to find a light vector
_ESTIMATE_SECONDS = 10  # for one flat alone
_RUN = 512  # patterns that share one list of partners
_FREE = 16  # vectors, of those that two patterns leave open, in one task


def find_flats(
    coset: Coset, max_rank: int, random: np.random.Generator, check: Callable[[], None]
) -> list[Array]:
    """Disjoint sets of columns of at most `max_rank` that hold nearly all the columns, or none."""
    columns = _hashed(coset.rows, random)
    left = np.arange(coset.length)
    tries, steps = max(3, max_rank - 20), max_rank + max_rank // 8
    flats: list[Array] = []
    while len(left) and len(flats) < _MAX_FLATS:
        distinct, kinds = np.unique(columns[left], return_inverse=True)
        seeds = [distinct, *(_grow(distinct, steps, random, check) for _ in range(tries))]
        spans = (_span(seed, distinct) for seed in seeds)
        fitting = [(inside.sum() / rank, inside) for rank, inside in spans if 0 < rank <= max_rank]
        members = max(fitting, key=lambda flat: flat[0], default=(0, distinct == 0))[1][kinds]
        if members.sum() < _MIN_SHARE * coset.length:
            break
        flats.append(left[members])
        left = left[~members]
    return flats if len(left) <= (1 - _MIN_COVERED) * coset.length else []


def _hashed(rows: Array, random: np.random.Generator) -> Array:
    """A word for each column, by a random linear map: dependent columns stay dependent."""
    columns = np.zeros(rows.shape[1], np.uint64)
    words = random.integers(2**64, size=len(rows), dtype=np.uint64)
    for row, word in zip(rows, words, strict=True):
        columns ^= row * word
    return columns


def _grow(
    columns: Array, steps: int, random: np.random.Generator, check: Callable[[], None]
) -> Array:
    """Grow a span greedily, by the column that brings the most others with it.

    Within a flat each step brings more than the last, until the flat is complete. Return the
    columns that the best step brought: they span the flat, without the false starts before it.
    """
    best, residues = columns[:0], columns
    for _ in range(steps):
        check()
        words, counts = np.unique(residues[residues != 0], return_counts=True)
        if not len(words):
            break
        choice = (counts + random.random(len(counts))).argmax()
        if counts[choice] >= len(best):
            best = columns[residues == words[choice]]
        residues = _reduced(residues, words[choice])
    return best


def _span(words: Array, columns: Array) -> tuple[int, Array]:
    """The rank of `words`, and which columns lie in their span."""
    residues, rank = np.concatenate([words, columns]), 0
    while word := residues[: len(words)].max(initial=0):
        residues, rank = _reduced(residues, word), rank + 1
    return rank, residues[len(words) :] == 0


def _reduced(residues: Array, word: np.uint64) -> Array:
    return np.asarray(np.minimum(residues, residues ^ word))


class _Flat(NamedTuple):
    """Bit i of a pattern is the entry in column `pivots[i]`. No score below `cut` is missing."""

    pivots: Array
    size: int
    patterns: Array
    scores: Array
    cut: int


class _Basis(NamedTuple):
    """For two flats: a packed row for each bit of each one's patterns, and what they leave open."""

    first: Array
    second: Array
    free: Coset


class _Pairs(NamedTuple):
    """A task. By the time it is reached, every vector with a score below `score` has been seen."""

    basis: _Basis
    first: Array
    second: Array
    score: int


def pair_flats(search: Search, budget: Budget, minimise: Minimise) -> None:
    """Prove the optimum if the coset has flats that allow it. If not, raise the bound."""
    coset, flats = search.coset, []
    if len(coset.rows) > min(_MAX_ROWS, coset.length / 4):
        return
    with suppress(OutOfTime):
        most = len(coset.rows) // 2 + 2
        flats = find_flats(coset, most, search.random, budget.share(1 / 2).check)
    if len(flats) < 2:
        return
    forms = [coset.on(columns).echelon(check=budget.check) for columns in flats]
    pairing = _Pairing(search, list(zip(flats, forms, strict=True)), budget)
    rank = max(len(form.rows) for form in forms)
    listing = sum(map(exhaustive_seconds, forms))
    if rank > _MAX_RANK or 3 * listing > budget.seconds_left:
        pairing.estimate(minimise)
    if rank > _MAX_RANK or (listing > budget.seconds_left and not budget.executor):
        return
    keep = min(_MAX_LISTED, 2 ** max(12, int(0.6 * rank)))
    pairing.list_patterns(keep)
    pairing.scout()
    while keep < _MAX_LISTED and not pairing.lists_suffice():
        keep = min(_MAX_LISTED, 16 * keep)
        pairing.list_patterns(keep)
    if pairing.seconds() < exhaustive_seconds(coset):
        pairing.run()


class _Pairing:
    """The search, for flats given as their columns and the coset's echelon form on those.

    In its methods, `a` and `b` are the numbers of two flats: `a` has a vector's lowest score.
    """

    def __init__(self, search: Search, flats: list[tuple[Array, Coset]], budget: Budget) -> None:
        self._search, self._coset, self._budget = search, search.coset, budget
        self._forms = flats
        self._flats: list[_Flat] = []
        self._bases: dict[tuple[int, int], _Basis] = {}
        self._covered = sum(form.length for _, form in flats)
        self._packing = Packing.of(self._coset)

    def estimate(self, minimise: Minimise) -> None:
        """For want of time to list patterns: search each flat alone, since it may have flats too.

        Their bounds add up, and a flat's lightest pattern is a good one to complete.
        """
        total, fibres = 0, []
        for columns, seen in self._forms:
            entries, bound = minimise(seen, self._share(1 / 8), False)
            total += bound
            self._search.prove(total)
            pattern = sum(int(bit) << i for i, bit in enumerate(entries[list(seen.pivots)]))
            fibres.append((columns[list(seen.pivots)], pattern))
        for pivots, pattern in fibres:
            fibre = self._fibre(pivots, pattern)
            self._search.offer(minimise(fibre, self._share(1 / 12), False)[0])

    def _share(self, fraction: float) -> Budget:
        """A share of the time, which must end even if there is no timeout."""
        self._budget.check()
        return self._budget.share(fraction, at_most=_ESTIMATE_SECONDS)

    def list_patterns(self, keep: int) -> None:
        """List the `keep` lightest patterns of each flat."""
        coset, self._flats = self._coset, []
        for columns, seen in self._forms:
            patterns, weights, cut = light_patterns(seen, keep, self._budget)
            pivots, size = columns[list(seen.pivots)], len(columns)
            if len(patterns) == seen.size:
                cut = 2 * coset.length
            self._flats.append(_Flat(pivots, size, patterns, 2 * weights - size, 2 * cut - size))
            self._search.prove(sum(int(f.scores[0]) + f.size for f in self._flats) // 2)

    def scout(self) -> None:
        """Pair the very lightest patterns: the lighter the best vector, the less is left to do."""
        pairs = list(combinations(range(len(self._flats)), 2))
        count = _SCOUTS
        while count <= 2 * self._packing.block_side:
            for a, b in pairs:
                self._budget.check()
                basis = self._basis(a, b)
                basis = basis._replace(free=next(basis.free.pieces(2)))
                first, second = (self._flats[i].patterns[:count] for i in (a, b))
                self._search.offer(_lightest_pair(_Pairs(basis, first, second, 0))[0])
            count *= 4
            if 32 * len(pairs) * count**2 * self._packing.sum_seconds > self.seconds():
                break

    def lists_suffice(self) -> bool:
        """Whether longer lists would cost more than they save."""
        outliers = sum(map(self._outliers, range(len(self._flats))))
        return outliers <= len(self._flats) and all(f.cut > self._lowest for f in self._flats)

    def seconds(self) -> float:
        """About how long `run` takes."""
        coset, total = self._coset, 0.0
        for a, b in permutations(range(len(self._flats)), 2):
            scores = self._flats[a].scores[self._outliers(a) :]
            start, stop = self._partners(b, scores[scores <= self._lowest])
            pairs = float(np.maximum(stop - start, 0).sum())
            total += pairs * self._packing.sum_seconds * min(self._basis(a, b).free.size, 2**200)
        for a, flat in enumerate(self._flats):
            total += self._outliers(a) * exhaustive_seconds(coset) / 2 ** len(flat.pivots)
        return total

    def run(self) -> None:
        """Try every pair that could beat the best vector."""
        search = self._search
        runs = []
        for a, flat in enumerate(self._flats):
            done = 0
            while done < self._outliers(a):
                exhaust(search, self._fibre(flat.pivots, int(flat.patterns[done])), self._budget)
                done += 1
            stop = int(np.searchsorted(flat.scores, self._lowest, "right"))
            # The lightest patterns have by far the most partners, so their runs are short.
            edges = [done, done + 8, done + 64, *range(done + _RUN, stop + _RUN, _RUN)]
            runs += [
                (int(flat.scores[i]), a, i, min(j, stop)) for i, j in pairwise(edges) if i < stop
            ]
        runs.sort()
        total = sum(1 for _ in self._tasks(runs))
        found = self._budget.run("Pairing light patterns", _lightest_pair, self._tasks(runs), total)
        for vector, score in found:
            search.offer(vector)
            self._prove(score)
        self._prove(self._lowest + 1)

    @property
    def _allowance(self) -> int:
        """The most that the scores of a better vector add up to."""
        return 2 * self._search.target - self._covered

    @property
    def _lowest(self) -> int:
        """A better vector scores no more than this on some flat."""
        return self._allowance // len(self._flats)

    def _second_lowest(self, lowest: Array) -> Array:
        """The most that a better vector with this lowest score has as its second lowest."""
        return np.asarray((self._allowance - lowest) // (len(self._flats) - 1))

    def _partners(self, b: int, lowest: Array) -> tuple[Array, Array]:
        """The range of flat b's patterns that can come second to each lowest score."""
        scores = self._flats[b].scores
        stop = np.searchsorted(scores, self._second_lowest(lowest), "right")
        return np.searchsorted(scores, lowest), stop

    def _outliers(self, a: int) -> int:
        """How many of flat a's patterns are so light that some of their partners are not listed."""
        cut = min(flat.cut for b, flat in enumerate(self._flats) if b != a)
        scores = self._flats[a].scores
        return int(((self._second_lowest(scores) >= cut) & (scores <= self._lowest)).sum())

    def _prove(self, score: int) -> None:
        """Every better vector whose lowest score is listed, and below `score`, has been seen."""
        score = min(score, *(flat.cut for flat in self._flats))
        total = sum(max(score, int(flat.scores[0])) for flat in self._flats)
        self._search.prove((total + self._covered + 1) // 2)

    def _fibre(self, pivots: Array, pattern: int) -> Coset:
        """All the vectors with this pattern."""
        form = self._coset.echelon(pivots, check=self._budget.check)
        return form[len(pivots) :].through(form.element(pattern))

    def _basis(self, a: int, b: int) -> _Basis:
        """Where the flats' spans meet, a bit of the second pattern follows from the rest."""
        if (a, b) not in self._bases:
            first, second = self._flats[a].pivots, self._flats[b].pivots
            form = self._coset.echelon(first, second, check=self._budget.check)
            rows = dict(zip(form.pivots, pack(form.rows), strict=True))
            zero = np.zeros_like(rows[first[0]])
            left, right = (np.array([rows.get(p, zero) for p in side]) for side in (first, second))
            free = form[len(rows.keys() & {*first, *second}) :]
            self._bases[a, b] = _Basis(left, right, replace(free, rows=free.rows.copy()))
        return self._bases[a, b]

    def _tasks(self, runs: list[tuple[int, int, int, int]]) -> Iterator[_Pairs]:
        """A run is its first score, its flat, and the start and the stop of its patterns."""
        room = TABLE_BYTES // self._packing.nbytes
        task_sums = TASK_SECONDS / self._packing.sum_seconds
        for score, a, i, j in runs:
            first = self._flats[a].patterns[i:j]
            for b, flat in enumerate(self._flats):
                if b == a:
                    continue
                basis = self._basis(a, b)
                start, stop = map(int, self._partners(b, np.array(score)))
                sums = task_sums / len(first) / min(basis.free.size, _FREE)
                step = max(1, min(room, int(sums)))
                for at in range(start, stop, step):
                    second = flat.patterns[at : min(at + step, stop)]
                    for free in basis.free.pieces(_FREE):
                        yield _Pairs(basis._replace(free=free), first, second, score)


def _lightest_pair(task: _Pairs) -> tuple[Array | None, int]:
    first, second, free = task.basis
    left = look_up(byte_tables(first), task.first[:, None])[:, None] ^ pack(free.elements())
    right = look_up(byte_tables(second), task.second[:, None])
    return Packing.of(free).lightest_sum(left.reshape(-1, left.shape[2]), right), task.score
