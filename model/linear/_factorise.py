"""Structured Gaussian elimination: which method factorises a matrix modulo one prime power.

Light chasing comes first. Where it would leave a large dense core, as on a tree, the matrix is
split into components, or shrunk by rounds of sparse elimination with Markowitz pivots. The choice
rests on the matrix alone, so a system has the same answers in every run.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._budget import require_memory
from .._progress import ENTRIES_PER_REPORT, report
from ._chase import Chase, Sweep
from ._chase_order import band_order, chase_order
from ._dense_binary import IntegerRows, factorise_words, pack, pack_sparse, row_masks
from ._dense_modular import ResidueRows
from ._factors import Blocks, Entries, Factors, Indices, Zero, unit_columns
from ._modular import PrimePower, inverses, residue_type
from ._sparse import SparseMatrix

SMALL = 160  # rows up to which integers beat chasing and packing, even with the kernels loaded
_SMALL_RESIDUES = 6  # and up to which chasing costs more than it saves, past two colours
_SPARSE = 16  # a matrix is chased if at most one entry in so many is not zero
_BLOCK = 2048  # vertices of small components that are solved together
_WIDE = 64  # words in a row of the core, past which it pays to look for components
_BULK = 2  # a core with so many words for each entry of the matrix is worth avoiding
_OVERHEAD = 500  # what any round of sparse elimination costs, in entries
_LEAST_GAIN = 16  # a round must remove one row in so many of the core's
_ROUNDS = 48  # of sparse elimination, each of which deepens the recursion
_LOPSIDED = 2  # a strip is so many times narrower than the core, and 8 times that if it is packed
_THIN = 16  # columns in use, of a core that is kept sparse
_STRIP_COPIES = 4  # of a strip, while it is eliminated

_NEVER = np.iinfo(np.int64).max
_LOW_HALF = 2**32 - 1
_SCRAMBLER = 0x9E3779B1  # odd, and near 2^32 over the golden ratio, so multiples spread evenly


def factorise(matrix: SparseMatrix | NDArray[Any], power: PrimePower) -> Factors:
    """The factors of a matrix of residues modulo `power`."""
    size = len(matrix)
    if size <= (SMALL if power.value == 2 else _SMALL_RESIDUES):
        return _dense(matrix, power)
    if not isinstance(matrix, SparseMatrix):
        sample = matrix[:: size // 32 + 1]
        if np.count_nonzero(sample) * _SPARSE > sample.size:
            return _dense(matrix, power)
        matrix = SparseMatrix.from_dense(matrix)
    return _sparse(matrix, power, _ROUNDS, may_split=True)


def _dense(matrix: SparseMatrix | NDArray[Any], power: PrimePower) -> Factors:
    _require_core(len(matrix), power.value)
    if isinstance(matrix, SparseMatrix):
        if power.value == 2 and len(matrix) <= SMALL:
            return IntegerRows(row_masks(matrix))
        if power.value == 2:
            return factorise_words(pack_sparse(matrix))
        matrix = matrix.dense(residue_type(power.value))
    return factorise_words(pack(matrix)) if power.value == 2 else ResidueRows(matrix, power)


def _sparse(matrix: SparseMatrix, power: PrimePower, rounds: int, *, may_split: bool) -> Factors:
    """Chase the lights, unless the core would be bulky and there is a way to shrink it first.

    `rounds` of sparse elimination are left, and `may_split` is whether to look for components.
    """
    size, entries, modulus = len(matrix), len(matrix.indices), power.value
    if not entries:
        return Zero(size, modulus)
    if matrix.values is not None and not (matrix.values % power.prime).any():
        # No entry is invertible, so factorise the matrix over the prime, and multiply that back.
        smaller = SparseMatrix(matrix.indptr, matrix.indices, matrix.values // power.prime)
        factors = _sparse(smaller, power, rounds, may_split=may_split)
        factors.divisors = np.minimum(factors.divisors * power.prime, modulus)
        return factors
    if size > SMALL and entries * _SPARSE > size * size:
        return _dense(matrix, power)

    if entries > ENTRIES_PER_REPORT:
        report("Ordering the chase", 0, size)
    # Modulo 2 a sweep is so cheap that the search for a smaller core may cost more than it saves.
    band = band_order(matrix) if modulus == 2 else None
    rows, columns = band or chase_order(matrix, power.prime)
    order = size - len(rows)  # of the core
    width = order // 64 if modulus == 2 else order  # in words
    bulky = order * width > _BULK * (entries + _OVERHEAD)
    if bulky and rounds and (thin := _thin_core(matrix, rows, columns, modulus)):
        return Chase(thin[0], _without_empty_lines(thin[1], power, rounds - 1))
    if may_split and size > 2 * _BLOCK and (bulky or width > _WIDE):
        blocks = _by_components(matrix, power, rounds)
        if blocks:
            return blocks
    if bulky and rounds and (step := _eliminate_sparsely(matrix, power, order // _LEAST_GAIN)):
        if size > 2 * _BLOCK:
            report("Eliminating sparse pivots", _ROUNDS - rounds)
        sweep, core = step
        return Chase(sweep, _without_empty_lines(core, power, rounds - 1), is_diagonal=True)
    if strip := _as_strip(matrix, power, order):
        return strip

    _require_core(order, modulus)
    sweep = Sweep(matrix, rows, columns, modulus)
    if not order:
        return Chase(sweep, Zero(0, modulus))
    table = sweep.core()
    return Chase(sweep, factorise_words(table) if modulus == 2 else ResidueRows(table, power))


def _by_components(matrix: SparseMatrix, power: PrimePower, rounds: int) -> Blocks | None:
    """Solve large components one by one, and small ones in batches. None if there is just one.

    Their cores would otherwise be one dense matrix, whose cost is the cube of their total size.
    """
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import connected_components

    size = len(matrix)
    arcs = csr_array((np.ones(len(matrix.indices)), matrix.indices, matrix.indptr), (size, size))
    labels = connected_components(arcs, connection="weak")[1]
    sizes = np.bincount(labels)
    by_size = np.argsort(-sizes, kind="stable")  # so that a refusal comes first
    batch_of = np.empty_like(sizes)
    batch_of[by_size] = np.unique(sizes[by_size].cumsum() // _BLOCK, return_inverse=True)[1]
    batches = batch_of[labels]
    if not batches.any():
        return None
    vertices, ends = np.argsort(batches, kind="stable"), np.bincount(batches).cumsum()
    place, blocks = np.empty(size, np.int32), []
    for start, stop in pairwise([0, *ends.tolist()]):
        report("Solving components", start, size)
        place[vertices[start:stop]] = np.arange(stop - start)
        block = matrix.block(vertices[start:stop], place)
        blocks.append(_sparse(block, power, rounds, may_split=False))
    return Blocks(vertices, vertices, blocks)


def _without_empty_lines(matrix: SparseMatrix, power: PrimePower, rounds: int) -> Factors:
    """Set apart as many empty rows and columns as pair up."""
    size, empty = len(matrix), _empty_lines(matrix)
    spare = min(int(lines.sum()) for lines in empty)
    if not 0 < spare < size:
        return _sparse(matrix, power, rounds, may_split=False)
    rows, columns = (np.argsort(lines, kind="stable") for lines in empty)
    rest = matrix.block(rows[:-spare], _places(columns))
    blocks = _sparse(rest, power, rounds, may_split=False), Zero(spare, power.value)
    return Blocks(rows, columns, blocks)


def _thin_core(
    matrix: SparseMatrix, rows: Indices, columns: Indices, modulus: int
) -> tuple[Sweep, SparseMatrix] | None:
    """A chase and its core, if that sets aside hardly any column that is not empty."""
    size, count = len(matrix), len(rows)
    used = np.flatnonzero(np.delete(~_empty_lines(matrix)[1], columns))
    if not count or len(used) > _THIN:
        return None
    sweep = Sweep(matrix, rows, columns, modulus)
    aside = unit_columns(size - count, used) * (modulus - 1)
    core = sweep.run(None, aside, len(used))[count:] if len(used) else aside
    which, places, values = Entries.of(core)
    return sweep, SparseMatrix.from_terms(size - count, places, used[which], values, modulus)


def _as_strip(matrix: SparseMatrix, power: PrimePower, order: int) -> Blocks | None:
    """Dense elimination on the lines in use, if one side has far fewer than a core of this order.

    That suits a switchboard with many buttons and few lamps, or the other way round.
    """
    size = len(matrix)
    if order <= SMALL or 3 * order < 2 * size:  # a strip has few pivots, so most of it is core
        return None
    empty = _empty_lines(matrix)
    height, width = (size - int(lines.sum()) for lines in empty)
    if min(height, width) * _LOPSIDED * (8 if power.value == 2 else 1) > order:
        return None
    kind = residue_type(power.value)
    what = f"solving needs a dense table of {height:,} by {width:,}, which"
    require_memory(what, _STRIP_COPIES * height * width * kind(0).itemsize, "use a smaller puzzle")
    # In a random order, each panel of columns has its share of the pivots.
    shuffled = np.random.default_rng(0).permutation(size)
    rows, columns = (shuffled[np.argsort(lines[shuffled], kind="stable")] for lines in empty)
    table = np.zeros((height, width), kind)
    table[_places(rows)[matrix.entry_rows()], _places(columns)[matrix.indices]] = matrix.entries()
    spare = size - max(height, width)
    return Blocks(rows, columns, [ResidueRows(table, power), Zero(spare, power.value)])


def _empty_lines(matrix: SparseMatrix) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Which rows have no entry, and which columns."""
    return np.diff(matrix.indptr) == 0, np.bincount(matrix.indices, minlength=len(matrix)) == 0


