"""An "LED&KEY" module. The commands and least times are those of Titan's TM1638 data sheet."""

import math
import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ...boards._internal import FittedPart
from ._bench import Bench
from ._blinking import one_color_display
from ._device import Device, Display, require
from ._fingers import Fingers, GestureKeys, guide_gestures
from ._seven_segment import CHARACTERS

_CLOCK_PULSE, _SETUP, _STROBE, _TURN_ROUND = 1e-6, 100e-9, 1e-6, 2e-6  # seconds, at least
_MEMORY_BYTES, _KEY_BYTES = 16, 4
_DATA, _DISPLAY, _ADDRESS = 1, 2, 3  # the two top bits of a command
_READS, _FIXED_ADDRESS, _TEST_MODE, _IS_ON = 0x02, 0x04, 0x08, 0x08  # its other bits
_FRAME = 1 / 64  # seconds in which the toy sends everything
_CHARACTERS = {  # by their bytes, with segment a in bit 0
    sum(1 << "abcdefg".index(segment) for segment in lit): each for lit, each in CHARACTERS.items()
}


class Tm1638Chip:
    """The chip. At power-up its display is off, and its memory has every segment lit.

    Attributes:
        down: The keys that are down, with S1 in bit 0.
    """

    def __init__(self) -> None:
        self.down, self._memory, self._is_on = 0, [0xFF] * _MEMORY_BYTES, False
        self._mode = self._address = 0
        self._stb, self._clk, self._dio_low = 1, 1, False
        self._stb_changed = self._clk_changed = self._dio_changed = -math.inf
        self._bits: list[int] = []  # taken in since the strobe fell
        self._answer: list[int] | None = None  # the bits still to be sent, while keys are read
        self._pulls_low = False

    def follow(self, time: float, stb: int, clk: int, dio: int | None) -> bool:
        """Take in what the toy drives now, and say whether the chip pulls DIO low."""
        require(not (dio == 1 and self._answer is not None), "DIO is driven while keys are read")
        if (dio == 0) != self._dio_low:
            self._dio_low, self._dio_changed = dio == 0, time
            require(stb or not clk or time - self._clk_changed >= _SETUP, "DIO must hold 100 ns")
        if stb != self._stb:
            self._strobe(time, stb)
        if clk != self._clk:
            require(time - self._clk_changed >= _CLOCK_PULSE, "CLK must stay for 1 µs")
            if not stb and clk:
                self._rise(time)
            elif not stb:
                self._fall(time)
            self._clk, self._clk_changed = clk, time
        return self._pulls_low

    def leds(self) -> list[int]:
        """The eight LEDs, from the left."""
        require(self._is_on, "the display is off")
        return [byte & 1 for byte in self._memory[1::2]]

    def text(self) -> str:
        """The eight digits, from the left, with a `?` for each that is no character."""
        require(self._is_on, "the display is off")
        return "".join(_CHARACTERS.get(byte, "?") for byte in self._memory[::2])

    def _strobe(self, time: float, stb: int) -> None:
        if stb:
            require(time - self._clk_changed >= _STROBE, "STB must rise 1 µs after CLK")
            require(len(self._bits) % 8 == 0, f"a transfer of {len(self._bits)} bits")
            require(not self._answer, "fewer than four bytes of keys were read")
            self._bits, self._answer, self._pulls_low = [], None, False
        else:
            require(time - self._stb_changed >= _STROBE, "STB must be high for 1 µs")
        self._stb, self._stb_changed = stb, time

    def _fall(self, time: float) -> None:
        if self._answer is None:
            return
        require(self._answer, "more than four bytes of keys were read")
        require(not self._dio_low, "DIO is pulled low while keys are read")
        is_first = len(self._answer) == 8 * _KEY_BYTES
        require(not is_first or time - self._clk_changed >= _TURN_ROUND, "keys take 2 µs to come")
        self._pulls_low = not self._answer.pop(0)

    def _rise(self, time: float) -> None:
        if self._answer is not None:
            return
        require(time - self._dio_changed >= _SETUP, "DIO must be set up for 100 ns")
        self._bits.append(int(not self._dio_low))
        if len(self._bits) % 8:
            return
        first, latest = _byte(self._bits[:8]), _byte(self._bits[-8:])
        if len(self._bits) == 8:
            self._obey(first)
            return
        require(first >> 6 == _ADDRESS, f"data follows the command {first:#04x}")
        require(not self._mode & _READS, "data is written while the chip is set to read keys")
        require(self._address < _MEMORY_BYTES, "data is written past the last address")
        self._memory[self._address] = latest
        self._address += not self._mode & _FIXED_ADDRESS

    def _obey(self, command: int) -> None:
        kind = command >> 6
        require(kind in (_DATA, _DISPLAY, _ADDRESS), f"{command:#04x} is no command")
        if kind == _DISPLAY:
            self._is_on = bool(command & _IS_ON)
        elif kind == _ADDRESS:
            self._address = command % _MEMORY_BYTES
        else:
            require(not command & _TEST_MODE, "the chip is put in its test mode")
            self._mode = command
            if command & _READS:  # byte b has S1 + b in bit 0, and S5 + b in bit 4
                keys = [self.down >> byte & 0x11 for byte in range(_KEY_BYTES)]
                self._answer = [byte >> place & 1 for byte in keys for place in range(8)]


def _byte(bits: Sequence[int]) -> int:
    return sum(bit << place for place, bit in enumerate(bits))


class _EightDigits(Display):
    shows = quick = frozenset({"numbers"})

    def __init__(self, bench: Bench, chip: Tm1638Chip, fitted: FittedPart) -> None:
        self._bench, self._chip = bench, chip
        self._right = "take" if "take" in fitted.face.numbers else "moves"
        self.largest = {self._right: 999, "level": 99, "player": 2}

    def numbers(self) -> dict[str, int]:
        self._bench.wait(_FRAME)
        text = self._chip.text()
        left = r"(?:L ?(?P<level>\d+)|P (?P<player>\d))?"
        found = re.fullmatch(rf"{left} +(?P<{self._right}>\d+)", text)
        require(found, f"its digits read {text!r}")
        assert found
        return {name: int(digits) for name, digits in found.groupdict().items() if digits}


def connect_tm1638(bench: Bench, fitted: FittedPart) -> list[Device]:
    """The module has its own pull-up on DIO."""
    chip, count = Tm1638Chip(), len(fitted.puzzle)
    stb, clk, dio = bench.leads(fitted)

    def on_wires() -> None:
        driven = bench.level(dio)
        pulls_low = chip.follow(bench.now, bench.level(stb) or 0, bench.level(clk) or 0, driven)
        bench.drive(dio, int(not pulls_low and driven != 0))

    def expose() -> NDArray[np.float64]:
        bench.wait(_FRAME)
        leds = chip.leds()
        require(not any(leds[count:]), "an LED that is no lamp is lit")
        return np.array(leds[:count], np.float64)

    bench.react([stb, clk, dio], on_wires)
    fingers = Fingers(bench, lambda down: setattr(chip, "down", down), rest=_FRAME + 0.018)
    return [
        GestureKeys(fingers, guide_gestures(bench, fitted)),
        one_color_display(bench, fitted.puzzle.colors, expose, _FRAME, dimmable=False),
        _EightDigits(bench, chip, fitted),
    ]
