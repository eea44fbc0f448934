"""The rules of sections 1 and 4, which say which lamps a button advances, and those of each toy."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from .._errors import LimitExceeded, unknown
from .._progress import ENTRIES_PER_REPORT, report
from ..graphs._graph import Graph
from ..graphs._vectors import Vector
from ..linear._linear_map import LinearMap
from ..linear._sparse import SparseMatrix

RULES = ("classic", "second-neighbors", "neighborhood", "non-reflexive")

_MAX_TWO_PATHS = 200_000_000
_PATHS_AT_ONCE = 2**21
_PACKED_GAIN = 1000  # of a product of packed bits over a sparse one, for each term


def checked_rule(rule: str) -> str:
    """The name of one of the `RULES`."""
    if not isinstance(rule, str) or rule not in RULES:
        raise unknown("rule", rule, RULES)
    return rule


def rule_matrix(graph: Graph, rule: str, broken: list[int]) -> SparseMatrix:
    """M, whose column j holds the lamps that button j advances. `broken` holds indices."""
    if len(graph._adjacency.indices) > ENTRIES_PER_REPORT:
        report("Applying the rule", 0)
    reflexive = np.full(len(graph), rule != "non-reflexive")
    reflexive[broken] = False
    others = graph._adjacency
    if rule in ("second-neighbors", "neighborhood"):
        others = _odd_paths(graph, with_edges=rule == "neighborhood")
    if graph.directed:
        others = others.transposed()  # section 4.5: a press follows its arcs, so M is Nᵀ
    return replace(others.with_diagonal(reflexive), symmetric=not graph.directed)


def _odd_paths(graph: Graph, *, with_edges: bool) -> SparseMatrix:
    """The pairs of distinct vertices joined by an odd number of paths of length 2 (or 1 and 2).

    They are found a few rows at a time, so that only the result takes much memory.
    """
    from scipy.sparse import csr_array

    arcs, size = graph._adjacency, len(graph)
    # Counts wrap at 256, which keeps their parity.
    starts = arcs.indptr.astype(np.int32)  # or else scipy would widen a copy of the indices
    step = csr_array((np.ones(len(arcs.indices), np.uint8), arcs.indices, starts), (size, size))
    degrees = np.diff(arcs.indptr)
    two_paths = sum(int(degrees[part].sum()) for part in np.array_split(arcs.indices, 64))
    if min(two_paths, size * size) > _MAX_TWO_PATHS:
        raise LimitExceeded(
            f"{graph.name} has {two_paths:,} paths of length 2, "
            f"but this rule takes at most {_MAX_TWO_PATHS:,}"
        )
    is_dense = two_paths * _PACKED_GAIN > size**3
    product = LinearMap(step.toarray(), 2) if is_dense else None
    height = max(1, _PATHS_AT_ONCE * size // (min(two_paths, size * size) + 1))
    lengths, columns = [np.zeros(1, np.int64)], []
    for top in range(0, size, height):
        report("Following paths", top, size)
        rows = step[top : top + height]
        paths = csr_array(product(rows.toarray())) if product else rows @ step
        paths = paths + rows if with_edges else paths
        paths.sort_indices()
        tails = np.arange(rows.shape[0]).repeat(np.diff(paths.indptr))
        odd = (paths.data & 1 == 1) & (paths.indices != top + tails)
        lengths.append(np.bincount(tails[odd], minlength=rows.shape[0]))
        columns.append(paths.indices[odd].astype(np.int32))
    return SparseMatrix(np.concatenate(lengths).cumsum(), np.concatenate(columns))


class ToyRules(NamedTuple):
    """How a puzzle is played. The digits of `goal` repeat to fill the board."""

    rule: str = "classic"
    colors: int = 2
    goal: str = "0"

    @lru_cache(maxsize=64)  # noqa: B019 (there are only a few toys, which live for ever)
    def goal_state(self, lamps: int) -> Vector:
        """The goal, read-only. One digit takes no memory, however many lamps there are."""
        digits = np.array(list(self.goal), np.int64)
        return np.broadcast_to(digits if len(digits) == 1 else np.resize(digits, lamps), lamps)


_DEFAULTS = ToyRules()
_TOYS = {  # those that differ from the defaults
    "preset:2000": ToyRules(colors=3),
    "preset:merlin": ToyRules(goal="111101111"),
    "preset:orbix": ToyRules(rule="non-reflexive", goal="1"),
}


def usual_rules(graph: Graph) -> ToyRules:
    """A preset's own rules, or the defaults for any other graph."""
    return _TOYS.get(graph.name, _DEFAULTS)
