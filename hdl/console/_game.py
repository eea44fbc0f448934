# amaranth: UnusedElaboratable=no
"""The rules of play as a state machine round the synchronous circuit, with an LFSR for deals.

It makes presses, deals and restarts, counts the moves, asks for hints and sees the win.
"""

import enum
from collections.abc import Collection
from typing import Any

import numpy as np
from amaranth import Cat, Module, Mux, Signal, Value
from amaranth.lib import data, stream, wiring
from amaranth.lib.wiring import In, Out

from ...model._internal import Vector
from ..circuits._cells import join
from ..circuits._circuit import index_width, lamp_width, pack
from ..circuits._gate_circuits import Synchronous
from ._commands import MOVES_WIDTH
from ._hints import HintPlan, Hints, PressRing

# Length: tap. Both trinomials are irreducible and 2^length - 1 is prime, so the register runs
# through every non-zero value, however many bits it moves at a time.
TRINOMIALS = {31: 13, 127: 63}


class Dice(wiring.Component):
    """A linear-feedback shift register, read a digit at a time.

    Args:
        count: How many digits in a row must be able to take any values. That sets the register's
            length, and holds for up to 126 bits of digits.
        sides: A digit is one of 0 to `sides` - 1.

    Ports:
        digits: Out(stream). Each value is equally likely.
        register: Out(31 or 127). The bits that are still to be read.
        stir: In(1). Flips a bit, so that the moment at which it comes changes all later digits.
            Raise it only together with `digits.ready`.
        seed: In(stream, always ready). A new value for the register, which must not be zero.
    """

    def __init__(self, count: int, sides: int) -> None:
        self._sides, width = sides, (sides - 1).bit_length()
        short, long = TRINOMIALS
        length = short if count * width < short else long
        super().__init__(
            {
                "digits": Out(stream.Signature(width)),
                "register": Out(length, init=1),
                "stir": In(1),
                "seed": In(stream.Signature(length, always_ready=True)),
            }
        )

    def elaborate(self, platform: Any) -> Module:
        m, register, width = Module(), self.register, len(self.digits.payload)
        digit, tap = register[:width], TRINOMIALS[len(register)]
        feedback = digit ^ register[tap : tap + width] ^ self.stir
        # A value of `sides` or more is never valid, so it is passed over at the next clock.
        with m.If(self.digits.ready | ~self.digits.valid):
            m.d.sync += [
                register.eq(Cat(register[width:], feedback)),
                self.digits.payload.eq(digit),
                self.digits.valid.eq(digit < self._sides),
            ]
        with m.If(self.seed.valid):
            m.d.sync += register.eq(self.seed.payload)
        return m


_COMPARED_BITS = 16  # in one clock: two levels of four-input logic


class Task(enum.Enum):
    """What the game can do: each `Action`, by the same code, and the steps that a dealer needs."""

    PRESS = 0
    UNDO = 1
    DEAL = 2
    RESTART = 3
    HINT = 4
    SOLVE = 5  # make the presses that remain
    SCRAMBLE = 6  # try to add one to them, at a random vertex
    WEIGH = 7  # count the fewest presses: a hint that is not shown
    SET_UP = 8  # make the presses that the dealer gives


PLAYER_TASKS = frozenset({Task.PRESS, Task.UNDO, Task.DEAL, Task.RESTART, Task.HINT})


