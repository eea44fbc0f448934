"""A running toy as its parts see it: levels on wires, and time in seconds."""

import heapq
import itertools
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from random import Random
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...boards import Wire
from ...boards._internal import FittedPart
from ...model._internal import report
from ..fast._program import compile_netlist
from ..fast._simulator import FastSimulator
from ..netlist._gates import Netlist
from ._device import Violation, blaming

Trace: TypeAlias = list[tuple[float, ...]]  # (seconds, *levels), at its start and at each change


class Lead(NamedTuple):
    """A wire from one terminal of a part, with the toy's ports for it.

    With `o` and no `oe` it is always driven. One that is `pulled_up` is high while it floats.
    """

    wire: Wire
    i: str | None
    o: str | None
    oe: str | None
    pulled_up: bool


def _outputs(leads: Iterable[Lead]) -> list[str]:
    return [name for lead in leads for name in (lead.o, lead.oe) if name]


class Bench:
    """A netlist with a lead for each terminal, and its other inputs tied. `random` bounces keys."""

    def __init__(
        self,
        netlist: Netlist,
        clock_hz: float,
        leads: list[Lead],
        tie: dict[str, int],
        seed: int,
    ) -> None:
        self.machine = FastSimulator(compile_netlist(netlist, tie=tie, outputs=_outputs(leads)))
        self.clock_hz = clock_hz
        self._leads = {(lead.wire.part, lead.wire.signal): lead for lead in leads}
        self.random = Random(seed)
        self._watched: list[str] = []
        self._reactions: list[Callable[[], None]] = []
        self._alarms: list[tuple[int, int, Callable[[], None]]] = []  # a heap, by cycle
        self._alarm_numbers = itertools.count()

    @property
    def now(self) -> float:
        """Seconds since power-up."""
        return self.machine.cycle / self.clock_hz

    def leads(self, fitted: FittedPart) -> list[Lead]:
        """A part's leads, in the order of its terminals."""
        return [self._leads[fitted.name, terminal.signal] for terminal in fitted.terminals]

    def level(self, lead: Lead) -> int | None:
        """What the toy drives a lead to, or None while it lets it float."""
        if lead.o is None or (lead.oe is not None and not self.machine.get(lead.oe)):
            return None
        return self.machine.get(lead.o)

    def drive(self, lead: Lead, level: int | None) -> None:
        """Drive a lead from the part's side, or with None let it float."""
        if level is None and not lead.pulled_up:
            raise Violation(f"{lead.wire.signal} floats: its pin has no pull-up", lead.wire.part)
        if lead.i is not None:
            self.machine.set(lead.i, 1 if level is None else level)

    def react(self, leads: Sequence[Lead], reaction: Callable[[], None]) -> None:
        """From now on call `reaction` whenever the toy has changed one of these leads."""
        names = _outputs(leads)
        before: list[int] | None = None

        def if_changed() -> None:
            nonlocal before
            if (values := [self.machine.get(name) for name in names]) != before:
                before = values
                with blaming(leads[0].wire.part):
                    reaction()

        self._watched += names
        self._reactions.append(if_changed)
        if_changed()

    def after(self, seconds: float, alarm: Callable[[], None]) -> None:
        """Call `alarm` once so much time has passed."""
        due = self.machine.cycle + self.cycles_in(seconds)
        heapq.heappush(self._alarms, (due, next(self._alarm_numbers), alarm))

    def cycles_in(self, seconds: float) -> int:
        """The nearest number of clock cycles."""
        return max(0, round(seconds * self.clock_hz))

    def wait(self, seconds: float) -> None:
        """Let time pass."""
        self._pass(self.cycles_in(seconds), partial(self.machine.run, until=self._watched))

    def sample(self, leads: Sequence[Lead], cycles: int) -> list[NDArray[np.uint64]]:
        """Let cycles pass, and give each lead's level after each. The toy must drive them all."""
        names = [lead.o for lead in leads if lead.o]
        pieces: list[dict[str, NDArray[np.uint64]]] = []

        def run(most: int) -> None:
            pieces.append(self.machine.sample(names, most, until=self._watched))

        self._pass(cycles, run)
        return [np.concatenate([piece[name] for piece in pieces]) for name in names]

    def trace(self, leads: Sequence[Lead], seconds: float) -> Trace:
        """Let time pass, and give the leads' levels at each change, and once more at the end."""
        first = self.machine.cycle + 1
        levels = self.sample(leads, self.cycles_in(seconds))
        changes = [np.flatnonzero(np.diff(each)) + 1 for each in levels]
        moments = np.unique(np.concatenate([[0, len(levels[0]) - 1], *changes]))
        columns = [(first + moments) / self.clock_hz, *(each[moments] for each in levels)]
        return list(zip(*(column.tolist() for column in columns), strict=True))

    def _pass(self, cycles: int, run: Callable[[int], object]) -> None:
        """`run` stops early when a lead that a part reacts to changes."""
        machine, alarms = self.machine, self._alarms
        end = machine.cycle + cycles
        while machine.cycle < end:
            run(min(end, alarms[0][0] if alarms else end) - machine.cycle)
            for reaction in self._reactions:
                reaction()
            while alarms and alarms[0][0] <= machine.cycle:
                heapq.heappop(alarms)[2]()
        report("Simulating the toy, in clock cycles", machine.cycle)


class Recorder:
    """Keeps every change of some leads that the toy always drives, for a part with a memory."""

    def __init__(self, bench: Bench, leads: Sequence[Lead]) -> None:
        self._bench, self._names = bench, [lead.o for lead in leads if lead.o]
        self._levels = [bench.machine.get(name) for name in self._names]
        self._unread: Trace = [(bench.now, *self._levels)]
        for name in self._names:
            bench.machine.record(name)

    def read(self) -> Trace:
        """The changes since this was last asked. The first answer begins with the first levels."""
        changes: list[tuple[int, int, int]] = []
        for place, name in enumerate(self._names):
            cycles, values = self._bench.machine.changes(name)
            changes += zip(cycles.tolist(), itertools.repeat(place), values.tolist())
        trace, self._unread = self._unread, []
        for cycle, together in itertools.groupby(sorted(changes), lambda change: change[0]):
            for _, place, value in together:
                self._levels[place] = value
            trace.append((cycle / self._bench.clock_hz, *self._levels))
        return trace
