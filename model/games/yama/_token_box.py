"""Dynamic programming over a dense box of positions, for few vertices and many tokens.

A *line* is the cells that differ in one pile alone. From one cell of a line to the next, that pile
gains one option, its smallest take, and keeps the others. So a bitset for each line holds the
values of those options, and a mex costs a few words for each vertex, however many moves there are.

Every move lowers the total, so the cells are filled in *layers* of equal total, and only the last
few layers are kept. A *row* of a layer is its cells that differ in the last two piles alone. A
cell's *place* in its layer is the number of its line along the last vertex but one.

Most cells that play cannot reach are skipped. The others may get wrong values, from options that
were skipped or lie outside the box, but no cell that play can reach depends on one.
"""

import math
import sys
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from ..._budget import Budget
from ._yama_board import Move, Piles, YamaBoard

_Integers = NDArray[np.int64]

_CELLS_A_SLICE = 1 << 18
_ROUNDING = 1e-3  # slack for the weights, which are floats
_MOST_VERTICES = 64  # each at least doubles the table, so no more need be counted


def is_compiled() -> bool:
    """Whether this process has already paid to load the kernel."""
    return f"{__package__}._box_kernel" in sys.modules


class TokenBox:
    """The box that holds every position after `piles`, with a dimension for each live pile.

    Attributes:
        dimensions: The number of live piles. Only a box with two or more can be filled.
        cells: The number of positions in it.
        bytes: The memory that it takes to fill it.
        work: A measure of the time: those bytes, and the words that are read.
    """

    def __init__(self, board: YamaBoard, piles: Piles, budget: Budget) -> None:
        ceilings = board.ceilings(piles, budget)
        piles = {v: tokens for v, tokens in piles.items() if ceilings[v] >= board.least[v]}
        self._board, self._piles, self._total = board, piles, sum(piles.values())
        self._order = sorted(piles, key=ceilings.__getitem__)  # for long rows
        self.dimensions = len(piles)
        self._sides = [min(ceilings[vertex], self._total) + 1 for vertex in self._order]
        self.cells = math.prod(self._sides[-_MOST_VERTICES:])
        self._words = (self._total + 1) // 64 + 1  # no value exceeds the length of the game
        self._lines = self.cells // self._sides[0]  # along any one vertex, at most
        # A layer has room for the options beyond the edge of the box.
        self._layer = 2 * (self.cells // self._sides[max(0, len(piles) - 2)])
        self._layers = 1 + max(self._drop(vertex) for vertex in piles)
        self.bytes = 8 * len(piles) * self._lines * self._words + 4 * self._layers * self._layer
        self.work = self.bytes + self.cells * self._words

    def _drop(self, vertex: int) -> int:
        """By how much the smallest take on `vertex` lowers the total."""
        return 1 + sum(head not in self._piles for head in self._board.heads[vertex])

    def option_values(self, budget: Budget, *, misere: bool) -> dict[Move, int]:
        """The value after each legal move."""
        options = {m: self._board.after(self._piles, m) for m in self._board.moves(self._piles)}
        tokens = [np.array([option[v] for option in options.values()]) for v in self._piles]
        return dict(zip(options, self.values(tokens, budget, misere=misere).tolist(), strict=True))

    def values(self, tokens: Sequence[_Integers], budget: Budget, *, misere: bool) -> _Integers:
        """The values of many positions, given as an array of tokens for each pile.

        The arrays broadcast together. Each position must be one that play can reach, or have no
        more than that on any pile, since fewer tokens never lead to more.
        """
        stride_of = dict(zip(self._order, self._strides()[-2].tolist(), strict=True))
        totals = np.asarray(sum(tokens))
        places = np.ravel(sum(x * stride_of[v] for v, x in zip(self._piles, tokens, strict=True)))
        by_total = np.split(totals.argsort(axis=None), np.bincount(totals.ravel()).cumsum())
        values = np.empty(totals.size, np.int64)
        for total, layer in self._filled_layers(int(totals.max()), budget, misere):
            values[by_total[total]] = layer[places[by_total[total]]]
        return values.reshape(totals.shape)

    def _filled_layers(
        self, last: int, budget: Budget, misere: bool
    ) -> Iterator[tuple[int, NDArray[np.int32]]]:
        """Each total up to `last`, with its layer's values by place. Later layers overwrite it."""
        from ._box_kernel import fill_rows

        order, strides = self._order, self._strides()
        least = np.array([self._board.least[vertex] for vertex in order])
        drops = np.array([self._drop(vertex) for vertex in order])
        arcs = np.array([[head in self._board.heads[tail] for head in order] for tail in order])
        changes = arcs - np.diag(least)  # row v: what the smallest take on v does
        jumps = changes @ strides[-2]
        # Each row of `weights` weighs a position so that no move makes it heavier.
        weights = np.ascontiguousarray(np.linalg.inv(-changes).T)
        limits = weights @ [self._piles[vertex] for vertex in order] + _ROUNDING
        sides, cell = np.array(self._sides), np.zeros(len(order), np.int64)
        values = np.zeros(self._layers * self._layer, np.int32)
        seen = np.zeros((len(order), self._lines, self._words), np.uint64)

        rows = math.prod(self._sides[:-2])
        rows_a_slice = 1 + _CELLS_A_SLICE // (self._sides[-2] * self._words)
        for total in range(last + 1):
            target = total % self._layers * self._layer
            sources = (total - drops) % self._layers * self._layer + jumps
            for row in range(0, rows, rows_a_slice):
                count = min(rows_a_slice, rows - row)
                fill_rows(
                    total, count, cell, sides, strides, weights, limits, least, sources, target,
                    values, seen, misere,
                )  # fmt: skip
                budget.tick(count * self._sides[-2] * self._sides[-1] // self._total)
            yield total, values[target : target + self._layer]

    def _strides(self) -> _Integers:
        """Row v numbers the lines along vertex v, by the tokens on the other vertices."""
        others = 1 - np.eye(len(self._sides), dtype=np.int64)
        sides = np.array(self._sides) ** others
        strides: _Integers = sides[:, ::-1].cumprod(axis=1)[:, ::-1] // sides * others
        return np.ascontiguousarray(strides)
