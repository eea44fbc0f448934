"""A strip or panel of WS2812B pixels."""

import math
import re
from itertools import product
from typing import Any

from amaranth import Array, Const, Module, Mux, Signal, Value
from amaranth.lib import data, wiring
from amaranth.lib.wiring import In, Out

from ...model import InputError, LimitExceeded
from ...model._internal import public, unknown
from ._timebase import Timebase
from ._view import Layout, Legend, cursor_beat, panel_layout, read_lamp, slow_beat, view_signature

# Seconds. A 0 is high for less than the nominal 400 ns, which is too long for newer parts.
_ZERO_HIGH, _ONE_HIGH, _BIT, _LATCH = 340e-9, 800e-9, 1250e-9, 300e-6
_SLOWEST_CLOCK_HZ = 8e6  # from here up, whole cycles are always within the tolerance of 150 ns
_CHANNEL_AMPERES = 0.020  # at level 255
_MOST_AMPERES = 100  # more than the largest game can draw, so surely a number of milliamperes
_WIDEST_PANEL, _MOST_A_KEY, _LONGEST_CHAIN = 256, 64, 2**16  # pixels
_BRIGHTEST_PART = 16  # more than this dazzles at arm's length

# Parts of red, green and blue: at most six in all, so that no colour draws more than another.
_PARTS = 6
_PALETTE = {
    "dark": (0, 0, 0),
    "red": (6, 0, 0),
    "green": (0, 6, 0),
    "blue": (0, 0, 6),
    "yellow": (3, 3, 0),
    "magenta": (3, 0, 3),
    "cyan": (0, 3, 3),
    "orange": (5, 1, 0),
    "violet": (1, 0, 5),
    "pink": (4, 1, 1),
    "dim red": (1, 0, 0),
    "dim green": (0, 1, 0),
    "dim blue": (0, 0, 1),
    "dim yellow": (1, 1, 0),
    "dim magenta": (1, 0, 1),
    "dim cyan": (0, 1, 1),
    "white": (2, 2, 2),  # the last is for the cursor and the hint
}


def _palette(lit_color: str) -> dict[str, tuple[int, ...]]:
    """The palette with this colour as colour 1. Red takes its place, so that no two are alike."""
    name = re.sub(r"[-_\s]+", " ", lit_color.strip().lower())
    parts: tuple[int, ...] | None = _PALETTE.get(name)
    if re.fullmatch("#?[0-9a-f]{6}", name) and any(levels := bytes.fromhex(name[-6:])):
        mixtures = (each for each in product(range(_PARTS + 1), repeat=3) if sum(each) == _PARTS)
        wanted = [_PARTS * level / sum(levels) for level in levels]
        parts = min(mixtures, key=lambda mixture: math.dist(mixture, wanted))
    if not (parts and any(parts)):
        raise unknown("lit colour", lit_color, [*list(_PALETTE)[1:], "#RRGGBB"])
    entries: list[tuple[str, tuple[int, ...]]] = list(_PALETTE.items())
    place = next((place for place, (_, each) in enumerate(entries) if each == parts), None)
    if place is None:
        entries[1] = name, parts
    else:
        entries[1], entries[place] = entries[place], entries[1]
    return dict(entries)


def _shades(pixel_count: int, amperes: float, lit_color: str) -> list[tuple[int, ...]]:
    """The red, green and blue of each colour and then of a mark, as bright as `amperes` allows."""
    least = pixel_count * _PARTS * _CHANNEL_AMPERES / 255
    if not 0 < amperes <= _MOST_AMPERES:
        raise InputError(
            f"a current limit is above 0 A and at most {_MOST_AMPERES} A, not {amperes:g} A: "
            "give --amperes what the supply can spare, such as 0.5 for 500 mA"
        )
    if amperes < least:
        raise InputError(
            f"{pixel_count} WS2812B pixels need {least:.2g} A at their dimmest, "
            f"but the limit is {amperes:g} A: raise it, and give them a supply of their own"
        )
    level = int(min(amperes / least, _BRIGHTEST_PART))
    return [tuple(level * part for part in parts) for parts in _palette(lit_color).values()]


