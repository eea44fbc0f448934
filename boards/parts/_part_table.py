# amaranth: UnusedElaboratable=no
"""The table of parts that `--attach` takes, which feeds the flags, help, wiring and diagram."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import TypedDict

from ... import hdl
from ._gamepads import GAMEPAD, GAMEPAD_PMOD
from ._keys import BUTTONS, CONTROLS, KEY_MATRIX, SWITCHES
from ._led_modules import MAX7219, TM1638
from ._leds import LED_MATRIX, LEDS
from ._monitors import HDMI, VGA
from ._on_board import DIGITS, SLIDE_SWITCHES
from ._part import Box, Cost, EachToGround, FittedPart, Gives, Part, PartDriver, Role, Terminal
from ._pixels import WS2812B

_SERIAL_TERMINALS = (Terminal("rx", "in", "the host's TX"), Terminal("tx", "out", "the host's RX"))


def _drive_serial(fitted: FittedPart, timebase: hdl.Timebase) -> PartDriver:
    uart = hdl.Uart(frequency=timebase.clock_hz)
    return PartDriver(component=uart, pins=[uart.rx, uart.tx], serial=uart.serial)


SERIAL = Part(
    name="serial",
    roles=Role.SERIAL,
    terminals=lambda puzzle, settings: _SERIAL_TERMINALS,
    driver=_drive_serial,
    advice="Use a USB serial adapter with 3.3 V signals, and join the grounds.",
    picture=lambda fitted: Box(
        title="USB serial, 3.3 V", item="USB serial adapter, 3.3 V", labels={"rx": "TX", "tx": "RX"}
    ),
    gives=Gives.COMMANDS,
    cost=Cost(0, 0),  # the console's own cost includes it
)


def _drive_buzzer(fitted: FittedPart, timebase: hdl.Timebase) -> PartDriver:
    from ...hdl._internal import lamp_width

    lamp_bits = len(fitted.puzzle) * lamp_width(fitted.puzzle)
    buzzer = hdl.Buzzer(timebase, lamp_bits=None if "moves" in fitted.face.numbers else lamp_bits)
    return PartDriver.of(buzzer, [buzzer.sound])


BUZZER = Part(
    name="buzzer",
    roles=Role(0),
    terminals=lambda puzzle, settings: [Terminal("sound", "out", "the piezo")],
    driver=_drive_buzzer,
    advice="Wire the buzzer's pin through 1 kilohm to a passive piezo, and that to ground. A "
    "magnetic or an active buzzer will not do.",
    picture=lambda fitted: EachToGround("piezo", ohms=1000),
    cost=Cost(60, 0),
)


# Parts are given pins in this order, whatever the order of the options. Wired toys depend on it,
# so two parts of a release never change places.
_IN_PIN_ORDER = (
    BUTTONS,
    SWITCHES,
    KEY_MATRIX,
    CONTROLS,
    LEDS,
    LED_MATRIX,
    MAX7219,
    WS2812B,
    SERIAL,
    TM1638,
    GAMEPAD,
    GAMEPAD_PMOD,
    VGA,
    HDMI,
    BUZZER,
    DIGITS,
    SLIDE_SWITCHES,
)
OPTIONAL = ("serial", "board-buttons", "board-leds", "snap-off")  # what `--without` takes
PARTS = {part.name: part for part in _IN_PIN_ORDER}
# Each setting, with the parts that have it.
SETTINGS = {
    setting: [owner for owner in _IN_PIN_ORDER if setting in owner.settings]
    for part in _IN_PIN_ORDER
    for setting in part.settings
}


class PartSettings(TypedDict, total=False):
    """The types of the parts' settings, for type checkers."""

    diodes: bool
    row_drivers: bool
    mirrored: bool
    brightness: float
    plain_picture: bool
    serpentine: bool
    panel_columns: int | None
    chain_order: str | Sequence[Hashable | None] | None
    pixels_per_key: int
    lit_color: str
    amperes: float
