"""Reading a game off a monitor's frames, as a player does: by brightness, shapes and numerals.

The reader knows where things are, and the lettering, but nothing of the palette.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...boards._internal import FittedPart
from ...hdl import Dvi, Screen
from ...hdl._internal import GLYPH_CELL, GLYPHS
from ...model._internal import Vector
from ._bench import Bench
from ._device import Display, Violation, require
from ._video_signal import FRAME_CLOCKS, Frame, VideoSamples, frame_start, receive, show

_LUMA = np.array([0.299, 0.587, 0.114])
_DIGITS = [*"0123456789-"]
_CHARACTERS = [*filter(str.isalpha, GLYPHS), *" 12"]  # of a caption
_BRIGHT, _WHITE = 100, 240  # out of 255
_VIVID = 80  # between a colour's strongest primary and its weakest
_TINTED = 40  # the same, for a lamp that is not grey


@dataclass(frozen=True)
class Reading:
    """What a picture shows.

    Attributes:
        affected: The lamps that are ringed, apart from the cursor's own.
        numbers: Those on the panel, by name. One that is shown as dashes is None.
        legal: In a duel, the player whose hue each lamp has, unless it is grey or dark.
    """

    lamps: tuple[int, ...]
    cursor: int | None
    affected: frozenset[int]
    hint: int | None
    won: bool
    numbers: Mapping[str, int | None]
    legal: Mapping[int, int] = field(default_factory=dict)


def read_picture(frame: Frame, screen: Screen, colors: int) -> Reading:
    """Read a frame. A lamp or a digit that is none of those possible is a Violation."""
    luma, layout, radii = frame @ _LUMA, screen.layout, screen.layout.radii
    red, green, blue = np.moveaxis(frame.astype(np.int64), 2, 0)

    def ringed(pixels: NDArray[np.bool_], inner: int, outer: int) -> list[int]:
        """The lamps that have such pixels in this band on all four sides."""
        out, (x, y) = (inner + outer - 1) // 2, layout.centres.T
        sides = [(y, x + out), (y, x - 1 - out), (y + out, x), (y - 1 - out, x)]
        return np.flatnonzero(np.all([pixels[side] for side in sides], axis=0)).tolist()

    cursors = ringed(frame.min(axis=2) >= _WHITE, radii.affected, radii.cursor)
    is_green = (green > 200) & (green > np.maximum(red, blue) + 50)
    bordered = ringed(luma < _BRIGHT, radii.face, radii.hint_border)
    hints = [v for v in ringed(is_green, radii.hint_border, radii.hint) if v in bordered]
    won = _is_rainbow(frame, screen)
    affected = [] if won else ringed((blue > 200) & (red < 128), radii.gap, radii.affected)

    texts = layout.panel.texts if layout.panel else ()
    numbers: dict[str, int | None] = {}
    for text in (text for text in texts if text.role == "number"):
        digits = _read_text(luma[text.dots], text.content, _DIGITS)
        numbers[text.content] = int(digits) if digits.isdigit() else None
    if captions := [text for text in texts if text.role == "caption"]:
        said = _read_text(luma[captions[0].dots], captions[0].content, _CHARACTERS)
        states = {caption.content: caption.when for caption in captions}
        player, says_won = divmod(states.get(said, 0), 2)
        require(says_won == won, "the panel and the background disagree on whether the game is won")
        if "player" in screen.extras:
            require(said in states, f"its caption reads {said!r}")
            numbers["player"] = player + 1
    lamps = (_read_lamp(luma, screen, vertex, colors) for vertex in range(len(layout.centres)))
    cursor, hint = _only(cursors, "cursor"), _only(hints, "hint")
    legal = _tints(frame, screen) if "legal" in screen.extras else {}
    return Reading(tuple(lamps), cursor, frozenset(affected), hint, won, numbers, legal)


def _tints(frame: Frame, screen: Screen) -> dict[int, int]:
    """For each lamp that is bright and not grey beside its numeral, 0 if warm and 1 if cool."""
    x, y = screen.layout.centres.T
    pixels = frame[y, x + screen.layout.radii.face - 1].astype(np.int64)
    is_tinted = (pixels @ _LUMA >= _BRIGHT) & (np.ptp(pixels, axis=1) > _TINTED)
    return {at: int(pixels[at, 2] > pixels[at, 0]) for at in np.flatnonzero(is_tinted).tolist()}


def _only(vertices: Sequence[int], mark: str) -> int | None:
    require(len(vertices) <= 1, f"the picture has a {mark} on each of the lamps {vertices}")
    return vertices[0] if vertices else None


def _is_rainbow(frame: Frame, screen: Screen) -> bool:
    """Whether the top edge of the playing field, which no lamp reaches, is in vivid colours."""
    reach = screen.layout.reach
    left, top = (screen.layout.centres.min(axis=0) - reach).tolist()
    edge = frame[top - 1, left : left + 2 * reach]
    return bool(np.median(np.ptp(edge, axis=1)) > _VIVID)


def _read_lamp(luma: NDArray[np.float64], screen: Screen, vertex: int, colors: int) -> int:
    dot, (x, y) = screen.layout.numeral_dot, screen.layout.centres[vertex]
    corner, side = -(GLYPH_CELL * dot // 2) + dot // 2, (GLYPH_CELL - 1) * dot
    is_dark = luma[y + corner :, x + corner :][:side:dot, :side:dot] < _BRIGHT
    if is_dark[1:-1, 1:-1].all():
        return 0
    if colors == 2 and not is_dark[1:-1, 1:-1].any():
        return 1
    glyphs = {color: GLYPHS[str(color)] for color in range(colors if colors > 2 else 0)}
    fits = [c for c, glyph in glyphs.items() if is_dark[glyph].all() and _is_clear(is_dark, glyph)]
    if fits:  # 16 and 18 differ only on the rim, so the one with more dots is meant
        return max(fits, key=lambda color: glyphs[color].sum())
    raise Violation(f"lamp {vertex} is neither dark nor lit in one of its colours")


def _is_clear(is_dark: NDArray[np.bool_], glyph: NDArray[np.bool_]) -> bool:
    """Whether the lamp is lit round a numeral. A small lamp's hint may cover the cell's rim."""
    return not (is_dark & ~glyph)[1:-1, 1:-1].any()


def _read_text(dots: NDArray[np.float64], name: str, characters: Sequence[str]) -> str:
    found = ""
    for left in range(0, dots.shape[1], GLYPH_CELL):
        cell = dots[: GLYPH_CELL - 1, left : left + GLYPH_CELL - 1]
        matches = [each for each in characters if np.array_equal(cell > cell.min(), GLYPHS[each])]
        require(matches, f"a digit of {name} cannot be read")
        found += matches[0]
    return found


_LARGEST_NUMBER = 999
_SPARE_CLOCKS = 16  # sampled before and after a frame, for a receiver to lock


class Monitor(Display):
    """Watches whole frames. It keeps time between them, so a signal that slips is a Violation.

    It takes whichever signal the part's terminals carry: VGA, parallel DVI or TMDS.
    """

    shows = quick = frozenset({"lamps", "cursor", "hint", "won", "numbers"})

    def __init__(self, bench: Bench, fitted: FittedPart) -> None:
        self._bench, self._puzzle, self._leads = bench, fitted.puzzle, bench.leads(fitted)
        bench.machine.neglect(lead.o for lead in self._leads if lead.o)
        logic = fitted.component(bench.clock_hz)
        self._screen = screen = logic.screen if isinstance(logic, Dvi) else logic
        self.largest = dict.fromkeys(screen.numbers, _LARGEST_NUMBER)
        if "player" in fitted.face.extras and screen.numbers:
            self.largest |= {"player": 2}
        if "legal" in fitted.face.extras:
            self.shows = self.quick = self.shows | {"legal"}
        self._first_start: int | None = None  # the cycle at which some frame began
        self._seen: tuple[int, Reading] | None = None  # with the cycle at which its frame ended

    def frame(self) -> Frame:
        """The next whole picture, as rows, columns, and red, green and blue."""
        bench = self._bench
        if self._first_start is None:
            self._first_start = self._lock()
        wait = (self._first_start - _SPARE_CLOCKS - bench.machine.cycle) % FRAME_CLOCKS
        bench.wait(wait / bench.clock_hz)
        return show(self._sample(FRAME_CLOCKS + 2 * _SPARE_CLOCKS))

    def lamps(self, *, marked: bool) -> Vector:
        return np.array(self._read().lamps)

    def marked_cursor(self) -> int | None:
        return self._read().cursor

    def hint(self) -> int | None:
        return self._read().hint

    def won(self) -> bool:
        return self._read().won

    def numbers(self) -> dict[str, int]:
        numbers = self._read().numbers
        return {name: number for name, number in numbers.items() if number is not None}

    def legal(self) -> dict[int, int]:
        return dict(self._read().legal)

    def _read(self) -> Reading:
        """Read a frame, unless no time has passed since the last."""
        bench, puzzle = self._bench, self._puzzle
        if self._seen is None or self._seen[0] != bench.machine.cycle:
            reading = read_picture(self.frame(), self._screen, puzzle.colors)
            if reading.cursor is not None and not reading.won:
                changed = set(puzzle.lamps_of(reading.cursor).tolist()) - {reading.cursor}
                require(
                    reading.affected == changed,
                    f"it rings the lamps at {sorted(reading.affected)}, but the button under the "
                    f"cursor changes those at {sorted(changed)}",
                )
            self._seen = bench.machine.cycle, reading
        return self._seen[1]

    def _lock(self) -> int:
        """The cycle at which the next frame begins."""
        mhz = self._bench.clock_hz / 1e6  # the standard's is 25.175
        require(25 <= mhz <= 25.3, f"the pixel clock is {mhz:g} MHz, not 25 to 25.3 MHz")
        before = self._bench.machine.cycle
        return before + frame_start(self._sample(FRAME_CLOCKS + _SPARE_CLOCKS))

    def _sample(self, clocks: int) -> VideoSamples:
        signals = [lead.wire.signal for lead in self._leads]
        for signal, lead in zip(signals, self._leads, strict=True):
            require(lead.oe is None or self._bench.machine.get(lead.oe), f"{signal} floats")
        levels = dict(zip(signals, self._bench.sample(self._leads, clocks), strict=True))
        if "d0" in levels:
            return receive([levels["d0"], levels["d1"], levels["d2"]], levels["clk"])
        if "clk" in levels:
            require((levels["clk"] == 0b10).all(), "its clock does not rise midway through a pixel")
        colors = [_analog(levels, color) for color in "rgb"]
        return VideoSamples(levels["hs"], levels["vs"], np.stack(colors, axis=1), levels.get("de"))


def _analog(levels: Mapping[str, NDArray[Any]], color: str) -> NDArray[np.uint8]:
    """What a ladder of resistors makes of a colour's wires, such as `r0`, from 0 to 255."""
    width = sum(signal[:-1] == color for signal in levels)
    number = sum(levels[f"{color}{place}"].astype(np.uint32) << place for place in range(width))
    return np.asarray(number * 255 // (2**width - 1), np.uint8)
