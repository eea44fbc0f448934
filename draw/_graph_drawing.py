"""A graph with a face on each vertex: tiles for a board, and discs for the rest."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..model import Cells, Graph, LimitExceeded
from ._canvas import BLUE, EDGE, FAINT, INK, PAPER, Canvas, ink_on, text_width

MAX_BOARD_VERTICES = 10_000

_RADIUS, _RING = 20, 5  # half a face's height, and how far outside it a ring lies
_TILE_ROUNDING = 8
_BULGES = np.array([0, 36, -36, 52, -52, 72, -72, 100, -100])  # of an edge, the best first
_STEPS = np.linspace(0, 0.5, 200)


class Face(NamedTuple):
    """What a vertex shows. `ring` is "solid" or "dashed", and `badge` a few characters on it."""

    name: str
    fill: str
    value: str = ""
    ring: str = ""
    badge: str = ""
    is_broken: bool = False

    @property
    def stretch(self) -> float:
        """How much wider than high it has to be, on each side."""
        name = text_width(self.name, 10 if self.value else 13)
        return max(0, max(name, text_width(self.value, 15)) / 2 + 8 - _RADIUS)


def positions(graph: Graph) -> NDArray[np.complex128]:
    """A point for each vertex. This refuses a graph that is too large to draw."""
    if graph.cells and len(graph) > MAX_BOARD_VERTICES:
        raise LimitExceeded(
            f"{graph.name} has {len(graph):,} vertices, "
            f"but a picture of a board takes at most {MAX_BOARD_VERTICES:,}"
        )
    return np.asarray(graph.positions @ [1, 1j], np.complex128)


def draw_graph(graph: Graph, places: NDArray[np.complex128], faces: Sequence[Face]) -> Canvas:
    """The edges, and over them the faces, at the `positions` of the graph."""
    canvas, cells = Canvas(), None if graph.directed else graph.cells
    stretches = np.array([face.stretch for face in faces])
    if cells:
        stretches[:], pitch = stretches.max(), 2.0 * _RADIUS + 18
    else:  # a small or a dense layout is spread out, which leaves room for its edges
        extent = max(places.real.max(), places.imag.max(), 1)
        gap = 24 * max(graph.edge_count / len(graph), 1) + (20 if graph.directed else 0)
        pitch = min(max(320 / extent, 2 * _RADIUS + gap), 110)
    centres = places.real * (pitch + 2 * stretches.max()) + 1j * places.imag * pitch
    with canvas.group("edges", stroke=EDGE, stroke_width=2 if graph.edge_count < 200 else 1):
        if cells:
            _links(canvas, graph, cells, centres)
            _stubs(canvas, cells, centres, stretches[0])
        else:
            _edges(canvas, graph, centres, stretches, faces)
    rounding = _TILE_ROUNDING if cells and not cells.hexagonal else _RADIUS
    for centre, stretch, face in zip(centres.tolist(), stretches.tolist(), faces, strict=True):
        with canvas.group("vertex"):
            _face(canvas, centre, stretch, face, rounding)
    return canvas


def spoken_name(graph: Graph, vertex: int) -> str:
    """The vertex at this index as a player knows it, in the terminal or on a page."""
    if not (cells := graph.cells):
        return f"vertex {graph.vertices[vertex]}"
    row, column = cells.places[vertex].tolist()
    if cells.hexagonal:  # its columns interleave, so count along the row
        return f"row {row + 1}, cell {cells.present[row, : column + 1].sum()}"
    return f"row {row + 1}, column {column + 1}"


def board_notes(graph: Graph) -> list[str]:
    """What the picture of a board must say, since it has no line for neighbours far apart."""
    return [graph.cells.note] if graph.cells and graph.cells.note and not graph.directed else []


def _links(canvas: Canvas, graph: Graph, cells: Cells, centres: NDArray[np.complex128]) -> None:
    """A board's edges between cells that touch."""
    # Where a board wraps, cells that touch at a corner are joined round the back.
    reach = 1.1 if any(cells.wraps) else 1.5
    for tail in range(len(graph)):
        heads = graph.neighbors(tail)
        distances = np.linalg.norm(graph.positions[heads] - graph.positions[tail], axis=1)
        for head in heads[(heads > tail) & (distances < reach)]:
            canvas.line(centres[tail], centres[head], kind="edge")


