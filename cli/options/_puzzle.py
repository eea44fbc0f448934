"""GRAPH, how to read it, and the options that make a puzzle of it and a circuit of that."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from ...hdl._internal import CIRCUITS, DEFAULT_CIRCUIT, circuit_class
from ...model import Graph, InputError, LightsOut, load_graph, load_puzzle, start_and_goal
from ...model._internal import counted, size_limit
from .._output import say
from ._common import Command, Decorator, is_given, names_of, with_options

if TYPE_CHECKING:
    from ...hdl._internal import Circuit
    from ...model import Switchboard
    from ...model._internal import Vector

    AnyPuzzle = LightsOut | Switchboard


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


RULE_OPTIONS = (
    click.option(
        "--rule",
        type=click.Choice(LightsOut.RULES, case_sensitive=False),
        help="Which lamps a button advances.  [default: classic]",
    ),
    click.option("--colors", type=int, metavar="K", help="Colours of a lamp.  [default: 2]"),
    click.option(
        "--broken", metavar="NAME,NAME", default="", help="Buttons that skip their own lamp."
    ),
)
_START_OPTION = click.option(
    "--start",
    metavar="STATE",
    help="on, off, random[:SEED], presses:D[:SEED], @FILE, or lamps such as .#./### or 010/111.  "
    "[default: on]",
)
_GOAL_OPTION = click.option("--goal", metavar="STATE", help="The state that wins.  [default: off]")
LIT_OPTION = click.option(
    "--lit", metavar="SYMBOL", help="The lit lamps' symbol, in a STATE such as XXO/XOO/OOO."
)


def puzzle_options(*, start: bool = True, switchboards: bool = False) -> Decorator:
    """GRAPH, --rule, --colors and --broken become `puzzle`; --start and --goal become vectors.

    With --levels or --pack, `start` is None unless it was typed: the game then begins at level 1.
    With `switchboards`, the command also takes `--format buttons`.
    """

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def run(source: str, reading: dict[str, Any], lit: str | None, **rest: Any) -> Any:
            rules = {name: rest.pop(name) for name in names_of(*RULE_OPTIONS)}
            puzzle: AnyPuzzle = load_puzzle(source, **rules, **reading)
            if isinstance(puzzle, LightsOut):
                announced(puzzle.graph)
            elif switchboards:
                say(f"{'standard input' if source == '-' else source}: {puzzle.name}")
            else:
                raise InputError(
                    "this command needs a graph: solve and analyze take --format buttons"
                )
            first, rest["goal"] = start_and_goal(
                puzzle, rest.get("start"), rest["goal"], lit=lit, encoding=reading["encoding"]
            )
            if start:
                typed = click.get_current_context().params
                has_levels = typed.get("levels") or typed.get("pack")
                rest["start"] = None if has_levels and not is_given("start") else first
            return command(puzzle=puzzle, **rest)

        states = [_START_OPTION, _GOAL_OPTION] if start else [_GOAL_OPTION]
        return with_options(run, source_options, *RULE_OPTIONS, *states, LIT_OPTION)

    return decorate


def typing_options() -> dict[str, Any]:
    """--lit and --encoding, which say how to read a state or a pack."""
    return {name: click.get_current_context().params.get(name) for name in ("lit", "encoding")}


def circuit_option(
    *also: str,
    default: str | None = DEFAULT_CIRCUIT,
    help: str = "Which circuit to make of the puzzle.",
) -> Decorator:
    """--circuit becomes `kind`, a name from the table of circuits or one of `also`."""
    choices = click.Choice([*CIRCUITS, *also], case_sensitive=False)
    return click.option(
        "--circuit", "kind", type=choices, default=default, show_default=True, help=help
    )


def make_circuit(kind: str, puzzle: LightsOut, start: Vector | None = None) -> Circuit:
    """The circuit that --circuit names."""
    return circuit_class(kind)(puzzle, start=start)
