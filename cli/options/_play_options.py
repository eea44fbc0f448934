"""The options that say what is played: a pack's levels, or a duel in place of Lights Out.

Both decorators go below `puzzle_options` and `board_options`, whose results they read.
"""

import functools
from typing import Any

import click

from ... import model
from ...model import Graph, InputError
from ...model._internal import Vector
from ._common import Command, Decorator, is_given, refuse, with_options
from ._games import parse_tokens, tokens_option
from ._puzzle import typing_options

_LIGHTS_OUT = "lights-out"
_LIGHTS_OUT_ONLY = ["rule", "colors", "broken", "goal", "levels", "pack"]
_DUELS_ONLY = ["opponent", "first", "misere"]
# Each game, and the options that it has no use for.
_REFUSED = {
    _LIGHTS_OUT: ["tokens", *_DUELS_ONLY],
    "heat-toggle": ["tokens", *_LIGHTS_OUT_ONLY],
    "yama-nim": ["start", "lit", *_LIGHTS_OUT_ONLY],
}


def _choice(name: str, *choices: str, help: str) -> Decorator:
    kind = click.Choice(choices, case_sensitive=False)
    return click.option(name, type=kind, default=choices[0], show_default=True, help=help)


def pack_option(command: Command) -> Command:
    """--pack FILE becomes a `Pack`, as the value of `levels` in `setup` or beside it."""

    @functools.wraps(command)
    def run(pack: str | None, **rest: Any) -> Any:
        if pack is not None:
            refuse(["levels"], "does not go with --pack, which has levels of its own")
            levels = model.read_pack(rest["puzzle"], pack, goal=rest["goal"], **typing_options())
            rest.get("setup", rest)["levels"] = levels
        return command(**rest)

    help = "A file of levels, such as `lights-out pack` writes."
    return click.option("--pack", metavar="FILE", help=help)(run)


def duel_options(command: Command) -> Command:
    """--game, --tokens, --opponent, --first and --misere become `duel`, a `Duel` or None.

    This goes above `pack_option`.
    """

    @functools.wraps(command)
    def run(game: str, tokens: str | None, **rest: Any) -> Any:
        terms = {name: rest.pop(name) for name in _DUELS_ONLY}
        if tokens is not None and not is_given("game"):
            game = "yama-nim"
        refuse(_REFUSED[game], f"does not go with --game {game}")
        if game == _LIGHTS_OUT:
            return command(duel=None, **rest)
        graph = rest["puzzle"].graph
        if game == "heat-toggle":
            duel = model.Duel(model.HeatToggle(graph), heat_toggle_start(graph), **terms)
        elif tokens is None:
            raise InputError("Yama Nim needs --tokens, with a number for each vertex, such as 3,4")
        else:
            nim = model.YamaNim(graph)
            duel = model.Duel(nim, parse_tokens(nim, tokens), **terms)
        return command(duel=duel, **rest)

    return with_options(
        run,
        _choice("--game", *_REFUSED, help="What to play. --tokens chooses yama-nim."),
        tokens_option(),
        _choice("--opponent", "computer", "person", help="A duel's other player."),
        _choice("--first", "you", "opponent", help="Who moves first in a duel."),
        click.option("--misere", is_flag=True, help="Whoever moves last loses the duel."),
    )


def heat_toggle_start(graph: Graph) -> Vector:
    """--start, read as plain lamps: a toy's own colours and goal mean nothing in Heat Toggle."""
    typed = click.get_current_context().params["start"]
    lamps = model.LightsOut(graph, rule="classic", colors=2)
    return model.parse_state(lamps, "on" if typed is None else typed, **typing_options())
