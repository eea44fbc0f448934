"""Graph layout: where the vertices go in a picture or on a screen, if they are not on a board.

A graph's own coordinates come first, then a row or rings, and last a force-directed layout.
"""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._errors import LimitExceeded
from ..linear._sparse import SparseMatrix
from ._limits import MAX_DRAWN_EDGES, MAX_DRAWN_VERTICES

Points: TypeAlias = NDArray[np.float64]

_TRIES, _MOST_TRIED_VERTICES = 12, 40  # a small graph gets the clearest of several layouts
_ROOMY_WIDTH = 30  # times the least distance; a wider drawing's closest vertices may be moved apart


def coordinates_in(vertices: Iterable[Mapping[Any, Any]], *, y_is_up: bool) -> Points | None:
    """The points in the vertices' attributes, with y running down, if each vertex has one.

    A point is `pos`, `position` or `graphics`: a pair, text such as `3,4`, or keys `x` and `y`.
    Or else it is the vertex's own `x` and `y`. In a pair, y runs up, as networkx and Graphviz draw.
    """
    points = []
    for own in vertices:
        point = next((own[key] for key in ("pos", "position", "graphics") if key in own), own)
        try:
            if isinstance(point, Mapping):
                x, y = float(point["x"]), float(point["y"]) * (-1 if y_is_up else 1)
            else:
                pair = point.strip("[(!)]").split(",") if isinstance(point, str) else point
                x, y = float(pair[0]), -float(pair[1])
        except (LookupError, OverflowError, TypeError, ValueError):
            return None
        points.append((x, y))
    # Some writers give every vertex the same point, which stands for none.
    is_usable = 2 * len(set(points)) > len(points) > 1 and (np.abs(points) < 1e100).all()
    return np.array(points) if is_usable else None


def lay_out(name: str, adjacency: SparseMatrix, edges: int, own: Points | None) -> Points:
    """The points that `Graph.positions` describes."""
    count = len(adjacency)
    if count > MAX_DRAWN_VERTICES or edges > MAX_DRAWN_EDGES:
        raise LimitExceeded(
            f"{name} has {count:,} vertices and {edges:,} edges, but only a board is laid out "
            f"with more than {MAX_DRAWN_VERTICES:,} vertices or {MAX_DRAWN_EDGES:,} edges"
        )
    if own is not None:
        return _spread(own)
    arcs = adjacency.dense(np.int8).astype(np.bool_)
    joined = arcs | arcs.T
    for method in _row, _rings:
        if (points := method(joined)) is not None:
            return _normalised(points)
    if count > _MOST_TRIED_VERTICES:
        return _springs(joined, seed=0)
    tries = (_springs(joined, seed) for seed in range(_TRIES))
    return max(tries, key=lambda points: round(_clearance(points, joined), 3))


def _nearest(points: Points) -> NDArray[np.float64]:
    """The distance from each point to the nearest other."""
    distances = np.linalg.norm(points[:, None] - points, axis=2)
    np.fill_diagonal(distances, np.inf)
    return np.asarray(distances.min(axis=1))


def _normalised(points: Points) -> Points:
    scaled: Points = (points - points.min(axis=0)) / _nearest(points).min()
    return scaled.round(6)


def _spread(points: Points) -> Points:
    """The same drawing, but with vertices moved apart if at its size they would overlap."""
    nearest, width = _nearest(points), np.ptp(points, axis=0).max()
    unit = min(width / _ROOMY_WIDTH, np.median(nearest[nearest > 0]) / 2)
    if nearest.min() >= unit:
        return _normalised(points)
    import pygraphviz

    drawing = pygraphviz.AGraph(overlap="vpsc", sep="+0")
    drawing.node_attr.update(shape="circle", width=1, fixedsize="true", label="")
    for vertex, (x, y) in enumerate((points - points.min(axis=0)) / unit * 72):  # points an inch
        drawing.add_node(vertex, pos=f"{x},{y}")
    drawing.layout("nop")
    return _normalised(_points_of(drawing))


def _points_of(drawing: Any) -> Points:
    return np.array([node.attr["pos"].split(",") for node in drawing.nodes()], np.float64)


def _walk(joined: NDArray[np.bool_]) -> list[int] | None:
    """The vertices from end to end, if the graph is a path or a cycle."""
    degrees = joined.sum(axis=1)
    if degrees.max() > 2:
        return None
    order = [int(degrees.argmin())]
    while ahead := [v for v in np.flatnonzero(joined[order[-1]]).tolist() if v not in order]:
        order.append(ahead[0])
    return order if len(order) == len(joined) else None


def _row(joined: NDArray[np.bool_]) -> Points | None:
    order = _walk(joined)
    if order is None or joined.sum() == 2 * len(joined):
        return None
    return np.column_stack([np.argsort(order), np.zeros(len(order))])


def _rings(joined: NDArray[np.bool_]) -> Points | None:
    """One ring, a ring around a hub, or two rings, if turning them by a step keeps the edges."""
    count, hub = len(joined), int(joined.sum(axis=1).argmax())
    order = np.array(_walk(joined) or range(count))
    choices = [order[None], np.delete(order, hub)[None]]
    for rings in choices + ([] if count % 2 else [order.reshape(2, -1)]):
        turned = np.arange(count)
        turned[rings] = np.roll(rings, 1, axis=1)
        if rings.shape[1] > 2 and np.array_equal(joined[np.ix_(turned, turned)], joined):
            angles = np.linspace(0, 2 * np.pi, rings.shape[1], endpoint=False)
            points = np.zeros((count, 2))
            for ring, radius in zip(rings, (1, 0.55), strict=False):
                points[ring] = radius * np.column_stack([np.sin(angles), -np.cos(angles)])
            return points
    return None


def _springs(joined: NDArray[np.bool_], seed: int) -> Points:
    import pygraphviz

    # Vertices are discs that may not overlap, so that no two are much closer than the rest.
    drawing = pygraphviz.AGraph(start=seed + 1, overlap="vpsc", pack="true", splines="none")
    drawing.node_attr.update(shape="circle", width=0.5, fixedsize="true", label="")
    drawing.add_nodes_from(range(len(joined)))
    drawing.add_edges_from(np.argwhere(np.triu(joined)).tolist())
    drawing.layout("fdp" if seed % 2 else "neato")
    points = _points_of(drawing)
    (xx, xy), (_, yy) = np.cov(points.T)
    angle = np.arctan2(2 * xy, xx - yy) / 2  # of the long axis, which is turned level
    return _normalised(points @ [[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])


def _clearance(points: Points, joined: NDArray[np.bool_]) -> float:
    """How close an edge comes to a vertex that is not its own, as a part of the layout's width."""
    tails, heads = np.nonzero(np.triu(joined))
    along, across = points[heads] - points[tails], points[:, None] - points[tails]
    nearest = ((across * along).sum(axis=2) / (along * along).sum(axis=1)).clip(0, 1)
    distances = np.linalg.norm(across - nearest[..., None] * along, axis=2)
    distances[[tails, heads], np.arange(len(tails))] = 1
    return float(distances.min(initial=1) / points.max())
