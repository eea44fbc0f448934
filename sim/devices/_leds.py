"""Plain LEDs, read by the share of time that each is lit: on pins, or in a matrix."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ...boards._internal import FittedPart
from ...hdl._internal import DIMMING_PERIOD
from ._bench import Bench
from ._blinking import one_color_display
from ._device import Display, require


def connect_leds(bench: Bench, fitted: FittedPart) -> Display:
    """An attached LED is lit while its pin is high."""
    leads = bench.leads(fitted)
    active_low = np.array([lead.wire.pin.active_low for lead in leads])

    def expose() -> NDArray[np.float64]:
        levels = bench.sample(leads, bench.cycles_in(DIMMING_PERIOD))
        high = np.array([each.mean() for each in levels])
        return np.where(active_low, 1 - high, high)

    return one_color_display(bench, fitted.puzzle.colors, expose, DIMMING_PERIOD, dimmable=True)


_TURN_OFF = 10e-6  # seconds for which a row's transistor goes on conducting


def led_matrix_light(trace: Sequence[tuple[float, int, int]], columns: int) -> dict[int, float]:
    """The seconds for which each LED was lit, by its number.

    The trace has the rows that are on and the columns that are high, as bits. A row that is
    turning off shows whatever the columns hold meanwhile.
    """
    light: dict[int, float] = {}
    went_off = -math.inf
    for (time, rows, lit), (following, next_rows, next_lit) in pairwise(trace):
        require(rows.bit_count() <= 1, "two rows are on at once")
        if rows and next_rows != rows:
            went_off = following
        if next_lit & ~lit or next_rows & ~rows:
            require(following - went_off >= _TURN_OFF, "no blanking between rows")
        for column in range(columns):
            if rows and lit >> column & 1:
                led = (rows.bit_length() - 1) * columns + column
                light[led] = light.get(led, 0) + following - time
    return light


def connect_led_matrix(bench: Bench, fitted: FittedPart) -> Display:
    """A row is on while its pin is low, or high if a transistor inverts it."""
    leads, count = bench.leads(fitted), len(fitted.puzzle)
    rows = sum(lead.wire.signal.startswith("row") for lead in leads)
    row_is_on, frame = int(fitted.settings["row_drivers"]), rows * DIMMING_PERIOD

    def bits(levels: Sequence[float], wanted: int) -> int:
        return sum(1 << place for place, level in enumerate(levels) if level == wanted)

    def expose() -> NDArray[np.float64]:
        trace = [
            (time, bits(levels[:rows], row_is_on), bits(levels[rows:], 1))
            for time, *levels in bench.trace(leads, frame)
        ]
        light = led_matrix_light(trace, len(leads) - rows)
        require(max(light, default=0) < count, "an LED that is no lamp is lit")
        return np.array([light.get(led, 0) / DIMMING_PERIOD for led in range(count)])

    return one_color_display(bench, fitted.puzzle.colors, expose, frame, dimmable=True)


class FlagLed(Display):
    """A spare LED, which is lit for a win or else for player 2, as its signal's name says."""

    largest = {"player": 2}  # noqa: RUF012 (never changed)

    def __init__(self, bench: Bench, fitted: FittedPart) -> None:
        self._bench, (self._lead,) = bench, bench.leads(fitted)
        self.shows = self.quick = {"won" if self._lead.wire.signal == "won" else "numbers"}

    def won(self) -> bool:
        return self._is_lit()

    def numbers(self) -> dict[str, int]:
        return {"player": 1 + self._is_lit()}

    def _is_lit(self) -> bool:
        return bool(self._bench.level(self._lead)) != self._lead.wire.pin.active_low
