"""Multiway switching: the changeover circuit as a network of switch poles, and as logic.

A `Network` is plain data: blocks of poles, joined by named wires. The Amaranth circuit, the SPICE
netlist and the schematic are all made from it. In the logic, a wire is 1 while closed contacts join
it to plus.
"""

import operator
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial, reduce
from typing import Any, ClassVar, NamedTuple

from amaranth import Const, Module, Signal, Value
from amaranth.lib.wiring import In, Out

from ...model import InputError, LightsOut, LimitExceeded
from ...model._internal import public
from ._cells import BANK, Cell, place, split
from ._circuit import Circuit

MAX_CONNECTIONS = 250_000  # each is two poles
_LIVE_WIRES = "A wire is 1 while closed contacts join it to plus."

PLUS = "plus"  # the supply
LAMP = "L"  # a block's lamp lies between this wire and minus
RING_LINKS = {"A": "a", "B": "b", "C": "c", "D": "d"}  # a block's wire, and the next block's


class Pole(NamedTuple):
    """A contact that joins `common` to `throws[0]` or `throws[1]`, as its switch stands.

    `switch` is a place in the block's `switches`, or None for the reversing contacts beside the
    lamp, which `polarity` sets. Current enters at `common`, unless the pole `selects` a throw.
    """

    name: str
    switch: int | None
    common: str
    throws: tuple[str, str]
    selects: bool = False


class Block(NamedTuple):
    """One vertex's lamp and the poles drawn with it. Wires but `PLUS` are local to a block.

    `lamp` and `switches` are vertex indices. Poles of one switch move together, in every block.
    """

    lamp: int
    switches: tuple[int, ...]
    poles: tuple[Pole, ...]


@dataclass(frozen=True)
class Network:
    """The blocks: round the ring and joined by `RING_LINKS`, or else apart and in vertex order."""

    blocks: tuple[Block, ...]
    is_ring: bool

    supply: ClassVar[str] = PLUS
    lamp_wire: ClassVar[str] = LAMP

    @property
    def links(self) -> dict[str, str]:
        """Each wire that leaves a block, and its name in the next."""
        return RING_LINKS if self.is_ring else {}

    def node(self, k: int, wire: str) -> str:
        """The name of block k's wire in the whole network. No two differ only in case."""
        if wire == PLUS:
            return wire
        if wire == LAMP:
            return f"lamp{self.blocks[k].lamp}"
        if wire in RING_LINKS:  # a link takes the name of its far end
            wire, k = RING_LINKS[wire], (k + 1) % len(self.blocks)
        return f"{wire}_{self.blocks[k].lamp}"


# A reconstruction of the paper's Figure 1. The four-pole switch S starts the chain of the lamp
# two blocks on, crosses over that of the next, and ends that of its own. The schematic lays
# the poles out in this order.
RING_POLES = (
    Pole("S1", 0, PLUS, ("A", "B")),
    Pole("S2", 0, "a", ("C", "D")),
    Pole("S3", 0, "b", ("D", "C")),
    Pole("T1", None, "c", ("f", "e")),
    Pole("T2", None, "d", ("e", "f")),
    Pole("S4", 0, LAMP, ("e", "f"), selects=True),
)


def _network_of(puzzle: LightsOut) -> Network:
    """The ring of four-pole blocks where the puzzle is a cycle's, and otherwise multiway chains."""
    if ring := _cycle_order(puzzle):
        # Block k's switch inverts lamps k, k+1 and k+2, so it is the button of vertex k+1.
        pairs = zip(ring, ring[1:] + ring[:1], strict=True)
        return Network(tuple(Block(lamp, (after,), RING_POLES) for lamp, after in pairs), True)
    reaching = (tuple(puzzle.buttons_of(lamp).tolist()) for lamp in range(len(puzzle)))
    blocks = (Block(lamp, each, _chain(len(each))) for lamp, each in enumerate(reaching))
    return Network(tuple(blocks), False)


def _cycle_order(puzzle: LightsOut) -> list[int]:
    """The vertices round the cycle whose classic puzzle this is. Empty if there is none."""
    sides = []
    for vertex in range(len(puzzle)):
        lamps = puzzle.lamps_of(vertex).tolist()
        if len(lamps) != 3 or vertex not in lamps or lamps != puzzle.buttons_of(vertex).tolist():
            return []
        sides.append([lamp for lamp in lamps if lamp != vertex])
    order, vertex = [0], sides[0][0]
    while vertex != 0:
        left, right = sides[vertex]
        order.append(vertex)
        vertex = right if left == order[-2] else left
    return order if len(order) == len(puzzle) else []


