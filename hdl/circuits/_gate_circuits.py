"""A network of OR gates and T flip-flops, with each gate as a clock or on one common clock.

This is Figure 3 of Berman, Borer and Hungerbühler, "Lights Out on graphs".
"""

from collections.abc import Sequence
from typing import Any

from amaranth import ClockDomain, Module, Mux, Signal, Value
from amaranth.lib.wiring import In, Out

from ...model._internal import public
from ._cells import Cell, join, place, split
from ._circuit import Circuit, index_width, lamp_width


def _or_gate(ports: dict[str, Value]) -> Value:
    """High while any of the cell's buttons is. A lamp that no button reaches has no such port."""
    return ports["buttons"].any() if "buttons" in ports else Value.cast(0)


def _counter_in_words(colors: int, start: int) -> str:
    """The cell's flip-flop or counter, for a comment."""
    counter = "a T flip-flop" if colors == 2 else f"a counter modulo {colors}"
    return f"{counter}, which starts at {start}"


def _advanced(lamp: Value, colors: int) -> Value:
    """The colour after `lamp`'s."""
    if colors == 2:
        return ~lamp
    following = (lamp + 1)[: len(lamp)]
    return following if colors == 1 << len(lamp) else Mux(lamp == colors - 1, 0, following)


@public
class FlipFlop(Circuit):
    """For each vertex, an OR gate that clocks a T flip-flop: a counter modulo the colours.

    This is Figure 3 of Berman, Borer and Hungerbühler, "Lights Out on graphs". A lamp advances
    as its gate rises, so overlapping presses merge. The lamps power up to `start` (all on by
    default). There is no clock and no reset.

    Ports:
        buttons: In(n). High while the button is held. Real buttons must be debounced.
        lamps: Out(n * w). `w` bits a lamp, the fewest that hold a colour, with vertex 0 in the
            lowest.
    """

    kind = "flip-flop"

    def _ports(self) -> dict[str, Any]:
        size = len(self.puzzle)
        return {"buttons": In(size), "lamps": Out(size * lamp_width(self.puzzle))}

    def elaborate(self, platform: Any) -> Module:
        m = Module()
        buttons = split(m, platform, self.buttons)
        cells = [self._cell(vertex, buttons) for vertex in range(len(self.puzzle))]
        place(m, platform, cells, self.lamps)
        return m

    def _cell(self, vertex: int, buttons: Sequence[Value]) -> Cell:
        colors, start = self.puzzle.colors, int(self.start[vertex])
        reaching = [buttons[button] for button in self.puzzle.buttons_of(vertex).tolist()]

        def logic(m: Module, lamp: Value, ports: dict[str, Value]) -> Value:
            color = Signal(len(lamp), init=start)
            if reaching:
                place_in_bank = lamp.start // len(lamp)  # `lamp` is a slice of its bank's lamps
                gate = ClockDomain(f"gate_{place_in_bank}", reset_less=True, local=True)
                gate.clk.name = "gate"
                m.domains += gate
                m.d.comb += gate.clk.eq(_or_gate(ports))
                m.d[gate.name] += color.eq(_advanced(color, colors))
            return color

        kind = f"or{len(reaching)}_clocks_mod{colors}_start{start}"
        summary = f"An OR gate of {len(reaching)} clocks {_counter_in_words(colors, start)}."
        return Cell(kind, summary, logic, {"buttons": reaching} if reaching else {}, outputs={})


# A large decoder has rows of buttons. The low bits of `press` choose the column.
_COLUMN_BITS = 7
_COLUMNS = 1 << _COLUMN_BITS


@public
class Synchronous(Circuit):
    """For each vertex, an OR gate that enables a counter modulo the colours.

    It runs in the `sync` domain and takes one press a clock. The lamps power up to `start` (all
    on by default) and return to it on reset. Reset wins over `load`, and `load` over a press.

    Ports:
        press: In(max(1, ceil(log2 n))). The index of a vertex. One past the end does nothing.
        press_valid: In(1). Press that button at the next rising edge.
        load: In(1). Copy `state` to the lamps at the next rising edge.
        state: In(n * w).
        lamps: Out(n * w). `w` bits a lamp, the fewest that hold a colour, with vertex 0 in the
            lowest.

    >>> circuit = hdl.Synchronous(model.LightsOut(model.load_graph("grid:5x5"), colors=3))
    >>> len(circuit.press), len(circuit.lamps)
    (5, 50)
    """

    kind = "synchronous"
    is_clocked = True

    def _ports(self) -> dict[str, Any]:
        bits = len(self.puzzle) * lamp_width(self.puzzle)
        return {
            "press": In(index_width(len(self.puzzle))),
            "press_valid": In(1),
            "load": In(1),
            "state": In(bits),
            "lamps": Out(bits),
        }

    def elaborate(self, platform: Any) -> Module:
        m, puzzle = Module(), self.puzzle
        buttons = split(m, platform, self._decode(m))
        state = split(m, platform, self.state, lamp_width(puzzle))
        cells = [self._cell(vertex, buttons, state[vertex]) for vertex in range(len(puzzle))]
        place(m, platform, cells, self.lamps)
        return m

    def _cell(self, vertex: int, buttons: Sequence[Value], state: Value) -> Cell:
        colors, start = self.puzzle.colors, int(self.start[vertex])
        reaching = [buttons[button] for button in self.puzzle.buttons_of(vertex).tolist()]
        inputs: dict[str, Sequence[Value]] = {"buttons": reaching} if reaching else {}
        inputs |= {"load": [self.load], "state": [state]}
        kind = f"or{len(reaching)}_mod{colors}_start{start}"
        summary = f"An OR gate of {len(reaching)} enables {_counter_in_words(colors, start)}."
        return Cell(kind, summary, self._next_color, inputs, outputs={}, register=start)

    def _next_color(self, m: Module, lamp: Value, ports: dict[str, Value]) -> Value:
        toggle, colors = _or_gate(ports), self.puzzle.colors
        # An iCE40 tile shares one enable, so XOR packs eight times as tightly.
        pressed = lamp ^ toggle if colors == 2 else Mux(toggle, _advanced(lamp, colors), lamp)
        return Mux(ports["load"], ports["state"], pressed)

    def _decode(self, m: Module) -> Signal:
        """A wire for each button, high for the one that is pressed."""
        buttons = Signal(len(self.puzzle))
        if len(buttons) <= _COLUMNS:
            m.d.comb += buttons.eq(self.press_valid << self.press)
            return buttons
        # By row and column, since Amaranth takes quadratic time to export one wide shift.
        column, row = Signal(_COLUMNS, name="column"), self.press[_COLUMN_BITS:]
        m.d.comb += column.eq(self.press_valid << self.press[:_COLUMN_BITS])
        row_count, whole_row = -(-len(buttons) // _COLUMNS), (1 << _COLUMNS) - 1
        in_row = join([Mux(row == i, whole_row, 0) for i in range(row_count)])
        # One gate drives the whole bus. With a driver for each row, Icarus would resolve the
        # strength of every bit anew for each cell that reads a few of them.
        m.d.comb += buttons.eq(in_row & join([column] * row_count))
        return buttons
