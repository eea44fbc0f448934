"""The scoreboard: a reference model that watches a design's inputs and predicts its outputs."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import NamedTuple

from ...hdl._internal import lamp_width
from ...model._internal import printable
from .._report import Diagnosis, Mismatch, Step, mismatch_between
from ._causes import Stimulus, Symptoms, cause_of
from ._controls import MEANWHILE, Frame, Outputs, PlanPart
from ._specification import Specification

_NAMED_BUTTONS = 4


class Failure(NamedTuple):
    """A mismatch, what is known about it, and how much had been done by then."""

    mismatch: Mismatch
    diagnosis: Diagnosis
    step_count: int
    press_count: int

    def __str__(self) -> str:
        return self.mismatch.explained(self.diagnosis)


class Scoreboard(ABC):
    """Follows a design's inputs from power-up, and compares its outputs with the model's.

    A step is a rising clock edge or, in a circuit without a clock, a change of the inputs.

    Attributes:
        expected: The model's lamps, as a bus. None after a reset that may leave any state.
        is_due: Whether the design's lamps must be right in the latest frame.
        pressed: The buttons whose effect has been checked.
        deals: The states that the design chose for itself, each after the lamps that it replaced.
    """

    def __init__(self, spec: Specification) -> None:
        self.spec, self._puzzle = spec, spec.puzzle
        self._width = lamp_width(spec.puzzle)
        self._start = None if spec.start is None else spec.bus(spec.start)
        self._goal = spec.bus(spec.goal)
        self.expected = self._start
        self.is_due = not spec.begins_with_reset
        self.step_count = self.press_count = 0
        self.pressed: set[int] = set()
        self.deals: list[tuple[int | None, int]] = []
        self._streak = 0  # presses since the last reset or load
        self._had_values = False  # whether every lamp has ever had a value at once
        self._frames: tuple[Frame | None, Frame] | None = None  # the one before, and the latest
        self._outputs: Outputs = {}
        self._lamps_before: int | None = None

    @abstractmethod
    def _follow(self, before: Frame | None, now: Frame) -> None:
        """Bring `expected`, `is_due` and the counts up to date. `before` is None at power-up."""

    @abstractmethod
    def _action(self, before: Frame, now: Frame) -> Stimulus:
        """What was done between these frames."""

    def observe(self, pins: Frame, outputs: Outputs) -> bool:
        """Take in one frame, and return whether the outputs are right."""
        before = self._frames[1] if self._frames else None
        if before and self.is_due:
            self._lamps_before = self.expected
        self._frames, self._outputs = (before, pins), outputs
        self._follow(before, pins)
        for lamps in *outputs.get(MEANWHILE, ()), outputs["lamps"]:
            self._had_values |= isinstance(lamps, int)
            self._outputs = outputs | {"lamps": lamps} if MEANWHILE in outputs else outputs
            if not self._is_right(lamps):
                return False
        return not (self.is_due and self.wrong_output())

    def wrong_output(self) -> tuple[PlanPart, str] | None:
        """The part and the words for an output besides the lamps that is wrong now."""
        won = self._outputs.get("won", self.is_won)
        if won == self.is_won:
            return None
        state = "won" if self.is_won else "not won"
        return PlanPart.WIN, f"won is {won}, but the game is {state}"

    def accept_lamps(self) -> bool:
        """Go on from the lamps that the design shows, and return whether they are a state."""
        lamps = self._outputs["lamps"]
        if not isinstance(lamps, int) or not self._is_state(lamps):
            return False
        self.expected = lamps
        return True

    @property
    def is_won(self) -> bool:
        """Whether the model's lamps are the goal."""
        return self.expected == self._goal

    def step(self) -> Step:
        """The latest frame, as part of a trace."""
        action, actual = self._latest_action(), self.digits(self._outputs["lamps"])
        if self.expected is not None:
            expected = self.digits(self.expected)
        else:  # any colours would have been right, so 0 stands in where the design has none
            colors = [f"{color:x}" for color in range(self._puzzle.colors)]
            expected = "".join(digit if digit in colors else "0" for digit in actual)
        inputs = {name: f"{action.inputs[name]:x}" for name in self.spec.inputs if name != "clk"}
        return Step(self.step_count + action.is_early, action.words, inputs, expected, actual)

    def failure(self) -> Failure:
        """What is wrong with the latest frame."""
        step, action = self.step(), self._latest_action()
        before = None if self._lamps_before is None else self.digits(self._lamps_before)
        if step.actual == step.expected and (wrong := self.wrong_output()):
            cause: str | None = wrong[1]
        else:
            symptoms = Symptoms(self.spec, action, before, step, self._had_values, self._streak)
            cause = self._known_cause(self._outputs["lamps"]) or cause_of(symptoms)
        shape = self._puzzle.graph.shape
        return Failure(
            mismatch_between(self._puzzle, step.step, step.action, step.expected, step.actual),
            Diagnosis(before, cause, shape[1] if shape else None),
            self.step_count,
            self.press_count,
        )

    def next_step(self, pins: Frame) -> str:
        """The step that these inputs would belong to, in words."""
        if not self._frames:
            return "step 0, power-up"
        latest = self._frames[1]
        return f"step {self.step_count + (latest != pins)}, {self._action(latest, pins).words}"

    def digits(self, lamps: int | str) -> str:
        """A digit a lamp from vertex 0 on, or x or z where a lamp has such a bit."""
        size, width = len(self._puzzle) * self._width, self._width
        bits = lamps if isinstance(lamps, str) else f"{lamps:0{size}b}"
        words = (bits[end - width : end] for end in range(size, 0, -width))
        return "".join(f"{int(w, 2):x}" if w.isdigit() else w.strip("01")[0] for w in words)

    def _is_right(self, lamps: int | str) -> bool:
        """Whether these lamps may be shown now. Where the design deals, any state will do."""
        if self.is_due and self.expected is None and self.accept_lamps():
            self.deals.append((self._lamps_before, int(lamps)))
        return not self.is_due or lamps == self.expected

    def _known_cause(self, lamps: int | str) -> str | None:
        """The cause of these wrong lamps, if earlier frames showed it."""
        return None

    def _latest_action(self) -> Stimulus:
        assert self._frames
        before, now = self._frames
        return self._action(before, now) if before else Stimulus("power-up", now, PlanPart.POWER_UP)

    def _is_state(self, lamps: int) -> bool:
        colors = self._puzzle.colors
        return colors == 1 << self._width or int(max(self.digits(lamps)), 16) < colors

    def _press(self, button: int) -> None:
        self.press_count += 1
        self._streak += 1
        self.pressed.add(button)
        self.expected = self._after_press(self.expected, button)

    def _after_press(self, bus: int | None, button: int) -> int | None:
        return self._advanced(bus, self._puzzle.lamps_of(button).tolist())

    def _advanced(self, bus: int | None, lamps: list[int]) -> int | None:
        """The bus with each of these lamps at its next colour."""
        if bus is None:
            return None
        for lamp in lamps:
            shift = lamp * self._width
            color = (bus >> shift) & ((1 << self._width) - 1)
            bus ^= (color ^ ((color + 1) % self._puzzle.colors)) << shift
        return bus

    def _changes(self, now: Frame, pressed: int, others: dict[str, int]) -> Stimulus:
        """The action of a circuit with no clock. `others` has the vertices of each further verb."""
        verbs = {verb: bits for verb, bits in ({"press": pressed} | others).items() if bits}
        words = "; ".join(f"{verb} {self._names(bits)}" for verb, bits in verbs.items())
        if list(verbs) == ["press"] and pressed.bit_count() == 1:
            return Stimulus(words, now, PlanPart.PRESS, pressed.bit_length() - 1)
        return Stimulus(words, now) if words else Stimulus("idle", now, PlanPart.IDLE)

    def _names(self, bits: int) -> str:
        names = [printable(self._puzzle.vertices[index]) for index in ones(bits)]
        listed = ", ".join(names[:_NAMED_BUTTONS])
        more = len(names) - _NAMED_BUTTONS
        return f"{listed} and {more:,} more" if more > 0 else listed


def ones(bits: int) -> Iterator[int]:
    """The places of the bits that are 1, lowest first."""
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest
