"""The options that make a puzzle of a graph, with its start and its goal, and a circuit of that."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING, Any

import click

from ...hdl._internal import CIRCUITS, DEFAULT_CIRCUIT, circuit_class
from ...model import InputError, LightsOut, load_puzzle, start_and_goal
from .._output import say
from ._common import Command, Decorator, is_given, names_of, with_options
from ._graph import announced, source_options

if TYPE_CHECKING:
    from ...hdl._internal import Circuit
    from ...model import Switchboard
    from ...model._internal import Vector

    AnyPuzzle = LightsOut | Switchboard

RULE_OPTIONS = (
    click.option(
        "--rule",
        type=click.Choice(LightsOut.RULES, case_sensitive=False),
        help="Which lamps a button advances.  [default: classic]",
    ),
    click.option("--colors", type=int, metavar="K", help="Colours of a lamp.  [default: 2]"),
    click.option(
        "--broken", metavar="NAME,NAME", default="", help="Buttons that skip their own lamp."
    ),
)
_START_OPTION = click.option(
    "--start",
    metavar="STATE",
    help="on, off, random[:SEED], presses:D[:SEED], @FILE, or lamps such as .#./### or 010/111.  "
    "[default: on]",
)
_GOAL_OPTION = click.option("--goal", metavar="STATE", help="The state that wins.  [default: off]")
LIT_OPTION = click.option(
    "--lit", metavar="SYMBOL", help="The lit lamps' symbol, in a STATE such as XXO/XOO/OOO."
)


def puzzle_options(*, start: bool = True, switchboards: bool = False) -> Decorator:
    """GRAPH, --rule, --colors and --broken become `puzzle`; --start and --goal become vectors.

    With --levels or --pack, `start` is None unless it was typed: the game then begins at level 1.
    With `switchboards`, the command also takes `--format buttons`.
    """

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def run(source: str, reading: dict[str, Any], lit: str | None, **rest: Any) -> Any:
            rules = {name: rest.pop(name) for name in names_of(*RULE_OPTIONS)}
            puzzle: AnyPuzzle = load_puzzle(source, **rules, **reading)
            if isinstance(puzzle, LightsOut):
                announced(puzzle.graph)
            elif switchboards:
                say(f"{'standard input' if source == '-' else source}: {puzzle.name}")
            else:
                raise InputError(
                    "this command needs a graph: solve and analyze take --format buttons"
                )
            first, rest["goal"] = start_and_goal(
                puzzle, rest.get("start"), rest["goal"], lit=lit, encoding=reading["encoding"]
            )
            if start:
                typed = click.get_current_context().params
                has_levels = typed.get("levels") or typed.get("pack")
                rest["start"] = None if has_levels and not is_given("start") else first
            return command(puzzle=puzzle, **rest)

        states = [_START_OPTION, _GOAL_OPTION] if start else [_GOAL_OPTION]
        return with_options(run, source_options, *RULE_OPTIONS, *states, LIT_OPTION)

    return decorate


def typing_options() -> dict[str, Any]:
    """--lit and --encoding, which say how to read a state or a pack."""
    return {name: click.get_current_context().params.get(name) for name in ("lit", "encoding")}


def circuit_option(
    *also: str,
    default: str | None = DEFAULT_CIRCUIT,
    help: str = "Which circuit to make of the puzzle.",
) -> Decorator:
    """--circuit becomes `kind`, a name from the table of circuits or one of `also`."""
    choices = click.Choice([*CIRCUITS, *also], case_sensitive=False)
    return click.option(
        "--circuit", "kind", type=choices, default=default, show_default=True, help=help
    )


def make_circuit(kind: str, puzzle: LightsOut, start: Vector | None = None) -> Circuit:
    """The circuit that --circuit names."""
    return circuit_class(kind)(puzzle, start=start)
