"""The specification of a design: its ports by role, how they are coded, and their timing."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from ...hdl._internal import Circuit, lamp_width, pack
from ...model import LightsOut
from ...model._internal import Vector

# How each key moves a cursor, in rows and columns.
DIRECTIONS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
SLOW_CYCLES = 2000  # a press that takes longer is too slow for an event-driven simulator


@dataclass(frozen=True, kw_only=True, eq=False)
class Behavior:
    """The keys under `[behavior]` that mean the same whatever the design's ports are.

    Attributes:
        setup: The clock cycles for which an index stands before its button is pressed.
        bounce: The most cycles of each bounce, as a button closes and opens.
        hold, latency: The cycles for which a command is held, and then for which it is released;
            and the cycles after that until the outputs must be right.
        index: How `press`, `row` and `column` count.
        cursor_edges: What a cursor does at an edge of the board.
        after_win: What a press does in a won game.
    """

    setup: int = 0
    bounce: int = 0
    hold: int = 1
    latency: int = 0
    index: Literal["from-0", "from-1", "one-hot"] = "from-0"
    cursor_edges: Literal["stop", "wrap"] = "stop"
    after_win: Literal["play", "freeze", "deal"] = "play"

    def code(self, place: int) -> int:
        """The value of `press`, `row` or `column` that names a place, which counts from 0."""
        return 1 << place if self.index == "one-hot" else place + (self.index == "from-1")

    def place(self, code: int) -> int:
        """The inverse of `code`. It is -1 for a value that names no place at all."""
        if self.index == "one-hot":
            return code.bit_length() - 1 if code.bit_count() == 1 else -1
        return code - (self.index == "from-1")

    def code_width(self, count: int) -> int:
        """The fewest bits that can name each of `count` places."""
        return max(self.code(count - 1).bit_length(), 1)


@dataclass(frozen=True, kw_only=True, eq=False)
class Specification(Behavior):
    """A circuit's behaviour, at the ports that one design has.

    Attributes:
        inputs, outputs: The width of each port, by its role, such as `rst` or `lamps`.
        start: The lamps after a reset. None accepts whatever a reset leaves.
        goal: The lamps for which `won` is high.
        has_interface: Whether an interface file describes the design. If not, it must match the
            circuit exactly.
        check_past_the_end: Whether a press of a vertex that is not there must do nothing. If not,
            no index ever names one.
    """

    circuit: Circuit
    inputs: dict[str, int]
    outputs: dict[str, int]
    start: Vector | None
    goal: Vector
    has_interface: bool = False
    check_past_the_end: bool = True

    @classmethod
    def of(cls, circuit: Circuit) -> "Specification":
        """The specification of the circuit itself."""
        ports = circuit.verilog_ports.items()
        return cls(
            circuit=circuit,
            inputs={name: port.width for name, port in ports if port.direction == "input"},
            outputs={name: port.width for name, port in ports if port.direction == "output"},
            start=circuit.start,
            goal=np.zeros(len(circuit.puzzle), np.int64),
        )

    @property
    def puzzle(self) -> LightsOut:
        """The circuit's puzzle."""
        return self.circuit.puzzle

    @property
    def usual_start(self) -> Vector:
        """The start, or the circuit's if the design may choose its own."""
        return self.circuit.start if self.start is None else self.start

    @property
    def is_paced(self) -> bool:
        """Whether commands take as many clock cycles as an interface file says."""
        return self.has_interface and "clk" in self.inputs

    @property
    def begins_with_reset(self) -> bool:
        """Whether checking begins after a reset, and not at power-up."""
        return self.has_interface and "rst" in self.inputs

    @property
    def address(self) -> dict[str, int]:
        """The inputs that name the pressed vertex, highest first, and how many values each has."""
        counts = address_counts(self.puzzle)
        return {role: count for role, count in counts.items() if role in self.inputs}

    @property
    def has_cursor(self) -> bool:
        """Whether a press is a walk of a cursor, and then `select`."""
        return "select" in self.inputs

    @property
    def press_cycles(self) -> int:
        """About how many clock cycles a press takes."""
        keys = 1 + sum(board_shape(self.puzzle)) // 3 if self.has_cursor else 1
        return self.setup + keys * (2 * self.hold + self.latency + 4 * self.bounce)

    @property
    def is_slow(self) -> bool:
        """Whether a press takes as long as it does through a real debouncer."""
        return self.press_cycles > SLOW_CYCLES

    @property
    def busiest_button(self) -> int:
        """The first of the buttons that change the most lamps."""
        return max(range(len(self.puzzle)), key=lambda button: len(self.puzzle.lamps_of(button)))

    def stepped(self, cursor: int, direction: str) -> int:
        """The vertex to which a key such as `up` moves the cursor."""
        rows, columns = board_shape(self.puzzle)
        down, right = DIRECTIONS[direction]
        row, column = cursor // columns + down, cursor % columns + right
        if self.cursor_edges == "stop" and not (0 <= row < rows and 0 <= column < columns):
            return cursor
        return row % rows * columns + column % columns

    def bus(self, state: Vector) -> int:
        """A state as the value of a port such as `lamps`."""
        return pack(state, lamp_width(self.puzzle))


def address_counts(puzzle: LightsOut) -> dict[str, int]:
    """How many vertices, rows and columns there are, by the role of the input that picks one."""
    shape = puzzle.graph.shape
    return {"press": len(puzzle)} | ({"row": shape[0], "column": shape[1]} if shape else {})


def board_shape(puzzle: LightsOut) -> tuple[int, int]:
    """The rows and columns of a grid. Any other graph is one row."""
    return puzzle.graph.shape or (1, len(puzzle))
