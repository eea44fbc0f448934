# amaranth: UnusedElaboratable=no
"""Keys: buttons, controls and switches with a pin each, and a scanned matrix."""

from __future__ import annotations

import math
from dataclasses import replace

from ... import hdl
from ...model import LightsOut
from ._part import (
    Cost,
    Crossings,
    EachToGround,
    FittedPart,
    Gives,
    Part,
    PartDriver,
    Role,
    Setting,
    Settings,
    Terminal,
    Tristate,
    matrix_lines,
    matrix_shape,
    vertex_names,
)


def _one_a_vertex(puzzle: LightsOut, key: str, *, latches: bool = False) -> list[Terminal]:
    return [
        Terminal(f"{key}{at}", "in", f"{key} {name}", active_low=True, vertex=at, latches=latches)
        for at, name in enumerate(vertex_names(puzzle))
    ]


def _drive_buttons(fitted: FittedPart, timebase: hdl.Timebase) -> PartDriver:
    """Serve a button for each vertex, some controls, or the first and then the second."""
    labels = {each.action: each.label for each in fitted.terminals if each.action is not None}
    has_vertices = len(fitted.terminals) > len(labels)
    buttons = hdl.Buttons(timebase, len(fitted.puzzle), vertices=has_vertices, controls=[*labels])
    guide = [
        line._replace(keys=f"{line.keys}, {labels[line.action]},")
        if not isinstance(line, str) and labels[line.action]
        else line
        for line in buttons.instructions
    ]
    return replace(PartDriver.of(buttons, buttons.keys), guide=guide)


BUTTONS = Part(
    name="buttons",
    roles=Role.KEYS,
    terminals=lambda puzzle, settings: _one_a_vertex(puzzle, "button"),
    driver=_drive_buttons,
    advice="Wire each button from its pin to ground.",
    picture=lambda fitted: EachToGround("button"),
    leaner=("key-matrix",),
)


CONTROL_NAMES = ("deal", "hint", "restart", "undo")  # the most wanted first, where keys are few
_CONTROLS = [Terminal(name, "in", name, active_low=True, control=name) for name in CONTROL_NAMES]

CONTROLS = Part(
    name="controls",
    roles=Role.CONTROLS,
    terminals=lambda puzzle, settings: _CONTROLS,
    driver=_drive_buttons,
    advice="Wire each control from its pin to ground.",
    picture=lambda fitted: EachToGround("button"),
    device="buttons",
    gives=Gives.COMMANDS,
    cost=Cost(cells_per_lamp_bit=0),
)


SWITCHES = Part(
    name="switches",
    roles=Role.KEYS,
    terminals=lambda puzzle, settings: _one_a_vertex(puzzle, "switch", latches=True),
    driver=_drive_buttons,
    advice="Wire each switch from its pin to ground.",
    picture=lambda fitted: EachToGround("switch"),
    device="buttons",
    gives=Gives.CONTACTS,
)


def _matrix_controls(puzzle: LightsOut) -> tuple[str, ...]:
    """The controls that fit in a key matrix's places after the last vertex."""
    return CONTROL_NAMES[: math.prod(matrix_shape(puzzle)) - len(puzzle)]


def _matrix_terminals(puzzle: LightsOut, settings: Settings) -> list[Terminal]:
    rows, columns = matrix_lines(puzzle, [*vertex_names(puzzle), *_matrix_controls(puzzle)])
    # A row at rest floats, or two keys of one column would short two rows.
    return [
        Terminal(f"row{row}", "out", f"keys {names}", active_low=True, floats=True)
        for row, names in enumerate(rows)
    ] + [
        Terminal(f"column{column}", "in", f"keys {names}", active_low=True)
        for column, names in enumerate(columns)
    ]


def _drive_matrix(fitted: FittedPart, timebase: hdl.Timebase) -> PartDriver:
    rows, columns = matrix_shape(fitted.puzzle)
    controls = [hdl.Action[name.upper()] for name in _matrix_controls(fitted.puzzle)]
    matrix = hdl.KeyMatrix(
        timebase,
        len(fitted.puzzle),
        rows=rows,
        columns=columns,
        controls=controls,
        diodes=fitted.settings["diodes"],
    )
    floating_rows = [Tristate(o=1, oe=row) for row in matrix.rows]
    return PartDriver.of(matrix, [*floating_rows, *matrix.columns])


def _matrix_picture(fitted: FittedPart) -> Crossings:
    return Crossings(
        rows=matrix_shape(fitted.puzzle)[0],
        components=("button", "diode") if fitted.settings["diodes"] else ("button",),
        extra_names=_matrix_controls(fitted.puzzle),
    )


KEY_MATRIX = Part(
    name="key-matrix",
    roles=Role.KEYS | Role.CONTROLS,
    terminals=_matrix_terminals,
    driver=_drive_matrix,
    settings=(Setting("diodes", bool, False, "each key has a diode."),),
    advice="Each key joins its row to its column. A diode, if fitted, has its cathode towards "
    "the row.",
    picture=_matrix_picture,
    gives=Gives.COMMANDS,
)
