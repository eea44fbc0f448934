# amaranth: UnusedElaboratable=no
"""A chain of WS2812B pixels. The times are those of Worldsemi's data sheet."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ...boards._internal import FittedPart
from ...hdl import Timebase, Ws2812
from ...hdl._internal import MAX_COLORS
from ...model._internal import Vector
from ._bench import Bench, Trace
from ._blinking import BlinkingDisplay
from ._device import Violation, as_drawn, require

_Pixel = tuple[int, int, int]  # red, green and blue

_HIGH_NS, _LOW_NS, _TOLERANCE_NS = (400, 800), (850, 450), 150  # for a 0 and for a 1
_LATCH = 300e-6  # seconds, as newer parts need
_PIXEL_SECONDS = 24 * 1.3e-6  # at most
_CHANNEL_AMPERES = 0.020  # at level 255
_WHITE = MAX_COLORS  # as a shade; the others are the colours
_WIN_SHADES = np.array([_WHITE, 1, 2, 3])  # in turn along the chain


def ws2812_frames(trace: Trace) -> list[list[_Pixel]]:
    """The pixels of each frame that a later pulse shows was latched. The line begins idle."""
    rises = [now[0] for before, now in pairwise(trace) if now[1] > before[1]]
    falls = [now[0] for before, now in pairwise(trace) if now[1] < before[1]]
    require(not rises or rises[0] - trace[0][0] >= _LATCH, "the line must idle before a frame")
    frames, bits = [], ""
    for rise, fall, following in zip(rises, falls, rises[1:], strict=False):
        high, low = round((fall - rise) * 1e9), round((following - fall) * 1e9)
        bit = int(high > sum(_HIGH_NS) / 2)
        require(abs(high - _HIGH_NS[bit]) <= _TOLERANCE_NS, f"high for {high} ns")
        bits += str(bit)
        if low < _LATCH * 1e9:
            require(abs(low - _LOW_NS[bit]) <= _TOLERANCE_NS, f"low for {low} ns")
            continue
        require(len(bits) % 24 == 0, f"a frame of {len(bits)} bits")
        levels = [int(bits[first : first + 8], 2) for first in range(0, len(bits), 8)]
        frames.append(list(zip(levels[1::3], levels[0::3], levels[2::3], strict=True)))
        bits = ""
    return frames


class PixelChain(BlinkingDisplay):
    """A look is the shade of each lamp's first pixel: its colour, or white for a mark.

    The pixels must also keep within the current that the build allows.
    """

    def __init__(self, bench: Bench, fitted: FittedPart) -> None:
        self._leads, self._amperes = bench.leads(fitted), fitted.settings["amperes"]
        shown = _chain(fitted)
        self._places, pixel_count = np.flatnonzero(shown >= 0), len(shown)
        self._vertices = shown[self._places]
        self._firsts = np.unique(self._vertices, return_index=True)[1]
        # Frames start at least once in twice their length. At worst the watch begins too late in
        # one rest to know it for a latch, and must then see two more starts after the first.
        self._watch = _LATCH + 4.1 * (pixel_count * _PIXEL_SECONDS + _LATCH)
        settings = {"amperes": self._amperes, "lit_color": fitted.settings["lit_color"]}
        self._palette = Ws2812(Timebase(bench.clock_hz), len(self._places), **settings).shades
        super().__init__(bench, fitted.puzzle.colors, self._shades, self._watch)

    def lamps(self, *, marked: bool) -> Vector:
        shades = self.plain_look(marked=marked).astype(np.int64)
        require(_WHITE not in shades, "a pixel is white, which is no colour")
        require((self._seen == shades[self._vertices]).all(), "the pixels of one key differ")
        return shades

    def won(self) -> bool:
        self.blinked_look()
        patterns = (_WIN_SHADES[(self._places + turn) % 4] for turn in range(4))
        return any(np.array_equal(self._seen, pattern) for pattern in patterns)

    def _shades(self) -> NDArray[np.float64]:
        trace = self._bench.trace(self._leads, self._watch)
        rests = (i for i, (now, then) in enumerate(pairwise(trace)) if then[0] - now[0] >= _LATCH)
        idle = next((i for i in rests if not trace[i][1]), len(trace) - 1)
        frames = ws2812_frames(trace[idle:])
        require(frames, "no frame was latched")
        pixels = np.array(frames[-1])
        require(len(pixels) > self._places.max(), f"a frame has only {len(pixels)} pixels")
        require(pixels[self._places].sum() == pixels.sum(), "a pixel that is no lamp is lit")
        amperes = pixels.sum() / 255 * _CHANNEL_AMPERES
        require(amperes <= self._amperes, f"the pixels draw {amperes:.2f} A")
        self._seen = np.array([self._shade(pixel) for pixel in pixels[self._places]], np.float64)
        return self._seen[self._firsts]

    def _shade(self, pixel: NDArray[np.int64]) -> int:
        for shade, parts in enumerate(self._palette):
            if np.array_equal(pixel, parts):
                return shade
        raise Violation(f"a pixel is {tuple(pixel.tolist())}, which is none of the colours")


def _chain(fitted: FittedPart) -> Vector:
    """The vertex that a maker has put each pixel under, or -1 for none."""
    if fitted.settings["chain_order"] is not None:
        return np.array([-1 if vertex is None else vertex for vertex in as_drawn(fitted).chain])
    count, panel_columns = len(fitted.puzzle), fitted.settings["panel_columns"]
    width = fitted.columns or panel_columns or count
    panel_columns = panel_columns or width
    rows, columns = np.divmod(np.arange(count), width)
    if fitted.settings["serpentine"]:
        columns = np.where(rows % 2, panel_columns - 1 - columns, columns)
    keys = np.full((int(rows[-1]) + 1) * panel_columns, -1)
    keys[rows * panel_columns + columns] = np.arange(count)
    return np.repeat(keys, fitted.settings["pixels_per_key"])
