"""The judge of a run: it feeds the scoreboard, and gives a verdict on each part of the plan."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias

from ...model._internal import report
from .._report import Case, Step
from ..contracts._contracts import contract_of
from ..contracts._controls import Frame, Move, Outputs, PlanPart
from ..contracts._scoreboard import Failure
from ..contracts._specification import Specification
from ..simulators._simulation import Stopped, with_model
from ._stimuli import frames_of, played

_REMEMBERED_MOVES = 128


Run: TypeAlias = Callable[[Iterable[Frame]], Iterator[Outputs]]  # a simulation from power-up


class Judge:
    """Compares a run's outputs with the model's.

    It goes on after a mismatch, from the lamps that the design then shows, so that one fault does
    not fail every later part.

    Attributes:
        failure, fault: The first mismatch, or else why the run ended early.
        is_hung: Whether it ended because the simulation hung.
        step_count, press_count, frame_count, last_moves: What was done, up to that point.
        recording: With `records`, the frames up to that point, each with the model's signals.
    """

    def __init__(self, spec: Specification, *, records: bool = False) -> None:
        self._spec, self._records = spec, records
        self.recording: list[Frame] = []
        self.scoreboard = contract_of(spec).scoreboard(spec)
        self.failure: Failure | None = None
        self.fault: str | None = None
        self.step_count = self.press_count = self.frame_count = 0
        self.last_moves: deque[Move] = deque(maxlen=_REMEMBERED_MOVES)
        self.saw_win = self.is_hung = False
        self._checked: set[PlanPart] = set()
        self._failed: dict[PlanPart, str] = {}
        self._is_lost = False  # the design shows no state, so there is none to go on from

    @property
    def passed(self) -> bool:
        """Whether nothing has been found wrong."""
        return not (self.failure or self.fault)

    def run(self, moves: Callable[[], Iterable[Move]], run: Run, presses: int = 0) -> "Judge":
        """Simulate these moves, which make so many presses, and judge each frame."""
        outputs = run(frames_of(self._spec, moves()))
        for move, frames in played(self._spec, moves()):
            report("Simulating", self.scoreboard.press_count, presses)
            if not self.failure:
                self.last_moves.append(move)
            for frame in frames:
                try:
                    shown = next(outputs)
                except Stopped as reason:
                    self.fail(move.part, f"{self.scoreboard.next_step(frame)}:\n  {reason}")
                    self.is_hung = reason.is_hang
                    return self
                self._judge(move.part, frame, shown)
        return self

    def fail(self, part: PlanPart, fault: str) -> None:
        """Record a fault that is no mismatch."""
        self._failed.setdefault(part, fault)
        if not self.failure:
            self.fault = fault

    def accept(self, part: PlanPart) -> None:
        """Record that a part was checked outside the run."""
        self._checked.add(part)

    def cases(self, moves: Iterable[Move]) -> tuple[Case, ...]:
        """The verdict on each part to which one of these moves belongs."""
        parts = {move.part for move in moves} | self._failed.keys()
        if "won" in self._spec.outputs:
            parts.add(PlanPart.WIN)
        if "moves" in self._spec.outputs:
            parts.add(PlanPart.MOVES)
        parts |= self._checked & {PlanPart.DEAL}
        return tuple(self._case(part) for part in PlanPart if part in parts)

    def _case(self, part: PlanPart) -> Case:
        if part in self._failed:
            return Case(part.value, "failed", self._failed[part])
        if part in self._checked and (part is not PlanPart.WIN or self.saw_win):
            return Case(part.value, "passed")
        return Case(part.value, "skipped", "the design never came to this part")

    def _judge(self, part: PlanPart, frame: Frame, outputs: Outputs) -> None:
        scoreboard = self.scoreboard
        is_right = scoreboard.observe(frame, outputs)
        if not self.failure:
            self.step_count, self.press_count = scoreboard.step_count, scoreboard.press_count
            self.frame_count += 1
            if self._records:
                self.recording.append(with_model(frame, scoreboard))
        if scoreboard.is_due and outputs["lamps"] == scoreboard.expected:
            self._checked |= {part, PlanPart.MOVES}
            self._is_lost = False
            self.saw_win |= scoreboard.is_won
            if not is_right and (wrong := scoreboard.wrong_output()):
                part = wrong[0]  # whatever the move was
        if is_right:
            return
        if part not in self._failed and not self._is_lost:
            failure = scoreboard.failure()
            self._failed[part] = str(failure)
            self.failure = self.failure or failure
        if scoreboard.is_due:
            self._is_lost = not scoreboard.accept_lamps()


def trace_of(
    spec: Specification, frames: Iterable[tuple[Frame, Outputs]]
) -> tuple[tuple[Step, ...], Failure | None]:
    """The steps up to the first mismatch, and that mismatch. A held command is one step."""
    scoreboard = contract_of(spec).scoreboard(spec)
    steps: list[Step] = []
    for frame, outputs in frames:
        if not scoreboard.observe(frame, outputs):
            return (*steps, scoreboard.step()), scoreboard.failure()
        if scoreboard.is_due and not (steps and steps[-1].step == scoreboard.step_count):
            steps.append(scoreboard.step())
    return tuple(steps), None
