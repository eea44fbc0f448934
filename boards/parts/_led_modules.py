# amaranth: UnusedElaboratable=no
"""Displays with a controller of their own: the MAX7219, and the TM1638 with its keys."""

from __future__ import annotations

from ... import hdl
from ._part import (
    LEVEL_SHIFTER,
    Box,
    Cost,
    FittedPart,
    Gives,
    Part,
    PartDriver,
    Role,
    Setting,
    Terminal,
    Tristate,
    matrix_shape,
)

_SIDE = 8
_MAX7219_TERMINALS = (
    Terminal("din", "out", "DIN"),
    Terminal("clk", "out", "CLK"),
    Terminal("load", "out", "LOAD (CS on a module)"),
)


def _drive_max7219(fitted: FittedPart, timebase: hdl.Timebase) -> PartDriver:
    chip = hdl.Max7219(
        timebase,
        len(fitted.puzzle),
        colors=fitted.puzzle.colors,
        columns=fitted.columns,
        mirrored=fitted.settings["mirrored"],
        brightness=fitted.settings["brightness"],
    )
    return PartDriver.of(chip, [chip.din, chip.clk, chip.load])


MAX7219 = Part(
    name="max7219",
    roles=Role.LAMPS,
    terminals=lambda puzzle, settings: _MAX7219_TERMINALS,
    driver=_drive_max7219,
    settings=(
        Setting("mirrored", bool, False, "the module shows a mirror image."),
        Setting("brightness", float, 0.25, "from 0 to 1.", "B"),
    ),
    advice="The MAX7219 runs on 5 V and needs 3.5 V for a high: pass DIN, CLK and LOAD through a "
    "74AHCT125, and join the grounds.",
    picture=lambda fitted: Box(
        title="MAX7219",
        item="MAX7219 8×8 module",
        labels={"load": "LOAD (CS)"},
        supply="5 V",
        milliamperes=8 + _SIDE * 40,  # its data sheet's: the chip, and a row of LEDs
        microfarads=10,
        level_shifter=LEVEL_SHIFTER,
    ),
    leaner=("ws2812b",),
    suits=lambda puzzle: max(matrix_shape(puzzle)) <= _SIDE,
)


_TM1638_TERMINALS = (
    Terminal("stb", "out", "STB"),
    Terminal("clk", "out", "CLK"),
    Terminal("dio", "inout", "DIO"),
)


def _drive_tm1638(fitted: FittedPart, timebase: hdl.Timebase) -> PartDriver:
    module = hdl.Tm1638(timebase, len(fitted.puzzle), colors=fitted.puzzle.colors, face=fitted.face)
    dio = Tristate(o=0, oe=module.dio_low, i=module.dio)
    return PartDriver.of(module, [module.stb, module.clk, dio])


TM1638 = Part(
    name="tm1638",
    roles=Role.KEYS | Role.CONTROLS | Role.LAMPS | Role.DIGITS,
    terminals=lambda puzzle, settings: _TM1638_TERMINALS,
    driver=_drive_tm1638,
    advice="Give the TM1638 module's VCC 3.3 V, and join the grounds. On 5 V, its pull-ups would "
    "put 5 V on the FPGA's pins.",
    # Nine segments are lit at once.
    picture=lambda fitted: Box(title="TM1638 LED&KEY", supply="3.3 V", milliamperes=9 * 40),
    gives=Gives.COMMANDS,
    cost=Cost(400, 1),
)
