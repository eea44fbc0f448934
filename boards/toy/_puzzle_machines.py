# amaranth: UnusedElaboratable=no
"""The machines for a puzzle: the console, the paper's bare circuits, and the wiring test."""

import warnings
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from amaranth import Module, Signal
from amaranth.lib import wiring

from ... import hdl
from ...hdl._internal import GameFace, circuit_class, identity, in_words, lamp_width, pack
from ...model import InputError, InputWarning, LightsOut, Pack
from ...model._internal import LevelsLike, LevelSource, Vector, VectorLike, level_source
from ..parts._on_board import BOARD_BUTTONS, BOARD_SWITCHES, BOARD_WIN_LED
from ..parts._part import FittedPart, Gives, Part, PartDriver, Role
from ._machine import Drivers, Footprint, Machine

_NOTHING_TO_UNDO = "The undo key cannot take back a press that came by the serial port."
_SERIAL_GUIDE = (
    "Serial port: `lights-out play GRAPH --port DEVICE`, or any terminal at 115200 baud, where "
    "? shows the lamps, p3 presses vertex 3, u3 takes that back, n deals, r restarts and h hints."
)


class PuzzleMachine(Machine):
    """Lights Out, from a `start` to a `goal`, in games that come from a source of `levels`."""

    def __init__(
        self,
        puzzle: LightsOut,
        start: VectorLike | None,
        goal: VectorLike | None,
        levels: LevelsLike = False,
    ) -> None:
        super().__init__(puzzle)
        self._start, self._goal, self._levels = start, goal, levels

    @cached_property
    def levels(self) -> LevelSource:
        """Where its games come from."""
        return level_source(self.puzzle, self._goal, self._levels)

    @cached_property
    def start(self) -> Vector:
        chosen = None if self._start is None else self.puzzle.state(self._start, what="the start")
        return self.levels.opening(chosen).lamps

    @property
    def goal(self) -> Vector:
        return self.levels.goal

    def check(self) -> None:
        super().check()
        _ = self.start  # which is refused if it is none of the levels

    def description(self, drivers: Drivers) -> str:
        return (
            f"This is Lights Out on a graph with {len(self.puzzle)} vertices, each with a lamp of "
            f"{self.puzzle.colors} colours and a button. A press moves some lamps on to their next "
            "colour, and the game is won when every lamp shows the goal."
        )

    def view_of(self, core: Any) -> Any:
        return core


class ConsoleMachine(PuzzleMachine):
    """The whole game: deals or levels, hints, undo, a win and the serial protocol."""

    kind = protocol = "console"
    spare_led = BOARD_WIN_LED

    @property
    def face(self) -> GameFace:
        return GameFace(("level", "moves", "fewest") if self.levels.last else ("moves", "fewest"))

    @property
    def way_out(self) -> str:
        return "use a smaller pack, or a smaller graph" if isinstance(self._levels, Pack) else ""

    @property
    def table_bits(self) -> int:
        count = len(self._levels) if isinstance(self._levels, Pack) else 0
        return count * len(self.puzzle) * lamp_width(self.puzzle)

    def features(self, drivers: Drivers) -> list[str]:
        can_deal = drivers.serial or hdl.Action.DEAL in drivers.controls
        deals = [f"{self.levels.last} levels"] if self.levels.last else ["deals"] * bool(can_deal)
        return deals + ["hints"] * bool(drivers.serial or hdl.Action.HINT in drivers.controls)

    def serial_test(self) -> dict[str, object]:
        effects = [self.puzzle.lamps_of(button).tolist() for button in range(len(self.puzzle))]
        return {
            "identity": repr(identity(self.puzzle)),
            "colors": self.puzzle.colors,
            "start": self.start.tolist(),
            "goal": self.goal.tolist(),
            "effects": "".join(f"    {lamps},\n" for lamps in effects),
        }

    def description(self, drivers: Drivers) -> str:
        sentences, features = [super().description(drivers)], self.features(drivers)
        if self.levels.last or "deals" in features:
            sentences.append("It deals only puzzles that can be solved.")
        if "hints" in features:
            sentences.append("It keeps a solution up to date with each press, to give hints from.")
        return " ".join(sentences)

    def guide(self, drivers: Drivers) -> Iterator[str | None]:
        yield from self.levels.guide
        yield from in_words(drivers.instructions)
        if history := self._history(drivers):
            yield from history.guide if Role.KEYS in drivers.roles else [_NOTHING_TO_UNDO]
        hint = ["hint"] if "hints" in self.features(drivers) else []
        yield from drivers.legend(*hint, "win", "numbers")
        yield _SERIAL_GUIDE if drivers.serial else None

    def core(self, drivers: Drivers) -> hdl.Console:
        return hdl.Console(
            self.puzzle,
            start=self._start,
            sources=1 if hdl.Action.UNDO in drivers.controls else len(drivers.sources),
            serial=drivers.serial is not None,
            levels=self.levels,
            fewest=any(display.shows_fewest for display in drivers.displays),
        )

    def join(self, m: Module, core: hdl.Console, drivers: Drivers) -> None:
        if history := self._history(drivers):
            m.submodules.history = history
            m.d.comb += history.moves.eq(core.moves)
            wiring.connect(m, history.commands, core.controls[0])
        super().join(m, history or core, drivers)
        if drivers.serial:
            wiring.connect(m, core.serial, drivers.serial.serial)

    def _history(self, drivers: Drivers) -> hdl.History | None:
        """What goes between the keys and the console, if a key can undo."""
        if hdl.Action.UNDO not in drivers.controls:
            return None
        return hdl.History(len(self.puzzle), sources=len(drivers.sources))


