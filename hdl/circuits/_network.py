"""The changeover circuit as plain data: blocks of switch poles, joined by named wires.

The Amaranth circuit, the SPICE netlist and the schematic are all made from a `Network`.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar, NamedTuple

from ...model import LightsOut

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


def changeover_network(puzzle: LightsOut) -> Network:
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