@lru_cache(maxsize=64)
def _chain(switches: int) -> tuple[Pole, ...]:
    """Staircase wiring: one pole at each end, and a two-pole crossover for each switch between.

    Stage i leaves on the wires `xi` and `yi`, of which `yi` is live after an odd number of thrown
    switches. The reversing contacts are the last stage but one, as in the ring.
    """
    if not switches:
        return (Pole("T", None, PLUS, ("x0", LAMP)),)
    stages = [*range(switches - 1), None, switches - 1]
    names = ["T" if switch is None else f"S{switch}" for switch in stages]
    poles = [Pole(names[0], stages[0], PLUS, ("x0", "y0"))]
    for i in range(1, switches):
        poles.append(Pole(f"{names[i]}x", stages[i], f"x{i - 1}", (f"x{i}", f"y{i}")))
        poles.append(Pole(f"{names[i]}y", stages[i], f"y{i - 1}", (f"y{i}", f"x{i}")))
    last = switches - 1
    return (*poles, Pole(names[-1], stages[-1], LAMP, (f"y{last}", f"x{last}"), selects=True))


@public
class Changeover(Circuit):
    """Switches, wires and lamps, with no memory: `lamps = polarity xor M·switches`.

    On a cycle this is the ring of four-pole blocks in section 6 of Berman, Borer and
    Hungerbühler, "Lights Out on graphs". On any other graph, each lamp hangs on a staircase chain
    through the switches that toggle it. There are two colours.

    `start` (all on by default) is the polarity with which a check or a SPICE netlist begins.

    Ports:
        switches: In(n). Bit v is the position of vertex v's switch. A press throws it the other
            way.
        polarity: In(n). The reversing contacts beside each lamp: the state while every switch is
            at 0.
        lamps: Out(n).
    """

    kind = "changeover"

    def _ports(self) -> dict[str, Any]:
        puzzle = self.puzzle
        if puzzle.colors != 2:
            raise InputError(
                f"the changeover circuit has two colours, not {puzzle.colors}: "
                "use the synchronous or flip-flop circuit"
            )
        if (connections := puzzle.connection_count) > MAX_CONNECTIONS:
            raise LimitExceeded(
                f"{puzzle.graph.name} needs {connections:,} connections from a switch to a lamp, "
                f"but the changeover circuit takes at most {MAX_CONNECTIONS:,}"
            )
        size = len(puzzle)
        return {"switches": In(size), "polarity": In(size), "lamps": Out(size)}

    @cached_property
    def network(self) -> Network:
        """The poles and wires, from which the logic, the SPICE netlist and the schematic come."""
        return _network_of(self.puzzle)

    def elaborate(self, platform: Any) -> Module:
        m, network = Module(), self.network
        switches, polarity = split(m, platform, self.switches), split(m, platform, self.polarity)
        links = network.links
        leaving = [
            {wire: Signal(name=f"{wire}_{block.lamp}") for wire in links}
            for block in network.blocks
        ]
        cells = {}
        for k, block in enumerate(network.blocks):
            inputs: dict[str, Sequence[Value]] = {
                f"switch{i}": [switches[vertex]] for i, vertex in enumerate(block.switches)
            }
            inputs["polarity"] = [polarity[block.lamp]]
            inputs |= {links[wire]: [signal] for wire, signal in leaving[k - 1].items()}
            kind = "ring_block" if network.is_ring else f"chain{len(block.switches)}"
            summary = f"{len(block.poles)} switch poles. {_LIVE_WIRES}"
            logic = partial(_lamp_of, block.poles)
            cells[block.lamp] = Cell(kind, summary, logic, inputs, leaving[k])
        place(m, platform, [cells[vertex] for vertex in range(len(cells))], self.lamps)
        return m


def _lamp_of(poles: Sequence[Pole], m: Module, lamp: Value, ports: dict[str, Value]) -> Value:
    """The logic of the cell that is one block."""
    contacts: dict[str, list[tuple[str, Value]]] = defaultdict(list)  # what can feed each wire
    for pole in poles:
        thrown = ports["polarity" if pole.switch is None else f"switch{pole.switch}"]
        for throw, closed in zip(pole.throws, (~thrown, thrown), strict=True):
            source, sink = (throw, pole.common) if pole.selects else (pole.common, throw)
            contacts[sink].append((source, closed))

    wires = {wire: Signal(name=wire) for wire in contacts if wire not in ports} | ports
    wires[PLUS] = Const(1)
    section = m
    for i, (wire, feeds) in enumerate(contacts.items()):
        if i and i % BANK == 0:  # a change runs down a long chain one short module at a time
            section = Module()
            m.submodules += section
        live = reduce(operator.or_, (wires[source] & closed for source, closed in feeds))
        section.d.comb += wires[wire].eq(live)
    return wires[LAMP]
