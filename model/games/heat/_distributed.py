"""Tree splitting: the cutting search, spread over workers that cannot share its table.

The top of the game tree is searched here, and each position below it is a task. A task takes one
question a slice further and hands back its stack, so no task is long and a lost one costs little.
Each worker keeps a table of its own between tasks, which changes no answer.
"""

import os
import socket
import threading
import time
from collections import deque
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from copy import deepcopy
from typing import NamedTuple, cast

from ..._budget import Budget, default_memory_limit
from ._cutting import CuttingSearch
from ._cutting_kernel import Array, Stack
from ._heat_board import HeatBoard, as_mask

_TASK_SECONDS = 0.4
_WAIT_SECONDS = 0.1
_DEEPEST = 3  # moves that are played here, to find enough positions to share

_worker = threading.local()


class _Task(NamedTuple):
    """Has this position this value? With a `stack`, the search has already begun."""

    board: HeatBoard
    symmetries: Array
    misere: bool
    position: int
    value: int
    most_bytes: int
    stack: Stack | None = None


class _Result(NamedTuple):
    """The answer, or else the stack to go on from; and who did the work."""

    answer: bool | None
    steps: int
    stack: Stack | None
    worker: tuple[str, int, int]


def _work(task: _Task) -> _Result:
    game = task.board.neighbors, task.symmetries.tobytes(), task.misere
    if getattr(_worker, "game", None) != game:
        _worker.game, _worker.search = game, CuttingSearch(task.board, task.symmetries, task.misere)
    search: CuttingSearch = _worker.search
    stack = deepcopy(task.stack) or search.question(task.position, task.value)

    def room() -> int:
        return min(task.most_bytes - search.table_bytes, default_memory_limit())

    answer, total, stop = None, 0, time.monotonic() + _TASK_SECONDS
    while answer is None and (not total or time.monotonic() < stop):
        answer, steps = search.advance(stack, room)
        total += steps
    worker = socket.gethostname(), os.getpid(), threading.get_ident()
    return _Result(answer, total, stack if answer is None else None, worker)


class DistributedSearch:
    """The top of the game tree on one board. Its leaves are tasks."""

    def __init__(self, local: CuttingSearch) -> None:
        self._board, self._symmetries, self._misere = local.board, local.symmetries, local.misere
        self._known: dict[tuple[int, int], bool] = {}
        self._workers: set[tuple[str, int, int]] = set()

    def has_value(self, position: int, value: int, budget: Budget, depth: int = 1) -> bool:
        """Whether the Grundy value of a position, which must have a move, is `value`."""
        board = self._board
        if (key := (self._least_image(position), value)) not in self._known:
            images = {self._least_image(position ^ board.toggles[c]) for c in board.moves(position)}
            options = sorted(images, key=lambda option: len(board.moves(option)))
            can_finish = not board.moves(options[0])
            options = [option for option in options if board.moves(option)]
            if can_finish and value == self._misere:  # that is the value of a finished game
                refuted = True
            elif len(options) < 2 * self._window(budget) and depth < _DEEPEST:  # too few to share
                refuted = any(self.has_value(o, value, budget, depth + 1) for o in options)
            else:
                refuted = self._any_has_value(options, value, budget)
            smaller = (self.has_value(position, less, budget, depth) for less in range(value))
            self._known[key] = not refuted and not any(smaller)
        return self._known[key]

    def _least_image(self, position: int) -> int:
        return min(map(as_mask, self._board.flags(position)[self._symmetries]))

    def _window(self, budget: Budget) -> int:
        """One task for each worker: more would be wasted by a cut, and stray from their table.

        A cluster does not tell its size, so one task more than the workers seen looks for another.
        """
        return getattr(budget.executor, "_max_workers", len(self._workers) + 1)

    def _any_has_value(self, positions: list[int], value: int, budget: Budget) -> bool:
        if any(self._known.get((position, value)) for position in positions):
            return True
        waiting: deque[tuple[int, Stack | None]] = deque(
            (position, None) for position in positions if (position, value) not in self._known
        )
        running: dict[Future[_Result], int] = {}
        try:
            while waiting or running:
                while waiting and len(running) < (window := self._window(budget)):
                    position, stack = waiting.popleft()
                    share = budget.memory_limit // window
                    task = _Task(
                        self._board, self._symmetries, self._misere, position, value, share, stack
                    )
                    running[cast(Executor, budget.executor).submit(_work, task)] = position
                budget.tick(0)
                for future in wait(running, _WAIT_SECONDS, FIRST_COMPLETED).done:
                    position, result = running.pop(future), future.result()
                    self._workers.add(result.worker)
                    if result.answer is None:
                        waiting.appendleft((position, result.stack))
                    else:
                        self._known[position, value] = result.answer
                    budget.tick(result.steps)
                    if result.answer:
                        return True
            return False
        finally:
            for future in running:
                future.cancel()
