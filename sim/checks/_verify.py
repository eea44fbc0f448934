"""Simulation-based verification of a circuit, or of someone's design, against the model."""

import os
import warnings
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from ...hdl._internal import Circuit
from ...model import InputError, InputWarning
from ...model._internal import VectorLike
from .._report import Case, Report, refuse_to_replace
from ..contracts._contracts import contract_of
from ..contracts._controls import Frame, Outputs, PlanPart
from ..contracts._specification import SLOW_CYCLES
from ..designs._choice import Dut, choose_design, is_amaranth
from ..designs._design import Design, UsersDesign
from ..designs._interface import InterfaceLike
from ..designs._vhdl import VhdlSource
from ..simulators._simulation import Stopped
from ..simulators._simulator_table import simulation_class, simulations
from ._judge import Judge, Run
from ._probes import first_state, scan_cycles
from ._stimuli import Plan, check_plan_options, frames_of
from ._trial import best_trial

_LONGEST_SCAN = 2**24  # clock cycles
_NO_SCAN = (
    f"some row of the lamps is not lit and left again in {_LONGEST_SCAN:,} clock cycles: "
    "lamp_rows must light one row at a time, while lamp_columns shows it"
)
_ORDER_PRESSES, _SLOW_ORDER_PRESSES = 25, 3
_SCANS_TO_SETTLE = 3  # a scan that begins in the middle of a row may be measured at half its length


def verify(
    circuit: Circuit,
    *,
    simulator: str | None = None,
    dut: Dut | None = None,
    top: str | None = None,
    interface: InterfaceLike | None = None,
    goal: VectorLike | None = None,
    presses: int | None = None,
    seed: int = 0,
    vcd: str | os.PathLike[str] | None = None,
) -> Report:
    """Simulate a circuit, and compare its lamps with the model's after every change of an input.

    Args:
        circuit: The circuit, which with `dut` is the specification.
        simulator: `amaranth`, `fast`, `ghdl`, `icarus` or `verilator`. The default is `amaranth`,
            or with `dut` the first that can read and run it.
        dut: Your own design, to check in place of the circuit: Verilog or VHDL files,
            `"FILE.py:Class"`, or an Amaranth component.
        top: The module or entity in `dut` to check, where several fit.
        interface: An interface file, or a mapping like one, for a `dut` with ports or timing of
            its own.
        goal: The lamps for which the `won` output of `dut` is high. By default, the puzzle's goal.
        presses: Exactly how many presses to make. By default there are enough to press every
            button, take every lamp through every colour, win a game and play on at random.
        seed: The same seed gives the same stimuli, in every simulator.
        vcd: Where to write the waveform, up to the first mismatch.

    Returns:
        The verdict. Its `checker` names the simulator that ran, and its `unchecked_parts` the
        buttons and outputs of which a pass says nothing.

    Raises:
        InputError: The design or its interface cannot be read, or they do not fit the circuit.
        LimitExceeded: A tool could not finish reading the design.
        ToolError: A tool is missing or failed.

    >>> sim.verify(hdl.Synchronous(model.LightsOut(model.load_graph("petersen")))).passed
    True
    """
    check_plan_options(presses, seed)
    if simulator:
        simulation_class(simulator)  # a mistyped name is refused before any work
    if simulator == "amaranth" and dut is not None and not is_amaranth(dut):
        raise InputError("Amaranth's simulator cannot read Verilog or VHDL: leave out --sim")
    with TemporaryDirectory(prefix="lights-out-") as folder:
        design = choose_design(circuit, Path(folder), dut, top, interface, goal)
        verdict = check_design(design, simulator=simulator, presses=presses, seed=seed, vcd=vcd)
    size = len(circuit.puzzle)
    if presses is not None and (missed := size - presses) > 0:
        words = f"{missed:,} of the {size:,} buttons are never pressed: that takes {size:,} presses"
        warnings.warn(words, InputWarning, stacklevel=2)
    return verdict


