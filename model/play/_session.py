"""A session at a console: the history of presses, which a console does not keep.

The console may be a board with controls of its own. What was done on those is worked out from the
lamps, so that it can be taken back from here.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np

from ..graphs._vectors import Vector
from ..puzzle._lights_out import LightsOut
from ._levels import LevelInPlay
from ._puzzle_game import Hint

_Status: TypeAlias = tuple[Vector, int]  # a console's lamps and moves


class RemoteConsole(Protocol):
    """What a session needs of a `boards.Link` or a `sim.ModelConsole`, which explain each."""

    on_update: Callable[[Any], object] | None

    def status(self) -> _Status: ...
    def level(self) -> LevelInPlay | None: ...
    def press(self, index: int) -> _Status: ...
    def undo(self, index: int) -> _Status: ...
    def restart(self) -> _Status: ...
    def deal(self) -> _Status: ...
    def hint(self) -> Hint: ...
    def poll(self) -> None: ...


class GameStanding(NamedTuple):
    """The lamps and moves now, and as they were at the deal or when the game was first seen."""

    lamps: Vector
    moves: int
    first_lamps: Vector
    first_moves: int
    level: LevelInPlay | None = None


class PuzzleSession:
    """Each method waits for the console, so call them from one thread, and not the screen's."""

    def __init__(self, puzzle: LightsOut, console: RemoteConsole) -> None:
        self.puzzle, self._console = puzzle, console
        self._presses: list[int] = []
        self._begin(console.status())
        console.on_update = self._follow
        self._with_level()

    def press(self, button: int) -> GameStanding:
        _, moves = status = self._console.press(button)
        if moves == 0:  # it followed a win, and led to the next level
            self._begin(status)
        else:
            self._presses.append(button)
            self._reach(status)
        return self._with_level()

    def undo(self) -> GameStanding | None:
        """Take back the last press, if one is known."""
        if not self._presses:
            return None
        self._reach(self._console.undo(self._presses.pop()))
        return self._with_level()

    def restart(self) -> GameStanding:
        self._begin(self._console.restart())
        return self._with_level()

    def deal(self) -> GameStanding:
        self._begin(self._console.deal())
        return self._with_level()

    def hint(self) -> Hint:
        """A button to press, or why there is none."""
        return self._console.hint()

    def poll(self) -> GameStanding:
        """Catch up with the board's own controls."""
        self._console.poll()
        return self._with_level()

    def _begin(self, status: _Status) -> None:
        self._presses.clear()
        self.standing = GameStanding(*status, *status)
        self._level_is_stale = True

    def _reach(self, status: _Status) -> None:
        lamps, moves = status
        self.standing = self.standing._replace(lamps=lamps, moves=moves)

    def _with_level(self) -> GameStanding:
        """Ask for the level after a deal. `_follow` cannot, as it runs within another exchange."""
        while self._level_is_stale:
            self._level_is_stale = False
            level = self._console.level()
            self.standing = self.standing._replace(level=level)
        return self.standing

    def _follow(self, status: _Status) -> None:
        """Work out from the lamps what was done on the board."""
        lamps, moves = status
        step = moves - self.standing.moves
        change = (lamps - self.standing.lamps) * step
        pressed = self._buttons_making(change) if abs(step) == 1 else []
        undone = [place for place, button in enumerate(self._presses) if button in pressed]
        if step == 1 and pressed:
            self._presses.append(pressed[0])
        elif step == -1 and undone:
            del self._presses[undone[-1]]
        elif step < 0 or not moves:
            self._begin(status)
        self._reach(status)

    def _buttons_making(self, change: Vector) -> list[int]:
        change = change % self.puzzle.colors
        if change.max() != 1:
            return []
        lamps = np.flatnonzero(change)
        buttons = self.puzzle.buttons_of(int(lamps[0])).tolist()
        return [each for each in buttons if np.array_equal(self.puzzle.lamps_of(each), lamps)]