class BareMachine(PuzzleMachine):
    """One of the paper's circuits, with a button or switch for each vertex and no console.

    Attributes:
        takes_positions: Whether an input is a switch's position, and not a pulse for each press.
        rule: How to play it, in words.
    """

    kind = "bare"
    footprint = Footprint(cells=470, serial_cells=0, cells_per_lamp_bit=3, least_per_lamp_bit=1)
    has_marks = False
    takes_positions: bool
    rule: str

    def refusal(self, part: Part) -> str | None:
        if Gives.CONTACTS in part.gives:
            return None
        return (
            f"the {self.circuit} circuit has only a button or switch for each vertex: "
            f"--attach {part.name} would need the console"
        )

    def drive(self, fitted: FittedPart, timebase: hdl.Timebase) -> PartDriver | None:
        if Role.KEYS not in fitted.part.roles:
            return super().drive(fitted, timebase)
        return PartDriver(component=None, pins=[Signal(name="contact") for _ in fitted.terminals])

    def guide(self, drivers: Drivers) -> list[str | None]:
        if len(self._contacts(drivers)) > len(self.puzzle):
            raise InputError(f"the {self.circuit} circuit takes buttons or switches, not both")
        return [self.rule, *drivers.legend()]

    def core(self, drivers: Drivers) -> Any:
        if not self.puzzle.equivalent(self.start, self.goal):
            message = "no presses lead from the start to the goal: choose another --start"
            warnings.warn(message, InputWarning, stacklevel=4)
        return circuit_class(self.circuit)(self.puzzle, start=self.start)

    def _contacts(self, drivers: Drivers) -> list[tuple[bool, Signal]]:
        """For each key, whether it is a switch, and whether it is closed."""
        return [
            (terminal.latches, closed)
            for fitted, driver in drivers.by_part
            if Role.KEYS in fitted.part.roles
            for terminal, closed in zip(fitted.terminals, driver.pins, strict=True)
        ]

    def _inputs(self, m: Module, drivers: Drivers) -> Signal:
        """Pulses or positions, as the circuit takes them, from debounced buttons or switches."""
        contacts = self._contacts(drivers)
        m.submodules.debouncer = debouncer = hdl.Debouncer(drivers.timebase, len(contacts))
        # Each input is registered, since a glitch on it would clock the paper's flip-flops.
        inputs = Signal(len(contacts))
        for vertex, (latches, closed) in enumerate(contacts):
            m.d.comb += debouncer.keys[vertex].eq(closed)
            # A switch may well be on at power-up, but a button that is held then is no press.
            level = debouncer.held[vertex] if latches else debouncer.pressed[vertex]
            before, key = Signal(), inputs[vertex]
            m.d.sync += before.eq(level)
            if latches == self.takes_positions:
                m.d.sync += key.eq(level)
            elif latches:  # a pulse for each throw: left on, it would hold its gates open
                m.d.sync += key.eq(level ^ before)
            else:  # a throw for each press
                m.d.sync += key.eq(key ^ (level & ~before))
        return inputs


class FlipFlopMachine(BareMachine):
    """The circuit of T flip-flops, which each press clocks."""

    circuit, takes_positions = "flip-flop", False
    direct_keys = BOARD_BUTTONS, BOARD_SWITCHES
    rule = (
        "A press of a button, or a throw of a switch, advances its vertex's lamps. "
        "Presses that overlap merge at the lamps that they share."
    )

    def join(self, m: Module, core: hdl.FlipFlop, drivers: Drivers) -> None:
        m.d.comb += core.buttons.eq(self._inputs(m, drivers))


class ChangeoverMachine(BareMachine):
    """The circuit of changeover switches, which has no memory but their positions."""

    circuit, takes_positions = "changeover", True
    direct_keys = BOARD_SWITCHES, BOARD_BUTTONS
    rule = (
        "A throw of a switch toggles its vertex's lamps. A button stands for a switch that each "
        "press throws."
    )

    def join(self, m: Module, core: hdl.Changeover, drivers: Drivers) -> None:
        m.d.comb += core.switches.eq(self._inputs(m, drivers))
        m.d.comb += core.polarity.eq(pack(self.start, 1))


class WiringTestMachine(Machine):
    """A test of each lamp and key, on the pins that the game will have."""

    kind, title = "wiring-test", "A wiring test"
    needs = Role.LAMPS
    footprint = Footprint(cells=470, serial_cells=0)

    def description(self, drivers: Drivers) -> str:
        return f"This tests the wires of {len(self.puzzle)} lamps and their keys. It plays no game."

    def guide(self, drivers: Drivers) -> tuple[str, ...]:
        return self.core(drivers).guide_for(drivers.controls, has_keys=Role.KEYS in drivers.roles)

    def core(self, drivers: Drivers) -> hdl.WiringTest:
        count, colors, sources = len(self.puzzle), self.puzzle.colors, len(drivers.sources)
        return hdl.WiringTest(drivers.timebase, count, colors=colors, sources=sources)
