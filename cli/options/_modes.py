"""Commands that do one of several things, chosen by their options.

A command lists its modes in a table. That one table picks the mode, refuses the options that the
mode would ignore, and lays out `--help`.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any

import click

from ._common import is_given, refuse


@dataclass(frozen=True, kw_only=True)
class Mode:
    """One thing that a command can do. Options go by their parameters' names.

    Attributes:
        title: The heading of its part of the help.
        example: A command line, without `lights-out`.
        chosen_by: Any of these options chooses it. The mode with none is the default.
        takes: Its other options. Those that no mode lists are taken by every mode.
        run: Gets all of the command's arguments, as keywords.
    """

    title: str
    example: str
    chosen_by: Sequence[str] = ()
    takes: Collection[str] = ()
    run: Callable[..., Any]

    @property
    def options(self) -> set[str]:
        return {*self.chosen_by, *self.takes}


class ModalCommand(click.Command):
    """For `@click.command(cls=ModalCommand, modes=...)`.

    The modes are in the order of the help. Where the options choose several, the last wins.
    """

    def __init__(self, *args: Any, modes: Sequence[Mode], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.modes = modes

    def flag(self, name: str) -> str:
        """An option as it is typed."""
        return next(option.opts[-1] for option in self.params if option.name == name)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        records = {
            option.name or "": record
            for option in self.get_params(ctx)
            if isinstance(option, click.Option) and (record := option.get_help_record(ctx))
        }
        # An option is described under the mode that it chooses, or else the first that takes it.
        homes = {name: mode for mode in reversed(self.modes) for name in mode.takes}
        homes |= {name: mode for mode in self.modes for name in mode.chosen_by}
        with formatter.section("Options"):
            formatter.write_dl([record for name, record in records.items() if name not in homes])
        for mode in self.modes:
            with formatter.section(mode.title):
                formatter.write_text(f"\b\n$ lights-out {mode.example}")
                names = sorted(records, key=lambda name: name not in mode.chosen_by)
                if own := [records[name] for name in names if homes.get(name) is mode]:
                    formatter.write_dl(own)
                shared = [n for n in records if n in mode.takes and homes[n] is not mode]
                if shared:
                    formatter.write_text(f"It also takes {', '.join(map(self.flag, shared))}.")


def run_mode(**arguments: Any) -> Any:
    """Run the mode that the current command's options choose, and return its result."""
    command = click.get_current_context().command
    assert isinstance(command, ModalCommand)
    modes = command.modes
    chosen = [(mode, name) for mode in modes for name in mode.chosen_by if is_given(name)]
    mode, chooser = chosen[-1] if chosen else (next(m for m in modes if not m.chosen_by), None)
    for name in (option.name or "" for option in command.params):
        takers = [each for each in modes if name in each.options]
        if takers and mode not in takers:
            needed = " or ".join(command.flag(n) for each in takers for n in each.chosen_by)
            refuse(
                [name],
                f"does not go with {command.flag(chooser)}" if chooser else f"needs {needed}",
            )
    return mode.run(**arguments)
