"""For a class: a lab's handout, and the paper's circuits on a breadboard or in Logisim."""

import click

from ... import boards, hdl, sim
from ...model import InputError
from ...model._internal import printable
from .._output import echo
from ..options._check import given_goal
from ..options._common import is_given
from ..options._puzzle import make_circuit
from ._export import WHOLE_TOY, Export, Request
from ._sources import NAME_OPTION


def _write_handout(request: Request) -> None:
    game = request.game
    paths = sim.write_handout(
        make_circuit(request.kind, game.puzzle, game.start),
        request.folder("--lab"),
        request.options["lab"],
        interface=request.options["interface"],
        goal=given_goal(game.goal),
        force=request.force,
    )
    for path in paths:
        echo(printable(f"Wrote {path}"))


def _circuit(request: Request) -> "hdl.FlipFlop | hdl.Changeover":
    """The flip-flop circuit, unless another is named."""
    if request.kind == WHOLE_TOY:
        raise InputError("the whole toy needs an FPGA: use --circuit flip-flop")
    kind = request.kind if is_given("kind") else "flip-flop"
    return make_circuit(kind, request.game.puzzle, request.game.start)


def _write_breadboard(request: Request) -> None:
    circuit = _circuit(request)
    written = boards.write_breadboard(circuit, request.folder("--board"), force=request.force)
    verdict = sim.verify_netlist(circuit, written.netlist)
    echo(f"{written}\n\n{verdict}")
    if not verdict:
        click.get_current_context().exit(1)


def _write_logisim(request: Request) -> None:
    text = hdl.to_logisim(_circuit(request), name=request.options["name"])
    request.deliver(text, "Logisim circuit")


LAB = Export(
    is_asked_for=lambda request: request.options["lab"] is not None,
    asked_by="--lab",
    write=_write_handout,
    options=[
        click.option(
            "--lab",
            type=click.Choice(["verilog", "vhdl"], case_sensitive=False),
            help="Write a handout for students, in this language.",
        ),
        click.option(
            "--interface",
            metavar="FILE.toml",
            help="With --lab: the ports and the timing, if they are not the circuit's.",
        ),
    ],
    takes={"goal"},
    refusal="does not go with --lab",
    about="With --lab, write a starter file, a self-checking testbench and a CI workflow.",
    examples=["grid:5x5 --lab vhdl --interface lab.toml -o handout"],
)
BREADBOARD = Export(
    is_asked_for=lambda request: (request.board or "").lower() == "breadboard",
    write=_write_breadboard,
    takes={"board"},
    refusal="does not go with --board breadboard",
    about="With --board breadboard, write a KiCad netlist, a parts list and a wiring table for "
    "74HC chips, or for the changeover circuit's switches. The netlist is then simulated.",
    examples=["grid:3x3 --circuit flip-flop --board breadboard -o bench"],
)
LOGISIM = Export(
    is_asked_for=lambda request: request.suffix == ".circ",
    write=_write_logisim,
    options=[NAME_OPTION],
    refusal="does not go with a Logisim circuit",
    about="With -o FILE.circ, write the flip-flop circuit for Logisim.",
    examples=["grid:3x3 --circuit flip-flop -o game.circ"],
)
