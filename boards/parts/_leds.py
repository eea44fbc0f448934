# amaranth: UnusedElaboratable=no
"""Plain LEDs: with a pin each, or in a multiplexed matrix."""

from __future__ import annotations

from ... import hdl
from ...model import LightsOut
from ._part import (
    Crossings,
    EachToGround,
    FittedPart,
    Part,
    PartDriver,
    Role,
    Setting,
    Settings,
    Terminal,
    matrix_lines,
    matrix_shape,
    vertex_names,
)

_MOST_UNDRIVEN_COLUMNS = 5  # at 1.5 mA each through 1 kilohm, within a pin's 8 mA


def _led_terminals(puzzle: LightsOut, settings: Settings) -> list[Terminal]:
    return [
        Terminal(f"led{vertex}", "out", f"lamp {name}", vertex=vertex)
        for vertex, name in enumerate(vertex_names(puzzle))
    ]


def _drive_led(fitted: FittedPart, timebase: hdl.Timebase) -> PartDriver:
    leds = hdl.Leds(timebase, len(fitted.puzzle), colors=fitted.puzzle.colors)
    return PartDriver.of(leds, leds.leds)


LEDS = Part(
    name="leds",
    roles=Role.LAMPS,
    terminals=_led_terminals,
    driver=_drive_led,
    advice="Wire each pin through 330 ohms to an LED's anode, and the cathode to ground.",
    picture=lambda fitted: EachToGround("led", ohms=330),
    leaner=("led-matrix", "max7219", "ws2812b"),
)


def _matrix_terminals(puzzle: LightsOut, settings: Settings) -> list[Terminal]:
    rows, columns = matrix_lines(puzzle, vertex_names(puzzle))
    return [
        Terminal(f"row{row}", "out", f"lamps {names}", active_low=not settings["row_drivers"])
        for row, names in enumerate(rows)
    ] + [
        Terminal(f"column{column}", "out", f"lamps {names}") for column, names in enumerate(columns)
    ]


def _row_overload(puzzle: LightsOut, settings: Settings) -> str | None:
    _, columns = matrix_shape(puzzle)
    if columns <= _MOST_UNDRIVEN_COLUMNS or settings["row_drivers"]:
        return None
    return (
        f"a row of led-matrix carries the current of {columns} LEDs, and a pin can sink that of "
        f"{_MOST_UNDRIVEN_COLUMNS}: sink each row with a transistor or a ULN2803 and add "
        "--row-drivers, or use max7219 or ws2812b"
    )


def _drive_matrix(fitted: FittedPart, timebase: hdl.Timebase) -> PartDriver:
    puzzle = fitted.puzzle
    rows, columns = matrix_shape(puzzle)
    matrix = hdl.LedMatrix(timebase, len(puzzle), rows=rows, columns=columns, colors=puzzle.colors)
    return PartDriver.of(matrix, [*matrix.rows, *matrix.columns])


def _matrix_picture(fitted: FittedPart) -> Crossings:
    return Crossings(
        rows=matrix_shape(fitted.puzzle)[0],
        components=("led",),
        row_driver="ULN2803" if fitted.settings["row_drivers"] else None,
        column_ohms=1000,
    )


LED_MATRIX = Part(
    name="led-matrix",
    roles=Role.LAMPS,
    terminals=_matrix_terminals,
    driver=_drive_matrix,
    settings=(Setting("row_drivers", bool, False, "a transistor sinks each row."),),
    advice="The LED matrix has its anodes on the columns, each column through 1 kilohm, and its "
    "cathodes on the rows.",
    overload=_row_overload,
    picture=_matrix_picture,
    leaner=("max7219", "ws2812b"),
)
