"""The search for a graph's automorphisms, by individualising vertices and refining colours.

Colours are hashes. A collision can only leave two colours merged, which slows the search: every
permutation is checked against the arcs before it counts.
"""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._budget import Budget
from .._errors import LimitExceeded
from ..linear._sparse import SparseMatrix, components

Permutation: TypeAlias = NDArray[np.int64]
_Colouring: TypeAlias = NDArray[np.uint64]

_MAX_STORED_COLOURS = 100_000_000  # 800 MB, and as much again for the generators
_NEAR = 16  # rounds of refinement, after which the graph is likely to be long and thin


class ChainLevel(NamedTuple):
    """One step down the stabiliser chain."""

    vertex: int  # the next vertex to be fixed
    orbit_size: int  # of that vertex, while the earlier ones stay fixed
    generators: list[Permutation]  # with those of the later levels, they reach the whole orbit


def stabiliser_chain(
    arcs: SparseMatrix, labels: NDArray[np.int64], budget: Budget
) -> list[ChainLevel]:
    """The group of the permutations that keep each arc, its value, and each vertex's label."""
    search = _AutomorphismSearch(arcs, labels, budget)
    path: list[tuple[_Colouring, int]] = []
    colours = search.refined(_mix(labels.astype(np.uint64)))
    while len(cell := _first_open_cell(colours)):
        if len(path) * len(arcs) > _MAX_STORED_COLOURS:
            raise LimitExceeded("the graph has too many symmetries to hold in memory")
        path.append((colours, int(cell[0])))
        colours = search.fixing(colours, int(cell[0]))

    # From the deepest level up, so that the generators already found prune the search.
    orbit_of = np.arange(len(arcs))
    chain: list[ChainLevel] = []
    for above, vertex in reversed(path):
        generators: list[Permutation] = []
        refuted: list[int] = []
        for other in np.flatnonzero(above == above[vertex]).tolist():
            if orbit_of[other] == orbit_of[vertex] or orbit_of[other] in orbit_of[refuted]:
                continue
            found = search.matching(colours, search.fixing(above, other))
            if found is None:
                refuted.append(other)
            else:
                generators.append(found)
                orbit_of = components(len(arcs), orbit_of, orbit_of[found])[orbit_of]
        chain.append(ChainLevel(vertex, int((orbit_of == orbit_of[vertex]).sum()), generators))
        colours = above
    return chain[::-1]


