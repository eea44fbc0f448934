"""A lab's handout: a starter file, a testbench with golden vectors, and a CI workflow.

The vectors are the plan of `verify`, with the model's lamps beside each. So the testbench holds no
logic of the game, and needs no Python.
"""

import os
import re
import textwrap
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from ...hdl._internal import Circuit, lamp_width
from ...model import InputError, LightsOut, LimitExceeded
from ...model._internal import VectorLike, counted, export_files, printable, unknown
from .._report import digits
from ..checks._stimuli import Plan, played
from ..contracts._contracts import OUTPUT_ROLES, contract_of, roles_of
from ..contracts._controls import CYCLES, PlanPart
from ..contracts._specification import DIRECTIONS, Specification
from ..designs._binding import MATRIX_ROLES, role_widths
from ..designs._choice import choose_design
from ..designs._design import UsersDesign
from ..designs._interface import Interface, InterfaceLike, Piece, blaming, read_interface
from ._languages import ACTION_LENGTH, LANGUAGES, Lab, LabPort, Rule, TestVector

MOST_VERTICES = 400  # the testbench grows with their square
_PLAIN_NAME = re.compile(r"[A-Za-z](_?[A-Za-z0-9])*")  # in both languages
_BUSES = "press", "row", "column", "state", "buttons", "switches", "polarity", "lamps"
_PRESS_PARTS = PlanPart.PRESS, PlanPart.REPEAT, PlanPart.WIN

_MEANINGS = {
    "clk": "the clock, whose rising edge acts",
    "rst": "returns the lamps to the start",
    "load": "makes the lamps show `state`",
    "state": "the lamps to load",
    "press": "the vertex to press",
    "row": "the row to press",
    "column": "the column to press",
    "press_valid": "presses that vertex",
    "buttons": "a button for each vertex",
    "switches": "a switch for each vertex; throwing it is a press",
    "polarity": "the lamps while every switch is at 0",
    "select": "presses the vertex under the cursor, which starts on vertex 0",
    **{key: f"moves the cursor {key}" for key in DIRECTIONS},
    "lamps": "the lamps, with vertex 0 in the lowest bits",
    "won": "says that the lamps are the goal",
    "moves": "counts the presses since a reset; the testbench does not check it",
}

_WORKFLOW = """\
name: Lights Out
on: [push, pull_request]

jobs:
  testbench:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - name: Install
        run: sudo apt-get update && sudo apt-get install -y {package}
      - name: Compile
        run: {build}
      - name: Simulate
        run: {run} | tee run.log && tail -n 1 run.log | grep -q '^PASS'
"""


def write_handout(
    circuit: Circuit,
    folder: str | os.PathLike[str],
    language: str = "verilog",
    *,
    interface: InterfaceLike | None = None,
    goal: VectorLike | None = None,
    force: bool = False,
) -> tuple[Path, ...]:
    """Write the handout of a lab in which students design a circuit.

    Args:
        circuit: What they are to design.
        folder: Where the files go.
        language: `verilog` or `vhdl`.
        interface: An interface file that gives the ports and the timing, if they are not the
            circuit's own.
        goal: The lamps for which a `won` output is high.
        force: Replace files that have been edited.

    Returns:
        The paths of the starter file, the testbench and the workflow.

    Raises:
        InputError: The interface file is wrong or asks for more than vectors can check, or a file
            that has been edited is in the way.
        LimitExceeded: The puzzle has more than 400 vertices.
    """
    if language not in LANGUAGES:
        raise unknown("language", language, LANGUAGES)
    if (size := len(circuit.puzzle)) > MOST_VERTICES:
        raise LimitExceeded(f"a lab has at most {MOST_VERTICES} vertices, not {size:,}")
    described = None if interface is None else read_interface(interface, roles_of(circuit).names)
    parameters = described.parameters if described else {}
    with blaming(described.name if described else "the lab"):
        ports = _ports(circuit, described)
    # The starter is bound as any student's design would be, so that both get the same plan.
    with TemporaryDirectory(prefix="lights-out-") as scratch:
        starter = Path(scratch, "lights_out.v")
        starter.write_text(LANGUAGES["verilog"].starter([], ports, parameters), encoding="utf-8")
        design = choose_design(circuit, Path(scratch), starter, None, interface, goal)
    assert isinstance(design, UsersDesign)
    spec, chosen = design.spec, LANGUAGES[language]
    lab = Lab(spec, ports, parameters, design.binding.wires(), list(_vectors(spec)))
    task = [*_task(spec), "", "To check it:", f"  {chosen.build}", f"  {chosen.run}"]
    files = {
        f"lights_out{chosen.suffix}": chosen.starter(task, ports, parameters),
        f"testbench{chosen.suffix}": chosen.testbench(lab),
        ".github/workflows/lights-out.yml": _WORKFLOW.format(**chosen._asdict()),
    }
    return export_files(folder, files, force=force)


