"""A breadboard's netlist against the model: played by its buttons, and read from its LEDs."""

import os
import random
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import numpy as np

from ...hdl._internal import Circuit
from ...model import InputError
from ...model._internal import Vector, report
from .._report import Report
from ._kicad_circuit import Corner, ListedPart, WiredCircuit, read_netlist
from ._nodal_analysis import STEP_SECONDS, WiringFault

_Part = TypeVar("_Part")

# The least and the greatest thresholds in NXP's data sheet for the 74HC1G14, scaled to 5 V.
_CORNERS = Corner(1.0, 1.9, False), Corner(2.2, 3.5, True)
_BOUNCE_STEPS = 5
_HOLD_SECONDS, _RESET_SECONDS = 0.05, 0.4


def verify_netlist(
    circuit: Circuit, netlist: str | os.PathLike[str], *, presses: int | None = None, seed: int = 0
) -> Report:
    """Simulate a KiCad netlist part by part, as `boards.write_breadboard` writes one.

    Only the file is used. It is powered up twice, with chips from both ends of their tolerances,
    and each button bounces for 5 ms as it closes and opens. The lamps must follow the model, no
    input may float, and no part may carry too much current.

    Args:
        circuit: The `hdl.FlipFlop` or `hdl.Changeover` that it should be.
        presses: How many random presses follow those of every button. By default, a few a vertex.

    Returns:
        The verdict. Its `fault` names the pin or the lamp.

    Raises:
        InputError: The file is no netlist, or has a part of which there is no model.
    """
    if circuit.kind not in _PLAYERS:
        choices = " or ".join(f"--circuit {kind}" for kind in _PLAYERS)
        raise InputError(f"a netlist is checked as {choices}")
    player, fault = _PLAYERS[circuit.kind](circuit, random.Random(seed)), None
    try:
        player.play(read_netlist(Path(netlist).read_text("utf-8-sig", "replace")), presses)
    except InputError as error:
        raise InputError(f"{netlist}: {error}") from None
    except WiringFault as found:
        fault = f"after {player.last_action}, {found}"
    return Report(
        subject=f"{Path(netlist).name} as the {circuit.kind} circuit of {circuit.puzzle.name}",
        checker="nodal analysis",
        step_count=player.step_count,
        press_count=player.press_count,
        seed=seed,
        fault=fault,
        sources=(str(netlist),),
    )


class _NetlistPlayer:
    """Works the controls, and compares the LEDs with the model after each action."""

    presses_a_vertex: int

    def __init__(self, circuit: Circuit, chance: random.Random) -> None:
        self.circuit, self.puzzle, self.chance = circuit, circuit.puzzle, chance
        self.step_count = self.press_count = 0
        self.last_action = "power-up"

    def press(self, vertex: int, lamps: Vector) -> None:
        """Press a button, and check that it brings these lamps."""
        raise NotImplementedError

    def other_controls(self) -> None:
        """Work the controls that are no vertex's button, and check what they do."""
        raise NotImplementedError

    def play(self, parts: list[ListedPart], presses: int | None) -> None:
        size = len(self.puzzle)
        count = self.presses_a_vertex * size if presses is None else presses
        every_color = [vertex for vertex in range(size) for _ in range(self.puzzle.colors)]
        chosen = self.chance.choices(range(size), k=count)
        plans = [every_color], [chosen[::2], chosen[1::2]]  # the other controls follow each round
        for corner, rounds in zip(_CORNERS, plans, strict=True):
            self.last_action = "power-up"
            self.wired, self.thrown = WiredCircuit(parts, corner), set[str]()
            self.wired.nets.run(_RESET_SECONDS)
            self.expect(self.circuit.start)
            for vertices in rounds:
                for vertex in vertices:
                    report("Playing the netlist", self.press_count, len(every_color) + count)
                    self.check_press(vertex)
                self.other_controls()

    def check_press(self, vertex: int) -> None:
        self.last_action = f"a press of {self.puzzle.vertices[vertex]}"
        self.press_count += 1
        lamps = self.lamps.copy()
        lamps[self.puzzle.lamps_of(vertex)] += 1
        self.press(vertex, lamps % self.puzzle.colors)

    def expect(self, lamps: Vector) -> None:
        self.lamps = lamps
        self.step_count += 1
        self.wired.check_inputs()
        for vertex, wanted in enumerate(lamps.tolist()):
            for color in range(1, self.puzzle.colors):
                is_lit = _with_role(self.wired.leds, f"lamp {vertex} {color}")()
                if is_lit != (color == wanted):
                    which = f"colour {color} of " if self.puzzle.colors > 2 else ""
                    found, right = ("lit", "dark") if is_lit else ("dark", "lit")
                    raise WiringFault(
                        f"{which}lamp {self.puzzle.vertices[vertex]} is {found}, "
                        f"but should be {right}"
                    )


class _ButtonPlayer(_NetlistPlayer):
    presses_a_vertex = 2

    def press(self, vertex: int, lamps: Vector) -> None:
        for is_held in True, False:
            self.bounce(f"button {vertex}", is_held, _HOLD_SECONDS)
            self.expect(lamps)

    def other_controls(self) -> None:
        self.last_action = "a reset"
        self.bounce("reset", True, _HOLD_SECONDS)
        self.bounce("reset", False, _RESET_SECONDS)
        self.expect(self.circuit.start)

    def bounce(self, role: str, is_held: bool, seconds: float) -> None:
        close = _with_role(self.wired.controls, role)
        for _ in range(_BOUNCE_STEPS):
            close(self.chance.random() < 0.5)
            self.wired.nets.run(STEP_SECONDS)
        close(is_held)
        self.wired.nets.run(seconds)


class _SwitchPlayer(_NetlistPlayer):
    presses_a_vertex = 40  # each contact carries a lamp's current in about one state of eight

    def press(self, vertex: int, lamps: Vector) -> None:
        self.throw(f"switch {vertex}")
        self.expect(lamps)

    def other_controls(self) -> None:
        for vertex, name in enumerate(self.puzzle.vertices):
            self.last_action = f"a throw of the switch that reverses lamp {name}"
            self.throw(f"reverse {vertex}")
            self.expect(self.lamps ^ (np.arange(len(self.lamps)) == vertex))

    def throw(self, role: str) -> None:
        self.thrown ^= {role}
        _with_role(self.wired.controls, role)(role in self.thrown)
        self.wired.nets.run(STEP_SECONDS)


def _with_role(parts: dict[str, _Part], role: str) -> _Part:
    if role not in parts:
        raise InputError(
            f"no component has the field Role with the value {role!r}: "
            "give the GRAPH, --colors and --circuit that the netlist was written for"
        )
    return parts[role]


_PLAYERS: dict[str, Callable[[Circuit, random.Random], _NetlistPlayer]] = {
    "flip-flop": _ButtonPlayer,
    "changeover": _SwitchPlayer,
}
