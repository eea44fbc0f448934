"""What a check runs: the circuit's own export, or someone's design inside an adapter."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

from amaranth import ClockDomain, Module, Value

from ... import hdl  # whose export loads only if the circuit itself is checked
from ...hdl import ToolError
from ...hdl._internal import Circuit, Finished
from ...model import InputError
from ...model._internal import printable
from ..contracts._contracts import OUTPUT_ROLES
from ..contracts._specification import Specification
from ._adapter import ADAPTER, adapter_module, adapter_verilog
from ._amaranth import AmaranthSource
from ._binding import PortMap
from ._source import Elaboration, Source
from ._verilog import VerilogSource
from ._workspace import Workspace

OWN_TOP = "lights_out"  # as `generate` names it


class Design(ABC):
    """A Verilog module `top`, whose ports are those of `spec`.

    Attributes:
        subject, notes, unchecked: What a report calls it, what the check takes for granted, and
            what it never looks at.
        is_trusted: Whether it is the circuit's own export, which has no flaws to look for.
        source, elaboration: Someone's design as it was written, and what static checks found in it.
    """

    top: str
    subject: str
    is_trusted: bool
    notes: tuple[str, ...] = ()
    unchecked: tuple[str, ...] = ()
    source: Source | None = None
    elaboration = Elaboration({}, {})

    def __init__(self, spec: Specification, workspace: Workspace) -> None:
        self.spec, self.workspace = spec, workspace

    @cached_property
    @abstractmethod
    def verilog(self) -> list[str]:
        """The names of the Verilog files in the workspace. For VHDL they hold a netlist."""

    @abstractmethod
    def amaranth(self) -> tuple[Module, dict[str, Value]]:
        """The design as a module for Amaranth's simulator, and its ports."""

    @abstractmethod
    def read_with(self, tool: str, read: Callable[[bool], Finished]) -> None:
        """Have a tool read the Verilog. `read` is told whether to take it as SystemVerilog."""


class OwnDesign(Design):
    """The circuit itself."""

    top = OWN_TOP
    is_trusted = True

    def __init__(self, circuit: Circuit, workspace: Workspace) -> None:
        super().__init__(Specification.of(circuit), workspace)
        self.subject = circuit_in_words(circuit)

    @cached_property
    def verilog(self) -> list[str]:
        return [self.workspace.write(f"{OWN_TOP}.v", hdl.to_verilog(self.spec.circuit))]

    def amaranth(self) -> tuple[Module, dict[str, Value]]:
        m, circuit = Module(), self.spec.circuit
        m.submodules.lights_out = circuit
        ports = {name: getattr(circuit, name) for name in circuit.signature.members}
        if circuit.is_clocked:
            m.domains.sync = sync = ClockDomain()
            ports |= {"clk": sync.clk, "rst": sync.rst}
        return m, ports

    def read_with(self, tool: str, read: Callable[[bool], Finished]) -> None:
        if (finished := read(False)).status:
            raise ToolError(f"{tool} failed with status {finished.status}:\n{finished.complaint()}")


class UsersDesign(Design):
    """Someone's design, with its ports joined to their roles by `binding`."""

    top = ADAPTER
    is_trusted = False
    source: Source

    def __init__(
        self, spec: Specification, source: Source, elaboration: Elaboration, binding: PortMap
    ) -> None:
        super().__init__(spec, source.workspace)
        self.source, self.binding = source, binding
        self.name = source.title(binding.module)
        self.subject = f"{self.name}, as the {circuit_in_words(spec.circuit)}"
        self.notes = tuple(_notes(spec, binding))
        self.unchecked = tuple(printable(f"output {name}") for name in binding.unread_outputs())
        self._reads_inside = any(p.direction == "signal" for p in binding.used_ports().values())
        needs_slang = elaboration.needs_slang or self._reads_inside
        self.elaboration = elaboration._replace(needs_slang=needs_slang)

    def rebind(self, binding: PortMap) -> None:
        """Join the same ports to their roles in another order."""
        self.binding = binding
        vars(self).pop("verilog", None)

    @cached_property
    def verilog(self) -> list[str]:
        binding, ports = self.binding, self.binding.module.ports
        verilog = self.source.verilog(binding.module)
        driven = (ports[wire.port] for wire in binding.wires() if wire.role not in OUTPUT_ROLES)
        if not isinstance(self.source, VerilogSource):  # in a netlist, every port is flat
            ports = {
                n: p._replace(dimensions=(), subscript="", fields=()) for n, p in ports.items()
            }
            binding = replace(binding, module=binding.module._replace(ports=ports))
        elif self._reads_inside and all(port.direction == "input" for port in driven):
            self.source.turn_inouts_outwards(binding.module)
        adapter = adapter_verilog(self.spec, binding, verilog)
        return [self.workspace.write("adapter.v", adapter), *verilog.files]

    def amaranth(self) -> tuple[Module, dict[str, Value]]:
        assert isinstance(self.source, AmaranthSource)
        if self._reads_inside or self.binding.roles.keys() & {"key_rows", "lamp_rows"}:
            raise InputError(
                "Amaranth's simulator takes only plain ports, and no scanned matrix or inner "
                "signal: leave out --sim"
            )
        return adapter_module(self.binding, self.source.elaboratable())

    def read_with(self, tool: str, read: Callable[[bool], Finished]) -> None:
        # Verilog-2005 comes first: it has fewer keywords, and in SystemVerilog Icarus leaves the
        # outputs of `always @*` unknown at time 0.
        is_newer = self.source.is_system_verilog or self.elaboration.has_array_ports
        for system_verilog in [True] if is_newer else [False, True]:
            if not (finished := read(system_verilog)).status:
                return
        complaint = self.workspace.with_own_names(finished.complaint())
        raise InputError(f"{tool} cannot read {self.name}:\n{complaint}")


def circuit_in_words(circuit: Circuit) -> str:
    """Such as `synchronous circuit of grid:5x5, classic rule, 2 colours`."""
    return printable(f"{circuit.kind} circuit of {circuit.puzzle.name}")


def _notes(spec: Specification, binding: PortMap) -> list[str]:
    if not spec.has_interface:
        return []
    notes = []
    if binding.unlisted:
        notes.append(printable(f"held at 0: {', '.join(binding.unlisted)}"))
    if "clk" in spec.inputs and "rst" not in spec.inputs:
        notes.append("no port has the role rst, so checking began at power-up")
    counts = spec.address.items()
    if not spec.check_past_the_end and any(count < 1 << spec.inputs[r] for r, count in counts):
        notes.append("no press went past the end of the board: see check_past_the_end")
    return notes