def _stubs(canvas: Canvas, cells: Cells, centres: NDArray[np.complex128], stretch: float) -> None:
    """A dotted stub wherever an edge leaves the board, to come back somewhere else."""
    wraps_down, wraps_across = cells.wraps
    ways = [(-1, 0), (1, 0)] if wraps_down else []
    ways += [(0, -1), (0, 1)] if wraps_across else []
    framed, (rows, columns) = np.pad(cells.present, 1), cells.places.T + 1
    for down, right in ways:
        stub = complex(right * (_RADIUS + 16 + stretch), down * (_RADIUS + 16))
        for centre in centres[~framed[rows + down, columns + right]]:
            canvas.line(centre + stub, centre, stroke_dasharray="1 4", kind="stub")


def _edges(
    canvas: Canvas,
    graph: Graph,
    centres: NDArray[np.complex128],
    stretches: NDArray[np.float64],
    faces: Sequence[Face],
) -> None:
    """Every edge. Two opposite arcs are one line with two arrowheads."""
    for tail in range(len(graph)):
        for head in graph.neighbors(tail).tolist():
            is_mutual = not graph.directed or tail in graph.neighbors(head)
            if is_mutual and head < tail:
                continue
            ends = [head, tail] if is_mutual else [head]
            arrows = {end: _RING + 1 if faces[end].ring else 1 for end in ends if graph.directed}
            _edge(canvas, centres, stretches, tail, head, arrows)


def _edge(
    canvas: Canvas,
    centres: NDArray[np.complex128],
    stretches: NDArray[np.float64],
    tail: int,
    head: int,
    arrows: dict[int, int],
) -> None:
    """A line, bent if it would pass through a face, with arrowheads.

    `arrows` has the vertices that get one, and how far from the face it stops.
    """
    start, end = centres[tail], centres[head]
    along = (end - start) / abs(end - start)
    others = (np.delete(centres, [tail, head]) - start) / along  # as if the edge ran to the right
    reach = _RADIUS + np.delete(stretches, [tail, head]) * abs(along.imag)
    part = others.real / abs(end - start)
    gaps = abs(others.imag - np.outer(_BULGES, 4 * part * (1 - part))) - reach
    clearance = gaps[:, (part > 0) & (part < 1)].min(axis=1, initial=_RING + 2)
    bulge = _BULGES[clearance.clip(min=0).argmax()]
    control = (start + end) / 2 + 2j * bulge * along
    canvas.curve(start, control, end, kind="edge")
    for vertex, gap in arrows.items():
        near, far = (end, start) if vertex == head else (start, end)
        path = 2 * _STEPS * (1 - _STEPS) * (control - near) + _STEPS**2 * (far - near)
        outside = abs(path - path.real.clip(-stretches[vertex], stretches[vertex])) - _RADIUS
        tip, base = path[(outside > gap).argmax()], path[(outside > gap + 11).argmax()]
        canvas.arrowhead(near + tip, tip - base or near - far, 12, FAINT)


def _face(canvas: Canvas, centre: complex, stretch: float, face: Face, rounding: float) -> None:
    half, ink = complex(_RADIUS + stretch, _RADIUS), ink_on(face.fill)
    outer = half + _RING * (1 + 1j)
    canvas.cover(centre - outer, centre + outer)
    if face.ring:
        dashes = "4 6" if face.ring == "dashed" else "none"
        style = {"stroke": BLUE, "stroke_width": 3, "stroke_dasharray": dashes}
        canvas.box(centre - outer, 2 * outer, rx=rounding + _RING, kind="ring", **style)
    canvas.box(centre - half, 2 * half, rx=rounding, fill=face.fill, stroke_width=1, kind="face")
    if face.value:
        canvas.text(centre - 8j, face.name, 10, fill=ink, kind="name")
        canvas.text(centre + 6j, face.value, 15, fill=ink, font_weight="bold", kind="value")
    else:
        canvas.text(centre, face.name, 13, fill=ink, kind="name")
    corner = half.conjugate() - 0.27 * rounding * (1 - 1j)
    if face.badge:
        size = complex(text_width(face.badge, 10) + 8, 15)
        at = centre + corner.real + 12 - size.real / 2 - 1j * (_RADIUS + 1)
        canvas.box(at - size / 2, size, rx=7.5, fill=BLUE, stroke=PAPER, stroke_width=1)
        canvas.text(at, face.badge, 10, fill=PAPER, font_weight="bold", kind="badge")
    if face.is_broken:
        canvas.circle(centre - corner, 7, fill=PAPER, stroke=INK, stroke_width=1, kind="broken")
        for arm in 2.5 + 2.5j, 2.5 - 2.5j:
            canvas.line(centre - corner - arm, centre - corner + arm)
