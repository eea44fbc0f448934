"""Dynamic programming on a tree decomposition: the cheapest presses on trees and narrow graphs.

Vertices are eliminated by least degree, and the neighbours that one has left are joined to each
other. With those neighbours it forms a *bag*. A bag's table has the least cost of what has been
eliminated below it, for each choice of the bag's presses and of what its lamps have had so far. So
the time is linear in the vertices, however large the kernel is, and the matrix is never factorised.
"""

import numpy as np

from ..._budget import default_memory_limit
from ..._progress import report
from .._coset import Array
from .._sparse import SparseMatrix

_MAX_CHOICES = 64  # of the presses in one bag
_LITTLE_BYTES, _MAX_BYTES = 2**27, 2**30  # of all the tables
_MAX_STEPS = 2**32
_STEPS_PER_REPORT = 2**26


def cheapest_on_narrow_graph(
    matrix: SparseMatrix, modulus: int, target: Array, costs: Array, vertex_bytes: int
) -> Array | None:
    """The x with M·x = `target` that costs least. None if there is none, or the graph is wide.

    Unless the tables are little in all, they may take `vertex_bytes` for each vertex.
    """
    size, width = len(matrix), 0
    while modulus ** (width + 2) <= _MAX_CHOICES:
        width += 1
    if not width or len(matrix.indices) > (2 * width + 1) * size:
        return None
    from . import _narrow_loops as loops

    edges = matrix
    if not matrix.symmetric:
        ends = matrix.entry_rows(), matrix.indices
        edges = SparseMatrix.from_pairs(size, np.concatenate(ends), np.concatenate(ends[::-1]))
    # The last bag is empty, and is the parent of each component's root.
    bags, lengths = np.empty((size + 1, width + 1), np.int32), np.zeros(size + 1, np.int32)
    order, parents = np.empty((2, size), np.int32)
    if not loops.decompose(edges.indptr, edges.indices, order, parents, bags, lengths):
        return None
    choices = modulus ** lengths.astype(np.int64)
    table_starts = np.append(0, (choices**2).cumsum())
    trace_starts = np.append(0, (choices[parents] ** 2).cumsum())
    steps = int(choices[parents] ** 2 @ choices[:-1])
    memory = 8 * table_starts[-1] + 4 * trace_starts[-1]
    room = min(max(_LITTLE_BYTES, vertex_bytes * size), _MAX_BYTES, default_memory_limit())
    if steps > _MAX_STEPS or memory > room:
        return None

    digits = np.arange(choices.max())[:, None] // modulus ** np.arange(width + 1) % modulus
    sums = (digits[:, None] + digits) % modulus @ modulus ** np.arange(width + 1)
    tables, traces = np.empty(table_starts[-1]), np.empty((trace_starts[-1], 2), np.uint16)
    loops.start_tables(tables, table_starts, choices)
    tree = parents, bags, lengths, choices, table_starts, trace_starts
    puzzle = matrix.indptr, matrix.indices, matrix.entries(), target, costs.astype(np.float64)
    step = max(1, size * _STEPS_PER_REPORT // steps)
    for start in range(0, size, step):
        report("Solving along a tree", start, size)
        some = order[start : start + step]
        loops.fold(some, modulus, digits, sums, tables, traces, *tree, *puzzle)
    if tables[-1] == np.inf:
        return None
    return loops.trace_back(order, parents, choices, traces, trace_starts) % modulus
