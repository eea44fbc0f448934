"""Heat Toggle as a sum of components: a short try of a plain memo, and then a solver for each.

The Grundy values T(n, k) of the all-lit n×k grids, which `grid_values` lists, are OEIS A363934.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from functools import cache, cached_property
from numbers import Integral
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..._budget import Budget, TurnOver
from ..._errors import InputError
from ..._text import public
from ...graphs._boards import grid
from ...graphs._graph import as_graph
from ...graphs._limits import check_size
from ...graphs._vectors import Vector, VectorLike, as_vector
from ...linear._sparse import components
from .._recursion import nim_sum
from .._ruleset import Outcome, Ruleset
from ._bitmasks import MOST_MEMO_CELLS, BitmaskMemo, all_values
from ._heat_board import HeatBoard, as_mask, lay_out
from ._heat_solver import Solver

if TYPE_CHECKING:
    from concurrent.futures import Executor


_Lamps: TypeAlias = tuple[int, ...]
_Part: TypeAlias = tuple[Solver, int]  # a component, and the position on it

_UNCHECKED_BYTES = 1 << 20
_TINY = 12  # vertices, which have at most 4,096 positions
_FEW_LAMPS = 20
# How many cells the memo may look at, before it gives way to a solver.
_LOOKS_AN_EDGE, _LOOKS_AT_FEW_LAMPS, _LOOKS_ONCE_SET_UP = 60, 60_000, 1_000
_DIGITS = bytes.maketrans(b"\0\1", b"01")


@public
class HeatToggle(Ruleset[_Lamps, Hashable]):
    """Toggle a lit vertex and its neighbours, if that leaves fewer lit. The last to move wins.

    `graph` is an undirected `Graph` or networkx graph. A state is a vector of 0 and 1, and all lit
    by default; a move is a vertex. The searches are those of `Ruleset`, and an `executor` shares
    the work on a wide board among its workers. Those of this machine share one table.

    Raises:
        InputError: The graph is directed.

    >>> game = model.HeatToggle(model.load_graph("grid:3x4"))
    >>> game.grundy(), game.outcome(), list(game.winning_moves())
    (1, 'N', [0, 3, 5, 6, 8, 11])
    """

    def __init__(self, graph: Any) -> None:
        self.graph = as_graph(graph)
        if self.graph.directed:
            raise InputError(
                f"{self.graph.name} is directed, but Heat Toggle is played on undirected graphs: "
                "give each edge without a direction"
            )
        self._solvers: dict[tuple[tuple[int, ...], bool], Solver] = {}
        self._memos: dict[bool, BitmaskMemo] = {}

    def __repr__(self) -> str:
        return f"HeatToggle({self.graph!r})"

    def __reduce__(self) -> tuple[type[HeatToggle], tuple[Any, ...]]:
        return type(self), (self.graph,)  # the tables stay behind

    def position(self, state: VectorLike | None = None) -> _Lamps:
        """Return a state as a tuple of 0 and 1, or raise InputError if it is none."""
        if state is None:
            return (1,) * len(self.graph)
        if isinstance(state, tuple | list) and len(state) == len(self.graph):
            with suppress(TypeError, ValueError):  # in a loop over states, numpy takes the longest
                if not (packed := bytes(state)).strip(b"\0\1"):
                    return tuple(packed)
        lamps = as_vector(self.graph, state, "the state")
        if len(wrong := np.flatnonzero(lamps >> 1)):
            raise InputError(
                f"the state has {lamps[wrong[0]]} at vertex {self.graph.vertices[wrong[0]]!r}: "
                "give 1 for a lit vertex and 0 for a dark one"
            )
        return tuple(lamps.tolist())

    def moves(self, state: VectorLike | None = None) -> list[Hashable]:
        """Return the lit vertices with at least half of their neighbours lit, in vertex order."""
        return [self.graph.vertices[index] for index in self._playable(self.position(state))]

    def options(self, state: VectorLike | None = None) -> Iterator[_Lamps]:
        """Yield the positions that are one move away."""
        position = self.position(state)
        return (self._toggled(position, index) for index in self._playable(position))

    def play(self, state: VectorLike | None, vertex: Hashable) -> _Lamps:
        """Return the position after playing `vertex`, or raise InputError if that is not legal."""
        position, index = self.position(state), self.graph.index(vertex)
        if index not in self._playable(position):
            cause = "most of its neighbours are dark" if position[index] else "it is dark"
            raise InputError(f"vertex {vertex!r} cannot be played: {cause}")
        return self._toggled(position, index)

    def grundy(
        self,
        state: VectorLike | None = None,
        *,
        misere: bool = False,
        timeout: float | None = None,
        memory_limit: int | None = None,
        executor: Executor | None = None,
    ) -> int:
        """Return the Sprague–Grundy value, or raise LimitExceeded at a limit."""
        budget = Budget(timeout, memory_limit, executor)
        return self._grundy(self.position(state), bool(misere), budget)

    def outcome(
        self,
        state: VectorLike | None = None,
        *,
        misere: bool = False,
        timeout: float | None = None,
        memory_limit: int | None = None,
        executor: Executor | None = None,
    ) -> Outcome:
        """Return `"N"` if the next player wins, else `"P"`, or raise LimitExceeded at a limit."""
        budget = Budget(timeout, memory_limit, executor)
        return "P" if self._is_lost(self.position(state), bool(misere), budget) else "N"

    def winning_moves(
        self,
        state: VectorLike | None = None,
        *,
        misere: bool = False,
        timeout: float | None = None,
        memory_limit: int | None = None,
        executor: Executor | None = None,
    ) -> Iterator[Hashable]:
        """Yield each vertex whose move wins, in order, or raise LimitExceeded at a limit."""
        budget = Budget(timeout, memory_limit, executor)
        return self._moves_to(self.position(state), 0, bool(misere), budget)

    def table(
        self, *, misere: bool = False, timeout: float | None = None, memory_limit: int | None = None
    ) -> NDArray[np.uint8]:
        """Find the Grundy value of every state at once.

        Returns:
            An array with each state's value, at the index whose bit v is the lamp of vertex v.

        Raises:
            LimitExceeded: There are over 31 vertices, or the work reached a limit. It takes about
                nine bytes a state.

        >>> model.HeatToggle(model.load_graph("path:3")).table().tolist()
        [0, 0, 0, 1, 0, 0, 1, 1]
        """
        return all_values(self.graph, bool(misere), Budget(timeout, memory_limit))

    def _playable(self, position: _Lamps) -> list[int]:
        lamps, adjacency = np.array(position), self.graph._adjacency
        lit_neighbors = adjacency.dot(lamps, len(lamps) + 1)
        playable: list[int] = np.flatnonzero(
            lamps & (2 * lit_neighbors >= np.diff(adjacency.indptr))
        ).tolist()
        return playable

    def _toggled(self, position: _Lamps, index: int) -> _Lamps:
        lamps = list(position)
        for vertex in index, *self.graph.neighbors(index).tolist():
            lamps[vertex] ^= 1
        return tuple(lamps)

    def _grundy(self, position: _Lamps, misere: bool, budget: Budget) -> int:
        if (value := self._quick_value(position, misere, budget)) is not None:
            return value
        if misere and len(position) > MOST_MEMO_CELLS:
            return super()._grundy(position, misere, budget)
        parts = self._parts(position, misere, budget)
        return nim_sum(solver.value(part, budget) for solver, part in parts)

    def _is_lost(self, position: _Lamps, misere: bool, budget: Budget) -> bool:
        if (value := self._quick_value(position, misere, budget)) is not None:
            return value == 0
        if misere and len(position) > MOST_MEMO_CELLS:
            return super()._is_lost(position, misere, budget)
        if not (parts := self._parts(position, misere, budget)):
            return True
        solver, largest = parts.pop()  # its value is not needed, only whether it cancels the rest
        rest = nim_sum(other.value(part, budget) for other, part in parts)
        return solver.has_value(largest, rest, budget)

    def _moves_to(
        self, position: _Lamps, value: int, misere: bool, budget: Budget
    ) -> Iterator[Hashable]:
        if self._quick_value(position, misere, budget) is not None:
            indices = self._memos[misere].moves_to(_as_bits(position), value)
            yield from (self.graph.vertices[index] for index in indices)
            return
        if misere and len(position) > MOST_MEMO_CELLS:
            yield from super()._moves_to(position, value, misere, budget)
            return
        parts = self._parts(position, misere, budget)
        # Beside other components, a move must lead to its own one's value with this change.
        values = [solver.value(part, budget) if len(parts) > 1 else 0 for solver, part in parts]
        change = nim_sum(values) ^ value
        moves = {
            solver.board.vertices[cell]: (solver, part, stand_in, own ^ change)
            for (solver, part), own in zip(parts, values, strict=True)
            for cell, stand_in in solver.board.stand_ins(part, budget).items()
        }
        for index, (solver, part, cell, wanted) in sorted(moves.items()):
            budget.tick()
            if solver.has_value(part ^ solver.board.toggles[cell], wanted, budget):
                yield self.graph.vertices[index]

    def _quick_value(self, position: _Lamps, misere: bool, budget: Budget) -> int | None:
        """The value, if a plain memo finds it sooner than a solver could be set up."""
        if (size := len(position)) > MOST_MEMO_CELLS:
            return None
        if not (memo := self._memos.get(misere)):
            memo = self._memos[misere] = BitmaskMemo(self.graph, misere)
        bits = _as_bits(position)
        if size <= _TINY or bits in memo.flags:
            return memo.value(bits, budget)
        looks = _LOOKS_ONCE_SET_UP
        if not self._solvers:
            looks = _LOOKS_AN_EDGE * (size + self.graph.edge_count)
            looks += _LOOKS_AT_FEW_LAMPS * (bits.bit_count() <= _FEW_LAMPS)
        with suppress(TurnOver, RecursionError), budget.turn(looks // size):
            return memo.value(bits, budget)
        return None

    def _parts(self, position: _Lamps, misere: bool, budget: Budget) -> list[_Part]:
        """The components that have a lit vertex, the one with the most last.

        Misère values do not add up, so in misère play those components are one part.
        """
        lamps = np.array(position, np.bool_)
        lit = np.bincount(self._roots[lamps], minlength=len(lamps))
        # Each lit vertex needs a few integers with a bit for each vertex of its component.
        size = int(lit @ np.bincount(self._roots, minlength=len(lamps))) // 2
        if size > _UNCHECKED_BYTES:
            budget.reserve(size)
        roots = sorted(np.flatnonzero(lit).tolist(), key=lit.__getitem__)
        groups = [tuple(sorted(roots)) or (0,)] if misere else [(root,) for root in roots]
        solvers = (self._solver(group, misere, budget) for group in groups)
        return [(solver, as_mask(lamps[solver.board.vertices])) for solver in solvers]

    @cached_property
    def _roots(self) -> Vector:
        """For each vertex, the first one of its component."""
        adjacency = self.graph._adjacency
        tails, heads = adjacency.entry_rows().astype(np.int64), adjacency.indices.astype(np.int64)
        return components(len(self.graph), tails, heads)

    def _solver(self, roots: tuple[int, ...], misere: bool, budget: Budget) -> Solver:
        @cache
        def neighbors(index: int) -> list[int]:
            found: list[int] = self.graph.neighbors(index).tolist()
            return found

        def ticking(index: int) -> list[int]:
            budget.tick(0)
            return neighbors(index)

        if (roots, misere) not in self._solvers:
            levels = [level for root in roots for level in lay_out(root, ticking)]
            board = HeatBoard(levels, ticking)
            self._solvers[roots, misere] = Solver(board, self._memos.get(misere), misere)
        return self._solvers[roots, misere]


def _as_bits(position: _Lamps) -> int:
    return int(bytes(position)[::-1].translate(_DIGITS), 2)


def heat_toggle_table(
    rows: int,
    columns: int,
    *,
    timeout: float | None = None,
    memory_limit: int | None = None,
    executor: Executor | None = None,
) -> NDArray[np.int64]:
    """Find the Grundy value of each all-lit grid of up to so many rows and columns.

    Returns:
        An array whose entry `[n - 1, k - 1]` is for the n×k grid.

    Raises:
        InputError: A side is no whole number from 1 up.
        LimitExceeded: The searches, which share the limits, reached one.

    >>> model.heat_toggle_table(2, 6)
    array([[1, 1, 1, 2, 2, 0],
           [1, 1, 2, 0, 3, 1]])
    """
    if not (isinstance(rows, Integral) and isinstance(columns, Integral)):
        raise InputError(f"a table's size is two whole numbers, not {rows!r} and {columns!r}")
    if rows < 1 or columns < 1:
        raise InputError(f"a table needs at least one row and column, not {rows}×{columns}")
    check_size(f"grid:{rows}x{columns}", rows * columns)
    value = grid_values(Budget(timeout, memory_limit, executor))
    return np.array([[value(n, k) for k in range(1, columns + 1)] for n in range(1, rows + 1)])


def grid_values(budget: Budget) -> Callable[[int, int], int]:
    """The function T, which searches each grid once and shares one budget among them."""

    @cache
    def value(rows: int, columns: int) -> int:
        if rows > columns:
            return value(columns, rows)
        game = HeatToggle(grid(rows, columns))
        budget.tick(0)
        return game._grundy(game.position(), False, budget)

    return value
