"""Tabulation of the Grundy values T(n, k) of the all-lit n×k grids, which are OEIS A363934."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from numbers import Integral
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ..._budget import Budget
from ..._errors import InputError
from ...graphs._boards import grid
from ...graphs._limits import check_size
from ._heat_toggle import HeatToggle

if TYPE_CHECKING:
    from concurrent.futures import Executor


def heat_toggle_table(
    rows: int,
    columns: int,
    *,
    timeout: float | None = None,
    memory_limit: int | None = None,
    executor: Executor | None = None,
) -> NDArray[np.int64]:
    """Find the Grundy value of each all-lit grid of up to so many rows and columns.

    Returns:
        An array whose entry `[n - 1, k - 1]` is for the n×k grid.

    Raises:
        InputError: A side is no whole number from 1 up.
        LimitExceeded: The searches, which share the limits, reached one.

    >>> model.heat_toggle_table(2, 6)
    array([[1, 1, 1, 2, 2, 0],
           [1, 1, 2, 0, 3, 1]])
    """
    if not (isinstance(rows, Integral) and isinstance(columns, Integral)):
        raise InputError(f"a table's size is two whole numbers, not {rows!r} and {columns!r}")
    if rows < 1 or columns < 1:
        raise InputError(f"a table needs at least one row and column, not {rows}×{columns}")
    check_size(f"grid:{rows}x{columns}", rows * columns)
    value = grid_values(Budget(timeout, memory_limit, executor))
    return np.array([[value(n, k) for k in range(1, columns + 1)] for n in range(1, rows + 1)])


def grid_values(budget: Budget) -> Callable[[int, int], int]:
    """The function T, which searches each grid once and shares one budget among them."""

    @cache
    def value(rows: int, columns: int) -> int:
        if rows > columns:
            return value(columns, rows)
        game = HeatToggle(grid(rows, columns))
        budget.tick(0)
        return game._grundy(game.position(), False, budget)

    return value
