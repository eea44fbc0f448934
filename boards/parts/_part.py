# amaranth: UnusedElaboratable=no
"""What a part is: its terminals, its driver, its cost and its picture in a wiring diagram.

The files beside this one describe the parts, and _part_table.py lists them. They are read for
`--help`, so none may import Amaranth: they name components as `hdl.Buttons`, which loads on first
use. A plan makes each driver only to check it and to read its guide, so their first line turns off
Amaranth's warning of unused components.
"""

from __future__ import annotations

import enum
import functools
import math
import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Self, TypeAlias

from ... import hdl
from ...model import LightsOut
from ...model._internal import printable

if TYPE_CHECKING:
    from ...hdl._internal import GameFace, KeyBinding
    from ..catalog._board import Board
    from ..catalog._pins import Pin


@dataclass(frozen=True)
class EachToGround:
    """One component from each pin to ground. An LED or a piezo has `ohms` before it."""

    component: Literal["button", "switch", "led", "piezo"]
    ohms: int | None = None


@dataclass(frozen=True, kw_only=True)
class Box:
    """A module with named terminals.

    Attributes:
        item: What to buy, where the title does not say.
        chain: If it is a chain of pixels, the vertex that each shows, or None for a dark one.
        labels: What is printed at a terminal, by signal, where that is not the signal in capitals.
        supply, milliamperes, microfarads: What it runs on, if it needs a supply from the board or
            beside it; the most that it draws; and the capacitor that belongs across it.
        level_shifter: The chip through which each signal must pass.
        ohms: A resistor in each signal's wire.
    """

    title: str
    item: str | None = None
    chain: Sequence[int | None] = ()
    labels: Mapping[str, str] = field(default_factory=dict)
    supply: str | None = None
    milliamperes: float = 0
    microfarads: int | None = None
    level_shifter: str | None = None
    ohms: int | None = None


@dataclass(frozen=True, kw_only=True)
class Crossings:
    """A matrix: the first `rows` terminals cross the others, with components in series at each.

    Attributes:
        extra_names: What lies in the places after the last vertex.
        row_driver: The chip that inverts and sinks each row.
        column_ohms: A resistor in each column's wire.
    """

    rows: int
    components: tuple[Literal["button", "diode", "led"], ...]
    extra_names: tuple[str, ...] = ()
    row_driver: str | None = None
    column_ohms: int | None = None


PartPicture: TypeAlias = EachToGround | Box | Crossings

LEVEL_SHIFTER = "74AHCT125 (5 V, OE low)"


def in_ohms(ohms: int) -> str:
    """A resistance as it is written on a diagram."""
    return f"{ohms / 1000:g} kΩ" if ohms >= 1000 else f"{ohms} Ω"


Settings: TypeAlias = Mapping[str, Any]  # the value of every part's settings, by name


class Role(enum.Flag):
    """What a part does for the player. One part may do several things."""

    KEYS = enum.auto()  # presses any vertex's button
    CONTROLS = enum.auto()  # deals, hints, restarts or undoes
    LAMPS = enum.auto()
    DIGITS = enum.auto()  # shows numbers, such as the moves
    SCREEN = enum.auto()  # lays the lamps out as the graph is drawn
    SERIAL = enum.auto()


class Gives(enum.Flag):
    """The form in which a part's input reaches a machine. A display goes with either."""

    COMMANDS = enum.auto()
    CONTACTS = enum.auto()
    EITHER = COMMANDS | CONTACTS


class Setting(NamedTuple):
    """A keyword of `plan_wiring`, and a flag of the commands, that belongs to some parts."""

    name: str
    type: type
    default: object
    help: str
    metavar: str | None = None

    @property
    def flag(self) -> str:
        """As it is typed."""
        return f"--{self.name.replace('_', '-')}"


@dataclass(frozen=True)
class Terminal:
    """What a part needs one pin for.

    Attributes:
        direction: As the FPGA sees it. A pin that it reads has a pull-up.
        purpose: For the wiring table.
        active_low: The pin is at 0 V while its component's signal is high.
        floats: An output that is not always driven.
        vertex, control: The vertex, or the control by name, that this pin alone stands for.
        latches: A switch, which stays as it is thrown.
        label: What the player calls the pin, if it is one of the board's own buttons.
        bits: How many levels an output sends in each clock cycle, the lowest first: 2 through a
            double-rate register, or 10 through a serialiser to a differential pair.
        is_clock: Those levels are constant, and make one period of a clock for the part.
    """

    signal: str
    direction: Literal["in", "out", "inout"]
    purpose: str
    active_low: bool = False
    floats: bool = False
    vertex: int | None = None
    control: str | None = None
    latches: bool = False
    label: str = ""
    bits: int = 1
    is_clock: bool = False

    @property
    def action(self) -> hdl.Action | None:
        """What its control asks for, if it has one."""
        return hdl.Action[self.control.upper()] if self.control else None


SocketPins: TypeAlias = Mapping[str, Sequence["Pin"]]  # of each signal of a board's socket
SocketWiring: TypeAlias = Sequence[tuple[Terminal, "Pin"]]


class Tristate(NamedTuple):
    """A component's signals for a terminal that floats, or goes both ways."""

    o: Any
    oe: Any
    i: Any = None


