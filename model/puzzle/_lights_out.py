"""The puzzle: which lamps each button advances, and what follows from that."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from functools import cached_property
from numbers import Integral
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .._budget import Budget
from .._errors import InputError, LimitExceeded, wrong_type
from .._text import public
from ..graphs._graph import Graph, as_graph, from_arcs
from ..graphs._vectors import Vector, VectorLike, integers, is_batch
from ..linear._dense_binary import binary_nullity, row_masks
from ..linear._modular import is_prime
from ..linear._sparse import SparseMatrix
from ._linear_puzzle import LinearPuzzle
from ._matrix import (
    RULES,
    Matrix,
    Names,
    as_labelled_square,
    checked_colors,
    checked_rule,
    colors_of,
    diagonal,
    is_data_frame,
    read_matrix,
    rule_matrix,
    usual_rules,
)
from ._notebook import picture

if TYPE_CHECKING:
    import galois

    from ..graphs._symmetry import Automorphisms
    from ._state_orbits import CanonicalForms

_MAX_DENSE_VERTICES = 16_384  # 2 GB as 64-bit integers
_FEW_VERTICES = 64


@public
class LightsOut(LinearPuzzle):
    """An immutable Lights Out puzzle: a lamp and a button at each vertex of a graph.

    Pressing button j adds column j of the matrix M to the state, modulo the number of colours.
    Two puzzles are equal if they have the same vertices, colours and M.

    Args:
        graph: A `Graph`, or a networkx graph or digraph. A preset's graph brings the toy's rule,
            colours and goal.
        rule: Which lamps a button advances: `classic` (the default: its own and its neighbours'),
            `second-neighbors` (its own, and those an odd number of 2-paths away), `neighborhood`
            (likewise, counting paths of length 1 and 2 together) or `non-reflexive` (its
            neighbours' only). `LightsOut.RULES` is a tuple of the four names.
        colors: How many colours a lamp steps through, from 2, the default, to 2^31. Colour 0 is
            off.
        broken: Vertices whose button skips its own lamp.

    Raises:
        InputError: For an unknown rule or vertex, or a bad number of colours.

    >>> puzzle = model.LightsOut(model.load_graph("path:3"))
    >>> puzzle.apply([0, 0, 0], {0: 1})
    array([1, 1, 0])
    >>> puzzle.solve([1, 1, 1]).presses
    array([0, 1, 0])
    """

    RULES = RULES

    _rule: str
    _broken_places: list[int]
    _canonical: tuple[bytes, CanonicalForms] | None = None  # for the vector that was last fixed

    def __init__(
        self,
        graph: Any,
        *,
        rule: str | None = None,
        colors: int | None = None,
        broken: Iterable[Hashable] = (),
    ) -> None:
        self._frame = self._button_frame = as_graph(graph)
        usual = usual_rules(self._frame)
        self._rule = usual.rule if rule is None else checked_rule(rule)
        self._colors = checked_colors(usual.colors if colors is None else colors)
        self._broken_places = _places(self._frame, broken)

    @classmethod
    def from_matrix(cls, matrix: Any, *, colors: int | None = None) -> LightsOut:
        """Make the puzzle in which button j adds column j of a matrix, dense or scipy sparse.

        The entries are taken modulo `colors`, which is 2 by default. A galois array over a prime
        field brings its own.

        Returns:
            A puzzle whose rule is `matrix`, and whose vertices are 0..n-1 or a DataFrame's labels.

        Raises:
            InputError: Unless the matrix is square and holds whole numbers.
        """
        puzzle = cls.__new__(cls)
        puzzle._colors = colors_of(matrix, colors)
        names: Names = ()
        if is_data_frame(matrix):
            matrix, names = as_labelled_square(matrix)
        puzzle._given = read_matrix(matrix, puzzle._colors)
        names = names or range(len(puzzle._given))
        puzzle._frame = puzzle._button_frame = from_arcs(names, [], [], name="matrix")
        puzzle._rule, puzzle._broken_places = "matrix", []
        return puzzle

    # What the puzzle is

    @property
    def graph(self) -> Graph:
        """The graph. That of a matrix has an arc from each button to its other lamps."""
        return self._graph_of_matrix if self._rule == "matrix" else self._frame

    @property
    def vertices(self) -> tuple[Hashable, ...]:
        """The vertices, in the order of every vector."""
        return self._frame.vertices

    @property
    def rule(self) -> str:
        """The rule's name."""
        return self._rule

    @property
    def broken(self) -> tuple[Hashable, ...]:
        """The vertices that were given as broken, in vertex order."""
        return tuple(self._frame.vertices[place] for place in self._broken_places)

    @property
    def name(self) -> str:
        """The puzzle in a few words, such as `grid:5x5, classic rule, 2 colours`."""
        if self._rule == "matrix":
            return f"{len(self)}x{len(self)} matrix, {self._colors} colours"
        broken = f", {len(self._broken_places)} broken" if self._broken_places else ""
        return f"{self._frame.name}, {self._rule} rule, {self._colors} colours{broken}"

    @property
    def matrix(self) -> NDArray[np.int64]:
        """M as a new dense array: column j holds what button j advances."""
        if len(self) > _MAX_DENSE_VERTICES:
            raise LimitExceeded(
                f"a dense matrix has at most {_MAX_DENSE_VERTICES:,} rows, not {len(self):,}: "
                "use lamps_of or buttons_of"
            )
        return self._matrix.dense()

    def to_galois(self, matrix: Any = None) -> galois.FieldArray:
        """Convert M, or another array such as `invariant_matrix`, for the library galois.

        Returns:
            The array over GF(colors).

        Raises:
            InputError: Unless the number of colours is prime.
        """
        if not is_prime(self._colors):
            raise InputError(
                f"the numbers modulo {self._colors} are no field: galois needs a prime"
            )
        from .._jit import import_galois

        entries = self.matrix if matrix is None else integers(matrix, "the matrix") % self._colors
        field: type[galois.FieldArray] = import_galois().GF(self._colors)
        return field(entries)

    @property
    def nullity(self) -> int | None:
        """The dimension of M's kernel, or None unless the number of colours is prime."""
        is_plain = self._colors == 2 and self._rule == "classic" and not self._broken_places
        if not is_plain or len(self) > _FEW_VERTICES or "_system" in vars(self):
            return super().nullity
        # In a loop over small graphs, making the arrays of a system would take most of the time.
        rows = row_masks(self._frame._adjacency)
        return binary_nullity([row | 1 << vertex for vertex, row in enumerate(rows)])

    @property
    def is_binary(self) -> bool:
        """Whether M holds only 0 and 1, as a circuit needs."""
        return self._matrix.values is None

    @property
    def connection_count(self) -> int:
        """The non-zero entries of M: each joins a button to a lamp, and is a wire in a circuit."""
        return len(self._matrix.indices)

    def lamps_of(self, button: int) -> NDArray[np.int32]:
        """Look up what the button at this index does.

        Returns:
            The sorted indices of the lamps that it advances.

        Raises:
            IndexError: If there is no such button.
        """
        return self._effects.row(self._place(button)).copy()

    def buttons_of(self, lamp: int) -> NDArray[np.int32]:
        """Look up what changes the lamp at this index.

        Returns:
            The sorted indices of the buttons that advance it.

        Raises:
            IndexError: If there is no such lamp.
        """
        return self._matrix.row(self._place(lamp)).copy()

    # Symmetry

    def canonical(self, state: VectorLike, *, fixing: VectorLike | None = None) -> Vector:
        """Choose one state to stand for all its images under the puzzle's symmetries.

        Those are the graph's automorphisms that keep the broken buttons and the state `fixing`,
        which by default is the puzzle's own goal.

        Returns:
            An image that is the same for two states if and only if they are alike. Unless the
            symmetries are far too many to list, it is the lexicographically least. For an N×n
            array of states, it is an array with a row for each.

        Raises:
            LimitExceeded: If the state has millions of images that must be compared.

        >>> model.load_puzzle("cycle:5").canonical([1, 0, 1, 0, 0])
        array([0, 0, 1, 0, 1])
        """
        from ._state_orbits import CanonicalForms

        kept, known = self._goal(fixing), self._canonical
        if known is None or known[0] != kept.tobytes():
            known = self._canonical = kept.tobytes(), CanonicalForms(self, kept)
        if is_batch(self._frame, state):
            return known[1].of(self._states(state))
        return np.asarray(known[1].of(self.state(state)[None])[0])

    def _place(self, index: int) -> int:
        if not isinstance(index, Integral):
            raise wrong_type("an index", "a whole number", index, "graph.index finds a vertex's")
        return range(len(self))[index]

    @cached_property
    def _given(self) -> Matrix:  # type: ignore[override]
        return rule_matrix(self._frame, self._rule, self._broken_places)

    @property
    def _arcs(self) -> SparseMatrix:
        """What a symmetry must keep."""
        return self._matrix if self._rule == "matrix" else self._frame._adjacency

    def _symmetries(self, keeping: Vector, budget: Budget) -> Automorphisms:
        """The automorphisms that keep the broken buttons and this vector."""
        from ..graphs._refinement import stabiliser_chain
        from ..graphs._symmetry import Automorphisms

        labels = np.unique(keeping, return_inverse=True)[1] * self._colors + diagonal(self._matrix)
        return Automorphisms(self._frame, stabiliser_chain(self._arcs, labels, budget))

    def _repr_svg_(self) -> str | None:
        return picture(self)

    def _picture(self, start: Vector, goal: Vector, presses: Vector) -> str | None:
        return picture(self, start, goal, presses)

    @cached_property
    def _graph_of_matrix(self) -> Graph:
        buttons, lamps = self._effects.entry_rows(), self._effects.indices
        directed = not np.array_equal(lamps, self._matrix.indices) or not np.array_equal(
            self._effects.indptr, self._matrix.indptr
        )
        kept = buttons != lamps if directed else buttons < lamps
        return from_arcs(
            self._frame._names, buttons[kept], lamps[kept], directed=directed, name="matrix"
        )


def _places(graph: Graph, broken: Iterable[Hashable]) -> list[int]:
    """Text would pass for its letters, and a mask for the vertices 0 and 1."""
    if isinstance(broken, list | tuple) and not broken:
        return []
    if (isinstance(broken, str) and broken) or not isinstance(broken, Iterable):
        raise InputError(f"broken takes a list of vertices, such as [{broken!r}]")
    vertices = list(broken)
    if any(isinstance(vertex, bool | np.bool_) for vertex in vertices):
        raise InputError("broken takes a list of vertices, not of True and False")
    return sorted(set(map(graph.index, vertices)))


def require_puzzle(puzzle: object) -> None:
    """Refuse whatever is not a LightsOut."""
    if not isinstance(puzzle, LightsOut):
        raise wrong_type("the puzzle", "a LightsOut", puzzle, "make one with load_puzzle")
