"""The fast simulator: the design's gates, compiled to WebAssembly."""

from collections.abc import Generator, Iterable

from ..contracts._controls import CYCLES, MEANWHILE, MOST_CHANGES, Frame, Outputs, edge_by_edge
from ..designs._yosys import read_modules, read_own_rtlil
from ..fast._equations import equations_of, share_gates
from ..fast._program import compile_equations
from ..fast._simulator import FastSimulator
from ..netlist._gates import CLOCK, Netlist, few_collections, upright
from ..netlist._synthesis import TO_GATES, Hierarchy
from ._simulation import Simulation, vcd_text


class FastSimulation(Simulation):
    """The design as Yosys synthesises it."""

    title = "The fast simulator"

    def _build(self) -> None:
        design, fill = self.design, "-one" if self.unknown_bit else "-zero"
        with few_collections():
            if design.is_trusted:  # the Verilog would be a detour
                modules = read_own_rtlil(design, TO_GATES)
            else:
                modules = read_modules(design, f"{TO_GATES}; setundef -init {fill}", x=fill)
            netlist = Hierarchy(modules, design.top, clock="clk").netlist
            # The machine's own clock is faster, but it cannot stop between its two edges.
            self._has_main_clock = design.spec.is_slow or _sees_only_rising_edges(netlist)
            if not self._has_main_clock:
                netlist = Hierarchy(modules, design.top, clock=None).netlist
            equations = equations_of(netlist, tie={})
            share_gates(equations)
            self._program = compile_equations(equations)

    def run(self, frames: Iterable[Frame], *, record: bool = False) -> Generator[Outputs]:
        spec, machine = self.spec, FastSimulator(self._program)
        recording: list[Outputs] = []
        before = dict.fromkeys(spec.inputs, 0)

        def step(frame: Frame) -> Outputs:
            for name in spec.inputs:
                if frame[name] == before[name]:
                    continue
                before[name] = frame[name]
                if name != "clk" or not self._has_main_clock:
                    machine.set(name, frame[name])
                elif frame[name]:
                    machine.run(1)
            changes = _run_cycles(machine, frame[CYCLES]) if CYCLES in frame else None
            outputs: Outputs = {name: machine.get(name) for name in spec.outputs}
            if record:
                recording.append({name: frame[name] for name in self.inputs} | outputs)
            return outputs if changes is None else outputs | {MEANWHILE: changes}

        takes_cycles = spec.is_slow or (self._has_main_clock and not record)
        yield from map(step, frames) if takes_cycles else edge_by_edge(frames, step)
        if record:
            self.waveform.write_text(vcd_text(self.inputs | spec.outputs, recording), "utf-8")


def _run_cycles(machine: FastSimulator, cycles: int) -> list[int]:
    """Run the clock, and return the lamps at their first few changes."""
    changes: list[int] = []
    while cycles and len(changes) < MOST_CHANGES:
        cycles -= machine.run(cycles, until=["lamps"])
        changes.append(machine.get("lamps"))
    if cycles:
        machine.run(cycles)
    return changes


def _sees_only_rising_edges(netlist: Netlist) -> bool:
    """Whether the clock goes to flip-flops' clock inputs as it is, and nowhere else."""
    read = [net for nets in (*netlist.gates.values(), *netlist.outputs.values()) for net in nets]
    for storage in netlist.storage.values():
        read += storage.data, storage.force, storage.forced
        if storage.clock != CLOCK:
            read.append(storage.clock)
    return CLOCK not in map(upright, read)
