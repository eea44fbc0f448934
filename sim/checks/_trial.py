"""A trial of a design: the plan and the directed tests in one simulator, and the verdict on them.

A tool's fault must never become the design's. So a trial stands only if its simulator can be
believed: one that hangs, or runs a netlist in place of the source, gets a second opinion.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from ...model import InputError
from ...model._internal import printable, report, write_file
from .._report import Diagnosis, Report, Step
from ..contracts._controls import Move, PlanPart
from ..designs._design import Design
from ..designs._vhdl import VhdlSource
from ..designs._vhdl_text import means_more_than_its_netlist
from ..designs._yosys import Flawed
from ..simulators._simulation import Simulation, Stopped
from ..simulators._simulator_table import simulation_class, simulations
from ._diagnosis import helpful_setting, shrink, unset_registers
from ._judge import Judge
from ._probes import check_deals, first_state, held_button_note
from ._stimuli import Plan

_NAMED_BUTTONS = 100
_CRAWLING_CYCLES = 100_000  # a press that takes longer, takes seconds in an event-driven simulator
_BOUNCES_COUNT = "each bounce of a button counts as a press: it needs a debouncer"
_GHDL_FAULT = "GHDL 2.0 does not update a (row, column) array from a nested aggregate of signals"
_GHDL_ADVICE = "assign each element by itself"


class Trial:
    """One simulator's run of the plan. `notes` say why this simulator's word is taken."""

    def __init__(self, simulation: Simulation, presses: int | None, seed: int) -> None:
        self.simulation, self._design, self._presses = simulation, simulation.design, presses
        self.notes: list[str] = []
        spec, run = self._design.spec, simulation.run
        crawls = simulation.is_event_driven and spec.press_cycles > _CRAWLING_CYCLES
        self._is_cut_short = crawls and presses is None
        presses = len(spec.puzzle) if self._is_cut_short else presses
        start, long_game = first_state(spec, run), not self._design.is_trusted
        self.plan = Plan(spec, start, presses=presses, seed=seed, long_game=long_game)
        self.judge = Judge(spec, records=simulation.records_waves)
        self.judge.run(self.plan.moves, run, self.plan.press_count)
        if self.judge.passed:
            check_deals(spec, run, self.judge)

    def again(self, simulation: Simulation) -> "Trial":
        """The same plan in another simulator."""
        return Trial(simulation, self._presses, self.plan.seed)

    @cached_property
    def short_way(self) -> tuple[list[Move], tuple[Step, ...]]:
        """The shrunk moves to the first mismatch, and their trace. Both may be empty."""
        return shrink(self.plan, self.judge, self.simulation.run)

    @property
    def has_unknown_lamps(self) -> bool:
        """Whether the first mismatch is an X or a Z."""
        failure = self.judge.failure
        return failure is not None and not set(failure.mismatch.actual).isdisjoint("xz")

    def verdict(self) -> Report:
        """The report, with all that further runs can add to it."""
        design, judge, failure = self._design, self.judge, self.judge.failure
        stale_lists, notes = design.elaboration.stale_lists, [*design.notes, *self.notes]
        if judge.passed and stale_lists and not self.simulation.is_event_driven:
            differ = "so a simulation of the source and a chip would differ"
            judge.fail(PlanPart.WIRING, f"{stale_lists[0]}, {differ}")
        else:
            notes += stale_lists
        if judge.passed and (note := held_button_note(design.spec, self.simulation.run)):
            notes.append(note)
        if judge.passed and "won" in design.spec.outputs and not judge.saw_win:
            notes.append("the plan never reached the goal, so won was checked only while it is 0")
        diagnosis = self._deepened(failure.diagnosis, notes) if failure else None
        return Report(
            subject=design.subject,
            checker=self.simulation.title,
            seed=self.plan.seed,
            step_count=judge.step_count,
            press_count=judge.press_count,
            mismatch=failure.mismatch if failure else None,
            diagnosis=diagnosis,
            fault=judge.fault,
            trace=self.short_way[1],
            cases=judge.cases(self.plan.moves()),
            notes=tuple(notes),
            unchecked_parts=(*self._unplayed(), *design.unchecked),
        )

    def record(self, vcd: str | os.PathLike[str]) -> None:
        """Run the frames again into a waveform, now that the model's signals can be inputs too."""
        frames, waveform = self.judge.recording, self.simulation.waveform
        with suppress(Stopped):
            for done, _ in enumerate(self.simulation.run(frames, record=True)):
                report("Recording the waveform", done, len(frames))
        if waveform.exists():
            write_file(vcd, waveform.read_bytes())

    def _deepened(self, diagnosis: Diagnosis, notes: list[str]) -> Diagnosis:
        """The diagnosis with its root cause, where further runs show one. It adds to `notes`."""
        plan, judge, cause = self.plan, self.judge, diagnosis.cause
        if self.has_unknown_lamps:
            suspects = ", ".join(self._design.elaboration.suspects)
            root = suspects or unset_registers(plan, judge, self.simulation)
            cause = f"{cause}: {root}" if root else cause
        elif setting := helpful_setting(plan, judge, self.simulation.run):
            key, note = setting
            notes.append(note)
            cause = _BOUNCES_COUNT if key == "bounce" else cause
        if not self.short_way[1]:
            notes.append("no shorter run gives this mismatch: --vcd shows the whole way to it")
        return replace(diagnosis, cause=cause)

    def _unplayed(self) -> list[str]:
        if self._is_cut_short:
            return [f"whole games, since {self.simulation.title} takes seconds over each press"]
        vertices, pressed = self._design.spec.puzzle.vertices, self.judge.scoreboard.pressed
        names = [printable(name) for button, name in enumerate(vertices) if button not in pressed]
        if not names or self.judge.fault:
            return []
        listed = ", ".join(names[:_NAMED_BUTTONS]) + ", ..." * (len(names) > _NAMED_BUTTONS)
        return [f"{len(names):,} of {len(vertices):,} buttons were never pressed ({listed})"]


