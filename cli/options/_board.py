"""The options that say which board, what is attached to it, and where its serial port is."""

import functools
import os
from typing import Any

import click

from ...boards._internal import OPTIONAL, PARTS, SETTINGS
from ...hdl._internal import BAUD
from ...model._internal import read_text
from ._common import Command, Decorator, refuse, with_options

_SETUP_OPTIONS: dict[str, dict[str, Any]] = {
    "attach": {
        "multiple": True,
        "metavar": "PART[=PINS]",
        "help": f"A part, on its socket or on connector pins: {', '.join(PARTS)}. "
        "Name your own pins as in max7219=pmod_0:1,pmod_0:2,pmod_0:3, or a connector as in "
        "max7219=pmod_1. Repeatable.",
    },
    "without": {
        "multiple": True,
        "metavar": "THING",
        "help": f"Leave out one of: {', '.join(OPTIONAL)}. Repeatable.",
    },
    "levels": {"is_flag": True, "help": "Level L needs L presses, and a win leads to the next."},
    "wiring_test": {"is_flag": True, "help": "The lamp and key test, in place of the game."},
    "clock_divider": {
        "default": 1,
        "metavar": "N",
        "help": "Run the logic 2, 4, 8 or 16 times slower.",
    },
} | {
    setting.name: {
        "is_flag": setting.type is bool,
        "type": setting.type,
        "default": setting.default,
        "show_default": bool(setting.default),
        "metavar": setting.metavar,
        "help": f"{', '.join(part.name for part in owners)}: {setting.help}",
    }
    for setting, owners in SETTINGS.items()
}

force_option = click.option(
    "--force", is_flag=True, help="Also replace files that were edited, or not written here."
)
directory_option = click.option(
    "-o",
    "--output",
    "directory",
    type=click.Path(file_okay=False),
    default="build",
    show_default=True,
    metavar="DIR",
    help="Where to write the bitstream and its wiring table.",
)


def played(puzzle: object, start: object, goal: object, duel: object) -> dict[str, Any]:
    """The keywords of `plan_wiring` that say what is played. A duel has its own start."""
    return {"puzzle": duel} if duel else {"puzzle": puzzle, "start": start, "goal": goal}


def board_options(*, required: bool = True) -> Decorator:
    """--board becomes `board`, and the rest become `setup`: the keywords of `plan_wiring`."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def run(**rest: Any) -> Any:
            setup = {name: rest.pop(name) for name in _SETUP_OPTIONS}
            encoding = click.get_current_context().params.get("encoding")
            if encoding and (order := setup["chain_order"] or "").startswith("@"):
                file = os.path.expanduser(order[1:])  # noqa: PTH111 (Path raises for an unknown user)
                setup["chain_order"] = read_text(file, encoding)
            return command(setup=setup, **rest)

        board = click.option(
            "--board",
            required=required,
            metavar="B",
            help="A name from `lights-out boards`, or your own platform as FILE.py:Class.",
        )
        settings = [
            click.option(f"--{name.replace('_', '-')}", **details)
            for name, details in _SETUP_OPTIONS.items()
        ]
        return with_options(run, board, *settings)

    return decorate


def port_options(help: str) -> Decorator:
    """--port becomes `port`, a device or None, and --baud becomes `baud`."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def run(**rest: Any) -> Any:
            if rest["port"] is None:
                refuse(["baud"], "needs --port")
            return command(**rest)

        baud = click.option(
            "--baud",
            type=click.IntRange(min=1),
            default=BAUD,
            metavar="N",
            help=f"With --port, for a board whose own oscillator is off.  [default: {BAUD}]",
        )
        return with_options(run, click.option("--port", metavar="DEVICE", help=help), baud)

    return decorate