def _places(order: Indices) -> NDArray[np.int32]:
    place = np.empty(len(order), np.int32)
    place[order] = np.arange(len(order))
    return place


def _require_core(order: int, modulus: int) -> None:
    bits = 1 if modulus == 2 else 8 * residue_type(modulus)(0).itemsize
    require_memory(
        f"solving needs a dense core of {order:,} unknowns, which",
        order * order * bits // 8,
        "use a smaller graph, or one with less tangled edges",
    )


def _eliminate_sparsely(
    matrix: SparseMatrix, power: PrimePower, wanted: int
) -> tuple[Sweep, SparseMatrix] | None:
    """A sweep and its core, if that has no more entries and `wanted` fewer rows in use."""
    for rows, columns, values in _pivot_sets(matrix, power.prime):
        core = _core(matrix, rows, columns, inverses(values, power.value), power.value)
        if len(core.indices) <= len(matrix.indices) and (
            np.count_nonzero(np.diff(core.indptr))
            <= np.count_nonzero(np.diff(matrix.indptr)) - wanted
        ):
            return Sweep(matrix, rows, columns, power.value), core
    return None


def _pivot_sets(matrix: SparseMatrix, prime: int) -> Iterator[tuple[Indices, Indices, Indices]]:
    """Pivots that form a diagonal: first those that cannot add entries, then a bolder set.

    Each is its rows, columns and values. Every row offers the invertible entry that would add the
    fewest entries (Markowitz's cost), and of two offers that clash the cheaper stays.
    """
    rows, columns, values = matrix.entry_rows(), matrix.indices, matrix.entries()
    row_lengths = np.diff(matrix.indptr)
    column_lengths = np.bincount(columns, minlength=len(matrix))

    # A key has the column's length above the entry's place, so a row's least key names its offer.
    keys = column_lengths[columns] << 32 | np.arange(len(columns))
    keys[values % prime == 0] = _NEVER
    keys = np.minimum.reduceat(keys, matrix.indptr[:-1][row_lengths > 0])
    offers = keys[keys != _NEVER] & _LOW_HALF
    row, column = rows[offers].astype(np.int64), columns[offers].astype(np.int64)
    added = (row_lengths[row] - 1) * (column_lengths[column] - 1)  # entries, at most
    removed = row_lengths[row] + column_lengths[column] - 1

    # Ties fall by a scrambled index: in plain order, only the end of a path would win.
    rank = np.minimum(added, 2**30) << 32 | row * _SCRAMBLER & _LOW_HALF
    chosen = _unbeaten(matrix, row, column, rank)
    safe = chosen[added[chosen] <= removed[chosen]]
    chosen = chosen[np.argsort(rank[chosen])]
    bold = chosen[added[chosen].cumsum() <= 2 * len(columns)]
    for picks in [safe, bold] if len(bold) > len(safe) else [safe]:
        if len(picks):
            yield row[picks], column[picks], values[offers[picks]]


