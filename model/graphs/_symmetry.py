"""A graph's automorphism group as a stabiliser chain, and what it does to vectors (section 7)."""

import itertools
import math
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._budget import Budget
from .._errors import InputError, LimitExceeded
from .._text import public
from ..linear._sparse import components
from ._graph import Graph, as_graph
from ._refinement import ChainLevel, Permutation, stabiliser_chain
from ._vectors import Vector, VectorLike, as_vector, integers

_MAX_ORBIT_ENTRIES = 50_000_000


@public
class Automorphisms:
    """A group of symmetries of a graph, as `automorphisms` returns it.

    Iterating gives each lazily, the identity first, as an array: entry i is the index of the image
    of the vertex at index i.
    """

    def __init__(self, graph: Graph, chain: list[ChainLevel]) -> None:
        self._graph, self._chain = graph, chain

    def __repr__(self) -> str:
        order = self.order
        size = f"{order:,}" if order < 10**15 else f"about 10^{math.log10(order):.0f}"
        return f"<Automorphisms of {self._graph.name}: order {size}>"

    @property
    def order(self) -> int:
        """The number of symmetries."""
        return math.prod(level.orbit_size for level in self._chain)

    @property
    def generators(self) -> list[Permutation]:
        """Symmetries whose products give all the others."""
        return [generator for level in self._chain for generator in level.generators]

    def __iter__(self) -> Iterator[Permutation]:
        for factors in itertools.product(*(rows for _, rows in self._transversals)):
            element = np.arange(len(self._graph))
            for factor in factors:
                element = element[factor]
            yield element

    def image(self, permutation: Any, vector: VectorLike) -> Vector:
        """Return the vector that has, at the image of each vertex, the value that the vertex had.

        Raises:
            InputError: The permutation or the vector does not fit the graph.
        """
        places = integers(permutation, "the permutation")
        if places.ndim != 1 or not np.array_equal(np.sort(places), np.arange(len(self._graph))):
            raise InputError(f"the permutation must hold each of 0..{len(self._graph) - 1} once")
        return as_vector(self._graph, vector, "the vector")[np.argsort(places)]

    def orbit(self, vector: VectorLike) -> list[Vector]:
        """Return the distinct images of a vector, itself first.

        Proposition 22: the images of a special set are special sets of the same kind.

        Raises:
            LimitExceeded: There are too many to list.
        """
        return self._orbit(as_vector(self._graph, vector, "the vector"), Budget())

    def _orbit(self, vector: Vector, budget: Budget) -> list[Vector]:
        orbit, seen, generators = [vector], {vector.tobytes()}, self.generators
        for member in orbit:
            budget.report("Listing images", len(orbit))
            for generator in generators:
                if (key := (image := member[generator]).tobytes()) not in seen:
                    seen.add(key)
                    orbit.append(image)
            if len(orbit) * len(member) > _MAX_ORBIT_ENTRIES:
                raise LimitExceeded(f"the orbit has over {len(orbit):,} vectors, too many to list")
        return orbit

    def _classes(self, budget: Budget) -> Iterator[tuple[Permutation, int]]:
        """A symmetry of each conjugacy class, and the size of the class.

        All symmetries are handled at once, each known only by where it takes the chain's base.
        """
        base = [vertex for vertex, rows in self._transversals if len(rows) > 1]
        transversals = [rows for _, rows in self._transversals if len(rows) > 1]
        count, random = len(self._graph), np.random.default_rng(0)

        def images(vertex: int) -> NDArray[np.int64]:
            """Where each element takes a vertex."""
            reached = np.array([vertex])
            for transversal in reversed(transversals):
                reached = transversal[:, reached].ravel()
            return reached

        def conjugates(by: Permutation, codes: NDArray[np.uint64]) -> NDArray[np.uint64]:
            """For each element x, a hash of where `by` x `by`⁻¹ takes the base."""
            inverse, hashes = np.argsort(by), np.zeros(1, np.uint64)
            for vertex, code in zip(base, codes, strict=True):
                budget.check("Counting up to symmetry")
                hashes = hashes + code[by][images(inverse[vertex])]
            return hashes

        while True:  # until no two elements share a hash, as is all but certain at the first try
            codes = random.integers(0, 2**64, (len(base), count), np.uint64)
            hashes = conjugates(np.arange(count), codes)
            by_hash = np.argsort(hashes)
            if np.diff(hashes[by_hash]).all():
                break
        class_of = np.arange(len(hashes))
        for generator in self.generators:
            # The conjugates are the same elements in another order, so sorting pairs them up.
            partners = np.argsort(conjugates(generator, codes))
            class_of = components(len(hashes), class_of[by_hash], class_of[partners])[class_of]
        shape = [len(transversal) for transversal in transversals]
        for leader, size in zip(*np.unique(class_of, return_counts=True), strict=True):
            element = np.arange(count)
            for transversal, row in zip(transversals, np.unravel_index(leader, shape), strict=True):
                element = element[transversal[row]]
            yield element, int(size)

    @cached_property
    def _transversals(self) -> list[tuple[int, NDArray[np.int64]]]:
        """Each level's vertex, and as rows, symmetries that take it to each vertex of its orbit.

        Each element of the group is, in just one way, a product of a row from each level.
        """
        transversals = []
        for depth, (vertex, _, _) in enumerate(self._chain):
            generators = [one for level in self._chain[depth:] for one in level.generators]
            found, reached = [np.arange(len(self._graph))], {vertex}
            for element in found:
                for generator in generators:
                    if (image := int(generator[element[vertex]])) not in reached:
                        reached.add(image)
                        found.append(generator[element])
            transversals.append((vertex, np.array(found)))
        return transversals


def automorphisms(
    graph: Any, *, fixing: VectorLike | None = None, timeout: float | None = None
) -> Automorphisms:
    """The permutations of the vertices that keep every edge or arc, and the vector `fixing`.

    The group is held as generators, so it may be huge.

    Returns:
        The group.

    Raises:
        InputError: `fixing` does not fit the graph.
        LimitExceeded: After `timeout` seconds.

    >>> model.automorphisms(model.load_graph("petersen"))
    <Automorphisms of petersen: order 120>
    """
    graph = as_graph(graph)
    labels = as_vector(graph, {} if fixing is None else fixing, "the vector to fix")
    return Automorphisms(graph, stabiliser_chain(graph._adjacency, labels, Budget(timeout)))
