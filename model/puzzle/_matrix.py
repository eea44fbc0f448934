"""A puzzle's matrix: as users give it, or from a graph by a rule of sections 1 and 4.

It is sparse when it comes from a graph, and stays as given when it is a dense array.
"""

import warnings
from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import lru_cache
from numbers import Integral
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._errors import InputError, InputWarning, LimitExceeded, unknown
from .._progress import ENTRIES_PER_REPORT, report
from ..graphs._graph import Graph
from ..graphs._vectors import Vector, integers
from ..linear._linear_map import LinearMap
from ..linear._modular import MAX_MODULUS, product, residue_type
from ..linear._sparse import SparseMatrix

Matrix: TypeAlias = SparseMatrix | NDArray[Any]

_CACHED_BYTES = 1 << 19

Names: TypeAlias = Sequence[Hashable]


def read_matrix(matrix: Any, modulus: int) -> Matrix:
    """A private copy, modulo `modulus`, of nested lists, an array or a scipy sparse matrix."""
    if hasattr(matrix, "tocoo"):
        _require_square(matrix.shape)
        stored = matrix.tocoo()
        terms = integers(stored.data, "the matrix") % modulus
        return SparseMatrix.from_terms(stored.shape[0], stored.row, stored.col, terms, modulus)
    if isinstance(matrix, np.ndarray) and matrix.dtype.kind in "biu":
        array = np.asarray(matrix)  # widening a large array would take longer than solving it
    else:
        array = integers(matrix, "the matrix")
    _require_square(array.shape)
    residues = np.empty(array.shape, residue_type(modulus))
    step = _CACHED_BYTES // array[0].nbytes + 1  # so that each row is fetched from memory once
    for start in range(0, len(array), step):
        rows = array[start : start + step]
        unsigned = rows.view(rows.dtype.str.replace("i", "u"))  # a negative entry reads as huge
        if int(unsigned.max()) >= min(modulus, 1 << (8 * rows.itemsize - 1)):
            rows = integers(rows, "the matrix") % modulus
        residues[start : start + step] = rows
    return residues


def as_sparse(matrix: Matrix) -> SparseMatrix:
    """The matrix in compressed rows."""
    return matrix if isinstance(matrix, SparseMatrix) else SparseMatrix.from_dense(matrix)


def multiply(matrix: Matrix, vector: Vector, modulus: int) -> Vector:
    """The product with a vector of residues."""
    if isinstance(matrix, SparseMatrix):
        return matrix.dot(vector, modulus)
    return product(matrix, vector, modulus)


def diagonal(matrix: SparseMatrix) -> Vector:
    """The entries on the diagonal."""
    on_it = matrix.entry_rows() == matrix.indices
    entries = np.zeros(len(matrix), np.int64)
    entries[matrix.indices[on_it]] = matrix.entries()[on_it]
    return entries


def plus_identity(matrix: SparseMatrix, times: int, modulus: int) -> SparseMatrix:
    """The matrix with `times` added along its diagonal."""
    everywhere = np.arange(len(matrix))
    return SparseMatrix.from_terms(
        len(matrix),
        np.append(matrix.entry_rows(), everywhere),
        np.append(matrix.indices, everywhere),
        np.append(matrix.entries(), np.full(len(matrix), times)),
        modulus,
    )


def _require_square(shape: tuple[int, ...]) -> None:
    if len(shape) != 2 or shape[0] != shape[1] or not shape[0]:
        raise InputError(f"the matrix must be square and not empty, but has shape {shape}")


def checked_colors(colors: int) -> int:
    """`colors` as a plain integer from 2 to 2^31."""
    if not isinstance(colors, Integral) or colors < 2:
        raise InputError(f"colors must be a whole number, 2 or more, not {colors!r}")
    if colors > MAX_MODULUS:
        raise LimitExceeded(f"colors must be at most {MAX_MODULUS:,} (2^31), not {colors:,}")
    return int(colors)


def colors_of(matrix: Any, colors: int | None) -> int:
    """The order of a galois array's field, which `colors` must not contradict; or else `colors`."""
    field = type(matrix)
    if not hasattr(field, "characteristic"):
        return checked_colors(2 if colors is None else colors)
    if field.degree > 1:
        raise InputError(
            f"the matrix is over {field.name}, which does not add as the numbers modulo "
            f"{field.order:,} do: use a prime field, or plain integers"
        )
    if colors is not None and checked_colors(colors) != field.order:
        raise InputError(
            f"the matrix is over {field.name}, but there are {colors:,} colours: "
            "to take its entries as plain integers, pass numpy.asarray(matrix)"
        )
    return checked_colors(field.order)


def is_data_frame(matrix: Any) -> bool:
    """Without importing pandas, which the package does not need."""
    return hasattr(matrix, "iloc") and hasattr(matrix, "columns")


def names_in(labels: Any, what: str) -> Names:
    """The labels of the `what` (rows or columns) as names. If any repeats, their numbers."""
    names, numbers = tuple(labels.tolist()), range(len(labels))
    if len(set(names)) < len(names):
        message = f"the labels of the matrix's {what} repeat, so they are numbered from 0 instead"
        warnings.warn(message, InputWarning, stacklevel=4)
        return numbers
    return numbers if names == tuple(numbers) else names


def as_labelled_square(frame: Any) -> tuple[Any, Names]:
    """A square frame with its columns in the order of its rows, and the vertices' names.

    Labels are matched as text too, since `read_csv` reads the index as numbers, but not the header.
    """
    rows, columns = names_in(frame.index, "rows"), names_in(frame.columns, "columns")
    place_of = {str(label): place for place, label in enumerate(columns)}
    order = [place_of.get(str(label), -1) for label in rows]
    if sorted(order) == list(range(len(columns))):
        return frame.iloc[:, order], rows
    if isinstance(rows, range):
        return frame, columns
    if not isinstance(columns, range) and len(rows) == len(columns):
        warnings.warn(
            "the matrix's rows and columns have different labels, so column j is taken as the "
            "button of row j: a Switchboard keeps both",
            InputWarning,
            stacklevel=3,
        )
    return frame, rows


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
