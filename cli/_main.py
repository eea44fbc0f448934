"""The entry point: finds a command, and runs it under the rules that all of them share."""

import functools
import importlib
import warnings
from typing import Any

import click

from ..model import InputWarning
from ..model._internal import unknown
from ._output import guarded_streams, say, showing_progress
from ._status import errors_as_statuses, reporting_lost_output, stopping_on_signals
from .options._common import protecting_inputs

# Each is the function `command` of the module with its name, imported only when it is needed.
_COMMANDS = (
    "solve", "analyze", "survey", "pack", "heat-toggle", "yama-nim", "generate", "verify", "prove",
    "grade", "boards", "build", "flash", "play", "draw", "doctor",
)  # fmt: skip


@functools.cache
def _load(name: str) -> click.Command:
    module = importlib.import_module(f".commands._{name.replace('-', '_')}", __package__)
    command: click.Command = module.command
    command.short_help = (command.help or "").partition("\n\n")[0]  # click would cut it short
    command.callback = protecting_inputs()(module.command.callback)
    return command


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            if ctx.resilient_parsing:
                return None
            raise click.UsageError(str(unknown("command", cmd_name, _COMMANDS)), ctx)
        return _load(cmd_name)

    def main(self, *args: Any, **kwargs: Any) -> Any:
        with guarded_streams(), stopping_on_signals(), reporting_lost_output():
            return super().main(*args, **kwargs)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with errors_as_statuses():  # --help imports every command
            if not ctx.resilient_parsing and any(arg.startswith("--junit") for arg in args):
                from .options._check import withdraw_earlier_verdicts  # a slow import

                withdraw_earlier_verdicts(args)
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with errors_as_statuses(), warnings.catch_warnings(), showing_progress():
            warnings.simplefilter("default", InputWarning)
            warnings.showwarning = lambda message, *_, **__: say(f"warning: {message}")
            return super().invoke(ctx)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="lights-out-hdl", prog_name="lights-out")
def main() -> None:
    """Lights Out on any graph: solve it, make it a circuit, check it, put it on an FPGA.

    \b
    Exit status:
      0    done
      1    unsolvable, or a mismatch
      2    bad input, or past a limit
      3    an outside tool or device is missing or failed
      70   an unexpected error, which is a bug
      130  interrupted by Ctrl-C (143 by SIGTERM)
    """
