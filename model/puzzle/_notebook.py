"""Rich display: the pictures that a notebook shows for a puzzle and for its answers.

This is the one place where the model calls `draw`, a layer above it, and it does so only when a
notebook asks for a picture. Where there is none, the notebook shows the object's text.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._errors import InputError
from ..graphs._vectors import Vector

if TYPE_CHECKING:
    from ._lights_out import LightsOut

_MAX_VERTICES = 2_500  # a larger picture would bloat the notebook, and could not be read


def picture(
    puzzle: LightsOut,
    start: Vector | None = None,
    goal: Vector | None = None,
    presses: Vector | None = None,
) -> str | None:
    """The SVG of a game, with a ring round each button to press.

    Args:
        puzzle: Whose graph is drawn.
        start: By default, the state that the commands start from.
        goal: By default, the puzzle's own.
        presses: How often to press each button.

    Returns:
        None if the graph is too large to lay out.
    """
    if len(puzzle) > _MAX_VERTICES:
        return None
    from ... import draw

    try:
        return draw.puzzle(puzzle, start, goal, presses=presses).svg
    except InputError:
        return None
