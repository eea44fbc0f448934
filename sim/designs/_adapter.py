"""The adapter: a wrapper round someone's design, with a port for each role.

It also holds models of what is wired to the design. A scanned keypad is a key between each row and
column. A scanned display is seen as by an eye, which remembers each row until that is lit again:
a lamp counts as lit if it stays so for two cycles, or for the only cycle of its row. So a ghost of
one cycle, a blank between rows and dimming change nothing. `scanned` rises once every row has been
shown since the reset.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby, starmap
from typing import Any, NamedTuple

from amaranth import ClockDomain, Const, Module, Signal, Value

from ...hdl._internal import lamp_width
from ..contracts._contracts import OUTPUT_ROLES
from ..contracts._specification import Specification
from ._amaranth import ports_of
from ._binding import PortMap, PortWire
from ._source import DesignPort, Verilog

ADAPTER = "lights_out_adapter"


class Dialect(NamedTuple):
    """Formats for what the adapters in Verilog and in VHDL both say.

    Attributes:
        inverse, bits, constant: The sign of an inversion, a slice, and some binary digits.
        column, key: A column of a keypad, and the term that each of its keys adds.
        display, commit, reset: The eye that watches a display, how it takes in a row, and how it
            forgets which rows it has seen.
        renamed: Other names for the roles that are keywords.
    """

    assignment: str
    inverse: str
    bits: str
    constant: str
    column: str
    key: str
    display: str
    commit: str
    reset: str
    renamed: Mapping[str, str] = {}

    def name(self, role: str) -> str:
        """The name of a role's signal."""
        return self.renamed.get(role, role)

    def wiring(self, wires: Iterable[PortWire], signals: Mapping[str, str]) -> Iterator[str]:
        """An assignment for each wire. `signals` has the vector that is joined to each port."""
        for port, place, role, shift, is_inverted, width in wires:
            pins = self.bits.format(signals[port], place + width - 1, place)
            bits = self.bits.format(self.name(role), shift + width - 1, shift)
            if role:
                target, source = (bits, pins) if role in OUTPUT_ROLES else (pins, bits)
                yield self.assignment.format(target, self.inverse * is_inverted + source)
            else:
                digits = str(int(is_inverted)) * width
                yield self.assignment.format(pins, self.constant.format(width=width, digits=digits))

    def matrices(self, spec: Specification, binding: PortMap) -> Iterator[str]:
        """The models of a scanned keypad and a scanned display, if the design has them."""
        puzzle, roles = spec.puzzle, binding.roles
        if "key_rows" in roles:
            keys = [""] * len(roles["key_columns"])
            for button, (row, column) in enumerate(binding.matrix(puzzle, "key")):
                keys[column] += self.key.format(button=button, row=row)
            yield from starmap(self.column.format, enumerate(keys))
        if "lamp_rows" in roles:
            commits, low = [], 0
            for row, places in groupby(binding.matrix(puzzle, "lamp"), lambda place: place[0]):
                top = len(list(places)) * lamp_width(puzzle) - 1
                commits.append(self.commit.format(row=row, low=low, high=low + top, top=top))
                low += top + 1
            yield self.display.format(
                rows=len(commits) - 1,
                columns=len(roles["lamp_columns"]) - 1,
                lamps=spec.outputs["lamps"] - 1,
                commits="\n      ".join(commits),
                reset=self.reset if "rst" in spec.inputs else "",
            )


_DISPLAY = """reg [{rows}:0] last_rows = 0, seen = 0;
  reg [{columns}:0] last_columns = 0, glow = 0;
  reg [{lamps}:0] shown = 0;
  reg is_brief = 0;
  wire [{columns}:0] lit = is_brief ? last_columns : glow;
  assign lamps = shown, scanned = &seen;
  always @(posedge clk) begin
    last_rows <= lamp_rows[{rows}:0];
    last_columns <= lamp_columns;
    is_brief <= lamp_rows[{rows}:0] !== last_rows;
    if (lamp_rows[{rows}:0] === last_rows) glow <= glow | lamp_columns & last_columns;
    else begin
      glow <= 0;
      {commits}
    end
    {reset}
  end"""
VERILOG = Dialect(
    assignment="assign {} = {};",
    inverse="~",
    bits="{}[{}:{}]",
    constant="{width}'b{digits}",
    column="assign key_columns[{}] = 0{};",
    key=" || buttons[{button}] && key_rows[{row}] === 1'b1",
    display=_DISPLAY,
    commit="if (last_rows[{row}]) begin seen[{row}] <= 1; shown[{high}:{low}] <= lit[{top}:0]; end",
    reset="if (rst) seen <= 0;",
)


def adapter_verilog(spec: Specification, binding: PortMap, design: Verilog) -> str:
    """The module `ADAPTER`. The design's names are escaped, so any will do."""
    roles, ports = binding.roles, binding.used_ports()
    signals = {name: f"port{number}" for number, name in enumerate(ports)}
    head = ", ".join(
        f"{'input' if role in spec.inputs else 'output'} wire [{width - 1}:0] {role}"
        for role, width in (spec.inputs | spec.outputs).items()
    )
    hidden = [role for role in roles if role not in spec.inputs | spec.outputs]
    lines = [f"wire [{len(roles[role]) - 1}:0] {role};" for role in hidden]
    connections = []
    for name, port in ports.items():
        lines.append(f"wire [{port.width - 1}:0] {signals[name]};")
        if port.direction == "signal":
            lines += _joining(port, f"dut.{port.path}", signals[name])
        elif port.dimensions:
            array = f"{signals[name]}_array"
            lines += [f"{port.kind.format(array)};", *_joining(port, array, signals[name])]
            connections.append(f".\\{name} ({array})")
        else:
            connections.append(f".\\{name} ({signals[name]})")
    lines += [*VERILOG.wiring(binding.wires(), signals), *VERILOG.matrices(spec, binding)]
    own = ", ".join(f".{n}({value})" for n, value in design.parameters.items() if "." not in n)
    lines.append(f"\\{design.top} {f'#({own}) ' if own else ''}dut ({', '.join(connections)});")
    lines += [f"defparam dut.{n} = {value};" for n, value in design.parameters.items() if "." in n]
    return "\n  ".join([f"module {ADAPTER} ({head});", *lines]) + "\nendmodule\n"


def adapter_module(binding: PortMap, design: Any) -> tuple[Module, dict[str, Value]]:
    """The same for plain ports round an Amaranth design, and the signal of each role."""
    m, ports = Module(), ports_of(design)
    m.submodules.dut = design
    for name in binding.module.ports.keys() - ports.keys():  # Amaranth added it, for a domain
        prefix, _, pin = name.rpartition("_")
        if pin == "clk":
            m.domains += (domain := ClockDomain(prefix or "sync"))
            ports |= {name: domain.clk, name.removesuffix("clk") + "rst": domain.rst}
    roles = {role: Signal(len(bits), name=role) for role, bits in binding.roles.items()}
    for port, place, role, shift, is_inverted, width in binding.wires():
        pins = ports[port][place : place + width]
        bits = roles[role][shift : shift + width] if role else Const(0, width)
        target, source = (bits, pins) if role in OUTPUT_ROLES else (pins, bits)
        m.d.comb += target.eq(~source if is_inverted else source)
    return m, roles


def _joining(port: DesignPort, name: str, wire: str) -> Iterator[str]:
    """Assignments between each element of a signal and its bits in a flat wire."""
    for subscript, places, _ in port.elements():
        ends = f"{wire}[{places[-1]}:{places[0]}]", name + subscript
        yield "assign {} = {};".format(*reversed(ends) if port.direction == "input" else ends)
