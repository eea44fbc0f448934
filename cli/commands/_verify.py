"""`lights-out verify`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from ... import sim
from ...hdl._internal import LARGEST_CIRCUIT
from ...sim._internal import SIMULATORS
from ..options._board import board_options, port_options
from ..options._check import dut_options, given_goal, plan_options, report_options, side_file_option
from ..options._common import is_given, names_of, refuse
from ..options._modes import ModalCommand, Mode, run_mode
from ..options._play_options import duel_options, pack_option
from ..options._puzzle import at_most, circuit_option, make_circuit, puzzle_options

if TYPE_CHECKING:
    from ...model import Duel, LightsOut


def _circuit(puzzle: LightsOut, kind: str, duel: Duel | None, **given: Any) -> sim.Report:
    options = _only(given, "simulator", "dut", "top", "presses", "seed")
    if duel:
        refuse(["kind", "interface", "vcd"], "does not go with a duel")
        return sim.verify_duel(duel, **options)
    options |= _only(given, "interface", "vcd") | {"goal": given_goal(given["goal"])}
    return sim.verify(make_circuit(kind, puzzle, given["start"]), **options)


def _breadboard(puzzle: LightsOut, kind: str, netlist: str, **given: Any) -> sim.Report:
    refuse(["goal"], "does not go with --netlist: a circuit has no goal")
    circuit = make_circuit(kind, puzzle, given["start"])
    return sim.verify_netlist(circuit, netlist, **_only(given, "presses", "seed"))


def _console(puzzle: LightsOut, setup: dict[str, Any], **given: Any) -> sim.Report:
    return sim.verify_console(puzzle, levels=setup["levels"], **_game(given))


def _toy(puzzle: LightsOut, board: str, kind: str, **given: Any) -> sim.Report:
    options = _game(given) | given["setup"]
    return sim.verify_board(given["duel"] or puzzle, board, circuit=kind, **options)


def _bitstream(puzzle: LightsOut, bitstream: str, kind: str, **given: Any) -> sim.Report:
    options = _game(given) | given["setup"] | _only(given, "board")
    return sim.verify_bitstream(given["duel"] or puzzle, bitstream or None, circuit=kind, **options)


def _flashed_board(puzzle: LightsOut, port: str, baud: int, **given: Any) -> sim.Report:
    if given["duel"]:
        return sim.verify_duel_port(given["duel"], port, baud=baud, **_game(given))
    if not is_given("start"):
        given["start"] = None  # the board may have been played since it powered up
    return sim.verify_port(puzzle, port, baud=baud, levels=given["setup"]["levels"], **_game(given))


def _game(given: dict[str, Any]) -> dict[str, Any]:
    """The options that say what is played. A duel has its own start, and no goal."""
    return _only(given, "presses", "seed", *([] if given["duel"] else ["start", "goal"]))


def _only(given: dict[str, Any], *names: str) -> dict[str, Any]:
    return {name: given[name] for name in names}


_DUEL = names_of(duel_options)
_TOY = ["kind", "pack", *_DUEL, *names_of(board_options(required=False))]
_MODES = (
    Mode(
        title="A circuit, a duel's, or a design of your own",
        example="verify grid:3x3 --dut mine.vhd --interface mine.toml --junit results.xml",
        takes=["kind", "simulator", "vcd", *names_of(dut_options), *_DUEL],
        run=_circuit,
    ),
    Mode(
        title="A breadboard",
        example="verify grid:3x3 --circuit flip-flop --netlist bench/breadboard.net",
        chosen_by=["netlist"],
        takes=["kind"],
        run=_breadboard,
    ),
    Mode(
        title="The console, with levels or a pack",
        example="verify grid:5x5 --levels",
        chosen_by=["levels", "pack"],
        run=_console,
    ),
    Mode(
        title="A whole toy, through its keys and lamps",
        example="verify cycle:8 --board icebreaker --attach tm1638",
        chosen_by=["board"],
        takes=_TOY,
        run=_toy,
    ),
    Mode(
        title="A bitstream",
        example="verify grid:5x5 --bitstream build/icebreaker.bin",
        chosen_by=["bitstream"],
        takes=_TOY,
        run=_bitstream,
    ),
    Mode(
        title="A flashed board",
        example="verify grid:5x5 --port /dev/ttyUSB1",
        chosen_by=["port"],
        takes=["baud", "levels", "pack", *_DUEL],
        run=_flashed_board,
    ),
)


@click.command(cls=ModalCommand, modes=_MODES)
@at_most(*LARGEST_CIRCUIT)
@puzzle_options()
@circuit_option()
@click.option(
    "--sim",
    "simulator",
    type=click.Choice(list(SIMULATORS), case_sensitive=False),
    help="The simulator.  [default: amaranth; with --dut, the first that can run it]",
)
@dut_options
@plan_options
@side_file_option("--vcd", "Write the waveform.")
@click.option(
    "--netlist", metavar="FILE", help="Simulate a KiCad netlist of generate --board breadboard."
)
@port_options("Check a flashed board, through its serial port.")
@click.option(
    "--bitstream",
    is_flag=False,
    flag_value="",
    metavar="[FILE]",
    help="Play a real bitstream: this one, or else a new build.",
)
@board_options(required=False)
@duel_options
@pack_option
@report_options
def command(**options: Any) -> Any:
    """Check a circuit, a toy, a bitstream or a flashed board against the model.

    A mismatch names the step, the press and the lamps, and exits 1.
    """
    return run_mode(**options)
