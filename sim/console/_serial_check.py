"""A console checked against the model through its serial port, as a black box."""

import os
from collections import deque
from collections.abc import Callable, Iterable
from functools import partial

import numpy as np

from ...boards import Link, Status
from ...boards._internal import Port
from ...hdl._internal import BAUD
from ...model import LightsOut
from ...model._internal import (
    LevelsLike,
    PuzzleGame,
    Vector,
    VectorLike,
    level_source,
    printable,
)
from .._report import Report, digits, mismatch_between
from ..checks._stimuli import check_plan_options
from ._playthrough import Disagreement, Playthrough
from ._simulated_console import SimulatedConsole

_UNDONE = 3  # of the presses, the last few are taken back
_GOAL_ADVICE = "; if the board was built with a goal, give the same one"
_PACK_ADVICE = "; if the board was built with a pack, give the same one"


def verify_console(
    puzzle: LightsOut,
    *,
    start: VectorLike | None = None,
    goal: VectorLike | None = None,
    levels: LevelsLike = False,
    presses: int | None = None,
    seed: int = 0,
) -> Report:
    """Simulate the console's circuit, and play it as `verify_port` plays a board.

    Returns:
        The report.

    Raises:
        InputError: No console can be made of these arguments, which are as for `hdl.Console`.
    """
    check_plan_options(presses, seed)
    console = SimulatedConsole(puzzle, start=start, goal=goal, seed=seed, levels=levels)
    return verify_port(
        puzzle, console, start=start, goal=goal, levels=levels, presses=presses, seed=seed
    )


def verify_port(
    puzzle: LightsOut,
    port: str | os.PathLike[str] | Port,
    *,
    goal: VectorLike | None = None,
    start: VectorLike | None = None,
    presses: int | None = None,
    seed: int = 0,
    timeout: float = 3.0,
    baud: int = BAUD,
    levels: LevelsLike = False,
) -> Report:
    """Play a console over its serial port, and compare each answer with the model.

    It restarts, presses every button (or `presses` random ones), takes presses back, sends bad
    lines, restarts again, deals, strays, and follows the hints to `goal`. The game that was on the
    board is lost. Give `start` only for a board that has just powered up.

    On a console with levels it also wins the last and the first two, and checks that each deal
    needs its level's presses. Give `levels` the `Pack` of a console that has one, and each of its
    levels is dealt and compared. `port`, `timeout` and `baud` are as for `boards.Link`.

    Returns:
        The report.

    Raises:
        InputError: The board holds a different puzzle, or lacks the `levels` that were asked for.
        ToolError: The link is faulty.

    >>> puzzle = model.LightsOut(model.load_graph("cycle:4"))
    >>> sim.verify_port(puzzle, sim.SimulatedConsole(puzzle)).passed
    True
    """
    check_plan_options(presses, seed)
    source = level_source(puzzle, goal, levels)
    start = None if start is None else puzzle.state(start, what="the start")
    updates: list[Status] = []
    with Link(puzzle, port, timeout=timeout, baud=baud, on_update=updates.append) as link:
        level = link.required_level() if source.last else link.level()
        if level and not source.last:
            source = level_source(puzzle, source.goal, True)
        referee = _SerialReferee(PuzzleGame(source), link, seed)
        play = partial(referee.play, level.number if level else 0, start, presses)
        return referee.over_a_port(f"console for {puzzle.name}", play, updates)


