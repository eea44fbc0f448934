"""A graph from Python's own containers: a list of edges, or a dict of neighbours."""

import reprlib
import warnings
from collections.abc import Hashable, Iterable, Mapping, Set
from typing import Any, TypeAlias

import numpy as np

from .._errors import InputError, InputWarning, wrong_type
from ._graph import Graph, as_graph, simplified

_Pairs: TypeAlias = list[tuple[Hashable, Hashable]]

_SOURCES = "a family's name, a path, graph6, a networkx graph, a list of edges or a dict"


def from_container(source: Any, *, directed: bool) -> Graph:
    """The graph of a networkx graph, a list of edges or a dict of neighbours."""
    if isinstance(source, Graph) or hasattr(source, "is_multigraph"):
        return as_graph(source)
    if isinstance(source, Mapping) and not isinstance(source, Set):  # networkx's edges are both
        arcs = _arcs_in(source)
        names = in_order([*map(as_vertex, source), *(head for _, head in arcs)])
        edges = arcs if directed else _edges_of(arcs)
    elif isinstance(source, Iterable) and not isinstance(source, bytes):
        edges = _pairs_in(source)
        names = in_order(end for pair in edges for end in pair)
    else:
        raise wrong_type("a graph's source", _SOURCES, source)
    places = {name: place for place, name in enumerate(names)}
    tails, heads = [places[tail] for tail, _ in edges], [places[head] for _, head in edges]
    return simplified(names, tails, heads, directed=directed, name="graph")


def _pairs_in(edges: Iterable[Any]) -> _Pairs:
    """Each edge is a pair, which a dict of data may follow, as in networkx."""
    if hasattr(edges, "columns"):  # a DataFrame would give its headings
        raise InputError(
            "a table may be edges or a matrix: give its two columns of ends as "
            "table[[a, b]].to_numpy(), or see LightsOut.from_matrix"
        )
    pairs = []
    for number, edge in enumerate(edges, 1):
        ends = None if isinstance(edge, Mapping) else _members(edge)
        if ends and len(ends) == 3 and isinstance(ends[2], Mapping):
            ends.pop()
        if not ends or len(ends) != 2:
            raise InputError(
                f"edge number {number} is {reprlib.repr(edge)}, not a pair of vertices. "
                "For a matrix, see LightsOut.from_matrix"
            )
        pairs.append((as_vertex(ends[0]), as_vertex(ends[1])))
    return pairs


def _arcs_in(lists: Mapping[Any, Any]) -> _Pairs:
    """Each key is a vertex, and its value holds the neighbours."""
    arcs = []
    for vertex, neighbours in lists.items():
        if (heads := _members(neighbours)) is None:
            raise InputError(
                f"the neighbours of {vertex!r} must be a list, not {reprlib.repr(neighbours)}"
            )
        if isinstance(neighbours, Mapping) and any(map(_is_zero, neighbours.values())):
            raise InputError(
                f"{vertex!r} has a neighbour marked 0, which may be an edge or none: "
                "list only the neighbours, or see LightsOut.from_matrix"
            )
        arcs += [(as_vertex(vertex), as_vertex(head)) for head in heads]
    return arcs


def _edges_of(arcs: _Pairs) -> _Pairs:
    """Each edge once, from the pairs (vertex, neighbour). One-sided lists get a warning."""
    listed = set(arcs)
    if lone := next((arc for arc in arcs if arc[::-1] not in listed), None):
        warnings.warn(
            f"the lists are one-sided: {lone[0]!r} has {lone[1]!r}, but not the other way round. "
            "They were read as undirected; for arcs, give directed=True",
            InputWarning,
            stacklevel=2,
        )
    return list({frozenset(arc): arc for arc in arcs}.values())


def _members(value: Any) -> list[Any] | None:
    value = value.tolist() if isinstance(value, np.ndarray) else value
    is_container = isinstance(value, Iterable) and not isinstance(value, str | bytes)
    return list(value) if is_container else None


def _is_zero(value: Any) -> bool:
    return isinstance(value, int | float | np.generic) and not value


def as_vertex(value: Any) -> Hashable:
    """A plain Python value that can name a vertex."""
    name: Hashable = value.item() if isinstance(value, np.generic) else value
    try:
        hash(name)
    except TypeError:
        raise InputError(f"{reprlib.repr(name)} cannot name a vertex: it is not hashable") from None
    if name is None or name != name:  # NaN, which is how pandas marks a missing value
        raise InputError(f"{name} cannot name a vertex: an edge needs two ends")
    return name


def in_order(mentions: Iterable[Any]) -> list[Hashable]:
    """The distinct names: sorted if all are integers, and otherwise by first mention."""
    names = list(dict.fromkeys(mentions))
    return sorted(names) if all(isinstance(name, int | np.integer) for name in names) else names
