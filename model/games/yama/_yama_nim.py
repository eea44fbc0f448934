"""Digraph Yama Nim as a ruleset: a small memo, and beyond that the paper's case analysis."""

import math
import reprlib
from collections.abc import Hashable, Iterator, Mapping, Set
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral, Real
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..._budget import Budget, in_units
from ..._errors import InputError, LimitExceeded
from ..._text import public
from ...graphs._graph import Graph, as_graph
from ...graphs._vectors import Vector, VectorLike, by_label
from .._heap_games import Nim
from .._ruleset import Outcome, Ruleset
from ._memos import FEW_VERTICES, Memo, SmallMemo
from ._theorems import OutcomeOnly, Sum
from ._token_box import TokenBox, is_compiled
from ._yama_board import Piles, YamaBoard

_Tokens: TypeAlias = tuple[int, ...]
_Move: TypeAlias = tuple[Hashable, int]

_QUICK_COST = 1 << 29  # a table that takes a second or so
_SECONDS_FOR_A_VALUE = 10.0
_FEW_ENTRIES, _BYTES_AN_ENTRY = 10_000, 100  # of the board, for each vertex and edge
_MOST_AXES = 64  # numpy's limit
_BYTES_A_CELL = 48  # of a table, with the indices that fill it
_UNCHECKED_BYTES = 1 << 20
# Up to so many positions, Python is done before the kernel has started, or has loaded.
_FEW_CELLS, _CELLS_TO_LOAD = 1_000, 100_000


@public
@dataclass(frozen=True)
class YamaVerdict:
    """What `YamaNim.verdict` finds.

    Attributes:
        outcome: `"N"` if the player to move wins, else `"P"`.
        grundy: The Grundy value, or None if it is out of reach or the play is misère.
        decided_by: What the outcome and the winning moves rest on, such as `("Theorem 6",
            "search")`. docs/games.md lists the names.
    """

    outcome: Outcome
    grundy: int | None
    decided_by: tuple[str, ...]


