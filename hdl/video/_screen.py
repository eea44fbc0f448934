"""The picture of a game, raced with the beam: a pipeline of layers, and no frame buffer."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from amaranth import Array, Cat, Const, Module, Mux, Signal, Value
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from ...model import InputError, LightsOut
from ...model._internal import public, unknown
from ..peripherals._logic import delayed, lookup
from ..peripherals._view import LIGHTS_OUT_FACE, GameFace, Legend, lamp_colors, view_with_face
from . import _palette as palette
from ._edges import EDGE_LATENCY, Edges
from ._font import GLYPH_CELL, glyph_dot
from ._lamp_shapes import LOCATOR_LATENCY, RING_LATENCY, DiscLocator, Locator, Rings, TileLocator
from ._panel import PANEL_LATENCY, Number, PanelPainter
from ._raster import Raster, video_signature
from ._screen_layout import NUMBERS, Panel, lay_out_screen

# Every layer of the picture is ready this many clocks after the beam. One more paints the pixel.
_READY = LOCATOR_LATENCY + RING_LATENCY
_FRAME_BITS = 6  # animations repeat about once a second


@public
class Screen(wiring.Component):
    """Draws a game at 640×480 and 60 Hz. The `sync` domain is the pixel clock, 25 to 25.3 MHz.

    A board fills the screen with tiles, and any other graph is discs joined by its edges. With
    more than two colours, a lit lamp bears its colour's number. The logic is plain gates and
    flip-flops, and needs no initial values after one clock of reset.

    Args:
        depth: Bits for each primary colour, 2 to 8.
        numbers: Which of `level`, `moves` and `fewest` to show. With none there is no panel.
        plain: Flat colours in place of shading, for a small chip.
        face: The title and the captions. If it has `legal`, a lamp's hue says who may move there.

    Ports:
        view: In(view_signature).
        video: Out(video_signature(depth)). `red`, `green`, `blue`, `visible`, and the active-low
            `hsync` and `vsync`.

    Raises:
        InputError: The depth or a number is none of those above.
        LimitExceeded: The graph has too many vertices for the screen.
    """

    def __init__(
        self,
        puzzle: LightsOut,
        *,
        depth: int = 6,
        numbers: Sequence[str] = ("moves",),
        plain: bool = False,
        face: GameFace = LIGHTS_OUT_FACE,
    ) -> None:
        if not 2 <= depth <= 8:
            raise InputError(f"a screen has 2 to 8 bits for each primary colour, not {depth}")
        view = view_with_face(len(puzzle), puzzle.colors, face)
        known = [name for name in NUMBERS if name in view.members]
        for name in numbers:
            if name not in known:
                raise unknown("number", name, known)
        self._puzzle, self._depth, self._plain = puzzle, depth, plain
        self.numbers = tuple(name for name in NUMBERS if name in numbers)
        self.layout = lay_out_screen(puzzle.graph, face._replace(numbers=self.numbers))
        self._rings = Rings(self.layout, plain=plain)
        self.legend = Legend(
            colors="A lit lamp on the screen bears its colour." if puzzle.colors > 2 else None,
            cursor="On the screen, a thick white ring is the cursor, and thin blue rings mark the "
            "other lamps that its button changes.",
            hint="A green ring inside a lamp is the hint.",
            win="A rainbow fills the screen at a win.",
        )
        super().__init__({"view": In(view), "video": Out(video_signature(depth))})
        self.extras = {name: getattr(self.view, name) for name in face.extras}

    def elaborate(self, platform: Any) -> Module:
        m, video = Module(), self.video
        m.submodules.raster = raster = Raster(latency=_READY + 1)
        frame = Signal(_FRAME_BITS)
        with m.If(raster.beam.frame_end):
            m.d.sync += frame.eq(frame + 1)

        # Later layers cover earlier ones.
        layers = self._lamp_layers(m, raster.beam, frame)
        if panel := self.layout.panel:
            layers.append(self._panel_layer(m, raster.beam, panel))
        pixel = Cat(video.red, video.green, video.blue)
        for covers, color in layers:
            with m.If(covers):
                m.d.sync += pixel.eq(color)
        with m.If(~raster.drawing):
            m.d.sync += pixel.eq(0)
        m.d.sync += video.visible.eq(raster.drawing)
        m.d.comb += [video.hsync.eq(raster.hsync), video.vsync.eq(raster.vsync)]
        return m

    def _lamp_layers(self, m: Module, beam: Any, frame: Value) -> list[tuple[Value, Value]]:
        """Where each layer of the playing field covers the pixel, and with which colour."""
        view, layout, radii = self.view, self.layout, self.layout.radii
        m.submodules.locator = locator = (TileLocator if layout.is_tiled else DiscLocator)(layout)
        wiring.connect(m, beam, locator.beam)
        ring = self._rings.find(m, locator.present, locator.dx, locator.dy)
        vertex = delayed(m, locator.vertex, name="vertex")
        lamps = self.extras.get("tokens", view.lamps)
        color = delayed(m, Array(lamp_colors(lamps, self._puzzle.colors))[vertex], name="color")
        has_cursor = delayed(m, view.cursor_valid & (view.cursor == vertex), name="has_cursor")
        marked = self.extras.get("marked", view.hint_valid)
        has_hint = delayed(m, marked & (view.hint == vertex), name="has_hint")
        is_affected = delayed(m, view.cursor_valid & self._is_affected(vertex), name="is_affected")

        def band(inner: float, outer: float) -> Value:
            return self._rings.within(ring, inner, outer)

        outside = ~band(0, radii.lamp + 0.25)
        layers = [(Const(1), self._shade(m, ring, vertex, color))]
        layers.append((view.won & outside, self._rainbow(m, beam, frame)))
        if layout.has_edges:
            layers += [(on & outside, ink) for on, ink in self._edge_layers(m, beam)]
        # Round a lamp that is too small for a rim, the marks take the gap as well.
        has_rim = radii.hint < radii.lamp
        cursor_start, hint_end = (radii.gap, radii.hint) if has_rim else (radii.lamp, radii.gap)
        pulse = Mux(frame[-2], self._ink(palette.HINT_PULSE), self._ink(palette.HINT))
        is_ringed = is_affected & ~view.won
        layers += [
            (is_ringed & band(radii.gap, radii.affected), self._ink(palette.AFFECTED)),
            (has_cursor & band(cursor_start, radii.cursor), self._ink(palette.CURSOR)),
            (has_hint & band(radii.face, radii.hint_border), self._ink(palette.HINT_BORDER)),
            (has_hint & band(radii.hint_border, hint_end), pulse),
        ]
        if self._puzzle.colors > 2:
            layers.append((self._is_on_numeral(m, locator, color), self._ink(palette.NUMERAL)))
        return layers

    def _ink(self, color: palette.Rgb) -> Value:
        return Const(palette.packed(color, self._depth), 3 * self._depth)

    def _shade(self, m: Module, ring: Value, vertex: Value, color: Value) -> Value:
        """A lamp with no marks on it, its glow, and the background."""
        hues: Sequence[int] = range(self._puzzle.colors)
        if "legal" in self.extras:  # each player has one of the first two hues
            hues = 0, 1, 2, palette.BARRED
            is_legal = delayed(m, self.view.legal.bit_select(vertex, 1), name="is_legal")
            color = Mux(is_legal, self.view.player + 1, Mux(color.any(), 3, 0))
        table: list[int | None] = []
        for hue in hues:
            shades = (palette.lamp_shade(hue, r, self.layout.radii) for r in self._rings.radii)
            table += [palette.packed(shade, self._depth) for shade in shades]
            table += [None] * (2 ** len(ring) - len(self._rings.radii))
        return lookup(Cat(ring, color), table)

    def _is_affected(self, vertex: Value) -> Value:
        """Whether the cursor's button changes a lamp.

        The table goes by how far the lamp's index is past the button's. A regular graph has few
        such steps, and so takes few gates.
        """
        cursor, size = self.view.cursor, len(self._puzzle)
        buttons_by_step = defaultdict(set)
        for button in range(size):
            for lamp in self._puzzle.lamps_of(button).tolist():
                buttons_by_step[(lamp - button) % 2 ** len(cursor)].add(button)
        step = (vertex - cursor)[: len(cursor)]
        return Cat(
            (step == distance) & lookup(cursor, [button in buttons for button in range(size)])
            for distance, buttons in sorted(buttons_by_step.items())
        ).any()

    def _is_on_numeral(self, m: Module, locator: Locator, color: Value) -> Value:
        """Whether the pixel is a dot of its lamp's number, whose cell is centred on the lamp."""
        low = self.layout.numeral_dot.bit_length() - 1
        half = GLYPH_CELL * self.layout.numeral_dot // 2
        # The cell's last row and column are blank, so half a dot less centres what is drawn.
        x, y = (d + (half - self.layout.numeral_dot // 2) for d in (locator.dx, locator.dy))
        in_cell = locator.present & (x[low + 3 :] == 0) & (y[low + 3 :] == 0)
        column, row = (delayed(m, d[low : low + 3], RING_LATENCY) for d in (x, y))
        zero = "0" if "tokens" in self.extras else " "
        numerals = [zero, *map(str, range(1, self._puzzle.colors))]
        return delayed(m, in_cell, RING_LATENCY) & glyph_dot(numerals, color, row, column)

    def _rainbow(self, m: Module, beam: Any, frame: Value) -> Value:
        """Slanting stripes that drift. They are tied to no place, so they need no delay."""
        bits = 3 if self._plain else 5
        stripe = beam.x[8 - bits : 8] + beam.y[8 - bits : 8] - frame[-bits:]
        hues = [palette.packed(hue, self._depth) for hue in palette.rainbow(2**bits)]
        return lookup(delayed(m, stripe[:bits], name="stripe"), hues)

    def _edge_layers(self, m: Module, beam: Any) -> list[tuple[Value, Value]]:
        m.submodules.edges = edges = Edges(self._puzzle.graph, self.layout)
        wiring.connect(m, beam, edges.beam)
        m.d.comb += edges.cursor.eq(self.view.cursor)
        layers = [] if self._plain else [(edges.fringe, palette.EDGE_FRINGE)]
        layers += [(edges.core, palette.EDGE)]
        layers += [(edges.from_cursor & self.view.cursor_valid, palette.AFFECTED)]
        return [(delayed(m, on, _READY - EDGE_LATENCY), self._ink(ink)) for on, ink in layers]

    def _panel_layer(self, m: Module, beam: Any, layout: Panel) -> tuple[Value, Value]:
        assert PANEL_LATENCY == _READY
        view = self.view
        numbers = {name: Number(getattr(view, name)) for name in self.numbers}
        numbers["fewest"] = Number(view.fewest, view.fewest_valid)
        m.submodules.panel = panel = PanelPainter(layout, numbers, self._depth)
        wiring.connect(m, beam, panel.beam)
        m.d.comb += panel.state.eq(Cat(view.won, self.extras.get("player", 0)))
        return panel.inside, panel.color
