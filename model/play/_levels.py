"""Sources of levels: random deals, exact levels by rejection sampling, and a pack's levels.

Whatever plays Lights Out, in hardware or not, asks one `LevelSource` where a game begins, what
comes next, and whether a deal is fair.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import islice, takewhile
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._errors import InputError, wrong_type
from .._text import printable
from ..graphs._vectors import Vector, VectorLike
from ..puzzle._answers import Unsolvable
from ..puzzle._lights_out import LightsOut
from ..puzzle._load import start_and_goal
from ._pack import Pack

MAX_LEVEL = 255  # of exact levels
MAX_WALKED_SOLUTIONS = 256  # of one state, that a console compares to find the shortest
_CLOCKS_A_DEAL = 1_000_000  # on average, at the last level: a twelfth of a second at 12 MHz
_FEWEST_DRAWS, _MOST_DRAWS = 4, 512  # that a deal is allowed, however long one draw takes
_TRIAL_DEALS = 8  # that must succeed within their allowance, for a level to be offered
_SEARCH_SECONDS = 10  # for the fewest presses of a start or a pack that the user chose


class LevelInPlay(NamedTuple):
    """The level in play, the `last` one, and whether each is known to need `exact`ly its number."""

    number: int
    last: int
    exact: bool


class Deal(NamedTuple):
    """How a game begins: its level or else 0, its lamps, and presses that solve it if known."""

    level: int
    lamps: Vector
    solution: Vector | None = None


class LevelSource(ABC):
    """Where the games of a puzzle come from.

    Attributes:
        kind: `random`, `exact` or `pack`, by which a console chooses its dealer.
        puzzle, goal: What is played, and the state that wins.
        most_presses: A number that no deal's fewest presses exceed.
        last: The highest level, or 0 if the deals have no numbers.
        exact: Whether level L is known to need exactly L presses.
        guide: What a player must know about the levels, in sentences.
        levels_to_check: Those that a console stores one by one, so that a check must see each.
    """

    kind: str
    last = 0
    exact = False
    guide: tuple[str, ...] = ()
    levels_to_check = range(0)

    def __init__(self, puzzle: LightsOut, goal: VectorLike | None = None) -> None:
        check_has_moves(puzzle)
        self.puzzle = puzzle
        self.goal = puzzle.state(puzzle.goal if goal is None else goal, what="the goal")
        self.most_presses = len(puzzle) * (puzzle.colors - 1)

    @property
    def knows_fewest(self) -> bool:
        """Whether a state has so few solutions that a console compares them all."""
        return self.puzzle.class_count <= MAX_WALKED_SOLUTIONS

    @abstractmethod
    def opening(self, start: Vector | None) -> Deal:
        """The first game, from a `start` that the user chose or else from the usual one.

        Raises:
            InputError: The start is none of the levels.
        """

    @abstractmethod
    def deal(self, level: int, random: np.random.Generator) -> Deal:
        """A solvable and unsolved game of a level from 1 to `last`, or of level 0 if none are."""

    def in_play(self, level: int) -> LevelInPlay | None:
        """What a console at this level reports, which is None if the deals have no numbers."""
        return LevelInPlay(level, self.last, self.exact) if self.last else None

    def fewest(self, level: int) -> int | None:
        """The presses that a deal of this level needs, or None if its number does not tell."""
        return level if self.exact else None

    def objection(self, level: int, lamps: Vector) -> str | None:
        """Why a console may not deal these lamps at this level, or None if it may."""
        if np.array_equal(lamps, self.goal) or not self.puzzle.equivalent(lamps, self.goal):
            return "it dealt a solved or an unsolvable state"
        return None


class RandomDeals(LevelSource):
    """Any solvable state but the goal, each as likely as the others."""

    kind = "random"

    def opening(self, start: Vector | None) -> Deal:
        """The start, which is the puzzle's usual one by default, and need not be solvable."""
        return Deal(0, start_and_goal(self.puzzle)[0] if start is None else start)

    def deal(self, level: int, random: np.random.Generator) -> Deal:
        lamps = self.goal
        while np.array_equal(lamps, self.goal):
            lamps = self.puzzle.deal(goal=self.goal, seed=int(random.integers(2**63)))
        return Deal(0, lamps)


