"""A census's records: the questions that each graph is asked, and the answers as one flat row."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from .._budget import Budget
from .._errors import InputError, LimitExceeded
from .._text import csv_table
from ..graphs._graph import from_arcs
from ..graphs._graph6 import Header, decode
from ..graphs._vectors import Vector, integers
from ..puzzle._answers import Unsolvable, prime_exponents
from ..puzzle._lights_out import LightsOut
from ._stacks import MAX_STACKED, MaskStack, Record, class_exponents, counts_from

_COLUMNS = (
    "line", "graph6", "vertex_count", "edge_count", "directed", "classes", "nullity", "class_count",
)  # fmt: skip


class _Question(NamedTuple):
    """A search that a census adds on request.

    Attributes:
        alone: Answers it for one puzzle, within a timeout.
        stacked: Answers it for those puzzles of a stack that it can.
        keys: Of an answer that is a dict.
    """

    alone: Callable[[LightsOut, float | None], Any]
    stacked: Callable[[MaskStack], Iterator[tuple[int, Any]]] | None = None
    keys: tuple[str, ...] = ()


def _fewest(puzzle: LightsOut, timeout: float | None) -> Record | None:
    try:
        found = puzzle.solve([1] * len(puzzle), minimal=True, timeout=timeout)
    except Unsolvable:
        return None
    return {"count": found.count, "lower_bound": found.lower_bound, "optimal": found.optimal}


def _hardest(puzzle: LightsOut, timeout: float | None) -> Record:
    found = puzzle.hardest(timeout=timeout)
    return {
        "state": found.state.tolist(),
        "count": found.count,
        "upper_bound": found.upper_bound,
        "optimal": found.optimal,
    }


def _heat_toggle(puzzle: LightsOut, timeout: float | None) -> int | None:
    from ..games.heat._heat_toggle import HeatToggle

    try:
        return HeatToggle(puzzle.graph).grundy(timeout=timeout)
    except LimitExceeded:
        return None


# By the key that each adds to a record.
_SEARCHES = {
    "fewest": _Question(_fewest, MaskStack.fewest, ("count", "lower_bound", "optimal")),
    "hardest": _Question(_hardest, MaskStack.hardest, ("count", "upper_bound", "optimal", "state")),
    "heat_toggle": _Question(_heat_toggle),
}


class Questions:
    """What makes a puzzle of each graph, and which `_SEARCHES` are `asked`, as for `survey`.

    Attributes:
        can_be_stacked: Whether small graphs have all their searches done many at a time.
        columns: The headings of a flat table, in which each key of a search has its own column.
    """

    def __init__(
        self, rule: str, colors: int, broken: Iterable[int], timeout: float | None, **asked: bool
    ) -> None:
        numbers = integers(list(broken) if isinstance(broken, Iterable) else [broken], "broken")
        LightsOut(from_arcs(range(1), [], []), rule=rule, colors=colors)  # checks both
        Budget(timeout)  # and this
        if numbers.ndim > 1:
            raise InputError("broken takes a list of vertices' numbers, such as [0, 2]")
        if (numbers < 0).any():
            raise InputError(f"vertices are numbered from 0, so {numbers.min()} is none")
        self.rule, self.colors, self.broken, self.timeout = rule, colors, numbers.tolist(), timeout
        self.searches = {name: search for name, search in _SEARCHES.items() if asked[name]}
        self.can_be_stacked = colors == 2 and all(each.stacked for each in self.searches.values())
        self.columns = list(_COLUMNS)
        for name, search in self.searches.items():
            self.columns += [f"{name}_{key}" for key in search.keys] or [name]

    def csv_lines(self, records: list[Record]) -> str:
        """The records under `columns`. A state is its colours, with spaces between."""
        return "\n".join(csv_table([], map(self._row, records)).splitlines()[1:])

    def _row(self, record: Record) -> list[Any]:
        cells = [record[key] for key in _COLUMNS]
        for name, search in self.searches.items():
            found = record[name]
            cells += [found and found[key] for key in search.keys] or [found]
        return [" ".join(map(str, cell)) if isinstance(cell, list) else cell for cell in cells]

    def answer(self, header: Header, records: list[Record]) -> list[int]:
        """Add the answers to the records of graphs of one size.

        Returns:
            The lines that had loops or parallel edges.
        """
        size, colors = header.size, self.colors
        union, listed = self._puzzle_on(header, records)
        directed, arc_counts = union.graph.directed, np.diff(union.graph._adjacency.indptr[::size])
        edge_counts = arc_counts if directed else arc_counts // 2
        stack = MaskStack(union, size) if colors == 2 and size <= MAX_STACKED else None
        if size > MAX_STACKED:
            exponents = [prime_exponents(union._system.orders, colors).values()]
        else:
            exponents = (
                stack.nullities[:, None] if stack else class_exponents(union, size)
            ).tolist()
        for record, edges, powers in zip(records, edge_counts.tolist(), exponents, strict=True):
            record.update(counts_from(size, edges, directed, colors, *powers))
        for name, (alone, stacked, keys) in self.searches.items():
            answers = dict(stacked(stack)) if stack and stacked else {}
            for place, record in enumerate(records):
                if place not in answers:
                    puzzle = union if len(records) == 1 else self._puzzle_on(header, [record])[0]
                    answers[place] = alone(puzzle, self.timeout)
                found = record[name] = answers[place]
                if keys:
                    record[f"{name}_count"] = found and found["count"]
        return [records[place]["line"] for place in np.flatnonzero(listed != edge_counts)]

    def _puzzle_on(self, header: Header, records: list[Record]) -> tuple[LightsOut, Vector]:
        """One puzzle with these graphs side by side, and how many edges each one's line lists."""
        names, tails, heads, directed = decode(header, [r["graph6"].encode() for r in records])
        union = from_arcs(names, tails, heads, directed=directed)
        broken = [name for vertex in self.broken for name in names[vertex :: header.size]]
        puzzle = LightsOut(union, rule=self.rule, colors=self.colors, broken=broken)
        return puzzle, np.bincount(tails // header.size, minlength=len(records))