def _ports(circuit: Circuit, interface: Interface | None) -> list[LabPort]:
    """Ports that fit the interface file. Where it is silent, they are the circuit's."""
    listed = interface.ports if interface else {}
    if scanned := listed.keys() & MATRIX_ROLES:
        raise InputError(f"vectors cannot play {min(scanned)}: check scanned designs with verify")
    for name in [*interface.named_ports, *interface.parameters] if interface else []:
        if not _PLAIN_NAME.fullmatch(name):
            raise InputError(f"{printable(name)} must be a plain name, of the top module's own")
    roles = list(circuit.verilog_ports)
    ways = roles_of(circuit).presses
    if about_presses := listed.keys() & {role for way in ways for role in way}:
        way = next((way for way in ways if about_presses <= set(way)), ())
        roles = [*(role for role in roles if role in ("clk", "rst", "polarity")), *way, "lamps"]
    if listed.keys() & {"load", "state"}:
        roles += "load", "state"
    widths = role_widths(circuit, interface) | {"moves": 8}
    ports: dict[str, LabPort] = {}

    def add(piece: Piece, width: int | None, is_output: bool, remark: str) -> None:
        old = ports.get(piece.port, LabPort(piece.port, is_output, None))
        if piece.indices:
            remark = f"[{':'.join(map(str, dict.fromkeys(piece.indices)))}] {remark}"
            width = max(old.width or 0, max(piece.indices) + 1)
        remark += " (inverted)" * piece.is_inverted
        ports[piece.port] = old._replace(width=width, remark=f"{old.remark}; {remark}".strip("; "))

    for role in dict.fromkeys([*roles, *listed]):
        pieces = listed.get(role, [Piece(role)])
        whole = [piece for piece in pieces if not piece.indices]
        slices = [piece.indices for piece in pieces if piece.indices]
        rest = widths.get(role, 1) - sum(abs(left - right) + 1 for left, right in slices)
        if len(whole) > 1 and len(whole) != rest:
            raise InputError(f"give the bits of each port in {role}, as in {whole[0].port}[3:0]")
        is_bus = len(whole) == 1 and (rest > 1 or role in _BUSES)
        for piece in pieces:
            add(piece, max(rest, 1) if is_bus else None, role in OUTPUT_ROLES, _MEANINGS[role])
    for pieces, value in interface.constants.values() if interface else []:
        for piece in pieces:
            if piece.indices or piece.port not in ports:
                add(piece, value.bit_length() if value > 1 else None, False, f"held at {value}")
    return list(ports.values())


