"""The fewest, the cheapest or the closest presses: the buttons' costs, and which search runs.

A search works from the kernel, but a tree's kernel is huge, so dynamic programming along the graph
itself goes first wherever the graph is narrow enough.
"""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .._budget import Budget, OutOfTime
from .._errors import InputError
from ..graphs._graph import Graph
from ..graphs._vectors import Vector, by_label
from ..linear._sparse import SparseMatrix
from ..linear.lightest._fewest_presses import cheapest, lightest, lightest_of_each
from ..linear.lightest._narrow_graphs import cheapest_on_narrow_graph
from ._answers import CheapestSolution, Closest, Solution

if TYPE_CHECKING:
    from ._linear_puzzle import LinearPuzzle

_LARGE = 20_000  # vertices, of a graph that may be solved without being factorised
_LEAFY = 16  # one vertex in so many is a leaf, in a graph whose kernel is likely to be huge
_LARGE_KERNEL = 512  # generators, from which the compiled dynamic programming is worth loading
_LARGE_KERNEL_WITH_COSTS = 24
_FRUGAL_BYTES, _AMPLE_BYTES = 2**12, 2**14  # of its tables, for each vertex
_MAX_TOTAL_COST = 2**53  # up to which floats hold whole numbers exactly


def best_solution(puzzle: LinearPuzzle, change: Vector, given: Any, budget: Budget) -> Solution:
    """The solution of least cost, or with no costs `given` of fewest presses."""
    costs = None if given is None else as_costs(puzzle._button_frame, given, puzzle.colors)
    is_leafy = len(puzzle) >= _LARGE and _is_leafy(puzzle._given)
    if is_leafy and (found := _along_the_graph(puzzle, change, costs, budget, _FRUGAL_BYTES)):
        return found
    plain, system = puzzle._any_solution(change), puzzle._system
    if not system.orders or (plain.optimal and costs is None):
        return _answer(plain.presses, costs)
    if len(system.orders) >= (_LARGE_KERNEL if costs is None else _LARGE_KERNEL_WITH_COSTS):
        # A kernel this large is mostly twins, which the search sets aside in little memory.
        room = _FRUGAL_BYTES if 2 * len(system.orders) > system.columns else _AMPLE_BYTES
        if found := _along_the_graph(puzzle, change, costs, budget, room):
            return found
    with suppress(OutOfTime), budget.enforced():
        if costs is None:
            bound = plain.lower_bound
            return Solution(*lightest(plain.presses, system.kernel, budget, known_bound=bound))
        presses, is_proved, least = cheapest(plain.presses, system.kernel, costs, budget)
        return _answer(presses, costs, None if is_proved else least)
    return _answer(plain.presses, costs, plain.lower_bound * (1 if costs is None else costs.min()))


def shorten_each(
    puzzle: LinearPuzzle, presses: NDArray[Any], budget: Budget
) -> tuple[NDArray[Any], NDArray[np.bool_]]:
    """For each row, the fewest presses that have its effect, and whether that is proved."""
    proved = np.zeros(len(presses), np.bool_)
    with suppress(OutOfTime), budget.enforced():
        if together := lightest_of_each(presses, puzzle._system.kernel, budget):
            return together
        presses = presses.copy()
        for row, given in enumerate(presses):
            budget.report("Finding the fewest presses", row, len(presses))
            found = best_solution(puzzle, puzzle._change_by(given.astype(np.int64)), None, budget)
            presses[row], proved[row] = found.presses, found.optimal
    return presses, proved


def closest_presses(puzzle: LinearPuzzle, change: Vector, goal: Vector, budget: Budget) -> Closest:
    """The presses that leave the least of `change` missing, and so come nearest to `goal`."""
    from ..linear.lightest._closest import fewest_wrong_lamps

    system, colors = puzzle._system, puzzle.colors
    presses = system.nearly_solve(change)
    missing = (change - puzzle._change_by(presses)) % colors
    if bound := int(missing.any()):
        first, missing = missing, min(missing, change, key=np.count_nonzero)
        if np.count_nonzero(missing) > 1:
            with suppress(OutOfTime), budget.enforced():
                missing, bound = fewest_wrong_lamps(system, puzzle._effects, missing, budget)
        if missing is not first:
            presses = system.nearly_solve((change - missing) % colors)
    wrong = int(np.count_nonzero(missing))
    return Closest(presses, (goal - missing) % colors, wrong, wrong == bound, bound)


def _is_leafy(matrix: object) -> bool:
    if not isinstance(matrix, SparseMatrix):
        return False
    return int((np.diff(matrix.indptr) <= 2).sum()) * _LEAFY >= len(matrix)


def _along_the_graph(
    puzzle: LinearPuzzle, change: Vector, costs: NDArray[Any] | None, budget: Budget, room: int
) -> Solution | None:
    size, buttons = len(puzzle._matrix), len(puzzle._button_frame)
    target = np.pad(change, (0, size - len(change)))
    each = np.ones(size) if costs is None else np.pad(costs, (0, size - buttons))
    with suppress(OutOfTime), budget.enforced():
        presses = cheapest_on_narrow_graph(puzzle._matrix, puzzle.colors, target, each, room)
        return None if presses is None else _answer(presses[:buttons], costs)
    return None


def _answer(presses: Vector, costs: NDArray[Any] | None, bound: float | None = None) -> Solution:
    """With no `bound`, the presses are proved the best."""
    cost = int(presses.sum()) if costs is None else (presses @ costs).item()
    least = cost if bound is None else min(cost, type(cost)(bound))
    if costs is None:
        return Solution(presses, least == cost, least)
    return CheapestSolution(presses, least == cost, least, cost)


def as_costs(buttons: Graph, given: Any, colors: int) -> NDArray[Any]:
    """A cost for each button: integers if all are whole, and else floats."""
    values = by_label(buttons, given, "the costs")
    if isinstance(values, Mapping):
        named = {buttons.index(button): cost for button, cost in values.items()}
        values = [named.get(place, 1) for place in range(len(buttons))]
    try:
        costs = np.asarray(values)
        costs = costs.astype(np.float64, casting="unsafe" if costs.dtype == object else "same_kind")
    except (TypeError, ValueError, OverflowError):
        raise InputError("the costs must be numbers, one for each button") from None
    if costs.shape not in ((len(buttons),), buttons.shape):
        found = f"{len(costs):,} costs" if costs.ndim == 1 else f"costs of shape {costs.shape}"
        raise InputError(f"there are {found}, but {len(buttons):,} buttons")
    costs = costs.ravel()
    for place in np.flatnonzero(~(costs >= 0) | np.isinf(costs))[:1]:
        raise InputError(
            f"button {buttons.vertices[place]!r} costs {costs[place]:g}, "
            "but a cost must be a finite number, 0 or more"
        )
    if costs.sum() * (colors - 1) >= _MAX_TOTAL_COST:
        raise InputError("the costs of all the presses add up to 2^53 or more: use a larger unit")
    return costs if (costs % 1).any() else costs.astype(np.int64)
