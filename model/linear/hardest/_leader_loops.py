"""Branch and bound on the dual simplex method, compiled; and the loop that counts leaders.

The program is `rows @ z >= floors` for n unknowns. Row j is the lower limit of z[j], row n + j its
upper limit, and the last unknown is the one to make large. A *corner* is where n rows are `tight`.
Moving along `edges[:, i]` loosens tight row i by 1, and keeps the others tight.

Floating point only guides the search. A branch is cut only by `_refutes`, which adds up multiples
of the program's own integer rows, so an error in the simplex method can cost time but not truth.
"""

import numpy as np

from ..._jit import kernel
from .._coset import Array

PAUSED, FOUND, EXHAUSTED = range(3)

_TOLERANCE = 1e-7
_SMALLEST_PIVOT = 1e-6
_MARGIN = 1e-9  # of a refutation, as a share of its terms: far above their rounding errors
_PIVOTS_AN_UNKNOWN = 20  # at one node, after which it is branched on as it stands

_TILE = 2048  # inner sums that are weighed together, which keeps them in the first-level cache


@kernel
def search(
    rows: Array, columns: Array, floors: Array, objective: Array, tight: Array, edges: Array,
    path: Array, depth: int, history: Array, pivots: int,
) -> tuple[int, int, int]:  # fmt: skip
    """Search on for about so many `pivots`. Returns the outcome, the depth and the pivots made.

    `columns` is the transpose of `rows`. A branch raises the floor of one limit, and a row of
    `path` holds that limit, its earlier floor, and whether this is the second branch. For each
    limit, `history` has the sum of what raising it has cost the objective per unit, and how often
    it was raised. After FOUND, the lower limits are a solution.
    """
    size, done = len(tight), 0
    point, slack = np.empty(size), np.empty(len(rows))
    raised, distance, before = -1, 1.0, 0.0  # the branch just taken, for the history
    while done < pivots:
        refuted, spent = _relax(rows, columns, floors, objective, tight, edges, point, slack)
        done += spent + 1
        if raised >= 0:
            history[0, raised] += (before - point[size - 1]) / distance
            history[1, raised] += 1
        unknown = -1 if refuted else _choose(floors, point, history)
        if unknown >= 0:
            lowest, highest = floors[unknown], -floors[size + unknown]
            cut = np.floor(point[unknown] + _TOLERANCE)
            cut = min(cut, highest - 1) if cut >= lowest else lowest  # even if it is NaN
            raised = unknown if point[unknown] - cut > 0.5 else size + unknown
            path[depth, 0], path[depth, 1], path[depth, 2] = raised, floors[raised], False
            floors[raised] = cut + 1 if raised < size else -cut
            distance, before = max(abs(abs(floors[raised]) - point[unknown]), 0.01), point[size - 1]
            depth += 1
        elif not refuted and _holds(rows, floors):
            return FOUND, depth, done
        else:
            raised, depth = -1, _backtrack(floors, path, depth, size)
            if not depth:
                return EXHAUSTED, depth, done
    return PAUSED, depth, done


@kernel
def _backtrack(floors: Array, path: Array, depth: int, size: int) -> int:
    """Take the deepest second branch that is left. Returns its depth, or 0 if there is none."""
    while depth:
        limit, earlier_floor, is_second = path[depth - 1]
        floor, floors[limit] = floors[limit], earlier_floor
        if not is_second:
            other = (limit + size) % (2 * size)
            path[depth - 1, 0], path[depth - 1, 1], path[depth - 1, 2] = other, floors[other], True
            floors[other] = 1 - floor
            break
        depth -= 1
    return depth


@kernel
def _choose(floors: Array, point: Array, history: Array) -> int:
    """The open unknown for which the history predicts the most loss on both branches, or -1."""
    size, best, highest = len(point), -1, -1.0
    for unknown in range(size - 1):
        if floors[unknown] < -floors[size + unknown]:
            part = point[unknown] - np.floor(point[unknown])
            up = history[0, unknown] / history[1, unknown] * (1 - part)
            down = history[0, size + unknown] / history[1, size + unknown] * part
            score = max(up, 0) * max(down, 0) + 1e-9 * part * (1 - part)
            if best < 0 or score > highest:
                best, highest = unknown, score
    return best