def best_trial(
    design: Design, simulator: str | None, *, presses: int | None, seed: int, records: bool
) -> Trial:
    """The trial in `simulator`, or else in the first that can read and run the design."""
    others = simulations(design, simulator, records_waves=records)
    trial = Trial(next(others), presses, seed)
    source = design.source
    if isinstance(source, VhdlSource):
        if design.elaboration.misleads_ghdl:
            return _without_ghdl(trial, others, source)
        return trial if trial.simulation.tool == "ghdl" else _confirmed(trial)
    if simulator is None and trial.judge.is_hung:
        try:
            second = trial.again(next(others))
        except (InputError, StopIteration) as error:
            if isinstance(error, Flawed):  # the design itself never settles
                trial.notes.append(str(error))
                return trial
            trial.simulation.patience = 1
            return trial.again(trial.simulation)
        second.notes.append(f"{trial.simulation.title} hangs on this design, so another ran it")
        return second
    if not simulator and source and source.is_system_verilog and trial.has_unknown_lamps:
        return trial if design.elaboration.stale_lists else _without_unknowns(trial)
    return trial


def _confirmed(trial: Trial) -> Trial:
    """A trial of GHDL's netlist if the VHDL itself does the same, and otherwise one of the VHDL."""
    design, judge = trial.simulation.design, trial.judge
    ghdl = simulation_class("ghdl")(design, records_waves=trial.simulation.records_waves)
    if design.spec.is_slow and (judge.passed or trial.short_way[0]):
        controls = trial.plan.controls
        moves = trial.short_way[0] or [controls.beginning(), controls.pressing(0)]
        if Judge(design.spec).run(lambda: moves, ghdl.run).passed == judge.passed:
            what = "one press" if judge.passed else "the short way"
            trial.notes.append(f"for speed, GHDL's netlist ran: the VHDL itself confirmed {what}")
            return trial
    if design.spec.is_slow and judge.fault:  # a fault of the deals
        return trial
    second = trial.again(ghdl)
    if second.judge.passed == judge.passed:
        return trial
    second.notes.append("GHDL's netlist does not do what the VHDL does, so the VHDL itself ran")
    return second


def _without_ghdl(trial: Trial, others: Iterator[Simulation], source: VhdlSource) -> Trial:
    """A mismatch in GHDL may be GHDL's own, so the netlist judges it, as far as a netlist can."""
    if trial.simulation.tool == "ghdl":
        if not trial.judge.failure:
            return trial
        try:
            trial = trial.again(next(others))
        except (InputError, StopIteration) as error:
            refusal = f"{_GHDL_FAULT}, so its mismatch is no verdict: {_GHDL_ADVICE}\n{error}"
            raise InputError(refusal.strip()) from None
        trial.notes.append(f"{_GHDL_FAULT}, so its netlist ran")
    if trial.judge.passed and means_more_than_its_netlist(source.text):
        raise InputError(
            f"{_GHDL_FAULT}, and a netlist lacks the design's delays or hidden code: {_GHDL_ADVICE}"
        )
    return trial


def _without_unknowns(trial: Trial) -> Trial:
    """Icarus 11 makes an X of some right SystemVerilog. An X is harmless if 0 and 1 both pass."""
    design, records = trial.simulation.design, trial.simulation.records_waves
    fast = simulation_class("fast")
    for flips_x in False, True:
        try:
            second = trial.again(fast(design, records_waves=records, flips_x=flips_x))
        except InputError:
            return trial
        if not second.judge.passed:
            return trial
    second.notes.append("Icarus shows an X, but every unknown bit may be 0 or 1 for this to pass")
    return second
