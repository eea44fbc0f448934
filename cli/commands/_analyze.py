"""`lights-out analyze`, and what it found in words."""

from __future__ import annotations

import functools
import math
import shutil
import textwrap
from collections.abc import Iterator
from decimal import Decimal
from typing import TYPE_CHECKING, Any

import click

from ...model import analyze
from ...model._internal import HugeGrid, Vector, counted, lamp_layout, printable
from .._output import echo, echo_json, format_vector
from ..options._common import (
    Command,
    examples,
    is_given,
    json_option,
    refuse,
    time_limited,
    timeout_option,
)
from ..options._puzzle import puzzle_options

if TYPE_CHECKING:
    from ..options._puzzle import AnyPuzzle

_FOR_ANY_GRID = {"source", "rule", "colors", "timeout", "as_json"}  # options that need no graph
_ROWS_SHOWN = 8
_GAP = "    "


def _or_a_huge_grid(command: Command) -> Command:
    """Count a huge grid's classes by polynomials, unless building it can tell more."""

    @functools.wraps(command)
    def run(**given: Any) -> Any:
        grid = HugeGrid.named(given["source"])
        rule, colors = given["rule"] or "classic", 2 if given["colors"] is None else given["colors"]
        others = [name for name in given if name not in _FOR_ANY_GRID and is_given(name)]
        if not grid or (grid.can_be_built and (others or (rule, colors) != ("classic", 2))):
            return command(**given)
        refuse(others, f"needs the graph, but {grid.name} is too large to build: leave it out")
        result = grid.analyze(rule, colors)
        if given["as_json"]:
            return echo_json(result)
        return echo(summary(f"{grid.name}, {rule} rule, {colors} colours", result))

    return run


@click.command(
    epilog=examples(
        "analyze grid:5x5",
        "analyze grid:9x9 --hardest",
        "analyze preset:2000 --distribution",
        "analyze grid:20479x20479 --json",
        "analyze torus:12x12 --colors 3 --invariant --symmetries",
    )
)
@time_limited()
@_or_a_huge_grid
@puzzle_options(switchboards=True)
@click.option("--invariant", is_flag=True, help="Show the sums of lamps that no press changes.")
@click.option("--special-sets", is_flag=True, help="Count the four kinds, and show one.")
@click.option("--symmetries", is_flag=True, help="Count them, and the solutions up to symmetry.")
@click.option("--lightest", is_flag=True, help="Search for the lightest self-reproducing set.")
@click.option("--hardest", is_flag=True, help="Search for the state that needs the most presses.")
@click.option("--distribution", is_flag=True, help="Count the states by their fewest presses.")
@click.option("--up-to-symmetry", is_flag=True, help="In that, count symmetric states once.")
@timeout_option
@json_option
def command(puzzle: AnyPuzzle, as_json: bool, **asked: Any) -> None:
    """Count a puzzle's classes, and show its invariant, special sets and symmetries.

    Those three parts are shown unasked up to 100 vertices. For a larger graph, name the ones that
    you want. A grid or a torus that is too large to build still gets its classes counted.
    """
    result = analyze(puzzle, **asked)
    if as_json:
        echo_json(result)
    else:
        echo("\n\n".join(describe(puzzle, result, asked["up_to_symmetry"])))


def summary(name: str, result: dict[str, Any]) -> str:
    """The counts that every analysis has."""
    if "vertex_count" in result:
        edges = counted(result["edge_count"], "arc" if result["directed"] else "edge")
        name += f": {counted(result['vertex_count'], 'vertex', 'vertices')}, {edges}"
    classes = _number(result["classes"])
    nullity = "" if result["nullity"] is None else f" (nullity {result['nullity']:,})"
    share = "every state is solvable" if classes == "1" else f"1 state in {classes} is solvable"
    return (
        f"{printable(name)}\n"
        f"Classes: {classes}{nullity}, so {share}\n"
        f"Solutions from the start to the goal: {_number(result['solutions'])}"
    )


def describe(puzzle: AnyPuzzle, result: dict[str, Any], up_to_symmetry: bool) -> Iterator[str]:
    """A paragraph for each part of the result."""
    yield summary(puzzle.name, result)
    if "invariant" in result:
        yield _invariant(puzzle, **result["invariant"])
    if "special_sets" in result:
        yield _special_sets(puzzle, result["special_sets"])
    if symmetries := result.get("symmetries"):
        yield (
            f"Symmetries of the graph: {_number(symmetries['count'])}\n"
            f"Solutions up to symmetry: {_number(symmetries['solutions'])}"
        )
    if "lightest" in result:
        yield _lightest(puzzle, result["lightest"])
    if "hardest" in result:
        yield _hardest(puzzle, result["hardest"])
    if "distribution" in result:
        yield _distribution(result["distribution"], up_to_symmetry)
    if "vertex_count" in result and "vertices" not in result:
        yield "For more, add --invariant, --special-sets or --symmetries."


