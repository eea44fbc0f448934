"""`lights-out play`."""

from __future__ import annotations

import atexit
import gc
import os
import sys
from typing import TYPE_CHECKING, Any

import click

from ... import boards, model, sim
from ...model import InputError, LightsOut, LimitExceeded
from .._output import say
from .._status import UNEXPECTED
from ..options._board import port_options
from ..options._common import examples, is_given, refuse, timeout_option
from ..options._games import MEMORY_OPTION
from ..options._play_options import duel_options, pack_option
from ..options._puzzle import at_most, puzzle_options

if TYPE_CHECKING:
    from ...model._internal import LevelsLike, Vector
    from ..play._game_app import GameApp

_MAX_VERTICES = 12_000
_MOST_SIMULATED = 400  # past this many vertices, the circuit takes seconds to compile
_MOST_SIMULATED_LEVELS = 255  # and likewise past this many levels of a pack
_QUICK_CONNECTIONS = 10_000  # with more, the simulation is slow to start
_FEWEST_SECONDS = 10


@click.command(
    epilog=examples(
        "play grid:5x5 --levels",
        "play grid:4x4 --pack levels.txt",
        "play petersen --colors 3 --start random",
        "play grid:5x5 --port /dev/ttyUSB1",
        "play grid:4x5 --game heat-toggle --first opponent",
        "play path:2 --game yama-nim --tokens 7,12 --opponent person",
    )
)
@at_most(_MAX_VERTICES)
@puzzle_options()
@click.option(
    "--levels", is_flag=True, help="Level L needs exactly L presses, and a win leads to the next."
)
@duel_options
@pack_option
@port_options("Play on a flashed board, through its serial port.")
@click.option(
    "--lamps",
    type=click.Choice(["circuit", "model"], case_sensitive=False),
    help=f"What works the lamps.  [default: the circuit, up to {_MOST_SIMULATED} vertices]",
)
@timeout_option
@MEMORY_OPTION
@click.option("--seed", type=click.IntRange(min=0), metavar="N", help="Chooses the deals.")
def command(duel: model.Duel | None, **options: Any) -> None:
    """Play Lights Out, Heat Toggle or Yama Nim in the terminal, with the mouse or the keys.

    The lamps of Lights Out come from the simulated console circuit, or with --port from a board.
    """
    if options["port"] is not None:
        refuse(["lamps", "seed"], "does not go with --port: the board has the game")
    app = _duel_app(duel, **options) if duel else _puzzle_app(**options)
    _find_terminal()
    gc.freeze()  # or a full collection would walk the simulator, and delay a press
    atexit.register(gc.freeze)  # a last collection would only delay quitting
    if error := app.run():
        raise error
    if app.return_code:  # Textual has shown the traceback
        click.get_current_context().exit(UNEXPECTED)


def _puzzle_app(
    *,
    puzzle: LightsOut,
    start: Vector | None,
    goal: Vector,
    levels: LevelsLike,
    port: str | None,
    baud: int,
    lamps: str | None,
    timeout: float | None,
    seed: int | None,
    **_: Any,
) -> GameApp:
    from ...model._internal import PuzzleSession
    from ..play._board_view import MAX_COLORS
    from ..play._puzzle_app import PuzzleApp

    refuse(["memory_limit"], "does not go with --game lights-out")
    if puzzle.colors > MAX_COLORS:
        raise LimitExceeded(f"the screen shows at most {MAX_COLORS} colours, not {puzzle.colors:,}")
    titles = levels.titles if isinstance(levels, model.Pack) else ()

    if port is not None:
        link = click.get_current_context().with_resource(boards.Link(puzzle, port, baud=baud))
        if levels and (last := link.required_level().last) != len(titles) and titles:
            raise InputError(
                f"the board has {last:,} levels, but the pack has {len(titles):,}: "
                "flash it with this pack, or leave --pack out"
            )
        game, source = PuzzleSession(puzzle, link), "board"
        if start is not None and is_given("start") and (game.standing.lamps != start).any():
            say("warning: the board is not at --start, and the game goes on from where it stands")
    else:
        terms: dict[str, Any] = {"start": start, "goal": goal, "seed": seed, "levels": levels}
        if _simulates(puzzle, lamps, len(titles)):
            link = boards.Link(puzzle, sim.SimulatedConsole(puzzle, **terms))
            game, source = PuzzleSession(puzzle, link), "simulated circuit"
        else:
            game, source = PuzzleSession(puzzle, sim.ModelConsole(puzzle, **terms)), "model"
        if start is None:  # a console always powers up on the same deal of level 1
            game.deal()
    seconds = _FEWEST_SECONDS if timeout is None else timeout
    watched = port is not None
    return PuzzleApp(game, goal, source=source, timeout=seconds, watched=watched, titles=titles)


def _simulates(puzzle: LightsOut, lamps: str | None, pack_size: int) -> bool:
    """Whether the circuit works the lamps, as --lamps says or else as the size suggests."""
    is_large = len(puzzle) > _MOST_SIMULATED or pack_size > _MOST_SIMULATED_LEVELS
    if lamps == "model" or (lamps is None and is_large):
        return False
    if puzzle.connection_count > _QUICK_CONNECTIONS:
        say("Setting up the simulated circuit. --lamps model starts sooner.")
    return True


def _duel_app(
    duel: model.Duel,
    *,
    port: str | None,
    baud: int,
    seed: int | None,
    timeout: float | None,
    memory_limit: int | None,
    **_: Any,
) -> GameApp:
    from ..play._duel_app import BoardDuelApp, DuelApp

    refuse(["lamps"], f"does not go with {duel.title}")
    if port is None:
        return DuelApp(duel, seed=seed, timeout=timeout, memory_limit=memory_limit)
    link = click.get_current_context().with_resource(boards.DuelLink(duel, port, baud=baud))
    return BoardDuelApp(duel, link, timeout=timeout, memory_limit=memory_limit)


def _find_terminal() -> None:
    if not (sys.stdout.isatty() and sys.stderr.isatty()) or os.environ.get("TERM") == "dumb":
        raise InputError(
            "play needs a terminal, with its output not redirected: in a script, "
            "use solve, heat-toggle or yama-nim"
        )
    if sys.stdin is None:
        raise InputError("play reads keys from standard input, which is closed")
    if not sys.stdin.isatty():  # it brought the graph, so the keys must come from the terminal
        os.dup2(sys.stderr.fileno(), sys.stdin.fileno())
