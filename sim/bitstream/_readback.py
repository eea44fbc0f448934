"""The table of tracers, and a bitstream traced to a netlist whose ports are the chip's pins."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ...boards import Board
from ...hdl import ToolError
from ...model._internal import report
from ..netlist._gates import LOW, CombinationalLoop, Netlist
from ._clocks import fold_clocks
from ._ecp5 import Ecp5Fabric
from ._fabric import Fabric, Pull, Untraceable
from ._gowin import GowinFabric
from ._ice40 import Ice40Fabric

FABRICS: dict[str, type[Fabric]] = {"ice40": Ice40Fabric, "ecp5": Ecp5Fabric, "gowin": GowinFabric}


class PinUse(NamedTuple):
    """Whether the logic `reads` a pin, whether it ever `drives` it, and the pin's `pull`."""

    reads: bool
    drives: bool
    pull: Pull


@dataclass(frozen=True)
class TracedChip:
    """A configured chip. A cycle of `netlist` is one of the game's clock, which has `clock_hz`.

    `pins` has every pin of the package. One named P that is read is the input `P.i`. One that is
    driven has the outputs `P.o` and `P.oe`. If it changes within a cycle, as a serialiser's does,
    `P.o` has a bit for each level in that cycle, and the earliest is the lowest.
    """

    netlist: Netlist
    clock_hz: float
    pins: Mapping[str, PinUse]


def trace_bitstream(bitstream: Path, board: Board) -> TracedChip:
    """The logic that a bitstream puts between the pins of a board's chip.

    A file that is damaged, is for another chip, or uses something unknown, is an InputError.
    """
    report("Tracing the bitstream")
    try:
        fabric = FABRICS[board.family](bitstream, board)
    except ModuleNotFoundError as error:
        raise ToolError(
            f"{error.name} has the description of the {board.device}: "
            f"install it with `pip install 'lights-out-hdl[{board.family}]'`"
        ) from None
    try:
        drives = {pin: fabric.tracer.follow(fabric.drive(pad)) for pin, pad in fabric.pads.items()}
    except CombinationalLoop:
        raise Untraceable("a loop of gates or wires with no flip-flop in it") from None
    for pin, drive in drives.items():
        if drive and drive.enable != LOW:
            fabric.logic.outputs |= {f"{pin}.o": [drive.level], f"{pin}.oe": [drive.enable]}
    netlist, hertz = fold_clocks(fabric, {f"{pin}.o" for pin in drives})
    netlist.inputs = {f"{pin}.i": nets for pin, nets in netlist.inputs.items()}
    pins = {
        pin: PinUse(f"{pin}.i" in netlist.inputs, f"{pin}.o" in netlist.outputs, fabric.pull(pad))
        for pin, pad in fabric.pads.items()
    }
    return TracedChip(netlist, float(hertz), pins)
