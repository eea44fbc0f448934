"""Sprague–Grundy theory by memoised search: everything follows from a position's options.

The *Grundy value* of a position is the least number that is not the value of an option, and it is
0 just if the player to move loses. In *misère* play, where whoever moves last loses, the same
holds if a finished game is given the value 1. But only normal values add up over a sum of games.
"""

from abc import ABC, abstractmethod
from collections.abc import Generator, Iterable, Iterator, Mapping, Set
from functools import cached_property, partial
from numbers import Integral
from typing import Any, Generic, Literal, TypeAlias, TypeVar, cast

from .._budget import Budget
from .._errors import InputError
from .._text import public
from ._recursion import evaluate, hashable, mex, nim_sum

Outcome: TypeAlias = Literal["P", "N"]
Position = TypeVar("Position")
Move = TypeVar("Move")


@public
class Ruleset(ABC, Generic[Position, Move]):
    """An impartial game. Subclass it and write `options`; positions must be hashable.

    Each search takes a `timeout` in seconds and a `memory_limit` in bytes, by default half of the
    free memory, and raises LimitExceeded at either. A ruleset remembers what it has found, so
    its rules must not change.

    >>> class Squares(model.Ruleset):
    ...     def options(self, heap):
    ...         return [heap - k * k for k in range(1, heap + 1) if k * k <= heap]
    >>> game = Squares()
    >>> game.grundy(29), game.outcome(20), list(game.winning_moves(29))
    (5, 'P', [20])
    """

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"

    @abstractmethod
    def options(self, position: Position, /) -> Iterable[Position]:
        """Return the positions that are one move away."""

    def parts(self, position: Position, /) -> Iterable[Position]:
        """Return the positions whose sum this one is. By default that is itself alone.

        Override this if positions fall into parts that never affect each other. Each part is then
        searched once, and their values are added as in Nim. A part may be given in a standard
        form, and one with no move may be left out. Misère play has no sums, and never calls this.
        """
        return (position,)

    def position(self, given: Any, /) -> Position:
        """Return the position that a caller means. Override this to check input or to convert it.

        Raises:
            InputError: It is no position. Every method that takes one raises this likewise.
        """
        return cast(Position, hashable(given))

    def moves(self, position: Any, /) -> Iterable[Move]:
        """Return the legal moves, in the order of `options`.

        A move is the position that it leads to, unless the ruleset overrides this to name them.
        """
        return cast(Iterable[Move], self.options(self.position(position)))

    def play(self, position: Any, move: Move, /) -> Position:
        """Return the position after `move`.

        Raises:
            InputError: The move is not legal.
        """
        for legal, option in self._named_options(self.position(position)):
            if legal == move:
                return option
        raise InputError(f"{move!r} is not a legal move in this position")

    def grundy(
        self,
        position: Any,
        /,
        *,
        misere: bool = False,
        timeout: float | None = None,
        memory_limit: int | None = None,
    ) -> int:
        """Find the Sprague–Grundy value.

        Returns:
            The least number that is not the value of an option. With `misere`, a finished game has
            the value 1 in place of 0. Either way, 0 marks the P-positions.

        Raises:
            LimitExceeded: The search reached a limit.
            InputError: Play can return to a position, so the game need not end.
        """
        return self._grundy(self.position(position), bool(misere), Budget(timeout, memory_limit))

    def outcome(
        self,
        position: Any,
        /,
        *,
        misere: bool = False,
        timeout: float | None = None,
        memory_limit: int | None = None,
    ) -> Outcome:
        """Find who wins. Whoever moves last wins, or with `misere` loses.

        Returns:
            `"N"` if the next player can force a win, and `"P"` if the previous player can.

        Raises:
            LimitExceeded, InputError: As for `grundy`.
        """
        budget = Budget(timeout, memory_limit)
        return "P" if self._is_lost(self.position(position), bool(misere), budget) else "N"

    def winning_moves(
        self,
        position: Any,
        /,
        *,
        misere: bool = False,
        timeout: float | None = None,
        memory_limit: int | None = None,
    ) -> Iterator[Move]:
        """Find the moves to P-positions. The timeout runs from this call.

        Returns:
            An iterator, which searches only as far as it is read.

        Raises:
            LimitExceeded, InputError: As for `grundy`, while the iterator is read.
        """
        budget = Budget(timeout, memory_limit)
        return self._moves_to(self.position(position), 0, bool(misere), budget)

    # A ruleset of this package that knows a quicker way overrides the next three.

    def _grundy(self, position: Position, misere: bool, budget: Budget) -> int:
        known = self.__values[misere]
        if misere or not self.__has_parts:
            return evaluate(partial(self._grundy_rule, known, misere), position, known, budget)
        rule = partial(self._sum_rule, known)
        return nim_sum(evaluate(rule, hashable(p), known, budget) for p in self.parts(position))

    def _is_lost(self, position: Position, misere: bool, budget: Budget) -> bool:
        if self.__has_parts and not misere:
            return self._grundy(position, misere, budget) == 0
        return evaluate(partial(self._lost_rule, misere), position, self.__losses[misere], budget)

    def _moves_to(
        self, position: Position, value: int, misere: bool, budget: Budget
    ) -> Iterator[Move]:
        """The moves to options of this value: 0 to win, and any other for a part of a sum."""
        for move, option in self._named_options(position):
            budget.tick()
            if value == 0 and self._is_lost(option, misere, budget):
                yield move
            if value != 0 and self._grundy(option, misere, budget) == value:
                yield move

    def _named_options(self, position: Position) -> Iterator[tuple[Move, Position]]:
        if type(self).moves is Ruleset.moves:  # one pass, so the options may come in any order
            return ((cast(Move, option), option) for option in self.options(position))
        return zip(self.moves(position), self.options(position), strict=True)

    # The first two rules look in `known` themselves, which is several times quicker than to yield.

    def _grundy_rule(
        self, known: dict[Position, int], misere: bool, position: Position
    ) -> Generator[Position, int, int]:
        values = set()
        for option in self.options(position):
            try:
                values.add(known[option])
            except (KeyError, TypeError):
                values.add((yield option))
        return mex(values) if values else int(misere)

    def _sum_rule(
        self, known: dict[Position, int], position: Position
    ) -> Generator[Position, int, int]:
        values = set()
        for option in self.options(position):
            total = 0
            for part in self.parts(option):
                try:
                    total ^= known[part]
                except (KeyError, TypeError):
                    total ^= yield part
            values.add(total)
        return mex(values)

    def _lost_rule(self, misere: bool, position: Position) -> Generator[Position, bool, bool]:
        lost = not misere  # if there is no move
        for option in self.options(position):
            if (yield option):
                return False
            lost = True
        return lost

    # These names are mangled, so that they cannot clash with a subclass's own attributes.

    @cached_property
    def __has_parts(self) -> bool:
        return type(self).parts is not Ruleset.parts

    @cached_property
    def __values(self) -> dict[bool, dict[Position, int]]:
        return {False: {}, True: {}}

    @cached_property
    def __losses(self) -> dict[bool, dict[Position, bool]]:
        return {False: {}, True: {}}


