"""A toy as a folder for another flow: a board's own tools, or Tiny Tapeout."""

import re
from typing import Any

import click

from ... import boards
from ...hdl._internal import DEFAULT_CIRCUIT
from ...model import InputError
from .._output import echo
from ._export import TOY_OPTIONS, WHOLE_TOY, Export, Request
from ._sources import CLOCK_OPTION, NAME_OPTION


def _keywords(request: Request) -> dict[str, Any]:
    """On a board, the usual circuit is the whole game."""
    circuit = DEFAULT_CIRCUIT if request.kind == WHOLE_TOY else request.kind
    output = {"directory": request.folder("--board"), "force": request.force}
    return {**request.game.keywords, "circuit": circuit, **output, **request.setup}


def _write_project(request: Request) -> None:
    assert request.board is not None
    board = boards.find_board(request.board, any_flow=True)
    project = boards.write_project(board=board, **_keywords(request))
    echo(f"{project.wiring}\n\n{project}")


def _write_tapeout(request: Request) -> None:
    if request.options["shuttle"] is None:
        raise InputError(
            "name the shuttle, as in --shuttle ttsky26a: tinytapeout.com says which one is open"
        )
    tapeout = boards.write_tiny_tapeout(**request.options, **_keywords(request))
    echo(f"{tapeout.wiring}\n\n{tapeout}")


PROJECT = Export(
    is_asked_for=lambda request: request.board is not None,
    write=_write_project,
    takes=TOY_OPTIONS,
    refusal="does not go with an FPGA board, which has its own name and clock",
    about="With --board, write the whole toy's sources, constraints and scripts for that board's "
    "own flow. It may be any of `lights-out boards --all`, those for Vivado and Quartus too.",
    examples=["grid:5x5 --board basys3 --attach key-matrix --attach ws2812b -o basys"],
)
TINY_TAPEOUT = Export(
    is_asked_for=lambda request: bool(re.fullmatch(r"(?i)tiny[-_ ]?tapeout", request.board or "")),
    write=_write_tapeout,
    options=[
        NAME_OPTION,
        CLOCK_OPTION,
        click.option("--shuttle", metavar="TAG", help="For Tiny Tapeout, which needs it."),
        click.option("--author", default="Anonymous", show_default=True, help="For Tiny Tapeout."),
        click.option("--title", help="For Tiny Tapeout.  [default: the game's name]"),
    ],
    takes=TOY_OPTIONS,
    refusal="does not go with --board tiny_tapeout",
    asked_by="--board tiny_tapeout",
    about="With --board tiny_tapeout, write a chip's project for the shuttle that --shuttle names.",
    examples=["grid:5x5 --board tiny_tapeout --shuttle ttsky26a --attach vga -o chip"],
)
