"""`lights-out flash`."""

from __future__ import annotations

import functools
import shlex
from pathlib import Path
from typing import Any

import click

from ... import boards
from ...model import InputError
from ...model._internal import printable
from .._output import echo, echo_json, say
from ..options._common import Command, examples, refuse, with_options
from ._build import build_options, build_text, described

_WITH_A_FILE = ("bitstream", "board", "persist", "volatile", "dry_run", "as_json")


def _flash_options(command: Command) -> Command:
    """These come before the puzzle is read, since --bitstream takes the place of GRAPH."""

    @functools.wraps(command)
    def run(bitstream: Path | None, persist: bool, volatile: bool, **rest: Any) -> None:
        if persist and volatile:
            raise InputError("--persist and --volatile are opposites: choose one")
        asked = persist if persist or volatile else None
        if bitstream is None:
            if rest["source"] is None:
                raise click.UsageError("Missing argument 'GRAPH', or give --bitstream FILE.")
            command(persist=asked, **rest)
            return
        if rest.pop("source") is not None:
            raise InputError("GRAPH does not go with --bitstream, which already holds a puzzle")
        refuse([name for name in rest if name not in _WITH_A_FILE], "does not go with --bitstream")
        flashing = boards.plan_flash(bitstream, rest["board"], persist=asked)
        flashing.check()
        _report(flashing, dry_run=rest["dry_run"], as_json=rest["as_json"])
        if not rest["dry_run"]:
            _say_done(boards.flash(bitstream, board=flashing.board, persist=asked))

    return with_options(
        run,
        click.option("--persist", is_flag=True, help="Write the bitstream to flash memory."),
        click.option("--volatile", is_flag=True, help="Load the chip until power-off."),
        click.option(
            "--bitstream",
            type=click.Path(dir_okay=False, path_type=Path),
            metavar="FILE",
            help="Program an earlier build, in place of GRAPH.",
        ),
        click.option("--dry-run", is_flag=True, help="Only print the programmer's command."),
    )


@click.command(
    epilog=examples(
        "flash grid:5x5 --board icebreaker",
        "flash grid:5x5 --board icebreaker --attach key-matrix --attach max7219 --wiring-test",
        "flash --bitstream build/ulx3s_85f.bit --board ulx3s_85f --persist",
    )
)
@_flash_options
@build_options
def command(
    toy: dict[str, Any],
    board: str,
    persist: bool | None,
    dry_run: bool,
    as_json: bool,
    **job: Any,
) -> None:
    """Build a bitstream, then program the board with it.

    The other options are those of `build`. If programming fails, the bitstream is kept. With
    neither --persist nor --volatile, the board is programmed in its usual way, and the last line
    says whether the bitstream stays in flash memory.
    """
    from ...boards._internal import bitstream_path  # Amaranth is too slow for --help

    found = boards.find_board(board)
    bitstream = bitstream_path(found, job["directory"])
    flashing = boards.plan_flash(bitstream, found, persist=persist)  # to refuse before the wait
    if dry_run:
        boards.plan_wiring(board=found, **toy)
        _report(flashing, dry_run=True, as_json=as_json)
        return
    build = boards.build(board=found, **toy, **job)
    if as_json:
        echo_json(described(build) | _facts(flashing))
    else:
        echo(build_text(build))
    _say_done(boards.flash(build, persist=persist))


for _parameter in command.params:
    if _parameter.name == "source":
        _parameter.required, _parameter.metavar = False, "[GRAPH]"


def _facts(flashing: boards.Flashing) -> dict[str, object]:
    keys = ("bitstream", "command", "persistent")
    return {"board": flashing.board.name} | {key: getattr(flashing, key) for key in keys}


def _report(flashing: boards.Flashing, *, dry_run: bool, as_json: bool) -> None:
    if as_json:
        echo_json(_facts(flashing))
    elif dry_run:
        own_way = f"# No command is known that loads {flashing.bitstream}."
        echo(printable(shlex.join(flashing.command) if flashing.command else own_way))
        echo("\n".join(f"# {line}" for line in (str(flashing), flashing.advice) if line))


def _say_done(flashing: boards.Flashing) -> None:
    say(f"Flashed {flashing.board.name}. {flashing}")
