"""The verdict of a check: as text, as JSON, and as JUnit XML for CI services."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal
from xml.etree import ElementTree

from ..model import InputError
from ..model._internal import counted, is_same_file, printable, public, write_file
from ._mismatch import Diagnosis, Mismatch, Step, trace_lines

# The element that marks each status but a pass, and the attribute that counts those elements.
_MARKS = {"failed": "failure", "error": "error", "skipped": "skipped"}
_COUNTS = {"failed": "failures", "error": "errors", "skipped": "skipped"}
_JUNIT = re.compile(rb"\s*(<\?xml[^>]*>\s*)?<testsuite")
_JUNIT_HEAD_BYTES = 1000
_HEADINGS = {"passed": "PASS", "failed": "FAIL", "not proved": "NOT PROVED"}


@public
@dataclass(frozen=True)
class Case:
    """How one part of a check went, such as the reset. `detail` says why, unless it passed."""

    name: str
    status: Literal["passed", "failed", "error", "skipped"]
    detail: str = ""


@public
@dataclass(frozen=True, kw_only=True)
class Report:
    """The result of a check. `str` gives it in words, and `bool` gives `passed`.

    Attributes:
        subject, checker: What was checked, and what checked it.
        step_count, press_count: What was done, up to the failure if there is one.
        mismatch, fault: How the check failed: at one step's outputs, or in another way, such as a
            hang.
        proved: Whether the check passed, and covers every state and press.
        inconclusive: Whether a proof found neither a proof nor a counterexample. `fault` then says
            why.
        diagnosis: The lamps before the mismatch, and its cause where that is plain.
        trace: A short way from power-up to the mismatch, with steps that are counted afresh.
        cases: How each part of the plan went, where a check has such parts.
        notes: What was assumed or left unchecked.
        checked_parts, unchecked_parts: The parts of a toy that were seen to work; and the parts,
            outputs or buttons that were not checked, of which a pass says nothing.
        sources: The files of the design and its interface, which no output may replace.
    """

    subject: str
    checker: str
    step_count: int = 0
    press_count: int = 0
    seed: int | None = None
    mismatch: Mismatch | None = None
    fault: str | None = None
    proved: bool = False
    inconclusive: bool = False
    diagnosis: Diagnosis | None = None
    trace: tuple[Step, ...] = ()
    cases: tuple[Case, ...] = ()
    notes: tuple[str, ...] = ()
    checked_parts: tuple[str, ...] = ()
    unchecked_parts: tuple[str, ...] = ()
    sources: tuple[str, ...] = field(default=(), compare=False)

    @property
    def passed(self) -> bool:
        """Whether the hardware agreed with the model throughout."""
        return self.mismatch is None and self.fault is None

    @property
    def status(self) -> Literal["passed", "failed", "not proved"]:
        """`passed`, `failed`, or `not proved`, which is neither."""
        if self.inconclusive:
            return "not proved"
        return "passed" if self.passed else "failed"

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        seed = "" if self.seed is None else f", seed {self.seed}"
        lines = [
            f"{_HEADINGS[self.status]} {self.subject}",
            f"{self.checker}{seed}: {self.finding}",
        ]
        if len(self.trace) > 1:
            lines.append("The short way there, with the lamps after each step:")
            lines += [f"  {line}" for line in trace_lines(self.trace)]
        if self.status == "failed":
            for status in "failed", "passed":
                if names := [case.name for case in self.cases if case.status == status]:
                    lines.append(f"Parts that {status}: {', '.join(names)}")
        for title, parts in ("Checked", self.checked_parts), ("Not checked", self.unchecked_parts):
            if parts:
                lines.append(f"{title}: {', '.join(parts)}")
        return "\n".join([*lines, *(f"Note: {note}" for note in self.notes)])

    @property
    def finding(self) -> str:
        """What was found, in words."""
        if self.fault:
            return self.fault
        if self.mismatch:
            return self.mismatch.explained(self.diagnosis or Diagnosis())
        if self.proved:
            return "agrees with the model for every state and press"
        presses = counted(self.press_count, "press", "presses")
        return f"agrees with the model in {counted(self.step_count, 'step')}, {presses}"

    def as_dict(self) -> dict[str, Any]:
        """The report as `--json` prints it.

        Returns:
            `passed`, `status` and each attribute, as plain values.
        """
        return {"passed": self.passed, "status": self.status, **asdict(self)}

    def write_junit(self, path: str | os.PathLike[str]) -> None:
        """Write the result as JUnit XML: a test case for each of `cases`, or else one in all.

        Each unchecked part is a skipped case. "Not proved" is an error, and not a failure.

        Raises:
            InputError: The path is one of `sources`.
            OSError: The file cannot be written.
        """
        refuse_to_replace(path, self.sources)
        if self.cases:
            group, cases = f"{self.checker}: {self.subject}", self.cases
        else:
            status = "error" if self.status == "not proved" else self.status
            group, cases = self.checker, (Case(self.subject, status, str(self)),)
        unchecked = [Case(part, "skipped", f"not checked: {part}") for part in self.unchecked_parts]
        _write_cases(path, group, [*cases, *unchecked])


def withdraw_verdict(path: str | os.PathLike[str], message: str) -> None:
    """Write a JUnit file whose one case says why there is no verdict.

    Any other kind of file is left alone. It holds no earlier pass, and it may be one of the inputs,
    which are not all known yet.
    """
    if (file := Path(path)).exists():
        if not file.is_file():
            return
        with file.open("rb") as old:
            if not _JUNIT.match(old.read(_JUNIT_HEAD_BYTES)):
                return
    _write_cases(path, "lights-out", [Case("the check", "error", message)])


def refuse_to_replace(path: str | os.PathLike[str] | None, sources: Iterable[str]) -> None:
    """Raise InputError if an output's path leads to one of the files that a check reads."""
    if path and any(is_same_file(Path(path), Path(source)) for source in sources):
        raise InputError(f"{path} is an input of this check: give the output another name")


def _write_cases(path: str | os.PathLike[str], group: str, cases: Sequence[Case]) -> None:
    """Write a suite with these cases, all in the class `group`."""
    counts = {"tests": str(len(cases))}
    for status, attribute in _COUNTS.items():
        counts[attribute] = str(sum(case.status == status for case in cases))
    root = ElementTree.Element("testsuites", counts)
    suite = ElementTree.SubElement(root, "testsuite", counts, name="lights-out")
    for case in cases:
        names = {"classname": printable(group), "name": printable(case.name)}
        element = ElementTree.SubElement(suite, "testcase", names)
        lines = [printable(line) for line in case.detail.split("\n")]
        if case.status in _MARKS:
            message = " ".join(line.strip() for line in lines[:3])
            mark = ElementTree.SubElement(element, _MARKS[case.status], message=message)
            mark.text = "\n".join(lines)
        elif case.detail:
            ElementTree.SubElement(element, "system-out").text = "\n".join(lines)
    ElementTree.indent(root)
    write_file(path, ElementTree.tostring(root, "utf-8", xml_declaration=True) + b"\n")
