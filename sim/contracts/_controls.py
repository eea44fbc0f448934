"""Drivers, in a testbench's sense: they turn a player's moves into values on the input ports.

A frame is the value of every input, held until the design settles. A simulator answers each frame
with the outputs.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable, Iterator
from enum import StrEnum
from itertools import groupby
from random import Random
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ...model import InputError
from ...model._internal import Vector
from ._specification import Specification

Frame: TypeAlias = dict[str, int]
FRAME_NS = 50  # how long a frame is held, and half a clock cycle
CYCLES = "cycles"  # a frame with this key sets its inputs, and then runs that many clock cycles

# The value of every output port: a number, or if some are x or z, bits with the highest first.
Outputs: TypeAlias = dict[str, Any]
MEANWHILE = "meanwhile"  # after CYCLES, this key lists the lamps at their first few changes
MOST_CHANGES = 16


class PlanPart(StrEnum):
    """The parts of a plan. Each has a verdict of its own."""

    POWER_UP = "power-up"
    RESET = "reset"
    LOAD = "load"
    IDLE = "idle"
    PRESS = "press"
    REPEAT = "repeated press"
    OVERLAP = "overlapping presses"
    PAST_THE_END = "press past the end"
    PRIORITY = "commands at once"
    TIMING = "commands between edges"
    WIN = "win"
    DEAL = "deal"
    MOVES = "count of moves"
    WIRING = "wiring"


class Move(NamedTuple):
    """One thing that a plan does. `play` works the `Controls` it is given, and returns frames."""

    part: PlanPart
    play: Callable[[Any], list[Frame]]
    presses: int = 0


class Controls(ABC):
    """One circuit's inputs. `pins` is the latest frame.

    A method such as `press` returns the frames that do it now. One such as `pressing` returns a
    `Move`, which any run can play later.
    """

    def __init__(self, spec: Specification) -> None:
        self.spec = spec
        # A changeover circuit does both by its polarities.
        self.can_load = "load" in spec.inputs or "polarity" in spec.inputs
        self.can_reset = "rst" in spec.inputs or "polarity" in spec.inputs
        self.pins = self._first_pins()

    def set(self, **changes: int) -> list[Frame]:
        """Change some inputs."""
        self.pins = self.pins | changes
        return [self.pins]

    def begin(self) -> list[Frame]:
        """Power up, and reset if checking begins only after that."""
        return [self.pins] + (self.reset() if self.spec.begins_with_reset else [])

    @abstractmethod
    def press(self, button: int) -> list[Frame]:
        """Press and release the button at this index."""

    def load(self, state: Vector) -> list[Frame]:
        """Make the lamps show a state."""
        raise self._cannot("load a state")

    def reset(self) -> list[Frame]:
        """Return to the start."""
        raise self._cannot("be reset")

    def corner_cases(self, start: Vector) -> Iterator[Move]:
        """What this circuit's ports allow that is easy to get wrong. None of it is a press."""
        return iter(())

    @abstractmethod
    def odd_move(self, random: Random) -> Move | None:
        """Anything that the ports allow besides a lone press."""

    def beginning(self) -> Move:
        """`begin` as a move."""
        part = PlanPart.RESET if self.spec.begins_with_reset else PlanPart.POWER_UP
        return Move(part, lambda controls: controls.begin())

    def pressing(self, button: int, part: PlanPart = PlanPart.PRESS) -> Move:
        """`press` as a move."""
        return Move(part, lambda controls: controls.press(button), presses=1)

    def loading(self, state: Vector) -> Move:
        """`load` as a move."""
        return Move(PlanPart.LOAD, lambda controls: controls.load(state))

    def resetting(self) -> Move:
        """`reset` as a move."""
        return Move(PlanPart.RESET, lambda controls: controls.reset())

    def resetting_during_press(self) -> Move | None:
        """A reset that must win over a press, if this circuit has such a rule."""
        return None

    def waiting(self) -> Move | None:
        """A move that lets time pass, if this circuit has a clock."""
        return None

    def random_state(self, random: Random) -> Vector:
        """Any state, solvable or not."""
        puzzle = self.spec.puzzle
        return np.array(random.choices(range(puzzle.colors), k=len(puzzle)))

    def _first_pins(self) -> Frame:
        return dict.fromkeys(self.spec.inputs, 0)

    def _cannot(self, action: str) -> InputError:
        return InputError(
            f"the {self.spec.circuit.kind} circuit has only {', '.join(self.spec.inputs)}, "
            f"so it cannot {action}"
        )


def plain_frames(frame: Frame) -> list[Frame]:
    """The same as a frame, for a simulator that takes a frame for each edge of the clock."""
    if CYCLES not in frame:
        return [frame]
    low = {name: value for name, value in frame.items() if name != CYCLES}
    return [low, *[low | {"clk": 1}, low] * frame[CYCLES]]


def summed_up(shown: list[Outputs]) -> Outputs:
    """The outputs of a frame, from those of its `plain_frames`."""
    if len(shown) == 1:
        return shown[0]
    changes = [lamps for lamps, _ in groupby(outputs["lamps"] for outputs in shown[::2])]
    return shown[-1] | {MEANWHILE: changes[1 : 1 + MOST_CHANGES]}


def edge_by_edge(frames: Iterable[Frame], step: Callable[[Frame], Outputs]) -> Generator[Outputs]:
    """The outputs after each frame, from a `step` that takes only plain frames."""
    return (summed_up(list(map(step, plain_frames(frame)))) for frame in frames)
