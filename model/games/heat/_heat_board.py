"""A component of a graph as a bitboard, in Cuthill–McKee order.

The vertices are numbered by their distance from one end, and are then called *cells*. In that order
a strip repeats, however its vertices were numbered, so its patterns can be compared by a shift.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..._budget import Budget
from ..._errors import LimitExceeded
from ...graphs._graph import from_arcs
from ...graphs._symmetry import Automorphisms, automorphisms
from ...linear._sparse import components

Neighbors: TypeAlias = Callable[[int], list[int]]
Levels: TypeAlias = list[list[int]]

_SEAM_LEVELS = range(2, 7)  # from a vertex with its neighbours, to all within five steps of it
_WIDEST_RING = 32  # vertices in a level, on both arms together
_LONG = 4  # a square grid of side n has under 2n levels, with n/2 vertices on average
_OPENED = 1.5  # a ring that has been cut open is about twice as long as before
_THIN = 2.25  # lamps in a level, on average: a ladder has 2
_FEW_LAMPS = 24  # to search these is quicker than to find the symmetries
_MOST_SYMMETRIES = 512  # any subset of the group is sound, and each costs a little at every move
_SYMMETRY_SECONDS = 20  # after which the search goes on without them


def lay_out(start: int, neighbors: Neighbors) -> Levels:
    """The component of `start`, level by level from one of its ends.

    A ring has no end, and its levels would hold both of its arms. So it is cut open by taking out
    a *seam*, which comes first: a vertex and as few levels around it as will do. A move at that
    vertex opens the ring there too.
    """
    whole = _from_an_end(start, neighbors)
    if max(map(len, whole)) > _WIDEST_RING:
        return whole
    for depth in _SEAM_LEVELS:
        if len(whole) <= 2 * depth:
            break
        opened = _from_an_end(whole[-1][0], neighbors, set(chain(*whole[:depth])))
        if depth + len(opened) > _OPENED * len(whole):
            placed = set(chain(*opened))  # the seam may also have cut off a few vertices
            seam = ([vertex for vertex in level if vertex not in placed] for level in whole)
            return [*filter(None, seam), *opened]
    return whole


def _from_an_end(start: int, neighbors: Neighbors, avoiding: Iterable[int] = ()) -> Levels:
    """The levels from a vertex that is as far as possible from `start`."""
    end = min(_levels_from(start, neighbors, avoiding)[-1], key=lambda v: len(neighbors(v)))
    return _levels_from(end, neighbors, avoiding)


def _levels_from(start: int, neighbors: Neighbors, avoiding: Iterable[int]) -> Levels:
    """The vertices by their distance from `start`, much as in Cuthill and McKee's order.

    In each level, those with fewer neighbours still ahead come first, as they lag behind the
    others. That does not depend on their numbers, so it falls alike all along a strip.
    """
    seen, levels, level = {start, *avoiding}, [], [start]
    while level:
        ahead = {v: [other for other in neighbors(v) if other not in seen] for v in level}
        levels.append(sorted(level, key=lambda vertex: len(ahead[vertex])))
        level = list(dict.fromkeys(other for vertex in levels[-1] for other in ahead[vertex]))
        seen.update(level)
    return levels


def bits(mask: int) -> Iterator[int]:
    """The places of the ones in `mask`, highest first."""
    while mask:
        yield (place := mask.bit_length() - 1)
        mask ^= 1 << place


def as_mask(flags: NDArray[Any]) -> int:
    """The integer whose bit i is `flags[i]`."""
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


class _Toggles(dict[int, int]):
    """For each cell, itself and its neighbours. All of them at once would take n² bits."""

    def __init__(self, neighbors: list[list[int]]) -> None:
        self._neighbors = neighbors

    def __missing__(self, cell: int) -> int:
        self[cell] = sum(1 << other for other in (cell, *self._neighbors[cell]))
        return self[cell]


class HeatBoard:
    """Cell i is the vertex `vertices[i]`, and bit i of a position says whether it is lit."""

    def __init__(self, levels: Levels, neighbors: Neighbors) -> None:
        self.vertices = list(chain(*levels))
        cells = {vertex: cell for cell, vertex in enumerate(self.vertices)}
        self.neighbors = [sorted(cells[other] for other in neighbors(v)) for v in self.vertices]
        self.degree = max(map(len, self.neighbors))
        self.toggles = _Toggles(self.neighbors)
        self._length = len(levels)
        self.is_long = self._length > _LONG * len(self) / self._length  # a strip or a ring
        longest_edge = max(max(others, default=0) - at for at, others in enumerate(self.neighbors))
        self._is_ring = self.is_long and 2 * longest_edge > len(self)  # from its seam to its end
        self._group: Automorphisms | None = None
        self._orbits: list[int] | None = None

    def __len__(self) -> int:
        return len(self.vertices)

    def is_thin(self, lamps: int) -> bool:
        """Whether so many lamps would be little more than two abreast."""
        return lamps <= _THIN * self._length

    def moves(self, position: int) -> list[int]:
        """The lit cells whose move puts out more than it lights."""
        toggles, neighbors = self.toggles, self.neighbors
        return [
            cell
            for cell in bits(position)
            if 2 * (position & toggles[cell]).bit_count() > len(neighbors[cell]) + 1
        ]

    def flags(self, position: int) -> NDArray[np.bool_]:
        """Whether each cell is lit."""
        packed = np.frombuffer(position.to_bytes(len(self) // 8 + 1, "little"), np.uint8)
        return np.unpackbits(packed, count=len(self), bitorder="little").view(np.bool_)

    def symmetries(self, budget: Budget) -> NDArray[np.int64]:
        """Some automorphisms, one a row, the identity first."""
        return np.array(list(islice(self._automorphisms(budget), _MOST_SYMMETRIES)))

    def orbits_kept_by(self, position: int, budget: Budget) -> list[int]:
        """The orbits of the cells, if this is a ring and the position has all of its symmetry."""
        if not self._is_ring or position.bit_count() < max(self._length, _FEW_LAMPS):
            return []
        if self._orbits is None:
            images = np.array([range(len(self)), *self._automorphisms(budget).generators]).ravel()
            firsts = components(len(self), np.arange(len(images)) % len(self), images)
            self._orbits = [as_mask(firsts == first) for first in np.unique(firsts)]
        is_kept = all(position & orbit in (0, orbit) for orbit in self._orbits)
        return self._orbits if is_kept else []

    def stand_ins(self, position: int, budget: Budget) -> dict[int, int]:
        """For each move, one that is as good: itself, or the first of its orbit.

        That opens a ring at its seam, which matters because a part that lies across the seam has
        no translates.
        """
        firsts: dict[int, int] = {}
        for orbit in self.orbits_kept_by(position, budget):
            firsts |= dict.fromkeys(bits(orbit), min(bits(orbit)))
        return {cell: firsts.get(cell, cell) for cell in self.moves(position)}

    def _automorphisms(self, budget: Budget) -> Automorphisms:
        if self._group is None:
            tails = np.repeat(np.arange(len(self)), list(map(len, self.neighbors)))
            graph = from_arcs(range(len(self)), tails, list(chain(*self.neighbors)))
            try:
                self._group = automorphisms(
                    graph, timeout=min(_SYMMETRY_SECONDS, budget.seconds_left)
                )
            except LimitExceeded:
                budget.tick(0)
                self._group = Automorphisms(graph, [])
        return self._group
