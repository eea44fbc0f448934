"""Case analysis: split a position into components, and solve each by a theorem or else a search.

The theorems are numbered as in the paper "Digraph Yama Nim". Each case is a `YamaPart`. First come
those whose Grundy value has a closed form, then `Searched` and `Sum`, and then those for which a
theorem gives only the outcome. `_recognised`, at the end, tells them apart.
"""

import heapq
import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import suppress

from ..._budget import Budget, TurnOver, in_units
from ..._errors import LimitExceeded
from .._recursion import mex, nim_sum
from ._memos import Memo
from ._token_box import TokenBox, is_compiled
from ._yama_board import Move, Piles, YamaBoard


class YamaPart(ABC):
    """Some piles as a game of their own, with a way to solve it that `theorems` names."""

    theorems: tuple[str, ...]

    def __init__(self, board: YamaBoard, piles: Piles) -> None:
        self.board, self.piles = board, piles

    @abstractmethod
    def value(self, budget: Budget) -> int:
        """The Grundy value."""

    @abstractmethod
    def moves_to(self, value: int, budget: Budget) -> Iterator[Move]:
        """Every move to an option with this Grundy value."""

    def has_value(self, value: int, budget: Budget) -> bool:
        """Whether the Grundy value is this one, which can be easier than to find it."""
        return self.value(budget) == value

    def cost(self, budget: Budget) -> int:
        """The `work` of the table that `value` may need."""
        return 0


class LonePile(YamaPart):
    """One pile from which a move takes at least k: x tokens have the value ⌊x/k⌋."""

    def __init__(self, board: YamaBoard, piles: Piles) -> None:
        super().__init__(board, piles)
        [self._vertex] = piles
        self._least = board.least[self._vertex]
        self.theorems = ("Nim" if self._least == 1 else "lone pile",)

    def value(self, budget: Budget) -> int:
        return self.piles[self._vertex] // self._least

    def moves_to(self, value: int, budget: Budget) -> Iterator[Move]:
        fewest = value * self._least
        return self.board.leaving(self.piles, self._vertex, fewest, fewest + self._least - 1)


class TwoPiles(YamaPart):
    """Theorems 2 and 3: Yama Nim has the value 0 if |x − y| ≤ 1, and otherwise min(x, y) + 1."""

    theorems = ("Theorem 3",)

    def value(self, budget: Budget) -> int:
        fewer, more = sorted(self.piles.values())
        return 0 if more - fewer <= 1 else fewer + 1

    def moves_to(self, value: int, budget: Budget) -> Iterator[Move]:
        for vertex, tokens in self.piles.items():
            other = self.piles[self.board.heads[vertex][0]] + 1
            if value == 0:
                yield from self.board.leaving(self.piles, vertex, other - 1, other + 1)
            elif value < other:  # this pile becomes the smaller
                yield from self.board.leaving(self.piles, vertex, value - 1, value - 1)
            elif value == other + 1:  # the other is the smaller, by any margin above 1
                yield from self.board.leaving(self.piles, vertex, other + 2, tokens)


class Sinks:
    """Definition 9: the sinks W₁, to each of which every one of the other vertices has an arc.

    `nim_sum` is that of the sinks' tokens, and `nim_sum_fed` what a move on V₁ makes of it.
    """

    def __init__(self, board: YamaBoard, piles: Piles) -> None:
        self._board = board
        self.piles = {v: tokens for v, tokens in piles.items() if not board.heads[v]}
        self.feeders = {v: tokens for v, tokens in piles.items() if board.heads[v]}
        self.nim_sum = nim_sum(self.piles.values())
        self.nim_sum_fed = nim_sum(tokens + 1 for tokens in self.piles.values())

    def are_fed_by_all(self) -> bool:
        """Whether there are sinks, and the definition holds."""
        sinks = set(self.piles)
        return bool(sinks) and all(sinks.issubset(self._board.heads[v]) for v in self.feeders)

    def moves_to(self, total: int) -> Iterator[Move]:
        """The moves on a sink that make the nim-sum `total`, as in Nim."""
        for vertex, tokens in self.piles.items():
            left = tokens ^ self.nim_sum ^ total
            yield from self._board.leaving(self.piles, vertex, left, left)


class OddSinks(YamaPart):
    """Theorem 5: with an odd number of sinks, the value is the nim-sum of their tokens."""

    theorems = ("Theorem 5",)

    def __init__(self, board: YamaBoard, piles: Piles, sinks: Sinks) -> None:
        super().__init__(board, piles)
        self._sinks = sinks

    def value(self, budget: Budget) -> int:
        return self._sinks.nim_sum

    def moves_to(self, value: int, budget: Budget) -> Iterator[Move]:
        yield from self._sinks.moves_to(value)
        if self._sinks.nim_sum_fed == value:
            yield from self.board.moves(self._sinks.feeders)


