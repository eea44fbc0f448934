"""The picture of a game, raced with the beam: a pipeline of layers, and no frame buffer.

A character generator draws the panel: the title, the numbers, their labels and a caption.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from amaranth import Array, Cat, Const, Module, Mux, Signal, Value
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from ...model import InputError, LightsOut
from ...model._internal import public, unknown
from ..peripherals._digits import capped, decimal_digits
from ..peripherals._logic import delayed, lookup
from ..peripherals._view import LIGHTS_OUT_FACE, GameFace, Legend, lamp_colors, view_with_face
from . import _palette as palette
from ._board_shapes import (
    EDGE_LATENCY,
    LOCATOR_LATENCY,
    RING_LATENCY,
    DiscLocator,
    Edges,
    Locator,
    Rings,
    TileLocator,
)
from ._font import GLYPH_CELL, glyph_dot
from ._raster import BEAM, Raster, video_signature
from ._screen_layout import DIGITS, NUMBERS, Panel, Rectangle, Text, lay_out_screen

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


PANEL_LATENCY = 4

_NUMBER_BITS = (10**DIGITS - 1).bit_length()
_DOT_BITS = 3  # of a row or a column in a character's cell
_CORNER = 4  # pixels cut from each corner of a card
_DIGIT_CODES = "0123456789-"  # these come first, so that a digit is its own code
_ROLES = ("title", "label", "number", "caption")


class Number(NamedTuple):
    """A number to show. Dashes stand for it unless it is `known`."""

    value: Value
    known: Value = Const(1)


class PanelPainter(wiring.Component):
    """Gives the panel's colour at the beam, `PANEL_LATENCY` clocks later.

    Args:
        numbers: What to show, by the names in the panel's texts. Any above 999 shows as 999.
        depth: Bits for each primary colour.

    Ports:
        beam: In(BEAM).
        state: In(2). Which of the face's captions to show.
        inside: Out(1). The pixel belongs to the panel.
        color: Out(3 * depth).
    """

    def __init__(self, panel: Panel, numbers: Mapping[str, Number], depth: int) -> None:
        self._panel, self._numbers, self._depth = panel, numbers, depth
        letters = {c for text in panel.texts if text.role != "number" for c in text.content}
        self._characters = [*_DIGIT_CODES, *sorted(letters - set(_DIGIT_CODES))]
        inputs = {"beam": In(BEAM), "state": In(2)}
        super().__init__({**inputs, "inside": Out(1), "color": Out(3 * depth)})

    def elaborate(self, platform: Any) -> Module:
        m, panel = Module(), self._panel
        # The first clock finds the text at the beam. What no text sets is never used.
        in_text, role = Signal(reset_less=True), Signal(range(len(_ROLES)), reset_less=True)
        code = Signal(range(len(self._characters)), reset_less=True)
        row, column = Signal(_DOT_BITS, reset_less=True), Signal(_DOT_BITS, reset_less=True)
        place = Signal(range(DIGITS), reset_less=True)
        number = Signal(_NUMBER_BITS, reset_less=True)
        m.d.sync += [each.eq(0) for each in (in_text, role, code, row, column, place, number)]
        for text in panel.texts:
            x = self.beam.x[text.wide.bit_length() - 1 :]
            y = self.beam.y[text.high.bit_length() - 1 :]
            rows = [(dot - text.top // text.high) % GLYPH_CELL for dot in range(GLYPH_CELL)]
            is_due = self.state == text.when if text.role == "caption" else 1
            with m.If(text.box.holds(self.beam) & is_due):
                m.d.sync += [in_text.eq(1), role.eq(_ROLES.index(text.role))]
                m.d.sync += [row.eq(lookup(y[:_DOT_BITS], rows)), column.eq(x)]
                if text.role == "number":
                    value, known = self._numbers[text.content]
                    m.d.sync += [
                        number.eq(capped(value, DIGITS)),
                        place.eq(_by_character(text, x, list(reversed(range(DIGITS))))),
                        code.eq(Mux(known, 0, self._characters.index("-"))),
                    ]
                else:
                    codes = [self._characters.index(character) for character in text.content]
                    m.d.sync += code.eq(_by_character(text, x, codes))

        # The second makes digits of a number, and the third picks one, where the code was 0.
        digits = delayed(m, Cat(decimal_digits(m, number, DIGITS)), name="digits")
        code, place = delayed(m, code), delayed(m, place)
        leading = Cat(0, *(digits[4 * low :] == 0 for low in range(1, DIGITS))).bit_select(place, 1)
        is_faint = delayed(m, (code != 0) | leading, 2)
        code = delayed(m, Mux(code == 0, digits.word_select(place, 4), code), name="code")

        # The fourth looks the dot up.
        row = delayed(m, row, 2)
        dot = glyph_dot(self._characters, code, row, delayed(m, column, 2))
        is_ink = delayed(m, dot & delayed(m, in_text, 2), name="is_ink")
        ink = self._ink(delayed(m, role, 3), delayed(m, row), is_faint)
        on_card = delayed(m, Cat(map(self._is_on_card, panel.cards)).any(), PANEL_LATENCY)
        card, backing = (palette.packed(c, self._depth) for c in (palette.CARD, palette.PANEL))
        m.d.comb += [
            self.inside.eq(delayed(m, panel.box.holds(self.beam), PANEL_LATENCY)),
            self.color.eq(Mux(is_ink, ink, Mux(on_card, card, backing))),
        ]
        return m

    def _ink(self, role: Value, row: Value, is_faint: Value) -> Value:
        """The colour of lettering, which may change from row to row."""
        ends = {
            "title": (palette.TITLE_TOP, palette.TITLE_BOTTOM),
            "label": (palette.LABEL, palette.LABEL),
            "number": (palette.WHITE, palette.WHITE),
            "caption": (palette.HINT_PULSE, palette.HINT),
        }
        inks = [
            palette.packed(palette.blend(*ends[name], min(dot / (GLYPH_CELL - 2), 1)), self._depth)
            for name in _ROLES
            for dot in range(GLYPH_CELL)
        ]
        faint = palette.packed(palette.LEADING_ZERO, self._depth)
        return Mux((role == _ROLES.index("number")) & is_faint, faint, lookup(Cat(row, role), inks))

    def _is_on_card(self, card: Rectangle) -> Value:
        tall = card._replace(left=card.left + _CORNER, right=card.right - _CORNER)
        wide = card._replace(top=card.top + _CORNER, bottom=card.bottom - _CORNER)
        return tall.holds(self.beam) | wide.holds(self.beam)


def _by_character(text: Text, dots_across: Value, values: list[int]) -> Value:
    """One of the values for each character of a text, given the beam's place in its dots."""
    before: list[int | None] = [None] * (text.left // (GLYPH_CELL * text.wide))
    return lookup(dots_across[_DOT_BITS:], before + list(values))
