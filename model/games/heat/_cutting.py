"""Boolean minimax, or *cutting*: ask "is the value k?", and stop at the first refutation.

This is the search for wide boards. It drives `_cutting_kernel.py` a slice at a time, on one thread
or on several, and grows the transposition table between slices.
"""

from collections.abc import Callable
from concurrent.futures import (
    FIRST_COMPLETED,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
    wait,
)
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._budget import Budget
from ..._errors import LimitExceeded
from ..._progress import report
from . import _cutting_kernel as _kernel
from ._cutting_kernel import SPARE_BITS, STORED, VISITED, Array, Stack
from ._heat_board import HeatBoard

_SLICE = 1 << 21  # words in the rows that one call of the kernel visits
_FIRST_TABLE, _LAST_TABLE = 1 << 15, 1 << 32  # words
_GROWTH = 4
_FILLS_TO_GROW = 2  # a full table drops its cheapest entries, which costs less than new memory
_MOST_REFILLS = 32  # of a table that cannot grow, by one question
_SHARED_SLICES = 4  # threads take shorter slices, to learn sooner what the others have decided
_BUSY_PLACES = 1 << 12
_ALONE = np.zeros(0, np.int64)


class CuttingSearch:
    """The compiled kernel on one board, and the table of what it has found there."""

    def __init__(self, board: HeatBoard, symmetries: Array, misere: bool) -> None:
        self.board, self.symmetries, self.misere = board, symmetries, misere
        # The words of a bitboard and the slots are powers of two, so few kernels are compiled.
        word_count = 1 << ((len(board) + SPARE_BITS - 1) // 64).bit_length()
        self._words = tuple(0 for _ in range(word_count))
        self._slots = slots = max(4, 1 << (board.degree - 1).bit_length())
        # Each column of a row shows these cells. Spare slots show a cell that is always dark or
        # one that is always lit, so that half of the slots are lit iff half of the neighbours are.
        dark, lit = len(board), len(board) + 1
        needed = np.array([(len(others) + 1) // 2 for others in board.neighbors])
        shown = np.where(np.arange(slots) < slots // 2 + needed[:, None], dark, lit)
        toggles = np.zeros((len(board) + 1, len(board) + 2), np.bool_)
        for cell, others in enumerate(board.neighbors):
            shown[cell, : len(others)] = others
            toggles[cell, [cell, *others]] = True
        self._shown = np.concatenate([shown.T, symmetries])
        self._changes = np.array([self._row(lamps) for lamps in toggles])
        self._table = np.zeros(_FIRST_TABLE, np.int64)
        self._stored = 0

    @property
    def table_bytes(self) -> int:
        """The memory that the table takes."""
        return self._table.nbytes

    def threads(self, executor: Executor | None) -> int:
        """How many threads share the table for this executor, or 0 if its workers need their own.

        Threads can share entries of one word, and the kernel releases the GIL. Processes cannot
        share, so as many threads take the place of Python's own pool of them.
        """
        is_local = isinstance(executor, ThreadPoolExecutor) or type(executor) is ProcessPoolExecutor
        return getattr(executor, "_max_workers", 0) if is_local and len(self._words) == 1 else 0

    def has_value(self, position: int, value: int, budget: Budget) -> bool:
        """Whether the Grundy value of a position is `value`."""
        stack, threads = self.question(position, value), self.threads(budget.executor)
        while True:  # the first slice always runs here, in case the kernel must compile
            answer, steps = self.advance(stack, budget.room)
            budget.tick(steps)
            if answer is not None:
                return answer
            if threads:
                break
        stacks = [stack, *(self.question(position, value) for _ in range(threads - 1))]
        if isinstance(budget.executor, ThreadPoolExecutor):
            return self._race(stacks, budget.executor, budget)
        with ThreadPoolExecutor(threads) as pool:
            return self._race(stacks, pool, budget)

    def question(self, position: int, value: int) -> Stack:
        """A search that has not begun."""
        row = self._row(np.append(self.board.flags(position), [False, True]))
        return _kernel.begin(row, value, position.bit_count(), len(self.board))

    def advance(self, stack: Stack, room: Callable[[], int]) -> tuple[bool | None, int]:
        """Search for one slice: the answer if it is known now, and the positions visited.

        `room` gives the bytes that a new table may take.
        """
        self._make_room(int(stack.counters[VISITED]), room, map)
        return self._slice(stack, _ALONE, _SLICE)

    def _race(self, stacks: list[Stack], pool: Executor, budget: Budget) -> bool:
        """Search one question from each stack, until one of them has the answer."""
        busy = np.zeros(_BUSY_PLACES, np.int64)
        idle, running = list(stacks), dict[Future[tuple[bool | None, int]], Stack]()
        try:
            while True:
                visited = sum(int(stack.counters[VISITED]) for stack in stacks)
                self._make_room(visited, budget.room, pool.map)
                while idle:
                    stack = idle.pop()
                    running[pool.submit(self._slice, stack, busy, _SLICE // _SHARED_SLICES)] = stack
                budget.tick(0)
                for future in wait(running, 0.1, FIRST_COMPLETED).done:
                    answer, steps = future.result()
                    if answer is not None:
                        return answer
                    budget.tick(steps)
                    idle.append(running.pop(future))
        finally:
            for future in running:
                future.cancel()

    def _slice(self, stack: Stack, busy: Array, words: int) -> tuple[bool | None, int]:
        table = self._table
        steps = min(len(table) // len(self._words) // 2, 1 + words // self._changes[0].size)
        stack.counters[STORED], before = 0, int(stack.counters[VISITED])
        answer = _kernel.advance(
            self._words, self._slots, self.misere, self._changes, table, busy, steps, *stack
        )
        self._stored += int(stack.counters[STORED])
        visited = int(stack.counters[VISITED]) - before
        return None if answer == _kernel.OPEN else answer == _kernel.LOST, visited

    def _make_room(self, visited: int, room: Callable[[], int], each: Callable[..., Any]) -> None:
        """Grow a table that has been filled. `each` is `map`, or a pool's."""
        entries = len(self._table) // len(self._words)
        if self._stored > _FILLS_TO_GROW * entries and not self._grow(room(), each):
            if visited > _MOST_REFILLS * entries:
                raise LimitExceeded(
                    "the search needs a far larger table than its memory limit allows: "
                    "raise the limit"
                )
            report("The table is as large as the memory limit allows: the search may slow down.")

    def _grow(self, room: int, each: Callable[..., Any]) -> bool:
        """Move to a larger table if one fits. If not, new entries push out the cheapest ones."""
        old = self._table
        words = min(len(old) * _GROWTH, int(0.9 * room) // old.itemsize, _LAST_TABLE)
        if words < 1.5 * len(old):
            self._stored = 0
            return False
        table = np.zeros(words - words % _FIRST_TABLE, np.int64)
        pieces = (old[start : start + _SLICE] for start in range(0, len(old), _SLICE))
        list(each(lambda piece: _kernel.rehash(len(self._words), piece, table), pieces))
        self._table = table
        return True

    def _row(self, lamps: NDArray[Any]) -> Array:
        """The row of a position, indexed by word and column."""
        flags = np.zeros((len(self._shown), 64 * len(self._words)), np.bool_)
        flags[:, SPARE_BITS : SPARE_BITS + len(self.board)] = lamps[self._shown]
        return np.packbits(flags, axis=1, bitorder="little").view("<i8").T.copy()
