"""`lights-out heat-toggle`."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

import click

from ...model import Graph, HeatToggle, InputError, load_graph
from ...model._internal import Budget, grid_values, is_dealt, printable
from .._output import echo, echo_each, echo_json, format_vector
from ..options._common import examples, executor_options, json_option, time_limited
from ..options._games import echo_verdict, misere_value, search_options
from ..options._play_options import heat_toggle_start
from ..options._puzzle import LIT_OPTION, graph_options


@click.command(
    epilog=examples(
        "heat-toggle grid:5x5",
        "heat-toggle path:200 --start random:7 --json",
        "heat-toggle grid:6x6 --table",
        "heat-toggle grid:10x10 --oeis",
    )
)
@time_limited()
@graph_options
@click.option(
    "--start", metavar="STATE", default="on", help="The lit vertices, as for solve.  [default: on]"
)
@LIT_OPTION
@click.option("--table", is_flag=True, help="Print the value T(n,k) of each grid up to GRAPH.")
@click.option(
    "--oeis", is_flag=True, help="Print that table's whole antidiagonals, as in OEIS A363934."
)
@search_options
@partial(executor_options, threads=True)
@json_option
def command(
    graph: Graph, start: str, lit: str | None, table: bool, oeis: bool, as_json: bool, **search: Any
) -> None:
    """Find who wins Heat Toggle, and how.

    Two players take turns to toggle a lit vertex and its neighbours, which must leave fewer
    vertices lit. Whoever moves last wins.
    """
    misere = search.pop("misere")
    if table or oeis:
        if start.lower() != "on" or misere:
            raise click.UsageError(
                "the table is of all-lit grids in normal play: leave out --start and --misere"
            )
        if not graph.shape or graph != load_graph("grid:{}x{}".format(*graph.shape)):
            raise InputError(f"{graph.name} is no grid: give the table's size, such as grid:6x6")
        show = _echo_antidiagonals if oeis else _echo_table
        show(grid_values(Budget(**search)), *graph.shape, as_json)
        return
    game, state = HeatToggle(graph), heat_toggle_start(graph)
    if is_dealt(start) and not as_json:
        echo(f"Start:\n{format_vector(graph, state)}")
    if misere:
        outcome = game.outcome(state, misere=True, **search)
        grundy = misere_value(partial(game.grundy, state, misere=True, **search), outcome)
    else:
        grundy = game.grundy(state, **search)
        outcome = "N" if grundy else "P"
    moves = game.winning_moves(state, misere=misere, **search)
    describe = partial(_describe, graph)
    echo_verdict(
        grundy, outcome, moves, describe=describe, misere=misere, as_json=as_json, start=state
    )


def _describe(graph: Graph, vertex: Hashable) -> str:
    if not graph.shape:
        return f"vertex {printable(vertex)}"
    row, column = divmod(graph.index(vertex), graph.shape[1])
    return f"vertex {printable(vertex)} (row {row + 1}, column {column + 1})"


def _echo_table(value: Callable[..., int], rows: int, columns: int, as_json: bool) -> None:
    """Each line goes out as soon as it is known, so that a limit loses little."""
    lines = ([value(n, k) for k in range(1, columns + 1)] for n in range(1, rows + 1))
    if as_json:
        echo_json({"table": list(lines)})
        return
    echo("n\\k" + "".join(f"{k:4}" for k in range(1, columns + 1)))
    echo_each(f"{n:3}" + "".join(f"{term:4}" for term in line) for n, line in enumerate(lines, 1))


def _echo_antidiagonals(value: Callable[..., int], rows: int, columns: int, as_json: bool) -> None:
    """Each runs from T(n, 1) up to T(1, n), as the OEIS lists them."""
    count = min(rows, columns)
    lines = ([value(n + 1 - k, k) for k in range(1, n + 1)] for n in range(1, count + 1))
    if as_json:
        echo_json({"terms": [term for line in lines for term in line]})
        return
    echo_each(", ".join(map(str, line)) + ("," if len(line) < count else "") for line in lines)
