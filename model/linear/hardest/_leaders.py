"""Coset leaders: bounds on the heaviest, their tallies, and the standard table of them all.

A *leader* is a lightest vector of its coset, so it is a shortest solution of some state. Columns in
which every vector of the group has equal entries form a *bunch*. A vector's *tally* says how many
entries of each bunch are 0, 1, 2, ..., and that fixes every weight in its coset.
"""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import TypeAlias

import numpy as np

from ..._budget import require_memory
from .._coset import Array, Coset, Syndromes
from .._span import Span
from .._system import System

Steps: TypeAlias = Iterator[float]
"""A method at work. After each short step it yields about how many seconds that took.

These are estimates from sizes and never from the clock, so that a search can be repeated.
"""

_MAX_ENTRIES = 2**28
_ENTRY_SECONDS, _PASS_SECONDS = 1.5e-9, 5e-5
_COPIES = 4  # of the table, while it is moved


class Bounds:
    """For a group in echelon form: a `leader` of `weight`, and the `most` that any can weigh.

    The methods draw from `random`, so other seeds give other leaders. The table gives any leader
    that weighs `enough`, and else a heaviest one.
    """

    def __init__(
        self, group: Coset, random: np.random.Generator | None = None, enough: float = math.inf
    ) -> None:
        self.group, self.random, self.enough = group, random or np.random.default_rng(0), enough
        self.leader, self.weight = np.zeros(group.length, np.int64), 0
        self.most = min(mean_bound(_steps(group), group.modulus), _pivot_bound(group))

    @property
    def proved(self) -> bool:
        return self.weight >= self.most

    def offer(self, leader: Array) -> None:
        """Keep a vector that is known to be a leader, if it is the heaviest yet."""
        if (weight := int(leader.sum())) > self.weight:
            self.leader, self.weight = leader.astype(np.int64), weight

    def prove(self, most: int) -> None:
        """Record that no leader is heavier."""
        self.most = min(self.most, most)


def mean_bound(steps: Array, modulus: int) -> int:
    """No leader is heavier than the mean of its coset can be.

    Over a coset, an entry takes each value of one residue class modulo its step equally often.
    """
    return int((modulus + steps - 2).sum()) // 2


def _steps(group: Coset) -> Array:
    return Span(group.rows, group.orders, group.modulus).steps


def _pivot_bound(form: Coset) -> int:
    """Each row of an echelon form can bring the entry at its pivot below the row's own there."""
    at_pivots = sum(form.modulus // order - 1 for order in form.orders)
    return at_pivots + (form.length - len(form.orders)) * (form.modulus - 1)


class Bunches:
    """A group with one column for each bunch. A tally is an array of bunches × residues."""

    def __init__(self, group: Coset) -> None:
        self.merged, self.sizes, self._bunch_of = group.merged()
        self.modulus = group.modulus

    def __len__(self) -> int:
        return len(self.sizes)

    @cached_property
    def shifts(self) -> Array:
        """At [b, u], what element u of the group adds to the entries of bunch b."""
        return np.ascontiguousarray(self.merged.elements().T)

    @cached_property
    def sums(self) -> Array:
        """At [a, s], the residue a + s."""
        residues = np.arange(self.modulus)
        return np.asarray((residues[:, None] + residues) % self.modulus)

    def weights(self, tally: Array) -> Array:
        """For each element of the group, the weight of a vector with this tally plus that."""
        weights = np.zeros(self.merged.size, np.int64)
        for by_shift, shifts in zip(tally @ self.sums, self.shifts, strict=True):
            weights += by_shift.take(shifts)
        return weights

    def even_vector(self, random: np.random.Generator) -> Array:
        """A random vector in which each bunch has every residue as equally often as it can."""
        order = np.argsort(self._bunch_of, kind="stable")
        sizes = self.sizes.repeat(self.sizes)
        places = np.arange(len(order)) - (self.sizes.cumsum() - self.sizes).repeat(self.sizes)
        turns = random.integers(self.modulus, size=len(self)).repeat(self.sizes)
        vector = np.empty(len(order), np.int64)
        vector[order] = (places * self.modulus // sizes + turns) % self.modulus
        return vector

    def leader(self, tally: Array, random: np.random.Generator) -> Array:
        """The lightest vector in the coset of a random one that has this tally."""
        vector = np.empty(len(self._bunch_of), np.int64)
        residues = np.tile(np.arange(self.modulus), len(self))
        order = np.lexsort((random.random(len(vector)), self._bunch_of))
        vector[order] = residues.repeat(tally.ravel())
        shifts = self.shifts[:, self.weights(tally).argmin()]
        return np.asarray((vector + shifts[self._bunch_of]) % self.modulus)

    def anchors(self, preferred: Array) -> dict[int, range]:
        """Bunches, each with the shifts that it can take while those before it stay as they are.

        So every coset has a vector in which each of these is in a chosen one of its shifts.
        """
        form = self.merged.echelon(preferred)
        return {
            pivot: range(0, self.modulus, self.modulus // order)
            for pivot, order in zip(form.pivots, form.orders, strict=True)
        }


def table_seconds(group: Coset) -> float:
    """About how long the table takes: infinity if it is too large."""
    if (entries := group.modulus**group.length // group.size) > _MAX_ENTRIES:
        return np.inf
    passes = group.length * (group.modulus - 1).bit_length()
    return float(passes * (entries * _ENTRY_SECONDS + _PASS_SECONDS))


class LeaderTable:
    """`weights[s]` becomes the least weight of a vector whose syndrome has the number s."""

    def __init__(self, group: Coset) -> None:
        checks = System.of(group.rows, group.modulus).kernel
        self._syndromes = Syndromes(checks.orders, group.modulus)
        self._effects = checks.generators.T.astype(np.int64)  # the syndrome of each unit vector
        self._doublings = [1 << bit for bit in range((group.modulus - 1).bit_length())]
        unreached = mean_bound(_steps(group), group.modulus) + 1
        kind, count = np.min_scalar_type(unreached + group.modulus), self._syndromes.count
        what = f"a table of {count:,} states"
        require_memory(what, _COPIES * count * kind.itemsize, "use a smaller puzzle")
        self.weights = np.full(count, unreached, kind)
        self.weights[0] = 0

    def fill(self) -> Steps:
        """Allow one more column at a time. Any entry there is a sum of powers of two."""
        for effect in self._effects:
            for times in self._doublings:
                moved = self._syndromes.moved(self.weights, times * effect)
                moved += times
                np.minimum(self.weights, moved, out=self.weights)
                yield len(moved) * _ENTRY_SECONDS + _PASS_SECONDS

    def leader(self, number: int) -> Array:
        """A lightest vector with this syndrome, by taking away what makes its weight fall."""
        leader = np.zeros(len(self._effects), np.int64)
        value, left = self._syndromes.values(number), int(self.weights[number])
        for column, effect in enumerate(self._effects):
            for times in reversed(self._doublings):
                rest = (value - times * effect) % self._syndromes.modulus
                if int(self.weights[self._syndromes.numbers(rest)]) == left - times:
                    leader[column] += times
                    value, left = rest, left - times
        return leader


def tabulate(bounds: Bounds) -> Steps:
    """Prove the heaviest leader by weighing them all."""
    table = LeaderTable(bounds.group)
    yield from table.fill()
    bounds.prove(int(table.weights.max()))
    heavy = np.flatnonzero(table.weights >= max(0, min(bounds.most, bounds.enough)))
    bounds.offer(table.leader(int(bounds.random.choice(heavy))))
