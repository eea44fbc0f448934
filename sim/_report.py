"""The verdict of a check, and where hardware and the model part ways: as text, JSON and JUnit."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal
from xml.etree import ElementTree

from ..model import InputError, LightsOut
from ..model._internal import counted, is_same_file, printable, public, write_file

_WHOLE_STATE = 100  # a state with more lamps is too long to read in a line
_GRID_ROWS, _GRID_COLUMNS = 32, 32  # the largest grid that is drawn
_SPACED_COLUMNS = 12  # a wider one has no spaces between its lamps
_NAMED_LAMPS = 8
_SHOWN_STEPS = 100


@public
@dataclass(frozen=True)
class Diagnosis:
    """What helps to make sense of a mismatch.

    `before` holds the lamps before the failing step, if they were known. `cause` names the fault
    where it is plain. `columns` is the length of a row, if the lamps form a grid.
    """

    before: str | None = None
    cause: str | None = None
    columns: int | None = None


@public
@dataclass(frozen=True)
class Mismatch:
    """The first point at which the hardware and the model differ.

    `step` counts from 0, which is power-up, and `action` says what was done in it. `expected` and
    `actual` have a hexadecimal digit for each lamp, or `x` or `z` where the hardware gave no value.
    `lamps` holds the names of those that differ.
    """

    step: int
    action: str
    expected: str
    actual: str
    lamps: tuple[str, ...]

    def __str__(self) -> str:
        return self.explained(Diagnosis())

    def explained(self, diagnosis: Diagnosis) -> str:
        """The mismatch in words.

        Returns:
            The step, the wrong lamps, the cause, and the states before and after.
        """
        pairs = [
            pair for pair in zip(self.expected, self.actual, strict=True) if len(set(pair)) > 1
        ]
        details = [
            f"lamp {name} is {got}, but the model has {wanted}"
            for name, (wanted, got) in zip(self.lamps[:_NAMED_LAMPS], pairs, strict=False)
        ]
        if len(pairs) > _NAMED_LAMPS:
            details.append(f"and {len(pairs) - _NAMED_LAMPS:,} more")
        if diagnosis.cause:
            details.append(diagnosis.cause)
        states = {"before": diagnosis.before} if diagnosis.before else {}
        states |= {"expected": self.expected, "actual": self.actual}
        size, columns = len(self.expected), diagnosis.columns
        if columns and columns <= _GRID_COLUMNS and size // columns <= _GRID_ROWS:
            details += _side_by_side(states, columns)
        elif size <= _WHOLE_STATE:
            labels = {"before": "lamps before", "expected": "expected lamps"}
            details += [f"{labels.get(k, 'actual lamps'):14} {v}" for k, v in states.items()]
        return "\n  ".join([f"step {self.step}, {self.action}:", *details])


@public
@dataclass(frozen=True)
class Step:
    """One step on the way to a mismatch.

    `inputs` has the value of each input but the clock, in hexadecimal. `expected` and `actual` are
    the lamps afterwards, as in a `Mismatch`.
    """

    step: int
    action: str
    inputs: dict[str, str]
    expected: str
    actual: str


def mismatch_between(
    puzzle: LightsOut, step: int, action: str, expected: str, actual: str
) -> Mismatch:
    """The mismatch between two states, each a digit a lamp."""
    lamps = zip(puzzle.vertices, expected, actual, strict=True)
    names = tuple(printable(vertex) for vertex, wanted, got in lamps if wanted != got)
    return Mismatch(step, action, expected, actual, names)


def digits(state: Iterable[int]) -> str:
    """A state as a hexadecimal digit a lamp."""
    return "".join(f"{color:x}" for color in state)


def trace_lines(trace: Sequence[Step]) -> list[str]:
    """A line for each step, with the lamps after it."""
    steps = trace[-_SHOWN_STEPS:]
    actions = [f"step {step.step}, {step.action}" for step in steps]
    width = max(map(len, actions))
    lines = [f"({len(trace) - len(steps):,} earlier steps)"] if len(steps) < len(trace) else []
    for action, step in zip(actions, steps, strict=True):
        if len(step.actual) > _WHOLE_STATE:
            lines.append(action)
        elif step.actual == step.expected:
            lines.append(f"{action:{width}}  {step.actual}")
        else:
            lines.append(f"{action:{width}}  {step.actual}, not {step.expected}")
    return lines


def _side_by_side(states: dict[str, str], columns: int) -> list[str]:
    """Each state as a grid under its title, with a dot for a lamp that is off."""
    gap = " " if columns <= _SPACED_COLUMNS else ""
    grids = []
    for title, state in states.items():
        lamps = state.replace("0", ".")
        rows = [gap.join(lamps[first : first + columns]) for first in range(0, len(lamps), columns)]
        width = max(len(title), len(rows[0]))
        grids.append([line.ljust(width) for line in (title, *rows)])
    return ["    ".join(line).rstrip() for line in zip(*grids, strict=True)]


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
