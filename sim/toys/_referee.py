"""A scoreboard for a toy: each step is made on it and on the model, and every display compared."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from ...hdl import Action
from ...hdl._internal import MAX_COLORS
from ...model._internal import Vector, printable
from .._report import Mismatch, Report, digits, mismatch_between
from ..devices._device import HIDDEN, Display, Keys, Violation, blaming, require
from ..devices._serial_host import SerialLine
from ._rig import Rig


class LampsDiffer(Exception):
    """A display shows other lamps than the model."""

    def __init__(self, part: str, mismatch: Mismatch) -> None:
        self.part, self.mismatch = part, mismatch


class Standing(NamedTuple):
    """What the displays should show. A number that is None may be anything.

    While `marked`, a mark may hide a lamp, as it may at a win.
    """

    lamps: Vector
    won: bool = False
    marked: bool = False
    numbers: Mapping[str, int | None] = {}


class Referee(ABC):
    """Plays one kind of machine. A disagreement raises LampsDiffer or Violation.

    Args:
        presses: So many random presses on each part, in place of one of every key.
        seed: Decides them.

    Attributes:
        action: The latest step, in words.
        checked: The parts that have been seen to work.
        notes: What was left unchecked.
    """

    def __init__(self, rig: Rig, presses: int | None, seed: int) -> None:
        self.rig, self.puzzle, self.presses, self.seed = rig, rig.puzzle, presses, seed
        self.random = np.random.default_rng(seed)
        self.step_count = self.press_count = 0
        self.action = "power-up"
        self.checked: set[str] = set()
        self.notes: list[str] = []
        self._heard_at: Standing | None = None

    @abstractmethod
    def standing(self) -> Standing:
        """How the model's game stands."""

    @abstractmethod
    def play(self) -> None:
        """Work every key and control, from power-up."""

    def play_serial(self, port: SerialLine) -> Report:
        """Check the serial port's whole protocol, if the machine has one."""
        raise NotImplementedError

    def step(self, action: str, keys: Keys) -> None:
        """Count a step, and name it for the report."""
        self.step_count += 1
        self.action = f"{action} on {keys.part}"

    def tap(self, keys: Keys, vertex: int, remark: str = "") -> None:
        """Press a button of the toy, as a step."""
        self.step(f"press {printable(self.puzzle.vertices[vertex])}{remark}", keys)
        self.press_count += 1
        self.rig.press(keys, vertex)

    def control(self, keys: Keys, action: Action) -> None:
        """Work a control, as a step."""
        self.step(action.name.lower(), keys)
        self.rig.control(keys, action)

    def greet(self) -> None:
        """A serial port can say at once that the toy holds another game, or has another start."""
        if host := self.rig.host:
            with blaming(host.part):
                self.compare_lamps(host, host.lamps(marked=False), self.standing().lamps)

    def compare(self, *, closely: bool = False) -> None:
        """Compare what can be seen at a glance. `closely` takes all, as a win always does."""
        expected = self.standing()
        marked = expected.won or expected.marked
        for display in self.rig.displays:
            looks = display.shows if closely or expected.won else display.quick
            with blaming(display.part):
                if "lamps" in looks:
                    seen = display.lamps(marked=marked)
                    seen = np.where(marked & (seen == HIDDEN), expected.lamps, seen)
                    self.compare_lamps(display, seen, expected.lamps)
                if "won" in looks and (expected.won or "won" in display.quick):
                    wrong = "it shows no win" if expected.won else "it shows a win too soon"
                    require(display.won() == expected.won, wrong)
                if "cursor" in looks and not expected.won:
                    self._compare_cursor(display)
                if "numbers" in looks:
                    compare_numbers(display, expected.numbers)
                if "sounds" in looks and self._compare_sounds(display, expected):
                    self.checked.add(display.part)
            if "lamps" in looks or "numbers" in looks or expected.won:
                self.checked.add(display.part)

    def compare_lamps(self, display: Display, seen: Vector, expected: Vector) -> None:
        """Raise LampsDiffer unless what was seen on a display is what is expected."""
        if np.array_equal(seen, expected):
            return
        if self.puzzle.colors > MAX_COLORS:  # a mismatch has one digit for each lamp
            raise Violation(f"it shows {seen.tolist()}, but the model has {expected.tolist()}")
        part = display.part
        action, states = f"{self.action}, as {part} shows", (digits(expected), digits(seen))
        raise LampsDiffer(part, mismatch_between(self.puzzle, self.step_count, action, *states))

    def sweep(self) -> Iterator[tuple[Keys, int]]:
        """Each part's keys in turn. They come in order, so that a cursor need not go round.

        That order may never take a cursor up or to the left, so it then goes each way once.
        """
        count = len(self.puzzle)
        for keys in self.rig.able_to(Action.PRESS):
            chosen = list(range(count))
            if self.presses is not None:
                chosen = self.random.integers(count, size=self.presses).tolist()
            for vertex in self.from_cursor(keys, chosen):
                if keys.reaches(vertex):
                    yield keys, vertex
            if chosen:
                yield from ((keys, vertex) for vertex in keys.wander())

    def from_cursor(self, keys: Keys, vertices: list[int]) -> list[int]:
        """The vertices in the order in which a cursor comes to them."""
        return sorted(vertices, key=lambda vertex: (vertex - keys.cursor) % len(self.puzzle))

    def _compare_sounds(self, display: Display, now: Standing) -> bool:
        """A move clicks, a winning one plays the tune, and all else is silent. True for a sound."""
        heard, before, self._heard_at = display.sounds(), self._heard_at, now
        if before is None:
            return False
        if (moves := now.numbers.get("moves")) is None:
            has_moved = not np.array_equal(now.lamps, before.lamps)
        else:
            has_moved = moves not in (0, before.numbers["moves"])
        if moves and now.won and not before.won:
            require("tune" in heard, "it plays no tune at a win")
        else:
            require("tune" not in heard, "it plays its tune with no win")
            require(heard or not has_moved, "it gives no click for a move")
            # The press that leads on from a win may click too.
            require(has_moved or before.won or not heard, "it clicks with no move")
        return bool(heard)

    def _compare_cursor(self, display: Display) -> None:
        cursors = [keys.cursor for keys in self.rig.keys if keys.has_cursor]
        if cursors:
            seen, (expected,) = display.marked_cursor(), cursors
            require(seen == expected, f"it shows the cursor at index {seen}, not at {expected}")


def compare_numbers(display: Display, expected: Mapping[str, int | None]) -> None:
    """Raise Violation unless a display has each of these numbers that it has digits for."""
    seen = display.numbers()
    for name, largest in display.largest.items():
        if (value := expected.get(name)) is not None:
            wrong = f"it shows {seen.get(name)} as the {name}, but the model has {value}"
            require(seen.get(name) == min(value, largest), wrong)
