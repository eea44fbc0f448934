"""Key scanning: buttons with a pin each, or in a matrix, debounced one at a time.

One debouncer serves them all, so more keys cost almost no more logic.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from amaranth import Cat, Const, Module, Signal, Value
from amaranth.lib import cdc, wiring
from amaranth.lib.wiring import In, Out

from ...model import InputError
from ...model._internal import public
from ..circuits._circuit import index_width
from ..console._commands import CONTROLS, Action, KeyBinding, command_signature, in_words
from ._debouncer import DEBOUNCE, debounced
from ._logic import select
from ._timebase import Timebase

_GHOSTING = "Keys do nothing while three on the corners of a rectangle are held."


class _Scanner(wiring.Component):
    """Visits the keys in turn, debounces each, and offers each new press as a command.

    The keys are those of the first `vertex_keys` vertices, then the `controls`. A press waits
    until the sink is ready, with room for one on every key, and is offered no earlier than the
    sweep after the one that confirmed it. A subclass has `pins`, and reads the visited key on them.
    """

    def __init__(
        self,
        timebase: Timebase,
        vertex_count: int,
        pins: Mapping[str, Any],
        vertex_keys: int,
        controls: Sequence[Action],
        debounce: float,
    ) -> None:
        if not set(controls) <= set(CONTROLS):
            raise InputError(f"a control is deal, restart, undo or hint, unlike one of {controls}")
        names = [control.name.lower() for control in controls]
        self.labels = (*(f"vertex {vertex}" for vertex in range(vertex_keys)), *names)
        if not self.labels:
            raise InputError("there are no keys to scan: give vertices or controls")
        self.instructions: list[str | KeyBinding] = [
            KeyBinding(f"The {name} key", control)
            for name, control in zip(names, controls, strict=True)
        ]
        if vertex_keys:
            self.instructions.insert(0, "A vertex's key presses its button.")
        self.timebase, self.guide = timebase, in_words(self.instructions)
        self._controls = dict(enumerate(controls, vertex_keys))
        self._tick = timebase.tick(debounce / len(self.labels))
        # The key being visited, for a step of the timebase at least. It is never of no bits, since
        # Yosys 0.71 takes the default of a switch on such a signal.
        self._key = Signal(index_width(len(self.labels)), name="key")
        self._last = Signal(name="last")  # it is the last of a sweep
        self._step = Signal(name="step")  # the visit ends with this cycle
        self._closed = Signal(name="closed")  # its contact, synchronised
        super().__init__({**pins, "commands": Out(command_signature(vertex_count))})

    def _scan(self, m: Module, contact: Value, refuse: Value) -> None:
        """Take in the visited key's `contact`. With `refuse`, forget its waiting press."""
        commands, count = self.commands, len(self.labels)
        m.submodules.synchronizer = cdc.FFSynchronizer(contact, self._closed)
        m.d.sync += [self._step.eq(self._tick), self._last.eq(self._key == count - 1)]

        # Each key's three bits travel round shift registers, with the visited key's at bit 0.
        # All start as if held, so that a key which is held at power-up is no press.
        was_open, released, waiting = (Signal(count) for _ in range(3))
        now_released = debounced(released[0], was_open[0], ~self._closed)
        wanted = waiting[0] & ~refuse
        still_waiting = (wanted & commands.valid) | (released[0] & ~now_released)
        with m.If(self._step):
            m.d.sync += [
                was_open.eq(Cat(was_open[1:], ~self._closed)),
                released.eq(Cat(released[1:], now_released)),
                waiting.eq(Cat(waiting[1:], still_waiting)),
                self._key.eq(self._key + 1),
            ]
            with m.If(self._last):
                m.d.sync += self._key.eq(0)

        with m.If(commands.valid):
            m.d.sync += commands.valid.eq(~commands.ready)
        with m.Else():
            m.d.sync += commands.valid.eq(self._step & wanted)
            with m.Switch(self._key):
                for key, control in self._controls.items():
                    with m.Case(key):
                        m.d.sync += commands.payload.action.eq(control)
                        m.d.sync += commands.payload.vertex.eq(0)
                with m.Default():
                    m.d.sync += commands.payload.action.eq(Action.PRESS)
                    m.d.sync += commands.payload.vertex.eq(self._key)


