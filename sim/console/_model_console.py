"""The console's commands answered by the model, for boards too large to simulate in good time."""

import re
from collections.abc import Callable
from typing import Self

from ...boards import Status
from ...boards._internal import ConsoleCommands
from ...hdl._internal import identity
from ...model import InputError, LightsOut
from ...model._internal import (
    Hint,
    LevelInPlay,
    LevelsLike,
    PuzzleGame,
    VectorLike,
    level_source,
    public,
)

_REQUEST = re.compile(r"([?inrhl])|([pug])([0-9a-fA-F]+)")


@public
class ModelConsole(ConsoleCommands):
    """A game by the console's rules with no circuit. It has the methods of a `boards.Link`.

    `start`, `goal` and `levels` are as for `hdl.Console`, and `seed` decides the deals. A hint is
    from the shortest solution that the model finds in a second.

    >>> console = sim.ModelConsole(model.LightsOut(model.load_graph("path:3")), levels=True)
    >>> console.press(console.hint())
    Status(lamps=array([0, 0, 0]), moves=1)
    >>> console.deal().moves, console.level().number
    (0, 2)
    """

    on_update: Callable[[Status], object] | None = None  # never called: see `poll`
    _name, _how_to_get_levels = "the console", "make it with levels=True"

    def __init__(
        self,
        puzzle: LightsOut,
        *,
        start: VectorLike | None = None,
        goal: VectorLike | None = None,
        seed: int | None = None,
        levels: LevelsLike = False,
    ) -> None:
        self._puzzle = puzzle
        self._game = PuzzleGame(level_source(puzzle, goal, levels), start, seed)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Do nothing, since there is no device to close."""

    def poll(self) -> None:
        """Do nothing, since there are no other controls to hear from."""

    def level(self) -> LevelInPlay | None:
        """Return the level in play, or None without levels."""
        return self._game.source.in_play(self._game.level)

    def hint(self) -> Hint:
        """Return the index of a button to press, or else `"solved"` or `"unsolvable"`."""
        return self._game.hint()

    def ask(self, line: str) -> str:
        """Carry out one line of the serial protocol, and return the answer that a board gives."""
        if not (request := _REQUEST.fullmatch(line)):
            return "E"
        try:
            if request[2]:
                numbered = {"p": self.press, "u": self.undo, "g": self.deal}
                return _status_line(numbered[request[2]](int(request[3], 16)))
            if line == "l":
                number, last, exact = self.required_level()
                return f"L {number:x} {last:x} {exact:d}"
        except InputError:
            return "E"
        if line == "i":
            return identity(self._puzzle)
        if line == "h":
            hint = self.hint()
            return f"H {hint:x}" if isinstance(hint, int) else "H -" if hint == "solved" else "H !"
        return _status_line(self._command(line))

    def _command(self, letter: str, *number: int) -> Status:
        game = self._game
        match letter:
            case "p":
                game.press(*number)
            case "u":
                game.undo(*number)
            case "n" | "g":
                game.deal(*number)
            case "r":
                game.restart()
        return Status(game.lamps.copy(), game.moves)


def _status_line(status: Status) -> str:
    return f"S {''.join(f'{lamp:x}' for lamp in status.lamps.tolist())} {status.moves:x}"