@public
class YamaNim(Ruleset[_Tokens, _Move]):
    """Take more tokens from a vertex than it has out-neighbours, and add one to each of those.

    `graph` is a `Graph` or a networkx graph without loops; an undirected edge is two arcs. Tokens
    are a sequence in vertex order or a mapping, of any size, and a move is `(vertex, take)`. The
    searches are those of `Ruleset`, and the cases that the paper solves need none.

    Raises:
        InputError: The graph has a loop.

    >>> game = model.YamaNim(model.load_graph("path:2"))
    >>> game.grundy([3, 10**18]), next(game.winning_moves([3, 10**18]))
    (4, (1, 999999999999999995))
    """

    def __init__(self, graph: Any) -> None:
        if hasattr(graph, "has_edge"):  # networkx: `as_graph` would say that it dropped the loop
            loops = [vertex for vertex in graph if graph.has_edge(vertex, vertex)]
        else:
            loops = list(as_graph(graph).loops)
        if loops:
            raise InputError(
                f"{graph.name or 'the graph'} has a loop at vertex {loops[0]!r}, but Yama Nim has "
                "no rule for loops, and to drop it would change the game: remove it from the graph"
            )
        self.graph: Graph = as_graph(graph)
        self._latest: dict[tuple[_Tokens, bool], Sum] = {}

    def __repr__(self) -> str:
        return f"YamaNim({self.graph!r})"

    def position(self, tokens: VectorLike) -> _Tokens:
        """Return the tokens as a tuple in vertex order, or raise InputError if they do not fit."""
        return as_tokens(self.graph, tokens)

    def takes(self, tokens: VectorLike) -> dict[Hashable, range]:
        """Return, for each vertex that can be played, how many tokens a move may take from it.

        >>> model.YamaNim(model.load_graph("path:3")).takes([4, 2, 2])
        {0: range(2, 5), 2: range(2, 3)}
        """
        piles = zip(self.graph.vertices, self._board.least, self.position(tokens), strict=True)
        return {vertex: range(least, held + 1) for vertex, least, held in piles if held >= least}

    def moves(self, tokens: VectorLike) -> Iterator[_Move]:
        """Yield each legal `(vertex, take)`, lazily."""
        return ((vertex, take) for vertex, takes in self.takes(tokens).items() for take in takes)

    def options(self, tokens: VectorLike) -> Iterator[_Tokens]:
        """Yield the positions that are one move away."""
        piles = dict(enumerate(self.position(tokens)))
        return (tuple(self._board.after(piles, move).values()) for move in self._board.moves(piles))

    def play(self, tokens: VectorLike, move: _Move) -> _Tokens:
        """Return the position after `move`, or raise InputError if it is not legal."""
        piles = dict(enumerate(self.position(tokens)))
        match move:
            case (vertex, Integral() as amount):
                index, take = self.graph.index(vertex), int(amount)
            case _:
                raise InputError(f"a move is a vertex and a whole number of tokens, not {move!r}")
        if not self._board.least[index] <= take <= piles[index]:
            raise InputError(
                f"cannot take {take} from vertex {vertex!r}: it holds {piles[index]}, "
                f"and a move there takes at least {self._board.least[index]}"
            )
        return tuple(self._board.after(piles, (index, take)).values())

    def verdict(
        self,
        tokens: VectorLike,
        *,
        misere: bool = False,
        timeout: float | None = None,
        memory_limit: int | None = None,
    ) -> YamaVerdict:
        """Find the outcome, and then in normal play the Grundy value if it is within reach.

        The value gets half of the time that is left after the outcome. Without a timeout it gets
        ten seconds, or as long as a small table takes.

        Returns:
            Both, and the theorems that decided them.

        Raises:
            LimitExceeded: The search for the outcome reached a limit.

        >>> model.YamaNim(model.load_graph("path:2")).verdict([3, 7])
        YamaVerdict(outcome='N', grundy=4, decided_by=('Theorem 3',))
        """
        position, budget = self.position(tokens), Budget(timeout, memory_limit)
        misere = bool(misere)
        if misere and not self.graph.edge_count:
            return YamaVerdict(Nim().outcome(position, misere=True), None, ("Nim",))
        whole = self._split(position, misere, budget)
        outcome: Outcome = "P" if self._is_lost(position, misere, budget) else "N"
        grundy = None if misere else 0
        if outcome == "N" and not misere:
            grundy = self._quick_value(position, False, budget) or _value_in_reach(whole, budget)
        return YamaVerdict(outcome, grundy, tuple(dict.fromkeys(whole.theorems)))

    def table(
        self,
        most: VectorLike | int,
        *,
        misere: bool = False,
        timeout: float | None = None,
        memory_limit: int | None = None,
    ) -> NDArray[np.int64]:
        """Find the value of each position up to `most`: a position, or one number for all piles.

        Returns:
            The values, as `grundy` gives them, in an array with an axis for each vertex.

        Raises:
            LimitExceeded: The table does not fit in memory, or took too long.

        >>> model.YamaNim(model.load_graph("path:2")).table([2, 5])
        array([[0, 0, 1, 1, 1, 1],
               [0, 0, 0, 2, 2, 2],
               [1, 0, 0, 0, 3, 3]])
        """
        budget, misere = Budget(timeout, memory_limit), bool(misere)
        corner = most_tokens(self.graph, most)
        shape = [tokens + 1 for tokens in corner]
        _check_table(shape, budget)
        live = self._board.live(dict(enumerate(corner)), budget)  # dead piles change nothing
        if not live:
            return np.full(shape, int(misere), np.int64)
        table = np.zeros(shape, np.int64)
        for part in [live] if misere else self._board.components(live):
            axes = [side if vertex in part else 1 for vertex, side in enumerate(shape)]
            table ^= self._table_of(part, axes, misere, budget).reshape(axes)
        return table

    def _table_of(self, part: Piles, axes: list[int], misere: bool, budget: Budget) -> Vector:
        """The values of the positions up to these piles, with all the others empty."""
        tokens = np.ix_(*(np.arange(axes[vertex]) for vertex in part))
        if len(part) == 1:  # a Nim heap of ⌊x/k⌋, whose values 0 and 1 swap in misère play
            heaps = tokens[0] // self._board.least[min(part)]
            return np.where(heaps <= 1, 1 - heaps, heaps) if misere else heaps
        if _suits_the_kernel(box := TokenBox(self._board, part, budget), budget):
            return box.values(tokens, budget, misere=misere)
        values = []
        for position in np.ndindex(*axes):
            budget.tick()
            values.append(self._grundy(position, misere, budget))
        return np.array(values)

    def _grundy(self, position: _Tokens, misere: bool, budget: Budget) -> int:
        if (value := self._quick_value(position, misere, budget)) is not None:
            return value
        if not self.graph.edge_count:
            return Nim()._grundy(position, misere, budget)
        return self._split(position, misere, budget).value(budget)

    def _is_lost(self, position: _Tokens, misere: bool, budget: Budget) -> bool:
        if (value := self._quick_value(position, misere, budget)) is not None:
            return value == 0
        if not self.graph.edge_count:
            return Nim()._is_lost(position, misere, budget)
        return self._split(position, misere, budget).has_value(0, budget)

    def _quick_value(self, position: _Tokens, misere: bool, budget: Budget) -> int | None:
        """The small memo's value. It tries harder where the next step would be to load numba."""
        if len(position) > FEW_VERTICES:
            return None
        memo = self._small_memos[misere]
        value = memo.value(position)
        if value is not None or is_compiled() or not self.graph.edge_count:
            return value
        is_searched = "search" in self._split(position, misere, budget).theorems
        return memo.value(position, patient=True) if is_searched else None

    def _moves_to(
        self, position: _Tokens, value: int, misere: bool, budget: Budget
    ) -> Iterator[_Move]:
        moves: Iterator[tuple[int, int]] = iter(())
        if not self.graph.edge_count:
            moves = Nim()._moves_to(position, value, misere, budget)
        elif value or not self._is_lost(position, misere, budget):
            moves = self._split(position, misere, budget).moves_to(value, budget)
        yield from ((self.graph.vertices[index], take) for index, take in moves)

    def _split(self, position: _Tokens, misere: bool, budget: Budget) -> Sum:
        """The latest position is kept, so that one table serves all the questions about it."""
        entries = len(position) + self.graph.edge_count
        if not self._latest and entries > _FEW_ENTRIES:  # the board is about to be made
            budget.reserve(entries * _BYTES_AN_ENTRY)
        if (position, misere) not in self._latest:
            whole = Sum(self._memos[misere], dict(enumerate(position)), budget)
            self._latest = {(position, misere): whole}
        return self._latest[position, misere]

    @cached_property
    def _board(self) -> YamaBoard:
        return YamaBoard(self.graph)

    @cached_property
    def _small_memos(self) -> dict[bool, SmallMemo]:
        return {misere: SmallMemo(self._board, misere=misere) for misere in (False, True)}

    @cached_property
    def _memos(self) -> dict[bool, Memo]:
        return {misere: Memo(self._board, misere=misere) for misere in (False, True)}


