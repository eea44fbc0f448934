"""The table of simulators, and the order in which they are tried on a design.

An event-driven simulator comes first, since it runs the source as its language defines. It gives
way where it is known to misread the design, or would take hours over a real debouncer. None is
imported until it is needed, so that `--help` stays quick.
"""

from __future__ import annotations

import pkgutil
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...model import InputError, LimitExceeded
from ...model._internal import unknown

if TYPE_CHECKING:
    from ..designs._design import Design
    from ._simulation import Simulation

SIMULATORS = {
    "amaranth": "_amaranth:AmaranthSimulation",
    "fast": "_fast:FastSimulation",
    "ghdl": "_ghdl:GhdlSimulation",
    "icarus": "_icarus:IcarusSimulation",
    "verilator": "_verilator:VerilatorSimulation",
}
_HASTE = 0.2  # of the usual patience with a hang, while another simulator is left to try


def simulation_class(name: str) -> type[Simulation]:
    """The simulator that `--sim` calls `name`."""
    if name not in SIMULATORS:
        raise unknown("simulator", name, SIMULATORS)
    found: type[Simulation] = pkgutil.resolve_name(f"{__package__}.{SIMULATORS[name]}")
    return found


def simulations(
    design: Design, name: str | None, *, records_waves: bool = False
) -> Iterator[Simulation]:
    """The design in the simulator `name`, or else in each one that suits it and can read it.

    Raises:
        InputError: None of those that are left can read it.
    """
    names, refusal = [name] if name else _suitable(design), None
    for each in names:
        kind = simulation_class(each)
        if not (name or kind.is_installed()):
            continue
        try:
            simulation = kind(design, records_waves=records_waves)
        except InputError as error:
            if kind.is_event_driven and isinstance(error, LimitExceeded):  # no tool would finish
                raise
            # Some tools accept what the language forbids, so slang decides whether to go on.
            if kind.is_event_driven and not name and (errors := design.elaboration.errors):
                raise InputError(f"{error}\nslang cannot read it either:\n{errors}") from None
            # What Icarus cannot read is often right, so the next one's reason says more.
            refusal = error if each == "fast" else refusal or error
        else:
            simulation.patience = 1 if each == names[-1] else _HASTE
            yield simulation
    if refusal:
        raise refusal


def _suitable(design: Design) -> list[str]:
    if not design.source:
        return ["amaranth"]
    needs_speed = design.spec.is_slow and not design.elaboration.stale_lists
    if design.source.kind == "entity":
        netlists = ["icarus", "fast"] if design.elaboration.misleads_ghdl else []
        return ["fast", "ghdl"] if needs_speed else ["ghdl", *netlists]
    if design.elaboration.has_array_ports:  # Icarus 11 takes them, but leaves them unconnected
        return ["fast", "verilator"]
    return ["fast", "verilator", "icarus"] if needs_speed else ["icarus", "fast", "verilator"]
