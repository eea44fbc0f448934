"""The graph that every puzzle and game is played on, stored in compressed sparse rows."""

from __future__ import annotations

import warnings
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._errors import InputError, InputWarning, wrong_type
from .._text import counted, public
from ..linear._sparse import SparseMatrix
from ._cells import Cells
from ._graph6 import encode
from ._positions import Points, coordinates_in, lay_out

_FEW_VERTICES = 32  # Python converts a networkx graph of so many sooner than numpy does


@public
@dataclass(frozen=True, eq=False, repr=False)
class Graph:
    """An immutable simple graph or digraph, with its vertices in a fixed order.

    Get one from `load_graph` or `cayley_graph`. Two graphs are equal if they have the same
    vertices in the same order, the same edges, and are both directed or both undirected.

    Attributes:
        directed: Whether the edges are arcs.
        name: A family such as `grid:5x5`, or a file's name without its directory.
        loops: The vertices whose loop was dropped on the way in.
        cells: The board that the vertices lie on, which may have holes. It is None for a graph that
            is drawn with its edges, at its `positions`.
        read_as: What its file was taken for, such as `edge list`. It is empty if there was no file.

    >>> graph = model.load_graph("path:3")
    >>> graph
    <Graph path:3: 3 vertices, 2 edges>
    >>> graph.vertices, list(graph.edges())
    ((0, 1, 2), [(0, 1), (1, 2)])
    """

    _names: Sequence[Hashable]
    _adjacency: SparseMatrix  # row v: the out-neighbours of v
    directed: bool = False
    name: str = "graph"
    loops: tuple[Hashable, ...] = ()
    cells: Cells | None = None
    read_as: str = ""
    _coordinates: Points | None = None  # the source's own, with y running down

    def __post_init__(self) -> None:
        if not isinstance(self._adjacency, SparseMatrix):
            raise InputError("a Graph is not made directly: give model.load_graph its edges")
        if not self._names:
            raise InputError(f"{self.name} has no vertices: a graph needs at least one")
        self._adjacency.indptr.setflags(write=False)
        self._adjacency.indices.setflags(write=False)

    def __len__(self) -> int:
        return len(self._names)

    def __repr__(self) -> str:
        edges = counted(self.edge_count, "arc" if self.directed else "edge")
        return f"<Graph {self.name}: {counted(len(self), 'vertex', 'vertices')}, {edges}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Graph):
            return NotImplemented
        return (
            self.directed == other.directed
            and np.array_equal(self._adjacency.indptr, other._adjacency.indptr)
            and np.array_equal(self._adjacency.indices, other._adjacency.indices)
            and (self._names == other._names or self.vertices == other.vertices)
        )

    def __hash__(self) -> int:
        return hash((len(self), self.edge_count, tuple(self._adjacency.indices[:64].tolist())))

    def __reduce__(self) -> tuple[type[Graph], tuple[Any, ...]]:
        # Through the constructor, which leaves the caches behind and locks the new arrays.
        return Graph, tuple(getattr(self, field.name) for field in fields(self))

    @cached_property
    def vertices(self) -> tuple[Hashable, ...]:
        """The vertices' names, in the order of every vector."""
        return tuple(self._names)

    @cached_property
    def shape(self) -> tuple[int, int] | None:
        """`(rows, columns)` if the vertices form a grid, row by row; otherwise None."""
        cells = self.cells
        return (cells.rows, cells.columns) if cells and cells.present.all() else None

    @cached_property
    def positions(self) -> Points:
        """A read-only row (x, y) for each vertex, from (0, 0) at the top left.

        The closest two are 1 apart. A board's vertices are at their cells, and a graph that came
        with coordinates keeps them. Otherwise a path is a row, and a graph that looks the same
        when turned is made of rings. Graphviz places the rest, the same way each time.

        Raises:
            LimitExceeded: The graph is no board, and has over 500 vertices or 5,000 edges.

        >>> model.load_graph("shape:#./##").positions.tolist()
        [[0.0, 0.0], [0.0, 1.0], [1.0, 1.0]]
        """
        if self.cells:
            points = self.cells.centres()
        else:
            points = lay_out(self.name, self._adjacency, self.edge_count, self._coordinates)
        points.setflags(write=False)
        return points

    @property
    def edge_count(self) -> int:
        """The number of edges, or of arcs in a directed graph."""
        return len(self._adjacency.indices) // (1 if self.directed else 2)

    def edges(self) -> Iterator[tuple[Hashable, Hashable]]:
        """Yield each edge once, or each arc as (tail, head), by name and in vertex order."""
        for index, tail in enumerate(self._names):
            for head in self.neighbors(index).tolist():
                if self.directed or head > index:
                    yield tail, self._names[head]

    def index(self, vertex: Hashable) -> int:
        """Return the place of `vertex` in `vertices`.

        Raises:
            InputError: The graph has no such vertex.
        """
        try:
            if isinstance(self._names, range) and isinstance(vertex, int | np.integer):
                return self._names.index(int(vertex))
            return self._places[vertex]
        except (KeyError, TypeError, ValueError):
            raise InputError(
                f"{self.name} has no vertex {vertex!r}: its vertices are {_listed(self._names)}"
            ) from None

    def neighbors(self, index: int) -> NDArray[np.int32]:
        """Return the sorted indices of the out-neighbours of the vertex at `index`, read-only.

        Raises:
            InputError: `index` is no whole number.
            IndexError: It is out of range.
        """
        try:
            return self._adjacency.row(range(len(self))[index])
        except TypeError:
            advice = "graph.index(vertex) gives a vertex's"
            raise wrong_type("the index", "a whole number", index, advice) from None

    def to_networkx(self) -> Any:
        """Return a new `networkx.Graph` or `DiGraph`, with the vertices in the same order.

        If the graph came with coordinates, each vertex has them as `pos`.
        """
        import networkx as nx

        graph = (nx.DiGraph if self.directed else nx.Graph)(name=self.name)
        graph.add_nodes_from(self._names)
        graph.add_edges_from(self.edges())
        if self._coordinates is not None:
            for vertex, (x, y) in zip(self._names, self._coordinates.tolist(), strict=True):
                graph.nodes[vertex]["pos"] = x, -y
        return graph

    def to_graph6(self) -> str:
        """Return a line of graph6, or of digraph6 for a digraph. Names are not kept.

        Raises:
            LimitExceeded: The line would take over 100 MB.

        >>> model.load_graph("petersen").to_graph6()
        'IheA@GUAo'
        """
        return encode(self._adjacency, directed=self.directed)

    @cached_property
    def _places(self) -> dict[Hashable, int]:
        return {vertex: place for place, vertex in enumerate(self._names)}


