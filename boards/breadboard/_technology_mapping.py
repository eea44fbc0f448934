"""Technology mapping: the flip-flop circuit onto 74HC chips, and the changeover onto switches.

Nets are named by a vertex's index, so that no user's text reaches the netlist.
"""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...hdl import Changeover, FlipFlop
from ...model import LimitExceeded
from ._assembly import GROUND, PLUS, Assembly, Fitted, Stock, capacitor, header, resistor

_ANODE, _CATHODE = 2, 1
_DIODE_PINS = {_ANODE: "anode", _CATHODE: "cathode"}
_LED_MA = 3.2  # it drops 1.8 V behind its 1 kΩ
_LED = Stock("D", "LED", "5 mm red LED", "Device:LED", "LED_THT:LED_D5.0mm", _DIODE_PINS, _LED_MA)
_SUPPLY = header("J", "5V", "terminals for a regulated 5 V supply", 2, {})
_BUTTON = Stock(
    "SW",
    "SW_Push",
    "6 mm push button",
    "Switch:SW_Push",
    "Button_Switch_THT:SW_PUSH_6mm",
    milliamperes=0.5,  # through its 10 kΩ, while it is held
)
_RESERVOIR = Stock(
    "C",
    "10uF",
    "electrolytic capacitor, 16 V or more",
    "Device:C_Polarized",
    "Capacitor_THT:CP_Radial_D5.0mm_P2.00mm",
    {1: "plus", 2: "minus"},
)


class _LogicChip(NamedTuple):
    """A 14-pin package, and the pins of each of its like units: the inputs, then the outputs."""

    stock: Stock
    units: Sequence[Sequence[int]]
    input_count: int


def _chip(value: str, what: str, symbol: str, pins: str, *units: Sequence[int]) -> _LogicChip:
    inputs, outputs = (side.split() for side in pins.split("->"))
    names = {pin: name for unit in units for pin, name in zip(unit, inputs + outputs, strict=True)}
    footprint, at_rest_ma = "Package_DIP:DIP-14_W7.62mm", 0.08
    names |= {7: "GND", 14: "VCC"}
    stock = Stock("U", value, f"{what}, DIP-14", symbol, footprint, names, at_rest_ma)
    return _LogicChip(stock, units, len(inputs))


_INVERTERS = _chip(
    "74HC14", "six Schmitt-trigger inverters", "74xx:74HC14", "in -> out",
    (1, 2), (3, 4), (5, 6), (9, 8), (11, 10), (13, 12),
)  # fmt: skip
_OR2 = _chip(
    "74HC32", "four 2-input OR gates", "74xx:74LS32", "in in -> out",
    (1, 2, 3), (4, 5, 6), (9, 10, 8), (12, 13, 11),
)  # fmt: skip
_OR3 = _chip(
    "74HC4075", "three 3-input OR gates", "4xxx:4075", "in in in -> out",
    (1, 2, 8, 9), (3, 4, 5, 6), (11, 12, 13, 10),
)  # fmt: skip
_FLIP_FLOPS = _chip(
    "74HC74", "two D flip-flops", "74xx:74HC74", "CLK D /PRE /CLR -> Q /Q",
    (3, 2, 4, 1, 5, 6), (11, 12, 10, 13, 9, 8),
)  # fmt: skip

# A toggle's pole has three lugs in a row, with the common one in the middle.
_TOGGLES = {1: "SPDT", 2: "DPDT", 3: "3PDT", 4: "4PDT"}  # by their poles; larger ones are rare
_RELAY_POLES = (6, 4, 8), (11, 13, 9)  # closed at rest, common, closed while the coil is on
_RELAY = Stock(
    "K",
    "G5V-2-H1 DC5",
    "Omron DPDT relay with a 5 V, 30 mA coil",
    "Relay:G5V-2",
    "Relay_THT:Relay_DPDT_Omron_G5V-2",
    {1: "coil", 16: "coil", 4: "common", 13: "common", 6: "NC", 11: "NC", 8: "NO", 9: "NO"},
    milliamperes=33.3,  # from Omron's data sheet, with its 10% tolerance
)
_FLYBACK = Stock(
    "D",
    "1N4001",
    "diode",
    "Diode:1N4001",
    "Diode_THT:D_DO-41_SOD81_P10.16mm_Horizontal",
    _DIODE_PINS,
)
_MOST_POLES = 120  # of one switch, whose relays then draw 2 A through their toggle


