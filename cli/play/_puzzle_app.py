"""Lights Out on the screen."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from textual.content import Content

from ...model import Solution, Unsolvable
from ...model._internal import (
    GameStanding,
    Hint,
    LevelInPlay,
    PuzzleSession,
    Vector,
    counted,
    printable,
    shortest_in_time,
)
from ._board_view import HINT, MARK, BoardView, TileFace, lamp_text
from ._game_app import POLL_SECONDS, GameApp, figure, legend

_LARGEST_GOAL_PICTURE = (5, 14)  # rows, and columns of text
_MOST_RESULTS = 5
_LONGEST_TITLE = 40


class _LevelResult(NamedTuple):
    moves: int
    fewest: int | None  # None if it is not known


class PuzzleApp(GameApp):
    """`source` says what works the lamps, and `timeout` limits the search for the fewest.

    A real board has controls of its own, so it is `watched`. `titles` are those of a pack's levels.
    """

    def __init__(
        self,
        game: PuzzleSession,
        goal: Vector,
        *,
        source: str,
        timeout: float,
        watched: bool = False,
        titles: Sequence[str] = (),
    ) -> None:
        self._watched, self._titles = watched, dict(enumerate(titles, 1))
        self._game, self._puzzle, self._goal = game, game.puzzle, goal
        self._source, self._timeout = source, timeout
        self._standing = game.standing
        self._fewest: Solution | Unsolvable | None = None
        self._hint: Hint | None = None
        self._results: dict[int, _LevelResult] = {}  # the best of each level that has been won
        lamp = len(lamp_text(0, self._puzzle.colors))
        self._arrows = bool(goal.min() != goal.max())  # each lamp must show its own goal
        width = 2 * lamp + 1 if self._arrows else lamp
        board = BoardView(self._puzzle.graph, self._face, self._puzzle.lamps_of, self._press, width)
        super().__init__(self._puzzle.graph, board, "Lights Out", self._puzzle.name)
        self._solver = self.start_thread()

    def on_mount(self) -> None:
        self._find_fewest()
        self._announce()
        if self._watched:
            self._watch_board(self._standing)

    def action_undo(self) -> None:
        self._ask(self._game.undo)

    def action_restart(self) -> None:
        self._ask(self._game.restart)

    def action_deal(self) -> None:
        self._ask(self._game.deal)

    def action_hint(self) -> None:
        self.wait_for(f"Waiting for a hint from the {self._source}")
        self.worker.submit(self._game.hint, self._show_hint)

    def describe(self) -> Iterator[Content | str]:
        lamps, moves, goal = self._standing.lamps, self._standing.moves, self._goal
        if level := self._standing.level:
            yield figure("Level", f"{level.number} of {level.last}")
        yield figure("Moves", f"{moves:,}")
        yield figure("Fewest", self._fewest_text())
        yield figure(
            "Wrong" if goal.any() else "Lit", f"{(lamps != goal).sum():,} of {len(goal):,}"
        )
        yield figure("Goal", self._goal_text())
        yield ""
        reach = self._puzzle.lamps_of(self.board.cursor).tolist()
        yield self.about_cursor("toggles" if self._puzzle.colors == 2 else "advances", reach)
        yield ""
        signs = [(MARK, "changes if pressed"), (HINT, "hint"), ("→", "must become")]
        yield legend(*signs[: 3 if self._arrows else 2])
        yield ""
        if self._results:
            yield from self._latest_results()
        else:
            yield Content.styled(f"Lamps from the\n{self._source}", "dim")

    def _latest_results(self) -> Iterator[Content]:
        yield Content.styled("Level  Moves  Fewest", "dim")
        for level, (moves, fewest) in list(self._results.items())[-_MOST_RESULTS:]:
            star = " ★" if moves == fewest else ""
            yield Content(f"{level:5}{moves:7,}{fewest or '?':>8}{star}")

    def _face(self, vertex: int) -> TileFace:
        value, wanted = int(self._standing.lamps[vertex]), int(self._goal[vertex])
        text = lamp_text(value, self._puzzle.colors)
        if value != wanted and self._arrows:
            text += "→" + lamp_text(wanted, self._puzzle.colors)
        return TileFace(text, value, HINT if vertex == self._hint else " ")

    def _goal_text(self) -> str:
        first, colors = self._goal[0], self._puzzle.colors
        if not self._arrows:
            return "all off" if not first else "all on" if colors == 2 else f"all {first}"
        if cells := self.graph.cells:
            lines = cells.text([lamp_text(value, colors) for value in self._goal]).split("\n")
            if np.less_equal((len(lines), max(map(len, lines))), _LARGEST_GOAL_PICTURE).all():
                return ("\n" + " " * 8).join(lines)
        return "see the arrows"

    def _fewest_text(self) -> str:
        fewest, joined = self._fewest, self._standing.first_moves
        if not isinstance(fewest, Solution):
            return "searching…" if fewest is None else "unsolvable"
        text = f"{fewest.count:,}"
        if not fewest.optimal:
            text = f"{fewest.lower_bound:,} to {text}\n{'':8}not proved"
        return text + (f"\n{'':8}after move {joined:,}" if joined else "")

    def _press(self, button: int) -> None:
        self._ask(partial(self._game.press, button))

    def _ask(self, command: Callable[[], GameStanding | None]) -> None:
        self.wait_for(f"Waiting for the {self._source}")
        self.worker.submit(command, self._show)

    def _watch_board(self, standing: GameStanding) -> None:
        if standing is not self._standing:
            self._show(standing)
        self.set_timer(POLL_SECONDS, lambda: self.worker.submit(self._game.poll, self._watch_board))

    def _show(self, standing: GameStanding | None) -> None:
        if standing is None:
            self.say("There is no press to take back.")
            return
        before = self._standing
        dealt = standing.first_moves != before.first_moves or not np.array_equal(
            standing.first_lamps, before.first_lamps
        )
        self._standing, self._hint = standing, None
        if dealt:
            self._find_fewest()
        self._announce()

    def _show_hint(self, hint: Hint) -> None:
        self._hint = hint
        if isinstance(hint, int):
            self.board.point_at(hint)
            self.say(f"Hint: press {self.name_of(hint)}.")
        elif hint == "unsolvable":
            self.say("No presses solve this one. Press n for a new deal.")
        elif self._won:
            self.say("It is solved. Press n for a new deal.")
        else:
            self.say("The board counts this as solved: give the --goal that it was built with.")

    def _find_fewest(self) -> None:
        def found(fewest: Solution | Unsolvable) -> None:
            self._fewest = fewest
            if self._won or isinstance(fewest, Unsolvable):
                self._announce()
            self.redraw()

        self._fewest = None
        self._solver.cancel()
        start = self._standing.first_lamps
        self._solver.submit(
            partial(shortest_in_time, self._puzzle, start, self._goal, self._timeout), found
        )

    @property
    def _won(self) -> bool:
        return np.array_equal(self._standing.lamps, self._goal)

    def _announce(self) -> None:
        moves, fewest = self._standing.moves, self._fewest
        if self._won and (level := self._standing.level):
            self._announce_won_level(level)
        elif self._won:
            proved = isinstance(fewest, Solution) and moves == fewest.lower_bound
            best = ", the fewest possible" if proved and not self._standing.first_moves else ""
            solved = f"Solved in {counted(moves, 'move')}{best}!"
            self.say(f"{solved} Press n for a new deal.", "bold $success")
        elif isinstance(fewest, Unsolvable):
            self._show_hint("unsolvable")
        else:
            aim = "Reach the goal" if self._goal.any() else "Turn every lamp off"
            note = self.graph.cells.note if self.graph.cells else ""
            level = self._standing.level
            if title := level and self._titles.get(level.number):
                aim = f"{printable(title[:_LONGEST_TITLE]).rstrip('.')}. {aim}"
            advice = f"{aim}. Click a lamp, or use the arrow keys and the space bar. {note}"
            self.say(advice.rstrip(), "dim")
        self.redraw()

    def _announce_won_level(self, level: LevelInPlay) -> None:
        """Record the result, and say how it compares with the fewest."""
        moves, fewest = self._standing.moves, level.number if level.exact else None
        found, joined = self._fewest, self._standing.first_moves
        if not level.exact and isinstance(found, Solution) and found.optimal and not joined:
            fewest = found.count
        result = _LevelResult(moves, fewest)
        earlier = self._results.pop(level.number, result)
        self._results[level.number] = result if moves <= earlier.moves else earlier
        verdict = "." if fewest is None else f"; the fewest is {fewest}."
        if moves == fewest:
            verdict = ", the fewest possible!"
        onward = f"level {level.number + 1}" if level.number < level.last else "another go"
        name = f"Level {level.number}" if level.number < level.last else "The last level"
        self.say(
            f"{name} solved in {counted(moves, 'move')}{verdict} "
            f"Press any lamp for {onward}, or r to try again.",
            "bold $success",
        )