def from_arcs(
    names: Sequence[Hashable],
    tails: ArrayLike,
    heads: ArrayLike,
    *,
    directed: bool = False,
    name: str = "graph",
    cells: Cells | None = None,
) -> Graph:
    """The graph with an edge from each of `tails` to each of `heads`, given as indices.

    Parallel edges are merged, and loops are dropped and recorded, without a word.
    """
    names = names if isinstance(names, range) else tuple(names)
    tails, heads = np.asarray(tails, np.int32), np.asarray(heads, np.int32)
    loops: tuple[Hashable, ...] = ()
    if (is_loop := tails == heads).any():
        loops = tuple(names[index] for index in np.unique(tails[is_loop]).tolist())
        tails, heads = tails[~is_loop], heads[~is_loop]
    if not directed:
        tails, heads = np.concatenate([tails, heads]), np.concatenate([heads, tails])
    adjacency = SparseMatrix.from_pairs(len(names), tails, heads)
    return Graph(names, adjacency, directed, name, loops, cells)


def from_table(
    table: NDArray[np.int32], *, directed: bool = False, cells: Cells | None = None
) -> Graph:
    """The graph in which row v of `table` holds the out-neighbours of v. This sorts `table`.

    Repeats are ignored, and so is v itself, which fills out the row of a vertex of low degree.
    """
    table.sort(axis=1)
    keep = table != np.arange(len(table), dtype=np.int32)[:, None]
    keep[:, 1:] &= table[:, 1:] != table[:, :-1]
    indptr = np.concatenate([[0], np.cumsum(keep.sum(axis=1))])
    adjacency = SparseMatrix(indptr, table[keep])
    return Graph(range(len(table)), adjacency, directed, cells=cells)


def simplified(
    names: Sequence[Hashable], tails: ArrayLike, heads: ArrayLike, *, directed: bool, name: str
) -> Graph:
    """As `from_arcs`, for a user's graph: what is dropped or merged gets a warning."""
    graph = from_arcs(names, tails, heads, directed=directed, name=name)
    if graph.loops:
        loops = "loop" if len(graph.loops) == 1 else f"{len(graph.loops):,} loops"
        message = f"{name}: dropped the {loops} at {_listed(graph.loops)}"
        warnings.warn(message, InputWarning, stacklevel=2)
    if merged := int(np.not_equal(tails, heads).sum()) - graph.edge_count:
        message = f"{name}: merged {counted(merged, 'parallel edge')}"
        warnings.warn(message, InputWarning, stacklevel=2)
    return graph


def as_graph(graph: Any) -> Graph:
    """`graph` itself, or the Graph of a networkx graph of any of the four kinds."""
    if isinstance(graph, Graph):
        return graph
    if not hasattr(graph, "is_multigraph"):
        advice = f"call load_graph({graph!r})" if isinstance(graph, str) else "see load_graph"
        raise InputError(
            f"expected a Graph or a networkx graph, not {type(graph).__name__}: {advice}"
        )
    converted = _from_networkx(graph)
    if not graph.nodes[next(iter(graph))]:  # a quick look: its first vertex has no attributes
        return converted
    coordinates = coordinates_in(graph.nodes.values(), y_is_up=True)
    return replace(converted, _coordinates=coordinates)


def _from_networkx(graph: Any) -> Graph:
    places = {vertex: place for place, vertex in enumerate(graph)}
    if len(places) <= _FEW_VERTICES and not graph.is_multigraph():
        adjacent, starts, heads = dict(graph.adjacency()), [0], list[int]()
        for vertex in places:
            if vertex in adjacent[vertex]:  # a loop, of which `simplified` warns
                break
            heads += sorted(map(places.__getitem__, adjacent[vertex]))
            starts.append(len(heads))
        else:
            adjacency = SparseMatrix(np.array(starts, np.int64), np.array(heads, np.int32))
            return Graph(tuple(places), adjacency, graph.is_directed())
    ends = np.fromiter((places[end] for edge in graph.edges() for end in edge), np.int32)
    return simplified(
        tuple(places), ends[0::2], ends[1::2], directed=graph.is_directed(), name="graph"
    )


def _listed(names: Sequence[Hashable]) -> str:
    if len(names) > 5:
        return f"{_listed(names[:3])}, ..., {names[-1]!r}"
    return ", ".join(map(repr, names))