_FEW_CELLS = 1_000  # the memo is done with these before the kernel has started
_CELLS_A_STEP = 30_000  # the memo's trial takes about a tenth of the time of the table
_STEPS_TO_LOAD = 40_000  # and at first as long as numba takes to start
_BYTES_A_POSITION = 100


class OutOfReach(LimitExceeded):
    """A search was not begun, as it could not fit in memory."""


class Searched(YamaPart):
    """Solved by the table if that fits in memory, unless a short trial of the memo succeeds."""

    theorems: tuple[str, ...] = ("search",)

    def __init__(self, memo: Memo, piles: Piles) -> None:
        super().__init__(memo.board, piles)
        self._memo = memo
        self._known_box: TokenBox | None = None
        self._option_values: dict[Move, int] | None = None

    def value(self, budget: Budget) -> int:
        if options := self._tabulated(budget):
            return mex(set(options.values()))
        return self._memo.value(self.piles, budget)

    def has_value(self, value: int, budget: Budget) -> bool:
        if self._is_too_high(value):
            return False
        if self._tabulated(budget):
            return self.value(budget) == value
        return self._memo.has_value(self.piles, value, budget)

    def moves_to(self, value: int, budget: Budget) -> Iterator[Move]:
        if self._is_too_high(value):
            return
        if options := self._tabulated(budget):
            yield from (move for move in options if options[move] == value)
            return
        for move in self.board.moves(self.piles):
            if self._memo.has_value(self.board.after(self.piles, move), value, budget):
                yield move

    def cost(self, budget: Budget) -> int:
        return self._box(budget).work

    def _is_too_high(self, value: int) -> bool:
        """No value exceeds the length of the game, and each move takes a token out of it."""
        return value > sum(self.piles.values())

    def _box(self, budget: Budget) -> TokenBox:
        self._known_box = self._known_box or TokenBox(self.board, self.piles, budget)
        return self._known_box

    def _tabulated(self, budget: Budget) -> dict[Move, int] | None:
        """The values of the options from the table, or None if this is a case for the memo."""
        table = self._box(budget)
        if self._option_values or table.cells <= _FEW_CELLS:
            return self._option_values
        if table.dimensions == 1 or table.bytes > budget.room():
            self._check_reach(budget)
            return None
        steps = table.cells // _CELLS_A_STEP + (0 if is_compiled() else _STEPS_TO_LOAD)
        with suppress(TurnOver), budget.turn(steps):
            self._memo.value(self.piles, budget)
            return None
        self._option_values = table.option_values(budget, misere=self._memo.misere)
        return self._option_values

    def _check_reach(self, budget: Budget) -> None:
        """Refuse at once if the memo has no room for what the three longest piles alone give."""
        lengths = (1 + tokens // self.board.least[v] for v, tokens in self.piles.items())
        if math.prod(heapq.nlargest(3, lengths)) * _BYTES_A_POSITION > budget.room():
            raise OutOfReach(
                "no theorem gives this answer, and a search needs more than its memory limit of "
                f"{in_units(budget.memory_limit)}: use fewer tokens, or raise the limit"
            )


class Sum(YamaPart):
    """Theorem 1: the value of independent parts is the nim-sum of their values.

    The outcome and the moves in the costliest part need only the values of the others.
    """

    def __init__(self, memo: Memo, piles: Piles, budget: Budget) -> None:
        super().__init__(memo.board, piles)
        parts = list(_parts(memo, piles, budget))
        names = tuple(dict.fromkeys(name for part in parts for name in part.theorems))
        if len(parts) > 1 and names != ("Nim",):
            names = ("Theorem 1", *names)
        self.theorems = names or ("Proposition 1",)
        self.parts = [part for part in parts if self.board.can_move(part.piles)]
        self._misere = memo.misere

    def value(self, budget: Budget) -> int:
        if not self.parts:
            return int(self._misere)
        return nim_sum(part.value(budget) for part in self.parts)

    def has_value(self, value: int, budget: Budget) -> bool:
        if not self.parts:
            return value == self._misere
        first, *others = self._costliest_first(budget)
        return first.has_value(value ^ nim_sum(part.value(budget) for part in others), budget)

    def moves_to(self, value: int, budget: Budget) -> Iterator[Move]:
        if not self.parts:
            return
        first, *others = self._costliest_first(budget)
        values = [part.value(budget) for part in others]
        yield from first.moves_to(value ^ nim_sum(values), budget)
        if others and (change := value ^ nim_sum(values) ^ first.value(budget)):
            for part, own in zip(others, values, strict=True):
                yield from part.moves_to(own ^ change, budget)

    def _costliest_first(self, budget: Budget) -> list[YamaPart]:
        """After that one, the parts whose moves need no search."""
        parts = sorted(self.parts, key=lambda part: isinstance(part, Searched))
        if len(parts) > 1:
            costs = [part.cost(budget) for part in parts]
            parts.insert(0, parts.pop(costs.index(max(costs))))
        return parts


class OutcomeOnly(Searched):
    """A theorem gives the P-positions. Any question about a value other than 0 is searched."""

    @abstractmethod
    def is_lost(self, budget: Budget) -> bool:
        """Whether this is a P-position."""

    @abstractmethod
    def winning_moves(self, budget: Budget) -> Iterator[Move]:
        """Every move to a P-position."""

    def value(self, budget: Budget) -> int:
        return 0 if self.is_lost(budget) else super().value(budget)

    def has_value(self, value: int, budget: Budget) -> bool:
        if self.is_lost(budget):
            return value == 0
        return value != 0 and super().has_value(value, budget)

    def moves_to(self, value: int, budget: Budget) -> Iterator[Move]:
        return self.winning_moves(budget) if value == 0 else super().moves_to(value, budget)

    def cost(self, budget: Budget) -> int:
        return 0 if self.is_lost(budget) else super().cost(budget)


class EvenSinks(OutcomeOnly):
    """Theorem 6: with an even number of sinks, a position is lost if their nim-sum is 0 and the
    auxiliary game on the other vertices is lost, or if it is 1 and that game is won."""

    def __init__(self, memo: Memo, piles: Piles, sinks: Sinks, budget: Budget) -> None:
        super().__init__(memo, piles)
        self._sinks, self._auxiliary = sinks, Sum(memo, sinks.feeders, budget)
        is_star = len(sinks.feeders) == 1
        self.theorems = ("Theorem 6", *(["Corollary 2"] if is_star else self._auxiliary.theorems))

    def is_lost(self, budget: Budget) -> bool:
        return self._sinks.nim_sum <= 1 and self._sinks.nim_sum == self._losing_nim_sum(budget)

    def winning_moves(self, budget: Budget) -> Iterator[Move]:
        yield from self._sinks.moves_to(self._losing_nim_sum(budget))
        if self._sinks.nim_sum_fed == 0:
            yield from self._auxiliary.moves_to(0, budget)
        elif self._sinks.nim_sum_fed == 1:  # a move wins if it loses the auxiliary game
            winning = set(self._auxiliary.moves_to(0, budget))
            yield from (m for m in self.board.moves(self._sinks.feeders) if m not in winning)

    def _losing_nim_sum(self, budget: Budget) -> int:
        return 0 if self._auxiliary.has_value(0, budget) else 1


class OneArc(OutcomeOnly):
    """Corollary 1's auxiliary game: take at least 4 from x and add 1 to y, or at least 3 from y.

    It is lost if 2⌊x/4⌋ ≤ y ≤ 2⌊x/4⌋ + 2.
    """

    theorems = ("Corollary 1",)

    def __init__(self, memo: Memo, piles: Piles, tail: int, head: int) -> None:
        super().__init__(memo, piles)
        self._tail, self._head = tail, head
        self._lowest = 2 * (piles[tail] // 4)

    def is_lost(self, budget: Budget) -> bool:
        return self._lowest <= self.piles[self._head] <= self._lowest + 2

    def winning_moves(self, budget: Budget) -> Iterator[Move]:
        y = self.piles[self._head]
        yield from self.board.leaving(self.piles, self._tail, y // 2 * 4, (y + 1) // 2 * 4 + 3)
        yield from self.board.leaving(self.piles, self._head, self._lowest, self._lowest + 2)


def _parts(memo: Memo, piles: Piles, budget: Budget) -> Iterator[YamaPart]:
    """The components. One that fits no theorem is tried again without its dead piles."""
    board = memo.board
    if memo.misere:  # none of the theorems holds, not even that on sums
        if live := board.live(piles, budget):
            yield Searched(memo, live)
        return
    for component in board.components(piles):
        if part := _recognised(memo, component, budget):
            yield part
        else:
            for live in board.components(board.live(component, budget)):
                yield _recognised(memo, live, budget) or Searched(memo, live)


def _recognised(memo: Memo, piles: Piles, budget: Budget) -> YamaPart | None:
    """The solvable case that these connected piles are, if any."""
    board = memo.board
    if len(piles) == 1:
        return LonePile(board, piles)
    if len(piles) == 2:
        tail, head = sorted(piles, key=board.least.__getitem__, reverse=True)
        if board.heads[tail] == [head] and board.heads[head] == [tail]:
            return TwoPiles(board, piles)
        if (board.least[tail], board.least[head]) == (4, 3) and tail not in board.heads[head]:
            return OneArc(memo, piles, tail, head)
    sinks = Sinks(board, piles)
    if not sinks.are_fed_by_all():
        return None
    if len(sinks.piles) % 2:
        return OddSinks(board, piles, sinks)
    # If only the sinks can be played the game is Nim, which gives the value too.
    return EvenSinks(memo, piles, sinks, budget) if board.can_move(sinks.feeders) else None