@dataclass(frozen=True, kw_only=True)
class PartDriver:
    """The logic that serves a part, and the ports of it that the toy is to join to the game.

    Attributes:
        component: None for a part that takes its pins straight from the view.
        pins: For each terminal in order, a signal of its `bits`, or a `Tristate`.
        commands, guide: The stream of what the player asks for, and how to ask: in sentences, and a
            binding for each control, which the machine puts into words.
        cursor: The vertex that the displays are to mark.
        view, legend: Where the game is shown, and how to read it.
        shows_fewest: Whether it reads the view's `fewest`, which costs the console a register.
        serial: The streams of bytes for the serial protocol.
    """

    component: Any
    pins: Sequence[Any]
    commands: Any = None
    guide: Sequence[str | KeyBinding] = ()
    cursor: Any = None
    view: Any = None
    legend: hdl.Legend | None = None
    shows_fewest: bool = False
    serial: Any = None

    @classmethod
    def of(cls, component: Any, pins: Iterable[Any]) -> Self:
        """The driver that a component makes, by which of the usual ports it has."""
        ports = component.signature.members
        uses: dict[str, Any] = {}
        if "commands" in ports:
            uses |= {"commands": component.commands, "guide": component.instructions}
        if "vertex" in ports:
            uses |= {"cursor": component.vertex}
        if "view" in ports:
            uses |= {"view": component.view, "legend": component.legend}
        return cls(component=component, pins=list(pins), **uses)


class Cost(NamedTuple):
    """About how many logic cells a part takes. The defaults come from builds for the iCE40."""

    cells: int = 140
    cells_per_lamp_bit: float = 1.5
    cells_per_drawn_edge: int = 0


class Economy(NamedTuple):
    """A `setting` that brings a part down to its `Cost`. A plan sets it for a small chip."""

    setting: str
    cells_saved: int
    note: str


class ClockNeed(NamedTuple):
    """The clocks that a part works on. The whole toy then runs on one of them."""

    slowest_hz: float
    best_hz: float
    fastest_hz: float

    def takes(self, hertz: float) -> bool:
        """Whether a clock will do."""
        return self.slowest_hz <= hertz <= self.fastest_hz


@dataclass(frozen=True, kw_only=True, eq=False)
class Part:
    """Something to play a game on: keys, lamps, or both.

    Attributes:
        name: As `--attach` spells it, and as the wiring table lists it.
        terminals: Its terminals for a puzzle, in the order in which it is given pins. People solder
            to those pins, so that order never changes.
        driver: Makes the logic that serves it in a game. This raises InputError if it cannot serve
            the puzzle.
        advice, picture: How to wire it safely, in words and for the diagram. What is on the board
            has neither.
        device: Its model in the table of sim/devices, if that is not named after the part.
        gives: Whether a machine can have its commands, the level on each of its contacts, or
            either.
        overload: Why it would draw too much from a pin with these settings, or None if it would
            not.
        leaner: The parts that can stand in for it, with fewer pins.
        suits: Whether to suggest it for a puzzle.
        on_socket: Its terminals and their pins on a board with a socket for it: a resource of the
            part's name.
        own_pins: If it is built into boards, its terminals and their pins on one. This raises
            InputError for a board that lacks it.
        pmod_pins: If it is a Pmod, for each of its plugs the pins that its terminals take, in
            order.
    """

    name: str
    roles: Role
    terminals: Callable[[LightsOut, Settings], Sequence[Terminal]]
    driver: Callable[[FittedPart, hdl.Timebase], PartDriver]
    settings: tuple[Setting, ...] = ()
    advice: str = ""
    picture: Callable[[FittedPart], PartPicture] | None = None
    device: str | None = None
    gives: Gives = Gives.EITHER
    overload: Callable[[LightsOut, Settings], str | None] = lambda puzzle, settings: None
    cost: Cost = Cost()  # noqa: RUF009 (a tuple)
    leaner: tuple[str, ...] = ()
    suits: Callable[[LightsOut], bool] = lambda puzzle: True
    economy: Economy | None = None
    clock: ClockNeed | None = None
    on_socket: Callable[[SocketPins], SocketWiring] | None = None
    own_pins: Callable[[Board, LightsOut], SocketWiring] | None = None
    pmod_pins: tuple[tuple[int, ...], ...] = ()


def roles_of(parts: Iterable[Part]) -> Role:
    """All that some parts do between them."""
    return functools.reduce(operator.or_, (part.roles for part in parts), Role(0))


@dataclass(frozen=True)
class FittedPart:
    """A part as one toy has it. The board's own parts may have only some of their terminals.

    `face` is what the toy's machine has to show besides its lamps.
    """

    part: Part
    puzzle: LightsOut
    settings: Settings
    terminals: tuple[Terminal, ...]
    face: GameFace

    @property
    def name(self) -> str:
        """The part's name."""
        return self.part.name

    @property
    def columns(self) -> int | None:
        """The `grid_columns` of its puzzle."""
        return grid_columns(self.puzzle)

    def component(self, clock_hz: float) -> Any:
        """A new copy of its logic, to ask what the player is told: the gestures, or the layout."""
        return self.part.driver(self, hdl.Timebase(clock_hz)).component


def vertex_names(puzzle: LightsOut) -> list[str]:
    """The vertices as text for a table."""
    return [printable(vertex) for vertex in puzzle.vertices]


def grid_columns(puzzle: LightsOut) -> int | None:
    """The width of a puzzle that is a grid of more than one line."""
    shape = puzzle.graph.shape
    return shape[1] if shape and min(shape) > 1 else None


def matrix_shape(puzzle: LightsOut) -> tuple[int, int]:
    """The rows and columns of a matrix: the grid's own, or else those that take fewest pins."""
    columns = grid_columns(puzzle) or math.isqrt(len(puzzle) - 1) + 1
    return math.ceil(len(puzzle) / columns), columns


def matrix_lines(puzzle: LightsOut, names: Sequence[str]) -> tuple[list[str], list[str]]:
    """For each row and for each column of the puzzle's matrix, the names that lie on it."""
    rows, columns = matrix_shape(puzzle)
    return (
        [", ".join(names[row * columns : (row + 1) * columns]) for row in range(rows)],
        [", ".join(names[column::columns]) for column in range(columns)],
    )
