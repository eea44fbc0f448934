"""Everything that `lights-out analyze` finds out about a puzzle."""

from __future__ import annotations

import warnings
from dataclasses import asdict
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from .._budget import Budget
from .._errors import InputError, InputWarning, LimitExceeded
from ..graphs._symmetry import automorphisms
from ..graphs._vectors import Vector, VectorLike
from ._answers import as_powers
from ._lights_out import LightsOut
from ._linear_puzzle import LinearPuzzle, require_any_puzzle
from ._load import start_and_goal
from ._special_sets import KINDS, lightest_self_reproducing_set
from ._special_sets import special_sets as sets_of_kind

if TYPE_CHECKING:
    from concurrent.futures import Executor

_SMALL = 100  # vertices: up to here, the three main parts are given unasked
_FEW = 2_000  # solutions or symmetries, that are quick to walk through
_UNASKED_SECONDS = 10  # for the symmetries, which even a small graph can make hard to find


def analyze(
    puzzle: LinearPuzzle,
    start: str | VectorLike | None = None,
    goal: str | VectorLike | None = None,
    *,
    invariant: bool = False,
    special_sets: bool = False,
    symmetries: bool = False,
    lightest: bool = False,
    hardest: bool = False,
    distribution: bool = False,
    up_to_symmetry: bool = False,
    timeout: float | None = None,
    executor: Executor | None = None,
) -> dict[str, Any]:
    """Count a puzzle's classes and solutions, and add the parts that are asked for.

    Args:
        puzzle: A `LightsOut`, or a `Switchboard`, which has no special sets or symmetries.
        start: As for `start_and_goal`.
        goal: Likewise.
        invariant: Add the invariant. If no part is named, a puzzle of up to 100 vertices gets
            this and the next two.
        special_sets: Add the number of each kind, and an example.
        symmetries: Add their number, and that of the solutions up to symmetry. Past a limit, those
            are None, with an InputWarning.
        lightest: Add the lightest self-reproducing set.
        hardest: Add a state that needs the most presses.
        distribution: Add how many states need each number of presses.
        up_to_symmetry: In that distribution, count symmetric states once.
        timeout: The seconds that the searches may take together.
        executor: Shares the search for the lightest set out.

    Returns:
        What `lights-out analyze --json` prints, with arrays for vectors.

    Raises:
        InputError: For a part that the puzzle cannot have.
        LimitExceeded: If the distribution is out of reach, or out of time.

    >>> model.analyze(model.load_puzzle("grid:5x5"))["classes"]
    '2^2'
    """
    require_any_puzzle(puzzle)
    budget = Budget(timeout, executor=executor)
    start, goal = start_and_goal(puzzle, start, goal)
    if up_to_symmetry and not distribution:
        raise InputError("--up-to-symmetry needs --distribution")
    if not isinstance(puzzle, LightsOut) and (special_sets or symmetries or lightest):
        raise InputError("special sets and symmetries need a graph, which a switchboard is not")
    asked = any([invariant, special_sets, symmetries, lightest, hardest, distribution])
    unasked = not asked and len(puzzle) <= _SMALL
    parts: dict[str, Any] = {}
    if distribution:  # first, since it may refuse
        left = budget.seconds_left
        counted = puzzle.distribution(up_to_symmetry=up_to_symmetry, goal=goal, timeout=left)
        parts["distribution"] = list(map(_digits, counted))
    if invariant or unasked:
        parts["invariant"] = {
            "matrix": puzzle.invariant_matrix,
            "start": puzzle.invariant(start),
            "goal": puzzle.invariant(goal),
        }
    solvable = puzzle.equivalent(start, goal)
    solutions = as_powers(puzzle._system.orders, puzzle.colors) if solvable else "0"
    classes = as_powers(puzzle._system.left_orders, puzzle.colors)
    result = _size(puzzle) | {"classes": classes, "nullity": puzzle.nullity}
    result |= {"colors": puzzle.colors, "solutions": solutions}
    if isinstance(puzzle, LightsOut):
        if asked or unasked:
            parts["vertices"] = puzzle.vertices
        if special_sets or unasked:
            parts["special_sets"] = {kind: _special(puzzle, kind) for kind in KINDS}
        if symmetries or unasked:
            turn = budget.share(1 / (1 + lightest + hardest))
            if unasked and timeout is None:
                turn = Budget(_UNASKED_SECONDS)
            parts["symmetries"] = _symmetries(puzzle, start, goal, turn, unasked=unasked)
        if lightest:
            left = budget.seconds_left / (1 + hardest)
            found = lightest_self_reproducing_set(puzzle, timeout=left, executor=executor)
            parts["lightest"] = found and asdict(found) | {"count": found.count}
    if hardest:
        parts["hardest"] = asdict(puzzle.hardest(goal, timeout=budget.seconds_left))
    return result | parts


def _size(puzzle: LinearPuzzle) -> dict[str, Any]:
    if not isinstance(puzzle, LightsOut):
        return {"buttons": puzzle._button_frame.vertices, "lamps": puzzle._frame.vertices}
    graph = puzzle.graph
    return {"vertex_count": len(graph), "edge_count": graph.edge_count, "directed": graph.directed}


def _special(puzzle: LightsOut, kind: str) -> dict[str, Any]:
    sets = sets_of_kind(puzzle, kind)
    return {"count": sets._count_as_powers, "example": sets.nonzero}


def _symmetries(
    puzzle: LightsOut, start: Vector, goal: Vector, budget: Budget, *, unasked: bool
) -> dict[str, Any]:
    """What is past a limit stays None, so that the rest of the analysis is still given."""
    found: dict[str, Any] = dict.fromkeys(["count", "generators", "solutions"])
    solutions = puzzle.solutions(start, goal)
    try:
        group = automorphisms(puzzle.graph, timeout=budget.seconds_left)
        found.update(count=_digits(group.order), generators=group.generators)
        if not unasked or min(solutions.count, group.order) <= _FEW:
            orbits = solutions.count_up_to_symmetry(timeout=budget.seconds_left)
            found["solutions"] = _digits(orbits)
    except LimitExceeded as limit:
        warnings.warn(str(limit), InputWarning, stacklevel=3)
    return found


def _digits(number: int) -> str:
    """`str` refuses a number past 4,300 digits, which a star's symmetries soon are."""
    return f"{Decimal(number):f}"
