"""The fast simulator's interface: set inputs, run cycles, and read, record or sample outputs.

It moves the state to another program whenever tuning or slicing offers a quicker one.
"""

from collections.abc import Collection, Iterable, Sequence, Set
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..netlist._gates import Net
from ._instance import LOG, LONGEST_RUN, STOP, ProgramInstance
from ._program import Program
from ._slicing import ProgramSlice
from ._tuning import Tuner
from ._words import WORD_BITS


class Changes(NamedTuple):
    """An output took `values[i]` when `cycles[i]` cycles had been run."""

    cycles: NDArray[np.int64]
    values: NDArray[np.uint64]


class FastSimulator:
    """A program from power-up on, with every input at 0 until it is set.

    A cycle is a rise and a fall of the main clock. Inputs act as soon as they are set, though
    those set with no `get` or `run` between them act together, and the first are as at power-up.
    In a long run the program is compiled again to suit what is busy, which changes only speed.
    """

    def __init__(self, program: Program) -> None:
        self.program = program
        self._instance = ProgramInstance(program)
        self._powered = self._settled = False
        self._recorded: dict[str, list[NDArray[np.uint64]]] = {}
        self._until: Collection[str] = ()
        self._new_inputs: dict[str, int] = {}
        self._neglected: frozenset[str] = frozenset()
        self._slice: ProgramSlice | None = None  # made when it is first needed
        self._whole = Tuner(program)
        self._tuner = self._whole  # of the program that is running: the whole, or else the slice

    @property
    def cycle(self) -> int:
        """How many cycles have been run."""
        return self._instance.cycle

    def set(self, name: str, value: int) -> None:
        """Drive an input."""
        if not 0 <= value < 1 << (width := self.program.inputs[name].width):
            raise ValueError(f"{value} does not fit the {width} bits of {name}")
        self._new_inputs[name], self._settled = value, False

    def get(self, name: str) -> int:
        """An output's value."""
        if name in self._neglected:
            self._attend_to([name])
        self._settle()
        return self._instance.read(name)

    def run(self, cycles: int, *, until: Collection[str] = ()) -> int:
        """Run for `cycles`, or `until` one of these outputs changes. Returns the cycles run.

        That is 0 if an input which was just set changes one of them at once.
        """
        self._attend_to(until)
        return self._run(cycles, until)

    def neglect(self, names: Iterable[str]) -> None:
        """Skip the logic of these outputs while they are not read. They are still exact."""
        if self._tuner is not self._whole:
            self._attend_to(self._neglected)
        self._neglected |= set(names)
        self._slice = None

    def record(self, name: str) -> None:
        """From now on keep every change of an output of up to 64 bits, for `changes`."""
        if self.program.outputs[name].width > WORD_BITS:
            raise ValueError(f"{name} is too wide to record: the most is {WORD_BITS} bits")
        self.get(name)
        self._recorded.setdefault(name, [])
        self._instance.watch(name, LOG, True)

    def changes(self, name: str) -> Changes:
        """The changes of a recorded output since this was last asked."""
        self._settle()
        self._collect()
        rows = np.concatenate([np.empty((0, 2), np.uint64), *self._recorded[name]])
        self._recorded[name] = []
        return Changes(rows[:, 0].astype(np.int64), rows[:, 1])

    def sample(
        self, names: Sequence[str], cycles: int, *, until: Collection[str] = ()
    ) -> dict[str, NDArray[np.uint64]]:
        """Like `run`, but return these outputs as they were after each cycle."""
        self._attend_to(names, until)
        if not self._settled:
            self._run(0, until)
            cycles = 0 if self._instance.arrived else cycles
        before = {name: self.get(name) for name in names}
        self._collect()
        earlier = {name: self._recorded.pop(name) for name in before if name in self._recorded}
        for name in before:
            self.record(name)
        first = self.cycle + 1
        self._run(cycles, until)
        self._collect()
        samples = {}
        for name, value in before.items():
            rows = self._recorded[name]
            when, values = self.changes(name)
            lengths = np.diff(np.concatenate([[first], when, [self.cycle + 1]]))
            samples[name] = np.repeat(np.concatenate([[np.uint64(value)], values]), lengths)
            if name in earlier:
                self._recorded[name] = earlier[name] + rows
            else:
                del self._recorded[name]
                self._instance.watch(name, LOG, False)
        return samples

    def _run(self, cycles: int, until: Collection[str]) -> int:
        if cycles < 0:
            raise ValueError(f"time runs forwards only, not for {cycles} cycles")
        if (until := tuple(until)) != self._until:
            self._stop_at(until)
        left = cycles
        while True:
            instance = self._instance
            left -= self._advance(min(left, LONGEST_RUN))
            if not left or instance.arrived:
                return cycles - left

    def _settle(self) -> None:
        if not self._settled:
            self._advance(0)

    def _advance(self, cycles: int) -> int:
        """One call of the program, which may stop early. Returns the cycles run."""
        instance, inputs = self._instance, self._new_inputs
        for name, value in inputs.items():
            instance.write(name, value)
        self._new_inputs, self._settled, self._powered = {}, True, True
        effort = instance.effort
        ran = instance.run(cycles)
        if self._slice and self._tuner is not self._whole:
            self._slice.note(instance, instance.cycle - ran, inputs)
        if instance.log_is_full:
            self._collect()
        if self._tuner.improves(instance, ran, instance.effort - effort):
            self._change_to(self._tuner, instance.high())
        return ran

    def _attend_to(self, *wanted: Iterable[str]) -> None:
        """Run the whole program if one of these outputs is neglected, and otherwise its slice."""
        if not self._powered:  # what the outputs are at power-up is no change to stop at
            self._advance(0)
        if not self._neglected:
            return
        if any(not self._neglected.isdisjoint(names) for names in (self._recorded, *wanted)):
            if self._slice and self._tuner is not self._whole:
                self._change_to(self._whole, self._slice.catch_up(self.cycle))
        elif self._tuner is self._whole:
            self._stop_at(())
            self._slice = self._slice or ProgramSlice(self._instance, self._neglected)
            self._slice.leave(self._instance)
            self._change_to(self._slice.tuner, self._instance.high())

    def _change_to(self, tuner: Tuner, high: Set[Net]) -> None:
        """Go on with another program, from the same state."""
        self._collect()
        self._tuner = tuner
        self._instance = instance = ProgramInstance(tuner.program, high, self.cycle)
        for name in self._recorded:
            instance.watch(name, LOG, True)
        for name in self._until:
            instance.watch(name, STOP, True)

    def _stop_at(self, until: Collection[str]) -> None:
        for name in self._until:
            self._instance.watch(name, STOP, False)
        self._until = until
        for name in until:
            self._instance.watch(name, STOP, True)

    def _collect(self) -> None:
        logs = self._instance.take_log(list(self._recorded))
        for rows, log in zip(self._recorded.values(), logs, strict=True):
            if len(log):
                rows.append(log)
