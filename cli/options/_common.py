"""The arguments that several commands share.

Each decorator adds options to a command, and hands the command what they describe in their place.
"""

import functools
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias

import click

from ...model import InputError
from ...model._internal import is_same_file, time_limit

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
    """As a decorator, refuses an output that is another argument's file, under any of its names."""
    context = click.get_current_context()
    for output in filter(_is_output, context.command.params):
        path = context.params[output.name or ""]
        if path is None or str(path) == "-":
            continue
        for other in context.command.params:
            if other is not output and any(
                is_same_file(Path(path), file)
                or (_is_output(other) and _is_same_new_file(Path(path), file))
                for file in _files_named_by(context.params.get(other.name or ""))
            ):
                name = other.opts[0] if isinstance(other, click.Option) else other.metavar
                raise InputError(
                    f"{output.opts[0]} {path} would overwrite the file of "
                    f"{name or other.human_readable_name}: give it another name"
                )
    yield


def _is_output(parameter: click.Parameter) -> bool:
    return isinstance(parameter.type, click.Path) and not parameter.type.readable


def _files_named_by(value: object) -> Iterator[Path]:
    """Each way in which an argument names a file: FILE, @FILE, shape:@FILE, FILE.py:Class or -."""
    for each in value if isinstance(value, tuple) else [value]:
        if isinstance(each, str | Path):
            text = "/dev/stdin" if each == "-" else str(each)
            after_at = os.path.expanduser(text.partition("@")[2])  # noqa: PTH111 (as its readers do)
            yield from map(Path, [text, after_at, text.rpartition(":")[0]])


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