def ws2812_layout(
    vertex_count: int,
    *,
    columns: int | None = None,
    panel_columns: int | None = None,
    serpentine: bool = False,
    pixels_per_key: int = 1,
    chain: Layout | None = None,
) -> Layout:
    """The vertex that each pixel shows, from the first on. The arguments are those of `Ws2812`."""
    if pixels_per_key not in range(1, _MOST_A_KEY + 1):
        raise InputError(f"a key has 1 to {_MOST_A_KEY} pixels, not {pixels_per_key:,}")
    if panel_columns is not None and panel_columns not in range(1, _WIDEST_PANEL + 1):
        raise InputError(f"a panel is 1 to {_WIDEST_PANEL} pixels wide, not {panel_columns:,}")
    if chain is None:
        if serpentine and not (columns or panel_columns):
            raise InputError(
                "these lamps lie in one row, so none runs backwards: "
                "give the serpentine panel's width with --panel-columns"
            )
        columns = columns or panel_columns or vertex_count
        keys = panel_layout(vertex_count, columns, panel_columns or columns, serpentine=serpentine)
        layout = [vertex for vertex in keys for _ in range(pixels_per_key)]
    elif serpentine or panel_columns:
        raise InputError("--chain-order places every pixel: leave out the panel's options")
    elif set(chain) - {None} != set(range(vertex_count)):
        raise InputError(f"a chain must pass just the vertices 0 to {vertex_count - 1}")
    else:
        layout = [each for each in chain for _ in range(1 if each is None else pixels_per_key)]
    if len(layout) > _LONGEST_CHAIN:
        raise LimitExceeded(f"a chain has at most {_LONGEST_CHAIN:,} pixels, not {len(layout):,}")
    return layout


