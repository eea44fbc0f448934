"""A test rig: a toy, from its logic or from a bitstream, running among models of its parts."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random

from ...boards import Wiring, find_board
from ...boards._internal import toy_of
from ...hdl import Action
from ...model import InputError
from ..bitstream._readback import trace_bitstream
from ..devices._bench import Bench, Lead
from ..devices._device import Display, Keys, Violation, blaming
from ..devices._device_table import connect_devices
from ..devices._serial_host import DEAL_CYCLES, SerialLine, thinking_seconds
from ..netlist._gates import HIGH
from ..netlist._synthesis import synthesize
from ._hosts import HOSTS, Host

_ADVICE = "give the --board and --attach of its build"
_POWER_UP = 0.03  # seconds: a key counts only once it has been seen to be up


def _bench_of_logic(wiring: Wiring, seed: int) -> Bench:
    """The toy's own logic, on pins that have the pull-ups that a build would give them."""
    toy = toy_of(wiring)
    leads = [
        Lead(wire, pad.i, pad.o, pad.oe, pulled_up=wire.direction != "out")
        for wire, pad in zip(wiring.wires, toy.pads, strict=True)
    ]
    netlist = synthesize(toy.logic())
    if not toy.reset_cycles:
        return Bench(netlist, toy.clock_hz, leads, {"rst": 0}, seed)

    # This chip's registers have no initial values: they power up at random, and are then reset.
    random = Random(seed)
    for net, storage in netlist.storage.items():
        netlist.storage[net] = storage._replace(init=random.getrandbits(1))
    bench = Bench(netlist, toy.clock_hz, leads, {}, seed)
    for lead in leads:
        if lead.i:
            bench.drive(lead, None)
    bench.machine.set("rst", 1)
    bench.machine.run(toy.reset_cycles)
    bench.machine.set("rst", 0)
    return bench


def _bench_of_bitstream(bitstream: str | os.PathLike[str], wiring: Wiring, seed: int) -> Bench:
    """The chip as a bitstream configures it. Raises Violation if its pins are not the wiring's."""
    board = wiring.board
    chip = trace_bitstream(Path(bitstream), find_board(board))
    leads = []
    for wire, pad in zip(wiring.wires, toy_of(wiring).pads, strict=True):
        number, vertex = wire.pin.package_pin, pad.terminal.vertex
        pin = chip.pins.get(number)
        # A key that changes no lamp may well not be read.
        is_idle = vertex is not None and not len(wiring.puzzle.lamps_of(vertex))
        is_unread = pin and pad.i and not pin.reads and not is_idle
        if pin is None or pin.drives != bool(pad.o) or is_unread:
            raise Violation(f"it has no {wire.signal} on pin {number}: {_ADVICE}", wire.part)
        is_steady = pin.drives and chip.netlist.outputs[f"{number}.oe"] == [HIGH]
        # A double-rate output registers its enable too, so its part's model checks that.
        is_geared = pin.drives and len(chip.netlist.outputs[f"{number}.o"]) > 1
        if pad.o and not (pad.oe or is_steady or is_geared):
            raise Violation(f"it does not always drive {wire.signal} on pin {number}", wire.part)
        i = f"{number}.i" if pin.reads else None
        o = f"{number}.o" if pin.drives else None
        oe = f"{number}.oe" if pin.drives and not is_steady else None
        leads.append(Lead(wire, i, o, oe, pulled_up=pin.pull == "up"))

    # Every other input is a key that nobody presses, such as the reset button.
    wired = {wire.pin.package_pin for wire in wiring.wires}
    at_rest = {pin.package_pin: pin.active_low for pin in (*board.fixed_pins, *board.snap_off_pins)}
    tie = {
        f"{number}.i": int(at_rest.get(number, pin.pull == "up"))
        for number, pin in chip.pins.items()
        if pin.reads and number not in wired
    }
    return Bench(chip.netlist, chip.clock_hz, leads, tie, seed)


class Rig:
    """Connects the models, and lets the toy power up. `seed` decides how its keys bounce.

    Where no part has keys or lamps for the vertices, the serial port stands in for them.

    Attributes:
        keys, displays: Of every part that has them.
        host: What talks to the serial port, if the toy has one.

    Raises:
        Violation: The pins of the bitstream are not the wiring's.
    """

    def __init__(self, wiring: Wiring, bitstream: str | os.PathLike[str] | None, seed: int) -> None:
        toy = toy_of(wiring)
        self.machine, self.puzzle = toy.machine, wiring.puzzle
        if bitstream is None:
            self.bench = _bench_of_logic(wiring, seed)
        else:
            self.bench = _bench_of_bitstream(bitstream, wiring, seed)
        devices = [each for part in toy.parts for each in connect_devices(self.bench, part)]
        self.keys = [device for device in devices if isinstance(device, Keys)]
        self.displays = [device for device in devices if isinstance(device, Display)]
        self.host: Host | None = None
        line = next((device for device in devices if isinstance(device, SerialLine)), None)
        if line and self.machine.protocol:
            self.host = HOSTS[self.machine.protocol](self.machine, line)
            if not self.able_to(Action.PRESS):
                self.keys.append(self.host)
            if not self.showing("lamps"):
                self.displays.append(self.host)
        self.bench.wait(_POWER_UP)

    def able_to(self, action: Action) -> list[Keys]:
        """The keys that can ask for an action."""
        return [keys for keys in self.keys if action in keys.actions]

    def showing(self, what: str) -> list[Display]:
        """The displays that show something, as `Display.shows` names it."""
        return [display for display in self.displays if what in display.shows]

    @contextmanager
    def reading(self, what: str) -> Iterator[Display]:
        """The display that is quickest to read for something. A Violation names its part."""
        if not (displays := self.showing(what)):
            raise InputError(f"nothing on this toy shows its {what}: attach a display")
        display = min(displays, key=lambda each: what not in each.quick)
        with blaming(display.part):
            yield display

    def keys_of(self, vertex: int) -> Keys:
        """The first keys that can press a vertex's button."""
        for keys in self.keys:
            if keys.reaches(vertex):
                return keys
        raise InputError("this toy has no key for that vertex: attach buttons or key-matrix")

    def press(self, keys: Keys, vertex: int) -> None:
        """Press a vertex's button."""
        with blaming(keys.part):
            keys.press(vertex)

    def control(self, keys: Keys, action: Action) -> None:
        """Work a control, and wait for as long as the console may think about it."""
        with blaming(keys.part):
            keys.control(action)
        if action == Action.HINT:
            self.bench.wait(thinking_seconds(self.puzzle, self.bench.clock_hz))

    def await_deal(self) -> None:
        """Wait for as long as the deal of a high level may take."""
        self.bench.wait(DEAL_CYCLES / self.bench.clock_hz)
