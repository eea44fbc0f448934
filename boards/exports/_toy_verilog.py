"""The whole toy as Verilog, with a port for each wire and none of any chip's primitives."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Unpack

from ... import hdl
from ...hdl._internal import check_identifier, quoted
from ...model import InputError
from ...model._internal import VectorLike, table
from ..parts._part import Role, roles_of
from ..parts._part_table import SERIAL
from ..planning._wiring import bullets
from ..toy._setup import Playable, Setup, SetupOptions, read_options
from ..toy._toy import Pad, Toy

_USUAL_CLOCK_HZ = 12e6
_COLUMNS = 90  # of the header's sentences
_KEYWORDS = {"in": "input ", "out": "output", "inout": "inout "}


def toy_to_verilog(
    puzzle: Playable,
    *,
    clock_hz: float | None = None,
    name: str = "lights_out",
    start: VectorLike | None = None,
    goal: VectorLike | None = None,
    **setup: Unpack[SetupOptions],
) -> str:
    """A game with its parts, as Verilog-2005 for any flow. Its header explains each port.

    The ports are `clk`, `rst`, and `PART_SIGNAL` for each wire. A serial port is there unless it
    is left out.

    Args:
        clock_hz: The frequency of `clk`: by default 12 MHz, or what a monitor needs.
        name: Of the top module.
        start, goal, **setup: As for `build`, but the parts take no pins.

    Returns:
        The text of one file.

    Raises:
        InputError: The parts make no toy, or not on this clock.

    >>> puzzle = model.LightsOut(model.load_graph("grid:2x2"))
    >>> "output wire ws2812b_din" in boards.toy_to_verilog(puzzle, attach=["ws2812b"])
    True
    """
    check_identifier(name)
    toy = _toy_without_board(read_options(puzzle, start, goal, **setup), clock_hz)
    ports = ["input  wire clk", "input  wire rst"]
    body = instance_of(toy, f"{name}_logic", {pad: pad.name for pad in toy.pads})
    for pad in toy.pads:
        ports.append(f"{_KEYWORDS[pad.terminal.direction]} wire {pad.name}")
        if pad.oe:
            body.append(f"assign {pad.name} = {pad.oe} ? {level_of(pad)} : 1'bz;")
        elif pad.o:
            body.append(f"assign {pad.name} = {level_of(pad)};")
    header = header_of(toy, ["Ports:", *_port_table(toy)])
    logic = hdl.to_verilog(toy.logic(), name=f"{name}_logic")
    return "\n".join([header, module(name, ports, body), logic])


def _toy_without_board(setup: Setup, clock_hz: float | None) -> Toy:
    """The attached parts, and a serial port unless that is left out."""
    machine, parts, clocked = setup.machine, list(setup.parts), setup.clocked_part
    if named := [part.name for part, pins in setup.parts.items() if pins]:
        raise InputError(f"with no board there are no pins to name: use just --attach {named[0]}")
    if setup.clock_divider != 1:
        raise InputError("with no board there is no clock to divide: give the --clock itself")
    if clock_hz is None:
        clock_hz = clocked.clock.best_hz if clocked and clocked.clock else _USUAL_CLOCK_HZ
    check_clock(clock_hz)
    machine.check()
    if setup.wants_serial and SERIAL not in parts:
        parts.append(SERIAL)
    if clocked and clocked.clock and not clocked.clock.takes(clock_hz):
        slowest, _, fastest = (hertz / 1e6 for hertz in clocked.clock)
        raise InputError(
            f"{clocked.name} needs a clock of {slowest:g} to {fastest:g} MHz, not "
            f"{clock_hz / 1e6:g} MHz: use --clock {clocked.clock.best_hz / 1e6:g}MHz"
        )
    if not machine.is_playable_with(roles_of(parts)):
        lacks, example = "a display", "--attach leds"
        if Role.KEYS in machine.needs:
            keys = "buttons" if machine.direct_keys else "key-matrix"
            lacks, example = "keys and a display", f"--attach {keys} {example}"
        raise InputError(f"with no serial port, a toy needs {lacks}: add such as {example}")
    terminals = [(part, part.terminals(machine.puzzle, setup.settings)) for part in parts]
    return Toy(setup, clock_hz, terminals)


def check_clock(clock_hz: float) -> None:
    """The parts refuse a clock that is too slow for them; this refuses what is no clock at all."""
    if not 0 < clock_hz < math.inf:
        raise InputError(f"the clock must be above 0 Hz, not {clock_hz:g}")


def module(name: str, ports: Iterable[str], body: Iterable[str]) -> str:
    """A module's text, from its ports' declarations and its statements."""
    head = ",\n".join(f"  {port}" for port in ports)
    statements = "".join(f"  {line}\n" for line in body)
    return f"module {name} (\n{head}\n);\n{statements}endmodule\n"


def instance_of(toy: Toy, name: str, inputs: Mapping[Pad, str]) -> list[str]:
    """Statements that make a toy, on `clk` and `rst`, with these expressions for what it reads."""
    wires, joins = [], [".clk(clk)", ".rst(rst)"]
    for pad in toy.pads:
        if pad.i:
            joins.append(f".{pad.i}({inputs[pad]})")
        if pad.o:
            width = f"[{pad.terminal.bits - 1}:0] " if pad.terminal.bits > 1 else ""
            wires.append(f"wire {width}{pad.name}_o;")
            joins.append(f".{pad.o}({pad.name}_o)")
        if pad.oe:
            wires.append(f"wire {pad.oe};")
            joins.append(f".{pad.oe}({pad.oe})")
    return [*wires, f"{name} toy (", *(f"  {join}," for join in joins[:-1]), f"  {joins[-1]}", ");"]


def level_of(pad: Pad) -> str:
    """The expression for an output's level, beside `instance_of`. A clock has two in each cycle."""
    levels = f"{pad.name}_o"
    return f"(clk ? {levels}[0] : {levels}[1])" if pad.terminal.bits == 2 else levels


