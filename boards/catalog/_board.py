"""A board, as far as the game needs it."""

import copy
import re
from dataclasses import replace
from functools import cached_property
from typing import Any

from ...model import InputError
from ...model._internal import counted, public
from ..chips._families import family_of
from ._corrections import CORRECTIONS
from ._errata import Correction
from ._pins import Pin, connector_pins, distinct, resource_pins
from ._platforms import entry_for, listed_ancestor, listed_platforms

_ARROWS = ("right", "down", "left", "up")


@public
class Board:
    """An FPGA board, described by an Amaranth platform. Get one from `find_board`.

    Attributes:
        name: As `--board` spells it.
        family: `ice40`, `ecp5` or `gowin`; for the vendors' flows, `xilinx`, `intel` or `lattice`.
        device: The chip's part number.
        package: The chip's package, as Amaranth spells it.
        luts: How many LUTs the chip has, or None if that is not known.
        clock_mhz: The frequency of the board's clock.
        toolchain: Amaranth's name for the flow that makes its bitstreams, such as `Vivado`.
        is_buildable: Whether that is the open toolchain, which `build` runs.
        listed_as: The board of amaranth-boards that this one is, or is derived from, if any.
        fixed_pins: Every pin that is wired to something on the board.
        snap_off_pins: Those of a section that can be broken off, such as the iCEBreaker's.
        connector_pins: Every signal pin of the connectors, free or not.
        clock_pins: Where the clock comes in. Empty if it is the chip's own oscillator.
        reset_pins: The reset button, if there is one.

    >>> board = boards.find_board("icestick")
    >>> board.device, board.luts, board.clock_mhz, len(board.leds), len(board.buttons)
    ('iCE40HX1K', 1280, 12.0, 5, 0)
    """

    def __init__(self, name: str, platform: Any) -> None:
        family = family_of(platform)
        if family is None:
            raise InputError(
                f"{name} has a chip of no family that is known here: "
                "`lights-out generate --circuit console` writes Verilog for any other flow"
            )
        try:
            self.clock_mhz: float = platform.default_clk_frequency / 1e6
        except AttributeError:
            raise InputError(
                f"{name} has no clock: in a platform of your own, set `default_clk` to a resource "
                "with a `Clock`"
            ) from None
        self.name, self.family, self._family = name, family.name, family
        self.device = family.device(platform)
        self.package: str = platform.package
        self.luts = family.capacity(self.device)
        self.toolchain: str = platform.toolchain
        self.is_buildable = self.toolchain == family.toolchain

        self.listed_as = listed_ancestor(type(platform))
        self._correction = Correction()
        if self.listed_as and (correction := entry_for(self.listed_as, CORRECTIONS)):
            self._correction = correction
            platform = correction.applied_to(platform, listed_platforms()[self.listed_as])
        self._platform = platform

        fixed = resource_pins(platform, platform.resources.values(), family)
        snap_off = resource_pins(platform, getattr(platform, "break_off_pmod", ()), family)
        self._arrows = {
            arrow: pin.package_pin
            for arrow in _ARROWS
            for pin in fixed
            if pin.name in (f"button_{arrow}_0", f"keypad_0.{arrow}")
        }
        self.fixed_pins = tuple(map(self._described, fixed))
        self.snap_off_pins = tuple(map(self._described, snap_off))
        on_connectors = self._correction.renaming(connector_pins(platform))
        self.connector_pins = tuple(map(self._described, on_connectors))
        self.clock_pins = self._resource(platform.default_clk)
        self.reset_pins = self._resource(platform.default_rst)

    def __repr__(self) -> str:
        return f"<Board {self.name}: {self.device} at {self.clock_mhz:g} MHz>"

    @cached_property
    def serial(self) -> tuple[Pin, ...]:
        """The pins on which the board's serial port receives and sends. Empty if it has none."""
        pins = self._named(r"uart_0\.rx") + self._named(r"uart_0\.tx")
        return pins if len(pins) == 2 else ()

    @property
    def serial_needs(self) -> str:
        """In words, what playing by serial takes. Empty if the board's USB cable is enough."""
        if not self._has_serial:
            return "The board has no serial port: wire a 3.3 V USB adapter, with --attach serial."
        return self._correction.serial.advice if self._correction.serial else ""

    @cached_property
    def leds(self) -> tuple[Pin, ...]:
        """The board's own LEDs. An RGB LED counts as one, in green."""
        return self._named(r"led_\d+") or self._named(r"rgb_led_\d+\.g")

    @cached_property
    def buttons(self) -> tuple[Pin, ...]:
        """The board's own push buttons, apart from its reset button."""
        return self._named(r"button_\d+") or self._named(rf"button_(center|{'|'.join(_ARROWS)})_0")

    @cached_property
    def switches(self) -> tuple[Pin, ...]:
        """The board's own slide or DIP switches."""
        return self._named(r"switch_\d+")

    @cached_property
    def digits(self) -> tuple[Pin, ...]:
        """Segments a to g of each of the board's own seven-segment digits."""
        return self._named(r"display_7seg_\d+\.[a-g]")

    @cached_property
    def free_pins(self) -> tuple[Pin, ...]:
        """The connector pins that nothing on the board uses, in the order they are given out.

        Those of a snap-off section, or of a socket that must then stay empty, come last. A pin
        that is not at 3.3 V, or carries no plain signal, is left out.
        """
        sockets = tuple(f"{name}_0." for name in self._correction.sockets)
        used = {pin.package_pin for pin in self.fixed_pins if not pin.name.startswith(sockets)}
        given = [pin for pin in self.connector_pins if not pin.withheld]
        last = {pin.package_pin for pin in self.snap_off_pins + self.fixed_pins}
        pins = [pin for pin in distinct(given) if pin.package_pin not in used]
        return tuple(sorted(pins, key=lambda pin: pin.package_pin in last))

    @property
    def plays(self) -> str:
        """In words, what the board can play with no extra parts, and what its serial port needs."""
        taken = {pin.package_pin for pin in self.serial}
        leds = sum(pin.package_pin not in taken for pin in self.leds)
        ways = []
        socket = self._named(r"vga_0\.hs|hdmi_0\.d" if self.is_buildable else r"vga_0\.hs")
        if socket and self.buttons:
            ways.append(f"on a monitor ({socket[0].name.partition('_')[0]})")
        if self._has_serial:
            needs = self._correction.serial
            ways.append(f"by serial only {needs.in_short}" if needs else "any graph by serial")
        if leds and self.buttons:
            cursor = " (cursor)" if len(self.buttons) < leds else ""
            ways.append(f"{counted(leds, 'lamp')} by buttons{cursor}")
        elif leds > 1 and self.serial:
            ways.append(f"shows {leds} lamps")
        return ", ".join(ways) or "nothing: needs a serial adapter or parts"

    def chip_pin(self, package_pin: str) -> Pin:
        """Look a pin up by its number on the chip.

        Returns:
            The pin, under its name on a connector if it is on one.
        """
        named = (pin for pin in self.connector_pins if pin.package_pin == package_pin)
        return next(named, None) or self._described(Pin(f"pin:{package_pin}", package_pin))

    def new_platform(self) -> Any:
        """Make a platform for one build, which uses it up.

        Returns:
            A corrected copy of the board's Amaranth platform.
        """
        return copy.deepcopy(self._platform)

    @property
    def _has_serial(self) -> bool:
        """On pins of its own, or on connector pins that are bridged to USB."""
        return bool(self.serial) or "serial" in self._correction.usual_pins

    @cached_property
    def _reserved(self) -> dict[str, str]:
        """What the pins of the clock and the reset button are, by their number."""
        roles = {"the clock": self.clock_pins, "the reset button": self.reset_pins}
        return {pin.package_pin: role for role, pins in roles.items() for pin in pins}

    def _described(self, pin: Pin) -> Pin:
        """The pin with its label. One that parts are wired to also gets its voltage and caution."""
        if not pin.on_board:
            plain = replace(pin, attributes=self._family.level)
            return self._correction.described(plain, self._platform)
        arrows = {number: f"{arrow} arrow" for arrow, number in self._arrows.items()}
        return replace(pin, label={**arrows, **self._correction.labels}.get(pin.package_pin, ""))

    def _named(self, pattern: str) -> tuple[Pin, ...]:
        own = self.fixed_pins + self.snap_off_pins
        pins = [pin for pin in own if re.fullmatch(pattern, pin.name)]
        return tuple(pin for pin in distinct(pins) if pin.package_pin not in self._reserved)

    def _resource(self, name: str | None) -> tuple[Pin, ...]:
        return tuple(pin for pin in self.fixed_pins if pin.name == f"{name}_0")
