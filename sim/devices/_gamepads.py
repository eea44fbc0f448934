"""An SNES or NES pad as a shift register, and Tiny Tapeout's Gamepad Pmod.

A pad must be read no faster than its console does. The Pmod follows Psychogenic's firmware.
"""

import math
from collections.abc import Iterator, Sequence

from ...boards._internal import FittedPart
from ._bench import Bench
from ._device import require
from ._fingers import Fingers, GestureKeys, guide_gestures

_LATCH, _HALF_CLOCK = 12e-6, 6e-6  # seconds, at least
_CLOCKS, _BUTTONS = 16, 12
_ROUNDING = 1e-12
_REST = 0.034  # seconds: four polls


class _PadButtons(GestureKeys):
    """An SNES pad's buttons. `down` has a bit for each, in the order in which they are sent."""

    def __init__(self, bench: Bench, fitted: FittedPart, rest: float) -> None:
        self._bench, self.down = bench, 0
        fingers = Fingers(bench, lambda down: setattr(self, "down", down), rest=rest)
        super().__init__(fingers, guide_gestures(bench, fitted))


class ShiftRegisterPad(_PadButtons):
    """Loads its buttons while the latch is high, and shifts as the clock rises. Low is pressed."""

    def __init__(self, bench: Bench, fitted: FittedPart) -> None:
        super().__init__(bench, fitted, _REST)
        self._latch_lead, self._clock_lead, self._data = bench.leads(fitted)
        self._latch, self._clock, self._changed = 0, 1, -math.inf
        self._loaded, self._shifts = 0, _CLOCKS
        bench.react([self._latch_lead, self._clock_lead], self._on_wires)

    def _on_wires(self) -> None:
        latch, clock = self._bench.level(self._latch_lead), self._bench.level(self._clock_lead)
        lasted = self._bench.now - self._changed + _ROUNDING
        if latch and not self._latch:
            require(self._shifts == _CLOCKS, f"a poll had {self._shifts} clocks, not {_CLOCKS}")
        elif self._latch and not latch:
            require(lasted >= _LATCH, "the latch must be high for 12 µs")
            self._loaded, self._shifts = self.down, 0
        if clock != self._clock:
            require(not latch, "the clock must stay high while the latch is")
            require(lasted >= _HALF_CLOCK, "the clock must wait 6 µs after each change")
            self._shifts += bool(clock)
        if (latch, clock) != (self._latch, self._clock):
            self._changed = self._bench.now
        self._latch, self._clock = int(bool(latch)), int(bool(clock))
        is_low = self._shifts >= _CLOCKS or self._loaded >> self._shifts & 1
        self._bench.drive(self._data, int(not is_low))


_POLL, _PMOD_HALF_CLOCK, _DATA_SETUP, _PMOD_LATCH = 0.016, 4e-6, 1e-6, 10e-6  # seconds
_QUIET_POLLS = 125  # after so many with no change, it reports anyway
_PMOD_REST = 2 * _POLL + 0.018  # and then the toy looks twice
_NO_PAD = (1 << _BUTTONS) - 1


class PadReporter(_PadButtons):
    """Polls two sockets, and reports a change: the first's bits, the second's, and a latch.

    The player has the first socket. By the seed, the second has an idle pad or none. A lone pad's
    bits come last, whichever socket it is in.
    """

    def __init__(self, bench: Bench, fitted: FittedPart) -> None:
        super().__init__(bench, fitted, _PMOD_REST)
        self._is_alone = bench.random.choice([False, True])
        self._latch, self._clock, self._data = leads = bench.leads(fitted)
        for lead in leads:
            bench.drive(lead, 0)
        self._waits = self._run()
        self._go_on()

    def _go_on(self) -> None:
        self._bench.after(next(self._waits), self._go_on)

    def _run(self) -> Iterator[float]:
        """Drives the wires, and yields the seconds until it next does."""
        reported, quiet_polls = None, 0
        while True:
            yield _POLL
            quiet_polls += 1
            pads = [_NO_PAD, self.down] if self._is_alone else [self.down, 0]
            if pads != reported or quiet_polls == _QUIET_POLLS:
                reported, quiet_polls = pads, 0
                yield from self._report(pads)

    def _report(self, pads: Sequence[int]) -> Iterator[float]:
        drive = self._bench.drive
        for bit in (pad >> place & 1 for pad in pads for place in range(_BUTTONS)):
            drive(self._data, bit)
            yield _DATA_SETUP
            for level in 1, 0:
                drive(self._clock, level)
                yield _PMOD_HALF_CLOCK
        drive(self._latch, 1)
        yield _PMOD_LATCH
        drive(self._latch, 0)
        drive(self._data, 0)
