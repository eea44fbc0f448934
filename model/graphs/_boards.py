"""The families of graphs that are boards, with their vertices numbered row by row.

Where a small size would give loops or parallel edges, as in a 2×2 torus, they are left out.
"""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from .._errors import InputError, LimitExceeded
from ._cells import HOLE, Cells
from ._graph import Graph, from_arcs, from_table
from ._limits import MAX_VERTICES, check_size

Steps = Sequence[tuple[int, int]]  # each is (down, right)

_SIDES: Steps = [(-1, 0), (0, -1), (0, 1), (1, 0)]
_CORNERS: Steps = [(-1, -1), (-1, 1), (1, -1), (1, 1)]
_HEXAGONAL: Steps = [*_CORNERS, (0, -2), (0, 2)]
_JUMPS: Steps = [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)]
_TWIST = "The last column joins the first upside down."


def grid(
    rows: int,
    columns: int,
    *,
    join_rows: bool = False,
    join_columns: bool = False,
    twist: bool = False,
) -> Graph:
    """Cells joined where they share a side. The last row or column may join the first.

    Joined columns make a cylinder, or with a `twist` a Möbius strip. With the rows joined too,
    those are a torus and a Klein bottle.
    """
    numbers = _numbered(rows, columns)
    # A frame holds what lies beyond each side: the far side, or for nothing, the cell itself.
    framed = np.pad(numbers, 1, "edge")
    if join_rows:
        framed[0, 1:-1], framed[-1, 1:-1] = numbers[-1], numbers[0]
    if join_columns:
        beyond = numbers[::-1] if twist else numbers
        framed[1:-1, 0], framed[1:-1, -1] = beyond[:, -1], beyond[:, 0]
    around = framed[:-2, 1:-1], framed[1:-1, :-2], framed[1:-1, 2:], framed[2:, 1:-1]
    # Two lines that are joined round the back were neighbours already.
    wraps = join_rows and rows > 2, join_columns and (columns > 2 or twist)
    cells = Cells(_full(rows, columns), wraps=wraps, note=_TWIST if twist else "")
    return from_table(np.stack(around, axis=-1).reshape(-1, 4), cells=cells)


def king(rows: int, columns: int) -> Graph:
    """Cells joined where they share a side or a corner."""
    return _stepping(Cells(_full(rows, columns)), [*_SIDES, *_CORNERS])


def diagonal(rows: int, columns: int) -> Graph:
    """Cells joined where they share only a corner."""
    return _stepping(Cells(_full(rows, columns)), _CORNERS)


def knight(rows: int, columns: int) -> Graph:
    """Cells joined where they are a knight's move apart."""
    note = "Neighbours are a knight's move apart."
    return _stepping(Cells(_full(rows, columns), note=note), _JUMPS)


def rook(rows: int, columns: int) -> Graph:
    """Each cell joined to its whole row and column."""
    numbers = _numbered(rows, columns)
    lines = numbers.repeat(columns, axis=0), np.tile(numbers.T, (rows, 1))
    note = "All the cells of a row or a column are neighbours."
    return from_table(np.hstack(lines), cells=Cells(_full(rows, columns), note=note))


def shaped(present: NDArray[np.bool_]) -> Graph:
    """The grid with a cell wherever `present` is True."""
    return _stepping(Cells(present), _SIDES)


def lattice(sides: Sequence[int], *, wrap: bool = False) -> Graph:
    """The grid or the torus in any dimension, with the last coordinate changing fastest.

    On its board, the layers of the last two dimensions lie below each other, a row apart.
    """
    *outer, rows, columns = sides
    if not outer:
        return grid(rows, columns, join_rows=wrap, join_columns=wrap)
    present = _full(math.prod(outer) * (rows + 1) - 1, columns)
    present[rows :: rows + 1] = False
    note = "A cell is also a neighbour of the same cell in the layers before and after it."
    if len(outer) > 1:
        note = f"The layers form a {'×'.join(map(str, outer))} grid, and are joined cell to cell."
    note += " Every direction wraps round." if wrap else ""
    return from_table(lattice_table(sides, wrap=wrap), cells=Cells(present, note=note))


def lattice_table(sides: Sequence[int], *, wrap: bool) -> NDArray[np.int32]:
    """A row for each point of a lattice, with the points that are a step away along each axis."""
    numbers = _numbered(*sides)
    reached = [
        numbers.take(np.arange(side) + step, axis, mode="wrap" if wrap else "clip").ravel()
        for axis, side in enumerate(sides)
        for step in (-1, 1)
    ]
    return np.stack(reached, axis=1)


def triangle(side: int) -> Graph:
    """Hexagonal cells in a triangle, with one in the first row, joined where they share a side."""
    down, right = np.ogrid[:side, 1 - side : side]
    present = ((down + right) % 2 == 0) & (abs(right) <= down)
    return _stepping(Cells(present, hexagonal=True), _HEXAGONAL)


def hexagon(side: int) -> Graph:
    """Hexagonal cells in a hexagon, joined where they share a side."""
    radius = side - 1
    down, right = np.ogrid[-radius : radius + 1, -2 * radius : 2 * radius + 1]
    present = ((down + right) % 2 == 0) & (abs(down) + abs(right) <= 2 * radius)
    return _stepping(Cells(present, hexagonal=True), _HEXAGONAL)


