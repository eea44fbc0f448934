"""A circuit is a row of cells, one for each vertex. This module lays the row out.

A cell's logic is written once. For Verilog, each kind of cell becomes a module with an instance
for each vertex. Everywhere else the same logic is inlined into banks of cells, because Amaranth's
simulator visits every module on every step and reruns a whole module when any input changes.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from amaranth import Cat, ClockSignal, Instance, Module, ResetSignal, Signal, Value

BANK = 16  # cells in a module, and parts in a `Cat`


class Cell(NamedTuple):
    """One vertex's cell, and what its ports other than `lamp` are connected to.

    Attributes:
        kind: A Verilog identifier, which only cells with the same logic share.
        summary: What the cell is, for the reader of its module.
        logic: Given a module, the lamp and the other ports, it adds the cell's parts to that
            module, and returns the value for the lamp.
        inputs: Each is some signals or words of `split`, side by side.
        outputs: These lead only to other cells.
        register: If given, the lamp is a register of the `sync` domain that starts at this colour.
    """

    kind: str
    summary: str
    logic: Callable[[Module, Value, dict[str, Value]], Value]
    inputs: dict[str, Sequence[Value]]
    outputs: dict[str, Signal]
    register: int | None = None


class CellModule(NamedTuple):
    """One kind of cell on its own."""

    module: Module
    ports: list[Signal]
    summary: str


@dataclass
class CellLibrary:
    """The platform for export. It collects a module for each kind of cell, and each row's RTLIL.

    Amaranth takes half a millisecond to export an instance. So it sees a row as one instance, whose
    module is written here: that holds nothing but the cells' instances and their connections.
    """

    prefix: str
    modules: dict[str, CellModule] = field(default_factory=dict)
    rows: list[str] = field(default_factory=list)
    # By a word's id: the word, which keeps that id its own; its bus; and its RTLIL.
    _words: dict[int, tuple[Value, Signal, str]] = field(default_factory=dict)

    def split(self, bus: Signal, width: int) -> list[Value]:
        """The words of `bus`, each remembered with its place there."""
        words = []
        for low in range(0, len(bus), width):
            words.append(word := bus[low : low + width])
            self._words[id(word)] = word, bus, f"\\{bus.name} [{low + width - 1}:{low}]"
        return words

    def row(self, cells: Sequence[Cell], lamps: Signal) -> Instance:
        """An instance of a new module that holds these cells, which drive `lamps`."""
        width = len(lamps) // len(cells)
        links = {link.name: link for cell in cells for link in cell.outputs.values()}
        clock = {} if cells[0].register is None else {"clk": ClockSignal(), "rst": ResetSignal()}
        inputs: dict[str, Value] = dict(clock)

        def wire(value: Value) -> str:
            _, signal, text = self._words.get(id(value)) or (value, value, f"\\{value.name}")
            if signal.name not in links:
                inputs[signal.name] = signal
            return text

        lines, digits = [], len(str(len(cells) - 1))  # Yosys writes instances in alphabetical order
        for vertex, cell in enumerate(cells):
            kind = f"{self.prefix}__{cell.kind}"
            if kind not in self.modules:
                self.modules[kind] = _alone(cell, width)
            ports = {name: f"\\{name}" for name in clock}
            for name, parts in cell.inputs.items():
                ports[name] = f"{{ {' '.join(map(wire, reversed(parts)))} }}"
            ports |= {name: wire(link) for name, link in cell.outputs.items()}
            ports["lamp"] = f"\\lamps [{(vertex + 1) * width - 1}:{vertex * width}]"
            lines.append(f"  cell \\{kind} \\cell_{vertex:0{digits}}")
            lines += [*(f"    connect \\{name} {text}" for name, text in ports.items()), "  end"]

        name = f"{self.prefix}$row{len(self.rows)}"
        head = [f"module \\{name}", f"  wire width {len(lamps)} output 0 \\lamps"]
        for number, (port, value) in enumerate(inputs.items(), 1):
            head.append(f"  wire width {len(value)} input {number} \\{port}")
        head += [f"  wire width {len(link)} \\{port}" for port, link in links.items()]
        self.rows.append("\n".join([*head, *lines, "end\n\n"]))
        return Instance(name, *[("i", *port) for port in inputs.items()], o_lamps=lamps)


def place(m: Module, platform: Any, cells: Sequence[Cell], lamps: Signal) -> None:
    """Add a cell for each vertex to `m`, and let them drive `lamps`."""
    if isinstance(platform, CellLibrary):
        m.submodules.cells = platform.row(cells, lamps)
        return
    width, parts = len(lamps) // len(cells), []
    for first in range(0, len(cells), BANK):
        m.submodules[f"cells_from_{first}"], part = _bank(cells[first : first + BANK], width)
        parts.append(part)
    m.d.comb += lamps.eq(_gather(m, parts))


def split(m: Module, platform: Any, bus: Signal, width: int = 1) -> list[Value]:
    """Each vertex's `width` bits of `bus`, as a signal that wakes only the banks that it feeds."""
    if isinstance(platform, CellLibrary):
        return platform.split(bus, width)
    if len(bus) <= BANK * width:
        return [bus[first : first + width] for first in range(0, len(bus), width)]
    return list(_scatter(m, bus, width))


