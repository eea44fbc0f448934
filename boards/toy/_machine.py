# amaranth: UnusedElaboratable=no
"""What a machine is: the one object that says what a toy runs.

Planning, building and the exports know a machine only by this interface.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, NamedTuple

from amaranth import Module
from amaranth.lib import wiring

from ... import hdl
from ...hdl._internal import DEFAULT_CIRCUIT, GameFace, KeyBinding, circuit_class
from ...model import InputError, LightsOut
from ...model._internal import Vector, check_has_moves
from ..parts._part import FittedPart, Gives, Part, PartDriver, Role, roles_of


class Footprint(NamedTuple):
    """About how many logic cells a machine takes. The figures come from builds for the iCE40."""

    cells: int = 240
    serial_cells: int = 230
    cells_per_lamp_bit: int = 9
    least_per_lamp_bit: int = 4


class Machine(ABC):
    """What a toy runs. Making one is cheap, even for a huge graph, and `check` does the slow work.

    Attributes:
        puzzle: The lamps and buttons that the parts are laid out for.
        kind: `console`, `bare`, `wiring-test` or `duel`, by which a checker finds its referee.
        title, name: The kind of game, and this one in a few words.
        circuit: What holds the lamps, as `--circuit` spells it.
        protocol: The name of what it speaks on a serial port, or None if it has no port.
        direct_keys: If it reads contacts and not commands, the board's own that it would like.
        has_marks: Whether its displays ever mark a hint or a win.
        spare_led: What a spare LED of the board shows.
        needs: What its parts must do between them, unless it has a serial port.
        footprint: What it takes of a chip.
    """

    kind: str
    title = "Lights Out"
    circuit = DEFAULT_CIRCUIT
    protocol: str | None = None
    direct_keys: tuple[Part, ...] = ()
    has_marks = True
    spare_led: Part | None = None
    needs = Role.KEYS | Role.LAMPS
    footprint = Footprint()

    def __init__(self, puzzle: LightsOut) -> None:
        self.puzzle, self.name = puzzle, puzzle.name

    @property
    def start(self) -> Vector:
        """The lamps at power-up."""
        return self.puzzle.state({})

    @property
    def goal(self) -> Vector:
        """The lamps that win, which are all off in a machine that has no goal."""
        return self.puzzle.state({})

    @property
    def face(self) -> GameFace:
        """What it shows besides its lamps."""
        return GameFace(numbers=())

    @property
    def table_bits(self) -> int:
        """The size of its ROM, where that depends on more than the graph."""
        return 0

    @property
    def way_out(self) -> str:
        """What would spare it that ROM, for an error."""
        return ""

    def check(self) -> None:
        """Refuse a game that makes no toy, whatever its parts."""
        circuit_class(self.circuit)(self.puzzle)  # which refuses a puzzle that it cannot hold
        check_has_moves(self.puzzle)

    def is_playable_with(self, roles: Role) -> bool:
        """Whether parts that have these roles between them are enough for it."""
        return self.needs in roles or bool(self.protocol and Role.SERIAL in roles)

    def refusal(self, part: Part) -> str | None:
        """Why it does not go with a part, or None if it does."""
        if Gives.COMMANDS in part.gives:
            return None
        return f"--attach {part.name} is for the flip-flop and changeover circuits"

    def drive(self, fitted: FittedPart, timebase: hdl.Timebase) -> PartDriver | None:
        """The driver of a part, or None for one that has pins and is left idle."""
        is_idle = Role.SERIAL in fitted.part.roles and not self.protocol
        return None if is_idle else fitted.part.driver(fitted, timebase)

    def features(self, drivers: Drivers) -> list[str]:
        """What it offers on these parts, such as `hints`."""
        return []

    def serial_test(self) -> dict[str, object]:
        """The fields of the template that tests its `protocol`, for a project without the model."""
        return {}

    @abstractmethod
    def description(self, drivers: Drivers) -> str:
        """A paragraph on what it does on these parts, for a data sheet."""

    @abstractmethod
    def guide(self, drivers: Drivers) -> Iterable[str | None]:
        """How to play it on these parts, in sentences. It raises InputError if they cannot."""

    @abstractmethod
    def core(self, drivers: Drivers) -> Any:
        """Its logic: a component with ports for these parts."""

    def join(self, m: Module, core: Any, drivers: Drivers) -> None:
        """Join the keys and the serial port to its core."""
        for source, controls in zip(drivers.sources, core.controls, strict=True):
            wiring.connect(m, source.commands, controls)

    def view_of(self, core: Any) -> Any:
        """The interface of its core from which the displays read."""
        return core.view


class Drivers:
    """The logic that serves a toy's parts, sorted by what each takes from the player and shows.

    Attributes:
        timebase: The one that they share.
        by_part: Each driver, with its part.
        roles: All that those parts do.
        sources, displays: The drivers that send commands, and those that show the game.
        instructions: How to work the sources.
        controls: The controls that some key asks for.
        cursor, serial: The driver that has a cursor, and the one with the serial port, if any.

    Raises:
        InputError: A part does not suit the machine, or two would each steer a cursor.
    """

    def __init__(self, machine: Machine, parts: Iterable[FittedPart], clock_hz: float) -> None:
        self.timebase = hdl.Timebase(clock_hz)
        made = [(fitted, machine.drive(fitted, self.timebase)) for fitted in parts]
        self.by_part = by_part = [(fitted, driver) for fitted, driver in made if driver]
        self.roles = roles_of(fitted.part for fitted, _ in by_part)
        drivers = [driver for _, driver in by_part]
        self.sources = [driver for driver in drivers if driver.commands is not None]
        self.displays = [driver for driver in drivers if driver.view is not None]
        self.serial = next((driver for driver in drivers if driver.serial is not None), None)
        self.instructions = [line for source in self.sources for line in source.guide]
        self.controls = {line.action for line in self.instructions if isinstance(line, KeyBinding)}
        cursors = [(fitted.name, driver) for fitted, driver in by_part if driver.cursor is not None]
        if len(cursors) > 1:
            names = " and ".join(name for name, _ in cursors)
            raise InputError(f"{names} would each steer a cursor, and a game has one: choose one")
        self.cursor = cursors[0][1] if cursors else None

    def legend(self, *marks: str) -> list[str | None]:
        """How each display shows colours, any cursor, and these other fields of its legend."""
        fields = ["colors", *(["cursor"] if self.cursor else []), *marks]
        legends = [display.legend for display in self.displays if display.legend]
        return [getattr(legend, field) for legend in legends for field in fields]
