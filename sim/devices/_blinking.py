"""Reading a display that marks the cursor, the hint and a win by blinking.

A lamp that blinks half the time does not show which half is its colour. So, like a player who has
caught the rhythm, the reader knows the beats: they run from power-up.
"""

import itertools
import math
from collections.abc import Callable, Set
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...hdl._internal import STEP
from ...model._internal import Vector
from ._bench import Bench
from ._device import HIDDEN, Display, require

_Expose: TypeAlias = Callable[[], NDArray[np.float64]]

# Time goes in slots of 1/32 s, in which no beat changes. These say which slots are which.
SLOT = 1 / 32
_Slots: TypeAlias = Callable[[int], bool]
_SLOTS_A_FLICKER, _SLOTS_A_BLINK = 4, 32
_START_UP = 0.0003  # seconds by which a chip's reset may delay the beats
# For each number of colours, the share of the time for which each is lit.
_DIMMED_SHARES = {2: [0.0, 1.0], 3: [0.0, 1 / 16, 1.0], 4: [0.0, 1 / 16, 1 / 4, 1.0]}


def _is_steady(slot: int) -> bool:
    """Whether the lamp under a cursor shows itself."""
    return slot % _SLOTS_A_FLICKER != _SLOTS_A_FLICKER - 1


def _is_blinked(slot: int) -> bool:
    """Whether a hint or a win shows."""
    return slot % _SLOTS_A_BLINK >= _SLOTS_A_BLINK // 2


class BlinkingDisplay(Display):
    """What the displays with a lamp for each vertex share: when to look, and what differs then.

    Args:
        colors: How many the game has.
        expose: Watches for `seconds` from now, and gives how each vertex's lamp looked.
        by_frames: The display changes once in each slot, so a look must begin with one.
    """

    quick: Set[str] = frozenset({"lamps"})

    def __init__(
        self, bench: Bench, colors: int, expose: _Expose, seconds: float, *, by_frames: bool = False
    ) -> None:
        self._bench, self._colors, self._expose, self._by_frames = bench, colors, expose, by_frames
        self._seconds = seconds + _START_UP
        # The timebase's step is a whole number of cycles, so its second is not quite one.
        self._slot = SLOT / STEP * round(bench.clock_hz * STEP) / bench.clock_hz
        self.shows = {"lamps", "hint", "won"}
        if self._seconds < self._slot:
            self.shows |= {"cursor"}

    def look(self, *wanted: _Slots) -> NDArray[np.float64]:
        """How the lamps look in the next slots that are all that is wanted."""
        now = self._bench.now
        for slot in itertools.count(int(now / self._slot)):
            begin = slot * self._slot + _START_UP
            if begin < now and self._by_frames:
                continue
            begin = max(begin, now)
            last = int((begin + self._seconds) / self._slot)
            if self._seconds > self._slot * (_SLOTS_A_FLICKER - 2):  # too slow to keep in step
                last = slot
            if all(test(each) for test in wanted for each in range(slot, last + 1)):
                break
        self._bench.wait(begin - now)
        return self._expose()

    def plain_look(self, *, marked: bool) -> NDArray[np.float64]:
        """How the lamps look while no mark covers them."""
        return self.look(_is_steady, lambda slot: not (marked and _is_blinked(slot)))

    def blinked_look(self) -> NDArray[np.float64]:
        """How they look while a hint or a win shows."""
        return self.look(_is_steady, _is_blinked)

    def both_looks(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The plain look and the blinked one, taken in whichever order is sooner done."""
        if _is_blinked(int(self._bench.now / self._slot) + 2):
            blinked = self.blinked_look()
            return self.plain_look(marked=True), blinked
        return self.plain_look(marked=True), self.blinked_look()

    def marked_cursor(self) -> int | None:
        steady = self.look(_is_steady)
        return only(differing(steady, self.look(lambda slot: not _is_steady(slot))), "flicker")

    def hint(self) -> int | None:
        return only(differing(*self.both_looks()), "blink")


class OneColorDisplay(BlinkingDisplay):
    """Lamps that are on or off, with colours as brightness. A look is each one's share of light."""

    def lamps(self, *, marked: bool) -> Vector:
        shares = self.plain_look(marked=marked)
        return np.asarray(np.abs(shares[:, None] - _DIMMED_SHARES[self._colors]).argmin(axis=1))

    def won(self) -> bool:
        return bool(differing(*self.both_looks()).all())


class FlashingDisplay(OneColorDisplay):
    """Lamps that count out their colours in flashes. A hinted one stays lit, and hides its own."""

    quick = frozenset()

    def lamps(self, *, marked: bool) -> Vector:
        is_won = marked and self.won()  # which inverts every lamp, half of the time
        lit: dict[int, NDArray[np.bool_]] = {}
        while len(lit) < self._colors - 1:
            wanted = set(range(self._colors - 1)) - lit.keys()
            shares = self.look(_is_steady, lambda slot, at=wanted: self._flash_at(slot) in at)  # type: ignore[misc]
            slot = int((self._bench.now - _START_UP) / self._slot)
            flash = self._flash_at(slot)
            assert flash is not None
            lit[flash] = (shares > 0.5) ^ (is_won and _is_blinked(slot))
        flashes = np.array([lit[flash] for flash in sorted(lit)])
        require((flashes[1:] <= flashes[:-1]).all(), "a lamp's flashes have a pause among them")
        return np.where(marked and not is_won and self._gap(), HIDDEN, flashes.sum(axis=0))

    def hint(self) -> int | None:
        return only(self._gap(), "stay lit")

    def won(self) -> bool:
        dark = self._gap(lambda slot: not _is_blinked(slot))
        return bool(self._gap(_is_blinked).all() and not dark.any())

    def _flash_at(self, slot: int) -> int | None:
        """Which flash of the round a slot belongs to, or None in the gap after one."""
        flashes = 1 << (self._colors - 1).bit_length()  # a round has room for this many
        slots_a_flash = math.ceil(max(2, flashes / 4) / SLOT / flashes)
        flash, within = divmod(slot, slots_a_flash)
        return flash % flashes if within < slots_a_flash // 2 else None

    def _gap(self, *wanted: _Slots) -> NDArray[np.bool_]:
        """Which lamps are lit between two flashes."""
        return self.look(_is_steady, lambda slot: self._flash_at(slot) is None, *wanted) > 0.5


def one_color_display(
    bench: Bench, colors: int, expose: _Expose, seconds: float, *, dimmable: bool
) -> OneColorDisplay:
    """The reader for lamps that are on or off. Those that cannot be dimmed come by frames."""
    is_counted = colors > (max(_DIMMED_SHARES) if dimmable else 2)
    reader = FlashingDisplay if is_counted else OneColorDisplay
    return reader(bench, colors, expose, seconds, by_frames=not dimmable)


def differing(first: NDArray[np.float64], second: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Which lamps look different. The least change is from a quarter lit to three quarters."""
    return np.asarray(np.abs(first - second) > 0.25)


def only(marked: NDArray[np.bool_], how: str) -> int | None:
    """The one vertex that has a mark, if any has."""
    vertices = np.flatnonzero(marked).tolist()
    require(len(vertices) <= 1, f"{len(vertices)} lamps {how}, where at most one should")
    return vertices[0] if vertices else None