def _powered(advice: str) -> Assembly:
    assembly = Assembly(advice)
    assembly.section = "Power"
    assembly.add(_SUPPLY, "the supply", {1: PLUS, 2: GROUND}, "supply")
    assembly.add(_RESERVOIR, "steadies the supply", {1: PLUS, 2: GROUND})
    return assembly


def _add_led(assembly: Assembly, net: str, role: str, purpose: str) -> None:
    """About 3 mA, which is within the 4 mA for which a 74HC output is specified."""
    assembly.add(resistor("1k"), "limits the LED's current", {1: net, 2: f"{net}_LED"})
    assembly.add(_LED, purpose, {_ANODE: f"{net}_LED", _CATHODE: GROUND}, role)


class _Packer:
    """Hands out the units of chips in turn, and opens a new package when the last is full."""

    def __init__(self, assembly: Assembly) -> None:
        self.assembly = assembly
        self._free: dict[str, deque[tuple[_LogicChip, Fitted, Sequence[int]]]] = defaultdict(deque)

    def unit(self, chip: _LogicChip, purpose: str, *nets: str) -> None:
        """Wire one gate or flip-flop, with a net for each of its pins in order."""
        free = self._free[chip.stock.value]
        if not free:
            part = self.assembly.add(chip.stock, "a new chip's power", {14: PLUS, 7: GROUND})
            decouples = f"decouples {part.reference}: put it beside pin 14"
            self.assembly.add(capacitor("100nF"), decouples, {1: PLUS, 2: GROUND})
            free += [(chip, part, pins) for pins in chip.units]
        _, part, pins = free.popleft()
        self.assembly.wire(part, purpose, dict(zip(pins, nets, strict=True)))

    def or_gate(self, inputs: Sequence[str], output: str, purpose: str) -> str:
        """A balanced tree of gates, with the fewest of them. Returns the net of its result."""
        queue, gate_count = deque(inputs), len(inputs) // 2
        for number in range(1, gate_count + 1):
            taken = [queue.popleft() for _ in range(min(3, len(queue)))]
            queue.append(output if number == gate_count else f"{output}_PART{number}")
            self.unit(_OR3 if len(taken) == 3 else _OR2, purpose, *taken, queue[-1])
        return queue[0] if queue else GROUND

    def tie_spare_inputs(self) -> None:
        """A floating CMOS input oscillates. High is at rest for a flip-flop's /PRE and /CLR."""
        for free in self._free.values():
            for chip, part, pins in free:
                self.assembly.wire(part, "not used", dict.fromkeys(pins[: chip.input_count], PLUS))

    def debouncer(self, net: str, pull_up: str, role: str, purpose: str) -> None:
        """A button, an RC filter and a Schmitt trigger. `net` is high while it is held.

        The capacitor starts empty, so `net` is also high at power-up, until the pull-up fills it.
        """
        contact, filtered, add = f"{net}_CONTACT", f"{net}_RC", self.assembly.add
        add(_BUTTON, purpose, {1: contact, 2: GROUND}, role)
        add(resistor(pull_up), "pull-up", {1: contact, 2: PLUS})
        add(resistor("10k"), "filters the bounce", {1: contact, 2: filtered})
        add(capacitor("1uF"), "filters the bounce", {1: filtered, 2: GROUND})
        self.unit(_INVERTERS, "squares the edge", filtered, net)


def map_flip_flop(circuit: FlipFlop) -> Assembly:
    """Debouncers, OR gates and flip-flops. More colours take a ring counter, and an LED each."""
    assembly = _powered(
        "A chip's pin 1 is beside its notch, and the numbers run anticlockwise, seen from above. "
        "An LED's anode is its longer leg. Use two diagonally opposite legs of a push button. "
        "Press one button at a time: presses that overlap merge."
    )
    puzzle, chips = circuit.puzzle, _Packer(assembly)
    assembly.section = "Reset"
    # Its larger pull-up holds the reset until the other buttons' debouncers have settled.
    chips.debouncer("RESET", "100k", "reset", "returns to the start")
    chips.unit(_INVERTERS, "the reset is active low", "RESET", "RESET_N")
    for vertex, name in enumerate(puzzle.vertices):
        assembly.section = f"Button {name}"
        chips.debouncer(f"BUTTON{vertex}", "10k", f"button {vertex}", f"button {name}")
    for vertex, name in enumerate(puzzle.vertices):
        assembly.section = f"Lamp {name}"
        buttons = [f"BUTTON{button}" for button in puzzle.buttons_of(vertex)]
        clock = chips.or_gate(buttons, f"CLOCK{vertex}", "high while one of its buttons is")
        for color, data, output in _stages(f"LAMP{vertex}", puzzle.colors):
            resets = ("RESET_N", PLUS) if color == circuit.start[vertex] else (PLUS, "RESET_N")
            purpose = "toggles" if puzzle.colors == 2 else f"holds colour {color}"
            chips.unit(_FLIP_FLOPS, purpose, clock, data, *resets, output, f"{output}_N")
            if color:
                shown = f"lamp {name}" + (f", colour {color}" if puzzle.colors > 2 else "")
                _add_led(assembly, output, f"lamp {vertex} {color}", shown)
    assembly.section = "Spare inputs"
    chips.tie_spare_inputs()
    return assembly


