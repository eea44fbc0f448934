"""An algorithm portfolio: which of three exact searches answers a question about a board.

A plain memo wins on short games, since it needs no setting up. Splitting wins by far on strips and
scattered lamps, and cutting on the rest. The shape of a board does not always tell which it is, so
where there is doubt they take turns, each twice as long as its last. Every search keeps what it has
found, and a wrong first choice costs only a constant factor.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property, partial
from itertools import count
from typing import TYPE_CHECKING, TypeAlias

from ..._budget import Budget, TurnOver
from ..._errors import LimitExceeded
from ._bitmasks import BitmaskMemo
from ._heat_board import HeatBoard, bits
from ._splitting import SplittingSearch

if TYPE_CHECKING:  # it loads numba
    from ._cutting import CuttingSearch

_Search: TypeAlias = Callable[[int, int, Budget], bool]  # has this position this value?

_MOST_CELLS = 500  # for the kernel, whose tables of moves grow with the cube
_COMPACT_CELLS = 64  # cutting can finish on a sparse board with up to about so many lit
_LOW_DEGREE = 8  # as on a king's graph
_FEW_LAMPS = 16  # the memo is done with these before numba has loaded

# The first turns, in positions. The kernel visits some fifty in the time that Python takes for one.
_SPLIT, _CUT, _NO_END = 1_000_000, 5_000_000, 1 << 62
# Other costs are in *looks*: the memo looks at each cell of each position, in some 50 ns.
_FIRST_LOOKS, _LOOKS_A_SPLIT = 20_000, 500


class Solver:
    """Grundy values on one board, in normal or in misère play. `memo` is the whole graph's."""

    # The process spends this once, so that a short run never waits for numba and a long one does.
    _looks_before_loading = 4_000_000

    def __init__(self, board: HeatBoard, memo: BitmaskMemo | None, misere: bool) -> None:
        self.board, self._memo, self._misere = board, memo, misere
        self._cutting: CuttingSearch | None = None
        self._cutting_leads = False
        self._looks_spent = 0

    def value(self, position: int, budget: Budget) -> int:
        """The Grundy value of a position."""
        return next(value for value in count() if self.has_value(position, value, budget))

    def has_value(self, position: int, value: int, budget: Budget) -> bool:
        """Whether the Grundy value of a position is `value`: often far quicker than `value`."""
        moves = len(self.board.moves(position))
        if not moves or moves < value:
            return not moves and value == self._misere
        turns = self._turns(position.bit_count(), budget)
        while True:
            search, steps = next(turns)
            with suppress(TurnOver), budget.turn(steps):
                answer = search(position, value, budget)
                self._cutting_leads = search == self._cut
                return answer

    def _turns(self, lamps: int, budget: Budget) -> Iterator[tuple[_Search, int]]:
        """Each search to try, and the positions that it may visit, without end."""
        board, cells = self.board, len(self.board)
        is_dense = board.degree > _LOW_DEGREE
        is_strip = board.is_thin(cells) or (board.is_long and board.is_thin(lamps))
        is_compact = cells <= _COMPACT_CELLS and not (is_dense or is_strip)
        may_split = not (self._misere or is_compact)
        is_long_strip = may_split and is_strip and not is_dense and lamps > _COMPACT_CELLS
        may_cut = cells <= _MOST_CELLS and not is_long_strip
        if is_compact:  # more neighbours make a shorter game
            may_recall = lamps <= _FEW_LAMPS + 2 * board.degree
        else:
            may_recall = is_dense or self._misere or (may_cut and not is_strip)

        # First the searches in Python, for as long as the kernel would take to set up.
        looks = _FIRST_LOOKS
        while may_recall and self._memo and not (may_cut and self._is_due(budget)):
            self._looks_spent += looks
            Solver._looks_before_loading -= looks
            yield partial(self._recall, self._memo), 1 + looks // self._memo.cells
            if may_split:
                yield self._split, looks // _LOOKS_A_SPLIT
            looks += looks // 2

        turns = {self._split: _SPLIT if is_strip else cells**2} if may_split else {}
        turns |= {self._cut: _CUT} if may_cut else {}
        self._cutting_leads |= is_dense  # there splitting has already had its chance
        for doublings in count():
            for search in reversed(turns) if self._cutting_leads else turns:
                yield search, turns[search] << doublings if len(turns) > 1 else _NO_END

    def _is_due(self, budget: Budget) -> bool:
        """Whether the memo has taken as long as it takes to load numba and to build the tables."""
        is_loaded = budget.executor or Solver._looks_before_loading <= 0
        to_build = 4 * _FIRST_LOOKS + len(self.board) ** 2 * (100 + self.board.degree) // 4
        return bool(self._cutting or (is_loaded and self._looks_spent >= to_build))

    @cached_property
    def _splitting(self) -> SplittingSearch:
        return SplittingSearch(self.board)

    def _recall(self, memo: BitmaskMemo, position: int, value: int, budget: Budget) -> bool:
        lit = sum(1 << self.board.vertices[cell] for cell in bits(position))
        try:
            return memo.value(lit, budget) == value
        except RecursionError:
            if self._misere:  # no other search takes a board with so long a game
                raise LimitExceeded("this game is too long to search in misère play") from None
            raise TurnOver from None

    def _split(self, position: int, value: int, budget: Budget) -> bool:
        return self._splitting.has_value(position, value, budget)

    def _cut(self, position: int, value: int, budget: Budget) -> bool:
        from ._cutting import CuttingSearch
        from ._distributed import DistributedSearch

        Solver._looks_before_loading = 0
        if not self._cutting:
            self._cutting = CuttingSearch(self.board, self.board.symmetries(budget), self._misere)
            self._distributed = DistributedSearch(self._cutting)
        if budget.executor and not self._cutting.threads(budget.executor):
            return self._distributed.has_value(position, value, budget)
        return self._cutting.has_value(position, value, budget)
