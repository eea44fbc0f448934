"""Switchboards: puzzles whose buttons are not their lamps, so that M need not be square."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._budget import require_memory
from .._errors import InputError, wrong_type
from .._text import counted, public
from ..graphs._containers import in_order
from ..graphs._graph import Graph, from_arcs
from ..graphs._vectors import integers
from ..linear._sparse import SparseMatrix
from ._linear_puzzle import LinearPuzzle
from ._matrix import Names, colors_of, is_data_frame, names_in


@public
class Switchboard(LinearPuzzle):
    """An immutable puzzle in which each button advances any lamps, such as Berlekamp's switches.

    A state has a colour for each of the `lamps`, and a press vector a count for each of the
    `buttons`. The methods are those of `LightsOut` that need no graph.

    Args:
        buttons: A lamps × buttons matrix: nested lists, an array, a scipy sparse matrix, or a
            DataFrame, whose labels are kept. Or a mapping from each button to its lamps: a
            collection, in which a lamp advances as often as it is listed, or a mapping from lamp
            to steps.
        colors: How many colours a lamp steps through. It is 2 by default, but a galois array over
            a prime field brings its own.
        lamps: With a mapping, all the lamps in their order. By default they are those that it
            names: sorted if all are integers, and else by first appearance.

    Raises:
        InputError: If there is no button or no lamp, or the matrix does not hold whole numbers.

    >>> board = model.Switchboard({"left": ["a", "b"], "right": ["b", "c"]})
    >>> board.solve({"a", "c"}).presses
    array([1, 1])
    """

    _given: SparseMatrix  # M, padded with zeros to a square
    _lamp_unit, _button_unit = "lamps", "buttons"

    def __init__(
        self, buttons: Any, colors: int | None = None, *, lamps: Iterable[Hashable] | None = None
    ) -> None:
        self._colors = colors_of(buttons, colors)
        if isinstance(buttons, Mapping):
            lamp_names, button_names, (rows, columns, steps) = _from_mapping(buttons, lamps)
        elif lamps is None:
            lamp_names, button_names, (rows, columns, steps) = _from_matrix(buttons)
        else:
            raise InputError("lamps= goes with a mapping: a matrix's lamps are its rows")
        if not lamp_names or not button_names:
            raise InputError("a switchboard needs at least one button and one lamp")
        self._frame = from_arcs(lamp_names, [], [], name="the switchboard")
        self._button_frame = from_arcs(button_names, [], [], name="the row of buttons")
        size, steps = max(self._shape), integers(steps, "the steps") % self._colors
        self._given = SparseMatrix.from_terms(size, rows, columns, steps, self._colors)

    @property
    def lamps(self) -> tuple[Hashable, ...]:
        """The lamps, in the order of every state."""
        return self._frame.vertices

    @property
    def buttons(self) -> tuple[Hashable, ...]:
        """The buttons, in the order of every press vector."""
        return self._button_frame.vertices

    @property
    def name(self) -> str:
        """The puzzle in a few words, such as `6 buttons, 9 lamps, 2 colours`."""
        lamps, buttons = self._shape
        return f"{counted(buttons, 'button')}, {counted(lamps, 'lamp')}, {self._colors} colours"

    @property
    def matrix(self) -> NDArray[np.int64]:
        """M as a new dense array: column j holds what button j advances."""
        lamps, buttons = self._shape
        require_memory("the dense matrix", 8 * lamps * buttons, "use apply to see one column")
        matrix = np.zeros(self._shape, np.int64)
        matrix[self._given.entry_rows(), self._given.indices] = self._given.entries()
        return matrix

    @property
    def _shape(self) -> tuple[int, int]:
        return len(self._frame), len(self._button_frame)


def lamp_layout(puzzle: LinearPuzzle) -> Graph:
    """A graph whose vertices are any puzzle's lamps, and whose `cells` are their board, if any."""
    return puzzle._frame


def button_layout(puzzle: LinearPuzzle) -> Graph:
    """Likewise for its buttons."""
    return puzzle._button_frame


_Entries = tuple[NDArray[Any], NDArray[Any], Any]  # of M: their rows, columns and values


def _from_matrix(matrix: Any) -> tuple[Names, Names, _Entries]:
    if isinstance(matrix, str) or not hasattr(matrix, "__iter__"):
        wanted = "a matrix, or a mapping from button to lamps"
        raise wrong_type("the buttons", wanted, matrix, "load_puzzle reads a file of buttons")
    stored = matrix.tocoo() if hasattr(matrix, "tocoo") else None
    array = integers(matrix, "the matrix") if stored is None else stored
    if array.ndim != 2:
        raise InputError(
            f"the matrix needs a row for each lamp and a column for each button, but has shape "
            f"{array.shape}"
        )
    if stored is None:
        entries = (*array.nonzero(), array[array != 0])
    else:
        entries = stored.row, stored.col, stored.data
    if is_data_frame(matrix):
        return names_in(matrix.index, "rows"), names_in(matrix.columns, "columns"), entries
    return range(array.shape[0]), range(array.shape[1]), entries


def _from_mapping(
    buttons: Mapping[Any, Any], lamps: Iterable[Hashable] | None
) -> tuple[Names, Names, _Entries]:
    named: list[Hashable] = []
    columns: list[int] = []
    steps: list[Any] = []
    for column, (button, its_lamps) in enumerate(buttons.items()):
        listed = _listed(its_lamps, f"the lamps of button {button!r}")
        named += listed
        columns += [column] * len(listed)
        steps += its_lamps.values() if isinstance(its_lamps, Mapping) else [1] * len(listed)
    names = in_order(named) if lamps is None else _listed(lamps, "lamps")
    row_of = {lamp: row for row, lamp in enumerate(names)}
    if len(row_of) < len(names):
        raise InputError("lamps names a lamp twice")
    for lamp in named:
        if lamp not in row_of:
            raise InputError(f"a button advances the lamp {lamp!r}, which lamps does not name")
    rows = np.array([row_of[lamp] for lamp in named], np.int64)
    return names, tuple(buttons), (rows, np.array(columns, np.int64), steps)


def _listed(lamps: Any, what: str) -> list[Hashable]:
    """A set has no order of its own, and Python's differs from run to run."""
    if not isinstance(lamps, Iterable):
        raise wrong_type(what, "a collection", lamps, f"write [{lamps!r}]")
    names = lamps.tolist() if isinstance(lamps, np.ndarray) else list(lamps)
    try:
        hash(tuple(names))
    except TypeError:
        raise InputError(f"{what} must be names, such as numbers, text or tuples") from None
    return sorted(names, key=str) if isinstance(lamps, set | frozenset) else names
