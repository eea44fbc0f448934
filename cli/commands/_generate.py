"""`lights-out generate`, and the table of what it writes."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from ...hdl._internal import LARGEST_CIRCUIT
from ...model import InputError
from ..exports._classroom import BREADBOARD, LAB, LOGISIM
from ..exports._export import TOY_OPTIONS, WHOLE_TOY, GraphGame, Request
from ..exports._projects import PROJECT, TINY_TAPEOUT
from ..exports._sources import CIRCUIT, DUEL, PAGE, TOY
from ..options._board import board_options, force_option
from ..options._common import Command, examples, is_given, names_of, refuse, with_options
from ..options._play_options import duel_options, pack_option
from ..options._puzzle import at_most, circuit_option, puzzle_options

# The first that is asked for is written.
EXPORTS = (LAB, BREADBOARD, LOGISIM, PAGE, TINY_TAPEOUT, PROJECT, TOY, DUEL, CIRCUIT)


def _another_game(source: str) -> GraphGame:
    """A further GRAPH, read with the options of the first."""
    options = (puzzle_options(), duel_options, pack_option)
    typed = click.get_current_context().params | {"source": source}
    read = with_options(lambda **game: GraphGame(**game), *options)
    game: GraphGame = read(**{name: typed[name] for name in [*names_of(*options), "levels"]})
    return game


def _export_options(command: Command) -> Command:
    return with_options(command, *dict.fromkeys(each for row in EXPORTS for each in row.options))


@click.command(
    help="Write a puzzle's circuit as Verilog, RTLIL or a SPICE netlist, or its whole toy.\n\n"
    + "\n\n".join(export.about for export in reversed(EXPORTS) if export.about),
    epilog=examples(*(f"generate {line}" for row in reversed(EXPORTS) for line in row.examples)),
)
@at_most(*LARGEST_CIRCUIT)
@puzzle_options()
@click.argument("more", nargs=-1, metavar="[GRAPH]...")
@circuit_option(WHOLE_TOY, help="A bare circuit, or with console the whole toy and its parts.")
@click.option(
    "-o",
    "--output",
    type=click.Path(readable=False, path_type=Path),
    default="-",
    help="A file, whose suffix chooses the format, or a folder for several files.  "
    "[default: Verilog on standard output]",
)
@force_option
@board_options(required=False)
@duel_options
@pack_option
@_export_options
def command(more: tuple[str, ...], **given: Any) -> None:
    """Choose the export, refuse what it does not take, and write it."""
    given["levels"] = given["setup"]["levels"]
    game = GraphGame(*(given.pop(name) for name in GraphGame._fields))
    common = {name: given.pop(name) for name in ("kind", "output", "force", "board", "setup")}
    request = Request(games=(game,), options=given, **common)
    export = next(each for each in EXPORTS if each.is_asked_for(request))

    own = names_of(*export.options)
    strays = {*TOY_OPTIONS, *names_of(_export_options)} - {*own, *export.takes}
    for name in filter(is_given, sorted(strays)):
        owners = [each.asked_by for each in EXPORTS if name in names_of(*each.options)]
        refuse([name], f"needs {' or '.join(owners)}" if owners and all(owners) else export.refusal)
    if more and not export.several_graphs:
        raise InputError(f"a second GRAPH, {more[0]!r}, goes only with a web page: give one")
    options = {name: value for name, value in given.items() if name in own}
    export.write(replace(request, games=(game, *map(_another_game, more)), options=options))
