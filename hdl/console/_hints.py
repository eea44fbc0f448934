"""The hint logic: one solution in a shift register, and a Gray-code walk through the others.

For composite colours no matrix solves every state. So the circuit keeps one solution, takes each
press off it, and walks from there through the others to find the shortest.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
from amaranth import Cat, Module, Mux, Signal, Value
from amaranth.lib import memory, wiring
from amaranth.lib.wiring import In, Out
from numpy.typing import NDArray

from ...model import Unsolvable
from ...model._internal import LevelSource, Vector
from ..circuits._circuit import index_width, pack


class HintPlan(NamedTuple):
    """A solution of the start, or None, and a walk through the solutions of any position.

    Adding `strides[step]` for each `step` of `walk` in turn visits every solution once. The first
    stride is zero and the walk begins with it. With too many solutions, that is the whole walk.
    """

    solution: Vector | None
    strides: NDArray[np.int64]
    walk: tuple[int, ...]


def plan_hints(levels: LevelSource, start: Vector, solution: Vector | None = None) -> HintPlan:
    """The plan for a game from `start`. Its own solution is shortest if the walk is whole."""
    puzzle, goal = levels.puzzle, levels.goal
    if solution is None:
        with suppress(Unsolvable):
            solution = puzzle.solve(start, goal, minimal=levels.knows_fewest).presses
    strides = np.zeros((1, len(puzzle)), np.int64)
    if not levels.knows_fewest:
        return HintPlan(solution, strides, (0,))
    quiet = puzzle.solutions(goal, goal)
    steps: list[int] = []  # a Gray code: each generator steps between laps of those before it
    for generator, order in enumerate(quiet.orders, 1):
        steps = [*steps, generator] * (order - 1) + steps
    return HintPlan(solution, np.vstack([strides, quiet.kernel]), (0, *steps))


class PressRing:
    """A digit modulo `colors` for each vertex, which begins as `digits`.

    It turns once for each vertex of a sweep, so it needs no addressing, and its logic does not grow
    with the graph.

    Attributes:
        head: The digit of the vertex that comes next.
        tail: The digit of the vertex in hand, which was the head before the last turn.
    """

    def __init__(self, digits: Vector, colors: int, *, name: str) -> None:
        self._colors, self._width = colors, (colors - 1).bit_length()
        self._digits = Signal(len(digits) * self._width, init=pack(digits, self._width), name=name)
        self.head, self.tail = self._digits[: self._width], self._digits[-self._width :]

    def drive(self, m: Module, *, turn: Value, entering: Value, press: Value) -> None:
        """On `turn`, the head leaves and `entering` is the tail. On `press`, the tail loses 1."""
        with m.If(turn):
            m.d.sync += self._digits.eq(Cat(self._digits[self._width :], entering))
        with m.Elif(press):
            m.d.sync += self.tail.eq(Mux(self.tail == 0, self._colors - 1, self.tail - 1))


class Hints(wiring.Component):
    """The presses that remain, and the first vertex that needs one.

    They are kept in a ring. One lap of it adds a stride of the plan, which gives another solution
    of the same position, and weighs that solution: its weight is its number of presses.

    Args:
        plan: A solution of the start, and the walk through the other solutions.
        colors: The puzzle's.

    Ports:
        turn, press: In(1). The game sweeps over every vertex in order: `turn` as it comes to one,
            and then `press` for each press made there.
        needed: Out(range(colors)). In a sweep, the presses that remain at the vertex that comes
            next.
        search: In(1). Find the shortest solution. `done` is then high for a clock.
        done: Out(1).
        vertex, weight: Out. From `done` until the next search: that solution's first vertex, and
            its weight.
    """

    def __init__(self, plan: HintPlan, colors: int) -> None:
        self._plan, self._colors = plan, colors
        self._count = plan.strides.shape[1]
        super().__init__(
            {
                "turn": In(1),
                "press": In(1),
                "needed": Out(range(colors)),
                "search": In(1),
                "done": Out(1),
                "vertex": Out(index_width(self._count)),
                "weight": Out(range(self._count * (colors - 1) + 1)),
            }
        )

    def elaborate(self, platform: Any) -> Module:
        m, plan, colors, count = Module(), self._plan, self._colors, self._count
        solution = np.zeros(count, np.int64) if plan.solution is None else plan.solution
        pending = PressRing(solution, colors, name="pending")
        m.d.comb += self.needed.eq(pending.head)
        step = Signal(range(len(plan.walk)))  # of the walk: one for each lap

        # In a lap each vertex passes three stages, a clock apart: its digit of the stride is read,
        # then added, and then the sum is weighed. Each stage has a flag, and the vertex in it.
        reading = Signal()
        adding = Signal()
        weighing = Signal()
        read = Signal.like(self.vertex)
        added = Signal.like(self.vertex)
        weighed = Signal.like(self.vertex)
        m.d.sync += [adding.eq(reading), added.eq(read), weighing.eq(adding), weighed.eq(added)]
        with m.If(reading):
            m.d.sync += [read.eq(read + 1), reading.eq(read != count - 1)]

        total = pending.head + self._stride(m, step, read)
        if colors.bit_count() != 1:  # a power of two wraps round by itself
            total = Mux(total < colors, total, total - colors)
        pending.drive(m, turn=self.turn | adding, entering=total, press=self.press)

        found = Signal()  # this lap has come to a vertex that needs a press
        with m.If(weighing):
            m.d.sync += self.weight.eq(self.weight + pending.tail)
            with m.If(~found):
                m.d.sync += [self.vertex.eq(weighed), found.eq(pending.tail != 0)]

        # A press shortens no solution by more than 1, so one that the shortest solution asks for
        # leaves it the shortest. Only a stray press makes a walk necessary.
        strayed = Signal()
        if len(plan.walk) > 1:
            with m.If(self.press & (pending.tail == 0)):
                m.d.sync += strayed.eq(1)

        # The first walk finds the least weight. The second stops when it meets that weight again.
        least = Signal.like(self.weight)
        is_least = Signal()
        is_last_step = Signal()
        m.d.sync += [is_least.eq(self.weight <= least), is_last_step.eq(step == len(plan.walk) - 1)]
        with m.FSM():
            with m.State("IDLE"):
                m.d.sync += [step.eq(0), least.eq(2 ** len(least) - 1)]
                with m.If(self.search):
                    m.next = "BEGIN_LAP"
            with m.State("BEGIN_LAP"):
                m.d.sync += [read.eq(0), reading.eq(1), self.weight.eq(0), found.eq(0)]
                m.next = "LAP"
            with m.State("LAP"):
                with m.If(~reading & ~adding & ~weighing):
                    m.next = "JUDGE"
            with m.State("JUDGE"):
                m.d.sync += step.eq(Mux(is_last_step, 0, step + 1))
                with m.If(is_least):
                    m.d.sync += least.eq(self.weight)
                with m.If(is_last_step):
                    m.d.sync += strayed.eq(0)
                with m.If(is_least & ~strayed):
                    m.d.comb += self.done.eq(1)
                    m.next = "IDLE"
                with m.Else():
                    m.next = "BEGIN_LAP"
        return m

    def _stride(self, m: Module, step: Signal, vertex: Signal) -> Signal:
        """The digit, a clock late, that this step of the walk adds at this vertex."""
        strides, walk = self._plan.strides, self._plan.walk
        digit = Signal(range(self._colors))
        if len(walk) > 1:
            # Rows as long as a power of two let the address be the row beside the vertex.
            rows = np.pad(strides, [(0, 0), (0, 2 ** len(vertex) - self._count)])
            m.submodules.walk = row_of_step = rom(range(len(rows)), walk)
            m.submodules.strides = digits = rom(len(digit), rows.ravel().tolist())
            row, entry = row_of_step.read_port(), digits.read_port()
            m.d.comb += [
                row.addr.eq(step),
                entry.addr.eq(Cat(vertex, row.data)),
                digit.eq(entry.data),
            ]
        return digit


def rom(shape: Any, words: Sequence[int]) -> memory.Memory:
    """A table in logic: Yosys 0.71 loses bits of one that part-fills an iCE40's block RAM."""
    return memory.Memory(shape=shape, depth=len(words), init=words, attrs={"rom_style": "logic"})
