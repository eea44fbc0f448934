# amaranth: UnusedElaboratable=no
"""A duel's circuit against the model, in Amaranth's simulator, the fast one, or under cocotb."""

import os
import pickle
import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeAlias

from amaranth import ClockDomain, Module
from amaranth.sim import Simulator

from ...hdl import DuelCircuit, ToolError, to_verilog
from ...hdl._internal import Tool, duel_ports, run_tool
from ...model import Duel, InputError, LimitExceeded
from ...model._internal import Budget, printable, unknown
from .._report import Report
from ..checks._stimuli import check_plan_options
from ..designs._workspace import Hung, Watchdog
from ..fast._program import compile_netlist
from ..fast._simulator import FastSimulator
from ..netlist._gates import Netlist
from ..netlist._synthesis import synthesize_text
from ._duel_referee import DuelReferee

# In the simulator's folder: the referee, which becomes the result; and a byte for each clock.
JOB, CLOCKS = "job", "clocks"
_PATIENCE_SECONDS = 60.0  # of processor time with no clock, in which the model may solve the game
# cocotb's runner cannot be watched or stopped, so it is a program of its own.
_RUNNER = """\
import contextlib, sys, cocotb_tools.runner
source, top, module = sys.argv[1:]
runner = cocotb_tools.runner.get_runner("icarus")
with contextlib.suppress(RuntimeError):  # what Icarus has printed says more
    runner.build(sources=[source], hdl_toplevel=top, build_dir=".", timescale=("1ns", "1ps"))
    runner.test(module, hdl_toplevel=top, build_dir=".")
"""
_MODULE = re.compile(r"^\s*module\s+([A-Za-z_][\w$]*)", re.MULTILINE)
_COMMENT = re.compile(r"//.*|/\*(?s:.*?)\*/")
_OTHER_FILE = re.compile(r"`include|\$readmem[bh]")
_LOG_LINES = 15
_SIMULATORS = ("amaranth", "fast", "icarus")

VerilogFiles: TypeAlias = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]


def verify_duel(
    duel: Duel,
    *,
    simulator: str | None = None,
    dut: VerilogFiles | None = None,
    top: str | None = None,
    presses: int | None = None,
    seed: int = 0,
) -> Report:
    """Play random games on a duel's circuit, and compare every output with the model.

    The games have illegal moves, moves out of turn, restarts and resets. Against the computer, the
    check then leads it into every position that it can meet, and the model judges each reply.

    Args:
        duel: A `model.Duel`.
        simulator: `amaranth`, the default, runs the component. `icarus` runs its Verilog under
            cocotb, and is the default with `dut`. `fast` runs the Verilog's gates.
        dut: Verilog with the ports of `hdl.DuelCircuit`, to check in its place: a file or several.
        top: The module there, if there are several.
        presses: Moves that the random games offer: by default 8 a vertex, from 300 to 2,000.
        seed: Decides those moves.

    Returns:
        The report, whose `fault` names the step, the output and the moves that led there.

    Raises:
        InputError: An argument is wrong, or the file cannot be read or lacks a port.
        LimitExceeded: The duel is too large for a circuit, or the simulation hangs.
        ToolError: A simulator is missing or fails.

    >>> duel = model.Duel(model.YamaNim(model.load_graph("directed-cycle:3")), [4, 3, 5])
    >>> sim.verify_duel(duel).passed
    True
    """
    check_plan_options(presses, seed)
    name = simulator or ("amaranth" if dut is None else "icarus")
    if name not in _SIMULATORS:
        raise unknown("simulator for a duel", name, _SIMULATORS)
    if name == "amaranth" and dut is None and top is None:
        return _in_amaranth(DuelCircuit(duel), DuelReferee(duel, presses, seed))
    verilog, referee = DuelVerilog(duel, dut, top), DuelReferee(duel, presses, seed)
    if name == "amaranth":
        raise InputError("Amaranth's simulator reads no Verilog: choose icarus or fast")
    report = play_gates(verilog.gates(), referee) if name == "fast" else verilog.in_icarus(referee)
    return verilog.named_in(report)


