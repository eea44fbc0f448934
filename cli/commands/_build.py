"""`lights-out build`."""

from __future__ import annotations

import functools
from typing import Any

import click

from ... import boards
from ...hdl._internal import LARGEST_CIRCUIT
from .._output import echo, echo_json
from ..options._board import board_options, directory_option, force_option, played
from ..options._common import Command, examples, json_option, with_options
from ..options._play_options import duel_options, pack_option
from ..options._puzzle import at_most, circuit_option, puzzle_options


def build_options(command: Command) -> Command:
    """Everything that `build` and `flash` take. The keywords of `plan_wiring` become `toy`."""

    @functools.wraps(command)
    def run(kind: str, setup: dict[str, Any], **rest: Any) -> Any:
        game = played(*(rest.pop(name) for name in ("puzzle", "start", "goal", "duel")))
        return command(toy={**game, "circuit": kind, **setup}, **rest)

    return with_options(
        run,
        at_most(*LARGEST_CIRCUIT),
        puzzle_options(),
        board_options(),
        duel_options,
        pack_option,
        circuit_option(help="The whole game, or one of the paper's bare circuits."),
        directory_option,
        force_option,
        json_option,
    )


@click.command(
    epilog=examples(
        "build grid:5x5 --board icebreaker",
        "build grid:5x5 --board icestick --attach key-matrix --attach ws2812b=j_3:3",
        "build grid:4x4 --game heat-toggle --board tang_nano_9k --attach hdmi",
        "build cycle:4 --board ulx3s_85f --circuit changeover",
    )
)
@build_options
@click.option("--dry-run", is_flag=True, help="Only print the wiring, controls and parts.")
def command(toy: dict[str, Any], dry_run: bool, as_json: bool, **job: Any) -> None:
    """Make a bitstream that plays a puzzle on an FPGA board.

    The game is on the serial port, on the board's own LEDs and buttons if the lamps fit, and on
    any attached parts. The build fails if any clock misses a setup or hold time.
    """
    if dry_run:
        wiring = boards.plan_wiring(board=boards.find_board(job["board"]), **toy)
        facts, text = _wiring_described(wiring), wiring_text(wiring)
    else:
        build = boards.build(**toy, **job)
        facts, text = described(build), build_text(build)
    if as_json:
        echo_json(facts)
    else:
        echo(text)


def wiring_text(wiring: boards.Wiring) -> str:
    """The wiring table, and the parts list if there is anything to buy."""
    parts = boards.parts_list(wiring)
    return f"{wiring}\n\n{parts}" if parts.items else str(wiring)


def build_text(build: boards.Build) -> str:
    """What a build prints."""
    listed = f"\nParts list: {build.parts_file}" if boards.parts_list(build.wiring).items else ""
    return f"{wiring_text(build.wiring)}\n\n{build}{listed}"


def described(build: boards.Build) -> dict[str, object]:
    """A build's wiring, controls, area and speed, for --json."""
    keys = (
        "bitstream",
        "luts",
        "flip_flops",
        "fmax_mhz",
        "clock_mhz",
        "wiring_table",
        "parts_file",
    )
    clocks = [clock._asdict() for clock in build.clocks]
    facts = {key: getattr(build, key) for key in keys} | {"clocks": clocks}
    return facts | _wiring_described(build.wiring)


def _wiring_described(wiring: boards.Wiring) -> dict[str, object]:
    wires = [
        {key: getattr(wire, key) for key in ("part", "signal", "direction", "purpose")}
        | {"pin": wire.pin.name}
        | {
            key: getattr(wire.pin, key)
            for key in ("package_pin", "on_board", "active_low", "label")
        }
        for wire in wiring.wires
    ]
    parts = boards.parts_list(wiring)
    return {
        "board": wiring.board.name,
        "wires": wires,
        "notes": wiring.notes,
        "controls": wiring.controls,
        "parts": [item._asdict() for item in parts.items],
        "milliamperes": parts.milliamperes,
    }
