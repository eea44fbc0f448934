"""Program slicing, with checkpoints and three-valued replay.

The logic that only some outputs need is left out, and caught up exactly when they are read.
A video pipeline forgets: its state follows from a few counters and the last lines' worth of the
rest of the design. So only those counters must run all the time. To catch up, the recent past is
run again with the other bits marked unknown, in three-valued logic. If none is unknown by the
present, their values are proved. Otherwise it starts from further back, and in the end from when
everything last ran.
"""

from collections.abc import Mapping, Set
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..netlist._gates import LOW, Net, reach, upright
from ._equations import Equations
from ._instance import ProgramInstance
from ._program import Program, compile_equations
from ._tuning import Tuner

_POWER_UP_CYCLES = 2**15  # by then a reset has ended, during which everything forgets
_LONGEST_MEMORY = 2**13  # cycles. A bit that is still unknown after so many runs all the time.
_TRIALS = 2  # a lone trial might span the one moment of a frame at which a counter is cleared
_FIRST_REPLAY, _REPLAY_GROWTH = 2**11, 4
_CHECKPOINT_CYCLES = 2**17


class _Checkpoint(NamedTuple):
    cycle: int
    entries: int  # of the journal, before it
    program: Program
    snapshot: NDArray[np.uint64]

    def restored(self) -> ProgramInstance:
        return ProgramInstance(self.program, self.program.bits_in(self.snapshot), self.cycle)


class ProgramSlice:
    """`tuner` has the `running` program less the `neglected` outputs and most of their logic."""

    def __init__(self, running: ProgramInstance, neglected: Set[str]) -> None:
        equations = running.program.equations
        logic, following = equations.logic, equations.clocked | equations.settling
        self._reads = {bit: logic.cone([net]) & following.keys() for bit, net in following.items()}
        outputs = {name: nets for name, nets in equations.outputs.items() if name not in neglected}
        wanted = logic.cone(net for nets in outputs.values() for net in nets) & following.keys()
        self._skipped = following.keys() - reach([*wanted, *equations.settling], self._reads)

        three_valued, self._unknown = _with_unknowns(equations, self._skipped)
        self._three_valued = compile_equations(three_valued)
        probe = ProgramInstance(running.program, running.high())
        for _ in range(_TRIALS):
            probe.run(_POWER_UP_CYCLES)
            while counters := self._never_forgetting(probe.high()):
                self._skipped -= reach(counters, self._reads)

        clocked = {bit: net for bit, net in equations.clocked.items() if bit not in self._skipped}
        self.tuner = Tuner(compile_equations(replace(equations, clocked=clocked, outputs=outputs)))
        self._journal: list[tuple[int, Mapping[str, int]]] = []  # inputs, and when they were set
        self._checkpoints: list[_Checkpoint] = []

    def leave(self, whole: ProgramInstance) -> None:
        """Note the last moment at which everything ran."""
        self._journal, self._checkpoints = [], []
        self._keep(whole)

    def note(self, sliced: ProgramInstance, cycle: int, inputs: Mapping[str, int]) -> None:
        """Note a run of the slice, which began at `cycle` with these `inputs` newly set."""
        if inputs:
            self._journal.append((cycle, inputs))
        if sliced.cycle - self._checkpoints[-1].cycle >= _CHECKPOINT_CYCLES:
            self._keep(sliced)

    def catch_up(self, now: int) -> set[Net]:
        """The bits that would be high by now, had everything run."""
        first, cycles = self._checkpoints[0], _FIRST_REPLAY
        while now - cycles > first.cycle:
            then = now - cycles
            checkpoint = next(each for each in reversed(self._checkpoints) if each.cycle <= then)
            past = checkpoint.restored()
            entries = self._replay(past, checkpoint.entries, then)
            doubting = self._doubting(past.high(), then)
            self._replay(doubting, entries, now)
            if (high := doubting.high()).isdisjoint(self._unknown.values()):
                return high
            cycles *= _REPLAY_GROWTH
        whole = first.restored()
        self._replay(whole, 0, now)
        return whole.high()

    def _keep(self, now: ProgramInstance) -> None:
        checkpoint = _Checkpoint(now.cycle, len(self._journal), now.program, now.snapshot())
        self._checkpoints.append(checkpoint)

    def _replay(self, instance: ProgramInstance, entries: int, end: int) -> int:
        """Run to the cycle `end`, from after so many `entries`. Returns how many it is after."""
        for cycle, inputs in self._journal[entries:]:
            if cycle > end:
                break
            instance.run_to(cycle)
            for name, value in inputs.items():
                instance.write(name, value)
            instance.run(0)
            entries += 1
        instance.run_to(end)
        return entries

    def _doubting(self, high: Set[Net], cycle: int) -> ProgramInstance:
        unknown = {self._unknown[bit] for bit in self._skipped}
        return ProgramInstance(self._three_valued, high | unknown, cycle)

    def _never_forgetting(self, high: Set[Net]) -> set[Net]:
        """The loops of skipped bits that stay unknown, with no unknown bit elsewhere to blame."""
        import networkx  # slow to load

        trial = self._doubting(high, 0)
        trial.run(_LONGEST_MEMORY)
        after = trial.high()
        unknown = {bit for bit in self._skipped if self._unknown[bit] in after}
        flow = networkx.DiGraph(
            (source, bit) for bit in self._skipped for source in self._reads[bit] & self._skipped
        )
        loops = networkx.condensation(flow)
        counters: set[Net] = set()
        tainted: set[int] = set()
        for loop in networkx.topological_sort(loops):
            bits = loops.nodes[loop]["members"]
            if tainted.intersection(loops.predecessors(loop)):
                tainted.add(loop)
            elif any(self._reads[bit] & bits for bit in bits & unknown):
                tainted.add(loop)
                counters |= bits & unknown
        return counters


def _with_unknowns(equations: Equations, bits: Set[Net]) -> tuple[Equations, dict[Net, Net]]:
    """The equations with one more bit for each of these, which is high while that is unknown."""
    logic = equations.logic
    marks = {bit: logic.new_net() for bit in sorted(bits)}
    doubts = dict(marks)

    def doubt(net: Net) -> Net:
        return doubts.get(upright(net), LOW)

    for net in sorted(logic.cone(equations.clocked[bit] for bit in bits) & logic.gates.keys()):
        select, high, low = logic.gates[net]
        may_differ = logic.either(logic.either(doubt(high), doubt(low)), logic.differ(high, low))
        chosen = logic.mux(select, doubt(high), doubt(low))
        doubts[net] = logic.mux(doubt(select), may_differ, chosen)
    following = {mark: doubt(equations.clocked[bit]) for bit, mark in marks.items()}
    return replace(equations, clocked=equations.clocked | following, outputs={}), marks
