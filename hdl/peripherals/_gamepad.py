# amaranth: UnusedElaboratable=no
"""An NES or SNES pad: wired to three pins, or through Tiny Tapeout's Gamepad Pmod."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from amaranth import Cat, Module, Mux, Signal, Value
from amaranth.lib import cdc, wiring
from amaranth.lib.wiring import In, Out

from ...model import Graph
from ...model._internal import public
from ..console._commands import Action
from ._arrows import DIRECTIONS, Arrows
from ._timebase import Timebase

# In the order in which an SNES pad sends them. An NES pad sends the first eight, with A and B for
# B and Y.
_BUTTONS = ("B", "Y", "Select", "Start", "up", "down", "left", "right", "A", "X", "L", "R")
_CONTROLS = {
    "Y": (Action.UNDO, Action.RESTART),  # an NES pad has no X
    "Select": (Action.HINT,),
    "Start": (Action.DEAL,),
    "X": (Action.RESTART,),
}
_NES_BUTTONS, _CLOCKS = 8, 16  # copies of the pads misbehave unless all 16 bits are read
_HALF_CLOCK = 6e-6  # seconds, as in the console. The latch is high for two.
_POLL = 1 / 128  # seconds


class _Pad(wiring.Component):
    """What a pad's buttons do. A subclass reads them, and may give some other `names`."""

    def __init__(
        self, timebase: Timebase, graph: Graph, pins: Mapping[str, Any], names: Mapping[str, str]
    ) -> None:
        self.timebase = timebase
        self._arrows = Arrows(
            timebase,
            graph,
            controls=list(_CONTROLS.values()),
            names=[names.get(button, button) for button in ("A or B", *_CONTROLS)],
        )
        self.instructions, self.guide = self._arrows.instructions, self._arrows.guide
        bits = [_BUTTONS.index(button) for button in (*DIRECTIONS, "A", *_CONTROLS)]
        self.gestures = [gesture.on(bits) for gesture in self._arrows.gestures]
        members = self._arrows.signature.members
        super().__init__({**pins, "vertex": members["vertex"], "commands": members["commands"]})

    def elaborate(self, platform: Any) -> Module:
        m = Module()
        m.submodules.arrows = arrows = self._arrows
        down = dict(zip(_BUTTONS, self._read(m), strict=True))
        keys = Cat(
            *(down[direction] for direction in DIRECTIONS),
            down["A"] | down["B"],
            *(down[button] for button in _CONTROLS),
        )
        m.d.comb += [arrows.keys.eq(keys), self.vertex.eq(arrows.vertex)]
        wiring.connect(m, arrows.commands, wiring.flipped(self.commands))
        return m

    def _read(self, m: Module) -> Sequence[Value]:
        """For each of the `_BUTTONS`, whether it is down."""
        raise NotImplementedError


@public
class Gamepad(_Pad):
    """An NES or SNES pad on three pins, which steers a cursor. One that is unplugged does nothing.

    It is read 128 times a second, with the timing of the SNES. The attribute `guide` says what each
    button does.

    Args:
        timebase: The design's `Timebase`.
        graph: Its `positions` say what lies in each direction.

    Ports:
        latch, clock: Out(1).
        data: In(1). The level on the wire, which must have a pull-up.
        vertex: Out(index). Where the cursor is.
        commands: Out(command_signature).
    """

    def __init__(self, timebase: Timebase, graph: Graph) -> None:
        pins = {"latch": Out(1), "clock": Out(1, init=1), "data": In(1, init=1)}
        names = {"A or B": "A, or an SNES pad's B,", "Y": "Y (B on an NES pad)"}
        super().__init__(timebase, graph, pins, names)

    def _read(self, m: Module) -> Sequence[Value]:
        data = Signal(init=1)
        m.submodules.synchronizer = cdc.FFSynchronizer(self.data, data, init=1)
        cycles = math.ceil(_HALF_CLOCK * self.timebase.clock_hz)
        cycles_left, clocks_left = Signal(range(cycles)), Signal(range(_CLOCKS))
        received, buttons = Signal(_CLOCKS), Signal(len(_BUTTONS))
        half_ends = cycles_left == 0

        with m.FSM() as fsm:
            with m.State("idle"), m.If(self.timebase.tick(_POLL)):
                m.d.sync += [self.latch.eq(1), clocks_left.eq(_CLOCKS - 1)]
                m.next = "latch"
            with m.State("latch"), m.If(half_ends):
                m.next = "hold the latch"
            with m.State("hold the latch"), m.If(half_ends):
                m.d.sync += self.latch.eq(0)
                m.next = "clock high"
            with m.State("clock high"), m.If(half_ends):
                m.d.sync += [self.clock.eq(0), received.eq(Cat(received[1:], ~data))]
                m.next = "clock low"
            with m.State("clock low"), m.If(half_ends):
                m.d.sync += [self.clock.eq(1), clocks_left.eq(clocks_left - 1)]
                m.next = "clock high"
                with m.If(clocks_left == 0):
                    m.next = "finish"
            with m.State("finish"):
                m.d.sync += buttons.eq(_believable(received))
                m.next = "idle"
        m.d.sync += cycles_left.eq(
            Mux(half_ends | fsm.ongoing("idle"), cycles - 1, cycles_left - 1)
        )
        return list(buttons)


def _believable(received: Value) -> Value:
    """The buttons that are down, of 16 bits that were read as down.

    An SNES pad's last four bits are up, while an NES pad may send all of its last eight as down.
    No pad has its first eight all down, but a data wire that is stuck low would.
    """
    is_snes, is_stuck = ~received[len(_BUTTONS) :].any(), received[:_NES_BUTTONS].all()
    return Mux(is_stuck, 0, Mux(is_snes, received, received[:_NES_BUTTONS]))


@public
class GamepadPmod(_Pad):
    """Tiny Tapeout's Gamepad Pmod, whose first pad, or only one, steers a cursor.

    The Pmod drives all three wires, at about 100 kHz. The attribute `guide` says what each button
    does.

    Args:
        timebase: The design's `Timebase`.
        graph: Its `positions` say what lies in each direction.

    Ports:
        latch, clock, data: In(1).
        vertex: Out(index). Where the cursor is.
        commands: Out(command_signature).
    """

    def __init__(self, timebase: Timebase, graph: Graph) -> None:
        super().__init__(timebase, graph, dict.fromkeys(["latch", "clock", "data"], In(1)), {})

    def _read(self, m: Module) -> Sequence[Value]:
        latch, clock, data, latch_before, clock_before = (Signal() for _ in range(5))
        wires = Cat(self.latch, self.clock, self.data)
        m.submodules.synchronizer = cdc.FFSynchronizer(wires, Cat(latch, clock, data))
        m.d.sync += [latch_before.eq(latch), clock_before.eq(clock)]

        # A report has the first socket's bits and then the second's, which are all ones if it is
        # empty. But a lone pad's bits come last, whichever socket it is in.
        count = len(_BUTTONS)
        received, buttons = Signal(2 * count, init=-1), Signal(count)
        first, last = received[:count], received[count:]
        with m.If(clock & ~clock_before):
            m.d.sync += received.eq(Cat(received[1:], data))
        with m.If(latch & ~latch_before):
            m.d.sync += buttons.eq(Mux(first.all(), Mux(last.all(), 0, last), first))
            m.d.sync += received.eq(-1)  # firmware for one socket sends only the last half
        return list(buttons)
