"""The answers to questions about a puzzle, and counts that can have millions of digits."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from .._text import public
from ..graphs._vectors import Vector
from ..linear._modular import prime_powers

if TYPE_CHECKING:
    from ._linear_puzzle import LinearPuzzle


class ByValue:
    """Objects of one type are equal if their attributes are, with arrays compared entry by entry.

    A dataclass's own `==` would ask for the truth of a whole array, which raises. Private
    attributes are neither compared nor pickled.
    """

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        return self._values() == other._values()

    def __hash__(self) -> int:
        return hash(self._values())

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}

    def _values(self) -> tuple[object, ...]:
        return tuple(
            (value.shape, *value.ravel().tolist()) if isinstance(value, np.ndarray) else value
            for value in self.__getstate__().values()
        )


class _Presses(ByValue):
    """An answer whose presses a notebook shows on the board."""

    presses: Vector
    _game: tuple[LinearPuzzle, Vector, Vector] | None = None

    def _drawn(self, puzzle: LinearPuzzle, change: Vector, goal: Vector) -> Self:
        """Itself, once it knows which game it answers."""
        object.__setattr__(self, "_game", (puzzle, change, goal))
        return self

    def _repr_svg_(self) -> str | None:
        if not self._game:
            return None
        puzzle, change, goal = self._game
        return puzzle._picture((goal - change) % puzzle.colors, goal, self.presses)


@public
@dataclass(frozen=True, eq=False)
class Solution(_Presses):
    """How often to press each button.

    `optimal` is true only if it is proved that no solution is shorter. No solution has fewer than
    `lower_bound` presses.
    """

    presses: Vector
    optimal: bool
    lower_bound: int

    @property
    def count(self) -> int:
        """The number of presses."""
        return int(self.presses.sum())


@public
@dataclass(frozen=True, eq=False)
class CheapestSolution(Solution):
    """A solution and its `cost`. Here `optimal` and `lower_bound` speak of the cost."""

    cost: float


@public
@dataclass(frozen=True, eq=False)
class SolvedStates(ByValue):
    """What `solve_many` finds, as arrays with an entry or a row for each state.

    Attributes:
        solvable: Whether presses lead from the state to the goal.
        presses: Such presses, or zeros if there are none.
        counts: How many presses those are, or -1 if there are none.
        optimal: Whether they are proved to be the fewest.
    """

    solvable: NDArray[np.bool_]
    presses: NDArray[np.int64]
    counts: NDArray[np.int64]
    optimal: NDArray[np.bool_]


@public
@dataclass(frozen=True, eq=False)
class Closest(_Presses):
    """The `presses` that lead nearest to the goal, and the state that they have `reached`.

    That differs from the goal in `wrong_count` lamps. No state that can be reached differs in fewer
    than `lower_bound`, and `optimal` is true only if the two numbers meet.
    """

    presses: Vector
    reached: Vector
    wrong_count: int
    optimal: bool
    lower_bound: int


@public
@dataclass(frozen=True, eq=False)
class Hardest(_Presses):
    """A `state` that is proved to need exactly `count` presses, and `presses` that solve it so.

    No solvable state needs more than `upper_bound`, and `optimal` is true only if the two meet.
    """

    state: Vector
    count: int
    upper_bound: int
    optimal: bool
    presses: Vector


@public
class Unsolvable(ValueError):
    """No presses lead from the start to the goal.

    `certificate` is a vector y with y·M = 0 and y·(goal - start) != 0 modulo the colours: a
    weighted sum of lamps that no press changes, and in which the two states differ.
    """

    def __init__(self, certificate: Vector) -> None:
        super().__init__(certificate)
        self.certificate = certificate

    def __str__(self) -> str:
        return "no presses lead from the start to the goal"


def group_size(orders: tuple[int, ...]) -> int:
    """The product of `orders`, by powers: a million factors one at a time would take minutes."""
    return math.prod(order ** orders.count(order) for order in set(orders))


def prime_exponents(orders: tuple[int, ...], colors: int) -> dict[int, int]:
    """The power of each prime of `colors` in the product of `orders`."""
    return {
        prime: sum(power * orders.count(prime**power) for power in range(1, exponent + 1))
        for prime, exponent in prime_powers(colors)
    }


def as_powers(orders: tuple[int, ...], colors: int) -> str:
    """The product of `orders` as text, such as `2^4*3^1`."""
    return "*".join(f"{prime}^{power}" for prime, power in prime_exponents(orders, colors).items())
