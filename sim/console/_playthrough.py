"""What the checks of a console and of a duel share: numbered steps, up to the first fault."""

from collections.abc import Callable, Iterable, Sized

from ...model._internal import report
from .._report import Mismatch, Report

_CONTROLS_ADVICE = "\nThe board's own controls were used meanwhile: leave them alone."


class Disagreement(Exception):
    """The hardware and the model differ. The argument is a Mismatch, or else a sentence."""


class Playthrough:
    """A game that is played on hardware and on the model. `_task` names it in the progress."""

    _task: str

    def __init__(self, seed: int) -> None:
        self._seed, self._action = seed, "power-up"
        self._step_count = self._press_count = 0

    def over_a_port(self, subject: str, play: Callable[[], None], updates: Sized) -> Report:
        """The verdict on `play`. If the board sent `updates` meanwhile, they may be the cause."""
        finding = None
        try:
            play()
        except Disagreement as disagreement:
            finding = f"{disagreement}{_CONTROLS_ADVICE}" if updates else disagreement.args[0]
        return self._report(subject, "serial port", finding)

    def _step(self, action: str) -> None:
        self._step_count += 1
        self._action = action
        report(self._task, self._step_count)

    def _send_bad_lines(self, ask: Callable[[str], str], lines: Iterable[str]) -> None:
        for line in lines:
            self._step(f"send {line}")
            if (answer := ask(line)) != "E":
                raise self._fault(f"it answered {answer[:60]!a}, not 'E'")

    def _fault(self, what: str) -> Disagreement:
        return Disagreement(f"step {self._step_count}, {self._action}: {what}")

    def _report(self, subject: str, checker: str, finding: Mismatch | str | None) -> Report:
        return Report(
            subject=subject,
            checker=checker,
            step_count=self._step_count,
            press_count=self._press_count,
            seed=self._seed,
            mismatch=finding if isinstance(finding, Mismatch) else None,
            fault=finding if isinstance(finding, str) else None,
        )
