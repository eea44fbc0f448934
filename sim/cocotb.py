"""A driver and a scoreboard for your own cocotb testbench.

Each takes cocotb's handle of a module with a circuit's ports, and the circuit that specifies it.
They are independent: the checker only watches the ports, whoever drives them.
"""

from collections.abc import Hashable
from typing import Any

import cocotb
import numpy as np
from cocotb.task import Task
from cocotb.triggers import First, ReadOnly, Timer

from ..hdl import Synchronous
from ..hdl._internal import Circuit, lamp_width
from ..model import InputError, LightsOut
from ..model._internal import Vector, VectorLike
from .contracts._contracts import contract_of, controls_of
from .contracts._controls import FRAME_NS, Frame
from .contracts._specification import Specification
from .duels._duel_cocotb import check_duel

__all__ = ["Checker", "Driver", "check_duel"]


class Driver:
    """Plays the game on a module's inputs. It drives all of them, `clk` too, from its creation.

    `circuit` may be a puzzle, which stands for its synchronous circuit. Each change of the inputs
    is held for 50 ns.

    Raises:
        InputError: The module lacks one of the circuit's ports.
    """

    def __init__(self, dut: Any, circuit: Circuit | LightsOut) -> None:
        spec = _specification(dut, circuit)
        self._dut, self._circuit = dut, spec.circuit
        self._controls = controls_of(spec)
        self._powered_up = False
        self._write(self._controls.pins)

    async def press(self, vertex: Hashable) -> None:
        """Press and release the button of a vertex, given by its name.

        Raises:
            InputError: The graph has no such vertex.
        """
        await self._apply(self._controls.press(self._circuit.puzzle.graph.index(vertex)))

    async def play(self, presses: VectorLike) -> None:
        """Press each button so many times, as in a solution's `presses`.

        Raises:
            InputError: `presses` does not fit the graph.
        """
        puzzle = self._circuit.puzzle
        counts = puzzle.press_vector(presses)
        for vertex, count in zip(puzzle.vertices, counts.tolist(), strict=True):
            for _ in range(count):
                await self.press(vertex)

    async def load(self, state: VectorLike) -> None:
        """Make the lamps show a state.

        Raises:
            InputError: The state does not fit, or the circuit is the flip-flop one.
        """
        await self._apply(self._controls.load(self._circuit.puzzle.state(state)))

    async def reset(self) -> None:
        """Return to the start.

        Raises:
            InputError: The circuit is the flip-flop one, which has no reset.
        """
        await self._apply(self._controls.reset())

    @property
    def lamps(self) -> Vector:
        """The state that the module shows now.

        Raises:
            ValueError: A lamp is X or Z.
        """
        puzzle, bus = self._circuit.puzzle, int(str(self._dut.lamps.value), 2)
        width = lamp_width(puzzle)
        colors = [bus >> v * width & (1 << width) - 1 for v in range(len(puzzle))]
        return np.array(colors, np.int64)

    async def _apply(self, frames: list[Frame]) -> None:
        if not self._powered_up:  # or the first press would be there from time 0, with no edge
            self._powered_up = True
            await Timer(FRAME_NS, "ns")
        for frame in frames:
            self._write(frame)
            await Timer(FRAME_NS, "ns")

    def _write(self, frame: Frame) -> None:
        for name, value in frame.items():
            self._dut[name].value = value


class Checker:
    """Compares a module's lamps with the model's after each change of an input, from its creation.

    A mismatch fails the test, and names the step, the press and the lamps. The module must show
    the circuit's start when the checker is created. `circuit` may be a puzzle, which stands for its
    synchronous circuit. For a module with delays, `settle` is how many seconds to wait after a
    change: less than the time to the next.

    Raises:
        InputError: The module lacks one of the circuit's ports.
    """

    def __init__(self, dut: Any, circuit: Circuit | LightsOut, *, settle: float = 0) -> None:
        spec = _specification(dut, circuit)
        self._dut, self._settle = dut, settle
        self._inputs = {name: dut[name] for name in spec.inputs}
        self._scoreboard = contract_of(spec).scoreboard(spec)
        self._task: Task[None] = cocotb.start_soon(self._watch())

    @property
    def press_count(self) -> int:
        """How many presses have been checked."""
        return self._scoreboard.press_count

    def stop(self) -> None:
        """Check no more."""
        self._task.cancel()

    async def _watch(self) -> None:
        changes = [port.value_change for port in self._inputs.values()]
        while True:
            await ReadOnly()
            pins = {name: _driven(port) for name, port in self._inputs.items()}
            if self._settle:
                settled = Timer(self._settle, "sec", round_mode="ceil")
                if await First(settled, *changes) is not settled:
                    raise InputError(f"an input changed within the {self._settle:g} s of `settle`")
            bits = str(self._dut.lamps.value).lower()
            lamps = int(bits, 2) if bits.isdigit() else bits
            if not self._scoreboard.observe(pins, {"lamps": lamps}):
                raise AssertionError(str(self._scoreboard.failure()))
            await First(*changes)


def _driven(port: Any) -> int:
    """An input's value, with 0 for the bits that nothing drives yet."""
    return int("".join("1" if bit == "1" else "0" for bit in str(port.value)), 2)


def _specification(dut: Any, circuit: Circuit | LightsOut) -> Specification:
    circuit = circuit if isinstance(circuit, Circuit) else Synchronous(circuit)
    for name, port in circuit.verilog_ports.items():
        if not hasattr(dut, name) or len(str(dut[name].value)) != port.width:
            raise InputError(
                f"the module needs a port {name} of width {port.width}, "
                f"as the {circuit.kind} circuit of {circuit.puzzle.name} has"
            )
    return Specification.of(circuit)
