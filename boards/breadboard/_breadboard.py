"""The files for building a circuit from parts: a KiCad netlist, a parts list and a wiring table."""

import math
import os
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...hdl._internal import Circuit
from ...model import InputError, LimitExceeded
from ...model._internal import export_files, printable, public
from ._assembly import Assembly
from ._technology_mapping import map_changeover, map_flip_flop

_MOST_VERTICES = 400
_MAPPINGS: dict[str, Callable[[Any], Assembly]] = {
    "flip-flop": map_flip_flop,
    "changeover": map_changeover,
}


@public
@dataclass(frozen=True)
class Breadboard:
    """What `write_breadboard` wrote. `str` gives it in words.

    Attributes:
        netlist, parts_list, wiring_table: The files.
        part_count: How many parts there are.
        amperes: The most current that the circuit draws from its 5 V supply.
    """

    netlist: Path
    parts_list: Path
    wiring_table: Path
    part_count: int
    amperes: float

    def __str__(self) -> str:
        lines = (
            f"KiCad netlist: {self.netlist}",
            f"Parts list: {self.parts_list}, with {self.part_count:,} parts",
            f"Wiring table: {self.wiring_table}",
            f"Supply: 5 V, at most {self.amperes * 1000:,.0f} mA",
        )
        return "\n".join(map(printable, lines))


def write_breadboard(
    circuit: Circuit, directory: str | os.PathLike[str], *, force: bool = False
) -> Breadboard:
    """Map an `hdl.FlipFlop` onto 74HC chips, or an `hdl.Changeover` onto switches and relays.

    `sim.verify_netlist` checks the result.

    Args:
        force: Replace files that were edited, or that were written by something else.

    Returns:
        The files, and what the circuit needs.

    Raises:
        InputError: The circuit is of another kind, or a file in `directory` would be lost.
        LimitExceeded: The graph has more than 400 vertices, or a switch more than 120 poles.

    >>> circuit = hdl.FlipFlop(model.load_puzzle("grid:3x3"))
    >>> boards.write_breadboard(circuit, "bench").netlist.name
    'breadboard.net'
    """
    puzzle = circuit.puzzle
    if circuit.kind not in _MAPPINGS:
        choices = " or ".join(f"--circuit {kind}" for kind in _MAPPINGS)
        raise InputError(f"the {circuit.kind} circuit is not one for a breadboard: use {choices}")
    if len(puzzle) > _MOST_VERTICES:
        raise LimitExceeded(
            f"{puzzle.graph.name} has {len(puzzle):,} vertices, "
            f"but a breadboard takes at most {_MOST_VERTICES}"
        )
    assembly = _MAPPINGS[circuit.kind](circuit)
    milliamperes = math.ceil(sum(part.stock.milliamperes for part in assembly.parts))
    paragraphs = (
        f"The {circuit.kind} circuit of {puzzle.name}",
        f"It needs 5 V, and draws at most {milliamperes:,} mA. Work down the tables with the power "
        "off. U1.14 is pin 14 of U1. Each pin joins a supply rail or a pin that is wired already, "
        "or else it begins a net, which later pins join.",
        assembly.advice,
    )
    introduction = "\n\n".join(textwrap.fill(printable(text), 100) for text in paragraphs)
    files = {
        "breadboard.net": assembly.kicad_netlist(),
        "breadboard-parts.csv": assembly.parts_list(),
        "breadboard-wiring.txt": f"{introduction}\n\n{assembly.wiring_table()}\n",
    }
    netlist, parts, wiring = export_files(directory, files, force=force)
    return Breadboard(netlist, parts, wiring, len(assembly.parts), milliamperes / 1000)
