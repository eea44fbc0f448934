"""What a kind of output says about itself, and what `generate` was asked for."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ...model import InputError, LightsOut
from ...model._internal import Vector, export_file, printable
from .._output import echo
from ..options._board import board_options, played
from ..options._common import Decorator, names_of
from ..options._play_options import duel_options

if TYPE_CHECKING:
    from ...model import Duel, Pack

WHOLE_TOY = "console"  # the --circuit that is the game with its parts
DUEL_OPTIONS = names_of(duel_options)
TOY_OPTIONS = ["goal", "pack", *DUEL_OPTIONS, *names_of(board_options())]
_FILE_SUFFIXES = (".v", ".sv", ".il", ".cir", ".circ", ".html")


class GraphGame(NamedTuple):
    """What is played on one GRAPH: its puzzle, or the `duel` that --game asks for."""

    puzzle: LightsOut
    start: Vector | None  # None with levels, unless --start was given
    goal: Vector
    duel: Duel | None
    levels: bool | Pack

    @property
    def keywords(self) -> dict[str, Any]:
        """As `boards.plan_wiring` takes it."""
        return played(self.puzzle, self.start, self.goal, self.duel)


@dataclass(frozen=True, kw_only=True)
class Request:
    """The command's arguments.

    Attributes:
        games: One for each GRAPH.
        kind: The --circuit.
        setup: The keywords of `plan_wiring`.
        options: The values of the export's own options, by name.
    """

    games: tuple[GraphGame, ...]
    kind: str
    output: Path
    force: bool
    board: str | None
    setup: dict[str, Any]
    options: dict[str, Any]

    @property
    def game(self) -> GraphGame:
        """The only game, for an export that takes one GRAPH."""
        return self.games[0]

    @property
    def suffix(self) -> str:
        """The output's, in lower case. Standard output gets Verilog."""
        return ".v" if self.output == Path("-") else self.output.suffix.lower()

    def folder(self, option: str) -> Path:
        """The output, for an export of several files that `option` asks for."""
        folder = self.output
        if folder == Path("-"):
            raise InputError(f"{option} writes several files: name a folder for them, with -o DIR")
        if not folder.is_dir() and (folder.exists() or self.suffix in _FILE_SUFFIXES):
            raise InputError(
                f"{option} writes several files, and {folder} is no folder: use -o DIR"
            )
        return folder

    def deliver(self, text: str, what: str) -> None:
        """Print a file's text, or write it and say so."""
        if self.output == Path("-"):
            echo(text.removesuffix("\n"))
            return
        if self.output.is_dir():
            raise InputError(f"{self.output} is a directory: name a file")
        export_file(self.output, text, force=self.force)
        names = "; ".join((game.duel or game.puzzle).name for game in self.games)
        echo(printable(f"Wrote {self.output}: {what} of {names}"))


@dataclass(frozen=True, kw_only=True)
class Export:
    """A kind of output.

    Attributes:
        options: Its own, which `generate` adds to its arguments. Exports may share one.
        takes: Those of `TOY_OPTIONS` that it takes. Every export takes the rest of `generate`'s.
        refusal: Follows the name of any other option that was given.
        asked_by: What asks for it, for the error when one of its own options strays.
        several_graphs: Whether it takes more than one GRAPH.
        about, examples: A paragraph of the command's help, and the arguments of its examples.
    """

    is_asked_for: Callable[[Request], bool]
    write: Callable[[Request], None]
    options: Sequence[Decorator] = ()
    takes: Collection[str] = ()
    refusal: str
    asked_by: str = ""
    several_graphs: bool = False
    about: str = ""
    examples: Sequence[str] = ()