class _AutomorphismSearch:
    def __init__(self, arcs: SparseMatrix, labels: NDArray[np.int64], budget: Budget) -> None:
        self._arcs, self._labels, self._budget = arcs, labels, budget
        self._directions = (arcs, arcs.transposed())
        self._is_directed = not arcs.equals(self._directions[1])
        self._tails = arcs.entry_rows()
        self._keys = self._tails.astype(np.int64) * len(arcs) + arcs.indices
        self._rounds = 0

    def refined(self, colours: _Colouring) -> _Colouring:
        """Split colours by the colours of their neighbours, until none splits."""
        count, first = 0, self._rounds
        while count < (count := _count_distinct(colours)):
            self._rounds += 1
            self._budget.report("Finding symmetries", self._rounds)
            if not (self._rounds - first) % _NEAR:
                colours = _mix(colours) + self._distances(colours)
            mixed = _mix(colours)
            if self._is_directed:  # or a vertex's own colour would pass for an out-neighbour's
                colours = mixed
            for arcs in self._directions:
                terms = mixed[arcs.indices]
                if arcs.values is not None:
                    terms = _mix(terms + arcs.values.astype(np.uint64))
                sums = np.append(np.uint64(0), np.cumsum(terms))
                colours = _mix(colours) + np.diff(sums[arcs.indptr])
        return colours

    def fixing(self, colours: _Colouring, vertex: int) -> _Colouring:
        """The refined colours once `vertex` has a colour of its own."""
        return self.refined(_mix(colours) + (np.arange(len(colours)) == vertex))

    def matching(self, source: _Colouring, target: _Colouring) -> Permutation | None:
        """An automorphism that carries one colouring onto the other."""
        stack: list[Iterator[tuple[_Colouring, _Colouring]]] = [iter([(source, target)])]
        while stack:
            if (pair := next(stack[-1], None)) is None:
                stack.pop()
                continue
            source, target = pair
            # Vertices whose colour is the same on both sides stay put, so that this guess is
            # usually right long before every vertex has a colour of its own.
            moved = source != target
            sources, targets = np.lexsort((moved, source)), np.lexsort((moved, target))
            if np.array_equal(source[sources], target[targets]):
                guess = np.empty(len(source), np.int64)
                guess[sources] = targets
                if self._is_automorphism(guess):
                    return guess
                stack.append(self._branches(source, target))
        return None

    def _branches(
        self, source: _Colouring, target: _Colouring
    ) -> Iterator[tuple[_Colouring, _Colouring]]:
        """Each image of one more vertex, taken from where the two sides differ.

        A mismatch must show before the branches multiply. A vertex of the smallest cell has the
        fewest images, but may tell nothing new, as one more point of a projective line does. So it
        competes with a vertex of the largest cell, on how many colours each of them splits off.
        """
        _, cells, sizes = np.unique(source, return_inverse=True, return_counts=True)
        cell_size = sizes[cells]
        candidates = np.flatnonzero((cell_size > 1) & (source != target))
        if not len(candidates):
            candidates = np.flatnonzero(cell_size > 1)
        if not len(candidates):
            return
        rivals = candidates[[cell_size[candidates].argmin(), cell_size[candidates].argmax()]]
        outcomes = {
            vertex: self.fixing(source, vertex) for vertex in dict.fromkeys(rivals.tolist())
        }
        vertex = max(outcomes, key=lambda rival: _count_distinct(outcomes[rival]))
        images = np.flatnonzero(target == source[vertex])
        fixed, failed = outcomes[vertex], None
        for image in images[np.argsort(source[images] == target[images])].tolist():
            candidate = self.fixing(target, image)
            if not np.array_equal(np.sort(fixed), np.sort(candidate)):
                continue
            # An image that is symmetric to one that failed fails too, and that is quick to show.
            if failed is None or self.matching(failed, candidate) is None:
                yield fixed, candidate
                failed = candidate

    def _is_automorphism(self, permutation: Permutation) -> bool:
        keys = permutation[self._tails] * len(permutation) + permutation[self._arcs.indices]
        values = self._arcs.values
        return (
            np.array_equal(np.sort(keys), self._keys)
            and np.array_equal(self._labels[permutation], self._labels)
            and (values is None or np.array_equal(values[np.argsort(keys)], values))
        )

    def _distances(self, colours: _Colouring) -> _Colouring:
        """From the vertices of one colour. Refinement would need a round for each step away."""
        from scipy.sparse import csr_array
        from scipy.sparse.csgraph import dijkstra

        values, sizes = np.unique(colours, return_counts=True)
        starts, arcs = np.flatnonzero(colours == values[sizes.argmin()]), self._arcs
        steps = csr_array((np.ones(len(arcs.indices)), arcs.indices, arcs.indptr), (len(arcs),) * 2)
        lengths = dijkstra(steps, directed=False, indices=starts, min_only=True)
        return np.asarray(lengths).view(np.uint64)


def _first_open_cell(colours: _Colouring) -> NDArray[np.int64]:
    """The vertices of the commonest colour, or none if no two vertices share one."""
    values, sizes = np.unique(colours, return_counts=True)
    return np.flatnonzero((colours == values[sizes.argmax()]) & (sizes.max() > 1))


def _count_distinct(colours: _Colouring) -> int:
    return 1 + int(np.count_nonzero(np.diff(np.sort(colours))))


def _mix(words: _Colouring) -> _Colouring:
    """A bijective hash, with the constants of SplitMix64."""
    words = words + np.uint64(0x9E3779B97F4A7C15)
    words = (words ^ (words >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    words = (words ^ (words >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return words ^ (words >> np.uint64(31))
