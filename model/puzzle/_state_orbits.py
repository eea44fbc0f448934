"""States up to symmetry: canonical images, and orbits counted by Burnside's lemma.

A puzzle's symmetries are its graph's automorphisms that keep the broken buttons and the goal.
*Twins* are vertices that a symmetry swaps while it moves nothing else, such as a star's leaves.
"""

from __future__ import annotations

from collections import Counter
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .._budget import Budget
from .._errors import LimitExceeded
from .._progress import report
from ..graphs._refinement import Permutation
from ..graphs._vectors import Vector
from ..linear._coset import Coset, equal_rows
from ..linear._modular import residue_type
from ..linear._sparse import components
from ..linear._system import System
from ..linear.hardest._distribution import leader_counts
from ._best_presses import shorten_each
from ._matrix import diagonal

if TYPE_CHECKING:
    from ._lights_out import LightsOut
    from ._linear_puzzle import LinearPuzzle

_MAX_LISTED = 2**24  # entries of all the symmetries, or of one state's images
_BATCH_ENTRIES = 2**21
_MAX_SYMMETRIES = 1_000_000  # that Burnside's lemma is summed over
_FEW_STATES = 2**12  # which are quicker to list than the symmetries' classes are to find
_MAX_STATES = 2**20
_MAX_VERTICES = 2048
_MAX_SECONDS = 120  # as estimated from the sizes alone, so the reach is the same on every machine
_STATE_SECONDS, _SUM_SECONDS = 1e-8, 2e-10  # for an entry of a state, and of each of its solutions
_ADVICE = "the distribution of all the states has a longer reach"


