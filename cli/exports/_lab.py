"""The handout of a lab: a starter file, a testbench and a CI workflow."""

import click

from ... import sim
from ...model._internal import printable
from .._output import echo
from ..options._check import given_goal
from ..options._puzzle import make_circuit
from ._export import Export, Request


def _write(request: Request) -> None:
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


LAB = Export(
    is_asked_for=lambda request: request.options["lab"] is not None,
    asked_by="--lab",
    write=_write,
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