def check_design(
    design: Design,
    *,
    simulator: str | None = None,
    presses: int | None = None,
    seed: int = 0,
    vcd: str | os.PathLike[str] | None = None,
) -> Report:
    """What `verify` does once the design has been read. It adds a scan's time to `design.spec`."""
    sources = design.workspace.sources
    refuse_to_replace(vcd, sources)
    if faults := design.elaboration.faults:
        return replace(_miswired(design, "slang", "\n  ".join(faults)), sources=sources)
    if "scanned" in design.spec.outputs and (checker := _allow_for_scan(design, simulator)):
        return replace(_miswired(design, checker, _NO_SCAN), sources=sources)
    if isinstance(design, UsersDesign) and design.spec.has_interface:
        _choose_order(design, simulator)
    trial = best_trial(design, simulator, presses=presses, seed=seed, records=bool(vcd))
    verdict = trial.verdict()
    if vcd:
        trial.record(vcd)
    return replace(verdict, sources=sources)


def source_outputs(design: Design, frames: Sequence[Frame]) -> list[Outputs]:
    """The outputs of the source, in the simulator that `verify` would choose, until it stops."""
    outputs: list[Outputs] = []
    name = "ghdl" if isinstance(design.source, VhdlSource) else None
    for simulation in simulations(design, "fast" if design.elaboration.misleads_ghdl else name):
        outputs = []
        try:
            outputs.extend(simulation.run(frames))
        except Stopped as reason:
            if reason.is_hang:
                continue
        break
    return outputs


def first_difference(design: Design, run: Run) -> str | None:
    """Where a netlist's `run` of the plan first differs from the source's.

    Only outputs that are due, and known on both sides, are compared.
    """
    spec, presses = design.spec, 1 if design.spec.is_slow else None
    plan = Plan(spec, first_state(spec, run), presses=presses, seed=0, long_game=True)
    frames = list(frames_of(spec, plan.moves()))
    scoreboard = contract_of(spec).scoreboard(spec)
    sides = zip(frames, source_outputs(design, frames), run(frames), strict=False)
    for frame, source, netlist in sides:
        scoreboard.observe(frame, source)
        for name in spec.outputs if scoreboard.is_due else ():
            values = source[name], netlist[name]
            if values[0] != values[1] and all(isinstance(value, int) for value in values):
                ours, theirs = map(scoreboard.digits if name == "lamps" else str, values)
                step = scoreboard.step()
                return (
                    f"step {step.step}, {step.action}: "
                    f"the source shows {name} {ours}, the netlist {theirs}"
                )
    return None


def _miswired(design: Design, checker: str, fault: str) -> Report:
    case = Case(PlanPart.WIRING.value, "failed", fault)
    return Report(
        subject=design.subject, checker=checker, fault=fault, cases=(case,), notes=design.notes
    )


def _choose_order(design: UsersDesign, simulator: str | None) -> None:
    """Count an array that may go either way from its right end, unless rows play further."""
    spec, first, second = design.spec, design.binding, design.binding.by_rows()
    presses = _SLOW_ORDER_PRESSES if spec.is_slow else _ORDER_PRESSES

    def first_presses() -> Judge:
        run = next(simulations(design, simulator)).run
        plan = Plan(spec, first_state(spec, run), presses=presses, seed=0)
        return Judge(spec).run(plan.moves, run)

    if first == second or (flat := first_presses()).passed:
        return
    design.rebind(second)
    if (rows := first_presses()).passed or rows.frame_count > flat.frame_count:
        design.notes += ("an array was counted row by row, from its lowest index",)
    else:
        design.rebind(first)


def _allow_for_scan(design: Design, simulator: str | None) -> str | None:
    """Lengthen the latency by a scan of the lamps. If none ends, return the simulator's title."""
    spec = design.spec
    for limit in SLOW_CYCLES, _LONGEST_SCAN:
        # The limit stands in for the scan, so that a slow scan is timed by a fast simulator.
        design.spec = replace(spec, latency=spec.latency + limit * (limit > SLOW_CYCLES))
        simulation = next(simulations(design, simulator))
        if (cycles := scan_cycles(spec, simulation.run, limit)) is not None:
            design.spec = replace(spec, latency=spec.latency + _SCANS_TO_SETTLE * cycles)
            return None
    return simulation.title