def _unbeaten(matrix: SparseMatrix, row: Indices, column: Indices, rank: Indices) -> Indices:
    """The offers that clash with none of lower rank.

    Two clash if they share a column, or if the row of one has an entry in the column of the other.
    """
    rows, columns = matrix.entry_rows(), matrix.indices
    row_rank, column_rank = np.full((2, len(matrix)), _NEVER)
    np.minimum.at(column_rank, column, rank)
    has_its_column = column_rank[column] == rank
    row_rank[row[has_its_column]] = rank[has_its_column]
    of_row, of_column = row_rank[rows], column_rank[columns]  # for each entry
    beaten_row, beaten_column = np.zeros((2, len(matrix)), np.bool_)
    beaten_row[rows[of_column < of_row]] = True
    beaten_column[columns[of_row < of_column]] = True
    return np.flatnonzero(has_its_column & ~beaten_row[row] & ~beaten_column[column])


def _core(
    matrix: SparseMatrix, rows: Indices, columns: Indices, scales: Indices, modulus: int
) -> SparseMatrix:
    """D - C·T⁻¹·B in the terms of `Sweep`, where T is diagonal and `scales` is its inverse."""
    size, values = len(matrix), matrix.entries()
    places = np.zeros((2, size), np.int32)  # in the core, or -1 - i for pivot i
    for place, taken in zip(places, (rows, columns), strict=True):
        place[taken] = -1 - np.arange(len(taken))
        place[place == 0] = np.arange(size - len(taken))
    row, column = places[0].repeat(np.diff(matrix.indptr)), places[1][matrix.indices]

    # Each entry of C meets each entry in its pivot's row, which gives the terms of -C·T⁻¹·B.
    in_c = np.flatnonzero((row >= 0) & (column < 0))
    pivots = -1 - column[in_c]
    ends, in_b = matrix.entries_in(rows[pivots])
    multiples = (-values[in_c] * scales[pivots] % modulus).repeat(np.diff(ends))
    values = np.append(values, multiples * values[in_b] % modulus)
    row, column = np.append(row, row[in_c].repeat(np.diff(ends))), np.append(column, column[in_b])
    kept = (row >= 0) & (column >= 0)
    return SparseMatrix.from_terms(size - len(rows), row[kept], column[kept], values[kept], modulus)
