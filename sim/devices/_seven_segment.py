"""A board's own seven-segment digits, multiplexed or not, read as an eye would."""

import re
from itertools import pairwise

from ...boards._internal import FittedPart
from ._bench import Bench
from ._device import Display, require

_SHAPES = ("abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg")
CHARACTERS = {"": " ", "def": "L", "abefg": "P"}  # by their lit segments
CHARACTERS |= {shape: str(digit) for digit, shape in enumerate(_SHAPES)}
_SETTLING = 0.003  # seconds in which a new number is converted
_GLANCE = 1 / 100  # a digit that is not lit within this time flickers
_TURN_OFF = 10e-6  # for which a digit's transistor goes on conducting


class BoardDigits(Display):
    """Leads are named `a` or `digit0_a` for a segment, and `enable0`. Digit 0 is the leftmost.

    Multiplexed digits must be dark while their segments change, or each shows its neighbour.
    """

    shows = quick = frozenset({"numbers"})

    def __init__(self, bench: Bench, fitted: FittedPart) -> None:
        self._bench, self._leads = bench, bench.leads(fitted)
        names = (terminal.signal for terminal in fitted.terminals)
        self._names = [name.replace("tens", "digit0").replace("units", "digit1") for name in names]
        self._has_levels = "level" in fitted.face.numbers
        self._is_multiplexed = "a" in self._names
        self._count = len({re.sub(r"\D", "", name) for name in self._names} - {""})

    def numbers(self) -> dict[str, int]:
        self._bench.wait(_SETTLING)
        text = self._text()
        if text.startswith("L"):
            places = {"level": text[1:], "moves": "0"}
        elif self._has_levels and self._count >= 4:
            places = {"level": text[:2], "moves": text[2:]}
        else:
            places = {"moves": text}
        is_legible = all(re.fullmatch(r" *(0|[1-9]\d*)", each) for each in places.values())
        require(is_legible, f"it shows {text!r}, which is no number")
        self.largest = {name: 10 ** min(len(each), 4) - 1 for name, each in places.items()}
        return {name: int(each) for name, each in places.items()}

    def _text(self) -> str:
        trace = self._bench.trace(self._leads, _GLANCE if self._is_multiplexed else _TURN_OFF)
        moments = [(time, self._lit(levels)) for time, *levels in trace]
        shapes = self._scanned(moments) if self._is_multiplexed else self._steady(moments[-1][1])
        require(set(shapes) <= CHARACTERS.keys(), f"the segments {shapes} are no number")
        return "".join(CHARACTERS[shape] for shape in shapes)

    def _lit(self, levels: list[float]) -> set[str]:
        wires = zip(self._names, self._leads, levels, strict=True)
        return {name for name, lead, level in wires if level != lead.wire.pin.active_low}

    def _steady(self, lit: set[str]) -> list[str]:
        enables = {name for name in self._names if name.startswith("enable")}
        require(enables <= lit, "a digit is not enabled")
        return [_shape(lit, f"digit{digit}_") for digit in range(self._count)]

    def _scanned(self, moments: list[tuple[float, set[str]]]) -> list[str]:
        shapes, conducts_until = {}, 0.0
        for (_, lit), (then, next_lit) in pairwise(moments):
            enabled = [digit for digit in range(self._count) if f"enable{digit}" in lit]
            require(len(enabled) <= 1, "two digits are enabled at once")
            if enabled:
                shapes[enabled[0]], conducts_until = _shape(lit), then + _TURN_OFF
            is_ghost = _shape(next_lit) != _shape(lit) and then < conducts_until
            require(not is_ghost, "its segments change while a digit conducts")
        require(len(shapes) == self._count, "a digit is dark for so long that it flickers")
        return [shapes[digit] for digit in range(self._count)]


def _shape(lit: set[str], prefix: str = "") -> str:
    return "".join(segment for segment in "abcdefg" if f"{prefix}{segment}" in lit)
