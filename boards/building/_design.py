"""The top level of a build: a toy joined to a chip's I/O buffers and clock, on a board's pins."""

from typing import Any

from amaranth import ClockDomain, ClockSignal, DomainRenamer, Module, ResetSignal, Signal, Value
from amaranth.build import Attrs, DiffPairs, Pins, Resource
from amaranth.lib import cdc, io

from ..catalog._pins import Pin
from ..chips._families import OPEN_FAMILIES
from ..chips._family import Lane, Recipe
from ..planning._wiring import Wiring

_DIRECTIONS = {"in": "i", "out": "o", "inout": "io"}  # a wire's direction, for Amaranth


def _top(platform: Any, wiring: Wiring) -> Module:
    """The toy's logic, with a buffer on each of its pins, on the game's clock."""
    m, lanes = Module(), []
    m.submodules.toy = toy = wiring._toy.logic()
    for wire, pad in zip(wiring.wires, wiring._toy.pads, strict=True):
        direction = _DIRECTIONS[wire.direction]
        port = _request(platform, pad.name, wire.pin, direction)
        if wire.pin.complement:
            lanes.append(Lane(pad.name, getattr(toy, pad.name), port, pad.terminal.is_clock))
            continue
        if pad.terminal.bits == 2:
            buffer = io.DDRBuffer(direction, port)
        elif pad.i or pad.oe:
            buffer = io.Buffer(direction, port)
        else:
            buffer = wiring.board._family.steady_output(port)
        m.submodules[pad.name] = buffer
        if pad.i:
            m.d.comb += getattr(toy, pad.i).eq(buffer.i)
        if pad.o:
            m.d.comb += buffer.o.eq(getattr(toy, pad.o))
        if pad.oe:
            m.d.comb += buffer.oe.eq(getattr(toy, pad.oe))
    if not (pll := wiring._clock.pll):
        return _slowed(m, wiring, platform)
    m.domains.sync = ClockDomain()
    is_locked = pll.drive(m, platform, lanes)
    m.submodules.reset = cdc.ResetSynchronizer(~is_locked | _reset_button(m, platform))
    return m


def _reset_button(m: Module, platform: Any) -> Value | int:
    """High while the board's reset button is held, if it has one."""
    if platform.default_rst is None:
        return 0
    m.submodules.reset_pin = pin = io.Buffer("i", platform.request(platform.default_rst, dir="-"))
    return pin.i


def _slowed(design: Module, wiring: Wiring, platform: Any) -> Module:
    """The design on the game's clock, which may be slower than the board's by a power of two."""
    board, divider = wiring.board, wiring._clock.divider
    # Constraints find a net by its name, which synthesis would otherwise be free to drop.
    from_pin = {"keep": "true"}
    from_inside = {**from_pin, **board._family.global_clock}
    board_clock = Signal(attrs=from_pin if board.clock_pins else from_inside)
    if divider == 1:  # the board's clock is named only to carry its attributes
        design.d.comb += board_clock.eq(ClockSignal())
        return design
    m, count = Module(), Signal(range(divider), reset_less=True)
    game_clock = Signal(attrs=from_inside, reset_less=True)
    m.domains += ClockDomain("slow", local=True)
    # The clock has a register of its own, so that the counter's paths stay off the clock network.
    m.d.sync += [count.eq(count + 1), game_clock.eq(count[-1])]
    m.d.comb += [board_clock.eq(ClockSignal()), ClockSignal("slow").eq(game_clock)]
    platform.add_clock_constraint(game_clock, wiring.clock_mhz * 1e6)
    if board.is_buildable or not board.clock_pins:  # a vendor's tool takes it from the pin
        platform.add_clock_constraint(board_clock, board.clock_mhz * 1e6)
    # A platform's power-up timer runs on the board's clock, which may be too fast for it. Only a
    # reset button and an oscillator that has to settle need it; without them, synthesis drops it.
    if board.reset_pins or not board.clock_pins:
        reset = ResetSignal(allow_reset_less=True)
        m.submodules.reset = cdc.ResetSynchronizer(reset, domain="slow")
    m.submodules.slowed = DomainRenamer("slow")(design)
    return m


def design_on(platform: Any, wiring: Wiring) -> Module:
    """The toy on its pins, and beside it the pins that the board needs to be held high."""
    m = Module()
    m.submodules.top = _top(platform, wiring)

    board, taken = wiring.board, _package_pins(wiring)
    for numbers, direction in (
        (board._correction.driven_high, "o"),
        (board._correction.pulled_up, "i"),
    ):
        for number in sorted(set(numbers.split()) - taken):
            attributes = {**board.chip_pin(number).attributes, **board._family.pull_up}
            pin, name = Pin(number, number, attributes=attributes), f"held_high_{number}"
            buffer = io.Buffer(direction, _request(platform, name, pin, direction))
            m.submodules[name] = buffer
            if direction == "o":
                m.d.comb += buffer.o.eq(1)
    return m


def open_recipe(wiring: Wiring) -> Recipe:
    """The files and commands that make a wiring's bitstream with the open toolchain."""
    board = wiring.board
    platform = board.new_platform()
    design = design_on(platform, wiring)
    recipe = OPEN_FAMILIES[board.family].recipe(platform, design, board.name)
    # A clock with no constraint of its own is timed against this, and otherwise at 12 MHz.
    recipe.placement += ["--freq", str(wiring.clock_mhz)]
    used = _package_pins(wiring)
    options = board._correction.packer_options
    recipe.packing[0] += [option for number, option in options.items() if number in used]
    return recipe


def _package_pins(wiring: Wiring) -> set[str]:
    return {wire.pin.package_pin for wire in wiring.wires}


def _request(platform: Any, name: str, pin: Pin, direction: str) -> Any:
    """A port for one pin alone. A board's own `uart` would bring its handshake lines along."""
    if pin.complement:
        pins = DiffPairs(pin.package_pin, pin.complement, dir=direction)
    else:
        pins = Pins(pin.package_pin, dir=direction)
    platform.add_resources([Resource(name, 0, pins, Attrs(**pin.attributes))])
    return platform.request(name, dir="-")