def cube(side: int) -> Graph:
    """The surface of a cube, unfolded: the top, then left, front, right and back, then the base."""
    faces = np.array([[0, 1, 0, 0], [1, 1, 1, 1], [0, 1, 0, 0]], np.bool_)
    cells = Cells(
        faces.repeat(side, axis=0).repeat(side, axis=1),
        wraps=(True, True),
        note="The board folds up into a cube.",
    )
    blocks = cells.vertex_at.reshape(3, side, 4, side).swapaxes(1, 2)
    top, (left, front, right, back), base = blocks[0, 1], blocks[1], blocks[2, 1]
    seams = [  # the twelve edges of the cube, each as the cells along its two sides
        (left[:, -1], front[:, 0]),
        (front[:, -1], right[:, 0]),
        (right[:, -1], back[:, 0]),
        (back[:, -1], left[:, 0]),
        (top[:, 0], left[0]),
        (top[-1], front[0]),
        (top[::-1, -1], right[0]),
        (top[0, ::-1], back[0]),
        (base[::-1, 0], left[-1]),
        (base[0], front[-1]),
        (base[:, -1], right[-1]),
        (base[-1, ::-1], back[-1]),
    ]
    for face in top, left, front, right, back, base:
        seams += [(face[:-1], face[1:]), (face[:, :-1], face[:, 1:])]
    tails, heads = (np.concatenate(ends, axis=None) for ends in zip(*seams, strict=True))
    return from_arcs(range(6 * side * side), tails, heads, cells=cells)


def merlin() -> Graph:
    """Merlin's Magic Square, as the digraph on which the classic rule gives its buttons.

    A corner toggles its 2×2 block, the middle of a side toggles that side, and the centre
    toggles the cross.
    """
    row, column = np.divmod(np.arange(9), 3)
    down, across = abs(row[:, None] - row), abs(column[:, None] - column)
    is_corner, is_centre = (row != 1) & (column != 1), (row == 1) & (column == 1)
    block = is_corner[:, None] & (np.maximum(down, across) == 1)
    line = (down + across == 1) & ~is_centre
    return from_arcs(range(9), *np.nonzero(block | line), directed=True, cells=Cells(_full(3, 3)))


def _full(rows: int, columns: int) -> NDArray[np.bool_]:
    return np.ones((rows, columns), np.bool_)


def _numbered(*sides: int) -> NDArray[np.int32]:
    return np.arange(math.prod(sides), dtype=np.int32).reshape(sides)


def _stepping(cells: Cells, steps: Steps) -> Graph:
    """Each cell joined to the cells that are one of `steps` away."""
    margins = np.abs(steps).max(axis=0)
    framed = np.pad(cells.vertex_at.astype(np.int32), margins[:, None], constant_values=HOLE)
    own = np.arange(np.count_nonzero(cells.present), dtype=np.int32)
    table = np.empty((len(own), len(steps)), np.int32)
    for place, (top, left) in enumerate(margins + steps):
        reached = framed[top : top + cells.rows, left : left + cells.columns][cells.present]
        table[:, place] = np.where(reached == HOLE, own, reached)
    return from_table(table, cells=cells)


_HOW = "draw # for a cell and . for a hole, as in shape:.#./###/.#."
_TO_PLAIN = str.maketrans("*xX10_-;\t", "####...,,", '\r"')  # other marks, and other separators
_LONGEST_NAME = 80


def outlined_graph(drawing: str, file: str | None = None) -> Graph:
    """The grid with a cell at each `#` of a drawing, which may come from a file of this name.

    Raises:
        InputError: The drawing has no cell, or a mark that is neither a cell nor a hole.
    """
    rows = _rows(drawing, file or "the shape")
    name = f"shape:@{file}" if file else "shape:" + "/".join(rows)
    if len(name) > _LONGEST_NAME:
        name = name[: _LONGEST_NAME - 1] + "…"
    width = max(map(len, rows))
    if len(rows) * width > MAX_VERTICES:
        raise LimitExceeded(
            f"{name} is {len(rows):,} by {width:,}, but the limit is {MAX_VERTICES:,} cells"
        )
    check_size(name, sum(row.count("#") for row in rows))
    marks = np.frombuffer("".join(row.ljust(width) for row in rows).encode(), np.uint8)
    return replace(shaped(marks.reshape(-1, width) == ord("#")), name=name)


def _rows(drawing: str, source: str) -> list[str]:
    """The rows, in `#` and `.` alone. A row may stop at its last cell, so a blank one is holes."""
    plain = drawing.translate(_TO_PLAIN)
    rows = [row.rstrip(", ") for row in re.split(r"/ *\n|[/\n]", plain)]
    for number, row in enumerate(rows, 1):
        if stray := re.search(r"[^#., ]", row):
            raise InputError(f"{source} row {number}: cannot read {stray[0]!r}; {_HOW}")
    if "#" not in plain:
        raise InputError(f"{source} has no cells: {_HOW}")
    rows = "\n".join(rows).strip("\n").split("\n")
    if any("," in row for row in rows):  # a spreadsheet, in which an empty field is a hole
        return ["".join(cell or "." for cell in row.replace(" ", "").split(",")) for row in rows]
    if "." in plain:  # then spaces only part the marks
        return [row.replace(" ", "") for row in rows]
    if "# #" in plain and "##" not in plain:
        raise InputError(f"{source}: its spaces may be holes or not; leave them out, and {_HOW}")
    return [row.replace(" ", ".") for row in rows]
