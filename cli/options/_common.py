"""The arguments that several commands share.

Each decorator adds options to a command, and hands the command what they describe in their place.
"""

import functools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import combinations
from pathlib import Path
from typing import Any, TypeAlias

import click

from ...model import InputError
from ...model._internal import checking_inputs, is_same_file, time_limit

Command: TypeAlias = Callable[..., Any]
Decorator: TypeAlias = Callable[[Command], Command]

# A path that need not be readable is an output, which `protecting_inputs` keeps off the inputs.
OUTPUT_FILE = click.Path(dir_okay=False, readable=False, path_type=Path)

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
timeout_option = click.option(
    "--timeout", type=click.FloatRange(min=0), metavar="S", help="Stop searching after S seconds."
)


@contextmanager
def time_limited() -> Iterator[None]:
    """As a decorator, holds all that is below it to one --timeout, which the searches share."""
    with time_limit(click.get_current_context().params["timeout"]):
        yield


def examples(*lines: str) -> str:
    """A command's epilog, from the arguments of each example."""
    return "\b\nExamples:\n" + "\n".join(f"  lights-out {line}" for line in lines)


def with_options(command: Command, *options: Decorator) -> Command:
    """Add options to a command, in the order in which the help lists them."""
    for option in reversed(options):
        command = option(command)
    return command


def names_of(*options: Decorator) -> list[str]:
    """The names of the parameters that these decorators add to a command."""
    blank = click.command()(with_options(lambda: None, *options))
    return [parameter.name or "" for parameter in blank.params]


def refuse(names: list[str], reason: str) -> None:
    """Raise if any of these options was given: one that would be ignored is an error."""
    for option in click.get_current_context().command.params:
        if option.name in names and is_given(option.name):
            raise InputError(f"{option.opts[0]} {reason}")


def is_given(name: str) -> bool:
    """Whether this option was typed."""
    source = click.get_current_context().get_parameter_source(name)
    return source is click.core.ParameterSource.COMMANDLINE


@contextmanager
def protecting_inputs() -> Iterator[None]:
    """As a decorator, refuses an output that is an input or another output, under any name."""
    context = click.get_current_context()
    outputs: dict[str, Path] = {}
    words: list[object] = []
    for parameter in context.command.params:
        value = context.params.get(parameter.name or "")
        if not _is_output(parameter):
            words += value if isinstance(value, tuple) else [value]
        elif value is not None and str(value) != "-":
            outputs[parameter.opts[0]] = Path(value)
    for (option, first), (other, second) in combinations(outputs.items(), 2):
        if is_same_file(first, second) or _is_same_new_file(first, second):
            raise _would_overwrite(option, first, f"the file of {other}")

    def check(file: object) -> None:
        for option, output in outputs.items():
            if is_same_file(output, Path("/dev/stdin" if file == "-" else str(file))):
                raise _would_overwrite(option, output, "an input")

    for word in words:  # a design or a board, as FILE or FILE.py:Class, which other tools open
        if isinstance(word, str | Path):
            check(word)
            check(str(word).rpartition(":")[0])
    with checking_inputs(check):
        yield


def _would_overwrite(option: str, path: Path, what: str) -> click.ClickException:
    """Not an InputError, after which a reader may try another reading of its file."""
    return click.ClickException(f"{option} {path} would overwrite {what}: give it another name")


def _is_output(parameter: click.Parameter) -> bool:
    return isinstance(parameter.type, click.Path) and not parameter.type.readable


def _is_same_new_file(first: Path, second: Path) -> bool:
    return not first.exists() and first.resolve() == second.resolve()


_MAX_JOBS = 1024


def executor_options(command: Command, *, threads: bool = False) -> Command:
    """--jobs and --scheduler become `executor`, which is None for work on this thread alone.

    With `threads`, the jobs are threads, for compiled work that shares its memory.
    """

    @functools.wraps(command)
    def run(jobs: int | None, scheduler: str | None, **rest: Any) -> Any:
        if scheduler is None and jobs in (None, 1):
            return command(executor=None, **rest)
        if scheduler is not None and jobs is not None:
            raise click.UsageError("give either --jobs or --scheduler, not both")
        from concurrent.futures import ThreadPoolExecutor

        from .._executors import LocalProcesses, dask_cluster

        pool = ThreadPoolExecutor if threads else LocalProcesses
        with pool(jobs) if jobs else dask_cluster(scheduler or "") as executor:
            return command(executor=executor, **rest)

    return with_options(
        run,
        click.option(
            "--jobs",
            type=click.IntRange(1, _MAX_JOBS),
            metavar="N",
            help="Share the work among N cores of this machine.",
        ),
        click.option(
            "--scheduler",
            metavar="ADDRESS",
            help="Share the work on a Dask cluster, such as tcp://host:8786.",
        ),
    )
