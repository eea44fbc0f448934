"""The table of device models: which one stands for each part in a simulation."""

from collections.abc import Callable

from ...boards._internal import FittedPart
from ._bench import Bench
from ._buzzer import Piezo
from ._device import Device, blaming
from ._gamepads import PadReporter, ShiftRegisterPad
from ._keys import CursorButtons, KeysInMatrix, KeysOnPins, SwitchBank
from ._leds import FlagLed, connect_led_matrix, connect_leds
from ._max7219 import connect_max7219
from ._screen_reader import Monitor
from ._serial_host import SerialLine
from ._seven_segment import BoardDigits
from ._tm1638 import connect_tm1638
from ._ws2812b import PixelChain

# By a part's `device`, which is its own name unless it says otherwise.
DEVICES: dict[str, Callable[[Bench, FittedPart], Device | list[Device]]] = {
    "board-digits": BoardDigits,
    "buttons": KeysOnPins,
    "buzzer": Piezo,
    "cursor": CursorButtons,
    "digits": BoardDigits,
    "flag-led": FlagLed,
    "gamepad": ShiftRegisterPad,
    "gamepad-pmod": PadReporter,
    "key-matrix": KeysInMatrix,
    "led-matrix": connect_led_matrix,
    "leds": connect_leds,
    "max7219": connect_max7219,
    "screen": Monitor,
    "serial": SerialLine,
    "slide-switches": SwitchBank,
    "tm1638": connect_tm1638,
    "ws2812b": PixelChain,
}


def connect_devices(bench: Bench, fitted: FittedPart) -> list[Device]:
    """Put a part's models on its leads. A check lists a part that has none as unchecked."""
    connect = DEVICES.get(fitted.part.device or fitted.name)
    with blaming(fitted.name):
        made = connect(bench, fitted) if connect else []
    devices = made if isinstance(made, list) else [made]
    for device in devices:
        device.part = fitted.name
    return devices
