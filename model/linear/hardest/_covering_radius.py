"""The covering radius of a kernel: the weight of its heaviest coset leader, or God's number.

This module chooses which methods work on each independent part, and gives them turns.
"""

import heapq
import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from typing import NamedTuple

import numpy as np

from ..._budget import Budget, OutOfTime
from ..._progress import report
from .._coset import Array
from .._span import Span
from ..lightest._independent_parts import leader_parts
from ._leaders import Bounds, Bunches, Steps, mean_bound, table_seconds, tabulate
from ._local_search import grow, suits_tabu_search, tabu_search
from ._upper_bounds import LINK_SIZE, branch_and_bound, chain_bounds, suits_integer_program

_QUICK_SECONDS = 0.05  # a table that takes no longer is made at once
_HEAD_START = 0.02  # of the local search, which often ends the search before numba is loaded
_TABLE_DELAY = 1 / 8  # of a long table's time, for which each other method is tried first
_PROOF_PRIORITY = 4  # a method that can prove gets so many times the local search's time
_PATIENCE = 15  # seconds for each method, on a part that none can prove, if there is no timeout
_LONGEST = 300  # seconds for the whole search if there is no timeout, since a proof may take years


class _Turn(NamedTuple):
    """A method at work on a part. The one that has `spent` the least goes next, until it `ends`."""

    spent: float
    order: int
    ends: float
    steps: Steps
    bounds: Bounds


def heavier_leaders(
    kernel: Span,
    budget: Budget,
    random: np.random.Generator,
    *,
    first: Array | None = None,
    enough: float = math.inf,
) -> Iterator[tuple[Array, int]]:
    """Ever better pairs of a leader and the weight that none passes.

    They end once the two meet, the time is up, or the methods give up.

    Args:
        kernel: The group whose cosets these are.
        budget: For the time.
        random: Other seeds give other leaders.
        first: A vector whose coset is worth trying first, where few cosets can be tried.
        enough: A weight at which the caller will stop. Any leader that has it may then come first.
    """
    leader = np.where(kernel.steps < kernel.modulus, 0, kernel.modulus - 1)
    yield leader.copy(), mean_bound(kernel.steps, kernel.modulus)
    patience = math.inf
    if budget.seconds_left == math.inf:
        budget, patience = budget.share(1, at_most=_LONGEST), _PATIENCE
    with suppress(OutOfTime):
        free, parts = leader_parts(kernel, budget)
        leader[free] = kernel.modulus - 1
        is_alone = sum(len(part.columns) for part in parts) == 1
        enough = enough - int(leader.sum()) if is_alone else math.inf
        searches = [Bounds(part.group, random, enough) for part in parts]
        turns: list[_Turn] = []
        for (columns, _), bounds in zip(parts, searches, strict=True):
            guess = None if first is None else first[columns[0]]
            for spent, ends, steps in _methods(bounds, guess, budget, patience):
                heapq.heappush(turns, _Turn(spent, len(turns), ends, steps, bounds))
        while True:
            gap = 0
            for (columns, _), bounds in zip(parts, searches, strict=True):
                leader[columns] = bounds.leader
                gap += len(columns) * (bounds.most - bounds.weight)
            weight = int(leader.sum())
            yield leader.copy(), weight + gap
            task = f"The hardest state needs {weight:,} to {weight + gap:,} presses. Steps"
            if not _improve(turns, budget, task):
                return


def _improve(turns: list[_Turn], budget: Budget, task: str) -> bool:
    """Give the methods their turns until some part's bounds come closer. False if none do."""
    for done in count(1):
        if not turns or not budget.seconds_left:
            break
        turn = heapq.heappop(turns)
        bounds = turn.bounds
        if bounds.proved or turn.spent > turn.ends:
            continue
        report(task, done)
        before = bounds.weight, bounds.most
        if (seconds := next(turn.steps, None)) is not None:
            heapq.heappush(turns, turn._replace(spent=turn.spent + seconds))
        if before != (bounds.weight, bounds.most):
            return True
    return False


def _methods(
    bounds: Bounds, first: Array | None, budget: Budget, patience: float
) -> Iterator[tuple[float, float, Steps]]:
    """Each method that suits a part, with the time at which it starts and that at which it ends.

    Unless one of them can prove, each ends after `patience` seconds.
    """
    if not budget.seconds_left:
        return
    if (seconds := table_seconds(bounds.group)) <= _QUICK_SECONDS:
        sum(tabulate(bounds))
        return
    bunches = Bunches(bounds.group)
    can_prove = seconds < budget.seconds_left
    if can_prove:  # half a table is of no use, so it keeps its turn
        yield seconds * _TABLE_DELAY, math.inf, (0 for _ in tabulate(bounds))
    if suits_integer_program(bunches):
        can_prove = True
        yield _HEAD_START, math.inf, branch_and_bound(bounds, bunches)
    ends = math.inf if can_prove else patience
    can_list = suits_tabu_search(bunches)
    search = tabu_search(bounds, bunches) if can_list else grow(bounds, bunches, budget, first)
    yield 0, ends, (spent * _PROOF_PRIORITY for spent in search) if can_prove else search
    if bounds.group.size > LINK_SIZE:
        yield _HEAD_START, ends, chain_bounds(bounds)