def _stages(lamp: str, colors: int) -> Iterator[tuple[int, str, str]]:
    """Each flip-flop of a lamp: the colour for which it is high, its D net and its Q net."""
    if colors == 2:
        yield 1, f"{lamp}_N", lamp  # a D flip-flop that is fed its own /Q is a T flip-flop
        return
    for color in range(colors):
        yield color, f"{lamp}_{(color - 1) % colors}", f"{lamp}_{color}"


def map_changeover(circuit: Changeover) -> Assembly:
    """A toggle switch for each vertex, with relays past four poles, and one to set each lamp."""
    assembly = _powered(
        "A toggle's lugs are numbered in threes, one three for each pole, with the common lug in "
        "the middle. An LED's anode is its longer leg, and a diode's cathode has the band. "
        "With every lever at 0, the lamps show the start. A press is a throw of a vertex's switch."
    )
    network, names = circuit.network, circuit.puzzle.vertices
    # Each pole is the nets of its throw at 0, its common contact and its throw at 1.
    playing: dict[int, list[list[str]]] = defaultdict(list)
    reversing: dict[int, list[list[str]]] = defaultdict(list)
    lamps = {}
    for k, block in enumerate(network.blocks):
        lamps[block.lamp] = network.node(k, network.lamp_wire).upper()
        for pole in block.poles:
            wires = pole.throws[0], pole.common, pole.throws[1]
            nets = [
                PLUS if wire == network.supply else network.node(k, wire).upper() for wire in wires
            ]
            if pole.switch is None:  # wired so that the start shows with every lever at 0
                reversing[block.lamp].append(nets[::-1] if circuit.start[block.lamp] else nets)
            else:
                playing[block.switches[pole.switch]].append(nets)
    for vertex, name in enumerate(names):
        assembly.section, poles = f"Vertex {name}", playing[vertex]
        if len(poles) > _MOST_POLES:
            raise LimitExceeded(
                f"the switch of vertex {name} needs {len(poles):,} poles, but one toggle can drive "
                f"relays for at most {_MOST_POLES}: use --circuit flip-flop"
            )
        coils = f"COILS{vertex}"
        direct = poles if len(poles) in _TOGGLES else [[f"{coils}_OFF", PLUS, coils]]
        _add_toggle(assembly, direct, f"switch {vertex}", f"switch {name}")
        if len(poles) > max(_TOGGLES):
            _add_relays(assembly, coils, poles)
        _add_toggle(assembly, reversing[vertex], f"reverse {vertex}", f"reverses lamp {name} alone")
        _add_led(assembly, lamps[vertex], f"lamp {vertex} 1", f"lamp {name}")
    return assembly


def _add_toggle(assembly: Assembly, poles: list[list[str]], role: str, purpose: str) -> None:
    nets = dict(enumerate((net for pole in poles for net in pole), 1))
    names = {pin: ("at 0", "common", "at 1")[(pin - 1) % 3] for pin in nets}
    what = f"ON-ON toggle switch with {len(poles)} × 3 lugs, for a panel"
    assembly.add(header("SW", _TOGGLES[len(poles)], what, len(nets), names), purpose, nets, role)


def _add_relays(assembly: Assembly, coils: str, poles: list[list[str]]) -> None:
    assembly.add(_FLYBACK, "takes the coils' kick", {_CATHODE: coils, _ANODE: GROUND})
    for first in range(0, len(poles), len(_RELAY_POLES)):
        nets = {1: coils, 16: GROUND}
        for pins, pole in zip(_RELAY_POLES, poles[first:], strict=False):
            nets |= zip(pins, pole, strict=True)
        assembly.add(_RELAY, "more poles of that switch", nets)
