"""`lights-out draw`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from ... import boards, draw, model, sim
from ...boards._internal import PARTS, Role
from ...draw._internal import MAX_BOARD_VERTICES, picture_format
from ...hdl._internal import DEFAULT_CIRCUIT
from ...model import LightsOut
from ...model._internal import Vector, printable
from .._output import echo, show_status
from ..options._board import board_options
from ..options._common import OUTPUT_FILE, is_given, names_of, refuse, time_limited, timeout_option
from ..options._games import parse_tokens, tokens_option
from ..options._modes import ModalCommand, Mode, run_mode
from ..options._puzzle import at_most, circuit_option, make_circuit, puzzle_options, typing_options

_STANDARD_OUTPUT = Path("-")


def _check_output(context: click.Context, option: click.Parameter, output: Path) -> Path:
    if output != _STANDARD_OUTPUT:
        picture_format(output)
    return output


def _lamps(puzzle: LightsOut, start: Vector, goal: Vector, **_: Any) -> draw.Picture:
    return draw.puzzle(puzzle, start, goal)


def _solution(
    puzzle: LightsOut, start: Vector, goal: Vector, minimal: bool, timeout: float | None, **_: Any
) -> draw.Picture:
    return draw.solution(puzzle, start, goal, minimal=minimal, timeout=timeout)


def _schematic(
    puzzle: LightsOut, start: Vector, goal: Vector, kind: str, thrown: str | None, **_: Any
) -> draw.Picture:
    from ...draw._internal import check_drawable

    check_drawable(puzzle)  # a circuit's own limits are far higher, and would mislead
    switches = None
    if thrown is not None:
        refuse(["goal"], "does not go with --thrown, which sets the switches itself")
        switches = model.parse_state(puzzle, thrown, **typing_options())
    elif is_given("goal"):
        try:
            switches = puzzle.solve(start, goal).presses
        except model.Unsolvable:
            return draw.solution(puzzle, start, goal)
    return draw.circuit(make_circuit(kind, puzzle, start), switches=switches)


def _toy(
    puzzle: LightsOut, board: str, kind: str | None, screen: bool, **given: Any
) -> draw.Picture:
    start, goal = given["start"], given["goal"]
    options = {"circuit": kind or DEFAULT_CIRCUIT, **given["setup"]}
    plan = boards.plan_wiring(puzzle, board, **options)
    if not screen:
        return draw.wiring(plan)
    if not any(Role.SCREEN in PARTS[name].roles for name in plan.parts if name in PARTS):
        raise model.InputError("--screen needs --attach vga or --attach hdmi")
    toy = sim.SimulatedBoard(puzzle, plan.board, start=start, goal=goal, **options)
    return draw.screen(toy.frame(), f"Simulated screen of {plan.board.name} ({puzzle.name})")


def _yama_nim(puzzle: LightsOut, tokens: str, table: bool, **_: Any) -> draw.Picture:
    game = model.YamaNim(puzzle.graph)
    piles = parse_tokens(game, tokens, for_table=table)
    return draw.yama_nim_table(game, piles) if table else draw.yama_nim(game, piles)


_PUZZLE = ["rule", "colors", "broken", "start", "lit"]
_MODES = (
    Mode(
        title="The lamps",
        example="draw petersen --colors 3 --start random:1 -o puzzle.svg",
        takes=[*_PUZZLE, "goal"],
        run=_lamps,
    ),
    Mode(
        title="A solution",
        example="draw grid:5x5 --solve --minimal -o solution.png",
        chosen_by=["solve", "minimal"],
        takes=[*_PUZZLE, "goal", "timeout"],
        run=_solution,
    ),
    Mode(
        title="A schematic",
        example="draw cycle:4 --circuit changeover --thrown 1010 -o ring.svg",
        chosen_by=["kind"],
        takes=[*_PUZZLE, "goal", "thrown"],
        run=_schematic,
    ),
    Mode(
        title="A toy's wiring, or its screen",
        example="draw grid:5x5 --board tang_nano_9k --attach hdmi --screen -o screen.png",
        chosen_by=["board"],
        takes=[*_PUZZLE, "goal", "kind", "screen", *names_of(board_options(required=False))],
        run=_toy,
    ),
    Mode(
        title="Yama Nim",
        example="draw cycle:3 --tokens 5,2,0 -o yama.svg",
        chosen_by=["tokens"],
        takes=["table"],
        run=_yama_nim,
    ),
)


@click.command(cls=ModalCommand, modes=_MODES)
@time_limited()
@at_most(MAX_BOARD_VERTICES, 1_000_000)
@puzzle_options()
@click.option(
    "-o",
    "--output",
    type=OUTPUT_FILE,
    required=True,
    callback=_check_output,
    help="A .svg or .png file, or - for SVG on standard output.",
)
@click.option("--solve", is_flag=True, help="Ring the presses, or the lamps that rule them out.")
@click.option("--minimal", is_flag=True, help="Solve in the fewest presses.")
@timeout_option
@circuit_option(default=None, help="Draw this circuit's schematic; with --board, its wiring.")
@click.option(
    "--thrown",
    metavar="STATE",
    help="The changeover circuit's switches that stand at 1, typed like lamps. "
    "Or give --goal, and they stand so that the lamps show it.",
)
@tokens_option()
@click.option("--table", is_flag=True, help="The Grundy values of two piles.")
@click.option("--screen", is_flag=True, help="What its monitor shows at power-up.")
@board_options(required=False)
def command(output: Path, **options: Any) -> None:
    """Draw a puzzle, its solution, its circuit, its wiring or its screen."""
    picture = run_mode(**options)
    if output == _STANDARD_OUTPUT:
        show_status("")
        click.echo(picture.svg.encode(), nl=False)  # SVG is UTF-8, whatever the locale
    else:
        picture.save(output)
        echo(printable(f"Wrote {output}: {picture.title}"))
    if picture.shows_unsolvable:
        click.get_current_context().exit(1)
