"""Heat Toggle and Yama Nim behind one interface, for circuits, checks and screens.

Vertices are indices here. A move is a vertex and an amount, which in Heat Toggle is always 1.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from random import Random
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._errors import InputError
from .._text import counted
from ..games.heat._heat_toggle import HeatToggle
from ..games.yama._yama_nim import YamaNim
from ..graphs._vectors import VectorLike

DuelPosition: TypeAlias = tuple[int, ...]  # the tokens, or 1 for a lit lamp
DuelMove: TypeAlias = tuple[int, int]  # a vertex and an amount


class DuelRules(ABC):
    """A ruleset, with its moves as indices and amounts, and with words for them.

    Attributes:
        name, title: The game's name for `--game` and in tables, and in a sentence.
        code: Its number in a board's identity.
        verb: What a move does to the vertices that it reaches.
        has_amounts: Whether a player chooses how many tokens to take.
    """

    name: str
    title: str
    code: int
    verb: str
    has_amounts: bool

    def __init__(self, game: Any) -> None:
        self.game, self.graph = game, game.graph

    def opening(self, start: VectorLike | None) -> DuelPosition:
        """The position that a caller means."""
        return tuple(self.game.position(start))

    @abstractmethod
    def largest_pile(self, start: DuelPosition) -> int:
        """A number that no vertex exceeds in a game from this start."""

    @abstractmethod
    def least(self, vertex: int) -> int:
        """The smallest amount of a move at this vertex."""

    @abstractmethod
    def reach(self, vertex: int) -> NDArray[np.int32]:
        """The vertices that a move here toggles, or gives a token to."""

    @abstractmethod
    def amounts(self, position: DuelPosition) -> dict[int, range]:
        """The legal amounts at each vertex that has any, in vertex order."""

    @abstractmethod
    def moves_on_keys(self, pile_width: int) -> Callable[[int], dict[int, DuelMove]]:
        """A quick function from a position's key to each option's key, and a move that leads there.

        A key has `pile_width` bits for each vertex, with vertex 0 in the lowest.
        """

    @abstractmethod
    def named(self, move: DuelMove) -> Any:
        """The ruleset's own name for a move."""

    @abstractmethod
    def numbered(self, name: Any) -> DuelMove:
        """The reverse of `named`."""

    @abstractmethod
    def phrase(self, amount: int, name: str) -> str:
        """A move at the vertex of this name, in words."""

    @abstractmethod
    def requirement(self, vertex: int) -> str:
        """What a move at this vertex needs, in words."""

    def largest_deal(self, start: DuelPosition) -> DuelPosition:
        """The most that a deal puts on each vertex: the start's largest pile, or enough to move."""
        return (max(*start, min(map(self.least, range(len(start))))),) * len(start)

    @abstractmethod
    def deal(self, start: DuelPosition, random: Random) -> DuelPosition:
        """A random position within that."""


class _HeatRules(DuelRules):
    name, title, code = "heat-toggle", "Heat Toggle", 0
    verb, has_amounts = "toggles", False
    game: HeatToggle

    def largest_pile(self, start: DuelPosition) -> int:
        return 1

    def least(self, vertex: int) -> int:
        return 1

    def reach(self, vertex: int) -> NDArray[np.int32]:
        return np.union1d(self.graph.neighbors(vertex), np.int32(vertex))

    def amounts(self, position: DuelPosition) -> dict[int, range]:
        return {self.graph.index(vertex): range(1, 2) for vertex in self.game.moves(position)}

    def moves_on_keys(self, pile_width: int) -> Callable[[int], dict[int, DuelMove]]:
        reaches = [self.reach(vertex).tolist() for vertex in range(len(self.graph))]
        rules = [
            (1 << vertex, sum(1 << each for each in reach), len(reach) // 2, (vertex, 1))
            for vertex, reach in enumerate(reaches)
        ]
        return lambda key: {
            key ^ toggled: move
            for own, toggled, half, move in rules
            if key & own and (key & toggled).bit_count() > half
        }

    def named(self, move: DuelMove) -> Any:
        if move[1] != 1:
            raise InputError(f"the amount of a move in Heat Toggle is always 1, not {move[1]}")
        return self.graph.vertices[move[0]]

    def numbered(self, name: Hashable) -> DuelMove:
        return self.graph.index(name), 1

    def phrase(self, amount: int, name: str) -> str:
        return name

    def requirement(self, vertex: int) -> str:
        return "a lit vertex with at least half of its neighbours lit"

    def deal(self, start: DuelPosition, random: Random) -> DuelPosition:
        # Three in four are lit, since a darker board is over in a move or two.
        return tuple(int(random.random() < 0.75) for _ in start)


class _YamaRules(DuelRules):
    name, title, code = "yama-nim", "Yama Nim", 1
    verb, has_amounts = "gives a token to", True
    game: YamaNim

    def opening(self, start: VectorLike | None) -> DuelPosition:
        if start is None:
            raise InputError("Yama Nim needs a start: give the tokens of each vertex")
        return self.game.position(start)

    def largest_pile(self, start: DuelPosition) -> int:
        # To give a pile one token costs the other piles two, and its own moves only lose.
        return max(start) + ((sum(start) - max(start)) // 2 if self.graph.edge_count else 0)

    def least(self, vertex: int) -> int:
        return len(self.graph.neighbors(vertex)) + 1

    def reach(self, vertex: int) -> NDArray[np.int32]:
        return np.asarray(self.graph.neighbors(vertex))

    def amounts(self, position: DuelPosition) -> dict[int, range]:
        takes = self.game.takes(position)
        return {self.graph.index(vertex): amounts for vertex, amounts in takes.items()}

    def moves_on_keys(self, pile_width: int) -> Callable[[int], dict[int, DuelMove]]:
        shifts, most = range(0, len(self.graph) * pile_width, pile_width), 2**pile_width - 1
        rules = [
            (vertex, shift, self.least(vertex), sum(1 << shifts[to] for to in self.reach(vertex)))
            for vertex, shift in enumerate(shifts)
        ]
        return lambda key: {
            key + gifts - (amount << shift): (vertex, amount)
            for vertex, shift, least, gifts in rules
            for amount in range(key >> shift & most, least - 1, -1)
        }

    def named(self, move: DuelMove) -> Any:
        return self.graph.vertices[move[0]], move[1]

    def numbered(self, name: tuple[Hashable, int]) -> DuelMove:
        return self.graph.index(name[0]), name[1]

    def phrase(self, amount: int, name: str) -> str:
        return f"{counted(amount, 'token')} from {name}"

    def requirement(self, vertex: int) -> str:
        return f"at least {counted(self.least(vertex), 'token')} here: one more than it gives"

    def deal(self, start: DuelPosition, random: Random) -> DuelPosition:
        return tuple(random.randint(0, most) for most in self.largest_deal(start))


DUEL_RULES: dict[type, type[DuelRules]] = {HeatToggle: _HeatRules, YamaNim: _YamaRules}
