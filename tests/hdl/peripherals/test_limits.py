# amaranth: UnusedElaboratable=no
import pytest

from lights_out.hdl import (
    Action,
    Buttons,
    Cursor,
    KeyMatrix,
    LedMatrix,
    Leds,
    Max7219,
    Timebase,
    Tm1638,
    Ws2812,
)
from lights_out.model import InputError


@pytest.mark.parametrize(
    ("part", "count", "options", "message"),
    [
        (Buttons, 4, {"vertices": False}, "no keys"),
        (Buttons, 4, {"controls": [Action.PRESS]}, "a control is"),
        (Cursor, 4, {"buttons": 0}, "1 to 7 buttons"),
        (Cursor, 4, {"buttons": 2, "names": ["A"]}, "1 names"),
        (KeyMatrix, 25, {"rows": 5, "columns": 5, "controls": [Action.DEAL]}, "hold 26 keys"),
        (Leds, 4, {"colors": 17}, "2 to 16 colours"),
        (LedMatrix, 26, {"rows": 5, "columns": 5}, "add rows or columns"),
        (LedMatrix, 33, {"rows": 33, "columns": 1}, "flicker"),
        (Max7219, 65, {}, "at most 8×8"),
        (Max7219, 9, {"columns": 9}, "at most 8×8"),
        (Max7219, 18, {"columns": 2}, "at most 8×8"),
        (Max7219, 4, {"brightness": 2}, "at most 1"),
        (Ws2812, 81, {"columns": 9, "panel_columns": 8}, "wider panel"),
        (Ws2812, 4, {"panel_columns": 0}, "1 to 256 pixels wide"),
        (Ws2812, 4, {"panel_columns": 10**11}, "1 to 256 pixels wide"),
        (Ws2812, 10, {"serpentine": True}, "panel's width"),
        (Ws2812, 2, {"chain": [0, 1], "serpentine": True}, "leave out the panel's options"),
        (Ws2812, 3, {"chain": [0, None, 1]}, "just the vertices 0 to 2"),
        (Ws2812, 2000, {"pixels_per_key": 64}, "at most 65,536 pixels"),
        (Tm1638, 9, {}, "too few for 9"),
        (Ws2812, 1024, {}, "0.48 A"),
        (Ws2812, 4, {"amperes": float("nan")}, "not nan A"),
        (Ws2812, 4, {"amperes": float("inf")}, "not inf A"),
        (Ws2812, 4, {"amperes": 500}, "0.5 for 500 mA"),
        (Max7219, 4, {"brightness": float("nan")}, "at most 1"),
        (Buttons, 4, {"debounce": float("inf")}, "a period is 0 to 4 s"),
        (Cursor, 4, {"buttons": 2, "debounce": float("nan")}, "a period is 0 to 4 s"),
    ],
)
def test_a_part_says_what_it_cannot_do(part, count, options, message):
    with pytest.raises(InputError, match=message):
        part(Timebase(12e6), count, **options)


def test_a_slow_clock_is_refused():
    with pytest.raises(InputError, match="262,144 Hz or more"):
        Timebase(10e3)
    with pytest.raises(InputError, match="8 MHz or more"):
        Ws2812(Timebase(6e6), 4)
