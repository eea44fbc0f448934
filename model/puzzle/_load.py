"""From what a user types to a puzzle, its start and its goal."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any, Literal, overload

from .._errors import InputError, wrong_type
from .._text import public
from ..formats._load_graph import load_graph
from ..graphs._graph import Graph
from ..graphs._vectors import Vector, VectorLike
from ._answers import ByValue
from ._lights_out import LightsOut
from ._linear_puzzle import LinearPuzzle, require_any_puzzle
from ._matrix import checked_colors
from ._states import is_dealt, names_presses, parse_state
from ._switchboard import Switchboard


@overload
def load_puzzle(
    source: Any, *, format: Literal["buttons"], colors: int | None = None, **reading: Any
) -> Switchboard: ...
@overload
def load_puzzle(source: Any, **options: Any) -> LightsOut: ...
def load_puzzle(
    source: Any,
    *,
    rule: str | None = None,
    colors: int | None = None,
    broken: str | Iterable[Hashable] = (),
    **reading: Any,
) -> LightsOut | Switchboard:
    """The puzzle that the commands make of a GRAPH and their options.

    Args:
        source: Whatever `load_graph` takes, such as a family, `preset:2000`, a file or a graph.
        rule, colors: As for `LightsOut`. By default a toy has its own, and any other graph the
            classic rule and two colours.
        broken: Vertices whose button skips its own lamp, or their names as text, such as `a,b`.
        reading: The options of `load_graph`, such as `format`.

    Returns:
        A `LightsOut`. With `format="buttons"`, the file has a line `button: lamp lamp` for each
        button, and the puzzle is a `Switchboard`.

    Raises:
        InputError: The source cannot be read, or an option does not suit it.

    >>> model.load_puzzle("preset:2000")
    <LightsOut: preset:2000, classic rule, 3 colours>
    """
    if str(reading.get("format")).strip().lower() == "buttons":
        from ._button_files import read_switchboard

        colors = checked_colors(2 if colors is None else colors)
        return read_switchboard(source, colors, reading | {"rule": rule, "broken": broken})
    graph = load_graph(source, **reading)
    vertices = _vertices_named(graph, broken) if isinstance(broken, str) else broken
    return LightsOut(graph, rule=rule, colors=colors, broken=vertices)


def start_and_goal(
    puzzle: LinearPuzzle,
    start: str | VectorLike | None = None,
    goal: str | VectorLike | None = None,
    *,
    lit: str | None = None,
    encoding: str | None = None,
) -> tuple[Vector, Vector]:
    """The two states that the commands make of `--start` and `--goal`.

    Each is a vector, or text as for `parse_state`, which explains `lit` and `encoding`. By default
    the start is all on, and the goal is all off or a toy's own.

    Returns:
        The start and the goal. A state that is dealt makes a solvable game with the other.

    Raises:
        InputError: Either is no state of the puzzle, or each counts presses from the other.

    >>> model.start_and_goal(model.load_puzzle("path:3"), goal="presses:0")
    (array([1, 1, 1]), array([1, 1, 1]))
    """
    require_any_puzzle(puzzle)

    def read(state: str | VectorLike, what: str, reaching: Vector | None = None) -> Vector:
        if isinstance(state, str):
            return parse_state(puzzle, state, reaching=reaching, lit=lit, encoding=encoding)
        return puzzle.state(state, what=what)

    if goal is None:
        goal = puzzle.goal
        if start is None and goal.all():  # a toy that is won with every lamp on
            start = "off"
    if start is None:
        start = "on"
    typed_start = start if isinstance(start, str) else ""
    if names_presses(typed_start) and isinstance(goal, str) and names_presses(goal):
        raise InputError(
            f"the start {start!r} and the goal {goal!r} each count presses from the other: "
            "give presses:D for one, and a state such as random:1 for the other"
        )
    if not isinstance(goal, str) or not is_dealt(goal) or names_presses(typed_start):
        last = read(goal, "the goal")
        return read(start, "the start", reaching=last), last
    first = read(start, "the start")
    if names_presses(goal):  # the presses that take a deal to all off lead on from the start
        return first, (first - read(goal, "the goal", reaching=0 * first)) % puzzle.colors
    # Two random states can both reach the puzzle's own goal, and so each other.
    return first, read(goal, "the goal", reaching=None if is_dealt(typed_start) else first)


def _vertices_named(graph: Graph, names: str) -> list[Hashable]:
    """The vertices in a list such as `a,b`. A name that holds a comma goes in double quotes."""
    if not names:
        return []
    import csv

    by_name = {str(vertex): vertex for vertex in graph.vertices}
    try:
        listed = [names] if names in by_name else next(csv.reader([names], skipinitialspace=True))
    except csv.Error:
        raise InputError("the broken vertices must be one line of names, such as a,b") from None
    found = []
    for name in filter(None, listed):
        if name not in by_name and name.strip() not in by_name:
            raise InputError(f"{graph.name} has no vertex {name!r}")
        found.append(by_name[name if name in by_name else name.strip()])
    return found


@public
@dataclass(frozen=True, eq=False)
class Preset(ByValue):
    """A toy: its puzzle, and the state that wins."""

    puzzle: LightsOut
    goal: Vector


def load_preset(name: str) -> Preset:
    """The toy `classic` (5×5), `mini` (torus), `2000` (3 colours), `merlin`, `orbix` or `cube`.

    >>> merlin = model.load_preset("merlin")
    >>> merlin.goal
    array([1, 1, 1, 1, 0, 1, 1, 1, 1])
    """
    if not isinstance(name, str):
        raise wrong_type("a preset's name", "text, such as '2000'", name)
    puzzle = load_puzzle(f"preset:{name}")
    return Preset(puzzle, puzzle.goal)
