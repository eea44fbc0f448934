"""JSON: node-link data, edges alone, or lists of neighbours.

networkx, D3, Cytoscape, graphology and JSON Graph Format each write nodes and edges a little
differently, and one reader takes them all. networkx's own makes new vertices of indices.
"""

import json
from typing import Any, TypeAlias

from .._errors import InputError
from ..graphs._containers import as_vertex, in_order
from ._adjacency_list import from_lists
from ._direction import as_columns, heeding_keys, heeding_marks
from ._source import GraphFile, Listing

_Fields: TypeAlias = dict[str, Any]
_BESIDE_EDGES = ("edges", "links", "nodes", "elements", "directed", "name", "type", "label", "id")
_SHAPE = 'write {"nodes": [{"id": ...}, ...], "edges": [{"source": ..., "target": ...}, ...]}'
_NESTED = ("graph", "options", "metadata", "attributes", "data")  # objects of further attributes


def read(source: GraphFile) -> Listing:
    """One graph: the file's object, or one of a list of them."""
    try:
        return _graph_in(source, json.loads(source.text))
    except InputError:
        raise
    except (RecursionError, ValueError) as error:
        raise source.error(f"not valid JSON: {error}") from None


def _graph_in(source: GraphFile, content: Any) -> Listing:
    inner = _lowered(content).get("graphs", [_lowered(content).get("graph")])
    is_wrapped = not _are_graphs([content]) and _are_graphs(inner)  # as in JSON Graph Format
    content = source.pick(inner if is_wrapped else content if _are_graphs(content) else [content])
    if isinstance(content, list):
        content = {"elements" if "data" in _lowered(content[0]) else "edges": content}
    elif isinstance(content, dict) and not _are_graphs([content]):
        return _lists_of_neighbours(source, content)
    graph = _lowered(_flattened(content))
    if isinstance(elements := graph.get("elements"), list):  # Cytoscape's, in one list or in two
        graph["edges"] = [item for item in elements if "source" in _flattened(item)]
        graph["nodes"] = [item for item in elements if "source" not in _flattened(item)] or None
    elif elements:
        graph |= {"edges": []} | _lowered(elements)
    listing, links, nodes = _nodes_and_links(source, graph)
    if (is_wrapped and "edges" in graph) or graph.get("type") == "mixed":  # arcs, by default
        listing = listing._replace(directed=True)
    listing = heeding_marks(source, heeding_keys(source, listing, graph), as_columns(links))
    return source.described(listing, nodes, y_is_up="options" in graph)  # as graphology draws


def _are_graphs(value: Any) -> bool:
    keys = {"nodes", "edges", "links", "elements"}
    return isinstance(value, list) and all(keys & _lowered(item).keys() for item in value)


def _nodes_and_links(source: GraphFile, graph: _Fields) -> tuple[Listing, list[_Fields], list[Any]]:
    """The graph, its edges' other attributes, and its vertices'."""
    nodes, links = graph.get("nodes"), graph.get("edges") or graph.get("links", graph.get("edges"))
    if isinstance(nodes, dict):
        nodes = [_flattened(node) | {"id": name} for name, node in nodes.items()]
    if not isinstance(nodes, list | None) or not isinstance(links, list) or graph.get("hyperedges"):
        raise source.error(f"expected a list of nodes and a list of edges or links: {_SHAPE}")
    if graph.get("edges") and graph.get("links"):
        raise source.error("there are both edges and links: keep one of the two lists")
    data, ends = [_lowered(_flattened(link)) for link in links], list[Any]()
    for number, (link, own) in enumerate(zip(links, data, strict=True), 1):
        pair = own.pop("source", own.pop("from", None)), own.pop("target", own.pop("to", None))
        ends += map(_name, [*link, None, None][:2] if isinstance(link, list) else pair)
        if ends[-1] is None or ends[-2] is None:
            raise source.error(f"edge number {number} lacks its source or its target")
    if nodes is not None:
        names = list(map(_name, nodes))
        names = list(range(len(nodes))) if names.count(None) == len(nodes) else names
        if None in names:
            raise source.error(f"node number {names.index(None) + 1} has no id")
        ends = _resolved(source, names, ends, has_places="elements" not in graph)
    elif others := [key for key in graph if key not in _BESIDE_EDGES]:  # it could tell of vertices
        raise source.error(f"{others[0]!r} is not read: {_SHAPE}")
    elif any(isinstance(link, list) and len(link) > 2 for link in links):
        advice = "Write a matrix or weighted edges as text, a row on each line, without brackets"
        raise source.error(f"an edge is a pair. {advice}; a board's lamps go after --start")
    else:
        names = in_order(map(as_vertex, ends))
    return source.listing(names, ends), data, list(map(_flattened, nodes or names))


def _lists_of_neighbours(source: GraphFile, content: _Fields) -> Listing:
    """JSON's keys are text, so the neighbours are taken as text too."""
    for heads in content.values():
        if not isinstance(heads, list) or not all(type(head) in (str, int) for head in heads):
            raise source.error(f'{_SHAPE}, or lists of neighbours, as in {{"a": ["b", "c"]}}')
    if len(json.loads(source.text, object_pairs_hook=list)) > len(content):
        raise source.error("a vertex has two lists of neighbours: join them")
    lists = [[tail, *map(str, heads)] for tail, heads in content.items()]
    if any(content.values()) and all(content.keys().isdisjoint(cells[1:]) for cells in lists):
        # As in {"source": [1, 2], "target": [2, 3]}, whose keys are no vertices.
        raise source.error(f"{_SHAPE}; or, if these are neighbours, give each a list of its own")
    return from_lists(source, [[tail] for tail in content] + lists)


def _lowered(value: Any) -> _Fields:
    return {key.lower(): field for key, field in value.items()} if isinstance(value, dict) else {}


def _flattened(value: Any) -> _Fields:
    """An object's attributes, with those that are kept a level down."""
    fields = value if isinstance(value, dict) else {}
    for key in () if fields.keys().isdisjoint(_NESTED) else _NESTED:
        fields = fields[key] | fields if isinstance(fields.get(key), dict) else fields
    return fields


def _name(node: Any) -> Any:
    if isinstance(node, dict) and "id" not in node:
        fields = _lowered(node) | _lowered(node.get("data"))
        return next((_name(fields[key]) for key in ("id", "key", "name") if key in fields), None)
    if isinstance(node, dict | list):
        return _name(node["id"]) if isinstance(node, dict) else tuple(map(_name, node))
    return node


def _resolved(source: GraphFile, names: list[Any], ends: list[Any], has_places: bool) -> list[Any]:
    """The ends as names. They may be names, names but for their quotes, or places in `names`."""
    if set(ends) <= set(names):
        return ends
    by_text = {str(name): name for name in names}
    by_place = {str(place): name for place, name in enumerate(names) if has_places}
    fitting = [meaning for meaning in (by_text, by_place) if meaning.keys() >= set(map(str, ends))]
    readings = [[meaning[str(end)] for end in ends] for meaning in fitting]
    if readings and readings[0] != readings[-1]:
        raise source.error("the edges' ends could be ids or indices: spell them just like the ids")
    return readings[0] if readings else ends
