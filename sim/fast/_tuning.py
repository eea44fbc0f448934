"""Profile-guided recompilation: bits that are always busy are compiled again, into one loop.

Event-driven scheduling pays only for logic that is mostly still. In a long run, `Tuner` samples
which bits change at almost every cycle, and takes those out of the scheduler.
"""

import random

import numpy as np

from ..netlist._gates import Net
from ._instance import ProgramInstance
from ._program import Program, compile_equations

_SAMPLES = 256
_LONGEST_GAP = 4000  # cycles between samples
_GATES_A_WAKE = 120  # as many gates run in the time that it takes to wake a word
# Compiling a gate takes as long as waking this many words. A program is tuned once it has spent
# that on waking, and again each time that it has spent four times as much.
_WAKES_A_GATE = 2000


class Tuner:
    """Keeps the best `program` so far for some equations."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self._wakes = self._cycles = 0  # since it was last tuned
        self._patience = _WAKES_A_GATE * (1 + len(program.equations.logic.gates))

    def improves(self, running: ProgramInstance, cycles: int, wakes: int) -> bool:
        """Count a run of the program, and say whether there is now a better one."""
        self._wakes += wakes
        self._cycles += cycles
        if not cycles or self._wakes < self._patience:
            return False
        busy = _busy_bits(running, self._cycles)
        self._wakes, self._cycles, self._patience = 0, 0, 4 * self._patience
        if busy == self.program.busy:
            return False
        self.program = compile_equations(self.program.equations, busy)
        return True


def _busy_bits(running: ProgramInstance, cycles: int) -> frozenset[Net]:
    """The busy bits, judged by running a copy on, with its inputs still, for at most `cycles`."""
    program = running.program
    copy = ProgramInstance(program, running.high())
    gaps = random.Random(0)  # even gaps could fall in step with a counter
    changes = []
    for _ in range(_SAMPLES):
        copy.run(gaps.randint(0, min(_LONGEST_GAP, cycles // _SAMPLES)))
        before = copy.snapshot()
        copy.run(1)
        changes.append(before ^ copy.snapshot())
    by_word = np.transpose(changes)
    state = program.addresses["STATE"]
    changed = {
        net: (by_word[(address - state) // 8] >> np.uint64(place)) % 2 == 1
        for net, (address, place) in program.places.items()
    }
    moving = {net for net, samples in changed.items() if samples.any()}

    busy = set()
    for bit, following in program.equations.clocked.items():
        cone = program.equations.logic.cone([following])
        if woken := [changed[net] for net in cone & moving]:
            share = np.any(woken, axis=0).mean()
            if share * (_GATES_A_WAKE + len(cone)) > len(cone):
                busy.add(bit)
    return frozenset(busy)
