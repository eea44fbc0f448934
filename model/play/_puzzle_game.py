"""The reference model of a game of Lights Out: presses, undo, deals, restarts, levels and hints.

The model's console plays by this one copy of the rules, and the checks hold hardware to it.
"""

from typing import Literal, TypeAlias

import numpy as np

from .._errors import LimitExceeded
from .._text import printable
from ..graphs._vectors import Vector, VectorLike
from ..puzzle._answers import Solution, Unsolvable
from ..puzzle._lights_out import LightsOut
from ._levels import LevelSource

MAX_MOVES = 0xFFFF  # where the count of moves stops
_HINT_SECONDS = 1

Hint: TypeAlias = int | Literal["solved", "unsolvable"]


class PuzzleGame:
    """One player's games, from a source of levels. Buttons are indices, and `seed` decides deals.

    Attributes:
        source, puzzle, goal: What is played.
        level: The one in play, or 0 if the deals have no numbers.
        dealt: The lamps that a restart brings back.
        lamps: How the game stands. A move makes a new array.
        moves: Presses since the deal, less those taken back, from 0 to `MAX_MOVES`.
        knows_fewest: As for the source.
    """

    def __init__(
        self, source: LevelSource, start: VectorLike | None = None, seed: int | None = None
    ) -> None:
        self.source, self.puzzle, self.goal = source, source.puzzle, source.goal
        self.knows_fewest = source.knows_fewest
        self._random = np.random.default_rng(seed)
        chosen = None if start is None else self.puzzle.state(start, what="the start")
        self.begin(*source.opening(chosen))

    # How it stands

    @property
    def won(self) -> bool:
        """Whether the lamps show the goal."""
        return np.array_equal(self.lamps, self.goal)

    @property
    def solvable(self) -> bool:
        """Whether presses can take them there."""
        return self.puzzle.equivalent(self.lamps, self.goal)

    @property
    def leads_on(self) -> bool:
        """Whether a press now deals the next level, in place of changing lamps."""
        return bool(self.level) and self.won

    @property
    def due_level(self) -> int:
        """The level of the next deal: one higher after a win, up to the last."""
        return min(self.level + self.won, self.source.last)

    def after(self, button: int, times: int = 1) -> Vector:
        """The lamps that so many presses of a button would lead to."""
        return self.puzzle.apply(self.lamps, {self.puzzle.vertices[button]: times})

    def fewest(self, lamps: Vector | None = None) -> int | None:
        """The presses that these lamps or the present ones need, if solvable and `knows_fewest`."""
        lamps = self.lamps if lamps is None else lamps
        if not (self.knows_fewest and self.puzzle.equivalent(lamps, self.goal)):
            return None
        return self.puzzle.solve(lamps, self.goal, minimal=True).count

    # Playing

    def press(self, button: int) -> None:
        """Press a button. After a won level, that deals the next."""
        if self.leads_on:
            self.deal()
        else:
            self._move(button, 1)

    def undo(self, button: int) -> None:
        """Take back a press of that button."""
        self._move(button, -1)

    def restart(self) -> None:
        """Go back to the last deal, or to the start if there was none."""
        self.lamps, self.moves = self.dealt, 0
        # These presses are known to solve the game as it stands.
        self._plan = None if self._solution is None else self._solution.copy()

    def deal(self, level: int | None = None) -> None:
        """Deal this level, which the source must have, or else the one that is due."""
        self.begin(*self.source.deal(level or self.due_level, self._random))

    def begin(self, level: int, lamps: Vector, solution: Vector | None = None) -> None:
        """Begin from any deal, unchecked."""
        self.level, self.dealt, self._solution = level, lamps, solution
        self.restart()

    def hint(self) -> Hint:
        """A button of the shortest solution that is found in a second, or why there is none."""
        if self.won:
            return "solved"
        found = shortest_in_time(self.puzzle, self.lamps, self.goal, _HINT_SECONDS)
        if isinstance(found, Unsolvable):
            return "unsolvable"
        # A search that runs out of time may do worse than the last, and lead in a circle.
        if self._plan is None or found.count < self._plan.sum():
            self._plan = found.presses.copy()
        return int(np.flatnonzero(self._plan)[0])

    def _move(self, button: int, times: int) -> None:
        if self._plan is not None:
            self._plan[button] = (self._plan[button] - times) % self.puzzle.colors
        self.lamps = self.after(button, times)
        self.moves = min(max(self.moves + times, 0), MAX_MOVES)

    # Judging what a console chose for itself

    def adopt(self, lamps: Vector, level: int | None = None) -> str | None:
        """Begin from a console's deal of this level or the due one, and return any objection."""
        self.begin(level or self.due_level, lamps)
        return self.source.objection(self.level, lamps)

    def hint_objection(self, button: int) -> str | None:
        """Why a console may not give this hint, or None if it may."""
        if (fewest := self.fewest()) is None or self.fewest(self.after(button)) == fewest - 1:
            return None
        name = printable(self.puzzle.vertices[button])
        return f"its hint is {name}, which is on no shortest solution"


def shortest_in_time(
    puzzle: LightsOut, start: Vector, goal: Vector, seconds: float
) -> Solution | Unsolvable:
    """A search that has too little time or memory gives a solution that is not `optimal`."""
    try:
        return puzzle.solve(start, goal, minimal=True, timeout=seconds)
    except Unsolvable as unsolvable:
        return unsolvable
    except LimitExceeded:
        return puzzle.solve(start, goal)