class CanonicalForms:
    """The least image of a state, under the symmetries that keep the vector `fixing`.

    Twins are put in order by sorting. That leaves the symmetries that keep twins in their order,
    which on a complete graph or a star are none.
    """

    def __init__(self, puzzle: LightsOut, fixing: Vector) -> None:
        self._colors = puzzle.colors
        self._twin_of = _first_twins(puzzle, fixing)
        self._by_twins = np.argsort(self._twin_of, kind="stable")
        sorted_twins, ranks = self._twin_of[self._by_twins], np.empty(len(puzzle), np.int64)
        ranks[self._by_twins] = np.arange(len(puzzle)) - sorted_twins.searchsorted(sorted_twins)
        self._has_twins = bool(ranks.any())
        self._group = puzzle._symmetries(ranks * puzzle.colors + fixing, Budget())

    def of(self, states: NDArray[Any]) -> NDArray[np.int64]:
        """That of each row."""
        states = states.astype(residue_type(self._colors))
        if self._has_twins:
            keys = np.sort(self._twin_of * self._colors + states, axis=1)
            states[:, self._by_twins] = keys % self._colors
        if not self._is_listed:
            least = [self._least_by_levels(state) for state in states]
            return np.array(least, np.int64).reshape(states.shape)
        step = max(1, _BATCH_ENTRIES // self._elements.size)
        for start in range(0, len(states), step):
            report("Comparing images", start, len(states))
            run = states[start : start + step]
            run[:] = _least(run.take(self._elements, axis=1))
        return states.astype(np.int64)

    @property
    def _is_listed(self) -> bool:
        return self._group.order * len(self._twin_of) <= _MAX_LISTED

    @cached_property
    def _elements(self) -> NDArray[np.int64]:
        elements = np.arange(len(self._twin_of))[None]
        for _, transversal in self._group._transversals:
            elements = elements[:, transversal].reshape(-1, len(self._twin_of))
        return elements

    def _least_by_levels(self, state: NDArray[Any]) -> NDArray[Any]:
        """Linton's smallest image: keep the images that are least at each vertex of the chain."""
        images, levels = state[None], self._group._transversals
        for done, (vertex, transversal) in enumerate(levels):
            report("Comparing images", done, len(levels))
            values = images[:, transversal[:, vertex]]
            kept, moves = np.nonzero(values == values.min())
            if len(kept) * len(state) > 4 * _MAX_LISTED:
                raise LimitExceeded(
                    f"the state has over {len(kept):,} images that must be compared"
                )
            images = images[kept[:, None], transversal[moves]]
            images = images[equal_rows(images, self._colors)[0]]
        return np.asarray(_least(images[None])[0])


def _least(images: NDArray[Any]) -> NDArray[Any]:
    """From an array of states × images × lamps, each state's lexicographically least image."""
    big_endian = np.ascontiguousarray(images, images.dtype.newbyteorder(">"))
    texts = big_endian.view(f"S{images[0, 0].nbytes}")[..., 0]
    return np.asarray(images[np.arange(len(images)), texts.argmin(axis=1)])


def _first_twins(puzzle: LightsOut, fixing: Vector) -> NDArray[np.int64]:
    """For each vertex, the first that has the same label and, but for the two, the same arcs."""
    size, arcs = len(puzzle), puzzle._arcs
    if arcs.values is not None:
        return np.arange(size)
    labels, reverse = (fixing * 2 + diagonal(puzzle._matrix)).tolist(), arcs.transposed()
    firsts: dict[tuple[Any, ...], int] = {}
    twins = np.arange(size)
    for vertex in range(size):
        ends = [frozenset(side.row(vertex).tolist()) - {vertex} for side in (arcs, reverse)]
        apart = firsts.setdefault((labels[vertex], False, *ends), vertex)
        joined = (labels[vertex], True, *(side | {vertex} for side in ends))
        twins[vertex] = min(apart, firsts.setdefault(joined, vertex))
    return twins


def orbit_distribution(puzzle: LinearPuzzle, goal: Vector, budget: Budget) -> list[int]:
    """How many orbits of solvable states need 0, 1, 2, ... presses."""
    group, system = puzzle._symmetries(goal, budget), puzzle._system
    if group.order == 1:
        return leader_counts(system.kernel, budget)
    states = puzzle.colors ** len(puzzle) // system.kernel.size
    if len(puzzle) > _MAX_VERTICES or (group.order > _MAX_SYMMETRIES and states > _MAX_STATES):
        raise LimitExceeded(
            f"the distribution up to symmetry takes at most {_MAX_VERTICES:,} vertices, and "
            f"{_MAX_SYMMETRIES:,} symmetries or {_MAX_STATES:,} solvable states: {_ADVICE}"
        )
    if states <= _FEW_STATES or group.order > _MAX_SYMMETRIES:
        return _by_listing(puzzle, group.generators, budget)
    # Burnside's lemma: a symmetry fixes as many states, on average, as there are orbits.
    fixed = [
        (_FixedStates(puzzle, symmetry), class_size)
        for symmetry, class_size in group._classes(budget)
        if (symmetry != np.arange(len(puzzle))).any()
    ]
    if sum(each.seconds for each, _ in fixed) > _MAX_SECONDS:
        raise LimitExceeded(f"the symmetries fix too many states to count through: {_ADVICE}")
    total = np.array(leader_counts(system.kernel, budget), object)
    for each, class_size in fixed:
        counts = each.counts(budget)
        total[: len(counts)] += class_size * counts
    return list(total // group.order)


def _by_listing(puzzle: LinearPuzzle, generators: list[Permutation], budget: Budget) -> list[int]:
    """Join each state to its image under each generator, and solve one state of each component."""
    form = Coset.of(np.zeros(len(puzzle)), puzzle._effects.dense(), (), puzzle.colors).echelon()
    states = form.elements()

    def sorting(rows: NDArray[Any]) -> NDArray[np.int64]:
        return np.lexsort(rows[:, form.pivots].T) if form.pivots else np.zeros(1, np.int64)

    orbit_of, in_order = np.arange(len(states)), sorting(states)
    for done, generator in enumerate(generators):
        budget.report("Joining states into orbits", done, len(generators))
        partners = sorting(states[:, generator])  # the images are the same states, reordered
        orbit_of = components(len(states), orbit_of[in_order], orbit_of[partners])[orbit_of]
    presses = puzzle._system.solve_each(states[np.unique(orbit_of)])[0]
    return list(map(int, np.bincount(_fewest(puzzle, presses, budget))))


def _fewest(puzzle: LinearPuzzle, presses: NDArray[Any], budget: Budget) -> NDArray[np.int64]:
    shortest, proved = shorten_each(puzzle, presses, budget)
    if not proved.all():  # only a lack of time leaves one unproved
        budget.check("counting states")
    return np.asarray(np.einsum("ij->i", shortest, dtype=np.int64))


class _FixedStates:
    """The solvable states that one symmetry fixes, which take about `seconds` to count.

    Where no kernel vector reaches, such a state has one solution, which is constant on each cycle
    of the symmetry: that is Pólya's count. Elsewhere, the states are listed and solved.
    """

    def __init__(self, puzzle: LinearPuzzle, symmetry: Permutation) -> None:
        self._puzzle, size, colors = puzzle, len(puzzle), puzzle.colors
        is_free = puzzle._system.kernel.steps == colors
        cycles = components(size, np.arange(size), symmetry)
        self._cycle_lengths = Counter(cycles[is_free].tolist()).values()
        self._columns = np.flatnonzero(~is_free)
        effects = puzzle._matrix.dense()[:, self._columns]
        moved = (effects[symmetry] - effects) % colors
        rows = System.of(moved, colors).kernel.generators.astype(np.int64)
        # In echelon form the neutral rows come last, and the others give each state once.
        table = np.hstack([puzzle._changes_by(self._spread(rows)), rows])
        form = Coset.of(np.zeros(table.shape[1]), table, (), colors).echelon(np.arange(size))
        self._presses = form[: sum(pivot < size for pivot in form.pivots)].on(
            size + np.arange(len(self._columns))
        )
        solutions = min(puzzle._system.kernel.size, 2**100)
        each = size * (_STATE_SECONDS + solutions * _SUM_SECONDS)
        self.seconds = min(self._presses.size, 2**100) * each

    def counts(self, budget: Budget) -> NDArray[Any]:
        """Python integers, for each number of presses from 0."""
        puzzle, most = self._puzzle, self._puzzle.colors - 1
        counts = np.zeros(len(self._columns) * most + 1, np.int64)
        step = _BATCH_ENTRIES // len(puzzle)
        if not len(self._columns):
            counts[0] = 1
        for done, piece in enumerate(self._presses.pieces(step) if len(self._columns) else ()):
            budget.report("Counting symmetric states", done, max(done, self._presses.size // step))
            fewest = _fewest(puzzle, self._spread(piece.elements()), budget)
            counts += np.bincount(fewest, minlength=len(counts))
        total = np.trim_zeros(counts, "b").astype(object)
        for length in self._cycle_lengths:
            before, total = total, np.zeros(len(total) + length * most, object)
            for times in range(most + 1):
                total[length * times :][: len(before)] += before
        return total

    def _spread(self, rows: NDArray[Any]) -> NDArray[Any]:
        presses = np.zeros((len(rows), len(self._puzzle)), rows.dtype)
        presses[:, self._columns] = rows
        return presses
