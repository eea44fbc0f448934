"""`lights-out yama-nim`, and its table of values as text."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

import click
import numpy as np
from numpy.typing import NDArray

from ...model import Graph, YamaNim
from ...model._internal import OutOfReach, printable
from .._output import echo, echo_each, echo_json
from ..options._common import examples, json_option, time_limited
from ..options._games import echo_verdict, misere_value, parse_tokens, search_options, tokens_option
from ..options._puzzle import graph_options


def table_lines(graph: Graph, table: NDArray[np.int64]) -> Iterator[str]:
    """A grid of the last two piles, for each number of tokens on the others."""
    *others, across = map(printable, graph.vertices)
    down = others.pop() if others else None
    grids = np.atleast_2d(table)
    rows, columns = grids.shape[-2:]
    width = len(str(max(table.max(), columns - 1)))
    margin = len(str(rows - 1))

    def line(label: object, values: list[int] | range) -> str:
        return f"{label:>{margin}} | " + " ".join(f"{value:{width}}" for value in values)

    if down is None:
        yield f"Tokens on {across} across."
    else:
        yield f"Tokens on {down} down, and on {across} across."
    for tokens in np.ndindex(*grids.shape[:-2]):
        if others:
            held = ", ".join(f"{count} on {v}" for v, count in zip(others, tokens, strict=True))
            yield f"\nWith {held}:"
        heading = line("", range(columns))
        yield heading
        yield "-" * (margin + 1) + "+" + "-" * (len(heading) - margin - 2)
        for row, values in enumerate(grids[tokens].tolist()):
            yield line("" if down is None else row, values)


@click.command(
    epilog=examples(
        "yama-nim path:2 --tokens 3,10^18",
        "yama-nim cycle:3 --tokens 60,60,60 --json",
        "yama-nim directed-path:2 --tokens 12,20 --table",
        "yama-nim arcs.txt --directed --tokens a=9,b=4",
    )
)
@time_limited()
@graph_options
@tokens_option(required=True)
@click.option(
    "--table",
    is_flag=True,
    help="Print the Grundy value of each position up to --tokens, which may be one number for all.",
)
@search_options
@json_option
def command(graph: Graph, tokens: str, table: bool, as_json: bool, **search: Any) -> None:
    """Find who wins Digraph Yama Nim, and how.

    A move takes more tokens from a vertex than it has out-neighbours, and adds one token to each
    of those. Whoever moves last wins. An undirected edge is two arcs.
    """
    game, misere = YamaNim(graph), search["misere"]
    position = parse_tokens(game, tokens, for_table=table)
    if table:
        values = game.table(position, **search)
        if as_json:
            echo_json({"table": values, "vertices": graph.vertices})
        else:
            echo_each(table_lines(graph, values))
        return
    verdict = game.verdict(position, **search)
    grundy = verdict.grundy
    if misere:
        grundy = misere_value(partial(game.grundy, position, **search), verdict.outcome)
    if not as_json:
        no_value = " The Grundy value is out of reach." if grundy is None else ""
        echo(f"Decided by: {', '.join(verdict.decided_by)}.{no_value}")
    # Like the value, the last of the moves can lie beyond any search. The output says so.
    with suppress(OutOfReach):
        echo_verdict(
            grundy,
            verdict.outcome,
            game.winning_moves(position, **search),
            describe=lambda move: f"take {move[1]} from {printable(move[0])}",
            misere=misere,
            as_json=as_json,
            decided_by=verdict.decided_by,
            vertices=graph.vertices,
        )
