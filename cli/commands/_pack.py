"""`lights-out pack`."""

import re
from pathlib import Path

import click

from ... import model
from ...model import LightsOut
from ...model._internal import Vector, counted, printable
from .._output import echo
from ..options._common import OUTPUT_FILE, examples, time_limited, timeout_option
from ..options._puzzle import puzzle_options

_SPAN = re.compile(r"([0-9]{1,18})(?:\s*(?:-|–|\.\.|:|,|to)\s*([0-9]{1,18}))?")


def _span(text: str) -> tuple[int, int]:
    if not (found := _SPAN.fullmatch(text.strip())):
        raise ValueError(f"{text!r} is no range: give two numbers such as 3-8, or one")
    return int(found[1]), int(found[2] or found[1])


@click.command(
    epilog=examples(
        "pack grid:5x5 --count 50 --presses 3-15 -o levels.txt",
        "pack petersen --colors 3 --count 10 --presses 4 --seed 7",
    )
)
@time_limited()
@puzzle_options(start=False)
@click.option("--count", type=click.IntRange(min=1), required=True, metavar="N", help="Of levels.")
@click.option(
    "--presses",
    type=_span,
    required=True,
    metavar="A-B",
    help="The fewest presses of the first level, and of the last.",
)
@click.option(
    "--seed", type=click.IntRange(min=0), default=0, metavar="S", help="Chooses.  [default: 0]"
)
@timeout_option
@click.option("-o", "--output", type=OUTPUT_FILE, default="-", help="[default: standard output]")
@click.option("--force", is_flag=True, help="Replace a file that was typed or edited.")
def command(
    puzzle: LightsOut,
    goal: Vector,
    count: int,
    presses: tuple[int, int],
    seed: int,
    timeout: float | None,
    output: Path,
    force: bool,
) -> None:
    """Make a pack of graded levels, no two alike under the graph's symmetries.

    Each level needs an exact number of presses, and they come in that order. Play the file with
    --pack, or audit one with solve --pack.
    """
    pack = model.make_pack(puzzle, count, presses, goal=goal, seed=seed, timeout=timeout)
    if output == Path("-"):
        echo(pack.text().removesuffix("\n"))
    else:
        pack.write(output, force=force)
        echo(printable(f"Wrote {output}: {counted(len(pack), 'level')} of {puzzle.name}"))
