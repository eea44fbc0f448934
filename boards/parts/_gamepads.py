# amaranth: UnusedElaboratable=no
"""An NES or SNES pad: wired to three pins, or through Tiny Tapeout's Gamepad Pmod."""

from __future__ import annotations

from ... import hdl
from ._part import Box, Cost, Gives, Part, PartDriver, Role, Terminal

_PAD_TERMINALS = (
    Terminal("latch", "out", "the pad's latch"),
    Terminal("clock", "out", "the pad's clock"),
    Terminal("data", "in", "the pad's data"),
)
_COST = Cost(260, 2)


def _drive(pad: hdl.Gamepad | hdl.GamepadPmod) -> PartDriver:
    return PartDriver.of(pad, [pad.latch, pad.clock, pad.data])


GAMEPAD = Part(
    name="gamepad",
    roles=Role.KEYS | Role.CONTROLS,
    terminals=lambda puzzle, settings: _PAD_TERMINALS,
    driver=lambda fitted, timebase: _drive(hdl.Gamepad(timebase, fitted.puzzle.graph)),
    # The plugs are from nesdev.org's wiki, "Controller port pinout".
    advice="Give the pad 3.3 V, not its console's 5 V, and join the grounds. The colours of its "
    "wires differ from maker to maker, so go by its plug. From the square end, an SNES plug has "
    "power, clock, latch, data, two unused pins and ground. From the corner pin, an NES plug's "
    "row of four has ground, clock, latch and data, and power is beside the clock.",
    picture=lambda fitted: Box(title="NES or SNES pad", supply="3.3 V", milliamperes=10),
    gives=Gives.COMMANDS,
    cost=_COST,
)


_PMOD_TERMINALS = (
    Terminal("latch", "in", "the Pmod's pin 7"),
    Terminal("clock", "in", "the Pmod's pin 8"),
    Terminal("data", "in", "the Pmod's pin 9"),
)

GAMEPAD_PMOD = Part(
    name="gamepad-pmod",
    roles=Role.KEYS | Role.CONTROLS,
    terminals=lambda puzzle, settings: _PMOD_TERMINALS,
    driver=lambda fitted, timebase: _drive(hdl.GamepadPmod(timebase, fitted.puzzle.graph)),
    advice="Plug the Gamepad Pmod in, and an SNES pad into its first socket.",
    picture=lambda fitted: Box(
        title="Gamepad Pmod", item="Gamepad Pmod, with an SNES pad", supply="3.3 V", milliamperes=30
    ),
    gives=Gives.COMMANDS,
    cost=_COST,
    pmod_pins=((7, 8, 9),),
)
