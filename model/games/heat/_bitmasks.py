"""Heat Toggle by brute force on bitmasks: a memoised recursion, and a table of every state.

Bit v of a position says whether vertex v is lit. A move *toggles* a lit vertex and its neighbours,
and is legal if more than half of those are lit. In misère play a finished game has the value 1.

A position's *flag* is `1 << value`, so it is the lowest zero in the union of its options' flags.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from ..._budget import Budget
from ..._errors import LimitExceeded
from ...graphs._graph import Graph
from ._heat_board import as_mask, bits

_Move = tuple[int, int, int]  # a vertex's bit, the bits that it toggles, and half their count

MOST_MEMO_CELLS = 10_000  # the memo has two masks for each, of as many bits
_MOST_TABLE_CELLS = 31  # so that a bit for each value fits in 32
_FEW_NEIGHBORS = 32  # on average: Python makes their masks sooner than numpy
_MOSTLY_DARK = 16  # with one cell in so many lit, it pays to look at those alone
_POSITIONS_A_TICK = 16
_BYTES_A_STATE = 9
_STATES_A_SLICE = 1 << 15  # which stay in the processor's cache


def _moves(graph: Graph) -> list[_Move]:
    """Each vertex's move, which toggles itself and its neighbours."""
    starts, heads = graph._adjacency.indptr.tolist(), graph._adjacency.indices
    if len(heads) > _FEW_NEIGHBORS * len(starts):
        rows = np.eye(len(graph), dtype=np.bool_)
        rows[graph._adjacency.entry_rows(), heads] = True
        return [(1 << v, mask, mask.bit_count() // 2) for v, mask in enumerate(map(as_mask, rows))]
    moves, neighbors = [], heads.tolist()
    for vertex in range(len(starts) - 1):
        bit = mask = 1 << vertex
        for neighbor in neighbors[starts[vertex] : starts[vertex + 1]]:
            mask |= 1 << neighbor
        moves.append((bit, mask, mask.bit_count() // 2))
    return moves


class BitmaskMemo:
    """The Grundy value of every position that play can reach from those that were asked for."""

    def __init__(self, graph: Graph, misere: bool) -> None:
        self._moves, self._finished = _moves(graph), 1 << misere
        self.cells = len(self._moves)
        self._few_lamps = self.cells // _MOSTLY_DARK
        self.flags = {0: self._finished}

    def value(self, position: int, budget: Budget) -> int:
        """The Grundy value. This recurses once for each move of the longest game."""
        return (self.flags.get(position) or self._new_flag(position, budget)).bit_length() - 1

    def _new_flag(self, position: int, budget: Budget) -> int:
        flags, seen = self.flags, 0
        moves: Iterable[_Move] = self._moves
        if self._few_lamps and position.bit_count() <= self._few_lamps:
            moves = map(self._moves.__getitem__, bits(position))
        for vertex, toggled, half in moves:
            if position & vertex and (position & toggled).bit_count() > half:
                option = position ^ toggled
                seen |= flags[option] if option in flags else self._new_flag(option, budget)
        flag = flags[position] = ~seen & (seen + 1) if seen else self._finished
        if len(flags) % _POSITIONS_A_TICK == 0:
            budget.tick(_POSITIONS_A_TICK)
        return flag

    def moves_to(self, position: int, value: int) -> list[int]:
        """The vertices whose move leads to this value, from a position whose own is known."""
        return [
            index
            for index, (vertex, toggled, half) in enumerate(self._moves)
            if position & vertex
            and (position & toggled).bit_count() > half
            and self.flags[position ^ toggled] == 1 << value
        ]


def all_values(graph: Graph, misere: bool, budget: Budget) -> NDArray[np.uint8]:
    """Every state's value, by retrograde analysis: in layers, from the fewest lamps to the most.

    A state's flag is 0 until its layer is finished. A toggle is legal just if it leads to a
    finished layer, so an illegal one adds no flag, and needs no test.
    """
    if len(graph) > _MOST_TABLE_CELLS:
        raise LimitExceeded(
            f"{graph.name} has {len(graph):,} vertices, but a table of every state takes at most "
            f"{_MOST_TABLE_CELLS}: ask `grundy` for the states that you need"
        )
    if 1 << len(graph) > _STATES_A_SLICE:
        budget.reserve(_BYTES_A_STATE << len(graph))
    toggles = [toggled for _, toggled, _ in _moves(graph)]
    lamps = np.bitwise_count(np.arange(1 << len(toggles), dtype=np.uint32))
    flags, values = np.zeros(len(lamps), np.uint32), np.empty(len(lamps), np.uint8)
    for count in range(len(toggles) + 1):
        layer = np.flatnonzero(lamps == count)
        for first in range(0, len(layer), _STATES_A_SLICE):
            states = layer[first : first + _STATES_A_SLICE]
            lit, seen = states.astype(np.uint32), np.zeros(len(states), np.uint32)
            for vertex, toggled in enumerate(toggles):
                seen |= flags.take(states ^ toggled) * (lit >> vertex & 1)
            lowest_zero = np.bitwise_count(seen & ~(seen + 1))
            values[states] = np.where(seen, lowest_zero, misere)
            budget.tick(len(states))
        flags[layer] = np.uint32(1) << values[layer]
    return values