class ExactLevels(LevelSource):
    """Level L is a random state that needs exactly L presses.

    A console cannot search. It draws L presses at random, and draws again if some other solution
    of that state is shorter. Few draws pass near the hardest state, so the levels end where a deal
    would stop being prompt. Where a state has too many solutions for a console to compare, the
    levels are not `exact`: L presses solve level L, and fewer may.
    """

    kind = "exact"

    def __init__(self, puzzle: LightsOut, goal: VectorLike | None = None) -> None:
        super().__init__(puzzle, goal)
        self.exact = self.knows_fewest
        # Adding one of these to a solution gives another. The zero vector is among them.
        self._quiet = np.array(list(puzzle.solutions({}, {})) if self.exact else [], np.int64)
        self.last = self.most_presses = self._last_prompt_level()
        needs = "needs exactly L presses" if self.exact else "can be solved in L presses, or fewer"
        self.guide = (
            f"Level L {needs}, and the last level is {self.last}.",
            "After a win, any press deals the next level.",
        )

    def opening(self, start: Vector | None) -> Deal:
        """The start at its level, or else one press, of the middle vertex or the next that acts."""
        puzzle = self.puzzle
        if start is None:
            order = np.roll(np.arange(len(puzzle)), -(len(puzzle) // 2)).tolist()
            button = next(button for button in order if len(puzzle.lamps_of(button)))
            return self._solved_by(puzzle.state({puzzle.vertices[button]: 1}))
        advice = "leave the start out to begin at level 1, or give one such as presses:3"
        try:
            solution = puzzle.solve(start, self.goal, minimal=True, timeout=_SEARCH_SECONDS)
        except Unsolvable:
            raise InputError(f"the start is unsolvable, so it is no level: {advice}") from None
        if not 1 <= solution.count <= self.last:
            raise InputError(
                f"the start needs {solution.count} presses, but the levels are 1 to {self.last}: "
                f"{advice}"
            )
        return self._solved_by(solution.presses)

    def deal(self, level: int, random: np.random.Generator) -> Deal:
        while True:
            presses, passed = next(islice(self._draws(_TRIAL_DEALS, random), level - 1, None))
            if passed.any():
                return self._solved_by(np.array(presses[passed.argmax()]))

    def objection(self, level: int, lamps: Vector) -> str | None:
        """As for any deal, and an exact level must need its number of presses."""
        if (objection := super().objection(level, lamps)) or not self.exact:
            return objection
        fewest = self.puzzle.solve(lamps, self.goal, minimal=True).count
        return None if fewest == level else f"its deal of level {level} needs {fewest} presses"

    def _solved_by(self, presses: Vector) -> Deal:
        return Deal(int(presses.sum()), self.puzzle.apply(self.goal, -presses), presses)

    def _last_prompt_level(self) -> int:
        count, room = len(self.puzzle), len(self.puzzle) * (self.puzzle.colors - 1)
        if len(self._quiet) == 1:  # each state has one solution, so every draw passes
            return min(room, MAX_LEVEL)
        # With no check, more than half of all the presses would make a state no harder.
        highest = min(room if self.exact else room // 2, MAX_LEVEL)
        # A pass over the vertices makes one press, and two more weigh each solution.
        clocks_a_draw = 2 * (count + 5) * (highest + len(self._quiet))
        allowed = min(max(_CLOCKS_A_DEAL // clocks_a_draw, _FEWEST_DRAWS), _MOST_DRAWS)
        draws = _TRIAL_DEALS * (allowed if self.exact else _FEWEST_DRAWS)
        trials = islice(self._draws(draws, np.random.default_rng(0)), highest)
        prompt = takewhile(lambda trial: trial[1].sum() >= _TRIAL_DEALS, trials)
        return max(1, sum(1 for _ in prompt))

    def _draws(
        self, draws: int, random: np.random.Generator
    ) -> Iterator[tuple[NDArray[np.int64], NDArray[np.bool_]]]:
        """For level 1, 2, and so on: a row of presses for each draw, and which of them pass.

        Each level adds a press to each row, of a button that has fewer than `colors - 1`.
        """
        puzzle, most = self.puzzle, self.puzzle.colors - 1
        rows, presses = np.arange(draws), np.zeros((draws, len(puzzle)), np.int64)
        lengths = np.tile(self._quiet.sum(axis=-1), (draws, 1))  # of each solution of each row
        while True:
            buttons = np.where(presses < most, random.random(presses.shape), -1).argmax(axis=1)
            presses[rows, buttons] += 1
            if self.exact:
                counts = presses[rows, buttons, None] + self._quiet.T[buttons]
                lengths += np.where(counts % puzzle.colors == 0, -most, 1)
                yield presses, lengths.min(axis=1) == presses.sum(axis=1)
            else:
                yield presses, np.array([puzzle.apply({}, row).any() for row in presses])


class PackLevels(LevelSource):
    """The levels of a pack, in order. One that is unsolvable or already solved is an InputError.

    Attributes:
        pack: As given.
        solutions: For each level, a row with the fewest presses that were found to solve it.
    """

    kind = "pack"

    def __init__(self, pack: Pack) -> None:
        super().__init__(pack.puzzle, pack.goal)
        self.pack, self.last = pack, len(pack)
        self.levels_to_check = range(1, self.last + 1)
        solved = self.puzzle.solve_many(
            pack.starts, self.goal, minimal=True, timeout=_SEARCH_SECONDS
        )
        if len(unplayable := np.flatnonzero(solved.counts <= 0)):
            row = int(unplayable[0])
            fault = "is already solved" if solved.solvable[row] else "cannot be solved"
            title = pack.titles[row] and f" ({printable(pack.titles[row][:60])})"
            raise InputError(
                f"level {row + 1} of the pack{title} {fault}: mend it or take it out. "
                "`solve --pack` audits every level"
            )
        self.solutions, self._optimal = solved.presses, solved.optimal
        self.most_presses = int(solved.counts.max())
        self.guide = (
            f"The levels come from a pack, and the last level is {self.last}.",
            "After a win, any press deals the next level.",
        )

    def opening(self, start: Vector | None) -> Deal:
        """The level that is this start, or else the first."""
        if start is None:
            return self._level(1)
        if not (same := (self.pack.starts == start).all(axis=1)).any():
            raise InputError("the start is not in the pack: leave it out to begin at level 1")
        return self._level(int(same.argmax()) + 1)

    def deal(self, level: int, random: np.random.Generator) -> Deal:
        return self._level(level)

    def fewest(self, level: int) -> int | None:
        """The presses that the level needs, or None if the search did not prove them."""
        return int(self.solutions[level - 1].sum()) if self._optimal[level - 1] else None

    def objection(self, level: int, lamps: Vector) -> str | None:
        """Only the pack's own state will do."""
        if np.array_equal(lamps, self.pack.starts[level - 1]):
            return None
        return f"its deal of level {level} is not the pack's"

    def _level(self, level: int) -> Deal:
        return Deal(level, self.pack.starts[level - 1], self.solutions[level - 1])


LevelsLike: TypeAlias = bool | Pack | LevelSource


def level_source(puzzle: LightsOut, goal: VectorLike | None, levels: LevelsLike) -> LevelSource:
    """The source that a `levels` argument means: False for random deals, or True for exact levels.

    A pack or a source brings its own goal.

    Raises:
        InputError: No button changes a lamp, or a pack has a level that makes no game, or it is
            for another puzzle or another goal.
    """
    if isinstance(levels, int | np.bool_):
        return ExactLevels(puzzle, goal) if levels else RandomDeals(puzzle, goal)
    if not isinstance(levels, Pack | LevelSource):
        raise wrong_type("the levels", "True, False or a Pack", levels, "read_pack reads a file")
    if levels.puzzle != puzzle:
        raise InputError(f"the levels are for {levels.puzzle.name}, and not for {puzzle.name}")
    if goal is not None and not np.array_equal(puzzle.state(goal, what="the goal"), levels.goal):
        raise InputError("the levels have another goal: give the pack the same goal as the game")
    return PackLevels(levels) if isinstance(levels, Pack) else levels


def check_has_moves(puzzle: LightsOut) -> None:
    """Refuse a puzzle that makes no game."""
    if not any(len(puzzle.lamps_of(button)) for button in range(len(puzzle))):
        raise InputError(
            f"no button changes any lamp ({puzzle.name}), so there is no game: "
            "use a graph with an edge, or another rule"
        )