@public
class Ws2812(wiring.Component):
    """WS2812B pixels: a hue for each colour, white for the cursor and the hint, many for a win.

    Args:
        timebase: The shared `hdl.Timebase`.
        vertex_count, colors: How many lamps the game has, and how many colours a lamp.
        columns, panel_columns: The lamps lie in rows of `columns`, from the first pixel of a panel
            `panel_columns` wide. With neither width, it is a strip.
        serpentine: Every second row of the panel runs backwards.
        chain: In place of rows, the index of each vertex in turn, or None for a dark pixel.
        pixels_per_key: How many pixels in a row show each lamp. A panel's width is then in keys.
        lit_color: Of colour 1: a name, or the nearest hue to `#RRGGBB`. White makes marks red.
        amperes: The most that the light draws. The pixels' idle current comes on top.

    Ports:
        view: The game, as in `view_signature`.
        data: For DIN of the first pixel.
    """

    def __init__(
        self,
        timebase: Timebase,
        vertex_count: int,
        *,
        colors: int = 2,
        columns: int | None = None,
        panel_columns: int | None = None,
        serpentine: bool = False,
        chain: Layout | None = None,
        pixels_per_key: int = 1,
        lit_color: str = "red",
        amperes: float = 0.25,
    ) -> None:
        view = view_signature(vertex_count, colors)
        if timebase.clock_hz < _SLOWEST_CLOCK_HZ:
            raise InputError(
                f"a WS2812B needs a clock of {_SLOWEST_CLOCK_HZ / 1e6:g} MHz or more, "
                f"not {timebase.clock_hz / 1e6:g} MHz: use a MAX7219 or an LED matrix"
            )
        self.timebase, self._colors = timebase, colors
        self._layout = ws2812_layout(
            vertex_count,
            columns=columns,
            panel_columns=panel_columns,
            serpentine=serpentine,
            pixels_per_key=pixels_per_key,
            chain=chain,
        )
        lamp_pixels = sum(vertex is not None for vertex in self._layout)
        self.shades = _shades(lamp_pixels, amperes, lit_color)
        *hues, mark = _palette(lit_color)
        names = ", ".join(f"{color} {name}" for color, name in enumerate(hues[:colors]))
        self.legend = Legend(
            colors=f"The colours are {names}.",
            cursor=f"The pixel under a cursor flickers {mark}.",
            hint=f"A hinted pixel blinks {mark} once a second.",
            win="All pixels blink in many colours at a win.",
        )
        super().__init__({"view": In(view), "data": Out(1)})

    def elaborate(self, platform: Any) -> Module:
        m, clock_hz = Module(), self.timebase.clock_hz
        cycle = Signal(range(period := round(_BIT * clock_hz)))
        bit, place = Signal(range(24)), Signal(range(len(self._layout)))
        sending, ending, one = Signal(), Signal(), Signal()

        m.d.sync += [cycle.eq(cycle + 1), ending.eq(cycle == period - 2)]
        with m.If(ending | ~sending):
            m.d.sync += cycle.eq(0)

        # A pixel's shade is fixed as it starts, so that it is never a mixture of two. From then
        # on `place` names the next pixel, and wraps to 0 while the last one is sent.
        upcoming = self._shade(m, place)
        shade = Signal.like(upcoming)
        frame_seconds = len(self._layout) * 24 * period / clock_hz + _LATCH
        frame = self.timebase.tick(1.01 * frame_seconds)  # a step is rounded to whole cycles
        pixel_ends, last_bit = Signal(), Signal()
        m.d.sync += [last_bit.eq(bit == 23), pixel_ends.eq((cycle == period - 2) & last_bit)]
        with m.If(ending):
            m.d.sync += bit.eq(bit + 1)
        with m.If(pixel_ends):
            m.d.sync += [bit.eq(0), sending.eq(place != 0)]
        with m.If(frame):
            m.d.sync += sending.eq(1)
        with m.If(pixel_ends | frame):
            m.d.sync += shade.eq(upcoming)
        with m.If(frame | (pixel_ends & (place != 0))):
            m.d.sync += place.eq(place + 1)
            with m.If(place == len(self._layout) - 1):
                m.d.sync += place.eq(0)

        m.d.sync += one.eq(self._bits(shade).bit_select(bit, 1))
        with m.If(cycle == 0):
            m.d.sync += self.data.eq(sending)
        with m.If(cycle == round(_ZERO_HIGH * clock_hz)):
            m.d.sync += self.data.eq(one)
        with m.If(cycle == round(_ONE_HIGH * clock_hz)):
            m.d.sync += self.data.eq(0)
        return m

    def _shade(self, m: Module, place: Value) -> data.View:
        """What the pixel at `place` is to show: a `color` of the palette, or else `white`."""
        lamp = read_lamp(m, self.view, self._colors, self._layout, place)
        slow, flicker = slow_beat(self.timebase), cursor_beat(self.timebase)
        shade = Signal(data.StructLayout({"color": max(len(lamp.color), 2), "white": 1}))
        with m.If(lamp.present):
            m.d.comb += shade.color.eq(lamp.color)
            m.d.comb += shade.white.eq((lamp.hint & slow) ^ (lamp.cursor & flicker))
            with m.If(self.view.won & slow):
                hue = (place + self.timebase.phase(4, 4))[:2]
                m.d.comb += [shade.color.eq(hue), shade.white.eq(hue == 0)]
        return shade

    def _bits(self, shade: data.View) -> Value:
        """A shade's 24 bits, with the first to be sent in the lowest."""

        def encoded(red: int, green: int, blue: int) -> Value:
            text = "".join(f"{level:08b}" for level in (green, red, blue))
            return Const(int(text[::-1], 2), 24)

        colors = Array(encoded(*levels) for levels in self.shades[: 2 ** len(shade.color)])
        return Mux(shade.white, encoded(*self.shades[-1]), colors[shade.color])