def join(parts: Sequence[Value]) -> Value:
    """`Cat(parts)` as a shallow tree: a long flat one overflows the simulator's stack."""
    while len(parts) > BANK:
        parts = [Cat(parts[first : first + BANK]) for first in range(0, len(parts), BANK)]
    return Cat(parts)


def _scatter(m: Module, bus: Signal, size: int) -> list[Signal]:
    """`bus` as words of `size` bits, through a tree of modules of which a change wakes one path."""
    if len(bus) <= size:
        return [bus]
    words: list[Signal] = []
    for wide in _scatter(m, bus, BANK * size):
        m.submodules += (node := Module())
        for first in range(0, len(wide), size):
            part = wide[first : first + size]
            words.append(Signal(len(part), name=f"{bus.name}_{len(words)}"))
            node.d.comb += words[-1].eq(part)
    return words


def _gather(m: Module, words: Sequence[Signal]) -> Signal:
    """The words side by side, through a tree like that of `_scatter`."""
    if len(words) == 1:
        return words[0]
    wider = []
    for first in range(0, len(words), BANK):
        m.submodules += (node := Module())
        joined = Cat(words[first : first + BANK])
        wider.append(Signal(len(joined), name="lamps"))
        node.d.comb += wider[-1].eq(joined)
    return _gather(m, wider)


def _bank(cells: Sequence[Cell], width: int) -> tuple[Module, Signal]:
    """A module with these cells' logic, and their lamps."""
    m = Module()
    start = sum((cell.register or 0) << i * width for i, cell in enumerate(cells))
    lamps = Signal(len(cells) * width, init=start, name="lamp")
    values = Cat(
        cell.logic(m, lamps[i * width : (i + 1) * width], _ports(cell))
        for i, cell in enumerate(cells)
    )
    if cells[0].register is None:
        m.d.comb += lamps.eq(values)
    else:
        following = Signal(len(lamps), name="next_lamp")
        m.d.comb += following.eq(values)
        m.d.sync += lamps.eq(following)
    return m, lamps


def _ports(cell: Cell) -> dict[str, Value]:
    inputs = {name: join(parts) if parts[1:] else parts[0] for name, parts in cell.inputs.items()}
    return inputs | cell.outputs


def _alone(cell: Cell, width: int) -> CellModule:
    """A bank of this one cell, with a port for each of its connections."""
    inputs = {name: Signal(len(join(parts)), name=name) for name, parts in cell.inputs.items()}
    outputs = {name: Signal(len(value), name=name) for name, value in cell.outputs.items()}
    own: dict[str, Sequence[Value]] = {name: [signal] for name, signal in inputs.items()}
    m, lamp = _bank([cell._replace(inputs=own, outputs=outputs)], width)
    return CellModule(m, [*inputs.values(), *outputs.values(), lamp], cell.summary)
