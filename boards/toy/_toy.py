# amaranth: UnusedElaboratable=no
"""A toy: a machine joined to its parts. A build, a simulation and an export all start from one."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from amaranth import Module
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from ..parts._part import FittedPart, Part, Terminal, Tristate
from ._machine import Drivers
from ._setup import Setup


class Pad(NamedTuple):
    """A terminal of a part, and the names of its ports on a toy's logic.

    Those are what is read, what is driven, and when it is driven. A plain input or output has one
    port, called `name`. The others have `name` with `_i`, `_o` or `_oe`.
    """

    part: str
    terminal: Terminal
    name: str
    i: str | None = None
    o: str | None = None
    oe: str | None = None


def _pad(part: str, terminal: Terminal) -> Pad:
    name = f"{part}_{terminal.signal}".replace("-", "_")
    if terminal.direction == "in":
        return Pad(part, terminal, name, i=name)
    if terminal.direction == "inout":
        return Pad(part, terminal, name, i=f"{name}_i", o=f"{name}_o", oe=f"{name}_oe")
    if terminal.floats:
        return Pad(part, terminal, name, o=f"{name}_o", oe=f"{name}_oe")
    return Pad(part, terminal, name, o=name)


class Toy:
    """A `machine`, the `parts` that it is played on, and its clock. It names no board and no pin.

    Attributes:
        reset_cycles: For how long it must be reset at power-up, on a chip with no initial values.
        pads: Every terminal of every part, in order.
        summary, description, guide: A line and a paragraph on what it does, and how to play it.
        has_cursor: Whether some part steers one.

    Raises:
        InputError: A part does not suit the machine, or the parts cannot play it.
    """

    def __init__(
        self,
        setup: Setup,
        clock_hz: float,
        parts: Iterable[tuple[Part, Sequence[Terminal]]],
        reset_cycles: int = 0,
    ) -> None:
        machine = self.machine = setup.machine
        self.clock_hz, self.reset_cycles = clock_hz, reset_cycles
        self.parts = [
            FittedPart(part, machine.puzzle, setup.settings, tuple(terminals), machine.face)
            for part, terminals in parts
        ]
        self.pads = [_pad(fitted.name, each) for fitted in self.parts for each in fitted.terminals]

        drivers = Drivers(machine, self.parts, clock_hz)
        self.has_cursor = drivers.cursor is not None
        self.guide = tuple(dict.fromkeys(filter(None, machine.guide(drivers))))
        self.description = machine.description(drivers)
        self.summary = machine.name
        if machine.title not in machine.name:
            self.summary = f"{machine.title} on {machine.name}"
        if features := machine.features(drivers):
            self.summary += f", with {' and '.join(features)}"

    def logic(self) -> wiring.Component:
        """A new component, in the `sync` domain, with the ports that the pads name.

        They carry the levels on the wires, so an active-low button's is 0 while it is pressed.
        """
        return _ToyLogic(self)


class _ToyLogic(wiring.Component):
    def __init__(self, toy: Toy) -> None:
        self._machine, self._drivers = toy.machine, Drivers(toy.machine, toy.parts, toy.clock_hz)
        self._core = toy.machine.core(self._drivers)
        members = {}
        for pad in toy.pads:
            if pad.i:
                members[pad.i] = In(1, init=pad.terminal.active_low)
            members |= {name: Out(pad.terminal.bits) for name in (pad.o, pad.oe) if name}
        super().__init__(members)

    def elaborate(self, platform: Any) -> Module:
        m, drivers = Module(), self._drivers
        m.submodules.game, m.submodules.timebase = self._core, drivers.timebase
        for fitted, driver in drivers.by_part:
            if driver.component is not None:
                m.submodules[fitted.name.replace("-", "_")] = driver.component
            for terminal, signal in zip(fitted.terminals, driver.pins, strict=True):
                self._join_pad(m, _pad(fitted.name, terminal), signal)
        self._machine.join(m, self._core, drivers)

        # Each display gets those members of its view that the machine has, and the cursor.
        game = self._machine.view_of(self._core)
        signals = {name: getattr(game, name) for name in game.signature.members}
        if drivers.cursor:
            signals |= {"cursor": drivers.cursor.cursor, "cursor_valid": 1}
        for display in drivers.displays:
            shown = [name for name in display.view.signature.members if name in signals]
            m.d.comb += [getattr(display.view, name).eq(signals[name]) for name in shown]
        return m

    def _join_pad(self, m: Module, pad: Pad, signal: Any) -> None:
        def on_the_wire(value: Any) -> Any:
            return value ^ (2**pad.terminal.bits - 1) if pad.terminal.active_low else value

        if not isinstance(signal, Tristate):
            signal = Tristate(i=signal, o=signal, oe=1)
        if pad.i:
            m.d.comb += signal.i.eq(on_the_wire(getattr(self, pad.i)))
        if pad.o:
            m.d.comb += getattr(self, pad.o).eq(on_the_wire(signal.o))
        if pad.oe:
            m.d.comb += getattr(self, pad.oe).eq(signal.oe)