class Game(wiring.Component):
    """Carries out one task at a time.

    Every task but HINT and WEIGH is a sweep over the vertices that presses each so many times: a
    deal at random, and a restart as often as cancels the presses since the deal. The lamps change
    by presses alone, so a game stays solvable, and the hint logic never loses track of it.

    Args:
        circuit: Holds the lamps.
        goal: The state that wins.
        plan: For the hint logic.
        tasks: Those that it will be given. It has no logic for the others.

    Ports:
        tasks: In(stream). Each is a `task`, and a `vertex` for PRESS and UNDO. While `ready` is
            high, the outputs are final.
        lamps, won, moves, hint, hint_valid, solvable: Out. As a `Console`'s.
        scrambled: Out(1). High for a clock if a SCRAMBLE adds a press. It adds none if the dice
            name no vertex, or one that already needs `colors` - 1.
        next_vertex: Out.
        given: In(range(colors)). In SET_UP, the presses for the `next_vertex` of a clock ago.
        fewest: Out. After WEIGH, the presses of the shortest solution that the hint logic knows.
        seed: In(stream, always ready). As the dice's.
    """

    def __init__(
        self, circuit: Synchronous, goal: Vector, plan: HintPlan, tasks: Collection[Task]
    ) -> None:
        self._circuit, self._goal, self.plan, self._tasks = circuit, goal, plan, tasks
        colors = circuit.puzzle.colors
        self._hints = Hints(plan, colors)
        self._dice = Dice(len(goal), colors) if Task.DEAL in tasks else Dice(1, 2)
        order = data.StructLayout({"task": Task, "vertex": index_width(len(goal))})
        self.status_members = {  # the outputs that a `Console` has too
            "lamps": Out(len(circuit.lamps)),
            "won": Out(1, init=np.array_equal(circuit.start, goal)),
            "moves": Out(MOVES_WIDTH),
            "hint": Out(index_width(len(goal))),
            "hint_valid": Out(1),
            "solvable": Out(1, init=plan.solution is not None),
        }
        super().__init__(
            {
                "tasks": In(stream.Signature(order)),
                **self.status_members,
                "scrambled": Out(1),
                "next_vertex": Out(index_width(len(goal))),
                "given": In(range(colors)),
                "fewest": Out(len(self._hints.weight)),
                "seed": self._dice.signature.members["seed"],
            }
        )

    def elaborate(self, platform: Any) -> Module:
        m, count, colors = Module(), len(self._goal), self._circuit.puzzle.colors
        m.submodules.circuit = circuit = self._circuit
        m.submodules.dice = dice = self._dice
        m.submodules.hints = hints = self._hints
        wiring.connect(m, wiring.flipped(self.seed), dice.seed)
        goal = pack(self._goal, lamp_width(circuit.puzzle))
        at_goal = _shows(m, circuit.lamps, goal)

        # The task in hand, as a flag for each. The flag of one that is never given stays low.
        doing = {task: Signal(name=f"doing_{task.name.lower()}") for task in Task}
        dealing = doing[Task.DEAL] | doing[Task.SOLVE] | doing[Task.SCRAMBLE] | doing[Task.SET_UP]
        target = Signal.like(self.hint)  # the vertex that the task is about
        vertex = self.next_vertex  # the one that the sweep comes to next
        at_target = Signal()  # those two are the same
        swept_all = Signal()
        turn = Signal()  # the sweep has just come to a vertex
        presses_left = Signal(range(colors))  # at that vertex

        # The presses that lead back to the deal. Dealing clears them as it goes.
        owed = PressRing(np.zeros(count, np.int64), colors, name="owed")
        owed.drive(
            m, turn=turn, entering=Mux(dealing, 0, owed.head), press=circuit.press_valid & ~dealing
        )
        # To take a press back is to make `colors` - 1 more.
        scrambles = doing[Task.SCRAMBLE] & at_target & (hints.needed != colors - 1)
        presses_wanted = (
            Mux(doing[Task.PRESS] & at_target, 1, 0)
            | Mux(doing[Task.UNDO] & at_target | scrambles, colors - 1, 0)
            | Mux(doing[Task.RESTART], owed.head, 0)
            | Mux(doing[Task.DEAL], dice.digits.payload, 0)
            | Mux(doing[Task.SOLVE], hints.needed, 0)
            | Mux(doing[Task.SET_UP], self.given, 0)
        )
        m.d.comb += [
            self.lamps.eq(circuit.lamps),
            self.hint.eq(hints.vertex),
            self.fewest.eq(hints.weight),
            self.scrambled.eq(turn & scrambles),
            circuit.state.eq(goal),
            hints.turn.eq(turn),
            hints.press.eq(circuit.press_valid & self.solvable),
        ]
        m.d.sync += at_target.eq(vertex == target)
        for strobe in turn, circuit.press_valid, circuit.load, hints.search:
            m.d.sync += strobe.eq(0)

        with m.FSM() as fsm:
            with m.State("IDLE"):
                self._take_task(m, doing, target)
                with m.If(self.tasks.valid):
                    m.next = "BEGIN"
            with m.State("BEGIN"):
                m.d.sync += [vertex.eq(0), swept_all.eq(0), self.hint_valid.eq(0)]
                if self.plan.solution is None:  # no presses lead to a solvable state: jump to one
                    with m.If(dealing & ~self.solvable):
                        m.d.sync += [circuit.load.eq(1), self.solvable.eq(1)]
                with m.If(doing[Task.HINT] | doing[Task.WEIGH]):
                    m.d.sync += hints.search.eq(1)
                    m.next = "SEARCH"
                with m.Else():
                    m.next = "PRESS"
            with m.State("SEARCH"):
                with m.If(hints.done):
                    m.d.sync += self.hint_valid.eq(self.solvable & ~self.won & ~doing[Task.WEIGH])
                    m.next = "IDLE"
            with m.State("NEXT_VERTEX"):
                m.d.sync += [presses_left.eq(presses_wanted), circuit.press.eq(vertex), turn.eq(1)]
                m.d.sync += [vertex.eq(vertex + 1), swept_all.eq(vertex == count - 1)]
                m.next = "PRESS"
            with m.State("PRESS"):
                with m.If(presses_left != 0):
                    m.d.sync += [presses_left.eq(presses_left - 1), circuit.press_valid.eq(1)]
                with m.Elif(swept_all):
                    m.next = "COMPARE_GROUPS"
                with m.Elif(dice.digits.valid):
                    m.next = "NEXT_VERTEX"
            with m.State("COMPARE_GROUPS"):  # these two wait for `at_goal`
                m.next = "COMPARE_ALL"
            with m.State("COMPARE_ALL"):
                m.next = "FINISH"
            with m.State("FINISH"):
                with m.If(doing[Task.DEAL] & at_goal):  # that is no puzzle, so deal again
                    m.next = "BEGIN"
                with m.Else():
                    m.d.sync += self.won.eq(at_goal)
                    m.next = "IDLE"

        m.d.comb += self.tasks.ready.eq(fsm.ongoing("IDLE"))
        # The dice roll on while the player thinks, and in a sweep give each digit to one vertex.
        m.d.comb += dice.digits.ready.eq(~fsm.ongoing("PRESS"))
        if Task.SCRAMBLE not in self._tasks:
            # A dealer may roll thousands of times. Only unstirred dice are sure not to repeat.
            m.d.comb += dice.stir.eq(fsm.ongoing("BEGIN"))
        self._count_moves(
            m,
            count=turn & at_target & (doing[Task.PRESS] | doing[Task.UNDO]),
            back=doing[Task.UNDO],
            clear=turn & (dealing | doing[Task.RESTART]),
        )
        return m

    def _take_task(self, m: Module, doing: dict[Task, Signal], target: Signal) -> None:
        """Copy the task that is on offer."""
        order = self.tasks.payload
        m.d.sync += [doing[task].eq(order.task == task) for task in Task if task in self._tasks]
        m.d.sync += target.eq(order.vertex)
        if Task.SCRAMBLE in self._tasks:
            with m.If(order.task == Task.SCRAMBLE):
                m.d.sync += target.eq(self._dice.register[: len(target)])

    def _count_moves(self, m: Module, *, count: Value, back: Value, clear: Value) -> None:
        """A clock later, count one move, or one `back`, unless that would carry or borrow."""
        step = Cat(1, back.replicate(MOVES_WIDTH))  # 1 or -1, in two's complement
        following = Signal(MOVES_WIDTH + 1)  # its top bit is the carry or borrow
        m.d.comb += following.eq(self.moves + step)
        at_limit = Signal()
        counting = Signal()
        clearing = Signal()
        m.d.sync += [at_limit.eq(following[-1]), counting.eq(count & ~at_limit), clearing.eq(clear)]
        with m.If(clearing):
            m.d.sync += self.moves.eq(0)
        with m.Elif(counting):
            m.d.sync += self.moves.eq(following)


def _shows(m: Module, lamps: Signal, state: int) -> Signal:
    """Whether the lamps showed this state two clocks ago: one for each group, and one for all."""
    groups = [
        lamps[low : low + _COMPARED_BITS] != (state >> low) % 2**_COMPARED_BITS
        for low in range(0, len(lamps), _COMPARED_BITS)
    ]
    wrong_groups = Signal(len(groups))
    at_goal = Signal()
    m.d.sync += [wrong_groups.eq(join(groups)), at_goal.eq(wrong_groups == 0)]
    return at_goal
