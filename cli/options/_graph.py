"""GRAPH, and the options that say how to read it."""

import functools
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from ...model import Graph, load_graph
from ...model._internal import counted, size_limit
from .._output import say
from ._common import Command, names_of, with_options

_READING_OPTIONS = (  # each has the name of a keyword of `load_graph`
    click.option(
        "--format", metavar="F", help="The file's format, if its extension does not tell."
    ),
    click.option("--directed", is_flag=True, help="Read edges as arcs, first end to second."),
    click.option("--undirected", is_flag=True, help="Read arcs as edges."),
    click.option("--encoding", metavar="NAME", help="Of files that are not UTF-8, such as cp1252."),
    click.option("--index", type=int, metavar="I", help="Which graph of the file, from 0."),
    click.option(
        "--skip-rows",
        type=click.IntRange(0),
        metavar="N",
        help="Lines to pass over; no others are taken for titles.",
    ),
    click.option(
        "--columns", metavar="A,B", help="The table's columns, by heading or number from 1."
    ),
    click.option("--separator", metavar="S", help="Between the table's cells, such as ; or tab."),
    click.option(
        "--ignore-case/--match-case", default=None, help="Whether hall and HALL are one vertex."
    ),
    click.option("--no-edge", metavar="ENTRY", help="What means no edge in a matrix, such as -1."),
    click.option("--labels", metavar="KEY", help="The attribute that names the vertices."),
)


def source_options(command: Command) -> Command:
    """GRAPH becomes `source`, and the options that say how to read it become `reading`."""

    @functools.wraps(command)
    def run(**given: Any) -> Any:
        reading = {name: given.pop(name) for name in names_of(*_READING_OPTIONS)}
        return command(reading=reading, **given)

    return with_options(run, click.argument("source", metavar="GRAPH"), *_READING_OPTIONS)


@contextmanager
def at_most(vertices: int, edges: int | None = None) -> Iterator[None]:
    """As a decorator above the one that loads GRAPH, refuses a larger one before it is built."""
    with size_limit(str(click.get_current_context().info_name), vertices, edges):
        yield


def graph_options(command: Command) -> Command:
    """GRAPH and the options that say how to read it become `graph`."""

    @functools.wraps(command)
    def run(source: str, reading: dict[str, Any], **rest: Any) -> Any:
        return command(graph=announced(load_graph(source, **reading)), **rest)

    return source_options(run)


def announced(graph: Graph) -> Graph:
    """Say on standard error what the graph's file was taken for. Return the graph."""
    if graph.read_as:
        size = f"{counted(len(graph), 'vertex', 'vertices')}, {counted(graph.edge_count, 'edge')}"
        direction = "directed" if graph.directed else "undirected"
        say(f"{graph.name}: {graph.read_as}, {size}, {direction}")
    return graph