def header_of(toy: Toy, about_ports: Iterable[str]) -> str:
    """The comment at the top of a toy's file."""
    machine, puzzle = toy.machine, toy.machine.puzzle
    vertices = zip(
        range(len(puzzle)), machine.start, machine.goal, map(quoted, puzzle.vertices), strict=True
    )
    lines = [
        f"{machine.title}, the whole toy. Generated by lights-out-hdl.",
        f"Puzzle: {quoted(machine.name)}",
        "",
        *about_ports,
        "",
        "Controls:",
        *bullets(toy.guide, _COLUMNS),
        "",
        "Vertices, in order:",
        *indented_table(("index", "start", "goal", "name"), vertices),
    ]
    return "".join(f"// {line}".rstrip() + "\n" for line in lines)


def _port_table(toy: Toy) -> Iterator[str]:
    rows = [
        ("clk", "input", f"{toy.clock_hz / 1e6:g} MHz, from which all timing is counted."),
        ("rst", "input", "Back to the start. Synchronous, active high; tie it low if unused."),
    ]
    for pad in toy.pads:
        terminal = pad.terminal
        facts = [terminal.purpose]
        if terminal.active_low:
            facts.append("active low")
        if terminal.floats:
            facts.append("floats when it is not driven")
        if terminal.direction != "out":
            facts.append("needs a pull-up")
        direction = _KEYWORDS[terminal.direction].strip()
        rows.append((pad.name, direction, f"{pad.part}: {'; '.join(facts)}."))
    yield from indented_table(("name", "direction", "meaning"), rows)
    yield from ("", "Wiring. Inputs from the parts are synchronised inside.")
    yield from bullets((fitted.part.advice for fitted in toy.parts), _COLUMNS)


def indented_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> list[str]:
    """The lines of a table in a file's header."""
    return [f"  {line}" for line in table(header, rows).split("\n")]