def _invariant(
    puzzle: AnyPuzzle, matrix: Vector, start: tuple[int, ...], goal: tuple[int, ...]
) -> str:
    if not len(matrix):
        return "Invariant: none, since presses can make any change"
    what = "parity" if puzzle.colors == 2 else f"weighted sum, modulo {puzzle.colors},"
    rows = list(zip(matrix[:_ROWS_SHOWN], start, goal, strict=False))
    labelled = [(f"start {before}, goal {after}", row) for row, before, after in rows]
    more = len(matrix) - len(rows)
    return (
        f"Invariant: no press changes the {what} of the lamps in each of these sets\n"
        + _panels(puzzle, labelled)
        + (f"\n  and {more:,} more, which --json lists" if more else "")
    )


def _special_sets(puzzle: AnyPuzzle, kinds: dict[str, dict[str, Any]]) -> str:
    labelled = [
        (f"{kind}: {_number(sets['count'])}", sets["example"]) for kind, sets in kinds.items()
    ]
    return "Special sets: how many, and one that is not empty\n" + _panels(puzzle, labelled)


def _lightest(puzzle: AnyPuzzle, found: dict[str, Any] | None) -> str:
    if found is None:
        return "Lightest self-reproducing set: none but the empty one"
    proof = "" if found["optimal"] else f" (time ran out: at least {found['lower_bound']:,})"
    label = counted(found["count"], "press", "presses") + proof
    return "Lightest self-reproducing set\n" + _panels(puzzle, [(label, found["presses"])])


def _hardest(puzzle: AnyPuzzle, found: dict[str, Any]) -> str:
    presses = counted(found["count"], "press", "presses")
    if found["optimal"]:
        heading = f"Hardest state: it needs {presses}, and none needs more"
    else:
        heading = (
            f"Hardest state found: it needs {presses}. That is not proved the most, "
            f"but none needs over {found['upper_bound']:,}. A long --timeout may narrow that"
        )
    state = format_vector(lamp_layout(puzzle), found["state"])
    return f"{heading}\n" + textwrap.indent(state, "  ")


def _distribution(counts: list[str], up_to_symmetry: bool) -> str:
    rows = [(f"{presses:,}", f"{Decimal(count):,}") for presses, count in enumerate(counts)]
    rows.insert(0, ("Presses", "States"))
    width = max(len(states) for _, states in rows)
    lines = (f"  {presses:>7}  {states:>{width}}" for presses, states in rows)
    heading = "Solvable states by their fewest presses" + ", up to symmetry" * up_to_symmetry
    return "\n".join([heading, *lines])


def _panels(puzzle: AnyPuzzle, labelled: list[tuple[str, Vector | None]]) -> str:
    """Labelled vectors: a board's side by side as far as they fit, and any other's a line each."""
    graph = lamp_layout(puzzle)
    texts = [(label, "" if x is None else format_vector(graph, x)) for label, x in labelled]
    if not graph.cells:
        width = max(len(label) for label, _ in texts)
        return "\n".join(f"  {label:{width}}{_GAP}{text}".rstrip() for label, text in texts)
    panels = [[label, *(text.splitlines() or [""] * graph.cells.rows)] for label, text in texts]
    width = max(len(line) for panel in panels for line in panel)
    abreast = max(1, (shutil.get_terminal_size().columns - 2 + len(_GAP)) // (width + len(_GAP)))
    bands = (
        "\n".join(
            _GAP.join(line.ljust(width) for line in lines).rstrip()
            for lines in zip(*panels[first : first + abreast], strict=True)
        ).rstrip()
        for first in range(0, len(panels), abreast)
    )
    return textwrap.indent("\n\n".join(bands), "  ")


def _number(text: str | None) -> str:
    """Digits or a product of powers: in full if that is short, or else as it is or rounded."""
    if text is None:
        return "not counted"
    if "^" not in text:
        return f"{Decimal(text):,}" if len(text) <= 15 else f"about {Decimal(text):.2e}"
    powers = [tuple(map(int, power.split("^"))) for power in text.split("*")]
    if sum(exponent * math.log10(prime) for prime, exponent in powers) > 6:
        return text
    return f"{math.prod(prime**exponent for prime, exponent in powers):,}"