class _SerialReferee(Playthrough):
    """Plays the same game on the console and on the model."""

    _task = "Checking the console"

    def __init__(self, game: PuzzleGame, link: Link, seed: int) -> None:
        super().__init__(seed)
        self._game, self._puzzle, self._link = game, game.puzzle, link

    def play(self, level: int, start: Vector | None, presses: int | None) -> None:
        random, count = np.random.default_rng(self._seed), len(self._puzzle)
        buttons: Iterable[int] = random.permutation(count).tolist()
        if presses is not None:
            buttons = (int(random.integers(count)) for _ in range(presses))
        stray = int(random.integers(count))

        self._join(level, start)
        self._hint()
        latest: deque[int] = deque(maxlen=_UNDONE)
        for button in buttons:
            self._press(button)
            latest.append(button)
        for button in reversed(latest):
            self._undo(button)
        self._press(stray)
        self._try_bad_lines()
        self._restart()

        self._deal("deal", self._link.deal)
        self._press(stray)
        self._restart()
        self._undo(stray)
        if self._game.won:  # there would be no hint to check
            self._press(stray)
        self._follow_hints()
        if self._game.level:
            self._climb(stray)

    def _join(self, level: int, start: Vector | None) -> None:
        """Take up the board's game from its deal, which must be `start` if that is known."""
        self._game.begin(level, self._game.goal if start is None else start)
        self._check_level()
        if start is not None:
            self._compare(self._link.status())
        self._step("restart")
        status = self._link.restart()
        if start is None:
            self._game.begin(level, status.lamps)
        self._compare(status)

    def _climb(self, stray: int) -> None:
        """Win the last level and then the first few, leading on by a press or a deal in turn."""
        source = self._game.source
        for level in source.levels_to_check:
            self._go_to(level)
        self._go_to(source.last)
        self._follow_hints()
        self._deal("deal after the last level", self._link.deal)
        self._go_to(1)
        self._follow_hints()
        self._press(stray)
        self._follow_hints()
        self._deal("deal after a win", self._link.deal)

    def _go_to(self, level: int) -> None:
        self._deal(f"go to level {level}", partial(self._link.deal, level), level)

    def _deal(self, action: str, command: Callable[[], Status], level: int | None = None) -> None:
        """A deal of this level, or else of the one that is due."""
        self._step(action)
        status = command()
        objection = self._game.adopt(status.lamps, level)
        self._compare(status)
        self._check_level()
        if objection:
            raise self._fault(objection + _GOAL_ADVICE)

    def _check_level(self) -> None:
        if not (due := self._game.source.in_play(self._game.level)):
            return
        shown = self._link.required_level()
        if shown.number != due.number:
            raise self._fault(f"it is at level {shown.number}, but level {due.number} is due")
        if shown.exact != due.exact:
            raise self._fault(f"it is wrong about whether its levels are exact{_PACK_ADVICE}")
        if shown.last != due.last:
            raise self._fault(f"its last level is {shown.last}, not {due.last}{_PACK_ADVICE}")

    def _restart(self) -> None:
        self._step("restart")
        self._game.restart()
        self._compare(self._link.restart())

    def _press(self, button: int) -> None:
        self._press_count += 1
        if self._game.leads_on:
            self._deal("press after a win", partial(self._link.press, button))
            return
        self._step(f"press {printable(self._puzzle.vertices[button])}")
        self._game.press(button)
        self._compare(self._link.press(button))

    def _undo(self, button: int) -> None:
        self._step(f"undo {printable(self._puzzle.vertices[button])}")
        self._game.undo(button)
        self._compare(self._link.undo(button))

    def _try_bad_lines(self) -> None:
        no_button, no_level = f"p{len(self._puzzle):x}", f"g{self._game.source.last + 1:x}"
        lines = no_button, "p100000000", "u", "n0", "x", "g0", no_level
        self._send_bad_lines(self._link.ask, lines)
        self._step("status after bad lines")
        self._compare(self._link.status())

    def _hint(self) -> int | None:
        """The console's hint, if the model agrees that there is one."""
        self._step("hint")
        hint, game = self._link.hint(), self._game
        expected = "solved" if game.won else "solvable" if game.solvable else "unsolvable"
        if (found := hint if isinstance(hint, str) else "solvable") != expected:
            raise self._fault(
                f"it takes the game to be {found}, but it is {expected}{_GOAL_ADVICE}"
            )
        return hint if isinstance(hint, int) else None

    def _follow_hints(self) -> None:
        most = self._game.fewest() or len(self._puzzle) * (self._puzzle.colors - 1)
        followed = 0
        while (button := self._hint()) is not None:
            if followed == most:
                raise self._fault(
                    f"{most} presses are enough, but its hints need more{_GOAL_ADVICE}"
                )
            self._press(button)
            followed += 1

    def _compare(self, status: Status) -> None:
        game = self._game
        if not np.array_equal(status.lamps, game.lamps):
            states = digits(game.lamps), digits(status.lamps)
            mismatch = mismatch_between(self._puzzle, self._step_count, self._action, *states)
            raise Disagreement(mismatch)
        if status.moves != game.moves:
            raise self._fault(f"it counts {status.moves} moves, but the model has {game.moves}")
