# amaranth: UnusedElaboratable=no
"""The exports of one source file: a bare circuit, a duel's, the whole toy, or a web page."""

import re

import click

from ... import boards, hdl
from ...model import InputError
from ..options._common import is_given, refuse
from ..options._puzzle import make_circuit
from ._export import DUEL_OPTIONS, TOY_OPTIONS, WHOLE_TOY, Export, Request

_WRITERS = {".v": "to_verilog", ".sv": "to_verilog", ".il": "to_rtlil", ".cir": "to_spice"}
_FREQUENCY = re.compile(r"(\d+\.?\d*(?:e\d)?) *([km]?) *(?:hz)?", re.IGNORECASE)
_HERTZ = {"": 1, "k": 1e3, "m": 1e6}


def _in_hertz(_context: click.Context, _option: click.Parameter, text: str | None) -> float | None:
    if text is None:
        return None
    found = _FREQUENCY.fullmatch(text.strip().replace("_", ""))
    if not found:
        raise click.BadParameter(f"{text!r} is not a frequency such as 12MHz or 25.175MHz")
    hertz = float(found[1]) * _HERTZ[found[2].lower()]
    if hertz < _HERTZ["k"]:
        raise click.BadParameter(f"{text!r} is only {hertz:g} Hz: give the unit, as in 12MHz")
    return hertz


NAME_OPTION = click.option(
    "--name", default="lights_out", show_default=True, help="The top module's name."
)
CLOCK_OPTION = click.option(
    "--clock",
    "clock_hz",
    metavar="FREQUENCY",
    callback=_in_hertz,
    help="Of the whole toy with no board, or on Tiny Tapeout.  "
    "[default: 12MHz; 25.175MHz with a monitor, or on Tiny Tapeout]",
)


def _write_circuit(request: Request) -> None:
    if request.output.is_dir():
        raise InputError(f"{request.output} is a directory: name a file, or a --board for it")
    if request.suffix not in _WRITERS:
        raise InputError(
            f"{request.output}: the name must end in .v (Verilog), .il (RTLIL), .cir (SPICE) "
            "or .circ (Logisim), or in .html for a web page"
        )
    circuit = make_circuit(request.kind, request.game.puzzle, request.game.start)
    text = getattr(hdl, _WRITERS[request.suffix])(circuit, name=request.options["name"])
    request.deliver(text, f"{request.kind} circuit")


def _write_duel(request: Request) -> None:
    refuse(["kind"], f"does not go with a duel, which has one circuit, unless it is {WHOLE_TOY}")
    if request.suffix not in (".v", ".sv", ".il"):
        raise InputError(
            f"{request.output}: for a duel, the name must end in .v (Verilog) or .il (RTLIL), "
            "or in .html for a web page"
        )
    assert request.game.duel is not None
    circuit = hdl.DuelCircuit(request.game.duel)
    text = getattr(hdl, _WRITERS[request.suffix])(circuit, name=request.options["name"])
    request.deliver(text, "circuit")


def _write_toy(request: Request) -> None:
    if request.suffix not in (".v", ".sv"):
        raise InputError(f"{request.output}: the whole toy is written as Verilog, in a .v file")
    text = boards.toy_to_verilog(**request.game.keywords, **request.options, **request.setup)
    request.deliver(text, "the whole toy")


def _write_page(request: Request) -> None:
    from ... import web

    if request.kind != WHOLE_TOY:
        refuse(["kind"], f"{PAGE.refusal}, which runs the whole game")
    entries = [
        game.duel
        or web.PageEntry(
            game.puzzle,
            start=game.start if is_given("start") else None,
            goal=game.goal,
            levels=game.levels,
        )
        for game in request.games
    ]
    request.deliver(web.page(*entries), "web page")


CIRCUIT = Export(
    is_asked_for=lambda request: True,
    write=_write_circuit,
    options=[NAME_OPTION],
    refusal="does not go with a bare circuit: add --circuit console, or --board",
    examples=[
        "grid:5x5 -o lights_out.v",
        "petersen --circuit flip-flop --colors 3 --name petersen -o petersen.v",
        "cycle:6 --circuit changeover -o ring.cir",
    ],
)
DUEL = Export(
    is_asked_for=lambda request: request.game.duel is not None,
    write=_write_duel,
    options=[NAME_OPTION],
    takes=DUEL_OPTIONS,
    refusal="does not go with a duel's bare circuit: add --circuit console, or --board",
    about="With --game, write a duel's circuit: the rules, and by default a perfect opponent.",
    examples=[
        "grid:4x5 --game heat-toggle -o duel.v",
        "directed-cycle:3 --game yama-nim --tokens 4,3,5 --opponent person -o duel.v",
    ],
)
TOY = Export(
    is_asked_for=lambda request: request.kind == WHOLE_TOY,
    write=_write_toy,
    options=[NAME_OPTION, CLOCK_OPTION],
    takes=TOY_OPTIONS,
    refusal="does not go with --circuit console",
    about="With --circuit console, write the whole toy as Verilog, with a port for each wire.",
    examples=["grid:5x5 --circuit console --clock 12MHz --attach tm1638 -o toy.v"],
)
PAGE = Export(
    is_asked_for=lambda request: request.suffix in (".html", ".htm"),
    takes=["goal", "levels", "pack", *DUEL_OPTIONS],
    refusal="does not go with a web page",
    write=_write_page,
    several_graphs=True,
    about="With -o FILE.html, write the game as a web page. Several graphs get a picker.",
    examples=[
        "grid:5x5 --levels -o game.html",
        "grid:5x5 petersen preset:orbix -o games.html",
        "grid:4x5 --game heat-toggle -o duel.html",
    ],
)