def _vectors(spec: Specification) -> Iterator[TestVector]:
    """The moves of the plan that have one right outcome.

    A design that deals its own start gets the vectors of a dark start, to which the testbench adds
    the deal.
    """
    if spec.is_slow:
        raise LimitExceeded(
            f"a press takes {spec.press_cycles:,} clock cycles, which is too slow for a student's "
            "simulator: shorten hold, and give the design's delays as [parameters]"
        )
    deals = spec.start is None
    if spec.after_win == "deal" or (deals and (spec.puzzle.colors > 2 or spec.after_win != "play")):
        raise InputError(
            "vectors can follow a deal only after a reset, in two colours, and if play goes on "
            "after a win: check such designs with verify"
        )
    open_parts = {PlanPart.PRIORITY} if spec.has_interface else set()
    if deals:
        spec, open_parts = replace(spec, start=0 * spec.goal), open_parts | {PlanPart.LOAD}
    assert spec.start is not None
    moves = Plan(spec, spec.start, presses=None, seed=0, long_game=True).moves()
    scoreboard = contract_of(spec).scoreboard(_numbered(spec))
    unknown_lamps = {"lamps": "x" * spec.outputs["lamps"]}
    for move, frames in played(spec, (move for move in moves if move.part not in open_parts)):
        is_dealing = deals and move.part in (PlanPart.POWER_UP, PlanPart.RESET)
        for frame in frames:
            scoreboard.observe(frame, unknown_lamps)
            if scoreboard.is_due:
                rule = Rule.DEALS if is_dealing else Rule.SHOWS
            else:
                rule = Rule.PRESSES if move.part in _PRESS_PARTS else Rule.WAITS
            action = re.sub(r"[^\w ,;()-]", "?", scoreboard.step().action, flags=re.ASCII)
            lamps = scoreboard.expected or 0
            yield TestVector(frame, frame.get(CYCLES, 0), rule, lamps, action[:ACTION_LENGTH])


def _numbered(spec: Specification) -> Specification:
    """The same with an index for each vertex's name, as the ports and the task have them."""
    puzzle = spec.puzzle
    if puzzle.graph.shape:
        return spec
    numbered = LightsOut.from_matrix(puzzle.matrix, colors=puzzle.colors)
    return replace(spec, circuit=type(spec.circuit)(numbered))


def _task(spec: Specification) -> list[str]:
    """The assignment, in words."""
    puzzle = spec.puzzle
    sentences = [
        f"There are {counted(len(puzzle), 'lamp')} of {counted(lamp_width(puzzle), 'bit')} each.",
        f"A press moves some lamps on to their next colour, modulo {puzzle.colors}.",
        "A reset deals any game that is not won."
        if spec.start is None
        else f"The start is {digits(spec.start)}, from lamp 0 on.",
        f"The goal is {digits(spec.goal)}.",
    ]
    if shape := puzzle.graph.shape:
        sentences.append(f"Vertices are numbered row by row, with {shape[1]} in a row.")
    if spec.address:
        sentences.append(f"The index of a press is {spec.index.replace('from-', 'counted from ')}.")
        sentences += ["A press of no vertex does nothing."] * spec.check_past_the_end
    if "clk" in spec.inputs and not spec.has_interface:
        sentences.append(
            "The lamps show the start at power-up, and change only at a rising edge of clk. "
            "There rst wins over load, and load over a press."
        )
    elif "clk" in spec.inputs:
        sentences.append(
            f"A command is held for {counted(spec.hold, 'cycle')}, and counts once. The lamps must "
            f"be right {counted(spec.hold + spec.latency, 'cycle')} after its release."
        )
    if spec.address and spec.setup:
        sentences.append(f"An index stands for {counted(spec.setup, 'cycle')} before its press.")
    sentences += [f"Buttons bounce, for up to {counted(spec.bounce, 'cycle')}."] * bool(spec.bounce)
    sentences += ["In a won game a press does nothing."] * (spec.after_win == "freeze")
    sentences += [f"At an edge the cursor must {spec.cursor_edges}."] * spec.has_cursor
    effects = [
        f"  vertex {vertex}: lamps {', '.join(map(str, sorted(puzzle.lamps_of(vertex).tolist())))}"
        for vertex in range(len(puzzle))
    ]
    title = f"Lights Out on {printable(puzzle.name)}".encode("ascii", "replace").decode()
    text = textwrap.wrap(" ".join(sentences), 96)
    return [title, "", *text, "", "What each press moves:", *effects]
