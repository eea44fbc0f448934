"""Slide switches that name a vertex in binary, and a button that presses it."""

from typing import Any

from amaranth import Module, Signal
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from ...model._internal import public
from ..circuits._circuit import index_width
from ..console._commands import Action, command_signature
from ._debouncer import Debouncer
from ._logic import at_least
from ._timebase import Timebase


def switch_fields(vertex_count: int, columns: int | None) -> tuple[int, int]:
    """How many switches hold the column, and how many the row. Other graphs are one row."""
    columns = columns or vertex_count
    return index_width(columns), (vertex_count // columns - 1).bit_length()


@public
class SlideSwitches(wiring.Component):
    """A cursor that switches place. A number with no vertex leaves the cursor where it was.

    Args:
        timebase: The shared `hdl.Timebase`.
        vertex_count: How many vertices the game has.
        columns: The width of a grid. The lowest switches then hold the column, and the next the
            row. Otherwise they hold the vertex's index. Each counts from 0.
        button: What the guide calls the button.

    Ports:
        keys: The switches from the lowest on, and then the button. Each is high for on.
        vertex: Where the cursor is.
        commands: A press of that vertex, for each press of the button.
    """

    def __init__(
        self,
        timebase: Timebase,
        vertex_count: int,
        *,
        columns: int | None = None,
        button: str = "The button",
    ) -> None:
        self.timebase = timebase
        self._columns = columns or vertex_count
        self._rows = vertex_count // self._columns
        self._low, high = switch_fields(vertex_count, columns)
        lowest = f"{self._low} switches give" if self._low > 1 else "switch gives"
        place = f"column, and the next {high} the row" if high else "vertex's index"
        self.instructions = (
            f"The lowest {lowest} the {place}, in binary from 0.",
            f"{button} presses the vertex that the switches name.",
        )
        super().__init__(
            {
                "keys": In(self._low + high + 1),
                "vertex": Out(index_width(vertex_count)),
                "commands": Out(command_signature(vertex_count)),
            }
        )

    def elaborate(self, platform: Any) -> Module:
        m, commands = Module(), self.commands
        m.submodules.debouncer = debouncer = Debouncer(self.timebase, len(self.keys))
        m.d.comb += [debouncer.keys.eq(self.keys), commands.payload.action.eq(Action.PRESS)]
        column, row = debouncer.held[: self._low], debouncer.held[self._low : -1]
        with m.If(~at_least(column, self._columns) & ~at_least(row, self._rows)):
            m.d.sync += self.vertex.eq(row * self._columns + column)

        was_down, is_down = Signal(), debouncer.pressed[-1]
        m.d.sync += was_down.eq(is_down)
        with m.If(commands.ready):
            m.d.sync += commands.valid.eq(0)
        with m.If(is_down & ~was_down & ~commands.valid):
            m.d.sync += [commands.valid.eq(1), commands.payload.vertex.eq(self.vertex)]
        return m
