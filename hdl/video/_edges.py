"""Line drawing by incremental distance: an adder for each edge follows the beam's from it."""

import itertools
import math
from typing import Any, NamedTuple

from amaranth import Cat, Module, Signal, Value
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from ...model import Graph
from ..circuits._circuit import index_width
from ..peripherals._logic import delayed
from ._raster import BEAM, LINE_CLOCKS
from ._screen_layout import Rectangle, ScreenLayout

EDGE_LATENCY = 2

# A line runs down the middle of a band of 8 pixels. These are the pixels across it that are drawn.
_BAND_BITS = 3
_CORE, _FRINGE, _HEAD = (3, 4), (2, 5), (1, 2, 3, 4, 5, 6)
_HALF_BAND = 2**_BAND_BITS // 2
_MOST_DRIFT = 0.75  # pixels by which a line may miss its ends, which lamps hide
_Point = tuple[int, int]


class _Line(NamedTuple):
    """`(per_x * x + per_y * y + origin) >> fraction_bits` is a pixel's place across the band."""

    per_x: int
    per_y: int
    origin: int
    fraction_bits: int


class Edges(wiring.Component):
    """Tells whether the beam is on an edge, `EDGE_LATENCY` clocks later.

    An arc that has no opposite is thicker towards its head.

    Ports:
        beam: In(BEAM).
        cursor: In(index_width).
        core, fringe: Out(1). The pixel is on a line, or just beside one.
        from_cursor: Out(1). It is on an edge that leaves the cursor's vertex.
    """

    def __init__(self, graph: Graph, layout: ScreenLayout) -> None:
        self._graph, self._layout = graph, layout
        inputs = {"beam": In(BEAM), "cursor": In(index_width(len(graph)))}
        super().__init__(inputs | {name: Out(1) for name in ("core", "fringe", "from_cursor")})

    def elaborate(self, platform: Any) -> Module:
        m, graph = Module(), self._graph
        centres = [(x, y) for x, y in self._layout.centres.tolist()]
        arcs = {(v, w) for v in range(len(graph)) for w in graph.neighbors(v).tolist()}
        has_cursor = delayed(m, Cat(self.cursor == vertex for vertex in range(len(graph))))
        # With an inverter in place of this register, synthesis breaks the adders' carry chains up.
        mid_line = Signal(init=1)
        m.d.sync += mid_line.eq(self.beam.x != LINE_CLOCKS - 2)
        cores, fringes, lit = [], [], []
        for tail, head in sorted(arcs):
            is_mutual = (head, tail) in arcs
            if is_mutual and head < tail:
                continue
            start, end = centres[tail], centres[head]
            box = _surroundings(start, end)
            across = self._follow(m, _line_through(start, end), box, mid_line)
            is_near = box.holds(self.beam) & (across[_BAND_BITS:] == 0)
            core = across[:_BAND_BITS].matches(*_CORE)
            if not is_mutual:
                at_head = _surroundings(self._neck(start, end), end).holds(self.beam)
                core |= at_head & across[:_BAND_BITS].matches(*_HEAD)
            cores.append(delayed(m, is_near & core, name="core"))
            fringes.append(delayed(m, is_near & across[:_BAND_BITS].matches(*_FRINGE)))
            ends = Cat(has_cursor[tail], has_cursor[head]) if is_mutual else has_cursor[tail]
            lit.append(cores[-1] & ends.any())
        m.d.sync += [
            self.core.eq(Cat(cores).any()),
            self.fringe.eq(Cat(fringes).any()),
            self.from_cursor.eq(Cat(lit).any()),
        ]
        return m

    def _neck(self, tail: _Point, head: _Point) -> _Point:
        """Where an arc's thick end begins: a third of the way from the head's lamp to the other."""
        length, radius = math.dist(tail, head), self._layout.radii.lamp
        share = (radius + (length - 2 * radius) / 3) / length
        x, y = (round(to + (back - to) * share) for back, to in zip(tail, head, strict=True))
        return x, y

    def _follow(self, m: Module, line: _Line, box: Rectangle, mid_line: Value) -> Value:
        """The beam's place across a line's band, in just enough bits to be right within `box`."""
        corners = itertools.product((box.left, box.right), (box.top, box.bottom))
        farthest = max(abs(line.per_x * x + line.per_y * y + line.origin) for x, y in corners)
        band = 2 ** (line.fraction_bits + _BAND_BITS)
        total = Signal((farthest + band).bit_length(), name="distance")
        along, back = line.per_x, line.per_y - (LINE_CLOCKS - 1) * line.per_x
        sources = {(0, 0): 0, (1, 1): 1, (1, 0): mid_line, (0, 1): self.beam.line_end}
        step = Cat(sources[along >> bit & 1, back >> bit & 1] for bit in range(len(total)))
        m.d.sync += total.eq(total + step)
        with m.If(self.beam.frame_end):
            m.d.sync += total.eq(line.origin)
        return total[line.fraction_bits :]


def _line_through(start: _Point, end: _Point) -> _Line:
    """The line through two points, with as few bits after the binary point as will do."""
    (x0, y0), (x1, y1), length = start, end, math.dist(start, end)
    for bits in itertools.count():
        unit = 2**bits
        per_x, per_y = round(unit * (y1 - y0) / length), round(unit * (x0 - x1) / length)
        drift = abs(per_x * (x1 - x0) + per_y * (y1 - y0)) / 2 / unit
        if drift <= _MOST_DRIFT and abs(math.hypot(per_x, per_y) / unit - 1) < 0.1:
            break
    # A lamp's centre is the corner of a pixel, half a pixel before that pixel's own centre.
    middle = per_x * (x0 + x1 - 1) / 2 + per_y * (y0 + y1 - 1) / 2
    return _Line(per_x, per_y, math.floor(_HALF_BAND * unit - middle), bits)


def _surroundings(start: _Point, end: _Point) -> Rectangle:
    """A box that cuts a line off near its ends. Round bounds take fewer gates to test."""
    (left, right), (top, bottom) = (sorted(pair) for pair in zip(start, end, strict=True))

    def close(low: int, high: int) -> tuple[int, int]:
        return 4 * round(low / 4), 4 * round(high / 4)

    def loose(low: int, high: int) -> tuple[int, int]:
        return 16 * ((low - _HALF_BAND) // 16), 16 * math.ceil((high + _HALF_BAND) / 16)

    if right - left > bottom - top:
        (left, right), (top, bottom) = close(left, right), loose(top, bottom)
    else:
        (left, right), (top, bottom) = loose(left, right), close(top, bottom)
    return Rectangle(left, top, right, bottom)
