"""What follows from a puzzle's matrix alone, whether or not its buttons are its lamps."""

from __future__ import annotations

from abc import ABC, abstractmethod
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .._budget import Budget
from .._errors import InputError, wrong_type
from ..graphs._graph import Graph
from ..graphs._vectors import Vector, VectorLike, as_rows, as_vector, is_batch
from ..linear._linear_map import LinearMap
from ..linear._modular import is_prime, reduce_sum, residues, subtract
from ..linear._sparse import SparseMatrix
from ..linear._system import MAX_TABULATED, System
from ._answers import Closest, Hardest, Solution, SolvedStates, Unsolvable, group_size
from ._matrix import Matrix, as_sparse, multiply, usual_rules

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from ..graphs._symmetry import Automorphisms
    from ._deals import ShortestSolutions
    from ._solutions import Solutions

DEAL_SECONDS = 60


class LinearPuzzle(ABC):
    """Pressing button j adds column j of a matrix M to the state, modulo the number of colours.

    Two puzzles of one type are equal if they have the same names, colours and M. Each method raises
    InputError for an argument that does not fit the puzzle, and LimitExceeded if M is too large to
    factorise.
    """

    _given: Matrix  # M, padded with zeros if it is not square
    _frame: Graph  # names the lamps; a matrix's edges are worked out only if asked for
    _button_frame: Graph  # names the buttons
    _colors: int
    _lamp_unit: str | None = None  # what an error calls the lamps, unless they are vertices
    _button_unit: str | None = None

    def __len__(self) -> int:
        return len(self._frame)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.name}>"

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        return self is other or (
            self._colors == other._colors
            and self._matrix.equals(other._matrix)
            and self._frame.vertices == other._frame.vertices
            and self._button_frame.vertices == other._button_frame.vertices
        )

    def __hash__(self) -> int:
        some_entries = self._matrix.indices[:64].tolist()
        return hash((self._colors, len(self), len(self._matrix.indices), *some_entries))

    @property
    @abstractmethod
    def name(self) -> str:
        """The puzzle in a few words."""

    @property
    def colors(self) -> int:
        """How many colours a lamp steps through."""
        return self._colors

    @property
    def goal(self) -> Vector:
        """The state that wins wherever no other is given: all off, or a preset's own."""
        return self._own_goal.copy()

    # Playing

    def state(self, lamps: VectorLike, *, what: str = "the state") -> Vector:
        """Check a state. `what` names it in an error.

        Returns:
            A new array with the colour of each lamp.

        Raises:
            InputError: If it has the wrong length, or a colour that the puzzle lacks.
        """
        if isinstance(lamps, str):
            raise InputError(f"{what} is text: turn it into a vector with parse_state")
        vector = as_vector(self._frame, lamps, what, self._lamp_unit)
        if vector.view(np.uint64).max() >= self._colors:  # unsigned, a negative entry is huge
            raise self._no_colour(vector, what)
        return vector

    def press_vector(self, presses: VectorLike) -> Vector:
        """Check a press vector. A negative count takes presses back.

        Returns:
            A new array with each button's presses, modulo the number of colours.

        Raises:
            InputError: If it has the wrong length, or a count that is no whole number.
        """
        counts = as_vector(self._button_frame, presses, "the press vector", self._button_unit)
        return counts % self._colors

    def apply(self, state: VectorLike, presses: VectorLike) -> Vector:
        """Press each button so many times. A negative count takes presses back.

        Either argument may be an N×n array, with a row for each of N games.

        Returns:
            The new state, or an array with a row for each game.

        Raises:
            InputError: If both are arrays, with different numbers of rows.
        """
        colors, buttons = self._colors, self._button_frame
        if is_batch(buttons, presses):
            change = self._changes_by(as_rows(buttons, presses, "the press vectors"))
        else:
            change = self._change_by(self.press_vector(presses))
        before = self._states(state) if is_batch(self._frame, state) else self.state(state)
        if before.ndim == change.ndim == 1:
            return np.asarray((before + change) % colors)
        if before.ndim == change.ndim and len(before) != len(change):
            raise InputError(
                f"the states have {len(before):,} rows, but the presses have {len(change):,}"
            )
        return subtract(before, subtract(np.zeros(1), change, colors), colors).astype(np.int64)

    def deal(
        self,
        *,
        goal: VectorLike | None = None,
        presses: int | None = None,
        seed: int | None = None,
        timeout: float | None = DEAL_SECONDS,
    ) -> Vector:
        """Draw a random state from which `goal` can be reached.

        Returns:
            Any such state, each equally likely. With `presses`, one whose shortest solution has
            exactly that many; finding it is a search, and not all are equally likely.

        Raises:
            InputError: If no state needs so many presses.
            LimitExceeded: If none is found within `timeout` seconds.
        """
        budget, random = Budget(timeout), _generator(seed)
        if presses is None:
            solution = random.integers(self._colors, size=len(self._button_frame))
        else:
            solution = self._shortest_solutions.draw(presses, random, budget)
        return self.apply(self._goal(goal), -solution)

    # Section 2: the invariant

    def invariant(self, state: VectorLike) -> tuple[int, ...] | NDArray[np.int64]:
        """Theorem 4: Jx is equal for two states if and only if one reaches the other.

        Returns:
            Jx as a tuple. For an N×n array of states, an array with a row for each.
        """
        if is_batch(self._frame, state):
            return self._system.invariants(self._states(state))
        return tuple(self._system.invariant(self.state(state)).tolist())

    @property
    def invariant_matrix(self) -> NDArray[np.int64]:
        """J, whose rows generate the vectors y with y·M = 0 modulo the colours."""
        return self._system.left_kernel.as_integers()

    def equivalent(self, first: VectorLike, second: VectorLike) -> bool:
        """Definition 1: two states are equivalent if presses lead from one to the other.

        Returns:
            Whether these two are.
        """
        return not self._system.invariant(self._change(first, self._goal(second))).any()

    @property
    def class_count(self) -> int:
        """How many classes the states fall into."""
        return group_size(self._system.left_orders)

    @property
    def nullity(self) -> int | None:
        """The dimension of M's kernel, or None unless the number of colours is prime."""
        return len(self._system.orders) if is_prime(self._colors) else None

    # Solving

    def solve(
        self,
        start: VectorLike,
        goal: VectorLike | None = None,
        *,
        minimal: bool = False,
        costs: Any = None,
        lit_only: bool = False,
        timeout: float | None = None,
        executor: Executor | None = None,
    ) -> Solution:
        """Find presses that turn `start` into `goal`.

        Args:
            start: The state to solve.
            goal: The state that wins. By default it is the puzzle's own `goal`.
            minimal: Search for the fewest presses (section 5), which is NP-hard.
            costs: Search for the cheapest presses instead. This is a number, 0 or more, for each
                button, or a mapping in which a button that is left out costs 1.
            lit_only: Press only buttons whose own lamp is lit. This needs a graph and two colours.
            timeout: The seconds after which the search ends with the best that it has found.
            executor: Shares the search out.

        Returns:
            A `Solution`, whose `optimal` says whether it is proved the best. With `costs` it is a
            `CheapestSolution`, and with `lit_only` a `LitOnlySolution`, which has the order.

        Raises:
            Unsolvable: If there are no such presses. It holds the proof, which is all zeros if
                only `lit_only` rules them out.
            LimitExceeded: If the time is up before any lit-only sequence is found.
        """
        budget, goal = Budget(timeout, executor=executor), self._goal(goal)
        change = self._change(start, goal)
        found: Solution
        if lit_only:
            from ._lit_only import lit_only_solution

            if costs is not None or self._button_frame is not self._frame:
                raise InputError("lit-only play needs a lamp at each button, and takes no costs")
            found = lit_only_solution(self, change, goal, minimal, budget)
        elif minimal or costs is not None:
            from ._best_presses import best_solution

            found = best_solution(self, change, costs, budget)
        else:
            found = self._any_solution(change)
        return found._drawn(self, change, goal)

    def solve_many(
        self,
        states: Any,
        goal: VectorLike | None = None,
        *,
        minimal: bool = False,
        timeout: float | None = None,
    ) -> SolvedStates:
        """Solve each row of an N×n array, far faster than `solve` does in a loop.

        `goal`, `minimal` and `timeout` are as for `solve`, and the time is that of all the rows.

        Returns:
            Arrays with an entry or a row for each state. An unsolvable state raises nothing.

        >>> found = model.load_puzzle("cycle:3").solve_many([[1, 1, 1], [1, 0, 0]], minimal=True)
        >>> found.solvable, found.counts
        (array([ True, False]), array([ 1, -1]))
        """
        budget, system = Budget(timeout), self._system
        changes = subtract(self._goal(goal), self._states(states), self._colors)
        presses, solvable = system.solve_each(changes)
        optimal = solvable & (not system.orders)
        if minimal and system.orders:
            from ._best_presses import shorten_each

            some = slice(None) if solvable.all() else solvable
            presses[some], optimal[some] = shorten_each(self, presses[some], budget)
        presses = presses.astype(np.int64, order="C")
        counts = np.where(solvable, np.einsum("ij->i", presses), -1)
        return SolvedStates(solvable, presses, counts, optimal | (counts == 0))

    def solutions(self, start: VectorLike, goal: VectorLike | None = None) -> Solutions:
        """Describe all the press vectors that turn `start` into `goal`.

        Returns:
            A collection that counts them without listing any. It is false if there are none.
        """
        from ._solutions import Solutions

        return Solutions(self, self._given, self._system, self._change(start, self._goal(goal)))

    def closest(
        self,
        start: VectorLike,
        goal: VectorLike | None = None,
        *,
        timeout: float | None = None,
        executor: Executor | None = None,
    ) -> Closest:
        """Section 5: find presses that leave the fewest lamps unlike `goal`. This is NP-hard.

        Returns:
            The presses and the state that they reach. After `timeout` seconds they are the best
            found, with `optimal` false.

        >>> model.load_puzzle("grid:5x5").closest({0}).wrong_count
        1
        """
        from ._best_presses import closest_presses

        budget, goal = Budget(timeout, executor=executor), self._goal(goal)
        change = self._change(start, goal)
        return closest_presses(self, change, goal, budget)._drawn(self, change, goal)

    # The hardest states

    def hardest(self, goal: VectorLike | None = None, *, timeout: float | None = None) -> Hardest:
        """Find a state that needs the most presses to reach `goal`: God's number, with a witness.

        Returns:
            The state, and its presses. After `timeout` seconds it is the hardest found, with a true
            upper bound and `optimal` false. With no timeout that happens after five minutes, or
            sooner if no method could prove it.

        >>> model.load_puzzle("grid:5x5").hardest().count
        15
        """
        budget, goal = Budget(timeout), self._goal(goal)
        presses, most = self._shortest_solutions.longest(budget)
        count, state = int(presses.sum()), self.apply(goal, -presses)
        found = Hardest(state, count, most, count == most, presses)
        return found._drawn(self, self._change(state, goal), goal)

    def distribution(
        self,
        *,
        up_to_symmetry: bool = False,
        goal: VectorLike | None = None,
        timeout: float | None = None,
    ) -> list[int]:
        """Count the solvable states by their fewest presses.

        With `up_to_symmetry`, states count once if a symmetry that keeps `goal` makes them alike.

        Returns:
            How many need 0, 1, 2, ... presses, up to the hardest.

        Raises:
            LimitExceeded: At once if that is out of reach, or else after `timeout` seconds.

        >>> model.load_puzzle("cycle:6").distribution()
        [1, 6, 7, 2]
        >>> model.load_puzzle("cycle:6").distribution(up_to_symmetry=True)
        [1, 1, 3, 1]
        """
        from ..linear.hardest._distribution import check_reach, leader_counts

        budget = Budget(timeout)
        check_reach(len(self._button_frame), self._colors)
        with budget.enforced():
            if up_to_symmetry:
                from ._state_orbits import orbit_distribution

                return orbit_distribution(self, self._goal(goal), budget)
            return leader_counts(self._system.kernel, budget)

    def _symmetries(self, keeping: Vector, budget: Budget) -> Automorphisms:
        raise InputError("symmetries need a graph, which a switchboard is not")

    def _picture(self, start: Vector, goal: Vector, presses: Vector) -> str | None:
        """The SVG that a notebook shows for an answer, if there is one."""
        return None

    def _goal(self, goal: VectorLike | None) -> Vector:
        return self._own_goal if goal is None else self.state(goal, what="the goal")

    def _states(self, states: Any) -> NDArray[Any]:
        """Checked rows of any integer type, which may be the caller's own array."""
        rows = as_rows(self._frame, states, "the states")
        limit = min(self._colors, 1 << 8 * rows.itemsize - (rows.dtype.kind == "i"))
        if int(rows.view(f"u{rows.itemsize}").max(initial=0)) >= limit:
            row = int(((rows < 0) | (rows >= self._colors)).any(axis=1).argmax())
            raise self._no_colour(rows[row], f"row {row} of the states")
        return rows

    def _no_colour(self, lamps: NDArray[Any], what: str) -> InputError:
        wrong = int(((lamps < 0) | (lamps >= self._colors)).argmax())
        return InputError(
            f"{what} has {lamps[wrong]} at vertex {self._frame.vertices[wrong]!r}, "
            f"but the colours are 0 to {self._colors - 1}"
        )

    def _change(self, start: VectorLike, goal: Vector) -> Vector:
        """What the presses must add to reach a goal, which has been checked."""
        change = self.state(start, what="the start")
        np.subtract(self._colors, change, out=change)
        change += goal
        reduce_sum(change, self._colors)
        return change

    def _change_by(self, presses: Vector) -> Vector:
        """What these presses, which are residues, add to a state."""
        return multiply(self._given, presses, self._colors)[: len(self)]

    def _changes_by(self, presses: NDArray[Any]) -> NDArray[Any]:
        """What each row of presses adds to a state."""
        counts = residues(presses, self._colors)
        if len(self._matrix) <= min(MAX_TABULATED, 8 * len(counts)):
            return self._press_map(counts)
        changes = np.empty((len(counts), len(self)), counts.dtype)
        for change, row in zip(changes, counts, strict=True):
            change[:] = self._change_by(row.astype(np.int64))
        return changes

    def _any_solution(self, change: Vector) -> Solution:
        presses = self._system.solve(change)
        if presses is None:
            raise Unsolvable(self._system.certificate(change))
        count = int(presses.sum())
        bound = self._counting_bound(change) if self._system.orders else count
        return Solution(presses, count == bound, bound)

    def _counting_bound(self, change: Vector) -> int:
        """Presses that any solution needs, since one press can only advance so many lamps."""
        if not isinstance(self._given, SparseMatrix) or self._given.values is not None:
            return int(change.any())
        return max(int(change.max()), -(-int(change.sum()) // self._reach))

    @cached_property
    def _own_goal(self) -> Vector:
        return usual_rules(self._frame).goal_state(len(self))

    @cached_property
    def _reach(self) -> int:
        return max(1, int(np.diff(self._effects.indptr).max()))

    @cached_property
    def _matrix(self) -> SparseMatrix:
        return as_sparse(self._given)

    @cached_property
    def _effects(self) -> SparseMatrix:
        """The transpose of M: row j holds the lamps that button j advances."""
        return self._matrix.transposed()

    @cached_property
    def _press_map(self) -> LinearMap:
        return LinearMap(
            self._effects.dense()[: len(self._button_frame), : len(self)], self._colors
        )

    @cached_property
    def _system(self) -> System:
        """M, factorised on first use."""
        return System(self._given, self._colors, (len(self), len(self._button_frame)))

    @cached_property
    def _shortest_solutions(self) -> ShortestSolutions:
        from ._deals import ShortestSolutions

        return ShortestSolutions(self._system, self._effects, self.name)


def require_any_puzzle(puzzle: object) -> None:
    """Refuse whatever is not a puzzle."""
    if not isinstance(puzzle, LinearPuzzle):
        raise wrong_type(
            "the puzzle", "a LightsOut or a Switchboard", puzzle, "make one with load_puzzle"
        )


def _generator(seed: int | None) -> np.random.Generator:
    try:
        return np.random.default_rng(seed)
    except (TypeError, ValueError):
        raise InputError(f"the seed must be a whole number, 0 or more, not {seed!r}") from None
