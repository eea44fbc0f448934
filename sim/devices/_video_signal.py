"""A monitor's receiver: 640×480 at 60 Hz as VESA's DMT times it, and TMDS as DVI 1.0 codes it."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._device import Violation

Frame: TypeAlias = NDArray[np.uint8]  # 480 rows, 640 columns, and red, green and blue


class _Sweep(NamedTuple):
    """The parts of a line in clocks, or of a frame in lines, from the start of its sync pulse."""

    pulse: int
    back_porch: int
    visible: int
    front_porch: int

    @property
    def shown(self) -> slice:
        return slice(self.pulse + self.back_porch, self.pulse + self.back_porch + self.visible)


_LINE, _FRAME = _Sweep(96, 48, 640, 16), _Sweep(2, 33, 480, 10)
LINE_CLOCKS = sum(_LINE)
FRAME_CLOCKS = LINE_CLOCKS * sum(_FRAME)


class VideoSamples(NamedTuple):
    """A video signal, with an entry for each pixel clock. VGA has no wire for `visible`."""

    hsync: NDArray[Any]
    vsync: NDArray[Any]
    colors: NDArray[np.uint8]
    visible: NDArray[Any] | None = None


def frame_start(video: VideoSamples) -> int:
    """The first sample at which a vertical sync pulse has just begun."""
    if not len(falls := _falls(video.vsync)):
        raise Violation(f"no vertical sync pulse begins in {len(video.vsync):,} clocks")
    return int(falls[0])


def show(video: VideoSamples) -> Frame:
    """The first whole frame. This checks every clock of it, and that the next begins on time."""
    start = frame_start(video)
    if len(video.vsync) <= start + FRAME_CLOCKS:
        raise Violation("the signal ends before a whole frame has been sent")
    with_next = slice(start - 1, start + FRAME_CLOCKS + 1)
    _check_pulses("horizontal", video.hsync[with_next], LINE_CLOCKS, _LINE.pulse)
    _check_pulses("vertical", video.vsync[with_next], FRAME_CLOCKS, _FRAME.pulse * LINE_CLOCKS)

    whole = slice(start, start + FRAME_CLOCKS)
    colors = video.colors[whole].reshape(-1, LINE_CLOCKS, 3)
    shown = np.zeros(colors.shape[:2], np.bool_)
    shown[_FRAME.shown, _LINE.shown] = True
    _refuse_any(colors.any(axis=2) & ~shown, "a colour is sent during blanking")
    if video.visible is not None:
        enabled = video.visible[whole].reshape(shown.shape) != 0
        _refuse_any(enabled != shown, "data enable does not match the visible area")
    return colors[_FRAME.shown, _LINE.shown].copy()


def _falls(levels: NDArray[Any]) -> NDArray[np.intp]:
    return np.flatnonzero(levels[1:] < levels[:-1]) + 1


def _check_pulses(which: str, levels: NDArray[Any], period: int, width: int) -> None:
    """`levels` begin one clock before a frame, and end one clock into the next."""
    expected = np.arange(-1, len(levels) - 1) % period >= width
    if len(wrong := np.flatnonzero((levels != 0) != expected)):
        line, clock = divmod(int(wrong[0]) - 1, LINE_CLOCKS)
        raise Violation(
            f"the {which} sync is {'high' if levels[wrong[0]] else 'low'} at clock {clock} of line "
            f"{line}, but should be low for the first {width:,} clocks of every {period:,}"
        )


def _refuse_any(wrong: NDArray[np.bool_], fault: str) -> None:
    if wrong.any():
        line, clock = np.argwhere(wrong)[0]
        raise Violation(f"{fault}, at clock {clock} of line {line}")


_BITS = 10
_MASK = 2**_BITS - 1
_CONTROL_SYMBOLS = (0b1101010100, 0b0010101011, 0b0101010100, 0b1010101011)
_LANES = ("blue", "green", "red")
_MOST_DISPARITY = 8  # more ones than zeros, or the reverse, that a true encoder ever leaves

_EVERY = np.arange(2**_BITS)
_IS_CONTROL = np.isin(_EVERY, _CONTROL_SYMBOLS)
_CONTROL = np.zeros(2**_BITS, np.uint8)
_CONTROL[list(_CONTROL_SYMBOLS)] = range(len(_CONTROL_SYMBOLS))
_DISPARITY = 2 * np.bitwise_count(_EVERY).astype(np.int64) - _BITS


def _decoded(symbols: NDArray[Any]) -> NDArray[np.uint8]:
    byte = np.where(symbols >> 9, ~symbols, symbols) & 0xFF
    changes = byte ^ byte << 1
    return np.where(symbols >> 8 & 1, changes, changes ^ 0xFE).astype(np.uint8)


_BYTE = _decoded(_EVERY)
# An encoder picks XNOR for a byte of mostly ones, which keeps the transitions few.
_TAKES_XNOR = np.bitwise_count(_BYTE >> 1) >= 4
_IS_LEGAL = _IS_CONTROL | (_TAKES_XNOR ^ (_EVERY >> 8 & 1).astype(np.bool_))


def receive(lanes: Sequence[NDArray[Any]], clock: NDArray[Any]) -> VideoSamples:
    """Decode the blue, green and red lanes. Each entry is a pixel clock's bits, earliest lowest.

    A symbol may begin anywhere in an entry, so the result is one entry shorter. This checks the
    clock lane, that each symbol is one that an encoder sends, and the balance of each line.
    """
    _check_clock(clock)
    symbols = [_aligned(name, words) for name, words in zip(_LANES, lanes, strict=True)]
    visible = ~_IS_CONTROL[symbols[0]]
    for name, lane in zip(_LANES, symbols, strict=True):
        if not _IS_LEGAL[lane].all():
            raise Violation(f"the {name} lane sends {lane[~_IS_LEGAL[lane]][0]:010b}, no symbol")
        if (_IS_CONTROL[lane] == visible).any():
            raise Violation(f"the {name} lane is not blank when the blue lane is")
        _check_balance(name, lane, visible)
    if _CONTROL[symbols[1]].any() or _CONTROL[symbols[2]].any():
        raise Violation("the green or red lane sends a control signal, which DVI reserves")
    colors = np.stack([np.where(visible, _BYTE[lane], 0) for lane in reversed(symbols)], axis=1)
    # The syncs rest while pixels are sent.
    syncs = np.where(visible, 0b11, _CONTROL[symbols[0]])
    return VideoSamples(syncs & 1, syncs >> 1, colors.astype(np.uint8), visible)


def _check_clock(words: NDArray[Any]) -> None:
    square_waves = {0b0000011111_0000011111 >> shift & _MASK for shift in range(_BITS)}
    if int(words[0]) not in square_waves or (words != words[0]).any():
        raise Violation("the clock lane is not a square wave at the pixel clock's frequency")


def _aligned(name: str, words: NDArray[Any]) -> NDArray[np.int32]:
    """The symbols, cut where that gives the most control symbols, as a receiver finds them."""
    pairs = words[:-1].astype(np.int32) | words[1:].astype(np.int32) << _BITS
    counts = [np.count_nonzero(_IS_CONTROL[pairs >> shift & _MASK]) for shift in range(_BITS)]
    if not max(counts):
        raise Violation(f"the {name} lane has no control symbols to lock to")
    return np.asarray(pairs >> int(np.argmax(counts)) & _MASK)


def _check_balance(name: str, symbols: NDArray[np.int32], visible: NDArray[np.bool_]) -> None:
    totals = np.cumsum(np.where(visible, _DISPARITY[symbols], 0))
    last_blank = np.maximum.accumulate(np.where(visible, -1, np.arange(len(symbols))))
    since_blank = (totals - totals[last_blank])[last_blank >= 0]
    if (worst := int(np.abs(since_blank).max(initial=0))) > _MOST_DISPARITY:
        raise Violation(
            f"the {name} lane is out of balance by {worst} bits; the most is {_MOST_DISPARITY}"
        )