@kernel
def _holds(rows: Array, floors: Array) -> bool:
    """Whether the unknowns' lower limits meet every row. Floats hold these integers exactly."""
    for row in range(len(rows)):
        total = _dot(rows[row], floors[: rows.shape[1]])
        if total < floors[row]:
            return False
    return True


@kernel
def _relax(
    rows: Array, columns: Array, floors: Array, objective: Array, tight: Array, edges: Array,
    point: Array, slack: Array,
) -> tuple[bool, int]:  # fmt: skip
    """Move to the best corner in real numbers. Returns whether there is none, and the pivots."""
    size = len(tight)
    rates, costs, edge, tight_floors = np.empty(size), np.empty(size), np.empty(size), floors[tight]
    for unknown in range(size):
        point[unknown] = _dot(tight_floors, edges[unknown])
    _combine(costs, objective, edges)
    costs = np.maximum(0.0, -costs)
    for done in range(_PIVOTS_AN_UNKNOWN * size):
        broken = size - 1  # the target comes first, since missing it ends the node
        if point[broken] > floors[broken] - 1e-3:
            for row in range(len(rows)):
                slack[row] = -floors[row]
            for unknown in range(size):
                _add(slack, point[unknown], columns[unknown])
            broken = int(slack.argmin())
            if slack[broken] > -_TOLERANCE:
                return False, done
        _combine(rates, rows[broken], edges)
        leaving, cheapest = -1, np.inf
        for at in range(size):
            if rates[at] > _SMALLEST_PIVOT and costs[at] < cheapest * rates[at]:
                leaving, cheapest = at, costs[at] / rates[at]
        if (leaving < 0 or broken == size - 1) and _refutes(rows, floors, tight, rates, broken):
            return True, done
        if leaving < 0:
            return False, done
        for unknown in range(size):
            edge[unknown] = edges[unknown, leaving] / rates[leaving]
            _add(edges[unknown], -edge[unknown], rates)
            edges[unknown, leaving] = edge[unknown]
        _add(point, floors[broken] - _dot(rows[broken], point), edge)
        for at in range(size):
            costs[at] = max(0.0, costs[at] - cheapest * rates[at])
        tight[leaving], costs[leaving] = broken, cheapest
    return False, _PIVOTS_AN_UNKNOWN * size


@kernel
def _refutes(rows: Array, floors: Array, tight: Array, rates: Array, broken: int) -> bool:
    """Farkas's lemma: a sum of rows, with factors of 0 or more, that no point in the box meets."""
    size = len(tight)
    total, floor, scale = rows[broken].copy(), floors[broken], 1.0
    for at in range(size):
        if rates[at] < 0:
            _add(total, -rates[at], rows[tight[at]])
            floor -= rates[at] * floors[tight[at]]
            scale -= rates[at]
    most, reach = 0.0, 1.0
    for unknown in range(size):
        lowest, highest = floors[unknown], -floors[size + unknown]
        most += total[unknown] * (highest if total[unknown] > 0 else lowest)
        reach += highest
    return bool(most < floor - _MARGIN * scale * reach)


@kernel
def _add(target: Array, factor: float, source: Array) -> None:
    for at in range(len(target)):
        target[at] += factor * source[at]


@kernel
def _combine(target: Array, factors: Array, rows: Array) -> None:
    """`target[:] = factors @ rows`. Adding up rows vectorises, which a `_dot` does not."""
    target[:] = 0
    for at in range(len(factors)):
        if factors[at]:
            _add(target, factors[at], rows[at])


@kernel
def _dot(first: Array, second: Array) -> float:
    total = 0.0
    for at in range(len(first)):
        total += first[at] * second[at]
    return total


@kernel
def count_pairs(left: Array, right: Array, ways: Array, most: int) -> Array:
    """At [i, w], the sum of `ways[j]` over the j for which `(left[i] + right[:, j]).min()` is w.

    No such w passes `most`, and every sum fits a byte. Casting back keeps the SIMD lanes narrow.
    """
    counts = np.zeros((len(left), most + 1), np.int64)
    least = np.empty(_TILE, np.uint8)
    for start in range(0, len(ways), _TILE):
        tile_ways = ways[start : start + _TILE]
        for i in range(len(left)):
            least[:] = most
            for element in range(len(right)):
                weight, others = left[i, element], right[element, start : start + _TILE]
                for j in range(len(others)):
                    least[j] = min(least[j], np.uint8(weight + others[j]))
            for j in range(len(tile_ways)):
                counts[i, least[j]] += tile_ways[j]
    return counts
