"""`lights-out grade`."""

from collections import Counter
from pathlib import Path
from typing import Any

import click

from ... import sim
from ...hdl._internal import LARGEST_CIRCUIT
from ...model import InputError, LightsOut
from ...model._internal import Vector, export_files, printable, table, write_file
from .._output import echo, echo_json
from ..options._board import force_option
from ..options._check import given_goal, plan_options, side_file_option
from ..options._common import examples, json_option
from ..options._puzzle import at_most, circuit_option, make_circuit, puzzle_options

_REASON_WIDTH = 100


@click.command(
    epilog=examples(
        "grade grid:5x5 submissions",
        "grade grid:5x5 submissions --interface lab.toml --csv marks.csv --feedback feedback",
    )
)
@at_most(*LARGEST_CIRCUIT)
@puzzle_options()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@circuit_option()
@click.option(
    "--interface", metavar="FILE.toml", help="The interface file of submissions that bring none."
)
@plan_options
@click.option(
    "--jobs", type=click.IntRange(min=1), metavar="N", help="Check N at once.  [default: all cores]"
)
@click.option(
    "--timeout",
    type=click.FloatRange(min=0),
    metavar="S",
    help="Give each submission S seconds.  [default: 120]",
)
@side_file_option("--csv", "Write the marks and the feedback as CSV.")
@click.option(
    "--feedback",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write each student's feedback to DIR/NAME.txt, in place of printing it.",
)
@force_option
@json_option
def command(
    puzzle: LightsOut,
    start: Vector,
    goal: Vector,
    folder: Path,
    kind: str,
    csv: Path | None,
    feedback: Path | None,
    force: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Verify each submission in a folder, and write the marks and the feedback.

    Each file or subfolder of DIR is one submission, and may bring its own interface file. It exits
    0 once all are judged, whether or not they passed.
    """
    # An earlier run's marks may lie among the submissions. Any other file there is a student's.
    handed_in = (file for file in folder.rglob("*") if file.is_file())
    if csv and csv.is_file() and csv.suffix.lower() != ".csv" and any(map(csv.samefile, handed_in)):
        raise InputError(f"{csv} is an input of this check: give the output another name")
    if feedback and feedback.resolve() == folder.resolve():
        raise InputError("--feedback needs a folder of its own, apart from the submissions")
    submissions = sim.grade(
        make_circuit(kind, puzzle, start),
        folder,
        goal=given_goal(goal),
        skip=filter(None, [csv, feedback]),
        **options,
    )
    if as_json:
        echo_json({"submissions": [_as_json(each) for each in submissions]})
    else:
        for each in [] if feedback else submissions:
            echo(f"== {printable(each.name)}\n{each.feedback}\n")
        echo(_table(submissions))
    if csv:
        write_file(csv, sim.marks_csv(submissions))
    if feedback:
        files = {f"{each.name}.txt": f"{each.feedback}\n" for each in submissions}
        export_files(feedback, files, force=force)


def _as_json(submission: "sim.Submission") -> dict[str, Any]:
    return {
        "name": submission.name,
        "status": submission.status,
        "report": None if submission.report is None else submission.report.as_dict(),
        "error": submission.error,
        "own_interface": submission.own_interface,
        "feedback": submission.feedback,
    }


def _table(submissions: "list[sim.Submission]") -> str:
    rows = []
    for each in submissions:
        passed, total = each.parts_passed
        parts = f"{passed}/{total}" if total else ""
        rows.append((printable(each.name), each.status, parts, each.reason[:_REASON_WIDTH]))
    counts = Counter(each.status for each in submissions)
    summary = f"{counts['passed']} passed, {counts['failed']} failed, {counts['error']} in error"
    return table(("Name", "Status", "Parts", "Reason"), rows) + f"\n{summary}"