class DuelVerilog:
    """What is checked: the circuit's own Verilog, or else someone's files, which are `paths`."""

    def __init__(self, duel: Duel, dut: VerilogFiles | None, top: str | None) -> None:
        self._duel = duel
        self.paths = tuple(map(str, [dut] if isinstance(dut, str | os.PathLike) else dut or ()))
        self._name = printable(", ".join(self.paths))
        if dut is None:
            if top is not None:
                raise InputError("--top is about a design of your own: give --dut too")
            self._text, self._top = to_verilog(DuelCircuit(duel), name="duel"), "duel"
            return
        try:
            self._text = "\n".join(Path(p).read_text("utf-8-sig", "replace") for p in self.paths)
        except OSError as error:
            raise InputError(f"{printable(error.filename)}: {error.strerror}") from None
        code = _COMMENT.sub("", self._text)
        if not (modules := _MODULE.findall(code)):
            raise InputError(
                f"{self._name} has no Verilog module, and a duel is checked as Verilog"
            )
        if found := _OTHER_FILE.search(code):
            raise InputError(
                f"{self._name} has {found[0]}, but a duel's check reads no further files: give "
                "each with --dut, and write a memory's words out"
            )
        self._top = top or "".join(modules)
        if self._top not in modules:
            raise InputError(
                f"{self._name} has the modules {', '.join(modules[:8])}: name the duel's with --top"
            )

    def named_in(self, report: Report) -> Report:
        """A report that names the files that were checked, if any were."""
        if not self.paths:
            return report
        return replace(report, subject=f"{self._name} as the {report.subject}", sources=self.paths)

    def gates(self) -> Netlist:
        """The Verilog as Yosys synthesises it."""
        try:
            netlist = synthesize_text(self._text, top=self._top, timeout=Budget().seconds_left)
        except ToolError as error:
            if not self.paths:
                raise
            raise InputError(f"Yosys cannot read {self._name}: {error}") from None
        ports = netlist.inputs | netlist.outputs
        check_ports(self._duel, lambda name: len(ports.get(name, ())))
        return netlist

    def in_icarus(self, referee: DuelReferee) -> Report:
        """cocotb runs the referee within the simulator's process, so it goes there in a file."""
        Tool("iverilog").require()
        with TemporaryDirectory(prefix="lights-out-") as name:
            source, job, clocks = (Path(name, file) for file in ("duel.v", JOB, CLOCKS))
            source.write_text(self._text, encoding="utf-8")
            job.write_bytes(pickle.dumps(referee))
            clocks.touch()
            watchdog = Watchdog(_PATIENCE_SECONDS, lambda: clocks.stat().st_size)
            arguments = ["-P", "-c", _RUNNER, source.name, self._top, f"{__package__}._duel_cocotb"]
            try:
                log = run_tool(sys.executable, arguments, folder=name, check=False, watch=watchdog)
            except Hung:
                raise LimitExceeded(
                    f"the simulation of {self._name or 'the duel'} hangs, as it does on a "
                    "combinational loop or an endless one"
                ) from None
            result = pickle.loads(job.read_bytes())
        if isinstance(result, Report):
            return result
        if isinstance(result, InputError):
            raise result
        tail = "\n".join(log.output.splitlines()[-_LOG_LINES:])
        tail = tail.replace(str(source), self._name or source.name)
        raise (InputError if self.paths else ToolError)(f"Icarus gave no result:\n{tail}")


def check_ports(duel: Duel, width_of: Callable[[str], int]) -> None:
    """Refuse a module that lacks a port of the duel's circuit. A netlist has no port `clk`."""
    for name, port in duel_ports(duel).items():
        if name != "clk" and width_of(name) != port.width:
            raise InputError(
                f"the module needs a port {name} of width {port.width}, as the circuit for "
                f"{printable(duel.name)} has"
            )


def play_gates(netlist: Netlist, referee: DuelReferee) -> Report:
    """Run the check on a netlist, in the fast simulator."""
    simulator = FastSimulator(compile_netlist(netlist))
    for changes in referee.clocks(simulator.get):
        for name, value in changes.items():
            simulator.set(name, value)
        simulator.run(1)
    return referee.report("The fast simulator")


def _in_amaranth(circuit: DuelCircuit, referee: DuelReferee) -> Report:
    m = Module()
    m.domains.sync = domain = ClockDomain()
    m.submodules.duel = circuit
    ports = {name: getattr(circuit, name) for name in circuit.signature.members}
    ports["rst"] = domain.rst

    async def bench(context: Any) -> None:
        for changes in referee.clocks(lambda name: context.get(ports[name])):
            for name, value in changes.items():
                context.set(ports[name], value)
            context.set(domain.clk, 1)
            context.set(domain.clk, 0)

    simulator = Simulator(m)
    simulator.add_testbench(bench)
    simulator.run()
    return referee.report("Amaranth's simulator")
