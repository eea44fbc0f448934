"""Fault diagnosis: the cause of a mismatch, where the lamps before and after make it plain."""

import string
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ...model import LightsOut
from ...model._internal import Vector, printable
from .._report import Step
from ._controls import Frame, PlanPart
from ._specification import Specification, board_shape

_NAMED_LAMPS = 4
_TELLING_SIZE = 4  # with fewer lamps, a state is too often another's mirror image by chance


class Stimulus(NamedTuple):
    """What the inputs did in one frame.

    `part` is set where they did just one thing, and `button` where that was a press. `is_early`
    marks a frame that leads up to the next step, rather than finishing one. `last_key` is the key
    that brought a cursor to `button`.
    """

    words: str
    inputs: Frame
    part: PlanPart | None = None
    button: int | None = None
    is_early: bool = False
    last_key: str | None = None


class Symptoms(NamedTuple):
    """A step with wrong lamps.

    `had_values` is whether every lamp had a value at some earlier time. `streak` counts the presses
    since the last reset or load.
    """

    spec: Specification
    action: Stimulus
    before: str | None
    step: Step
    had_values: bool
    streak: int


def cause_of(symptoms: Symptoms) -> str | None:
    """One sentence about the fault, or None where nothing is plain."""
    spec, before, step = symptoms.spec, symptoms.before, symptoms.step
    part, button = symptoms.action.part, symptoms.action.button
    if not set(step.actual) <= set(string.hexdigits):
        return _no_value(symptoms)
    if max(as_state(step.actual)) >= spec.puzzle.colors:
        return f"a lamp goes past the last colour, {spec.puzzle.colors - 1}"
    if button is not None and before is not None:
        return _wrong_press(symptoms, button, as_state(before))
    if part is PlanPart.IDLE:
        return "the lamps change although nothing is pressed"
    if part is PlanPart.TIMING:
        return "the lamps change between two rising edges of the clock"
    if part is PlanPart.PAST_THE_END:
        return "a press of a vertex that is not there must do nothing"
    if part in (PlanPart.RESET, PlanPart.LOAD) and step.actual == before:
        return f"the {part} does nothing{_or_is_late(spec)}"
    if len(step.actual) >= _TELLING_SIZE and step.actual == step.expected[::-1]:
        return "the lamps are in reverse order: vertex 0 belongs in the lowest bit"
    if part in (PlanPart.RESET, PlanPart.POWER_UP):
        advice = "--start, or `start` under [behavior]" if spec.has_interface else "--start"
        return f"the {part} does not give the start: if the design's is meant, give it as {advice}"
    return None


def as_state(digits: str) -> Vector:
    """The state that has these hexadecimal digits."""
    return np.array([int(digit, 16) for digit in digits])


def _no_value(symptoms: Symptoms) -> str:
    if "z" in symptoms.step.actual:
        return "nothing drives some of the lamps"
    if symptoms.had_values:
        return "an unknown value reaches the lamps"
    if symptoms.action.part is PlanPart.POWER_UP and not symptoms.spec.has_interface:
        return "the lamps have no initial value: with --interface, checking begins after a reset"
    return f"the {symptoms.action.part or PlanPart.RESET} leaves some lamps with no value"


def _wrong_press(symptoms: Symptoms, button: int, before: Vector) -> str | None:
    spec, puzzle = symptoms.spec, symptoms.spec.puzzle
    change = (as_state(symptoms.step.actual) - before) % puzzle.colors
    moved, meant = np.flatnonzero(change), puzzle.lamps_of(button)
    subject = f"button {printable(puzzle.vertices[button])}"
    if symptoms.action.last_key:
        subject = f"after {symptoms.action.last_key}, the cursor belongs on {subject}, but select"
    if spec.after_win == "freeze" and np.array_equal(before, spec.goal):
        return 'a press still acts after a win, although after_win = "freeze"'
    if not len(moved):
        if np.array_equal(before, spec.goal):
            if spec.start is not None and np.array_equal(spec.start, spec.goal):
                # The first press of all meets a won game, so the win may have no part in this.
                return f"{subject} does nothing, at least in a won game{_or_is_late(spec)}"
            advice = ', so set after_win = "freeze" if that is meant' * spec.has_interface
            return f"{subject} does nothing once the game is won{advice}"
        if symptoms.streak > len(puzzle):  # every button has had its turn
            return f"{subject} does nothing, after {symptoms.streak - 1:,} presses in one game"
        return f"{subject} does nothing{_or_is_late(spec)}"
    if np.array_equal(moved, meant):
        if set(change[moved]) == {2}:
            return f"{subject} counts twice"
        return f"{subject} does not advance its lamps by one colour"
    for other in puzzle.buttons_of(moved[0]).tolist():
        if np.array_equal(puzzle.lamps_of(other), moved):
            hint = "" if spec.has_cursor else _as_if(puzzle, button, other)
            return f"{subject} acts as button {printable(puzzle.vertices[other])}{hint}"
    verb = "toggle" if puzzle.colors == 2 else "advance"
    faults = []
    if len(extra := np.setdiff1d(moved, meant)):
        faults.append(f"also {verb}s {_lamps(puzzle, extra)}")
    if len(missed := np.setdiff1d(meant, moved)):
        faults.append(f"does not {verb} {_lamps(puzzle, missed)}")
    return f"{subject} {', and '.join(faults)}"


def _as_if(puzzle: LightsOut, button: int, other: int) -> str:
    """The usual mistakes in an interface file that make one button act as another."""
    columns = board_shape(puzzle)[1]
    if divmod(other, columns) == divmod(button, columns)[::-1]:
        return ", as if the row and the column were swapped"
    if len(puzzle) >= _TELLING_SIZE and other == len(puzzle) - 1 - button:
        return ", as if the lamps were in reverse order: vertex 0 belongs in the lowest bit"
    return ""


def _or_is_late(spec: Specification) -> str:
    if spec.is_paced:
        return f", or needs more than hold = {spec.hold} and latency = {spec.latency}"
    return ""


def _lamps(puzzle: LightsOut, indices: Iterable[int]) -> str:
    names = [printable(puzzle.vertices[index]) for index in indices]
    if len(names) == 1:
        return f"lamp {names[0]}"
    if len(names) > _NAMED_LAMPS:
        names[_NAMED_LAMPS:] = [f"{len(names) - _NAMED_LAMPS:,} more"]
    return f"lamps {', '.join(names[:-1])} and {names[-1]}"
