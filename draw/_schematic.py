"""Schematics of the three circuits."""

from collections.abc import Callable
from functools import partial

from ..hdl import Changeover, FlipFlop, Synchronous
from ..hdl._internal import Circuit
from ..model import InputError, LightsOut, LimitExceeded
from ..model._internal import VectorLike
from ._canvas import Canvas, finish, vertex_labels
from ._changeover import draw_changeover
from ._gates import ClockingGates, EnablingGates, draw_gates
from ._picture import Picture

MAX_VERTICES, MAX_CONNECTIONS = 256, 2_500

# Each takes a circuit and its vertices' labels, and returns a drawing and its notes.
_ARTISTS: dict[type[Circuit], Callable[..., tuple[Canvas, list[str]]]] = {
    Synchronous: partial(draw_gates, EnablingGates()),
    FlipFlop: partial(draw_gates, ClockingGates()),
    Changeover: draw_changeover,
}


def circuit(circuit: Circuit, *, switches: VectorLike | None = None) -> Picture:
    """The schematic of an `hdl.FlipFlop`, `hdl.Synchronous` or `hdl.Changeover`.

    Args:
        switches: How each switch of a changeover circuit stands, 0 or 1. All are at 0 by default.

    Returns:
        The picture.

    Raises:
        InputError: The circuit is too large to draw, or has no switches to set.

    >>> draw.circuit(hdl.FlipFlop(model.LightsOut(model.load_graph("cycle:4")))).title
    'Flip-flop circuit (cycle:4, classic rule, 2 colours)'
    """
    if not isinstance(circuit, Circuit):
        raise TypeError(
            "a schematic is drawn from an hdl.FlipFlop, hdl.Synchronous or hdl.Changeover, "
            f"not {type(circuit).__name__}"
        )
    check_drawable(circuit.puzzle)
    names, key = vertex_labels(circuit.puzzle.vertices)
    artist = next(artist for cls, artist in _ARTISTS.items() if isinstance(circuit, cls))
    if switches is not None:
        if not isinstance(circuit, Changeover):
            raise InputError(f"the {circuit.kind} circuit has no switches: use the changeover one")
        artist = partial(artist, switches=circuit.puzzle.state(switches, what="the switches"))
    drawing, notes = artist(circuit, names)
    heading = f"{circuit.kind.capitalize()} circuit"
    return finish(drawing, heading, circuit.puzzle.name, [*notes, *key])


def check_drawable(puzzle: LightsOut) -> None:
    """Refuse a puzzle whose schematic would be too large to read."""
    if len(puzzle) > MAX_VERTICES:
        raise LimitExceeded(
            f"{puzzle.graph.name} has {len(puzzle):,} vertices, "
            f"but a schematic takes at most {MAX_VERTICES:,}"
        )
    if puzzle.connection_count > MAX_CONNECTIONS:
        raise LimitExceeded(
            f"{puzzle.graph.name} needs {puzzle.connection_count:,} connections "
            f"from a button to a lamp, but a schematic takes at most {MAX_CONNECTIONS:,}"
        )