@public
class Buttons(_Scanner):
    """Buttons on pins: one command for each press, however long, and however many come at once.

    Args:
        timebase: The design's `Timebase`.
        vertex_count: How many vertices the game has.
        vertices: Whether each vertex has a button.
        controls: The `Action` of each further button.
        debounce: The least seconds between two looks at a key.

    Ports:
        keys: In(len(labels)). High while pressed: one for each vertex, unless `vertices` is false,
            then the `controls`.
        commands: Out(command_signature).

    Raises:
        InputError: There are no keys, or a control is a press.
    """

    def __init__(
        self,
        timebase: Timebase,
        vertex_count: int,
        *,
        vertices: bool = True,
        controls: Sequence[Action] = (),
        debounce: float = DEBOUNCE,
    ) -> None:
        vertex_keys = vertex_count if vertices else 0
        pins = {"keys": In(vertex_keys + len(controls))}
        super().__init__(timebase, vertex_count, pins, vertex_keys, controls, debounce)

    def elaborate(self, platform: Any) -> Module:
        m = Module()
        # One synchroniser after the multiplexer serves all the keys.
        self._scan(m, select(m, list(self.keys), self._key), refuse=Const(0))
        return m


@public
class KeyMatrix(_Scanner):
    """A scanned matrix: key `r * columns + c` is that vertex's, and the `controls` follow them.

    A row settles for 30 µs or more before it is read. Without `diodes`, three keys on the corners
    of a rectangle cannot be told from four, so no press counts while such a chord is held.

    Args:
        timebase: The design's `Timebase`.
        vertex_count: How many vertices the game has.
        rows, columns: The size of the matrix.
        controls: The `Action` of each key after the last vertex's.
        diodes: Each key has a diode, with its cathode towards the row.
        debounce: The least seconds between two looks at a key.

    Ports:
        rows: Out(rows). High for the one row to pull low. The others must float: a pin that drove
            one high would be shorted by two keys of a column.
        columns: In(columns). High for a column that is pulled low.
        commands: Out(command_signature).

    Raises:
        InputError: The matrix is too small for the keys.
    """

    def __init__(
        self,
        timebase: Timebase,
        vertex_count: int,
        *,
        rows: int,
        columns: int,
        controls: Sequence[Action] = (),
        diodes: bool = False,
        debounce: float = DEBOUNCE,
    ) -> None:
        if columns < 1 or rows * columns < vertex_count + len(controls):
            raise InputError(
                f"a key matrix of {rows}×{columns} cannot hold {vertex_count + len(controls)} "
                "keys: add rows or columns"
            )
        self._diodes = diodes
        pins = {"rows": Out(rows, init=1), "columns": In(columns)}
        super().__init__(timebase, vertex_count, pins, vertex_count, controls, debounce)
        if not diodes:
            self.instructions.append(_GHOSTING)
            self.guide += (_GHOSTING,)

    def elaborate(self, platform: Any) -> Module:
        m = Module()
        column = Signal(len(self.columns), init=1)
        with m.If(self._step):
            m.d.sync += column.eq(column.rotate_left(1))
            with m.If(self._last):
                m.d.sync += [column.eq(1), self.rows.eq(1)]
            with m.Elif(column[-1]):
                m.d.sync += self.rows.eq(self.rows.rotate_left(1))
        refuse = Const(0) if self._diodes else self._saw_rectangle(m, row_ends=column[-1])
        self._scan(m, (self.columns & column).any(), refuse)
        return m

    def _saw_rectangle(self, m: Module, row_ends: Value) -> Value:
        """Whether either of the two sweeps that confirmed a waiting press saw a rectangle.

        Rows that keys join read alike, so a rectangle is a row with two closed keys in columns
        that an earlier row has closed too.
        """
        earlier = Signal(len(self.columns))  # a shift register, with this column at bit 0
        shared_once, found, sweeps = Signal(), Signal(), Signal(2)
        above = earlier[0] & ~self.rows[0]
        shared = self._closed & above
        found_now = found | (shared & shared_once)
        with m.If(self._step):
            m.d.sync += [
                earlier.eq(Cat(earlier[1:], above | self._closed)),
                shared_once.eq((shared_once | shared) & ~row_ends),
                found.eq(found_now),
            ]
            with m.If(self._last):
                m.d.sync += [found.eq(0), sweeps.eq(Cat(found_now, sweeps[0]))]
        return sweeps.any()
