"""`lights-out survey`."""

from typing import Any

import click

from ...model import InputError
from ...model._internal import survey_text
from .._output import echo_each
from ..options._common import examples, executor_options, refuse, with_options
from ..options._puzzle import RULE_OPTIONS


@click.command(
    epilog=examples(
        "survey graphs9.g6.gz --jobs 4",
        "survey - --colors 3 --rule non-reflexive < graphs.g6",
        "survey graphs7.g6 --fewest --hardest --heat-toggle --csv > graphs7.csv",
    )
)
@click.argument("file")
@lambda command: with_options(command, *RULE_OPTIONS)
@click.option("--fewest", "--minimal", is_flag=True, help="Add the fewest presses from all on.")
@click.option("--hardest", is_flag=True, help="Add a state that needs the most presses.")
@click.option("--heat-toggle", is_flag=True, help="Add the Heat Toggle value with all lit.")
@click.option(
    "--timeout",
    type=click.FloatRange(min=0),
    metavar="S",
    help="Stop each of those searches after S seconds on one graph.",
)
@executor_options
@click.option("--csv", "as_csv", is_flag=True, help="Print a flat table, with a row a graph.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, as is the default.")
def command(
    file: str,
    rule: str | None,
    colors: int | None,
    broken: str,
    as_csv: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Count the classes of states on each graph of a stream, as one JSON object a line.

    FILE holds graph6, sparse6 or digraph6, gzipped or not; - is standard input.
    """
    try:
        numbers = tuple(map(int, broken.replace(",", " ").split()))
    except ValueError:
        raise InputError(f"--broken takes vertex numbers such as 0,2, not {broken!r}") from None
    if not (options["fewest"] or options["hardest"] or options["heat_toggle"]):
        refuse(["timeout"], "needs --fewest, --hardest or --heat-toggle")
    if as_csv:
        refuse(["as_json"], "does not go with --csv")
    rule, colors = rule or "classic", 2 if colors is None else colors
    echo_each(survey_text(file, as_csv=as_csv, rule=rule, colors=colors, broken=numbers, **options))
