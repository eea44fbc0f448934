"""Lamps and edges without a frame buffer: which one the beam is in, and how far from its centre.

A locator finds the lamp, by counting tiles or disc by disc. A distance field then turns the place
within it into the number of a ring, which says what the pixel is part of. Edges are drawn by
incremental distance: an adder for each follows the beam's distance from it.
"""

import itertools
import math
from bisect import bisect
from typing import Any, NamedTuple

import numpy as np
from amaranth import Cat, Module, Mux, Signal, Value, signed
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from ...model import Graph
from ..circuits._circuit import index_width
from ..peripherals._logic import delayed, lookup
from ._raster import BEAM, LINE_CLOCKS
from ._screen_layout import Rectangle, ScreenLayout

LOCATOR_LATENCY = 2


class Locator(wiring.Component):
    """Finds the lamp at the beam, `LOCATOR_LATENCY` clocks later.

    Ports:
        beam: In(BEAM).
        present: Out(1). The pixel is in a lamp's square. The other outputs mean nothing without it.
        vertex: Out(index_width).
        dx, dy: Out(signed). From the lamp's centre: `-reach` to `reach - 1`.
    """

    def __init__(self, layout: ScreenLayout) -> None:
        self._layout = layout
        offset = signed((layout.reach - 1).bit_length() + 1)
        place = {"vertex": Out(index_width(len(layout.centres))), "dx": Out(offset)}
        super().__init__({"beam": In(BEAM), "present": Out(1), **place, "dy": Out(offset)})


class TileLocator(Locator):
    """For rows and columns of tiles, which may have holes. Its size hardly grows with theirs."""

    def elaborate(self, platform: Any) -> Module:
        m, beam, reach = Module(), self.beam, self._layout.reach
        corner = self._layout.centres.min(axis=0)
        places = (self._layout.centres - corner) // (2 * reach)
        (left, top), (columns, rows) = (corner - reach).tolist(), (places.max(axis=0) + 1).tolist()
        before_left = beam.x == left + LOCATOR_LATENCY - 1
        column = self._count(m, self.dx, columns, step=1, restart=before_left)
        row = self._count(m, self.dy, rows, step=beam.line_end, restart=beam.y == top - 1)

        place = Cat(column, row)
        vertices: list[int | None] = [None] * 2 ** len(place)
        for vertex, (across, down) in enumerate(places.tolist()):
            vertices[down << len(column) | across] = vertex
        m.d.comb += [
            self.vertex.eq(lookup(place, vertices)),
            self.present.eq(lookup(place, [vertex is not None for vertex in vertices])),
        ]
        return m

    def _count(
        self, m: Module, offset: Signal, tiles: int, *, step: Value | int, restart: Value
    ) -> Signal:
        """Step `offset` through each tile in turn. The tile's number stops one past the last."""
        reach, tile = self._layout.reach, Signal(range(tiles + 1), init=tiles)
        with m.If(step):
            m.d.sync += offset.eq(offset + 1)
            with m.If(restart):
                m.d.sync += [offset.eq(-reach), tile.eq(0)]
            with m.Elif(offset == reach - 1):
                following = [min(number + 1, tiles) for number in range(tiles + 1)]
                m.d.sync += [offset.eq(-reach), tile.eq(lookup(tile, following))]
        return tile


class DiscLocator(Locator):
    """For lamps anywhere: each has its own test of the beam's place."""

    def elaborate(self, platform: Any) -> Module:
        m, beam, reach = Module(), self.beam, self._layout.reach
        centres = self._layout.centres.tolist()
        squares = [Rectangle(x - reach, y - reach, x + reach, y + reach) for x, y in centres]
        hits = delayed(m, Cat(square.holds(beam) for square in squares), name="hits")

        def of_the_hit(values: list[int]) -> Value:
            """The value that belongs to the lamp that is hit. No two squares overlap."""
            return Cat(
                Cat(hit for hit, value in zip(hits, values, strict=True) if value >> bit & 1).any()
                for bit in range(max(values).bit_length())
            )

        m.d.sync += [
            self.present.eq(hits.any()),
            self.vertex.eq(of_the_hit(list(range(len(hits))))),
            self.dx.eq(beam.x - of_the_hit([x + 1 for x, _ in centres])),  # the beam has moved on
            self.dy.eq(beam.y - of_the_hit([y for _, y in centres])),
        ]
        return m


RING_LATENCY = 2

_STRAIGHT = 0.56  # of a tile's side, as a part of its reach; the rest is the corner
_BULGE = 0.07  # how much of a disc is mixed into a tile, so that the light in it is round
_SMOOTHING = 0.35  # pixels each side of a lamp's outline


class Rings:
    """The rings of a layout's lamps: 8 if `plain`, and otherwise up to 32.

    A pixel's height in a bowl is `profile(dx) + profile(dy)`, and the rings are the bowl's contour
    lines. With squares for the profile they are circles, and a flat bottom makes them tiles.

    Attributes:
        radii: The middle of each ring. The last ring is all that lies outside the others.
    """

    def __init__(self, layout: ScreenLayout, *, plain: bool) -> None:
        self._layout = layout
        self._height_bits = max(layout.reach.bit_length(), 6) + (0 if plain else 3)
        bands = layout.radii
        bounds: set[float] = {*bands}
        if not plain:
            bounds |= {bands.lamp - _SMOOTHING, bands.lamp + _SMOOTHING}
            bounds |= {*np.rint(np.linspace(bands.lamp, bands.cursor, 7)[1:]).tolist()}
            bounds |= {*np.rint(np.linspace(bands.hint_border, bands.hint, 3)).tolist()}
            bounds |= {*np.rint(np.linspace(0, bands.face, 18)[2:]).tolist()}
            bounds -= {0, bands.lamp}
        self._bounds = sorted(bounds)
        inner = [0, *self._bounds]
        self.radii = [(low + high) / 2 for low, high in zip(inner, self._bounds, strict=False)]
        self.radii.append(layout.reach + 1)

    def find(self, m: Module, present: Value, dx: Value, dy: Value) -> Value:
        """The ring at a locator's outputs, `RING_LATENCY` clocks later."""
        heights = [self._height(pixel + 0.5) for pixel in range(self._layout.reach)]
        across, down = (
            delayed(m, lookup(Mux(d[-1], ~d[:-1], d[:-1]), heights), name="height")
            for d in (dx, dy)
        )
        # A ring ends halfway between the heights of the pixels on each side of its bound.
        limits = [
            (self._height(bound - 0.5) + self._height(bound + 0.5)) / 2 + heights[0]
            for bound in self._bounds
        ]
        rings = [bisect(limits, height) for height in range(2 * max(heights) + 1)]
        outside = len(self._bounds)
        ring = Mux(delayed(m, present), lookup(across + down, rings, outside.bit_length()), outside)
        return delayed(m, ring, name="ring")

    def within(self, ring: Value, inner: float, outer: float) -> Value:
        """Whether a ring lies between two radii."""
        return lookup(ring, [inner < radius < outer for radius in self.radii])

    def _height(self, distance: float) -> int:
        def profile(part: float) -> float:
            if not self._layout.is_tiled:
                return part**2
            return max(part - _STRAIGHT, 0) ** 2 + _BULGE * part**2

        share = profile(distance / self._layout.reach) / profile(1)
        return round(share * ((1 << self._height_bits) - 1))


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
