"""A MAX7219 and its 8×8 LEDs. The registers and least times are those of Maxim's data sheet."""

import math

import numpy as np
from numpy.typing import NDArray

from ...boards._internal import FittedPart
from ._bench import Bench, Recorder, Trace
from ._blinking import SLOT, one_color_display
from ._device import Display, require

_SIDE = 8
_NO_OP, _DECODE, _INTENSITY, _SCAN_LIMIT, _AWAKE, _TEST = 0, 9, 10, 11, 12, 15
_FRAME = SLOT - 0.001  # seconds in which every row is sent


class Max7219Chip:
    """The chip, whose registers hold the worst at power-up."""

    def __init__(self) -> None:
        self.registers = dict.fromkeys(range(1, _DECODE + 1), 255)
        self.registers |= {_INTENSITY: 0, _SCAN_LIMIT: 0, _AWAKE: 0, _TEST: 1}
        self._levels: tuple[float, ...] | None = None
        self._bits: list[int] = []
        self._din_changed = self._clk_changed = self._load_changed = self._load_rose = -math.inf

    def read(self, trace: Trace) -> list[tuple[int, int]]:
        """Follow DIN, CLK and LOAD, and give each (register, value) that is latched."""
        words = []
        for time, din, clk, load in trace:
            old_din, old_clk, old_load = self._levels or (din, clk, load)
            self._levels = din, clk, load
            if din != old_din:
                self._din_changed = time
            if clk != old_clk:
                require(time - self._clk_changed >= 50e-9, "CLK must stay for 50 ns")
                self._clk_changed = time
            if clk > old_clk:
                require(time - self._din_changed >= 25e-9, "DIN must be set up for 25 ns")
                require(time - self._load_rose >= 50e-9, "CLK must not rise within 50 ns of LOAD")
                self._bits.append(int(din))
            if load != old_load:
                require(time - self._load_changed >= 50e-9, "LOAD must stay for 50 ns")
                self._load_changed = time
            if load > old_load:
                self._load_rose = time
                words.append(self._latch())
        return words

    def write(self, register: int, value: int) -> None:
        """Set a register."""
        require(register in (_NO_OP, *self.registers), f"there is no register {register}")
        self.registers[register] = value

    def picture(self) -> list[str]:
        """The eight digits' LEDs, each from segment DP on."""
        require(self.registers[_TEST] & 1 == 0, "the display test is on")
        require(self.registers[_AWAKE] & 1 == 1, "the chip is shut down")
        require(self.registers[_DECODE] == 0, "the digits are decoded")
        require(self.registers[_SCAN_LIMIT] & 7 == _SIDE - 1, "not every row is scanned")
        return [f"{self.registers[digit]:08b}" for digit in range(1, _SIDE + 1)]

    def _latch(self) -> tuple[int, int]:
        require(len(self._bits) == 16, f"a word of {len(self._bits)} bits")
        word, self._bits = int("".join(map(str, self._bits)), 2), []
        register, value = word >> 8 & 15, word & 255
        self.write(register, value)
        return register, value


def connect_max7219(bench: Bench, fitted: FittedPart) -> Display:
    """The lamps lie in rows from one corner, and a `mirrored` module has its last digit on top."""
    chip, recorder = Max7219Chip(), Recorder(bench, bench.leads(fitted))
    places = np.divmod(np.arange(len(fitted.puzzle)), fitted.columns or _SIDE)

    def expose() -> NDArray[np.float64]:
        bench.wait(_FRAME)
        chip.read(recorder.read())
        rows = chip.picture()[::-1] if fitted.settings["mirrored"] else chip.picture()
        leds = np.array([list(map(float, row)) for row in rows])
        require(leds[places].sum() == leds.sum(), "an LED that is no lamp is lit")
        return np.asarray(leds[places])

    return one_color_display(bench, fitted.puzzle.colors, expose, _FRAME, dimmable=False)
