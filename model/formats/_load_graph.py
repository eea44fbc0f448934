"""`load_graph`: from a family's name, a file, graph6, networkx or Python's containers."""

import os
import re
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import replace
from numbers import Integral, Real
from typing import Any

from .._errors import InputError, InputWarning, wrong_type
from ..graphs._boards import outlined_graph
from ..graphs._containers import from_container
from ..graphs._family_names import NAMES, family_of, is_family, named_graph
from ..graphs._graph import Graph, from_arcs
from ..graphs._graph6 import decode_short, is_graph6
from ._stream import name_of, read_bytes, read_text

_LONGEST_NAME = 40  # of a graph that is named by its graph6
_GRAPH6 = re.compile(r"\s*+(>>\w+6<<)?[:&]?[?-~]++\s*")
_TYPES: dict[str, tuple[Any, str]] = {  # of the options that are not text
    "index": (Integral, "a whole number"),
    "skip_rows": (Integral, "a whole number"),
    "columns": (Iterable, "a list of headings or numbers"),
    "ignore_case": (bool, "True or False"),
    "no_edge": (str | Real, "text or a number"),
}


def load_graph(
    source: Any,
    *,
    format: str | None = None,
    directed: bool = False,
    undirected: bool = False,
    index: int | None = None,
    encoding: str | None = None,
    skip_rows: int | None = None,
    columns: str | Sequence[str | int] | None = None,
    separator: str | None = None,
    ignore_case: bool | None = None,
    no_edge: str | float | None = None,
    labels: str | None = None,
) -> Graph:
    """The graph of a family such as `grid:5x5`, of a file, or of a Python object.

    Loops are dropped and parallel edges merged, with an InputWarning; weights are ignored.
    docs/graphs.md lists the families and the formats.

    Args:
        source: A family, a file's path (gzipped or not), `-` for standard input, a line of graph6,
            a networkx graph, a list of edges, or a dict from each vertex to its neighbours.
        format: The file's format. By default its extension tells, or else its content.
        directed: Read edges as arcs where the source does not state a direction. Where it is stated
            to be undirected, each edge becomes two arcs.
        undirected: Read arcs as edges, whatever the source states.
        index: Which graph to take, from 0. A file that holds several needs it.
        encoding: The file's, if it is neither UTF-8 nor UTF-16 with its mark.
        skip_rows: How many lines to pass over. No other line is then taken for a title or a count.
        columns: A table's columns with the ends of the edges, or all those of a matrix: by their
            headings, or by numbers from 1, as in `"from,to"`, `[2, 3]` or `"1-5"`.
        separator: What stands between a table's cells, such as `";"`, `"tab"` or `"space"`.
        ignore_case: Whether `hall` and `HALL` are one vertex. By default such a table is refused.
        no_edge: The entry that means no edge in a matrix, besides zero.
        labels: The attribute that names the vertices, in GraphML, GEXF, GML or JSON.

    Returns:
        The graph. Its `read_as` says what a file was taken for.

    Raises:
        InputError: The source is no graph, or has two readings. The message names their options.
        LimitExceeded: The graph or its file is too large.

    >>> model.load_graph("petersen")
    <Graph petersen: 10 vertices, 15 edges>
    >>> model.load_graph("Bw") == model.load_graph([(0, 1), (0, 2), (1, 2)])
    True
    """
    reading: dict[str, Any] = {
        "format": format, "index": index, "encoding": encoding, "skip_rows": skip_rows,
        "columns": columns, "separator": separator, "ignore_case": ignore_case, "no_edge": no_edge,
        "labels": labels,
    }  # fmt: skip
    reading = {key: _checked(key, value) for key, value in reading.items() if value is not None}
    if directed and undirected:
        raise InputError("give --directed or --undirected, not both")
    graph = _loaded(source, directed, undirected, reading)
    if undirected and graph.directed:
        edges = from_arcs(graph._names, graph._adjacency.entry_rows(), graph._adjacency.indices)
        return replace(graph, directed=False, _adjacency=edges._adjacency)
    if directed and not graph.directed:
        message = f"{graph.name} is undirected, so each of its edges becomes two arcs"
        warnings.warn(message, InputWarning, stacklevel=2)
        return replace(graph, directed=True)
    return graph


def _checked(option: str, value: Any) -> Any:
    """An option's value, as a reader takes it."""
    kind, wanted = _TYPES.get(option, (str, "text"))
    if not isinstance(value, kind):
        raise wrong_type(option, wanted, value)
    if option == "skip_rows" and value < 0:
        raise InputError(f"--skip-rows must be 0 or more, not {value}")
    if option == "separator" and value in ("", '"', "\n", "\r", "\0"):
        raise InputError(f"--separator cannot be {value!r}: give one like ; or tab")
    if option == "columns":
        return value.split(",") if isinstance(value, str) else list(map(str, value))
    return str(value) if option == "no_edge" else value


def _loaded(source: Any, directed: bool, undirected: bool, reading: dict[str, Any]) -> Graph:
    def read(name: str, data: bytes, format: str | None = None) -> Graph:
        from ._format_table import read_graph
        from ._source import GraphFile

        format = reading.pop("format", format)
        return read_graph(GraphFile(name, data, format, directed, undirected, **reading))

    text = source.decode(errors="replace") if isinstance(source, bytes) else source
    is_line = isinstance(text, str) and _GRAPH6.fullmatch(text)
    if is_line and not (text is source and (family_of(text) in NAMES or os.path.lexists(text))):
        name = line if len(line := text.strip()) <= _LONGEST_NAME else "graph6"
        if not reading and (adjacency := decode_short(line)):
            return Graph(range(len(adjacency)), adjacency, name=name)
        if is_graph6(line):
            return replace(read(name, line.encode(), "graph6"), read_as="")
    if isinstance(source, os.PathLike) or (isinstance(source, str) and not is_family(source)):
        return read(name_of(source), read_bytes(source))
    if not isinstance(source, str):
        graph = from_container(source, directed=directed or undirected)
    elif family_of(source) == "shape" and (drawing := source.partition(":")[2]).startswith("@"):
        path = os.path.expanduser(drawing[1:])  # noqa: PTH111 (Path raises for an unknown user)
        graph = outlined_graph(read_text(path, reading.get("encoding")), name_of(path))
    else:
        graph = named_graph(source)
    for key, value in reading.items():
        if key != "encoding" and (key, value) != ("index", 0):  # a state's file may need the first
            raise InputError(f"{graph.name} is not a file: it takes no --{key.replace('_', '-')}")
    return graph