_Position = tuple[Any, ...]
_Move = tuple[int, Any]


@public
class DisjunctiveSum(Ruleset[_Position, _Move]):
    """The game in which each turn is a move in one of `games`.

    A position holds a position of each game, and a move is `(index of the game, move in it)`.
    By the Sprague–Grundy theorem the value is the nim-sum of the games' values, so each game is
    searched alone. Misère play has no such theorem, and searches them together.

    Raises:
        InputError: A game is no `Ruleset`.

    >>> both = model.DisjunctiveSum(model.Nim(), model.OctalGame("0.77"))
    >>> both.grundy([(1, 2), 5]), list(both.winning_moves([(4, 2), 5]))
    (7, [(0, (1, 2))])
    """

    def __init__(self, *games: Ruleset[Any, Any]) -> None:
        for game in games:
            if not isinstance(game, Ruleset):
                raise InputError(f"each game of a sum must be a Ruleset, not {game!r}")
        self.games = games

    def __repr__(self) -> str:
        return f"DisjunctiveSum({', '.join(map(repr, self.games))})"

    def position(self, given: Any, /) -> _Position:
        """Return a tuple with each game's position."""
        is_unordered = not isinstance(given, tuple) and isinstance(given, Mapping | Set)
        if is_unordered or not hasattr(given, "__len__") or len(given) != len(self.games):
            raise InputError(
                f"a sum of {len(self.games)} games needs a position for each, in order"
            )
        return tuple([game.position(part) for game, part in zip(self.games, given, strict=True)])

    def options(self, position: Any, /) -> Iterator[_Position]:
        """Yield the positions in which one game has moved on."""
        position = self.position(position)
        for index, game in enumerate(self.games):
            for option in game.options(position[index]):
                yield (*position[:index], option, *position[index + 1 :])

    def moves(self, position: Any, /) -> Iterator[_Move]:
        """Yield each `(index of the game, move in it)`."""
        for index, part in enumerate(self.position(position)):
            yield from ((index, move) for move in self.games[index].moves(part))

    def play(self, position: Any, move: _Move, /) -> _Position:
        """Return the position after `move`, or raise InputError if it is not legal."""
        parts = list(self.position(position))
        match move:
            case (Integral() as number, inner):
                index = int(number)
            case _:
                raise InputError(f"a move is the index of a game and a move in it, not {move!r}")
        if index not in range(len(parts)):
            raise InputError(f"there is no game {index!r} in a sum of {len(parts)}, counted from 0")
        parts[index] = self.games[index].play(parts[index], inner)
        return tuple(parts)

    def _part_values(self, position: _Position, budget: Budget) -> list[int]:
        pairs = zip(self.games, position, strict=True)
        return [game._grundy(part, False, budget) for game, part in pairs]

    def _grundy(self, position: _Position, misere: bool, budget: Budget) -> int:
        if misere:
            return super()._grundy(position, misere, budget)
        return nim_sum(self._part_values(position, budget))

    def _is_lost(self, position: _Position, misere: bool, budget: Budget) -> bool:
        if misere:
            return super()._is_lost(position, misere, budget)
        return self._grundy(position, misere, budget) == 0

    def _moves_to(
        self, position: _Position, value: int, misere: bool, budget: Budget
    ) -> Iterator[_Move]:
        if misere:
            yield from super()._moves_to(position, value, misere, budget)
            return
        values = self._part_values(position, budget)
        if change := nim_sum(values) ^ value:  # no option has the value of its position
            for index, game in enumerate(self.games):
                for move in game._moves_to(position[index], values[index] ^ change, misere, budget):
                    yield index, move
