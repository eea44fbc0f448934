"""Binary to decimal by double dabble (shift and add 3), and the seven-segment digits of a board."""

from collections.abc import Sequence
from typing import Any

from amaranth import Array, Cat, Const, Module, Mux, Signal, Value
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from ...model._internal import public
from ._logic import at_least, lookup
from ._timebase import STEP, Timebase
from ._view import Legend, view_signature

# A decimal digit, doubled: the lowest bit is left out, and the highest is the carry of ten.
_DOUBLED = [digit if digit < 5 else digit + 3 for digit in range(10)]


def capped(number: Value, digits: int) -> Value:
    """The number, or the largest that so many decimal digits can show."""
    most = 10**digits - 1
    if 2 ** len(number) <= most:
        return number
    return Mux(at_least(number, most), most, number[: most.bit_length()])


def decimal_digits(m: Module, number: Value, digits: int) -> list[Value]:
    """The digits of a `capped` number, units first, by the shift-and-add-3 method, unclocked."""
    decimal = Const(0, 4 * digits)
    for bit in reversed(list(number)):
        doubled = Signal(4 * digits, name="doubled")
        m.d.comb += doubled.eq(_doubled(decimal, bit))
        decimal = doubled
    return [decimal.word_select(place, 4) for place in range(digits)]


def slow_decimal_digits(m: Module, number: Value, digits: int, *, step: Value) -> list[Value]:
    """The same, a bit at each `step`, which is shallow enough for any clock.

    The digits follow the number within twice as many steps as it has bits.
    """
    bits_left, rest = Signal(range(len(number) + 1)), Signal(len(number))
    working, decimal = Signal(4 * digits), Signal(4 * digits)
    with m.If(step & (bits_left == 0)):
        m.d.sync += [decimal.eq(working), working.eq(0), rest.eq(number), bits_left.eq(len(number))]
    with m.Elif(step):
        m.d.sync += [working.eq(_doubled(working, rest[-1])), rest.eq(rest << 1)]
        m.d.sync += bits_left.eq(bits_left - 1)
    return [decimal.word_select(place, 4) for place in range(digits)]


def _doubled(decimal: Value, plus: Value) -> Value:
    """Twice a decimal number, `plus` a bit."""
    places = range(len(decimal) // 4)
    return Cat(plus, *(lookup(decimal.word_select(place, 4), _DOUBLED) for place in places))


# The lit segments of each decimal digit, with segment a in bit 0 and g in bit 6.
_SEGMENTS = (0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F)
LETTERS = {"L": 0x38, "P": 0x73}


def segments_of(digits: Sequence[Value]) -> list[Value]:
    """From the left, the segments for decimal digits that come units first. No zero leads."""
    return [
        Mux(Cat(digits[place:]).any() if place else 1, lookup(digits[place], _SEGMENTS), 0)
        for place in reversed(range(len(digits)))
    ]


@public
class MoveCounter(wiring.Component):
    """Shows the moves on digits that have pins of their own. Too many show as all nines.

    Ports:
        view: In(view_signature).
        segments: Out(7).array(digits). From the leftmost digit on. Segment a is bit 0, and is high
            for lit.
    """

    def __init__(self, vertex_count: int, *, digits: int, colors: int = 2) -> None:
        self.legend = Legend(numbers="The board's digits count the moves.")
        view = view_signature(vertex_count, colors)
        super().__init__({"view": In(view), "segments": Out(7).array(digits)})

    def elaborate(self, platform: Any) -> Module:
        m, count = Module(), len(self.segments)
        shown = segments_of(decimal_digits(m, capped(self.view.moves, count), count))
        m.d.sync += [port.eq(digit) for port, digit in zip(self.segments, shown, strict=True)]
        return m


_POINT = 0x80
_MOST_MOVE_DIGITS, _LEVEL_DIGITS = 4, 2
_DWELL_BITS = 5  # a digit is lit for 32 steps, about 1 ms, so eight are refreshed at 128 Hz


@public
class ScoreDigits(wiring.Component):
    """Shows the moves on the right of some digits, and any level on the left, with a point.

    With fewer than four digits, `L` and the level stand in for the moves until the first press.
    A number that is too large shows as all nines.

    Args:
        timebase: The shared `hdl.Timebase`.
        digits: How many there are: 2 or more.
        levels: Whether the game has levels.

    Ports:
        view: `moves` and `level`, as in `view_signature`.
        digits: The segments of each, from the leftmost on: a in bit 0, g in 6, and the point in 7.
        segments, enables: The same, multiplexed. No digit is enabled while the segments change.
    """

    def __init__(self, timebase: Timebase, digits: int, *, levels: bool) -> None:
        self.timebase, self._count, self._levels = timebase, digits, levels
        self._has_room = digits >= 2 * _LEVEL_DIGITS
        if not levels:
            words = "The digits count the moves."
        elif self._has_room:
            words = "The digits show the level on the left, and the moves on the right."
        else:
            words = "The digits show L and the level, and from the first press the moves."
        self.legend = Legend(numbers=words)
        super().__init__(
            {
                "view": In(wiring.Signature({"moves": Out(16), "level": Out(16)})),
                "digits": Out(8).array(digits),
                "segments": Out(8),
                "enables": Out(digits),
            }
        )

    def elaborate(self, platform: Any) -> Module:
        m, count, view = Module(), self._count, self.view
        level = []
        if self._levels and self._has_room:
            *level, units = self._number(m, view.level, _LEVEL_DIGITS)
            level.append(units | _POINT)
        moves = self._number(m, view.moves, min(count - len(level), _MOST_MOVE_DIGITS))
        shown = [*level, *[Const(0)] * (count - len(level) - len(moves)), *moves]
        if self._levels and not self._has_room:
            title = [LETTERS["L"], *self._number(m, view.level, count - 1)]
            shown = [Mux(view.moves.any(), *pair) for pair in zip(shown, title, strict=True)]
        m.d.sync += [port.eq(digit) for port, digit in zip(self.digits, shown, strict=True)]

        slots = 2 ** (_DWELL_BITS + (count - 1).bit_length())
        phase = self.timebase.phase(slots * STEP, slots)
        step, digit = phase[:_DWELL_BITS], phase[_DWELL_BITS:]
        is_steady = step.any() & ~step.all()
        m.d.sync += self.segments.eq(Array(self.digits)[digit])
        m.d.sync += self.enables.eq(Cat(is_steady & (digit == place) for place in range(count)))
        return m

    def _number(self, m: Module, number: Value, digits: int) -> list[Value]:
        shown = Signal.like(limited := capped(number, digits))
        m.d.sync += shown.eq(limited)
        return segments_of(slow_decimal_digits(m, shown, digits, step=self.timebase.tick(STEP)))