def _value_in_reach(whole: Sum, budget: Budget) -> int | None:
    """A small table is never cut short, so a busy machine finds the same values."""
    with suppress(LimitExceeded):
        costly = [part for part in whole.parts if part.cost(budget) > _QUICK_COST]
        if any(isinstance(part, OutcomeOnly) for part in costly):
            return None  # a theorem has spared us that search
        seconds = budget.seconds_left / 2  # the rest is for the winning moves
        if costly and math.isinf(seconds):
            seconds = _SECONDS_FOR_A_VALUE
        return whole.value(Budget(seconds, budget._memory_limit))
    return None


def _check_table(shape: list[int], budget: Budget) -> None:
    if len(shape) > _MOST_AXES:
        raise LimitExceeded(
            f"a table has an axis for each vertex, and at most {_MOST_AXES}, not {len(shape):,}"
        )
    size = math.prod(shape) * _BYTES_A_CELL
    if size > _UNCHECKED_BYTES and size > budget.room():
        raise LimitExceeded(
            f"the table needs more than its memory limit of {in_units(budget.memory_limit)}: "
            "use fewer tokens, or raise the limit"
        )


def _suits_the_kernel(box: TokenBox, budget: Budget) -> bool:
    is_large = box.cells > (_FEW_CELLS if is_compiled() else _CELLS_TO_LOAD)
    return is_large and box.bytes <= budget.room()


def as_tokens(graph: Graph, given: Any) -> tuple[int, ...]:
    """The tokens in vertex order, from a sequence, an array or a mapping (0 where missing)."""
    is_plain = type(given) in (tuple, list) and len(given) == len(graph)
    if is_plain and all(type(count) is int and count >= 0 for count in given):
        return tuple(given)  # as in a loop over positions, where the rest would take the most time
    given = by_label(graph, given, "the tokens")
    if isinstance(given, Mapping):
        placed = {graph.index(vertex): count for vertex, count in given.items()}
        given = [placed.get(index, 0) for index in range(len(graph))]
    elif isinstance(given, np.ndarray | list | tuple):
        array = np.array(given, object)
        given = (array.ravel() if array.shape == graph.shape else array).tolist()
    if isinstance(given, str | bytes | Set) or not hasattr(given, "__iter__"):
        raise InputError(
            f"the tokens must be a number for each vertex, or a mapping, not {reprlib.repr(given)}"
        )
    counts = list(given)
    if len(counts) != len(graph):
        piles = "1 pile was" if len(counts) == 1 else f"{len(counts):,} piles were"
        raise InputError(
            f"{piles} given, but {graph.name} needs {len(graph):,}: give the tokens of each vertex"
        )
    for vertex, count in zip(graph.vertices, counts, strict=True):
        if not _is_whole(count) or count < 0:
            raise InputError(
                f"vertex {vertex!r} cannot hold {reprlib.repr(count)} tokens: "
                "give an integer that is not negative"
            )
    return tuple(map(int, counts))


def most_tokens(graph: Graph, given: Any) -> tuple[int, ...]:
    """The far corner of a table: tokens as for a position, or one number for every pile."""
    return as_tokens(graph, [given] * len(graph) if isinstance(given, Real) else given)


def _is_whole(count: Any) -> bool:
    """A float of 2^53 or more may already have been rounded."""
    if isinstance(count, int | Integral):
        return True
    return isinstance(count, Real) and abs(float(count)) < 2**53 and count % 1 == 0
